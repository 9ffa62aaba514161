"""Who plays, from which addresses, and on which lists."""

from nomicbot.game.core import Mechanic, Play
from nomicbot.game.membership import joining, officer_commands, player_commands, questions, records, words

MECHANIC = Mechanic[Play](
    records=[records],
    words=[questions.QUESTIONS, words.WORDS],
    moves={"join": joining.join, "leave": joining.leave},
    commands=[player_commands.COMMANDS, officer_commands.COMMANDS],
)
