"""A parsed clause, as the game sees it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta, tzinfo
from typing import Any, NamedTuple

from nomicbot.clauses.tree import SyntaxNode
from nomicbot.clauses.vocabulary import Question, Trigger, Vocabulary

# What these sorts of block are called in errors. They may look at the game but not change it.
READ_ONLY = {
    "question": "A question",
    "guard": 'A "before" block',
    "report": "A report",
    "value": "A declaration",
}


@dataclass(frozen=True)
class Figure:
    """`kind` is number, share, ordinal, duration, date, calendar day, weekday, time of day, list or text."""

    name: str
    text: str
    kind: str
    value: Any
    occurrence: int | None  # counted from 1; None when the prose must have it only once
    span: tuple[int, int]  # in the source: everything between "is" and the full stop
    fixed: bool = False  # keeps its value whatever the prose says

    @property
    def dated(self) -> bool:
        """Whether the value depends on the game's time zone."""
        first = self.value[0] if self.kind == "list" else self.value
        return isinstance(first, date)


@dataclass(eq=False)
class Block:
    """`sort` is question, guard, reaction, schedule, move, report, once, definition or value."""

    clause: "Clause" = field(repr=False)
    sort: str
    at: int
    names: dict[str, str]  # what the caller binds, with types
    subject: str | None  # the name that "it" stands for
    condition: SyntaxNode | None = field(repr=False)
    body: SyntaxNode = field(repr=False)
    answer: str = "any"
    quiet: bool = False  # of an attribute's start: mail does not list its changes
    secret: bool = False  # of an attribute's start: its values are kept out of the public record
    private: bool = False  # of a move: it is made in private, and leaves no trace
    code: Callable[[Any], bool] | None = field(default=None, repr=False)  # compiled when first run


class DeclaredAttribute(NamedTuple):
    """An attribute that a clause declares, with the block that gives its first value."""

    name: str
    kind: str  # of its holders; "any" for "anything"
    start: Block


class CurrencyTerm(NamedTuple):
    """What players start with in some currencies, or the least or most that they can hold."""

    sort: str  # start, floor or cap
    currencies: Block
    amount: Block


class Move(NamedTuple):
    """A move that a clause defines: its phrase, who may make it, and what it does."""

    pattern: str
    who: str
    help: str
    block: Block
    slots: dict[str, str]


class Report(NamedTuple):
    """A section that a clause adds to reports."""

    title: str
    block: Block


@dataclass(frozen=True)
class Schedule:
    """Falls due at `first`, local time, and then each `period` or each so many `months`, if either."""

    block: Block
    words: str
    first: datetime
    period: timedelta | None = None
    months: int = 0

    def describe(self) -> str:
        return self.words

    def next_after(self, moment: datetime, zone: tzinfo) -> datetime | None:
        try:
            for local in self._around(moment.astimezone(zone).replace(tzinfo=None)):
                if (due := local.replace(tzinfo=zone).astimezone(UTC)) > moment:
                    return due
        except OverflowError:
            pass  # The calendar has run out.
        return None

    def _around(self, local: datetime) -> Iterator[datetime]:
        """Due times from just before `local`, since the clocks may have changed."""
        if self.period:
            passed = (local - self.first) // self.period
            yield from (self.first + self.period * n for n in range(passed - 1, passed + 6))
        elif self.months:
            start = self.first.year * 12 + self.first.month - 1
            passed = (local.year * 12 + local.month - 1 - start) // self.months
            for n in range(passed, passed + 10):
                year, month = divmod(start + n * self.months, 12)
                try:
                    yield self.first.replace(year=year, month=month + 1)
                except ValueError:
                    continue  # 29 February
        else:
            yield self.first


@dataclass(eq=False)
class Clause:
    """The blocks and figures of one rule, sorted by what they are for."""

    source: str
    vocabulary: Vocabulary[Any] = field(repr=False)
    figures: list[Figure] = field(default_factory=list)
    attributes: list[DeclaredAttribute] = field(default_factory=list)
    currencies: list[Block] = field(default_factory=list)
    terms: list[CurrencyTerm] = field(default_factory=list)
    offices: list[Block] = field(default_factory=list)
    definitions: dict[str, Block] = field(default_factory=dict)
    answers: dict[Question, list[Block]] = field(default_factory=dict)
    guards: dict[Trigger, list[Block]] = field(default_factory=dict)
    reactions: dict[Trigger, list[Block]] = field(default_factory=dict)
    schedules: list[Schedule] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)
    reports: list[Report] = field(default_factory=list)
    once: list[Block] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list, repr=False)  # all of the above, in order

    @property
    def quoted(self) -> list[Figure]:
        """The figures that are tied to the prose."""
        return [figure for figure in self.figures if not figure.fixed]
