"""The grid, whose cells players and clauses can change."""

from nomicbot.game.core import Mechanic, Play
from nomicbot.game.grid import cells, commands, questions, records, words

MECHANIC = Mechanic[Play](
    records=[records],
    words=[questions.QUESTIONS, words.WORDS],
    commands=[commands.COMMANDS],
    finders={"cell": cells.find_cell},
)
