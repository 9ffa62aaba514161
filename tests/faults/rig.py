"""A game played through real servers, and all that must hold of it whatever has gone wrong."""

import itertools
import shutil
import signal
import time
from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta

from sqlalchemy import DateTime, NullPool, create_engine, text
from typer.testing import CliRunner

from nomicbot.cli import app
from nomicbot.errors import Mistake
from nomicbot.game.core.keys import KEY
from nomicbot.game.core.records.game import Draw
from nomicbot.game.core.records.people import Player
from nomicbot.game.judgement.records import Case
from nomicbot.game.proposals.records import Proposal, all_votes
from nomicbot.service.opening import open_game
from nomicbot.service.running.health import read_health
from nomicbot.settings import load_settings, write_config
from nomicbot.store import Store
from nomicbot.store.location import locate
from tests.faults.process import Clocks, Process
from tests.service.bot import ADMIN, BOT, LIST, id_of, letter

MONDAY = datetime(2024, 1, 1, tzinfo=UTC)
PLAYERS = ("Alice", "Bob", "Carol")
WEEK = timedelta(weeks=1)
_TABLES = {"bot": {"address": BOT}, "list": {"address": LIST, "mode": "builtin"}}
# Plain SQL, since it is asked many times a second.
_WORK = text("""SELECT (SELECT count(*) FROM journal_entries WHERE via = 'imap') AS letters,
    (SELECT min(due) FROM duties) AS due, (SELECT count(*) FROM outbox_queue) AS owed,
    (SELECT count(*) FROM operator_notes WHERE name = 'restored') AS restored,
    (SELECT count(*) FROM outbox_deliveries) AS sent""").columns(due=DateTime)


def open_empty_game(folder):
    open_game(folder, game="rathlev", values=_TABLES, admin=ADMIN, start=MONDAY, secret="fixed")
    return folder


def _lines(raw, but):
    return tuple(line for line in raw.splitlines() if not line.startswith(but))


def _is_receipt(raw):
    return b"\nAuto-Submitted: auto-replied" in raw


class Rig:
    """The bot is the list too, so most mail has several recipients. It starts on a Tuesday at 09:00."""

    def __init__(self, folder, opened, account, sink, url=None):
        """`url` names an empty PostgreSQL database."""
        self.folder, self.account, self.sink = folder / "game", account, sink
        shutil.copytree(opened, self.folder)
        self.clocks = Clocks(folder / "clocks", MONDAY + timedelta(days=1, hours=9))
        self.processes = []
        self.letters = []
        self.votes = {}  # What the players did, by proposal. The game must come to agree.
        self.cases = 0
        self.lost_mail = set()  # What a bot wrote whose database is gone.
        self.unreachable = set()  # Addresses that are refused for good.
        self.url = None
        self.connect()
        if url:
            self.command("dump", str(folder / "dump.zip"))
            (self.folder / "game.db").unlink()
            self.url = url
            self.connect()
            self.command("load", str(folder / "dump.zip"))

    def connect(self, imap=(), smtp=()):
        imap = self.account.settings | {"poll_seconds": 1} | dict(imap)
        smtp = self.sink.settings | {"per_message": 2} | dict(smtp)
        store = {"store": {"url": self.url}} if self.url else {}
        write_config(self.folder, _TABLES | {"imap": imap, "smtp": smtp} | store)
        self.settings = load_settings(self.folder)
        sqlite = f"sqlite:///file:{self.folder}/game.db?mode=ro&uri=true"
        url = locate(self.url, self.folder).url if self.url else sqlite
        self._engine = create_engine(url, poolclass=NullPool)

    # The bot

    def start(self):
        self.bot = Process(self.folder, self.clocks)
        self.processes.append(self.bot)

    def close(self):
        for process in self.processes:
            process.end(signal.SIGKILL)
        (self.folder / "bot.log").write_text("\n".join(process.log for process in self.processes))

    def store(self):
        return Store.open(self.settings.database_url, self.folder)

    def command(self, *words):
        """The exit code, and all that the operator reads."""
        result = CliRunner().invoke(app, ["-C", str(self.folder), *words])
        if result.exception and not isinstance(result.exception, Mistake):
            raise result.exception
        return result.exit_code, " ".join(f"{result.output} {result.exception or ''}".split())

    def restore(self, archive, url=None):
        """The machine is lost, and the game comes back on another."""
        self.bot.end(signal.SIGKILL)
        with self.store() as store:
            self.lost_mail |= {mail.message_id for mail in store.outbox.all()}
        shutil.rmtree(self.folder)
        self.folder.mkdir()
        self.url = url
        self.connect()
        assert self.command("restore", str(archive))[0] == 0
        self.start()

    # The players

    def post(self, name, text):
        self.clocks.skip(timedelta(seconds=1))
        self.letters.append(raw := letter(name, text, to=f"Game <{LIST}>"))
        self.account.deliver(raw, self.clocks.now())
        return raw

    def join(self):
        for name in PLAYERS:
            self.post(name, f"I join the game as {name}.")

    def propose(self):
        """Starts the vote too, and returns the proposal's number."""
        number = len(self.votes) + 1
        self.votes[number] = {}
        proponent = PLAYERS[number % len(PLAYERS)]
        self.post(proponent, f'I propose "Hat {number}": {{ Enact a new rule: "Hat {number} is worn." }}')
        self.post(proponent, f"I call for a vote on proposal {number}.")
        return number

    def vote(self, name, choice="FOR", *, counts=True):
        """On the newest proposal."""
        if counts:
            self.votes[len(self.votes)][name] = choice.lower()
        return self.post(name, f"I vote {choice} proposal {len(self.votes)}.")

    def call_for_judgement(self):
        self.cases += 1
        self.post("Bob", f"I call for judgement: {{ Hat {self.cases} is a crown. }}")

    def play_a_round(self):
        """Every other proposal is adopted, and by a single vote."""
        number = self.propose()
        for name, choice in zip(PLAYERS, ("FOR", "AGAINST", "FOR" if number % 2 else "AGAINST"), strict=True):
            self.vote(name, choice)

    # Looking on

    def progress(self):
        with self._engine.connect() as database:
            return database.execute(_WORK).one()

    def work_left(self):
        """The first thing that the bot has yet to do, if any."""
        read, due, owed, restored, _ = self.progress()
        if read < len(self.letters):
            return "reading"
        if restored or due.replace(tzinfo=due.tzinfo or UTC) <= self.clocks.now():
            return "settling"
        return "sending" if owed else None

    def until(self, condition, what):
        deadline = time.monotonic() + 60  # It stops a hung test, and measures nothing.
        while not (result := condition()):
            assert self.bot.alive, f"the bot died before {what}:\n{self.bot.log}"
            assert time.monotonic() < deadline, f"waited in vain for {what}:\n{self.bot.log}"
            time.sleep(0.02)
        return result

    def rest(self):
        self.until(lambda: not self.work_left(), "the end of its work")

    def troubles(self):
        found = read_health(self.folder)
        return (
            " ".join(f"{subject}. {each.text}" for subject, each in found.troubles.items()) if found else ""
        )

    def shows(self, words):
        """Waits for trouble, which the operator must then see."""
        self.until(lambda: words in self.troubles(), words)
        code, text = self.command("health")
        assert code == 1 and words in text and words in self.command("status")[1]

    def recovers(self):
        self.until(lambda: not self.troubles() and self.command("health")[0] == 0, "health")

    def mail(self, address, subject):
        return [message for message in self.sink.to(address) if subject in message["Subject"]]

    def told(self, words):
        """Waits for the administrator to get them by mail."""
        return self.until(
            lambda: any(
                words in " ".join(m.get_body(("plain",)).get_content().split())
                for m in self.mail(ADMIN, "[Officers]")
            ),
            f"word of: {words}",
        )

    def receipt(self, raw):
        """Waits for it."""

        def found():
            return [each for each in self.sink.replies_to(id_of(raw)) if _is_receipt(each.raw)]

        return " ".join(self.until(found, "a receipt")[0].message.get_body(("plain",)).get_content().split())

    # What must hold

    def check(self, *, repeats=0):
        """Lets the bot finish, and stops it. Returns how many messages went out again."""
        self.rest()
        assert self.bot.end() == 0
        assert read_health(self.folder).state == "stopped"
        for process in self.processes:
            assert "Traceback" not in process.log and not KEY.search(process.log)
        with self.store() as store:
            self._check_moves(store)
            self._check_weeks(store)
            repeated = self._check_mail(store)
        assert repeated <= repeats or self.lost_mail
        assert self.command("verify")[0] == 0
        return repeated

    def _check_moves(self, store):
        state, entries = store.state, list(store.entries())
        assert [id_of(entry.raw) for entry in entries if entry.via == "imap"] == [*map(id_of, self.letters)]
        assert {entry.status for entry in entries} == {"played"}
        assert sorted(player.name for player in state[Player].all()) == list(PLAYERS)
        assert len(state[Case].all()) == self.cases
        assert [proposal.number for proposal in state[Proposal].all()] == list(self.votes)
        for proposal in state[Proposal].all():
            cast = self.votes[proposal.number]
            assert {name: vote.choice for name, vote in all_votes(state, proposal.number).items()} == cast
            result = "adopted" if Counter(cast.values())["for"] * 2 > len(PLAYERS) else "rejected"
            assert proposal.status == (result if proposal.closes <= self.clocks.now() else "voting")

    def _check_weeks(self, store):
        mondays = [MONDAY + WEEK * week for week in range(1, (self.clocks.now() - MONDAY) // WEEK + 1)]
        rolls = [draw.purpose for draw in store.state[Draw].all() if draw.purpose.startswith("points")]
        assert rolls == [f"points for {name}" for _, name in itertools.product(mondays, PLAYERS)]
        subjects = [mail.subject for mail in store.outbox.all()]
        for kind in "[Dice]", "[Report]":
            days = [subject.split(", ")[1] for subject in subjects if kind in subject]
            assert days == [f"{monday.day} {monday:%B %Y}" for monday in mondays]
        times = [fact.time for _, _, fact in store.facts()]
        assert times == sorted(times) and times[-1] <= self.clocks.now()

    def _check_mail(self, store):
        copies = defaultdict(list)
        for received in self.sink.received:
            if "cannot keep its record" not in received.message["Subject"]:  # That is in no outbox.
                copies[received.message["Message-ID"]].append(received)
        owed = {mail.message_id: mail for mail in store.outbox.all() if mail.send}
        assert set(copies) <= {*owed, *self.lost_mail}
        repeated = 0
        for message_id, mail in owed.items():
            reached = Counter(address for copy in copies[message_id] for address in copy.recipients)
            assert set(reached) == set(mail.recipients) - self.unreachable, mail.subject
            # A lost bot that was late dated its copy later.
            late = b"Date: " if message_id in self.lost_mail else ()
            texts = {_lines(each.raw, but=late) for each in (mail, *copies[message_id])}
            assert len(texts) == 1, mail.subject
            repeated += max(reached.values(), default=1) - 1
        answered = [mail.raw for mail in owed.values() if _is_receipt(mail.raw)]
        for raw in self.letters:
            assert sum(id_of(raw).encode() in receipt for receipt in answered) == 1
        return repeated
