"""Hands mail to an SMTP server, and sorts its refusals into "not now" and "never"."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from aiosmtplib import (
    SMTP,
    SMTPAuthenticationError,
    SMTPDataError,
    SMTPException,
    SMTPRecipientRefused,
    SMTPResponseException,
    SMTPSenderRefused,
    SMTPServerDisconnected,
)

from nomicbot.mail.transport.connection import (
    ServerTrouble,
    explain,
    in_thread,
    login_refused,
    password,
    tls_context,
    without,
)
from nomicbot.mail.transport.oauth import Tokens
from nomicbot.settings import Smtp

# Refusals that are "permanent" by their code, but are about the account and not about the recipient.
_OVER_QUOTA = re.compile(r"\b5\.4\.5\b|sending (limit|quota)|rate.?limit|too many|SubmissionQuota", re.I)
_NOT_ALLOWED = re.compile(r"\b5\.7\.\d|(?<!in )\brelay|authenticat|sender address|SendAs", re.I)
_SENDABLE = re.compile(r"[^\s<>\x00-\x1f\x7f]+@[^\s<>@\x00-\x1f\x7f]+")


@dataclass
class DeliveryReport:
    """What became of each recipient, and the server's reason."""

    sent: list[str] = field(default_factory=list)
    later: dict[str, str] = field(default_factory=dict)
    unknown: dict[str, str] = field(default_factory=dict)  # The address is no good.
    rejected: dict[str, str] = field(default_factory=dict)  # This message is no good.


class SmtpCourier:
    """Delivers through an SMTP server, and keeps the connection between messages."""

    def __init__(self, server: Smtp, tokens: Tokens, sender: str) -> None:
        self._server, self._tokens, self._sender = server, tokens, sender
        self._smtp: SMTP | None = None
        self._secret = ""

    async def deliver(self, recipients: Sequence[str], raw: bytes) -> DeliveryReport:
        """Raises ServerTrouble when no mail at all can be sent."""
        try:
            smtp = await self._begin(international=not "".join(recipients).isascii(), raw=raw)
            return await self._finish(smtp, recipients, raw)
        except (SMTPException, OSError) as error:
            self._drop()
            raise self._explain(error) from None
        except BaseException:
            self._drop()
            raise

    async def try_login(self) -> None:
        """Logs in and names the sender, but sends nothing."""
        try:
            await self._begin(international=False, raw=b"")
        except (SMTPException, OSError) as error:
            raise self._explain(error) from None
        finally:
            await self.close()

    async def close(self) -> None:
        try:
            if self._smtp and self._smtp.is_connected:
                with suppress(SMTPException, OSError):
                    await self._smtp.quit(timeout=1)
        finally:
            self._drop()

    def _drop(self) -> None:
        smtp, self._smtp = self._smtp, None
        if smtp:
            smtp.close()

    async def _connect(self) -> SMTP:
        server = self._server
        self._smtp = smtp = SMTP(
            hostname=server.host,
            port=server.port,
            use_tls=server.security == "tls",
            start_tls=server.security == "starttls",
            tls_context=tls_context(server),
            timeout=server.timeout_seconds,
            local_hostname=self._sender.rpartition("@")[2],  # The default waits for DNS.
        )
        if server.user:
            oauth = server.auth == "oauth"
            self._secret = await in_thread(self._tokens.access_token) if oauth else password(server)
        await smtp.connect()
        try:
            await smtp.ehlo()
        except SMTPResponseException:
            await smtp.helo()
        if server.user:
            log_in = smtp.auth_xoauth2 if server.auth == "oauth" else smtp.login
            await log_in(server.user, self._secret)
        return smtp

    async def _begin(self, *, international: bool, raw: bytes) -> SMTP:
        async def name_sender(smtp: SMTP) -> SMTP:
            wanted = [
                ("8bitmime", "BODY=8BITMIME", not raw.isascii()),
                ("smtputf8", "SMTPUTF8", international),
            ]
            options = [option for name, option, needed in wanted if needed and smtp.supports_extension(name)]
            await smtp.mail(self._sender, options=options)
            return smtp

        if self._smtp:
            # Servers close a quiet connection, and limit the messages on one.
            with suppress(SMTPException, OSError):
                return await name_sender(self._smtp)
            self._drop()
        return await name_sender(await self._connect())

    async def _finish(self, smtp: SMTP, recipients: Sequence[str], raw: bytes) -> DeliveryReport:
        outcome, accepted = DeliveryReport(), []
        encoding = "utf-8" if smtp.supports_extension("smtputf8") else "ascii"
        for address in recipients:
            try:
                if not _SENDABLE.fullmatch(address):
                    raise ValueError(address)
                await smtp.rcpt(address, encoding=encoding)
                accepted.append(address)
            except ValueError:
                outcome.unknown[address] = "the mail server cannot take an address of this form"
            except SMTPRecipientRefused as refusal:
                if refusal.code in (421, 530):
                    raise
                (outcome.unknown if _no_such_address(refusal) else outcome.later)[address] = _said(refusal)
        if not accepted:
            await self._reset(smtp)
            return outcome
        try:
            await smtp.data(raw)
            outcome.sent = accepted
        except SMTPDataError as refusal:
            if refusal.code in (421, 530) or _OVER_QUOTA.search(refusal.message):
                raise
            for_good = refusal.code >= 500 and not _NOT_ALLOWED.search(refusal.message)
            fate = outcome.rejected if for_good else outcome.later
            fate.update(dict.fromkeys(accepted, _said(refusal)))
            await self._reset(smtp)
        except (SMTPServerDisconnected, TimeoutError) as error:
            # It may have been delivered. It goes again later, so one message cannot block the rest.
            outcome.later.update(dict.fromkeys(accepted, str(self._explain(error))))
            self._drop()
        return outcome

    async def _reset(self, smtp: SMTP) -> None:
        try:
            await smtp.rset()
        except (SMTPException, OSError):
            self._drop()

    def _explain(self, error: Exception) -> ServerTrouble:
        server = self._server
        if isinstance(error, SMTPAuthenticationError):
            self._tokens.refused(self._secret)
            return login_refused(server, without(self._secret, f"{error.code} {error.message}"))
        if isinstance(error, SMTPSenderRefused | SMTPRecipientRefused | SMTPDataError):
            advice = " Check smtp.user and bot.address." if error.code >= 500 else ""
            if _OVER_QUOTA.search(error.message):
                advice = " Lower smtp.per_minute or smtp.per_day."
            return ServerTrouble(f"{server.host} takes no mail from {self._sender}: {_said(error)}.{advice}")
        return explain(server, error, self._secret)


def _no_such_address(refusal: SMTPRecipientRefused) -> bool:
    # RFC 5321 4.5.3.1.10: 552 to a recipient is to be read as 452.
    ours = _OVER_QUOTA.search(refusal.message) or _NOT_ALLOWED.search(refusal.message)
    return refusal.code in (501, 550, 551, 553, 554, 556) and not ours


def _said(refusal: SMTPResponseException) -> str:
    return without("", f"{refusal.code} {refusal.message}")
