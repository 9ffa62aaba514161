"""Sentences that spell out what a rule does anyway: "A player who cannot pay spends nothing."

People say these in too many ways for patterns. So each kind has signs that must be there and words that may
be. Any other word must be grammar, or be in the rest of the rule, or be colour where it can set no condition.
The clause must then bear the sentence out.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from nomicbot.drafting.echoes.of_awards import ECHOES_OF_AWARDS
from nomicbot.drafting.echoes.of_limits import ECHOES_OF_LIMITS
from nomicbot.drafting.echoes.of_moves import ECHOES_OF_MOVES
from nomicbot.drafting.echoes.of_procedure import ECHOES_OF_PROCEDURE
from nomicbot.drafting.meaning import Steps
from nomicbot.drafting.tokens import Token, forms, tokens_of, word_set
from nomicbot.drafting.words.lexicon import is_open
from nomicbot.drafting.words.weight import has_weight, marked
from nomicbot.english.nouns import singular

_ECHOES = [*ECHOES_OF_LIMITS, *ECHOES_OF_AWARDS, *ECHOES_OF_PROCEDURE, *ECHOES_OF_MOVES]
_GLUE = """
a an the this that these those it its they them their theirs themselves be have do can may will shall must
would could should to of for in on at by with from and or but so if when whenever where who which whose
whoever what whatever there any anyone anything someone player person people 's rule way under one such all as
than simply just because since event action result effect case situation happen occur cause amount number
exactly value figure game thing get go make take each every everyone - " ' ? ! ; = / [ ]
"""
# The words of bookkeeping, which any echo may use, since they single nobody out.
_BOOKKEEPING = """
gain earn receive score pay lose worth award reward bonus point affect cost owe bring attempt try whole
entire entirely entirety outright move change spend charge hand keep stay remain transaction fee price
balance total apply count allow permit possible valid invalid void ineffective ignore refuse deny block
cancel discard destroy waste remove deduct grant credit collect claim purpose payment penalty fine reason
matter need require otherwise instead even up down out off back away over time moment long far much many
enough into fully full well purported eligible qualify entitle due create treat work through about again
here our we us very sort kind anything something part place
"""
# Words that pick out some cases must be of the kind's own, or the sentence may be an exception.
_SELECTIVE = re.compile(
    r"author|proposer|proponent|judge|leader|first|last|most|least|fewest|not|no|only|unless|except|\w+days?"
    r"|new|against"
)
_OPENS_CONDITION = word_set("if unless who whose when where while without with which must need needs no")
_BEFORE_A_PRONOUN = word_set("beyond past over above below under than after before of on at to do")
_CLOSES_CONDITION = word_set("may can shall will fails fail nothing")


def echoes(sentence: str, others: Sequence[str], own: frozenset[str]) -> Iterator[Steps]:
    """What a sentence may mean, if it brings in nothing of its own."""
    tokens = (
        marked(
            re.sub(
                r"(?i)(?<=self)-|(?<=on) the same(?= day| week)|(?<=in) the same(?= day| week)", " ", sentence
            ),
            own,
        )
        if others
        else ()
    )
    text = " ".join(token.key for token in tokens)
    for echo in _ECHOES if tokens else ():
        if all(re.search(sign, text) for sign in echo.signs):
            said = " ".join(
                t.key for each in others for t in tokens_of(each) if not _SELECTIVE.fullmatch(t.key)
            )
            known = _spellings(_GLUE + _BOOKKEEPING) | _spellings(echo.words) | _spellings(said)
            stems = {word[:5] for word in said.split() if len(word) > 4}
            if all(
                t.key in known or t.key.lstrip("-") in known or t.key[:5] in stems or _is_colour(tokens, at)
                for at, t in enumerate(tokens)
            ):
                yield echo.steps


@cache
def _forms(word: str) -> frozenset[str]:
    return forms(word) | forms(singular(word))


def _spellings(words: str) -> frozenset[str]:
    return frozenset[str]().union(*map(_forms, words.split()))


def _is_colour(tokens: Sequence[Token], at: int) -> bool:
    """Not in "a player who lacks manners", nor in "hasty proposals"."""
    token = tokens[at]
    if has_weight(token) or not is_open(token):
        return not has_weight(token)
    after = tokens[at + 1] if at + 1 < len(tokens) else None
    if not at and after and after.key in ("is", "are"):  # It speaks of something new.
        return False
    if token.key.endswith("ly") or (after and is_open(after) and has_weight(after) and not after.paused):
        return False
    for earlier in reversed(range(at)):
        if tokens[earlier + 1].paused or tokens[earlier].key in _CLOSES_CONDITION:
            break
        if tokens[earlier].key in _OPENS_CONDITION or (
            tokens[earlier].key == "that" and tokens[earlier - 1].key not in _BEFORE_A_PRONOUN
        ):
            return at - earlier > 5
    return True
