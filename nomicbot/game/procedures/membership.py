"""Joining and leaving."""

import re

from nomicbot.english.text import shorten
from nomicbot.game import questions
from nomicbot.game.messages import Mover, Outcome, Refused
from nomicbot.game.play import Play
from nomicbot.game.record.ledger import Holding
from nomicbot.game.record.people import (
    Address,
    AddressAdded,
    MailingList,
    Player,
    PlayerJoined,
    PlayerLeft,
    Preference,
    fold,
)
from nomicbot.game.record.state import State
from nomicbot.game.things import player_named, player_thing
from nomicbot.reading.moves import Join, Leave

NAME = re.compile(r"\w[\w .'’&+!-]{0,39}")
HINT = 'Write to the list: "I join the game as NAME."'
INVITED = "invitation"  # The `via` of a letter that answers one.


def address_of(state: State, player: str) -> str | None:
    known = state[Address].where("player", player)
    return max(known, key=lambda address: address.added).address if known else None


def reminder_address(state: State, player: str) -> str | None:
    wish = state[Preference].get(player)
    return address_of(state, player) if wish is None or wish.reminders else None


def player_at(state: State, address: str) -> Player | None:
    """Whoever plays, or once played, from this address."""
    known = state[Address].get(address)
    return state[Player].need(known.player) if known else None


def check_is_a_persons(play: Play, address: str) -> None:
    """Mail from a list or from the bot is never anyone's own, so whoever had that address could not move."""
    if play.state[MailingList].get(address) or address == play.setting.bot:
        whose = "the bot's" if address == play.setting.bot else "a list's"
        raise Refused(f"{address} is {whose} address, and cannot be a person's.")


def check_name(name: str) -> str:
    name = " ".join(name.split())
    if not NAME.fullmatch(name) or name.isdecimal():
        raise Refused(
            f'"{shorten(name)}" cannot be a name. Use up to 40 letters, digits, spaces and simple marks.',
            hint=HINT,
        )
    return name


def admit(play: Play, name: str, address: str | None, *, quiet: bool = False) -> Player:
    name, former = check_name(name), player_at(play.state, address) if address else None
    if address:
        check_is_a_persons(play, address)
    if former and former.active:
        raise Refused(f"That address already plays as {former.name}.")
    if namesake := player_named(play.state, name):
        if namesake != former:
            raise Refused(f'The name "{namesake.name}" is taken.', hint="Join under another name.")
        name = namesake.name
    elif any(
        fold(holding.holder) == fold(name) for holding in play.state[Holding].where("currency", "points")
    ):
        raise Refused(f'The name "{name}" already holds points.', hint="Join under another name.")
    play.record(PlayerJoined(name, play.now), quiet=quiet)
    if address:
        play.record(AddressAdded(address, name))
    names = {"player": player_thing(name)}
    play.guard(questions.JOINED, names)
    play.signal(questions.JOINED, names)
    return play.state[Player].need(name)


def dismiss(play: Play, player: Player) -> None:
    play.record(PlayerLeft(player.name, play.now))
    play.signal(questions.LEFT, {"player": player_thing(player.name)})


def join(play: Play, mover: Mover, move: Join) -> Outcome:
    former = player_at(play.state, mover.envelope.address)
    name = move.name or (former.name if former else mover.envelope.name)
    if not name and mover.envelope.via == INVITED:
        name = re.sub(r"\W+", " ", mover.envelope.address.partition("@")[0]).strip().title()[:40]
    # An invitation is the list's own form for joining. The news of a private answer goes to the list.
    place = "official" if mover.envelope.via == INVITED and mover.place == "private" else mover.place
    rule = play.permit(questions.MAY_JOIN, {"name": name, "place": place}, HINT)
    if not name:
        raise Refused("You did not say under which name you join.", hint=HINT)
    player = admit(play, name, mover.envelope.address, quiet=mover.envelope.public)
    return Outcome(f"You are now a player, as {player.name}.", rule=rule, section="welcome")


def leave(play: Play, mover: Mover, move: Leave) -> Outcome:
    dismiss(play, mover.as_player())
    return Outcome("You have left the game. You can join again under the same name.")
