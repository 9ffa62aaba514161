"""The line of a ballot that an answer stands under."""

import re
from typing import NamedTuple

from nomicbot.reading.grammar.forms import Context
from nomicbot.reading.grammar.page import Page
from nomicbot.reading.lines import Mark

_HEADING = re.compile(
    r"""[\s>*=\#/|-]{0,20}(?:
        # Proposal 12: Hats
        (?i:(?:\[\w+\]\ )?(?:Proposal|Prop\.?|P)\ ?(?:No\.\ ?|\#|ID:?\ )?)(\d{1,9})(?:/\d+)?
            (?:\s*[:(\["“–—-]|,?\s+by\ |,\s+[A-Z"“]|\s\s|\s*$)
        # ID: 12
      | (?i:ID|Number):\s*(\d{1,9})\s*(?:$|\()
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
_LONGEST_LINE = 200


class Heading(NamedTuple):
    numbers: tuple[int, ...]  # Of every heading in the quoted lines. The last is the nearest.
    direct: bool = True  # Nothing is quoted between it and the answer.
    discussed: bool = False  # Somebody's comment is.
    several: bool = False  # The answer stands under a whole ballot of several proposals.
    copied: bool = False  # The sender wrote the heading out, with no quote marks.

    @property
    def number(self) -> int:
        return self.numbers[-1]


def _number(line: str) -> int | None:
    found = _HEADING.match(line[:_LONGEST_LINE])
    return int(found[found.lastindex or 0]) if found else None


def _quoted_heading(page: Page, passage: int) -> Heading | None:
    lines = [line[:_LONGEST_LINE] for line in page.quoted(passage) if line.strip()]
    page.spend(10 + len(lines))
    found = [(n, number) for n, line in enumerate(lines) if (number := _number(line)) is not None]
    if not found and len(lines) == 1 and (row := _LONE_ROW.match(lines[0])):
        return Heading((int(row[1]),), discussed=True)
    if not found:
        announced = set(_ANNOUNCEMENT.findall(" ".join(" ".join(lines[-6:]).split())))
        return Heading((int(announced.pop()),), direct=False, discussed=True) if len(announced) == 1 else None
    # A line of a proposal's own text may look like a heading, but is indented further.
    margins = {n: len(lines[n]) - len(lines[n].lstrip()) for n, _ in found}
    least = min(margins.values())
    found = [(n, number) for n, number in found if margins[n] <= least + 1]
    numbers = tuple(number for _, number in found)
    below = lines[found[-1][0] + 1 :]
    last_word = next((line.mark for line in reversed(page.lines[-20:]) if line.text.strip()), None)
    at_the_foot = passage == 1 and last_word is not Mark.QUOTED and not any(
        seam.last > seam.first for seam in page.seams[1:9]
    )  # fmt: skip
    several = at_the_foot and len(below) > 1 and len(set(numbers)) > 1
    return Heading(numbers, not below, any(_TALK.match(line) for line in below), several)


def heading_above(context: Context, at: int) -> Heading | None:
    page = context.page
    if at and page.breaks[at] and not page.over(at - 1):
        start = page.line_start(at - 1)
        if page.words[start] == "proposal" and (number := _number(page.flat(start, at))) is not None:
            return Heading((number,), copied=True)
    passage = page.passage(at)
    # A remark may have been written between the heading and the rest of the proposal.
    for above in range(passage, max(passage - 3, 0), -1):
        if above < passage and above <= context.answered:
            break
        if ("heading", above) not in page.memo:
            page.memo["heading", above] = _quoted_heading(page, above)
        heading: Heading | None = page.memo["heading", above]
        if heading:
            return heading if above == passage else heading._replace(direct=False, discussed=True)
    return None
