"""Who plays, from which addresses, and on which lists."""

from nomicbot.game.core import Mechanic, Play
from nomicbot.game.membership import (
    digests,
    joining,
    officer_commands,
    player_commands,
    questions,
    records,
    words,
)

MECHANIC = Mechanic[Play](
    records=[records, digests],
    words=[questions.QUESTIONS, words.WORDS],
    moves={"join": joining.join, "leave": joining.leave},
    commands=[player_commands.COMMANDS, digests.COMMANDS, officer_commands.COMMANDS],
)
