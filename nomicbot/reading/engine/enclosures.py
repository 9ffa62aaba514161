"""Text set apart by braces, quotation marks or rules of dashes."""

from typing import NamedTuple

from nomicbot.reading.engine.page import TokenPage

_RULE_MARKS = "-=~*_#/`+—"
_LONGEST_ASIDE = 120


class Enclosure(NamedTuple):
    """The positions of some text that is set apart."""

    first: int  # What it holds is first:last.
    last: int
    end: int


def braces(page: TokenPage, at: int) -> Enclosure | None:
    """Text between braces, which may be doubled."""
    if page.words[at] != "{" or (close := page.closing(at)) is None:
        return None
    first, last = at + 1, close
    while page.words[first] == "{" and page.glued(first) and page.closing(first) == last - 1:
        first, last = first + 1, last - 1  # {{{ ... }}}
    return Enclosure(first, last, close + 1)


def _near(page: TokenPage, at: int, closers: tuple[str, ...]) -> Enclosure | None:
    for close in range(at + 1, at + _LONGEST_ASIDE):
        if page.breaks[close] > 1:
            break
        if page.words[close] in closers and not (page.glued(close + 1) and page.is_word(close + 1)):
            page.spend(close - at)
            return Enclosure(at + 1, close, close + 1)
    page.spend(close - at)
    return None


def quotation(page: TokenPage, at: int) -> Enclosure | None:
    """Text between quotation marks of any style."""
    word = page.words[at]
    if word == '"':
        close = page.closing(at)
        if close is None:
            return None
        if page.plain.startswith('"""', page.starts[at]) and close - at > 5 and page.words[close - 2] == '"':
            return Enclosure(at + 3, close - 2, close + 1)
        return Enclosure(at + 1, close, close + 1)
    if word == "`" == page.words[at + 1] and (found := _near(page, at + 1, ("'",))):  # ``As in TeX''
        return found._replace(end=found.end + (page.words[found.end] == "'"))
    if word == "<" == page.words[at + 1] and (found := _near(page, at + 1, (">",))):
        return found._replace(end=found.end + (page.words[found.end] == ">"))
    if word in ("'", "`") and page.glued(at + 1) and not (page.glued(at) and page.is_word(at - 1)):
        return _near(page, at, ("'", "`"))
    return None


def aside(page: TokenPage, at: int) -> Enclosure | None:
    """A short remark in round or square brackets."""
    closer = {"(": ")", "[": "]"}.get(page.words[at])
    return _near(page, at, (closer,)) if closer else None


def block(page: TokenPage, at: int) -> Enclosure | None:
    """Text between braces or quotation marks."""
    return braces(page, at) or quotation(page, at)


def is_rule(page: TokenPage, at: int) -> bool:
    """This token is a run of marks, such as "-----"."""
    word = page.words[at]
    return len(word) > 2 and word[0] in _RULE_MARKS


def rule_end(page: TokenPage, at: int) -> int:
    """A rule may carry a label, as in "--- Begin proposal ---"."""
    end = page.line_end(at)
    labelled = page.breaks[at] and end - at < 9 and is_rule(page, end - 1)
    says_so = not {"begin", "start", "end", "cut", "proposal", "<"}.isdisjoint(page.words[at : at + 4])
    return end if labelled and says_so else at + 1


def ruled(page: TokenPage, at: int) -> Enclosure | None:
    """Text between two rules. A rule just like the first is preferred, since a heading may be underlined."""
    if not is_rule(page, at):
        return None
    first, opener, similar = rule_end(page, at), page.words[at], None
    labelled, inline = first > at + 1, not page.breaks[first]
    end = page.passage_end(at)
    page.spend((end - at) // 4)
    for close in range(first, end):
        if page.words[close][0] != opener[0] or not is_rule(page, close):
            continue
        if not (inline or page.breaks[close]):
            continue
        found = Enclosure(first, close, rule_end(page, close))
        if found.end > close + 1 if labelled else page.words[close] == opener:
            return found
        similar = similar or found
    return similar


def enclosure(page: TokenPage, at: int) -> Enclosure | None:
    """Text that is set apart in any way but round or square brackets."""
    return block(page, at) or ruled(page, at)
