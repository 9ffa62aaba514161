"""The map as the site shows it: one picture, and a window on it round each piece."""

import math
import re
from typing import NamedTuple

from nomicbot.game.referee import Position
from nomicbot.reports.map_layout import bare, overlay
from nomicbot.reports.map_picture import map_svg
from nomicbot.web.privacy import scrub_data

_NEAR = 260  # Pixels from a piece, within which a line gets into the legend of its window.


class Window(NamedTuple):
    """The surroundings of a place where pieces stand."""

    place: str
    players: list[str]
    x: int  # Its middle, in the picture's pixels.
    y: int
    colour: str
    lines: dict[str, str]  # With their colours.


class DrawnBoard:
    """Finding room for every name is slow, so one is made only when something has moved."""

    def __init__(self, position: Position) -> None:
        self.position, board = position, position.map
        pieces, ground = scrub_data(dict(position.pieces)), bare(board)
        self.width, self.height = ground.width, ground.height
        self.lines = {line.name: line.colour for line in board.lines.values()}
        # With a size of its own, it opens large enough to read and not shrunk to the window.
        size = rf'\g<0> width="{self.width}" height="{self.height}"'
        self.svg = re.sub(r'viewBox="[^"]*"', size, map_svg(board, pieces, position.marked), count=1).encode()
        over = overlay(board, pieces, position.marked)
        places = dict.fromkeys(board.find(pieces[name]) for name in sorted(pieces))
        spots = dict(zip(board.places, ground.dots, strict=True))
        self.windows: list[Window] = []
        for place, dot, plate in zip(places, over.dots, reversed(over.labels), strict=False):
            (x, y), here = (
                dot.centre,
                [name for name, at in position.pieces.items() if board.find(at) == place],
            )
            near = (name for name, spot in spots.items() if math.dist(spot.centre, dot.centre) < _NEAR)
            lines = dict.fromkeys(line for name in (place, *near) for line in board.lines_at(name))
            left, _, right, _ = plate.box
            middle = (min(left, x) + max(right, x)) / 2
            legend = {line: self.lines[line] for line in lines}
            self.windows.append(Window(place, sorted(here), round(middle), round(y), dot.fill, legend))

    def window_of(self, player: str) -> Window | None:
        return next((window for window in self.windows if player in window.players), None)
