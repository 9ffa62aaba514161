"""Dice and picks that any player can ask for, from the game's own chain."""

from nomicbot.english.text import listed, shorten
from nomicbot.game.core import Mechanic, Mover, Outcome, Play, Refused, without_secrets
from nomicbot.game.core.records.game import Remarked
from nomicbot.game.core.words import MOST_CANDIDATES
from nomicbot.reading.moves import Roll

MOST_DICE = 20


def roll(play: Play, mover: Mover, move: Roll) -> Outcome:
    """The result goes to the list wherever it was asked for, so nobody can try until they like it."""
    player, said = mover.as_player().name, shorten(without_secrets(move.purpose), 200)
    purpose = f"{player}: {said}"
    result = _throw(play, move, purpose) if move.faces else play.draw(purpose, _candidates(play, move))
    play.record(Remarked(f"{player} {'rolls' if move.faces else 'draws'} {result}: “{said}”"), quiet=True)
    play.announce("roll", player=player, said=said, result=result)
    return Outcome(f"The result is {result}. It has gone to the list.")


def _throw(play: Play, move: Roll, purpose: str) -> str:
    low, high = move.faces or (1, 6)
    if not 0 < move.dice <= MOST_DICE:
        raise Refused(f"Roll from 1 to {MOST_DICE} dice at a time.")
    if not 0 < high - low < MOST_CANDIDATES:
        raise Refused(f"A die needs from 2 to {MOST_CANDIDATES} sides.")
    faces = tuple(map(str, range(low, high + 1)))
    terms = [int(play.draw(purpose, faces)) for _ in range(move.dice)] + [move.plus] * bool(move.plus)
    working = " + ".join(map(str, terms)).replace("+ -", "- ")
    return f"{sum(terms)} ({working})" if len(terms) > 1 else working


def _candidates(play: Play, move: Roll) -> tuple[str, ...]:
    among = [shorten(without_secrets(name)) for name in move.among] or [p.name for p in play.players()]
    if not 1 < len(among) <= MOST_CANDIDATES:
        hint = "For example: I pick at random from Alice, Bob and Carol."
        raise Refused(f"A pick needs two or more things, and I found only {listed(among[:1])}.", hint=hint)
    return tuple(sorted(among))


MECHANIC = Mechanic[Play](moves={"roll": roll})
