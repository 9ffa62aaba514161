"""Finding a proposal's title, heading lines and text."""

import re
from dataclasses import dataclass, field

from nomicbot.reading.grammar import enclosures
from nomicbot.reading.grammar.page import Page, vocabulary
from nomicbot.reading.grammar.patterns import Pattern

_TITLED = Pattern("(titled|entitled|called|named|[with] [the] (title|name) [of|is]) [:]")
_FIELD = Pattern(
    r"""(<title=title>|<title=name>|<title=proposal> [title|name]|<index=ai>|<index=adoption index>|ii|id
    |interest index|author|authors|proposer|(co-author|co-authors|coauthor|coauthors) [\(s\)]|type|chamber|class
    |<text=text>|<text=body>|<text=proposal text>) (:|=)"""
)
_INDEX = re.compile(r"\b(?:AI|adoption\s+index)\s{0,3}(?:[=:-]|of|is)?\s{0,3}(\d+(?:\.\d+)?)", re.IGNORECASE)
_AFTER_TITLE = re.compile(
    r"[ ,(\[]{1,4}(?:AI|II|adoption index)\b\s?[=:\d-].*|[ ,(\[]{1,4}AI \d.*", re.IGNORECASE
)
_INSTRUCTION = re.compile(
    r"(enact|create|add|amend|repeal|replace|change|renumber|make|append|insert|delete|remove)\b"
    r".*(\b(rule|rules|r)\s?\d|\b(a|new|following)\b.*\brule\b)",
    re.IGNORECASE,
)
_NOT_A_TITLE = vocabulary("the this these a an that to we as and with it for following")
_LONGEST_TITLE = 30
_LONGEST_INTRODUCTION = 120


@dataclass
class Body:
    start: int = 0
    end: int = 0
    text: str = ""
    title: str | None = None
    details: dict[str, str] = field(default_factory=dict)
    enclosed: bool = True
    unclosed: bool = False


def signs_off(page: Page, at: int) -> bool:
    """A signature begins here: "--" alone, or a dash and a name on the last line."""
    if page.words[at] not in ("--", "-", "—") or not page.breaks[at]:
        return False
    if page.breaks[at + 1]:
        return page.words[at] != "-"
    end = page.line_end(at)
    return (
        end - at < 5
        and page.over(end)
        and (page.breaks[at] > 1 or page.words[at] == "--")
        and page.glued(at + 1)
    )


def open_end(page: Page, start: int, *enders: Pattern) -> int:
    """Where text with no closing mark ends: at a quote, a signature, or a sentence that opens with an ender."""
    at = start
    while not page.over(at) and not signs_off(page, at):
        if at > start and (page.breaks[at] or page.stops(at - 1) or page.words[at - 1] in ('"', "}")):
            if any(ender.match(page, at) for ender in enders):
                break
        inner = enclosures.block(page, at) if page.words[at] in ("{", '"') else None
        at = inner.end if inner and page.passage(at) == page.passage(inner.last) else at + 1
    page.spend(at - start)
    return at


def _note_index(body: Body, text: str) -> None:
    if index := _INDEX.search(text[:1000]):
        body.details.setdefault("adoption index", index[1])


def _take_title(page: Page, body: Body, start: int, end: int) -> None:
    line = page.flat(start, end)[:400]
    _note_index(body, line)
    quoted = enclosures.quotation(page, start)
    if quoted and (
        quoted.end >= end or not page.is_word(quoted.end) or page.words[quoted.end] in ("ai", "by")
    ):
        line = page.flat(quoted.first, quoted.last)
    body.title = body.title or _AFTER_TITLE.sub("", line).strip(" ,") or None


def read_fields(page: Page, body: Body, at: int, end: int) -> int:
    """Take lines such as "Title: Hats" and "(AI=2)", and return where the text begins."""
    while at < end:
        stop = min(page.line_end(at), end)
        remark = enclosures.aside(page, at)
        if remark and remark.end >= stop and _INDEX.search(page.flat(at, remark.end)):
            _note_index(body, page.flat(at, remark.end))
            at = remark.end + (page.words[remark.end] == ":")
            continue
        if not (label := _FIELD.match(page, at)):
            break
        if "text" in label.slots:
            return label.end
        stop = next((p for p in range(label.end, stop) if page.words[p] == "{"), stop)
        if "title" in label.slots:
            _take_title(page, body, label.end, stop)
        elif "index" in label.slots:
            _note_index(body, page.flat(at, stop))
        else:
            body.details[page.flat(at, label.end - 1).lower()] = page.flat(label.end, stop)
        at = stop
    return at


def _opens_text(page: Page, at: int) -> bool:
    return page.words[at] == "{" or enclosures.is_rule(page, at)


def _introduction(page: Page, body: Body, start: int) -> tuple[int, bool]:
    """Read on from "I propose" to where the text begins. Says too whether a colon or the like announced it."""
    words, at, stopped = page.words, start, None
    while at < start + _LONGEST_INTRODUCTION and not page.over(at):
        if _opens_text(page, at) or (page.breaks[at] and _FIELD.match(page, at)):
            return at, True
        if page.breaks[at] > 1 or (page.breaks[at] and words[at - 1] == '"' and page.capitalised(at)):
            break
        titled = _TITLED.skip(page, at)
        if quoted := enclosures.quotation(page, titled):
            leads_on = words[quoted.end] in (":", "{") or _opens_text(page, quoted.end)
            is_sentence = words[quoted.last - 1] == "." or _INSTRUCTION.match(
                page.flat(quoted.first, quoted.last)[:200]
            )
            short = quoted.last - quoted.first <= _LONGEST_TITLE
            if body.title is None and (
                titled > at or (stopped is None and short and (leads_on or not is_sentence))
            ):
                body.title = page.flat(quoted.first, quoted.last).rstrip(",")
            elif stopped is None or page.breaks[at]:
                return at, True
            at = quoted.end
        elif titled > at and body.title is None:
            at = titled + 1
            while not (page.breaks[at] or page.stops(at) or words[at] in (":", ",", "(", "{")):
                at += 1
            _take_title(page, body, titled, at)
        elif remark := enclosures.aside(page, at):
            at = remark.end
        elif words[at] == ":" and words[at - 1] not in ("ai", "index"):
            if body.title is None and 0 < at - start <= 8 and page.capitalised(start):
                if words[start] not in _NOT_A_TITLE or page.capitalised(start + 1):
                    _take_title(page, body, start, at)
            return at + 1, True
        else:
            if page.stops(at) and stopped is None:
                stopped = at + 1
            at += 1
    page.spend(3 * (at - start))
    return min(stopped or at, page.size), False


def _title_line(page: Page, body: Body, at: int, end: int) -> int:
    """A short line above the text is its title."""
    if body.title is not None or _opens_text(page, at):
        return at
    quoted = enclosures.quotation(page, at)
    if quoted and quoted.last - quoted.first <= _LONGEST_TITLE:
        after = quoted.end + (page.words[quoted.end] == ":")
        if after > quoted.end or _opens_text(page, after):
            _take_title(page, body, at, quoted.end)
            return after
    stop = page.line_end(at)
    stop = next((p for p in range(at, stop) if page.words[p] == "{"), stop)
    if stop >= end or stop - at > 16 or _INSTRUCTION.match(page.flat(at, stop)) or signs_off(page, stop):
        return at
    if page.words[stop - 1] in (".", ":", ",", ";") or (quoted and page.words[quoted.last - 1] == "."):
        return at
    if _opens_text(page, stop) or _FIELD.match(page, stop) or _INDEX.match(page.flat(stop + 1, stop + 5)):
        _take_title(page, body, at, stop)
        underlined = (
            enclosures.is_rule(page, stop) and page.breaks[stop] == 1 and not enclosures.ruled(page, stop)
        )
        return stop + underlined
    if (
        page.breaks[stop] > 1
        and stop - at < 9
        and page.passage_end(stop) - stop > 4
        and page.capitalised(stop)
    ):
        _take_title(page, body, at, stop)
        return stop
    return at


def read_text(page: Page, body: Body, at: int, enders: tuple[Pattern, ...]) -> Body:
    """The heading lines and the text that begin at a position."""
    body.start = at
    limit = page.passage_end(at)
    at = read_fields(page, body, at, limit)
    at = read_fields(page, body, _title_line(page, body, at, limit), limit)
    found = enclosures.enclosure(page, at)
    if (
        found
        and enclosures.is_rule(page, at)
        and read_fields(page, body, found.first, found.last) >= found.last
    ):
        # The heading lines had a box of their own.
        at = found.end if enclosures.block(page, found.end) else found.last
        found = enclosures.enclosure(page, at)
    if (
        found
        and page.words[at] in ('"', "'")
        and page.written(found.end).islower()
        and not page.breaks[found.end]
    ):
        found = found if page.words[found.end] in ("and", "if", "unless") else None  # "Hat" means ...
    if found:
        first, last, body.end = found
    else:
        body.unclosed = page.words[at] == "{" or (
            page.words[at] == '"' and not enclosures.quotation(page, at)
        )
        body.enclosed = False
        first = enclosures.rule_end(page, at) if enclosures.is_rule(page, at) else at
        last = body.end = page.size if body.unclosed else open_end(page, first, *enders)
    if not body.unclosed:
        body.text = page.exact(read_fields(page, body, first, last), last)
    return body


def read_body(page: Page, start: int, enders: tuple[Pattern, ...]) -> Body:
    """Everything that follows the opening words of a proposal."""
    body = Body()
    at, announced = _introduction(page, body, start)
    _note_index(body, page.flat(start, at))
    if body.title is None and 0 < at - start <= 8 and page.words[at] == "{" and page.capitalised(start):
        if all(page.is_word(p) for p in range(start, at)):
            _take_title(page, body, start, at)
    read_text(page, body, at, enders)
    promised = not {"following", "follows", "below"}.isdisjoint(page.words[max(start - 4, 0) : at])
    if not announced and not body.enclosed and not (promised or (body.title and page.breaks[at])):
        body.text = ""
    if not announced and not body.enclosed and len(body.text.split(maxsplit=3)) < 3:
        body.text = ""  # Only a name is left, or "Thanks".
    return body
