"""Moves that clauses define."""

import re

from nomicbot.board import AmbiguousName
from nomicbot.clauses import ClauseError, Value
from nomicbot.english.text import did_you_mean
from nomicbot.game.law import Provision
from nomicbot.game.messages import Mover, Outcome, Refused
from nomicbot.game.play import Play
from nomicbot.game.procedures.actions import is_action
from nomicbot.game.procedures.slots import bind
from nomicbot.game.record.people import fold
from nomicbot.game.things import FINDERS, player_named, player_thing
from nomicbot.reading.grammar.page import Page
from nomicbot.reading.moves import Said
from nomicbot.reading.phrases import Phrasebook, slot_types, usage

_SIGNED = re.compile(r"\s*<(?:[^<>:]*:)?\s*player\s*>\s*:")


class Sifted(Phrasebook):
    """Leaves out talk that only has the shape of a phrase.

    "<mover:player> : <goal:place>" also fits "Note: see below". Such a line is a move when it begins with
    the sender's own name, or with something like a player's name that is followed by a thing in the game.
    """

    def __init__(self, play: Play, inner: Phrasebook, sender: str | None = None) -> None:
        self.phrases, self._play, self._inner, self._sender = inner.phrases, play, inner, sender

    def nearly(self, page: Page, at: int) -> list[str]:
        if page.words[at] == "[":
            return []
        return self._inner.nearly(page, at) or self._signed(page, at)

    def _signed(self, page: Page, at: int) -> list[str]:
        """The phrases that open as these words do, with the sender's name and a colon."""
        head = page.words[at : at + 8]
        if not self._sender or ":" not in head[1:]:
            return []
        colon = at + head.index(":", 1)
        if fold(page.flat(at, colon)) != fold(self._sender) or page.words[colon + 1] in ("i", "i'm", "i'd"):
            return []
        return [usage(phrase.pattern) for phrase in self.phrases if _SIGNED.match(phrase.pattern)]

    def find(self, page: Page, at: int, slot_first: bool = False) -> tuple[int, Said] | None:
        found = self._inner.find(page, at, slot_first)
        return found if found and (not slot_first or self._is_meant(found[1])) else None

    def _is_meant(self, said: Said) -> bool:
        kinds = slot_types(said.name.removeprefix("clause:"))
        filled = [(kinds[name], words) for name, words in said.slots.items() if kinds.get(name) in FINDERS]
        if not filled or filled[0][0] != "player":
            return True
        player = player_named(self._play.state, filled[0][1])
        # A stranger may be joining in this very letter, under any name.
        if not player and self._sender and not self._nearly_a_player(filled[0][1]):
            return False
        if len(filled) == 1:
            return True
        kind, words = filled[1]
        if player and player.name == self._sender:
            return not words.startswith(("I ", "I'"))
        try:
            FINDERS[kind](self._play.state, words)
        except (Refused, ClauseError) as failure:
            return bool(player) and isinstance(failure.__cause__, AmbiguousName)
        return True

    def _nearly_a_player(self, words: str) -> bool:
        names, written = [player.folded for player in self._play.players()], fold(words)
        own = fold(self._sender or "")
        # "Ann Smith" may sign a move as "Ann", or copy the word "Player" from the rule.
        short = bool(own) and (
            written in ("me", "player") or own.startswith(written) or own in written.split()
        )
        return short or bool(did_you_mean(written, names))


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
