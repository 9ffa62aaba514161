"""Looking at the grid, and correcting it."""

from nomicbot.game.core import Commands, Mover, Outcome, Play, Slots, answer, order_of_the
from nomicbot.game.grid import cells as grid
from nomicbot.game.grid.cells import need_shape, read_cells, shown_tableau

COMMANDS = Commands[Play](needs=shown_tableau)


@COMMANDS.add("show_tableau", "question", "TABLEAU", "The grid, as text and as a picture.")
def show_tableau(play: Play, mover: Mover, slots: Slots) -> Outcome:
    need_shape(play)
    return answer("tableau")


@COMMANDS.add(
    "set_cells",
    "correction",
    "SET CELLS [:] <cells:block=(7,7) = 0>",
    "Correct the grid.",
)
def set_cells(play: Play, mover: Mover, slots: Slots) -> None:
    grid.set_cells(play, read_cells(play, slots["cells"]), order_of_the(mover.office))
