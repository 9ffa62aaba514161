"""Where each track, dot, piece and name goes in a picture of a map. Sizes are in pixels, with y downwards."""

import math
import textwrap
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import cycle, pairwise
from statistics import median
from typing import NamedTuple

from nomicbot.board import Map, Point
from nomicbot.english.text import shorten

XY = tuple[float, float]
Bounds = tuple[float, float, float, float]
Covered = dict[tuple[int, int], int]  # How much it would hide to write over each cell of the picture.

INK, PAPER, ALERT = "#1b2330", "#ffffff", "#d1001f"
TRACK = 5
TYPE = 14
_PIECE_TYPE = 18
PIECE_COLOURS = ("#6a1b9a", "#00695c", "#b34700", "#0d47a1", "#ad1457", "#33691e", "#5d4037", "#37474f")
_STEP = 80  # The usual distance between neighbours, unless the picture would outgrow the next figure.
_WIDEST = 3000
_MARGIN = 110
_CELL = 4


class Stroke(NamedTuple):
    points: list[XY]
    colour: str
    width: float


class Dot(NamedTuple):
    centre: XY
    radius: float
    fill: str
    edge: str
    width: float


class Label(NamedTuple):
    """Lines of text, centred in a box. With a `fill`, they are light letters on a plate of that colour."""

    box: Bounds
    lines: list[str]
    size: int
    align: str = "middle"  # Or "start" or "end".
    fill: str | None = None

    def baselines(self) -> Iterator[tuple[XY, str]]:
        left, top, right, bottom = self.box
        x = {"start": left, "middle": (left + right) / 2, "end": right}[self.align]
        first = (top + bottom - len(self.lines) * self.size) / 2 + 0.82 * self.size
        return (((x, first + row * self.size), line) for row, line in enumerate(self.lines))


@dataclass
class Layout:
    """Drawn in the order of the fields."""

    width: int
    height: int
    tracks: list[Stroke] = field(default_factory=list)
    dots: list[Dot] = field(default_factory=list)
    crosses: list[Stroke] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)


class _Ground(NamedTuple):
    """The bare map, and what a piece's label has to keep clear of."""

    layout: Layout
    centres: Mapping[str, XY]
    covered: Covered


@lru_cache(maxsize=2)
def _ground(board: Map) -> _Ground:
    layout, pixels = _canvas(board)
    at = {name: pixels[Point(place.x, place.y)] for name, place in board.places.items()}
    on_track = _lay_tracks(board, pixels, layout)
    dots = {}
    for name in board.places:
        lines = board.lines_at(name)
        if board.is_interchange(name):
            dots[name] = Dot(at[name], 6 + len(lines), PAPER, INK, 2.5)
        else:
            dots[name] = Dot(on_track[lines[0], at[name]], 5, PAPER, board.lines[lines[0]].colour, 2.5)
    layout.dots += dots.values()
    covered = _drawn_on(layout)
    crowded_first = sorted(dots, key=lambda name: -dots[name].radius)
    _place_labels(layout, [_name_spots(name, dots) for name in crowded_first], covered)
    _add_key(layout, board)
    return _Ground(layout, at, covered)


def bare(board: Map) -> Layout:
    """The map with nothing on it. It is slow to lay out, so it is kept: do not change it."""
    return _ground(board).layout


def overlay(board: Map, pieces: Mapping[str, str], marked: Collection[str]) -> Layout:
    """The pieces and crosses that go on top of the bare map."""
    ground = _ground(board)
    layout = Layout(ground.layout.width, ground.layout.height)
    players = defaultdict(list)
    for player in sorted(pieces):
        players[board.find(pieces[player])].append(player)
    choices = []
    for (name, names), colour in zip(players.items(), cycle(PIECE_COLOURS)):
        layout.dots.append(dot := Dot(ground.centres[name], 11, colour, INK, 3))
        choices.append(list(_around(dot, [_roll(names)], _PIECE_TYPE, colour)))
    for name in sorted({board.find(place) for place in marked}):
        x, y = ground.centres[name]
        if name not in players:
            layout.dots.append(Dot((x, y), 11, ALERT, ALERT, 1))
        layout.crosses += [Stroke([(x - 5, y - d), (x + 5, y + d)], PAPER, 3) for d in (5, -5)]
    _place_labels(layout, choices, defaultdict(int, {**ground.covered, **_drawn_on(layout, 60)}))
    return layout


def lay_out(board: Map, pieces: Mapping[str, str], marked: Collection[str]) -> Layout:
    under, over = bare(board), overlay(board, pieces, marked)
    return replace(
        under, dots=under.dots + over.dots, crosses=over.crosses, labels=under.labels + over.labels
    )


def _canvas(board: Map) -> tuple[Layout, dict[Point, XY]]:
    tracks = [track for line in board.lines.values() for branch in line.branches for track in branch.tracks]
    points = {point: (float(point.x), float(point.y)) for track in tracks for point in track}
    xs, ys = zip(*points.values(), strict=True)
    west, north, across, down = min(xs), max(ys), max(xs) - min(xs), max(ys) - min(ys)
    usual = median(math.dist(points[track[0]], points[track[-1]]) for track in tracks)
    # A small map has room to spread out.
    scale = min(max(_STEP / usual, 600 / max(across, down)), _WIDEST / max(across, down))
    pixels = {
        point: (round(_MARGIN + (x - west) * scale, 2), round(_MARGIN / 2 + (north - y) * scale, 2))
        for point, (x, y) in points.items()
    }
    return Layout(round(across * scale) + 2 * _MARGIN, round(down * scale) + _MARGIN), pixels


def _lay_tracks(board: Map, pixels: Mapping[Point, XY], layout: Layout) -> dict[tuple[str, XY], XY]:
    """Lines that share a stretch run side by side. Returns where each line passes each point."""
    corners = sorted(set(pixels.values()))
    runs = []
    lanes: dict[tuple[XY, XY], list[str]] = defaultdict(list)
    for line in board.lines.values():
        for branch in line.branches:
            ends = [(pixels[a], pixels[b]) for track in branch.tracks for a, b in pairwise(track)]
            stretches = [stretch for a, b in ends for stretch in pairwise(_through(a, b, corners))]
            runs.append((line, stretches))
            for a, b in stretches:
                if line.name not in (sharing := lanes[min(a, b), max(a, b)]):
                    sharing.append(line.name)
    passes = {}
    for line, stretches in runs:
        points = []
        for a, b in stretches:
            low, high = min(a, b), max(a, b)
            sharing = lanes[low, high]
            shift = (sharing.index(line.name) - (len(sharing) - 1) / 2) * TRACK / math.dist(a, b)
            for end in (a, b):
                points.append((end[0] - (high[1] - low[1]) * shift, end[1] + (high[0] - low[0]) * shift))
                passes[line.name, end] = points[-1]
        if points:
            layout.tracks.append(Stroke(points, line.colour, TRACK))
    # Places that are too close to be told apart have no stretch between them.
    return {(line, point): point for line in board.lines for point in corners} | passes


def _through(a: XY, b: XY, corners: list[XY]) -> list[XY]:
    """The points from one end of a straight to the other, such as the places that an express passes."""
    if a == b:
        return []
    (left, _), (right, _), length = min(a, b), max(a, b), math.dist(a, b)
    near = (p for p in corners if left <= p[0] <= right)
    between = [p for p in near if math.dist(a, p) + math.dist(p, b) - length < 0.002]
    return sorted(between, key=lambda point: math.dist(a, point))


def _width(text: str, size: int) -> float:
    """Near enough for any sans-serif face, so that the layout needs no font."""
    narrow, wide = " .,'()-Iijlftr1", "MWmw&@"
    return size * sum(
        0.3 if c in narrow else 1 if c > "\u2e7f" else 0.85 if c in wide else 0.68 if c.isupper() else 0.56
        for c in text
    )


def _cells(box: Bounds) -> Iterator[tuple[int, int]]:
    left, top, right, bottom = (int(edge // _CELL) for edge in box)
    return ((x, y) for x in range(left, right + 1) for y in range(top, bottom + 1))


def _around(dot: Dot, words: Iterable[list[str]], size: int, fill: str | None) -> Iterator[Label]:
    """The spots beside a dot where a label could go, the most readable first."""
    (x, y), pad = dot.centre, 6 if fill else 0
    for lines in words:
        width, height = max(_width(line, size) for line in lines) + 2 * pad, len(lines) * size + pad
        for right, down in ((1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1)):
            for gap in (
                (dot.radius + 5, dot.radius + 10)
                if not (right and down)
                else (dot.radius + 2, dot.radius + 6)
            ):
                left = x + right * (gap + width / 2) - width / 2
                top = y + down * (gap + height / 2) - height / 2
                align = "middle" if fill else ("middle", "start", "end")[right]
                yield Label((left, top, left + width, top + height), lines, size, align, fill)


def _wrappings(name: str) -> list[list[str]]:
    ways = [[name]]
    for width in (max(len(name) * 2 // 3, 8), max(len(name) // 2, 6)):
        lines = textwrap.wrap(name, width, break_long_words=False)
        ways += [lines] if lines not in ways and len(lines) <= 3 else []
    return ways


def _name_spots(name: str, dots: Mapping[str, Dot]) -> list[Label]:
    """A name is better across a track than beside another place's dot, where it would mislead."""
    own = dots[name]
    others = [dot for dot in dots.values() if dot is not own and math.dist(dot.centre, own.centre) < 200]

    def gap(box: Bounds, dot: Dot) -> float:
        (x, y), (left, top, right, bottom) = dot.centre, box
        return math.hypot(max(left - x, 0, x - right), max(top - y, 0, y - bottom)) - dot.radius

    spots = list(_around(own, _wrappings(name), TYPE, None))
    return [spot for spot in spots if all(gap(spot.box, d) > gap(spot.box, own) + 1 for d in others)] or spots


def _drawn_on(layout: Layout, dot_weight: int = 6) -> Covered:
    covered: Covered = defaultdict(int)
    for stroke in layout.tracks:
        for a, b in pairwise(stroke.points):
            count = int(math.dist(a, b) / 3) + 1
            for n in range(count + 1):
                x, y = a[0] + (b[0] - a[0]) * n / count, a[1] + (b[1] - a[1]) * n / count
                covered.update(dict.fromkeys(_cells((x - 1, y - 1, x + 1, y + 1)), 2))
    for (x, y), radius, *_ in layout.dots:
        box = (x - radius + 2, y - radius + 2, x + radius - 2, y + radius - 2)
        covered.update(dict.fromkeys(_cells(box), dot_weight))
    return covered


def _place_labels(layout: Layout, choices: list[list[Label]], covered: Covered) -> None:
    """Each label takes the spot where it covers least, and then looks again once the others are down."""

    def best(spots: list[Label]) -> Label:
        choice, least = spots[0], math.inf
        for spot in spots:
            left, top, right, bottom = spot.box
            cost = 0 if left >= 0 and top >= 0 and right <= layout.width and bottom <= layout.height else 999
            for cell in _cells(spot.box):
                cost += covered.get(cell, 0)
                if cost >= least:
                    break
            if cost < least:
                choice, least = spot, cost
            if not least:
                break
        return choice

    def cover(label: Label, weight: int) -> None:
        left, top, right, bottom = label.box
        for cell in _cells((left - 3, top + 2, right + 3, bottom - 2)):
            covered[cell] += weight * (10 if label.fill else 1)

    chosen: dict[int, Label] = {}
    for _ in range(3):
        for number, spots in enumerate(choices):
            if number in chosen:
                cover(chosen[number], -5)
            chosen[number] = best(spots)
            cover(chosen[number], 5)
    layout.labels += reversed(chosen.values())


def _roll(players: list[str]) -> list[str]:
    names = [shorten(player, 20) or "?" for player in players]
    return names if len(names) <= 5 else [*names[:4], f"and {len(names) - 4} more"]


def _add_key(layout: Layout, board: Map) -> None:
    x, y = 30.0, layout.height + 10.0
    for line in board.lines.values():
        width = _width(line.name, TYPE + 2)
        if x > 30 and x + 44 + width > layout.width:
            x, y = 30, y + 26
        layout.tracks.append(Stroke([(x, y), (x + 34, y)], line.colour, TRACK + 2))
        layout.labels.append(Label((x + 44, y - 8, x + 44 + width, y + 8), [line.name], TYPE + 2, "start"))
        x += width + 80
    layout.height = round(y + 30)
