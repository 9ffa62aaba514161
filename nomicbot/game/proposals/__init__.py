"""Proposals, from their making to the start of their vote."""

from nomicbot.clauses import Thing
from nomicbot.game.core import Mechanic, Play
from nomicbot.game.proposals import commands, proposing, questions, records, references, words

MECHANIC = Mechanic[Play](
    records=[records],
    words=[questions.QUESTIONS, words.WORDS],
    moves={"propose": proposing.propose, "revise": proposing.revise, "withdraw": proposing.withdraw},
    commands=[commands.COMMANDS],
    finders={"proposal": lambda state, text: Thing("proposal", references.find_proposal(state, text).number)},
)
