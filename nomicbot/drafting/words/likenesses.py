"""Words that may stand for each other when a sentence has no reading as it is written."""

from functools import cache

from nomicbot.drafting.tokens import base_of, forms
from nomicbot.drafting.words.lexicon import CLOSED

_ALIKE = """
in on during within at; of from; to into onto; for per; they them themselves; each every any; that
which who; only just merely; may can; must shall; more greater higher larger bigger; less fewer lower smaller;
over above beyond past; under below beneath; vote ballot; amount number quantity sum; cost price fee charge;
have hold own possess; end close finish conclude conclusion; start begin open; make submit; buy purchase; give
transfer send; limit cap maximum; previous preceding last past prior; further additional extra subsequent;
rest remainder; and plus; be become; reach hit attain; remain stay; tie draw
"""
_GROUPS = [
    frozenset().union(*({word} if word in CLOSED - {"have", "be"} else forms(word) for word in group.split()))
    for group in _ALIKE.split(";")
]
_EXACT = ("play", "person", "people", "other", "day", "week", "month")


@cache
def likenesses(word: str) -> frozenset[str]:
    """Its synonyms and its other forms. "The player" and "the players" are not alike, nor are two periods."""
    found = {each for group in _GROUPS if word in group for each in group}
    if word not in CLOSED and word.isalpha() and not any(part in word for part in _EXACT):
        stems = {word, word.removesuffix("s"), word.removesuffix("ing"), base_of(word) or word}
        found |= {form for stem in stems if stem for form in (stem, f"{stem}s")}
    return frozenset(found - {word})
