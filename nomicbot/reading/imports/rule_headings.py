"""Finds the lines of a published ruleset at which rules begin."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from nomicbot.english.numbers import read_numeral

SEPARATOR = re.compile(r"\s*(?:([-=_*~#+—─═])(?: ?\1){2,}|-=[-=]+|=-[-=]+|```\w*)\s*")
MARKDOWN_HEADING = re.compile(r" {0,3}(#{1,6})\s+\S")
SECTION = re.compile(
    r"[\s#*_=\[-]*(?:(?:part|section)\s+)?(?:(?:[IVX]+|[0-9]+|[A-Z])[.):]\s+)?(?:the\s+)?(?:initial\s+)?"
    r"(?P<kind>(?:im|non-?)?(?:mutable|fundamental)|normal|ordinary|regular|other)(?:\s+rules)?"
    r"(?:\s*\([^()]*\))?[\s#*_=:\]-]*",
    re.IGNORECASE,
)
_HEADING = re.compile(
    r"(?P<indent> *)(?P<hashes>#{1,6} *)?(?P<bullet>[-*+•] +)?(?P<bold>\*\*|__|\*(?=\w))?"
    r"(?P<word>(?i:rule) *(?:#|[Nn]o\. *|[Nn]umber +)?|§ *)?"
    r"(?P<number>[0-9]{1,9}|(?<![A-Za-z])[IVXLCDM]{1,15})(?:/(?P<revision>[0-9]{1,9}))?"
    r"(?![^\W_]|[.,:/-][0-9]|['’])(?P<tail>.*)"
)
_TAIL = re.compile(
    r"(?P<early>\.(?= *[(\[][^()\[\]]*[)\]] *(?:$|[A-Z:*])))?"
    r"(?P<marks>(?: *(?:\([^()]{2,200}\)|\[[^\[\]]{2,200}\]))*)"
    r"(?P<stop> *(?::|\\?\.|\)|[-–—]+(?= |$)|[–—]))?(?P<gap> *)(?P<rest>.*)"
)
_INTRODUCTION = re.compile(
    r"(?i)[\s#*_]*(?:(?:and |so )?here(?:'s|’s| is| are) )?(?:the |our )?(?:initial |current )?"
    r"rule(?:s| ?set)[\s:*_#]*"
)
_VERB = re.compile(
    r"(?:and|or|of|to|in|is|was|has|does|shall|should|must|may|can|cannot|will|says|states|takes|applies|"
    r"notwithstanding)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class RuleHeading:
    at: int  # Index into the lines.
    number: int
    revision: int | None
    marks: tuple[str, ...]  # What stands in brackets after the number.
    rest: str  # A title, or the start of the text.
    bold_title: str
    indent: int
    level: int  # Of a Markdown heading; 0 for none.
    named: bool  # It begins with the word "Rule".
    roman: bool
    bold: bool
    stop: str  # What parts the number from the rest: punctuation, "  ", " " or nothing.
    fresh: bool  # It begins a paragraph.

    @property
    def family(self) -> tuple[bool, int, bool]:
        return self.named, self.level, self.bold


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def find_headings(lines: Sequence[str]) -> tuple[list[RuleHeading], list[RuleHeading]]:
    """The headings of the rules, and the lines that came near to being one.

    A ruleset keeps to one style, so a line is judged against the style that prevails.
    """
    found = [heading for at in range(len(lines)) if (heading := _read_heading(lines, at))]
    styled = _in_prevailing_style(found, lines)
    if not styled:
        return [], []
    if not styled[0].named and not styled[0].level:
        styled = _without_lists(_without_opening_list(styled, lines))
    chosen = _without_wrapped_references(_without_index(styled, lines), lines)
    taken = {heading.at for heading in chosen}
    numbers = {heading.number for heading in chosen}
    near = [h for h in found if h.named and h.fresh and h.at not in taken and h.number not in numbers]
    return chosen, near


def _read_heading(lines: Sequence[str], at: int) -> RuleHeading | None:
    match = _HEADING.match(lines[at].replace("\xa0", " ").lstrip("\u200b\u200e\u2060"))
    if not match or SECTION.fullmatch(lines[at]):
        return None
    number = read_numeral(match["number"])
    tail, inside = match["tail"], ""
    if match["hashes"]:
        tail = re.sub(r" #+$", "", tail)
    if match["bold"]:
        inside, closed, after = tail.partition(match["bold"])
        if not closed:
            return None
        tail = inside + after
    parts = _TAIL.fullmatch(tail)
    if number is None or parts is None:
        return None
    rest = parts["rest"]
    stop = (parts["stop"] or parts["early"] or "").strip(" \\") or (parts["gap"][:2] if rest else "")
    if rest and not stop:
        return None
    if not (match["word"] or match["hashes"] or match["bold"] or match["revision"]) and (
        not stop.strip() or (rest and not parts["gap"] and not rest[0].isupper())
    ):
        return None
    # In "Rule 5 (Hats) says", or "Rule 5 says", the rule is the subject of a sentence.
    if stop == " " and not match["hashes"] and not match["bold"] and _VERB.match(rest):
        return None
    title_ends = max(0, len(inside) - parts.start("rest"))
    title, rest = rest[:title_ends], rest[title_ends:]
    verbatim = match["revision"] and stop == ":" and not match["hashes"]
    if not title and not verbatim and (bold := re.match(r"(\*\*|__)(.{1,100}?)\1(?=$|[.:]| +[^a-z])", rest)):
        title, rest = bold[2], rest[bold.end() :]
    before = lines[at - 1] if at else ""
    return RuleHeading(
        at=at,
        number=number,
        revision=int(match["revision"]) if match["revision"] else None,
        marks=tuple(mark.strip() for mark in re.findall(r"[(\[](.*?)[)\]]", parts["marks"])),
        rest=rest.lstrip(" .:-–—") if title else rest,
        bold_title=title.strip(" .:"),
        indent=len(match["indent"]),
        level=(match["hashes"] or "").count("#"),
        named=bool(match["word"]),
        roman=match["number"].isalpha(),
        bold=bool(match["bold"]),
        stop=stop,
        fresh=bool(match["hashes"])
        or not before.strip()
        or any(kind.fullmatch(before) for kind in (SEPARATOR, SECTION, _INTRODUCTION))
        or bool(MARKDOWN_HEADING.match(before)),
    )


def _in_prevailing_style(found: list[RuleHeading], lines: Sequence[str]) -> list[RuleHeading]:
    sure = [h for h in found if not _reads_as_sentence(h)]
    revised = [h for h in sure if h.named and h.revision is not None and h.fresh]
    named = [h for h in sure if h.named and (h.fresh or h.rest)]
    marked = [h for h in sure if not h.named and (h.level or h.bold)]
    bare = [h for h in sure if not h.named and not h.level and not h.bold]
    # "1. Voting" may head a section of rules 101 and on; "Rule 5." may open a line of rule 204.
    if bare and marked and len(marked) < len(bare) and max(h.number for h in marked) < bare[0].number:
        marked = []
    others = marked or _without_lists(_without_opening_list(bare, lines))
    if named and len(others) > 2 * len(named) and others[0].at < named[0].at < others[-1].at + 20:
        named = []
    if revised and sum(h.fresh and h.indent <= revised[0].indent for h in named) > 2 * len(revised):
        revised = []
    models = revised or named or marked or [h for h in bare if not h.roman] or bare
    if not models:
        return []
    starts = [h for h in models if h.fresh] or models
    # An index, or a list in a rule, is often indented further than the rules.
    indents = Counter(h.indent for h in starts)
    margin = min(i for i, count in indents.items() if count > 1 or i >= starts[0].indent or len(starts) < 4)
    models = [h for h in models if h.indent <= margin + 1]
    family = Counter(h.family for h in models).most_common(1)[0][0]
    stop = Counter(h.stop for h in models if h.family == family).most_common(1)[0][0]
    first = next(h for h in models if h.family == family)
    numbers = Counter(h.number for h in models)

    def fits(h: RuleHeading) -> bool:
        if h.indent > margin + (0 if revised else 1) or h.named != first.named:
            return False
        if not h.named:
            same_stop = h.stop == stop or bool(h.level or h.bold) or h.number >= 100
            return h.family == family and same_stop and (first.roman or not h.roman)
        if revised and h.revision is None:
            alone = h.at + 1 < len(lines) and not lines[h.at + 1].strip()
            return h.fresh and alone and h.stop in (":", "") and h.number not in numbers
        if _reads_as_sentence(h):
            return stop == " " and h.fresh and h.number not in numbers
        if h.family != family and not (h.level or h.bold):
            return False
        return h.stop != " " or stop == " " or numbers[h.number] == 1

    return [h for h in found if fits(h)]


def _reads_as_sentence(heading: RuleHeading) -> bool:
    return heading.stop == " " and heading.rest[:1].islower() and not heading.level and not heading.bold


def _without_opening_list(headings: list[RuleHeading], lines: Sequence[str]) -> list[RuleHeading]:
    """Drops numbered remarks in the chatter above the rules."""
    for index, heading in enumerate(headings):
        if heading.number == index + 1:
            continue
        between = lines[headings[index - 1].at + 1 : heading.at]
        announced = any(_INTRODUCTION.fullmatch(line) or SECTION.fullmatch(line) for line in between)
        above = lines[: headings[0].at]
        begun = any(_INTRODUCTION.fullmatch(line) or SECTION.fullmatch(line) for line in above)
        restarts = heading.number in (100, 101) or (announced and heading.number in (0, 1))
        return headings[index:] if 0 < index < 20 and restarts and not begun else headings
    return headings


def _without_lists(headings: list[RuleHeading]) -> list[RuleHeading]:
    """Drops the items of numbered lists that look just like rules: runs that count from 1 again."""
    kept: list[RuleHeading] = []
    index = 0
    while index < len(headings):
        end = index
        if kept and kept[-1].number >= 1:
            while end < len(headings) and headings[end].number == end - index + 1:
                end += 1
            following = kept[-1].number + 1
            resumes = end < len(headings) and headings[end].number == following
            # Items 1 and 2 of rule 2 run straight on into rule 3, unless another 3 follows them.
            if end - index >= following > 2 and not resumes:
                items, onward = headings[index + following - 2], headings[index + following - 1]
                if onward.fresh or not kept[-1].fresh or items.indent > onward.indent:
                    end = index + following - 1
        if end - index >= 2:
            index = end
        else:
            kept.append(headings[index])
            index += 1
    return kept


def _without_wrapped_references(headings: list[RuleHeading], lines: Sequence[str]) -> list[RuleHeading]:
    """Drops lines such as "Rule 5. Then" that only wrapping has brought to the margin."""
    spaced = sum(h.fresh for h in headings) * 2 > len(headings) + 1
    uses = Counter(h.number for h in headings)
    kept: list[RuleHeading] = []
    for heading in headings:
        before = lines[heading.at - 1].rstrip("*_\"'”’)]")
        # Wrapping leaves a full line behind it, so a short one was ended on purpose.
        ended = before.endswith((".", "!", "?", ":")) or len(before) < 50
        unique = uses[heading.number] == 1
        follows = not kept or heading.number == kept[-1].number + 1
        if heading.fresh or heading.bold or (heading.revision is not None and heading.stop == ":"):
            kept.append(heading)
        elif spaced:
            if unique and (follows or (ended and heading.named)):
                kept.append(heading)
        elif ended or (unique and follows):
            kept.append(heading)
    return kept


def _without_index(headings: list[RuleHeading], lines: Sequence[str]) -> list[RuleHeading]:
    """Drops a table of contents: headings with no text under them that all come again."""
    last = {heading.number: heading for heading in headings}
    count = 0
    for heading, following in pairwise(headings):
        again = last[heading.number]
        empty = not any(line.strip() for line in lines[heading.at + 1 : following.at])
        repeated = " ".join(lines[again.at : again.at + 2])
        if again is heading or not (empty or count) or (heading.bold_title or heading.rest) not in repeated:
            break
        count += 1
    return headings[count:] if count > 1 else headings
