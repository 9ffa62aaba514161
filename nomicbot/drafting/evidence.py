"""A last check of a clause against the prose, which catches a reading that parses and yet is nonsense."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from nomicbot.drafting.gathering.articles import Articles
from nomicbot.drafting.gathering.recalling import words_of
from nomicbot.drafting.grammar import GRAMMAR
from nomicbot.drafting.known import Known
from nomicbot.drafting.meaning import Shift, stem, walk
from nomicbot.drafting.tokens import Token, tokens_of
from nomicbot.drafting.words.lexicon import GAME_WORDS, is_open
from nomicbot.drafting.words.weight import is_figure
from nomicbot.english.nouns import singular
from nomicbot.english.numbers import read_ordinal

_NEVER_TRUE = re.compile(
    r"not \(([\w ]+) is in \[\1\]\)|\b(the \w+ of \w+(?: in \w+)?) is (?:less|more) than \2\b(?! in)"
    r'|players without "'
    r"|(the player) is in players without \3|never below (\S+)\.(?s:.*)holder(?: in \w+)? is less than \4\b"
)


# With no word for the buyer, "more than the last one" may be the last that anyone bought.
_ANYONES_LAST = re.compile(
    r"(?i)(?!.*\b(?:they|their|them|your?|e|eir|he|his|she|her|player(?:'s| buys))\b).*more than the\b"
)


# Without one of these, "when you open one" is not said of a proposal.
_OF_PROPOSALS = re.compile(
    r"(?i)prop|motion|bill|rule|vot|ballot|pass|fail|adopt|reject|submi|author|abst|quorum"
)
# What leads up to a figure that a holding is tested for, starts at or stops at.
_HELD = r'(?:\bin (\w+) is(?: \w+ \w+)?|(\w+)"(?: \w+ \w+ -?[0-9]+)* \w+ (?:at|above|below))'


def unsupported(book: Articles, clause: str, sentences: Sequence[str], known: Known) -> Iterator[int]:
    """The sentences whose readings the clause does not bear out."""
    code = re.sub(r'"The rule says: [^"]*"', "", clause).lower()
    said = [tokens_of(sentence) for sentence in sentences]
    acting = sorted({at for article in book.articles for at in article.sentences})
    for at in acting:
        uncounted = any(
            all(word not in code and singular(word)[:-1] not in code for word in words)
            for words in _counted(said[at])
        )
        if uncounted or _swallows(book, at, said[at]):
            yield at
    yield from (
        at for at in sorted({*acting, *(n for n, _, _ in book.holdings)}) if _misplaces(said[at], code)
    )
    for name in sorted({*re.findall(r'(?m)^currency "([^"]+)"', code)} - {*map(str.lower, known.currencies)}):
        noun = singular(name.split()[-1])
        uses = [
            (at, n)
            for at, words in enumerate(said)
            for n, word in enumerate(words)
            if singular(word.key) == noun
        ]
        idle = code.count(name) == 1 and all(_may_be_a_verb(said[at], n) for at, n in uses)
        joined = " " in name and f'currency "{name.split()[0]}"' in code and name.split()[0] != noun
        clipped = re.search(rf'(?m)^currency "\w{{3,}}{re.escape(name)}"', code)  # Hives, beside Beehives.
        # Nothing gives anyone "the neatest beard" or "the red hat", so it may be a real one.
        worldly = code.count(name) == 2 and all(
            said[at][n - 2].key == "the" and not said[at][n].named for at, n in uses
        )
        if (
            idle
            or joined
            or clipped
            or (worldly and " " in name)
            or not any(_is_countable(said[at], n) for at, n in uses)
        ):
            yield from (at for at, _ in uses)
    prose = " ".join(sentences[at] for at in acting)
    unasked = "a proposal is" in code and not _OF_PROPOSALS.search(" ".join(sentences))
    if unasked or _NEVER_TRUE.search(code) or ('"uses"' in code and _ANYONES_LAST.match(prose)):
        yield from acting[-1:]


def _swallows(book: Articles, at: int, tokens: Sequence[Token]) -> bool:
    """Whether a sentence names a currency or an office of the rule, with which its steps do nothing."""
    shifts = [part for each in book.articles for part in walk(each.steps) if isinstance(part, Shift)]
    names = {stem(each.unit) for each in shifts} | {stem(fact.unit) for _, _, fact in book.holdings}
    nouns = {name.split()[-1] for name in names - {"point"} if len(name) > 2} & {
        singular(token.key) for token in tokens
    }
    articles = [[each.occasion, each.steps] for each in book.articles if at in each.sentences]
    parts = walk([articles, [each for each in (*book.holdings, *book.others) if each[0] == at]])
    return bool(nouns - words_of(" ".join(part for part in parts if isinstance(part, str))))


def _misplaces(tokens: Sequence[Token], code: str) -> bool:
    """Whether "3 points" has become 3 of something else."""
    for figure, noun in pairwise(tokens):
        if (
            figure.key.isdigit()
            and figure.key != "0"
            and not noun.paused
            and (noun.key == "points" or f'currency "{noun.key}"' in code)
        ):
            held = [singular("".join(name)) for name in re.findall(rf"{_HELD} {figure.key}\b", code)]
            if (
                len(held) == len(re.findall(rf"\b{figure.key}\b", code)) > 0
                and singular(noun.key) not in held
            ):
                return True
    return False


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


def _may_be_a_verb(tokens: Sequence[Token], at: int) -> bool:
    return tokens[at - 1].key in ("and", "but", "which", "it", "they") and GRAMMAR.knows(tokens[at].key)


def _is_countable(tokens: Sequence[Token], at: int) -> bool:
    """Not "the cannery" or "their estate", nor "2 units" or "a tenth", which are of something else."""
    word, before = tokens[at], [token.key for token in tokens[max(at - 2, 0) : at]]
    if word.named or not at:
        return True
    if word.key.endswith("ing") and word.paused:
        return False
    if singular(word.key) in ("unit", "asset") or read_ordinal(singular(word.key)):
        return False
    return word.key.endswith("s") or before[-1] not in ("the", "their") or before[0] in ("sell", "trade")
