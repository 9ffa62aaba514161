"""Actions that are announced first, and taken without objection, with support or with notice."""

from nomicbot.game.core import DutyKind, Mechanic, Play
from nomicbot.game.intents import intending, questions, records

MECHANIC = Mechanic[Play](
    records=[records],
    words=[questions.QUESTIONS],
    moves={"intent": intending.announce, "on_intent": intending.act},
    duties={"intent": DutyKind(intending.let_time_tell, order=4)},
    review=intending.follow_corrections,
    resume=intending.resume_intents,
)
