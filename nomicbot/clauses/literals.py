"""Reads the words that stand for a value, in a clause or in its rule's prose."""

import re
from collections.abc import Callable
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from fractions import Fraction
from itertools import takewhile
from typing import Any, NamedTuple

from nomicbot.clauses.values import TICK, UNITS, Days, in_days
from nomicbot.english.dates import (
    WEEKDAYS,
    day_and_month,
    month_and_day,
    read_date,
)
from nomicbot.english.numbers import read_number, read_ordinal, read_roman

LONGEST_DURATION = timedelta(days=366_000)

_WEEKDAYS = {name.lower() + plural: name for name in WEEKDAYS for plural in ("", "s")}
_SPANS = UNITS | {"fortnight": Days(weeks=2)}
_SPAN = re.compile(rf"(.+?)[ -]({'|'.join(_SPANS)})s?(?:,? and |, |$)")


class TypedValue(NamedTuple):
    """What some words stand for. `kind` is as for a figure."""

    kind: str
    value: Any


def in_zone(value: Any, zone: tzinfo) -> Any:
    """A date is the moment at which that day begins in the game's zone."""
    if isinstance(value, tuple):
        return tuple(in_zone(item, zone) for item in value)
    return datetime.combine(value, time(), zone).astimezone(UTC) if type(value) is date else value


def read_exact(text: str) -> int | Fraction | None:
    """A number in digits or words: an int if it is whole."""
    if text.isascii() and text.isdigit() and len(text) <= 18:
        return int(text)
    number = read_number(text) if len(text) < 100 else None
    return number.numerator if number is not None and number.denominator == 1 else number


def read_duration(text: str) -> timedelta | None:
    """A length of time such as "two weeks and 3 days"."""
    text, ticks, at, on_the_calendar = text.lower(), Fraction(), 0, True
    while at < len(text):
        if not (match := _SPAN.match(text, at)):
            return None
        count = 1 if match[1] in ("a", "an") else read_exact(re.sub(r" an?$", "", match[1]))
        if count is None or count < 0:
            return None
        ticks, at = ticks + count * (_SPANS[match[2]] // TICK), match.end()
        on_the_calendar &= type(_SPANS[match[2]]) is Days
    if not text or ticks > LONGEST_DURATION // TICK:
        return None
    return in_days(round(ticks) * TICK) if on_the_calendar else round(ticks) * TICK


def read_clock(text: str) -> timedelta | None:
    """A time of day, as the time since midnight."""
    text = {"midnight": "0:00", "noon": "12:00"}.get(text.lower(), text)
    match = re.fullmatch(r"([01]?[0-9]|2[0-3]):([0-5][0-9])", text)
    return timedelta(hours=int(match[1]), minutes=int(match[2])) if match else None


def _calendar_day(text: str) -> str | None:
    found = month_and_day(text)
    return day_and_month(date(2000, *found)) if found else None


def _share(text: str) -> int | Fraction | None:
    """ "2" is no replacement for "two thirds", so shares are a type of their own."""
    number = read_exact(text)
    if number is None or re.fullmatch(r"\W?[1-9][0-9]*\.[0-9]+", text):
        return None
    return number if isinstance(number, Fraction) or re.search(r"%|cent|/", text, re.I) else None


_READERS: dict[str, Callable[[str], Any]] = {
    "share": _share,
    "number": lambda text: read_roman(text) or read_exact(text),
    "ordinal": read_ordinal,
    "duration": read_duration,
    "date": read_date,
    "calendar day": _calendar_day,
    "weekday": lambda text: _WEEKDAYS.get(text.lower()),
    "time of day": read_clock,
}


def read_figure(text: str, form: str = "") -> TypedValue | None:
    """What some words of prose stand for. `form` is "list", "text", or empty to go by their look."""
    if not text:
        return None
    if form == "text":
        return TypedValue("text", text)
    if form == "list":
        items = split_list(text)
        readings = [reading for reading in takewhile(bool, map(read_figure, items)) if reading]
        alike = len(readings) == len(items) and len({reading.kind for reading in readings}) == 1
        # "C, D and I" is more likely a list of letters than of Roman numerals.
        if alike and not all(len(item) == 1 and item.isalpha() for item in items):
            return TypedValue("list", tuple(reading.value for reading in readings))
        return TypedValue("list", tuple(items)) if items else None
    for kind, reader in _READERS.items() if len(text) < 100 else ():
        if (value := reader(text)) is not None:
            return TypedValue(kind, value)
    return None


def split_list(text: str) -> list[str]:
    """Only the last "and" divides, so that an item may hold one."""
    *items, last = (item.strip() for item in text.split(";" if ";" in text else ","))
    if joined := re.match(r"(?:and|or) (.*)" if items else r"(?!)", last, re.I):
        items.append(joined[1])
    else:
        items += re.split(r" (?:and|or) ", last, maxsplit=1 if items else 0, flags=re.I)
    return [item for item in items if item]
