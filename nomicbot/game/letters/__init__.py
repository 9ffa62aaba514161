"""The way of a letter through the game. steps.py has the table."""

from nomicbot.game.core import Mechanic, Play
from nomicbot.game.letters import records

MECHANIC = Mechanic[Play](
    records=[records],
)
