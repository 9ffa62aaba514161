"""When, by the calendar. The parts come in any order: "at noon on Fridays", "each week (Monday, 00:00)"."""

from typing import Any

from nomicbot.drafting.meaning import Formula, Occasion, both, denial
from nomicbot.drafting.parser import Table, same
from nomicbot.english.dates import WEEKDAYS

Facts = frozenset[tuple[str, Any]]
_MIDNIGHT, _LAST = "00:00", -1
_DAYS = [day.lower() for day in WEEKDAYS]
_QUARTERLY = Formula("the month of now is in [January, April, July, October]")


def _facts(**facts: Any) -> Facts:
    return frozenset(facts.items())


def _merged(*parts: Facts | None) -> Facts | None:
    """Unless they contradict each other."""
    whole = frozenset[tuple[str, Any]]().union(*filter(None, parts))
    return whole if len(dict(whole)) == len(whole) else None


def weekday_is(days: tuple[int, ...]) -> Formula:
    """Whether it is one of these days, counted from Monday."""
    return _is_one_of("the weekday of now", [_DAYS[day % 7].title() for day in dict.fromkeys(days)])


def weekly(days: tuple[int, ...]) -> Occasion | None:
    """The start of each of these days."""
    return _weekly(days, _MIDNIGHT, None, None)


def moment_of(date: Occasion) -> str:
    """An occasion that comes only once, as a time."""
    return date.words.removeprefix("on ").replace(" at ", " plus ")


def _is_one_of(value: str, choices: list[str]) -> Formula:
    return Formula(f"{value} is in [{', '.join(choices)}]" if choices[1:] else f"{value} is {choices[0]}")


def schedule(facts: Facts) -> Occasion | None:
    """The occasion that these facts fix, if they fix one."""
    said = dict(facts)
    period, days, dates = said.get("period"), said.get("days"), said.get("dates")
    clock, ends = said.get("clock", _MIDNIGHT), said.get("edge") == "end" or "night" in said
    if said.get("vague") and "clock" not in said:
        return None
    later = ends and clock == _MIDNIGHT  # The end of a day is the start of the next.
    if date := said.get("date"):
        at = " at 23:59" if later else f" at {clock}" * ("clock" in said)
        return None if period or dates else Occasion("calendar", f"on {date}{at}")
    if yearly := said.get("yearly"):
        fits = said.get("repeats") and period in (None, "year") and not (later or days or dates)
        return Occasion("calendar", f"every {yearly}" + f" at {clock}" * ("clock" in said)) if fits else None
    # "At midnight" is every midnight, and "at the end of Sunday" every Sunday's.
    if not (said.get("repeats") or said.keys() == {"clock"} or (days and "edge" in said)):
        return None
    if span := said.get("span"):
        timed = span.endswith("days") and "clock" in said
        return (
            None
            if days or dates or period or ("clock" in said and not timed)
            else Occasion("calendar", f"every {span}" + f" at {clock}" * timed)
        )
    if days:
        later = later and not (period == "week" and days == (0,))
        return (
            _weekly(tuple(day + later for day in days), clock, said.get("week"), period)
            if not dates
            else None
        )
    if dates:
        return _monthly(dates, clock, later) if period == "month" else None
    if period in ("day", None):
        return Occasion("calendar", f"every day at {clock}") if period or "clock" in said else None
    if period == "week" and (not ends or clock in (_MIDNIGHT, "23:59")):
        return Occasion("calendar", f"every {'Sunday' if ends and not later else 'Monday'} at {clock}")
    heading = {"month": "every month", "quarter": "every month", "year": "every 1 January"}.get(period)
    return (
        Occasion("calendar", heading, _QUARTERLY if period == "quarter" else None)
        if heading and clock == _MIDNIGHT
        else None
    )


def _weekly(days: tuple[int, ...], clock: str, week: int | None, period: str | None) -> Occasion | None:
    if period != "month" if week else period not in (None, "week"):
        return None
    nth = None
    if week == _LAST:
        nth = Formula("the month of (now plus 7 days) is not the month of now")
    elif week:
        nth = Formula(f"the day of now is more than {7 * week - 7} and the day of now is at most {7 * week}")
    if days[1:]:
        return Occasion("calendar", f"every day at {clock}", both(weekday_is(days), nth))
    return Occasion("calendar", f"every {_DAYS[days[0] % 7].title()} at {clock}", nth)


def _monthly(dates: tuple[int, ...], clock: str, later: bool) -> Occasion | None:
    if later:
        dates = tuple(1 if date == _LAST else date + 1 for date in dates)
    if dates == (1,) and clock == _MIDNIGHT:
        return Occasion("calendar", "every month")
    if dates == (_LAST,):
        return Occasion("calendar", f"every day at {clock}", Formula("the day of (now plus 1 days) is 1"))
    test = _is_one_of("the day of now", [*map(str, dates)])
    return (
        Occasion("calendar", f"every day at {clock}", test) if all(0 < date < 29 for date in dates) else None
    )


CALENDAR: Table = {
    "weekdays": {
        "<$weekday>": lambda day: (_DAYS.index(day.rstrip("s")),),
        "weekday|weekdays": (0, 1, 2, 3, 4),
        "<weekdays> (and|or|,) [on] [each|every|$a] <weekdays2>": lambda a, b: a + b,
        "<weekdays> (to|through|-) <weekdays2>": lambda a, b: (
            tuple(range(a[0], b[0] + 1 + 7 * (b < a))) if len(a + b) == 2 else None
        ),
    },
    "nth": {"<ordinal>": lambda place: int(place.form), "last|final": _LAST},
    "dates": {
        "<nth>": lambda date: (date,),
        "<dates> (and|,) [on] [the] <nth>": lambda dates, date: (*dates, date),
    },
    # A stretch of time, which has a start and an end.
    "stretch": {
        "$any [new] [calendar|nomic|game|utc] <$stretch>"
        "|(the|that) [new] [calendar] <$stretch>": lambda period: _facts(period=period, repeats=True),
        "(each|every) <weekdays>": lambda days: _facts(days=days, repeats=True),
        "[$a|any] <weekdays>": lambda days: _facts(days=days),
        "the <dates> [calendar] [day|days] (of|in) ($any|the) [new] [calendar] month": lambda dates: _facts(
            dates=dates, period="month", repeats=True
        ),
        "the <nth> <weekdays> (of|in) ($any|the) [calendar] month": lambda week, days: _facts(
            week=week, days=days, period="month", repeats=True
        ),
        "the first day of ($any|the) [new] [calendar] week": _facts(period="week", repeats=True),
        "[the] <date>": lambda date: _facts(date=date),
    },
    "moment": {
        "[once] (each|every|per|$a|with each|once in (each|every)) [calendar|new"
        "|nomic|game] <$stretch>": lambda period: _facts(period=period, repeats=True),
        "daily|once daily": _facts(period="day", repeats=True),
        "nightly|(each|every) night|overnight": _facts(period="day", repeats=True),
        "(each|every) morning": _facts(period="day", repeats=True),
        "(each|every) (evening|afternoon)": _facts(period="day", repeats=True, vague=True),
        "(each|every) <clock>": lambda clock: _facts(clock=clock, repeats=True),
        "weekly": _facts(period="week", repeats=True),
        "monthly": _facts(period="month", repeats=True),
        "quarterly": _facts(period="quarter", repeats=True),
        "yearly|annually": _facts(period="year", repeats=True),
        "hourly|(each|every) hour [on the hour]": _facts(span="hour", repeats=True),
        "[once] every <number> <$span>": lambda number, unit: _facts(
            span=f"{number.form} {unit.rstrip('s')}s", repeats=True
        ),
        "[on] <stretch>": lambda facts: facts if dict(facts).keys() & {"days", "dates", "date"} else None,
        "[on] <$weekdays>|come <$weekday>": lambda a, b: _facts(
            days=(_DAYS.index((a or b).rstrip("s")),), repeats=True
        ),
        "on the first day of ($any|the) [new] [calendar] week": _facts(period="week", repeats=True),
        "on the <dates>": lambda dates: _facts(dates=dates),
        "[at|on|by] [the] (start|beginning|turn|dawn|commencement|opening|first moment|top) of"
        " <stretch>|(as|when|whenever) <stretch> (begin~|start~|arrive~|dawn~|open~|roll~ around)"
        "|first thing [on] <stretch>": lambda facts: _merged(facts, _facts(edge="start")),
        "[at|on|by] [the] (end|close|conclusion|last moment) of <stretch>|(as|when|whenever) <stretch> $ends"
        "|at <stretch> 's end": lambda facts: _merged(facts, _facts(edge="end")),
        "at <$stretch> 's end": lambda period: _facts(period=period, repeats=True, edge="end"),
        "[at|by] [the stroke of] <clock> [sharp] [utc]": lambda clock: _facts(clock=clock),
        "[on] <yearly>": lambda day: _facts(yearly=day),
        "(each|every) <yearly>": lambda day: _facts(yearly=day, repeats=True),
        "from <weekdays>": lambda days: _facts(days=days) if days[1:] else None,
        "on $a <weekdays>": lambda days: _facts(days=days, repeats=True),
    },
    "moments": {
        "<moment>": same,
        "<moments> [of|being|meaning|that is|which is|namely|credited|paid|payable|due|deducted"
        "|charged|collected|awarded] <moment>": _merged,
        "<moments> (utc|morning|mornings|in the morning)": same,
        "<moments> (night|nights)": lambda facts: _merged(facts, _facts(night=True)),
        "<moments> (evening|evenings|afternoon|afternoons)": lambda facts: _merged(facts, _facts(vague=True)),
    },
    "calendar": {"<moments>": schedule},
    "days": {
        "[$a|any] <weekdays> [utc]": weekday_is,
        "[the|a] (weekend|weekends)": weekday_is((5, 6)),
        "that day|those days|then": Formula("@day"),
        "the <ordinal> (to|through) [the] <ordinal2> [day] of ($any"
        "|the) month [inclusive]": "the day of now is at least {0} and the day of now is at most {1}",
        "(any|every) day (but|except|other than|apart from) <days>": denial,
    },
    "someday": {
        "on <$weekday> [<$night>]": lambda day, night: weekly((_DAYS.index(day.rstrip("s")) + bool(night),)),
    },
}
