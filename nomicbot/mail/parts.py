"""A message's MIME tree, and the text in it that the sender meant to be read."""

import binascii
import re
from dataclasses import dataclass, field

from nomicbot.mail import limits
from nomicbot.mail.charsets import cleaned, to_text
from nomicbot.mail.headers import Headers, from_base64, media_type, read_headers, split_head

_META_CHARSET = re.compile(rb"<meta[^<>]{0,200}charset=[\"']?([\w-]+)", re.IGNORECASE)
_BASE64 = re.compile(rb"(?:[ \t]*+(?:[A-Za-z0-9+/]++=*+|=++)?[ \t]*+(?:\n|\Z))*+")
_ONLY_A_NOTICE = re.compile(r"(?is)(?=.{,250}\Z).*\b(?:view|support|requires?|enable|capable)\b")
_SEALED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime", "application/ms-tnef")


@dataclass(slots=True)
class Part:
    headers: Headers
    body: bytes
    kind: str
    parameters: dict[str, str]
    children: list["Part"] = field(default_factory=list)

    @property
    def attached(self) -> bool:
        return self.headers.first("content-disposition").lower().startswith("attachment")


class Tree:
    """Reads one message's parts and their text, keeping count against the limits."""

    def __init__(self, *, listed: bool) -> None:
        self.listed = listed
        self.kinds: set[str] = set()
        self.asides: list[str] = []  # Text that may not be the sender's: attachments, and parts a list added.
        self._parts = self._text_bytes = self._tags = 0

    def part(self, headers: Headers, body: bytes, depth: int = 0) -> Part:
        if headers.excess:
            raise limits.Unreadable(headers.excess)
        limits.check(depth, limits.NESTING, "levels of nested parts")
        kind, parameters = media_type(headers.first("content-type"))
        part = Part(headers, body, kind if "/" in kind else "text/plain", parameters)
        self.kinds.add(kind)
        if kind.startswith("multipart/"):
            for raw in self._sections(body, parameters.get("boundary", "")):
                head, inner = split_head(raw)
                part.children.append(self.part(read_headers(head), inner, depth + 1))
            if part.children:
                part.body = b""
            else:  # A gateway flattened the message and left its label.
                part.kind = "text/plain"
        return part

    def _sections(self, body: bytes, boundary: str) -> list[bytes]:
        if not boundary:
            return []
        mark = re.compile(rb"\n--" + re.escape(boundary[:200].encode()) + rb"(--)?[ \t]*+(?=\n|\Z)")
        sections: list[bytes] = []
        body, start = b"\n" + body, None
        for found in mark.finditer(body):
            if start is not None:
                sections.append(body[start : found.start()])
            if found[1]:
                return sections
            start = found.end() + 1
            self._parts += 1
            limits.check(self._parts, limits.PARTS, "parts")
        return sections if start is None else [*sections, body[start:]]

    def text(self, part: Part) -> str:
        """Plain text with ">" before quotes. An attached message is someone else's, and is left out."""
        if part.kind in ("text/plain", "text/html", "text/markdown", "text/enriched"):
            return self._leaf(part)
        if not part.children or part.kind in _SEALED:
            return ""
        if part.kind == "multipart/alternative":
            text = ""
            for child in sorted(part.children, key=lambda child: child.kind != "text/plain"):
                text = self.text(child).strip("\n") or text
                if text.strip() and not ("HTML" in text and _ONLY_A_NOTICE.match(text)):
                    break
            return text
        if part.kind in ("multipart/related", "multipart/signed"):
            return self.text(part.children[0])
        texts: list[str] = []
        for index, child in enumerate(part.children):
            if child.attached and child.kind != "text/plain":
                continue
            # Apple Mail goes on with the text after a picture, so only text straight after text is a footer.
            follows_text = texts and part.children[index - 1].kind.startswith(("text/", "multipart/"))
            added = self.listed and follows_text and child is part.children[-1] and not child.children
            if child.attached and len(child.body) > limits.TEXT_BYTES // 20:
                continue  # A log or a table: no reason to refuse the letter.
            if text := self.text(child):
                (self.asides if child.attached or added else texts).append(text)
        return "\n".join(texts)

    def check_not_sealed(self) -> None:
        if self.kinds.intersection(_SEALED):
            raise limits.Unreadable("The message is encrypted or packed, and has no text that can be read.")

    def _leaf(self, part: Part) -> str:
        self._text_bytes += len(part.body)
        limits.check(self._text_bytes, limits.TEXT_BYTES, "bytes of text")
        data, label = content(part), part.parameters.get("charset", "")
        if part.kind == "text/html":
            from nomicbot.mail.html import html_to_text  # Most mail never needs the HTML parser.

            self._tags += data.count(b"<")
            limits.check(self._tags, limits.HTML_TAGS, "HTML tags")
            if not label and (meta := _META_CHARSET.search(data, 0, 2000)):
                label = meta[1].decode()
            return cleaned(html_to_text(cleaned(to_text(data, label))))
        text = cleaned(to_text(data, label))
        if part.parameters.get("format", "").lower() == "flowed":
            return unflowed(text, delete_space=part.parameters.get("delsp", "").lower() == "yes")
        return text


def content(part: Part) -> bytes:
    encoding = part.headers.first("content-transfer-encoding").lower()
    if encoding.startswith("quoted-printable"):
        return binascii.a2b_qp(re.sub(rb"=[ \t]++\n", b"=\n", part.body))
    if encoding.startswith("base64"):
        # mlmmj appends its footer in plain text, and some gateways decode without changing the label.
        encoded = _BASE64.match(part.body)
        if encoded and (runs := re.findall(rb"[^=\s][^=]*+", encoded[0])):
            return b"".join(map(from_base64, runs))
    return part.body


def unflowed(text: str, *, delete_space: bool) -> str:
    """Joins the lines that a client wrapped under format=flowed (RFC 3676)."""
    paragraphs: list[list[str]] = []
    open_depth = None
    for line in text.split("\n"):
        words = line.lstrip(">")
        depth = len(line) - len(words)
        words = words.removeprefix(" ")
        if depth != open_depth or words == "-- " or words.startswith(">"):
            paragraphs.append([">" * depth + " " if depth else ""])
        soft = words.endswith(" ") and words != "-- " and not words.isspace()
        paragraphs[-1].append(words[:-1] if soft and delete_space else words)
        open_depth = depth if soft else None
    return "\n".join(map("".join, paragraphs))
