"""A message's MIME tree, and the text in it that the sender meant to be read."""

import binascii
import re
from collections.abc import Iterator
from email.feedparser import FeedParser
from email.message import Message
from itertools import count
from typing import Any, cast

from nomicbot.mail import limits
from nomicbot.mail.cleaning import cleaned
from nomicbot.mail.headers import Headers, normalised, read_headers, split_head, words
from nomicbot.reading.encodings import to_text

_CHUNK = 1 << 16
_PARAMETERS = 2_000  # Characters of a Content-Type that are read. The parser is quadratic in them.
# RFC 2231's form, as in "name*0*=". Only file names take it, and `get_param` raises on a malformed one.
_EXTENDED = re.compile(r"(;\s*+\w++)\*[\d*]*+(?=\s*+=)")
_META_CHARSET = re.compile(rb"<meta[^<>]{0,200}charset=[\"']?([\w-]+)", re.IGNORECASE)
_BASE64 = re.compile(rb"(?:[ \t]*+(?:[A-Za-z0-9+/]++=*+|=++)?[ \t]*+(?:\n|\Z))*+")
_ONLY_A_NOTICE = re.compile(r"(?is)(?=.{,250}\Z).*\b(?:view|support|requires?|enable|capable)\b")
_TEXTS = ("text/plain", "text/html", "text/markdown", "text/enriched", "application/pgp")
_NO_DOCUMENT = re.compile(r"^(?:image|video|audio)/|signature|pgp|pkcs7|vcard|calendar|tnef")
_SEALED = (
    "multipart/encrypted",
    "application/pgp",
    "application/pkcs7-mime",
    "application/x-pkcs7-mime",
    "application/ms-tnef",
)


class Part(Message):
    """A MIME part, which stops the parser at the limits. Its text is the message's bytes, as Latin-1."""

    depth = 0
    _numbers: Iterator[int] | None = None

    def attach(self, payload: Any) -> None:
        self._numbers = payload._numbers = self._numbers or count(1)
        payload.depth = self.depth + 1
        limits.check(next(self._numbers), limits.PARTS, "parts")
        limits.check(payload.depth, limits.NESTING, "levels of nested parts")
        super().attach(payload)

    def set_raw(self, name: str, value: str) -> None:
        if name.lower().startswith("content-"):
            super().set_raw(
                name, _EXTENDED.sub(r"\1-extended", value[:_PARAMETERS]).replace("\n", "").strip()
            )

    def get_content_type(self) -> str:
        """An attached message is someone else's, so it goes by a type that the parser does not enter."""
        return super().get_content_type().partition(" ")[0].replace("message/", "attached/")

    def parameter(self, name: str) -> str:
        return str(self.get_param(name, "")).lower()

    @property
    def kind(self) -> str:
        kind = self.get_content_type()
        # A gateway may flatten a message and leave its label.
        return "text/plain" if kind.startswith("multipart/") and not self.children else kind

    @property
    def children(self) -> list["Part"]:
        return cast(list[Part], self.get_payload()) if self.is_multipart() else []

    @property
    def body(self) -> bytes:
        return b"" if self.is_multipart() else str(self.get_payload() or "").encode("latin-1")

    @property
    def attached(self) -> bool:
        return self.get_content_disposition() == "attachment"


class Tree:
    """Reads one message's parts and their text, keeping count against the limits."""

    def __init__(
        self, *, listed: bool, rich: bool = False, indents: bool = False, buttons: bool = False
    ) -> None:
        """A `rich` one takes the HTML of alternatives. The other two are as in `rendered`."""
        self.listed, self.rich, self.indents, self.buttons = listed, rich, indents, buttons
        self.struck = False
        self.headings: set[str] = set()
        self.unread: list[str] = []  # The names of attached documents.
        self.kinds: set[str] = set()
        self.asides: list[str] = []  # Text that may not be the sender's: attachments, and parts a list added.
        self._text_bytes = self._tags = self._packings = 0

    def parse(self, headers: Headers, head: bytes, body: bytes) -> Part:
        if headers.excess:
            raise limits.Unreadable(headers.excess)
        root = Part()
        for name in headers:
            root.set_raw(name, headers.first(name))
        if root.get_content_maintype() == "multipart":
            root = _parts(head + b"\n\n" + body)
        else:
            root.set_payload(body.decode("latin-1"))
        self.kinds.update(part.get_content_type() for part in root.walk())
        return root

    def text(self, part: Part) -> str:
        """Plain text with ">" before quotes. An attached message is someone else's, and is left out."""
        if part.kind in _TEXTS:
            return self._leaf(part)
        if part.kind.endswith("pkcs7-mime") and (inner := self._signed(part)):
            return self.text(inner)
        if not part.children or part.kind in _SEALED:
            return ""
        if part.kind == "multipart/alternative":
            text = ""
            for child in sorted(part.children, key=lambda child: (child.kind == "text/plain") is self.rich):
                text = self.text(child).strip("\n") or text
                if (text.strip() or self.struck) and not ("HTML" in text and _ONLY_A_NOTICE.match(text)):
                    break
            return text
        if part.kind in ("multipart/related", "multipart/signed"):
            return self.text(part.children[0])
        texts: list[str] = []
        for index, child in enumerate(part.children):
            if _is_document(child):
                self.unread.append(words(child.get_filename() or child.kind)[:80])
            if child.attached and child.kind != "text/plain" and not child.kind.endswith("pkcs7-mime"):
                continue
            # Apple Mail goes on with the text after a picture, so only text straight after text is a footer.
            follows_text = texts and part.children[index - 1].kind.startswith(("text/", "multipart/"))
            added = self.listed and follows_text and child is part.children[-1] and not child.children
            if child.attached and len(child.body) > limits.TEXT_BYTES // 20:
                continue  # A log or a table: no reason to refuse the letter.
            if text := self.text(child):
                (self.asides if added or (child.attached and child.kind == "text/plain") else texts).append(
                    text
                )
        return "\n".join(texts)

    def _signed(self, part: Part) -> Part | None:
        """What S/MIME has packed with its signature. The signature is not checked, and proves nothing."""
        from asn1crypto.cms import ContentInfo

        self._packings += 1
        limits.check(self._packings, limits.PACKINGS, "signed parts")
        try:
            inside = ContentInfo.load(content(part))["content"]["encap_content_info"]["content"].native
        except (ValueError, TypeError, KeyError, RecursionError):  # It is encrypted or damaged.
            return None
        if not isinstance(inside, bytes):
            return None
        head, body = split_head(normalised(inside))
        return self.parse(read_headers(head), head, body)

    def check_not_sealed(self) -> None:
        if self.kinds.intersection(_SEALED):
            raise limits.Unreadable("The message is encrypted or packed, and has no text that can be read.")

    def _leaf(self, part: Part) -> str:
        self._text_bytes += len(part.body)
        limits.check(self._text_bytes, limits.TEXT_BYTES, "bytes of text")
        data, label = content(part), part.parameter("charset")
        if part.kind == "text/html":
            from nomicbot.mail.quoting.html import rendered

            self._tags += data.count(b"<")
            limits.check(self._tags, limits.HTML_TAGS, "HTML tags")
            if not label and (meta := _META_CHARSET.search(data, 0, 2000)):
                label = meta[1].decode()
            page = rendered(cleaned(to_text(data, label)), indents=self.indents, buttons=self.buttons)
            self.struck |= page.struck
            self.headings |= page.headings
            return cleaned(page.text)
        text = cleaned(to_text(data, label))
        if part.kind == "application/pgp" and "-----BEGIN PGP SIGNED" not in text:
            return ""
        if part.parameter("format") == "flowed":
            return unflowed(text, delete_space=part.parameter("delsp") == "yes")
        return text


def _is_document(part: Part) -> bool:
    """Pictures, signatures and address cards are attached by programs as often as by people."""
    return bool(part.attached or part.get_filename()) and not (
        part.children or _NO_DOCUMENT.search(part.kind)
    )


def _parts(raw: bytes) -> Part:
    limits.check(raw.count(b"\n") + raw.count(b"\r"), limits.MESSAGE_LINES, "lines with its attachments")
    parser = FeedParser(Part)
    for start in range(0, len(raw), _CHUNK):
        parser.feed(raw[start : start + _CHUNK].decode("latin-1"))
    return parser.close()


def content(part: Part) -> bytes:
    """A part's bytes. `get_payload` would lose text from the damaged forms below."""
    encoding = part.get("content-transfer-encoding", "").lower()
    if encoding.startswith("quoted-printable"):
        return binascii.a2b_qp(re.sub(rb"=[ \t]++\n", b"=\n", part.body))
    if encoding.startswith("base64"):
        # mlmmj appends its footer in plain text, and some gateways decode without changing the label.
        encoded = _BASE64.match(part.body)
        if encoded and (runs := re.findall(rb"[^=\s][^=]*+", encoded[0])):
            return b"".join(map(from_base64, runs))
    return part.body


def from_base64(data: bytes) -> bytes:
    """Forgives missing padding and a cut-off end."""
    letters = re.sub(rb"[^A-Za-z0-9+/]", b"", data.partition(b"=")[0])
    return binascii.a2b_base64((letters[:-1] if len(letters) % 4 == 1 else letters) + b"==")


def unflowed(text: str, *, delete_space: bool) -> str:
    """Joins the lines that a client wrapped under format=flowed (RFC 3676)."""
    paragraphs: list[list[str]] = []
    open_depth = None
    for line in text.split("\n"):
        rest = line.lstrip(">")
        depth = len(line) - len(rest)
        rest = rest.removeprefix(" ")
        if depth != open_depth or rest == "-- " or rest.startswith(">"):
            paragraphs.append([">" * depth + " " if depth else ""])
        soft = rest.endswith(" ") and rest != "-- " and not rest.isspace()
        paragraphs[-1].append(rest[:-1] if soft and delete_space else rest)
        open_depth = depth if soft else None
    return "\n".join(map("".join, paragraphs))
