"""Asking for the scores, and how they came about."""

from nomicbot.game.core import (
    Commands,
    Mover,
    Outcome,
    Play,
    Slots,
    answer,
    find_holder,
    find_player,
    holder_key,
    holder_name,
)
from nomicbot.game.ledger.lines import account_named, ledger_of

COMMANDS = Commands[Play]()


@COMMANDS.add("show_scores", "question", "SCORES", "The scores alone.")
def show_scores(play: Play, mover: Mover, slots: Slots) -> Outcome:
    return answer("scores")


@COMMANDS.add("show_ledger", "question", "LEDGER [[OF|FOR] <holder:words>]", "How each balance came about.")
def show_ledger(play: Play, mover: Mover, slots: Slots) -> Outcome:
    key = holder_key(play.state, find_holder(play, slots.get("holder") or mover.as_player().name))
    if not (lines := ledger_of(play, key)) and ":" not in key:
        key = account_named(play, key) or find_player(play.state, key).name
        lines = ledger_of(play, key)
    return answer("ledger", holder=holder_name(play.state, key), lines=lines)
