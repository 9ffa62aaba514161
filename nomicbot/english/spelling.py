"""Near spellings: what a misspelt word may have been meant for."""

from collections.abc import Collection, Iterable

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

_SHORTEST, _LONGEST = 4, 20  # A shorter word is one slip away from too many others.


def count_slips(typed: str, meant: str) -> int:
    """How many letters were added, dropped, changed or swapped with a neighbour."""
    return OSA.distance(typed, meant)


def one_slip_from(word: str, known: Collection[str]) -> tuple[str, ...]:
    """The known words that a word, itself none of them, may be one slip of the finger for."""
    if word in known or not _SHORTEST <= len(word) <= _LONGEST or not word.isalpha():
        return ()
    near = process.extract(word, list(known), scorer=OSA.distance, score_cutoff=1, limit=None)
    return tuple(sorted(meant for meant, _, _ in near if len(meant) >= _SHORTEST))


def nearest(word: str, known: Iterable[str], likeness: float = 0.7) -> list[str]:
    """The known words that share at least this part of their letters with a word, the likest first."""
    least = 100 * likeness - 1e-4  # Floating point must not lose a word at the very edge.
    near = process.extract(word, list(known), scorer=fuzz.ratio, score_cutoff=least, limit=None)
    return [meant for meant, _, _ in sorted(near, key=lambda each: (each[1], each[0]), reverse=True)]


def did_you_mean(word: str, known: Iterable[str], asking: str = "Did you mean") -> str:
    """A sentence, with a leading space, that offers the nearest known word; or nothing."""
    spelling = {name.casefold(): name for name in known}
    near = nearest(word.casefold()[:80], spelling)
    return f' {asking} "{spelling[near[0]]}"?' if near else ""
