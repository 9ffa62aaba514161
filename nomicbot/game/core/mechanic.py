"""What a mechanic is made of, and all mechanics taken together.

`P` is the Play that their functions are given. It is left open because a Play holds the mechanics in turn.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from types import ModuleType
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from nomicbot.clauses import Clause, Thing, Vocabulary, parse
from nomicbot.errors import Mistake
from nomicbot.game.core.messages import Mover, Outcome
from nomicbot.game.core.records.desk import Duty
from nomicbot.game.core.records.state import Event, Fact, State
from nomicbot.game.core.records.tables import is_record, shape_of
from nomicbot.reading.moves import Move, Said

P = TypeVar("P")
T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])
Slots = Mapping[str, str]

# question:   anyone may ask, and nothing changes.
# personal:   a player's own settings. Needs proof.
# desk:       an officer's own business. Needs proof.
# correction: an officer changes the game. Needs proof, takes a reason, and is announced.
Sort = Literal["question", "personal", "desk", "correction"]


class Command(NamedTuple, Generic[P]):
    """A set phrase. Its handler returns what the receipt says, or a step to follow the announcement."""

    pattern: str  # Empty if only a confirmation can set it off.
    help: str  # Empty if HELP leaves it out.
    sort: Sort
    handler: Callable[[P, Mover, Slots], Outcome | str | Callable[[P], object] | None]
    needs: Callable[[P], object] | None = None  # HELP leaves it out of a game that has no such thing.


class Commands(dict[str, Command[P]]):
    """Commands by id. A command that waits for confirmation is stored under its id, so never change one."""

    def __init__(self, needs: Callable[[P], object] | None = None) -> None:
        self._needs = needs

    def add(
        self, id: str, sort: Sort, pattern: str, help: str = "", needs: Callable[[P], object] | None = None
    ) -> Callable[[F], F]:
        def enter(handler: F) -> F:
            full = f"{pattern} [BECAUSE <reason:text>]" if sort == "correction" else pattern
            self[id] = Command(full, help, sort, handler, needs or self._needs)
            return handler

        return enter


class DutyKind(NamedTuple, Generic[P]):
    """What is done when a duty falls due."""

    handler: Callable[[P, Duty], None]
    order: int  # Among duties due at one instant.
    always: bool = False  # Done even while the game is paused or over.


@dataclass(frozen=True, kw_only=True)
class Mechanic(Generic[P]):
    """All that one folder adds to the game."""

    records: Sequence[ModuleType] = ()  # The modules that define its tables and events.
    words: Sequence[Vocabulary[P]] = ()  # What clauses may answer, hear of, see and do.
    moves: Mapping[str, Callable[[P, Mover, Any], Outcome]] = field(default_factory=dict)  # By kind.
    commands: Sequence[Commands[P]] = ()
    duties: Mapping[str, DutyKind[P]] = field(default_factory=dict)  # By kind, which is stored.

    # By kind of thing: how a person's words become one, or several, and how one is named.
    finders: Mapping[str, Callable[[State, str], Thing]] = field(default_factory=dict)
    list_finders: Mapping[str, Callable[[State, str], tuple[Any, ...]]] = field(default_factory=dict)
    namers: Mapping[str, Callable[[Thing], str]] = field(default_factory=dict)
    samples: Mapping[str, Callable[[State], str]] = field(default_factory=dict)  # One to put in an example.

    # Called at certain moments, in the order of the assembly.
    review: Callable[[P], None] | None = None  # At the end of an entry that changed the game.
    publish: Callable[[P], None] | None = None  # After that, and after the news has gone out.
    retry: Callable[[P], None] | None = None  # An officer has mended the rules, so what waited may go on.
    resume: Callable[[P, datetime], None] | None = None  # Play goes on, having stopped at that time.
    requirement: Callable[[P, int], str] | None = None  # What that proposal needs, for its preview.


def _merged(tables: Iterable[Mapping[str, T]]) -> dict[str, T]:
    merged: dict[str, T] = {}
    for table in tables:
        if twice := merged.keys() & table.keys():
            raise ValueError(f"Two mechanics both have {sorted(twice)}.")
        merged |= table
    return merged


class Mechanics(Generic[P]):
    """The tables that a list of mechanics makes between them."""

    def __init__(self, *mechanics: Mechanic[P]) -> None:
        self.each = mechanics
        kinds = [
            kind
            for mechanic in mechanics
            for module in mechanic.records
            for kind in vars(module).values()
            if isinstance(kind, type) and kind.__module__ == module.__name__
        ]
        self.shapes = {kind: shape_of(kind) for kind in kinds if is_record(kind)}
        self.events = _merged(
            {kind.__name__: kind} for kind in kinds if issubclass(kind, Event) and kind is not Event
        )
        self.moves = _merged(mechanic.moves for mechanic in mechanics)
        self.commands = _merged(table for mechanic in mechanics for table in mechanic.commands)
        self.duties = _merged(mechanic.duties for mechanic in mechanics)
        self.finders = _merged(mechanic.finders for mechanic in mechanics)
        self.list_finders = _merged(mechanic.list_finders for mechanic in mechanics)
        self.namers = _merged(mechanic.namers for mechanic in mechanics)
        self.samples = _merged(mechanic.samples for mechanic in mechanics)
        self.words = Vocabulary[P]()
        for mechanic in mechanics:
            for words in mechanic.words:
                self.words.include(words)
        self.parse: Callable[[str], Clause] = lru_cache(1024)(lambda source: parse(source, self.words))

    def command_of(self, move: Move) -> Command[P] | None:
        return self.commands.get(move.name) if isinstance(move, Said) else None

    def sort_of(self, move: Move) -> Sort | None:
        """None for a move that is no command."""
        return command.sort if (command := self.command_of(move)) else None

    def event_of(self, fact: Fact) -> Event:
        kind = self.events.get(fact.kind)
        if kind is None or fact.version > kind.version:
            raise Mistake(f"The journal holds a {fact.kind} event from a newer release. Upgrade nomicbot.")
        return kind.from_json(fact.data)
