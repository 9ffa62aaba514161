"""All that one sentence may mean: as it stands, with a phrase moved, or with an afterthought split off."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from nomicbot.drafting.doubts import is_heading, is_remark
from nomicbot.drafting.echoes.hearing import echoes
from nomicbot.drafting.grammar import GRAMMAR
from nomicbot.drafting.meaning import Price, Shift, Steps, When, walk
from nomicbot.drafting.tokens import Token, base_of, tokens_of, word_set
from nomicbot.drafting.words.weight import marked, may_bear

# A phrase of the first kind governs the whole sentence. One of the second goes with its verb.
_TO_THE_FRONT = re.compile(
    r"(?:on|at|each|every|when\w*|once|twice|as|after|notwithstanding|despite|regardless|daily|weekly)\b"
)
_TO_THE_END = re.compile(
    r"(?:by|for|with|using|to|in|at|if|provided|unless|round\w+|up to|but|from|as long|so long|while)\b"
)
_JOINT = re.compile(r",? (?:and|but|so|or|which|though|although) |, | [-–—] | ?\(|: ")
_BRACKETED = re.compile(r" ?\(([^()]+)\)")
_AGENTS = ("a", "any", "anyone", "players", "each")
_FRAGMENT = re.compile(r"(?:not|never|no|nor) (?:at|in|on|for|during|to|from|by|with|after|before)\b")
_KIND_OF_RULE = r"(?i)\b(?:fees?|tax|rule|clause|bonus|limit|cap|act|policy|period|balance|time)\W*$"
_OF_A_SENTENCE = word_set(
    "is are be may can must shall not no never only if unless they everyone players optional"
)
_CONDITION = re.compile(
    r"(?i)(?:(?:as |so )?long as|if|unless|provid\w+|only|except|when\w*|while|who|that|with)\b"
)
MOST_PHRASES = 7


@lru_cache(256)
def readings(sentence: str, own: frozenset[str], loosely: bool = False) -> list[Steps]:
    """The meanings that the grammar finds, the likeliest first."""
    tokens = marked(sentence, own)
    if not loosely:
        return GRAMMAR.readings("sentence", tokens)
    orders = [order for voice in (tokens, *_in_the_active(tokens)) for order in _orders(voice)]
    found = [
        *readings(sentence, own),
        *(steps for order in orders[1:] for steps in GRAMMAR.readings("sentence", order)),
    ]
    return [*dict.fromkeys(found)]


def _orders(tokens: tuple[Token, ...]) -> Iterator[tuple[Token, ...]]:
    """As written, and then with each phrase that commas set off in its usual place."""
    yield tokens
    starts = [at for at, token in enumerate(tokens) if token.paused or not at]
    if not 1 < len(starts) <= MOST_PHRASES:
        return
    for start, end in pairwise(starts):
        before, phrase, after = tokens[:start], tokens[start:end], tokens[end:]
        words = " ".join(token.key for token in phrase)
        # It cannot leave the clause that it is in.
        if start and _TO_THE_FRONT.match(words) and not _has_joint(before):
            yield (*phrase, *_paused(before), *_paused(after, False))
        if _TO_THE_END.match(words) and not _has_joint(after):
            yield (*before, *_paused(after, False), *_paused(phrase))


def _in_the_active(tokens: tuple[Token, ...]) -> Iterator[tuple[Token, ...]]:
    """ "Hats may be sold for 2 coins" is "a player may sell Hats for 2 coins"."""
    keys = [token.key for token in tokens]
    found = re.search(r"\b(?:may|can|shall)(?: not| only| never)? be (\S+)", " ".join(keys))
    if not found or not (verb := base_of(found[1])):
        return
    modal = found.string[: found.start()].count(" ")
    be = keys.index("be", modal)
    start = max((at for at in range(modal) if tokens[at].paused), default=0)
    agent, rest = tokens_of("a player"), tokens[be + 2 :]
    if by := next(
        (at for at in range(be + 2, len(keys) - 1) if keys[at] == "by" and keys[at + 1] in _AGENTS), 0
    ):
        end = next((at for at in range(by + 1, len(keys)) if tokens[at].paused), len(keys))
        agent, rest = tokens[by + 1 : end], tokens[be + 2 : by] + tokens[end:]
    if start < modal:
        goods = (tokens[start]._replace(paused=False), *tokens[start + 1 : modal])
        yield (
            *tokens[:start],
            *_paused(agent, bool(start)),
            *tokens[modal:be],
            *tokens_of(verb),
            *goods,
            *rest,
        )


def _has_joint(tokens: Sequence[Token]) -> bool:
    return any(token.paused and token.key in ("and", "but", "or") for token in tokens)


def _paused(tokens: tuple[Token, ...], paused: bool = True) -> tuple[Token, ...]:
    return (tokens[0]._replace(paused=paused), *tokens[1:])


def all_readings(text: str, others: Sequence[str], own: frozenset[str], loosely: bool) -> list[Steps]:
    """By the grammar, or as an echo of the rest of the rule, or as the one and then the other."""
    found = [*readings(text, own), *echoes(text, others, own), *readings(text, own, loosely)]
    preamble, _, rest = text.partition(": ")
    if rest and is_heading(preamble, rest):
        found += all_readings(rest, others, own, loosely)
    for joint in _JOINT.finditer(text) if loosely or not found else ():
        first, rest = text[: joint.start()], text[joint.end() :]
        if _CONDITION.match(rest) and joint[0].strip(", ") not in ("and", "but", ":"):
            continue
        after = [*echoes(rest, [*others, first], own)]
        if joint[0].strip() in (",", "-", "–", "—", ", so") and is_remark(rest) and is_idle(rest, own):
            after.append(())
        before = [*readings(first, own, loosely), *echoes(first, others, own)] if after else []
        found += [steps + more for more in after for steps in before]
    for aside in _BRACKETED.finditer(text) if loosely else ():
        rest = text[: aside.start()] + text[aside.end() :]
        after = [*filter(_is_afterthought, readings(aside[1], own)), *echoes(aside[1], [*others, rest], own)]
        if is_remark(aside[1]) and is_idle(aside[1], own):
            after.append(())
        found += [steps + more for more in after for steps in readings(rest, own, loosely)]
    return [*dict.fromkeys(found)]


def _is_afterthought(steps: Steps) -> bool:
    return not any(isinstance(part, Shift | When | Price) for part in walk(steps))


def is_idle(text: str, own: frozenset[str]) -> bool:
    """Whether a sentence is all colour, so that it can bear on no other."""
    tokens = marked(text, own)
    # "Not at sea" and "never for Bob" go on from the sentence before.
    fragment = _FRAGMENT.match(" ".join(token.key for token in tokens))
    tokens = marked(
        re.sub(
            r"(?i)^at least (?=[a-z]+ [a-z]+\W*$)|\b(?:can only \w+|only) so\b|(?<= is) getting", "", text
        ),
        own,
    )
    return not (text.rstrip("- ").endswith(":") or fragment or any(map(may_bear, tokens)))


def is_title(text: str) -> bool:
    """Whether the first words of a rule are only its name."""
    words = [token.key for token in tokens_of(text)]
    named = (
        len(words) == 1
        or text.startswith("#")
        or text.endswith(("!", "?"))
        or text.istitle()
        or re.search(_KIND_OF_RULE, text)
    )
    brief = named and len(words) < 5 and _OF_A_SENTENCE.isdisjoint(words)
    heading = text.istitle() and text[-1].isalpha() and len(words) > 4
    return bool(brief or heading) and not any(word[0].isdigit() for word in words)


def rejoined(parts: list[tuple[int, str]], own: frozenset[str]) -> list[tuple[int, str]]:
    """Two neighbours that mean nothing apart may be one thought, if they are in one sentence."""
    joined: list[tuple[int, str]] = []
    for n, text in parts:
        last = joined[-1][1] if joined and joined[-1][0] == n else ""
        if (
            last
            and not (readings(text, own) and readings(last, own))
            and readings(whole := f"{last}, and {text}", own)
        ):
            joined[-1] = n, whole
        else:
            joined.append((n, text))
    return joined
