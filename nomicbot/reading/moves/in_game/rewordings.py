"""A sentence that is nearly a move that a clause defines, with the difference taken out."""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

from nomicbot.english.nouns import counted, singular
from nomicbot.english.numbers import NUMBER_WORD, read_whole

_NUMBER = rf"\b(?:[0-9]{{1,9}}|{NUMBER_WORD})\b"
_SHARE = re.compile(r"(?i)\b(all|half)(?: of)? my ([a-z]+)")
_SEVERAL = re.compile(rf"(?i)(?<![\w.,/-])({_NUMBER})(?: more| of my)? ([a-z]+)\b")
_MOST_TIMES = 10
# What is put for what, and whether the sentence surely means the same.
_SWAPS = [
    (re.compile(f"(?i){old}"), new, sure)
    for old, new, sure in (
        (r" (?:from|at|in|to) the (?:shop|store|market)\b", "", True),
        (r"\bmy (?:other|last|second|remaining|only) (?=[a-z]*[a-rt-z]\b)", "a ", True),
        (r"\bgo (?:(?:off|out|back) )?(?:to|and) ", "", False),
        (
            r"\bI(?:(?:['’]ll| will) (?:take|have|get|grab)|(?:['’]d| would) like| take| order) ",
            "I buy ",
            False,
        ),
    )
]


class Rewording(NamedTuple):
    """What a sentence may mean."""

    words: str
    sure: bool
    times: int = 1
    thing: str = ""  # What is counted by making the move so many times.


def rewordings(sentence: str, holding: Callable[[str], Fraction | None]) -> Iterator[Rewording]:
    """`holding` says how much of a thing the writer has, if it is a currency."""
    words, sure = sentence, True
    for old, new, same in _SWAPS:
        words, swapped = old.subn(new, words, count=1)
        sure = sure and (same or not swapped)
    if (share := _SHARE.search(words)) and (has := holding(share[2].lower())):
        amount = has if share[1].lower() == "all" else has / 2
        if amount > 0 and amount.denominator == 1:
            yield Rewording(words.replace(share[0], counted(amount, share[2])), sure)
        return
    if words != sentence:
        yield Rewording(words, sure)
    # A second number may be the price of them all.
    if len(re.findall(_NUMBER, words, re.IGNORECASE)) == 1 and (lot := _SEVERAL.search(words)):
        times, thing = read_whole(lot[1]) or 0, singular(lot[2].lower())
        if 1 < times <= _MOST_TIMES:
            one = f"{'an' if thing[0] in 'aeiou' else 'a'} {thing}"
            yield Rewording(words.replace(lot[0], one), sure, times, thing)
