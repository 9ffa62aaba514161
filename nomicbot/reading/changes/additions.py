"""Adds words to a rule, as part of a sentence, or as an item or paragraph of their own."""

import re
from itertools import pairwise

from nomicbot.english import layout
from nomicbot.english.layout import MARKER, Span
from nomicbot.english.text import shorten
from nomicbot.reading.changes.orders import ChangeOrder, RulePart
from nomicbot.reading.changes.places import locate
from nomicbot.reading.changes.renumbering import labels_like
from nomicbot.reading.changes.splicing import (
    CLINGS,
    check_size,
    check_whole,
    indented,
    without_own_stop,
)
from nomicbot.reading.changes.vocabulary import UnclearChange

_AFFIX = re.compile(r"e?s|e?d|ing|ly|un|non|re|(?:['’]s\b|[-/]\w).*|.*(?:\w[-/]|\()")


def add(text: str, order: ChangeOrder, new: str, within: Span, name: str) -> str:
    new = new.lstrip()
    unit = order.unit or (order.object.unit if order.object else "text")
    where = order.where or {"prepend": "start", "insert": ""}.get(order.verb, "end")
    if not where and not (order.within and order.within[0].unit == "list"):
        raise UnclearChange('It does not say where the text goes. Say "after", "before" or "at the end".')
    if order.anchors and not order.literal and _AFFIX.fullmatch(new):
        raise UnclearChange(f'"{shorten(new)}" may be part of a word. Replace the whole word instead.')
    beside = order.anchors[0] if order.anchors else order.within[0] if order.within else None
    runs_on = where == "end" and unit != "paragraph" and not MARKER.match(new)
    if not (order.where or beside) and (unit == "item" or MARKER.match(new)):
        within = _list_for_item(text, within, unit, order, name)
    elif beside and beside.unit == "paragraph" and runs_on and len(layout.blocks(text, within)) > 1:
        raise UnclearChange("It is not clear whether the text goes before or after the paragraph's list.")
    if where == "between":
        spans = [_between(text, order.anchors, within, name)]
    else:
        spans = locate(text, order.anchors[0], within, name) if order.anchors else [within]
    check_size(text, new, len(spans))
    ahead = where in ("before", "start")
    if order.anchors and not (ahead or order.literal):
        check_whole(text, spans[0], order.anchors[0], new)
    if where == "end" and beside and beside.unit == "sentence" and _continues(text, spans[0], new):
        stop = spans[0][1] - 1
        return text[:stop] + " " * new[0].isalpha() + new.removesuffix(".") + text[stop:]
    joins_list = unit == "text" and beside and beside.unit == "list" and not order.anchors
    if (unit == "item" or joins_list) and not MARKER.match(new):
        new = _marked(text, spans[0], ahead, order.relist) + new
    for span in reversed(spans):
        if unit == "break":
            at = span[not ahead]
            text = (text[:at].rstrip() + "\n\n" + text[at:].lstrip()).strip()
        else:
            words = new
            if order.anchors and new.endswith(".") and not new[0].isupper() and new[0] not in '.;,("':
                words = _mid_sentence(text, span[not ahead], new, order)
            text = _put(text, span, words, ahead, *_joint(text, span, words, ahead, unit, order, beside))
    return text


def _continues(text: str, sentence: Span, new: str) -> bool:
    """Whether words for the end of a sentence can only be more of it, and so go before its full stop."""
    plain_stop = re.search(r"[\w)]{2}\.$", text[slice(*sentence)]) and not text.endswith(
        "etc.", 0, sentence[1]
    )
    return bool(plain_stop and re.fullmatch(r"(?:[,;] |[a-z]{2,} )[^.!?]*[\w)]\.?", new))


def _marked(text: str, beside: Span, ahead: bool, relist: bool) -> str:
    """The marker for an item that comes without one: its neighbour's bullet, or the number after the last.

    Any number serves in a list that is to be numbered afresh.
    """
    whole = next(
        (span for span in layout.lists(text, (0, len(text))) if span[0] <= beside[0] < span[1]), None
    )
    items = layout.outermost(layout.items(text, whole)) if whole else []
    if not any(item.span[not ahead] == beside[not ahead] for item in items):
        return ""
    marker, labels = MARKER.match(text, items[-1].span[0]), [item.label or "" for item in items]
    follows_on = not ahead and beside[1] == items[-1].span[1] and labels == labels_like(labels)
    if not marker or (any(labels) and not (follows_on or relist)):
        raise UnclearChange("Give the new item its own bullet or number.")
    return marker[0].replace(labels[-1], labels_like([*labels, labels[-1]])[-1], 1)


def _mid_sentence(text: str, at: int, new: str, order: ChangeOrder) -> str:
    """Words that end in a full stop, as they should go in where a sentence runs on."""
    if MARKER.match(new):
        return new
    if text[at : at + 1].islower():
        raise UnclearChange(
            f'It is not clear whether the "." that ends "{shorten(new)}" belongs to the rule.'
        )
    return without_own_stop(text, at, new, order.object.quoted if order.object else None)


def _list_for_item(text: str, within: Span, unit: str, order: ChangeOrder, name: str) -> Span:
    """Where a list item goes when no place is given."""
    lists = layout.lists(text, within)
    if unit == "item" and len(lists) == 1:
        return lists[0]
    if lists and (unit == "item" or (order.verb == "add" and lists[-1][1] != within[1])):
        raise UnclearChange(f"It is not clear whether the item joins a list, or goes at the end of {name}.")
    return within


def _between(text: str, anchors: list[RulePart], within: Span, name: str) -> Span:
    """The first of two anchors that stand side by side."""
    lefts, rights = (
        locate(text, RulePart(quoted=a.quoted, every=True) if a.unit == "text" else a, within, name)
        for a in anchors
    )
    starts = {len(text[:start].rstrip()) for start, _ in rights}
    spans = [span for span in lefts if span[1] in starts]
    if len(spans) != 1:
        raise UnclearChange(
            f"The two stand side by side {'more than once' if spans else 'nowhere'} in {name}."
        )
    return spans[0]


def _joint(
    text: str, span: Span, new: str, ahead: bool, unit: str, order: ChangeOrder, beside: RulePart | None
) -> tuple[str, int]:
    """The white space that goes between the new text and its neighbour, and the new text's margin."""
    near = beside.unit if beside else "rule"
    listed = layout.items(text, (0, len(text))) if MARKER.match(new) else []
    touching = [item for item in listed if item.span[not ahead] == span[not ahead]]
    as_item = near == "list" or (near == "item" and order.anchors and (new[0].isdigit() or new[0].isupper()))
    if as_item and not MARKER.match(new) and unit not in ("paragraph", "sentence"):
        raise UnclearChange("Give the new item its own bullet or number.")
    if touching:
        numbered = new[0] not in "-*•+"
        item = next((i for i in touching if bool(i.label) == numbered), touching[0])
        tight = any(text[a.span[1] : b.span[0]].count("\n") == 1 for a, b in pairwise(listed))
        return ("\n" if tight else "\n\n"), item.indent
    rest = text[: span[0]] if ahead else text[span[1] :]
    at_edge = not rest.strip() or re.search(
        r"\n\s*\n\s*$" if ahead else r"^ *\n\s*\n", rest[-99:] if ahead else rest[:99]
    )
    set_off = order.object and order.object.quoted and order.object.quoted.form != "quotes"
    alone = (near == "rule" and "\n" in new and set_off) or (near == "paragraph" and order.anchors)
    if unit == "paragraph" or (
        at_edge and unit != "sentence" and (alone or MARKER.match(new) or "\n\n" in new)
    ):
        if not at_edge and not re.search(r"[.!?:][\"”')]?\s*$", text[: span[not ahead]][-99:]):
            raise UnclearChange("A new paragraph there would split a sentence.")
        return "\n\n", 0
    if unit in ("line", "item"):
        return "\n", layout.indent_at(text, span[0])
    return " ", layout.indent_at(text, span[0] if ahead else span[1] - 1)


def _put(text: str, span: Span, new: str, ahead: bool, joint: str, margin: int) -> str:
    at = span[not ahead]
    before, after = text[:at], text[at:]
    new = indented(new.lstrip(), margin)
    if joint != " ":
        gap = joint + " " * margin
        if ahead:
            lead = before if layout.starts_line(text, at) else before.rstrip() + gap
            return lead + new + gap + after
        return before + gap + new + (gap + after.lstrip() if after.partition("\n")[0].strip() else after)
    clings = new.startswith(CLINGS) and not new[1:2].isalnum()
    if before.rstrip().endswith(".") and not ahead and (clings or (new[0].islower() and new[1:2] != " ")):
        raise UnclearChange(
            f'"{shorten(new)}" would follow a full stop. Quote the words that it should follow.'
        )
    if new[-1] == "." and after.startswith("."):
        # The anchor left out its sentence's full stop, and the new sentence belongs after that.
        if not new[0].isupper():
            raise UnclearChange(f'"{shorten(new)}" would leave two full stops.')
        before, after = before + ".", after[1:]
    if clings:
        before, after = before.rstrip(), (" " if ahead else "") + after
    elif (
        before and not before[-1].isspace() and before[-1] not in "([" and not (ahead and before[-1] in '"“')
    ):
        before += " "
    return (
        before
        + new
        + (" " if after[:1].isalnum() or (ahead and not clings and not after.startswith(CLINGS)) else "")
        + after
    )
