"""Words for membership."""

from nomicbot.clauses import Thing, Vocabulary
from nomicbot.game.core import Play
from nomicbot.game.core.records.people import Player
from nomicbot.game.membership import joining

WORDS = Vocabulary[Play]()


@WORDS.effect("remove <player:player> from the game", "The player leaves.")
def remove(play: Play, player: Thing) -> None:
    if (found := play.state[Player].need(player.key)).active:
        joining.dismiss(play, found)
