"""Stopping the game, and taking it up again."""

from nomicbot.english.text import listed
from nomicbot.game.core import Commands, Mover, Play, Refused, Slots, set_duty
from nomicbot.game.core.records.desk import Duty
from nomicbot.game.core.records.game import GamePaused, GameResumed, Remarked

COMMANDS = Commands[Play]()


@COMMANDS.add("pause", "correction", "PAUSE [THE GAME]", "Stop moves and deadlines.")
def pause(play: Play, mover: Mover, slots: Slots) -> None:
    if play.game.status != "playing":
        raise Refused(f"The game is {play.game.status} already.")
    play.record(GamePaused())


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
    lost = play.time - since
    if play.game.winners:
        play.record(Remarked(f"The win of {listed(play.game.winners)} is withdrawn."))
    play.record(GameResumed())
    for planned in play.state[Duty].all():
        if not play.mechanics.duties[planned.kind].always:
            set_duty(play, planned.kind, planned.subject, planned.due + lost, planned.detail)
    for mechanic in play.mechanics.each:
        if mechanic.resume:
            mechanic.resume(play, since)
