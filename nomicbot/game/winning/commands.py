"""An officer's commands that end the game."""

import re

from nomicbot.game.core import Commands, Mover, Play, Refused, Slots, find_player, player_named
from nomicbot.game.core.records.game import GameResumed
from nomicbot.game.membership.joining import takes_players
from nomicbot.game.winning.ending import end_game

COMMANDS = Commands[Play]()


@COMMANDS.add(
    "declare_winners",
    "correction",
    "DECLARE <names:words> [THE] (WINNER|WINNERS)",
    "End the game with a win.",
    needs=takes_players,
)
def declare_winners(play: Play, mover: Mover, slots: Slots) -> None:
    whole_name = player_named(play.state, slots["names"])
    names = [slots["names"]] if whole_name else re.split(r"\s*,\s*(?:and\s+)?|\s+and\s+", slots["names"])
    winners = [find_player(play.state, name).name for name in names]
    if play.game.status == "over":
        play.record(GameResumed(), quiet=True)
    end_game(play, winners, f"the {mover.office}'s declaration")


@COMMANDS.add("declare_the_end", "correction", "END THE GAME", "End the game with no winner.")
def declare_the_end(play: Play, mover: Mover, slots: Slots) -> None:
    if play.game.status == "over":
        raise Refused("The game is over already.")
    end_game(play, (), f"the {mover.office}'s declaration")
