"""A letter's own text as tokens. A position is the index of a token."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Container, Hashable, Sequence
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from textwrap import dedent
from typing import Any, NamedTuple

from nomicbot.english.enclosures import Enclosures
from nomicbot.english.spelling import one_slip_from
from nomicbot.english.text import blank_invisible, straighten
from nomicbot.reading.engine.limits import LONGEST_TEXT, LONGEST_UNCERTAIN, MOST_STEPS, PastLimit
from nomicbot.reading.lines import Line, Mark, new_text

SEAM = "\0"  # The token that stands for a run of quoted lines, or for a change of mark.
TOKEN = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?|[0-9]+(?:\.[0-9]+)?|([-=~*_#/`+.—])\1{2,}|--|\S")
_WRAPPED_WIDTH = 55
_LOOKAHEAD = 8


def vocabulary(words: str) -> frozenset[str]:
    """A set of words, from a list with spaces between them."""
    return frozenset(words.split())


def tokens(text: str) -> list[str]:
    """A text's words and marks, as a page would hold them."""
    return [token[0].lower() for token in TOKEN.finditer(straighten(text))]


DASHES = vocabulary("- -- – —")
_ABBREVIATIONS = vocabulary("st mr mrs ms dr prof mt rd vs cf jr sr")
_SENTENCE_OPENERS = vocabulary("i the this that it we you please thanks thank also and but if so")
# No sentence ends with one of these, so the next line goes on with it.
_DANGLING = vocabulary(
    """a an the my your our their his her its eir of to that which whether if unless when and or than with
    by from in at as is are was were be would could should might may can will must not say says said write
    type send saying i because rule rules cfj proposal"""
)
_DETERMINERS = vocabulary("a an the my your our their his her its eir that this")


class Seam(NamedTuple):
    offset: int
    first: int  # The quoted lines are lines[first:last].
    last: int
    uncertain: bool  # Of the text that follows.


class TokenPage:
    """The words and marks of some lines, with their layout, and a meter of the work spent on them."""

    def __init__(self, lines: Sequence[Line], game_names: Sequence[str] = ()) -> None:
        self.lines, self.game_names = lines, game_names
        self.seams: list[Seam] = []
        self.text = self._join(lines)
        self.plain = blank_invisible(straighten(self.text))
        self.words: list[str] = []  # In lower case.
        self.starts: list[int] = []
        self.ends: list[int] = []
        self.breaks: list[int] = []  # Before each token: 0 on one line, 1 a new line, 2 a new paragraph.
        self._split()
        self._enclosures = Enclosures(self.text)
        self.steps = 0
        self.commands: Container[str | None] = ()  # The words with which the game's phrases begin.
        self.keywords: frozenset[str] = frozenset()  # Those of them that their phrases write in capitals.
        # The ways that each reader has found to fill a slot at a position, since many patterns ask.
        self.fillings: dict[tuple[Hashable, int], list[tuple[int, Any]]] = {}
        self._quoted_above: dict[int, tuple[str, ...]] = {}  # By passage.

    @cached_property
    def new_text(self) -> str:
        """What the sender is sure to have written. `text` has the uncertain lines too."""
        return new_text(self.lines)

    def _join(self, lines: Sequence[Line]) -> str:
        parts: list[str] = []
        size = first = last = new = 0
        room = LONGEST_UNCERTAIN
        for mark, group in groupby(lines, itemgetter(1)):
            run = list(group)
            last += len(run)
            if mark is Mark.QUOTED:
                continue
            text = "\n".join([line.text for line in run]).replace(SEAM, " ")
            if mark is Mark.UNCERTAIN:
                text = text[:room]
                room -= len(text)
            elif (new := new + len(text) + 1) > LONGEST_TEXT:
                raise PastLimit(f"The letter has more than {LONGEST_TEXT:,} characters of new text.")
            if last > len(run) or mark is Mark.UNCERTAIN:
                self.seams.append(Seam(size, first, last - len(run), mark is Mark.UNCERTAIN))
                text = f"{SEAM}\n{text}"
            parts.append(text)
            size += len(text) + 1
            first = last
        return "\n".join(parts)

    def _split(self) -> None:
        plain, words, breaks, end = self.plain, self.words, self.breaks, 0
        last = SEAM
        for token in TOKEN.finditer(plain):
            start, word = token.start(), token[0].lower()
            lines = 2 if SEAM in (word, last) else plain.count("\n", end, start)
            breaks.append(lines if lines < 2 else 2)
            end, last = token.end(), word
            words.append(word)
            self.starts.append(start)
            self.ends.append(end)
        self.size = len(words)
        self.word_set = set(words)
        # Empty tokens after the last let every reader look a little ahead, and at position -1.
        words += [""] * _LOOKAHEAD
        breaks += [2] * _LOOKAHEAD
        self.starts += [len(plain)] * _LOOKAHEAD
        self.ends += [len(plain)] * _LOOKAHEAD

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MOST_STEPS:
            raise PastLimit("The letter is too long or too tangled to read. Send it in smaller parts.")

    # Tokens

    def written(self, at: int) -> str:
        return self.plain[self.starts[at] : self.ends[at]]

    def is_word(self, at: int) -> bool:
        return self.words[at][:1].isalnum()

    def in_capitals(self, at: int) -> bool:
        return len(self.words[at]) > 1 and self.written(at).isupper()

    def capitalised(self, at: int) -> bool:
        return self.written(at)[:1].isupper()

    def begins_command(self, at: int) -> bool:
        return self.words[at] in self.commands and self.in_capitals(at)

    def misspells_command(self, at: int) -> tuple[str, ...]:
        """The commands that a word in capitals, at the start of a line, may be a slip for."""
        if not (self.breaks[at] and self.in_capitals(at)) or self.words[at] in self.commands:
            return ()
        self.spend(len(self.keywords) // 4)
        return one_slip_from(self.words[at], self.keywords)

    def glued(self, at: int) -> bool:
        """No space lies between this token and the one before."""
        return 0 < at < self.size and self.starts[at] == self.ends[at - 1]

    def position(self, offset: int) -> int:
        """The first token that starts at or after a character."""
        return min(bisect_left(self.starts, offset), self.size)

    def closing(self, at: int) -> int | None:
        """Where a brace or a double quotation mark closes."""
        offset = self._enclosures.blocks.get(self.starts[at])
        return None if offset is None else self.position(offset)

    def over(self, at: int) -> bool:
        """The passage has ended: quoted lines come next, or nothing."""
        return self.words[at] in ("", SEAM)

    # Text

    def flat(self, start: int, end: int) -> str:
        """Tokens as one line."""
        if end <= start:
            return ""
        return " ".join(self.text[self.starts[start] : self.ends[end - 1]].replace(SEAM, "").split())

    def exact(self, start: int, end: int) -> str:
        """Tokens as they were written, less the margin that all their lines share."""
        if end <= start:
            return ""
        left, right = self.starts[start], self.ends[end - 1]
        if self.breaks[start]:
            left = self.text.rfind("\n", 0, left) + 1
        self.spend((right - left) // 50)
        parts = []
        # A line of a proposal that begins with ">" was taken for a quote. Put it back.
        for seam in self.seams[self._seams_before(left - 1) : self._seams_before(right - 1)]:
            parts.append(self.text[left : seam.offset])
            parts += [f"> {line.text}\n" for line in self.lines[seam.first : seam.last]]
            left = seam.offset + 2
        text = "".join([*parts, self.text[left:right]])
        return (dedent(text) if text[:1] in " \t" else text).strip("\n")

    # Passages

    def _seams_before(self, offset: int) -> int:
        return bisect_right(self.seams, offset, key=itemgetter(0))

    def passage(self, at: int) -> int:
        """How many seams lie above a position."""
        return self._seams_before(self.starts[at]) if self.seams else 0

    def uncertain(self, start: int, end: int) -> bool:
        first, last = self.passage(start), self.passage(max(start, end - 1))
        return any(seam.uncertain for seam in self.seams[max(first - 1, 0) : last])

    def quoted(self, passage: int) -> list[str]:
        """The quoted lines directly above a passage."""
        if not passage:
            return []
        seam = self.seams[passage - 1]
        self.spend((seam.last - seam.first) // 4)
        return [line.text for line in self.lines[seam.first : seam.last]]

    def quoted_below(self, at: int) -> list[str]:
        """The lines that a reply at the top of a letter answers."""
        below = self.seams[self.passage(at) :][:1]
        lines = self.lines[below[0].first :] if below else self.lines
        self.spend(len(lines) // 4)
        return [line.text for line in lines if line.mark is Mark.QUOTED]

    def all_quoted_above(self, at: int) -> tuple[str, ...]:
        passage = self.passage(at)
        if passage not in self._quoted_above:
            self.spend(passage)
            self._quoted_above[passage] = tuple(line for n in range(passage + 1) for line in self.quoted(n))
        return self._quoted_above[passage]

    def passage_end(self, at: int) -> int:
        passage = self.passage(at)
        if self.over(at):
            return at
        return self.position(self.seams[passage].offset) if passage < len(self.seams) else self.size

    # Lines and sentences

    def line_start(self, at: int) -> int:
        start = at
        while not self.breaks[start]:
            start -= 1
        self.spend((at - start) // 4)
        return start

    def line_end(self, at: int, gap: int = 1) -> int:
        end = min(at + 1, self.size)
        while self.breaks[end] < gap:
            end += 1
        self.spend(1 + (end - at) // 4)
        return end

    def paragraph_end(self, at: int) -> int:
        return self.line_end(at, gap=2)

    def wraps(self, at: int) -> bool:
        """This token begins a line only because the line before was full."""
        if self.breaks[at] != 1 or not self.is_word(at):
            return False
        before, small = self.words[at - 1], self.written(at)[0].islower()
        if before in _DANGLING and not self.breaks[at - 1] and self.written(at - 1).islower():
            return True
        if not small or self.stops(at - 1):
            return False
        return self.after_full_line(at) or self.words[at] in _DETERMINERS

    def column(self, offset: int) -> int:
        return offset - self.plain.rfind("\n", 0, offset) - 1

    def after_full_line(self, at: int) -> bool:
        """The line above this token is long enough for a mail client to have wrapped it."""
        return self.column(self.ends[at - 1]) >= _WRAPPED_WIDTH

    def abbreviates(self, at: int) -> bool:
        """This is the full stop of an initial or an abbreviation."""
        if self.words[at] != "." or not self.glued(at):
            return False
        before = self.words[at - 1]
        if len(before) == 1 and before.isalpha():
            if self.words[at - 2] == "." and self.glued(at - 1):
                return True
            return self.capitalised(at - 1) and not self.glued(at - 1)
        return before in _ABBREVIATIONS

    def stops(self, at: int) -> bool:
        """This token ends a sentence."""
        word, after = self.words[at], at + 1
        if word not in (".", "!", "?", "…") and not word.startswith("..."):
            return False
        if self.glued(after) and self.is_word(after):
            return False
        if self.abbreviates(at):
            if self.words[at - 2] == "." and self.written(at - 1).islower():  # "e.g." and "i.e."
                return False
            opens = self.words[after] in _SENTENCE_OPENERS and self.capitalised(after)
            return opens or bool(self.breaks[after]) or self.in_capitals(after)
        return True

    def ends_sentence(self, at: int) -> bool:
        """Nothing more of the sentence or line is left."""
        return (self.breaks[at] > 0 and not self.wraps(at)) or self.stops(at)
