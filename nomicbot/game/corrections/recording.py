"""Entering a move that the bot missed, or that was sent to an officer in person."""

import re
from collections.abc import Sequence
from datetime import datetime

from nomicbot.english.dates import long_time
from nomicbot.english.text import shorten
from nomicbot.game.core import (
    Commands,
    Envelope,
    Event,
    Mover,
    Play,
    Refused,
    Slots,
    find_player,
    player_meant,
    read_moment,
)
from nomicbot.game.core.records.game import Remarked
from nomicbot.game.core.records.people import Player
from nomicbot.game.judgement.records import Case, Judged
from nomicbot.game.letters.perform import play_move
from nomicbot.game.letters.read import read_letter
from nomicbot.game.membership.addresses import address_of
from nomicbot.game.membership.joining import takes_players
from nomicbot.game.proposals.records import Proposal, ProposalVersion, Revised, Withdrawn, latest_version
from nomicbot.game.voting.casting import spread
from nomicbot.game.voting.records import VoteOpened
from nomicbot.reading.lines import new_lines
from nomicbot.reading.moves import Join, Move, Said, Vote

COMMANDS = Commands[Play](needs=takes_players)
_ZONES = (
    "A time in figures is in UTC, whatever the game's zone, unless it gives an offset: "
    "2024-01-06T14:30+01:00. One in words needs its year: 6 January 2024, 14:30."
)


@COMMANDS.add(
    "record_moves",
    "correction",
    "RECORD [<private=PRIVATELY>] FOR <name:words> [AT <time:deadline>] [:] <moves:block=I vote FOR 2.>",
    "Enter a player's moves at their true time. PRIVATELY keeps votes secret.",
)
def record_moves(play: Play, mover: Mover, slots: Slots) -> str:
    player = _player_in(play, slots["name"])
    time = read_moment(slots["time"], play.time, play.zone) if "time" in slots else play.now
    if time > play.time:
        raise Refused(f"That time has not come yet. It is now {play.time:%Y-%m-%dT%H:%M} UTC.", hint=_ZONES)
    if time < play.game.started:
        raise Refused(f"The game had not begun at that time. It began {_when(play.game.started)}.")
    attempt = read_letter(play, new_lines(slots["moves"]))
    if attempt.unclear or not attempt.moves:
        raise Refused(
            " ".join(["The bot reads no clear move there.", *(item.why for item in attempt.unclear)])
        )
    if any(isinstance(move, Said) and not move.clause_pattern for move in attempt.moves):
        raise Refused("Only a player's moves can be recorded, and that holds a command.")
    address = address_of(play.state, player.name) or ""
    envelope = Envelope(address=address, place="private" if "private" in slots else "official", proven=True)
    proxy, replies = Mover(envelope, player, recorded=True, so_far=mover.so_far), []
    play.record(Remarked(f"A move is recorded for {player.name}, as made on {long_time(time, play.zone)}."))
    with play.as_of(time), play.rules.repairing(False):
        for written in attempt.moves:
            for move in spread(play, proxy, written, attempt.moves):
                _check_possible(play, play.state[Player].need(player.name), move)
                start = len(play.state.events)
                replies.append(f"To {player.name}: {_made(play, proxy, move)}")
                _check_effects(play, play.state.events[start:])
                number = move.proposal if isinstance(move, Vote) else None
                if number and play.state[Proposal].need(number).status != "voting":
                    replies.append(f"The result stands until you RETALLY {number}.")
    return "\n".join(replies)


def _player_in(play: Play, words: str) -> Player:
    """A time that cannot be read runs on into the name."""
    _, *time = re.split(r"(?i)\s+at\s+", words, maxsplit=1)
    if time and not player_meant(play.state, words):
        raise Refused(f'"{shorten(time[0])}" is not a time that the bot can read.', hint=_ZONES)
    return find_player(play.state, words)


def _made(play: Play, proxy: Mover, move: Move) -> str:
    try:
        return play_move(play, proxy, move).text
    except Refused as refusal:
        # The rule refuses the player's move. It has nothing against the officer's letter, or where that went.
        raise Refused(str(refusal), hint=refusal.hint) from None


def _when(time: datetime) -> str:
    return f"at {time:%Y-%m-%dT%H:%M:%S} UTC"


def _check_possible(play: Play, player: Player, move: Move) -> None:
    if isinstance(move, Join):
        if player.left and play.now < player.left:
            raise Refused(f"{player.name} was still a player then, and left {_when(player.left)}.")
    elif play.now < player.joined or (player.left and player.left <= play.now):
        raise Refused(f"{player.name} was not a player at that time.")


def _check_effects(play: Play, events: Sequence[Event]) -> None:
    """A move cannot come before the thing that it is about, nor hold a vote in which nobody could vote."""
    for event in events:
        if isinstance(event, Revised | Withdrawn | VoteOpened):
            version = latest_version(play.state, event.number)
            if isinstance(event, Revised):
                version = play.state[ProposalVersion].need(event.number, version.revision - 1)
            if play.now < version.time < play.time:
                raise Refused(
                    f"Proposal {event.number} was made or last revised later, {_when(version.time)}."
                )
        if isinstance(event, Judged) and play.now < (called := play.state[Case].need(event.number).called):
            raise Refused(f"CFJ {event.number} was called later, {_when(called)}.")
        if isinstance(event, VoteOpened) and event.closes <= play.time:
            raise Refused(
                "That vote would have closed already, before anyone had its ballot.",
                hint=f"REOPEN PROPOSAL {event.number} starts it now.",
            )
