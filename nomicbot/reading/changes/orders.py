"""An instruction as the grammar understood it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from nomicbot.reading.changes.phrases import Piece, Rules
from nomicbot.reading.changes.steps import Gain

Flags = Mapping[str, tuple[str, bool]]

ADDING = ("append", "prepend", "add", "insert")


@dataclass
class Order:
    """One instruction as it was written, before any rule is looked at."""

    verb: str
    rules: Rules | None = None
    object: Piece | None = None
    new: Piece | None = None
    within: list[Piece] = field(default_factory=list)  # Innermost first.
    where: str = ""  # "after", "before", "between", "start" or "end".
    anchors: list[Piece] = field(default_factory=list)
    unit: str = ""  # As in "as a new paragraph".
    every: bool = False
    title: str | None = None
    number: int | None = None
    flags: list[tuple[str, bool]] = field(default_factory=list)
    gain: Gain | None = None
    clause: str | None = None  # The mark that stands for it.
    in_its_place: bool = False
