"""A move's pattern in English: examples of it, and words for what the player fills in."""

from collections.abc import Iterator
from itertools import cycle

from inflection import ordinalize

from nomicbot.clauses import Move
from nomicbot.clauses.tree import walk
from nomicbot.reading.engine.notation import Group, Part, PatternSlot, parse, slot_types, usage

_SAMPLES = {"player": ("Bob", "Carol", "Dana"), "number": ("2", "3", "4"), "proposal": ("12", "13")}


def slot_words(pattern: str) -> dict[str, str]:
    """Such as "the stated number" and "the 2nd named player"."""
    slots = slot_types(pattern)
    # A name that is too short to be a word gives way to the slot's type.
    nouns = {name: kind if kind in _SAMPLES or len(name) < 3 else name for name, kind in slots.items()}
    words = {}
    for name, noun in nouns.items():
        alike = [other for other in nouns if nouns[other] == noun]
        nth = f"{ordinalize(alike.index(name) + 1)} " * (len(alike) > 1)
        words[name.lower()] = f"the {nth}{'named' if noun == 'player' else 'stated'} {noun.replace('_', ' ')}"
    return words


def lot_of(move: Move) -> int | None:
    """The 3 of `amount mod 3`, where a move goes in lots."""
    sums = (node.children for node in walk(move.block.body) if node.type == "arithmetic")
    lots = (str(lot.value) for slot, word, lot in sums if (slot.value, word.value) == ("amount", "mod"))
    return next(map(int, filter(str.isdecimal, lots)), None)


def in_lots(move: Move) -> dict[str, str]:
    """Samples for such a move: one lot, and no figure that the rate would have to bear out."""
    lot, needed = lot_of(move), needed_slots(move.pattern)
    numbers = (name for name, kind in slot_types(move.pattern).items() if lot and kind == "number")
    return {name: str(lot) * (name in needed) for name in numbers}


def as_written(move: Move) -> str:
    """What follows "writes": the move itself, or examples of it if it has slots."""
    slots, samples = slot_types(move.pattern), {kind: cycle(words) for kind, words in _SAMPLES.items()}
    filled = {name: next(samples[kind]) if kind in samples else "..." for name, kind in slots.items()}
    ways = usage(
        move.pattern, {name: filled[name] for name in slots if slots[name] != "flag"} | in_lots(move)
    )
    return f"something like {ways}" if slots else ways


def needed_slots(pattern: str) -> set[str]:
    """Those of the shortest way to write it."""
    return set(_needed(parse(pattern)))


def _needed(parts: list[Part]) -> Iterator[str]:
    for part in parts:
        if isinstance(part, Group) and not part.optional:
            yield from _needed(part.options[0])
        elif isinstance(part, PatternSlot):
            yield part.name
