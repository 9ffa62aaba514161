"""What a receipt tells the sender to write instead."""

import re

from nomicbot.reading.engine.page import vocabulary
from nomicbot.reading.moves.ballot_headings import heading_above
from nomicbot.reading.moves.forms import Context
from nomicbot.reading.moves.references import LABELS
from nomicbot.reading.moves.voting.choices import CHOICES

_SAMPLE = re.compile(r"(?<=proposal )12\b|(?<=CFJ )1\b")
_BEFORE_A_NUMBER = LABELS | CHOICES.keys() | vocabulary("# on vote cfj case judge withdraw revise support")
_COUNTED = vocabulary("x times vote votes % /")
_LONGEST = 40


def _given(context: Context, at: int, end: int) -> str | None:
    page = context.page
    for position in range(at, min(end, at + _LONGEST)):
        word, before = page.words[position], position - 1
        if not word.isdecimal() or len(word) > 9 or page.words[position + 1] in _COUNTED:
            continue
        slip = page.in_capitals(before) or page.words[before - 1] == "vote"
        if position == at or slip or page.words[before] in _BEFORE_A_NUMBER:
            return word
    return None


def with_own_number(context: Context, hint: str, at: int, end: int) -> str:
    """The example, about the proposal or case that the words from `at` to `end` name or stand under."""
    if not _SAMPLE.search(hint):
        return hint
    number = _given(context, at, end)
    if not number and "proposal" in hint and (heading := heading_above(context, at)):
        number = str(heading.number)
    return _SAMPLE.sub(number, hint) if number else hint
