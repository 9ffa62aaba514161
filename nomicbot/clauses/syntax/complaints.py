"""Says why a clause cannot be read, in a player's words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from nomicbot.clauses.syntax.feeder import Feeder
from nomicbot.clauses.syntax.grammar import FIRST_SPELLING, KEYWORDS
from nomicbot.clauses.vocabulary import Vocabulary, Words
from nomicbot.english.spelling import did_you_mean
from nomicbot.english.text import listed

_STATEMENT = 'a statement such as "let" or "if"'
_GROUPS = {
    "NAME": "a value",
    "WORD": "a name",
    "LET": _STATEMENT,
    "FIGURE": 'a heading such as "when" or "to decide"',
    "TEXT_TAIL": '"}"',
}
_PUNCTUATION = [
    "_DOT", "_COLON", "_CLOSE", "_CLOSE_LIST", "_END_IF", "_END_FOR", "_END_WHILE", "IS", "_BE", "_TO", "_IN",
    "_THEN", "_ELSE", "_HAS", "_STARTING", "WHO", "_HELP",
]  # fmt: skip


def acceptable(feeder: Feeder) -> list[str]:
    """What could stand here."""
    wanted = [f'"{FIRST_SPELLING[terminal]}"' for terminal in _PUNCTUATION if feeder.accepts(terminal)]
    wanted += [words for terminal, words in _GROUPS.items() if feeder.accepts(terminal)]
    if feeder.accepts("TEXT") and not feeder.accepts("NAME"):
        wanted.append("a text in quotation marks, without braces")
    if feeder.accepts("ADD"):
        wanted.append('a word such as "is" or "plus"')
    elif feeder.accepts("_OF"):
        wanted.append('"of"')
    return wanted


def complaint(
    keys: Words,
    at: int,
    expected: Sequence[str],
    bound: Iterable[Words],
    vocabularies: Sequence[Vocabulary[Any]],
) -> str:
    """What was expected at `keys[at]`, and a known phrase that the words there nearly spell."""
    if keys[at] in ("<", ">", "=", "!", "≥", "≤"):
        return 'Write comparisons in words: "is", "is not", "is at least", "is less than".'
    problem = f"Expected {listed(dict.fromkeys(expected), 'or')}."
    known = {*map(" ".join, bound), *_known_phrases(vocabularies)}
    for start, end in ((at - 2, at + 1), (at - 1, at + 1), (at, at + 2), (at, at + 1)):
        words = keys[max(start, 0) : end]
        near = [phrase for phrase in known if phrase.count(" ") == len(words) - 1]
        if " ".join(words) in known:
            break
        if re.fullmatch(r"[\w ]+", " ".join(words)) and (hint := did_you_mean(" ".join(words), near)):
            return problem + hint
    verbs = sorted({verb for words in vocabularies for verb in words.effects})
    if verbs and _STATEMENT in expected:
        return f"{problem} An effect begins with {listed(verbs, 'or')}."
    return problem


def _known_phrases(vocabularies: Iterable[Vocabulary[Any]]) -> Iterator[str]:
    yield from (" ".join(row[0]) for rows in KEYWORDS.values() for row in rows)
    for words in vocabularies:
        yield from words.effects
        yield from (name for name in words.properties if " " in name)
        for phrases in words.facts.values():
            yield from (" ".join(phrase.parts[0]) for phrase in phrases)
