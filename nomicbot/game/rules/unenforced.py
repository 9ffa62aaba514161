"""The sentences of a rule that the bot leaves to the players."""

import re
from difflib import get_close_matches

from nomicbot.english.layout import sentences
from nomicbot.english.nouns import singular
from nomicbot.english.numbers import NUMBER_WORD
from nomicbot.english.text import flatten
from nomicbot.game.core.records.rules import Rule

_MOST_COMPARED = 20
_COUNT = re.compile(
    rf"\b(?:gain|earn|get|win|receive|lose|pay|cost|spend|give)s? (?:[0-9]+|an?|{NUMBER_WORD}) "
    r"([a-z]+(?: (?!for|to|from|and|or|if|when|in|on|each|every|of|an?\b|the)[a-z]+)?)"
)
_NOT_HOLDINGS = {"of", "more", "number", "fee", "time", "turn", "vote", "hour", "day", "week", "month"}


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


def unmentioned(clause: str, prose: str) -> tuple[str, ...]:
    """The sentences that count something of which a written clause has never heard.

    Nobody can say in general which sentences such a clause enforces, so the rest are taken on trust.
    """
    heard = {singular(word) for word in re.findall(r"[a-z]+", clause.lower())} | _NOT_HOLDINGS
    heard |= {"point"} if "score" in heard else set()
    return tuple(
        sentence
        for sentence in _sentences(prose)
        if (counts := _COUNT.findall(sentence.lower()))
        and not any(singular(word) in heard for words in counts for word in words.split())
    )
