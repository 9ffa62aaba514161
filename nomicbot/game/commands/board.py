"""Questions about the board."""

from nomicbot.english.text import listed
from nomicbot.game.commands.answers import show_status
from nomicbot.game.commands.registry import Slots, answer, command
from nomicbot.game.messages import Mover, Outcome, Refused
from nomicbot.game.pieces import blocked_places, find_on_map, map_of
from nomicbot.game.play import Play


@command("question", "GAME STATE [DOCUMENT]")
def show_game_state(play: Play, mover: Mover, slots: Slots) -> Outcome | str | None:
    return show_status(play, mover, slots)


@command("question", "MAP [AT <name:words>]", "In a game with a map: its picture, or the lines at one place.")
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
