"""Reads the headings "every ..." and "on ..."."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, time, timedelta

from nomicbot.clauses.clause import Block, Figure, Schedule
from nomicbot.clauses.errors import ClauseError
from nomicbot.clauses.literals import TypedValue, read_clock, read_figure
from nomicbot.clauses.syntax.scanner import Lexeme
from nomicbot.clauses.values import UNITS, show_duration
from nomicbot.english.dates import (
    WEEKDAYS,
    day_and_month,
    month_and_day,
)
from nomicbot.english.numbers import read_whole
from nomicbot.english.spelling import did_you_mean

# Periods count from a fixed Monday, so that a schedule needs no memory and survives amendment.
EPOCH = datetime(2001, 1, 1)
_MONTHS_IN = {"month": 1, "months": 1, "year": 12, "years": 12}


def read_schedule(
    sort: str, lexemes: Sequence[Lexeme], figures: Mapping[str, Figure], block: Block
) -> Schedule:
    words = [figures[p.key].text if p.key in figures else p.text or p.key for p in lexemes]
    # In "every days days" the last word is the unit, although a figure has its name.
    for n, lexeme in enumerate(lexemes):
        if n and (lexeme.key.removesuffix("s") in UNITS or lexeme.key in _MONTHS_IN) and words[n - 1] != "at":
            words[n] = lexeme.key
    when, _, clock_words = " ".join(words).replace(" - ", "-").replace(" ,", ",").partition(" at ")
    clock = read_clock(clock_words) if clock_words else timedelta()
    if clock is None:
        raise ClauseError('Expected a time of day after "at", such as 09:30.')
    at = f" at {EPOCH + clock:%H:%M}"
    kind, value = read_figure(when) or read_figure(f"1 {when}") or TypedValue("", None)
    if sort == "on":
        if kind != "date":
            raise ClauseError(f"Expected a date such as 1 June 2001.{did_you_mean(when, figures)}")
        assert isinstance(value, date)
        day = f"{day_and_month(value)} {value.year}"
        return Schedule(block, f"on {day}{at}", datetime.combine(value, time()) + clock)
    if kind == "weekday":
        first = EPOCH + WEEKDAYS.index(value) * UNITS["day"] + clock
        return Schedule(block, f"every {value}{at}", first, UNITS["week"])
    if kind == "calendar day" and (yearly := month_and_day(value)):
        return Schedule(block, f"every {value}{at}", datetime(2000, *yearly) + clock, months=12)
    if kind == "duration":
        if value < UNITS["hour"]:
            raise ClauseError("Nothing can be scheduled more often than once an hour.")
        period = show_duration(value)
        period = period.removeprefix("1 ") if period.count(" ") == 1 else period
        return Schedule(block, f"every {period}{at * bool(clock)}", EPOCH + clock, value)
    count, _, unit = when.rpartition(" ")
    if unit in _MONTHS_IN and 0 < (months := (read_whole(count or "1") or 0) * _MONTHS_IN[unit]) <= 1200:
        return Schedule(block, f"every {when}{at * bool(clock)}", EPOCH + clock, months=months)
    hint = did_you_mean(when, [*WEEKDAYS, *UNITS, *_MONTHS_IN, *figures])
    raise ClauseError(f'Expected a weekday, a day such as 1 April, or a period such as "2 weeks".{hint}')
