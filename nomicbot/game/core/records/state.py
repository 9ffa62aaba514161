"""The whole state, the events that change it, and the part of it that everyone may see."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from hashlib import sha256
from typing import Any, ClassVar, NamedTuple, TypeVar, dataclass_transform

from pydantic import TypeAdapter

from nomicbot.english.addresses import may_hold_an_address, without_addresses
from nomicbot.game.core.records.tables import RowKey, Source, Table, Undo, record, shape_of

R = TypeVar("R")
ROWS_KEPT = 5000


@dataclass_transform(frozen_default=True)
class Event:
    """A small fact. Its class name and fields are stored for ever: add fields with defaults, rename none."""

    version: ClassVar[int] = 1
    public: ClassVar[bool] = True
    about: ClassVar[str] = ""  # The kind of numbered thing on whose page it belongs.
    routine: ClassVar[bool] = (
        False  # A public move's own message and the weekly report are news enough of it.
    )
    eventful: ClassVar[bool] = True  # Otherwise nobody can win by it, and no mechanic need look.

    def __init_subclass__(cls, *, public: bool = True, about: str = "") -> None:
        dataclass(frozen=True)(cls)
        cls.public, cls.about = public, about

    @classmethod
    def from_json(cls, data: str) -> "Event":
        return _adapter(cls).validate_json(data)

    def apply(self, state: "State", time: datetime) -> None:
        """Changes the tables, unless the fact is only for the record."""

    def told(self) -> str | None:
        """The fact as a sentence, for a list of what something caused."""
        return None

    def told_by(self, clock: Callable[[datetime], str]) -> str | None:
        """The same, with any time as `clock` words it."""
        return self.told()

    def voided(self, state: "State") -> "list[Event] | None":
        """The events that take this one back, or None when it must stand."""
        return None


_adapter: Callable[[type], TypeAdapter[Event]] = cache(TypeAdapter)


class Fact(NamedTuple):
    """An event as the journal keeps it."""

    kind: str
    version: int
    data: str
    public: bool
    time: datetime

    @property
    def shown(self) -> str:
        """The data as the public record has it."""
        return json.loads(self.data)["_shown"] if self.data.startswith('{"_shown":') else self.data

    def sealed(self, digest: str) -> str:
        """The hash of the public record after this fact, given the hash before it."""
        line = f"{digest} {self.time:%Y-%m-%dT%H:%M:%SZ} {self.kind} {self.version} {self.shown}"
        return sha256(line.encode()).hexdigest()


def _with_public_form(data: str) -> str:
    """Data that holds an address carries its blanked form along, so that no later release rehashes it."""
    if not may_hold_an_address(data):
        return data
    fields = json.loads(data)
    if (blanked := _blanked(fields)) == fields:
        return data
    shown = json.dumps(blanked, ensure_ascii=False, separators=(",", ":"))
    return f'{{"_shown":{json.dumps(shown, ensure_ascii=False)},{data[1:]}'


def _blanked(data: Any) -> Any:
    if isinstance(data, dict):
        return {name: _blanked(value) for name, value in data.items()}
    if isinstance(data, list):
        return [*map(_blanked, data)]
    return without_addresses(data) if isinstance(data, str) else data


@record("clock", public=False)
class Clock:
    """Game time. Its table has one row."""

    id: int
    time: datetime


@record("seal")
class Seal:
    """The running hash of the public record."""

    id: int
    facts: int
    digest: str


@record("counters")
class Counter:
    """The highest number given so far to a kind of thing."""

    name: str
    value: int


class Savepoint(NamedTuple):
    undo: int
    facts: int


class State:
    """Every table of a game."""

    def __init__(self, source: Source | None = None) -> None:
        self.facts: list[Fact] = []  # Applied, and not yet handed to the journal.
        self.events: list[Event] = []  # The same, as they were made.
        self.public = PublicRecord(self)
        self._undo: Undo = []
        self._tables: dict[type, Table[Any]] = {}
        self._source = source

    def __getitem__(self, kind: type[R]) -> Table[R]:
        if kind not in self._tables:
            self._tables[kind] = Table(kind, self._source, self._undo)
        return self._tables[kind]

    def tables(self) -> list[Table[Any]]:
        """All that may have a record."""
        return [self[kind] for kind in (self._source.kinds if self._source else self._tables)]

    def apply(self, event: Event, time: datetime) -> None:
        kind = type(event)
        data = _adapter(kind).dump_json(event).decode()
        fact = Fact(
            kind.__name__, kind.version, _with_public_form(data) if kind.public else data, kind.public, time
        )
        self.fold(fact, event)
        self.facts.append(fact)
        self.events.append(event)

    def fold(self, fact: Fact, event: Event) -> None:
        """Applies a fact without running any reader, clause or die."""
        event.apply(self, fact.time)
        clock = self[Clock].get(1)
        if not clock or clock.time != fact.time:
            self[Clock].put(Clock(1, fact.time))
        if fact.public:
            seal = self[Seal].get(1) or Seal(1, 0, "")
            self[Seal].put(Seal(1, seal.facts + 1, fact.sealed(seal.digest)))

    @property
    def time(self) -> datetime:
        return self[Clock].need(1).time

    def last(self, counter: str) -> int:
        return found.value if (found := self[Counter].get(counter)) else 0

    def count_to(self, counter: str, value: int) -> None:
        if value > self.last(counter):
            self[Counter].put(Counter(counter, value))

    def savepoint(self) -> Savepoint:
        return Savepoint(len(self._undo), len(self.facts))

    def roll_back(self, to: Savepoint) -> None:
        while len(self._undo) > to.undo:
            table, key, row = self._undo.pop()
            table.restore(key, row)
        del self.facts[to.facts :], self.events[to.facts :]

    def take_facts(self) -> list[Fact]:
        """Ends a journal entry: what it did can no longer be rolled back."""
        facts, self.facts, self.events = self.facts, [], []
        self._undo.clear()
        return facts

    def changes(self) -> Iterator[tuple[type, RowKey, Any]]:
        """Each record changed since the last commit. A dropped one comes as None."""
        for kind, table in list(self._tables.items()):
            for key in table.changed:
                yield kind, key, table.get(*key)

    def committed(self) -> None:
        for table in self._tables.values():
            table.committed(ROWS_KEPT)


class PublicRecord:
    """The state without secret votes, addresses or keys. Reports and the site get nothing else."""

    def __init__(self, state: State) -> None:
        self._state = state

    def __getitem__(self, kind: type[R]) -> Table[R]:
        if not shape_of(kind).public:
            raise PermissionError(f"{shape_of(kind).name} is not in the public record")
        return self._state[kind]


View = State | PublicRecord
