"""Duties that come round: those of clauses, the weekly report, and the officers' own reminders."""

from nomicbot.game.core import DutyKind, Mechanic, Play
from nomicbot.game.schedules import clauses, questions, reminders, report

MECHANIC = Mechanic[Play](
    words=[questions.QUESTIONS],
    commands=[reminders.COMMANDS],
    duties={
        "schedule": DutyKind(clauses.keep_schedule, order=2),
        "ruleset": DutyKind(report.allow_the_ruleset_again, order=4),
        "report": DutyKind(report.report, order=5),
        "by hand": DutyKind(reminders.remind_the_officers, order=6),
    },
    retry=clauses.retry_schedules,
    resume=clauses.resume_schedules,
)
