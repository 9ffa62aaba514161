"""HTML mail as the plain text that its client would have sent, with ">" before what it quotes."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from selectolax.lexbor import LexborHTMLParser, LexborNode

from nomicbot.mail import limits

_BLOCKS = re.compile(
    r"address|article|aside|blockquote|center|d[dlt]|div|footer|form|h[1-6]|header|li|main|[ou]l|p|pre"
    r"|section|table|tr"
)
_UNSEEN = {"head", "script", "style", "title", "template", "del", "svg", "select", "textarea", "-comment"}
_HIDDEN = re.compile(r"display:none|visibility:hidden|font-size:0(?:p[xt])?(?:;|$)|line-through")
# Classes and ids. Gmail's div.gmail_quote is not among the quotes, because inline answers stand in it.
_QUOTE = re.compile(r"yahoo_quoted|protonmail_quote|moz-forward-container|zmail_extra|tutanota_quote")
_HISTORY = re.compile(r"divrplyfwdmsg|olk_src_body_section|mail-editor-reference-message|stopspelling|zwchr")
_SIGNATURE = re.compile(r"gmail_signature(?!_)|moz-signature|protonmail_signature_block(?!-)")

# A browser reopens every unclosed formatting tag in each new paragraph, which takes quadratic memory.
_FORMATTING = re.compile(r"(?i)<(/?)(?:a|b|big|code|em|font|i|nobr|small|strong|tt|u)(?=[\s/>])")
_STRUCK = re.compile(r"(?i)<(/?)(?:s|strike)(?=[\s/>])")
_TAG = re.compile(r"<(/?)([a-z][^\s/<>]*+)")
_NEVER_NESTS = {"br", "hr", "img", "meta", "link", "col", "wbr", "input", "p", "td", "th", "tr", "option"}


@dataclass(frozen=True, slots=True)
class _Place:
    quoted: bool = False
    preformatted: bool = False


class _Page:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._runs: list[str] = []
        self._quoted = self._begun = False
        self.bullet = ""  # Waits for the item's first words, which may lie in a block of their own.

    def write(self, text: str, place: _Place) -> None:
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

    def break_line(self, place: _Place) -> None:
        quoted = self._quoted if self._begun else place.quoted
        text = "".join(self._runs).replace("\xa0", " ")
        self.lines.append(("> " if quoted else "") + (text if text == "-- " else text.rstrip()))
        self._runs, self._begun = [], False

    def end_block(self) -> None:
        if self._begun:
            self.break_line(_Place())

    def write_line(self, text: str, place: _Place) -> None:
        self.end_block()
        self.write(text, place)
        self.break_line(place)


def html_to_text(markup: str) -> str:
    """Raises Unreadable for markup that is nested too deeply."""
    _check_nesting(markup)
    body = LexborHTMLParser(_STRUCK.sub(r"<\1del", _FORMATTING.sub(r"<\1span", markup))).body
    page = _Page()
    # A stack rather than recursion, since long threads nest deeply. A string is a bullet or an ending.
    stack: list[tuple[LexborNode | str, _Place]] = [(body, _Place())] if body else []
    while stack:
        node, place = stack.pop()
        if isinstance(node, str):
            _take_step(node, page, place)
        elif node.tag == "-text":
            page.write(node.text_content or "", place)
        elif node.tag not in _UNSEEN:
            stack += reversed(_enter(node, page, place))
    page.end_block()
    return "\n".join(page.lines)


def _take_step(step: str, page: _Page, place: _Place) -> None:
    if step in ("block", "paragraph"):
        page.end_block()
        if step == "paragraph":
            page.break_line(place)
    elif step == "cell":
        page.write(" ", place)
    else:
        page.bullet = step


def _enter(node: LexborNode, page: _Page, place: _Place) -> list[tuple[LexborNode | str, _Place]]:
    """Writes what an element starts with, and gives what is to be done inside it, in order."""
    tag, attributes = node.tag or "", node.attributes
    style = "".join((attributes.get("style") or "").lower().split())
    names = f"{attributes.get('class') or ''} {attributes.get('id') or ''}".lower()
    if "hidden" in attributes or _HIDDEN.search(style):
        return []
    if _HISTORY.search(names):
        page.write_line("-----Original Message-----", place)
    elif tag == "hr":
        page.write_line("-" * 32, place)
    elif tag == "br":
        page.break_line(place)
    block = _BLOCKS.fullmatch(tag)
    if block:
        page.end_block()
    if _SIGNATURE.search(names) and not any(line.strip() == "--" for line in page.lines[-2:]):
        # Without its space this marks a doubtful signature: people do type inside the signature's box.
        page.write_line("--", place)
    # Gmail's "indent" button writes a blockquote without a border.
    indented = "border:none" in style and "40px" in style and "quote" not in names
    if (tag == "blockquote" and not indented) or attributes.get("type") == "cite" or _QUOTE.search(names):
        place = replace(place, quoted=True)
    if tag == "pre" or "white-space:pre" in style:
        place = replace(place, preformatted=True)

    steps: list[LexborNode | str] = []
    start = attributes.get("start") or ""
    number = int(start) if re.fullmatch("[0-9]{1,9}", start) else 1
    for child in node.iter(include_text=True):
        if child.tag == "li":
            steps += [f"{number}. " if tag == "ol" else "- ", child, ""]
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


def _check_nesting(markup: str) -> None:
    depths: Counter[str] = Counter()
    depth = 0
    for closing, tag in _TAG.findall(markup.lower()):
        if tag not in _NEVER_NESTS and (depths[tag] or not closing):
            step = -1 if closing else 1
            depths[tag] += step
            depth += step
            limits.check(depth, limits.HTML_NESTING, "levels of nested HTML")
