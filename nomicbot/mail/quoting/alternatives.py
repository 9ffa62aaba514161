"""Chooses between a letter's text part and its HTML part."""

import re
from collections.abc import Set

from nomicbot.reading.lines import Line, Mark

_LETTERS = re.compile(r"[^\W\d_]++")


def better_of(plain: list[Line], rich: list[Line], *, struck: bool, repeated: Set[str]) -> list[Line]:
    """HTML keeps line breaks, tables and deletions, which the text part loses.

    It is passed over when it gives the sender words that the text part does not, since that may be a quote
    or a footer in markup that we do not know. So it is when the sender's words are missing from it.
    """
    written = "".join("".join(text for text, mark in rich if mark is Mark.NEW).split())
    if not written:
        return rich if struck or not any(text for text, mark in plain if mark is Mark.NEW) else plain

    def wrapped(text: str) -> bool:
        """The sender's own ">" came to stand at the start of a line."""
        return bool(text.strip()) and ">" + "".join(text.split())[:20] in written

    quotes = 100 if ">" in written else 0
    own = (
        text
        for text, mark in plain
        if mark is not Mark.QUOTED or ((quotes := quotes - 1) >= 0 and wrapped(text))
    )
    for heading in sorted(repeated)[:20]:  # Of a table's columns, which stand for each tick below them.
        written = written.replace("".join(heading.split()), "")
    offered = iter("".join(_LETTERS.findall("".join(own))).lower())
    return rich if all(letter in offered for letter in "".join(_LETTERS.findall(written)).lower()) else plain
