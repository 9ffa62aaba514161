"""Takes mail by SMTP or LMTP. It says 250 only once the message is safely stored."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any
from weakref import WeakSet

from aiosmtpd.lmtp import LMTP
from aiosmtpd.smtp import SMTP, Envelope, Session

from nomicbot.errors import Mistake
from nomicbot.settings import Settings

Keep = Callable[[bytes, tuple[str, ...]], Awaitable[None]]

_TRY_LATER = "451 4.3.0 The message could not be stored. Try again later."

log = logging.getLogger(__name__)


class MailListener:
    """An SMTP or LMTP server that hands each message for the game to `keep`."""

    def __init__(self, settings: Settings, keep: Keep, *, largest: int) -> None:
        self._settings, self._keep, self._largest = settings, keep, largest
        self._lmtp = settings.listener.protocol == "lmtp"
        self._server: asyncio.Server | None = None
        self._sessions: WeakSet[SMTP] = WeakSet()

    async def start(self) -> int:
        """Returns the port, which the system picks when the setting is 0."""
        host, port = self._settings.listener.host, self._settings.listener.port
        try:
            self._server = await asyncio.get_running_loop().create_server(self._session, host, port)
        except OSError as error:
            why = str(error.strerror or error).rpartition(": ")[2]
            raise Mistake(f"Cannot listen on {host}:{port}: {why}. Check listener.port.") from None
        return int(self._server.sockets[0].getsockname()[1])

    def close(self) -> None:
        if self._server:
            self._server.close()
        for session in list(self._sessions):
            if session.transport:
                session.transport.close()

    def _session(self) -> SMTP:
        # Phones send a paragraph as one line, far past the RFC's 1000 bytes.
        kind = type("Session", (LMTP if self._lmtp else SMTP,), {"line_length_limit": self._largest})
        session: SMTP = kind(
            self,
            hostname=self._settings.bot.address.rpartition("@")[2],
            ident="nomicbot",
            data_size_limit=self._largest,
            enable_SMTPUTF8=True,
            timeout=300,
        )
        self._sessions.add(session)
        return session

    async def handle_RCPT(
        self, server: SMTP, session: Session, envelope: Envelope, address: str, _: Any
    ) -> str:
        if address.lower() not in (self._settings.bot.address, self._settings.list.address):
            return "550 5.1.1 There is no such address here."
        if self._lmtp and envelope.rcpt_tos:  # aiosmtpd gives one answer where LMTP wants one each.
            return "452 4.5.3 One recipient at a time."
        envelope.rcpt_tos.append(address.lower())
        return "250 2.1.5 OK"

    async def handle_DATA(self, server: SMTP, session: Session, envelope: Envelope) -> str:
        raw = envelope.original_content or b""
        if envelope.mail_from in ("", "<>"):  # The mark of a bounce, which final delivery must record.
            raw = b"Return-Path: <>\r\n" + raw
        await self._keep(raw, tuple(dict.fromkeys(envelope.rcpt_tos)))
        return "250 2.0.0 Recorded."

    async def handle_exception(self, error: Exception) -> str:
        """Left alone, aiosmtpd would refuse for good, and quote the error."""
        log.warning("A sender was told to try again later: %s", error)
        return _TRY_LATER
