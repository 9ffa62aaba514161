"""What a map is made of, and the ways across it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple


class Point(NamedTuple):
    """Exact, so that a rule can ask whether a place lies on an axis."""

    x: Fraction  # Grows eastwards.
    y: Fraction  # Grows northwards.


@dataclass(frozen=True)
class Place:
    """Somewhere that a piece can stand."""

    name: str
    x: Fraction
    y: Fraction
    tags: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True)
class Branch:
    """One unforked run of a line."""

    name: str
    places: tuple[str, ...]  # A loop ends with its first place.
    tracks: tuple[tuple[Point, ...], ...]  # From each place to the next, with the bends between.
    one_way: bool = False


@dataclass(frozen=True)
class MapLine:
    """Branches that share a name and a colour."""

    name: str
    colour: str  # "#rrggbb"
    branches: tuple[Branch, ...]
    aliases: tuple[str, ...] = ()

    @property
    def places(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(place for branch in self.branches for place in branch.places))


class Step(NamedTuple):
    """From a place to its neighbour, on one branch of one line."""

    origin: str
    place: str
    line: str
    branch: str
    bearing: int  # The direction from which `place` is entered: 90 is from the east, 360 from the north.
    forward: bool  # In the order in which the branch lists its places.
    opens: bool  # The first step of its branch, in this direction.
    closes: bool  # The last.

    def runs_into(self, following: "Step") -> bool:
        """Whether a piece goes on from this step to the next with no change of line or branch.

        It runs through where a branch begins or ends. To turn back at a fork is a change, and so is
        crossing between two branches that merely touch.
        """
        joined = self.branch == following.branch or self.closes or following.opens
        return self.line == following.line and self.forward == following.forward and joined


@dataclass(frozen=True)
class Route:
    """A way across the map, step by step."""

    start: str
    steps: tuple[Step, ...] = ()
    changes: tuple[str, ...] = ()  # Where it changes line or branch. Running through a fork is no change.
    obstacles: tuple[str, ...] = ()  # The blocked places that stopped a walk or turned it back.

    @property
    def places(self) -> tuple[str, ...]:
        """From the start to the end, both included."""
        return (self.start, *(step.place for step in self.steps))

    @property
    def end(self) -> str:
        return self.steps[-1].place if self.steps else self.start

    @property
    def lines(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(step.line for step in self.steps))


def bearing(seen_from: Point, target: Point) -> int:
    """Whole degrees clockwise from north, from 1 to 360."""
    return round(math.degrees(math.atan2(target.x - seen_from.x, target.y - seen_from.y))) % 360 or 360


def steps_along(line: MapLine) -> Iterator[tuple[Step, Step, bool]]:
    """Each step of a line, the same step taken backwards, and whether that is allowed."""
    for branch in line.branches:
        for at, ((here, there), track) in enumerate(zip(pairwise(branch.places), branch.tracks, strict=True)):
            first, last = at == 0, at == len(branch.tracks) - 1
            yield (
                Step(here, there, line.name, branch.name, bearing(track[-1], track[-2]), True, first, last),
                Step(there, here, line.name, branch.name, bearing(track[0], track[1]), False, last, first),
                not branch.one_way,
            )
