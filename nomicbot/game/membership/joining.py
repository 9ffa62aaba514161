"""Joining and leaving."""

import re
from unicodedata import category, normalize

from nomicbot.english.spelling import nearest
from nomicbot.english.text import shorten
from nomicbot.game.core import AdviceToJoin, Mover, Notice, Outcome, Play, Refused, player_named, player_thing
from nomicbot.game.core.records.people import ADMINISTRATOR, Officer, Player, PlayerJoined, PlayerLeft
from nomicbot.game.ledger.awards import endow
from nomicbot.game.ledger.records import Holding
from nomicbot.game.membership.addresses import address_of, check_is_a_persons, player_at
from nomicbot.game.membership.questions import JOINED, LEFT, MAY_JOIN
from nomicbot.game.membership.records import AddressAdded
from nomicbot.reading.moves import Join, Leave
from nomicbot.reading.moves.in_game.names import fold

NAME = re.compile(r"\w[\w .'’&+!-]{0,39}")
HOW_TO_JOIN = AdviceToJoin('Write to the list: "I join the game as NAME."')
INVITED = "invitation"  # The `via` of a letter that answers one.
LEFT_NOTICE = "left"
_TITLES = ADMINISTRATOR, "scribe", "nomicbot"
_NICKNAMES = "admin", "officer", "bot"
_FILLERS = "the", "an", "a", "our", "game", "nomic", "real", "official"


def takes_players(play: Play) -> bool:
    """Whether anyone plays, or may join."""
    return bool(play.law.answers.get(MAY_JOIN) or play.players())


def check_name(name: str) -> str:
    """A name in its normal form. Refuses one that no player may have."""
    name = normalize("NFC", " ".join(name.split()))
    # Many scripts write vowels as marks, which have no composed form.
    letters = "".join("a" if at and category(each) in ("Mn", "Mc") else each for at, each in enumerate(name))
    if not NAME.fullmatch(letters) or name.isdecimal():
        raise Refused(
            f'"{shorten(name)}" cannot be a name. Use up to 40 letters, digits, spaces and simple marks.',
            hint=HOW_TO_JOIN,
        )
    return name


def check_is_no_title(play: Play, name: str, address: str) -> None:
    """An officer's posts go out as from "The administrator", so no player may be called anything like it."""
    if (former := player_at(play.state, address)) and former == player_named(play.state, name):
        return
    words = "".join(
        word for word in re.split(r"[\W\d_]+", normalize("NFKD", name).casefold()) if word not in _FILLERS
    )
    officers = play.state[Officer].all()
    titles = {*_TITLES, *(officer.office.replace(" ", "") for officer in officers)}
    like = nearest(words, [*titles, *(f"the{title}" for title in titles)], 0.86)
    if like or (words in _NICKNAMES and all(officer.address != address for officer in officers)):
        raise Refused(
            f'"{shorten(name)}" could be taken for an officer or the bot.', hint="Choose another name."
        )


def admit(play: Play, name: str, address: str | None, *, quiet: bool = False) -> Player:
    """Makes someone a player, under a name that is free or was theirs."""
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
    play.rules.guard(JOINED, names)
    if not namesake:
        endow(play, name)
    play.rules.signal(JOINED, names)
    return play.state[Player].need(name)


def dismiss(play: Play, player: Player) -> None:
    """Takes a player out of the game. They are told whatever their settings, since it may be a forgery."""
    play.record(PlayerLeft(player.name, play.now))
    if address := address_of(play.state, player.name):
        data = {"player": player.name, "entry": play.entry}
        play.notices.append(Notice(LEFT_NOTICE, data, address, disowns=play.entry))
    play.rules.signal(LEFT, {"player": player_thing(player.name)})


def join(play: Play, mover: Mover, move: Join) -> Outcome:
    former = player_at(play.state, mover.envelope.address)
    name = move.name or (former.name if former else mover.envelope.name)
    if not name and mover.envelope.via == INVITED:
        name = re.sub(r"\W+", " ", mover.envelope.address.partition("@")[0]).strip().title()[:40]
    # An invitation is the list's own form for joining. The news of a private answer goes to the list.
    place = "official" if mover.envelope.via == INVITED and mover.place == "private" else mover.place
    rule = play.rules.permit(MAY_JOIN, {"name": name, "place": place}, HOW_TO_JOIN)
    if not name:
        raise Refused("You did not say under which name you join.", hint=HOW_TO_JOIN)
    check_is_no_title(play, name, mover.envelope.address)
    player = admit(play, name, mover.envelope.address, quiet=mover.envelope.public)
    return Outcome(
        f"You are now a player, as {player.name}.", rule=rule, section="welcome", data={"writer": player.name}
    )


def leave(play: Play, mover: Mover, move: Leave) -> Outcome:
    dismiss(play, mover.as_player())
    return Outcome("You have left the game. You can join again under the same name.")
