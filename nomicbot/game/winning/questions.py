"""What is asked about the end of the game."""

from typing import Any

from nomicbot.clauses import Vocabulary

QUESTIONS = Vocabulary[Any]()
ask = QUESTIONS.question

WINNERS = ask(
    "who has won", "list", doc="Asked after every change. Anyone in the answer wins, and play ends."
)
ALSO_WINS = ask(
    "who also wins",
    "list",
    doc="A further way to win. Every rule's answer counts, so none clash.",
)
BARRED = ask(
    "who cannot win",
    "list",
    doc="Every rule's answer counts. It bars both other ways.",
)
