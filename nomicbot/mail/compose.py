"""An outgoing message as bytes, with LF line ends. No value can add a header or break a line limit.

This is the `email` package's compat32 interface, since EmailMessage takes about 2 ms a message.
"""

import hashlib
import quopri
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from email.encoders import encode_base64
from email.header import Header
from email.message import Message
from email.mime.multipart import MIMEMultipart
from email.utils import format_datetime, quote

from nomicbot.errors import Mistake
from nomicbot.mail.cleaning import cleaned
from nomicbot.mail.headers import MESSAGE_ID

_WIDTH = 78
_LONGEST_WORD = 900  # With its header's name, within the 998 bytes that SMTP allows a line.
_REFERENCES = 20
_TEXT_HEADERS = ("subject", "comments")
_HEADER_NAME = re.compile(r"[!-9;-~]{1,70}")
_ADDRESS = re.compile(r"[^\x00-\x20\x7f-\xa0@<>(),;:\\\"]{1,128}@[\w.\[\]:-]{1,255}")
_MEDIA_TYPE = re.compile(r"[\w.+-]+/[\w.+-]+", re.ASCII)
_UNSENDABLE = re.compile("[\0\ud800-\udfff]")


@dataclass(frozen=True)
class Attachment:
    """A file that goes with a message."""

    name: str
    media_type: str
    data: bytes


@dataclass(frozen=True)
class Outgoing:
    """A message that is yet to be written out."""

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
    html: str | None = None  # The same as the body, for mail programs that prefer it.


def compose(outgoing: Outgoing) -> bytes:
    """Raises Mistake for an address, Message-ID or header name that cannot be written."""
    date = outgoing.date if outgoing.date.tzinfo else outgoing.date.replace(tzinfo=UTC)
    fields = [
        ("From", mailbox(outgoing.sender_name, outgoing.sender)),
        ("To", mailbox("", outgoing.to)),
        text_field("Subject", outgoing.subject),
        ("Date", format_datetime(date)),
        ("Message-ID", bracketed(outgoing.message_id)),
        *thread_fields(outgoing.thread),
    ]
    if outgoing.auto:
        # Exchange ignores Auto-Submitted, and heeds the second header.
        fields += [
            text_field("Auto-Submitted", outgoing.auto),
            ("X-Auto-Response-Suppress", "OOF, AutoReply"),
        ]
    fields += [text_field(name, value) for name, value in outgoing.headers]
    content = _text_part(outgoing.body)
    if outgoing.html:
        content = _multipart("alternative", [content, _text_part(outgoing.html, "html")], outgoing)
    if outgoing.attachments:
        content = _multipart("mixed", [content, *map(_attached, outgoing.attachments)], outgoing)
    return write_fields(fields) + content.as_bytes()


def write_fields(fields: Iterable[tuple[str, str]]) -> bytes:
    """Headers whose values are ready. An address that is not ASCII stays in UTF-8 (RFC 6532)."""
    return "".join(f"{name}: {value}\n" for name, value in fields).encode()


def text_field(name: str, value: str) -> tuple[str, str]:
    """A header whose value may be any text."""
    if not _HEADER_NAME.fullmatch(name):
        raise Mistake(f"{name!r} cannot be the name of a mail header.")
    words = cleaned(value).split()
    value = " ".join(words)
    overlong = len(value) > _LONGEST_WORD and max(map(len, words)) > _LONGEST_WORD
    if not value.isascii() or overlong or ("=?" in value and name.lower() in _TEXT_HEADERS):
        return name, Header(value, "utf-8", header_name=name).encode()
    return name, Header(value, header_name=name).encode() if " " in value and len(value) > _WIDTH else value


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
        return Header(name, "utf-8", header_name="From").encode()
    return name if name.replace(" ", "").isalnum() else f'"{quote(name)}"'


def bracketed(message_id: str) -> str:
    written = message_id if message_id.startswith("<") else f"<{message_id}>"
    if not MESSAGE_ID.fullmatch(written):
        raise Mistake(f"{message_id!r} is not a Message-ID.")
    return written


def thread_fields(thread: Iterable[str]) -> list[tuple[str, str]]:
    """A long thread keeps its first message and its latest ones. An unusable id costs only the threading."""
    ids = [each if each.startswith("<") else f"<{each}>" for each in thread]
    ids = [each for each in ids if MESSAGE_ID.fullmatch(each)]
    if not ids:
        return []
    del ids[1 : -(_REFERENCES - 1)]
    return [("In-Reply-To", ids[-1]), ("References", "\n ".join(ids))]


def _text_part(body: str, subtype: str = "plain") -> Message:
    body = _UNSENDABLE.sub("\ufffd", re.sub("\r\n?", "\n", body)).removesuffix("\n") + "\n"
    as_it_is = body.isascii() and max(map(len, body.split("\n"))) <= 998
    part = Message()
    part["MIME-Version"] = "1.0"
    part["Content-Type"] = f'text/{subtype}; charset="utf-8"'
    part["Content-Transfer-Encoding"] = "7bit" if as_it_is else "quoted-printable"
    part.set_payload(body if as_it_is else quopri.encodestring(body.encode()).decode())
    return part


def _multipart(subtype: str, parts: list[Message], outgoing: Outgoing) -> Message:
    # The same message gives the same bytes. The text cannot hold its own hash.
    words = f"{subtype} {outgoing.body} {outgoing.html}".encode(errors="replace")
    return MIMEMultipart(subtype, "=_" + hashlib.sha256(words).hexdigest()[:20], parts)


def _attached(attachment: Attachment) -> Message:
    kind = attachment.media_type.partition(";")[0].strip()
    if not _MEDIA_TYPE.fullmatch(kind) or kind.startswith(("multipart/", "message/")):
        kind = "application/octet-stream"  # MIME forbids base64 for those two.
    part = Message()
    part["Content-Type"] = kind + ("; charset=utf-8" if kind.startswith("text/") else "")
    part.add_header(
        "Content-Disposition", "attachment", filename=" ".join(cleaned(attachment.name).split())[:70]
    )
    part.set_payload(attachment.data)
    encode_base64(part)
    return part
