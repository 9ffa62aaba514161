"""The questions that a game can ask of a map."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby

from nomicbot.board import travel
from nomicbot.board.names import NameIndex
from nomicbot.board.parts import MapLine, Place, Point, Route, Step, bearing, steps_along
from nomicbot.errors import Mistake

# For a map that names none. Stored games keep their own copy of the map, so this must not change.
DEFAULT_SUFFIXES = ("station", "stn")


class Map:
    """Places joined by lines. It never changes: pieces and blocks are the game's to keep.

    Every method takes names as `find` does, and answers with the map's own spelling.
    """

    def __init__(
        self,
        name: str,
        places: Iterable[Place],
        lines: Iterable[MapLine],
        place_suffixes: Iterable[str] = DEFAULT_SUFFIXES,
    ) -> None:
        self.name = name
        self.places: Mapping[str, Place] = {place.name: place for place in places}
        self.lines: Mapping[str, MapLine] = {line.name: line for line in lines}
        self._places = NameIndex("place", {n: p.aliases for n, p in self.places.items()}, place_suffixes)
        self._lines = NameIndex("line", {n: line.aliases for n, line in self.lines.items()}, ("line",))
        self._exits: dict[str, dict[str, list[Step]]] = {place: {} for place in self.places}
        self._backwards: dict[Step, Step] = {}
        self._served: dict[str, list[str]] = {place: [] for place in self.places}
        for line in self.lines.values():
            for place in line.places:
                self._served[place].append(line.name)
            for out, back, both_ways in steps_along(line):
                self._backwards |= {out: back, back: out}
                for step in (out, back) if both_ways else (out,):
                    self._exits[step.origin].setdefault(step.place, []).append(step)
        self._steps = {step[:4]: step for step in self._backwards}

    def find(self, name: str) -> str:
        """A place's name, despite case, punctuation, "&" or "St", a missing end and small slips.

        Raises UnknownName, which has `suggestions`, or AmbiguousName, which has `candidates`.
        """
        return self._places.find(name)

    def spells(self, name: str) -> bool:
        """Whether it is a place's whole name with no slip in it, which `find` has no need to search for."""
        return self._places.spells(name)

    def find_line(self, name: str) -> str:
        """A line's name, as `find` gives a place's."""
        return self._lines.find(name)

    def tagged(self, tag: str) -> list[str]:
        """The places with a tag, in any letter case."""
        return [n for n, place in self.places.items() if tag.casefold() in map(str.casefold, place.tags)]

    def neighbours(self, place: str, line: str | None = None) -> list[str]:
        """The places one step away."""
        only = line and self.find_line(line)
        exits = self._exits[self.find(place)]
        return sorted(there for there, ways in exits.items() if not only or any(s.line == only for s in ways))

    def lines_at(self, place: str) -> list[str]:
        return list(self._served[self.find(place)])

    def is_interchange(self, place: str) -> bool:
        """Whether two lines meet there, or a line forks."""
        name = self.find(place)
        return len(self._served[name]) > 1 or len(self._exits[name]) > 2

    def interchanges(self, line: str | None = None) -> list[str]:
        places = self.lines[self.find_line(line)].places if line else self.places
        return [place for place in places if self.is_interchange(place)]

    def bearing(self, origin: str, place: str) -> int:
        """The direction from which `place` is entered: 90 from the east, 180 south, 270 west, 360 north.

        Between neighbours it is that of the track as drawn; otherwise that of a straight line.
        """
        one, other = self.places[self.find(origin)], self.places[self.find(place)]
        if one is other:
            raise Mistake(f"{one.name} has no bearing from itself.")
        if ways := self._exits[one.name].get(other.name):
            return ways[0].bearing
        return bearing(Point(other.x, other.y), Point(one.x, one.y))

    def step(self, origin: str, place: str, line: str, branch: str) -> Step:
        """The step with these exact names, even against a one-way track."""
        return self._steps[origin, place, line, branch]

    def routes(
        self,
        start: str,
        end: str,
        max_steps: int | None = None,
        via: Sequence[str] = (),
        line: str | None = None,
        avoiding: Collection[str] = (),
    ) -> list[Route]:
        """At most 20 routes, by length and then by number of changes. None enters a place twice.

        With no `max_steps`, they are the shortest routes, however long. They pass the `via` places in
        order, keep to `line` and enter no place in `avoiding`. Lines that share a track give one route,
        on the lines that need the fewest changes.
        """
        if len(via) > travel.MOST_VIAS:
            raise Mistake(f"A route can name at most {travel.MOST_VIAS} places on the way.")
        stops = [stop for stop, _ in groupby(map(self.find, (start, *via, end)))]
        if len(set(stops)) < len(stops):
            return []
        if len(stops) == 1:
            return [Route(stops[0])]
        return travel.find_routes(self._open_exits(line, avoiding), stops, max_steps)

    def distance(self, start: str, end: str, avoiding: Collection[str] = ()) -> int | None:
        """The fewest steps between two places, or None if there is no way."""
        exits = self._open_exits(None, avoiding)
        return travel.distances([self.find(start)], exits.__getitem__).get(self.find(end))

    def reachable(
        self, start: str, steps: int, avoiding: Collection[str] = (), line: str | None = None
    ) -> dict[str, int]:
        """The other places within so many steps, each with its distance, nearest first."""
        far = travel.distances([self.find(start)], self._open_exits(line, avoiding).__getitem__)
        return {
            place: far[place] for place in sorted(far, key=lambda p: (far[p], p)) if 0 < far[place] <= steps
        }

    def walk(
        self,
        start: str,
        towards: str,
        steps: int,
        line: str | None = None,
        blocked: Collection[str] = (),
        turn: int | None = None,
    ) -> list[Route]:
        """Where so many steps along one line lead, heading for `towards` and then on past it.

        A walk stops early at the end of its line, or before a blocked place. If `turn` is given, it
        instead turns back there at the cost of that many steps, and returns the way it came. Either way
        the route's `obstacles` name the place. There are several routes (at most 20) when the line forks
        ahead or several lines lead there. Raises Mistake if none does.
        """
        if not 0 <= steps <= travel.MOST_STEPS or (turn or 0) < 0:
            raise Mistake(f"A walk has from 0 to {travel.MOST_STEPS} steps, and a turn cannot give any back.")
        exits, barred = self._open_exits(line, ()), set(map(self.find, blocked))
        ends = self.find(start), self.find(towards)
        return travel.find_walks(exits, self._backwards, *ends, steps, barred, turn)

    def turned_back(self, route: Route, steps: int, blocked: Collection[str], turn: int) -> list[Route]:
        """What becomes of a route that meets a blocked place: nothing, if it meets none.

        It turns at the cost of `turn` steps, returns the way it came, and runs on along its first line
        until it has used all its `steps`.
        """
        if not 0 <= steps <= travel.MOST_STEPS or turn < 0:
            raise Mistake(f"A walk has from 0 to {travel.MOST_STEPS} steps, and a turn cannot give any back.")
        barred = set(map(self.find, blocked))
        at = next((n for n, step in enumerate(route.steps[:steps]) if step.place in barred), None)
        if at is None:
            return []
        first, obstacle = route.steps[0], route.steps[at].place
        if at == 0:
            return self.walk(route.start, obstacle, steps, first.line, barred, turn)
        out, left = route.steps[:at], max(steps - at - turn, 0)
        back = tuple(self._backwards[step] for step in reversed(out))[:left]
        changes = [step.origin for step in out if step.origin in route.changes]
        changes += [step.origin for step in back if step.origin in changes]
        tails = [Route(first.place, back[-1:])]
        if left > at and route.start in self.neighbours(first.place, first.line):
            # The start may have been blocked since the piece came to it, and that does not hem it in.
            beyond = barred - {route.start}
            tails = self.walk(first.place, route.start, left - at + 1, first.line, beyond, turn)
        return [
            Route(route.start, out + back[:-1] + tail.steps, tuple(changes), (obstacle, *tail.obstacles))
            for tail in tails
        ]

    def _open_exits(self, line: str | None, avoiding: Collection[str]) -> travel.Exits:
        if not line and not avoiding:
            return self._exits
        only, barred = line and self.find_line(line), set(map(self.find, avoiding))
        return {
            place: {
                there: kept
                for there, ways in exits.items()
                if there not in barred and (kept := [s for s in ways if not only or s.line == only])
            }
            for place, exits in self._exits.items()
        }
