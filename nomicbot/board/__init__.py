"""A map to move pieces on: places, lines with branches, bearings and routes. Pure, and bounded in its work.

    board = read_map(toml_text)
    start, end = board.find("kings cross"), board.find("Oxford Cirus")
    route = board.routes(start, end, max_steps=4)[0]
    route.places, route.changes, route.steps[-1].bearing

`Map` lists the questions that can be asked, and docs/mornington.md describes the file.
"""

from nomicbot.board.map import Map
from nomicbot.board.map_file import read_map
from nomicbot.board.names import AmbiguousName, UnknownName
from nomicbot.board.parts import Branch, MapLine, Place, Point, Route, Step

__all__ = [
    "AmbiguousName",
    "Branch",
    "Map",
    "MapLine",
    "Place",
    "Point",
    "Route",
    "Step",
    "UnknownName",
    "read_map",
]
