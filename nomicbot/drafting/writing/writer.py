"""Writes all that a rule lays down as one clause."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from nomicbot.drafting.gathering.charter import Charter
from nomicbot.drafting.known import Known
from nomicbot.drafting.meaning import (
    GAME,
    ZERO,
    Aside,
    Formula,
    Inexact,
    Unit,
    mentions,
    stem,
)
from nomicbot.drafting.writing.adjustments import adjusted
from nomicbot.drafting.writing.blocks import Blocks
from nomicbot.drafting.writing.rulings import Rulings
from nomicbot.drafting.writing.statements import Lines

_TERMS = {"start": "starting at", "floor": "never below", "cap": "never above"}


class Misread(Exception):
    """The reading of this sentence cannot be written."""

    def __init__(self, sentence: int) -> None:
        self.sentence = sentence


@contextmanager
def _blaming(sentence: int) -> Iterator[None]:
    try:
        yield
    except Inexact:
        raise Misread(sentence) from None


def write_clause(book: Charter, known: Known, complete: bool) -> str:
    """Raises Misread. Unless the rule is `complete`, what a later sentence may supply is not asked for."""
    if complete and book.unspent:
        raise Misread(max(book.unspent))
    writer, lines = Blocks(book, known, complete), []
    writer.rations = []
    rulings = Rulings(writer, book.others)
    for article in adjusted(book.articles):
        with _blaming(max(article.sentences)):
            if not rulings.takes(article) and (complete or article.occasion.kind != "game state"):
                lines += writer.article(article)
    for n, decree in rulings.in_order():
        with _blaming(n):
            lines += rulings.answer(decree)
    for n, each in rulings.precedence:
        with _blaming(n):
            lines += rulings.rank(each, lines)
    text = "\n".join([*_declarations(writer), *lines, *writer.helpers])
    said_before = {f'currency "{name}".' for name in known.currencies}
    for n, aside in book.others if complete else ():
        if isinstance(aside, Aside) and not re.search(aside.pattern, text):
            raise Misread(n)
        # Alone, "Coins cannot be given away" is about other rules' moves, which no draft can stop.
        if isinstance(aside, Aside) and all(line.lower() in said_before for line in text.splitlines()):
            raise Misread(n)
    return text


def _declarations(writer: Blocks) -> Lines:
    terms: dict[str, dict[str, str]] = {}
    lines = []
    for n, who, holding in writer.book.holdings:
        with _blaming(n):
            uses = [unit for unit in writer.units if stem(unit) == stem(holding.unit)]
            idle = len(uses) < 2 or (
                holding.unit.single and any(unit.word.lower() != stem(unit) for unit in uses)
            )
            if (
                writer.complete
                and idle
                and (holding.amount == Formula("@bare") or holding.sort == "means")
                and " " not in holding.unit.word[:4]
                and not mentions([p.steps for p in writer.book.articles], "@opening")
            ):
                raise Inexact
            if writer.complete and holding.unit.word.startswith("is ") and not writer.is_called(holding.unit):
                raise Inexact  # It may have been meant to govern the next sentence.
            if holding.sort == "means" or (who == GAME and holding.sort == "exists"):
                continue
            if who == GAME and holding.sort == "start":
                if any(stem(Unit(name)) == stem(holding.unit) for name in writer.used):
                    raise Inexact  # Some step took the game's figure for each player's own.
                lines.append(
                    f"attribute {writer.attribute(holding.unit, 'the game')} of the game starting at"
                    f" {(holding.amount or ZERO).form}."
                )
                continue
            if who == GAME or writer.attribute(holding.unit, ""):
                raise Inexact
            found = terms.setdefault(writer.currency(holding.unit), {})
            if (
                holding.sort in _TERMS
                and holding.amount
                and found.setdefault(holding.sort, holding.amount.form) != holding.amount.form
            ):
                raise Inexact
    for name in writer.used:
        terms.setdefault(name, {})
    said = {
        name: "".join(
            f" {words} {found[sort]}"
            for sort, words in _TERMS.items()
            if sort in found and (sort, found[sort]) != ("start", "0")
        )
        for name, found in terms.items()
    }
    return [
        f'currency "{name}"{words}.' for name, words in said.items() if words or name in writer.used
    ] + lines
