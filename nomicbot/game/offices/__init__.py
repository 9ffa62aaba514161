"""Officers, the offices that rules create, and the queue of what needs a person."""

from nomicbot.game.core import Mechanic, Play
from nomicbot.game.offices import commands, records, words

MECHANIC = Mechanic[Play](
    records=[records],
    words=[words.WORDS],
    commands=[commands.COMMANDS],
)
