"""Duties that come round: those of clauses, the weekly report, and the officers' own reminders."""

from nomicbot.game.core import DutyKind, Mechanic, Play
from nomicbot.game.schedules import clauses, questions, reminders, report, timers

MECHANIC = Mechanic[Play](
    words=[questions.QUESTIONS, timers.WORDS],
    commands=[reminders.COMMANDS],
    duties={
        "schedule": DutyKind(clauses.keep_schedule, order=2),
        "timer": DutyKind(timers.end_timer, order=3),
        "ruleset": DutyKind(report.allow_the_ruleset_again, order=4),
        "report": DutyKind(report.report, order=5),
        "by hand": DutyKind(reminders.remind_the_officers, order=6),
    },
    retry=clauses.retry_schedules,
    resume=clauses.resume_schedules,
)
