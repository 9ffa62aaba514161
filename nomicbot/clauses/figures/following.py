"""Follows a clause's figures through an amendment of its rule's prose."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from nomicbot.clauses.clause import Figure
from nomicbot.clauses.figures.prose import LONGEST_FIGURE, Prose, WordSpan, candidates
from nomicbot.clauses.figures.requoting import Followed, Places, rewritten
from nomicbot.clauses.literals import read_figure, split_list
from nomicbot.clauses.syntax.declarations import parse
from nomicbot.clauses.values import kind_of
from nomicbot.clauses.vocabulary import Vocabulary
from nomicbot.english.numbers import read_ordinal

_LONGEST_LIST = 2000
_LONGEST_DIFF = 1_000_000  # pairs of words
_MOST_TRIES = 5000


def follow(source: str, before_prose: str, after_prose: str, vocabulary: Vocabulary[Any]) -> Followed:
    """The clause after an amendment. Stale unless the edit lies within figures and keeps their types."""
    before, after = Prose(before_prose), Prose(after_prose)
    if before.words == after.words:
        return Followed(source, False, [])
    if timed := _by_the_clock(source, before_prose, after_prose):
        followed = follow(*timed, after_prose, vocabulary)
        if not followed.stale:
            return followed
    clause = parse(source, vocabulary)
    places = {figure: span for figure in clause.quoted if (span := before.locate(figure))}
    exact = _within_figures(places, before, after)
    moved = dict(_tracked(places, before, after)) if exact is None else exact
    for figure in clause.quoted:
        # Words that an earlier edit took away may have come back.
        if figure not in places and (span := after.locate(figure)):
            moved[figure] = span
    return rewritten(clause, moved, after, stale=exact is None or len(places) < len(clause.quoted))


def _by_the_clock(source: str, before: str, after: str) -> tuple[str, str] | None:
    """If "at the end of the third day" has gone from the prose, the clause and prose as if it was "3 days".

    The figure is then a duration, and can follow to "48 hours".
    """
    deadline = re.search(r"the end of the day of \((\w+ plus (\w+)) days\)", source)
    figure = deadline and re.search(rf'\bfigure {deadline[2]} is "(\w+)"', source)
    if not (deadline and figure) or len(re.findall(rf"\b{deadline[2]}\b", source)) > 2:
        return None
    phrase = re.compile(rf"at\s+the\s+end\s+of\s+the\s+{figure[1]}\s+day")
    if not phrase.search(before) or phrase.search(after):
        return None
    days = f"{read_ordinal(figure[1])} days"
    source = source.replace(deadline[0], deadline[1]).replace(figure[0], f'figure {deadline[2]} is "{days}"')
    return source, phrase.sub(days, before)


def _fits(figure: Figure, prose: Prose, span: WordSpan) -> bool:
    """Whether these words can take the figure's place."""
    if figure.kind not in ("list", "text"):
        reading = prose.read(span)
        return bool(reading and reading.kind == figure.kind and prose.widest(span, figure.kind) == span)
    # Anything reads as text, so new words must also look like the old: no new sentence, no long aside.
    text = prose.text(span)
    if re.search(r"[{}]|\bend clause\b", text, re.I) or not (reading := read_figure(text, figure.kind)):
        return False
    marks = set(re.findall(r"(?<!\bSt)[.!?:](?!\S)|[;(]" + "|," * (figure.kind == "text"), text))
    if any(mark not in figure.text for mark in marks):
        return False
    if figure.kind == "text":
        return len(text.split()) <= len(figure.text.split()) + 2
    old, new = (max(len(item.split()) for item in split_list(words)) for words in (figure.text, text))
    return new <= old + 2 and kind_of(reading.value[0]) == kind_of(figure.value[0])


def _within_figures(places: Places, before: Prose, after: Prose) -> Places | None:
    """The new places, if every word outside the figures is as it was."""
    outer: list[tuple[WordSpan, Figure]] = []
    for figure, span in sorted(places.items(), key=lambda pair: (pair[1][0], -pair[1][1])):
        if not outer or span[0] >= outer[-1][0][1]:
            outer.append((span, figure))
    edges = [0, *(edge for span, _ in outer for edge in span), len(before.words)]
    gaps = [before.words[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    if after.words[: len(gaps[0])] != gaps[0]:
        return None
    # For each point that the figures so far can reach, one way of getting there.
    reached: dict[int, list[WordSpan]] = {len(gaps[0]): []}
    tries = 0
    for (_, figure), gap in zip(outer, gaps[1:], strict=True):
        longest = _LONGEST_LIST if figure.kind in ("list", "text") else LONGEST_FIGURE
        earlier, reached = reached, {}
        for start, spans in earlier.items():
            for end in range(start + 1, min(start + longest, len(after.words)) + 1):
                falls_short = figure is outer[-1][1] and end + len(gap) < len(after.words)
                if not falls_short and after.words[end : end + len(gap)] == gap:
                    if (tries := tries + 1 + (end - start) // 2) > _MOST_TRIES:
                        return None
                    if _fits(figure, after, (start, end)):
                        reached.setdefault(end + len(gap), [*spans, (start, end)])
    if (spans := reached.get(len(after.words))) is None:  # type: ignore[assignment]
        return None
    moved: Places = {}
    for (old, _), new in zip(outer, spans, strict=True):
        for figure, span in places.items():
            if span == old and _fits(figure, after, new):
                moved[figure] = new
            elif old[0] <= span[0] < old[1] and len(inner := after.readings(figure.kind, new)) == 1:
                moved[figure] = inner[0]  # the "one" of "one week"
    return moved if len(moved) == len(places) else None


def _tracked(places: Places, before: Prose, after: Prose) -> Iterator[tuple[Figure, WordSpan]]:
    """The figures that can be followed through a wider edit."""
    kept = _kept_words(before.folded, after.folded)
    for figure, (start, end) in places.items():
        left = next((n for n in range(start - 1, -1, -1) if n in kept), None)
        right = next((n for n in range(end, len(before.words)) if n in kept), None)
        was = (0 if left is None else left + 1, len(before.words) if right is None else right)
        now = (0 if left is None else kept[left] + 1, len(after.words) if right is None else kept[right])
        same = after.occurrences(figure)
        if (
            figure.kind in ("list", "text")
            and was == (start, end)
            and now[0] < now[1]
            and _fits(figure, after, now)
        ):
            yield figure, now
        elif start in kept and (span := (kept[start], kept[start] + end - start)) in same:
            yield figure, span
        elif len(same) == 1 == len(before.occurrences(figure)) and same[0][0] not in kept.values():
            yield figure, same[0]
        else:
            old, new = candidates(figure, before, was), candidates(figure, after, now)
            if (start, end) in old and len(old) == len(new):
                yield figure, new[old.index((start, end))]


def _kept_words(before: list[str], after: list[str]) -> dict[int, int]:
    shortest = min(len(before), len(after))
    head = next((n for n in range(shortest) if before[n] != after[n]), shortest)
    tail = next((n for n in range(shortest - head) if before[-1 - n] != after[-1 - n]), shortest - head)
    kept = {n: n for n in range(head)} | {len(before) - n: len(after) - n for n in range(1, tail + 1)}
    old, new = before[head : len(before) - tail], after[head : len(after) - tail]
    if len(old) * len(new) <= _LONGEST_DIFF:
        for a, b, size in SequenceMatcher(None, old, new).get_matching_blocks():
            kept |= {head + a + n: head + b + n for n in range(size)}
    return kept
