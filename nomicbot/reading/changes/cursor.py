"""A position in the skeleton, from which the shared engine's patterns are matched."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from nomicbot.english.numbers import read_numeral
from nomicbot.reading.changes.draft import Draft, DraftRule
from nomicbot.reading.changes.skeleton import Quoted, Script
from nomicbot.reading.changes.vocabulary import Flags, pattern
from nomicbot.reading.engine.page import TokenPage
from nomicbot.reading.engine.patterns import Pattern, SlotReader
from nomicbot.reading.lines import Line


class SkeletonCursor:
    """It knows the game's flags and the rules so far, since titles and figures are read against them."""

    def __init__(self, script: Script, draft: Draft, flags: Flags) -> None:
        self.script, self.draft, self.flags = script, draft, flags
        self.page = TokenPage([Line(script.skeleton.replace("\n", " "))])
        self.page.memo[SkeletonCursor] = self
        self.at = 0
        self.last_named: DraftRule | None = None  # By a condition.
        self.spent: set[str] = set()  # The marks of texts that were read out of turn.

    def read(self, form: Pattern) -> dict[str, Any] | None:
        """The slots of a pattern that comes next. "matched" holds all its words."""
        found = form.match(self.page, self.page.position(self.at))
        if not found or found.end == found.start:
            return None
        self.at = self.page.ends[found.end - 1]
        return {"matched": self.page.flat(found.start, found.end), **found.slots}

    def faces(self, form: Pattern) -> bool:
        return form.match(self.page, self.page.position(self.at)) is not None

    def ends_line(self) -> bool:
        return self.script.skeleton[self.at : self.at + 1] in "\n\f"

    def sentence_end(self) -> int:
        end = pattern(
            r"(?<!\b(?-i:[A-Z]))[.!?](?= (?!(?-i:[a-z]))|$)|\f|\n(?=new rule|<verb>|enact)|$"
        ).search(self.script.skeleton, self.at + 1)
        return end.end() if end else len(self.script.skeleton)

    def sees(self, source: str) -> re.Match[str] | None:
        skeleton = self.script.skeleton
        return pattern(source).match(skeleton, self.at + skeleton[self.at : self.at + 1].isspace())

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

    def number(self, lead: str = "") -> int | None:
        start = self.at
        found = self.take(rf"{lead}#?(?P<figure><number>)")
        number = found and read_numeral(found["figure"])
        if number is None:
            self.at = start
        return number


def slot(read: Callable[[SkeletonCursor], object]) -> SlotReader:
    """Lets a reader of a phrase fill a pattern's slot. It returns None where there is no such phrase."""

    def ways(page: TokenPage, at: int) -> Iterator[tuple[int, object]]:
        cursor: SkeletonCursor = page.memo[SkeletonCursor]
        kept, cursor.at = cursor.at, page.starts[at]
        try:
            value, end = read(cursor), page.position(cursor.at)
        finally:
            cursor.at = kept
        if value is not None:
            yield end, value

    return ways
