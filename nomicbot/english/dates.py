"""Dates and times. One that has two readings is refused."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, tzinfo
from typing import Any

from dateutil.parser import parser, parserinfo

from nomicbot.english.numbers import NUMBER_WORD, read_ordinal, read_whole
from nomicbot.english.text import shorten
from nomicbot.errors import Mistake

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
MONTH_NUMBERS = {name[:length].lower(): n for n, name in enumerate(MONTHS, 1) for length in (3, 9)}
FIRST_YEAR, LAST_YEAR = 1000, 9000

_WEEKDAY = re.compile(rf"^(?:{'|'.join(day[:3] for day in WEEKDAYS)})[a-z]*\.?,? ", re.IGNORECASE)
_PART = r"([0-9]+|[A-Z]+)(?:ST|ND|RD|TH)?(?: OF)?"
_CLOCK = r"[0-9]{1,2}(?:(?::[0-9]{2}){1,2}(?:[.,][0-9]+)?|(?= ?[AP]M))(?: ?[AP]M)? ?(?:Z|GMT|[-+][0-9:]+)?"
# A day in three parts and perhaps a clock. dateutil would fill in a missing part, or pass over a spare one.
_SHAPE = re.compile(rf"{_PART}[ ,./-]+{_PART}[ ,./-]+{_PART}[ ,.]*(?:(?:T|AT |- |\b)({_CLOCK}))?")
_DAY, _MONTH = r"[0-9]{1,2}(?:st|nd|rd|th)?", "|".join(sorted(MONTH_NUMBERS, key=len, reverse=True))
_ZONE = r"(?-i:[A-Z]{1,4}T|UTC|MSK)|[-+][0-9]{2}(?:[0-9]{2})?"
_TIMED = re.compile(rf"(?i)(.+?)(?:,? (?:at )?|T)([0-9]{{1,2}}):([0-9]{{2}})(?: ({_ZONE}))?")
# For a reader that must first find where a time ends: one for `read_time`, and one for `time_ahead`.
IN_FIGURES = (
    r"\d{4}-\d\d-\d\d(?:[T \n]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?(?:Z\b|UTC\b|[+-]\d\d(?::?\d\d)?))?)?(?!\d)"
)
AHEAD = (
    rf"(?:tomorrow|(?:an?|[0-9]{{1,3}}|{NUMBER_WORD})\s(?:day|week|fortnight)s?"
    rf"|(?:(?:{'|'.join(WEEKDAYS)}),?\s)?(?:the\s)?(?:{_DAY}\s(?:of\s)?(?:{_MONTH})|(?:{_MONTH})\s{_DAY})(?:,?\s[0-9]{{4}})?"
    rf"|(?:next\s|this\s)?(?:{'|'.join(WEEKDAYS)})|[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}(?=[T\s][0-9]))"
    rf"(?:(?:,?\s(?:at\s)?|T)[0-9]{{1,2}}:[0-9]{{2}}(?:\s(?:{_ZONE}))?)?\b"
)


class _MonthNames(parserinfo):
    # Any three letters or more, as in "Sept".
    MONTHS: Any = [tuple(name[:length] for length in range(3, 10)) for name in MONTHS]  # noqa: RUF012


_PARSER = parser(_MonthNames())


def read_time(words: str) -> datetime:
    """A time in UTC, which is assumed when no offset is given; midnight when there is only a date.

    Reads "2024-02-01 18:00", "1 Feb 2024", "February 1, 2024 6 pm" and "25/02/2024". Refuses "01/02/2024".
    """
    text = _WEEKDAY.sub("", " ".join(words[:200].upper().split()))
    text = re.sub(r"([AP])\.?M\b\.?", r"\1M", text)
    # dateutil would read "UTC+1" as POSIX does: an hour behind.
    text = re.sub(r"(?:UTC|GMT|Z) ?(?=[-+])| ?(?:\(UTC\)|UTC)$", "", text)
    with suppress(ValueError, OverflowError):
        if shape := _SHAPE.fullmatch(text):
            day = _read_day(words, *shape.group(1, 2, 3))
            time = _PARSER.parse(f"{day.date()} {shape[4] or ''}", default=day, tzinfos={"UTC": 0, "GMT": 0})
        else:
            time = datetime.fromisoformat(text)
        return time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC)
    raise Mistake(
        f'"{shorten(words)}" is not a date that can be read. '
        "Write it as in 2024-02-01, 2024-02-01 18:00 (UTC) or 2024-02-01 18:00+01:00."
    )


def _read_day(words: str, *parts: str) -> datetime:
    numbers = [part for part in parts if part.isdigit()]
    text, blank = " ".join(parts), datetime.min
    names = [_PARSER.info.month(part) for part in parts if part.isalpha()]
    if len(names) > 1 or None in names or any(len(part) == 4 and int(part) < FIRST_YEAR for part in numbers):
        raise ValueError(text)
    if len(numbers[0]) == 4:
        return _PARSER.parse(text, default=blank, yearfirst=True)
    if len(numbers[-1]) != 4:
        raise Mistake(f'"{words}" does not give the year in full. Write it as in 2024-02-01.')
    one, other = (_PARSER.parse(text, default=blank, dayfirst=first) for first in (True, False))
    if one != other:
        raise Mistake(
            f'"{words}" could be {day_and_month(one)} or {day_and_month(other)}. '
            f"Write {one.date()} or {other.date()}."
        )
    return one


def read_date(text: str) -> date | None:
    """A date in a rule's prose, where only "2024-02-01" and "first of February, 2024" are plain enough."""
    match = re.fullmatch(r"(.+?),? ([0-9]{4})", text)
    if match and (day := month_and_day(match[1])):
        text = f"{match[2]}-{day[0]:02}-{day[1]:02}"
    if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text) and FIRST_YEAR <= int(text[:4]) <= LAST_YEAR:
        with suppress(ValueError):
            return date.fromisoformat(text)
    return None


def time_ahead(words: str, now: datetime) -> datetime | None:
    """The end of "two weeks", or the next start of "Monday", "tomorrow" or "1 May", in the zone of `now`."""
    text = re.sub(r"^(?:the|next|this) ", "", _WEEKDAY.sub("", " ".join(words.lower().split())))
    today = now.replace(hour=0, minute=0, second=0, microsecond=0)
    if span := re.fullmatch(r"(.+) (day|week|fortnight)s?", text):
        count = 1 if span[1] in ("a", "an") else read_whole(span[1])
        return now + timedelta(count * {"day": 1, "week": 7, "fortnight": 14}[span[2]]) if count else None
    if " " in text and (dated := read_date(text)):
        return today.replace(dated.year, dated.month, dated.day)
    named = month_and_day(text)
    for day in (today + timedelta(days) for days in range(1, 367)):
        if text in ("tomorrow", WEEKDAYS[day.weekday()].lower()) or named == (day.month, day.day):
            return day
    return None


def zoned_time(words: str, now: datetime) -> datetime | None:
    """A day and a clock, as `long_time` writes them, in the zone of `now`. Figures alone are left to UTC."""
    timed = _TIMED.fullmatch(" ".join(words.split()))
    if not timed:
        return None
    day, hour, minute, zone = timed.groups()
    in_figures = read_date(day) if " " not in day else None
    if in_figures and not (zone and zone.isalpha()):
        return None
    start = datetime.combine(in_figures, now.timetz()) if in_figures else time_ahead(day, now)
    if not start or int(hour) > 23 or int(minute) > 59:
        return None
    local = start.replace(hour=int(hour), minute=int(minute), second=0, microsecond=0, fold=0)
    # When the clocks go back, only the zone's name tells the two hours apart.
    for time in local, local.replace(fold=1), local.replace(tzinfo=UTC):
        if zone in (None, time.tzname()) or (zone == "GMT" and time.tzinfo is UTC):
            return time
    raise Mistake(f"At that time the game's clock shows {local:%Z}, and not {zone}. Write that, or UTC.")


def month_and_day(text: str) -> tuple[int, int] | None:
    """A day that comes round each year: "1 May", "May 1st", "first of May"."""
    words = text.lower().replace(" of ", " ").split()
    for month, day in (words, words[::-1]) if len(words) == 2 else ():
        if month in MONTH_NUMBERS and (number := read_ordinal(f"{day}th" if day.isdigit() else day)):
            with suppress(ValueError):
                return date(2000, MONTH_NUMBERS[month], number).month, number
    return None


def day_and_month(day: date) -> str:
    """As in "1 May", whatever the locale."""
    return f"{day.day} {MONTHS[day.month - 1]}"


def in_utc(time: datetime) -> str:
    """As in "2023-05-01 18:00 UTC"."""
    return f"{time.astimezone(UTC):%Y-%m-%d %H:%M} UTC"


def long_time(time: datetime, zone: tzinfo) -> str:
    """As in "Monday 1 May 2023, 18:00 UTC"."""
    local = time.astimezone(zone)
    return f"{WEEKDAYS[local.weekday()]} {day_and_month(local)} {local:%Y, %H:%M %Z}"
