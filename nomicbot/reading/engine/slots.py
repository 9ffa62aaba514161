"""The readers that fill a pattern's slots. Each gives the ways to fill one, best first."""

import re
from collections.abc import Iterable, Iterator

from nomicbot.english.dates import AHEAD, IN_FIGURES
from nomicbot.english.numbers import NUMBER_WORDS, read_number, read_roman, read_whole
from nomicbot.reading.engine import enclosures
from nomicbot.reading.engine.courtesies import after_thanks, says_goodbye
from nomicbot.reading.engine.limits import LONGEST_RANGE, MOST_MOVES, PastLimit
from nomicbot.reading.engine.page import TokenPage, tokens, vocabulary
from nomicbot.reading.engine.patterns import SlotReader

Ways = Iterator[tuple[int, str]]

_MOST_WORDS = 40
_NARROWEST_WRAP, _WIDEST_WRAP = 70, 80
_NUMBER_OPENERS = NUMBER_WORDS | vocabulary("a half minus negative")
_THROUGH = vocabulary("- – — -- to through thru ...")
_AND = vocabulary(", and & +")
_COUNTED = vocabulary("times x votes vote")
# An aside with one of these may change the move, so it cannot be left out.
_SECOND_THOUGHTS = vocabulary(
    "if unless provided assuming when not maybe perhaps or kidding joking joke ? via through except instead"
)


def _shaped(shape: str) -> SlotReader:
    expression = re.compile(shape)

    def read(page: TokenPage, at: int) -> Ways:
        if found := expression.match(page.plain, page.starts[at], page.starts[at] + 400):
            end = page.position(found.end())
            if page.ends[end - 1] == found.end():
                yield end, found[found.lastindex or 0].replace("\n", " ")

    return read


word = _shaped(r"\w+(?:[-'./]\w+)*")
address = _shaped(
    r"<?(?:mailto:)?([\w.+=%'-]{1,64}@[\w-]+(?:\.[\w-]+)*)>?"
    r"(?:\s?<(?:mailto:)?\1>)?"  # Some clients repeat it as a link.
)
time = _shaped(f"(?i){IN_FIGURES}")
_ahead = _shaped(f"(?i){AHEAD}")


def deadline(page: TokenPage, at: int) -> Ways:
    """A time in figures, or one to come in words."""
    yield from time(page, at)
    yield from _ahead(page, at)


_figure = _shaped(r"[-+−]?\d+(?:,\d{3})*(?:[./]\d+)?%?")


def number(page: TokenPage, at: int) -> Ways:
    """A number in figures, words or Roman numerals."""
    if page.words[at] == "#":
        at += 1
    for end, figure in _figure(page, at):
        if (value := read_number(figure)) is not None:
            yield end, str(value)
    if page.words[at] in _NUMBER_OPENERS:
        for end in range(min(at + 9, page.size), at, -1):
            page.spend(6)
            if page.is_word(end - 1) and (value := read_number(page.flat(at, end))) is not None:
                yield end, str(value)
    elif roman := read_roman(page.written(at)):
        yield at + 1, str(roman)


def _serial(page: TokenPage, at: int, labels: frozenset[str], spelt: bool) -> tuple[int, int] | None:
    """One number that names something: "12", "#12", "P12", "no. 12", or "12/1" with its revision."""
    words = page.words
    if words[at] in labels:
        at += 1 + (words[at + 1] == ".")
        spelt = spelt or words[at] in NUMBER_WORDS
    # In a list of votes, "No" ends its line or stands before the next "#".
    answers = words[at] == "no" and (words[at + 1] == "#" or page.breaks[at + 1 + (words[at + 1] == ".")])
    if words[at] in ("no", "number", "nos", "numbers") and not (page.in_capitals(at) or answers):
        at += 1 + (words[at + 1] == ".")
    at += words[at] == "#"
    if not (words[at].isascii() and words[at].isdigit() and len(words[at]) < 19):
        value = (read_roman(page.written(at)) or read_whole(words[at])) if spelt else None
        return (at + 1, value) if value and not (page.glued(at + 1) and words[at + 1] == "-") else None
    value, end = int(words[at]), at + 1
    if words[end] == "/" and page.glued(end) and re.fullmatch("[0-9]", words[end + 1]):
        return (end + 2, value) if int(words[end + 1]) <= value else None
    if page.glued(end) and (page.is_word(end) or words[end] in ("%", "/")):
        return None
    return end, value


def serials(
    page: TokenPage, at: int, labels: frozenset[str] = frozenset(), spelt: bool = False
) -> tuple[int, list[int]] | None:
    """A list with ranges, such as "12-14, 17 and 20". Each may have a remark in brackets after it."""
    found: list[int] = []
    words, end = page.words, at
    while serial := _serial(page, at, labels, spelt and not (found and words[at] == "i")):
        after, first = serial
        if found and words[after] in _COUNTED and not page.breaks[after]:
            break
        last = first
        if words[after] in _THROUGH and not page.breaks[after]:
            if upper := _serial(page, after + 1, labels, spelt):
                after, last = upper
                if last < first and len(str(last)) < len(str(first)) > 2:  # "5375-82"
                    last = int(str(first)[: -len(str(last))] + str(last))
            if last < first:
                return None
        if last - first >= LONGEST_RANGE:
            raise PastLimit(f"The range {first}-{last} has more than {LONGEST_RANGE} numbers.")
        found += range(first, last + 1)
        page.spend(2 + last - first)
        if len(found) > MOST_MOVES:
            raise PastLimit(f"A list in the letter has more than {MOST_MOVES} numbers.")
        at = end = after
        if not page.breaks[at] and (remark := enclosures.aside(page, at)):
            at = remark.end
        joined = at
        while words[at] in _AND and at < joined + 2:
            at += 1
        listed_below = words[at].isdigit() and page.breaks[at + 1] > 0
        if page.breaks[at] > (at > joined or listed_below):
            break
    return (end, found) if found else None


def has_a_number(page: TokenPage, among: Iterable[int]) -> bool:
    """Whether a number begins at any of these places. Here "a" and "I" are none."""
    return any(page.words[at] not in ("a", "i") and any(number(page, at)) for at in among)


def numbers(page: TokenPage, at: int) -> Ways:
    """One or more serial numbers, joined by commas."""
    if found := serials(page, at, spelt=True):
        yield found[0], ",".join(map(str, found[1]))


def _pushed_down(page: TokenPage, at: int) -> bool:
    """A mail client moved this word to a new line, for it did not fit on the one above."""
    width = page.column(page.ends[at - 1])
    fits = width + 1 + len(page.words[at]) <= _NARROWEST_WRAP
    return page.breaks[at] == 1 and page.is_word(at) and not fits and width <= _WIDEST_WRAP


def _remark(page: TokenPage, start: int, at: int) -> enclosures.Enclosure | None:
    """An aside after a name, as in "Bank (at last!)". In "Bank (North)" the brackets are part of the name."""
    found = enclosures.aside(page, at) if page.words[at] == "(" and not page.breaks[at] else None
    if not found:
        return None
    inside = range(found.first, found.last)
    if any(page.words[p] == "," or (page.stops(p) and not page.abbreviates(p)) for p in inside):
        return found
    small = sum(page.written(p).islower() for p in inside)
    if page.capitalised(start):
        return found if page.written(found.first).islower() or small > 1 else None
    return found if small > 1 or page.words[found.first].endswith("ly") else None


def wrapped_words(page: TokenPage, at: int) -> Ways:
    """As `words`, but they may go on past the end of a full line, and leave out an aside."""
    end, above = at, ""
    for end, above in words(page, at):
        yield end, above
        if remark := _remark(page, at, end):
            if _SECOND_THOUGHTS.isdisjoint(page.words[remark.first : remark.last]):
                yield remark.end, above
            return
        if page.words[end] in (",", "and") and page.begins_command(end + 1):
            return
        if (after := after_thanks(page, end)) > end and page.ends_sentence(after):
            return
    if above and page.is_word(at):
        end += page.words[end] == ","
        if (
            page.breaks[end]
            and _pushed_down(page, end)
            and not page.in_capitals(end)
            and page.words[end] != "i"
        ):
            yield from ((last, page.flat(at, last)) for last, _ in words(page, end))


def words(page: TokenPage, at: int) -> Ways:
    """A quoted string, or runs of words on one line, shortest first."""
    if quoted := enclosures.quotation(page, at):
        if quoted.last > quoted.first:
            yield quoted.end, page.flat(quoted.first, quoted.last)
        return
    if not page.is_word(at) and page.words[at] not in ("#", "@", "-", "+", "(", "$"):
        return
    for last in range(at, at + _MOST_WORDS):
        token, end = page.words[last], last + 1
        if last > at and (page.breaks[last] or (token in ("if", "unless") and not page.capitalised(last))):
            return
        if token in ("{", "}", ";") or (page.stops(last) and not page.abbreviates(last)):
            return
        whole = not page.glued(end) or not (page.is_word(end) or page.abbreviates(end))
        if token == ":":
            whole = False
        if whole and token not in (",", "(", "[", "-"):
            yield end, page.text[page.starts[at] : page.ends[last]]
        if page.stops(last):
            return


def whose(page: TokenPage, at: int) -> Ways:
    """The name in a word such as "Alice's"."""
    if page.words[at].endswith("'s"):
        yield at + 1, page.written(at)[:-2]


def game_name(page: TokenPage, at: int) -> Ways:
    """One of the names by which the players call their game."""
    for name in page.game_names:
        if (said := tokens(name)) and page.words[at : at + len(said)] == said:
            yield at + len(said), name


def game_adjective(page: TokenPage, at: int) -> Ways:
    """A word such as "Suberian", which a game may put before "decision" or "consent"."""
    if len(page.words[at]) > 5 and page.words[at].endswith("an"):
        yield at + 1, page.written(at)


def block(page: TokenPage, at: int) -> Ways:
    if page.words[at] == ":":
        at += 1
    if found := enclosures.block(page, at):
        yield found.end, page.exact(found.first, found.last)


def _text_end(page: TokenPage, start: int) -> int:
    """Text stops short of the next command, and a reason also of a line that speaks of oneself."""
    end, reason = page.paragraph_end(start), page.words[start - 1] == "because"
    page.spend((end - start) // 4)
    for at in range(start + (not page.breaks[start]), end):
        if not (page.breaks[at] or page.stops(at - 1)):
            continue
        if page.begins_command(at) or page.misspells_command(at):
            return at
        if at == start or not page.breaks[at]:
            continue
        own_line = page.stops(at - 1) or not (page.wraps(at) or page.after_full_line(at))
        if reason and own_line and (page.words[at] == "i" or page.words[at] in page.commands):
            return at
        if says_goodbye(page, at):
            return at
    return end


def text(page: TokenPage, at: int) -> Ways:
    """A block, or else the rest of the paragraph."""
    found = enclosures.block(page, at)
    if found:
        yield found.end, page.exact(found.first, found.last)
    if page.words[at] == "{" or (found and (page.ends_sentence(found.end) or page.capitalised(found.end))):
        return
    if (page.breaks[at] < 2 or page.words[at - 1] == ":") and (end := _text_end(page, at)) > at:
        yield end, page.exact(at, end)


READERS: dict[str, SlotReader] = {
    "number": number,
    "numbers": numbers,
    "word": word,
    "words": words,
    "text": text,
    "block": block,
    "address": address,
    "time": time,
    "deadline": deadline,
    "actions": _shaped(r"(?:\s*\[[^][]{1,200}\])+"),
}
