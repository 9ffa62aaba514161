"""Deeds that a rule allows and the bot does not carry out, such as "I raid the tin"."""

import re
from collections.abc import Sequence

from nomicbot.game.core import Play
from nomicbot.game.core.records.rules import ruleset
from nomicbot.game.entries.questions import MAY_ENTER
from nomicbot.game.entries.warrants import adopted_words
from nomicbot.reading.engine.page import vocabulary
from nomicbot.reading.lines import Line, Mark
from nomicbot.reading.moves import Unclear
from nomicbot.reading.moves.by_hand.unknown_actions import unknown_actions

_BRIEF = 300  # Characters. A longer letter is debate.
_DEED = re.compile(r"(?i)\bI (?:hereby |now )?([a-z]+)")
_OF_ANYTHING = vocabulary("do be take get make give use go put vote call ask change")


def left_undone(play: Play, lines: Sequence[Line]) -> list[Unclear]:
    """Whoever does what such a rule allows may be waiting for the bot to work out what follows."""
    if not play.law.answers.get(MAY_ENTER) or sum(len(n.text) for n in lines if n.mark is Mark.NEW) > _BRIEF:
        return []
    for sentence in unknown_actions(lines, ()):
        if not (deed := _DEED.search(sentence)) or deed[1].lower() in _OF_ANYTHING:
            continue
        allows = re.compile(rf"(?i)\b(?:may|can) (?:\w+ly |also )?{deed[1]}\b")
        for rule in ruleset(play.state):
            if allows.search(rule.text) and allows.search(adopted_words(play, rule)):
                why = f"The bot leaves {rule.name} to the players, and only keeps the books."
                hint = f'Write what comes of it: "Under {rule.name}, I gain ...". For dice: "I roll a d6."'
                return [Unclear(sentence, why, hint)]
    return []
