"""Words for pieces, their journeys, and the actions that go with a move."""

from nomicbot.clauses import Thing, Value, Vocabulary, show
from nomicbot.game.core import Play, Refused
from nomicbot.game.invented.moves import Underway
from nomicbot.game.travel import pieces
from nomicbot.game.travel.journeys import Journey, stay, travel
from nomicbot.game.travel.pieces import place_thing, resolve
from nomicbot.game.travel.questions import REACH

WORDS = Vocabulary[Play]()

WORDS.property("player", "whereabouts", "Where the rules say that the piece stands, or nothing.", cost=20)(
    pieces.whereabouts
)


@WORDS.property("player", "travel limit", "How far the rules say that the piece may travel.", cost=20)
def limit(play: Play, player: Thing) -> Value:
    steps: int = play.rules.decide(REACH, {"player": player}).value
    return steps


@WORDS.fact("blocked places", "Those that the rules say are blocked, in alphabetical order.", cost=20)
def blocked(play: Play) -> Value:
    return tuple(map(place_thing, pieces.blocked_places(play)))


@WORDS.fact("the route taken", "That of the journey in the move being made, or nothing.")
def route_taken(play: Play) -> Value:
    return play.scratch(Underway).route


@WORDS.effect(
    "send <player:player> to <goal:place or text> via <vias:list> on <line:line or text or nothing> "
    "playing <actions:list>",
    "A journey by the shortest route that every rule allows, and then its actions. With none, the move is "
    "refused with alternatives. With several whose outcomes differ, the player is asked which.",
)
def send(
    play: Play, player: Thing, goal: Value, vias: tuple[Value, ...], line: Value, actions: tuple[Value, ...]
) -> None:
    origin = pieces.whereabouts(play, player)
    if not isinstance(origin, Thing):
        raise Refused(f"{player.key} has no piece on the map.")
    journey = Journey(
        player,
        str(origin.key),
        resolve(play, "place", goal),
        tuple(resolve(play, "place", via) for via in vias),
        None if line is None else resolve(play, "line", line),
        tuple(show(action, play) for action in actions),
    )
    travel(play, journey)


@WORDS.effect("send <player:player> to <goal:place or text>", "A journey by any route, with no actions.")
def send_plainly(play: Play, player: Thing, goal: Value) -> None:
    send(play, player, goal, (), None, ())


@WORDS.effect(
    "keep <player:player> still playing <actions:list>",
    "A pass, and then its actions. An action is a move whose pattern is in square brackets.",
)
def keep_still(play: Play, player: Thing, actions: tuple[Value, ...]) -> None:
    stay(play, player, tuple(show(action, play) for action in actions))
