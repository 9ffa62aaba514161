"""A game in a scratch folder, and its service on a thread of its own."""

import asyncio
import itertools
import shutil
import threading
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from typer.testing import CliRunner

from nomicbot.cli import app
from nomicbot.errors import Mistake
from nomicbot.service.clerk import Clerk
from nomicbot.service.opening import open_game
from nomicbot.service.running.runner import Service
from nomicbot.settings import load_settings, write_config
from nomicbot.store import Entry, Mail, Priority, Store
from tests.servers.loopback import wait_for

BOT, LIST, ADMIN = "bot@example.org", "game@lists.example.org", "admin@example.org"
_TABLES = {"bot": {"address": BOT}, "list": {"address": LIST}, "listener": {"port": 0}}
_numbers = itertools.count(1)


def ago(**span):
    return datetime.now(UTC).replace(microsecond=0) - timedelta(**span)


def letter(name, text=None, *, to=LIST, headers=""):
    """By default the sender joins, which earns a receipt."""
    listed = "List-Id: <game.lists.example.org>\n" if to == LIST else ""
    head = f"{headers}From: {name} <{name.lower()}@example.org>\nTo: {to}\n{listed}Subject: Nomic\n"
    body = text or f"I join the game as {name}."
    return f"{head}Message-ID: <{next(_numbers)}@example.org>\n\n{body}\n".replace("\n", "\r\n").encode()


def id_of(raw):
    return raw.partition(b"Message-ID: ")[2].split()[0].decode()


STARTED = ago(days=6)


def open_quiet_game(folder):
    """A game that is up to date, with nothing left to send."""
    open_game(folder, game="rathlev", values=_TABLES, admin=ADMIN, start=STARTED, secret="fixed")
    with Store.open(load_settings(folder).database_url, folder, write=True) as store:
        for mail in store.outbox.due(STARTED, 100):
            store.outbox.record(mail.id, STARTED, delivered=mail.recipients)
    return folder


class Bot:
    def __init__(self, folder, opened):
        self.folder, self.started = folder, STARTED
        self.ahead = timedelta()  # Of the real time.
        self.calls = []  # To the clerk: the method's name, and its arguments.
        self.tables = dict(_TABLES)
        shutil.copytree(opened, folder)
        self.settings = load_settings(folder)

    def configure(self, **tables):
        for name, keys in tables.items():
            self.tables[name] = self.tables.get(name, {}) | keys
        write_config(self.folder, self.tables)
        self.settings = load_settings(self.folder)
        return self

    def clock(self):
        return datetime.now(UTC) + self.ahead

    def store(self, write=False):
        return Store.open(self.settings.database_url, self.folder, write=write)

    def messages(self):
        """The journal's entries for messages."""
        with self.store() as store:
            return [entry for entry in store.entries() if entry.via not in ("clock", "opening") and entry.raw]

    def senders(self):
        return [entry.sender.partition("@")[0] for entry in self.messages()]

    def called(self, method):
        return [arguments for name, arguments in list(self.calls) if name == method]

    def queue(self, *mails):
        """Puts mail in the outbox. Each is a subject, its recipients and perhaps a priority."""
        now = self.clock()
        written = [
            Mail(
                message_id=f"<{subject}@example.org>",
                recipients=tuple(recipients),
                subject=subject,
                raw=f"Subject: {subject}\nMessage-ID: <{subject}@example.org>\n\n.Text\n".encode(),
                written=now,
                priority=priority[0] if priority else Priority.COURTESY,
            )
            for subject, recipients, *priority in mails
        ]
        with self.store(write=True) as store:
            store.append(Entry(number=store.next_entry, via="clock", arrived=now, processed=now), [], written)
            store.commit()

    def _hire(self, settings, store):
        clerk = Clerk(settings, store)

        def watch(name, method):
            def watched(*arguments, **options):
                self.calls.append((name, (*arguments, options)))
                return method(*arguments, **options)

            setattr(clerk, name, watched)

        for name in "receive", "tick", "report_trouble", "clear_trouble", "refused_for_good":
            watch(name, getattr(clerk, name))
        return clerk

    def once(self):
        service = Service(self.settings, clock=self.clock, hire=self._hire)
        asyncio.run(service.run(once=True))
        return service.monitor.troubles

    @contextmanager
    def running(self):
        self.service = service = Service(self.settings, clock=self.clock, hire=self._hire)
        self._loop = asyncio.new_event_loop()
        task = self._loop.create_task(service.run())
        thread = threading.Thread(
            target=self._loop.run_until_complete, args=(asyncio.wait([task]),), daemon=True
        )
        thread.start()
        try:
            wait_for(lambda: service.ready.is_set() or task.done(), "the service")
            if task.done():
                task.result()
            yield service
        finally:
            service.stop()
            thread.join(20)
            self._loop.close()
        task.result()

    def do(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(20)

    def rest(self):
        self.do(self.service.rest())

    def command(self, *words):
        """The exit code, and all that the operator reads, on one line."""
        result = CliRunner().invoke(app, ["-C", str(self.folder), *words])
        if result.exception and not isinstance(result.exception, Mistake):
            raise result.exception
        return result.exit_code, " ".join(f"{result.output} {result.exception or ''}".split())
