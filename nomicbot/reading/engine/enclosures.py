"""Text set apart by braces, quotation marks or rules of dashes."""

from typing import NamedTuple

from nomicbot.reading.engine.page import TokenPage, vocabulary

_RULE_MARKS = "-=~*_#/`+—"
_BEFORE_A_QUOTATION = vocabulary(": with replacing appending inserting prepending deleting")
_LONGEST_ASIDE = 120


class Enclosure(NamedTuple):
    first: int  # What it holds is first:last.
    last: int
    end: int


def _clause_end(page: TokenPage, at: int) -> int | None:
    words = page.words
    for end in range(at + 2, page.size):
        if words[end] == "clause" and words[end - 1] == "end":
            return end + 1
    return None


def _opens_quotation(page: TokenPage, at: int, innermost: int | None) -> bool:
    """Whether a quotation mark opens or closes is told by what it leans on."""
    offset = page.starts[at]
    before, after = page.plain[offset - 1 : offset] or " ", page.plain[offset + 1 : offset + 2] or " "
    if page.text[offset] in "”»" and innermost is not None:
        return False
    if innermost == at - 1 and page.glued(at):
        return after.isalnum()
    if before.isspace() or before in "([{":
        if not after.isspace():
            return not (page.breaks[at] and innermost is not None and after in ".,")
        return innermost is None or page.text[offset] in "“«" or page.words[at - 1] in _BEFORE_A_QUOTATION
    return (after.isalnum() and not before.isalnum()) or (before == ":" and innermost is None)


def _pair_up(page: TokenPage) -> dict[int, int]:
    """Where each brace and double quotation mark closes, found in one pass."""
    words, pairs = page.words, {}
    braces: list[int] = []
    quotes: list[list[int]] = [[]]  # A quotation that opens inside braces ends with them.
    at, clauses_close = 0, True
    while at < page.size:
        word = words[at]
        if word == "clause" and words[at + 1] == ":" and clauses_close:
            end = _clause_end(page, at)
            clauses_close = end is not None
            at = end or at + 1
            continue
        if word == '"':
            if _opens_quotation(page, at, quotes[-1][-1] if quotes[-1] else None):
                quotes[-1].append(at)
            elif quotes[-1]:
                pairs[quotes[-1].pop()] = at
        elif word in ("{", "}") and quotes[-1][-1:] == [at - 1] and words[at + 1] == '"' and braces:
            pass  # A brace that is only mentioned: replace "}" with ")".
        elif word == "{":
            braces.append(at)
            quotes.append([])
        elif word == "}" and braces:
            pairs[braces.pop()] = at
            quotes.pop()
        at += 1
    return pairs


def _closing(page: TokenPage, at: int) -> int | None:
    if "pairs" not in page.memo:
        page.memo["pairs"] = _pair_up(page)
    pairs: dict[int, int] = page.memo["pairs"]
    return pairs.get(at)


def braces(page: TokenPage, at: int) -> Enclosure | None:
    if page.words[at] != "{" or (close := _closing(page, at)) is None:
        return None
    first, last = at + 1, close
    while page.words[first] == "{" and page.glued(first) and _closing(page, first) == last - 1:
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
    word = page.words[at]
    if word == '"':
        close = _closing(page, at)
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
    return braces(page, at) or quotation(page, at)


def is_rule(page: TokenPage, at: int) -> bool:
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
    return block(page, at) or ruled(page, at)
