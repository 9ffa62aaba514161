"""A sender's lines as they looked on the sender's screen, without the marks that a program left in them."""

import re
from collections.abc import Sequence
from itertools import groupby
from string import punctuation
from urllib.parse import quote, unquote

from nomicbot.mail.quoting.boilerplate import without_boilerplate
from nomicbot.mail.quoting.marking import closing_lines
from nomicbot.reading.engine.limits import LONGEST_TEXT
from nomicbot.reading.lines import Line, Mark

_URL = r"<(?:https?://|mailto:|tel:)[^\s<>]++>"
# Outlook glues a link's target to its words, and Gmail repeats an address that it has made a link.
_TARGET = re.compile(
    rf"(?<=[^\s(\[<\"'“:]){_URL}|(?<![\w.-])([\w-]++\.[\w./-]{{2,200}}+)\s<https?://\1/?>"
    r"|\[(?:cid:|image: )[^\]\n]{1,200}\]"
)
# Microsoft's and Proofpoint's gateways put an address of their own in place of each link.
_GUARDED = re.compile(
    r"https://\w++\.safelinks\.protection\.outlook\.com/\?url=([^&\s]++)\S{,999}?reserved=0"
    r"|https://urldefense\.com/v3/__([^\s*]{1,999}?)__;[^\s$]{,999}+\$"
)
_STRUCK = re.compile("(?:.[\u0335\u0336])++ ?")

# These could also be the sender's own punctuation, so braces and quotation marks protect it.
_AS_SHOWN = [
    (re.compile(rf"(?<=\d)\s{_URL}"), ""),  # "proposal 12 <https://...>"
    (re.compile(r"\[([^\[\]\n]{,40}\d)\]\(https?://[^\s()]++\)"), r"\1"),
    (re.compile(r"(?<!\S)~~(?=[^\s~])[^~\n]{1,300}+~~ ?"), ""),
    # Bold or italics: at the start of a line, around capitals, or with Gmail's space inside the mark.
    (re.compile(r"(?m)^( *+)(\*{1,3}+|_{1,2}+)(?=\w)((?:(?!\2).){1,300}+)\2(?!(?<! .)\w)"), r"\1\3"),
    (re.compile(r"(?<!\S)(\*{1,3}+)((?:[Pp]roposal )?[A-Z\d][A-Z\d .,:]{,60}+)\1(?![\w*])"), r"\2"),
    (re.compile(r"(?<!\S)/([A-Z]{2,20})/(?![\w/])"), r"\1"),
    (re.compile(r"(?<!\S)\*([^\W\d][^*\n]{,100} )\*(?=\w)"), r"\1"),
    (re.compile(r"(?<=\w)\*( [^\W\d][^*\n]{,100}+)(?<! )\*(?!\w)"), r"\1"),
    (re.compile(r"(?m)^( *+)(?:[·•◦▪‣●○■\uf0b7\uf0a7][ \t]++|[o§](?: {2,}+|\t))"), r"\1- "),
    (re.compile(r"(?m)^(?=[—-]*—-|—{2,})[—-]++ *$"), "---"),  # A phone makes "--" a dash.
    (re.compile(r"(?m)(?<=:\n)—\n((?:.*+\n){1,200}?)—$"), r"---\n\1---"),
]
_PROTECTED = re.compile(r'(\{[^{}]*+\}|"[^"\n]{,2000}+"|“[^“”]{,2000}+”)')
_MARKS = re.compile(r"[^\x00-\x7f]|[*_~<\[/]|^ *o[ \t]", re.MULTILINE)


def tidied(lines: list[Line]) -> list[Line]:
    """Quotes stay as they are, and so does text that is too long to be read for moves."""
    new = Mark.NEW
    own = [text for text, mark in lines if mark is new]
    if len(written := "\n".join(own)) > LONGEST_TEXT:
        return lines
    if not _MARKS.search(written) and without_boilerplate(own) == own:
        return lines
    kept = _braced(lines)
    done: list[Line] = []
    for (mark, exact), group in groupby(enumerate(lines), lambda each: (each[1].mark, each[0] in kept)):
        run = [line for _, line in group]
        texts = [line.text for line in run]
        if mark is not Mark.NEW:
            done += run
            continue
        text = "\n".join(texts if exact else without_boilerplate(texts))
        if _MARKS.search(text):
            text = _STRUCK.sub("", _GUARDED.sub(_unguarded, _TARGET.sub(r"\1", text)))
            text = text if exact else _as_shown(text)
        done += map(Line, text.split("\n"))
    return done


def _unguarded(link: re.Match[str]) -> str:
    return link[2] or quote(unquote(link[1]), safe=punctuation)


def _braced(lines: Sequence[Line]) -> set[int]:
    """The lines of each text in braces that takes more than one."""
    closes = closing_lines([text if mark is Mark.NEW else "" for text, mark in lines])
    inside: set[int] = set()
    for first in sorted(closes):
        if closes[first] > first and closes[first] not in inside:
            inside.update(range(first + 1, closes[first] + 1))
    return inside


def _as_shown(text: str) -> str:
    protected = iter(_PROTECTED.findall(text))
    text = _PROTECTED.sub("\0", text)
    for pattern, shown in _AS_SHOWN:
        changed = pattern.sub(shown, text)
        text = changed if changed.count("\0") == text.count("\0") else text
    return re.sub("\0", lambda _: next(protected), text)
