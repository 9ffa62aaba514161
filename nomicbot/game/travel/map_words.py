"""Words for the map: places, lines and routes. Wherever one is wanted, its name as text will do."""

from collections.abc import Callable, Iterable

from nomicbot.board import Map, Route
from nomicbot.clauses import Thing, Value, Vocabulary
from nomicbot.game.core import Play, exact
from nomicbot.game.travel.pieces import need_map, place_thing, resolve, route_of, route_thing, search_cost

WORDS = Vocabulary[Play]()

PLACE, LINE = "place or text", "line or text"


def _places(names: Iterable[str]) -> Value:
    return tuple(map(place_thing, names))


def _lines(names: Iterable[str]) -> Value:
    return tuple(Thing("line", name) for name in names)


def _routes(routes: Iterable[Route]) -> Value:
    return tuple(map(route_thing, routes))


def _place(play: Play, value: Value) -> str:
    return resolve(play, "place", value)


def _sweep(play: Play, times: int = 1) -> Map:
    """The map, for work that goes over all of it."""
    board = need_map(play.state)
    play.meter.spend(5 * times * len(board.places))
    return board


def _lend(kind: str, name: str, get: Callable[[Map, str], Value], doc: str = "") -> None:
    @WORDS.property(kind, name, doc, cost=20)
    def field(play: Play, thing: Thing) -> Value:
        return get(need_map(play.state), str(thing.key))


def _lend_route(name: str, get: Callable[[Route], Value], doc: str = "") -> None:
    @WORDS.property("route", name, doc, cost=20)
    def field(play: Play, thing: Thing) -> Value:
        play.meter.spend(len(str(thing.key)) // 10)
        return get(route_of(play.state, thing))


_lend("place", "name", lambda board, place: place, "As text.")
_lend("place", "easting", lambda board, place: exact(board.places[place].x), "Its x on the map.")
_lend("place", "northing", lambda board, place: exact(board.places[place].y), "Its y on the map.")
_lend("place", "tags", lambda board, place: board.places[place].tags, "As the map file gives them.")
_lend("place", "lines", lambda board, place: _lines(board.lines_at(place)), "Those that serve it.")
_lend("place", "neighbours", lambda board, place: _places(board.neighbours(place)), "One step away.")
_lend("place", "interchange", Map.is_interchange, "Whether two lines meet there, or a line forks.")
_lend("place", "terminus", lambda board, place: len(board.neighbours(place)) == 1, "It has one neighbour.")
_lend("line", "name", lambda board, line: line, "As text.")
_lend("line", "places", lambda board, line: _places(board.lines[line].places), "On all its branches.")
_lend("line", "branches", lambda board, line: tuple(b.name for b in board.lines[line].branches), "By name.")
_lend_route("origin", lambda route: place_thing(route.start), "Where it starts.")
_lend_route("destination", lambda route: place_thing(route.end), "Where it ends.")
_lend_route("places", lambda route: _places(route.places), "In order, with both ends.")
_lend_route("lines", lambda route: _lines(route.lines), "Those that it uses.")
_lend_route("step count", lambda route: len(route.steps), "How many places it enters.")
_lend_route("bearings", lambda route: tuple(s.bearing for s in route.steps), "Whence each place is entered.")
_lend_route("changes", lambda route: _places(route.changes), "Where it changes line or branch.")
_lend_route("obstacles", lambda route: _places(route.obstacles), "The places that turned it back.")


@WORDS.fact("all places", "Every place on the map.")
def all_places(play: Play) -> Value:
    return _places(_sweep(play).places)


@WORDS.fact("all lines", "Every line on the map.")
def all_lines(play: Play) -> Value:
    return _lines(need_map(play.state).lines)


@WORDS.fact("the place named <name:text>", "Despite small slips. An unknown or ambiguous name fails.")
def place_named(play: Play, name: str) -> Value:
    return place_thing(_place(play, name))


@WORDS.fact("the places named <names:list>", "Each once, however often it is named. For list figures.")
def places_named(play: Play, names: tuple[Value, ...]) -> Value:
    return _places(dict.fromkeys(_place(play, name) for name in names))


@WORDS.fact("the line named <name:text>", "Despite small slips.")
def line_named(play: Play, name: str) -> Value:
    return Thing("line", resolve(play, "line", name))


@WORDS.fact("the places tagged <tag:text>", "Those that the map file gives a tag.")
def tagged(play: Play, tag: str) -> Value:
    return _places(_sweep(play).tagged(tag))


@WORDS.fact(
    f"the bearing into <place:{PLACE}> from <origin:{PLACE}>",
    "Whence it is entered, from 1 to 360: 90 is from the east, and 360 from the north.",
    cost=20,
)
def bearing(play: Play, place: Value, origin: Value) -> Value:
    return need_map(play.state).bearing(_place(play, origin), _place(play, place))


@WORDS.fact(f"the fewest steps from <origin:{PLACE}> to <goal:{PLACE}>", "Or nothing, if there is no way.")
def distance(play: Play, origin: Value, goal: Value) -> Value:
    return _sweep(play).distance(_place(play, origin), _place(play, goal))


@WORDS.fact(
    f"the places within <steps:whole> steps of <origin:{PLACE}>", "The nearest first, without itself."
)
def reachable(play: Play, steps: int, origin: Value) -> Value:
    return _places(_sweep(play, 2).reachable(_place(play, origin), steps))


@WORDS.fact(
    f"the ways from <origin:{PLACE}> to <goal:{PLACE}> within <steps:whole> steps",
    "At most 20 routes, the shortest first. None enters a place twice.",
)
def routes(play: Play, origin: Value, goal: Value, steps: int) -> Value:
    play.meter.spend(search_cost(steps))
    return _routes(need_map(play.state).routes(_place(play, origin), _place(play, goal), steps))


@WORDS.fact(
    f"the ways along <line:{LINE}> from <origin:{PLACE}> to <goal:{PLACE}>",
    "The shortest routes that keep to one line, however long.",
    cost=search_cost(10),
)
def routes_along(play: Play, line: Value, origin: Value, goal: Value) -> Value:
    ends = _place(play, origin), _place(play, goal)
    return _routes(need_map(play.state).routes(*ends, line=resolve(play, "line", line)))


@WORDS.fact(
    f"the walks from <origin:{PLACE}> towards <goal:{PLACE}> for <steps:whole> steps",
    "The routes that run so far along one line, to the goal and on past it.",
)
def walks(play: Play, origin: Value, goal: Value, steps: int) -> Value:
    _sweep(play, 2 + abs(steps) // 25)
    return _routes(need_map(play.state).walk(_place(play, origin), _place(play, goal), steps))


@WORDS.fact(
    "the reversals of <route:route> at <walls:list> lasting <steps:whole> steps and losing <turn:whole>",
    "The route turns before the first wall that it meets, loses steps there, and goes back for the rest. "
    "None if it meets no wall, and several if the line behind it forks.",
    cost=100,
)
def reversals(play: Play, thing: Thing, walls: tuple[Value, ...], steps: int, turn: int) -> Value:
    route, barred = route_of(play.state, thing), [_place(play, wall) for wall in walls]
    if not set(barred) & set(route.places[1:]):
        return ()
    return _routes(_sweep(play, 2 + abs(steps) // 25).turned_back(route, steps, barred, turn))
