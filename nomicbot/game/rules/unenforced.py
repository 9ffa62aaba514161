"""The sentences of a rule that the bot leaves to the players."""

from nomicbot.english.text import flatten
from nomicbot.game.core.records.rules import Rule
from nomicbot.reading.changes.layout import sentences


def left_to_players(rule: Rule) -> tuple[str, ...]:
    """The sentences that no clause enforces: for a rule without a clause, all of them."""
    if rule.clause:
        return rule.unenforced
    spans = sentences(rule.text, (0, len(rule.text)), eager=True)
    return tuple(flatten(rule.text[start:end]) for start, end in spans if start < end)
