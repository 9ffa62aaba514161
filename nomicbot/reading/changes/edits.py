"""Carries out one edit on one rule's text, keeping its paragraphs and lists in shape."""

import re
from itertools import pairwise

from nomicbot.english import layout
from nomicbot.english.layout import MARKER, Span
from nomicbot.english.numbers import read_roman, roman
from nomicbot.english.text import shorten
from nomicbot.reading.changes.figures import restate
from nomicbot.reading.changes.orders import ADDING, ChangeOrder, RulePart
from nomicbot.reading.changes.places import locate
from nomicbot.reading.changes.skeleton import Quoted
from nomicbot.reading.changes.vocabulary import UnclearChange

LONGEST_RULE = 200_000
_MOST_PLACES = 200
_CLINGS = tuple(",.;:!?)]")
_GARBLED = re.compile(
    r"(?<!\.)\.\.(?!\.)|[,;] ?[,;.](?![.\w])|\.\)\.|(?:\A|\n\n) {0,40}[.,;]\s"
    # An item with nothing in it, or with two markers.
    r"|(?m:^ {0,40}(?:(?:\(?\w[.)]|[-*•+])$|(?:[-*•+] +[-*•+]|[0-9]+[.)] +[0-9]+[.)]) ))"
)
_AFFIX = re.compile(r"e?s|e?d|ing|ly|un|non|re|(?:['’]s\b|[-/]\w).*|.*(?:\w[-/]|\()")
_CLOSED = re.compile(r"""[.!?:;,]["'”’)\]]*$""")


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
        return _add(text, order, new, within, name)
    target = order.object
    if order.where and not target:
        raise UnclearChange("It does not say which words are to go. To add words, write: append.")
    spans = _targets(text, order, target, within, name) if target else [within]
    _check_size(text, new, len(spans))
    by_words = target and (target.quoted or target.unit == "word")
    for span in reversed(spans):
        if target and not order.literal:
            _check_whole(text, span, target, new)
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
        if any(nested) and nested != _labels_like(nested):
            raise UnclearChange("A list within a list would have to be renumbered. Quote the new numbers.")
    for item, label in reversed(list(zip(items, _labels_like(labels), strict=True))):
        text = text[: item.span[0]] + text[item.span[0] :].replace(item.label or "", label, 1)
    return text


def _labels_like(labels: list[str]) -> list[str]:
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


def _check_size(text: str, new: str, times: int) -> None:
    if len(text) + times * len(new) > LONGEST_RULE:
        raise UnclearChange(f"A rule can be at most {LONGEST_RULE:,} characters long.")
    if times > _MOST_PLACES:
        raise UnclearChange(f"One instruction can change at most {_MOST_PLACES} places in a rule.")


def _check_whole(text: str, span: Span, piece: RulePart, new: str) -> None:
    """A paragraph, sentence or item may have been quoted by its first words alone."""
    quoted = piece.quoted and piece.test == "reads" and piece.unit in ("paragraph", "sentence", "item")
    runs_on = re.match(r",?\s+[a-z]{2}", text[span[1] : span[1] + 40]) and text[span[1] - 1].isalnum()
    if quoted and runs_on and _opens_sentence(text, span[0]) and new[-1:] in ("", "."):
        raise UnclearChange(f'The {piece.unit} goes on after those words. Say "the {piece.unit} beginning".')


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


def _indented(new: str, width: int) -> str:
    return re.sub(r"\n(?=.)", "\n" + " " * width, new)


def _replace(text: str, span: Span, new: str) -> str:
    start, end = span
    before = text[:start]
    if new.startswith(_CLINGS) and not new[1:2].isalnum() and not text.startswith(_CLINGS, start):
        before = before.rstrip()
    elif text.startswith(_CLINGS, start) and new[0].isalnum() and before[-1:].isalnum():
        before += " "
    gap = " " if new[-1].isalnum() and text[end : end + 1].isalnum() else ""
    return before + _indented(new.lstrip(), layout.indent_at(text, start)) + gap + text[end:]


def _delete(text: str, span: Span) -> str:
    before, after = text[: span[0]].rstrip(), text[span[1] :].lstrip()
    left, right = text[len(before) : span[0]], text[span[1] : len(text) - len(after)]
    if not before or not after:
        return before + after
    if "\n" in right and right.count("\n") >= left.count("\n"):
        gap = right
    elif "\n" in left and "\n" in right:
        gap = "\n" * left.count("\n") + right.rpartition("\n")[2]
    elif (after.startswith(_CLINGS) and not right) or (before.endswith(("(", "[")) and not left):
        gap = ""
    else:
        gap = left or right
    return before + gap + after


def _add(text: str, order: ChangeOrder, new: str, within: Span, name: str) -> str:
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
    _check_size(text, new, len(spans))
    ahead = where in ("before", "start")
    if order.anchors and not (ahead or order.literal):
        _check_whole(text, spans[0], order.anchors[0], new)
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
    follows_on = not ahead and beside[1] == items[-1].span[1] and labels == _labels_like(labels)
    if not marker or (any(labels) and not (follows_on or relist)):
        raise UnclearChange("Give the new item its own bullet or number.")
    return marker[0].replace(labels[-1], _labels_like([*labels, labels[-1]])[-1], 1)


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
    new = _indented(new.lstrip(), margin)
    if joint != " ":
        gap = joint + " " * margin
        if ahead:
            lead = before if layout.starts_line(text, at) else before.rstrip() + gap
            return lead + new + gap + after
        return before + gap + new + (gap + after.lstrip() if after.partition("\n")[0].strip() else after)
    clings = new.startswith(_CLINGS) and not new[1:2].isalnum()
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
        + (" " if after[:1].isalnum() or (ahead and not clings and not after.startswith(_CLINGS)) else "")
        + after
    )


# Punctuation where new words meet old. An edit that would garble it is not what its author meant.


def check_punctuation(before: str, after: str, new: str, name: str) -> None:
    # New words may open with a comma, and whatever else is odd within them is the author's wish.
    if len(_GARBLED.findall(after)) > len(_GARBLED.findall(before)) and not _GARBLED.search(f"so{new}"):
        raise UnclearChange(
            f"That would leave stray punctuation in {name}. Quote the punctuation with the words."
        )


def without_own_stop(text: str, at: int, new: str, quoted: Quoted | None) -> str:
    """New words for a place that ends at `at`, less a full stop that only ends the author's own sentence.

    Many writers put it inside the closing mark: replace "100" with "50."
    """
    if not quoted or quoted.form == "block" or new[-1] not in ".," or new.endswith(".."):
        return new
    rest = text[at : at + 40]
    runs_on = re.match(r"\s+(?:[a-z]|[0-9]+\s)|[,;)]", rest) and not re.match(r"\s*\n\s*\n|\s+\w[.)] ", rest)
    if new[-1] == "." and quoted.last and (rest.startswith(".") or (runs_on and len(new.split()) <= 3)):
        abbreviation = re.search(r"\.\w\.$|\betc\.$", new)
        return new if abbreviation and runs_on else new[:-1] or new
    if rest.startswith(new[-1]) or (quoted.last if new[-1] == "," else runs_on and quoted.form != "braces"):
        raise UnclearChange(
            f'It is not clear whether the "{new[-1]}" that ends "{shorten(new)}" belongs to the rule.'
        )
    return new


def with_its_stop(text: str, span: Span) -> Span:
    """A whole sentence that is to go, with the full stop that its quotation left out."""
    whole = _opens_sentence(text, span[0]) and re.match(r"\.(?:\s|$)", text[span[1] : span[1] + 2])
    return (span[0], span[1] + 1) if whole else span


def check_stop_stays(text: str, span: Span, new: str, name: str) -> None:
    """Refuses to take away the full stop of a sentence that remains."""
    rest = text[span[1] : span[1] + 40]
    if text[span[1] - 1] != "." or text[span[0] : span[1]] == "." or not re.match(r"\s+[A-Z]|$", rest):
        return
    if new:
        lost = not _CLOSED.search(new) and "\n" not in new and not re.search(r"\b(?:and|or|but)$", new)
    else:
        lost = not _opens_sentence(text, span[0])
    if lost:
        raise UnclearChange(
            f"That would leave a sentence of {name} with no full stop. Put one in, or leave it be."
        )


def _opens_sentence(text: str, at: int) -> bool:
    before = text[max(0, at - 80) : at]
    if not before.strip() or re.search(r"""(?:[.!?:]["'”’)\]]*\s+|\n\s*\n\s*)$""", before):
        return True
    return bool(
        re.match(r"(?:[-*•+]|\(?\w{1,3}[.)])\s", text[at : at + 7]) and before.rstrip(" ").endswith("\n")
    )
