"""One rendered template, written out twice: as plain text, and as HTML for a phone.

A template marks its diffs, buttons and footnotes. All else is found in the shape of the text.
"""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from html import escape, unescape
from itertools import groupby, zip_longest
from secrets import token_hex
from typing import NamedTuple
from urllib.parse import quote

from nomicbot.reports.layout import TIE, wrap

# No player can know it, so nothing that a player writes becomes a mark.
_MARK = f"\0{token_hex(8)}\0"
_READY = "\0"  # Begins a line that is HTML already.
_GAP = f"{_MARK}gap"  # What the plain text leaves out takes its line with it.

_CHANGE = re.compile(r"\[-((?:(?!\[-|-\]).)++)-\]|\{\+((?:(?!\{\+|\+\}).)++)\+\}")
_HEADING = re.compile(r"(?!CFJ )[A-Z][A-Z0-9 ,']{3,50}(?:, to \S+)?")
_RULED_HEADING = re.compile(r"== ([A-Z0-9 ]+) ==")
_BAR, _BARRED_WIDTH = "  | ", 66  # As `scribing.j2` sets off a suggestion.
_TITLE = re.compile(r"(?:Proposal|Rule|CFJ|Item) [0-9IVXLC]+(?:/[0-9]+)?(?:$|:| [-(]|, (?:of|called))")
_COLUMNS = re.compile(r" *+[^\0 ].*(?<=\S) {3,}\S| +(?:\S{1,2} +){3,}\S$")
_FIGURE = re.compile(r"[-+0-9.,/]*")
_MOST_COLUMNS = 6  # More are set as they were typed, in small type.
_ACROSS = 570  # Columns times pixels of type that fit a phone.
_CENTRED = 12  # Only a banner is indented so far.

_PAGE = (
    '<!DOCTYPE html>\n<html lang="en"><head><meta name="viewport" content="width=device-width">\n'
    '<meta name="color-scheme" content="light dark"></head>\n'
    '<body><div style="font:16px/1.45 sans-serif;max-width:40em;overflow-wrap:anywhere">\n'
    "{}\n</div></body></html>\n"
)
_OLD = '<del style="background:#ffd7d5;color:#82071e">{}</del>'
_NEW = '<ins style="background:#ccf5d3;color:#055d20">{}</ins>'
_BUTTON = (
    '<a href="{}"\n style="display:inline-block;margin:4px 4px 4px 0;padding:11px 14px;border-radius:6px;'
    'background:#1f5fbf;color:#fff;font-weight:bold;text-decoration:none">{}</a>'
)
_TABLE = '<table style="border-collapse:collapse;overflow-wrap:break-word">\n{}</table>'
_CELL = '<td style="padding:1px 0 1px 8px;vertical-align:top;text-align:{}">{} </td>'
# A reply that quotes the HTML is read by these marks, so they stay in it, unseen.
_UNSEEN = '<span style="color:transparent;font-size:1px">{}</span>'
_BARRED = '<div style="border-left:3px solid #bbb;padding-left:8px">{}</div>'
_FOOTER = '<hr><div style="font-size:12px;color:#777">{}</div>'


class Stretch(NamedTuple):
    """A run of a message, before it is wrapped."""

    kind: str  # "text", "diff", "heading", "banner", "buttons" or "footnote".
    text: str


# Given the address that a button names, if any: where its letter goes, and under which subject.
Replying = Callable[[str | None], tuple[str, str]]


def marked(kind: str, text: str) -> str:
    return f"{_MARK}{kind}{_MARK}{text}{_MARK}text{_MARK}"


def diffs(text: str) -> str:
    """Asks for colour on the `[-old-]` and `{+new+}` in a text."""
    return marked("diff", text)


def heading(text: str) -> str:
    """Asks for bold type."""
    return marked("heading", text)


def banner(text: str) -> str:
    """In a message that is made of several, it heads only the first that has it."""
    return marked("banner", text)


def footnote(text: str) -> str:
    """Moves a text to the foot of the message, where it stands once however often it is given."""
    return marked("footnote", text.strip("\n"))


def buttons(letters: Sequence[tuple[str, str] | str], to: str | None = None, lead: str = "") -> str:
    """A row of buttons: each a label and the letter that it writes, or a word that is both."""
    pairs = [(each, each) if isinstance(each, str) else each for each in letters]
    return marked("buttons", json.dumps([lead, to, pairs]))


def stretches_of(rendered: str) -> tuple[Stretch, ...]:
    parts = ["text", *rendered.split(_MARK)]
    stretches = [*map(Stretch, parts[::2], parts[1::2])]
    return tuple(one for n, one in enumerate(stretches) if one.kind != "banner" or one not in stretches[:n])


def _footnotes(stretches: Sequence[Stretch]) -> str:
    return "\n".join(dict.fromkeys(text for kind, text in stretches if kind == "footnote"))


def as_text(stretches: Sequence[Stretch], width: int) -> str:
    shown = (_GAP if kind in ("buttons", "footnote") else text for kind, text in stretches)
    body = "".join(shown).replace(f"{_GAP}\n", "").replace(_GAP, "")
    notes = _footnotes(stretches)
    return wrap(f"{body}\n\nSMALL PRINT\n\n{notes}" if notes else body, width)


def as_html(stretches: Sequence[Stretch], replying: Replying) -> str:
    """Every character of the text is escaped. Styles are inline, since mail programs drop style sheets."""
    pieces = []
    for kind, text in stretches:
        if kind == "buttons":
            pieces.append(f"\n{_READY}{_row(text, replying)}\n")
        elif kind == "heading":
            pieces.append(f"<b>{_escaped(text)}</b>")
        elif kind != "footnote":
            pieces.append(_CHANGE.sub(_coloured, _escaped(text)) if kind == "diff" else _escaped(text))
    runs = groupby(map(str.rstrip, "".join(pieces).split("\n")), bool)
    blocks = [f'<div style="margin:12px 0">{"".join(_block(list(run)))}</div>' for full, run in runs if full]
    if notes := _footnotes(stretches):
        blocks.append(_FOOTER.format(_escaped(notes).replace("\n", "<br>\n")))
    return _PAGE.format("\n".join(blocks)).replace("\r", "\n")


def _escaped(text: str) -> str:
    return escape(text, quote=False).replace(_READY, "").replace(TIE, " ")


def _coloured(change: re.Match[str]) -> str:
    return _OLD.format(change[1]) if change[1] else _NEW.format(change[2])


def _row(written: str, replying: Replying) -> str:
    lead, to, letters = json.loads(written)
    address, subject = replying(to)
    start = (
        f"mailto:{quote(address, safe='@+')}?subject={quote(subject, safe='', errors='replace')}&amp;body="
    )
    links = [_BUTTON.format(start + quote(says, safe=""), _escaped(label)) for label, says in letters]
    # It has to pass for one line until the page is whole.
    return "\n".join([_escaped(lead) + "<br>" * bool(lead), *links]).replace("\n", "\r")


def _block(lines: list[str]) -> Iterator[str]:
    """Lines with no blank one between them."""
    for barred, run in groupby(lines, lambda line: f"{line} ".startswith(_BAR)):
        yield from (_barred if barred else _unbarred)(list(run))


def _barred(lines: list[str]) -> Iterator[str]:
    """Lines that were broken only for their width run on."""
    texts, pieces = [line[len(_BAR) :] for line in lines], []
    for text, following in zip_longest(texts, texts[1:], fillvalue=""):
        runs_on = len(unescape(f"{text} {following.partition(' ')[0]}")) > _BARRED_WIDTH
        pieces.append(f'<div style="display:inline">{_UNSEEN.format("| ")}{text or "<br>"}</div>')
        pieces.append("\n" if runs_on else "<div></div>\n")
    yield _BARRED.format("".join(pieces))


def _unbarred(lines: list[str]) -> Iterator[str]:
    if table := _table(lines):
        yield table
        return
    for in_columns, run in groupby(lines, lambda line: len(line) < 120 and bool(_COLUMNS.match(line))):
        if in_columns:
            rows = list(run)
            size = max(9, min(13, _ACROSS // max(map(len, rows))))
            table = "\n".join(rows)
            yield f'<pre style="margin:0;font-size:{size}px;overflow-x:auto">{table}</pre>'
        else:
            yield from (_line(line) + "\n" for line in run)


def _table(lines: list[str]) -> str:
    """Indented lines with a gutter that runs through them all. Its cells wrap, where a <pre> must shrink."""
    if not all(line.startswith("  ") and len(line) < 200 and "<" not in line for line in lines):
        return ""
    rows = [*map(unescape, lines)]
    ink = "".join("x" if "".join(column).strip() else " " for column in zip_longest(*rows, fillvalue=" "))
    spans = [found.span() for found in re.finditer(r"x(?: ?x)*", ink)]
    cells = [[row[start:end].strip() for start, end in spans] for row in rows]
    # Two spaces after a full stop make no gutter, nor does one line that outruns the rest.
    ruled = sum(any(row[1:]) for row in cells) > 1 or _COLUMNS.match(rows[0])
    if not (ruled and 1 < len(spans) <= _MOST_COLUMNS):
        return ""
    sides = [
        "right" if all(_FIGURE.fullmatch(cell) for cell in column[len(rows) > 1 :]) else "left"
        for column in zip(*cells, strict=True)
    ]
    written = ("".join(map(_CELL.format, sides, map(_escaped, row))) for row in cells)
    return _TABLE.format("".join(f"<tr>{row}</tr>\n" for row in written))


def _line(line: str) -> str:
    words = line.lstrip(" ")
    indent, style = len(line) - len(words), ""
    if line[0] == _READY:
        words = line[1:]
    elif len(line) > 20 and not line.strip("-"):
        return "<hr>"
    elif indent >= _CENTRED:
        style = "text-align:center"
    elif (ruled := _RULED_HEADING.fullmatch(line)) or _HEADING.fullmatch(line):
        words = f"{_UNSEEN.format('== ')}{ruled[1]}{_UNSEEN.format(' ==')}" if ruled else words
        style = "margin-top:20px;font-size:13px;font-weight:bold;letter-spacing:1px;color:#777"
    elif _TITLE.match(line):
        style = "font-weight:bold"
    elif words.startswith(("- ", "| ", "&gt; ")):
        style = f"margin-left:{6 * indent + 11}px;text-indent:-11px"
        style += ";color:#777;margin-bottom:4px" * words.startswith("&gt; ")
    elif indent == 2:  # An item of a list, which must not run into the next.
        style = "margin:3px 0 0 16px;text-indent:-8px"
    elif indent:
        style = f"margin-left:{4 * indent}px"
    return f'<div style="{style}">{words}</div>' if style else f"<div>{words}</div>"
