"""People with mail programs, one SMTP server between them, and the bot's mailbox."""

import asyncio
import json
import smtplib
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime, make_msgid

from typer.testing import CliRunner

from nomicbot.cli import app
from nomicbot.errors import Mistake
from nomicbot.service.running.runner import Service
from nomicbot.settings import load_settings
from tests.club import Sent
from tests.servers.loopback import HOST


def nomicbot(*words, typed=None):
    """What the command prints. A Mistake is raised."""
    result = CliRunner().invoke(app, list(map(str, words)), input=typed)
    if isinstance(result.exception, Mistake):
        raise result.exception
    assert result.exit_code == 0, (result.output, result.exception)
    return result.output


def export(folder):
    return json.loads(nomicbot("-C", folder, "export"))


def address_of(name):
    return f"{name.lower()}@example.org"


def pipermail(name, time, text):
    spelt = f"{name.lower()} at example.org"
    head = f"From {spelt}  {time.ctime()}\nFrom: {spelt} ({name})\nDate: {format_datetime(time)}\n"
    return f"{head}Subject: [Game] Votes\nMessage-ID: <{name}@example.org>\n\n{text}\n\n"


class Town:
    def __init__(self, folder, sink, account, own):
        """Mail to the `own` addresses goes to the account, as its provider would deliver it."""
        self.folder, self.sink, self.account, self.own = folder, sink, account, own
        self.ahead = timedelta()
        self.mailman = None
        sink.forward = self._route

    def clock(self):
        return datetime.now(UTC) + self.ahead

    def _route(self, received):
        for address in received.recipients:
            if self.mailman and address == self.mailman.address:
                self.mailman.post(received.message["From"].addresses[0].addr_spec, received.raw)
            elif address in self.own:
                self.account.deliver(f"Delivered-To: {address}\r\n".encode() + received.raw, self.clock())

    def write(self, name, to, text, *, subject="Nomic", parent=None, blind=False):
        message = EmailMessage(policy=SMTP)
        message["From"], message["Subject"] = f"{name} <{address_of(name)}>", subject
        message["To"] = "undisclosed-recipients:;" if blind else to
        message["Date"], message["Message-ID"] = (
            format_datetime(self.clock()),
            make_msgid(domain="example.org"),
        )
        if parent:
            message["In-Reply-To"] = parent.message["Message-ID"]
        message.set_content(text)
        with smtplib.SMTP(HOST, self.sink.port, local_hostname="localhost") as client:
            if self.sink.password:
                client.user, client.password = name, self.sink.password
                client.ehlo()
                client.auth("PLAIN", client.auth_plain)
            client.sendmail(address_of(name), [to], message.as_bytes())
        return message

    def reply(self, name, subject, text, to=None):
        """Presses Reply on the newest such message."""
        parent = self.newest(name, subject)
        to = to or (parent.message["Reply-To"] or parent.message["From"]).addresses[0].addr_spec
        quoted = "".join(f"> {line}\n" for line in parent.body.splitlines())
        text = f"{text}\n\nOn Tuesday, Nomicbot wrote:\n{quoted}"
        return self.write(name, to, text, subject=f"Re: {parent.subject}", parent=parent)

    def inbox(self, name):
        return self.mail_to(address_of(name))

    def mail_to(self, address):
        return [
            Sent(each.recipients, each.raw) for each in list(self.sink.received) if address in each.recipients
        ]

    def newest(self, name, subject):
        return next((sent for sent in reversed(self.inbox(name)) if subject in sent.subject), None)

    def readers_of(self, words):
        """Everyone but the bot who was sent these words."""
        found = (each for each in list(self.sink.received) if words in Sent((), each.raw))
        return {to.partition("@")[0] for each in found for to in each.recipients if to not in self.own}

    def run_once(self):
        """As `nomicbot run --once` does, by the town's clock. Returns how many messages the bot sent."""
        service, before = Service(load_settings(self.folder), clock=self.clock), self._from_the_bot()
        asyncio.run(service.run(once=True))
        assert not service.monitor.troubles
        return self._from_the_bot() - before

    def _from_the_bot(self):
        return sum(
            "X-Nomicbot-Loop" in each.message and "X-Mailman-Version" not in each.message
            for each in list(self.sink.received)
        )
