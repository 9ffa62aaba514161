"""The words by which a proposal gives a rule a flag, or takes one away."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType

from nomicbot.reading.changes.noun_phrases import SkeletonCursor

Flags = Mapping[str, tuple[str, bool]]


def flag_words(opposites: Mapping[str, Iterable[str]]) -> Flags:
    """A game's flags as the reader wants them, from each flag and the words that take it away."""
    removing = {word.lower(): (flag, False) for flag, words in opposites.items() for word in words}
    return MappingProxyType(removing | {flag.lower(): (flag, True) for flag in opposites})


# For a ruleset that comes with no list of its own.
DEFAULT = flag_words(
    {
        "fundamental": (
            "ordinary", "non-fundamental", "nonfundamental", "not fundamental", "no longer fundamental"
        ),
        "immutable": ("mutable",),
        "invalid": ("valid",),
    }
)  # fmt: skip


def read_flag(cursor: SkeletonCursor, flags: Flags) -> tuple[str, bool] | None:
    if found := cursor.sees(r"[\w-]+(?: [\w-]+){0,2}"):
        words = found[0].split()
        for count in range(len(words), 0, -1):
            phrase = " ".join(words[:count])
            if flag := flags.get(phrase.lower()):
                cursor.at = found.start() + len(phrase)
                return flag
    return None
