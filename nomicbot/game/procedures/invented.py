"""Moves that clauses define."""

from fractions import Fraction

from nomicbot.clauses import Value
from nomicbot.game.law import Provision
from nomicbot.game.messages import Mover, Outcome, Refused
from nomicbot.game.play import Play
from nomicbot.game.things import FINDERS, exact, player_thing, read_time
from nomicbot.reading.moves import Said
from nomicbot.reading.phrases import slot_types


def _slot(play: Play, kind: str, words: str) -> Value:
    if kind == "number":
        return exact(Fraction(words))
    if kind == "numbers":
        return tuple(map(int, words.split(",")))
    if kind == "time":
        return read_time(words)
    return FINDERS[kind](play.state, words) if kind in FINDERS else words


def make_move(play: Play, mover: Mover, said: Said) -> Outcome:
    """Runs every clause that defines the phrase, in the order of their rules."""
    pattern = said.name.removeprefix("clause:")
    defined = [
        (rule, move) for rule, clause in play.law.clauses for move in clause.moves if move.pattern == pattern
    ]
    if not defined:
        raise Refused("No rule in force defines that move any more.")
    names: dict[str, Value] = {
        "player": player_thing(mover.player.name) if mover.player else None,
        "place": mover.place,
    }
    for name, kind in slot_types(pattern).items():
        names[name.lower()] = _slot(play, kind, said.slots[name]) if name in said.slots else None
    replies: list[str] = []
    for rule, move in defined:
        if move.who == "players":
            mover.as_player()
        if move.who == "officers" and not mover.office:
            raise Refused("Only an officer can make that move.", rule.name)
        replies += play.run(Provision(rule, move.block), names).said
    return Outcome("\n".join(replies) or "Your move is recorded.", rule=defined[0][0].name)


def is_for_officers(play: Play, said: Said) -> bool:
    moves = (move for _, clause in play.law.clauses for move in clause.moves)
    return any(move.who == "officers" and f"clause:{move.pattern}" == said.name for move in moves)
