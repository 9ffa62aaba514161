"""Actions in square brackets, which go with another move. Any rule can define one."""

import re

from nomicbot.clauses import Thing
from nomicbot.english.text import listed, shorten
from nomicbot.game.core import Play, Provision, Refused
from nomicbot.game.invented.moves import Underway, is_action
from nomicbot.game.invented.slots import bind
from nomicbot.game.rules.sentences import example_of
from nomicbot.reading.engine.page import TokenPage
from nomicbot.reading.engine.patterns import Pattern
from nomicbot.reading.engine.slots import READERS
from nomicbot.reading.lines import Line

MOST_ACTIONS = 10
ACTION_COST = 500


def perform_actions(play: Play, player: Thing, actions: tuple[str, ...]) -> list[str]:
    """Runs the clauses that define each action, and returns what they say."""
    if len(actions) > MOST_ACTIONS:
        raise Refused(f"A move can have {MOST_ACTIONS} actions at most.")
    known = [(rule, move) for rule, move in play.law.moves if is_action(move.pattern)]
    said: list[str] = []
    for action in actions:
        play.meter.spend(ACTION_COST * (1 + len(known)))
        page = TokenPage([Line(f"[{action}]")])
        matches = [(rule, move, Pattern(move.pattern, READERS).match(page, 0)) for rule, move in known]
        fitting = [(rule, move, match) for rule, move, match in matches if match and match.end == page.size]
        if not fitting:
            raise _unknown(play, action, [move.pattern for _, move in known])
        # The most exact phrase is the one that is meant, and every rule that defines it has its say.
        meant = max(fitting, key=lambda fit: fit[2].literals)[1].pattern
        for rule, move, match in fitting:
            if move.pattern == meant:
                if move.who == "officers":
                    raise Refused("An officers' move cannot be played as an action.", rule.name)
                names = {
                    "player": player,
                    "place": play.scratch(Underway).place,
                    **bind(play, meant, match.slots),
                }
                said += play.rules.run(Provision(rule, move.block), names).said
        play.rules.react_at_once()
    return said


def _unknown(play: Play, action: str, patterns: list[str]) -> Refused:
    usages = list(dict.fromkeys(example_of(play, pattern) for pattern in patterns))
    stem = re.sub(r"\W", "", action).casefold()[:4]
    near = [shown for shown in usages if re.sub(r"\W", "", shown).casefold().startswith(stem)]
    hint = f"For example: {listed(near or usages, 'or')}" if usages else ""
    return Refused(f"No rule in force provides for the action [{shorten(action)}].", hint=hint)


def find_actions(state: object, words: str) -> tuple[str, ...]:
    return tuple(" ".join(action.split()) for action in re.split(r"[][;]", words) if action.strip())
