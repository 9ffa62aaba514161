"""An outgoing message as bytes, with LF line ends. No value can add a header or break a line limit."""

import base64
import binascii
import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import format_datetime
from urllib.parse import quote

from nomicbot.errors import Mistake
from nomicbot.mail.charsets import cleaned

_WIDTH = 78
_LONGEST_WORD = 900  # With its header's name, within the 998 bytes that SMTP allows a line.
_REFERENCES = 20
_TEXT_HEADERS = ("subject", "comments")
_HEADER_NAME = re.compile(r"[!-9;-~]{1,70}")
_ADDRESS = re.compile(r"[^\x00-\x20\x7f-\xa0@<>(),;:\\\"]{1,128}@[\w.\[\]:-]{1,255}")
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,900}>")
_MEDIA_TYPE = re.compile(r"[\w.+-]+/[\w.+-]+", re.ASCII)
_UNSENDABLE = re.compile("[\0\ud800-\udfff]")


@dataclass(frozen=True)
class Attachment:
    name: str
    media_type: str
    data: bytes


@dataclass(frozen=True)
class Outgoing:
    sender: str
    sender_name: str
    to: str
    subject: str
    body: str
    message_id: str
    date: datetime
    thread: tuple[str, ...] = ()  # The parent comes last.
    auto: str | None = None  # The value of Auto-Submitted.
    headers: tuple[tuple[str, str], ...] = ()
    attachments: tuple[Attachment, ...] = ()


def compose(outgoing: Outgoing) -> bytes:
    """Raises Mistake for an address, Message-ID or header name that cannot be written."""
    date = outgoing.date if outgoing.date.tzinfo else outgoing.date.replace(tzinfo=UTC)
    head = [
        f"From: {mailbox(outgoing.sender_name, outgoing.sender)}\n",
        f"To: {mailbox('', outgoing.to)}\n",
        header("Subject", outgoing.subject),
        f"Date: {format_datetime(date)}\n",
        f"Message-ID: {bracketed(outgoing.message_id)}\n",
        *thread_headers(outgoing.thread),
    ]
    if outgoing.auto:
        # Exchange ignores Auto-Submitted, and heeds the second header.
        head += [header("Auto-Submitted", outgoing.auto), "X-Auto-Response-Suppress: OOF, AutoReply\n"]
    head += [header(name, value) for name, value in outgoing.headers]
    start, text = "".join([*head, "MIME-Version: 1.0\n"]).encode(), _text_part(outgoing.body)
    if not outgoing.attachments:
        return start + text
    # The text cannot hold its own hash, so it cannot hold the boundary.
    boundary = b"=_" + hashlib.sha256(text).hexdigest()[:32].encode()
    parts = [b"--%s\n%s\n" % (boundary, part) for part in (text, *map(_attached, outgoing.attachments))]
    label = b'Content-Type: multipart/mixed;\n boundary="%s"\n\n' % boundary
    return b"".join([start, label, *parts, b"--%s--\n" % boundary])


def header(name: str, value: str) -> str:
    """One folded header, with its line end."""
    if not _HEADER_NAME.fullmatch(name):
        raise Mistake(f"{name!r} cannot be the name of a mail header.")
    words = cleaned(value).split()
    value = " ".join(words)
    overlong = len(value) > _LONGEST_WORD and max(map(len, words)) > _LONGEST_WORD
    if not value.isascii() or overlong or ("=?" in value and name.lower() in _TEXT_HEADERS):
        return f"{name}: {_encoded(value)}\n"
    if len(name) + len(value) + 2 <= _WIDTH:
        return f"{name}: {value}\n"
    lines = [f"{name}: {words[0]}"]
    for word in words[1:]:
        if len(lines[-1]) + len(word) >= _WIDTH:
            lines.append("")
        lines[-1] += " " + word
    return "\n".join(lines) + "\n"


def mailbox(name: str, address: str) -> str:
    if not _ADDRESS.fullmatch(address) or cleaned(address) != address:
        raise Mistake(f"{address!r} is not a mail address.")
    if not address.isascii():
        local, _, domain = address.rpartition("@")
        try:
            address = f"{local}@{domain.encode('idna').decode()}"
        except UnicodeError:
            raise Mistake(f"{address!r} is not a mail address: its domain cannot be written.") from None
    return f"{phrase(name)} <{address}>" if name.strip() else address


def phrase(name: str) -> str:
    """A display name that cannot be taken for an address."""
    name = " ".join(cleaned(name[:200]).split())
    if not name.isascii() or "=?" in name:
        return _encoded(name)
    if name.replace(" ", "").isalnum():
        return name
    return '"' + name.replace("\\", "\\\\").replace('"', '\\"') + '"'


def bracketed(message_id: str) -> str:
    written = message_id if message_id.startswith("<") else f"<{message_id}>"
    if not _MESSAGE_ID.fullmatch(written):
        raise Mistake(f"{message_id!r} is not a Message-ID.")
    return written


def thread_headers(thread: Iterable[str]) -> list[str]:
    """A long thread keeps its first message and its latest ones. An unusable id costs only the threading."""
    ids = [each if each.startswith("<") else f"<{each}>" for each in thread]
    ids = [each for each in ids if _MESSAGE_ID.fullmatch(each)]
    if not ids:
        return []
    del ids[1 : -(_REFERENCES - 1)]
    return [f"In-Reply-To: {ids[-1]}\n", "References: " + "\n ".join(ids) + "\n"]


def _encoded(text: str) -> str:
    """RFC 2047 words, each of whole characters."""
    chunks = [b""]
    for character in text:
        data = character.encode()
        if len(chunks[-1]) + len(data) > 39:
            chunks.append(b"")
        chunks[-1] += data
    return "\n ".join(f"=?utf-8?b?{base64.b64encode(chunk).decode()}?=" for chunk in chunks)


def _text_part(body: str) -> bytes:
    if "\r" in body:
        body = body.replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in body or not body.isascii():
        body = _UNSENDABLE.sub("\ufffd", body)
    data = (body if body.endswith("\n") else body + "\n").encode()
    label = b"Content-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: "
    if data.isascii() and (len(data) <= 998 or max(map(len, data.split(b"\n"))) <= 998):
        return label + b"7bit\n\n" + data
    return label + b"quoted-printable\n\n" + binascii.b2a_qp(data)


def _attached(attachment: Attachment) -> bytes:
    kind = attachment.media_type.partition(";")[0].strip()
    if not _MEDIA_TYPE.fullmatch(kind) or kind.startswith(("multipart/", "message/")):
        kind = "application/octet-stream"  # MIME forbids base64 for those two.
    name = cleaned(attachment.name)[:70]
    simple = re.fullmatch(r"[\w. -]+", name, re.ASCII)
    filename = f'filename="{name}"' if simple else f"filename*=utf-8''{quote(name, safe='')}"
    head = (
        f"Content-Type: {kind}{'; charset=utf-8' if kind.startswith('text/') else ''}\n"
        f"Content-Disposition: attachment;\n {filename}\nContent-Transfer-Encoding: base64\n\n"
    )
    return head.encode() + base64.encodebytes(attachment.data)
