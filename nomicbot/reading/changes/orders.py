"""An instruction as the grammar understood it."""

import re
from dataclasses import dataclass, field
from fractions import Fraction

from nomicbot.reading.changes.script import Quoted
from nomicbot.reading.changes.steps import Gain

ADDING = ("append", "prepend", "add", "insert")


@dataclass(frozen=True)
class RuleName:
    """One rule as an instruction names it: by number, by title or by both."""

    number: int | None = None
    title: str | None = None
    power: Fraction | None = None


@dataclass(frozen=True)
class Rules:
    """Some rules by name; or with none named, the rule in hand; or every rule."""

    names: tuple[RuleName, ...] = ()
    every: bool = False
    as_one: bool = False  # "The ruleset", as against "each rule".
    aspect: str = ""  # "text", "title" or "number", as in "the title of rule 5".


@dataclass(frozen=True)
class RulePart:
    """Words that are quoted, or a part of a rule that is picked out by position, by its words or by both."""

    unit: str = "text"  # Or "paragraph", "sentence", "line", "item", "subitem", "list", "word", "break".
    quoted: Quoted | None = None
    test: str = "reads"  # Or "begins", "ends", "contains", "defines".
    ending: Quoted | None = None  # As in: beginning "..." and ending "...".
    nth: int | None = None  # From 1, or from -1 at the end.
    count: int = 1  # As in "the last two sentences".
    label: str | None = None  # As in "item b".
    every: bool = False
    expected: int | None = None  # As in "both instances".
    measure: str = ""  # The word after an unquoted figure, as in "the third day".
    with_list: bool = False
    promised: bool = False  # "The following paragraph": its words come later.
    paragraphs: int | None = None  # The most that they can fill, as in "the following two paragraphs".


def same_title(one: str, other: str | None) -> bool:
    """Whether two titles agree, but for case, punctuation and a leading "The"."""

    def key(title: str) -> str:
        return re.sub(r"\W+", "", title.casefold().removeprefix("the ")) or title

    return other is not None and key(one) == key(other)


@dataclass
class ChangeOrder:
    """One instruction as it was written, before any rule is looked at."""

    verb: str
    rules: Rules | None = None
    object: RulePart | None = None
    new: RulePart | None = None
    within: list[RulePart] = field(default_factory=list)  # Innermost first.
    where: str = ""  # "after", "before", "between", "start" or "end".
    anchors: list[RulePart] = field(default_factory=list)
    unit: str = ""  # As in "as a new paragraph".
    every: bool = False
    title: str | None = None
    number: int | None = None
    power: Fraction | None = None
    relative: bool = False  # The power is to be added to the present one.
    former_power: Fraction | None = None
    flags: list[tuple[str, bool]] = field(default_factory=list)
    gain: Gain | None = None
    clause: str | None = None  # The mark that stands for it.
    in_its_place: bool = False
    relist: bool = False  # The list is numbered afresh afterwards.
    literal: bool = False  # An officer wants it done as written, whatever becomes of the punctuation.
