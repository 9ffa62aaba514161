"""Moving a piece. Each route is tried out under all the rules, so any rule can bar or tax one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from nomicbot.board import Route
from nomicbot.clauses import ClauseError, Thing, Trigger, Value
from nomicbot.english.text import listed
from nomicbot.errors import Mistake
from nomicbot.game.core import Names, Play, Refused, Undecided
from nomicbot.game.core.records.attributes import AttributeSet
from nomicbot.game.invented.moves import Underway
from nomicbot.game.ledger.records import Awarded, netted
from nomicbot.game.travel import pieces
from nomicbot.game.travel.actions import perform_actions
from nomicbot.game.travel.pieces import need_map, place_thing, route_of, route_thing, search_cost
from nomicbot.game.travel.questions import ENTERED, MAY_STOP, OTHER_ROUTES, REACH, STAYS, STOPPED, TRAVELS

MOST_OTHER_ROUTES = 40
MOST_DESTINATIONS = 60
ALTERNATIVES = 4
MOST_TRIED = 12  # Places tried in search of those alternatives.


@dataclass(frozen=True)
class Journey:
    player: Thing
    origin: str
    goal: str
    vias: tuple[str, ...] = ()
    line: str | None = None
    actions: tuple[str, ...] = ()


class _Journeys(list[Journey]):
    """Those under way: a rule may answer one with another."""


def travel(play: Play, journey: Journey) -> None:
    """Takes the shortest route that the rules allow, or asks which if it would make a difference."""
    journeys = play.scratch(_Journeys)
    journeys.append(journey)
    try:
        try:
            ways = _legal_routes(play, journey)
        except Refused as refusal:
            hint = refusal.hint or (_alternatives(play, journey) if len(journeys) == 1 else "")
            raise Refused(refusal.text, refusal.rule, hint) from None
        if len(ways) > 1:
            raise _which(journey, ways)
        said = _take(play, journey, ways[0])
        play.scratch(Underway).said += said
    finally:
        journeys.pop()


def stay(play: Play, player: Thing, actions: tuple[str, ...]) -> None:
    names: Names = {"player": player, "actions": actions}
    play.scratch(Underway).route = None
    play.rules.guard(STAYS, names)
    _tell(play, STAYS, names)
    said = perform_actions(play, player, actions)
    play.scratch(Underway).said += said


def _legal_routes(play: Play, journey: Journey) -> list[Route]:
    """The shortest legal routes, one for each outcome."""
    reach = play.rules.decide(REACH, {"player": journey.player})
    if journey.origin == journey.goal and not journey.actions:
        raise Refused(f"Your piece is at {journey.goal} already.", reach.rule.name)
    play.meter.spend(search_cost(reach.value))
    try:
        found = need_map(play.state).routes(
            journey.origin, journey.goal, reach.value, journey.vias, journey.line
        )
    except Mistake as mistake:
        raise Refused(str(mistake)) from None
    direct = [route for route in found if route.steps]
    others = _other_routes(play, journey, direct)
    refusals: dict[Route, Refused] = {}
    by_length = [list(alike) for _, alike in groupby(direct, key=lambda route: len(route.steps))]
    # The rules' own routes come last, so that nobody is diverted who need not be.
    for alike in (*by_length, others):
        outcomes: dict[object, Route] = {}
        for route in alike:
            try:
                outcomes.setdefault(_outcome(play, journey, route), route)
            except Refused as refusal:
                refusals[route] = refusal
        if outcomes:
            return list(outcomes.values())
    if refusals:
        raise refusals[(others or direct)[0]]
    raise Refused(_out_of_reach(play, journey, reach.value), reach.rule.name)


def _other_routes(play: Play, journey: Journey, direct: Sequence[Route]) -> list[Route]:
    names: Names = {
        "player": journey.player,
        "origin": place_thing(journey.origin),
        "goal": place_thing(journey.goal),
        "routes": tuple(map(route_thing, direct)),
        "actions": journey.actions,
    }
    offered: dict[Route, None] = {}
    for provision in play.law.answers.get(OTHER_ROUTES, ()):
        answer = play.rules.run(provision, names).value
        for thing in answer if isinstance(answer, tuple) else ():
            route = (
                route_of(play.state, thing) if isinstance(thing, Thing) and thing.kind == "route" else None
            )
            if route is None or route.start != journey.origin:
                raise Undecided(f"{provision.rule.name.capitalize()} offers no route from {journey.origin}.")
            if route not in direct and (not journey.line or set(route.lines) <= {journey.line}):
                offered[route] = None
    named = [route for route in offered if set(journey.vias) <= set(route.places)]
    # One that is turned back may never get as far as the places that were named.
    return (named or [route for route in offered if route.obstacles])[:MOST_OTHER_ROUTES]


def _out_of_reach(play: Play, journey: Journey, reach: int) -> str:
    origin, goal, board = journey.origin, journey.goal, need_map(play.state)
    if origin == goal:
        return f"Your piece is at {goal} already."
    how = f" via {listed(journey.vias)}" if journey.vias else ""
    how += f" on the {journey.line} line" if journey.line else ""
    play.meter.spend(search_cost(len(board.places) if journey.vias else 0))
    try:
        routes = board.routes(origin, goal, None, journey.vias, journey.line)
    except Mistake as mistake:
        return str(mistake)
    if not routes:
        return f"No route leads from {origin} to {goal}{how}."
    return f"{goal} is {len(routes[0].steps)} stops from {origin}{how}, and you may travel {reach}."


def _take(play: Play, journey: Journey, route: Route) -> list[str]:
    """Returns what the journey's actions say."""
    player, thing, end = journey.player, route_thing(route), place_thing(route.end)
    play.scratch(Underway).route = thing
    names: Names = {"player": player, "route": thing, "actions": journey.actions}
    allowed = play.rules.ask(MAY_STOP, {"player": player, "station": end, "route": thing})
    if allowed and not allowed.value:
        raise Refused(allowed.because or f"You may not stop at {route.end}.", allowed.rule.name)
    play.rules.guard(TRAVELS, names)
    for number, step in enumerate(route.steps, 1):
        entry: dict[str, Value] = {"player": player, "station": place_thing(step.place)}
        entry |= {"bearing": step.bearing, "line": Thing("line", step.line)}
        entry["stopping"] = number == len(route.steps)
        play.rules.guard(ENTERED, entry)
        _tell(play, ENTERED, entry)
    play.rules.guard(STOPPED, {"player": player, "station": end})
    _tell(play, STOPPED, {"player": player, "station": end})
    _tell(play, TRAVELS, names)
    return perform_actions(play, player, journey.actions)


def _tell(play: Play, event: Trigger, names: Names) -> None:
    """The rules react at once, since each step must see what the last one cost."""
    play.rules.signal(event, names)
    play.rules.react_at_once()


def _outcome(play: Play, journey: Journey, route: Route) -> object:
    """What taking a route would leave changed, in whatever order, apart from bookkeeping."""
    underway = play.scratch(Underway)
    said, taken = underway.said[:], underway.route
    try:
        with play.rehearsal():
            _take(play, journey, route)
            events = play.take_untold()
    finally:
        underway.said, underway.route = said, taken
    holdings = netted(event for event in events if isinstance(event, Awarded))
    attributes = {(e.holder, e.name): e.value for e in events if isinstance(e, AttributeSet) and e.words}
    rest = tuple(event.told() for event in events if not isinstance(event, Awarded | AttributeSet))
    return route.end, frozenset(holdings.items()), frozenset(attributes.items()), rest


def _which(journey: Journey, routes: Sequence[Route]) -> Refused:
    options = []
    for route in routes:
        rivals = [other.places for other in routes if other is not route and other.end == route.end]
        between = route.places[1:-1]
        own = [place for place in between if not any(place in rival for rival in rivals)]
        vias = [p for p in between if p in journey.vias or p in own[:1]] if own or not rivals else between
        via = f" via {', '.join(dict.fromkeys(vias))}" if rivals else ""
        actions = "".join(f" [{action}]" for action in journey.actions)
        options.append(f"  {route.end}{via}{actions}\n      ({' - '.join(route.places)})")
    return Refused(
        f"There are {len(routes)} ways to make that move, and it matters which you take.",
        hint="Send it again with one of these after your name and the colon:\n" + "\n".join(options),
    )


def _alternatives(play: Play, journey: Journey) -> str:
    """Some places that the piece could go to instead, the nearest to its goal first."""
    board, legal = need_map(play.state), []
    try:
        # On a meter of its own, so that looking for help cannot turn a refusal into a failure.
        with play.rules.metered():
            reach = play.rules.decide(REACH, {"player": journey.player}).value
            near = board.reachable(journey.origin, reach, avoiding=pieces.blocked_places(play))
            far = board.reachable(journey.goal, len(board.places))
            ranked = sorted(near.keys() - {journey.goal}, key=lambda p: (far.get(p, len(far)), near[p], p))
            # When all of those fail, a neighbour is the likeliest to be open.
            for place in dict.fromkeys([*ranked[:MOST_TRIED], *(p for p in ranked if near[p] == 1)]):
                try:
                    _legal_routes(play, replace(journey, goal=place, vias=(), line=None, actions=()))
                except Refused:
                    continue
                legal.append(place)
                if len(legal) == ALTERNATIVES:
                    break
    except (Refused, Undecided, ClauseError):
        pass
    instead = f"From {journey.origin} you could go to {listed(legal, 'or')}. " if legal else ""
    return f"{instead}This attempt cost you nothing."


def destinations(play: Play, player: Thing) -> str:
    """Where the rules would let a piece go now, by distance. Each of the nearest places is tried out."""
    origin = pieces.whereabouts(play, player)
    if not isinstance(origin, Thing):
        raise Refused("You have no piece on the map.")
    start, reach = str(origin.key), play.rules.decide(REACH, {"player": player}).value
    near = need_map(play.state).reachable(start, reach, avoiding=pieces.blocked_places(play))
    ranked = sorted(near.keys() - {start}, key=lambda place: (near[place], place))
    legal, refusals = [], []
    for place in ranked[:MOST_DESTINATIONS]:
        try:
            with play.rules.metered():
                _legal_routes(play, Journey(player, start, place))
            legal.append(place)
        except Refused as refusal:
            refusals.append(refusal)
    lines = [f"Your piece is at {start}, and {'can go to:' if legal else 'cannot move now.'}"]
    for stops, places in groupby(legal, near.get):
        lines.append(f"  {stops} stop{'s' * (stops != 1)}: {listed(places, 'or')}")
    lines += [str(refusals[0])] if refusals and not legal else []
    lines += [f"Only the nearest {MOST_DESTINATIONS} places were tried."] * (len(ranked) > MOST_DESTINATIONS)
    return "\n".join(lines)
