"""Commands that put a message into the game from the shell."""

import sys
import time
from datetime import UTC, datetime
from email import message_from_bytes, policy
from pathlib import Path
from secrets import token_hex
from typing import Annotated

import typer

from nomicbot.english.spelling import did_you_mean
from nomicbot.english.text import listed
from nomicbot.errors import Mistake

Words = Annotated[list[str] | None, typer.Argument(metavar="[TEXT]...", help="Default: standard input.")]
Strict = Annotated[
    bool,
    typer.Option("--strict", help="Exit non-zero if a move is refused or not understood, or there is none."),
]
PATIENCE = 10  # Seconds to wait for a running bot to pick a message up.


def send(
    context: typer.Context,
    sender: Annotated[str, typer.Option("--as", metavar="NAME", help="A player's name, or any address.")],
    words: Words = None,
    private: Annotated[bool, typer.Option("--private", help="Write to the bot, not to the list.")] = False,
    subject: Annotated[str, typer.Option(help="The subject.")] = "A move",
    strict: Strict = False,
) -> None:
    """Send a message as someone, and show what the bot writes. The moves in it are real."""
    from nomicbot.game.referee import MailingList, Player, address_of, player_named
    from nomicbot.service.game_folder import opened

    with opened(context.obj) as (settings, store):
        if not private and not store.state[MailingList].get(to := settings.list.address):
            mend = f'nomicbot command "MAKE LIST {to} OFFICIAL"'
            typer.echo(f"list.address has changed, and posts to {to} count only after: {mend}", err=True)
        player = player_named(store.state, sender)
        address = address_of(store.state, player.name) if player else None
        if not player and "@" not in sender and settings.smtp.host:
            near = did_you_mean(sender, [each.name for each in store.state[Player].all()])
            typer.echo(f'No player is called "{sender}", so no mail will reach its sender.{near}', err=True)
    # A name that is not yet in the game gets an address that can reach nobody.
    local = "".join(character for character in sender.lower() if character.isascii() and character.isalnum())
    address = sender if "@" in sender else address or f"{local or token_hex(4)}@example.invalid"
    _submit(context.obj, address, "" if "@" in sender else sender, subject, words, private, strict)


def command(
    context: typer.Context,
    words: Words = None,
    office: Annotated[str, typer.Option(help="Whose command it is, such as scribe.")] = "administrator",
    strict: Strict = False,
) -> None:
    """Give an officer's command, and show what the bot writes."""
    from nomicbot.game.referee import Officer
    from nomicbot.service.game_folder import opened

    with opened(context.obj) as (_, store):
        officers = {officer.office: officer.address for officer in store.state[Officer].all()}
    if office.lower() not in officers:
        raise Mistake(f"This game has no {office}. --office can be {listed(officers, 'or')}.")
    _submit(context.obj, officers[office.lower()], "", "From the shell", words, private=True, strict=strict)


def retry(
    context: typer.Context, number: Annotated[int, typer.Argument(help="The message's number.")]
) -> None:
    """Play again a message that was set aside. Stop the bot first."""
    from nomicbot.service.clerk import Clerk
    from nomicbot.service.game_folder import opened

    with opened(context.obj, write=True) as (settings, store):
        clerk = Clerk(settings, store)
        clerk.retry(number, datetime.now(UTC))
        clerk.commit()
    typer.echo(f"Message {number} is played. Its receipt goes out when the bot runs.")


def _submit(
    folder: Path, address: str, name: str, subject: str, words: list[str] | None, private: bool, strict: bool
) -> None:
    from nomicbot.mail.compose import Outgoing, compose
    from nomicbot.reading.encodings import to_text
    from nomicbot.service.clerk import Clerk
    from nomicbot.service.game_folder import opened
    from nomicbot.service.hosting.shell import succeeded
    from nomicbot.service.running import spool
    from nomicbot.service.running.restoring import must_read_first
    from nomicbot.store import Busy

    text = " ".join(words) if words else to_text(sys.stdin.buffer.read())
    if not text.strip():
        raise Mistake("There is nothing to send. Give the text after the options, or on standard input.")
    now = datetime.now(UTC)
    with opened(folder) as (settings, store):
        to = settings.bot.address if private else settings.list.address
        first, restored = store.outbox.count(), must_read_first(settings, store)
    message_id = f"<{token_hex(12)}@shell.invalid>"
    raw = compose(Outgoing(address, name, to, subject, text, message_id, now))
    if restored:
        where = f"It waits in {spool.submit(settings.folder, raw)} until the bot has run and read them."
        news = f"The game was restored from a backup, and its later messages come first. {where}"
        if strict:
            raise Mistake(news)
        typer.echo(news)
        return
    try:
        with opened(folder, write=True) as (settings, store):
            clerk = Clerk(settings, store)
            # With a mailbox to read, only the bot may settle a deadline: votes could be waiting there.
            if not settings.imap.host:
                clerk.tick(now)
            status = clerk.receive(raw, now, processed=now, via="shell", vouched=True)
            if not settings.imap.host:
                clerk.tick(now)
            clerk.commit()
    except Busy:
        _wait_for(spool.submit(settings.folder, raw))
    else:
        if status == "failed":
            raise Mistake("The bot failed on that message, and set it aside. See `nomicbot show queue`.")
    _show_mail(folder, first)
    if strict:
        with opened(folder) as (_, store):
            if not succeeded(store, message_id):
                raise Mistake("Not all of that was done.")


def _wait_for(spooled: Path) -> None:
    deadline = time.monotonic() + PATIENCE
    while spooled.exists():
        if time.monotonic() > deadline:
            raise Mistake(f"The running bot has not picked the message up yet. It waits in {spooled}.")
        time.sleep(0.05)


def _show_mail(folder: Path, first: int) -> None:
    from nomicbot.service.game_folder import opened
    from nomicbot.store import Priority

    with opened(folder) as (_, store):
        written = [mail for mail in store.outbox.all(first) if mail.priority is not Priority.POST]
    for mail in written:
        message = message_from_bytes(mail.raw, policy=policy.default)
        body = message.get_body(("plain",))
        typer.echo(
            f"To: {message['To']}\nSubject: {message['Subject']}\n\n{body.get_content() if body else ''}"
        )
    if not written:
        typer.echo("The bot found no move in that, and wrote nothing.")
