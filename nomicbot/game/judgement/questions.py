"""What a case asks of the rules, and tells them."""

from typing import Any

from nomicbot.clauses import Vocabulary
from nomicbot.game.core import MOVE_NAMES

QUESTIONS = Vocabulary[Any]()
ask, tell = QUESTIONS.question, QUESTIONS.event

_CASE = {"case": "case"}
MAY_CALL = ask(
    "whether a player may call for judgement",
    "truth",
    MOVE_NAMES,
    doc="Its `because` is the reason for a refusal.",
)
CASE_NUMBER = ask("the number of a new case", "whole", doc="It must not have been used.")
JUDGES = ask("who may judge a case", "list", _CASE, "The judge is drawn from the answer.")
MAY_BAR = ask(
    "whether a plaintiff may bar a judge",
    "truth",
    {"player": "player"},
    "The barred player is left out of the draw.",
)
JUDGEMENT_DUE = ask(
    "the deadline of a judgement",
    "time",
    _CASE,
    doc="Asked as each judge is chosen. A late case goes to the officers.",
)
VERDICTS = ask("the verdicts that a judge may give", "list", _CASE, doc='Such as "true" and "false".')
MAY_CHANGE_VERDICT = ask(
    "whether a judgement may change", "truth", _CASE, doc="Asked when its judge rules a second time."
)
CASE_CALLED = tell("a case is called", {"case": "case", "player": "player"}, doc="Before it has a judge.")
ASSIGNED = tell(
    "a judge is assigned",
    {"case": "case", "player": "player"},
    doc="Also in place of another. It cannot be refused.",
)
JUDGED = tell(
    "a case is judged",
    {"case": "case", **MOVE_NAMES, "verdict": "text", "analysis": "text"},
    doc="The verdict is in small letters.",
)
