"""Stopping the game, and taking it up again."""

from datetime import datetime

from nomicbot.english.dates import long_time
from nomicbot.english.text import listed
from nomicbot.game.core import Commands, Mover, Play, Refused, Slots, read_deadline, set_duty
from nomicbot.game.core.records.desk import Duty
from nomicbot.game.core.records.game import GamePaused, GameResumed, Remarked

COMMANDS = Commands[Play]()
END_OF_PAUSE = "end of pause"


@COMMANDS.add(
    "pause", "correction", "PAUSE [THE GAME] [(UNTIL|FOR) <until:deadline>]", "Stop moves and deadlines."
)
def pause(play: Play, mover: Mover, slots: Slots) -> None:
    until = read_deadline(slots["until"], play.time, play.zone) if "until" in slots else None
    if play.game.status == "playing":
        play.record(GamePaused())
    elif play.game.status != "paused" or not (until or play.state[Duty].get(END_OF_PAUSE, "")):
        raise Refused(f"The game is {play.game.status} already.")
    elif not until:
        play.record(Remarked("The pause now lasts until an officer ends it."))
    if until:
        play.record(Remarked(f"Play goes on from {long_time(until, play.zone)}."))
    set_duty(play, END_OF_PAUSE, "", until)


@COMMANDS.add(
    "resume",
    "correction",
    "RESUME [THE GAME]",
    "Play on, after a pause or a mistaken end. Deadlines move to match.",
)
def resume(play: Play, mover: Mover, slots: Slots) -> None:
    since = play.game.since
    if since is None:
        raise Refused("The game is neither paused nor over.")
    _go_on(play, since)


def end_the_pause(play: Play, due: Duty) -> None:
    if play.game.status == "paused" and play.game.since:
        _go_on(play, play.game.since)


def _go_on(play: Play, since: datetime) -> None:
    lost = play.time - since
    set_duty(play, END_OF_PAUSE, "", None)
    if play.game.winners:
        play.record(Remarked(f"The win of {listed(play.game.winners)} is withdrawn."))
    play.record(GameResumed())
    for planned in play.state[Duty].all():
        if not play.mechanics.duties[planned.kind].always:
            set_duty(play, planned.kind, planned.subject, planned.due + lost, planned.detail)
    for mechanic in play.mechanics.each:
        if mechanic.resume:
            mechanic.resume(play, since)
