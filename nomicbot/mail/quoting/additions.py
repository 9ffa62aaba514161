"""Finds what a reply added to the earlier message that it repeats, by comparing the two."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, groupby

from nomicbot.mail.quoting.marking import BareLine, mark_lines
from nomicbot.mail.quoting.tidying import tidied
from nomicbot.reading.lines import Line, Mark

# Programs change spacing, punctuation and links as they quote. They leave words and emoji alone.
_WORD = re.compile("[^\\W_]++|[\u2600-\u27bf\U0001f300-\U0001faff]")
_TARGET = re.compile(r"[<(\[](?:https?://|cid:)\S++|\[image: [^\[\]]*+\]|mailto:\S++")
_ADDRESS = re.compile(r"\w@\w|https?://|www\.")
_TELLING = 20  # Characters of a line that could not be the same by chance.
_MOST_LEAPS = 200


@dataclass
class _Comparison:
    """Goes down a reply, and keeps its place in the words that were sent."""

    sent: str
    whole_lines: frozenset[str]
    line_ends: frozenset[int]
    place: int = 0
    matched: int = 0
    leaps: int = 0
    changed: dict[int, list[Line]] = field(default_factory=dict)  # By the reply's line.
    _pending: list[tuple[int, Line, str]] = field(default_factory=list)  # With the part that was repeated.

    def take(self, index: int, line: Line, words: str, following: str) -> None:
        """`following` are the words of the next line that has any."""
        if not words:
            if self.matched:
                self._pending.append((index, line, ""))
            return
        # A lone "FOR" is not the start of a line "FOR AGAINST" unless the rest of that follows.
        sure = len(words) >= _TELLING or self.place + len(words) in self.line_ends
        repeats = self.sent.startswith(words if sure else words + (following or "\0"), self.place)
        found = self.place if repeats else -1
        if found < 0 and len(words) >= _TELLING and self.leaps < _MOST_LEAPS:
            self.leaps += 1
            found = self.sent.find(" " + words, self.place)
            found += found >= 0
        if found >= 0:
            self._settle(whole=found == self.place)
            self.changed[index] = [Line(line.text, Mark.QUOTED)]
            self.place, self.matched = found + len(words), self.matched + len(words)
        else:
            added, head = self._split(line)
            if self.matched:
                self._pending.append((index, added, head))

    def _split(self, line: Line) -> tuple[Line, str]:
        """An answer may be typed at the end of a line that was sent."""
        head = ""
        for word in _WORD.finditer(line.text):
            if len(head) >= _TELLING and head in self.whole_lines:
                self._settle(whole=True)
                self.place, self.matched = self.place + len(head), self.matched + len(head)
                return type(line)(line.text[word.start() :], line.mark), line.text[: word.start()].rstrip()
            if not self.sent.startswith(f"{word[0]} ", self.place + len(head)):
                break
            head += f"{word[0]} "
        return line, ""

    def finish(self) -> None:
        # Lists and gateways also write below a message, and nearly always give an address.
        for stop, (_, line, _) in enumerate(self._pending):
            if _ADDRESS.search(line.text):
                while stop and self._pending[stop - 1][1].text.strip():
                    stop -= 1
                del self._pending[stop:]
                break
        self._settle(whole=self.place == len(self.sent))

    def _settle(self, *, whole: bool) -> None:
        """Lines between two that were sent. They are the sender's if nothing is missing there."""
        pending, self._pending = self._pending, []
        if not any(_words(line.text) for _, line, _ in pending):
            return
        for index, line, head in pending:
            if line.mark is Mark.NEW and not head:
                continue
            if "mailto:" in line.text or (not whole and _words(line.text) in self.whole_lines):
                mark = Mark.QUOTED
            else:
                # Behind quote marks it may as well have been pasted from someone else's letter.
                mark = Mark.NEW if whole and isinstance(line, BareLine) else Mark.UNCERTAIN
            self.changed[index] = [*([Line(head, Mark.QUOTED)] if head else []), BareLine(line.text, mark)]


def with_additions(lines: Sequence[Line], versions: Iterable[str]) -> list[Line]:
    """The reply, marked again. `versions` are the earlier message's text, in each way that it may show."""
    history = [(index, line) for index, line in enumerate(lines) if line.mark is not Mark.NEW]
    reply = history or list(enumerate(lines))
    words = [_words(line.text) for _, line in reply]
    following = [*accumulate(reversed(words), lambda below, own: own or below, initial="")][-2::-1]
    comparisons = []
    for sent in versions:
        whole = [*filter(None, map(_words, sent.split("\n")))]
        comparison = _Comparison("".join(whole), frozenset(whole), frozenset(accumulate(map(len, whole))))
        for (index, line), own, below in zip(reply, words, following, strict=True):
            comparison.take(index, line, own, below)
        comparison.finish()
        # With no sign of a quote, a few lines may have been copied in order to be used.
        least = _TELLING if history else max(5 * _TELLING, 0.8 * len(comparison.sent))
        if comparison.matched >= least:
            comparisons.append(comparison)
    if not comparisons:
        return list(lines)
    changed = max(comparisons, key=lambda comparison: comparison.matched).changed
    marked: list[Line] = []
    found = (each for index, line in enumerate(lines) for each in changed.get(index, [line]))
    for added, run in groupby(found, lambda line: isinstance(line, BareLine) and line.mark is Mark.NEW):
        # An addition may have a signature or a quote of its own.
        part = list(run)
        marked += tidied(mark_lines("\n".join(line.text for line in part))) if added else part
    return marked


def _words(text: str) -> str:
    return "".join(f"{word} " for word in _WORD.findall(_TARGET.sub(" ", text)))
