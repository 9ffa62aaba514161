"""A parsed clause, as the game sees it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from nomicbot.clauses.figures import Figure
from nomicbot.clauses.grammar import Node
from nomicbot.clauses.schedules import Schedule
from nomicbot.clauses.vocabulary import Event, Question, Vocabulary

# What these sorts of block are called in errors. They may look at the game but not change it.
READ_ONLY = {
    "question": "A question",
    "guard": 'A "before" block',
    "report": "A report",
    "value": "A declaration",
}


@dataclass(eq=False)
class Block:
    """`sort` is question, guard, reaction, schedule, move, report, once, definition or value."""

    clause: "Clause" = field(repr=False)
    sort: str
    at: int
    names: dict[str, str]  # what the caller binds, with types
    subject: str | None  # the name that "it" stands for
    condition: Node | None = field(repr=False)
    body: Node = field(repr=False)
    answer: str = "any"
    quiet: bool = False  # of an attribute's start: mail does not list its changes
    code: Callable[[Any], bool] | None = field(default=None, repr=False)  # compiled when first run


class Attribute(NamedTuple):
    name: str
    kind: str  # of its holders; "any" for "anything"
    start: Block


class Move(NamedTuple):
    pattern: str
    who: str
    help: str
    block: Block
    slots: dict[str, str]


class Report(NamedTuple):
    title: str
    block: Block


@dataclass(eq=False)
class Clause:
    source: str
    vocabulary: Vocabulary[Any] = field(repr=False)
    figures: list[Figure] = field(default_factory=list)
    attributes: list[Attribute] = field(default_factory=list)
    currencies: list[Block] = field(default_factory=list)
    offices: list[Block] = field(default_factory=list)
    definitions: dict[str, Block] = field(default_factory=dict)
    answers: dict[Question, list[Block]] = field(default_factory=dict)
    guards: dict[Event, list[Block]] = field(default_factory=dict)
    reactions: dict[Event, list[Block]] = field(default_factory=dict)
    schedules: list[Schedule] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)
    reports: list[Report] = field(default_factory=list)
    once: list[Block] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list, repr=False)  # all of the above, in order

    @property
    def quoted(self) -> list[Figure]:
        """The figures that are tied to the prose."""
        return [figure for figure in self.figures if not figure.fixed]
