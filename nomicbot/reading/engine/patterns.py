"""Matching a pattern against a page. `notation` says how one is written.

A pattern becomes a graph. Matching visits each pair of a node and a position once, so it cannot blow up.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from nomicbot.reading.engine.limits import MOST_STEPS_A_MATCH
from nomicbot.reading.engine.notation import Literal, Part, PatternFlag, PatternSlot, parse
from nomicbot.reading.engine.page import TOKEN, TokenPage, vocabulary

# A slot's reader gives every way to fill it, best first, as the position after it and its value.
SlotReader = Callable[[TokenPage, int], Iterable[tuple[int, Any]]]
ReaderOf = Callable[[str], SlotReader]  # By the type of the slot.

# These may follow "I" in any pattern.
ADVERBS = vocabulary(
    """hereby herewith also now then therefore thus so hence accordingly consequently again further formally
    officially publicly explicitly do too instead still finally simply happily gladly reluctantly regretfully
    respectfully proudly humbly cheerfully enthusiastically strongly duly additionally likewise similarly
    obviously naturally sadly emphatically wholeheartedly grudgingly immediately first heartily"""
)
_MAY_FOLLOW_A_GAP = ("block", "text")
_EXACT_TYPES = ("block", "number", "numbers", "time", "address", "actions")


class PatternNode:
    """What may come next: words that lead on, and other steps to try after them."""

    __slots__ = ("by_word", "final", "flag", "may_end", "others", "slot")

    def __init__(
        self, *others: "PatternNode", slot: PatternSlot | None = None, flag: PatternFlag | None = None
    ) -> None:
        self.by_word: dict[str, list[PatternNode]] = {}
        self.others = list(others)
        self.slot, self.flag = slot, flag
        self.final = False
        self.may_end: bool = slot is None and any(other.may_end for other in others)


def _fork(options: list[PatternNode]) -> PatternNode:
    fork = PatternNode()
    for option in options:
        fork.may_end |= option.may_end
        if option.slot or option.flag or option.final or len(option.by_word) > 40:
            fork.others.append(option)
            continue
        for word, following in option.by_word.items():
            known = fork.by_word.setdefault(word, [])
            known += [node for node in following if node not in known]
        fork.others += [node for node in option.others if node not in fork.others]
    return fork


def _spell(text: str, following: PatternNode) -> PatternNode:
    for token in reversed(list(TOKEN.finditer(text))):
        node = PatternNode()
        node.by_word[token[0].lower()] = [following]
        joins = token[0] == "-" and text[: token.start()][-1:].isalpha() and text[token.end() :][:1].isalpha()
        following = _fork([node, following]) if joins else node
    return following


def _link(parts: list[Part], following: PatternNode) -> PatternNode:
    for part in reversed(parts):
        if isinstance(part, Literal):
            following = _spell(part.text, following)
        elif isinstance(part, PatternFlag):
            following = _spell(part.text, PatternNode(following, flag=part))
        elif isinstance(part, PatternSlot):
            following = PatternNode(following, slot=part)
        else:
            options = [_link(option, following) for option in part.options]
            following = _fork([*options, following] if part.optional else options)
    return following


@lru_cache(maxsize=2048)
def _graph(source: str) -> PatternNode:
    end = PatternNode()
    end.final = end.may_end = True
    return _link(parse(source), end)


class Match(NamedTuple):
    """The tokens that a pattern matched, and what filled its slots."""

    start: int
    end: int
    slots: dict[str, Any]
    literals: int = 0
    reach: int = 0  # How far the literal words of any attempt got, whether or not it matched.


_Filled = tuple[tuple[str, Any], ...]


class Pattern:
    """A wording, with the readers of its slots. It is cheap to make, since each wording is compiled once."""

    def __init__(self, source: str, readers: Mapping[str, SlotReader] | None = None) -> None:
        self.source, self.readers = source, readers or {}

    @cached_property
    def root(self) -> PatternNode:
        return _graph(self.source)

    def openings(self) -> tuple[set[str], bool]:
        """The words that may come first, and whether a slot may."""
        words: set[str] = set()
        slot, nodes, seen = False, [self.root], set()
        while nodes:
            node = nodes.pop()
            if node not in seen:
                seen.add(node)
                slot |= node.slot is not None
                words.update(node.by_word)
                nodes += [] if node.slot else node.others
        return words, slot

    def skip(self, page: TokenPage, at: int) -> int:
        """The position after the pattern, or the same one if it is not there."""
        match = self.match(page, at)
        return match.end if match else at

    def match(
        self,
        page: TokenPage,
        start: int,
        ends: Callable[[TokenPage, int], bool] | None = None,
        reader_of: ReaderOf | None = None,
    ) -> Match | None:
        """The longest match at a position, among those that end where `ends` allows.

        `reader_of` gives the reader of each type of slot, where that must know more than the page.
        """
        root, words, breaks = self.root, page.words, page.breaks
        if not root.others and not root.final and words[start] not in root.by_word:
            return None
        best: tuple[int, _Filled, int] | None = None
        stack: list[tuple[PatternNode, int, _Filled, int]] = [(root, start, (), 0)]
        seen: set[tuple[PatternNode, int]] = set()
        steps, reach = 0, start
        while stack and steps < MOST_STEPS_A_MATCH:
            node, at, filled, literals = stack.pop()
            steps += 1
            if (visit := (node, at)) in seen:
                continue
            seen.add(visit)
            gap = breaks[at] if at > start else 0
            if node.final:
                if (best is None or at > best[0]) and (ends is None or ends(page, at)):
                    best = (at, filled, literals)
            elif slot := node.slot:
                if gap < 2 or slot.type in _MAY_FOLLOW_A_GAP:
                    ways = self._fill(page, at, slot.type, reader_of)
                    steps += len(ways) // 2
                    after = node.others[0]
                    stack += [(after, end, (*filled, (slot.name, value)), literals) for end, value in ways]
            elif node.flag:
                stack.append((node.others[0], at, (*filled, node.flag), literals))
            else:
                for other in reversed(node.others) if node.others else ():
                    # The next line is not drawn into an optional slot that would take anything.
                    if not (gap and node.may_end and other.slot and other.slot.type not in _EXACT_TYPES):
                        stack.append((other, at, filled, literals))
                if (following := node.by_word.get(words[at])) and (gap < 2 or page.in_capitals(at)):
                    reach = at + 1 if at >= reach else reach
                    for after in reversed(following):
                        stack.append((after, at + 1, filled, literals + 1))
                        if words[at] == "i":
                            stack.append((after, after_adverbs(page, at + 1), filled, literals + 1))
        page.spend(steps)
        return best and Match(start, best[0], dict(best[1]), best[2], reach)

    def _fill(self, page: TokenPage, at: int, kind: str, reader_of: ReaderOf | None) -> list[tuple[int, Any]]:
        reader = reader_of(kind) if reader_of else self.readers.get(kind) or self.readers["words"]
        ways = page.fillings.get((reader, at))
        if ways is None:
            ways = page.fillings[reader, at] = [] if page.over(at) else list(reader(page, at))[::-1]
            page.spend(2 + len(ways))
        return ways


def after_adverbs(page: TokenPage, at: int) -> int:
    """The position after any words such as "hereby"."""
    for _ in range(3):
        if page.words[at] in ADVERBS:
            at += 1
        elif page.words[at] == "," and page.words[at + 1] in ADVERBS and page.words[at + 2] == ",":
            at += 3
    return at
