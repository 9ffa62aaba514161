"""The line of a ballot that an answer stands under."""

import re
from typing import NamedTuple

from nomicbot.english import signposts
from nomicbot.reading.engine.page import TokenPage
from nomicbot.reading.lines import Mark

_HEADING = re.compile(
    r"""[\s>*=\#/|-]{0,20}(?:
        # Proposal 12: Hats
        (?i:(?:\[\w+\]\ )?(?:Proposal|Prop\.?|P)\ ?(?:No\.\ ?|\#|ID:?\ )?)(\d{1,9})(?:/\d+)?
            (?:\s*[:(\["“–—-]|,?\s+by\ |,\s+[A-Z"“]|\s\s|\s*$)
        # ID: 12, or Number 12:
      | (?i:(?:ID|Number):\s*|Number\ (?=\d+:\s*$))(\d{1,9}):?\s*(?:$|\()
        # A row of a table: a number, then columns and not the rest of a sentence.
      | (\d{3,6})[a-z]?[*~^+!&\#]{0,2}
            (?:\s\s|\t|\||:\s|\s[^a-z\s]|\s\S+\s+\d|\s.*\s\d\.\d\s|\s.*[^\s.]\s\s+\S)
    )""",
    re.VERBOSE,
)
# A sentence that is about the vote on a proposal, and does not merely mention one.
_ANNOUNCEMENT = re.compile(
    r"(?i)\b(?:decision (?:[a-z]+ ){1,4}|distribute |vot(?:e|es|ing) (?:(?:on|for|against|present) ){1,2})"
    r"(?:proposal |P)#?(\d{1,9})\b(?!\s*(?:-|,|and)\s*\d)"
)
# Quoted by itself, a row needs no columns.
_LONE_ROW = re.compile(r"\s*(\d{4,6}) \D*[^\d.?!]$")
_TALK = re.compile(r".*(\?|wrote:)\s*$|\W*I (vote|think)\b|\W*(FOR|AGAINST)\W*$")
_BYLINE = re.compile(r"\(by(?:\s|$)")
_RULE = re.compile(r"[>\s]*([-=_*~])\1{9,}\s*$")
# What follows one of these lines is about the whole ballot, or is no part of it.
_NEW_PART = re.compile(
    rf"""(?:>\ ?)*(?:
        # A heading
        (?!{re.escape(signposts.READING)}|(?:FOR|AGAINST|PRESENT)\b)[A-Z][A-Z\ ]{{2,40}}[A-Z]:?\s*$
      | (?:{re.escape(signposts.TO_VOTE)}|Reply\ with|{re.escape(signposts.FOR_A_SECRET_VOTE)})\ .
      | --\s*$
    )""",
    re.VERBOSE,
)
_NEWS = re.compile(r"(?:> ?)*(?:- \S|Rule \S+/\d)")  # The bot ends its mail with what else has happened.
_LONGEST_LINE = 200
_NEARBY = 40  # Lines.


class BallotHeading(NamedTuple):
    """The proposal that an answer stands under, and how surely."""

    numbers: tuple[int, ...]  # Of every heading in the quoted lines. The last is the nearest.
    direct: bool = True  # Nothing is quoted between it and the answer.
    discussed: bool = False  # Somebody's comment is.
    several: bool = False  # It may answer another proposal of the ballot, or all of them.
    copied: bool = False  # The sender wrote the heading out, with no quote marks.

    @property
    def number(self) -> int:
        return self.numbers[-1]


def _number(line: str) -> int | None:
    found = _HEADING.match(line[:_LONGEST_LINE])
    return int(found[found.lastindex or 0]) if found else None


class _HeadingLine(NamedTuple):
    """A quoted line that looks like a heading."""

    passage: int
    row: int
    number: int
    margin: int
    kind: int  # Which branch of _HEADING it fits.
    signed: bool  # "(by Alice)" follows, as on the bot's own ballots.


_NAMED, _ROW = 1, 3


def _has_ended(below: list[str], signed: bool) -> bool:
    """The lines below a heading go on past the end of its proposal."""
    rules = [row for row, line in enumerate(below) if _RULE.match(line)]
    # One rule may underline the heading, and two may fence the text.
    if len(rules) % 2 and rules != [0]:
        return True
    return any(_NEW_PART.match(line) or (signed and _NEWS.match(line)) for line in below)


def _mentioned(lines: list[str]) -> BallotHeading | None:
    """The one proposal that lines with no heading are about."""
    if len(lines) == 1 and (row := _LONE_ROW.match(lines[0])):
        return BallotHeading((int(row[1]),), discussed=True)
    announced = {*map(int, _ANNOUNCEMENT.findall(" ".join(" ".join(lines[-6:]).split())))}
    return BallotHeading((*announced,), direct=False, discussed=True) if len(announced) == 1 else None


def heading_below(page: TokenPage, at: int) -> bool:
    """The next quoted line is a heading."""
    seams, passage = page.seams, page.passage(at)
    # No seam stands for the lines that are quoted at the foot of a letter.
    first = seams[passage].first if passage < len(seams) else seams[-1].last if seams else 0
    quoted = (line.text for line in page.lines[first : first + _NEARBY] if line.mark is Mark.QUOTED)
    page.spend(5)
    return _number(next(filter(str.strip, quoted), "")) is not None


class QuotedBallot:
    """The headings among a page's quoted lines. Each passage is read once, and only when it is needed."""

    def __init__(self, page: TokenPage) -> None:
        self._page = page
        self._quoted: dict[int, list[str]] = {}  # By passage.
        self._nearest: dict[int, BallotHeading | None] = {}  # Likewise.
        self._known: list[_HeadingLine] = []
        self._passages_read = 0
        self._model: _HeadingLine | None = None  # The first that is signed.

    def heading_above(self, at: int, answered: int = -1) -> BallotHeading | None:
        """The heading, quoted or copied, under which a position stands, unless it is `answered` already."""
        page = self._page
        if at and page.breaks[at] and not page.over(at - 1):
            start = page.line_start(at - 1)
            if page.words[start] == "proposal" and (number := _number(page.flat(start, at))) is not None:
                return BallotHeading((number,), copied=True)
        passage = page.passage(at)
        # A remark may have been written between the heading and the rest of the proposal.
        for above in range(passage, max(passage - 3, 0), -1):
            if above < passage and above <= answered:
                break
            if above not in self._nearest:
                self._nearest[above] = self._quoted_heading(above)
            heading = self._nearest[above]
            if heading and above < passage:
                known = self._headings(passage)
                several = heading.several or (bool(known) and self._in_doubt(passage, known))
                return heading._replace(direct=False, discussed=True, several=several)
            if heading:
                return heading
        return None

    def _lines(self, passage: int) -> list[str]:
        if passage not in self._quoted:
            self._quoted[passage] = [
                line[:_LONGEST_LINE] for line in self._page.quoted(passage) if line.strip()
            ]
            self._page.spend(10 + len(self._quoted[passage]))
        return self._quoted[passage]

    def _headings(self, passage: int) -> list[_HeadingLine]:
        """Those of every passage down to this one, less the lines of a proposal's text that look like one."""
        for unread in range(self._passages_read + 1, passage + 1):
            self._passages_read, lines = unread, self._lines(unread)
            for row, line in enumerate(lines):
                if not (found := _HEADING.match(line)):
                    continue
                kind, margin, model = found.lastindex or 0, len(line) - len(line.lstrip()), self._model
                signed = kind == _NAMED and any(_BYLINE.search(near) for near in lines[row : row + 2])
                if model and (margin > model.margin + 1 or (kind == _ROW and margin >= model.margin)):
                    continue
                self._known.append(_HeadingLine(unread, row, int(found[kind]), margin, kind, signed))
                if signed and not model:
                    self._model = self._known[-1]
        self._page.spend(len(self._known) // 16)
        return [line for line in self._known if line.passage <= passage]

    def _in_doubt(self, passage: int, known: list[_HeadingLine]) -> bool:
        """Among several proposals, the nearest heading may not be the one that is answered."""
        page, last = self._page, known[-1]
        alone = all(line.number == last.number for line in known)
        if alone and not heading_below(page, page.position(page.seams[passage - 1].offset)):
            return False
        below = self._lines(last.passage)[last.row + 1 :]
        below += [line for later in range(last.passage + 1, passage + 1) for line in self._lines(later)]
        page.spend(len(below))
        signed = [line.number for line in known if line.signed]
        # One proposal's text may cite another. A true heading has its byline next.
        unsigned = bool(below) and not any(_BYLINE.search(line) for line in below[:3])
        if signed and last.kind == _NAMED and not last.signed and (last.number < signed[-1] or unsigned):
            return True
        return _has_ended(below, bool(signed))

    def _quoted_heading(self, passage: int) -> BallotHeading | None:
        page, lines, known = self._page, self._lines(passage), self._headings(passage)
        found = [line for line in known if line.passage == passage]
        if not found:
            return None if any(line.signed for line in known) else _mentioned(lines)
        # A line of a proposal's own text may look like a heading, but is indented further.
        least = min(line.margin for line in found)
        found = [line for line in found if line.margin <= least + 1]
        numbers = tuple(line.number for line in found)
        below = lines[found[-1].row + 1 :]
        last_word = next((line.mark for line in reversed(page.lines[-20:]) if line.text.strip()), None)
        quotes_more = last_word is Mark.QUOTED or any(seam.last > seam.first for seam in page.seams[1:9])
        several = passage == 1 and not quotes_more and len(below) > 1 and len(set(numbers)) > 1
        several = several or self._in_doubt(passage, known[: known.index(found[-1]) + 1])
        return BallotHeading(numbers, not below, any(_TALK.match(line) for line in below), several)
