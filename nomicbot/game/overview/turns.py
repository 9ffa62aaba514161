"""Whose turn it is. Turns are the rules' own business, so the bot goes by what their clauses say."""

import re

from nomicbot.game.core import Notice, Play, player_named
from nomicbot.game.core.records.game import Remarked
from nomicbot.game.display import Display
from nomicbot.game.membership.addresses import reminder_address

_HANDED_OVER = re.compile(r"It is (?:now )?(.{1,40})'s (turn\b.{0,200})")


def turn_as_reported(play: Play) -> str:
    if play.game.status == "over":
        return "The game is over."
    return "\n".join(line for section in Display(play).sections() for line in section.on_the_turn())


def tell_of_the_turn(play: Play) -> None:
    """Writes to the player whose turn was last announced, unless a clause has done so."""
    remarks = (event.text for event in reversed(play.state.events) if isinstance(event, Remarked))
    found = next(filter(None, map(_HANDED_OVER.fullmatch, remarks)), None)
    if found and (player := player_named(play.state, found[1])) and player.active:
        address = reminder_address(play.state, player.name)
        if address and all((notice.template, notice.to) != ("reminder", address) for notice in play.notices):
            play.notices.append(Notice("reminder", {"rule": None, "text": f"it is your {found[2]}"}, address))
