"""The sentences of a rule that the bot leaves to the players."""

from difflib import get_close_matches

from nomicbot.english.text import flatten
from nomicbot.game.core.records.rules import Rule
from nomicbot.reading.changes.layout import sentences

_MOST_COMPARED = 20


def _sentences(prose: str) -> tuple[str, ...]:
    spans = sentences(prose, (0, len(prose)), eager=True)
    return tuple(flatten(prose[start:end]) for start, end in spans if start < end)


def left_to_players(rule: Rule) -> tuple[str, ...]:
    """The sentences that no clause enforces: for a rule without a clause, all of them."""
    return rule.unenforced if rule.clause else _sentences(rule.text)


def beyond_clause(rule: Rule, prose: str) -> tuple[str, ...]:
    """The sentences of a rule's new prose that are none of those which its written clause enforces."""
    before, after = set(_sentences(rule.text)) - set(rule.unenforced), _sentences(prose)
    gone = [sentence[:500] for sentence in sorted(before - set(after))[:_MOST_COMPARED]]
    new = [sentence for sentence in after if sentence not in before]
    edited = [one for one in new[:_MOST_COMPARED] if get_close_matches(one[:500], gone, 1)]
    return tuple(sentence for sentence in new if sentence not in edited)
