"""A published ballot, as the proposals on it.

    ----------------------------------------
    Proposal 063 - Title [Enactment]

    The text.

A web page or a mail client may have run all its lines together.
"""

import re
from dataclasses import dataclass
from textwrap import dedent

from nomicbot.english.text import shorten
from nomicbot.errors import Mistake
from nomicbot.reading.encodings import unix_lines

# A table in a proposal has dashes too, but shorter, or joined to a "+" or "|".
_RULE = re.compile(r"(?<!\S)(?:-{20,}|={20,}|_{20,})(?!\S)")
_START = re.compile(r"\s*(?i:proposal)\s+#?([0-9]{1,9})\b")
_HEADING = re.compile(
    r"(?:/[0-9]+)?\s*(?:[-–—:.]+\s*)?(?P<title>(?:[^\n]|\n(?!\n)){0,300}?)\s*"
    r"\[(?P<type>(?i:enact|amend|repeal|other|multiple|transmut|action)[^\[\]]{0,60})\]"
)
_OTHER_HEADING = re.compile(r"\s*[-–—:]+ *(?P<title>[^\n]{0,200}?) *\[(?P<type>[A-Z][\w, /-]{0,40})\]")
_UNTYPED_HEADING = re.compile(r" *(?:[-–—:]+ *(?P<title>[^\n]{0,200}))?(?P<type>)\n")
_LINE_HEADING = re.compile(r"^(?=Proposal +[0-9]+ +[-–—] .*\[[^\n\[\]]+\] *$)", re.MULTILINE)
_AUTHOR = re.compile(
    r"\s*(?:\((?i:(?:proposed |submitted )?by) +([^()\n]{1,80})\)"
    r"|(?i:(?:author|proposer|proponent|by|from): *|(?:proposed|submitted) by:? +)([^\n]{1,80}?)\.? *\n)"
    r"| +(?:\(([^()\n]{1,80})\)|by ([^\n]{1,80}?)) *\n"
)


@dataclass(frozen=True)
class BallotItem:
    """One proposal on a published ballot."""

    number: int
    title: str
    type: str  # As written: "Enactment", "Other, Multiple"; "" when the heading gives none.
    text: str  # With its comments.
    author: str | None = None


def read_ballot(text: str) -> tuple[BallotItem, ...]:
    """The proposals in order. What stands above the first, or below the closing rule, is left out."""
    text = "\n".join(line.rstrip() for line in unix_lines(text).replace("\xa0", " ").split("\n"))
    rules = list(_RULE.finditer(text))
    openings = [rule for rule in rules if _START.match(text, rule.end())]
    # Only a rule as long as those between proposals can close the last one.
    width = min((len(rule[0]) for rule in openings), default=60)
    bounds = [(rule.start(), rule.end()) for rule in openings]
    bounds = bounds or [(line.start(), line.start()) for line in _LINE_HEADING.finditer(text)]
    if _START.match(text) and (not bounds or text[: bounds[0][0]].strip()):
        bounds.insert(0, (0, 0))
    if not bounds:
        raise Mistake(
            'No proposals were found. Each begins under a line of dashes: "Proposal 63 - Title [Enactment]".'
        )
    closings = (rule.start() for rule in rules if rule.start() > bounds[-1][1] and len(rule[0]) >= width)
    ends = [start for start, _ in bounds[1:]] + [next(closings, len(text))]
    items: dict[int, BallotItem] = {}
    for (_, start), end in zip(bounds, ends, strict=True):
        item = _read_item(text[start:end])
        if item.number in items:
            raise Mistake(
                f'Proposal {item.number} is on the ballot twice, as "{items[item.number].title}" '
                f'and "{item.title}". Renumber or remove one.'
            )
        items[item.number] = item
    return tuple(items.values())


def _read_item(text: str) -> BallotItem:
    start = _START.match(text)
    assert start is not None
    number, rest = int(start[1]), text[start.end() :]
    heading = _HEADING.match(rest) or _OTHER_HEADING.match(rest) or _UNTYPED_HEADING.match(rest)
    if heading and "\n" in heading[0] and text.startswith("\n") and rest[heading.end() :][:1] not in "\n":
        # The ballot has its line breaks, so brackets in the middle of a later line belong to the text.
        heading = _UNTYPED_HEADING.match(rest) if len(rest.partition("\n")[0]) < 40 else heading
    if heading is None:
        raise Mistake(
            f'The title of proposal {number} cannot be told from its text: "{shorten(text)}". '
            "Put its type after the title, as in [Enactment]."
        )
    rest, author = rest[heading.end() :], None
    if credit := _AUTHOR.match(rest):
        rest, author = rest[credit.end() :], next(name for name in credit.groups() if name)
    first, _, others = rest.partition("\n")
    body = (f"{first.strip()}\n{others}" if first.strip() and not credit else dedent(rest)).strip()
    if (underline := _RULE.match(body)) is not None:
        body = dedent(body[underline.end() :]).strip()
    if not body:
        raise Mistake(f"Proposal {number} has a heading but no text.")
    title, kind = (" ".join((heading[part] or "").split()) for part in ("title", "type"))
    return BallotItem(number, title, kind, body, author)
