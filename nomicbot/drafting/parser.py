"""Finds the readings of a sentence under a table of patterns.

    word         that word          word~      with any ending      ,    a pause stands here
    [optional]   (one|other)        $name      a macro              <$name>   the same, giving its words
    <category>   a part, which is handed to the builder; <category2> is a second one

A builder is a function of the parts, in the order in which the pattern first names them, and gives None to
reject them. In its place may stand the form of a term, or the meaning itself. Each "?" before a pattern makes
its readings less likely. A pattern may begin with its own category, but not by way of another.

Any word may be preceded by a `filler`, which makes the reading less likely. So no pattern need allow for one.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, reduce
from operator import or_
from typing import Any, NamedTuple

from nomicbot.drafting.meaning import Formula, Inexact
from nomicbot.drafting.tokens import Token, forms

Table = Mapping[str, Mapping[str, Any]]
WordClass = Callable[[Sequence[Token], int], Iterable[tuple[int, Any]]]  # Gives ends and meanings.
LONGEST_SENTENCE, MOST_READINGS, MOST_WORK = 90, 14, 400_000
FURTHEST = 2  # How much less likely than the likeliest a reading may be.
_PIECE = re.compile(r"<[^<> ]+>|\\.|[][()|]|[^][()|\s]+")


class _Choice(NamedTuple):
    options: list[list["_Node"]]
    needs: list[frozenset[str]]
    firsts: frozenset[str] | None
    optional: bool


class _Part(NamedTuple):
    category: str
    place: int


_Node = frozenset[str] | _Choice | _Part | None  # None is a pause.
_Progress = tuple[int, int, tuple[tuple[int, Any], ...]]  # The position, the doubt and the parts so far.


class _Production(NamedTuple):
    nodes: list[_Node]
    parts: int
    build: Any
    doubt: int
    needs: int  # A bit for each set of words of which the sentence must have one.
    wants: frozenset[str]  # The categories of the parts that it cannot do without.
    firsts: frozenset[str] | None  # Its first word, after its own category, is one of these.


class _Parse(NamedTuple):
    end: int
    doubt: int
    meaning: Any


class Grammar:
    """Tables of patterns, with the open classes of words and the macros that they use."""

    def __init__(self, tables: Iterable[Table], classes: Mapping[str, WordClass], macros: Mapping[str, str]):
        self.classes, self._macros = classes, macros
        self._macro = cache(self._expanded)
        self.spellings: set[str] = set()  # Its words, as they stand in the patterns and with "s".
        self._forms: set[str] = set()
        self._bits: dict[frozenset[str], int] = {}
        self.meets = cache(self._meets)
        self.openers: dict[str, list[_Production]] = {}
        self.extenders: dict[str, list[_Production]] = {}
        for table in (*tables, {f"${name}": {f"${name}": None} for name in macros}):
            for category, rows in table.items():
                for pattern, build in rows.items():
                    names: list[str] = []
                    options = self._options(iter(_PIECE.findall(pattern.lstrip("?"))), names)
                    own: list[_Node] = [_Part(category, 0)]
                    start = own if all(option[:1] == own for option in options) else []
                    rest = [option[len(start) :] for option in options]
                    nodes = start + (rest[0] if len(rest) == 1 else [_choice(rest)])
                    doubt = len(pattern) - len(pattern.lstrip("?"))
                    needs = sum(
                        {self._bits.setdefault(words, 1 << len(self._bits)) for words in _needs(nodes)}
                    )
                    wants = frozenset(node.category for node in nodes if isinstance(node, _Part)) - {*classes}
                    filed = self.extenders if start else self.openers
                    filed.setdefault(category, []).append(
                        _Production(
                            nodes, len(names), build, doubt, needs, wants, _firsts(nodes[len(start) :])
                        )
                    )

    def _expanded(self, name: str) -> _Node:
        return _choice(self._options(iter(_PIECE.findall(self._macros[name])), []))

    def _options(self, pieces: Iterator[str], names: list[str]) -> list[list[_Node]]:
        options: list[list[_Node]] = [[]]
        for piece in pieces:
            if piece in ")]":
                break
            if piece == "|":
                options.append([])
            elif piece in "([":
                options[-1].append(_choice(self._options(pieces, names) + [[]] * (piece == "[")))
            elif piece[0] == "$":
                options[-1].append(self._macro(piece[1:]))
            elif piece[0] == "<" and piece[-1] == ">":
                names += [piece] * (piece not in names)
                options[-1].append(_Part(piece[1:-1].rstrip("234"), names.index(piece)))
            else:
                word = piece.removeprefix("\\")
                spellings = forms(word[:-1]) if word.endswith("~") else frozenset([word])
                self.spellings |= {word.replace("~", ""), word.replace("~", "s")}
                self._forms |= spellings
                options[-1].append(None if piece == "," else spellings)
        return options

    def _meets(self, word: str) -> int:
        """The needs that a word meets."""
        return sum(bit for words, bit in self._bits.items() if word in words)

    def knows(self, word: str) -> bool:
        """Whether any pattern has this word."""
        return word in self._forms

    def readings(self, category: str, tokens: Sequence[Token]) -> list[Any]:
        """The likeliest meanings that use every token."""
        if len(tokens) > LONGEST_SENTENCE:
            return []
        try:
            chart = _Chart(self, tokens)
            found = chart.parse(category, 0)
        except (Inexact, RecursionError):
            return []
        whole = [
            (parse.doubt + doubt, parse.meaning)
            for parse in found
            for end, doubt in chart.onward[parse.end]
            if end == len(tokens)
        ]
        whole.sort(key=lambda each: each[0])
        return [*dict.fromkeys(meaning for doubt, meaning in whole if doubt <= whole[0][0] + FURTHEST)]


def _choice(options: list[list[_Node]]) -> _Node:
    """Single words are looked up together."""
    single = [option[0] for option in options if len(option) == 1 and isinstance(option[0], frozenset)]
    rest = [option for option in options if len(option) != 1 or not isinstance(option[0], frozenset)]
    words: _Node = frozenset().union(*single)
    if not rest:
        return words
    options = [[words]] * bool(single) + rest
    each = [_needs(option) for option in options]
    needs = [frozenset().union(*(min(option, key=len) for option in each))] if all(each) else []
    firsts = [_firsts(option) for option in options if option]
    known = frozenset().union(*filter(None, firsts)) if all(firsts) else None
    return _Choice([option for option in options if option], needs, known, [] in options)


def _needs(nodes: list[_Node]) -> list[frozenset[str]]:
    words = [node for node in nodes if isinstance(node, frozenset)]
    return words + [need for node in nodes if isinstance(node, _Choice) for need in node.needs]


def _firsts(nodes: list[_Node]) -> frozenset[str] | None:
    first = nodes[0] if nodes else None
    if not isinstance(first, _Choice):
        return first if isinstance(first, frozenset) else None
    if first.optional and first.firsts:
        return (later := _firsts(nodes[1:])) and first.firsts | later
    return first.firsts


class _Chart:
    """Remembers what each category can be at each position."""

    def __init__(self, grammar: Grammar, tokens: Sequence[Token]) -> None:
        self.grammar, self.tokens = grammar, tokens
        self.keys = [*(token.key for token in tokens), ""]
        self.known: dict[tuple[str, int], list[_Parse]] = {}
        self.work = 0
        self.productions: dict[tuple[str, bool], list[_Production]] = {}
        self.onward = [
            [(at, 0)] for at in range(len(self.keys))
        ]  # Where the next word may be, and the doubt.
        self.heads = [{key} for key in self.keys]
        self.unmet = ~reduce(or_, map(grammar.meets, self.keys))
        fillers = [{parse.end for parse in self.parse("filler", at)} for at in range(len(tokens))]
        self.known.clear()
        for at in reversed(range(len(tokens))):
            further = {to: doubt + 1 for end in sorted(fillers[at]) for to, doubt in self.onward[end]}
            self.onward[at] += further.items()
            self.heads[at] = self.heads[at].union(*(self.heads[to] for to in further))

    def possible(self, category: str, extending: bool = False) -> list[_Production]:
        """The productions for which the sentence has the words."""
        if (key := (category, extending)) not in self.productions:
            filed = (self.grammar.extenders if extending else self.grammar.openers).get(category, ())
            # Stored before it is narrowed, since a category may want itself.
            found = self.productions[key] = [each for each in filed if not each.needs & self.unmet]
            self.productions[key] = [each for each in found if all(map(self.possible, each.wants))]
        return self.productions[key]

    def parse(self, category: str, at: int) -> list[_Parse]:
        if (category, at) not in self.known:
            self.known[category, at] = self._parse(category, at) if at < len(self.tokens) else []
        return self.known[category, at]

    def _parse(self, category: str, at: int) -> list[_Parse]:
        if category in self.grammar.classes:
            return [
                _Parse(end, doubt, meaning)
                for start, doubt in self.onward[at]
                if start < len(self.tokens)
                for end, meaning in self.grammar.classes[category](self.tokens, start)
            ]
        waiting = [
            parse
            for production in self.possible(category)
            if not (production.firsts and production.firsts.isdisjoint(self.heads[at]))
            if (states := self._match(production.nodes, [(at, 0, ())]))
            for parse in self._built(production, at, states)
        ]
        found: list[_Parse] = []
        while waiting:
            end, best = min(parse.end for parse in waiting), dict[Any, _Parse]()
            for parse in sorted((each for each in waiting if each.end == end), key=lambda each: each.doubt):
                if len(best) < MOST_READINGS:
                    best.setdefault(parse.meaning, parse)
            found += best.values()
            waiting = [parse for parse in waiting if parse.end > end]
            begun: list[_Progress] = [(end, parse.doubt, ((0, parse.meaning),)) for parse in best.values()]
            for production in self.possible(category, True):
                if production.firsts and production.firsts.isdisjoint(self.heads[end]):
                    continue
                if states := self._match(production.nodes[1:], begun):
                    waiting += [parse for parse in self._built(production, at, states) if parse.end > end]
        return found

    def _match(self, nodes: list[_Node], states: list[_Progress]) -> list[_Progress]:
        for node in nodes:
            if not states:
                break
            if isinstance(node, frozenset):
                states = [
                    (to + 1, doubt + more, parts)
                    for at, doubt, parts in states
                    for to, more in self.onward[at]
                    if self.keys[to] in node
                ]
            elif isinstance(node, _Choice):
                firsts = node.firsts
                fit = [s for s in states if not firsts.isdisjoint(self.heads[s[0]])] if firsts else states
                found = (
                    [state for option in node.options for state in self._match(option, fit)] if fit else []
                )
                states = found + states if node.optional else found
            elif node is None:
                states = [
                    (to, doubt + more, parts)
                    for at, doubt, parts in states
                    for to, more in self.onward[at]
                    if self.keys[to] and self.tokens[to].paused
                ]
            else:
                states = [
                    (parse.end, doubt + parse.doubt, (*parts, (node.place, parse.meaning)))
                    for at, doubt, parts in states
                    for parse in self.parse(node.category, at)
                ]
                self.work += len(states)
                if self.work > MOST_WORK:
                    raise Inexact
        return states

    def _built(self, production: _Production, at: int, states: list[_Progress]) -> Iterator[_Parse]:
        build = production.build
        for end, doubt, found in states:
            parts = tuple(map(dict(found).get, range(production.parts)))
            meaning: Any
            if build is None:
                meaning = self._words(at, end, doubt)
            elif isinstance(build, str):
                meaning = Formula(build, parts)
            else:
                meaning = build(*parts) if callable(build) else build
            if meaning is not None and end > at:
                yield _Parse(end, doubt + production.doubt, meaning)

    def _words(self, at: int, end: int, doubt: int) -> str | None:
        """What a macro matched, if any fillers came before it."""
        starts = [start for start, skipped in self.onward[at] if skipped == doubt and start < end]
        return " ".join(self.keys[starts[0] : end]) if starts else None


def same(meaning: Any) -> Any:
    """The builder of a pattern that means what its one part means."""
    return meaning
