"""Carries out rule changes written in English, exactly or not at all.

`skeleton` sets quoted text apart, `instructions` reads the words around it as `orders`, and `carrying_out`
turns each into `steps` on a `draft`, with `places` and `edits` to find and change the words. `walk` takes
the instructions in turn, and `reader` is the way in.
"""

from nomicbot.reading.changes.diffs import diff_pieces, overlap, word_diff
from nomicbot.reading.changes.draft import ListedRules
from nomicbot.reading.changes.reader import read_as_rule, read_changes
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
    power_in,
    with_power,
)
from nomicbot.reading.changes.vocabulary import DEFAULT, Flags, flag_words

__all__ = [
    "DEFAULT",
    "Amend",
    "Attach",
    "Empower",
    "Enact",
    "Flag",
    "Flags",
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
    "flag_words",
    "overlap",
    "power_in",
    "read_as_rule",
    "read_changes",
    "with_power",
    "word_diff",
]
