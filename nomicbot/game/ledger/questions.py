"""What the ledger asks of the rules, and tells them."""

from typing import Any

from nomicbot.clauses import Vocabulary

QUESTIONS = Vocabulary[Any]()
ask, tell = QUESTIONS.question, QUESTIONS.event

SCORE_LABEL = ask("the label of a score", "any", {"amount": "number"}, "How reports write a score.")
AWARD_MADE = tell(
    "an award is made", {"holder": "any", "amount": "number", "unit": "text"}, "Any holding goes up or down."
)
