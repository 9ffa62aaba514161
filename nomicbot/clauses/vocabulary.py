"""The words that a game lends to its clauses."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

H = TypeVar("H")
F = TypeVar("F", bound=Callable[..., Any])
Words = tuple[str, ...]

ARTICLES = frozenset({"the", "a", "an"})
WORD = r"[^\W\d]\w*(?:['-][^\W\d]\w*)*"
SLOT = re.compile(r"<\s*(\w+)\s*(?::\s*(\w[\w ]*?)\s*)?>")
_PIECE = re.compile(rf"{WORD}|[0-9]+|\S")


def words_of(phrase: str) -> Words:
    """The words and marks of a phrase, in lower case and without articles."""
    return tuple(word for word in _PIECE.findall(phrase.casefold()) if word not in ARTICLES)


def key_of(name: str) -> str:
    """A name as a clause spells it: in lower case, without articles."""
    return " ".join(words_of(name)) or name.casefold()


class Parameter(NamedTuple):
    """A slot of a fact or an effect, written <name:kind>."""

    name: str
    kind: str


@dataclass(frozen=True)
class Trigger:
    """Something that happens. `before` can refuse it and `when` can react to it."""

    phrase: str
    names: Mapping[str, str] = field(compare=False)
    doc: str = field(compare=False)


@dataclass(frozen=True)
class Question:
    """A decision that a procedure leaves to the rules."""

    phrase: str
    answer: str = field(compare=False)
    names: Mapping[str, str] = field(compare=False)
    doc: str = field(compare=False)


@dataclass(frozen=True, eq=False)
class Operation:
    """A fact or an effect: runs of words, and the slots between them."""

    text: str
    parts: tuple[Words | Parameter, ...]
    function: Callable[..., Any]
    cost: int = 0
    acts: bool = False
    gives: str = "any"

    @property
    def slots(self) -> list[Parameter]:
        return [part for part in self.parts if isinstance(part, Parameter)]

    @property
    def title(self) -> str:
        return SLOT.sub("...", self.text)


class Property(NamedTuple):
    """How the game works out "the X of" one kind of thing."""

    function: Callable[..., Any]
    cost: int
    gives: str


class GlossaryEntry(NamedTuple):
    """One line of the reference. `sort` is event, question, fact, property or effect."""

    sort: str
    phrase: str
    doc: str
    names: Mapping[str, str]
    kind: str = ""  # a question's answer, or what a property belongs to


Meaning = Trigger | Question | Operation | Property


def split_phrase(text: str) -> tuple[Words | Parameter, ...]:
    parts: list[Words | Parameter] = []
    at = 0
    for slot in SLOT.finditer(text):
        parts += [words_of(text[at : slot.start()]), Parameter(slot[1], slot[2] or "any")]
        at = slot.end()
    return tuple(part for part in [*parts, words_of(text[at:])] if part)


class Vocabulary(Generic[H]):
    """Events, questions, facts, properties and effects. Functions get the host, then the slots in order."""

    def __init__(self) -> None:
        self.events: dict[Words, Trigger] = {}
        self.questions: dict[Words, Question] = {}
        self.properties: dict[str, dict[str, Property]] = {}
        self.nouns: dict[str, Operation] = {}  # facts of one word
        # The rest are filed under their first word.
        self.facts: dict[str, list[Operation]] = {}
        self.suffixes: dict[str, list[Operation]] = {}  # facts that begin with a slot
        self.effects: dict[str, list[Operation]] = {}
        self.long_properties: dict[str, set[Words]] = {}
        self.phrases: set[Operation] = set()
        self._words: dict[object, tuple[GlossaryEntry, Meaning]] = {}

    def event(self, phrase: str, names: Mapping[str, str] | None = None, doc: str = "") -> Trigger:
        event = Trigger(phrase, dict(names or {}), doc)
        self._add(GlossaryEntry("event", phrase, doc, event.names), event)
        return event

    def question(
        self, phrase: str, answer: str = "any", names: Mapping[str, str] | None = None, doc: str = ""
    ) -> Question:
        question = Question(phrase, answer, dict(names or {}), doc)
        self._add(GlossaryEntry("question", phrase, doc, question.names, answer), question)
        return question

    def fact(
        self, phrase: str, doc: str = "", *, cost: int = 0, chance: bool = False, gives: str = "any"
    ) -> Callable[[F], F]:
        return self._phrase("fact", phrase, doc, cost, chance, gives)

    def effect(self, phrase: str, doc: str = "", *, cost: int = 0) -> Callable[[F], F]:
        return self._phrase("effect", phrase, doc, cost, True, "any")

    def property(
        self, kind: str, name: str, doc: str = "", *, cost: int = 0, gives: str = "any"
    ) -> Callable[[F], F]:
        def register(function: F) -> F:
            self._add(GlossaryEntry("property", name, doc, {}, kind), Property(function, cost, gives))
            return function

        return register

    def include(self, other: "Vocabulary[H]") -> None:
        """Add all the words that `other` has now, in its order."""
        for entry, meaning in other._words.values():
            self._add(entry, meaning)

    def entries(self) -> list[GlossaryEntry]:
        return [entry for entry, _ in self._words.values()]

    def _phrase(self, sort: str, text: str, doc: str, cost: int, acts: bool, gives: str) -> Callable[[F], F]:
        def register(function: F) -> F:
            phrase = Operation(text, split_phrase(text), function, cost, acts, gives)
            if all(isinstance(part, Parameter) for part in phrase.parts[: 2 if sort == "fact" else 1]):
                raise ValueError(f'The {sort} "{text}" needs a word nearer its start.')
            self._add(GlossaryEntry(sort, text, doc, dict(phrase.slots)), phrase)
            return function

        return register

    def _add(self, entry: GlossaryEntry, meaning: Meaning) -> None:
        words = words_of(SLOT.sub(" _ ", entry.phrase))
        key = (entry.sort, entry.kind if entry.sort == "property" else "", words)
        if key in self._words:
            raise ValueError(f'The {entry.sort} "{entry.phrase}" is in the vocabulary already.')
        self._words[key] = entry, meaning
        match meaning:
            case Trigger():
                self.events[words_of(entry.phrase)] = meaning
            case Question():
                self.questions[words_of(entry.phrase)] = meaning
            case Property():
                self.properties.setdefault(key_of(entry.phrase), {})[entry.kind] = meaning
                if len(words) > 1:
                    self.long_properties.setdefault(words[0], set()).add(words)
            case Operation(parts=parts):
                self.phrases.add(meaning)
                if entry.sort == "effect":
                    self.effects.setdefault(words[0], []).append(meaning)
                elif isinstance(parts[0], Parameter):
                    self.suffixes.setdefault(words[1], []).append(meaning)
                elif len(words) == 1:
                    self.nouns[words[0]] = meaning
                else:
                    self.facts.setdefault(words[0], []).append(meaning)
