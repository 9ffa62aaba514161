"""Decides which sentences of a rule are enforced."""

import re

from nomicbot.drafting.known import Draft, Known
from nomicbot.english.text import flatten
from nomicbot.reading.changes.layout import sentences

_REWARD = re.compile(
    r"when(?:ever)? a proposal (?:passes|is adopted), (?:its author|whoever proposed it) "
    r"(?:gains|gets) ([0-9]{1,9}) points?\.?",
    re.IGNORECASE,
)


def draft_rule(prose: str, known: Known) -> Draft:
    said = tuple(flatten(prose[a:b]) for a, b in sentences(prose, (0, len(prose)), eager=True) if a < b)
    if len(said) == 1 and (found := _REWARD.fullmatch(said[0])):
        award = f"award {found[1]} points to the proponent of the proposal."
        return Draft(f"when a proposal is adopted: {award}", enforced=said)
    return Draft(None, unenforced=said)
