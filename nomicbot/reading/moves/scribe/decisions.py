"""What a scribe writes under a quoted suggestion, in words that are not quite an order.

A plain decision is put as the order that it means. Anything else that looks like one stops the sitting.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, takewhile
from typing import NamedTuple

from nomicbot.english.spelling import nearest
from nomicbot.english.text import flatten, shorten
from nomicbot.reading.engine.courtesies import NO, YES
from nomicbot.reading.lines import Line, Mark
from nomicbot.reading.moves import Attempt, Move, Propose, Revise, Said, Suggest, Unclear

# The suggestion whose heading is the last in these quoted lines of a digest.
# It is 0 if the last heading is of something else, and None if there is none.
FindHeading = Callable[[Sequence[str]], int | None]

APPLY, DECLINE = "order:apply", "order:decline"  # The names that the game gives to these two phrases.

_FOR = r"(?:apply|applied|accept(?:ed)?|approved?|adopt(?:ed)?)"
_AGAINST = r"(?:declined?|reject(?:ed)?|refused?|deny|denied)"
_PAUSE = r"[\s,.!:;–—-]"
_WHICH = r"(?:\s+(?:it|(?:this|that)(?:\s+one|\s+suggestion)?|(?:suggestion\s+)?#?(?P<number>[0-9]{1,9})))?"
_ASKING = rf"(?:please{_PAUSE}+|I\s+(?:hereby\s+)?(?!\w+ed\b))?"
_APPLY = re.compile(
    rf"(?:(?:yes|yep|ok|okay|sure|fine|good){_PAUSE}+)?{_ASKING}{_FOR}{_WHICH}"
    rf"(?:{_PAUSE}+(?:please|thanks|thank you))?[\s.!]*",
    re.IGNORECASE,
)
_DECLINE = re.compile(
    rf"(?:(?:no|nope|sorry|no thanks){_PAUSE}+){{0,2}}{_ASKING}{_AGAINST}{_WHICH}"
    r"(?:[\s.!]*|(?:\s*[,:;–—]|\s+-+|-+\s|,?\s+because\b)\s*(?P<reason>\w.*))",
    re.IGNORECASE,
)
# With one of these, what follows "Decline" may be more than a reason.
_NO_REASON = re.compile(
    r"[?{}]|[.!] I\b"
    rf"|\b(?:if|unless|until|but|maybe|perhaps|probably|actually|wait|note|preview|{_FOR}|{_AGAINST})\b"
    r"|^(?:and|also|or|not|no)\b|^(?:suggestions?\s+)?#?[0-9]|\b[0-9]+\s+(?:too|as well)\b",
    re.IGNORECASE,
)
_SHOUTED = re.compile(r"\b[A-Z]{3,}\b")

_VERB = re.compile(
    r"\b(?:appl(?:y|ied|ying)|(?:accept|adopt|reject|veto|deny)(?:ed|ing)?|denied|negated?"
    r"|(?:approv|declin|refus)(?:e|ed|ing)|reconsider)\b",
    re.IGNORECASE,
)
_OPENS = r"(?:^|[.!?;]\s|\s\s)[\s*(-]*"
_YES = re.compile(
    rf"{_OPENS}(?:{YES}|y|aye|ok|okay|sure|fine|agreed?|granted|lgtm|why not|(?:looks|sounds) good)\b"
    r"|\b(?:go ahead|go for it|do (?:it|this|that)|(?:take|allow|enact) (?:it|this|that))\b"
    r"|(?<!\w)\+1\b|[👍✅✓✔]",
    re.IGNORECASE,
)
_NO = re.compile(
    rf"{_OPENS}(?:{NO}|n|nay|never|not this|sorry|wait|actually)\b"
    r"|\b(?:drop|bin|scrap|kill|toss|discard|dismiss|turn|throw) (?:it|this|that)\b|(?<!\w)-1\b|[👎❌✗✘]",
    re.IGNORECASE,
)
_NUMBERED = re.compile(
    rf"{_OPENS}(?:(?:yes|no|ok|and|also){_PAUSE}+)?{_ASKING}(?:{_FOR}|{_AGAINST})\s+(?:suggestions?\s+)?#?[0-9]",
    re.IGNORECASE,
)
_OPENING = re.compile(
    r"\s*((?:apply|decline|reconsider|preview)\s+(?:suggestions?\s+)?#?[0-9]+)", re.IGNORECASE
)
_WHY = "It may be a decision on {}, but the bot cannot be sure of it."
_HINT = (
    'Write "APPLY {0}" or "DECLINE {0}" on a line of its own, and any remark after "BECAUSE". '
    'To leave it pending, write nothing, or "NOTE ON {0}:" and your remark.'
)


class Passage(NamedTuple):
    """A run of the sender's own lines."""

    span: range
    quoted: int  # How many quoted lines are above it.
    number: int | None  # Of the suggestion whose heading it stands under.
    under_words: bool  # The quote above it has a suggestion's words, and no heading was left in.


def _passages(lines: Sequence[Line], find_heading: FindHeading) -> Iterator[Passage]:
    at = quoted = 0
    number, headed, words = None, False, False
    for mark, group in groupby(lines, lambda line: line.mark):
        texts = [line.text for line in group]
        if mark is Mark.QUOTED:
            quoted += len(texts)
            if (heading := find_heading(texts)) is not None:
                number, headed = heading, True
            words = not headed and any(text.lstrip("> ").startswith("| ") for text in texts)
        elif mark is Mark.NEW:
            yield Passage(range(at, at + len(texts)), quoted, number, words)
        at += len(texts)


def _as_order(text: str) -> str | None:
    if found := _APPLY.fullmatch(text):
        return f"APPLY {found['number'] or ''}".strip()
    found = _DECLINE.fullmatch(text)
    reason = found["reason"] or "" if found else ""
    if not found or _NO_REASON.search(reason) or _SHOUTED.search(reason):
        return None
    return " ".join(filter(None, ["DECLINE", found["number"], reason and f"BECAUSE {reason}"]))


def as_orders(lines: Sequence[Line], find_heading: FindHeading) -> Sequence[Line]:
    """The letter, with each plain decision that is the first paragraph under a suggestion put as an order."""
    put, braces = list(lines), 0
    for passage in _passages(lines, find_heading):
        written = [at for at in passage.span if lines[at].text.strip()]
        # A line that begins with ">" may lie inside the braces of an order.
        if passage.number and written and braces <= 0:
            run = [at for place, at in enumerate(written) if at == written[0] + place]
            paragraph = [run[0], *takewhile(lambda at: not _SHOUTED.match(lines[at].text.strip()), run[1:])]
            text = flatten(" ".join(lines[at].text for at in paragraph))
            if len(text) < 1000 and (order := _as_order(text)):
                for at in paragraph:
                    put[at] = Line(order if at == paragraph[0] else "")
        braces += sum(lines[at].text.count("{") - lines[at].text.count("}") for at in written)
    return put


def _blank(text: str, source: str, parts: Sequence[str]) -> str:
    """Takes out what was read. A long source is cut short, so the `parts` of its move are taken out too."""
    source = flatten(source).removesuffix("...")
    start = text.find(source) if source else -1
    if start < 0:
        return text
    end = start + len(source)
    for part in map(flatten, parts if len(source) > 100 else ()):
        if len(part) > 20 and (at := text.find(part, start)) >= 0:
            end = max(end, at + len(part))
    return f"{text[:start]}  {text[end:]}"


def _parts(move: Move) -> list[str]:
    values = move.slots.values() if isinstance(move, Said) else vars(move).values()
    return [value for value in values if isinstance(value, str)]


def _decides(text: str, orders: set[str]) -> bool:
    """A "yes" beside an APPLY, or a "sorry" beside a DECLINE, adds nothing to it."""
    first = re.search(r"[^\W\d_]{4,9}\b", text[:12])
    return bool(
        _VERB.search(text)
        or (first and nearest(first[0].lower(), ("apply", "decline", "accept", "reject"), 0.8))
        or (_YES.search(text) and APPLY not in orders)
        or (_NO.search(text) and DECLINE not in orders)
    )


def unread_decisions(
    lines: Sequence[Line], understood: Attempt, find_heading: FindHeading, sitting: bool
) -> list[Unclear]:
    """`lines` are as `as_orders` gives them. In a `sitting`, a decision needs no heading to be queried."""
    doubts = []
    for passage in _passages(lines, find_heading):
        if not (passage.number or sitting):
            continue
        text = written = flatten(" ".join(lines[at].text for at in passage.span))
        here = [m for m in understood.moves if not isinstance(m, Said) or len(m.under) == passage.quoted]
        for move in here:
            text = _blank(text, move.source, _parts(move))
        if any(item.text and flatten(item.text)[:60] in text for item in understood.unclear):
            continue  # The sitting is stopped already, and the receipt names this passage.
        orders = {move.name for move in here if isinstance(move, Said)}
        if passage.number or passage.under_words:
            doubtful = _decides(text, orders)
        else:
            doubtful = bool(_NUMBERED.search(text))
        if doubtful:
            which = f"suggestion {passage.number}" if passage.number else "a suggestion"
            shown = shorten(text.strip(" .") or written, 140)
            doubts.append(Unclear(shown, _WHY.format(which), _HINT.format(passage.number or 3)))
    return doubts


def _misfits(lines: Sequence[Line], understood: Attempt) -> list[Unclear]:
    sources = [item.text for item in understood.unclear] + [move.source for move in understood.moves]
    # "PREVIEW" and the "APPLY 3" on the next line are read as one order.
    openings = (_OPENING.match(re.sub(r"(?i)^preview (?=apply)", "", source)) for source in sources)
    taken = {flatten(opening[1]).casefold() for opening in openings if opening}
    bodies = [move.text for move in understood.moves if isinstance(move, Suggest | Propose | Revise)]
    for move in understood.moves:
        slots = move.slots if isinstance(move, Said) else {}
        bodies += [text for name, text in slots.items() if name not in ("reason", "text")]
    return [
        Unclear(
            shorten(line.text, 140), "It begins like an order, but does not fit.", "HELP gives the forms."
        )
        for line in lines
        if line.mark is Mark.NEW
        and (opening := _OPENING.match(line.text))
        and flatten(opening[1]).casefold() not in taken
        and not any(line.text.strip() in body for body in bodies)
    ]


def unread_orders(
    lines: Sequence[Line], understood: Attempt, find_heading: FindHeading, sitting: bool
) -> list[Unclear]:
    """What looks like an order and was read as none. It is a `sitting` if some other order was read."""
    misfits = _misfits(lines, understood)
    understood = replace(understood, unclear=(*understood.unclear, *misfits))
    return misfits + unread_decisions(lines, understood, find_heading, sitting)
