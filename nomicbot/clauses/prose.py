"""Finds figures in a rule's prose."""

import re
from functools import cached_property

from nomicbot.clauses.figures import Figure, Reading, read_figure
from nomicbot.clauses.values import MONTHS, WEEKDAYS
from nomicbot.english.numbers import NUMBER_WORDS, read_ordinal, read_roman
from nomicbot.english.text import flatten

Span = tuple[int, int]  # of words

# A minus sign belongs to its number, but the hyphen in "1-6" does not.
_WORD = re.compile(
    r"\d{4}-\d\d-\d\d|(?:(?<![\w)-])[-−])?\d+(?:[.:/]\d+|,\d{3}(?!\d))*[^\W\d]*|[^\W\d]+|[^\s\"]"
)
_OPENERS = NUMBER_WORDS | {"a", "an", "half", "quarter", "minus", "negative", "noon", "midnight"}
_OPENERS |= {name.lower() + s for name in WEEKDAYS for s in ("", "s")}
_OPENERS |= {name[:length].lower() for name in MONTHS for length in (3, 9)}
_FAMILIES = {"share": "number", "ordinal": "number", "calendar day": "date"}
LONGEST_FIGURE = 9


def family(kind: str) -> str:
    return _FAMILIES.get(kind, kind)


class Prose:
    """Prose as words and marks. Wrapping and double quotation marks are left out."""

    def __init__(self, text: str) -> None:
        # Mail clients break lines after hyphens.
        self._flat = re.sub(r"(?<=[^\W\d]-) (?=[^\W\d])", "", flatten(text))
        self._matches = list(_WORD.finditer(self._flat))
        self.words = [match[0] for match in self._matches]
        self._read: dict[Span, Reading | None] = {}

    @cached_property
    def folded(self) -> list[str]:
        return [word.casefold() for word in self.words]

    def text(self, span: Span) -> str:
        written = self._flat[self._matches[span[0]].start() : self._matches[span[1] - 1].end()]
        return " ".join(written.replace('"', "").split())

    def read(self, span: Span) -> Reading | None:
        if span not in self._read:
            first, last = self.words[span[0]], self.words[span[1] - 1]
            opens = first[-1].isdigit() or first[0].isdigit() or first.lower() in _OPENERS
            opens = opens or bool(read_ordinal(first) or read_roman(first))
            closes = last[-1].isalnum() or last == "%"
            self._read[span] = read_figure(self.text(span)) if opens and closes else None
        return self._read[span]

    def widest(self, span: Span, kind: str) -> Span:
        """The whole of the figure that a span is part of: "twenty-six" for its "six"."""
        best, (start, end) = span, span
        for first in range(max(0, end - LONGEST_FIGURE), start + 1):
            # "a third" may be a share, or the start of "a third day".
            if first < start and self.folded[first] in ("a", "an"):
                continue
            for last in range(end, min(len(self.words), first + LONGEST_FIGURE) + 1):
                reading = self.read((first, last)) if last - first > best[1] - best[0] else None
                if reading and family(reading.kind) == family(kind):
                    best = (first, last)
        return best

    def readings(self, kind: str, within: Span | None = None) -> list[Span]:
        """Every figure of this kind, in order."""
        spans: list[Span] = []
        at, end = within or (0, len(self.words))
        while at < end:
            for last in range(min(len(self.words), at + LONGEST_FIGURE), at, -1):
                if (reading := self.read((at, last))) and family(reading.kind) == family(kind):
                    spans += [(at, last)] * (reading.kind == kind)
                    at = last - 1
                    break
            at += 1
        return spans

    def occurrences(self, figure: Figure) -> list[Span]:
        return self.places(figure.text, figure.kind)

    def places(self, text: str, kind: str) -> list[Span]:
        """Where these words stand as a figure of their own."""
        wanted = Prose(text).folded
        spans = [
            (at, at + len(wanted))
            for at, word in enumerate(self.folded)
            if wanted and word == wanted[0] and self.folded[at : at + len(wanted)] == wanted
        ]
        if kind in ("list", "text"):
            return spans
        return [span for span in spans if self.read(span) and self.widest(span, kind) == span]

    def locate(self, figure: Figure) -> Span | None:
        spans = self.occurrences(figure)
        if figure.occurrence is None:
            return spans[0] if len(spans) == 1 else None
        return spans[figure.occurrence - 1] if figure.occurrence <= len(spans) else None
