"""The game's own phrases: questions, officers' commands and the moves that clauses define.

The notation is described in `engine/notation.py`, and the slots are read in `engine/slots.py`.
"""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple

from nomicbot.english.spelling import one_slip_from
from nomicbot.reading.engine.courtesies import after_thanks
from nomicbot.reading.engine.notation import (
    Literal,
    PatternSlot,
    check_pattern,
    leaves,
    parse,
    slot_types,
    usage,
)
from nomicbot.reading.engine.page import TOKEN, TokenPage, tokens, vocabulary
from nomicbot.reading.engine.patterns import Match, Pattern, after_adverbs
from nomicbot.reading.engine.sentences import sentence_end
from nomicbot.reading.engine.slots import READERS, Ways, has_a_number, words, wrapped_words
from nomicbot.reading.moves import Said
from nomicbot.reading.moves.forms import MoveReading

_LEADING_WORDS_OF_A_NEAR_MISS = 3
_AND_THEN = Pattern("[,] [and] [then]")
_POSSESSIVE_SLOT = re.compile(r"<([^<>:=]+)(?::([^<>]+))?>\s*['’]s\b")
_SMALL_WORDS = vocabulary("a an the to of for from in on at by with my your this that and")
_OF_A_CLAUSE = vocabulary("I I'd would should could might if is are was were have had said wrote played")
_LONGEST_ATTEMPT = 25


class Phrase(NamedTuple):
    """A pattern for which the game listens. What matches it is `Said` under this name."""

    name: str
    pattern: str
    asks: bool = False  # It changes nothing, so it may be written with a question mark.
    everyday: str = ""  # A word that may begin it, but so much else that it is no sign of a try at it.
    lore: frozenset[str] = frozenset()  # The words of the rules behind it, less any final "s".


class _CompiledPhrase(NamedTuple):
    phrase: Phrase
    pattern: Pattern
    leading: list[str]  # The literal words with which it begins.
    capitals: set[str]  # The words that the pattern writes in capitals.
    openings: set[str | None]  # None stands for a slot.
    required: set[str]  # The words and marks without which it cannot match.
    later: set[str]  # Its own words after the leading ones.
    types: dict[str, str]


def with_possessives(pattern: str) -> str:
    """A token holds its "'s", so the slot must: `<who:player>'s` becomes `<who:player's>`."""
    return _POSSESSIVE_SLOT.sub(lambda slot: f"<{slot[1]}:{(slot[2] or slot[1]).strip()}'s>", pattern)


def owner(written: str) -> str:
    """The name in "Alice's" or "James'", or nothing."""
    found = re.fullmatch(r"(.+)['’][sS]?", written)
    return found[1] if found else ""


def _possessive(page: TokenPage, at: int) -> Ways:
    return ((end, name) for end, written in words(page, at) if (name := owner(written)))


@lru_cache(maxsize=1024)  # The game makes a new phrasebook whenever its rules change.
def _compile(phrase: Phrase) -> _CompiledPhrase | None:
    if check_pattern(phrase.pattern):
        return None
    matched = with_possessives(phrase.pattern)
    owned = {kind: _possessive for kind in slot_types(matched).values() if kind.endswith("'s")}
    parts, pattern = parse(matched), Pattern(matched, {**READERS, "words": wrapped_words, **owned})
    literal = " ".join(leaf.text for leaf in leaves(parts) if not isinstance(leaf, PatternSlot))
    leading = tokens(parts[0].text) if isinstance(parts[0], Literal) else []
    openings, slot_first = pattern.openings()
    return _CompiledPhrase(
        phrase,
        pattern,
        leading,
        capitals={t[0].lower() for t in TOKEN.finditer(literal) if len(t[0]) > 1 and t[0].isupper()},
        openings={*openings, None} if slot_first else {*openings},
        required={word for part in parts if isinstance(part, Literal) for word in tokens(part.text)} - {"-"},
        later={*filter(str.isalpha, tokens(literal))} - {*leading},
        types=slot_types(phrase.pattern),
    )


def _ends(page: TokenPage, at: int) -> bool:
    at = after_thanks(page, at)
    if page.breaks[at] or page.stops(at - 1):
        return True
    if (joint := _AND_THEN.skip(page, at)) > at and page.begins_command(joint):
        return True
    return page.words[at] in (".", "!", ";") and not (page.glued(at + 1) and page.is_word(at + 1))


def _ends_or_asks(page: TokenPage, at: int) -> bool:
    return page.words[after_thanks(page, at)] == "?" or _ends(page, at)


def _opens_with_a_clause(entry: _CompiledPhrase, match: Match) -> bool:
    """The slot for a name holds the likes of "Last week I played this"."""
    name, value = next(iter(match.slots.items()), ("", ""))
    said = value.split()
    return entry.types.get(name) not in READERS and len(said) > 2 and not _OF_A_CLAUSE.isdisjoint(said)


def _attempts(page: TokenPage, entry: _CompiledPhrase, at: int) -> bool:
    """The rest of the sentence has the makings of the phrase, though not in their order."""
    rest = range(at, min(sentence_end(page, at), at + _LONGEST_ATTEMPT))
    said = {page.words[p].removesuffix("s") for p in rest}
    shared = {word for word in entry.later if word.removesuffix("s") in said}
    if "number" not in entry.types.values():
        return bool(shared - _SMALL_WORDS)
    if shared - _SMALL_WORDS and not {"a", "an"}.isdisjoint(said):
        return True
    return bool(shared) and has_a_number(page, rest)


def _patterns(entries: list[_CompiledPhrase]) -> list[str]:
    return [entry.phrase.pattern for entry in entries[:4]]


class Phrasebook:
    """Phrases are compiled on first use. One that `check_pattern` refuses is left out."""

    def __init__(self, phrases: Iterable[Phrase]) -> None:
        self.phrases = tuple(phrases)

    @cached_property
    def _index(self) -> dict[str | None, list[_CompiledPhrase]]:
        """Entries by their first word, with those that begin with a slot under None."""
        index: dict[str | None, list[_CompiledPhrase]] = {}
        for entry in filter(None, map(_compile, self.phrases)):
            for word in entry.openings:
                index.setdefault(word, []).append(entry)
        return index

    @cached_property
    def _keywords(self) -> frozenset[str]:
        index = self._index
        return frozenset(word for word in index if word and any(word in e.capitals for e in index[word]))

    def find(self, page: TokenPage, at: int, slot_first: bool = False) -> tuple[int, Said] | None:
        """The best phrase at a position, among those that begin with a word, or else with a slot."""
        best: tuple[Match, _CompiledPhrase] | None = None
        reach, page.commands, page.keywords = at, self._index, self._keywords
        for entry in self._index.get(None if slot_first else page.words[at], ()):
            page.spend(1)
            if not entry.required <= page.word_set or (slot_first and page.words[at] in entry.openings):
                continue
            match = entry.pattern.match(page, at, _ends_or_asks if entry.phrase.asks else _ends)
            if match and slot_first and _opens_with_a_clause(entry, match):
                continue
            if match and (not best or (match.end, match.literals) > (best[0].end, best[0].literals)):
                best, reach = (match, entry), match.reach
        if not best:
            return None
        match, entry = best
        another = page.begins_command(match.end) or page.misspells_command(match.end)
        cut_short = another and (page.in_capitals(at) or "text" in entry.types.values())
        if page.breaks[match.end] and page.wraps(match.end) and not cut_short:
            return None
        if reach > match.end and page.in_capitals(match.end) and not another:
            return None  # "APPLY 3", then a line "AS {" that never closes, is not a plain "APPLY 3".
        first = next((p for p in range(at, min(match.end, at + 50)) if page.words[p] in entry.capitals), None)
        capitals = first is None or page.in_capitals(first)
        said = Said(
            name=entry.phrase.name, slots=match.slots, capitals=capitals, under=page.all_quoted_above(at)
        )
        mark = after_thanks(page, match.end)
        if entry.phrase.asks and page.words[mark] == "?" and not page.breaks[mark]:
            # With more after it, "Rule 5? I doubt it" is conversation.
            alone = page.over(mark + 1) or (page.breaks[mark + 1] and page.passage_end(mark) - mark < 6)
            return (mark + 1, said) if alone else None
        return match.end, said

    def varied(self, page: TokenPage, at: int, carried: bool) -> MoveReading | None:
        """A phrase in other words, which only a game can be sure of. `carried` follows "I ... and"."""
        return None

    def shouted(self, page: TokenPage, at: int) -> bool:
        """A whole phrase of several words stands here in capitals."""
        found = self.find(page, at) if page.in_capitals(at) and page.words[at] != "cfj" else None
        return found is not None and found[0] > at + 2

    def example(self, pattern: str) -> str:
        return usage(pattern)

    def nearly(self, page: TokenPage, at: int) -> list[str]:
        """The pattern of each phrase that the words at a position begin like."""
        entries = [
            entry for entry in self._index.get(page.words[at], ()) if entry.phrase.everyday != page.words[at]
        ]
        if not entries:
            return _patterns([entry for word in page.misspells_command(at) for entry in self._index[word]])
        rest = after_adverbs(page, at + 1) if page.words[at] == "i" else at + 1
        written = [page.words[at], *page.words[rest : rest + 8]]
        page.spend(len(entries))

        def shared(entry: _CompiledPhrase) -> int:
            pairs = enumerate(zip(entry.leading, written, strict=False))
            return next((n for n, (a, b) in pairs if a != b), min(len(entry.leading), len(written)))

        most = max(map(shared, entries))
        if most >= _LEADING_WORDS_OF_A_NEAR_MISS or page.in_capitals(at):
            return _patterns([entry for entry in entries if shared(entry) == most])

        def begun(entry: _CompiledPhrase) -> bool:
            if len(entry.leading) != 2 or written[1] in (f"{entry.leading[1]}d", f"{entry.leading[1]}s"):
                return False
            return shared(entry) == 2 or bool(one_slip_from(written[1], frozenset(entry.leading[1:])))

        return _patterns([entry for entry in entries if begun(entry) and _attempts(page, entry, rest + 1)])
