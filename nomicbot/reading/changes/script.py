"""A proposal as the grammar reads it: one private character for each quoted text and each clause."""

import re
from dataclasses import dataclass
from textwrap import dedent

from nomicbot.english.text import shorten
from nomicbot.reading.changes.vocabulary import FIRST_CLAUSE, FIRST_TEXT, UnclearChange, regex

_MOST_CLAUSES = 1000
# The name of a rule, such as "The Grandfather Clause:", opens no clause.
_NAMED_CLAUSE = (
    r"(?m:^|(?<=[:{\"])) ?(?-i:[A-Z][\w'-]+\x20){1,5}(?<!\bthe )(?<!\bnew )(?<!\bthis )(?<!following )"
    r"(?<!\bwith )(?<!\badd )(?<!attach )clause:"
)


@dataclass(frozen=True)
class Quoted:
    """A piece of text that a proposal gives, and how it was set apart."""

    text: str
    form: str  # "quotes", "braces", "block" or "bare"; or "figure" or "word", with no marks at all.
    last: bool = False  # Its closing mark stands where the author's own full stop or comma is due.


@dataclass(frozen=True)
class Script:
    """A proposal's skeleton, with the texts that its private characters stand for."""

    skeleton: str
    texts: list[Quoted]
    warnings: list[str]

    def quoted(self, mark: str) -> Quoted:
        return self.texts[ord(mark) - FIRST_TEXT]

    def spelt_out(self, start: int, end: int) -> str:
        """Part of the skeleton, fit to show to its author."""

        def spell(mark: re.Match[str]) -> str:
            return (
                "Clause: ..." if ord(mark[0]) >= FIRST_CLAUSE else f'"{shorten(self.quoted(mark[0]).text)}"'
            )

        words = regex("<text>|<clause>").sub(spell, self.skeleton[start : min(end, start + 600)])
        return shorten(regex("<clause>").sub("...", words), 300)

    def in_full(self, start: int, end: int) -> str:
        """Part of the skeleton with all the text that it quotes."""
        words = regex("<text>").sub(lambda mark: f'"{self.quoted(mark[0]).text}"', self.skeleton[start:end])
        return regex("<clause>").sub("", words).replace("\f", "\n\n").strip()


def cut_clauses(text: str) -> tuple[str, list[str]]:
    """The text with one private character in place of each clause, and the clauses' sources."""
    if "clause" not in text.lower():
        return text, []
    kept, clauses, at = [], list[str](), 0
    unnamed = regex(_NAMED_CLAUSE).sub(lambda name: " " * len(name[0]), text)
    for end in re.finditer(r"\bend\s+clause\b\.?", text, re.IGNORECASE):
        # "the following clause: Clause: ..." opens at the capital.
        opening = re.compile(r"\b(?:Clause|CLAUSE)\s?:").search(unnamed, at, end.start())
        opening = opening or regex(r"\bclause ?:").search(text, at, end.start())
        if not opening:
            raise UnclearChange('"End clause" has no "Clause:" before it.')
        if len(clauses) == _MOST_CLAUSES:
            raise UnclearChange(f"A proposal can hold at most {_MOST_CLAUSES} clauses.")
        kept += [text[at : opening.start()], chr(FIRST_CLAUSE + len(clauses))]
        clauses.append(text[opening.end() : end.start()].strip())
        at = end.end()
    if regex(r"\b(?-i:Clause|CLAUSE) ?:|\bclause: (?:when|once)\b").search(unnamed, at):
        raise UnclearChange('A clause begins with "Clause:" but has no "End clause." to close it.')
    return "".join([*kept, text[at:]]), clauses


def tidy(text: str) -> str:
    """Text without the margin that the proposal gave it. Lines keep their indentation among themselves."""
    first, _, rest = text.partition("\n")
    if first.strip() and rest:
        hanging = regex(r"\s*<bullet> ").match(first) and not regex(r"\s*<bullet> ").match(rest)
        text = first.strip() + "\n" + (rest if hanging and "\n\n" not in rest else dedent(rest))
    lines = [line.rstrip() for line in text.split("\n")]
    indents = [len(line) - len(line.lstrip()) for line in lines if line] or [0]
    # A mail client may have wrapped a few long lines back to the edge.
    ragged = 2 * sum(indent >= indents[0] for indent in indents) >= len(indents)
    margin = indents[0] if ragged else min(indents)
    return "\n".join(line[:margin].lstrip() + line[margin:] for line in lines).strip("\n")
