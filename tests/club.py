"""A game played in the test's own process, so that a test reads as an exchange of letters."""

import itertools
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy
from email.utils import format_datetime
from functools import cache, cached_property
from pathlib import Path
from shutil import copytree
from tempfile import TemporaryDirectory

from nomicbot.game.core.queue import open_referrals
from nomicbot.game.display import Display
from nomicbot.game.proposals.records import all_votes
from nomicbot.reports.export import public_state
from nomicbot.service.clerk import Clerk
from nomicbot.service.game_folder import looking_at
from nomicbot.service.opening import open_game
from nomicbot.settings import load_settings
from nomicbot.store import Store
from nomicbot.store.verify import verify

LIST, BOT = "game@lists.example.org", "bot@example.org"
MONDAY = datetime(2024, 1, 1, tzinfo=UTC)
BUNDLED = ("rathlev", "suber", "mornington", "curvature")
TRIO = ("Alice", "Bob", "Carol")
HATS = 'Enact a new rule: "Players wear hats."'
_serial = itertools.count(1)


def letter(sender, body, when=MONDAY, *, public=True, subject="Nomic", headers="", message_id=None):
    route = f"To: {LIST}\nList-Id: <{LIST.replace('@', '.')}>" if public else f"To: {BOT}"
    return (
        f"{headers}From: {sender} <{sender.lower()}@example.org>\n{route}\nSubject: {subject}\n"
        f"Date: {format_datetime(when)}\nMessage-ID: {message_id or f'<{next(_serial)}@example.org>'}\n"
        "MIME-Version: 1.0\nContent-Type: text/plain; charset=utf-8\n"
        f"Content-Transfer-Encoding: 8bit\n\n{body}\n"
    ).encode()


@dataclass
class Sent:
    """A message that the bot wrote. `"words" in sent` looks in its subject and text, wrapping aside."""

    recipients: tuple
    raw: bytes

    @cached_property
    def message(self):
        return message_from_bytes(self.raw, policy=policy.default)

    @property
    def subject(self):
        return str(self.message["Subject"])

    @property
    def body(self):
        return self.message.get_body(("plain",)).get_content()

    def __contains__(self, words):
        return words in " ".join(f"{self.subject} {self.body}".split())

    def __repr__(self):
        return f"To: {self.message['To']}\nSubject: {self.subject}\n\n{self.body}"


def _found(folder, pack, start, settings, **options):
    values = {"bot": {"address": BOT}, "list": {"address": LIST, "mode": "external"}}
    for table, keys in settings.items():
        values[table] = values.get(table, {}) | keys
    open_game(
        folder, game=pack, values=values, admin="admin@example.org", start=start, secret="test", **options
    )


@cache
def _founded(pack, start):
    """Most tests begin with the same game, which is quicker copied than founded."""
    kept = TemporaryDirectory()
    _found(Path(kept.name), pack, start, {})
    return kept


class Club:
    """The clock starts on Tuesday 2 January 2024 at 09:00, and each letter takes a second."""

    def __init__(self, folder, pack="rathlev", *, settings=None, start=MONDAY, **options):
        if settings or options or pack not in BUNDLED:
            _found(folder, pack, start, settings or {}, **options)
        else:
            copytree(_founded(pack, start).name, folder, dirs_exist_ok=True)
        self.folder, self.settings = folder, load_settings(folder)
        self.store = Store.open(self.settings.database_url, folder, write=True)
        if self.store.database.location.sqlite:
            self.store.database.run("PRAGMA synchronous = OFF")  # No test cuts the power.
        self.clerk = Clerk(self.settings, self.store)
        self.now = start + timedelta(days=1, hours=9)
        self.mail = []
        self.fate = None  # What became of the last letter.
        self.may_fail = False  # Whether the test means to crash the bot.
        self._collect()

    def close(self):
        with self.store:
            assert self.may_fail or not list(self.store.entries(status="failed"))
            assert verify(self.store) == []

    def _collect(self):
        self.clerk.commit()
        new = [Sent(mail.recipients, mail.raw) for mail in self.store.outbox.all(len(self.mail))]
        self.mail += new
        return new

    def deliver(self, raw, *, vouched=True):
        """Returns the receipt, or None when there is none."""
        self.now += timedelta(seconds=1)
        self.clerk.tick(self.now, punctual=True)
        self._collect()
        self.fate = self.clerk.receive(raw, self.now, processed=self.now, via="imap", vouched=vouched)
        assert self.may_fail or self.fate != "failed"
        self.clerk.tick(self.now, punctual=True)
        return next((sent for sent in self._collect() if b"\nAuto-Submitted: auto-replied" in sent.raw), None)

    def post(self, sender, body, *, vouched=True, **options):
        return self.deliver(letter(sender, body, self.now, **options), vouched=vouched)

    def tell(self, sender, body, **options):
        """Writes to the bot in private."""
        return self.post(sender, body, public=False, **options)

    def order(self, body):
        return self.tell("Admin", body)

    def reply(self, sender, sent, body, *, public=False, **options):
        quoted = "".join(f"> {line}\n" for line in sent.body.splitlines())
        headers = f"In-Reply-To: {sent.message['Message-ID']}\n"
        text = f"{body}\n\nOn Tuesday, Nomicbot <{BOT}> wrote:\n{quoted}"
        return self.post(
            sender, text, public=public, subject=f"Re: {sent.subject}", headers=headers, **options
        )

    def wait(self, **span):
        """Returns the mail written meanwhile."""
        self.now += timedelta(**span)
        self.clerk.pass_time(self.now)
        return self._collect()

    def join(self, *names):
        for name in names:
            self.post(name, f"I join the game as {name}.")

    def propose(self, text, by="Alice", title="Change"):
        """Returns the new proposal's number."""
        before = self.store.state.last("proposal")
        receipt = self.post(by, f'I propose "{title}": {{\n{text}\n}}')
        assert self.store.state.last("proposal") > before, receipt
        return self.store.state.last("proposal")

    def put_to_vote(self, text, *supporters, against=(), by="Alice"):
        number = self.propose(text, by)
        self.post(by, f"I call for a vote on proposal {number}.")
        for choice, voters in (("FOR", supporters), ("AGAINST", against)):
            for name in voters:
                self.post(name, f"I vote {choice} proposal {number}.")
        return number

    def adopt(self, text):
        number = self.put_to_vote(
            text, *(player["name"] for player in self.state()["players"] if player["active"])
        )
        self.wait(days=4)
        assert self.proposal(number)["status"] == "adopted", self.last(f"[Result] Proposal {number} ")
        return number

    def change(self, text):
        """Changes the rules by the administrator's order."""
        receipt = self.order(f"CHANGE {{\n{text}\n}}")
        assert "NOT RECORDED" not in receipt and "NOT UNDERSTOOD" not in receipt, receipt
        return receipt

    def state(self):
        display = Display(looking_at(self.settings, self.store))
        return public_state(display, lambda number: all_votes(self.store.state, number))

    def scores(self):
        return self.state()["scores"]

    def rule(self, number):
        return next((rule for rule in self.state()["rules"] if rule["number"] == number), None)

    def proposal(self, number):
        return next(proposal for proposal in self.state()["proposals"] if proposal["number"] == number)

    def case(self, number):
        return next(case for case in self.state()["cfjs"] if case["number"] == number)

    def queue(self):
        return [item.text for item in open_referrals(looking_at(self.settings, self.store))]

    def sent_to(self, address):
        return [sent for sent in self.mail if address in sent.recipients]

    def last(self, subject):
        """The newest message whose subject holds these words."""
        return next((sent for sent in reversed(self.mail) if subject in sent.subject), None)
