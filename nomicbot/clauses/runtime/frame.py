"""The state of one running block, and the game that it runs in."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, Protocol

from nomicbot.clauses.clause import Block, Clause
from nomicbot.clauses.errors import ClauseError, LimitReached
from nomicbot.clauses.meter import MAX_DEPTH, Meter
from nomicbot.clauses.values import Namer, Value


class Host(Namer, Protocol):
    """What the language itself needs from the game."""

    @property
    def now(self) -> datetime: ...

    def attribute(self, holder: Value, name: str, /) -> Value: ...

    def set_attribute(self, holder: Value, name: str, value: Value, /) -> None: ...

    def definition(self, name: str, /) -> tuple[Clause, Block] | None: ...


class SaidLines(list[str]):
    """The lines that a run has said, in its definitions too."""

    length = 0


class CallFrame:
    """The names, budget and answer of one run of a block."""

    __slots__ = ("answered", "because", "host", "meter", "names", "read_only", "said", "value")

    def __init__(
        self, host: Host, meter: Meter, names: dict[str, Value], read_only: str | None, said: SaidLines
    ) -> None:
        self.host, self.meter, self.names, self.said = host, meter, names, said
        self.read_only = read_only  # what may not change the game, if anything
        self.answered = False
        self.value: Value = None
        self.because: str | None = None

    def enter(self, block: Block, code: Callable[["CallFrame"], bool], overhead: int) -> bool:
        """Depth is counted in levels of nesting, so that the limit is met long before Python's own."""
        meter = self.meter
        levels = overhead + max(block.body.height, block.condition.height if block.condition else 0)
        meter.spend(4 * overhead)
        if meter.depth + levels > MAX_DEPTH:
            raise LimitReached(
                "This goes too deep. Do definitions or clauses set each other off without end?"
            )
        meter.depth += levels
        try:
            return code(self)
        finally:
            meter.depth -= levels

    def may_act(self, what: str) -> None:
        if self.read_only:
            raise ClauseError(cannot_act(self.read_only, what))


def cannot_act(who: str, what: str) -> str:
    """The complaint when a block that may only look tries to act."""
    return f'{who} may not change the game or roll dice, so it cannot use "{what}".'


Code = Callable[[CallFrame], Any]
