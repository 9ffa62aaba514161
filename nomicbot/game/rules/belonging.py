"""Steps of a reading that belong with an earlier one, which only the game can tell."""

from contextlib import suppress
from dataclasses import replace

from nomicbot.clauses import ClauseError
from nomicbot.game.core import Play
from nomicbot.reading.changes import Amend, Enact, LooseClause, Reading, Step


def only_once(play: Play, source: str) -> bool:
    """Whether a clause does nothing after it has taken effect."""
    clause = play.mechanics.parse(source)
    return len(clause.once) == len(clause.blocks) > 0


def joined(play: Play, reading: Reading) -> Reading:
    """A clause that begins with "once:" and goes on to last belongs to the rule just worded."""
    steps: list[Step] = []
    for step in reading.steps:
        last = steps[-1] if steps else None
        if isinstance(step, LooseClause) and isinstance(last, Enact | Amend) and not last.clause:
            with suppress(ClauseError):
                if step.clause.lower().startswith("once") and not only_once(play, step.clause):
                    steps[-1] = replace(last, clause=step.clause)
                    continue
        steps.append(step)
    return replace(reading, steps=tuple(steps))
