"""What is asked about the end of the game."""

from typing import Any

from nomicbot.clauses import Vocabulary

QUESTIONS = Vocabulary[Any]()
ask, tell = QUESTIONS.question, QUESTIONS.event

WINNERS = ask(
    "who has won", "list", doc="Asked after every change. Anyone in the answer wins, and play ends."
)
