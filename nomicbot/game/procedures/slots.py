"""The words in a phrase's slots, as the values that its clause gets."""

import re
from collections.abc import Mapping
from fractions import Fraction

from nomicbot.clauses import Value
from nomicbot.game.pieces import find_places
from nomicbot.game.play import Play
from nomicbot.game.things import FINDERS, exact, read_time
from nomicbot.reading.phrases import slot_types

_LISTS = ("places", "actions")  # Left out, these are empty lists and not nothing.


def value_of(play: Play, kind: str, words: str) -> Value:
    if kind == "number":
        return exact(Fraction(words))
    if kind == "numbers":
        return tuple(map(int, words.split(",")))
    if kind == "time":
        return read_time(words)
    if kind == "places":
        return find_places(play.state, words)
    if kind == "actions":
        return tuple(" ".join(action.split()) for action in re.split(r"[][;]", words) if action.strip())
    return FINDERS[kind](play.state, words) if kind in FINDERS else words


def bind(play: Play, pattern: str, slots: Mapping[str, str]) -> dict[str, Value]:
    return {
        name.lower(): value_of(play, kind, slots[name]) if name in slots else () if kind in _LISTS else None
        for name, kind in slot_types(pattern).items()
    }
