"""What a journey asks of the rules, and tells them."""

from typing import Any

from nomicbot.clauses import Vocabulary

QUESTIONS = Vocabulary[Any]()
ask, tell = QUESTIONS.question, QUESTIONS.event

_JOURNEY = {"player": "player", "origin": "place", "goal": "place"}
_TRAVEL = {"player": "player", "route": "route", "actions": "list"}
STANDS = ask("where a piece stands", "place or nothing", {"player": "player"}, "Pictures show it there.")
BLOCKED = ask("which places are blocked", "list", doc="Pictures mark them. Only a rule can bar the way.")
REACH = ask("how far a piece may travel", "whole", {"player": "player"}, "The most steps in one journey.")
OTHER_ROUTES = ask(
    "which other routes a piece may take",
    "list",
    {**_JOURNEY, "routes": "list", "actions": "list"},
    "Every rule's answer is added to `routes`, the ones within reach. A diversion may end anywhere.",
)
MAY_STOP = ask(
    "whether a piece may stop",
    "truth",
    {"player": "player", "station": "place", "route": "route"},
    "Asked before it sets out. Yes if no rule answers.",
)
TRAVELS = tell(
    "a piece travels", _TRAVEL, "`before` comes ahead of its first step, and `when` after its last."
)
ENTERED = tell(
    "a place is entered",
    {"player": "player", "station": "place", "bearing": "number", "line": "line", "stopping": "truth"},
    "Each step of a journey, in turn. The bearing is whence it comes: 90 is from the east, 360 the north.",
)
STOPPED = tell("a piece stops", {"player": "player", "station": "place"}, "At the end of a journey.")
STAYS = tell("a piece stays", {"player": "player", "actions": "list"}, "Its player passes.")
