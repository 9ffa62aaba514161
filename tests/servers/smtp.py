"""An SMTP server that keeps what it gets, and refuses what it is told to."""

import base64
import ssl
from dataclasses import dataclass
from email import message_from_bytes, policy
from functools import cached_property

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.servers.loopback import HOST, free_port


@dataclass(frozen=True)
class Received:
    recipients: list[str]
    raw: bytes

    @cached_property
    def message(self):
        return message_from_bytes(self.raw, policy=policy.default)


class Sink:
    """`refusals` maps an address, or "DATA", to the answer that it gets. "drop" hangs up after DATA."""

    def __init__(self, *, password=None, token_server=None, certificate=None, security="none"):
        self.received = []
        self.refusals = {}
        self.accepting = lambda: "250 OK"
        self.offered = []  # Each recipient named, accepted or not.
        self.forward = None  # Called with each message, to put it in a test's mailbox.
        self.port, self.password, self._token_server = free_port(), password, token_server
        self.settings = {"host": HOST, "port": self.port, "security": security, "per_minute": 0}
        options = {}
        if certificate:
            context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            context.load_cert_chain(certificate.cert, certificate.key)
            options["ssl_context" if security == "tls" else "tls_context"] = context
        self._controller = Controller(
            self,
            hostname=HOST,
            port=self.port,
            server_hostname="sink.example.org",
            authenticator=self._authenticate,
            auth_require_tls=False,
            **options,
        )

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *_):
        self._controller.stop()

    def to(self, address):
        return [each.message for each in list(self.received) if address in each.recipients]

    def replies_to(self, message_id):
        return [each for each in list(self.received) if message_id in each.message.get("In-Reply-To", "")]

    def _authenticate(self, server, session, envelope, mechanism, login):
        return AuthResult(success=login.password.decode() == self.password, handled=False)

    async def auth_XOAUTH2(self, server, arguments):
        token = base64.b64decode(arguments[1]).decode().partition("auth=Bearer ")[2].rstrip("\1")
        return AuthResult(
            success=bool(self._token_server) and token in self._token_server.valid, handled=False
        )

    async def handle_MAIL(self, server, session, envelope, address, options):
        if (self.password or self._token_server) and not session.authenticated:
            return "530 5.7.0 Authentication required"
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.offered.append(address)
        if address not in self.refusals:
            envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        refusal = self.refusals.get("DATA")
        if refusal in (None, "drop"):
            received = Received(list(envelope.rcpt_tos), envelope.original_content)
            if self.forward:
                self.forward(received)
            self.received.append(received)
        if refusal == "drop":
            server.transport.abort()
        return refusal or self.accepting()
