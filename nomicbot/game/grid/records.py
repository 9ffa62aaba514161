"""The cells of the grid. The rules say whether there is one, and how large it is."""

from datetime import datetime

from nomicbot.english.text import listed
from nomicbot.game.core import Event, State, record

_MOST_NAMED = 12


@record("cells", key=2)
class Cell:
    """A cell that is not 0."""

    row: int
    column: int
    value: int


class CellsSet(Event):
    cells: tuple[tuple[int, int, int, int], ...]  # Row, column, old value and new value.
    cause: str
    manner: str = ""  # What a clause calls the change.

    def apply(self, state: State, time: datetime) -> None:
        for row, column, _, value in self.cells:
            if value:
                state[Cell].put(Cell(row, column, value))
            else:
                state[Cell].drop(row, column)

    def told(self) -> str:
        parts = []
        for value in sorted({cell[3] for cell in self.cells}, reverse=True):
            named = [f"({row},{column})" for row, column, _, new in self.cells if new == value]
            which = listed(named) if len(named) <= _MOST_NAMED else f"{len(named)} cells"
            parts.append(f"{which} {'becomes' if len(named) == 1 else 'become'} {value}")
        lead = f"The tableau goes through {self.manner}" if self.manner else "In the tableau"
        return f"{lead}{':' if self.manner else ','} {'; '.join(parts) or 'no cell changes'}."

    def voided(self, state: State) -> list[Event] | None:
        for row, column, _, value in self.cells:
            if (cell.value if (cell := state[Cell].get(row, column)) else 0) != value:
                return None
        return [CellsSet(tuple((row, column, new, old) for row, column, old, new in self.cells), "voided")]
