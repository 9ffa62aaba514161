"""The blocks of clauses that fall due by the calendar."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from nomicbot.clauses.clause import Schedule
from nomicbot.game.core import (
    Play,
    Provision,
    Refused,
    Undecided,
    close_referrals,
    open_referrals,
    refer,
    set_duty,
)
from nomicbot.game.core.records.desk import Duty
from nomicbot.game.schedules.report import SHORTEST_INTERVAL, plan_report


def plan_schedules(play: Play) -> None:
    """Brings the duties into line with the clauses now in force."""
    if fault := play.zone_fault():
        advice = "CHANGE { an amendment of the rule that names the zone }"
        refer(play, "zone", "", f"{fault} Meanwhile the bot keeps to UTC.", advice)
    else:
        close_referrals(play, "zone", "")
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
            set_duty(play, "schedule", subject, _next_due(play, schedule, existing), detail)


def _next_due(play: Play, schedule: Schedule, planned: Duty | None) -> datetime | None:
    """In a new time zone the same day is still owed: neither is it skipped, nor does the last come again."""
    words, _, zone = planned.detail.rpartition(" ") if planned else ("", "", "")
    if (
        planned
        and words == schedule.describe()
        and not (schedule.period and schedule.period < timedelta(days=1))
    ):
        return planned.due.astimezone(ZoneInfo(zone)).replace(tzinfo=play.zone).astimezone(UTC)
    return schedule.next_after(play.time, play.zone)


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
                with play.atomic(), play.rules.repairing(False):
                    play.rules.run(Provision(rule, schedule.block), {})
                    play.rules.react()
            except (Refused, Undecided) as failure:
                text = f"The duty of {rule.name} for {play.now:%Y-%m-%d %H:%M} UTC is waiting. {failure}"
                refer(play, "duty", parked, text, "Mend the clause; the duty is then tried again")
                return False
            if any(event.told() for event in play.untold):
                play.announce("scheduled", rule=rule, due=play.now)
    close_referrals(play, "duty", parked)
    return True


def retry_schedules(play: Play) -> None:
    for item in open_referrals(play, "duty"):
        subject, due = item.subject.split()
        with play.as_of(datetime.fromisoformat(due)):
            run_schedule(play, subject)


def resume_schedules(play: Play, since: datetime) -> None:
    """The calendar has gone on during the pause, so these duties are planned anew and not put off."""
    for planned in play.state[Duty].where("kind", "schedule"):
        set_duty(play, planned.kind, planned.subject, None)
    for planned in play.state[Duty].where("kind", "report"):
        plan_report(play, planned.detail)
    plan_schedules(play)
