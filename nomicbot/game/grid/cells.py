"""The grid: a rectangle of cells that hold small whole numbers. It exists while a rule gives it a size."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from nomicbot.clauses import Thing, Value
from nomicbot.english.text import listed, shorten
from nomicbot.game.core import Play, Refused, Seal, Undecided, whole
from nomicbot.game.grid.questions import GRID_CHANGED, HIGHEST_VALUE, LONGEST_SIDE, SIZE, TOP
from nomicbot.game.grid.records import Cell, CellsSet
from nomicbot.reading.moves.scribe.grid_changes import read_mapping

Spot = tuple[int, int]


class GridSize(NamedTuple):
    rows: int
    columns: int
    top: int

    def holds(self, place: Spot) -> bool:
        return 0 <= place[0] < self.rows and 0 <= place[1] < self.columns

    def places(self) -> list[Spot]:
        return [(row, column) for row in range(self.rows) for column in range(self.columns)]


def cell_thing(place: Spot) -> Thing:
    """A cell as clauses hold one."""
    return Thing("cell", f"({place[0]},{place[1]})")


def place_of(cell: Thing) -> Spot:
    row, column = str(cell.key).strip("()").split(",")
    return int(row), int(column)


class _Shapes(dict[Seal | None, GridSize | None]):
    """By the state of the public record."""


def size_of(play: Play) -> GridSize | None:
    # A clause that walks the grid asks for every cell, and the answer can change only with the record.
    moment, known = play.state[Seal].get(1), play.scratch(_Shapes)
    if moment not in known:
        known[moment] = _ask_shape(play)
    return known[moment]


def _ask_shape(play: Play) -> GridSize | None:
    size = play.rules.ask(SIZE)
    if size is None:
        return None
    if len(size.value) != 2 or not all(type(side) is int and 0 < side <= LONGEST_SIDE for side in size.value):
        raise Undecided(
            f"The grid's size in {size.rule.name} must be rows and columns, each from 1 to {LONGEST_SIDE}."
        )
    top = play.rules.ask(TOP)
    if top and not 0 < top.value <= HIGHEST_VALUE:
        raise Undecided(f"A cell's highest value in {top.rule.name} must be from 1 to {HIGHEST_VALUE}.")
    return GridSize(size.value[0], size.value[1], top.value if top else 1)


def need_shape(play: Play) -> GridSize:
    if shape := size_of(play):
        return shape
    raise Refused("No rule in force gives the game a grid.", hint='The ready-made rule "grid" does.')


def value_at(play: Play, place: Spot) -> int:
    return cell.value if (cell := play.state[Cell].get(*place)) else 0


def filled(play: Play) -> dict[Spot, int]:
    """Cells that a smaller grid has left outside keep their values, unseen."""
    shape = need_shape(play)
    cells = play.state[Cell].all()
    return {(cell.row, cell.column): cell.value for cell in cells if shape.holds((cell.row, cell.column))}


def tableau(play: Play) -> tuple[str, ...]:
    """A text for each row, with a digit for each cell. Empty when there is no grid."""
    shape = size_of(play)
    if shape is None:
        return ()
    values = filled(play)
    return tuple(
        "".join(str(values.get((row, column), 0)) for column in range(shape.columns))
        for row in range(shape.rows)
    )


def shown_tableau(play: Play) -> tuple[str, ...]:
    """For reports, which a broken clause must not stop."""
    try:
        with play.rules.metered():
            return tableau(play)
    except (Refused, Undecided):
        return ()


def read_cells(play: Play, text: str) -> dict[Spot, int]:
    """The value that a modification gives to each cell that it names."""
    shape, mapping = need_shape(play), read_mapping(text)
    if mapping.unclear:
        faults = " ".join(f'"{item.text}": {item.why}' for item in mapping.unclear)
        raise Refused(faults, hint=mapping.unclear[0].hint)
    values: dict[Spot, int] = {}
    for rows, columns, value in mapping.strokes:
        _check_inside(shape, [(rows[-1], columns[-1])])
        for place in ((row, column) for row in rows for column in columns):
            values[place] = int(not values.get(place, value_at(play, place))) if value is None else value
    return values


def _check_inside(shape: GridSize, places: Iterable[Spot]) -> None:
    for row, column in places:
        if not shape.holds((row, column)):
            raise Refused(
                f"There is no cell ({row},{column}). Rows run from 0 to {shape.rows - 1}, "
                f"and columns from 0 to {shape.columns - 1}."
            )


def set_cells(
    play: Play,
    values: Mapping[Spot, int],
    cause: str,
    source: Value = None,
    manner: str = "",
    overruled: list[Refused] | None = None,
) -> None:
    """Sets them all at one instant. Given a list, the rules' bars go into it and stop nothing."""
    shape = need_shape(play)
    _check_inside(shape, values)
    for value in values.values():
        if not 0 <= value <= shape.top:
            raise Refused(f"A cell cannot be {value}. It holds {listed(range(shape.top + 1), 'or')}.")
    changes = tuple(
        (*place, old, new) for place, new in sorted(values.items()) if (old := value_at(play, place)) != new
    )
    names = {"source": source, "cells": tuple(cell_thing(cell[:2]) for cell in changes), "manner": manner}
    if overruled is None:
        play.rules.guard(GRID_CHANGED, names)
    else:
        overruled += play.rules.bars(GRID_CHANGED, names)
    play.record(CellsSet(changes, cause, manner))
    # A rule that answers a change with a change must be able to come to rest.
    if changes or manner:
        play.rules.signal(GRID_CHANGED, names, but=play.rules.acting)


def find_cell(state: object, words: str) -> Thing:
    row, comma, column = words.strip("() ").partition(",")
    if not comma:
        raise Refused(f'"{shorten(words)}" is not a cell. Write it as (row, column).')
    return cell_thing((whole(row), whole(column)))
