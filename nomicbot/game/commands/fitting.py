"""Giving a rule that was adopted in prose the clause of a ready-made rule."""

from nomicbot.clauses import refit
from nomicbot.game.commands.mending import retry_waiting
from nomicbot.game.commands.registry import Slots, command
from nomicbot.game.messages import Mover, Refused
from nomicbot.game.play import Play
from nomicbot.game.procedures.changes import Changer
from nomicbot.game.questions import WORDS
from nomicbot.game.ready_made import check_fit, find_ready_made
from nomicbot.game.things import find_rule


@command(
    "correction",
    "ATTACH READY-MADE <name:words> TO RULE <rule:number>",
    "Give a rule in prose the clause of a ready-made rule, with the figures of its own words.",
)
def attach_ready_made(play: Play, mover: Mover, slots: Slots) -> None:
    ready, rule = find_ready_made(play.setting.shelf(), slots["name"]), find_rule(play.state, slots["rule"])
    check_fit(play, ready)
    if rule.clause:
        raise Refused(
            f"There is a clause on {rule.name} already.",
            hint=f"DROP CLAUSE OF RULE {rule.number} removes it.",
        )
    changer = Changer(play, f"order of the {mover.office}", mover.player.name if mover.player else None)
    changer.attach(rule, refit(ready.clause, ready.text, rule.text, WORDS).source)
    play.afterwards.append(retry_waiting)
