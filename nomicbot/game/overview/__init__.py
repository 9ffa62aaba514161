"""The game at a glance: what can be written to the bot, and how things stand."""

from nomicbot.game.core import Mechanic, Play
from nomicbot.game.overview import commands, turns

MECHANIC = Mechanic[Play](
    commands=[commands.COMMANDS],
    publish=turns.tell_of_the_turn,
)
