"""Moves that clauses define."""

from nomicbot.clauses import Value
from nomicbot.game.law import Provision
from nomicbot.game.messages import Mover, Outcome, Refused
from nomicbot.game.play import Play
from nomicbot.game.procedures.actions import is_action
from nomicbot.game.procedures.slots import bind
from nomicbot.game.things import player_thing
from nomicbot.reading.moves import Said
from nomicbot.reading.phrases import slot_types, usage


def make_move(play: Play, mover: Mover, said: Said) -> Outcome:
    """Runs every clause that defines the phrase, in the order of their rules."""
    pattern = said.name.removeprefix("clause:")
    known = [(rule, move) for rule, clause in play.law.clauses for move in clause.moves]
    defined = [(rule, move) for rule, move in known if move.pattern == pattern]
    if not defined:
        raise Refused("No rule in force defines that move any more.")
    for rule, move in known if is_action(pattern) else ():
        if "actions" in slot_types(move.pattern).values():
            hint = f"Write it at the end of one: {usage(move.pattern)}"
            raise Refused("An action goes with a move.", rule.name, hint)
    for rule, move in defined:
        if move.who == "players":
            mover.as_player()
        if move.who == "officers" and not mover.office:
            raise Refused("Only an officer can make that move.", rule.name)
    names: dict[str, Value] = {
        "player": player_thing(mover.player.name) if mover.player else None,
        "place": mover.place,
        **bind(play, pattern, said.slots),
    }
    play.memo |= {"place": mover.place, "route": None}
    replies: list[str] = []
    for rule, move in defined:
        play.memo["said"] = heard = list[str]()  # By the actions that it plays.
        replies += play.run(Provision(rule, move.block), names).said
        replies += heard
    return Outcome("\n".join(replies) or "Your move is recorded.", rule=defined[0][0].name)


def is_for_officers(play: Play, said: Said) -> bool:
    moves = (move for _, clause in play.law.clauses for move in clause.moves)
    return any(move.who == "officers" and f"clause:{move.pattern}" == said.name for move in moves)
