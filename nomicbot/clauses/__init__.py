"""The clause language: how a rule tells the bot what to do. See docs/clauses.md."""

from nomicbot.clauses.errors import ClauseError, LimitReached, Refusal
from nomicbot.clauses.meter import DEFAULT_STEPS, Meter
from nomicbot.clauses.values import Host, Thing, Value, from_json, show, to_json
from nomicbot.clauses.vocabulary import Entry, Event, Question, Vocabulary

__all__ = [
    "DEFAULT_STEPS", "ClauseError", "Entry", "Event", "Host", "LimitReached", "Meter", "Question", "Refusal",
    "Thing", "Value", "Vocabulary", "from_json", "show", "to_json",
]  # fmt: skip
