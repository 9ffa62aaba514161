"""Finds figures in a rule's prose."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from nomicbot.clauses.clause import Figure
from nomicbot.clauses.literals import TypedValue, read_figure
from nomicbot.clauses.values import UNITS
from nomicbot.english.dates import (
    MONTH_NUMBERS,
    WEEKDAYS,
)
from nomicbot.english.numbers import NUMBER_WORDS, read_ordinal, read_roman
from nomicbot.english.spelling import did_you_mean
from nomicbot.english.text import flatten

WordSpan = tuple[int, int]  # of words

# A minus sign belongs to its number, but the hyphen in "1-6" does not.
_WORD = re.compile(
    r"\d{4}-\d\d-\d\d|(?:(?<![\w)-])[-−])?\d+(?:[.:/]\d+|,\d{3}(?!\d))*[^\W\d]*|[^\W\d]+|[^\s\"]"
)
_LINKS = frozenset({"-", ",", "and", "of"})
_FIGURE_WORDS = (
    NUMBER_WORDS | _LINKS | {"a", "an", "halves", "minus", "negative", "%", "per", "cent", "percent"}
)
_FIGURE_WORDS |= {"half", "noon", "midnight", *MONTH_NUMBERS}
_FIGURE_WORDS |= {name.lower() + s for name in (*WEEKDAYS, *UNITS, "quarter", "fortnight") for s in ("", "s")}
# Prose that is all numbers could take minutes. Past this many, the rest is taken as plain words.
_MOST_READINGS = 3000
_FAMILIES = {"share": "number", "ordinal": "number", "calendar day": "date"}
LONGEST_FIGURE = 9


def family(kind: str) -> str:
    return _FAMILIES.get(kind, kind)


def _may_be_in_figure(word: str) -> bool:
    if word.lower() in _FIGURE_WORDS or any(letter.isdigit() for letter in word[:2]):
        return True
    return bool(read_ordinal(word.lower().removesuffix("s")) or read_roman(word))


class Prose:
    """Prose as words and marks. Wrapping and double quotation marks are left out."""

    def __init__(self, text: str) -> None:
        # Mail clients break lines after hyphens.
        self._flat = re.sub(r"(?<=[^\W\d]-) (?=[^\W\d])", "", flatten(text))
        self._matches = list(_WORD.finditer(self._flat))
        self.words = [match[0] for match in self._matches]
        self._read: dict[str, TypedValue | None] = {}
        self._places: dict[tuple[str, str], list[WordSpan]] = {}

    @cached_property
    def folded(self) -> list[str]:
        return [word.casefold() for word in self.words]

    def text(self, span: WordSpan) -> str:
        written = self._flat[self._matches[span[0]].start() : self._matches[span[1] - 1].end()]
        return " ".join(written.replace('"', "").split())

    @cached_property
    def _reach(self) -> list[int]:
        """For each word, the furthest that a figure which starts there could extend."""
        possible = {word for word in set(self.words) if _may_be_in_figure(word)}
        reach, end = [], len(self.words)
        for at in reversed(range(len(self.words))):
            end = end if self.words[at] in possible else at
            reach.append(min(end, at + LONGEST_FIGURE))
        return reach[::-1]

    def read(self, span: WordSpan) -> TypedValue | None:
        start, end = span
        if end > self._reach[start] or self.folded[start] in _LINKS or self.folded[end - 1] in _LINKS:
            return None
        if (text := self.text(span)) not in self._read and len(self._read) < _MOST_READINGS:
            self._read[text] = read_figure(text)
        return self._read.get(text)

    def widest(self, span: WordSpan, kind: str) -> WordSpan:
        """The whole of the figure that a span is part of: "twenty-six" for its "six"."""
        best, (start, end) = span, span
        for first in range(max(0, end - LONGEST_FIGURE), start + 1):
            # "a third" may be a share, or the start of "a third day".
            if first < start and self.folded[first] in ("a", "an"):
                continue
            for last in range(end, self._reach[first] + 1):
                reading = self.read((first, last)) if last - first > best[1] - best[0] else None
                if reading and family(reading.kind) == family(kind):
                    best = (first, last)
        return best

    def readings(self, kind: str, within: WordSpan | None = None) -> list[WordSpan]:
        """Every figure of this kind, in order."""
        spans: list[WordSpan] = []
        at, end = within or (0, len(self.words))
        while at < end:
            for last in range(self._reach[at], at, -1):
                if (reading := self.read((at, last))) and family(reading.kind) == family(kind):
                    spans += [(at, last)] * (reading.kind == kind)
                    at = last - 1
                    break
            at += 1
        return spans

    def occurrences(self, figure: Figure) -> list[WordSpan]:
        return self.places(figure.text, figure.kind)

    def places(self, text: str, kind: str) -> list[WordSpan]:
        """Where these words stand as a figure of their own."""
        if (text, kind) not in self._places:
            self._places[text, kind] = self._find(Prose(text).folded, kind)
        return self._places[text, kind]

    def _find(self, wanted: list[str], kind: str) -> list[WordSpan]:
        spans = [
            (at, at + len(wanted))
            for at, word in enumerate(self.folded)
            if wanted and word == wanted[0] and self.folded[at : at + len(wanted)] == wanted
        ]
        if kind in ("list", "text"):
            return spans
        return [span for span in spans if self.read(span) and self.widest(span, kind) == span]

    def locate(self, figure: Figure) -> WordSpan | None:
        spans = self.occurrences(figure)
        if figure.occurrence is None:
            return spans[0] if len(spans) == 1 else None
        return spans[figure.occurrence - 1] if figure.occurrence <= len(spans) else None


def candidates(
    figure: Figure, prose: Prose, within: WordSpan | None = None, kind: str = ""
) -> list[WordSpan]:
    """Figures of the same kind, less the pronoun "I", the word "a" and references such as "rule 15"."""
    return [
        span
        for span in prose.readings(kind or figure.kind, within)
        if (read_roman(figure.text) or not re.fullmatch("[IVXLCDM]", prose.text(span)))
        and (not span[0] or prose.folded[span[0] - 1] not in ("rule", "rules", "proposal"))
    ]


def misplaced(figures: Iterable[Figure], prose: Prose) -> Iterator[str]:
    """A complaint for each figure that has no one place in the prose."""
    for figure in figures:
        count, about = len(prose.occurrences(figure)), f'The figure {figure.name} is "{figure.text}"'
        if not count:
            others = [prose.text(span) for span in prose.readings(figure.kind)]
            hint = f' Did you mean "{others[0]}"?' if len(others) == 1 else did_you_mean(figure.text, others)
            yield f"{about}, which is not in the rule's text.{hint}"
        elif figure.occurrence is None and count > 1:
            yield f'{about}, which the rule has {count} times. Say which, as in: the first "{figure.text}".'
        elif (figure.occurrence or 1) > count:
            yield f"{about}, which the rule has only {'once' if count == 1 else f'{count} times'}."
