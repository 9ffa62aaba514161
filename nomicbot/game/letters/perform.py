"""Handing one move or command to its mechanic, and announcing what came of it."""

from collections.abc import Callable
from dataclasses import replace

from nomicbot.game.core import (
    MOVE_MADE,
    Mover,
    Outcome,
    Play,
    Refused,
    player_thing,
    publish_the_rest,
    without_secrets,
)
from nomicbot.game.core.records.game import Corrected
from nomicbot.game.invented.moves import is_private
from nomicbot.game.letters.context import LetterInPlay
from nomicbot.game.scribe.suggestions import place_of
from nomicbot.reading.moves import Leave, Move, Said


def perform(letter: LetterInPlay, mover: Mover, move: Move) -> Outcome:
    with letter.allowance.for_a_move(letter.play), letter.play.atomic():
        return make(letter.play, mover, move)


def make(play: Play, mover: Mover, move: Move, minute: Callable[[str], None] | None = None) -> Outcome:
    """Call it inside `atomic`. Given `minute`, a correction goes there with its reason, unannounced."""
    command = play.mechanics.command_of(move)
    if command is None:
        outcome = play_move(play, mover, move)
        publish_the_rest(play, always=mover.place == "private")
        return outcome
    assert isinstance(move, Said)
    with play.rules.repairing(command.sort != "question"):
        result = command.handler(play, mover, move.slots)
        play.rules.react()
    caused = tuple(play.untold)
    if command.sort == "correction":
        _announce_correction(play, mover, move, minute)
    if callable(result):
        result(play)
        result = None
    publish_the_rest(play, always=True)
    done = "" if minute else "Done."  # The minutes say so.
    return result if isinstance(result, Outcome) else Outcome(result or done, caused=caused)


def play_move(play: Play, mover: Mover, move: Move) -> Outcome:
    """Makes a move that is no command. Call it inside `atomic`."""
    procedure = play.mechanics.moves[move.kind]
    if isinstance(move, Leave):
        with play.rules.repairing():
            outcome = procedure(play, mover, move)
            play.rules.react()
        return outcome
    if play.game.status != "playing" and not mover.recorded:
        raise Refused(f"The game is {play.game.status}.")
    player = player_thing(mover.player.name) if mover.player else None
    names = {"player": player, "kind": move.kind.replace("_", " "), "place": place_of(mover)}
    play.rules.guard(MOVE_MADE, names)
    outcome = procedure(play, mover, move)
    if not is_private(play, move):  # A reaction to it would be a trace of it.
        play.rules.signal(MOVE_MADE, names)
    play.rules.react()
    return replace(outcome, caused=(*outcome.caused, *play.untold)) if play.untold else outcome


def _announce_correction(play: Play, mover: Mover, move: Said, minute: Callable[[str], None] | None) -> None:
    assert mover.office
    reason = without_secrets(" ".join(move.slots.get("reason", "").split()))
    if play.untold:
        play.record(Corrected(mover.office, reason), quiet=True)
        if minute:
            minute(reason)
        else:
            play.announce("correction", office=mover.office, reason=reason)
