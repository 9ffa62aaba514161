"""What suggestions and the scribe ask of the rules, and tell them."""

from typing import Any

from nomicbot.clauses import Vocabulary

QUESTIONS = Vocabulary[Any]()
ask, tell = QUESTIONS.question, QUESTIONS.event

MAY_SUGGEST = ask(
    "whether a person may suggest",
    "truth",
    {"player": "any", "place": "text", "target": "text"},
    'The player is nothing for a stranger. The place is "web" for the move box on the site.',
)
IS_OPEN = ask(
    "whether a target is open to suggestions", "truth", {"target": "text"}, 'It is "rules" or "mapping".'
)
SUGGESTED = tell(
    "a suggestion is made",
    {"suggestion": "suggestion", "player": "any", "place": "text"},
    "Its text and author are still private.",
)
_ON = {"suggestion": "suggestion"}
MAY_APPLY = ask(
    "whether a suggestion may be applied", "truth", _ON, "Unless it is yes, the scribe must overrule."
)
MAY_NEGATE = ask("whether a suggestion may be negated", "truth", _ON, "Asked when it is applied NEGATED.")
APPLIED = tell(
    "a suggestion is applied",
    {**_ON, "cells": "list"},
    "`cells` are those that it names. What a `before` block says is advice to the scribe. "
    "`when` comes after its changes.",
)
NEXT_DIGEST = ask("the time of the next digest", "time", doc="Monday at 00:00 if no rule answers.")
MAY_DELEGATE = ask(
    "whether the scribe may name a deputy",
    "truth",
    doc="Unless it is yes, the scribe must overrule. A change of rules that ends the yes ends the office.",
)
