"""An officer's corrections that reach into any mechanic: missed moves, void messages and pauses."""

from nomicbot.game.core import DutyKind, Mechanic, Play
from nomicbot.game.corrections import holdings, pausing, recording, records, voiding

MECHANIC = Mechanic[Play](
    records=[records],
    commands=[holdings.COMMANDS, recording.COMMANDS, voiding.COMMANDS, pausing.COMMANDS],
    duties={pausing.END_OF_PAUSE: DutyKind(pausing.end_the_pause, order=0, always=True)},
)
