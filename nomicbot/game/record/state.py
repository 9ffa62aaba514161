"""The whole state, the events that change it, and the part of it that everyone may see."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from hashlib import sha256
from typing import Any, ClassVar, NamedTuple, TypeVar, dataclass_transform

from pydantic import TypeAdapter

from nomicbot.errors import Mistake
from nomicbot.game.record.table import SHAPES, Key, Source, Table, Undo, record

R = TypeVar("R")
ROWS_KEPT = 5000
EVENTS: dict[str, type["Event"]] = {}


@dataclass_transform(frozen_default=True)
class Event:
    """A small fact. Its class name and fields are stored for ever: add fields with defaults, rename none."""

    version: ClassVar[int] = 1
    public: ClassVar[bool] = True

    def __init_subclass__(cls, *, public: bool = True) -> None:
        dataclass(frozen=True)(cls)
        cls.public = public
        EVENTS[cls.__name__] = cls

    def apply(self, state: "State", time: datetime) -> None:
        raise NotImplementedError

    def told(self) -> str | None:
        """The fact as a sentence, for a list of what something caused."""
        return None

    def voided(self, state: "State") -> "list[Event] | None":
        """The events that take this one back, or None when it must stand."""
        return None


@cache
def _adapter(kind: str) -> TypeAdapter[Event]:
    return TypeAdapter(EVENTS[kind])


class Fact(NamedTuple):
    """An event as the journal keeps it."""

    kind: str
    version: int
    data: str
    public: bool
    time: datetime

    def event(self) -> Event:
        kind = EVENTS.get(self.kind)
        if kind is None or self.version > kind.version:
            raise Mistake(f"The journal holds a {self.kind} event from a newer release. Upgrade nomicbot.")
        return _adapter(self.kind).validate_json(self.data)

    def sealed(self, digest: str) -> str:
        """The hash of the public record after this fact, given the hash before it."""
        line = f"{digest} {self.time:%Y-%m-%dT%H:%M:%SZ} {self.kind} {self.version} {self.data}"
        return sha256(line.encode()).hexdigest()


@record("clock", public=False)
class Clock:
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
    def __init__(self, source: Source | None = None) -> None:
        self.facts: list[Fact] = []  # Applied, and not yet handed to the journal.
        self.public = PublicRecord(self)
        self._undo: Undo = []
        self._tables: dict[type, Table[Any]] = {kind: Table(kind, source, self._undo) for kind in SHAPES}

    def __getitem__(self, kind: type[R]) -> Table[R]:
        return self._tables[kind]

    def apply(self, event: Event, time: datetime) -> None:
        kind = type(event)
        data = _adapter(kind.__name__).dump_json(event).decode()
        fact = Fact(kind.__name__, kind.version, data, kind.public, time)
        self.fold(fact, event)
        self.facts.append(fact)

    def fold(self, fact: Fact, event: Event | None = None) -> None:
        """Applies a fact without running any reader, clause or die."""
        (event or fact.event()).apply(self, fact.time)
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
        del self.facts[to.facts :]

    def take_facts(self) -> list[Fact]:
        """Ends a journal entry: what it did can no longer be rolled back."""
        facts, self.facts = self.facts, []
        self._undo.clear()
        return facts

    def changes(self) -> Iterator[tuple[type, Key, Any]]:
        """Each record changed since the last commit. A dropped one comes as None."""
        for kind, table in self._tables.items():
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
        if not SHAPES[kind].public:
            raise PermissionError(f"{SHAPES[kind].name} is not in the public record")
        return self._state[kind]


View = State | PublicRecord
