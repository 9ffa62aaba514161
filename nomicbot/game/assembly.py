"""The mechanics that make up the game. To add one, write its folder and list it here."""

from importlib import import_module

from nomicbot.game.core import basics
from nomicbot.game.core.mechanic import Mechanics

# HELP lists their commands in this order, and each has its last word on an entry in this order.
FOLDERS = (
    "letters",
    "overview",
    "ledger",
    "proposals",
    "voting",
    "judgement",
    "rules",
    "membership",
    "renaming",
    "offices",
    "schedules",
    "invented",
    "entries",
    "rolls",
    "intents",
    "watching",
    "travel",
    "grid",
    "scribe",
    "importing",
    "corrections",
    "winning",
)
MECHANICS = Mechanics(basics.MECHANIC, *(import_module(f"nomicbot.game.{name}").MECHANIC for name in FOLDERS))
