"""Numbers and times in a table's cells. A value that has two readings is refused."""

import re
from datetime import datetime
from fractions import Fraction

from nomicbot.english.dates import read_time
from nomicbot.english.numbers import read_number, read_roman
from nomicbot.english.text import shorten
from nomicbot.errors import Mistake

_PLAIN = str.maketrans("０１２３４５６７８９．，－−–", "0123456789.,---")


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
    """A time in UTC. Refuses "01/02/2024"."""
    text = value.translate(_PLAIN).strip().removeprefix("'")
    if re.fullmatch(r"[2-6][0-9]{4}(?:[.,][0-9]+)?", text):
        # Its first day is in 1900 or in 1904, and the file does not say which.
        raise Mistake(
            f'Line {line}: "{value}" is not a date, but a spreadsheet\'s count of days. '
            "Format the column as dates, such as 2024-02-01, and save it again."
        )
    try:
        return read_time(text).replace(microsecond=0)
    except Mistake as mistake:
        raise Mistake(f"Line {line}: {mistake}") from None
