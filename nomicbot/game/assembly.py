"""The mechanics that make up the game. To add one, write its folder and list it here."""

from nomicbot.game import (
    corrections,
    entries,
    grid,
    importing,
    invented,
    judgement,
    ledger,
    letters,
    membership,
    offices,
    overview,
    proposals,
    renaming,
    rolls,
    rules,
    schedules,
    scribe,
    travel,
    voting,
    winning,
)
from nomicbot.game.core import basics
from nomicbot.game.core.mechanic import Mechanics

# HELP lists their commands in this order, and each has its last word on an entry in this order.
MECHANICS = Mechanics(
    basics.MECHANIC,
    letters.MECHANIC,
    overview.MECHANIC,
    ledger.MECHANIC,
    proposals.MECHANIC,
    voting.MECHANIC,
    judgement.MECHANIC,
    rules.MECHANIC,
    membership.MECHANIC,
    renaming.MECHANIC,
    offices.MECHANIC,
    schedules.MECHANIC,
    invented.MECHANIC,
    entries.MECHANIC,
    rolls.MECHANIC,
    travel.MECHANIC,
    grid.MECHANIC,
    scribe.MECHANIC,
    importing.MECHANIC,
    corrections.MECHANIC,
    winning.MECHANIC,
)
