"""A position in the skeleton, from which the shared engine's patterns are matched."""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from typing import Any

from nomicbot.english.numbers import read_numeral, read_place, read_whole
from nomicbot.reading.changes.draft import Draft, DraftRule
from nomicbot.reading.changes.script import Quoted, Script
from nomicbot.reading.changes.vocabulary import Flags, regex
from nomicbot.reading.engine import slots
from nomicbot.reading.engine.page import TokenPage
from nomicbot.reading.engine.patterns import Match, Pattern, SlotReader
from nomicbot.reading.lines import Line

Found = dict[str, Any]
_OTHER_PLACES = {"final": -1, "opening": 1, "only": 0, "sole": 0}


PhraseReader = Callable[["SkeletonCursor"], object]  # It returns None where there is no such phrase.


class Form:
    """A pattern over the skeleton, with any types of slot that it needs besides the common ones."""

    def __init__(self, source: str, **phrases: PhraseReader) -> None:
        self.pattern, self.phrases = Pattern(source), phrases


class SkeletonCursor:
    """It knows the game's flags and the rules so far, since titles and figures are read against them."""

    def __init__(self, script: Script, draft: Draft, flags: Flags) -> None:
        self.script, self.draft, self.flags = script, draft, flags
        self.page = TokenPage([Line(script.skeleton.replace("\n", " "))])
        self.at = 0
        self.last_named: DraftRule | None = None  # By a condition.
        self.searches = 0  # Of the whole ruleset, for a figure.
        self.spent: set[str] = set()  # The marks of texts that were read out of turn.
        self._readers: dict[PhraseReader, SlotReader] = {}  # The page fills a slot once for each reader.

    def _reader_of(self, form: Form, kind: str) -> SlotReader:
        if not (read := form.phrases.get(kind) or _PHRASES.get(kind)):
            return _PAGE_SLOTS.get(kind, _passed)
        if read not in self._readers:
            self._readers[read] = partial(self._fill, read)
        return self._readers[read]

    def _fill(self, read: PhraseReader, page: TokenPage, at: int) -> list[tuple[int, object]]:
        kept, self.at = self.at, page.starts[at]
        try:
            return [] if (value := read(self)) is None else [(page.position(self.at), value)]
        finally:
            self.at = kept

    def match(self, form: Form, at: int | None = None) -> Match | None:
        """A form that comes next, or stands at an offset. The cursor stays where it is."""
        start = self.page.position(self.at if at is None else at)
        return form.pattern.match(self.page, start, reader_of=partial(self._reader_of, form))

    def read(self, form: Form, fits: Callable[[Found], object] = bool) -> Found | None:
        """The slots of a pattern that comes next, if they fit. "matched" holds all its words."""
        self.page.steps = 0  # A match is bounded, and so is the number of instructions.
        match = self.match(form)
        if not match or match.end == match.start:
            return None
        found = {"matched": self.page.flat(match.start, match.end), **match.slots}
        if not fits(found):
            return None
        self.at = self.page.ends[match.end - 1]
        return found

    def follows(self, source: str, at: int | None = None) -> bool:
        at = self.at if at is None else at
        return bool(regex(f"(?:{source}) ?$").search(self.script.skeleton[max(0, at - 80) : at]))

    def ends_line(self) -> bool:
        return self.script.skeleton[self.at : self.at + 1] in "\n\f"

    def sentence_end(self) -> int:
        end = regex(r"(?<!\b(?-i:[A-Z]))[.!?](?= (?!(?-i:[a-z]))|$)|\f|\n(?=new rule|<verb>|enact)|$").search(
            self.script.skeleton, self.at + 1
        )
        return end.end() if end else len(self.script.skeleton)

    def sees(self, source: str) -> re.Match[str] | None:
        skeleton = self.script.skeleton
        return regex(source).match(skeleton, self.at + skeleton[self.at : self.at + 1].isspace())

    def take(self, source: str) -> re.Match[str] | None:
        if found := self.sees(source):
            self.at = found.end()
        return found

    def text(self, lead: str = "") -> Quoted | None:
        found = self.take(rf"{lead}[,:]? ?(?P<quoted><text>)")
        if found and found["quoted"] in self.spent:
            self.at = found.start()
            return None
        return self.script.quoted(found["quoted"]) if found else None

    def number(self) -> int | None:
        start = self.at
        found = self.take("#?(<number>)")
        number = found and read_numeral(found[1])
        if number is None:
            self.at = start
        return number


def term(source: str, value: Callable[[str], object] = str) -> PhraseReader:
    """A slot for one of the vocabulary's terms, or for a look at what comes next."""
    return lambda cursor: (found := cursor.take(source)) and value(found[0])


def _unit(word: str) -> str:
    word = word.lower().removesuffix("s")
    if not regex("<unit>").fullmatch(word):
        return "text"
    if word.startswith("sub") or word.endswith("list"):
        return "subitem" if word.startswith("sub") else "list"
    return word if word in ("paragraph", "sentence", "line") else "item"


def _amount(page: TokenPage, at: int) -> Iterator[tuple[int, Fraction]]:
    return ((end, Fraction(value)) for end, value in slots.number(page, at) if not page.written(at).isupper())


def _passed(page: TokenPage, at: int) -> list[tuple[int, bool]]:
    """A slot with no type, as <every>, only says which way was taken."""
    return [(at, True)]


_PAGE_SLOTS: dict[str, SlotReader] = {"amount": _amount, "word": slots.word}
_PHRASES: dict[str, PhraseReader] = {
    "quoted": SkeletonCursor.text,  # With any comma or colon before it.
    "mark": lambda cursor: cursor.sees("<text>") and cursor.text(),
    "clause": term("<clause>"),
    "serial": SkeletonCursor.number,
    "few": term(r"(?:two|three|four|five|[2-9])\b", read_whole),
    "ordinal": term(r"<ordinal>\b", lambda word: _OTHER_PLACES.get(word.lower(), read_place(word))),
    "unit": term(r"<unit>\b", _unit),
    "units": term(r"<unit>s\b", _unit),
    "wording": term(r"<wording>\b", _unit),
    # A title with no marks around it.
    "capitals": term(
        r"(?-i:(?!The rule)[A-Z][\w'!&-]*(?: (?:(?:of|the|and|&) )*[A-Z][\w'!&-]*){0,7})"
        r"(?=[.:,)]|$| \(| rule\b| <text>)",
        lambda words: Quoted(words, "word"),
    ),
}
