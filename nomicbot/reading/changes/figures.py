"""Figures in a rule's text: which one a proposal means, and how the new one reads in its place."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from nomicbot.english.layout import MARKER, Span, starts_line
from nomicbot.english.numbers import NUMBER_WORD, ORDINAL_WORD, ordinal_in_words, read_number, read_ordinal
from nomicbot.reading.changes.vocabulary import UnclearChange, regex
from nomicbot.reading.engine.page import vocabulary

# A whole figure, so that "10" is not found in "10:30", nor "five" in "twenty-five".
FIGURE = (
    r"(?<![\w-])-?[0-9]{1,9}(?:[.,:/][0-9]{1,9}){0,3}(?:st|nd|rd|th|%)?(?!\w)"
    rf"|\b(?:{NUMBER_WORD}[-\s](?:(?<=dred )and )?){{0,5}}"
    rf"(?:{NUMBER_WORD}|(?:{ORDINAL_WORD}|quarter(?<=\squarter))s?\b|half\b)"
)
_UNITS = vocabulary("point vote player proposal minute hour day week month year turn round")
LINKS = vocabulary(
    """to with by for from in of on at and or instead rather not become becomes should if unless when but only
    except because everywhere throughout wherever please rule rules is are each per a"""
)
_MINUTES = {"minute": 1, "hour": 60, "day": 24 * 60, "week": 7 * 24 * 60}
_ALIKE = {"point": "scor", "victory": "win", "won": "win", "pas": "adopt", "dic": "die", "proposal": "propo"}


class WrittenFigure(NamedTuple):
    """A figure as it stands in a text."""

    span: Span
    words: str
    value: Fraction | str
    ordinal: bool
    measure: str  # The word after it, as "days".
    end: int  # With the measure.


def stem(word: str) -> str:
    """What "vote", "votes", "voters" and "voting" have in common."""
    word = word.lower().removesuffix("'s").removesuffix("s")
    short = re.sub(r"(?<=\w{3})(?:(?<=(\w))\1)?(?:e?ment|ing|ion|ed|er|ly|e)$", "", word)
    return _ALIKE.get(short, short).removesuffix("s")


def stems(text: str) -> set[str]:
    """The stems of all the words of a text."""
    return set(map(stem, re.findall(r"[\w']+", text)))


def is_unit(word: str) -> bool:
    """Whether a word is one of the things that rules usually count, such as "days"."""
    return word.removesuffix("s") in _UNITS


def span_of(figure: WrittenFigure) -> Fraction | None:
    """The minutes in a figure that is a length of time."""
    minutes = _MINUTES.get(figure.measure.lower().removesuffix("s"))
    return figure.value * minutes if minutes and isinstance(figure.value, Fraction) else None


def ends_range(text: str, figure: WrittenFigure) -> bool:
    """Whether a figure is either end of a range such as "one to six"."""
    return any(
        text[first.span[1] : last.span[0]].strip() in ("to", "-", "and") and figure in (first, last)
        for first, last in pairwise(figures_in(text))
    )


def lead_up(text: str, figure: WrittenFigure) -> str:
    """Its sentence up to a figure, from any earlier amount of the same thing: ", wands for "."""
    start = max(0, figure.span[0] - 400)
    for other in figures_in(text, (start, figure.span[0])):
        start = other.end if stem(other.measure) == stem(figure.measure) else start
    return " ".join(re.split(r"[.!?;]\s", text[start : figure.span[0]])[-1].split()) + " "


def priced(text: str, figure: WrittenFigure) -> set[str]:
    """The stems that tell what a figure is the price of. What a player sells for is no price."""
    lead = lead_up(text, figure)
    sentence = re.split(r"[.!?;]\s", text[max(0, figure.span[0] - 400) : figure.span[0]])[-1]
    deals = regex(r"\b(?:(?:may|can|players?)\s+sell|buy|bought|purchas|sell|sold|cost|price)").findall(
        sentence
    )
    sold = deals and len(deals[-1].split()) == 1 and regex(r"\b(?:for|costs?|at|is|are) $").search(lead)
    return stems(f"{lead} {figure.measure}") if sold else set()


def figures_in(text: str, within: Span | None = None) -> Iterator[WrittenFigure]:
    """All but those that number a list item or cite a rule."""
    for found in regex(FIGURE).finditer(text, *(within or (0, len(text)))):
        at, words = found.start(), " ".join(found[0].split())
        if (starts_line(text, at) and MARKER.match(text, at)) or regex(r"\brules? +#?$").search(
            text[max(0, at - 16) : at]
        ):
            continue
        number = read_number(words)
        value = read_ordinal(words) if number is None else number
        after = regex(r"[-\s]+([a-z]+)").match(text, found.end())
        measure, end = (after[1], after.end()) if after and after[1] not in LINKS else ("", found.end())
        yield WrittenFigure(
            found.span(), words, words if value is None else Fraction(value), number is None, measure, end
        )


def alike(text: str, old: WrittenFigure, measure: str, within: Span | None = None) -> list[WrittenFigure]:
    """The figures that a proposal's "100" or "3 days" may mean. The latter is also "the third day"."""
    same = [figure for figure in figures_in(text, within) if figure.value == old.value]
    if measured := [figure for figure in same if measure and stem(figure.measure) == stem(measure)]:
        return measured
    same = [figure for figure in same if figure.ordinal == old.ordinal]
    if not measure:
        return same
    # As in "a score of 100", for "100 points".
    spoken_of = stem(measure) in stems(text)
    return [figure for figure in same if spoken_of and not figure.measure]


def find_figure(text: str, words: str, measure: str, nth: int | None, within: Span, name: str) -> Span:
    old = next(figures_in(words))
    found = alike(text, old, measure, within)
    shown = f'"{words} {measure}"' if measure else f'"{words}"'
    if not found:
        raise UnclearChange(f"{shown} is not in {name}.")
    if len(found) > 1 and not (nth and 0 < nth <= len(found)):
        raise UnclearChange(
            f"{shown} is in {name} more than once. Quote the words around the one that you mean."
        )
    figure = found[(nth or 1) - 1] if len(found) > 1 else found[0]
    # Where nothing else confirms the place, the spelling must agree.
    if not (nth or measure) and figure.words.lower() != words.lower():
        raise UnclearChange(
            f'{shown} is not in {name}. The nearest text is "{text[figure.span[0] : figure.end]}".'
        )
    return figure.span


def restate(text: str, span: Span, words: str) -> tuple[Span, str]:
    """What to replace, and with what, so that "the third day" and "one week" stay good English."""
    old = next(figures_in(text, (span[0], len(text))))
    new = next(figures_in(words))
    by_the_day = regex(r"at +the +end +of +the +$").search(text, max(0, span[0] - 40), span[0])
    if by_the_day and span_of(new) and regex(r" +(?:after|from)\b").match(text, old.end):
        return (by_the_day.start(), old.end), words  # "48 hours" do not last to the end of a day.
    if new.measure and (old.ordinal or not old.measure):
        raise UnclearChange(f'"{words}" does not fit where "{text[span[0] : old.end]}" stands.')
    if new.measure:
        return (span[0], old.end), words
    if old.ordinal and not new.ordinal:
        if not isinstance(new.value, Fraction) or new.value.denominator > 1 or new.value < 1:
            raise UnclearChange(f'"{words}" does not fit where "{text[span[0] : old.end]}" stands.')
        return span, ordinal_in_words(int(new.value))
    unit = old.measure.removesuffix("s")
    if unit in _UNITS and not old.ordinal and (old.value == 1) != (new.value == 1) and text[span[1]] != "-":
        return (span[0], old.end), f"{words} {unit}{'s' * (new.value != 1)}"
    return span, words
