"""What is asked and told of the game as a whole."""

from typing import Any

from nomicbot.clauses import Vocabulary

QUESTIONS = Vocabulary[Any]()
ask, tell = QUESTIONS.question, QUESTIONS.event

MOVE_NAMES = {"player": "player", "place": "text"}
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
MOVE_MADE = tell(
    "a move is made",
    {"player": "any", "kind": "text", "place": "text"},
    "Any move but leaving. The player is nothing for a stranger. "
    'The place is "official", "unofficial" or "private".',
)
