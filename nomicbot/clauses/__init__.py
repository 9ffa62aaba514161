"""The clause language: how a rule tells the bot what to do. See docs/clauses.md.

`parse` (syntax/) makes a `Clause` of a text and a `Vocabulary`, `check` looks it over, `run` (runtime/) runs
one of its blocks, and `follow` (figures/) keeps it in step with its rule's prose.
"""

from nomicbot.clauses.checker import check
from nomicbot.clauses.clause import Block, Clause, DeclaredAttribute, Figure, Move, Report, Schedule
from nomicbot.clauses.errors import ClauseError, LimitReached, Refusal
from nomicbot.clauses.figures.following import follow
from nomicbot.clauses.figures.refitting import refit
from nomicbot.clauses.figures.requoting import Followed
from nomicbot.clauses.meter import DEFAULT_STEPS, Meter
from nomicbot.clauses.runtime.frame import Host
from nomicbot.clauses.runtime.interpreter import Result, run
from nomicbot.clauses.syntax.declarations import parse
from nomicbot.clauses.values import Thing, Value, from_json, show, to_json
from nomicbot.clauses.vocabulary import GlossaryEntry, Question, Trigger, Vocabulary

__all__ = [
    "DEFAULT_STEPS", "Block", "Clause", "ClauseError", "DeclaredAttribute", "Figure", "Followed",
    "GlossaryEntry", "Host", "LimitReached", "Meter", "Move", "Question", "Refusal", "Report", "Result",
    "Schedule", "Thing", "Trigger", "Value", "Vocabulary", "check", "follow", "from_json", "parse", "refit",
    "run", "show", "to_json",
]  # fmt: skip
__all__ += ["Attribute", "Entry", "Event"]  # Earlier names, which nomicbot.forwarding supplies.
