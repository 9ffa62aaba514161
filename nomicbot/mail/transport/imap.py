"""Reads an IMAP mailbox and never changes it. Every call blocks, for a bounded time."""

import imaplib
import logging
import socket
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from imapclient import IMAPClient
from imapclient.exceptions import CapabilityError, LoginError

from nomicbot.english.spelling import did_you_mean
from nomicbot.mail.transport.connection import (
    ServerTrouble,
    explain,
    login_refused,
    password,
    tls_context,
    without,
)
from nomicbot.mail.transport.oauth import Tokens
from nomicbot.settings import Imap

_LISTED_AT_ONCE = 500
_HEADER_BYTES = 65536

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class FolderCursor:
    """Every message of a folder up to this UID has been dealt with."""

    validity: int = 0
    uid: int = 0


@dataclass(frozen=True, order=True)
class Waiting:
    """A message that lies in a folder and has not been fetched."""

    arrived: datetime
    folder: str
    uid: int
    size: int
    validity: int


class Mailbox:
    """The bot's IMAP account, over one connection that is made when it is needed."""

    def __init__(self, server: Imap, tokens: Tokens, *, read_junk: bool = False) -> None:
        self.server, self._tokens, self._read_junk = server, tokens, read_junk
        self._client: Any = None
        self._selected: tuple[str, int] | None = None
        self._secret, self._empty = "", False
        self.junk: str | None = None

    @property
    def connected(self) -> bool:
        return self._client is not None

    @contextmanager
    def session(self) -> Iterator[Any]:
        """The logged-in client. Any failure drops the connection, and the next use makes a new one."""
        try:
            if not self._client:
                self._connect()
            yield self._client
        except ServerTrouble:
            self._drop()
            raise
        except Exception as error:  # A garbled answer makes the parser raise almost anything.
            self._drop()
            raise explain(self.server, error, self._secret) from None

    def _connect(self) -> None:
        server, context = self.server, tls_context(self.server)
        self._secret = self._tokens.access_token() if server.auth == "oauth" else password(server)
        self._client = client = IMAPClient(
            server.host,
            server.port,
            ssl=server.security == "tls",
            ssl_context=context,
            timeout=server.timeout_seconds,
        )
        client.normalise_times = False
        if server.security == "starttls":
            try:
                client.starttls(context)
            except CapabilityError:
                raise ServerTrouble(f"{server.host} does not offer STARTTLS. Check imap.security.") from None
        self._log_in(client)
        self.junk = self._find_junk(client) if self._read_junk else None

    def _log_in(self, client: Any) -> None:
        user, secret = self.server.user or "", self._secret
        try:
            if self.server.auth == "oauth":
                client.oauth2_login(user, secret)
            elif (user + secret).isascii() and secret.isprintable():
                client.login(user, secret)
            else:  # LOGIN cannot carry these.
                client.plain_login(user, secret)
        except LoginError as error:
            if isinstance(error.__context__, imaplib.IMAP4.abort):
                raise
            self._tokens.refused(secret)
            raise login_refused(self.server, without(secret, error)) from None

    def _find_junk(self, client: Any) -> str | None:
        named = self.server.junk_folder
        if named == "":
            return None
        folders = client.list_folders()
        names = [name for _, _, name in folders]
        marked = [name for flags, _, name in folders if b"\\junk" in map(bytes.lower, flags)]
        usual = [name for name in names if name.lower().removeprefix("inbox.") in _JUNK_NAMES]
        # Providers translate the name, so a preset's may be missing.
        found = named if named in names else next(iter(marked + usual), None)
        return None if found == self.server.folder else found

    def folders(self) -> list[str]:
        """Junk comes first, so that a message that someone rescues meanwhile is met in the inbox."""
        with self.session() as client:
            if self._read_junk and not self.junk:  # Many servers create it with the first spam.
                self.junk = self._find_junk(client)
            return [*filter(None, [self.junk]), self.server.folder]

    def select(self, folder: str) -> int:
        """Opens a folder afresh, which shows new mail, and returns its UIDVALIDITY."""
        with self.session() as client:
            try:
                facts = client.select_folder(folder, readonly=True)
            except imaplib.IMAP4.abort:
                raise
            except imaplib.IMAP4.error as error:
                names = [name for _, _, name in client.list_folders()]
                advice = "" if folder in names else f" Check imap.folder.{did_you_mean(folder, names)}"
                why = without(self._secret, error)
                raise ServerTrouble(f'Cannot open the folder "{folder}": {why}.{advice}') from None
            validity = int(facts.get(b"UIDVALIDITY", 0))
            # Proton Bridge answers NO to a search by UID in an empty folder.
            self._selected, self._empty = (folder, validity), facts.get(b"EXISTS") == 0
            return validity

    def waiting(self, folder: str, cursor: FolderCursor, since: datetime) -> list[Waiting]:
        """What lies past the cursor. Mail from well before `since` is left out."""
        validity = self.select(folder)
        if self._empty:
            return []
        if cursor.validity and cursor.validity != validity:
            log.debug('The server has renumbered "%s", so it is read again.', folder)
        last = cursor.uid if cursor.validity == validity else 0
        with self.session() as client:
            # SINCE compares days in the server's time zone. "n:*" always includes the last message.
            day = max(since, datetime(1970, 1, 3, tzinfo=UTC)).date() - timedelta(days=2)
            uids = sorted(uid for uid in client.search(["UID", f"{last + 1}:*", "SINCE", day]) if uid > last)
            found = []
            for start in range(0, len(uids), _LISTED_AT_ONCE):
                batch = uids[start : start + _LISTED_AT_ONCE]
                facts = client.fetch(batch, ["INTERNALDATE", "RFC822.SIZE"])
                found += [
                    Waiting(_arrival(facts[uid]), folder, uid, facts[uid].get(b"RFC822.SIZE") or 0, validity)
                    for uid in batch
                    if uid in facts
                ]
            return found

    def fetch(self, batch: Sequence[Waiting], most: int) -> dict[Waiting, bytes]:
        """At most `most` bytes of each message of one folder. One that has been deleted is left out."""
        folder, validity = batch[0].folder, batch[0].validity
        if self._selected != (folder, validity) and self.select(folder) != validity:
            raise ServerTrouble(f'The server renumbered "{folder}" while it was being read.')
        with self.session() as client:
            whole = all(0 < message.size < most for message in batch)
            part = "BODY.PEEK[]" if whole else f"BODY.PEEK[]<0.{most}>"
            answers = client.fetch([message.uid for message in batch], [part])
            bodies = {message: _body(answers.get(message.uid, {})) for message in batch}
            if missing := [message.uid for message, body in bodies.items() if body is None]:
                self.select(folder)
                listed = [] if self._empty else client.search(["UID", ",".join(map(str, missing))])
                if stuck := next(
                    (each for each in batch if each.uid in missing and each.uid in listed), None
                ):
                    raise ServerTrouble(
                        f"The server does not hand over the message of {stuck.arrived:%Y-%m-%d %H:%M} UTC "
                        f'in "{folder}". If that lasts, move the message to another folder.'
                    )
            return {message: body for message, body in bodies.items() if body is not None}

    def newest_headers(self, folder: str, count: int) -> list[bytes]:
        """Newest first."""
        self.select(folder)
        with self.session() as client:
            uids = sorted(client.search("ALL"), reverse=True)[:count]
            answers = client.fetch(uids, ["BODY.PEEK[HEADER]"])
            return [(_body(answers.get(uid, {})) or b"")[:_HEADER_BYTES] for uid in uids]

    def close(self) -> None:
        if self._client:
            with suppress(OSError, imaplib.IMAP4.error):
                self._client.socket().settimeout(2)
                self._client.logout()
        self._drop()

    def interrupt(self) -> None:
        """From another thread: makes the call in progress fail at once."""
        if client := self._client:
            with suppress(OSError):
                # SSLSocket's own shutdown would first turn encryption off under the other thread.
                socket.socket.shutdown(client.socket(), socket.SHUT_RDWR)

    def _drop(self) -> None:
        client, self._client, self._selected = self._client, None, None
        if client:
            with suppress(OSError):
                client.shutdown()


_JUNK_NAMES = ("junk", "spam", "junk email", "junk e-mail", "bulk", "bulk mail")


def _arrival(facts: Mapping[bytes, Any]) -> datetime:
    """A missing date reads as the far future, which the reader clamps to now."""
    date: datetime | None = facts.get(b"INTERNALDATE")
    return date.astimezone(UTC) if date and 1 < date.year < 9999 else datetime.max.replace(tzinfo=UTC)


def _body(answer: Mapping[bytes, Any]) -> bytes | None:
    return next((value for key, value in answer.items() if key.startswith(b"BODY[")), None)
