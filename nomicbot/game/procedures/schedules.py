"""Duties that come round: those of clauses, the weekly report, and the officers' own reminders."""

from datetime import datetime, timedelta

from nomicbot.game import questions
from nomicbot.game.duties import duty, set_duty
from nomicbot.game.law import Provision
from nomicbot.game.messages import Refused, Undecided
from nomicbot.game.play import Play
from nomicbot.game.queue import close_referrals, refer, report_failure
from nomicbot.game.record.desk import Duty
from nomicbot.game.record.rules import Rule

# Keeps a clause from flooding the list, or from holding the bot up after an outage.
SHORTEST_INTERVAL = timedelta(hours=1)


def plan_schedules(play: Play) -> None:
    """Brings the duties into line with the clauses now in force."""
    wanted = {
        f"{rule.id}/{index}": schedule
        for rule, clause in play.law.clauses
        for index, schedule in enumerate(clause.schedules)
    }
    for planned in play.state[Duty].where("kind", "schedule"):
        if planned.subject not in wanted:
            set_duty(play, "schedule", planned.subject, None)
    for subject, schedule in wanted.items():
        detail, existing = f"{schedule.describe()} {play.zone}", play.state[Duty].get("schedule", subject)
        if existing is None or existing.detail != detail:
            set_duty(play, "schedule", subject, schedule.next_after(play.time, play.zone), detail)


@duty("schedule", order=2)
def keep_schedule(play: Play, due: Duty) -> None:
    run_schedule(play, due.subject, again=due.detail)


def run_schedule(play: Play, subject: str, again: str | None = None) -> bool:
    """Runs one scheduled block, or parks it for an officer. Says whether it ran."""
    rule_id, index = map(int, subject.split("/"))
    parked = f"{subject} {play.now.isoformat()}"
    for rule, clause in play.law.clauses:
        if rule.id == rule_id and index < len(clause.schedules):
            schedule = clause.schedules[index]
            if again is not None:
                after = play.now + SHORTEST_INTERVAL - timedelta(seconds=1)
                set_duty(play, "schedule", subject, schedule.next_after(after, play.zone), again)
            try:
                with play.atomic(), play.given(repairing=False):
                    play.run(Provision(rule, schedule.block), {})
                    play.react()
            except (Refused, Undecided) as failure:
                text = f"The duty of {rule.name} for {play.now:%Y-%m-%d %H:%M} UTC is waiting. {failure}"
                refer(play, "duty", parked, text, "Mend the clause; the duty is then tried again")
                return False
            if any(event.told() for event in play.untold):
                play.announce("scheduled", rule=rule, due=play.now)
    close_referrals(play, "duty", parked)
    return True


def next_monday(play: Play) -> datetime:
    today = play.now.astimezone(play.zone).replace(hour=0, minute=0, second=0, microsecond=0)
    return (today + timedelta(days=7 - today.weekday())).astimezone(play.now.tzinfo)


def plan_report(play: Play, published: str) -> None:
    """`published` counts the rule changes that the last published ruleset held."""
    due = next_monday(play)
    try:
        if answer := play.ask(questions.NEXT_REPORT):
            due = max(answer.value, play.now + SHORTEST_INTERVAL)
    except (Refused, Undecided) as failure:
        report_failure(play, str(failure), "The report keeps to Monday.")
    set_duty(play, "report", "", due, published)


@duty("report", order=5)
def report(play: Play, due: Duty) -> None:
    if play.players():
        play.announce("report", due=play.now)
        changed = str(play.state.last("rule change")) != due.detail
        if changed and not play.state[Duty].get("ruleset", ""):
            set_duty(play, "ruleset", "", play.now + timedelta(weeks=1))
            play.announce("ruleset", due=play.now)
            plan_report(play, str(play.state.last("rule change")))
            return
    plan_report(play, due.detail)


@duty("ruleset", order=4)
def allow_the_ruleset_again(play: Play, due: Duty) -> None:
    """While this duty is pending, the ruleset has gone out within the week."""


@duty("by hand", order=6)
def remind_the_officers(play: Play, due: Duty) -> None:
    rule = play.state[Rule].need(int(due.subject))
    if rule.in_force:
        text = f"Apply {rule.name} by hand, for {play.now:%Y-%m-%d}: {rule.text}"
        refer(play, "by hand", rule.id, text, f"STOP REMINDING ME OF RULE {rule.number} ends these reminders")
        set_duty(play, "by hand", due.subject, play.now + timedelta(days=int(due.detail)), due.detail)
