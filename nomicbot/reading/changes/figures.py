"""Finds the one figure in a rule that an author means by an unquoted "100", "two" or "third"."""

import re

from nomicbot.english.numbers import NUMBER_WORDS, ORDINAL_WORD, read_ordinal, read_whole
from nomicbot.reading.changes import layout
from nomicbot.reading.changes.layout import MARKER, Span
from nomicbot.reading.changes.words import Doubt, pattern

_WORD = rf"(?:{'|'.join(sorted(NUMBER_WORDS - {'and', 'a'}))})\b"
# A whole figure, so that "10" is not found in "10:30", nor "five" in "twenty-five".
FIGURE = (
    r"(?<![\w-])-?[0-9]{1,9}(?:[.,:/][0-9]{1,9}){0,3}(?:st|nd|rd|th)?(?!\w)"
    rf"|\b(?:{_WORD}[-\s](?:(?<=dred )and )?){{0,5}}(?:{_WORD}|(?:{ORDINAL_WORD})\b)"
)


def worth(figure: str) -> tuple[int | str, bool]:
    """What a figure stands for however it is spelt, and whether it is an ordinal."""
    figure = " ".join(figure.lower().split())
    if (whole := read_whole(figure)) is not None:
        return whole, False
    return read_ordinal(figure) or figure, True


def find_figure(text: str, figure: str, measure: str, within: Span, name: str) -> Span:
    """`measure` is the word that the author put after the figure, as in "third day"."""
    spans = [
        found.span()
        for found in pattern(FIGURE).finditer(text, *within)
        if worth(found[0]) == worth(figure) and not _is_label(text, found.start())
    ]
    shown = f'"{figure} {measure}"' if measure else f'"{figure}"'
    measured = [s for s in spans if measure and pattern(rf"[-\s]+{measure}\b").match(text, s[1])]
    if not measured and len(spans) == 1:
        start, end = spans[0]
        # Nothing else confirms the place, so the spelling must agree and no other measure may follow.
        if text[start:end].lower() != figure.lower() or (measure and re.match(r"[-\s]*\w|%", text[end:])):
            near = " ".join(text[start : end + 40].split()[:3])
            raise Doubt(f'{shown} is not in {name}. The nearest text is "{near}".')
    spans = measured or spans
    if not spans:
        raise Doubt(f"{shown} is not in {name}.")
    if len(spans) > 1:
        raise Doubt(f'"{figure}" is in {name} more than once. Quote the words around the one that you mean.')
    return spans[0]


def _is_label(text: str, at: int) -> bool:
    """Whether the figure numbers a list item or cites a rule."""
    return bool(
        (layout.starts_line(text, at) and MARKER.match(text, at))
        or pattern(r"\brules?\s+#?$").search(text[max(0, at - 16) : at])
    )
