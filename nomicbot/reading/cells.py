"""Numbers and times in a table's cells. A value that has two readings is refused."""

import re
from datetime import UTC, datetime, timedelta, timezone
from fractions import Fraction

from nomicbot.english.numbers import read_number, read_roman
from nomicbot.english.text import shorten
from nomicbot.errors import Mistake

_MONTHS = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
]
_CLOCK = re.compile(
    r"(?:t|(?<![0-9])|at )(?P<hour>[0-9]{1,2})"
    r"(?::(?P<minute>[0-9]{2})(?::(?P<second>[0-9]{2})(?:[.,][0-9]+)?)?|(?= ?[ap]\.?m\b))"
    r" ?(?P<half>[ap](?=\.?m\b))?(?:\.?m\b\.?)? ?(?:z|utc|gmt)? ?"
    r"(?:(?P<sign>[-+])(?P<hours>[0-9]{1,2}):?(?P<minutes>[0-9]{2})?)?(?: \(utc\))?$"
)
_PLAIN = str.maketrans("０１２３４５６７８９．，－−–", "0123456789.,---")
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")


def read_cell_number(value: str, line: int) -> Fraction:
    """An exact number: "12", "-1,5", "1,234.5", "1 234", "(7)", "2/3", "XX". Refuses "1.234" and "1,234"."""
    text = " ".join(value.translate(_PLAIN).split()).removeprefix("'")
    sign = 1
    if negative := re.fullmatch(r"\((.+)\)|- ?(.+)|(.+)-", text):
        sign, text = -1, negative[1] or negative[2] or negative[3]
    text = text.removeprefix("+")
    if twofold := re.fullmatch(r"([1-9][0-9]{0,2})[.,]([0-9]{3})", text):
        minus = "-" if sign < 0 else ""
        raise Mistake(
            f'Line {line}: "{value}" could be a whole number or a decimal. '
            f"Write {minus}{twofold[1]}{twofold[2]} or {minus}{twofold[1]}.{twofold[2]}0."
        )
    if grouped := re.fullmatch(r"([1-9][0-9]{0,2}([ ,.'’])[0-9]{3}(?:\2[0-9]{3})*)((?!\2)[.,][0-9]+)?", text):
        text = grouped[1].replace(grouped[2], "") + (grouped[3] or "")
    if decimal := re.fullmatch(r"([0-9]{0,18})[.,]([0-9]{1,18})", text):
        text = f"{decimal[1] or 0}.{decimal[2]}"
    if re.fullmatch(r"[0-9]([.,][0-9]{1,18})?[Ee][-+]?[0-9]{1,2}", text):
        return sign * Fraction(text.replace(",", "."))
    number = read_roman(text) or (None if text.startswith("-") or len(text) > 100 else read_number(text))
    if number is None:
        raise Mistake(
            f'Line {line}: "{shorten(value)}" is not a number. Write it in digits, as in 12 or -1.5.'
        )
    return sign * Fraction(number)


def read_cell_time(value: str, line: int) -> datetime:
    """A time in UTC, which is assumed when no offset is given; midnight when there is only a date.

    Reads "2024-02-01 18:00", "1 Feb 2024", "February 1, 2024 6 pm" and "25/02/2024". Refuses "01/02/2024".
    """
    text = _WEEKDAY.sub("", " ".join(value[:200].translate(_PLAIN).lower().split())).removeprefix("'")
    if re.fullmatch(r"[2-6][0-9]{4}(?:[.,][0-9]+)?", text):
        # Its first day is in 1900 or in 1904, and the file does not say which.
        raise Mistake(
            f'Line {line}: "{value}" is not a date, but a spreadsheet\'s count of days. '
            "Format the column as dates, such as 2024-02-01, and save it again."
        )
    clock = _CLOCK.search(text)
    day = _read_day(text[: clock.start()] if clock else text, value, line)
    try:
        if day and not clock:
            return datetime(*day, tzinfo=UTC)
        if day and clock and not (clock["half"] and int(clock["hour"]) > 12):
            hour, minute, second, hours, minutes = (
                int(clock[part] or 0) for part in ("hour", "minute", "second", "hours", "minutes")
            )
            if clock["half"]:
                hour = hour % 12 + (12 if clock["half"] == "p" else 0)
            offset = timedelta(hours=hours, minutes=minutes) * (-1 if clock["sign"] == "-" else 1)
            return datetime(*day, hour, minute, second, tzinfo=timezone(offset)).astimezone(UTC)
    except (ValueError, OverflowError):
        pass
    raise Mistake(
        f'Line {line}: "{shorten(value)}" is not a date that can be read. '
        "Write it as in 2024-02-01, 2024-02-01 18:00 (UTC) or 2024-02-01 18:00+01:00."
    )


def _read_day(text: str, value: str, line: int) -> tuple[int, int, int] | None:
    text = re.sub(r"^([12][0-9]{3})([0-9]{2})([0-9]{2})$", r"\1-\2-\3", text.strip())
    parts = re.findall(r"[^\s,./-]+", re.sub(r"(?<=[0-9])(?:st|nd|rd|th)\b(?: of)?", "", text))
    numbers = [part for part in parts if part.isascii() and part.isdigit()]
    months = [n for part in parts for n, name in enumerate(_MONTHS, 1) if part[2:] and name.startswith(part)]
    if len(parts) != 3 or len(numbers) + len(months) != 3 or len(months) > 1:
        return None
    if len(numbers[0]) == 4:
        return int(numbers[0]), months[0] if months else int(numbers[1]), int(numbers[-1])
    if len(numbers[-1]) != 4:
        raise Mistake(f'Line {line}: "{value}" does not give the year in full. Write it as in 2024-02-01.')
    year, first = int(numbers[-1]), int(numbers[0])
    if months:
        return year, months[0], first
    second = int(numbers[1])
    if first != second and 0 < first <= 12 and 0 < second <= 12:
        raise Mistake(
            f'Line {line}: "{value}" could be {first} {_MONTHS[second - 1].title()} or '
            f"{second} {_MONTHS[first - 1].title()}. "
            f"Write {year}-{second:02}-{first:02} or {year}-{first:02}-{second:02}."
        )
    return (year, second, first) if first > 12 else (year, first, second)
