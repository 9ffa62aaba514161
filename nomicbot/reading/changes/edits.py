"""Carries out one edit on one rule's text, keeping its paragraphs and lists in shape."""

from nomicbot.english import layout
from nomicbot.english.layout import MARKER, Span
from nomicbot.reading.changes.additions import add
from nomicbot.reading.changes.figures import restate
from nomicbot.reading.changes.orders import ADDING, ChangeOrder, RulePart
from nomicbot.reading.changes.places import locate
from nomicbot.reading.changes.splicing import (
    CLINGS,
    check_punctuation,
    check_size,
    check_stop_stays,
    check_whole,
    indented,
    with_its_stop,
    without_own_stop,
)
from nomicbot.reading.changes.vocabulary import UnclearChange


def edit(text: str, order: ChangeOrder, new: str, name: str) -> str:
    """The text after the edit. `new` is the text to put in, and `name` is how to speak of the rule."""
    edited = _edit(text, order, new, name)
    if not order.literal:
        check_punctuation(text, edited, new, name)
    return edited


def _edit(text: str, order: ChangeOrder, new: str, name: str) -> str:
    within = layout.trimmed(text, 0, len(text))
    sought = order.anchors if order.verb in ADDING or not order.object else [order.object]
    if any(part.test == "defines" for part in order.within + sought) and not any(
        part.quoted and part.test != "defines" for part in sought
    ):
        raise UnclearChange("It is not clear where the definition begins and ends. Quote its words.")
    for scope in reversed(order.within):
        within, *others = locate(text, scope, within, name)
        if others:
            raise UnclearChange("Name one place at a time.")
    if order.within:
        name = f"that part of {name}"
    if order.verb in ADDING:
        return add(text, order, new, within, name)
    target = order.object
    if order.where and not target:
        raise UnclearChange("It does not say which words are to go. To add words, write: append.")
    spans = _targets(text, order, target, within, name) if target else [within]
    check_size(text, new, len(spans))
    by_words = target and (target.quoted or target.unit == "word")
    for span in reversed(spans):
        if target and not order.literal:
            check_whole(text, span, target, new)
        if target and (target.test != "reads" or not target.quoted):
            span = _extent(text, span, target, new)
        elif target and not new:
            span = _with_marker(text, span)
        words = new
        if target and target.quoted and target.quoted.form == "figure":
            span, words = restate(text, span, new)
        elif by_words and new and not order.literal and text[span[1] - 1] != new[-1]:
            words = without_own_stop(text, span[1], new, order.new.quoted if order.new else None)
        if not order.literal:
            check_stop_stays(text, span, words, name)
        text = _replace(text, span, words) if new else _delete(text, with_its_stop(text, span))
    return text


def _targets(text: str, order: ChangeOrder, target: RulePart, within: Span, name: str) -> list[Span]:
    if not order.where:
        return locate(text, target, within, name)
    # 'Delete "x" after "y"' means the one that stands right there.
    point = _point(text, order, within, name)
    spans = locate(
        text, RulePart(quoted=target.quoted, every=True) if target.quoted else target, within, name
    )
    if order.where in ("after", "start"):
        spans = [span for span in spans if span[0] >= point and not text[point : span[0]].strip()]
    else:
        spans = [span for span in spans if span[1] <= point and not text[span[1] : point].strip(" \n.")]
    if len(spans) != 1:
        raise UnclearChange(f"The text is not at that place in {name}.")
    return spans


def _point(text: str, order: ChangeOrder, within: Span, name: str) -> int:
    if order.where == "between":
        raise UnclearChange("Quote the words to change together with their neighbours.")
    span = locate(text, order.anchors[0], within, name)[0] if order.anchors else within
    return span[order.where in ("after", "end")]


def _extent(text: str, span: Span, target: RulePart, new: str) -> Span:
    """Settles whether a paragraph includes its list, and whether an item includes its marker."""
    parts = layout.blocks(text, span)
    if target.unit == "paragraph" and target.count == 1 and len(parts) > 1 and not target.with_list:
        if MARKER.match(new) and not MARKER.match(text, span[0]):
            raise UnclearChange("It is not clear whether the paragraph is meant, or an item of its list.")
        if new.endswith(":") and text[parts[0][1] - 1] == ":":
            return parts[0]
        if text[parts[0][1] - 1] != ":" and not layout.items(new, (0, len(new))):
            raise UnclearChange(
                'It is not clear whether the paragraph includes the list after it. Say "including the list".'
            )
    marker = MARKER.match(text, span[0])
    if new and marker and target.unit in ("item", "subitem") and not MARKER.match(new):
        return marker.end(), span[1]
    return span


def _with_marker(text: str, span: Span) -> Span:
    """An item whose every word is to go takes its bullet or number with it."""
    for item in layout.items(text, (0, len(text))):
        marker = MARKER.match(text, item.span[0])
        if marker and marker.end() == span[0] and text[span[1] : item.span[1]] in ("", ".", ";"):
            return item.span
    return span


def _replace(text: str, span: Span, new: str) -> str:
    start, end = span
    before = text[:start]
    if new.startswith(CLINGS) and not new[1:2].isalnum() and not text.startswith(CLINGS, start):
        before = before.rstrip()
    elif text.startswith(CLINGS, start) and new[0].isalnum() and before[-1:].isalnum():
        before += " "
    gap = " " if new[-1].isalnum() and text[end : end + 1].isalnum() else ""
    return before + indented(new.lstrip(), layout.indent_at(text, start)) + gap + text[end:]


def _delete(text: str, span: Span) -> str:
    before, after = text[: span[0]].rstrip(), text[span[1] :].lstrip()
    left, right = text[len(before) : span[0]], text[span[1] : len(text) - len(after)]
    if not before or not after:
        return before + after
    if "\n" in right and right.count("\n") >= left.count("\n"):
        gap = right
    elif "\n" in left and "\n" in right:
        gap = "\n" * left.count("\n") + right.rpartition("\n")[2]
    elif (after.startswith(CLINGS) and not right) or (before.endswith(("(", "[")) and not left):
        gap = ""
    else:
        gap = left or right
    return before + gap + after
