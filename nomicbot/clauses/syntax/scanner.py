"""Cuts a clause into lexemes. White space, notes, articles and the style of quotation marks end here."""

import re
from typing import NamedTuple

from nomicbot.clauses.errors import ClauseError
from nomicbot.clauses.meter import MAX_SOURCE
from nomicbot.clauses.vocabulary import ARTICLES, WORD
from nomicbot.english.text import straighten

_LEXEME = re.compile(
    rf"(?P<word>{WORD})|(?P<clock>[0-9]{{1,2}}:[0-9][0-9])|(?P<number>[0-9]+(?:\.[0-9]+)?)|(?P<mark>\S)"
)
_NOTE = re.compile(r"note\s*:", re.I)
_END_NOTE = re.compile(r"\bend\s+note\b(\s*\.)?", re.I)
_TEXT = re.compile(r'([^"{}]*)(["{}]|\Z)')
_SPACE = re.compile(r"\s+")

# Words and marks that carry on from a finished value. Whatever stands before one is a whole name.
CONNECTIVES = frozenset([
    "and", "or", "is", "in", "be", "to", "plus", "minus", "times", "divided", "mod", "contains", "does",
    "where", "then", "else", "because", "has", "have", "descending",
    ".", ",", ":", ")", "]", "}", "+", "-", "*", "/", "",
])  # fmt: skip


class Lexeme(NamedTuple):
    """A word, number, mark or text, with its place in the source."""

    kind: str  # word, number, clock, mark, end, or one of the kinds of text below
    key: str  # what phrases are matched against
    at: int
    end: int
    text: str = ""


# A text with holes comes as TEXT_HEAD, the first hole's lexemes, TEXT_MIDDLE ... TEXT_TAIL.
_TEXT_KINDS = {'""': "TEXT", '"{': "TEXT_HEAD", "}{": "TEXT_MIDDLE", '}"': "TEXT_TAIL"}


def scan(source: str) -> list[Lexeme]:
    if len(source) > MAX_SOURCE:
        raise ClauseError(f"A clause may have {MAX_SOURCE:,} characters, and this one has {len(source):,}.")
    plain = straighten(source)
    lexemes: list[Lexeme] = []
    at = holes = 0
    while match := _LEXEME.search(plain, at):
        key, (start, at) = match[0].casefold(), match.span()
        if key == "note" and _NOTE.match(plain, start) and (not lexemes or lexemes[-1].key in ".:,"):
            if not (end := _END_NOTE.search(plain, at)):
                raise ClauseError('This note needs "End note." after it.').at(source, start)
            at = end.end()
        elif key == '"' or (key == "}" and holes):
            text = _TEXT.match(plain, at)
            assert text
            if not (kind := _TEXT_KINDS.get(key + text[2])):
                problem = 'a "}" without a "{"' if text[2] else "no closing quotation mark"
                raise ClauseError(f"This text has {problem}.").at(source, start)
            holes += (text[2] == "{") - (key == "}")
            at = text.end()
            lexemes.append(Lexeme(kind, key, start, at, _SPACE.sub(" ", text[1])))
        else:
            lexemes.append(Lexeme(match.lastgroup or "mark", key, start, at))
    # The last full stop is easily lost before "End clause."
    if lexemes and lexemes[-1].key not in (".", ":"):
        lexemes.append(Lexeme("mark", ".", len(source), len(source)))
    lexemes.append(Lexeme("end", "", len(source), len(source)))
    return [
        lexeme
        for n, lexeme in enumerate(lexemes)
        if lexeme.key not in ARTICLES or (lexeme.key == "a" and lexemes[n + 1].key in CONNECTIVES)
    ]
