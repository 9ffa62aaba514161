"""Finds a clause's figures in another wording of its rule."""

from typing import Any

from nomicbot.clauses.clause import Figure
from nomicbot.clauses.figures.prose import Prose, WordSpan, candidates, family
from nomicbot.clauses.figures.requoting import Followed, Places, rewritten
from nomicbot.clauses.literals import split_list
from nomicbot.clauses.syntax.declarations import parse
from nomicbot.clauses.values import order
from nomicbot.clauses.vocabulary import Vocabulary


def refit(source: str, own_prose: str, other_wording: str, vocabulary: Vocabulary[Any]) -> Followed:
    """The clause for another wording of the same rule. A figure with no clear place there is fixed."""
    clause, own, other = parse(source, vocabulary), Prose(own_prose), Prose(other_wording)
    moved: Places = {}
    for figure in clause.quoted:
        if spans := _same_value(figure, other):
            around = _neighbours(own, own.locate(figure))
            free = [span for span in spans if span not in moved.values()] or spans
            moved[figure] = max(free, key=lambda span: len(around & _neighbours(other, span)))
    lost = [figure for figure in clause.quoted if figure not in moved]
    for figure in lost:
        spans = [span for span in candidates(figure, other) if span not in moved.values()]
        if len(spans) == 1 and sum(rival.kind == figure.kind for rival in lost) == 1:
            moved[figure] = spans[0]
    return rewritten(clause, moved, other, stale=False, fix=True)


def _neighbours(prose: Prose, span: WordSpan | None) -> set[str]:
    return set(prose.folded[max(0, span[0] - 3) : span[1] + 3]) if span else set()


def _same_value(figure: Figure, prose: Prose) -> list[WordSpan]:
    if figure.kind == "text":
        return prose.occurrences(figure)
    if figure.kind == "list":
        ends = [span for item in split_list(figure.text) for span in prose.places(item, "text")]
        spans = [(a, b) for a in sorted({a for a, _ in ends})[:50] for b in sorted({b for _, b in ends})[:50]]
        return prose.occurrences(figure) or [
            span for span in spans if span[0] < span[1] and _items(prose.text(span)) == _items(figure.text)
        ]
    for kind in (figure.kind, *(("number", "ordinal") if family(figure.kind) == "number" else ())):
        spans = [
            span
            for span in candidates(figure, prose, kind=kind)
            if (reading := prose.read(span)) and reading.value == figure.value
        ]
        if spans:
            return spans
    return []


def _items(text: str) -> list[tuple[Any, ...]]:
    return sorted(order(item) for item in split_list(text))


def at_odds(source: str, prose: str, vocabulary: Vocabulary[Any]) -> list[tuple[str, str]]:
    """Each fixed figure that the prose lacks, with a figure of its kind there that the clause ignores."""
    clause, words = parse(source, vocabulary), Prose(prose)
    taken = {words.locate(figure) for figure in clause.quoted}
    return [
        (figure.text, words.text(spare[0]))
        for figure in clause.figures
        if figure.fixed and figure.kind not in ("text", "list") and not _same_value(figure, words)
        if (spare := [span for span in candidates(figure, words) if span not in taken])
    ]
