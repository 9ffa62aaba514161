"""From a person's words to the player, rule, number or time that they name."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo

from nomicbot.clauses import ClauseError, Thing
from nomicbot.english import dates
from nomicbot.english.numbers import read_roman, read_whole
from nomicbot.english.spelling import did_you_mean
from nomicbot.english.text import listed, shorten
from nomicbot.errors import Mistake
from nomicbot.game.core.holders import GAME, player_meant, player_named, player_thing
from nomicbot.game.core.messages import Refused
from nomicbot.game.core.play import Play
from nomicbot.game.core.records.people import Player
from nomicbot.game.core.records.rules import Rule, rule_numbered
from nomicbot.game.core.records.state import View
from nomicbot.reading.moves.in_game.names import fold


def find_player(state: View, name: str) -> Player:
    """A present or former player, or a refusal that offers near names."""
    if player := player_meant(state, name):
        return player
    known = [player.name for player in state[Player].where("active", True)]
    near = did_you_mean(name, known) or (f" The players are {listed(known)}." if known else "")
    raise Refused(f'No player is called "{shorten(name)}".{near}')


def whole(text: str | int) -> int:
    """The whole number that some words end in, in digits, words or Roman numerals."""
    word = str(text).split()[-1].lstrip("#") if str(text).strip() else ""
    number = read_roman(word) or read_whole(word)
    if number is None:
        raise Refused(f'"{shorten(str(text))}" is not a whole number.')
    return number


def find_rule(state: View, number: str | int) -> Rule:
    """The rule in force under a number, or a refusal."""
    if rule := rule_numbered(state, whole(number)):
        return rule
    raise Refused(f"No rule {whole(number)} is in force.", hint="RULES gives the ruleset.")


def find_holder(play: Play, words: str) -> Thing | str:
    """A player, a thing such as "rule 12" or "the game", or else just the name."""
    state, finders = play.state, play.mechanics.finders
    if player := player_named(state, words):
        return player_thing(player.name)
    kind, _, rest = words.partition(" ")
    kind = "case" if kind.lower() == "cfj" else kind.lower()
    if rest and kind in finders:
        with suppress(ClauseError):  # The game has no such things, so it is just a name.
            return finders[kind](state, rest)
    return GAME if fold(words) in ("the game", "game") else words


def read_time(words: str) -> datetime:
    """A time as a person writes one, in UTC when it gives no offset."""
    with suppress(Mistake):
        if 1900 <= (time := dates.read_time(words)).year <= 9000:
            return time
    raise Refused(f'"{shorten(words)}" is not a time. Write it like 2024-01-06 or 2024-01-06T14:30.')


def read_moment(words: str, now: datetime, zone: tzinfo) -> datetime:
    """A time in figures, or as the bot's mail gives it. A day in words is a day of the game's zone."""
    local = now.astimezone(zone)
    try:
        time = dates.zoned_time(words, local) or dates.time_ahead(words, local) or read_time(words)
    except Mistake as mistake:
        raise Refused(str(mistake)) from None
    return time.astimezone(UTC)


def read_deadline(words: str, now: datetime, zone: tzinfo) -> datetime:
    """A time to come, such as "Monday", which begins in the game's zone."""
    time = read_moment(words, now, zone)
    if time <= now:
        raise Refused("That time has passed.")
    return time


@dataclass(frozen=True)
class PlayersInPlay:
    """Looks up the players' names for a reader, which knows no game."""

    play: Play

    def players(self) -> list[str]:
        return [player.name for player in self.play.players()]

    def player_named(self, words: str) -> str | None:
        return player.name if (player := player_meant(self.play.state, words)) else None
