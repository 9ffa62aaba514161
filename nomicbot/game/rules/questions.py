"""What a change of the rules asks of them, and tells them."""

from typing import Any

from nomicbot.clauses import Vocabulary

QUESTIONS = Vocabulary[Any]()
ask, tell = QUESTIONS.question, QUESTIONS.event

_CHANGE = {"rule": "rule", "change": "text", "source": "any", "wanted": "any"}
_RULE = {"rule": "rule", "source": "any"}
MAY_CHANGE = ask(
    "whether a rule may be changed",
    "truth",
    _CHANGE,
    'Asked of each step of a proposal. The change is "enact", "amend", "repeal", "re-enact", "retitle", '
    '"renumber", "flag" or "power". For a new rule, and for its power, the rule is nothing. '
    "`wanted` is the number, flag or power asked for.",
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
