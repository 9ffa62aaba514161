"""Words for membership."""

from nomicbot.clauses import Thing, Vocabulary
from nomicbot.english.text import shorten
from nomicbot.game.core import Notice, Play, acting_rule
from nomicbot.game.core.records.people import Player
from nomicbot.game.membership import joining
from nomicbot.game.membership.addresses import reminder_address

WORDS = Vocabulary[Play]()


@WORDS.effect("remove <player:player> from the game", "The player leaves.")
def remove(play: Play, player: Thing) -> None:
    if (found := play.state[Player].need(player.key)).active:
        joining.dismiss(play, found)


@WORDS.effect(
    "remind <player:player> that <text:text>", "A mail to that player, unless reminders are off.", cost=5000
)
def remind(play: Play, player: Thing, text: str) -> None:
    if address := reminder_address(play.state, str(player.key)):
        data = {"rule": acting_rule(play), "text": shorten(text, 1000)}
        play.notices.append(Notice("reminder", data, address))
