"""A deed with the verb and the goods of a move that a clause defines, in words that do not make it."""

import re
from collections.abc import Sequence

from nomicbot.english.nouns import singular
from nomicbot.game.core import Play
from nomicbot.game.ledger.awards import currencies
from nomicbot.game.ledger.records import POINTS
from nomicbot.game.rules.sentences import how_to_write
from nomicbot.reading.engine.notation import usage
from nomicbot.reading.lines import Line
from nomicbot.reading.moves import Unclear
from nomicbot.reading.moves.by_hand.unknown_actions import unknown_actions

_VERB = re.compile(r"(?i)\bI (?:hereby |now )?([a-z]+)")


def misworded_move(play: Play, lines: Sequence[Line], player: str) -> list[Unclear]:
    """Whoever writes "I sell my sword" is shown how a sword is sold."""
    for deed in unknown_actions(lines, ()):
        # "I take your point" is debate.
        goods = _nouns(deed) & _nouns(" ".join(one for one in currencies(play) if one != POINTS))
        ways = [
            f"Under {rule.name}, write something like {how_to_write(play, move, player)}."
            for rule, move in (play.law.moves if goods else ())
            if goods & _nouns(move.pattern) and _verbs(deed) & _verbs(usage(move.pattern))
        ]
        if ways:
            return [Unclear(deed, "No move is made in those words.", "\n".join(ways))]
    return []


def _nouns(text: str) -> set[str]:
    return {*map(singular, re.findall(r"[a-z]+", text.lower()))}


def _verbs(text: str) -> set[str]:
    return {verb.lower() for verb in _VERB.findall(text)}
