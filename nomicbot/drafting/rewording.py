"""Wordings close to a sentence that was not enforced, one of which may be."""

import re
from collections.abc import Iterator

from nomicbot.drafting.grammar import GRAMMAR
from nomicbot.drafting.known import Known
from nomicbot.drafting.words.lexicon import CLOSED, GAME_WORDS
from nomicbot.english.numbers import NUMBER_WORD
from nomicbot.english.spelling import nearest

_MECHANICAL = re.compile(
    rf"(?i)[0-9]|\b{NUMBER_WORD}|\b(?:gain|los|get|earn|pay|win|pass|adopt"
    r"|propos\w+ (?:may|can|shall)|be (?:giv|transfer|sold|bought))"
)
_LABEL = re.compile(r"(?i)(?:\b(?:rules?|proposals?|cfjs?|number|no\.|section|page) |#)[0-9]+")  # No amount.
_QUALIFIER = re.compile(r",? (?:unless|except|provided|but|(?:so|as) long as|save|if)\b|, | \(")


def is_mechanical(sentence: str) -> bool:
    """Whether a sentence that was not read is worth another try."""
    return bool(_MECHANICAL.search(without_labels(sentence)))


def without_labels(text: str) -> str:
    return _LABEL.sub("", text)


def wordings_near(sentence: str, known: Known) -> Iterator[str]:
    """With a slip mended, with its rank stated, without its last qualifier, or without one word."""
    if not is_mechanical(sentence):
        return
    strange = [
        word
        for word in re.finditer(r"\b[a-z]{4,}\b", sentence)
        if word[0] not in CLOSED | GAME_WORDS and not GRAMMAR.knows(word[0])
    ]
    for word in strange:
        for meant in nearest(word[0], GRAMMAR.spellings)[:1]:
            yield sentence[: word.start()] + meant + sentence[word.end() :]
    for question, about in (("whether a proposal is adopted", "adopt|pass"), ("the close of a vote", "vot")):
        if question in known.answered and re.search(about, sentence):
            yield f"Despite rule {known.answered[question]}, {sentence[0].lower()}{sentence[1:]}"
    for qualifier in reversed(list(_QUALIFIER.finditer(sentence))):
        if not re.search(r"[0-9]", sentence[qualifier.start() :]):  # A figure is never dispensable.
            yield f"{sentence[: qualifier.start()]}."
    for word in strange:
        yield sentence[: word.start()].rstrip() + sentence[word.end() :]
