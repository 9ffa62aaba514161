"""Decides which sentences of a rule are enforced, and under which reading."""

import re
from collections.abc import Sequence
from itertools import islice, takewhile

from nomicbot.drafting.doubts import classifies, denies, is_preamble, is_quip, put_in_doubt
from nomicbot.drafting.evidence import unsupported
from nomicbot.drafting.gathering.charter import Charter
from nomicbot.drafting.gathering.referents import units_in
from nomicbot.drafting.known import Known, RuleDraft
from nomicbot.drafting.meaning import POINTS, Aside, Inexact, Steps, stem
from nomicbot.drafting.readings import all_readings, is_idle, is_title, readings, rejoined
from nomicbot.drafting.respellings import with_the_other
from nomicbot.drafting.rewording import is_mechanical, without_labels, wordings_near
from nomicbot.drafting.words.names import with_full_names, without_measures
from nomicbot.drafting.words.personas import with_plain_players
from nomicbot.drafting.words.weight import own_words
from nomicbot.drafting.writing.writer import Misread, write_clause
from nomicbot.english.layout import sentences
from nomicbot.english.nouns import singular
from nomicbot.english.numbers import NUMBER_WORD
from nomicbot.english.text import flatten

MOST_SENTENCES, MOST_TRIES, LONGEST_CLAUSE = 30, 300, 15_000
MOST_TO_REWORD, MOST_WORDINGS = 8, 10
_LEAD_IN = re.compile(r"(?i)[0-9]{1,2}\.\n|(?:got|own) [^?]+\?\nthen\b")
_BREAK = re.compile(
    r";|\n\s*(?=(?:[-*•]|\(?[0-9a-z][.)]) +[^\W\d]|[A-Z][\w ]{1,24}(?::| [-–—=]) +[0-9])"
)  # A semicolon, or the next item of a list.


def draft_rule(prose: str, known: Known) -> RuleDraft:
    """The clause for a rule's prose, and the fate of each sentence."""
    written = _sentences(prose)
    said = [*map(flatten, written)]
    if _is_all_colour(prose, known):
        return RuleDraft(None, enforced=(), unenforced=tuple(said), rewordings={})
    clause, enforced = _settle(written, known) if len(said) <= MOST_SENTENCES else ("", set())
    if len(said) <= MOST_TO_REWORD and any(
        is_mechanical(each) for n, each in enumerate(said) if n not in enforced
    ):
        clause, enforced = max(
            (clause, enforced), _settle(written, known, loosely=True), key=lambda each: len(each[1])
        )
    return RuleDraft(
        clause or None,
        enforced=tuple(each for n, each in enumerate(said) if n in enforced),
        unenforced=tuple(each for n, each in enumerate(said) if n not in enforced),
        rewordings=_rewordings(said, enforced, known) if len(said) <= MOST_TO_REWORD else {},
    )


def _sentences(prose: str) -> list[str]:
    """The "2." of a list that runs on is part of what follows it, and so is "Got a Map?" before "Then"."""
    found: list[str] = []
    for words in (prose[a:b] for a, b in sentences(prose, (0, len(prose)), eager=True) if a < b):
        runs_on = found and _LEAD_IN.match(f"{found[-1]}\n{words}")
        found.append(f"{found.pop()} {words}" if runs_on else words)
    return found


def _is_all_colour(prose: str, known: Known) -> bool:
    """No word of it can tie it to a mechanic, so there is nothing to parse."""
    words = flatten(without_labels(prose))
    return not is_mechanical(prose) and is_idle(words, own_words([words], known.currencies))


def _rewordings(said: Sequence[str], enforced: set[int], known: Known) -> dict[str, str]:
    found: dict[str, str] = {}
    near = (
        (n, each) for n in range(len(said)) if n not in enforced for each in wordings_near(said[n], known)
    )
    for n, wording in islice(near, MOST_WORDINGS):
        if (
            said[n] not in found
            and readings(wording, own_words([wording], known.currencies))
            and n in _settle([*said[:n], wording, *said[n + 1 :]], known)[1]
        ):
            found[said[n]] = wording
    return found


def _settle(said: Sequence[str], known: Known, loosely: bool = False) -> tuple[str, set[int]]:
    """Gives up readings and sentences until what is left can be written, and is in no doubt."""
    said = with_the_other(
        with_full_names(without_measures(with_plain_players(said, known.prose)), known.currencies)
    )
    own = own_words(map(flatten, said), known.currencies)
    parts = [
        (n, flatten(part))
        for n, sentence in enumerate(said)
        for part in _BREAK.split(sentence)
        if re.search(r"\w", part)
    ]
    parts = rejoined(parts, own)
    texts = [text for _, text in parts]
    possible = [
        all_readings(text, [*texts[:at], *texts[at + 1 :]], own, loosely) for at, text in enumerate(texts)
    ]
    if texts[1:] and is_title(texts[0]):
        possible[0].append((Aside(),))
    idle = _idle(texts, own, possible)
    left = [list(each) for each in possible]
    for _ in range(MOST_TRIES):
        try:
            book = _gather(texts, left, idle, known)
            clause = write_clause(book, known, complete=True)
            if (
                at := next((n for n in unsupported(book, clause, texts, known) if left[n]), None)
            ) is not None:
                raise Misread(at)
        except Misread as misread:
            # Under another reading of this sentence, those after it get a fresh chance.
            del left[misread.sentence][0]
            left[misread.sentence + 1 :] = [list(each) for each in possible[misread.sentence + 1 :]]
            continue
        read = {at for at, each in enumerate(left) if each}
        ties = [article.sentences for article in book.articles]
        acting = {at for at, _ in book.others}.union(*ties)
        declaring = (
            read
            - acting
            - {at for at, _, holding in book.holdings if holding.sort not in ("exists", "start")}
        )
        doubted = {
            at
            for unread in range(len(parts))
            if unread not in read | idle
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


def _idle(texts: Sequence[str], own: frozenset[str], possible: Sequence[list[Steps]]) -> set[int]:
    """The sentences that put no other in doubt, though they are not read."""
    idle = {at for at, text in enumerate(texts) if is_idle(text, own)}
    idle |= {at for at in range(1, len(texts)) if is_quip(texts[at], texts[at - 1], own)}
    units = units_in([each[:1] for at, each in enumerate(possible) if at not in idle])
    idle -= {at for at in idle if denies(texts[at], {stem(unit) for unit in units})}
    idle |= {*takewhile(lambda at: is_preamble(texts[at], texts[at + 1 :]), range(len(texts)))}
    return {at for at in idle if not classifies(texts[at], texts[at + 1 :])}


def _gather(texts: Sequence[str], left: Sequence[list[Steps]], idle: set[int], known: Known) -> Charter:
    counted = re.findall(
        rf"(?:[0-9]|\b(?:their|your|eir|no|any|an?|{NUMBER_WORD})) (\w+)", " ".join(texts).lower()
    )
    currencies = frozenset(singular(name.lower()) for name in known.currencies)
    book = Charter(currencies.union(map(singular, counted)), currencies)
    units = {stem(unit): unit for each in left if each for unit in units_in(each[0])}
    spoken = [*units.values()] or [POINTS] * ("points" in " ".join(texts).lower())
    book.referents.foretold = spoken[0] if len(spoken) == 1 else None
    for at, text in enumerate(texts):
        if not left[at]:
            if at not in idle:
                book.skip()
            continue
        try:
            book.add(at, text, left[at][0])
            write_clause(book, known, complete=False)
        except (Inexact, Misread):
            raise Misread(at) from None
    return book
