"""Changing the rules, trying a change out, and looking up what they say and have said."""

from nomicbot.game.core import Mechanic, Play
from nomicbot.game.rules import officer_commands, player_commands, questions, words

MECHANIC = Mechanic[Play](
    words=[questions.QUESTIONS, words.WORDS],
    commands=[player_commands.COMMANDS, officer_commands.COMMANDS],
)
