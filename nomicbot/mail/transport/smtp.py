"""Hands mail to an SMTP server, and sorts its refusals by whose fault they are."""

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

from nomicbot.mail.headers import message_ids
from nomicbot.mail.refusals import OVER_QUOTA, SEND_LESS, blames_the_address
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

_SENDABLE = re.compile(r"[^\s<>\x00-\x1f\x7f]+@[^\s<>@\x00-\x1f\x7f]+")


@dataclass
class DeliveryReport:
    """What became of each recipient, and the server's reason."""

    sent: list[str] = field(default_factory=list)
    later: dict[str, str] = field(default_factory=dict)
    unknown: dict[str, str] = field(default_factory=dict)  # The address is no good.
    rejected: dict[str, str] = field(default_factory=dict)  # The server will not take this message.
    message_id: str | None = None  # The one that the server has given it in place of ours.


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
            if address.lower().endswith(".invalid"):  # A provider would hold it against the account.
                outcome.unknown[address] = "an address that ends in .invalid reaches nobody"
                continue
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
                # RFC 5321 4.5.3.1.10: 552 to a recipient is to be read as 452.
                no_good = refusal.code >= 500 and refusal.code != 552 and blames_the_address(refusal.message)
                (outcome.unknown if no_good else outcome.later)[address] = _said(refusal)
        if not accepted:
            await self._reset(smtp)
            return outcome
        try:
            answer = await smtp.data(raw)
            outcome.sent = accepted
            named = (each for each in message_ids(answer.message) if "@" in each and each.encode() not in raw)
            outcome.message_id = next((each for each in named if each[1:-1] not in accepted), None)
        except SMTPDataError as refusal:
            if refusal.code in (421, 530) or OVER_QUOTA.search(refusal.message):
                raise
            fate = outcome.rejected if refusal.code >= 500 else outcome.later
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
            said = without(self._secret, f"{error.code} {error.message}")
            if "SmtpClientAuthentication" in error.message:  # So it is in new Outlook.com accounts.
                return ServerTrouble(
                    f"SMTP is off for {server.user}: {said}. Turn it on, or use another account."
                )
            return login_refused(server, said)
        if isinstance(error, SMTPSenderRefused | SMTPRecipientRefused | SMTPDataError):
            advice = " Check smtp.user and bot.address." if error.code >= 500 else ""
            if OVER_QUOTA.search(error.message):
                advice = f" {SEND_LESS}"
            return ServerTrouble(f"{server.host} takes no mail from {self._sender}: {_said(error)}.{advice}")
        return explain(server, error, self._secret)


def _said(refusal: SMTPResponseException) -> str:
    return without("", f"{refusal.code} {refusal.message}")
