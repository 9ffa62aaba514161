"""The game's map, and what the rules say stands on it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from nomicbot.board import Map, Route, Step, read_map
from nomicbot.clauses import ClauseError, Thing, Value
from nomicbot.errors import Mistake
from nomicbot.game.core import Play, Refused, View
from nomicbot.game.core.records.game import Asset
from nomicbot.game.travel.questions import BLOCKED, STANDS

MAP_FILE = "map.toml"
LOOKUP_COST = 10_000  # Of a name with a slip in it, which is compared with every name on the map.


class Position(NamedTuple):
    """What a picture of the board shows."""

    map: Map
    pieces: Mapping[str, str]  # Each player's place.
    marked: tuple[str, ...]  # The blocked places.


@lru_cache(maxsize=4)
def _parsed(text: str) -> Map:
    return read_map(text)


def check_map(assets: Mapping[str, str]) -> None:
    """Raises Mistake if a pack's map cannot be read."""
    try:
        if MAP_FILE in assets:
            _parsed(assets[MAP_FILE])
    except Mistake as mistake:
        raise Mistake(f"{MAP_FILE}: {mistake}") from None


def map_of(state: View) -> Map | None:
    """The game's map, if it has one."""
    asset = state[Asset].get(MAP_FILE)
    return _parsed(asset.text) if asset else None


def some_place(state: View) -> str:
    """For an example, which should be short."""
    return min(board.places, key=len) if (board := map_of(state)) else ""


def need_map(state: View) -> Map:
    if board := map_of(state):
        return board
    raise ClauseError("This game has no map.")


def search_cost(steps: int) -> int:
    """What the meter charges to look for routes. The work grows with their length, up to a cap."""
    return min(6000 + 150 * steps * steps, 150_000)


def place_thing(name: str) -> Thing:
    return Thing("place", name)


@lru_cache(maxsize=2048)
def _found(board: Map, kind: str, words: str) -> str:
    return board.find(words) if kind == "place" else board.find_line(words)


def find_on_map(state: View, kind: str, words: str) -> Thing:
    """A place or a line, as a player wrote its name."""
    board = need_map(state)
    try:
        return Thing(kind, _found(board, kind, words))
    except Mistake as mistake:
        raise Refused(str(mistake)) from mistake


def find_places(state: View, words: str) -> tuple[Thing, ...]:
    """Several places. A name may itself hold a comma or an "and", so the longest that fits is taken."""
    pieces = [piece for piece in words.replace(" and ", ",").split(",") if piece.strip()]
    found: list[Thing] = []
    while pieces:
        for length in range(min(len(pieces), 3), 0, -1):
            try:
                found.append(find_on_map(state, "place", " ".join(pieces[:length])))
                break
            except Refused as refusal:
                if length == 1 and pieces[0].lower().endswith(" line"):
                    raise Refused(refusal.text, hint="Name places on the way here, and not a line.") from None
                if length == 1:
                    raise
        pieces = pieces[length:]
    return tuple(found)


class _PaidLookups(set[tuple[str, str]]):
    """Each is charged once in an entry."""


def resolve(play: Play, kind: str, value: Value) -> str:
    """The name of a place or line that a clause gives as a thing, or as text with perhaps a slip in it."""
    board = need_map(play.state)
    if isinstance(value, Thing) and value.kind == kind:
        return str(value.key)
    if not isinstance(value, str):
        raise ClauseError(f"That is neither a {kind} nor the name of one.")
    if value in (board.places if kind == "place" else board.lines):
        return value
    # The charge must not depend on the cache, which a restart empties.
    if (kind, value) not in (paid := play.scratch(_PaidLookups)):
        play.meter.spend(LOOKUP_COST if kind == "place" and not board.spells(value) else 100)
        paid.add((kind, value))
    try:
        return _found(board, kind, value)
    except Mistake as mistake:
        raise ClauseError(str(mistake)) from None


def whereabouts(play: Play, player: Thing) -> Value:
    """Where the rules say that a player's piece stands."""
    answer = play.rules.ask(STANDS, {"player": player})
    return answer.value if answer else None


def blocked_places(play: Play) -> tuple[str, ...]:
    """The places that the rules say are blocked, in alphabetical order."""
    answer = play.rules.ask(BLOCKED)
    return tuple(sorted({resolve(play, "place", place) for place in answer.value})) if answer else ()


# A route is kept in its own key, so that an attribute can hold one. No name has a tab or a line break.


def route_thing(route: Route) -> Thing:
    rows = [(route.start,), route.changes, route.obstacles]
    rows += [(step.place, step.line, step.branch) for step in route.steps]
    return Thing("route", "\n".join("\t".join(row) for row in rows))


def _rows(thing: Thing) -> list[tuple[str, ...]]:
    return [tuple(row.split("\t")) if row else () for row in str(thing.key).split("\n")]


def route_of(state: View, thing: Thing) -> Route:
    board, ((start,), changes, obstacles, *rows) = need_map(state), _rows(thing)
    steps: list[Step] = []
    for place, line, branch in rows:
        steps.append(board.step(steps[-1].place if steps else start, place, line, branch))
    return Route(start, tuple(steps), changes, obstacles)


def route_name(thing: Thing) -> str:
    (start,), _, _, *rows = _rows(thing)
    return " - ".join([start, *(row[0] for row in rows)])
