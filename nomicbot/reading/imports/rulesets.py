"""A ruleset as people publish it, and the bot's own form of one, which reads back exactly.

Rule 21/0 (fundamental): Title

The prose.

Clause: ... End clause.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from textwrap import dedent

from nomicbot.english.text import listed, shorten
from nomicbot.errors import Mistake
from nomicbot.reading.encodings import unix_lines
from nomicbot.reading.imports import rule_bodies
from nomicbot.reading.imports.rule_bodies import RulesetStyle
from nomicbot.reading.imports.rule_headings import (
    MARKDOWN_HEADING,
    SECTION,
    SEPARATOR,
    RuleHeading,
    find_headings,
)

# Kinds of rule that a section or a capitalised mark can name. The plain kinds are no flag.
_GUARDED = ("immutable", "fundamental")
_PLAIN = ("mutable", "non-fundamental", "nonfundamental", "normal", "ordinary")


@dataclass(frozen=True)
class ImportedRule:
    """One rule of a published ruleset."""

    number: int
    text: str
    title: str | None = None
    revision: int = 0
    flags: tuple[str, ...] = ()
    clause: str | None = None


@dataclass(frozen=True)
class Imported:
    """A published ruleset, and what was left out of it."""

    rules: tuple[ImportedRule, ...]  # In the order of the file.
    skipped: tuple[str, ...]  # One sentence, with line numbers, for each passage left out or in doubt.


@dataclass(frozen=True)
class _RuleLines:
    """A heading and the lines up to the next one."""

    heading: RuleHeading
    body: Sequence[str]
    start: int  # Index of the body's first line.
    title: str | None = None


def read_ruleset(text: str) -> Imported:
    """The rules in a text. Raises Mistake when there are none, or a number is used twice."""
    lines = [line.rstrip().expandtabs() for line in unix_lines(text).split("\n")]
    headings, near = find_headings(lines)
    if not headings:
        # The whole ruleset may be quoted in a reply.
        lines = [re.sub(r"^(?:> ?)+", "", line) for line in lines]
        headings, near = find_headings(lines)
    _check_numbers(headings, text)
    ends = [heading.at for heading in headings[1:]] + [len(lines)]
    entries = _with_titles(
        [_RuleLines(h, lines[h.at + 1 : end], h.at + 1) for h, end in zip(headings, ends, strict=True)]
    )
    style = _style(entries)
    rules = []
    skipped = _describe(lines, 0, headings[0].at, "before the first rule")
    section = _section(lines[: headings[0].at], ("", 0))
    for entry, end in zip(entries, ends, strict=True):
        rule, unused = _read_rule(entry, style, entry is entries[-1], section[0])
        rules.append(rule)
        for first, after in unused:
            skipped += _describe(lines, first, after, f"after the text of rule {rule.number}")
        left_over = unused[-1][0]
        skipped += [
            f'Line {h.at + 1} is kept in rule {rule.number}, not as a new rule: "{shorten(lines[h.at])}"'
            for h in near
            if entry.start <= h.at < left_over and h.indent <= entry.heading.indent
        ]
        section = _section(lines[left_over:end], section)
    return Imported(tuple(rules), tuple(skipped))


def _check_numbers(headings: list[RuleHeading], text: str) -> None:
    if not headings:
        if re.match(r"(?i)\s*<(?:!doctype|html|\?xml)", text):
            raise Mistake("No rules were found: this is a web page. Save it as plain text.")
        raise Mistake('No rules were found. Begin each on a line of its own, as in "Rule 1: Title" or "101."')
    places = defaultdict(list)
    for heading in headings:
        places[heading.number].append(heading.at + 1)
    twice = [f"rule {n} begins on lines {listed(at[:10])}" for n, at in places.items() if len(at) > 1]
    if twice:
        more = f"; and {len(twice) - 5} more" if len(twice) > 5 else ""
        raise Mistake(
            f"Duplicate rule number: {'; '.join(twice[:5])}{more}. "
            "Renumber or remove one, or indent the line if it is part of another rule."
        )


def _most(votes: Iterable[bool]) -> bool:
    counted = list(votes)
    return sum(counted) * 2 > len(counted)


def _could_be_title(line: str) -> bool:
    return 0 < len(line) <= 80 and not line.rstrip("\"'”’)*_").endswith((".", ",", ";", ":"))


def _title_beside(entry: _RuleLines) -> bool:
    below = next((line.strip() for line in entry.body if line), "")
    # A first line that fills the width and runs on is the start of the text.
    runs_on = bool(entry.body and entry.body[0]) and (below[:1].islower() or len(entry.heading.rest) > 50)
    return _could_be_title(entry.heading.rest) and bool(below) and not runs_on


def _title_below(entry: _RuleLines) -> bool:
    first, second, *others = [*entry.body, "", ""]
    apart = not second or (second.startswith(" ") and not first.startswith(" "))
    return _could_be_title(first) and apart and not SEPARATOR.fullmatch(first) and any([second, *others])


def _with_titles(entries: list[_RuleLines]) -> list[_RuleLines]:
    """Takes each rule's title from beside or below its number, as the ruleset's habit is."""
    beside = _most(_title_beside(entry) for entry in entries if entry.heading.rest)
    below = _most(_title_below(entry) for entry in entries if not entry.heading.rest)
    titled = []
    for entry in entries:
        heading, body, title, used = entry.heading, entry.body, entry.heading.bold_title, 0
        has_text = any(line.startswith(" ") or (line and not SEPARATOR.fullmatch(line)) for line in body)
        own_form = heading.revision is not None and heading.stop == ":" and not any(body[:1])
        if body and SEPARATOR.fullmatch(body[0]) and has_text and "`" not in body[0]:
            used = 1  # The heading is underlined.
        if title:
            pass
        elif heading.rest:
            habit = beside and (len(heading.rest) <= 80 or _could_be_title(heading.rest[-80:]))
            if has_text and (own_form or heading.level or used or habit):
                title, heading = heading.rest, replace(heading, rest="")
        elif below and not used and any(body[:1]) and any(body[1:]) and (_title_below(entry) or not body[1]):
            title, used = body[0].strip(), 1
        titled.append(_RuleLines(heading, body[used:], entry.start + used, title or None))
    return titled


def _style(entries: list[_RuleLines]) -> RulesetStyle:
    closed = entries[:-1]
    return RulesetStyle(
        exact=_most(entry.heading.revision is not None for entry in entries),
        indented=_most(not e.heading.rest and rule_bodies.is_indented(e.heading, e.body) for e in entries),
        ruled=_most(rule_bodies.is_ruled(entry.heading, entry.body) for entry in closed),
        one_paragraph=len(closed) > 1
        and not any("\n\n" in "\n".join([e.heading.rest, *e.body]).strip() for e in closed),
    )


def _read_rule(
    entry: _RuleLines, style: RulesetStyle, last: bool, section: str
) -> tuple[ImportedRule, list[tuple[int, int]]]:
    """A rule, and the ranges of lines under its heading that are no part of it."""
    heading, clause, unused = entry.heading, None, []
    rest, body = heading.rest, entry.body
    end = entry.start + len(body)
    if found := rule_bodies.find_clause([rest, *body]):
        row, column, after, clause = found
        rest, *body = [*[rest, *body][:row], [rest, *body][row][:column].rstrip()]
        unused.append((entry.start + after - 1, end))
        end = entry.start + max(0, row - 1)
    elif style.exact:
        for at, line in enumerate(body, entry.start + 1):
            if line.startswith("Clause:"):
                raise Mistake(f'The clause of rule {heading.number}, on line {at}, lacks "End clause."')
    length = rule_bodies.text_length(heading, body, style, last and not found)
    unused.insert(0, (entry.start + length, end))
    text = _prose(rest, body[:length])
    title, flags = _read_marks(heading, entry.title)
    if not style.exact:
        text, marks = rule_bodies.take_trailing_marks(text)
        if title:
            title, more = rule_bodies.take_trailing_marks(title)
            marks += more
        flags += marks
    if section and not any(flag in _PLAIN for flag in flags):
        flags.append(section)
    written = style.exact and all(mark.islower() for mark in heading.marks)
    kept = tuple(dict.fromkeys(flag for flag in flags if flag not in _PLAIN or written))
    if not text and title and not clause:
        text, title = title, None
    return ImportedRule(heading.number, text, title, heading.revision or 0, kept, clause), unused


def _prose(rest: str, body: Sequence[str]) -> str:
    """The text at the margin, with the relative indents of its lists."""
    below = dedent("\n".join(body))
    if not rest:
        return below.strip("\n")
    # Under "101. Text", an indent of every line is a hanging one, unless the lines are all list items.
    items = all(re.match(r"\s*(?:[-*•]|\(?\w{1,3}[.)]) ", line) for line in body if line)
    kept = "\n".join(body) if items else below
    return f"{rest}\n{kept}".strip("\n")


def _read_marks(heading: RuleHeading, title: str | None) -> tuple[str | None, list[str]]:
    """Brackets after the number hold flags, as in "(fundamental)" and "(Power=3)", or else the title."""
    flags = []
    for mark in heading.marks:
        words = [re.sub(r"\s+rule$", "", word.strip().lower()) for word in re.split("[,;]", mark)]
        words = [re.sub(r"^power[ :-]+(?=[0-9.]+$)", "power=", word) for word in words]
        known = all(word in _GUARDED + _PLAIN or "=" in word for word in words)
        if title or known or mark.islower() or re.fullmatch(r"\S+ Rule", mark):
            flags += [re.sub(r"\s*=\s*", "=", word) for word in words if word]
        else:
            title = mark
    return title, flags


def _section(lines: Sequence[str], current: tuple[str, int]) -> tuple[str, int]:
    """The flag that section headings give to the rules below them, and the Markdown level that gave it."""
    for line in lines:
        markdown = MARKDOWN_HEADING.match(line)
        level = len(markdown[1]) if markdown else 0
        if section := SECTION.fullmatch(line):
            kind = section["kind"].lower()
            current = (kind if kind in _GUARDED else "", level)
        elif 0 < level <= current[1]:
            current = ("", 0)
    return current


def _describe(lines: Sequence[str], first: int, after: int, where: str) -> list[str]:
    used = [at for at in range(first, after) if lines[at] and not SEPARATOR.fullmatch(lines[at])]
    if not used:
        return []
    span = f"Line {used[0] + 1}" if len(used) == 1 else f"Lines {used[0] + 1}-{used[-1] + 1}"
    return [f'{span}, {where}: "{shorten(lines[used[0]])}"']
