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
    return tuple(word for word in _PIECE.findall(phrase.casefold()) if word not in ARTICLES)


def key_of(name: str) -> str:
    """A name as a clause spells it: in lower case, without articles."""
    return " ".join(words_of(name)) or name.casefold()


class Slot(NamedTuple):
    name: str
    kind: str


@dataclass(frozen=True)
class Event:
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
class Phrase:
    """A fact or an effect: runs of words, and the slots between them."""

    text: str
    parts: tuple[Words | Slot, ...]
    function: Callable[..., Any]
    cost: int = 0
    acts: bool = False
    gives: str = "any"

    @property
    def slots(self) -> list[Slot]:
        return [part for part in self.parts if isinstance(part, Slot)]

    @property
    def title(self) -> str:
        return SLOT.sub("...", self.text)


class Property(NamedTuple):
    function: Callable[..., Any]
    cost: int
    gives: str


class Entry(NamedTuple):
    """One line of the reference. `sort` is event, question, fact, property or effect."""

    sort: str
    phrase: str
    doc: str
    names: Mapping[str, str]
    kind: str = ""  # a question's answer, or what a property belongs to


def split_phrase(text: str) -> tuple[Words | Slot, ...]:
    parts: list[Words | Slot] = []
    at = 0
    for slot in SLOT.finditer(text):
        parts += [words_of(text[at : slot.start()]), Slot(slot[1], slot[2] or "any")]
        at = slot.end()
    return tuple(part for part in [*parts, words_of(text[at:])] if part)


class Vocabulary(Generic[H]):
    """Events, questions, facts, properties and effects. Functions get the host, then the slots in order."""

    def __init__(self) -> None:
        self.events: dict[Words, Event] = {}
        self.questions: dict[Words, Question] = {}
        self.properties: dict[str, dict[str, Property]] = {}
        self.nouns: dict[str, Phrase] = {}  # facts of one word
        # The rest are filed under their first word.
        self.facts: dict[str, list[Phrase]] = {}
        self.suffixes: dict[str, list[Phrase]] = {}  # facts that begin with a slot
        self.effects: dict[str, list[Phrase]] = {}
        self.long_properties: dict[str, set[Words]] = {}
        self.phrases: set[Phrase] = set()
        self._entries: dict[object, Entry] = {}

    def event(self, phrase: str, names: Mapping[str, str] | None = None, doc: str = "") -> Event:
        event = Event(phrase, dict(names or {}), doc)
        self._enter(Entry("event", phrase, doc, event.names))
        self.events[words_of(phrase)] = event
        return event

    def question(
        self, phrase: str, answer: str = "any", names: Mapping[str, str] | None = None, doc: str = ""
    ) -> Question:
        question = Question(phrase, answer, dict(names or {}), doc)
        self._enter(Entry("question", phrase, doc, question.names, answer))
        self.questions[words_of(phrase)] = question
        return question

    def fact(
        self, phrase: str, doc: str = "", *, cost: int = 0, chance: bool = False, gives: str = "any"
    ) -> Callable[[F], F]:
        def register(function: F) -> F:
            fact = self._phrase(
                "fact", Phrase(phrase, split_phrase(phrase), function, cost, chance, gives), doc
            )
            head = fact.parts[0]
            if isinstance(head, Slot):
                self.suffixes.setdefault(fact.parts[1][0], []).append(fact)
            elif len(fact.parts) == len(head) == 1:
                self.nouns[head[0]] = fact
            else:
                self.facts.setdefault(head[0], []).append(fact)
            return function

        return register

    def effect(self, phrase: str, doc: str = "", *, cost: int = 0) -> Callable[[F], F]:
        def register(function: F) -> F:
            effect = self._phrase("effect", Phrase(phrase, split_phrase(phrase), function, cost, True), doc)
            self.effects.setdefault(effect.parts[0][0], []).append(effect)
            return function

        return register

    def property(
        self, kind: str, name: str, doc: str = "", *, cost: int = 0, gives: str = "any"
    ) -> Callable[[F], F]:
        def register(function: F) -> F:
            self._enter(Entry("property", name, doc, {}, kind))
            self.properties.setdefault(key_of(name), {})[kind] = Property(function, cost, gives)
            if len(words := words_of(name)) > 1:
                self.long_properties.setdefault(words[0], set()).add(words)
            return function

        return register

    def entries(self) -> list[Entry]:
        return list(self._entries.values())

    def _phrase(self, sort: str, phrase: Phrase, doc: str) -> Phrase:
        opening = phrase.parts[: 2 if sort == "fact" else 1]
        if all(isinstance(part, Slot) for part in opening):
            raise ValueError(f'The {sort} "{phrase.text}" needs a word nearer its start.')
        self._enter(Entry(sort, phrase.text, doc, dict(phrase.slots)))
        self.phrases.add(phrase)
        return phrase

    def _enter(self, entry: Entry) -> None:
        owner = entry.kind if entry.sort == "property" else ""
        key = (entry.sort, owner, words_of(SLOT.sub(" _ ", entry.phrase)))
        if key in self._entries:
            raise ValueError(f'The {entry.sort} "{entry.phrase}" is in the vocabulary already.')
        self._entries[key] = entry
