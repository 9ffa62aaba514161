"""Plain text that reads well in 72 columns."""

import re
from textwrap import indent

from nomicbot.english import signposts
from nomicbot.english.text import flatten, shorten

WIDTH = 72
TIE = "\x1f"  # A space at which no line is broken.
_HEADING = re.compile(r"(?m)^\W*(?i:rule) *[0-9IVXLCDM]")
_ITEM = re.compile(r"\s*([-*•]|\(?[0-9]{1,3}[.)]|\(?[a-z][.)])\s")
_LEAD = re.compile(r" *(?:[-*>] )?")
_SET_OUT = re.compile(r":\n((?:\n*    .*(?:\n|$))+)")
_FIRST_BLOCK = re.compile(r"\n\n((?:\n*    .*\n)+)")
_ABOVE = ", worded as above."
_PROSE_ABOVE = f"{signposts.PROSE_ALONE}{_ABOVE}"
_FULL_LINE = 50  # A shorter line was broken on purpose, as in verse or a table.


def reflow(text: str) -> str:
    """Joins the lines that a mail client broke, so that wrapping them again leaves no stragglers.

    A clause keeps its lines, which show its shape.
    """
    lines: list[str] = []
    joinable = in_clause = False
    for line in text.splitlines():
        in_clause = in_clause or "Clause:" in line
        joinable = joinable and not in_clause
        in_clause = in_clause and "end clause" not in line.lower()
        if joinable and line.strip() and not _ITEM.match(line) and _indent(line) <= _hang(lines[-1]):
            lines[-1] += " " + line.strip()
        else:
            lines.append(line.rstrip())
        joinable = len(line) >= _FULL_LINE and not line.rstrip().endswith(":") and "   " not in line.strip()
    return "\n".join(lines)


def set_off(prose: str) -> str:
    """Indents a rule's prose when part of it could pass for the heading of another rule."""
    return indent(prose, "    ") if _HEADING.search(prose) else prose


def beside(reading: str, text: str) -> str:
    """The bot's reading of a text that is printed above it, without the passages that only repeat it."""
    written = flatten(text)

    def once(passage: re.Match[str]) -> str:
        return f"{_ABOVE}\n" if flatten(passage[1]) in written else passage[0]

    shown = _SET_OUT.sub(once, reading)
    return shown.replace(_PROSE_ABOVE, f"{_PROSE_ABOVE} The bot will not enforce it.")


def after_letter(notice: str, letter: str) -> str:
    """A notice that stands under a letter, without the text that it takes from that letter."""
    block = _FIRST_BLOCK.search(notice)
    if not block or not flatten(block[1]) or flatten(block[1]) not in flatten(letter):
        return notice
    return f"{notice[: block.start(1)]}    (Worded as in the letter above.)\n\n{notice[block.end() :]}"


def headline(news: str) -> str:
    """For a subject: its first sentence, without the rule that it cites."""
    first = re.split(r"(?<=[a-z0-9]{3})\. (?=[A-Z])", flatten(news))[0]
    return shorten(re.sub(r"(?: \(rule [0-9]+\))?\.$", "", first), 70)


def topic(news: str) -> str | None:
    """For the subject of a notice that its headline would only repeat: what it is about."""
    about = re.search(r"(?i)\b(?:proposal|CFJ|entry|intent|suggestion|(?<!\()rule) [0-9]+", news)
    return about and (about[0] if about[0].startswith("CFJ") else about[0].lower())


def cited(rule: str) -> str:
    """A rule's name to stand in brackets. The number is not to be wrapped away from the word."""
    return rule[:1].upper() + rule[1:].replace(" ", TIE, 1)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _hang(line: str) -> int:
    return item.end() if (item := _ITEM.match(line)) else _indent(line)


def wrap(text: str, width: int = WIDTH) -> str:
    """Breaks each long line at spaces, keeping its indentation. Runs of blank lines become one."""
    lines: list[str] = []
    for line in text.strip("\n").split("\n"):
        line = line.rstrip()
        if len(line) > width:
            lines += _broken(line, width)
        elif line or (lines and lines[-1]):
            lines.append(line)
    return "\n".join(lines).rstrip().replace(TIE, " ") + "\n"


def _broken(line: str, width: int) -> list[str]:
    lead = _LEAD.match(line)
    margin = lead[0][: width // 2] if lead else ""
    hang = margin if margin.endswith("> ") else " " * len(margin)
    pieces: list[str] = []
    start, prefix = 0, ""
    while len(prefix) + len(line) - start > width:
        least = start + (0 if pieces else len(margin)) + 1
        cut = line.rfind(" ", least, start + width - len(prefix) + 1)
        cut = cut if cut > 0 else line.find(" ", least)
        if cut < 0:
            break
        pieces.append(prefix + line[start:cut].rstrip())
        start, prefix = cut + 1, hang
    return [*pieces, prefix + line[start:]]
