"""The other ways to say a move that a clause defines, worked out from its pattern alone."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, permutations
from typing import NamedTuple

from nomicbot.english.nouns import MEASURES, plural, singular
from nomicbot.english.verbs import verb_forms, with_s
from nomicbot.reading.engine.notation import Group, Literal, Part, PatternSlot, leaves, parse, unparse
from nomicbot.reading.engine.page import vocabulary
from nomicbot.reading.moves.phrasebook import with_possessives

_PREPOSITIONS = vocabulary("to for from on at with via as in into against off by onto")
MEASURE_OF = f"({'|'.join(f'{word}|{plural(word)}' for word in MEASURES if word != 'ton')}) of"
_SAME_WORDS = {
    **dict.fromkeys(("a", "an", "one"), f"[a|an|one|1|another|one more|my|one of my|the] [{MEASURE_OF}]"),
    **dict.fromkeys(("on", "upon"), "(on|upon)"),
    "to": "([on|over] to|onto)",
    "from": "(from|off [of])",
    **dict.fromkeys(("the", "my"), "[the|my]"),
}
_SAME_DEEDS = tuple(
    map(
        vocabulary,
        (
            "pay give send transfer hand tip",
            "buy purchase",
            "offer trade swap",
            "move go travel head",
            "trade swap exchange cash convert redeem",
            "steal rob pinch nick swipe mug",
            "throw chuck toss lob hurl fling",
            "fire shoot",
            "eat drink consume",
            "build make craft",
        ),
    )
)
_PARTICLES = vocabulary("in up out")
_MOST_VERBS, _MOST_TO_REORDER = 12, 3


class Variation(NamedTuple):
    """A form of a pattern's verb, and all the ways in which the sentence may go on."""

    form: str  # "base", "s", "ing" or "past".
    rest: str  # A pattern, with the slots of the original.
    own_verb: bool  # The rule uses this verb, and not one like it.


def _by_word(parts: list[Part]) -> list[Part]:
    split: list[Part] = []
    for part in parts:
        if isinstance(part, Literal):
            split += map(Literal, part.text.split())
        else:
            split.append(
                part._replace(options=[*map(_by_word, part.options)]) if isinstance(part, Group) else part
            )
    return split


def _word(part: Part) -> str:
    return part.text.lower() if isinstance(part, Literal) else ""


def _verbs(parts: list[Part], after_i: bool = False) -> Iterator[tuple[str, list[Part]]]:
    """Each verb that may follow the opening "I", with what follows it in turn."""
    if parts and isinstance(first := parts[0], Group):
        for option in (*first.options, *[[]] * first.optional):
            yield from _verbs([*option, *parts[1:]], after_i)
    elif parts and _word(parts[0]) in (("hereby",) if after_i else ("i",)):
        yield from _verbs(parts[1:], True)
    elif parts and after_i and _word(parts[0]).isalpha():
        yield _word(parts[0]), parts[1:]


def _loosened(parts: list[Part], counted: bool) -> str:
    """Any article for its own, "a" for a number, and either number for what is `counted`."""
    pieces = []
    for part in parts:
        word = _word(part)
        if isinstance(part, Group):
            options = "|".join(_loosened(option, counted) for option in part.options)
            pieces.append(f"[{options}]" if part.optional else f"({options})")
        elif isinstance(part, PatternSlot) and part.type == "number":
            pieces.append(f"<{part.name}:amount>")
        elif word in _SAME_WORDS:
            pieces.append(_SAME_WORDS[word])
        elif word.endswith("os") and singular(word) == word:  # People give "a kudo".
            pieces.append(f"({word}|{word[:-1]})")
        elif counted and word.isalpha() and word not in _PREPOSITIONS:
            singulars = {singular(word), word.removesuffix("s"), word.removesuffix("es")} - {""}
            pieces.append(f"({'|'.join(sorted({word, *singulars, *with_s(word)}))})")
        else:
            pieces.append(unparse([part]))
    return " ".join(pieces)


def _leads_in(part: Part) -> bool:
    if isinstance(part, Group):
        return all(_leads_in(option[0]) for option in part.options)
    return _word(part) in _PREPOSITIONS


def _is_slot(part: Part, kind: str) -> bool:
    return isinstance(part, PatternSlot) and part.type == kind


def _is_a_number(part: Part) -> bool:
    if isinstance(part, Group):
        return _is_a_number(part.options[0][0])
    return _is_slot(part, "number") or _word(part).isdecimal()


def _arrangements(parts: list[Part]) -> Iterator[tuple[list[Part], list[list[Part]]]]:
    """The verb's object, and the stretches that a preposition begins."""
    stretches: list[list[Part]] = [[]]
    for part in parts:
        stretches += [[]] if _leads_in(part) else []
        stretches[-1].append(part)
    thing, *others = stretches
    yield thing, others
    for other in others if thing else ():
        if len(other) == 2 and _word(other[0]) == "to" and _is_slot(other[1], "player"):
            yield [other[1], *thing], [each for each in others if each is not other]
            yield [*other, *thing], [each for each in others if each is not other]
    if len(thing) > 1 and _is_slot(thing[0], "player") and not _leads_in(thing[1]):
        yield thing[1:], [[Literal("to"), thing[0]], *others]
    for at, part in enumerate(thing):
        if isinstance(part, PatternSlot) and part.type.endswith("'s"):
            owner = [*parse("(of|from|by)"), part._replace(type=part.type.removesuffix("'s"))]
            yield [*thing[:at], Literal("the"), *thing[at + 1 :]], [owner, *others]


def _rest(parts: list[Part]) -> str:
    # "I trade in 5 coins" does as well without its "in".
    if len(parts) > 1 and _word(parts[0]) in _PARTICLES and _is_a_number(parts[1]):
        return f"[{_word(parts[0])}] {_rest(parts[1:])}"
    # Nor does it matter where the rule has none.
    so_many = parts and (_is_a_number(parts[0]) or _word(parts[0]) in _SAME_WORDS)
    particle = "[in|up|off|over|away] " if so_many else ""
    counted = any(_is_slot(leaf, "number") for leaf in leaves(parts))
    ways = (
        _loosened([*thing, *(part for stretch in order for part in stretch)], counted)
        for thing, others in _arrangements(parts)
        for order in (permutations(others) if len(others) <= _MOST_TO_REORDER else [others])
    )
    return f"{particle}({'|'.join(dict.fromkeys(ways))})" if parts else ""


@lru_cache(maxsize=256)
def variations(pattern: str) -> dict[str, list[Variation]]:
    """By the word that stands for its verb. A pattern that does not begin with "I" has none."""
    found: dict[str, list[Variation]] = {}
    verbs = list(islice(_verbs(_by_word(parse(with_possessives(pattern)))), _MOST_VERBS))
    own = {verb for verb, _ in verbs}
    for verb, parts in verbs:
        rest = _rest(parts)
        for alike in {verb}.union(*(deeds - own for deeds in _SAME_DEEDS if verb in deeds)):
            for form, words in verb_forms(alike).items():
                for word in words:
                    if (variation := Variation(form, rest, alike == verb)) not in found.setdefault(word, []):
                        found[word].append(variation)
    return found
