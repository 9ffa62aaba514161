"""The words that every clause has. They are a vocabulary like the game's, but their host is the frame."""

import math
import re
from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta
from fractions import Fraction
from typing import Any

from dateutil.relativedelta import relativedelta

from nomicbot.clauses.errors import ClauseError
from nomicbot.clauses.literals import in_zone, read_exact, read_figure
from nomicbot.clauses.runtime.frame import CallFrame
from nomicbot.clauses.runtime.operators import calculate, compare, contains, position
from nomicbot.clauses.runtime.sizes import as_text, limit_items, limit_text, weigh
from nomicbot.clauses.values import Thing, Value, members, order, set_of
from nomicbot.clauses.vocabulary import Vocabulary
from nomicbot.english.dates import (
    FIRST_YEAR,
    LAST_YEAR,
    MONTHS,
    WEEKDAYS,
    day_and_month,
)
from nomicbot.english.numbers import in_words, read_roman, roman
from nomicbot.english.spelling import did_you_mean

Items = tuple[Value, ...]
Function = Callable[..., Any]
BUILTINS: Vocabulary[CallFrame] = Vocabulary()
_WORD = re.compile(r"\w+(?:['’-]\w+)*")


def _fact(phrase: str, gives: str, function: Function, cost: int = 0) -> None:
    BUILTINS.fact(phrase, gives=gives, cost=cost)(function)


def _property(kinds: str, name: str, gives: str, function: Function, cost: int = 0) -> None:
    for kind in kinds.split():
        BUILTINS.property(kind, name, gives=gives, cost=cost)(function)


def _paid(frame: CallFrame, values: Any, steps: int = 4) -> Items:
    frame.meter.spend(steps * weigh(values))
    return members(values)


def _listed(frame: CallFrame, values: Any) -> Items:
    return values if type(values) is tuple else _paid(frame, values)


def _sum(frame: CallFrame, values: Items) -> Value:
    items: Any = _paid(frame, values, 1 if type(values) is tuple else 4)
    if all(type(item) is int for item in items):
        return int(sum(items))
    total: Value = type(items[0])() if isinstance(items[0], timedelta) else 0
    for item in items:
        total = calculate("plus", total, item, frame.host, frame.meter)
    return total


def _extreme(word: str) -> Function:
    def find(frame: CallFrame, values: Items) -> Value:
        best, *others = _listed(frame, values) or (None,)
        for item in others:
            best = item if compare(word, item, best, frame.host, frame.meter) else best
        return best

    return find


def _item(frame: CallFrame, n: int, values: Items) -> Value:
    if not 1 <= n <= len(values):
        raise ClauseError(f"There is no item {n} in a list of {len(values)}.")
    return values[n - 1]


def _numbers(frame: CallFrame, low: int, high: int) -> Items:
    limit_items(high - low + 1)
    return tuple(range(low, high + 1))


def _like(model: Value, values: Items) -> Value:
    return set_of(values) if type(model) is frozenset else values


def _several(frame: CallFrame, value: Value) -> Items:
    return _paid(frame, value if isinstance(value, tuple | frozenset) else (value,))


def _sift(keep: bool) -> Function:
    def sift(frame: CallFrame, values: Value, others: Value) -> Value:
        items, against = _several(frame, values), _several(frame, others)
        kinds = set(map(type, items + against))
        if Thing in kinds and str in kinds:
            kept = [item for item in items if contains(against, item, frame.host, frame.meter) is keep]
        else:
            keys = set(map(order, against))
            kept = [item for item in items if (order(item) in keys) is keep]
        return _like(values, tuple(kept))

    return sift


def _separated(frame: CallFrame, values: Items, separator: str) -> str:
    texts = [as_text(item, frame.host, frame.meter) for item in _paid(frame, values, 2)]
    limit_text(sum(map(len, texts)) + len(separator) * (len(texts) - 1))
    return separator.join(texts)


def _padded(frame: CallFrame, value: Value, width: int) -> str:
    limit_text(abs(width))
    text = as_text(value, frame.host, frame.meter)
    return text.ljust(width) if width > 0 else text.rjust(-width)


def _replaced(frame: CallFrame, text: str, old: str, new: str) -> str:
    frame.meter.spend(len(text) * (1 + len(old) // 100) // 2 + 10 * len(old) + 200)
    parts = re.split(re.escape(old), text, flags=re.I) if old else [text]
    limit_text(sum(map(len, parts)) + len(new) * (len(parts) - 1))
    return new.join(parts)


def _paid_text(frame: CallFrame, text: str) -> str:
    frame.meter.spend(len(text) // 2)
    return text


def _folded(frame: CallFrame, text: str) -> str:
    frame.meter.spend(weigh(text))
    return text.casefold()


def _number_in(frame: CallFrame, text: str) -> Value:
    return read_roman(text.strip()) or read_exact(text)


def _whole(number: int | Fraction) -> int:
    if not isinstance(number, int):
        raise ClauseError(f"Expected a whole number, but this is {number}.")
    return number


def _local(frame: CallFrame, moment: datetime) -> datetime:
    return moment.astimezone(frame.host.zone)


def _on_day(day_of: Callable[[date], date]) -> Function:
    return lambda frame, moment: in_zone(day_of(_local(frame, moment).date()), frame.host.zone)


def _next_weekday(frame: CallFrame, weekday: str, moment: datetime) -> Value:
    if (name := weekday.capitalize()) not in WEEKDAYS:
        raise ClauseError(f'"{weekday[:40]}" is not a day of the week.{did_you_mean(weekday, WEEKDAYS)}')
    day = _local(frame, moment).date()
    ahead = (WEEKDAYS.index(name) - day.weekday() - 1) % 7 + 1
    start: Value = in_zone(day + timedelta(ahead), frame.host.zone)
    return start


def _months_on(day: date, count: int) -> date:
    if not FIRST_YEAR <= day.year + (day.month - 1 + count) // 12 <= LAST_YEAR:
        raise ClauseError(f"A date must lie between the years {FIRST_YEAR} and {LAST_YEAR}.")
    return day + relativedelta(months=count)


def _months_after(frame: CallFrame, count: int, moment: datetime) -> datetime:
    local = _local(frame, moment)
    return datetime.combine(_months_on(local.date(), count), local.timetz()).astimezone(UTC)


def _date_in(frame: CallFrame, text: str) -> Value:
    reading = read_figure(text.strip())
    return in_zone(reading.value, frame.host.zone) if reading and reading.kind == "date" else None


# Lists and sets
_property("list", "count", "number", lambda _, values: len(values))
_property("list text", "length", "number", lambda _, values: len(values))
_property("list text nothing", "empty", "truth", lambda _, values: not values)
_property("list", "sum", "any", _sum)
_property("list", "largest", "any", _extreme("is more than"))
_property("list", "smallest", "any", _extreme("is less than"))
_property("list", "first", "any", lambda f, values: _listed(f, values)[0] if values else None)
_property("list", "last", "any", lambda f, values: _listed(f, values)[-1] if values else None)
_property("list", "rest", "list", lambda f, values: _listed(f, values)[1:])
_property("list", "set", "list", lambda f, values: set_of(_paid(f, values)))
_fact("item <n:whole> of <list:list>", "any", _item)
_fact(
    "the position of <item> in <list:list>", "any", lambda f, x, xs: position(x, xs, f.host, f.meter) or None
)
_fact("the numbers from <low:whole> to <high:whole>", "list", _numbers)
_fact("sorted <list:list>", "list", lambda f, values: tuple(sorted(_paid(f, values, 8), key=order)))
_fact("reversed <list:list>", "list", lambda _, values: values[::-1])
_fact("flattened <list:list>", "list", lambda f, values: tuple(x for xs in values for x in _several(f, xs)))
_fact("<list> union <other>", "list", lambda f, a, b: set_of(_several(f, a) + _several(f, b)))
_fact("<list> without <other>", "list", _sift(keep=False))
_fact("<list> shared with <other>", "list", _sift(keep=True))
_fact("<list> joined with <other>", "list", lambda f, a, b: _several(f, a) + _several(f, b))
_fact("<list:list> separated by <separator:text>", "text", _separated)

# Numbers
_fact("<number:number> rounded", "number", lambda _, n: math.floor(n + Fraction(1, 2)), 20)
_fact("<number:number> rounded down", "number", lambda _, n: math.floor(n))
_fact("<number:number> rounded up", "number", lambda _, n: math.ceil(n))
_property("number", "floor", "number", lambda _, n: math.floor(n))
_property("number", "ceiling", "number", lambda _, n: math.ceil(n))
_property("number duration", "absolute", "any", lambda _, n: abs(n), 5)
_property("number duration", "absolute value", "any", lambda _, n: abs(n), 5)
_property("number", "whole", "truth", lambda _, n: isinstance(n, int))
_property("number", "even", "truth", lambda _, n: n % 2 == 0, 5)
_property("number", "odd", "truth", lambda _, n: n % 2 == 1, 5)
_property("number", "roman", "text", lambda _, n: roman(_whole(n)), 15)
_fact("<number:whole> in roman numerals", "text", lambda _, n: roman(n), 15)
_fact("<number:whole> in words", "text", lambda _, n: in_words(n), 15)
_fact("the number written in <text:text>", "any", _number_in, 200)

# Texts
_property("text", "words", "list", lambda f, text: tuple(_WORD.findall(_paid_text(f, text))))
_property("text", "letters", "list", lambda f, text: tuple(_paid_text(f, text)))
_property("text", "lower case", "text", lambda _, text: text.lower())
_property("text", "upper case", "text", lambda _, text: text.upper())
_fact(
    "the occurrences of <part:text> in <text:text>",
    "number",
    lambda f, part, text: _paid_text(f, text).casefold().count(_paid_text(f, part).casefold()) if part else 0,
)
_fact("<text:text> begins with <part:text>", "truth", lambda f, a, b: _folded(f, a).startswith(_folded(f, b)))
_fact("<text:text> ends with <part:text>", "truth", lambda f, a, b: _folded(f, a).endswith(_folded(f, b)))
_fact("<text:text> with <old:text> replaced by <new:text>", "text", _replaced)
_fact("<value> padded to <width:whole>", "text", _padded)
_fact("a new line", "text", lambda _: "\n")
_fact("a quotation mark", "text", lambda _: '"')

# Times
_fact("now", "time", lambda f: f.host.now.astimezone(UTC))
_property("time", "weekday", "text", lambda f, t: WEEKDAYS[_local(f, t).weekday()], 5)
_property("time", "month", "text", lambda f, t: MONTHS[_local(f, t).month - 1], 5)
_property("time", "day", "number", lambda f, t: _local(f, t).day, 5)
_property("time", "year", "number", lambda f, t: _local(f, t).year, 5)
_property("time", "hour", "number", lambda f, t: _local(f, t).hour, 5)
_property("time", "calendar day", "text", lambda f, t: day_and_month(_local(f, t)), 10)
_BOUNDS: dict[str, Callable[[date], date]] = {
    "start of the day": lambda day: day,
    "end of the day": lambda day: day + timedelta(1),
    "start of the week": lambda day: day - timedelta(day.weekday()),
    "end of the week": lambda day: day + timedelta(7 - day.weekday()),
    "start of the month": lambda day: day.replace(day=1),
    "end of the month": lambda day: _months_on(day.replace(day=1), 1),
}
for _name, _day_of in _BOUNDS.items():
    _fact(f"the {_name} of <time:time>", "time", _on_day(_day_of), 20)
_fact("the next <weekday:label> after <time:time>", "time", _next_weekday, 20)
_fact("<count:whole> months after <time:time>", "time", _months_after, 30)
_fact("<count:whole> month after <time:time>", "time", _months_after, 30)
_fact("the date written in <text:text>", "any", _date_in, 400)

CALENDAR_NAMES = {name.lower(): name for name in WEEKDAYS + MONTHS}
