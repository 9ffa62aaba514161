"""What intents ask of the rules, and tell them."""

from typing import Any

from nomicbot.clauses import Vocabulary
from nomicbot.game.core import MOVE_NAMES

QUESTIONS = Vocabulary[Any]()
ask = QUESTIONS.question

_SIDES = {"player": "player", "supporters": "list", "objectors": "list", "waited": "truth"}
MAY_INTEND = ask(
    "whether a player may act by intent",
    "truth",
    MOVE_NAMES,
    "Also asked of support, objections and the deed.",
)
RIPENS = ask("the time at which an intent ripens", "time", doc="Support alone needs no wait.")
LAPSES = ask("the time at which an intent lapses", "time", doc="Asked as it is announced.")
TAKES_EFFECT = ask(
    "whether an intent takes effect by itself", "truth", _SIDES, "If not, it is a task for the officers."
)
