"""Decides what each word is, by what the parser can take at that point.

A phrase of the vocabulary becomes one terminal, and its slots are parsed on the way. So phrases may hold
any English word, and no word of a game is reserved.
"""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any, TypeVar

from nomicbot.clauses.errors import ClauseError
from nomicbot.clauses.literals import read_clock, read_exact
from nomicbot.clauses.meter import MAX_NESTING
from nomicbot.clauses.runtime.builtins import BUILTINS
from nomicbot.clauses.syntax.complaints import acceptable, complaint
from nomicbot.clauses.syntax.feeder import Feeder
from nomicbot.clauses.syntax.grammar import KEYWORDS, RESERVED
from nomicbot.clauses.syntax.scanner import CONNECTIVES, scan
from nomicbot.clauses.tree import SyntaxNode
from nomicbot.clauses.vocabulary import (
    SLOT,
    Operation,
    Parameter,
    Question,
    Trigger,
    Vocabulary,
    Words,
    words_of,
)
from nomicbot.english.dates import (
    read_date,
)
from nomicbot.english.numbers import NUMBER_WORDS
from nomicbot.english.spelling import did_you_mean

Found = tuple[SyntaxNode, int]  # and the index of the lexeme after it
T = TypeVar("T", Trigger, Question)

_CONSTANTS = {"yes": True, "no": False, "nothing": None}
_MAX_TERMINALS = 30_000
_TOO_DEEP = 'This is nested too deeply. Give parts of it names with "let".'


class Lexer:
    """Reads one clause's text into a syntax tree."""

    def __init__(self, source: str, vocabulary: Vocabulary[Any]) -> None:
        self.source, self.vocabulary = source, vocabulary
        self.vocabularies = (vocabulary, BUILTINS)
        self.lexemes = scan(source)
        self.keys: Words = (*(lexeme.key for lexeme in self.lexemes), "", "", "")
        self.declared: set[str] = set()  # the clause's own names
        self.bound: list[Words] = []  # the names that the current heading gives
        self.calls: dict[str, Operation] = {}  # its own definitions of several values
        self.slots: dict[tuple[int, str, Words], Found | None] = {}
        self.furthest = 0
        self.expected: list[str] = []
        self.depth = self.terminals = 0
        self._look_ahead()

    def read(self) -> SyntaxNode:
        if found := self._parse(0, "clause", ()):
            return found[0]
        problem = complaint(self.keys, self.furthest, self.expected, self.bound, self.vocabularies)
        raise self._error(self.furthest, problem)

    def _look_ahead(self) -> None:
        """Figures, attributes and definitions may be used above the place that declares them."""
        keys = self.keys
        for n, key in enumerate(keys):
            if key in ("figure", "attribute", "define") and keys[n - 1] in (".", ":", ""):
                name, last = keys[n + 1], n + 3
                self.declared.add(name)
                while (
                    key == "define"
                    and keys[n + 2] == "of"
                    and keys[last + 1 : last + 2] in (("and",), (",",))
                ):
                    last += 2
                if last > n + 3:
                    slots = (Parameter("value", "any"), ("and",)) * ((last - n - 1) // 2)
                    self.calls[name] = Operation(
                        f"the {name} of <x> and <y>", ((name, "of"), *slots[:-1]), tuple
                    )

    def _parse(self, at: int, start: str, stop: Words) -> Found | None:
        feeder = Feeder(start)
        first = at
        while not (stop and self._reads(at, stop) and feeder.accepts("$END")):
            if not (found := self._terminal(at, feeder, stop)):
                if feeder.accepts("$END") and (start != "clause" or not self.keys[at]):
                    break
                self._fail(at, feeder)
                return None
            self.terminals += 1
            if self.terminals > _MAX_TERMINALS:
                raise self._error(first, "This can be read in too many ways. Add brackets, or shorten it.")
            feeder.feed(found[0])
            if feeder.depth > 5 * MAX_NESTING:
                raise self._error(at, _TOO_DEEP)
            at = found[1]
        tree = node = feeder.finish()
        if tree.height > MAX_NESTING:
            while node.height > MAX_NESTING - 2:
                node = max(node.children, key=lambda child: child.height)
            raise ClauseError(_TOO_DEEP).at(self.source, node.at)
        return tree, at

    def _terminal(self, at: int, feeder: Feeder, stop: Words) -> Found | None:
        lexeme, key = self.lexemes[at], self.keys[at]
        if lexeme.kind.startswith("TEXT"):
            if not feeder.accepts(lexeme.kind):
                return None
            if self.keys[at - 1] == "move" and not feeder.accepts("NAME"):
                self.bound = [(slot[1].casefold(),) for slot in SLOT.finditer(lexeme.text)]
                self.bound += [("player",), ("place",)]
            return self._node(lexeme.kind, at, 1, lexeme.text)
        if lexeme.kind == "word" and feeder.accepts("WORD"):
            if key in RESERVED:
                raise self._error(
                    at, f'Expected a name. "{key}" is a word of the language, and cannot be one.'
                )
            self.declared.add(key)
            return self._node("WORD", at, 1, key)
        if lexeme.kind != "mark" and feeder.accepts("NAME"):
            return self._operand(at, feeder, stop)
        if (effects := self.vocabulary.effects.get(key)) and feeder.accepts("EFFECT"):
            assigns = (
                key == "set" and self.keys[at + 1] in self.declared and self.keys[at + 2] in ("to", "of")
            )
            if not assigns and (found := self._longest(effects, at, "EFFECT", ())):
                return found
        keyword = self._keyword(at, feeder)
        suffixes = [phrase for words in self.vocabularies for phrase in words.suffixes.get(key, ())]
        if suffixes and feeder.accepts("SUFFIX"):
            longer = [phrase for phrase in suffixes if not keyword or at + len(phrase.parts[1]) > keyword[1]]
            return self._longest(longer, at, "SUFFIX", stop) or keyword
        return keyword

    def _keyword(self, at: int, feeder: Feeder) -> Found | None:
        for words, terminal, meaning in KEYWORDS.get(self.keys[at], ()):
            if not self._reads(at, words) or not feeder.accepts(terminal):
                continue
            after = at + len(words)
            if terminal == "HEADING":
                return self._heading(at, after, meaning)
            if terminal == "QUANTIFIER" and self.keys[after + 1] != "in":
                continue
            # "is in debate" tests a property, although "is in" is a comparison.
            if terminal == "COMPARE" and words[-1] not in ("is", "not"):
                start = at + 1 + (self.keys[at + 1] == "not")
                end = start + len(self._long_property(start, ()))
                if end > after and self.keys[end - 1] not in self.declared and self._ends_value(end, ()):
                    continue
            if terminal in ("DEFINE", "REPORT"):
                self.bound = []
            return self._node(terminal, at, len(words), meaning)
        return None

    def _heading(self, at: int, after: int, sort: str) -> Found:
        end = after
        while self.keys[end] not in (":", "where", ".", ""):
            end += 1
        topic: Trigger | Question | None = None
        if sort == "to decide":
            topic, end = self._topic(after, end, self.vocabulary.questions, "a question that the game asks")
        elif sort in ("before", "when"):
            topic, end = self._topic(after, end, self.vocabulary.events, "an event of the game")
        elif sort == "once":
            end = after
        self.bound = [words_of(name) for name in topic.names] if topic else []
        return self._node("HEADING", at, end - at, (sort, topic or self.lexemes[after:end]))

    def _topic(self, at: int, end: int, topics: Mapping[Words, T], what: str) -> tuple[T, int]:
        # The phrase itself may hold "where".
        for last in range(min(at + 30, len(self.lexemes) - 1), at, -1):
            if self.keys[last] in (":", "where") and (topic := topics.get(self.keys[at:last])):
                return topic, last
        written = " ".join(self.source[self.lexemes[at].at : self.lexemes[end].at].split())
        hint = did_you_mean(written, (topic.phrase for topic in topics.values()))
        raise self._error(at, f'Expected {what}, and then ":" or "where".{hint}')

    def _operand(self, at: int, feeder: Feeder, stop: Words) -> Found | None:
        keys, key = self.keys, self.keys[at]
        if not feeder.accepts("VALUE"):  # after "its"
            return self._name(at, self._long_property(at, ()) or (key,))
        if self.lexemes[at].kind != "word":
            return self._number(at)
        owned = max((name for name in self.bound if self._reads(at, name)), key=len, default=())
        owned = owned or ((key,) if key in self.declared else ())
        # In "award x points to", one more slot lies between the name and the stop.
        whole = self._ends_value(at + len(owned), stop) or (stop and self._reads(at + len(owned) + 1, stop))
        if owned and whole and not self._longer_name(at, owned):
            return self._name(at, owned)
        tested = keys[at - 1] == "is" or keys[at - 2 : at] == ("is", "not")
        name = self._long_property(at, ("of",))
        if not name and tested:
            name = self._long_property(at, ())
        name = max(name, owned, key=len)
        # A phrase must say more than the name does, and cannot take over one of the clause's own.
        covered = len(name or (key,)) + (keys[at + len(name or (key,))] == "of")
        phrases = [
            phrase
            for words in self.vocabularies
            for phrase in words.facts.get(key, ())
            if len(phrase.parts[0]) >= covered
            and not (key in self.declared and phrase.parts[0] == (key, "of") and len(phrase.parts) < 3)
        ]
        if key in self.calls and (call := self._longest([self.calls[key]], at, "FACT", stop)):
            parts = [self._node("NAME", at, 1, key)[0], SyntaxNode("several", call[0].children)]
            return SyntaxNode("FACT", [SyntaxNode("of", parts)]), call[1]
        if found := self._longest(phrases, at, "FACT", stop):
            return found
        if name:
            return self._name(at, name)
        if keys[at + 1] != "of" and (
            key in NUMBER_WORDS or key.split("-")[0] in NUMBER_WORDS or key == "half"
        ):
            return self._number(at)
        if found := self._keyword(at, feeder):
            return found
        if key in _CONSTANTS:
            return self._node("VALUE", at, 1, _CONSTANTS[key])
        return self._name(at, (key,))

    def _longer_name(self, at: int, owned: Words) -> bool:
        """ "the time in office of p" names a property, even where "time" is bound."""
        return len(self._long_property(at, ("of",))) > len(owned)

    def _name(self, at: int, words: Words) -> Found | None:
        if self.lexemes[at].kind != "word" or (len(words) == 1 and words[0] in RESERVED):
            return None
        return self._node("NAME", at, len(words), " ".join(words))

    def _number(self, at: int) -> Found | None:
        """A number in digits or words, a time of day or a date."""
        kind, keys = self.lexemes[at].kind, self.keys
        value: Any
        if kind == "end":
            return None
        if kind == "number" and keys[at + 2].isdigit():
            value = read_date(" ".join(keys[at : at + 3]))
            if isinstance(value, date):
                return self._node("VALUE", at, 3, value)
        run = 1
        while kind == "word" and run < 8 and keys[at + run].split("-")[0] in NUMBER_WORDS:
            run += 1
        # One word more may make it a fraction: "two thirds", "60 percent".
        for length in range(run + (keys[at + run] not in CONNECTIVES), 0, -1):
            text = " ".join(keys[at : at + length])
            if (value := read_clock(text) if kind == "clock" else read_exact(text)) is not None:
                return self._node("VALUE", at, length, value)
        if kind == "word":
            return self._name(at, (keys[at],))
        raise self._error(
            at, "Expected a time of day." if kind == "clock" else "This number has too many digits."
        )

    def _long_property(self, at: int, then: Words) -> Words:
        names = (name for words in self.vocabularies for name in words.long_properties.get(self.keys[at], ()))
        return max((name for name in names if self._reads(at, name + then)), key=len, default=())

    def _longest(self, phrases: Iterable[Operation], at: int, terminal: str, stop: Words) -> Found | None:
        best, best_score = None, (0, 0)
        for phrase in phrases:
            if found := self._phrase(phrase, at, terminal, stop):
                score = (found[1], sum(len(part) for part in phrase.parts if not isinstance(part, Parameter)))
                if score > best_score:
                    best, best_score = found, score
        return best

    def _phrase(self, phrase: Operation, first: int, terminal: str, outer_stop: Words) -> Found | None:
        parts = phrase.parts[terminal == "SUFFIX" :]
        at, values = first, []
        for n, part in enumerate(parts):
            if not isinstance(part, Parameter):
                if not self._reads(at, part):
                    if n:
                        self._fail(at, f'"{" ".join(part)}", as in "{phrase.title}"')
                    return None
                at += len(part)
                continue
            stop = next((later for later in parts[n + 1 :] if not isinstance(later, Parameter)), outer_stop)
            if terminal == "EFFECT":
                level = "expr"
            elif n + 1 < len(parts):
                level = "sum"
            else:
                level = "product" if terminal == "SUFFIX" else "span" if part.kind == "duration" else "unary"
            if not (found := self._label(at, stop) if part.kind == "label" else self._slot(at, level, stop)):
                return None
            values.append(found[0])
            at = found[1]
        if terminal == "EFFECT" and self.keys[at] != ".":
            self._fail(at, f'"." after "{phrase.title}"')
            return None
        return SyntaxNode(terminal, values, phrase, self.lexemes[first].at), at

    def _label(self, at: int, stop: Words) -> Found | None:
        found = self._slot(at, "unary", stop)
        if self.lexemes[at].kind == "word" and (not found or found[1] == at + 1):
            return None if self.keys[at] in RESERVED else self._node("LABEL", at, 1, self.keys[at])
        return found

    def _slot(self, at: int, level: str, stop: Words) -> Found | None:
        # Remembered, since phrases that begin alike would otherwise take time exponential in their nesting.
        if (at, level, stop) not in self.slots:
            self.depth += 1
            if self.depth > MAX_NESTING:
                raise self._error(at, _TOO_DEEP)
            self.slots[at, level, stop] = self._parse(at, level, stop)
            self.depth -= 1
        return self.slots[at, level, stop]

    def _ends_value(self, at: int, stop: Words) -> bool:
        return (
            self.keys[at] in CONNECTIVES
            or self.keys[at : at + 2] in (("for", "each"), ("sorted", "by"))
            or bool(stop and self._reads(at, stop))
        )

    def _reads(self, at: int, words: Words) -> bool:
        return self.keys[at : at + len(words)] == words

    def _node(self, terminal: str, at: int, length: int, value: Any) -> Found:
        after = at + length
        return SyntaxNode(terminal, (), value, self.lexemes[at].at, self.lexemes[after - 1].end), after

    def _fail(self, at: int, wanted: Feeder | str) -> None:
        """Of all the readings that fail, the one that got furthest explains the mistake best."""
        if at > self.furthest:
            self.furthest, self.expected = at, []
        if at == self.furthest:
            self.expected += [wanted] if isinstance(wanted, str) else acceptable(wanted)

    def _error(self, at: int, message: str) -> ClauseError:
        return ClauseError(message).at(self.source, self.lexemes[at].at)
