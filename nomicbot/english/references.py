"""Mentions of numbered things in running text, such as "rules 21-23" and "CFJ 4"."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nomicbot.english.nouns import singular
from nomicbot.english.numbers import read_roman, read_whole

LONGEST_RUN = 200
_NUMBER = r"(?:[0-9]{1,9}|[IVXLCDM]{1,20})\b(?!['’](?!s\b)|[.,][0-9])"
_NOUN = r"rule|proposal|cfj|suggestion|sitting|message|intent"
_THROUGH = r"\s*[–-]\s*|\s+(?i:to|through)\s+"
_JOINT = rf"{_THROUGH}|,?\s+(?i:and|or|&)\s+|\s*,\s*"
_MENTION = re.compile(
    rf"\b(?:(?P<many>(?i:(?:{_NOUN})s|entries))\s+#?{_NUMBER}(?:(?:{_JOINT})#?{_NUMBER}){{0,50}}"
    rf"|(?P<one>(?i:{_NOUN}|entry))\s+(?:#|(?i:no\.|number)\s*)?{_NUMBER}|R[0-9]{{1,9}}\b)"
)
_NUMBERS = re.compile(rf"(?:(?<=^R)(?=[0-9])|\b){_NUMBER}")
_PRONOUN = re.compile(r"(?i)I\s+(?!(?:is|and|or|to|says|by|as|gains|loses)\b)[a-z]")
_DETERMINER = re.compile(r"(?i)\b(?:the|an?|this|any|every|each|which)\s+\Z")


class Mention(NamedTuple):
    """One number in a text. The end of a range also stands for the numbers that it passes over."""

    kind: str
    number: int
    start: int
    end: int
    passed: Sequence[int] = ()


def mentions(text: str) -> Iterator[Mention]:
    """In order. A lone number's span takes in its noun."""
    for found in _MENTION.finditer(text):
        noun = singular((found["many"] or found["one"] or "rule").lower())
        last: Mention | None = None
        for number in _NUMBERS.finditer(found[0]):
            start, end = found.start() + number.start(), found.start() + number.end()
            roman = not number[0].isdigit()
            if roman and (noun != "rule" or _is_pronoun(text, found.start(), start, end)):
                break
            if (value := read_roman(number[0]) if roman else read_whole(number[0])) is None:
                continue
            ranged = last is not None and re.fullmatch(_THROUGH, text[last.end : start])
            passed = range(last.number + 1, value) if last and ranged else range(0)
            last = Mention(
                "case" if noun == "cfj" else noun,
                value,
                start if found["many"] else found.start(),
                end,
                passed if len(passed) <= LONGEST_RUN else (),
            )
            yield last


def _is_pronoun(text: str, noun: int, start: int, end: int) -> bool:
    """As in "the rule I wrote"."""
    if text[start:end] != "I":
        return False
    return bool(_PRONOUN.match(text, start) or _DETERMINER.search(text, max(noun - 20, 0), noun))


def cited_numbers(text: str) -> set[int]:
    """The numbers of the rules that a text cites."""
    return {number for one in mentions(text) if one.kind == "rule" for number in (*one.passed, one.number)}
