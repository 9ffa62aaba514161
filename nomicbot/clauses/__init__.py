"""The clause language: how a rule tells the bot what to do. See docs/clauses.md."""

from nomicbot.clauses.checker import check
from nomicbot.clauses.clause import Attribute, Block, Clause, Move, Report
from nomicbot.clauses.errors import ClauseError, LimitReached, Refusal
from nomicbot.clauses.figures import Figure
from nomicbot.clauses.following import Followed, follow, refit
from nomicbot.clauses.interpreter import Result, run
from nomicbot.clauses.meter import DEFAULT_STEPS, Meter
from nomicbot.clauses.outline import parse
from nomicbot.clauses.schedules import Schedule
from nomicbot.clauses.values import Host, Thing, Value, from_json, show, to_json
from nomicbot.clauses.vocabulary import Entry, Event, Question, Vocabulary

__all__ = [
    "DEFAULT_STEPS", "Attribute", "Block", "Clause", "ClauseError", "Entry", "Event", "Figure", "Followed",
    "Host", "LimitReached", "Meter", "Move", "Question", "Refusal", "Report", "Result", "Schedule", "Thing",
    "Value", "Vocabulary", "check", "follow", "from_json", "parse", "refit", "run", "show", "to_json",
]  # fmt: skip
