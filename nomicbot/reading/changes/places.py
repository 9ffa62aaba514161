"""Finds the place in a rule that an instruction names, or says why it cannot."""

import re

from rapidfuzz import fuzz

from nomicbot.english import layout
from nomicbot.english.layout import MARKER, Span
from nomicbot.english.text import flatten, shorten, straighten
from nomicbot.reading.changes.figures import find_figure
from nomicbot.reading.changes.orders import RulePart
from nomicbot.reading.changes.vocabulary import UnclearChange

_ALIKE = str.maketrans("'`–—−‐‑", '""-----')
_NAMES = {"subitem": "item", "text": "passage"}


def _squeezed(text: str) -> str:
    return "".join(straighten(text).translate(_ALIKE).split())


def _splits_word(text: str, at: int) -> bool:
    if not 0 < at < len(text):
        return False
    around = text[max(0, at - 2) : at].rjust(2) + text[at : at + 2]
    if re.match(r"n['’]t\b", text[at - 1 : at + 3]):  # "can" is not in "can't".
        return True
    return around[1:3].isalnum() or bool(re.match(r"\d[.,:/]\d|.\d[.,:/]\d", around))


def occurrences(text: str, words: str, within: Span) -> list[Span]:
    """Where the words stand whole, whatever their wrapping, spacing and style of quotation mark."""
    needle, haystack = _squeezed(words), _squeezed(text[within[0] : within[1]])
    at = haystack.find(needle) if needle else -1
    if at < 0:
        return []
    offsets = [n for n in range(*within) if not text[n].isspace()]
    spans, wanted = [], _word_lengths(words)
    for _ in range(min(2000, 20 + 200_000 // len(needle))):
        start, end = offsets[at], offsets[at + len(needle) - 1] + 1
        whole = not _splits_word(text, start) and not _splits_word(text, end)
        # Spacing is free around punctuation, but "any one" is not "anyone".
        if whole := whole and _word_lengths(text[start:end]) == wanted:
            spans.append((start, end))
        if (at := haystack.find(needle, at + (len(needle) if whole else 1))) < 0:
            return spans
    raise UnclearChange(f'"{shorten(words)}" is found too many times.')


def forms_left_behind(text: str, words: str, name: str) -> list[str]:
    """Warnings for the capitals and plurals that "every instance" leaves behind."""
    words = flatten(words)
    if len(words) > 100 or words.lower() not in (text := flatten(text)).lower():
        return []
    forms = re.findall(rf"(?<!\w){re.escape(words)}(?:e?s)?(?!\w)", text, re.IGNORECASE)
    return [
        f'"{form}" in {name} is not "{words}", so it stays.' for form in dict.fromkeys(forms) if form != words
    ]


def _word_lengths(text: str) -> list[int]:
    return [len(word) for word in re.findall(r"[^\W_]+", text)]


def nearest_words(text: str, words: str) -> str:
    """The whole words of a rule that come closest to some quoted ones, if any come close."""
    have, want = flatten(text)[:20_000], flatten(words)[:2000]
    found = fuzz.partial_ratio_alignment(want.lower(), have.lower(), score_cutoff=60)
    if not found:
        return ""
    start = have.rfind(" ", 0, found.dest_start + 1) + 1
    near, length = have[start:].split(), len(want.split())
    runs = [" ".join(near[skip:end]) for skip in range(2) for end in range(max(1, length - 3), length + 4)]
    runs += [run.rstrip(".,;:") for run in runs]
    return max(
        runs,
        key=lambda run: fuzz.ratio(run.lower(), want.lower()) + 25 * (len(run.split()) == length) / length,
    )


def _nearest(text: str, words: str) -> str:
    """A sentence that shows where the rule comes closest to some quoted words."""
    near, want = nearest_words(text, words).split(), flatten(words).split()
    same = next((n for n, pair in enumerate(zip(near, want, strict=False)) if pair[0] != pair[1]), 0)
    skipped = max(0, same - 6) if len(near) > 20 else 0
    shown = "..." * bool(skipped) + shorten(" ".join(near[skipped:]), 160)
    return f' The nearest text is "{shown}".' if near else ""


def locate(text: str, piece: RulePart, within: Span, name: str) -> list[Span]:
    """The one span that a piece names, or all of them when it says "every"."""
    if piece.quoted and piece.test == "defines":
        _find_words(text, RulePart(quoted=piece.quoted, every=True), within, name)
        return [within]
    if piece.quoted and piece.quoted.form == "figure" and not piece.every:
        return [find_figure(text, piece.quoted.text, piece.measure, piece.nth, within, name)]
    by_position = piece.label or (piece.nth and piece.unit != "text")
    if piece.quoted and piece.test == "reads" and not by_position:
        return _find_words(text, piece, within, name)
    if piece.unit == "text" and piece.quoted and piece.ending:
        [(start, at)] = _find_words(text, RulePart(quoted=piece.quoted), within, name)
        [(_, end)] = _find_words(text, RulePart(quoted=piece.ending), (at, within[1]), name)
        return [(start, end)]
    return [_find_part(text, piece, within, name)]


def _find_words(text: str, piece: RulePart, within: Span, name: str) -> list[Span]:
    words = piece.quoted.text if piece.quoted else ""
    shown = f'"{shorten(words)}"'
    if not words.strip():
        raise UnclearChange("The text to look for is empty.")
    spans = occurrences(text, words, within)
    if not spans:
        raise UnclearChange(f"{shown} is not in {name}.{_nearest(text[within[0] : within[1]], words)}")
    times = {1: "once", 2: "twice"}.get(len(spans), f"{len(spans)} times")
    if (piece.expected and piece.expected != len(spans)) or (piece.nth and abs(piece.nth) > len(spans)):
        raise UnclearChange(f"{shown} is in {name} {times}, which is not what the instruction expects.")
    if piece.nth:
        return [spans[piece.nth - (piece.nth > 0)]]
    if len(spans) > 1 and not piece.every:
        if piece.unit in ("sentence", "paragraph", "item"):
            whole = set(spans) & set(_parts(text, RulePart(piece.unit), within))
            if len(whole) == 1:
                return list(whole)
        raise UnclearChange(
            f'{shown} is in {name} {times}. Quote more words, or say "every instance" or "the first".'
        )
    return spans


def _parts(text: str, piece: RulePart, within: Span) -> list[Span]:
    if piece.unit == "word":
        return [word.span() for word in re.compile(r"\w+(?:['’-]\w+)*").finditer(text, *within)]
    if piece.unit in ("item", "subitem"):
        found = [item for item in layout.items(text, within) if item.span != within]
        found = found or layout.items(text, within)
        if piece.label:
            top = layout.outermost(found)
            for pool in (top, found):
                if spans := [item.span for item in pool if item.label == piece.label]:
                    return spans
            if any(item.label for item in top) or len(layout.lists(text, within)) != 1:
                return []
            return [item.span for n, item in enumerate(top, 1) if str(n) == piece.label]
        return [item.span for item in (found if piece.quoted and not piece.nth else layout.outermost(found))]
    finders = {"sentence": layout.sentences, "line": layout.lines, "list": layout.lists}
    if piece.unit in finders:
        return finders[piece.unit](text, within)
    return layout.paragraphs(text, within) if piece.unit == "paragraph" else []


def _passes(text: str, span: Span, words: str, test: str) -> bool:
    words = words.strip().removesuffix("...").removesuffix("…").removeprefix("...")
    marker = MARKER.match(text, span[0])
    starts = (span[0], marker.end() if marker else span[0])
    # A comma or full stop just inside the closing quotation mark may be the author's own.
    found = occurrences(text, words, span) or occurrences(text, words.rstrip(",."), span)
    if not found and test != "reads" and len(lower := text[: span[1]].lower()) == span[1]:
        found = occurrences(lower, words.lower(), span)  # These words only point; they are not changed.
    return any(
        (test in ("contains", "ends") or start in starts)
        and (test in ("contains", "begins") or not text[end : span[1]].strip("."))
        for start, end in found
    )


def _find_part(text: str, piece: RulePart, within: Span, name: str) -> Span:
    """The part, provided that every fair way to divide the rule agrees on it."""
    spans = _parts(text, piece, within)
    span = _choose(text, piece, spans, within, name)
    others = spans
    if piece.unit == "sentence":
        others = layout.sentences(text, within, eager=True)
    elif piece.unit == "paragraph" and len(spans) == 1 and not layout.items(text, within):
        lines = layout.lines(text, within)
        others = lines if all(text[end - 1] in ".!?" for _, end in lines) else spans
    if others != spans and _choose(text, piece, others, within, name) != span:
        raise UnclearChange(
            f"It is not clear where each {piece.unit} of {name} ends. Quote the words instead."
        )
    return span


def _choose(text: str, piece: RulePart, spans: list[Span], within: Span, name: str) -> Span:
    unit = _NAMES.get(piece.unit, piece.unit)
    if piece.nth:
        if piece.unit in ("item", "subitem") and len(layout.lists(text, within)) > 1:
            raise UnclearChange(f"There is more than one list in {name}. Say which is meant.")
        first = piece.nth - 1 if piece.nth > 0 else len(spans) + piece.nth - piece.count + 1
        if not 0 <= first <= len(spans) - piece.count:
            raise UnclearChange(
                f"There {'is' if len(spans) == 1 else 'are'} {len(spans)} {unit}(s) in {name}."
            )
        spans = [(spans[first][0], spans[first + piece.count - 1][1])]
    if piece.quoted:
        words = piece.quoted.text
        chosen = [span for span in spans if _passes(text, span, words, piece.test)]
        if not chosen and piece.unit == "paragraph" and not piece.nth:
            # People call a list item a paragraph too.
            for others in ([item.span for item in layout.items(text, within)], layout.blocks(text, within)):
                chosen = chosen or [span for span in others if _passes(text, span, words, piece.test)]
        spans = [s for s in chosen if not piece.ending or _passes(text, s, piece.ending.text, "ends")]
        unit += f' that {piece.test} "{shorten(words)}"'
        if not spans:
            raise UnclearChange(
                f"There is no such {unit} in {name}.{_nearest(text[within[0] : within[1]], words)}"
            )
    elif piece.label:
        unit += f" {piece.label}"
    if not spans:
        raise UnclearChange(f"There is no {unit} in {name}.")
    if len(spans) > 1:
        raise UnclearChange(f"There is more than one {unit} in {name}. Say which is meant.")
    return spans[0]
