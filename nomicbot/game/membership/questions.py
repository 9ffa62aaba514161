"""What joining and leaving ask of the rules, and tell them."""

from typing import Any

from nomicbot.clauses import Vocabulary

QUESTIONS = Vocabulary[Any]()
ask, tell = QUESTIONS.question, QUESTIONS.event

MAY_JOIN = ask(
    "whether a person may join",
    "truth",
    {"name": "text", "place": "text"},
    doc="Nobody can if no rule answers.",
)
JOINED = tell("a player joins", {"player": "player"}, doc="Also on joining again.")
LEFT = tell("a player leaves", {"player": "player"}, "It cannot be refused.")
