"""Carries out rule changes written in English, exactly or not at all.

`scan` sets quoted text apart, `grammar` and `phrases` read the instructions around it, `places` and `edits`
find and change the words, `clerk` turns each order into steps on a `draft`, and `reader` drives them.
"""

from nomicbot.reading.changes.diffs import diff_pieces, overlap, word_diff
from nomicbot.reading.changes.draft import ListedRules
from nomicbot.reading.changes.reader import DEFAULT, read_changes
from nomicbot.reading.changes.steps import (
    Amend,
    Attach,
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

__all__ = [
    "DEFAULT",
    "Amend",
    "Attach",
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
