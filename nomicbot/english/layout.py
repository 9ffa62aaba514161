"""The shape of a rule's text: paragraphs, lists, items, sentences and lines, as spans of it."""

import re
from dataclasses import dataclass

Span = tuple[int, int]

MARKER = re.compile(r"(?:[-*•+]|\(?([0-9]{1,3}|[A-Za-z]|[ivx]{2,4})[.)])[ \t]+(?=\S)")
_STOP = re.compile(r"""[.!?]["'”’)\]]*(?=\s+["'“‘(\[]*(?P<next>[A-Za-z0-9*-]))""")
_ABBREVIATION = re.compile(r"\b(?:e\.g|i\.e|cf|vs|viz|syn|approx|Mrs?|Ms|Dr|Prof|St|No)$")
# A full stop after one of these may or may not end a sentence.
_MAYBE_SHORT = re.compile(r"(?<![\w'’])(?:[A-Z]|\w\.\w|etc|incl|min|max|pts?|Jr|Sr|Mt|Rd|Ave|Sq)$")


@dataclass(frozen=True)
class ListItem:
    span: Span  # With its marker and everything nested in it.
    label: str | None
    indent: int


def trimmed(text: str, start: int, end: int) -> Span:
    """A span without the spacing at its ends."""
    part = text[start:end]
    return min(end, end - len(part.lstrip())), max(start, start + len(part.rstrip()))


def indent_at(text: str, at: int) -> int:
    """The indent of the line that holds an offset."""
    line = text[text.rfind("\n", 0, at) + 1 : at + 1]
    return len(line) - len(line.lstrip(" "))


def starts_line(text: str, at: int) -> bool:
    """Whether only spacing comes before an offset on its line."""
    return not text[text.rfind("\n", 0, at) + 1 : at].strip()


def lines(text: str, within: Span) -> list[Span]:
    """The lines that are not blank, trimmed."""
    return [trimmed(text, *line.span()) for line in re.compile(r"\S.*").finditer(text, *within)]


def blocks(text: str, within: Span) -> list[Span]:
    """What blank lines separate."""
    spans, at = [], within[0]
    for gap in re.compile(r"\n[ \t]*\n\s*").finditer(text, *within):
        spans.append(trimmed(text, at, gap.start()))
        at = gap.end()
    return [span for span in [*spans, trimmed(text, at, within[1])] if span[0] < span[1]]


def paragraphs(text: str, within: Span) -> list[Span]:
    """Blocks, with each list or indented passage joined to the block that introduces it."""
    spans: list[Span] = []
    for start, end in blocks(text, within):
        nested = spans and indent_at(text, start) > indent_at(text, spans[-1][0])
        listed = spans and MARKER.match(text, start) and not MARKER.match(text, spans[-1][0])
        if nested or listed:
            spans[-1] = (spans[-1][0], end)
        else:
            spans.append((start, end))
    return spans


def items(text: str, within: Span) -> list[ListItem]:
    """List items at every depth, in order."""
    found: list[ListItem] = []
    unfinished: list[int] = []
    last = within[0]
    for start, end in lines(text, within):
        indent = indent_at(text, start)
        parted = text.count("\n", last, start) > 1
        marker = MARKER.match(text, start) if starts_line(text, start) else None
        # A wrapped line can begin with "2. " or "- " too.
        if marker and not (parted or unfinished or last == within[0] or text[last - 1] in ":.;"):
            marker = None
        while unfinished and (marker or parted) and found[unfinished[-1]].indent >= indent:
            unfinished.pop()
        if marker and len(unfinished) < 20:
            unfinished.append(len(found))
            found.append(ListItem((start, end), marker[1], indent))
        for n in unfinished:
            found[n] = ListItem((found[n].span[0], end), found[n].label, found[n].indent)
        last = end
    return found


def outermost(found: list[ListItem]) -> list[ListItem]:
    """The items that are inside no other."""
    top: list[ListItem] = []
    for item in found:
        if not top or item.span[0] >= top[-1].span[1]:
            top.append(item)
    return top


def lists(text: str, within: Span) -> list[Span]:
    """Each run of items with nothing between them."""
    spans: list[Span] = []
    for item in outermost(items(text, within)):
        if spans and not text[spans[-1][1] : item.span[0]].strip():
            spans[-1] = (spans[-1][0], item.span[1])
        else:
            spans.append(item.span)
    return spans


def sentences(text: str, within: Span, eager: bool = False) -> list[Span]:
    """With `eager`, every full stop that might end a sentence does."""
    spans = []
    for start, end in blocks(text, within):
        if marker := MARKER.match(text, start):
            start = marker.end()
        for stop in _STOP.finditer(text, start, end):
            before = text[max(start, stop.start() - 12) : stop.start()]
            short, small = _MAYBE_SHORT.search(before), stop["next"].islower()
            if (short and small) or ((short or small) and not eager) or before.endswith("."):
                continue
            if not _ABBREVIATION.search(before) and not _numbers_item(text, start, stop.start()):
                spans.append(trimmed(text, start, stop.end()))
                start = stop.end()
        spans.append(trimmed(text, start, end))
    return spans


def _numbers_item(text: str, start: int, stop: int) -> bool:
    """Whether a full stop is that of "2." in a list. A wrapped line can begin with "it." too."""
    before = text[max(start, stop - 60) : stop]
    return bool(re.search(r"(?:^|[:.;,]|\band|\bor)\s*\n\s*(?:[0-9]{1,3}|[A-Za-z]|[ivx]{2,4})$", before))
