"""`nomicbot check --send`: mails a probe to the game's list, and says what the provider made of it."""

import asyncio
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from secrets import token_hex
from typing import NamedTuple

from nomicbot.errors import Mistake
from nomicbot.mail.compose import Outgoing, compose
from nomicbot.mail.decode import decode
from nomicbot.mail.letter import LOOP_HEADER, Letter, Trust
from nomicbot.mail.transport.imap import FolderCursor, Mailbox
from nomicbot.mail.transport.oauth import Tokens
from nomicbot.mail.transport.smtp import DeliveryReport, SmtpCourier
from nomicbot.service.running.setup_checks import Finding
from nomicbot.settings import Settings

_TEXT = "The operator of the game's bot is testing its mail. This message needs no answer."
_LOOKED_AT = 100_000  # Bytes of each message.


class _Returned(NamedTuple):
    folder: str
    letter: Letter


def probe(settings: Settings, patience: float) -> Iterator[Finding]:
    """Waits so many seconds for the probe, or a bounce of it, to come back."""
    bot, address = settings.bot.address, settings.list.address
    if not settings.smtp.host:
        yield Finding("fix", "A probe needs smtp.host.")
        return
    if settings.list.shadow and settings.mode != "builtin":
        yield Finding("note", f"No probe was sent, since list.shadow keeps the bot off {address}.")
        return
    token = token_hex(8)
    outgoing = Outgoing(
        sender=bot,
        sender_name=settings.bot.name,
        to=address,
        subject=f"A test of the bot's mail ({token})",
        body=_TEXT,
        message_id=f"<{token}.probe@{bot.rpartition('@')[2]}>",
        date=datetime.now(UTC),
        auto="auto-generated" if settings.list.auto_submitted else None,
        headers=((LOOP_HEADER, bot),),
    )
    mailbox = Mailbox(settings.imap, Tokens(settings), read_junk=True)
    try:
        report = asyncio.run(_send(settings, outgoing))
        if not report.sent:
            why = (report.unknown | report.rejected | report.later)[address]
            yield Finding("fix", f"{settings.smtp.host} refused the probe to {address}: {why}")
            return
        yield Finding("ok", f"{settings.smtp.host} took a probe for {address}.")
        if not settings.imap.host:
            yield Finding("note", "Without imap.host, look for the probe on the list yourself.")
            return
        began = time.monotonic()
        found = _wait_for(mailbox, settings, outgoing, {token, report.message_id or token}, began + patience)
        if found:
            yield from _what_came_back(settings, outgoing, report, found, time.monotonic() - began)
        else:
            yield Finding("fix", f"The probe did not come back in {patience:g} seconds. {_causes(settings)}")
    except Mistake as trouble:
        yield Finding("fix", str(trouble))
    finally:
        mailbox.close()


async def _send(settings: Settings, outgoing: Outgoing) -> DeliveryReport:
    courier = SmtpCourier(settings.smtp, Tokens(settings), outgoing.sender)
    try:
        return await courier.deliver([outgoing.to], compose(outgoing))
    finally:
        await courier.close()


def _wait_for(
    mailbox: Mailbox, settings: Settings, outgoing: Outgoing, signs: set[str], deadline: float
) -> _Returned | None:
    cursors: dict[str, FolderCursor] = {}
    while True:
        for folder in mailbox.folders():
            waiting = mailbox.waiting(folder, cursors.get(folder, FolderCursor()), outgoing.date)
            if not waiting:
                continue
            cursors[folder] = FolderCursor(waiting[-1].validity, waiting[-1].uid)
            for raw in mailbox.fetch(waiting[-50:], _LOOKED_AT).values():
                if any(sign.encode() in raw for sign in signs):
                    return _Returned(folder, decode(raw, Trust(frozenset([settings.list.address]))))
        if time.monotonic() >= deadline:
            return None
        time.sleep(min(1, max(deadline - time.monotonic(), 0)))


def _what_came_back(
    settings: Settings, outgoing: Outgoing, report: DeliveryReport, found: _Returned, seconds: float
) -> Iterator[Finding]:
    folder, letter = found
    if _TEXT not in " ".join(letter.text.split()) or letter.bounced_id:
        said = letter.failure or " ".join(letter.text.split())[:300]
        yield Finding("fix", f'In place of the probe came "{letter.subject[:100]}": {said}')
        return
    came = f'The probe came back to "{folder}" after {seconds:.0f} seconds.'
    if folder == settings.imap.folder:
        yield Finding("ok", came)
    else:
        yield Finding("fix", f"{came} Players' providers may take the game's mail for spam too.")
    if settings.mode != "builtin" and letter.list_id != settings.list_id:
        advice = f'Set list.id = "{letter.list_id}".' if letter.list_id else "Have the list add that header."
        yield Finding("fix", f"Its List-Id is not {settings.list_id}. {advice}")
    if letter.message_id == report.message_id:
        yield Finding("ok", "The server replaced its Message-ID and said so, so replies keep their threads.")
    elif letter.message_id != outgoing.message_id:
        lost = "Replies to ballots and invitations may have to say in full what they mean."
        yield Finding("note", f"Its Message-ID was replaced without notice. {lost}")
    if letter.author not in (None, outgoing.sender):
        yield Finding("fix", f"Its From was changed to {letter.author}. Make that the bot.address.")
    elif letter.name != outgoing.sender_name:
        yield Finding("note", f'The name in its From was changed to "{letter.name}".')


def _causes(settings: Settings) -> str:
    address = settings.list.address
    if settings.mode == "builtin":
        return (
            f"Either {address} does not reach this mailbox, or the provider files the account's own mail "
            "elsewhere, as Gmail may. Write to it from another account, and run `nomicbot check`."
        )
    dropped = " or drop it (try list.auto_submitted = false)" if settings.list.auto_submitted else ""
    return (
        f"The list may hold it for a moderator{dropped}. If it is on the list, all is well: "
        "Gmail, and some lists, keep a sender's own post from the inbox."
    )
