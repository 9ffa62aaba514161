"""What the calendar asks of the rules."""

from typing import Any

from nomicbot.clauses import Vocabulary

QUESTIONS = Vocabulary[Any]()
ask = QUESTIONS.question

NEXT_REPORT = ask("the time of the next report", "time", doc="Monday at 00:00 if no rule answers.")
