"""Word-level differences between two texts, and between what two proposals would do."""

import re
from collections import Counter
from difflib import SequenceMatcher
from itertools import product, starmap
from typing import Literal

from nomicbot.english.text import straighten
from nomicbot.reading.changes.steps import Amend, Attach, Flag, Reading, Reenact, Renumber, Repeal, Retitle

DiffKind = Literal["same", "old", "new"]
_Change = tuple[int, int, int, int]

_MOST_PAIRS = 300_000  # Of equal words, which is what comparing costs. Beyond it the middle is one change.


def _words(text: str) -> list[str]:
    """Each word with the white space after it."""
    return re.findall(r"\S+\s*", text)


def _changes(before: list[str], after: list[str]) -> list[_Change]:
    old, new = ([straighten(word.rstrip()) for word in side] for side in (before, after))
    most = min(len(old), len(new))
    head = next((n for n in range(most) if old[n] != new[n]), most)
    tail = next((n for n in range(most - head) if old[-1 - n] != new[-1 - n]), most - head)
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    if not old and not new:
        return []
    counts = Counter(new)
    if sum(counts[word] for word in old) > _MOST_PAIRS:
        return [(head, head + len(old), head, head + len(new))]
    opcodes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [(head + a, head + b, head + c, head + d) for tag, a, b, c, d in opcodes if tag != "equal"]


def diff_pieces(before: str, after: str) -> list[tuple[DiffKind, str]]:
    """Runs of words with their white space. The "same" and "new" runs, joined, are the new text."""
    old, new = _words(before), _words(after)
    pieces: list[tuple[DiffKind, str]] = []
    at = 0
    for a, b, c, d in _changes(old, new):
        pieces += [("same", "".join(new[at:c])), ("old", "".join(old[a:b])), ("new", "".join(new[c:d]))]
        at = d
    pieces.append(("same", "".join(new[at:])))
    return [piece for piece in pieces if piece[1]]


def word_diff(before: str, after: str, context: int = 8) -> str:
    """One line for plain-text mail: `...words [-old-] {+new+} words...`. Empty when no word differs."""
    pieces = diff_pieces(before, after)
    if all(kind == "same" for kind, _ in pieces):
        return ""
    shown = []
    for n, (kind, run) in enumerate(pieces):
        words = run.split()
        head, tail = context * (n > 0), context * (n < len(pieces) - 1)
        if kind != "same":
            shown.append(("[-%s-]" if kind == "old" else "{+%s+}") % " ".join(words))
        elif len(words) <= head + tail:
            shown.append(" ".join(words))
        else:
            gap = " ... " if head and tail else "..."
            shown.append(" ".join(words[:head]) + gap + " ".join(words[len(words) - tail :]))
    return " ".join(shown)


def overlap(a: Reading, b: Reading) -> list[int]:
    """The ids of the rules in which two readings of one ruleset get in each other's way."""
    ours, theirs = _touched(a), _touched(b)
    return sorted(
        rule
        for rule in ours.keys() & theirs.keys()
        if "repeal" in ours[rule] | theirs[rule]
        or (ours[rule] & theirs[rule]) - {"text"}
        or any(starmap(_meet, product(_edited(a, rule), _edited(b, rule))))
    )


def _touched(reading: Reading) -> dict[int, set[str]]:
    aspects = {Amend: "text", Repeal: "repeal", Reenact: "repeal", Retitle: "title", Renumber: "number"}
    touched: dict[int, set[str]] = {}
    for step in reading.steps:
        if isinstance(step, Amend | Repeal | Reenact | Retitle | Renumber | Flag | Attach) and step.rule >= 0:
            found = touched.setdefault(step.rule, set())
            found.add(f"flag {step.flag}" if isinstance(step, Flag) else aspects.get(type(step), "clause"))
            if isinstance(step, Amend) and step.clause:
                found.add("clause")
    return touched


def _edited(reading: Reading, rule: int) -> list[tuple[int, int]]:
    """The runs of the rule's present words that a reading changes."""
    steps = [step for step in reading.steps if isinstance(step, Amend) and step.rule == rule]
    changes = _changes(_words(steps[0].before), _words(steps[-1].text)) if steps else []
    return [(a, b) for a, b, _, _ in changes]


def _meet(one: tuple[int, int], other: tuple[int, int]) -> bool:
    # An insertion is an empty run. Two at one point meet, since their order matters.
    return one == other or (one[0] < other[1] and other[0] < one[1])
