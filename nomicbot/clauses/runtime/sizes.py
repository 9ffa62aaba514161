"""What a value costs in steps, and how large it may be."""

from collections.abc import Iterable, Set
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from typing import Any

from nomicbot.clauses.errors import ClauseError, LimitReached
from nomicbot.clauses.literals import LONGEST_DURATION
from nomicbot.clauses.meter import MAX_DIGITS, MAX_ITEMS, MAX_LIST_DEPTH, MAX_TEXT, MAX_WEIGHT, Meter
from nomicbot.clauses.runtime.frame import Host
from nomicbot.clauses.values import Days, Thing, Value, show
from nomicbot.english.dates import (
    FIRST_YEAR,
    LAST_YEAR,
)

HUGE = 10**MAX_DIGITS
SMALL = frozenset({type(None), bool, int, Thing, timedelta, Days})  # need neither tidying nor paying for
_WEIGHTS: dict[type, int] = {Fraction: 7, datetime: 3}
_LETTERS_A_STEP = 20


def weigh(value: Any, depth: int = 0) -> int:
    """The size of a value in steps. A list that holds another twice weighs both."""
    kind = type(value)
    if kind is tuple or kind is frozenset:
        if depth >= MAX_LIST_DEPTH:
            raise LimitReached(f"Lists may be nested only {MAX_LIST_DEPTH} deep.")
        weight = 1 + len(value)
        for item in value:
            if type(item) not in SMALL:
                weight += weigh(item, depth + 1)
        return weight
    return 1 + len(value) // _LETTERS_A_STEP if kind is str else _WEIGHTS.get(kind, 1)


def admit(value: Any, meter: Meter) -> Value:
    """What a host function returned, as a value."""
    kind = type(value)
    if kind in SMALL:
        return value  # type: ignore[no-any-return]
    if isinstance(value, str):
        meter.spend(1 + len(value) // _LETTERS_A_STEP)
        return str(value)
    if kind is Fraction:
        return int(value) if value.denominator == 1 else Fraction(value)
    if isinstance(value, datetime):
        return value.astimezone(UTC)
    if not isinstance(value, Iterable):
        raise ClauseError(f"The game gave a {kind.__name__}, which no clause can hold.")
    items = tuple([item if type(item) in SMALL else admit(item, meter) for item in value])
    meter.spend(3 + len(items))
    return frozenset(items) if isinstance(value, Set) else items


def built(value: Any, meter: Meter) -> Any:
    """A value that the clause has made, if it is within the limits."""
    kind = type(value)
    if kind is int or kind is Fraction:
        if abs(value.numerator) >= HUGE or value.denominator >= HUGE:
            raise LimitReached(f"A number may have only {MAX_DIGITS} digits above and below the line.")
        return value.numerator if value.denominator == 1 else value
    if kind is str:
        limit_text(len(value))
        meter.spend(weigh(value))
    elif kind is tuple or kind is frozenset:
        limit_items(len(value))
        meter.spend(weight := weigh(value))
        if weight > MAX_WEIGHT:
            raise LimitReached("This list is too large, with all that it holds.")
    elif kind is datetime and not FIRST_YEAR <= value.year <= LAST_YEAR:
        raise LimitReached(f"A date must lie between the years {FIRST_YEAR} and {LAST_YEAR}.")
    elif isinstance(value, timedelta) and abs(value) > LONGEST_DURATION:
        raise LimitReached("A duration may be a thousand years at most.")
    return value


def limit_text(length: int) -> None:
    if length > MAX_TEXT:
        raise LimitReached(f"A text may have only {MAX_TEXT:,} characters.")


def limit_items(count: int) -> None:
    if count > MAX_ITEMS:
        raise LimitReached(f"A list may have only {MAX_ITEMS:,} items.")


def as_text(value: Value, host: Host, meter: Meter) -> str:
    if type(value) is not str:
        meter.spend(8 * weigh(value))
    text = show(value, host)
    meter.spend(len(text) // _LETTERS_A_STEP)
    return text
