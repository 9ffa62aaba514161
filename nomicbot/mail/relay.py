"""The members' copy of a post, when the bot is the list."""

import re
from copy import copy
from email import message_from_bytes
from email.message import Message
from email.mime.text import MIMEText
from email.parser import HeaderParser
from html import escape
from typing import cast
from urllib.parse import quote

from nomicbot.mail.compose import bracketed, mailbox, phrase, text_field, thread_fields, write_fields
from nomicbot.mail.headers import normalised, split_head
from nomicbot.mail.letter import LOOP_HEADER, Letter
from nomicbot.reading.encodings import to_text

# All else is dropped: old signatures and verdicts, Bcc, delivery traces, read receipts, forged List-*.
_KEPT = (
    "Date",
    "MIME-Version",
    "Content-Type",
    "Content-Transfer-Encoding",
    "Content-Disposition",
    "Content-Language",
)


def list_headers(
    *, list_address: str, list_id: str, list_name: str, bot_address: str, leaving: str = "UNSUBSCRIBE"
) -> tuple[tuple[str, str], ...]:
    """The headers that mark mail as the built-in list's."""
    bot = quote(bot_address, safe="@+")
    # An encoded name would take the id into the encoding with it, and filters look for the id.
    name = phrase(list_name) if list_name.isascii() and list_name.strip() else ""
    return (
        ("List-Id", f"{name} <{list_id}>".strip()),
        ("List-Post", f"<mailto:{quote(list_address, safe='@+')}>"),
        ("List-Help", f"<mailto:{bot}?subject=HELP>"),
        ("List-Unsubscribe", f"<mailto:{bot}?subject={quote(leaving)}>"),
        ("Precedence", "list"),
    )


def with_byline(raw: bytes, author_name: str) -> bytes:
    """A post that says in its text who wrote it, for a provider that replaces the name in From."""
    post = message_from_bytes(normalised(raw))
    line = f"[From {author_name[:100]}]"
    if not _sign(post, line):  # It is signed or has no text, so the line goes in a part of its own.
        inner = copy(post)
        for name in {name for name in post if not name.lower().startswith("content-")}:
            del inner[name]
        for name in inner:
            del post[name]
        post["Content-Type"] = "multipart/mixed"
        post.set_payload([MIMEText(line, "plain", "utf-8"), inner])
    return post.as_bytes()


def _sign(part: Message, line: str) -> bool:
    kind = part.get_content_type()
    if part.is_multipart():
        children = cast(list[Message], part.get_payload())
        shown = children if kind == "multipart/alternative" else children[:1]
        plain = kind in ("multipart/alternative", "multipart/mixed", "multipart/related")
        return plain and sum(_sign(child, line) for child in shown) > 0
    if kind not in ("text/plain", "text/html") or part.get_content_disposition() == "attachment":
        return False
    text = to_text(cast(bytes, part.get_payload(decode=True)), part.get_content_charset(""))
    at = body.end() if kind == "text/html" and (body := re.search(r"(?i)<body\b[^<>]*+>", text)) else 0
    added = f"<p>{escape(line)}</p>" if kind == "text/html" else f"{line}\n\n"
    del part["Content-Transfer-Encoding"]
    part.set_payload(text[:at] + added + text[at:], "utf-8")
    return True


def relayed(
    raw: bytes,
    letter: Letter,
    *,
    list_address: str,
    list_id: str,
    list_name: str,
    bot_address: str,
    sender_address: str,
    author_name: str,
    message_id: str,
    leaving: str = "UNSUBSCRIBE",
) -> bytes:
    """From names the bot's own address, so that DMARC passes. Only the body's line ends may change."""
    head, body = split_head(normalised(raw))
    # As Latin-1, each byte comes back as it was.
    post = HeaderParser().parsestr(head.replace(b"\r", b" ").replace(b"\0", b"").decode("latin-1"))
    kept = "".join(f"{name}: {post[name]}\n" for name in _KEPT if name in post).encode("latin-1")
    # Members answer the copy and the author knows the original, so the copy refers to the original.
    original = [letter.message_id] if letter.message_id and letter.message_id != message_id else []
    threading = thread_fields([*letter.thread[:-1], *original, *letter.thread[-1:]])
    lists = list_headers(
        list_address=list_address,
        list_id=list_id,
        list_name=list_name,
        bot_address=bot_address,
        leaving=leaving,
    )
    written = [
        ("From", mailbox(f"{author_name[:100]} via {list_name}", sender_address)),
        ("To", mailbox("", list_address)),
        ("Reply-To", mailbox("", list_address)),
        text_field("Subject", letter.subject),
        ("Message-ID", bracketed(message_id)),
        *threading,
        *(text_field(name, value) for name, value in lists),
        text_field(LOOP_HEADER, bot_address),
    ]
    return write_fields(written) + kept + b"\n" + body
