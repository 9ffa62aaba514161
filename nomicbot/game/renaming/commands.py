"""Taking another name."""

import re

from nomicbot.game.core import Commands, Mover, Outcome, Play, Refused, Slots, player_named
from nomicbot.game.core.records.people import Player
from nomicbot.game.ledger.records import Holding
from nomicbot.game.membership.joining import check_is_no_title, check_name, takes_players
from nomicbot.game.renaming.records import PlayerRenamed
from nomicbot.reading.moves.in_game.names import fold

COMMANDS = Commands[Play](needs=takes_players)
_HINT = "Write: I change my name to NAME."
_BY_THE_ALPHABET = re.compile(r"\bname\s+of\s+\w+\s+is\s+(?:after|before)\b")


# In small letters, so that it counts as a sentence does, on a list too.
@COMMANDS.add(
    "change_name",
    "personal",
    "[I] change my name to <name:words=Ali> [[,] because <reason:text>]",
    "Play on under another name.",
)
def change_name(play: Play, mover: Mover, slots: Slots) -> Outcome:
    player = mover.as_player()
    try:
        name = check_name(slots["name"])
    except Refused as refusal:
        raise Refused(refusal.text, hint=_HINT) from None
    if sum(word.islower() for word in name.split()[1:]) > 1:
        raise Refused(f'"{name}" may be more than the name.', hint="End the sentence with the name.")
    if name == player.name:
        raise Refused(f"You are called {name} already.")
    check_is_no_title(play, name, mover.envelope.address)
    holders = {fold(holding.holder) for holding in play.state[Holding].all()} - {player.folded}
    if player_named(play.state, name) not in (None, player) or fold(name) in holders:
        raise Refused(f'The name "{name}" is taken.', hint=_HINT)
    _check_keeps_place(play, player, name)
    play.record(PlayerRenamed(player.name, name))
    return Outcome(f"You are now called {name}. All that was yours as {player.name} is still yours.")


def _check_keeps_place(play: Play, player: Player, name: str) -> None:
    """Where a rule goes by the alphabet, a new name could take a second turn, or pass over someone's."""
    ordering = [rule for rule, _ in play.law.clauses if _BY_THE_ALPHABET.search(rule.clause or "")]
    for other in play.players() if ordering else ():
        later = player.folded > other.folded
        if other != player and later != (fold(name) > other.folded):
            raise Refused(
                "The rules take players in alphabetical order, and that name would change your place.",
                ordering[0].name,
                f"Choose one that comes {'after' if later else 'before'} {other.name}.",
            )
