"""Header fields, read without raising.

This is the `email` package's compat32 interface. Its modern one is slow, and one hostile header can exhaust
its stack or the memory.
"""

import codecs
import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email import utils
from email.errors import HeaderParseError
from email.header import decode_header
from email.parser import HeaderParser
from functools import lru_cache
from typing import NamedTuple

from nomicbot.mail import limits
from nomicbot.mail.cleaning import cleaned
from nomicbot.reading.encodings import to_text

FIELD_START = re.compile(rb"([!-9;-~]++)[ \t]*+:")
_STRAY_LINE = re.compile(rb"\n(?![!-9;-~]++[ \t]*+:|[ \t]).*+")
_SPACED_NAME = re.compile(rb"(?m)^([!-9;-~]++)[ \t]++:")
_ENCODED_WORDS = re.compile(r"(?:=\?[^?\s]{1,40}\?[bq]\?[^?]*+\?=(?:\s++(?==\?))?)++", re.IGNORECASE)
MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,900}>")
_ADDRESS = re.compile(r"[^\s@<>()\[\],;:\\\"]{1,128}+@[\w-]++(?:\.[\w-]++)*+")
_UNQUOTED_NAME = re.compile(r"(?:^|(?<=,))([^,<>()@]*+@[^,<>()]*+)(?=<)")
# Newer Pythons drop a whole field for one stray comma, unless they are told not to.
_LENIENT = {"strict": False} if getattr(utils, "supports_strict_parsing", False) else {}
_TOKEN = re.compile(r'\\.|["()]|[^\\"()]++')
# Pipermail writes "alice at example.org (Alice)".
_SPELT_OUT = re.compile(r"([^\s@]++) (?:at|en|bei|à|på|em) ([\w-]++(?:\.[\w-]++)++)(?= \(|$)")


class Headers(dict[str, list[str]]):
    """Unfolded values by lower-case name, topmost first."""

    excess: str | None = None  # The limit that they pass, if any.

    def first(self, name: str) -> str:
        values = self.get(name)
        return values[0] if values else ""

    def addresses(self, *names: str) -> list[str]:
        return [box.address for name in names for value in self.get(name, ()) for box in mailboxes(value)]


class NamedAddress(NamedTuple):
    """An address with its display name."""

    name: str
    address: str


def normalised(raw: bytes) -> bytes:
    """A message with LF line ends, and without what editors and mbox files put before its headers."""
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raw = to_text(raw).encode()
    if b"\r" in raw:
        raw = raw.replace(b"\r\n", b"\n") if b"\n" in raw else raw.replace(b"\r", b"\n")
    raw = raw.removeprefix(codecs.BOM_UTF8).lstrip()
    return raw.partition(b"\n")[2] if raw.startswith(b"From ") and not FIELD_START.match(raw) else raw


def split_head(raw: bytes) -> tuple[bytes, bytes]:
    """The headers and the body. The parser would end the headers at a badly wrapped line, so those go."""
    head, _, body = raw.partition(b"\n\n")
    if not FIELD_START.match(head):
        return b"", raw.removeprefix(b"\n")
    if len(head) > limits.HEAD_BYTES:
        return head, body
    # Where the blank line is missing, the text starts after the last field.
    end = len(head)
    for stray in reversed(list(_STRAY_LINE.finditer(head))):
        if stray.end() == end:
            end = stray.start()
    if end < len(head):
        body = raw[end + 1 :]
    return _SPACED_NAME.sub(rb"\1:", _STRAY_LINE.sub(b"", head[:end])).replace(b"\r", b" "), body


def read_headers(head: bytes) -> Headers:
    """Past a limit, enough is still read to say who sent which message."""
    headers, start = Headers(), head[: 5 * limits.HEAD_BYTES]
    fields = HeaderParser().parsestr(cleaned(to_text(start))).items()
    for name, value in fields:
        headers.setdefault(name.lower(), []).append(value.replace("\n", "").strip())
    try:
        limits.check(len(head), limits.HEAD_BYTES, "bytes of headers")
        limits.check(len(fields), limits.HEADERS, "headers")
        longest = max((len(value) for _, value in fields), default=0)
        limits.check(longest, limits.HEADER_CHARACTERS, "characters in one header")
    except limits.Unreadable as excess:
        headers.excess = str(excess)
        for name, values in headers.items():  # A second From puts the author in doubt.
            headers[name] = [value[:1000] for value in values[:2]]
    return headers


def words(value: str) -> str:
    """A header's text on one line, with RFC 2047 words decoded."""
    return " ".join(cleaned(_ENCODED_WORDS.sub(_decoded, value)).split())


def _decoded(run: re.Match[str]) -> str:
    with suppress(HeaderParseError):
        parts = [(data, label or "") for data, label in decode_header(run[0]) if isinstance(data, bytes)]
        return "".join(to_text(data, label.partition("*")[0]) for data, label in parts)
    return run[0]


def message_ids(value: str) -> list[str]:
    """The well-formed Message-IDs in a header."""
    return MESSAGE_ID.findall(value)


def pieces(value: str) -> list[tuple[str, str]]:
    """A structured field as runs of "plain", "quoted" and "comment" text."""
    found, depth, quoted = [], 0, False
    for token in _TOKEN.findall(value):
        if token == '"' and not depth:
            quoted = not quoted
        elif token == "(" and not quoted:
            depth += 1
        elif token == ")" and depth:
            depth -= 1
        else:
            kind = "quoted" if quoted else "comment" if depth else "plain"
            found.append((kind, token if kind == "plain" else token.removeprefix("\\")))
    return found


def mailboxes(value: str) -> tuple[NamedAddress, ...]:
    """The addresses in a field, in lower case. One inside a display name or a comment is only text."""
    return _mailboxes(value) if len(value) < 200 else _mailboxes.__wrapped__(value)


@lru_cache(maxsize=1024)  # The same few players write to the same list.
def _mailboxes(value: str) -> tuple[NamedAddress, ...]:
    if spelt := _SPELT_OUT.match(value):
        value = f"{spelt[1]}@{spelt[2]}{value[spelt.end() :]}"
    if '"' not in value:  # In "alice@example.org <eve@example.net>", the sender is Eve.
        value = _UNQUOTED_NAME.sub(r'"\1"', value)
    try:
        found = utils.getaddresses([value], **_LENIENT)
    except RecursionError:  # Hundreds of opening brackets.
        return ()
    boxes, surname = [], ""
    for name, written in found:
        address = written.rpartition(" ")[2].lower()
        if _ADDRESS.fullmatch(address):
            boxes.append(NamedAddress(words(surname + name)[:200], address))
        surname = f"{written}, " if written and "@" not in written else ""  # "Smith, Alice <...>"
    return tuple(boxes)


def parse_time(value: str) -> datetime | None:
    """A mail date in UTC. Scripts that write ISO 8601 are understood too."""
    value = value.strip()[:100]
    try:
        if value[4:5] == "-" and value[:4].isdigit():
            time = datetime.fromisoformat(value)
            return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
        if parts := utils.parsedate_tz(value):
            return datetime(*parts[:5], tzinfo=UTC) + timedelta(seconds=parts[5] - (parts[9] or 0))
    except (ValueError, OverflowError, IndexError):
        pass
    return None


def received_time(received: list[str]) -> datetime | None:
    """Each server writes above the last, so the topmost is the newest. Lower ones may be the sender's."""
    return next(filter(None, (parse_time(value.rpartition(";")[2]) for value in received)), None)
