"""Questions about the board."""

from nomicbot.english.text import listed
from nomicbot.game.core import Commands, Mover, Outcome, Play, Refused, Slots, answer, player_thing
from nomicbot.game.travel.journeys import destinations
from nomicbot.game.travel.pieces import blocked_places, find_on_map, map_of

COMMANDS = Commands[Play](needs=lambda play: map_of(play.state))


@COMMANDS.add(
    "show_map",
    "question",
    "MAP [AT <name:words=...>]",
    "In a game with a map: its picture, or the lines at one place.",
)
def show_map(play: Play, mover: Mover, slots: Slots) -> Outcome:
    board = map_of(play.state)
    if board is None:
        raise Refused("This game has no map.")
    if "name" not in slots:
        return answer("board")
    place = str(find_on_map(play.state, "place", slots["name"]).key)
    lines = [place + (" is blocked." if place in blocked_places(play) else "")]
    lines += [
        f"  {line} line: to {listed(board.neighbours(place, line), 'or')}" for line in board.lines_at(place)
    ]
    lines += [f"  Tagged {tag}" for tag in board.places[place].tags]
    return Outcome("\n".join(lines), "answered")


@COMMANDS.add(
    "show_destinations", "question", "WHERE (CAN|MAY) I GO", "The places on the MAP that you can reach."
)
def show_destinations(play: Play, mover: Mover, slots: Slots) -> Outcome:
    if map_of(play.state) is None:
        raise Refused("This game has no map.")
    return Outcome(destinations(play, player_thing(mover.as_player().name)), "answered")
