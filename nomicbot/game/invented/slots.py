"""The words in a phrase's slots, as the values that its clause gets."""

from collections.abc import Mapping
from fractions import Fraction

from nomicbot.clauses import Value
from nomicbot.game.core import Play, exact, player_named, read_time
from nomicbot.reading.engine.notation import slot_types
from nomicbot.reading.moves.phrasebook import owner


def value_of(play: Play, kind: str, words: str) -> Value:
    if kind == "number":
        return exact(Fraction(words))
    if kind == "numbers":
        return tuple(map(int, words.split(",")))
    if kind == "time":
        return read_time(words)
    if kind == "player" and not player_named(play.state, words):
        words = owner(words) or words
    finder = play.mechanics.finders.get(kind) or play.mechanics.list_finders.get(kind)
    return finder(play.state, words) if finder else words


def bind(play: Play, pattern: str, slots: Mapping[str, str]) -> dict[str, Value]:
    """A list that was left out is an empty one, and any other slot is nothing."""
    lists = play.mechanics.list_finders
    return {
        name.lower(): value_of(play, kind, slots[name]) if name in slots else () if kind in lists else None
        for name, kind in slot_types(pattern).items()
    }
