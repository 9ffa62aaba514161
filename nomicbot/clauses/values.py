"""What a clause can hold, and how it is ordered, shown and stored."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta, tzinfo
from fractions import Fraction
from functools import total_ordering
from typing import Any, Protocol, TypeAlias

from nomicbot.clauses.errors import ClauseError
from nomicbot.english.dates import (
    day_and_month,
)
from nomicbot.english.text import listed, shorten


class Days(timedelta):
    """A duration given in whole days or weeks, which is counted on the calendar when the clocks change."""


def in_days(duration: timedelta) -> timedelta:
    """The duration as days on the calendar, if it is a whole number of them."""
    return duration if duration.seconds or duration.microseconds else Days(duration.days)


UNITS = {
    "week": Days(weeks=1),
    "day": Days(days=1),
    "hour": timedelta(hours=1),
    "minute": timedelta(minutes=1),
    "second": timedelta(seconds=1),
}
TICK = timedelta(microseconds=1)


@total_ordering
@dataclass(frozen=True, slots=True)
class Thing:
    """Something in the game, such as a player or a rule, by its permanent key."""

    kind: str
    key: str | int

    def __lt__(self, other: "Thing") -> bool:
        return order(self) < order(other)


Value: TypeAlias = (
    bool
    | int
    | Fraction
    | str
    | datetime
    | timedelta
    | Thing
    | tuple["Value", ...]
    | frozenset["Value"]
    | None
)


class Namer(Protocol):
    """What showing a value needs from the game."""

    @property
    def zone(self) -> tzinfo: ...

    def name_of(self, thing: Thing, /) -> str: ...


_KINDS: dict[type, str] = {
    type(None): "nothing",
    bool: "truth",
    int: "number",
    Fraction: "number",
    str: "text",
    datetime: "time",
    timedelta: "duration",
    Days: "duration",
    tuple: "list",
    frozenset: "list",
}
_KIND_NAMES = {"truth": "yes or no", "whole": "a whole number", "label": "a word", "nothing": "nothing"}


def kind_of(value: Any) -> str:
    """The type of a value, as a slot names it."""
    return value.kind if type(value) is Thing else _KINDS.get(type(value), "text")


def a_kind(kind: str) -> str:
    """A type in a player's words."""
    if " or " in kind:
        return " or ".join(map(a_kind, kind.split(" or ")))
    return _KIND_NAMES.get(kind) or f"{'an' if kind[:1] in 'aeiou' else 'a'} {kind}"


def order(value: Any) -> tuple[Any, ...]:
    """A key that sorts any values, and is equal for those that a clause takes as the same."""
    kind = type(value)
    if kind is int or kind is Fraction:
        return (2, value)
    if isinstance(value, str):
        return (3, value.casefold())
    if kind is Thing:
        key = value.key
        return (6, value.kind, 1, key.casefold(), key) if isinstance(key, str) else (6, value.kind, 0, key)
    if kind is tuple:
        return (7, *map(order, value))
    if kind is frozenset:
        return (7, *sorted(map(order, value)))
    return (0,) if value is None else (1 if kind is bool else 4 if kind is datetime else 5, value)


def members(values: Iterable[Value]) -> tuple[Value, ...]:
    """A list as it is, or a set in order."""
    if isinstance(values, tuple):
        return values
    # A host may hand over two spellings of one text, and hash order must not choose between them.
    return tuple(sorted(values, key=lambda value: (order(value), value if type(value) is str else "")))


def set_of(values: Iterable[Value]) -> frozenset[Value]:
    """A set that keeps the first spelling of each text."""
    kept: dict[object, Value] = {}
    for value in values:
        kept.setdefault(order(value), value)
    return frozenset(kept.values())


def conform(value: Any, kind: str, host: Namer, what: str) -> Any:
    """The value as a slot or an answer of this type takes it."""
    found = kind_of(value)
    if found == kind or kind == "any":
        return members(value) if kind == "list" else value
    for wanted in kind.split(" or "):
        if wanted == found or (wanted, type(value)) in (("whole", int), ("label", str)):
            return members(value) if wanted == "list" else value
    raise ClauseError(f"{what} must be {a_kind(kind)}, but it is {describe(value, host)}.")


def show(value: Value, host: Namer) -> str:
    """A value as players read it."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | Fraction):
        return str(value)
    if isinstance(value, Thing):
        return host.name_of(value)
    if isinstance(value, datetime):
        local = value.astimezone(host.zone)
        day = f"{day_and_month(local)} {local.year}"
        return day if local.time() == time() else f"{day} {local:%H:%M %Z}"
    if isinstance(value, timedelta):
        return show_duration(value)
    if value is None:
        return "nothing"
    shown = (
        f"({show(item, host)})" if isinstance(item, tuple | frozenset) else show(item, host)
        for item in members(value)
    )
    return listed(shown) if value else "none"


def show_duration(duration: timedelta) -> str:
    """A duration as players read it: "1 week and 2 days"."""
    parts, rest = [], abs(duration)
    for name, unit in UNITS.items():
        count, rest = divmod(rest, unit)
        if count:
            parts.append(f"{count} {name}{'s' * (count != 1)}")
    return "minus " * (duration < timedelta()) + (listed(parts) or "0 seconds")


def describe(value: Value, host: Namer) -> str:
    """A value with its type, for an error."""
    kind = kind_of(value)
    if kind == "list":
        return "a list"
    shown = shorten(show(value, host), 40)
    if kind in ("nothing", "truth") or shown.casefold().removeprefix("the ").startswith(kind):
        return f'the text "{shown}"' if kind == "text" else shown
    return f'the text "{shown}"' if kind == "text" else f"the {kind} {shown}"


def to_json(value: Value) -> Any:
    """Plain JSON data from which `from_json` makes the same value."""
    if isinstance(value, Fraction):
        return value.numerator if value.denominator == 1 else {"fraction": str(value)}
    if isinstance(value, Thing):
        return {"thing": value.kind, "key": value.key}
    if isinstance(value, datetime):
        return {"time": value.astimezone(UTC).isoformat()}
    if isinstance(value, timedelta):
        return {"days": value.days} if type(value) is Days else {"microseconds": value // TICK}
    if isinstance(value, tuple):
        return [to_json(item) for item in value]
    if isinstance(value, frozenset):
        return {"set": [to_json(item) for item in members(value)]}
    return value


def from_json(data: Any) -> Value:
    """The value that `to_json` stored."""
    match data:
        case None | bool() | int() | str():
            return data
        case list():
            return tuple(map(from_json, data))
        case {"fraction": text}:
            return Fraction(text)
        case {"thing": kind, "key": key}:
            return Thing(kind, key)
        case {"time": text}:
            return datetime.fromisoformat(text)
        case {"microseconds": count}:
            return timedelta(microseconds=count)
        case {"days": count}:
            return Days(count)
        case {"set": items}:
            return frozenset(map(from_json, items))
    raise ClauseError(f"{shorten(repr(data))} is not a stored value.")
