"""Decides which sentences of a rule are enforced, and under which reading."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

from nomicbot.drafting.charter import Charter
from nomicbot.drafting.doubts import put_in_doubt
from nomicbot.drafting.echoes import echoes
from nomicbot.drafting.grammar import GRAMMAR
from nomicbot.drafting.known import Known, RuleDraft
from nomicbot.drafting.meaning import Inexact, Steps
from nomicbot.drafting.rewording import wordings_near
from nomicbot.drafting.tokens import tokens_of
from nomicbot.drafting.writer import Misread, write_clause
from nomicbot.english.layout import sentences
from nomicbot.english.nouns import plural, singular
from nomicbot.english.text import flatten

MOST_SENTENCES, MOST_TRIES, LONGEST_CLAUSE = 30, 300, 15_000
MOST_TO_REWORD, MOST_WORDINGS = 8, 10
_ALIAS = re.compile(
    r"(?:(?:All )?[Pp]layers are|(?:Each|Every) [Pp]layer is an?)(?: called| known as)? ([A-Z][a-z]+)\.?"
)
_BREAK = re.compile(
    r";|\n\s*(?=(?:[-*•]|\(?[0-9a-z][.)]) +[^\W\d])"
)  # A semicolon, or the next item of a list.


def draft_rule(prose: str, known: Known) -> RuleDraft:
    """The clause for a rule's prose, and the fate of each sentence."""
    written = [prose[a:b] for a, b in sentences(prose, (0, len(prose)), eager=True) if a < b]
    said = [*map(flatten, written)]
    clause, enforced = _settle(written, known) if len(said) <= MOST_SENTENCES else ("", set())
    return RuleDraft(
        clause or None,
        enforced=tuple(each for n, each in enumerate(said) if n in enforced),
        unenforced=tuple(each for n, each in enumerate(said) if n not in enforced),
        rewordings=_rewordings(said, enforced, known) if len(said) <= MOST_TO_REWORD else {},
    )


def _rewordings(said: Sequence[str], enforced: set[int], known: Known) -> dict[str, str]:
    found: dict[str, str] = {}
    near = (
        (n, each) for n in range(len(said)) if n not in enforced for each in wordings_near(said[n], known)
    )
    for n, wording in islice(near, MOST_WORDINGS):
        if (
            said[n] not in found
            and readings(wording)
            and n in _settle([*said[:n], wording, *said[n + 1 :]], known)[1]
        ):
            found[said[n]] = wording
    return found


@lru_cache(256)
def readings(sentence: str) -> list[Steps]:
    """The meanings that a sentence may have, the likeliest first."""
    return GRAMMAR.readings("sentence", tokens_of(sentence))


def _settle(said: Sequence[str], known: Known) -> tuple[str, set[int]]:
    """Gives up readings and sentences until what is left can be written, and is in no doubt."""
    parts = [
        (n, flatten(part))
        for n, sentence in enumerate(said)
        for part in _BREAK.split(sentence)
        if re.search(r"\w", part)
    ]
    parts = _rejoined(parts)
    texts = _with_plain_players([text for _, text in parts])
    possible = [_all_readings(text, texts[:at]) for at, text in enumerate(texts)]
    left = [list(each) for each in possible]
    for _ in range(MOST_TRIES):
        try:
            book = _gather(texts, left, known)
            clause = write_clause(book, known, complete=True)
        except Misread as misread:
            # Under another reading of this sentence, those after it get a fresh chance.
            del left[misread.sentence][0]
            left[misread.sentence + 1 :] = [list(each) for each in possible[misread.sentence + 1 :]]
            continue
        read = {at for at, each in enumerate(left) if each}
        ties = [article.sentences for article in book.articles]
        acting = {at for tie in ties for at in tie} | {at for at, _ in book.others}
        declaring = (
            read
            - acting
            - {at for at, _, holding in book.holdings if holding.sort not in ("exists", "start")}
        )
        doubted = {
            at
            for unread in range(len(parts))
            if unread not in read
            for at in put_in_doubt(texts, unread, read, declaring)
        }
        broken = {n for at, (n, _) in enumerate(parts) if at not in read}
        doubted |= {at for at in read if parts[at][0] in broken}
        doubted = doubted.union(*(tie for tie in ties if tie & doubted))
        if not doubted:
            return (
                (clause, {parts[at][0] for at in read}) if 0 < len(clause) <= LONGEST_CLAUSE else ("", set())
            )
        for at in doubted:
            left[at] = possible[at] = []
    return "", set()


def _gather(texts: Sequence[str], left: Sequence[list[Steps]], known: Known) -> Charter:
    book = Charter()
    for at, text in enumerate(texts):
        if not left[at]:
            book.skip()
            continue
        try:
            book.add(at, text, left[at][0])
            write_clause(book, known, complete=False)
        except (Inexact, Misread):
            raise Misread(at) from None
    return book


def _all_readings(text: str, earlier: Sequence[str]) -> list[Steps]:
    """By the grammar, or as an echo of what went before, or as the one and then the other."""
    found = [*readings(text), *echoes(text, earlier)]
    for joint in re.finditer(r",? (?:and|but|so) |, | [-–—] | \(|: ", text):
        first = text[: joint.start()]
        after = [*echoes(text[joint.end() :], [*earlier, first])]
        found += [steps + more for more in after for steps in [*readings(first), *echoes(first, earlier)]]
    return found


def _with_plain_players(texts: list[str]) -> list[str]:
    """A rule may have a word of its own for the players."""
    for text in texts:
        if found := _ALIAS.fullmatch(text):
            one = singular(found[1].lower())
            texts = [
                re.sub(rf"(?i)\b{plural(one)}\b", "players", re.sub(rf"(?i)\b{one}\b", "player", each))
                for each in texts
            ]
    return texts


def _rejoined(parts: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Two neighbours that mean nothing apart may be one thought, if they are in one sentence."""
    joined: list[tuple[int, str]] = []
    for n, text in parts:
        if (
            joined
            and joined[-1][0] == n
            and not readings(text)
            and readings(whole := f"{joined[-1][1]}, and {text}")
        ):
            joined[-1] = n, whole
        else:
            joined.append((n, text))
    return joined
