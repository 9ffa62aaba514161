"""The weekly report, and the ruleset that goes out with it."""

from datetime import datetime, timedelta

from nomicbot.clauses import Question
from nomicbot.game.core import Play, Refused, Undecided, report_failure, set_duty
from nomicbot.game.core.records.desk import Duty
from nomicbot.game.schedules.questions import NEXT_REPORT

# Keeps a clause from flooding the list, or from holding the bot up after an outage.
SHORTEST_INTERVAL = timedelta(hours=1)


def next_monday(play: Play) -> datetime:
    today = play.now.astimezone(play.zone).replace(hour=0, minute=0, second=0, microsecond=0)
    return (today + timedelta(days=7 - today.weekday())).astimezone(play.now.tzinfo)


def next_edition(play: Play, question: Question, of: str) -> datetime:
    """When the rules say that a report or digest is next due, or else on Monday."""
    try:
        if answer := play.rules.ask(question):
            due: datetime = answer.value
            return max(due, play.now + SHORTEST_INTERVAL)
    except (Refused, Undecided) as failure:
        report_failure(play, str(failure), f"The {of} keeps to Monday.")
    return next_monday(play)


def plan_report(play: Play, published: str) -> None:
    """`published` counts the rule changes that the last published ruleset held."""
    due = next_edition(play, NEXT_REPORT, "report")
    set_duty(play, "report", "", due, published)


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


def allow_the_ruleset_again(play: Play, due: Duty) -> None:
    """While this duty is pending, the ruleset has gone out within the week."""
