"""A game on disk. A message, its facts, the changed state and its mail commit together or not at all."""

from contextlib import ExitStack
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Self

from nomicbot.game.referee import Fact
from nomicbot.store.database import Database
from nomicbot.store.entries import Entry, Mail
from nomicbot.store.formats import lay_out
from nomicbot.store.journal import Journal
from nomicbot.store.location import locate
from nomicbot.store.opening import empty_database, game_database, plainly
from nomicbot.store.outbox import Outbox
from nomicbot.store.records import Records
from nomicbot.store.statements import lookup
from nomicbot.store.tables import NOTES


class Store(Journal):
    """For one thread at a time. Closing drops whatever was not committed."""

    def __init__(self, database: Database, folder: Path, held: ExitStack) -> None:
        super().__init__(database)
        self.folder, self._held = folder, held
        self.outbox = Outbox(database)
        self._records = Records(database)
        self._notes: dict[str, str | None] = {}
        self._stored_note = lru_cache(1024 if database.writable else 0)(self._fetch_note)
        self.state = self._records.state()

    @classmethod
    def create(cls, url: str, folder: Path) -> Self:
        """An empty store, open for writing."""
        with plainly(), ExitStack() as held:
            database = held.enter_context(empty_database(locate(url, folder), folder))
            with database.transaction():
                lay_out(database)
            return cls(database, folder, held.pop_all())

    @classmethod
    def open(cls, url: str, folder: Path, write: bool = False) -> Self:
        with plainly(), ExitStack() as held:
            database = held.enter_context(game_database(locate(url, folder), folder, write=write))
            return cls(database, folder, held.pop_all())

    def close(self) -> None:
        self._held.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def append(self, entry: Entry, facts: list[Fact], mail: list[Mail]) -> None:
        self._add_entry(entry, facts)
        for letter in mail:
            self.outbox.append(entry.number, letter)

    def commit(self) -> None:
        """If this fails, all since the last commit is forgotten and `state` is a new object."""
        try:
            if self.state.facts:
                raise ValueError("The state holds facts that were appended to no entry")
            self.database.expect(self.buffered)
            with self.database.transaction():
                self._write_entries()
                self.outbox.write()
                self._records.write(self.state)
                self._write_notes()
        except BaseException:
            self.discard()
            raise
        self._entries_committed()
        self.outbox.clear()
        self._notes.clear()
        self.state.committed()

    def discard(self) -> None:
        self._forget_entries()
        self.outbox.clear()
        self._notes.clear()
        self._stored_note.cache_clear()
        self.state = self._records.state()

    def refresh(self) -> None:
        """Moves a reader on to what has been committed by now. `state` is then a new object."""
        if not self.database.writable:
            self.discard()
            self.database.next_snapshot()

    def wrote(self, message_id: str) -> bool:
        return self.outbox.wrote(message_id)

    def replies_to(self, sender: str, since: datetime) -> int:
        return self.outbox.replies_to(sender, since)

    def note(self, name: str) -> str | None:
        """Something that the service must remember, and that is no part of the game."""
        return self._notes[name] if name in self._notes else self._stored_note(name)

    def _fetch_note(self, name: str) -> str | None:
        found = self.database.rows(lookup(NOTES, ("name",)), name=name)
        return found[0][1] if found else None

    def set_note(self, name: str, value: str | None) -> None:
        self._notes[name] = value

    def _write_notes(self) -> None:
        notes = self._notes.items()
        self._stored_note.cache_clear()
        self.database.upsert(NOTES, [(name, value) for name, value in notes if value is not None])
        self.database.delete(NOTES, [(name,) for name, value in notes if value is None])
