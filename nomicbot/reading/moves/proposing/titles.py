"""A proposal's title, and the heading lines such as "Author: Alice" that stand above its text."""

import re
from dataclasses import dataclass, field

from nomicbot.reading.engine import enclosures
from nomicbot.reading.engine.page import TokenPage
from nomicbot.reading.engine.patterns import Pattern

LONGEST_TITLE = 30  # In tokens.
FIELD = Pattern(
    r"""([proposal] (<title=title>|<title=name>)|<title=proposal>|<index=ai>|<index=adoption index>|ii|id
    |interest index|author|authors|proposer|(co-author|co-authors|coauthor|coauthors) [\(s\)]|type|chamber
    |[proposal] (<text=text>|<text=body>)) (:|=)"""
)
_INDEX_NAME = r"(?:AI|adoption\s+index)\s{0,3}(?:[=:-]|of|is)?\s{0,3}"
_INDEX = re.compile(rf"\b{_INDEX_NAME}(\d+(?:\.\d+)?)", re.IGNORECASE)
_INDEX_LINE = re.compile(rf"[(\[]?{_INDEX_NAME}\d.{{0,50}}", re.IGNORECASE)
_AFTER_TITLE = re.compile(rf"[ ,(\[]{{1,4}}(?:{_INDEX_NAME}|II ?[=:-]? ?)\d.*", re.IGNORECASE)
_FRAMED = re.compile(r"\[([^][]+)\]|([=*#_~-]+) ?(\w.*?) ?\2")
_INSTRUCTION = re.compile(
    r"(in|enact|create|add|amend|repeal|replace|change|renumber|make|append|insert|delete|remove)\b"
    r".*(\b(rule|rules|r)\s?\d|\b(a|new|following)\b.*\brule\b)",
    re.IGNORECASE,
)


@dataclass
class Head:
    title: str | None = None
    details: dict[str, str] = field(default_factory=dict)

    def note_index(self, text: str) -> None:
        if index := _INDEX.search(text[:1000]):
            self.details.setdefault("adoption index", index[1])

    def take_title(self, page: TokenPage, start: int, end: int) -> None:
        line = page.flat(start, min(end, start + 2 * LONGEST_TITLE))[:400]
        self.note_index(line)
        quoted = enclosures.block(page, start)
        if quoted and (
            quoted.end >= end or not page.is_word(quoted.end) or page.words[quoted.end] in ("ai", "by")
        ):
            line = page.flat(quoted.first, min(quoted.last, start + 2 * LONGEST_TITLE))
        line = _AFTER_TITLE.sub("", line).strip(" ,")
        if framed := _FRAMED.fullmatch(line):
            line = framed[1] or framed[3]
        self.title = self.title or line or None


def has_index(page: TokenPage, start: int, end: int) -> bool:
    return _AFTER_TITLE.search(page.flat(start, min(end, start + 2 * LONGEST_TITLE))[:400]) is not None


def instructs(page: TokenPage, start: int, end: int) -> bool:
    """The words read as a rule change, and so are text and no title."""
    return _INSTRUCTION.match(page.flat(start, min(end, start + 20))[:200]) is not None


def opens_text(page: TokenPage, at: int) -> bool:
    return page.words[at] == "{" or enclosures.is_rule(page, at)


def _line_end(page: TokenPage, at: int, end: int) -> int:
    stop = min(page.line_end(at), end)
    return next((p for p in range(at + 1, stop) if page.words[p] == "{" and page.words[p - 1] != ":"), stop)


def is_field(page: TokenPage, at: int) -> bool:
    return bool(
        FIELD.match(page, at) or _INDEX_LINE.fullmatch(page.flat(at, min(page.line_end(at), at + 30)))
    )


def read_fields(page: TokenPage, head: Head, at: int, end: int) -> int:
    """Take lines such as "Title: Hats" and "(AI=2)", and return where the next line begins."""
    first = at
    while at < end:
        stop, label = _line_end(page, at, end), FIELD.match(page, at)
        if page.words[at] == "proposal" and stop == at + 1 < end:
            pass
        elif not is_field(page, at):
            # A heading line of any name may stand between two that are known.
            colon = next((p for p in range(at + 1, min(at + 5, stop - 1)) if page.words[p] == ":"), None)
            if (
                at == first
                or not colon
                or stop >= end
                or page.breaks[stop] > 1
                or not FIELD.match(page, stop)
            ):
                break
            head.details[page.flat(at, colon).lower()] = page.flat(colon + 1, stop)
        elif not label or "index" in label.slots:
            head.note_index(page.flat(at, stop))
        elif "text" in label.slots:
            return label.end
        elif "title" in label.slots:
            head.take_title(page, label.end, stop)
        else:
            head.details[page.flat(at, label.end - 1).lower()] = page.flat(label.end, stop)
        at = stop
    return at


def read_title_line(page: TokenPage, head: Head, at: int, end: int) -> int:
    """A short line above the text is its title. One that may also be part of the text is left in it."""
    if head.title is not None or opens_text(page, at) or at >= end:
        return at
    quoted = enclosures.quotation(page, at)
    if quoted and quoted.last - quoted.first <= LONGEST_TITLE and quoted.end < end:
        after = quoted.end + (page.words[quoted.end] == ":")
        if after > quoted.end or opens_text(page, after):
            head.take_title(page, at, quoted.end)
            return after
    stop = _line_end(page, at, end)
    if stop >= end or stop - at > 20 or (quoted and quoted.end > stop):
        return at
    if page.words[stop - 1] in (".", ":", ",", ";") or (quoted and page.words[quoted.last - 1] == "."):
        return at
    indexed = has_index(page, at, stop)
    if not indexed and instructs(page, at + bool(quoted), stop):
        return at
    underlined = enclosures.is_rule(page, stop) and page.breaks[stop] == 1
    marked = opens_text(page, stop) or is_field(page, stop) or indexed
    if marked or (instructs(page, stop, end) and not page.wraps(stop)):
        head.take_title(page, at, stop)
        closed = underlined and (found := enclosures.ruled(page, stop)) and found.end <= end
        return stop + (underlined and not closed)
    if (
        page.breaks[stop] > 1
        and stop - at < 10
        and end - stop > (3 if quoted else 6)
        and page.words[stop] != "i"
    ):
        head.take_title(page, at, stop)
        return stop if quoted else at
    return at


def read_head(page: TokenPage, head: Head, at: int, end: int) -> int:
    """Take everything that stands above the text, and return where the text begins."""
    at = read_fields(page, head, at, end)
    after = read_title_line(page, head, at, end)
    return read_fields(page, head, after, end) if after > at else at
