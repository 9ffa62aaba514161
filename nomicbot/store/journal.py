"""The append-only journal, with the entries that wait for the next commit."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import datetime

from sqlalchemy import ColumnElement, bindparam, func, select

from nomicbot.game.referee import Fact, JournalFact
from nomicbot.store.columns import indexable
from nomicbot.store.database import Database, StoredRow
from nomicbot.store.entries import Entry
from nomicbot.store.statements import lookup
from nomicbot.store.tables import ENTRIES, FACTS

SEEN = select(ENTRIES.c.fingerprint).where(ENTRIES.c.fingerprint.in_(bindparam("fingerprints")))
FACTS_OF = lookup(FACTS, ("entry",)).order_by(FACTS.c.id)
LETTERS = select(func.count()).where(
    ENTRIES.c.sender == bindparam("sender"), ENTRIES.c.arrived >= bindparam("since")
)


class Journal:
    """The part of a store that keeps its entries and their facts."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._forget_entries()

    def _forget_entries(self) -> None:
        self._buffer: dict[int, tuple[Entry, list[JournalFact]]] = {}
        self._seen: dict[str | None, bool] = {}  # By fingerprint, for those that are known.
        self._arrivals: dict[str | None, list[datetime]] = defaultdict(list)
        self._next: int | None = None

    @property
    def next_entry(self) -> int:
        if self._next is None:
            self._next = self.database.highest(ENTRIES) + 1
        return self._next

    @property
    def buffered(self) -> int:
        """How many entries wait for the next commit."""
        return len(self._buffer)

    def _add_entry(self, entry: Entry, facts: list[Fact]) -> None:
        if entry.number != self.next_entry:
            raise ValueError(f"The next entry is {self.next_entry}, not {entry.number}")
        self._buffer[entry.number] = (entry, [JournalFact(*fact) for fact in facts])
        self._seen[entry.fingerprint] = True
        self._arrivals[entry.sender].append(entry.arrived)
        self._next = entry.number + 1

    def _write_entries(self) -> None:
        if self._buffer:
            self.database.insert(ENTRIES, [_row(entry) for entry, _ in self._buffer.values()])
            self.database.insert(FACTS, [(id, entry, *fact) for id, entry, fact in self._buffered_facts()])

    def _entries_committed(self) -> None:
        # Not read again: only by colliding would we learn that someone else has written.
        following = self._next
        self._forget_entries()
        self._next = following

    def seen(self, fingerprint: str) -> bool:
        if fingerprint not in self._seen:
            self.look_for({fingerprint})
        return self._seen[fingerprint]

    def look_for(self, fingerprints: set[str]) -> None:
        """Learns in one query what `seen` will say of each."""
        sought = fingerprints - self._seen.keys()
        found = {row[0] for row in self.database.rows(SEEN, fingerprints=list(sought))}
        self._seen |= {fingerprint: fingerprint in found for fingerprint in sought}

    def entry(self, number: int) -> Entry | None:
        if number in self._buffer:
            return self._buffer[number][0]
        return next(map(_entry, self.database.rows(lookup(ENTRIES, ("number",)), number=number)), None)

    def facts_of(self, number: int) -> list[JournalFact]:
        if number in self._buffer:
            return list(self._buffer[number][1])
        return [JournalFact(*row[2:]) for row in self.database.rows(FACTS_OF, entry=number)]

    def letters_from(self, sender: str, since: datetime) -> int:
        written: int = self.database.value(LETTERS, sender=indexable(sender), since=since)
        return written + sum(arrived >= since for arrived in self._arrivals.get(sender, ()))

    def entries(self, status: str | None = None, after: int = 0) -> Iterator[Entry]:
        conditions = [] if status is None else [ENTRIES.c.status == status]
        yield from map(_entry, self.database.scan(ENTRIES, *conditions, after=after))
        for entry, _ in list(self._buffer.values()):
            if entry.number > after and status in (None, entry.status):
                yield entry

    def facts(
        self, after: int = 0, public_only: bool = False, kinds: Collection[str] | None = None
    ) -> Iterator[tuple[int, int, JournalFact]]:
        """Each fact with its id and its entry's number, oldest first."""
        conditions: list[ColumnElement[bool]] = [] if kinds is None else [FACTS.c.kind.in_(list(kinds))]
        if public_only:
            conditions.append(FACTS.c.public)
        for id, entry, *fact in self.database.scan(FACTS, *conditions, after=after):
            yield id, entry, JournalFact(*fact)
        for id, entry, waiting in self._buffered_facts():
            if (
                id > after
                and (waiting.public or not public_only)
                and (kinds is None or waiting.kind in kinds)
            ):
                yield id, entry, waiting

    def _buffered_facts(self) -> list[tuple[int, int, JournalFact]]:
        facts = [(number, fact) for number, (_, caused) in self._buffer.items() for fact in caused]
        first = self.database.highest(FACTS) + 1 if facts else 0
        return [(id, number, fact) for id, (number, fact) in enumerate(facts, first)]


def _row(entry: Entry) -> StoredRow:
    head = (entry.number, entry.via, entry.arrived, entry.processed, entry.status)
    return (*head, entry.fingerprint, entry.sender and indexable(entry.sender), entry.raw)


def _entry(row: StoredRow) -> Entry:
    return Entry(**dict(zip(ENTRIES.c.keys(), row, strict=True)))
