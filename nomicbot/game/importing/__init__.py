"""Taking over a game that is already running, from its officers' tables and ballots."""

from nomicbot.game.core import Mechanic, Play
from nomicbot.game.importing import ballots, records

MECHANIC = Mechanic[Play](
    records=[records],
    commands=[ballots.COMMANDS],
)
