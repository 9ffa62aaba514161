"""Suggestions, which anyone may make, and the scribe who decides what becomes of them."""

from nomicbot.clauses import Thing
from nomicbot.game.core import DutyKind, Mechanic, Play
from nomicbot.game.scribe import commands, deputies, digest, questions, records, suggestions, words

MECHANIC = Mechanic[Play](
    records=[records],
    words=[questions.QUESTIONS, words.WORDS],
    moves={"suggest": suggestions.suggest},
    commands=[commands.COMMANDS],
    duties={"digest": DutyKind(digest.mail_the_digest, order=7)},
    finders={
        "suggestion": lambda state, text: Thing("suggestion", suggestions.find_suggestion(state, text).number)
    },
    review=deputies.review_deputy,
)
