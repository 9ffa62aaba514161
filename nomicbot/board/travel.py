"""The searches behind a map's routes and walks. Each has a fixed allowance of work."""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple, TypeVar

from nomicbot.board.parts import Route, Step
from nomicbot.errors import Mistake

MOST_ROUTES = 20
MOST_STEPS = 1000
MOST_VIAS = 20
_MOST_WORK = 20_000  # Places tried in one search.
_MOST_NARROWS = 20  # Places before a via that are tested for being the only way to it.
_MOST_PATHS = 100  # Compared for their changes, before the best are kept.

Node = TypeVar("Node", bound=Hashable)
Exits = Mapping[str, Mapping[str, Sequence[Step]]]  # Place, then neighbour, then the steps there.


def distances(starts: Iterable[Node], onward: Callable[[Node], Iterable[Node]]) -> dict[Node, int]:
    """The fewest steps to everything that can be reached, nearest first."""
    found = dict.fromkeys(starts, 0)
    queue = deque(found)
    while queue:
        here = queue.popleft()
        for there in onward(here):
            if there not in found:
                found[there] = found[here] + 1
                queue.append(there)
    return found


def _distances_around(links: Mapping[str, Iterable[str]], start: str, barred: set[str]) -> dict[str, int]:
    return distances([start], lambda place: (p for p in links[place] if p not in barred))


def _shortest_path(exits: Exits, far: Mapping[str, int], start: str) -> list[str]:
    """From the start to the place whose distances `far` holds."""
    path = [start]
    while far[path[-1]]:
        path.append(next(place for place in exits[path[-1]] if far.get(place) == far[path[-1]] - 1))
    return path


def find_routes(exits: Exits, stops: Sequence[str], max_steps: int | None) -> list[Route]:
    """Routes through the stops in order. With no `max_steps`, only those of the least length."""
    entries: dict[str, list[str]] = {place: [] for place in exits}
    for place, neighbours in exits.items():
        for neighbour in neighbours:
            entries[neighbour].append(place)
    start, *targets = stops
    towards = [_distances_around(entries, target, {*stops} - {before}) for before, target in pairwise(stops)]
    if any(stop not in far for stop, far in zip(stops, towards, strict=False)):
        return []
    # A place up a dead end would have the search try every way of not getting back from it.
    for before, via, after, far in zip(stops, targets, targets[1:], towards, strict=False):
        for narrow in _shortest_path(exits, far, before)[-_MOST_NARROWS:-1]:
            sides = _distances_around(entries, via, {narrow}), _distances_around(exits, via, {narrow})
            if before not in sides[0] and after not in sides[1]:
                return []
    legs = [far[stop] for stop, far in zip(stops, towards, strict=False)]
    beyond = [sum(legs) - done for done in accumulate(legs)]
    longest = min(len(exits) - 1, MOST_STEPS if max_steps is None else max_steps)
    paths: list[tuple[str, ...]] = []
    work = 0
    # One length at a time, so that running out of work costs only the longest routes.
    for length in range(sum(legs), longest + 1):
        stack: list[tuple[tuple[str, ...], int]] = [((start,), 0)]
        cramped = False
        while stack and work < _MOST_WORK and len(paths) < _MOST_PATHS:
            work += 1
            path, leg = stack.pop()
            if path[-1] == targets[leg]:
                leg += 1
            if leg == len(targets):
                paths += [path] if len(path) - 1 == length else []
                continue
            for place in exits[path[-1]]:
                if place in towards[leg] and place not in path and place not in targets[leg + 1 :]:
                    fits = len(path) + towards[leg][place] + beyond[leg] <= length
                    stack += [((*path, place), leg)] if fits else []
                    cramped = cramped or not fits
        if stack and not paths:
            raise Mistake(
                f"There are too many ways from {start} to {targets[-1]} to try. Name other places on the way."
            )
        if stack or not cramped or len(paths) >= MOST_ROUTES or (paths and max_steps is None):
            break
    routes = [_with_fewest_changes(exits, path) for path in paths]
    return sorted(routes, key=lambda r: (len(r.steps), len(r.changes), r.places))[:MOST_ROUTES]


def _with_fewest_changes(exits: Exits, path: Sequence[str]) -> Route:
    """Where lines share track, a piece stays on its line for as long as it can."""
    ways = [Route(path[0])]
    for here, there in pairwise(path):
        ways = [
            min(
                (_extended(way, step) for way in ways),
                key=lambda r: (len(r.changes), r.changes[-1:] != (here,)),
            )
            for step in exits[here][there]
        ]
    return min(ways, key=lambda route: len(route.changes))


def _extended(route: Route, step: Step) -> Route:
    stays = not route.steps or route.steps[-1].runs_into(step)
    return Route(route.start, (*route.steps, step), route.changes + (() if stays else (step.origin,)))


class _Walker(NamedTuple):
    route: Route
    left: int
    choices: Sequence[Step]
    aiming: bool  # It has not yet reached, or turned away from, the place that gave it its direction.
    behind: tuple[str, ...] = ()  # The places left since it last turned.
    homeward: tuple[str, ...] = ()  # The places that it must go back through, the next one last.


def find_walks(
    exits: Exits,
    backwards: Mapping[Step, Step],
    start: str,
    towards: str,
    steps: int,
    blocked: Collection[str],
    turn: int | None,
) -> list[Route]:
    """Where so many steps along one line lead. `Map.walk` gives the details."""

    def leaving(place: str) -> Iterator[Step]:
        return (step for ways in exits[place].values() for step in ways)

    def following(last: Step) -> list[Step]:
        return [step for step in leaving(last.place) if last.runs_into(step)]

    entering = defaultdict(list)
    for step in (step for place in exits for step in leaving(place)):
        entering[step.place].append(step)
    far = distances(entering[towards], lambda step: (s for s in entering[step.origin] if s.runs_into(step)))

    def aimed(choices: Iterable[Step]) -> list[Step]:
        """On each line, the steps that lead most directly to the target."""
        useful = sorted((step for step in choices if step in far), key=far.__getitem__)
        best = {step.line: far[step] for step in reversed(useful)}
        return [step for step in useful if far[step] == best[step.line]]

    if start == towards or not aimed(leaving(start)):
        raise Mistake(f"No line leads from {start} to {towards} without a change.")
    ended: dict[tuple[str, ...], Route] = {}
    stack = [_Walker(Route(start), steps, [step], True) for step in reversed(aimed(leaving(start)))]
    work = 0
    while stack and len(ended) < MOST_ROUTES and (work := work + 1) < _MOST_WORK:
        route, left, choices, aiming, behind, homeward = walker = stack.pop()
        if left <= 0 or not choices:
            ended.setdefault(route.places, route)
        elif len(choices) > 1:
            stack += [walker._replace(choices=[step]) for step in reversed(choices)]
        elif (step := choices[0]).place in blocked:
            route = Route(start, route.steps, (), (*route.obstacles, step.place))
            # Blocked on both sides, a piece has nowhere to go.
            hemmed_in = not behind and len(route.obstacles) > 1
            back = [] if turn is None or hemmed_in else _retracing(following(backwards[step]), behind)
            stack.append(_Walker(route, left - (turn or 0), back, False, (), behind))
        else:
            route = Route(start, (*route.steps, step), (), route.obstacles)
            aiming = aiming and step.place != towards
            onward = aimed(following(step)) if aiming else _retracing(following(step), homeward[:-1])
            stack.append(_Walker(route, left - 1, onward, aiming, (*behind, step.origin), homeward[:-1]))
    return list(ended.values())


def _retracing(choices: list[Step], homeward: tuple[str, ...]) -> list[Step]:
    return [step for step in choices if step.place == homeward[-1]] if homeward else choices
