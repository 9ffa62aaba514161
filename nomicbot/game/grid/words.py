"""Words for the grid."""

from nomicbot.clauses import ClauseError, Thing, Value, Vocabulary
from nomicbot.clauses.values import describe, members
from nomicbot.english.text import shorten
from nomicbot.game.core import Play, acting_rule, this_rule
from nomicbot.game.grid import cells as grid
from nomicbot.game.grid.cells import Spot, cell_thing, place_of

WORDS = Vocabulary[Play]()

_AROUND = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1) if down or across]
_MARKS = {"*": 1, "#": 1, ".": 0, "-": 0, **{str(digit): digit for digit in range(10)}}
_PICTURE = "Its rows are divided by spaces: `*` is 1, `.` is 0, a digit is itself and `?` is anything."


def _things(play: Play, places: list[Spot]) -> Value:
    play.meter.spend(len(places))
    return tuple(map(cell_thing, places))


@WORDS.fact("the grid exists", "Whether a rule gives the game a grid.")
def exists(play: Play) -> Value:
    return grid.size_of(play) is not None


@WORDS.fact("all cells", "Every cell of the grid, row by row.")
def all_cells(play: Play) -> Value:
    return _things(play, grid.need_shape(play).places())


@WORDS.fact("the filled cells", "Those that are not 0.", cost=50)
def filled_cells(play: Play) -> Value:
    return _things(play, list(grid.filled(play)))


@WORDS.fact("the cell at row <row:whole> column <column:whole>", "That cell, or nothing beyond the edge.")
def cell_at(play: Play, row: int, column: int) -> Value:
    return cell_thing((row, column)) if grid.need_shape(play).holds((row, column)) else None


@WORDS.property("cell", "row", "From 0, at the top.")
def row(play: Play, cell: Thing) -> Value:
    return place_of(cell)[0]


@WORDS.property("cell", "column", "From 0, at the left.")
def column(play: Play, cell: Thing) -> Value:
    return place_of(cell)[1]


@WORDS.property("cell", "value", "The number that it holds.")
def value(play: Play, cell: Thing) -> Value:
    return grid.value_at(play, place_of(cell))


@WORDS.property("cell", "filled", "Whether its value is not 0.")
def is_filled(play: Play, cell: Thing) -> Value:
    return grid.value_at(play, place_of(cell)) != 0


def _around(play: Play, cell: Thing) -> list[Spot]:
    shape, (row, column) = grid.need_shape(play), place_of(cell)
    return [place for down, across in _AROUND if shape.holds(place := (row + down, column + across))]


@WORDS.property("cell", "neighbours", "The cells that touch it at a side or a corner.", cost=8)
def neighbours(play: Play, cell: Thing) -> Value:
    return _things(play, _around(play, cell))


@WORDS.property("cell", "neighbour count", "How many of its neighbours are filled.", cost=16)
def neighbour_count(play: Play, cell: Thing) -> Value:
    return sum(grid.value_at(play, place) != 0 for place in _around(play, cell))


def _drawn(picture: str) -> dict[Spot, int]:
    rows = picture.split()
    if strange := set("".join(rows)) - {*_MARKS, "?"}:
        raise ClauseError(f'A picture is made of "*", ".", "?" and digits, and "{min(strange)}" is none.')
    if len({len(row) for row in rows}) != 1:
        raise ClauseError("A picture needs rows of one length, with a space between each and the next.")
    return {
        (down, across): _MARKS[mark]
        for down, row in enumerate(rows)
        for across, mark in enumerate(row)
        if mark != "?"
    }


@WORDS.fact("the grid shows <picture:text>", f"Whether the picture is anywhere in the grid. {_PICTURE}")
def shows(play: Play, picture: str) -> Value:
    drawn, shape, values = _drawn(picture), grid.need_shape(play), grid.filled(play)
    rows = picture.split()
    play.meter.spend(shape.rows * shape.columns * (1 + len(drawn) // 20))
    return any(
        all(values.get((top + down, left + across), 0) == wanted for (down, across), wanted in drawn.items())
        for top in range(shape.rows - len(rows) + 1)
        for left in range(shape.columns - len(rows[0]) + 1)
    )


def _places(play: Play, cells: Value) -> list[Spot]:
    places = []
    for cell in members(cells) if isinstance(cells, tuple | frozenset) else (cells,):
        if not (isinstance(cell, Thing) and cell.kind == "cell"):
            raise ClauseError(f"It takes cells, and {describe(cell, play)} is none.")
        places.append(place_of(cell))
    return places


def _set(play: Play, values: dict[Spot, int], manner: str = "") -> None:
    play.meter.spend(5 * len(values))
    grid.set_cells(play, values, acting_rule(play).name, this_rule(play), shorten(manner, 100))


@WORDS.effect(
    "paint <cells:any> with <value:whole>", "Gives a value to a cell, or to a list of cells at once."
)
def paint(play: Play, cells: Value, value: int) -> None:
    _set(play, dict.fromkeys(_places(play, cells), value))


@WORDS.effect("invert <cells:any>", "A filled cell becomes 0, and an empty one 1.")
def invert(play: Play, cells: Value) -> None:
    _set(play, {place: int(not grid.value_at(play, place)) for place in _places(play, cells)})


@WORDS.effect("stamp <picture:text> at <cell:cell>", "Draws a picture with its top left corner there.")
def stamp(play: Play, picture: str, cell: Thing) -> None:
    top, left = place_of(cell)
    _set(play, {(top + down, left + across): value for (down, across), value in _drawn(picture).items()})


@WORDS.effect(
    "redraw the grid with <cells:list> as <manner:text>",
    "Those cells become 1 and all others 0, at one instant. Other rules can react to the manner.",
)
def redraw(play: Play, cells: Value, manner: str) -> None:
    _set(play, dict.fromkeys(grid.filled(play), 0) | dict.fromkeys(_places(play, cells), 1), manner)
