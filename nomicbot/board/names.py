"""Finds a name as players type it, and refuses to guess between two."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from nomicbot.english.spelling import count_slips, nearest
from nomicbot.english.text import listed, shorten
from nomicbot.errors import Mistake

Words = tuple[str, ...]

_SHORT = {"street": "st", "saint": "st", "road": "rd", "square": "sq", "avenue": "ave", "junction": "jn"}
_SHORT |= {"park": "pk", "court": "ct", "crescent": "cres", "lane": "ln", "cross": "x", "jct": "jn"}
_LONGEST = 120


class UnknownName(Mistake):
    """Nothing on the map has this name, or one near enough to be taken for it."""

    def __init__(self, kind: str, written: str, suggestions: Sequence[str]) -> None:
        offer = f" Did you mean {listed(suggestions, 'or')}?" if suggestions else ""
        super().__init__(f'There is no {kind} called "{shorten(written)}" on the map.{offer}')
        self.suggestions = tuple(suggestions)


class AmbiguousName(Mistake):
    """Several things on the map answer to this name."""

    def __init__(self, written: str, candidates: Sequence[str]) -> None:
        shown = [*candidates[:8], f"{len(candidates) - 8} others"] if len(candidates) > 9 else candidates
        super().__init__(f'"{shorten(written)}" could be {listed(shown, "or")}. Say which.')
        self.candidates = tuple(candidates)


def words_in(name: str) -> Words:
    plain = unicodedata.normalize("NFKD", name[:_LONGEST].casefold())
    # An apostrophe that has been through the wrong encoding comes out as "?" or U+FFFD.
    plain = re.sub(r"['’‘`?\ufffd\u0300-\u036f]", "", plain).replace("&", " and ").replace("+", " and ")
    words = tuple(re.findall(r"[^\W_]+", plain))
    return tuple(word for word in words if word not in ("the", "and")) or words


def _abbreviated(words: Words) -> Words:
    return tuple(_SHORT.get(word, word) for word in words)


def name_key(name: str) -> str:
    """What is left of a name without case, accents, spacing, punctuation and the usual abbreviations."""
    return "".join(_abbreviated(words_in(name)))


class NameIndex:
    """The names of one kind of thing, with their aliases. One of the `suffixes` may follow any name."""

    def __init__(self, kind: str, aliases: Mapping[str, Iterable[str]], suffixes: Iterable[str]) -> None:
        self._kind, self._names = kind, frozenset(aliases)
        self._suffixes = {words_in(suffix) for suffix in suffixes}
        self._spellings = [
            (words_in(way), name) for name, others in aliases.items() for way in (name, *others)
        ]
        self._exact = {"".join(words): name for words, name in self._spellings}
        self._exact |= {"".join(_abbreviated(words)): name for words, name in self._spellings}
        self._exact |= {"".join(words_in(name.replace("-", ""))): name for name in aliases}

    def spells(self, written: str) -> bool:
        return name_key(written) in self._exact

    def find(self, written: str) -> str:
        if written in self._names:
            return written
        words = words_in(written)
        bare = words[:-1] if len(words) > 1 and words[-1:] in self._suffixes else words
        for way in (words, bare):
            if exact := self._exact.get("".join(_abbreviated(way))):
                return exact
        opening, holding = self._containing(bare)
        if len(holding) == 1 and opening and len("".join(bare)) >= 5:
            return opening[0]
        found = holding if len(holding) > 1 else self._nearest(bare)
        if len(found) > 1:
            raise AmbiguousName(written, found)
        if found:
            return found[0]
        close = nearest("".join(bare), self._exact, 0.65)[:6]
        suggestions = dict.fromkeys([*holding, *(self._exact[key] for key in close)])
        raise UnknownName(self._kind, written, list(suggestions)[:3])

    def _containing(self, words: Words) -> tuple[list[str], list[str]]:
        """The names that begin with these words, and those that hold them anywhere.

        The last of several words may be cut short, as in "Oxford Circ".
        """
        wanted = f" {' '.join(_abbreviated(words))}{'' if len(words) > 1 and words[-1].isalpha() else ' '}"
        padded = [(f" {' '.join(_abbreviated(way))} ", name) for way, name in self._spellings]
        return (
            sorted({name for way, name in padded if way.startswith(wanted)}),
            sorted({name for way, name in padded if wanted in way}),
        )

    def _nearest(self, words: Words) -> list[str]:
        """The names, or else the openings of names, that are fewest slips away."""
        ranked = defaultdict(set)
        for way, name in self._spellings:
            for length in {len(way), min(len(way), max(2, len(words)))}:
                pairs = {(words, way[:length]), (_abbreviated(words), _abbreviated(way[:length]))}
                for typed, meant in pairs:
                    if (slips := _slips(typed, meant)) is not None:
                        ranked[slips, length < len(way)].add(name)
        return sorted(ranked[min(ranked)]) if ranked else []


def _slips(typed: Words, meant: Words) -> int | None:
    """How many slips of the finger part two names; None if they are different names."""
    one, other = "".join(typed), "".join(meant)
    allowed = 0 if len(other) < 5 else 1 if len(other) < 10 else 2
    if abs(len(one) - len(other)) > allowed or len(set(one) ^ set(other)) > 2 * allowed:
        return None
    # "Gate 5" is no slip for "Gate 4", nor "North Hill" for "South Hill".
    if re.sub(r"\D", "", one) != re.sub(r"\D", "", other):
        return None
    if len(typed) == len(meant) and any(
        count_slips(a, b) > (0 if len(a) == len(b) == 1 else 1 if len(b) < 8 else 2)
        for a, b in zip(typed, meant, strict=True)
    ):
        return None
    # Nor are initials slips for other initials.
    if len(typed) != len(meant) and len("".join(word for word in meant if word not in typed)) < 4:
        return None
    distance = count_slips(one, other)
    return distance if distance <= allowed else None
