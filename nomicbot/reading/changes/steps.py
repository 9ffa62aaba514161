"""What a proposal's text would do to the rules, worked out to the last word.

Steps name a rule by its permanent `id`. The nth rule that the same text enacts has the id -n.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Protocol

from nomicbot.english.numbers import read_number
from nomicbot.reading.moves import Unclear

_POWER = "power="


def power_in(flags: Iterable[str]) -> Fraction | None:
    """A rule's power. It is written among the flags, as rulesets print it: "power=1.5"."""
    return next((read_number(flag.removeprefix(_POWER)) for flag in flags if flag.startswith(_POWER)), None)


def with_power(flags: Iterable[str], power: Fraction | None) -> tuple[str, ...]:
    """The same flags with another power, or with none."""
    others = tuple(flag for flag in flags if not flag.startswith(_POWER))
    return others if power is None else (*others, _POWER + decimal(power))


def decimal(power: Fraction) -> str:
    """A power as people write it."""
    written = f"{float(power):.10g}"
    return written if Fraction(written) == power and "e" not in written else str(power)


@dataclass(frozen=True)
class RuleText:
    """A rule as the reader sees it."""

    id: int
    number: int
    text: str
    title: str | None = None
    flags: tuple[str, ...] = ()


class Rulebook(Protocol):
    """The rules as the reader sees them. A ruleset can be large, so `in_force` is the last resort."""

    def numbered(self, number: int) -> RuleText | None: ...

    def repealed(self, number: int) -> RuleText | None: ...

    def in_force(self) -> Iterable[RuleText]: ...


@dataclass(frozen=True)
class Enact:
    """Makes a new rule. With no number, the game gives it one."""

    text: str
    title: str | None = None
    number: int | None = None
    flags: tuple[str, ...] = ()
    clause: str | None = None


@dataclass(frozen=True)
class Amend:
    """Gives a rule a whole new text."""

    rule: int
    before: str
    text: str
    clause: str | None = None  # A new clause that comes with the new text.


@dataclass(frozen=True)
class Repeal:
    """Takes a rule out of force."""

    rule: int


@dataclass(frozen=True)
class Reenact:
    """Brings a repealed rule back."""

    rule: int
    text: str


@dataclass(frozen=True)
class Retitle:
    """Gives a rule a new title."""

    rule: int
    title: str


@dataclass(frozen=True)
class Renumber:
    """Gives a rule a new number."""

    rule: int
    number: int


@dataclass(frozen=True)
class Flag:
    """Gives a rule a flag, or takes it away."""

    rule: int
    flag: str
    on: bool


@dataclass(frozen=True)
class Empower:
    """Gives a rule a power."""

    rule: int
    power: Fraction


@dataclass(frozen=True)
class Attach:
    """Gives a rule a clause, or with None takes its clause away."""

    rule: int
    clause: str | None


@dataclass(frozen=True)
class ReadyMade:
    """Enacts a ready-made rule by its name."""

    name: str


@dataclass(frozen=True)
class Gain:
    """A one-time effect in plain words: "Each player gains 5 points." No holder means each player."""

    holder: str | None
    amount: str  # An exact number, negative for a loss.
    currency: str
    words: str = ""  # Where prose is an effect, the task that it becomes if the game cannot make it.


@dataclass(frozen=True)
class LooseClause:
    """A clause that follows no enactment or amendment. The game decides what it belongs to."""

    clause: str


Step = (
    Enact
    | Amend
    | Repeal
    | Reenact
    | Retitle
    | Renumber
    | Flag
    | Empower
    | Attach
    | ReadyMade
    | Gain
    | LooseClause
)


@dataclass(frozen=True)
class Doubt:
    """The first thing in a proposal that an officer has still to settle."""

    understood: tuple[Step, ...]  # The steps before it.
    readings: tuple[str, ...]  # Chosen by letter, from A.


@dataclass(frozen=True)
class Reading:
    """What a proposal would do, or why that is unclear."""

    steps: tuple[Step, ...] = ()
    unclear: tuple[Unclear, ...] = ()  # With anything here, no step may be carried out.
    warnings: tuple[str, ...] = ()
    plain: bool = False  # No instruction was found, so the whole text is one new rule.
    by_hand: tuple[str, ...] = ()  # Effects that go to the officers as tasks.
    doubt: Doubt | None = None
    settled: tuple[str, ...] = ()  # Those of the warnings that say what an officer chose.
