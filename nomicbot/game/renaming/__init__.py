"""A player's change of name."""

from nomicbot.game.core import Mechanic, Play
from nomicbot.game.renaming import commands, records

MECHANIC = Mechanic[Play](records=[records], commands=[commands.COMMANDS])
