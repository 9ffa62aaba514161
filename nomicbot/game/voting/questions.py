"""What a vote asks of the rules, and tells them."""

from typing import Any

from nomicbot.clauses import Vocabulary
from nomicbot.game.proposals.questions import ON_PROPOSAL

QUESTIONS = Vocabulary[Any]()
ask, tell = QUESTIONS.question, QUESTIONS.event

_VOTER = {"player": "player", "proposal": "proposal"}
_VOTE = {**ON_PROPOSAL, "choice": "text"}
TALLY = {
    "proposal": "proposal",
    **dict.fromkeys(("voters", "supporters", "opponents", "abstainers", "absentees"), "list"),
    **dict.fromkeys(("votes for", "votes against", "votes present", "votes possible", "turnout"), "number"),
}
MAY_OPEN = ask(
    "whether a player may start a vote", "truth", ON_PROPOSAL, doc="Not asked when a clause starts it."
)
CLOSE = ask("the close of a vote", "time", {"proposal": "proposal"}, "Asked once, as the vote starts.")
CHOICES = ask(
    "the choices on a ballot",
    "list",
    {"proposal": "proposal"},
    'Of "for", "against", "present" and "endorse".',
)
VOTERS = ask(
    "who may vote", "list", {"proposal": "proposal"}, "Asked as each vote is cast, and at the close."
)
MAY_CHANGE_VOTE = ask("whether a vote may change", "truth", _VOTER, "Also asked of a retraction.")
SECRET = ask(
    "whether a vote is secret", "truth", ON_PROPOSAL, "Asked of private votes. No if no rule answers."
)
WEIGHT = ask("the weight of a vote", "number", _VOTER, doc="Asked of every voter at each count.")
COUNTS_AS = ask("what a vote counts as", "text", _VOTER, "The choice that was cast, if no rule answers.")
DEEMED = ask(
    "how a voter is deemed to vote",
    "text",
    {**_VOTER, "choice": "text", "rule": "rule"},
    'Asked only to decide the result. The choice is "absent" for no vote. The rule sets the majority.',
)
CLOSES_EARLY = ask("whether a vote closes early", "truth", TALLY, "Asked after each vote.")
IS_ADOPTED = ask(
    "whether a proposal is adopted",
    "truth",
    TALLY,
    'Its `because` is shown on the ballot too, so word it as a requirement: "it needs ...".',
)
TAKES_EFFECT = ask(
    "the time at which a proposal takes effect",
    "time",
    {"proposal": "proposal"},
    doc="Asked on adoption. A time that has passed means at once.",
)
VOTE_STARTED = tell("a vote starts", {"proposal": "proposal"}, doc="Whoever starts it.")
VOTE_CAST = tell("a vote is cast", _VOTE, "`when` hears of a secret vote only at the close.")
DECIDED = tell("a proposal is decided", TALLY, "Adopted or rejected. It is told before any rule changes.")
ADOPTED = tell("a proposal is adopted", TALLY, "A refusal rejects the proposal, as for want of a quorum.")
REJECTED = tell(
    "a proposal is rejected", TALLY, doc="Told after `a proposal is decided`. It cannot be refused."
)
