"""Rewrites a clause so that its figures quote their new places in the prose."""

from typing import NamedTuple

from nomicbot.clauses.clause import Clause, Figure
from nomicbot.clauses.errors import ClauseError
from nomicbot.clauses.figures.prose import Prose, WordSpan
from nomicbot.clauses.syntax.declarations import parse
from nomicbot.english.numbers import ordinal_in_words

Places = dict[Figure, WordSpan]


class Followed(NamedTuple):
    """A clause, rewritten to fit new prose."""

    source: str
    stale: bool
    changed: list[tuple[str, str, str]]  # a figure's name, its old words and its new words


def rewritten(clause: Clause, moved: Places, prose: Prose, stale: bool, fix: bool = False) -> Followed:
    """The clause with its figures moved. One with no place makes it stale or, with `fix`, is fixed."""
    source = clause.source
    changed: list[tuple[str, str, str]] = []
    for figure in reversed(clause.quoted):
        span = moved.get(figure)
        if not span or span not in (spans := prose.places(text := prose.text(span), figure.kind)):
            if fix:
                source = _requoted(source, figure, figure.text, "fixed at")
            stale = stale or not fix
            continue
        occurrence = spans.index(span) + 1 if len(spans) > 1 else None
        if text.casefold() != figure.text.casefold():
            changed.insert(0, (figure.name, figure.text, text))
        elif occurrence == figure.occurrence:
            continue
        source = _requoted(source, figure, text, occurrence=occurrence)
    try:
        if source != clause.source:
            parse(source, clause.vocabulary)
    except ClauseError:
        # The new figure is of the right type but cannot be used, such as a period of one minute.
        return Followed(clause.source, True, [])
    return Followed(source, stale, changed)


def _requoted(source: str, figure: Figure, text: str, lead: str = "", occurrence: int | None = None) -> str:
    words = [ordinal_in_words(occurrence)] if occurrence else []
    words += [figure.kind] * (figure.kind in ("list", "text"))
    quoted = " ".join(["", *lead.split(), *["the"] * bool(words), *words, f'"{text}"'])
    return source[: figure.span[0]] + quoted + source[figure.span[1] :]
