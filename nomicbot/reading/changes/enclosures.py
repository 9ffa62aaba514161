"""Takes the clauses and the comments out of a proposal's prose."""

import re

from nomicbot.english.enclosures import Enclosures
from nomicbot.reading.changes.words import FIRST_CLAUSE, Doubt, pattern

_MOST_CLAUSES = 1000


def cut_clauses(text: str) -> tuple[str, list[str]]:
    """The text with one private character in place of each clause, and the clauses' sources."""
    if "clause" not in text.lower():
        return text, []
    kept, clauses, at = [], list[str](), 0
    for end in re.finditer(r"\bend\s+clause\b\.?", text, re.IGNORECASE):
        # "the following clause: Clause: ..." opens at the capital.
        opening = re.compile(r"\b(?:Clause|CLAUSE)\s?:").search(text, at, end.start())
        opening = opening or pattern(r"\bclause ?:").search(text, at, end.start())
        if not opening:
            raise Doubt('"End clause" has no "Clause:" before it.')
        if len(clauses) == _MOST_CLAUSES:
            raise Doubt(f"A proposal can hold at most {_MOST_CLAUSES} clauses.")
        kept += [text[at : opening.start()], chr(FIRST_CLAUSE + len(clauses))]
        clauses.append(text[opening.end() : end.start()].strip())
        at = end.end()
    if pattern(r"\b(?-i:Clause|CLAUSE) ?:|\bclause: (?:when|once)\b").search(text, at):
        raise Doubt('A clause begins with "Clause:" but has no "End clause." to close it.')
    return "".join([*kept, text[at:]]), clauses


def strip_comments(text: str) -> str:
    """Unquoted prose without its comments.

    Brackets are a comment when labelled as one, or when they stand between sentences. Within a sentence,
    as in "the set is {a, b}", they are part of the rule.
    """
    if "[" in text or "{" in text:
        marks, kept, at, skip = Enclosures(text), "", 0, 0
        for mark in re.finditer(r'[\[{"]', marks.text):
            start = mark.start()
            if start < skip or (end := marks.closer(start)) is None:
                continue
            skip = end + 1
            before = (kept[-80:] + text[at:start][-80:]).rstrip(" \t")
            between = pattern(r"(?:^|[.!?][\"”')]?|<clause>)\s*$|[^:\s]\s*\n\s*\n$").search(before)
            alone = between and pattern(r"\.?[^\S\n]*(?:\n|$|(?-i:[A-Z\[{])|<clause>)").match(text, skip)
            if mark[0] != '"' and (alone or pattern(r"\s*<label>").match(text, start + 1)):
                kept += text[at:start].rstrip()
                at = skip + (bool(between) and text.startswith(".", skip))
        text = kept + text[at:]
    text = text.rstrip()
    if ending := pattern(r"(?:^|(?<=[.!?\"”\n]))\s{0,9}proposal ends\.?(?=\s{0,9}<clause>?$)").search(text):
        text = text[: ending.start()] + text[ending.end() :]
    return text.rstrip()
