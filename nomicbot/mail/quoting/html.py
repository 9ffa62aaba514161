"""HTML mail as the plain text that its client would have sent, with ">" before what it quotes."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from string import ascii_lowercase
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from nomicbot.english.numbers import roman
from nomicbot.mail import limits

_BLOCKS = re.compile(
    r"address|article|aside|blockquote|center|d[dlt]|div|footer|form|h[1-6]|header|li|main|[ou]l|p|pre"
    r"|section|table|tr"
)
_UNSEEN = {"head", "script", "style", "title", "template", "svg", "select", "textarea", "-comment"}
_HIDDEN = re.compile(r"display:none|visibility:hidden|font-size:0(?:p[xt])?(?:;|$)")
# Classes and ids. Gmail's div.gmail_quote is not among the quotes, because inline answers stand in it.
_QUOTE = re.compile(r"yahoo_quoted|protonmail_quote|moz-forward-container|zmail_extra|tutanota_quote")
_HISTORY = re.compile(r"divrplyfwdmsg|olk_src_body_section|mail-editor-reference-message|stopspelling|zwchr")
_STRIKING = re.compile(r"\.([\w-]{1,60}+) ?\{[^{}]{,300}?line-through")
_TICKS = frozenset("xX✓✔✗✘☑✅")
_EMOJI = re.compile(r"[^\w\x00-\x7f]{1,8}")
_ATTRIBUTED = re.compile(r"\d:\d\d|\w@\w")
_BUTTON = re.compile(r"(?i)mailto:[^?]*+\?.*\b(?:body|subject)=")
_SIGNATURE = re.compile(r"gmail_signature(?!_)|moz-signature|protonmail_signature_block(?!-)")

# A browser reopens every unclosed formatting tag in each new paragraph, which takes quadratic memory.
_FORMATTING = re.compile(r"(?i)<(/?)(?:a|b|big|code|em|font|i|nobr|small|strong|tt|u)(?=[\s/>])")
_STRUCK = re.compile(r"(?i)<(/?)(?:s|strike)(?=[\s/>])")
_TAG = re.compile(r"<(/?)([a-z][^\s/<>]*+)")
_NUMERALS: dict[str, Sequence[str]] = {"a": ascii_lowercase, "i": [roman(n).lower() for n in range(1, 30)]}
_NEVER_NESTS = {"br", "hr", "img", "meta", "link", "col", "wbr", "input", "p", "td", "th", "tr", "option"}


@dataclass(frozen=True, slots=True)
class _Surroundings:
    quoted: bool = False
    preformatted: bool = False
    in_row: bool = False  # Of a table of short cells, which is written a row to a line.
    lists: int = 0


class _Page:
    def __init__(self, *, indents: bool, buttons: bool) -> None:
        self.indents, self.buttons = indents, buttons
        self.struck = False
        self.headings: set[str] = set()
        self.striking: set[str] = set()  # The classes that a style sheet strikes out.
        self.lines: list[str] = []
        self._runs: list[str] = []
        self._quoted = self._begun = False
        self.bullet = ""  # Waits for the item's first words, which may lie in a block of their own.

    def write(self, text: str, place: _Surroundings) -> None:
        if not place.preformatted:
            text = re.sub(r"[ \t\n]+", " ", text)
            if not self._runs or self._runs[-1].endswith(" "):
                text = text.lstrip(" ")
        for index, run in enumerate(text.split("\n")):
            if index:
                self.break_line(place)
            if run:
                if self._begun and self._quoted != place.quoted:
                    self.end_block()
                self._runs.append(self.bullet + run)
                self.bullet = ""
                self._quoted, self._begun = place.quoted, True

    def end_cell(self) -> None:
        if self._runs:
            self._runs[-1] = self._runs[-1].rstrip() + "  "

    def break_line(self, place: _Surroundings) -> None:
        quoted = self._quoted if self._begun else place.quoted
        text = "".join(self._runs).replace("\xa0", " ")
        self.lines.append(("> " if quoted else "") + (text if text == "-- " else text.rstrip()))
        self._runs, self._begun = [], False

    def end_block(self) -> None:
        if self._begun:
            self.break_line(_Surroundings())

    def write_line(self, text: str, place: _Surroundings) -> None:
        self.end_block()
        self.write(text, place)
        self.break_line(place)


class Rendering(NamedTuple):
    text: str
    struck: bool  # Some of its words were struck out, and are left out.
    headings: set[str]  # Of columns. They stand in for the ticks below them.


def html_to_text(markup: str) -> str:
    """Raises Unreadable for markup that is nested too deeply."""
    return rendered(markup).text


def rendered(markup: str, *, indents: bool = False, buttons: bool = False) -> Rendering:
    """With `indents`, a bare blockquote is no quote. With `buttons`, links that write a mail are shown."""
    _check_nesting(markup)
    body = LexborHTMLParser(_STRUCK.sub(r"<\1del", _FORMATTING.sub(r"<\1span", markup))).body
    page = _Page(indents=indents, buttons=buttons)
    page.striking.update(_STRIKING.findall(markup.lower()) if "line-through" in markup else ())
    # A stack rather than recursion, since long threads nest deeply. A string is a bullet or an ending.
    stack: list[tuple[LexborNode | str, _Surroundings]] = [(body, _Surroundings())] if body else []
    while stack:
        node, place = stack.pop()
        if isinstance(node, str):
            _take_step(node, page, place)
        elif node.tag == "-text":
            page.write(node.text_content or "", place)
        elif node.tag not in _UNSEEN:
            stack += reversed(_enter(node, page, place))
    page.end_block()
    return Rendering("\n".join(page.lines), page.struck, page.headings)


def _take_step(step: str, page: _Page, place: _Surroundings) -> None:
    if step in ("block", "paragraph"):
        page.end_block()
        if step == "paragraph":
            page.break_line(place)
    elif step == "cell":
        page.end_cell()
    else:
        page.bullet = step


def _enter(
    node: LexborNode, page: _Page, place: _Surroundings
) -> list[tuple[LexborNode | str, _Surroundings]]:
    """Writes what an element starts with, and gives what is to be done inside it, in order."""
    tag, attributes = node.tag or "", node.attributes
    style = "".join((attributes.get("style") or "").lower().split())
    names = f"{attributes.get('class') or ''} {attributes.get('id') or ''}".lower()
    if "hidden" in attributes or _HIDDEN.search(style):
        return []
    if tag == "del" or "line-through" in style or not page.striking.isdisjoint(names.split()):
        page.struck = True
        return []
    # The label of a button that says FOR is nobody's vote.
    if not page.buttons and _BUTTON.match(attributes.get("href") or ""):
        return []
    cited = attributes.get("type") == "cite" or _QUOTE.search(names)
    bare = (
        page.indents
        and tag == "blockquote"
        and not cited
        and "quote" not in names
        and "border-left" not in style
    )
    if _HISTORY.search(names) or (bare and _ATTRIBUTED.search(node.text()[:120])):
        page.write_line("-----Original Message-----", place)
    elif tag == "hr":
        page.write_line("-" * 32, place)
    elif tag == "br" and not place.in_row:
        page.break_line(place)
    elif tag == "img" and _EMOJI.fullmatch(shown := attributes.get("alt") or ""):
        page.write(shown, place)
    elif tag == "td" and place.in_row and (heading := _ticked_column(node)):
        page.write(heading, place)
        page.headings.add(heading)
        return [("cell", place)]
    elif tag == "sup" and node.text(deep=False).isdigit():
        page.write("^", place)
    block = not place.in_row and _BLOCKS.fullmatch(tag)
    if block:
        page.end_block()
    if _SIGNATURE.search(names) and not any(line.strip() == "--" for line in page.lines[-2:]):
        # Without its space this marks a doubtful signature: people do type inside the signature's box.
        page.write_line("--", place)
    # Gmail's "indent" button writes a blockquote without a border.
    indented = "border:none" in style and "40px" in style and "quote" not in names
    if (tag == "blockquote" and not indented and not bare) or cited:
        place = replace(place, quoted=True)
    if tag == "pre" or "white-space:pre" in style:
        place = replace(place, preformatted=True)
    if tag == "tr" and _is_a_row_of_figures(node):
        place = replace(place, in_row=True, preformatted=False)
    if tag in ("ol", "ul"):
        place = replace(place, lists=place.lists + 1)

    steps: list[LexborNode | str] = []
    number = _number(attributes.get("start"), 1)
    for child in node.iter(include_text=True):
        if child.tag == "li":
            number = _number(child.attributes.get("value"), number)
            label = f"{_numeral(number, attributes.get('type'))}." if tag == "ol" else "-"
            steps += [f"{'  ' * min(place.lists - 1, 8)}{label} ", child, ""]
            number += 1
        else:
            steps.append(child)
    if tag in ("td", "th"):
        steps.append("cell")
    elif block:
        # Outlook writes each line as a paragraph without margins.
        spaced = tag == "p" and "mso" not in names and not re.search(r"margin(?:-bottom)?:0", style)
        steps.append("paragraph" if spaced else "block")
    return [(step, place) for step in steps]


def _is_a_row_of_figures(row: LexborNode) -> bool:
    """Other tables lay out a page, with whole paragraphs in a cell."""
    cells = [cell for cell in row.iter() if cell.tag in ("td", "th")]
    return 1 < len(cells) < 20 and not any(
        cell.css_first("table, blockquote, li") or "\n" in html_to_text(cell.html or "").strip()
        for cell in cells
    )


def _ticked_column(cell: LexborNode) -> str:
    """A tick says what heads its column."""
    row = cell.parent
    if cell.text(strip=True).rstrip("\ufe0f") not in _TICKS or not (row and row.parent and row.parent.parent):
        return ""
    headings, cells = (
        [each for each in (part.iter() if part else ()) if each.tag in ("td", "th")]
        for part in (row.parent.parent.css_first("tr"), row)
    )
    column = [each.mem_id for each in cells].index(cell.mem_id)
    return headings[column].text(strip=True)[:100] if len(headings) == len(cells) else ""


def _number(written: str | None, otherwise: int) -> int:
    return int(written) if written and re.fullmatch("[0-9]{1,9}", written) else otherwise


def _numeral(number: int, kind: str | None) -> str:
    numerals = _NUMERALS.get((kind or "").lower(), ())
    if not kind or not 0 < number <= len(numerals):
        return str(number)
    return numerals[number - 1].upper() if kind.isupper() else numerals[number - 1]


def _check_nesting(markup: str) -> None:
    depths: Counter[str] = Counter()
    depth = 0
    for closing, tag in _TAG.findall(markup.lower()):
        if tag not in _NEVER_NESTS and (depths[tag] or not closing):
            step = -1 if closing else 1
            depths[tag] += step
            depth += step
            limits.check(depth, limits.HTML_NESTING, "levels of nested HTML")
