"""The blocks of clauses that fall due by the calendar."""

import re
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
from nomicbot.game.core.records.desk import Duty, Referral, Referred
from nomicbot.game.core.records.rules import Rule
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
    """Runs one scheduled block, or parks it for an officer."""
    if not (found := _scheduled(play, due.subject)):
        return
    rule, schedule = found
    set_duty(play, "schedule", due.subject, _following(play, schedule, play.now), due.detail)
    if not (failure := _run(play, rule, schedule)):
        return
    for item in open_referrals(play, "duty"):
        subject, first, last = _parked(item)
        if subject == due.subject and _following(play, schedule, last) == play.now and _tells(item, failure):
            _park(play, rule, subject, first, play.now, failure, item)
            return
    _park(play, rule, due.subject, play.now, play.now, failure)


def retry_schedules(play: Play) -> None:
    """Makes up each time that was missed, in order, as far as it now can."""
    for item in open_referrals(play, "duty"):
        subject, first, last = _parked(item)
        due: datetime | None = first
        found = _scheduled(play, subject)
        while found and due and due <= last:
            rule, schedule = found
            with play.as_of(due):
                failure = _run(play, rule, schedule)
            if failure:
                _park(play, rule, subject, due, last, failure, item)
                break
            due = _following(play, schedule, due)
        else:
            close_referrals(play, "duty", item.subject)


def _scheduled(play: Play, subject: str) -> tuple[Rule, Schedule] | None:
    rule_id, index = map(int, subject.split("/"))
    for rule, clause in play.law.clauses:
        if rule.id == rule_id and index < len(clause.schedules):
            return rule, clause.schedules[index]
    return None


def _following(play: Play, schedule: Schedule, due: datetime) -> datetime | None:
    return schedule.next_after(due + SHORTEST_INTERVAL - timedelta(seconds=1), play.zone)


def _run(play: Play, rule: Rule, schedule: Schedule) -> str | None:
    """Returns why it failed, if it did."""
    try:
        with play.atomic(), play.rules.repairing(False):
            play.rules.run(Provision(rule, schedule.block), {})
            play.rules.react()
    except (Refused, Undecided) as failure:
        return str(failure)
    if any(event.told() for event in play.untold):
        play.announce("scheduled", rule=rule, due=play.now)
    return None


def _parked(item: Referral) -> tuple[str, datetime, datetime]:
    """An item's block, with the first and the last of the times in a row at which it failed."""
    subject, *times = item.subject.split()
    return subject, datetime.fromisoformat(times[0]), datetime.fromisoformat(times[-1])


def _tells(item: Referral, failure: str) -> bool:
    """A reason is the same though the amounts in it move from day to day."""
    return re.sub(r"\d+", "", item.text).endswith(re.sub(r"\d+", "", failure))


def _park(
    play: Play,
    rule: Rule,
    subject: str,
    first: datetime,
    last: datetime,
    failure: str,
    item: Referral | None = None,
) -> None:
    """The officers are mailed only about a reason that `item` has not given them."""
    since = f", as is each one up to {last:%Y-%m-%d %H:%M}" * (last > first)
    text = f"The duty of {rule.name} for {first:%Y-%m-%d %H:%M} UTC is waiting{since}. {failure}"
    parked = f"{subject} {first.isoformat()} {last.isoformat()}"
    if item and _tells(item, failure):
        if text != item.text:
            play.record(Referred(item.number, "duty", parked, text, item.advice))
        return
    if item:
        close_referrals(play, "duty", item.subject)
    refer(play, "duty", parked, text, "Mend the clause; the duty is then tried again")


def resume_schedules(play: Play, since: datetime) -> None:
    """The calendar has gone on during the pause, so these duties are planned anew and not put off."""
    for planned in play.state[Duty].where("kind", "schedule"):
        set_duty(play, planned.kind, planned.subject, None)
    for planned in play.state[Duty].where("kind", "report"):
        plan_report(play, planned.detail)
    plan_schedules(play)
