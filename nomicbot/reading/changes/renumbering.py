"""Puts the labels of a list within a rule in order."""

from nomicbot.english import layout
from nomicbot.english.layout import Span
from nomicbot.english.numbers import read_roman, roman
from nomicbot.reading.changes.orders import RulePart
from nomicbot.reading.changes.places import locate
from nomicbot.reading.changes.vocabulary import UnclearChange


def renumbered(text: str, which: RulePart | None, name: str, earlier: str = "") -> str:
    """The text with a list's labels in order: the one named, or else the one that is out of order."""
    whole = (0, len(text))
    spans = (
        locate(text, which, whole, name)
        if which and (which.nth or which.quoted)
        else layout.lists(text, whole)
    )
    # Lists that an edit has not touched are none of its business.
    touched = [span for span in spans if text[slice(*span)] not in earlier] or spans
    results = {text} | {_in_order(text, span) for span in touched}
    if len(results) > 2 or not spans:
        raise UnclearChange(f"It is not clear which list of {name} is to be renumbered.")
    return max(results, key=lambda result: result != text)


def _in_order(text: str, span: Span) -> str:
    items = layout.outermost(layout.items(text, span))
    labels = [item.label or "" for item in items]
    for item in items:
        nested = [each.label or "" for each in layout.outermost(layout.items(text, item.span)[1:])]
        if any(nested) and nested != labels_like(nested):
            raise UnclearChange("A list within a list would have to be renumbered. Quote the new numbers.")
    for item, label in reversed(list(zip(items, labels_like(labels), strict=True))):
        text = text[: item.span[0]] + text[item.span[0] :].replace(item.label or "", label, 1)
    return text


def labels_like(labels: list[str]) -> list[str]:
    """As many labels of the same kind, in order."""
    count = range(len(labels))
    if all(label.isdecimal() for label in labels):
        return [str(n + (labels[0] != "0")) for n in count]
    if all(label.isalpha() for label in labels):
        romans = all(read_roman(label.upper()) for label in labels) and labels[0].lower() in ("i", "ii")
        fresh = [roman(n + 1) if romans else chr(ord("A") + n) for n in count]
        return [label if labels[0].isupper() else label.lower() for label in fresh]
    if any(labels):
        raise UnclearChange("The list's items are not all numbered in one way.")
    return labels
