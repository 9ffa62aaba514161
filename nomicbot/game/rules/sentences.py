"""A move that a clause defines, as sentences that a player could copy."""

import re
from collections.abc import Iterator, Sequence
from itertools import cycle

from nomicbot.clauses import Move
from nomicbot.clauses.tree import walk
from nomicbot.drafting.readback import in_lots
from nomicbot.game.core import Play
from nomicbot.game.ledger.awards import currencies
from nomicbot.game.ledger.records import POINTS
from nomicbot.reading.engine.notation import slot_types, usage


def how_to_write(play: Play, move: Move, writer: str | None = None, others: Sequence[str] = ()) -> str:
    """Its slots are filled from this game. One that opens the sentence, for a player, is its writer's."""
    players = [player.name for player in play.players()]
    writer = writer or [*players, "Alice"][0]
    named = cycle(others or [name for name in players if name != writer] or ["Bob"])
    money, samples = cycle(sorted(currencies(play), key=POINTS.__eq__)), {}
    for name, kind in slot_types(move.pattern).items():
        if kind == "player":
            samples[name] = writer if move.pattern.startswith(f"<{name}") else next(named)
        elif kind in ("word", "words"):
            counted = re.search(rf"\b(?:in|(?:award|take) \w+) {re.escape(name)}\b", move.block.clause.source)
            samples[name] = next(_words_for(move, name), next(money) if counted else "")
        elif kind in play.mechanics.samples:
            samples[name] = play.mechanics.samples[kind](play.state)
    return usage(move.pattern, samples | in_lots(move))


def example_of(play: Play, pattern: str, writer: str | None = None) -> str:
    """The same for any pattern, be it a command's or a move's."""
    moves = (move for _, move in play.law.moves if move.pattern == pattern)
    return how_to_write(play, move, writer) if (move := next(moves, None)) else usage(pattern)


def _words_for(move: Move, slot: str) -> Iterator[str]:
    """The single words beside which a statement puts the slot, as in `require colour is "blue"`."""
    figures = {figure.name: figure.value for figure in move.block.clause.figures}
    for statement in move.block.body.children:
        nodes = list(walk(statement))
        if any(node.type == "NAME" and node.value == slot.lower() for node in nodes):
            for node in nodes:
                word = figures.get(node.value) if node.type == "NAME" else node.type == "TEXT" and node.value
                if isinstance(word, str) and word.isalpha():
                    yield word
