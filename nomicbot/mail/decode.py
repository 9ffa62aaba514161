"""Bytes to a Letter."""

import hashlib
import logging
import re
from contextlib import suppress
from unicodedata import normalize

from nomicbot.mail import limits, robots
from nomicbot.mail.authors import Authorship, find_list_id, find_sender, list_addresses
from nomicbot.mail.headers import (
    Headers,
    message_ids,
    normalised,
    parse_time,
    read_headers,
    received_time,
    split_head,
    words,
)
from nomicbot.mail.letter import LOOP_HEADER, Letter, Trust
from nomicbot.mail.mime import Part, Tree, content
from nomicbot.mail.proof import fails_dmarc, find_passes
from nomicbot.mail.quoting.alternatives import better_of
from nomicbot.mail.quoting.marking import mark_lines
from nomicbot.mail.quoting.tidying import tidied
from nomicbot.reading.lines import Line, Mark

log = logging.getLogger(__name__)

_HEADERS_ONLY = Trust()
_ADDED_TO_SUBJECT = re.compile(r"(?i)\[[^\[\]]*+\]|\b(?:re|aw|sv|vs)(?:\[\d+\])?:|\(no subject\)|\s")


def decode(raw: bytes, trust: Trust = _HEADERS_ONLY) -> Letter:
    """Never raises. A message that cannot be read comes back with `refused` set."""
    try:
        return read_letter(raw, trust, forgiving=True)
    except Exception as error:
        return Letter(fingerprint=hashlib.sha256(raw).hexdigest(), refused=_fault(error))


def _fault(error: Exception) -> str:
    """A fault of ours must not stop the mail behind this message."""
    log.error("Could not decode a message", exc_info=error)
    return f"The message could not be read ({type(error).__name__})."


def read_letter(raw: bytes, trust: Trust, *, forgiving: bool = False) -> Letter:
    """Lets our own faults show, for tests and fuzzers. If `forgiving`, one in the body is a refusal."""
    head, body = split_head(normalised(raw[: limits.MESSAGE_BYTES]))
    outer = headers = read_headers(head)
    lists, list_id = list_addresses(outer, trust), find_list_id(outer)
    sender = find_sender(outer, trust, lists)
    subject = words(outer.first("subject"))
    automatic = robots.is_automatic(outer, subject, lists)
    tree = Tree(listed=list_id is not None)
    lines: list[Line] = []
    shown = lines
    refused = None
    try:
        limits.check(len(raw), limits.MESSAGE_BYTES, "bytes")
        part = tree.parse(outer, head, body)
        if sender.rewritten and (inner := _unwrapped(part, subject, sender, tree)):
            headers, part = inner
            automatic = automatic or robots.is_automatic(headers, subject, lists)
        if robots.is_digest(subject, tree.kinds):
            automatic = True
        else:
            lines, shown = _readings(part, tree)
        if not outer and not lines:
            raise limits.Unreadable("The message is empty.")
    except limits.Unreadable as why:
        refused = str(why)
    except Exception as error:
        if not forgiving:
            raise
        refused = _fault(error)

    author, message_id, thread = sender.address, _message_id(headers), _thread(headers)
    date = parse_time(headers.first("date"))
    passes = find_passes(outer, trust.server)
    # A list signs whatever it passes on, so its signature says nothing of an author in its own domain.
    proofs = [each for each in passes if not (list_id and any(map(each.proves, lists)))]
    bounce = (
        robots.find_bounce(outer, body, "\n".join(line.text for line in lines[:40])) if automatic else None
    )
    identity = [author or "", message_id or "", str(date), *thread[-1:], _bare(subject)]
    return Letter(
        fingerprint=_fingerprint(identity, lines, body if refused else b"", named=bool(message_id and date)),
        author=author,
        name=normalize("NFC", sender.name),
        subject=subject,
        message_id=message_id,
        thread=thread,
        recipients=tuple(dict.fromkeys(headers.addresses("to", "cc"))),
        delivered_to=tuple(dict.fromkeys(outer.addresses("delivered-to", "x-original-to"))),
        list_id=list_id,
        time=received_time(outer.get("received", [])) or date,
        authenticated=bool(author and not sender.rewritten and any(each.proves(author) for each in proofs)),
        fails_dmarc=fails_dmarc(outer, trust.server),
        vouched_domains=frozenset(each.domain for each in passes),
        automatic=automatic,
        bounced=bounce.unknown if bounce else (),
        unreached=bounce.unreached if bounce else (),
        failure=bounce.why if bounce else "",
        bounced_id=robots.find_bounced_id(outer, body) if bounce else None,
        loop=headers.first(LOOP_HEADER.lower()) or None,
        refused=refused,
        lines=tuple(line if line.text.isascii() else _composed(line) for line in shown),
        attachments=tuple(tree.unread),
    )


def _composed(line: Line) -> Line:
    """Some systems write "ë" as two characters."""
    return line._replace(text=normalize("NFC", line.text))


def _unwrapped(part: Part, subject: str, sender: Authorship, tree: Tree) -> tuple[Headers, Part] | None:
    """The post inside Mailman's wrapper. A message that the poster attached names some other author."""
    for candidate in part.children[:2] or [part]:  # The list's own heading may come first.
        if candidate.kind == "attached/rfc822" and not candidate.attached:
            head, body = split_head(normalised(content(candidate)))
            headers = read_headers(head)
            authors = headers.addresses("from")
            alike = _bare(words(headers.first("subject"))) == _bare(subject)
            if alike and len(authors) == 1 and authors[0] in sender.candidates:
                return headers, tree.parse(headers, head, body)
    return None


def _bare(subject: str) -> str:
    """A subject without what lists add to it or tidy in it."""
    return _ADDED_TO_SUBJECT.sub("", subject)


def _readings(part: Part, tree: Tree) -> tuple[list[Line], list[Line]]:
    """The lines that identify a letter, which a list that drops HTML leaves alone, and those to be read."""
    text = tree.text(part)
    if not text.strip():
        tree.check_not_sealed()
    lines = _lines(text, tree)
    if "multipart/alternative" in tree.kinds:
        rich = Tree(listed=tree.listed, rich=True, indents="\n>" not in f"\n{text}")
        with suppress(limits.Unreadable):  # The text part will do.
            page = _lines(rich.text(part), rich)
            return lines, tidied(better_of(lines, page, struck=rich.struck, repeated=rich.headings))
    return lines, tidied(lines)


def versions_of(raw: bytes) -> list[str]:
    """A message's text in each way that a reply may quote it."""
    head, body = split_head(normalised(raw))
    trees = [Tree(listed=False), Tree(listed=False, rich=True), Tree(listed=False, rich=True, buttons=True)]
    try:
        part = trees[0].parse(read_headers(head), head, body)
        return [tree.text(part) for tree in (trees if "text/html" in trees[0].kinds else trees[:1])]
    except limits.Unreadable:
        return []


def _lines(text: str, tree: Tree) -> list[Line]:
    lines = mark_lines(text) if text.strip() else []
    if tree.asides:
        aside = mark_lines("\n".join(tree.asides))
        lines += [Line(text, Mark.UNCERTAIN if mark is Mark.NEW else mark) for text, mark in aside if text]
    return lines


def _message_id(headers: Headers) -> str | None:
    # groups.io gives some posts a new one, and keeps the sender's in X-Orig-Message-Id.
    value = headers.first("x-orig-message-id") or headers.first("message-id")
    found = message_ids(value) or message_ids(f"<{value}>")
    return found[0] if found else None


def _thread(headers: Headers) -> tuple[str, ...]:
    parent = message_ids(headers.first("in-reply-to"))[:1]
    earlier = dict.fromkeys(message_ids(headers.first("references")))
    return (*(each for each in earlier if each not in parent), *parent)


def _fingerprint(identity: list[str], lines: list[Line], unread: bytes, *, named: bool) -> str:
    """Covers what a list leaves alone, down to the last new line. Footers and wrapping change the rest."""
    end, new = len(lines), Mark.NEW
    for words_written, mark in reversed(lines):
        if mark is new and words_written:
            break
        end -= 1
    text = " ".join([line.text for line in lines[: end or 3]])
    if named:
        # Pipermail spells out "@", and writes "?" for letters that it lacks. An id and a date make up for it.
        text = text.encode("ascii", "ignore").decode().replace("?", "").replace("@", " at ")
    text = " ".join(text.split())
    return hashlib.sha256("\0".join([*identity, text]).encode() + unread).hexdigest()
