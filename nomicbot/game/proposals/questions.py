"""What proposals ask of the rules, and tell them."""

from typing import Any

from nomicbot.clauses import Vocabulary
from nomicbot.game.core import MOVE_NAMES

QUESTIONS = Vocabulary[Any]()
ask, tell = QUESTIONS.question, QUESTIONS.event

ON_PROPOSAL = {"proposal": "proposal", **MOVE_NAMES}
MAY_PROPOSE = ask(
    "whether a player may propose", "truth", MOVE_NAMES, doc="Its `because` is the reason for a refusal."
)
MAY_REVISE = ask(
    "whether a player may revise a proposal",
    "truth",
    ON_PROPOSAL,
    doc="Asked in debate and during the vote.",
)
MAY_WITHDRAW = ask(
    "whether a player may withdraw a proposal",
    "truth",
    ON_PROPOSAL,
    doc="Asked in debate and during the vote.",
)
PROPOSAL_NUMBER = ask("the number of a new proposal", "whole", doc="It must not have been used.")
PROVISIONAL_NUMBER = ask(
    "the provisional number of a new proposal",
    "whole",
    doc="If a rule answers, the number of a new proposal is asked only as its vote starts.",
)
PROSE_ACTS = ask(
    "whether prose is an effect",
    "truth",
    doc="If so, what a proposal says besides rule changes is a task for the officers, and no new rule.",
)
PROPOSED = tell(
    "a proposal is made",
    {"proposal": "proposal", "player": "player"},
    doc="`before` already sees its number and text.",
)
REVISED = tell(
    "a proposal is revised",
    {"proposal": "proposal", "player": "player"},
    doc="`before` already sees the new text.",
)
WITHDRAWN = tell(
    "a proposal is withdrawn",
    {"proposal": "proposal", "player": "player"},
    doc="By a player. A clause or an officer sets nothing off.",
)
