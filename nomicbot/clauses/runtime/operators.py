"""Exact arithmetic and comparison, paid for by the size of the work."""

import operator
from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from typing import Any

from nomicbot.clauses.errors import ClauseError, LimitReached
from nomicbot.clauses.meter import Meter
from nomicbot.clauses.runtime.frame import Host
from nomicbot.clauses.runtime.sizes import SMALL, built, weigh
from nomicbot.clauses.values import TICK, Days, Thing, Value, describe, in_days, kind_of, members, order, show

_FLAT = SMALL | {Fraction, datetime}


def _scaled(duration: timedelta, factor: int | Fraction) -> timedelta:
    return round(duration // TICK * factor) * TICK


_ARITHMETIC: dict[tuple[str, str, str], tuple[str, Callable[[Any, Any], Any]]] = {
    ("number", "plus", "number"): ("number", operator.add),
    ("number", "minus", "number"): ("number", operator.sub),
    ("number", "times", "number"): ("number", operator.mul),
    ("number", "divided by", "number"): ("number", Fraction),
    ("number", "mod", "number"): ("number", operator.mod),
    ("time", "plus", "duration"): ("time", lambda a, b: a.astimezone(UTC) + b),
    ("duration", "plus", "time"): ("time", lambda a, b: b.astimezone(UTC) + a),
    ("time", "minus", "duration"): ("time", lambda a, b: a.astimezone(UTC) - b),
    ("time", "minus", "time"): ("duration", lambda a, b: a.astimezone(UTC) - b),
    ("duration", "plus", "duration"): ("duration", operator.add),
    ("duration", "minus", "duration"): ("duration", operator.sub),
    ("duration", "mod", "duration"): ("duration", operator.mod),
    ("duration", "times", "number"): ("duration", _scaled),
    ("number", "times", "duration"): ("duration", lambda a, b: _scaled(b, a)),
    ("duration", "divided by", "number"): ("duration", lambda a, b: _scaled(a, 1 / Fraction(b))),
    ("duration", "divided by", "duration"): ("number", lambda a, b: Fraction(a // TICK, b // TICK)),
    ("text", "plus", "text"): ("text", operator.add),
    ("list", "plus", "list"): ("list", lambda a, b: members(a) + members(b)),
}


def result_kind(left: str, word: str, right: str) -> str | None:
    """The type that arithmetic on these types gives, if it can be done."""
    return _ARITHMETIC.get((left, word, right), (None,))[0]


def calculate(word: str, left: Value, right: Value, host: Host, meter: Meter) -> Any:
    if not (rule := _ARITHMETIC.get((kind_of(left), word, kind_of(right)))):
        raise ClauseError(f"I cannot work out {describe(left, host)} {word} {describe(right, host)}.")
    meter.spend(15 + (3 * (weigh(left) + weigh(right)) if rule[0] == "list" else 0))
    try:
        result = rule[1](left, right)
        if type(left) is Days or type(right) is Days:
            result = _on_the_calendar(result, left, right, host)
        return built(result, meter)
    except ZeroDivisionError:
        raise ClauseError("Nothing can be divided by zero.") from None
    except OverflowError:
        raise LimitReached("This date or duration is beyond the calendar.") from None


def _on_the_calendar(result: Any, left: Any, right: Any, host: Host) -> Any:
    """So many days from a time is the same time of day, even if the clocks change in between."""
    if isinstance(result, datetime):
        start = left if isinstance(left, datetime) else right
        return (start.astimezone(host.zone) + (result - start.astimezone(UTC))).astimezone(UTC)
    return (
        in_days(result)
        if type(result) is timedelta and timedelta not in (type(left), type(right))
        else result
    )


def same(left: Any, right: Any, host: Host, meter: Meter) -> bool:
    """Texts are the same whatever their case, and a thing is the same as its name."""
    kind, other = type(left), type(right)
    if kind is other and kind in _FLAT:
        return bool(left == right)
    meter.spend(3 * (weigh(left) + weigh(right)) + 4)
    if (kind, other) in ((Thing, str), (str, Thing)):
        return show(left, host).casefold() == show(right, host).casefold()
    return order(left) == order(right)


def position(item: Any, values: Iterable[Any], host: Host, meter: Meter) -> int:
    """Counted from 1, or 0 when it is not there."""
    kind, n = type(item), 0
    folded = item.casefold() if kind is str else None
    meter.spend(weigh(item))
    for n, value in enumerate(values, 1):
        if kind is str and type(value) is str and len(value) < 200:
            found = value.casefold() == folded
        elif kind is Thing and type(value) is Thing:
            found = value.key == item.key and value.kind == item.kind
        else:
            found = same(item, value, host, meter)
        if found:
            meter.spend(n)
            return n
    meter.spend(n)
    return 0


def contains(whole: Any, item: Any, host: Host, meter: Meter) -> bool:
    kind = type(whole)
    if kind is frozenset:
        # Numbers and cells are looked up at once, which makes a set of them as good as a grid.
        if type(item) is int or (type(item) is tuple and all(type(part) is int for part in item)):
            meter.spend(weigh(item))
            return item in whole
        # In order, so that the steps spent do not depend on hashing.
        meter.spend(3 * weigh(whole))
        whole = members(whole)
    if kind is tuple or kind is frozenset:
        return position(item, whole, host, meter) > 0
    if kind is str and type(item) is str:
        meter.spend(weigh(whole) * min(weigh(item), 10) + weigh(item))
        return item.casefold() in whole.casefold()
    raise ClauseError(f"I cannot look for {describe(item, host)} in {describe(whole, host)}.")


ORDERED = ("number", "time", "duration", "text")
ORDERINGS: dict[str, Callable[[Any, Any], bool]] = {
    "is at least": operator.ge,
    "is at most": operator.le,
    "is more than": operator.gt,
    "is less than": operator.lt,
}


def compare(word: str, left: Value, right: Value, host: Host, meter: Meter) -> bool:
    if kind_of(left) != kind_of(right) or kind_of(left) not in ORDERED:
        raise ClauseError(f"I cannot tell whether {describe(left, host)} {word} {describe(right, host)}.")
    meter.spend(4 + weigh(left) + weigh(right))
    return ORDERINGS[word](order(left)[1], order(right)[1])
