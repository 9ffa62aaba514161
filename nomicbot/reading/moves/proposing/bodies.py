"""Where a proposal's text begins and ends."""

from dataclasses import dataclass

from nomicbot.reading.engine import courtesies, enclosures
from nomicbot.reading.engine.enclosures import Enclosure
from nomicbot.reading.engine.page import TokenPage, vocabulary
from nomicbot.reading.engine.patterns import Pattern
from nomicbot.reading.moves.proposing import titles
from nomicbot.reading.moves.proposing.titles import LONGEST_TITLE, Head, opens_text

_TITLED = Pattern("(titled|entitled|called|named|[with] [the] (title|name) [of|is]) [:]")
_NOT_A_TITLE = vocabulary("ai ii adoption i power interest co coauthor coauthors disinterested")
_AUTHORS = vocabulary("author coauthor coauthors by")
_LONGEST_INTRODUCTION = 120


@dataclass
class Body(Head):
    start: int = 0
    end: int = 0
    text: str = ""
    enclosed: bool = True
    unclosed: bool = False
    unsure: bool = False  # It merely follows the sentence that gives the title, and may be a remark.


def signs_off(page: TokenPage, at: int) -> bool:
    """A signature begins here: "Cheers, Ann", "--" alone, or a dash and a name on the last line."""
    if page.words[at] in courtesies.FAREWELLS:
        return courtesies.says_goodbye(page, at)
    if page.words[at] not in ("--", "-", "—") or not page.breaks[at]:
        return False
    if page.breaks[at + 1]:
        return page.words[at] != "-"
    end = page.line_end(at)
    apart = page.glued(at + 1) or page.breaks[at] > 1 or page.words[at] != "-"
    return end - at < 4 and page.over(end) and apart and page.words[at + 1].isalpha()


def open_end(page: TokenPage, start: int, *enders: Pattern) -> int:
    """Where text with no closing mark ends: at a quote, a signature, or a sentence that an ender opens."""
    at, steps = start, 0
    while not page.over(at) and not signs_off(page, at):
        if page.words[at].isalpha() and page.words[at - 1].isalpha() and not page.breaks[at]:
            at, steps = at + 1, steps + 1  # Nothing begins in the middle of a run of words.
            continue
        opens = at > start and (page.breaks[at] or page.stops(at - 1) or page.words[at - 1] in ('"', "}"))
        if opens and any(ender.match(page, at) for ender in enders):
            break
        inner = enclosures.block(page, at) if page.words[at] in ("{", '"') else None
        at = inner.end if inner and page.passage(at) == page.passage(inner.last) else at + 1
        steps += 1
    page.spend(steps)
    return at


def _unquoted_title(page: TokenPage, body: Body, start: int) -> int:
    end = start + 1
    while not (page.breaks[end] or page.stops(end) or page.words[end] in (":", "(", "{")):
        if page.words[end] == "," and (not page.capitalised(end + 1) or page.words[end + 1] in _NOT_A_TITLE):
            break
        end += 1
    if page.words[end] in ("?", "!") and not page.breaks[end]:
        end += 1
    page.spend(end - start)
    body.take_title(page, start, end)
    return end


def _is_title(page: TokenPage, quoted: Enclosure) -> bool:
    """Of a quotation straight after "I propose", which may also be the whole text."""
    if quoted.last - quoted.first > LONGEST_TITLE:
        return False
    if page.words[quoted.end] in (":", "(") or opens_text(page, quoted.end):
        return True
    return page.words[quoted.last - 1] != "." and not titles.instructs(page, quoted.first, quoted.last)


def _title_in_brackets(page: TokenPage, at: int) -> Enclosure | None:
    """As in «this proposal ("Hats")», or «this proposal, {Hats}, AI 2: {...}»."""
    if page.words[at : at + 2] == ["(", '"']:
        return enclosures.aside(page, at)
    found = enclosures.braces(page, at) if page.words[at - 1] == "," and not page.breaks[at] else None
    short = found and found.last - found.first < LONGEST_TITLE and page.words[found.last - 1] != "."
    return found if found and short and page.words[found.end] in (",", ":", "(") else None


def _introduction(page: TokenPage, body: Body, start: int) -> tuple[int, bool]:
    """Read on from "I propose" to where the text begins, and say whether a mark announced it."""
    words, at = page.words, start
    stopped = None  # The end of the first sentence.
    while at < start + _LONGEST_INTRODUCTION and not page.over(at):
        page.spend(3)
        if body.title is None and (title := _title_in_brackets(page, at)):
            body.take_title(page, title.first, title.last)
            at = title.end
            continue
        if opens_text(page, at) or (page.breaks[at] and titles.FIELD.match(page, at)):
            return at, True
        if page.breaks[at] > 1 or (page.breaks[at] and words[at - 1] == '"' and page.capitalised(at)):
            break
        titled = _TITLED.skip(page, at) if body.title is None else at
        if quoted := enclosures.block(page, titled):
            if words[at - 1] in _AUTHORS and not page.breaks[at]:
                pass
            elif titled > at or (body.title is None and stopped is None and _is_title(page, quoted)):
                body.title = page.flat(quoted.first, quoted.last).rstrip(",")
            elif stopped is None or page.breaks[at]:
                return at, True
            at = quoted.end
        elif titled > at and not page.over(titled):
            at = _unquoted_title(page, body, titled)
        elif remark := enclosures.aside(page, at):
            if body.title is None and words[remark.first] in ("title", "titled", "entitled"):
                body.take_title(page, _TITLED.skip(page, remark.first), remark.last)
            at = remark.end
        elif words[at] == ":" and words[at - 1] not in ("ai", "index"):
            return at + 1, True
        elif at == start + (words[start] == ",") and page.capitalised(at) and words[at] not in _NOT_A_TITLE:
            if page.breaks[at] and at == start:
                break
            at = _unquoted_title(page, body, at)
        else:
            if page.stops(at) and stopped is None:
                stopped = at + 1
            at += 1
    return stopped or at, False


def _boxed_head(page: TokenPage, body: Body, box: Enclosure) -> bool:
    """The title or the heading lines have rules round them, and the text comes after."""
    if page.over(box.end) or signs_off(page, box.end):
        return False
    at = titles.read_head(page, body, box.first, box.last)
    if at >= box.last:
        return True
    one_line = page.line_end(at) >= box.last and page.words[box.last - 1] != "."
    centred = page.column(page.starts[at]) > 12 and not titles.instructs(page, at, box.last)
    if one_line and body.title is None and (centred or titles.instructs(page, box.end, page.size)):
        body.take_title(page, at, box.last)
        return True
    return False


def read_text(page: TokenPage, body: Body, at: int, enders: tuple[Pattern, ...]) -> Body:
    """The heading lines and the text that begin at a position."""
    body.start = at
    at = titles.read_head(page, body, at, page.passage_end(at))
    found = enclosures.enclosure(page, at)
    if found and enclosures.is_rule(page, at) and _boxed_head(page, body, found):
        at = found.end if enclosures.block(page, found.end) else found.last
        found = enclosures.enclosure(page, at)
    if found and page.words[at] in ('"', "'") and not page.breaks[found.end]:
        goes_on = page.written(found.end).islower() and page.words[found.end] not in ("and", "if", "unless")
        found = None if goes_on else found  # "Hat" means any headgear.
    if found:
        first, last, body.end = found
    else:
        body.unclosed = page.words[at] == "{" or (page.words[at] == '"' and not enclosures.block(page, at))
        body.enclosed = False
        first = enclosures.rule_end(page, at) if enclosures.is_rule(page, at) else at
        last = body.end = page.size if body.unclosed else open_end(page, first, *enders)
    if not body.unclosed:
        body.text = page.exact(titles.read_head(page, body, first, last) if first > at else first, last)
    return body


def read_body(page: TokenPage, start: int, enders: tuple[Pattern, ...]) -> Body:
    """Everything that follows the opening words of a proposal."""
    body = Body()
    at, announced = _introduction(page, body, start)
    body.note_index(page.flat(max(start - 5, 0), at))
    read_text(page, body, at, enders)
    if not announced and not body.enclosed:
        promised = not {"following", "follows", "below"}.isdisjoint(page.words[max(start - 4, 0) : at])
        # Fewer than three words are only a name, or "Thanks".
        set_out = promised or (body.title and page.breaks[at])
        body.unsure = bool(body.title) and not set_out and page.stops(at - 1)
        if not (set_out or body.unsure) or len(body.text.split(maxsplit=3)) < 3:
            body.text = ""
    return body
