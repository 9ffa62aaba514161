"""Reads changes to the grid, such as "D(7,7) = 1" and "invert (0,0)", out of verse and chatter.

Words that name no cell are passed over. A cell that is named with no clear order stops the whole reading.
"""

import re
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from nomicbot.english.numbers import NUMBER_WORD, read_roman, read_whole
from nomicbot.english.text import shorten, straighten
from nomicbot.reading.moves import Unclear

LONGEST = 30_000
HINT = "Write (row, column) = 1, as in D(7,7) = 1 or D(11,6-9) = 0, or: invert (0,0)"

_NUMBER = rf"(?:[0-9]{{1,9}}|(?-i:[IVXLC]{{1,9}})|{NUMBER_WORD})\b"
_THROUGH = r" ?(?:-|–|\.\.|\bto\b|\bthrough\b) ?"
_SPAN = rf"{_NUMBER}(?:{_THROUGH}{_NUMBER})?"
_NOUN = r"(?:the )?(?:cell|member|square|element|pixel|point|bit)s? (?:at )?"
_CELL = (
    rf"(?:(?:{_NOUN})?(?:\b[a-z] ?(?=[(\[]))?[(\[] ?{_SPAN} ?, ?{_SPAN} ?[)\]]"
    rf"|(?:{_NOUN})?\brows? {_SPAN},? (?:and )?col(?:umn)?s? {_SPAN}"
    rf"|\b{_NOUN}{_SPAN} ?, ?{_SPAN}"
    r"|(?<![\w,.(\[-])[0-9]{1,3},[0-9]{1,2}\b(?![,.-][0-9]))"
)
_CELLS = (
    rf"(?P<cells>{_CELL}(?:(?:,? and |,? & |, ?| ){_CELL}){{0,300}})"
    r"(?: (?:of|in|on) the (?:\w+ )?(?:domain|mapping|tableau|grid))?"
)
_VALUE = rf"(?P<value>{_NUMBER}|on\b|off\b)(?![.,/-][0-9]| ?[-+*/] ?[0-9])"
_VERBS = {
    "invert": None, "flip": None, "toggle": None, "inverting": None, "flipping": None, "toggling": None,
    "fill": 1, "fill in": 1, "turn on": 1, "switch on": 1,
    "filling": 1, "filling in": 1, "turning on": 1, "switching on": 1,
    "clear": 0, "erase": 0, "empty": 0, "turn off": 0, "switch off": 0,
    "clearing": 0, "erasing": 0, "emptying": 0, "turning off": 0, "switching off": 0,
}  # fmt: skip
_BECOMES = (
    r"(?: ?(?::=|=>|->|→|=) ?| (?:becomes?|maps? to|(?:(?:should|shall|will|to) )?be"
    r"(?: (?:set|mapped|changed) to)?|(?:is|are) (?:set|mapped|changed) to) )"
)
_FORMS = (
    rf"\b(?:set(?:ting)?|map|chang(?:e|ing)|mak(?:e|ing)|(?:turn|switch)(?:ing)?) {_CELLS}"
    rf"(?: (?:equal to|to be|to|into)| ?=)? ?{_VALUE}",
    rf"\b(?P<verb>{'|'.join(sorted(_VERBS, key=len, reverse=True))}) {_CELLS}"
    rf"(?:(?: to | with | ?= ?){_VALUE})?",
    rf"{_CELLS}{_BECOMES}{_VALUE}",
)
_CONDITION = r"\b(?:if|unless|except|whenever|when)\b"
_HEDGE = r"\b(?:not|never|instead|or|maybe)\b|n't\b|\?"
_STRAY = (
    r"[(\[] ?-?\w{1,9}(?: ?- ?\w{1,9})? ?, ?-?[0-9]|[(\[] ?-?[0-9]{1,9} ?,|[0-9] ?, ?[0-9]{1,9} ?=|= ?[0-9]"
    rf"|{_CELL}|\b(?:set|{'|'.join(_VERBS)}) "
    r"(?:\w+ ){0,4}(?:rows?|columns?|cells?|everything|grid|tableau)\b"
)


class CellChange(NamedTuple):
    rows: range
    columns: range
    value: int | None  # None inverts.


@dataclass(frozen=True)
class Mapping:
    strokes: tuple[CellChange, ...] = ()
    unclear: tuple[Unclear, ...] = ()  # With anything here, there are no strokes.


@cache
def _compiled(source: str) -> re.Pattern[str]:
    # A space stands for a line break too, since mail clients wrap where they please.
    return re.compile(source.replace(" ", r"\s"), re.IGNORECASE)


def read_mapping(written: str) -> Mapping:
    """The changes to the grid in a text, and what may be one but is unclear."""
    if len(written) > LONGEST:
        return Mapping(unclear=(Unclear(shorten(written), f"It is longer than {LONGEST:,} characters."),))
    text = "\n".join(filter(None, (" ".join(line.split()) for line in straighten(written).splitlines())))
    found: list[tuple[int, list[CellChange]]] = []
    unclear, rest = [], text
    for form in _FORMS:
        for match in _compiled(form).finditer(rest):
            try:
                found.append((match.start(), _strokes(match)))
            except ValueError as fault:
                unclear.append(Unclear(shorten(match[0]), str(fault), HINT))
        rest = _compiled(form).sub(lambda match: "\0" * len(match[0]), rest)
    for sentence in re.finditer(r"[^.!?\n]+[.!?]?", rest):
        words = shorten(text[sentence.start() : sentence.end()], 100)
        if _compiled(_STRAY).search(sentence[0]):
            unclear.append(Unclear(words, "It does not clearly give cells and their new value.", HINT))
        elif "\0" in sentence[0] and _is_hedged(rest, sentence):
            unclear.append(Unclear(words, "It is not said outright.", HINT))
    if not found and not unclear:
        unclear.append(Unclear(shorten(written), "It names no cell.", HINT))
    if unclear:
        return Mapping(unclear=tuple(unclear[:10]))
    return Mapping(
        tuple(stroke for _, strokes in sorted(found, key=lambda one: one[0]) for stroke in strokes)
    )


def _is_hedged(text: str, sentence: re.Match[str]) -> bool:
    # An aside in brackets may say what it likes, short of setting a condition.
    outside = re.sub(r"\([^()\0]*(?:\)|$)", "", sentence[0])
    wrapped = _compiled(r"(?:\bnot|n't|\bnever) \0").search(
        text, max(sentence.start() - 7, 0), sentence.start() + 1
    )
    return bool(wrapped or _compiled(_CONDITION).search(sentence[0]) or _compiled(_HEDGE).search(outside))


def _strokes(match: re.Match[str]) -> list[CellChange]:
    verb, written = match.groupdict().get("verb"), match["value"]
    if written:
        value: int | None = (
            {"on": 1, "off": 0}[written.lower()] if written.lower() in ("on", "off") else _whole(written)
        )
    else:
        value = _VERBS[" ".join((verb or "").lower().split())]
    strokes = []
    for cell in _compiled(_CELL).finditer(match["cells"]):
        # A letter before the bracket is the mapping's name, though it may look like a numeral.
        rows, columns = map(
            _span, _compiled(rf"\b{_SPAN}").findall(re.sub(r"^.*[(\[]", "", cell[0], flags=re.S))
        )
        strokes.append(CellChange(rows, columns, value))
    return strokes


def _span(words: str) -> range:
    ends = [_whole(end) for end in _compiled(_THROUGH).split(words)]
    if ends[-1] < ends[0]:
        raise ValueError(f'The range "{words}" runs backwards.')
    return range(ends[0], ends[-1] + 1)


def _whole(word: str) -> int:
    number = read_roman(word) or read_whole(word)
    if number is None:
        raise ValueError(f'"{word}" is not a number.')
    return number
