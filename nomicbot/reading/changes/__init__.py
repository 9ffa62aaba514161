"""Carries out rule changes written in English, exactly or not at all.

`skeleton` sets quoted text apart in a `script`, `instructions` reads the words around it as `orders`, and
`carrying_out` turns each into `steps` on a `draft`, with `places` and `edits` to find and change the words.
`walk` takes the instructions in turn, and `reader` is the way in.
"""

from nomicbot.reading.changes.diffs import diff_pieces, overlap, word_diff
from nomicbot.reading.changes.draft import ListedRules
from nomicbot.reading.changes.reader import read_changes
from nomicbot.reading.changes.steps import (
    Amend,
    Attach,
    Empower,
    Enact,
    Flag,
    Gain,
    LooseClause,
    Reading,
    ReadyMade,
    Reenact,
    Renumber,
    Repeal,
    Retitle,
    Rulebook,
    RuleText,
    Step,
)
from nomicbot.reading.changes.vocabulary import DEFAULT

__all__ = [
    "DEFAULT",
    "Amend",
    "Attach",
    "Empower",
    "Enact",
    "Flag",
    "Gain",
    "ListedRules",
    "LooseClause",
    "Reading",
    "ReadyMade",
    "Reenact",
    "Renumber",
    "Repeal",
    "Retitle",
    "RuleText",
    "Rulebook",
    "Step",
    "diff_pieces",
    "overlap",
    "read_changes",
    "word_diff",
]
