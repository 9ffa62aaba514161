"""Tells a rule's own text from what is printed after it: history, annotations, sections and chatter."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import dedent

from nomicbot.reading.imports.rule_headings import (
    MARKDOWN_HEADING,
    SECTION,
    SEPARATOR,
    RuleHeading,
    indent_of,
)

_DEEDS = "initial|created|enacted|adopted|amended|retitled|renumbered|transmuted|mutated|imported|revision"
_HISTORY = re.compile(r"(?i)[\s#*_>\[(]*(?:rule |revision )?(?:history|annotations?)[*_]*(?::|\s*$)")
HISTORY_ENTRY = re.compile(
    rf"(?i)[\s*_>\[(-]*(?:last )?(?:{_DEEDS})(?: ?\([0-9]+\))? (?:by|in|on|from) "
    r"(?:proposal |p|#|suggestion )?[0-9]"
)
_ANNOTATION = re.compile(rf"(?i)\s*\[(?:CFJs?|judge?ments?|notes?|annotation|cross-ref\w*|see|{_DEEDS})\b")
_CHATTER = re.compile(
    r"(?i)\s*(?:(?:cheers|thanks|thank you|regards|(?:best|kind) \w+|best|yours|sincerely|enjoy|have fun|"
    r"good luck)(?:[,!]|\.?$)|let me know|(?:any )?(?:comments|thoughts|questions)(?:\?| (?:are )?welcome)|"
    r"that['’]?s (?:all|it)\b|p\.?s\b|sent from my|[-=*\[( ]*end of (?:the )?[\w ]*rule|on .* wrote:$|"
    r"(?:i )?hope (?:this|that|you)|what do you think|(?:last )?updated:? .*[0-9]|--? ?\w+$)"
)
_CLAUSE = re.compile(r"(?:^[ ]*|(?<=[.!?] ))Clause:", re.MULTILINE)
_CLAUSE_END = re.compile(r"\b[Ee]nd\s+[Cc]lause\b\.?")
_TRAILING_MARK = re.compile(
    r"\s*[*_]*[(\[](?:([A-Z][\w-]*) [Rr]ule|((?i:(?:im)?mutable|fundamental)))[)\]][*_]*\Z"
)


@dataclass(frozen=True)
class RulesetStyle:
    """What most rules of a ruleset have in common."""

    exact: bool  # Headings give revisions and flags, so the text is taken as it stands.
    indented: bool  # Text lies to the right of its heading.
    ruled: bool  # A line of dashes or the like closes each rule.
    one_paragraph: bool


def is_indented(heading: RuleHeading, body: Sequence[str]) -> bool:
    paragraph = "\n".join(body).strip("\n").split("\n\n")[0].split("\n")
    return all(indent_of(line) > heading.indent for line in paragraph)


def is_ruled(heading: RuleHeading, body: Sequence[str]) -> bool:
    return any(_separates(line, heading) for line in body)


def _separates(line: str, heading: RuleHeading) -> bool:
    return indent_of(line) <= heading.indent and bool(SEPARATOR.fullmatch(line)) and "`" not in line


def text_length(heading: RuleHeading, body: Sequence[str], style: RulesetStyle, last: bool) -> int:
    """How many of the lines under a heading are the rule's own."""
    begun = bool(heading.rest)
    fenced = False
    end = len(body)
    for at, line in enumerate(body):
        if line.strip().startswith("```") and (fenced or "```" in "".join(body[at + 1 :])):
            fenced = not fenced
        elif line and not fenced and begun and _ends_text(heading, body, at, style, last):
            end = at
            break
        begun = begun or bool(line)
    while end and (not body[end - 1] or _separates(body[end - 1], heading)):
        end -= 1
    if not style.exact and not last and _is_section_title(body, end):
        end -= 2
    return end


def _ends_text(heading: RuleHeading, body: Sequence[str], at: int, style: RulesetStyle, last: bool) -> bool:
    line = body[at]
    fresh = at > 0 and not body[at - 1]
    if indent_of(line) > heading.indent:
        return not style.exact and bool(_HISTORY.match(line) or (fresh and SECTION.fullmatch(line)))
    if _separates(line, heading):
        return style.ruled or "`" in line or (last and (fresh or len(line) > 30))
    if _HISTORY.match(line) or (last and (line == "--" or line.startswith("```"))):
        return True
    closes = at + 3 >= len(body) and all(not more or _separates(more, heading) for more in body[at + 1 :])
    if SECTION.fullmatch(line) and (fresh or (closes and "rules" in line.lower())):
        return True
    if markdown := MARKDOWN_HEADING.match(line):
        return not heading.level or len(markdown[1]) <= heading.level
    if HISTORY_ENTRY.match(line) and (fresh or not line[0].islower()):
        return True
    if not fresh:
        return False
    if _ANNOTATION.match(line) or (style.indented and is_indented(heading, body)):
        return True
    underlined = at + 1 < len(body) and _separates(body[at + 1], heading)
    if underlined and _is_title(line) and abs(len(body[at + 1]) - len(line)) < 4:
        return True
    label = style.one_paragraph and line.endswith(":") and (_is_title(line[:-1]) or line.startswith("On "))
    return last and (label or bool(_CHATTER.match(line)))


def _is_title(line: str) -> bool:
    words = line.strip("*_ ").split()
    capitals = all(word[0].isupper() or len(word) < 4 or word[0].isdigit() for word in words)
    return 0 < len(words) <= 6 and capitals and words[0][0].isupper() and words[-1][-1].isalpha()


def _is_section_title(body: Sequence[str], end: int) -> bool:
    """A few capitalised words alone, between a finished sentence and the next rule."""
    if end < 2 or body[end - 2] or not _is_title(body[end - 1]):
        return False
    before = [line for line in body[: end - 2] if line]
    return not before or before[-1].endswith((".", "!", "?"))


def find_clause(body: Sequence[str]) -> tuple[int, int, int, str] | None:
    """The line and column at which a rule's clause begins, the line after it, and its source."""
    text = "\n".join(body)
    ends = list(_CLAUSE_END.finditer(text))
    starts = list(_CLAUSE.finditer(text, 0, ends[-1].start())) if ends else []
    # Prose may speak of a "Clause:" too. Marks at the margin are the real ones.
    starts = [s for s in starts if s[0] == "Clause:" and text[s.start() - 1 : s.start()] in "\n"] or starts
    if not starts:
        return None
    sources, position = [], 0
    for start in starts:
        if start.start() >= position:
            later = [end for end in ends if end.start() >= start.end()]
            limit = next((s.start() for s in starts if s.start() > later[0].start()), len(text))
            end = [end for end in later if end.start() < limit][-1]
            first, _, others = text[start.end() : end.start()].partition("\n")
            sources.append(f"{first.strip()}\n{others}".strip() if first.strip() else dedent(others).strip())
            position = end.end()
    begin = starts[0].start()
    column = begin - text.rfind("\n", 0, begin) - 1
    return text.count("\n", 0, begin), column, text.count("\n", 0, position) + 1, "\n".join(sources)


def take_trailing_marks(text: str) -> tuple[str, list[str]]:
    """Text that ends "(Friday Rule)" is that of a rule with the flag "friday"."""
    marks: list[str] = []
    while (mark := _TRAILING_MARK.search(text, max(0, len(text) - 80))) and mark.start():
        word = (mark[1] or mark[2]).lower()
        if word in ("this", "that", "see", "the", "a", "any", "no", "each", "every", "per", "by"):
            break
        marks.insert(0, word)
        text = text[: mark.start()].rstrip()
    return text, marks
