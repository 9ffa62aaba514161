"""Everything that the procedures ask of the rules, and everything that they tell them."""

from typing import Any

from nomicbot.clauses import Vocabulary

# The host is a Play, which imports this module.
WORDS: Vocabulary[Any] = Vocabulary()
ask, tell = WORDS.question, WORDS.event

_MOVE = {"player": "player", "place": "text"}
_ON_PROPOSAL = {"proposal": "proposal", **_MOVE}
_VOTER = {"player": "player", "proposal": "proposal"}
_VOTE = {**_ON_PROPOSAL, "choice": "text"}
_CHANGE = {"rule": "rule", "change": "text", "source": "any", "wanted": "any"}
_RULE = {"rule": "rule", "source": "any"}
_CASE = {"case": "case"}
TALLY = {
    "proposal": "proposal",
    **dict.fromkeys(("voters", "supporters", "opponents", "abstainers", "absentees"), "list"),
    **dict.fromkeys(("votes for", "votes against", "votes present", "votes possible", "turnout"), "number"),
}

# The game as a whole
ZONE = ask("the time zone", "text", doc="Where days begin. UTC if no rule answers.")
YIELDS = ask(
    "whether this rule yields",
    "truth",
    {"other": "rule", "question": "text"},
    "Asked of a rule's own clause when another rule answers the same question differently.",
)
PREVAILS = ask(
    "which rule prevails",
    "rule",
    {"challenger": "rule", "incumbent": "rule"},
    "Asked, in both orders, of two rules that disagree when neither yields.",
)
WINNERS = ask(
    "who has won", "list", doc="Asked after every change. Anyone in the answer wins, and play ends."
)
SCORE_LABEL = ask("the label of a score", "any", {"amount": "number"}, "How reports write a score.")
NEXT_REPORT = ask("the time of the next report", "time", doc="Monday at 00:00 if no rule answers.")
MOVE_MADE = tell(
    "a move is made",
    {"player": "any", "kind": "text", "place": "text"},
    "Any move but leaving. The player is nothing for a stranger. "
    'The place is "official", "unofficial" or "private".',
)
AWARD_MADE = tell(
    "an award is made", {"holder": "any", "amount": "number", "unit": "text"}, "Any holding goes up or down."
)

# Membership
MAY_JOIN = ask(
    "whether a person may join",
    "truth",
    {"name": "text", "place": "text"},
    doc="Nobody can if no rule answers.",
)
JOINED = tell("a player joins", {"player": "player"}, doc="Also on joining again.")
LEFT = tell("a player leaves", {"player": "player"}, "It cannot be refused.")

# Rules
MAY_CHANGE = ask(
    "whether a rule may be changed",
    "truth",
    _CHANGE,
    'Asked of each step of a proposal. The change is "enact", "amend", "repeal", "re-enact", "retitle", '
    '"renumber" or "flag". For "enact" the rule is nothing. `wanted` is the number or flag asked for.',
)
RULE_NUMBER = ask(
    "the number of a new rule",
    "whole",
    {"source": "any", "wanted": "any"},
    doc="`wanted` is the number that was asked for, or nothing.",
)
AMENDED_NUMBER = ask(
    "the number of an amended rule", "whole", _RULE, "It keeps its number if no rule answers."
)
RULE_LABEL = ask("the label of a rule", "any", {"rule": "rule"}, "How reports write its number.")
RULE_CHANGED = tell(
    "a rule is changed",
    _CHANGE,
    "Any change. The source is a proposal, a suggestion, the rule whose clause acts, "
    "or nothing for an officer.",
)
RULE_CREATED = tell("a rule is created", _RULE, "A rule's clause is not told of its own creation.")
RULE_AMENDED = tell("a rule is amended", _RULE, "Its text or clause is changed.")
RULE_REPEALED = tell("a rule is repealed", _RULE, doc="The rule is no longer in force by then.")

# Proposals
MAY_PROPOSE = ask(
    "whether a player may propose", "truth", _MOVE, doc="Its `because` is the reason for a refusal."
)
MAY_REVISE = ask(
    "whether a player may revise a proposal",
    "truth",
    _ON_PROPOSAL,
    doc="Asked in debate and during the vote.",
)
MAY_WITHDRAW = ask(
    "whether a player may withdraw a proposal",
    "truth",
    _ON_PROPOSAL,
    doc="Asked in debate and during the vote.",
)
MAY_OPEN = ask(
    "whether a player may start a vote", "truth", _ON_PROPOSAL, doc="Not asked when a clause starts it."
)
PROPOSAL_NUMBER = ask("the number of a new proposal", "whole", doc="It must not have been used.")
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

# Votes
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
    "whether a vote is secret", "truth", _ON_PROPOSAL, "Asked of private votes. No if no rule answers."
)
WEIGHT = ask("the weight of a vote", "number", _VOTER, doc="Asked of every voter at each count.")
COUNTS_AS = ask("what a vote counts as", "text", _VOTER, "The choice that was cast, if no rule answers.")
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

# Judgement
MAY_CALL = ask(
    "whether a player may call for judgement",
    "truth",
    _MOVE,
    doc="Its `because` is the reason for a refusal.",
)
CASE_NUMBER = ask("the number of a new case", "whole", doc="It must not have been used.")
JUDGES = ask("who may judge a case", "list", _CASE, "The judge is drawn from the answer.")
JUDGEMENT_DUE = ask(
    "the deadline of a judgement",
    "time",
    _CASE,
    doc="Asked as each judge is chosen. A late case goes to the officers.",
)
VERDICTS = ask("the verdicts that a judge may give", "list", _CASE, doc='Such as "true" and "false".')
MAY_CHANGE_VERDICT = ask(
    "whether a judgement may change", "truth", _CASE, doc="Asked when its judge rules a second time."
)
CASE_CALLED = tell("a case is called", {"case": "case", "player": "player"}, doc="Before it has a judge.")
JUDGED = tell(
    "a case is judged",
    {"case": "case", **_MOVE, "verdict": "text", "analysis": "text"},
    doc="The verdict is in small letters.",
)
