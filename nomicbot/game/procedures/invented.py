"""Moves that clauses define."""

from nomicbot.board import AmbiguousName
from nomicbot.clauses import ClauseError, Value
from nomicbot.game.law import Provision
from nomicbot.game.messages import Mover, Outcome, Refused
from nomicbot.game.play import Play
from nomicbot.game.procedures.actions import is_action
from nomicbot.game.procedures.slots import bind
from nomicbot.game.things import FINDERS, player_named, player_thing
from nomicbot.reading.grammar.page import Page
from nomicbot.reading.moves import Said
from nomicbot.reading.phrases import Phrasebook, slot_types, usage

MOST_DOUBTS = 50  # Lines of one letter that are looked into. A name with a slip is slow to find.


class Sifted(Phrasebook):
    """Leaves out talk that only has the shape of a phrase.

    "<mover:player> : <goal:place>" also fits "Note: see below". Such a line is a move when it begins with
    the sender's own name, or when what follows is something in the game.
    """

    def __init__(self, play: Play, inner: Phrasebook, sender: str | None = None) -> None:
        self.phrases, self._play, self._inner, self._sender = inner.phrases, play, inner, sender
        self._doubts = 0

    def nearly(self, page: Page, at: int) -> list[str]:
        return [] if page.words[at] == "[" else self._inner.nearly(page, at)

    def find(self, page: Page, at: int, slot_first: bool = False) -> tuple[int, Said] | None:
        found = self._inner.find(page, at, slot_first)
        return found if found and (not slot_first or self._is_meant(found[1])) else None

    def _is_meant(self, said: Said) -> bool:
        kinds = slot_types(said.name.removeprefix("clause:"))
        filled = [(kinds[name], words) for name, words in said.slots.items() if kinds.get(name) in FINDERS]
        if len(filled) < 2 or filled[0][0] != "player":
            return True
        (_, name), (kind, words) = filled[:2]
        player = player_named(self._play.state, name)
        if player and player.name == self._sender:
            return not words.startswith(("I ", "I'"))
        self._doubts += 1
        if self._doubts > MOST_DOUBTS and not player:
            return False
        try:
            FINDERS[kind](self._play.state, words)
        except (Refused, ClauseError) as failure:
            return bool(player) and isinstance(failure.__cause__, AmbiguousName)
        return True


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
