"""An officer's own reminders of the rules that are applied by hand."""

from datetime import timedelta

from nomicbot.game.core import (
    Commands,
    Mover,
    Play,
    Refused,
    Slots,
    close_referrals,
    find_rule,
    refer,
    set_duty,
    whole,
)
from nomicbot.game.core.records.desk import Duty
from nomicbot.game.core.records.rules import Rule

COMMANDS = Commands[Play]()


@COMMANDS.add(
    "remind",
    "desk",
    "REMIND ME OF RULE <rule:number> EVERY <days:number=7> (DAY|DAYS)",
    "For a rule applied by hand.",
)
def remind(play: Play, mover: Mover, slots: Slots) -> str:
    rule, days = find_rule(play.state, slots["rule"]), whole(slots["days"])
    if not 1 <= days <= 3660:
        raise Refused("Give a number of days from 1 to 3660.")
    set_duty(play, "by hand", rule.id, play.time + timedelta(days=days), str(days))
    close_referrals(play, "prose", rule.id)
    return f"Every {days} days the queue will remind you of {rule.name}."


@COMMANDS.add("stop_reminding", "desk", "STOP REMINDING ME OF RULE <rule:number>", "End those reminders.")
def stop_reminding(play: Play, mover: Mover, slots: Slots) -> str:
    rule = find_rule(play.state, slots["rule"])
    set_duty(play, "by hand", rule.id, None)
    close_referrals(play, "by hand", rule.id)
    return f"There will be no more reminders of {rule.name}."


def remind_the_officers(play: Play, due: Duty) -> None:
    rule = play.state[Rule].need(int(due.subject))
    if rule.in_force:
        text = f"Apply {rule.name} by hand, for {play.now:%Y-%m-%d}: {rule.text}"
        refer(play, "by hand", rule.id, text, f"STOP REMINDING ME OF RULE {rule.number} ends these reminders")
        set_duty(play, "by hand", due.subject, play.now + timedelta(days=int(due.detail)), due.detail)
