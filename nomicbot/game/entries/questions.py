"""What entries ask of the rules, and tell them."""

from typing import Any

from nomicbot.clauses import Vocabulary
from nomicbot.game.core import MOVE_NAMES

QUESTIONS = Vocabulary[Any]()
ask, tell = QUESTIONS.question, QUESTIONS.event

MAY_ENTER = ask(
    "whether a player may make an entry",
    "truth",
    {**MOVE_NAMES, "rule": "rule"},
    "The rule is the one under which it is made.",
)
OBJECTIONS_CLOSE = ask("the deadline of an objection", "time", doc="Asked as each entry is made.")
MAY_OBJECT = ask(
    "whether a player may object to an entry", "truth", {**MOVE_NAMES, "author": "player"}, "In that time."
)
ENTRY_MADE = tell("an entry is made", {"player": "player", "rule": "rule"}, "After its changes.")
