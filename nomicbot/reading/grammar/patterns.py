r"""The notation in which both the built-in grammar and the game's phrases are written.

    words and marks   in any case, with any spacing or wrapping between them
    [optional]        may be nested
    (one|other)
    <name:type>       a slot, filled by the reader of that type
    <name=WORDS>      words whose presence is reported
    \[                the mark itself

A pattern becomes a graph. Matching visits each pair of a node and a position once, so it cannot blow up.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from nomicbot.english.text import straighten
from nomicbot.errors import Mistake
from nomicbot.reading.grammar.limits import MOST_STEPS_A_MATCH
from nomicbot.reading.grammar.page import TOKEN, Page, vocabulary

# A slot's reader gives every way to fill it, best first, as the position after it and its value.
SlotReader = Callable[[Page, int], Iterable[tuple[int, Any]]]

# These may follow "I" in any pattern.
ADVERBS = vocabulary(
    """hereby herewith also now then therefore thus so hence accordingly consequently again further formally
    officially publicly explicitly do too instead still finally simply happily gladly reluctantly regretfully
    respectfully proudly humbly cheerfully enthusiastically strongly duly additionally likewise similarly
    obviously naturally sadly emphatically wholeheartedly grudgingly immediately first heartily"""
)
_PIECE = re.compile(r"\\.|<[^<>]*>|[][()|<>\\]|[^][()|<>\\]+", re.DOTALL)
_SLOT = re.compile(r"<\s*([^\W\d][\w -]*?)\s*(?::\s*(\w[\w -]*?)\s*|=\s*(\S.*?)\s*)?>", re.DOTALL)
_DEEPEST = 10
_MAY_FOLLOW_A_GAP = ("block", "text")
_EXACT_TYPES = ("block", "number", "numbers", "time", "address", "actions")


class Literal(NamedTuple):
    text: str


class Slot(NamedTuple):
    name: str
    type: str


class Flag(NamedTuple):
    name: str
    text: str


class Group(NamedTuple):
    options: list[list["Part"]]
    optional: bool


Part = Literal | Slot | Flag | Group


def parse(pattern: str) -> list[Part]:
    """Raises Mistake, in a player's words."""
    groups = [Group([[]], optional=False)]
    for piece in _PIECE.findall(straighten(pattern)):
        group = groups[-1]
        if piece in ("[", "("):
            if len(groups) > _DEEPEST:
                raise Mistake(f"The phrase has brackets more than {_DEEPEST} deep.")
            groups.append(Group([[]], optional=piece == "["))
            group.options[-1].append(groups[-1])
        elif piece in ("]", ")"):
            if len(groups) == 1 or group.optional != (piece == "]"):
                raise Mistake(
                    f'The phrase has a "{piece}" that closes nothing. For the mark, write \\{piece}'
                )
            if not all(group.options):
                raise Mistake(f'The phrase has an empty choice before "{piece}".')
            groups.pop()
        elif piece == "|":
            if len(groups) == 1:
                raise Mistake('A "|" belongs between brackets, as in (token|tokens).')
            group.options.append([])
        elif piece[0] == "<":
            if not (slot := _SLOT.fullmatch(piece)):
                raise Mistake(f'"{piece}" is not a slot. Write one as <name:type>, such as <amount:number>.')
            group.options[-1].append(Flag(slot[1], slot[3]) if slot[3] else Slot(slot[1], slot[2] or slot[1]))
        elif piece == "\\":
            raise Mistake("The phrase ends with a backslash.")
        elif piece.removeprefix("\\").strip():
            group.options[-1].append(Literal(piece.removeprefix("\\").strip()))
    if len(groups) > 1:
        raise Mistake(f'The phrase has a "{"[" if groups[-1].optional else "("}" that is never closed.')
    return groups[0].options[0]


class Node:
    """What may come next: words that lead on, and other steps to try after them."""

    __slots__ = ("by_word", "final", "flag", "may_end", "others", "slot")

    def __init__(self, *others: "Node", slot: Slot | None = None, flag: Flag | None = None) -> None:
        self.by_word: dict[str, list[Node]] = {}
        self.others = list(others)
        self.slot, self.flag = slot, flag
        self.final = False
        self.may_end: bool = slot is None and any(other.may_end for other in others)


def _fork(options: list[Node]) -> Node:
    fork = Node()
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


def _spell(text: str, following: Node) -> Node:
    for token in reversed(list(TOKEN.finditer(text))):
        node = Node()
        node.by_word[token[0].lower()] = [following]
        joins = token[0] == "-" and text[: token.start()][-1:].isalpha() and text[token.end() :][:1].isalpha()
        following = _fork([node, following]) if joins else node
    return following


def _link(parts: list[Part], following: Node) -> Node:
    for part in reversed(parts):
        if isinstance(part, Literal):
            following = _spell(part.text, following)
        elif isinstance(part, Flag):
            following = _spell(part.text, Node(following, flag=part))
        elif isinstance(part, Slot):
            following = Node(following, slot=part)
        else:
            options = [_link(option, following) for option in part.options]
            following = _fork([*options, following] if part.optional else options)
    return following


class Match(NamedTuple):
    start: int
    end: int
    slots: dict[str, Any]
    literals: int = 0
    reach: int = 0  # How far the literal words of any attempt got, whether or not it matched.


_Filled = tuple[tuple[str, Any], ...]


class Pattern:
    """Compiled when first used."""

    def __init__(self, source: str, readers: Mapping[str, SlotReader] | None = None) -> None:
        self.source, self.readers = source, readers or {}

    @cached_property
    def root(self) -> Node:
        end = Node()
        end.final = end.may_end = True
        return _link(parse(self.source), end)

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

    def skip(self, page: Page, at: int) -> int:
        """The position after the pattern, or the same one if it is not there."""
        match = self.match(page, at)
        return match.end if match else at

    def match(self, page: Page, start: int, ends: Callable[[Page, int], bool] | None = None) -> Match | None:
        """The longest match at a position, among those that end where `ends` allows."""
        root, words, breaks = self.root, page.words, page.breaks
        if not root.others and not root.final and words[start] not in root.by_word:
            return None
        best: tuple[int, _Filled, int] | None = None
        stack: list[tuple[Node, int, _Filled, int]] = [(root, start, (), 0)]
        seen: set[tuple[Node, int]] = set()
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
                    ways = self._fill(page, at, slot.type)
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

    def _fill(self, page: Page, at: int, kind: str) -> list[tuple[int, Any]]:
        reader = self.readers.get(kind) or self.readers["words"]
        ways: list[tuple[int, Any]] | None = page.memo.get((reader, at))
        if ways is None:
            ways = page.memo[reader, at] = [] if page.over(at) else list(reader(page, at))[::-1]
            page.spend(2 + len(ways))
        return ways


def after_adverbs(page: Page, at: int) -> int:
    for _ in range(3):
        if page.words[at] in ADVERBS:
            at += 1
        elif page.words[at] == "," and page.words[at + 1] in ADVERBS and page.words[at + 2] == ",":
            at += 3
    return at
