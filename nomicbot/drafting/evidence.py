"""A last check of a clause against the prose, which catches a reading that parses and yet is nonsense."""

import re
from collections.abc import Sequence

from nomicbot.drafting.grammar import GRAMMAR
from nomicbot.drafting.known import Known
from nomicbot.drafting.tokens import Token, tokens_of
from nomicbot.drafting.words.colour import is_figure
from nomicbot.drafting.words.lexicon import GAME_WORDS, is_open
from nomicbot.english.nouns import singular
from nomicbot.english.numbers import read_ordinal

_NEVER_TRUE = re.compile(
    r"not \(([\w ]+) is in \[\1\]\)|\b(the \w+ of \w+(?: in \w+)?) is (?:less|more) than \2\b(?! in)"
)


def unsupported(clause: str, sentences: Sequence[str], known: Known) -> int | None:
    """The first sentence that counts what the clause does not, or whose word is no currency after all."""
    code = re.sub(r'"The rule says: [^"]*"', "", clause).lower()
    said = [tokens_of(sentence) for sentence in sentences]
    for at, tokens in enumerate(said):
        if any(not any(singular(word)[:-1] in code for word in words) for words in _counted(tokens)):
            return at
    for name in re.findall(r'(?m)^currency "([^"]+)"', clause):
        noun = singular(name.lower().split()[-1])
        uses = [
            (at, tokens, n)
            for at, tokens in enumerate(said)
            for n, token in enumerate(tokens)
            if singular(token.key) == noun
        ]
        if uses and name.lower() not in known.currencies and not any(_is_countable(*use[1:]) for use in uses):
            return uses[0][0]
    return (
        max((at for at, tokens in enumerate(said) if tokens), default=0) if _NEVER_TRUE.search(code) else None
    )


def _counted(tokens: Sequence[Token]) -> list[list[str]]:
    """The words after each numeral, one of which names what is counted."""
    found = []
    for at, token in enumerate(tokens[:-1]):
        after = tokens[at + 1]
        cardinal = (
            is_figure(token)
            and token.key not in ("one", "first", "second")
            and not re.search(r":|[a-z]{2}(?<=[0-9]..)$|half", token.key)
        )
        if (
            cardinal
            and is_open(after)
            and not after.paused
            and not (after.key in GAME_WORDS or GRAMMAR.knows(after.key) or read_ordinal(after.key[:-1]))
            and (after.named or after.key.endswith("s"))
        ):
            found.append([each.key for each in tokens[at + 1 : at + 3] if is_open(each)])
    return found


def _is_countable(tokens: Sequence[Token], at: int) -> bool:
    """Not "the cannery" or "their estate", nor "2 units", which are of something else."""
    if singular(tokens[at].key) == "unit":
        return tokens[at].named
    return (
        tokens[at].named
        or tokens[at].key.endswith("s")
        or not at
        or tokens[at - 1].key not in ("the", "their")
        or [token.key for token in tokens[max(at - 2, 0) : at]] in (["sell", "their"], ["trade", "their"])
    )
