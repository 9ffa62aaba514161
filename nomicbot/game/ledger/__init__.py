"""Points and other currencies, which anything can hold."""

from nomicbot.game.core import Mechanic, Play
from nomicbot.game.ledger import commands, questions, records, tallies, words

MECHANIC = Mechanic[Play](
    records=[records],
    words=[questions.QUESTIONS, words.WORDS, tallies.WORDS],
    commands=[commands.COMMANDS],
)
