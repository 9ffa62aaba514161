"""Winning, and the end of the game."""

from nomicbot.game.core import Mechanic, Play
from nomicbot.game.winning import commands, ending, questions, records, words

MECHANIC = Mechanic[Play](
    records=[records],
    words=[questions.QUESTIONS, words.WORDS],
    commands=[commands.COMMANDS],
    review=ending.review_the_score,
    publish=ending.announce_the_end,
)
