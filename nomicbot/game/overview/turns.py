"""Whose turn it is. Turns are the rules' own business, so the bot goes by what their clauses say."""

import re
from collections.abc import Sequence

from nomicbot.game.core import Notice, Play, player_named
from nomicbot.game.core.records.game import Remarked
from nomicbot.game.display import Display
from nomicbot.game.membership.addresses import reminder_address
from nomicbot.game.rules.sentences import how_to_write
from nomicbot.reading.moves import Unclear
from nomicbot.reading.moves.requests.reader import passes_a_turn
from nomicbot.reading.moves.requests.sentences import Sentence

_HANDED_OVER = re.compile(r"It is (?:now )?(.{1,40})'s (turn\b.{0,200})")


def turn_as_reported(play: Play) -> str:
    if play.game.status == "over":
        return "The game is over."
    return "\n".join(line for section in Display(play).sections() for line in section.on_the_turn())


def query_passes(play: Play, sentences: Sequence[Sentence]) -> None:
    """Whoever passes or skips a turn in words that no rule provides must hear that it goes on."""
    sentence = next(filter(passes_a_turn, sentences), None)
    if not sentence or not (turn := turn_as_reported(play)):
        return
    whose = [player.name for player in play.players() if player.name in turn]
    ways = (
        f"Under {rule.name}, {'an officer' if move.who == 'officers' else 'a player'} can write "
        f"{how_to_write(play, move, others=whose)}."
        for rule, move in play.law.moves
        if re.search(r"(?i)\b(?:turn|pass|skip)\b", move.pattern)
    )
    why = f"No rule lets a turn be passed in those words. {turn}"
    sentence.unclear.append(Unclear(sentence.text, why, "\n".join(ways)))


def tell_of_the_turn(play: Play) -> None:
    """Writes to the player whose turn was last announced, unless a clause has done so."""
    remarks = (event.text for event in reversed(play.state.events) if isinstance(event, Remarked))
    found = next(filter(None, map(_HANDED_OVER.fullmatch, remarks)), None)
    if found and (player := player_named(play.state, found[1])) and player.active:
        address = reminder_address(play.state, player.name)
        if address and all((notice.template, notice.to) != ("reminder", address) for notice in play.notices):
            play.notices.append(Notice("reminder", {"rule": None, "text": f"it is your {found[2]}"}, address))
