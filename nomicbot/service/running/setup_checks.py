"""Tests the settings against the real servers, and says what to fix. Sends nothing and changes nothing."""

import asyncio
import os
import re
import socket
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import takewhile
from typing import Literal

from nomicbot.english.text import listed, shorten
from nomicbot.errors import Mistake
from nomicbot.game.referee import MailingList
from nomicbot.mail.authors import find_list_id
from nomicbot.mail.headers import Headers, normalised, pieces, read_headers, split_head
from nomicbot.mail.letter import LOOP_HEADER, Letter
from nomicbot.mail.proof import find_passes
from nomicbot.mail.transport.imap import Mailbox
from nomicbot.mail.transport.oauth import TESTING, Tokens
from nomicbot.mail.transport.providers import PROVIDERS, provider_of
from nomicbot.mail.transport.smtp import SmtpCourier
from nomicbot.service.hosting.intake import Arrival, place_of
from nomicbot.service.running.health import STALE, read_health
from nomicbot.settings import CONFIG, LOOPBACK, Settings
from nomicbot.store import Store

_SAMPLE = 100  # The newest messages whose headers are looked at.
_VERDICT = re.compile(r";\s*(dmarc|dkim)=")


@dataclass(frozen=True)
class Finding:
    """One line of what `nomicbot check` reports."""

    verdict: Literal["ok", "note", "fix"]
    text: str


def check_all(settings: Settings) -> Iterator[Finding]:
    """Every check, in the order in which they are reported."""
    yield from check_settings(settings)
    yield check_store(settings)
    if settings.imap.host:
        yield from check_mailbox(settings)
    else:
        yield check_listener(settings)
    yield check_sending(settings)
    yield from check_troubles(settings)


def check_settings(settings: Settings) -> Iterator[Finding]:
    role = "is the list" if settings.mode == "builtin" else "sits beside the list"
    yield Finding("ok", f"The settings are valid. {settings.bot.address} {role} {settings.list.address}.")
    if settings.list.shadow:
        yield Finding("note", "list.shadow is on, so all mail goes to the administrator alone.")
    provider = PROVIDERS[provider_of(settings.bot.address)]
    if settings.mode == "builtin" and "+" in settings.list.address and not provider.plus_addresses:
        yield Finding(
            "fix", f"{provider.name} has no plus addresses. Give list.address an alias of the mailbox."
        )
    if settings.imap.auth == "oauth" and provider is PROVIDERS["gmail"]:
        yield Finding("note", TESTING)
    if settings.imap.host and not settings.list.mode and "+" in settings.list.address:
        name, _, domain = settings.list.address.partition("@")
        if f"{name.partition('+')[0]}@{domain}" == settings.bot.address:
            yield Finding("fix", "The list's address is the bot's own mailbox. Set list.mode = \"builtin\".")
    for server in settings.imap, settings.smtp:
        if server.host and server.user and server.security == "none" and server.host not in LOOPBACK:
            yield Finding("note", f'{server.TABLE}.security is "none", so the login is sent unencrypted.')
    config = settings.folder / CONFIG
    readable = os.name == "posix" and config.exists() and config.stat().st_mode & 0o044
    if readable and any(line.startswith("password =") for line in config.read_text("utf-8").splitlines()):
        yield Finding("note", f"Other users can read the password. Run: chmod 600 {config}")
    if settings.proof.strict and not settings.proof.server:
        yield Finding("note", "proof.strict is on with no proof.server, so every move must be confirmed.")


def check_store(settings: Settings) -> Finding:
    if not os.access(settings.folder, os.W_OK):
        return Finding("fix", f"This user cannot write to {settings.folder}.")
    try:
        with Store.open(settings.database_url, settings.folder, write=False) as store:
            lists = store.state[MailingList].all()
    except Mistake as mistake:
        return Finding("fix", str(mistake))
    if (address := settings.list.address) not in [found.address for found in lists]:
        known = listed([found.address for found in lists if found.official])
        return Finding(
            "fix",
            f"list.address is {address}, but the game is played on {known}, so posts to it make no moves. "
            f'Put the setting back, or run: nomicbot command "MAKE {address} OFFICIAL"',
        )
    return Finding("ok", "The database opens.")


def check_listener(settings: Settings) -> Finding:
    host, port = settings.listener.host, settings.listener.port
    health = read_health(settings.folder)
    if not (health and health.state == "running" and not health.faults(datetime.now(UTC))):
        try:
            socket.create_server(
                (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
            ).close()
        except OSError as error:
            why = str(error.strerror).partition(" (while")[0]
            return Finding("fix", f"Cannot listen on {host}:{port}: {why}. Check listener.host and port.")
    way = f"Mail comes in by {settings.listener.protocol.upper()} on {host}:{port}."
    if host in LOOPBACK:
        return Finding("ok", way)
    return Finding("note", f"{way} Whoever reaches that port can write any header: let only your server in.")


def check_sending(settings: Settings) -> Finding:
    """Whether the SMTP server takes the bot's login and address."""
    smtp = settings.smtp
    if not smtp.host:
        where = f"There is no smtp.host, so mail goes to Maildirs in {settings.folder / 'mail'}."
        return Finding("note" if settings.imap.host else "ok", where)
    try:
        asyncio.run(SmtpCourier(smtp, Tokens(settings), settings.bot.address).try_login())
    except Mistake as trouble:
        return Finding("fix", str(trouble))
    login = f"accepts the login of {smtp.user} and " if smtp.user else ""
    return Finding("ok", f"SMTP: {smtp.host} {login}takes mail from {settings.bot.address}.")


def check_troubles(settings: Settings) -> Iterator[Finding]:
    """A server may take the login and still refuse the mail, which only the bot finds out."""
    health, now = read_health(settings.folder), datetime.now(UTC)
    if not health:
        return
    running = health.state == "running" and now - health.heartbeat <= STALE
    for subject, trouble in health.troubles.items():
        lead = "The running bot says" if running else "When it last ran, the bot said"
        yield Finding(
            "fix" if running and trouble.lasts(now) else "note", f"{lead}: {subject}. {trouble.text}"
        )


def check_mailbox(settings: Settings, *, login_only: bool = False) -> Iterator[Finding]:
    """Whether the mailbox opens, and the list's mail reaches it with the expected proof."""
    imap, builtin = settings.imap, settings.mode == "builtin"
    mailbox = Mailbox(imap, Tokens(settings), read_junk=True)
    try:
        mailbox.select(imap.folder)
        yield Finding("ok", f'IMAP: {imap.host} accepts the login of {imap.user}, and "{imap.folder}" opens.')
        if login_only:
            return
        with mailbox.session() as client:
            idles = imap.idle and client.has_capability("IDLE")
        if not idles:
            yield Finding("note", f"Without IDLE, a receipt may take {imap.poll_seconds:g} seconds.")
        if builtin and mailbox.junk:
            yield Finding("ok", f'The junk folder "{mailbox.junk}" is read too.')
        elif builtin and imap.junk_folder != "":
            yield Finding("note", "No junk folder was found. If the provider has one, set imap.junk_folder.")
        inbox = _headers(mailbox, imap.folder)
        junk = _headers(mailbox, mailbox.junk) if mailbox.junk else []
    except Mistake as trouble:
        yield Finding("fix", str(trouble))
        return
    finally:
        mailbox.close()
    yield _posts_arrive(settings, inbox + junk) if builtin else _list_arrives(settings, inbox, junk)
    if not builtin and settings.list.auto_submitted and any(_from_sympa(settings, each) for each in inbox):
        yield Finding(
            "note",
            "The list runs on Sympa, which by default drops the bot's posts without a word. "
            "Set list.auto_submitted = false, unless `nomicbot check --send` gets through.",
        )
    yield _proof_matches(settings, [headers for headers in inbox if LOOP_HEADER.lower() not in headers])


def _headers(mailbox: Mailbox, folder: str) -> list[Headers]:
    return [read_headers(split_head(normalised(raw))[0]) for raw in mailbox.newest_headers(folder, _SAMPLE)]


def _to_list(settings: Settings, headers: Headers) -> bool:
    return settings.list.address in headers.addresses(
        "to", "cc", "delivered-to", "x-original-to", "list-post"
    )


def _from_sympa(settings: Settings, headers: Headers) -> bool:
    named = "sympa" in " ".join(map(headers.first, ("list-help", "list-unsubscribe", "list-subscribe")))
    return find_list_id(headers) == settings.list_id and (named or {"x-sequence", "x-loop"} <= headers.keys())


def _posts_arrive(settings: Settings, messages: Sequence[Headers]) -> Finding:
    address = settings.list.address
    if any(_to_list(settings, headers) for headers in messages):
        return Finding("ok", f"Mail to {address} reaches the mailbox.")
    return Finding(
        "note", f"No mail to {address} has been seen yet. A post, or the probe of --send, tests that."
    )


def _list_arrives(settings: Settings, inbox: Sequence[Headers], junk: Sequence[Headers]) -> Finding:
    address, list_id = settings.list.address, settings.list_id
    if any(find_list_id(headers) == list_id for headers in junk):
        return Finding("fix", "The list's mail lands in the junk folder. Add a filter, and move it back.")
    if marked := [headers for headers in inbox if find_list_id(headers) == list_id]:
        if not any(_is_public(settings, headers) for headers in marked):
            return Finding(
                "fix",
                f"The list's mail arrives, but proof.server does not vouch for {address.rpartition('@')[2]}, "
                "so no post counts as public. Have the list sign with DKIM, or remove proof.server.",
            )
        return Finding("ok", f"The list's mail reaches the mailbox, with List-Id {list_id}.")
    posts = [headers for headers in inbox if _to_list(settings, headers)]
    if seen := next(filter(None, map(find_list_id, posts)), None):
        seen = shorten(seen, 200)
        return Finding("fix", f'Mail to {address} has List-Id {seen}, not {list_id}. Set list.id = "{seen}".')
    if posts:
        return Finding(
            "fix",
            f"Mail to {address} arrives without a List-Id, so it is not public. "
            f"Subscribe {settings.bot.address}, and have the list add that header.",
        )
    return Finding(
        "note",
        f"No mail from {address} has been seen yet. "
        f"Subscribe {settings.bot.address} to it without digests, post something, and check again.",
    )


def _is_public(settings: Settings, headers: Headers) -> bool:
    vouched = frozenset(each.domain for each in find_passes(headers, settings.proof.server))
    letter = Letter(fingerprint="", list_id=find_list_id(headers), vouched_domains=vouched)
    now, lists = datetime.now(UTC), [MailingList(settings.list.address, settings.list_id, official=True)]
    return (
        place_of(letter, Arrival(raw=b"", arrived=now, processed=now, via="imap"), lists, settings)
        == "official"
    )


def _server_name(value: str) -> str:
    first = "".join(run for kind, run in pieces(value) if kind != "comment").partition(";")[0].lower()
    return "*" if "=" in first else shorten("".join(first.split()[:1]), 200)


def _proving_server(headers: Headers) -> str:
    """The topmost. iCloud gives each test a name of its own, so its first verdict on the sender counts."""
    values = headers["authentication-results"]
    top = _server_name(values[0])
    own = takewhile(lambda value: _server_name(value).partition(".")[2] == top.partition(".")[2], values)
    named = {test: _server_name(value) for value in [*own][::-1] for test in _VERDICT.findall(value)}
    return named.get("dmarc") or named.get("dkim") or top


def _proof_matches(settings: Settings, messages: Sequence[Headers]) -> Finding:
    wanted = settings.proof.server
    seen = Counter(_proving_server(headers) for headers in messages if "authentication-results" in headers)
    confirming = "Private votes and officers' commands need a confirming reply"
    if not messages:
        later = "proof.server can be checked" if wanted else f"{confirming}. A proof.server can be suggested"
        return Finding("note", f"{later} once someone has written to the bot.")
    if not seen:
        if wanted:
            return Finding(
                "fix",
                "No recent mail has Authentication-Results. If the server adds none, a sender can "
                "forge them: remove proof.server.",
            )
        return Finding("note", f"{confirming}, since the server adds no Authentication-Results.")
    usual, count = seen.most_common(1)[0]
    evidence = (
        f'{count} of {len(messages)} recent messages have topmost Authentication-Results from "{usual}"'
    )
    if wanted and seen[wanted.lower()] == count:
        return Finding("ok", f"proof.server matches: {evidence}.")
    advice = f'If that is your provider\'s server, set proof.server = "{usual}".'
    if wanted:
        return Finding("fix", f'proof.server is "{wanted}", but {evidence}. {advice}')
    return Finding("note", f"{confirming}. {evidence}. {advice}")
