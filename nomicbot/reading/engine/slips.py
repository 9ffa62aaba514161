"""Words that are one slip of the finger from a keyword: a letter dropped, added, changed or swapped."""

from functools import lru_cache

_SHORTEST, _LONGEST = 4, 20


def _one_slip(word: str, known: str) -> bool:
    if word == known or abs(len(word) - len(known)) > 1:
        return False
    same = next((n for n, (a, b) in enumerate(zip(word, known, strict=False)) if a != b), None)
    if same is None:
        return True
    ours, theirs = word[same:], known[same:]
    swapped = ours[:2] == theirs[1::-1] and ours[2:] == theirs[2:]
    return swapped or ours[1:] in (theirs, theirs[1:]) or ours == theirs[1:]


@lru_cache(maxsize=2048)
def _near(word: str, keywords: frozenset[str]) -> tuple[str, ...]:
    return tuple(sorted(known for known in keywords if len(known) >= _SHORTEST and _one_slip(word, known)))


def meant(word: str, keywords: frozenset[str]) -> tuple[str, ...]:
    """The keywords that a word, itself none of them, may be a slip for."""
    if word in keywords or not _SHORTEST <= len(word) <= _LONGEST or not word.isalpha():
        return ()
    return _near(word, keywords)
