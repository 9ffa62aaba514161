"""Header fields, read in linear time and without raising.

The standard library's modern parser is slow, and one hostile header can exhaust its stack or the memory.
"""

import binascii
import codecs
import re
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_tz
from functools import lru_cache
from typing import NamedTuple

from nomicbot.mail import limits
from nomicbot.mail.charsets import cleaned, to_text

_FIELD = re.compile(r"^([!-9;-~]++)[ \t]*+:(.*+(?:\n[ \t].*+)*+)", re.MULTILINE)
RAW_FIELD = re.compile(_FIELD.pattern.encode(), re.MULTILINE)
_ENCODED_WORD = re.compile(r"=\?([^?\s]{1,40})\?([bq])\?([^?]*+)\?=", re.IGNORECASE)
_PARAMETER = re.compile(r';\s*+([\w*-]++)\s*+=\s*+(?:"([^"]*+)"?|([^;\s]*+))')
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,900}>")
_ADDRESS = r"[^\s@<>()\[\],;:\\\"]{1,128}+@[\w-]++(?:\.[\w-]++)*+"
_BARE_ADDRESS = re.compile(_ADDRESS)
_ONE_MAILBOX = re.compile(rf'([^@<>(),;:"]*+)<({_ADDRESS})>')
_TOKEN = re.compile(r'\\.|["()]|[^\\"()]++')
_MAILBOX_PIECE = re.compile(r"<[^<>]*+>|[,;:]|[^<,;:]++")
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


class Mailbox(NamedTuple):
    name: str
    address: str


def normalised(raw: bytes) -> bytes:
    """A message with LF line ends, and without what editors and mbox files put before its headers."""
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raw = raw.decode("utf-16", "replace").encode()
    if b"\r" in raw:
        raw = raw.replace(b"\r\n", b"\n") if b"\n" in raw else raw.replace(b"\r", b"\n")
    raw = raw.removeprefix(codecs.BOM_UTF8).lstrip()
    return raw.partition(b"\n")[2] if raw.startswith(b"From ") and not RAW_FIELD.match(raw) else raw


def split_head(raw: bytes) -> tuple[bytes, bytes]:
    if not RAW_FIELD.match(raw):
        return b"", raw.removeprefix(b"\n")
    head, _, body = raw.partition(b"\n\n")
    if len(head) > limits.HEAD_BYTES:
        return head, body
    last = head.rstrip(b"\n").rpartition(b"\n")[2]
    if last.startswith((b" ", b"\t")) or RAW_FIELD.match(last):
        return head, body
    # The blank line is missing, so the text starts where the fields stop.
    end = max(field.end() for field in RAW_FIELD.finditer(head))
    return raw[:end], raw[end + 1 :]


def read_headers(head: bytes) -> Headers:
    """Past a limit, the fields that say who sent which message are still read."""
    headers = Headers()
    try:
        limits.check(len(head), limits.HEAD_BYTES, "bytes of headers")
        fields = _FIELD.findall(cleaned(to_text(head)))
        limits.check(len(fields), limits.HEADERS, "headers")
        if len(head) > limits.HEADER_CHARACTERS:
            longest = max((len(value) for _, value in fields), default=0)
            limits.check(longest, limits.HEADER_CHARACTERS, "characters in one header")
    except limits.Unreadable as excess:
        headers.excess = str(excess)
        fields = _salvaged(head)
    for name, value in fields:
        headers.setdefault(name.lower(), []).append(value.replace("\n", "").strip())
    return headers


def _salvaged(head: bytes) -> list[tuple[str, str]]:
    names = b"from to cc reply-to subject date message-id list-id list-post auto-submitted return-path"
    lowered, fields = b"\n" + head.lower(), []
    for name in (*names.split(), b"x-original-from", b"x-mailman-version", b"x-nomicbot-loop"):
        start = -1
        for _ in range(2):  # A second copy puts the author in doubt.
            start = lowered.find(b"\n" + name + b":", start + 1)
            if start < 0:
                break
            fields += _FIELD.findall(cleaned(to_text(head[start : start + 1000])))[:1]
    return fields


def from_base64(data: bytes) -> bytes:
    """Forgives missing padding and a cut-off end."""
    letters = re.sub(rb"[^A-Za-z0-9+/]", b"", data.partition(b"=")[0])
    return binascii.a2b_base64((letters[:-1] if len(letters) % 4 == 1 else letters) + b"==")


def words(value: str) -> str:
    """A header's text on one line, with RFC 2047 words decoded."""
    if "=?" in value:
        runs: list[tuple[str, bytearray]] = []
        end = 0
        for word in _ENCODED_WORD.finditer(value):
            if (between := value[end : word.start()]).strip():
                runs.append(("", bytearray(between.encode())))
            label, data, end = word[1].lower().partition("*")[0], word[3].encode(), word.end()
            # Some clients cut a character in two between words, so neighbours are decoded together.
            if not runs or runs[-1][0] != label:
                runs.append((label, bytearray()))
            runs[-1][1].extend(from_base64(data) if word[2] in "bB" else binascii.a2b_qp(data, header=True))
        value = cleaned("".join(to_text(bytes(data), label) for label, data in runs) + value[end:])
    return " ".join(value.split())


def media_type(value: str) -> tuple[str, dict[str, str]]:
    """The lower-case value of Content-Type or Content-Disposition, and its parameters."""
    parameters = {name.lower(): quoted or bare for name, quoted, bare in _PARAMETER.findall(value)}
    return value.partition(";")[0].strip().partition(" ")[0].lower(), parameters


def message_ids(value: str) -> list[str]:
    return _MESSAGE_ID.findall(value)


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


def mailboxes(value: str) -> tuple[Mailbox, ...]:
    """The addresses in a field, in lower case. One inside a display name or a comment is only text."""
    return _remembered(value) if len(value) < 200 else tuple(_mailboxes(value))


@lru_cache(maxsize=1024)  # The same few players write to the same list.
def _remembered(value: str) -> tuple[Mailbox, ...]:
    return tuple(_mailboxes(value))


def _mailboxes(value: str) -> list[Mailbox]:
    if simple := _ONE_MAILBOX.fullmatch(value):
        return [Mailbox(words(simple[1]), simple[2].lower())]
    if _BARE_ADDRESS.fullmatch(value):
        return [Mailbox("", value.lower())]
    if spelt := _SPELT_OUT.match(value):
        value = f"{spelt[1]}@{spelt[2]}{value[spelt.end() :]}"
    found: list[Mailbox] = []
    name: list[str] = []
    bare: list[str] = []
    angled: list[str] = []
    quoted = False
    for kind, run in [*pieces(value), ("plain", " ,")]:
        glued, quoted = quoted and not run[0].isspace(), kind == "quoted"
        if kind != "plain":
            name.append(run)
            continue
        if glued and "<" not in run:  # The tail of "x"alice@example.org is not Alice's address.
            run = '"' + run
        for piece in _MAILBOX_PIECE.findall(run):
            if piece in ",;:":
                if angled or bare:
                    shown = words("".join(name))
                    valid = [address for address in angled or bare if _BARE_ADDRESS.fullmatch(address)]
                    found += [Mailbox(shown[:200], address.lower()) for address in valid]
                if angled or bare or piece != ",":  # "Smith, Alice <...>" is one name.
                    name, bare, angled = [], [], []
            elif piece.startswith("<"):
                angled.append(piece[1:-1].strip().removeprefix("mailto:"))
            elif "@" in piece:
                bare += [word for word in piece.split() if "@" in word]
            else:
                name.append(piece)
    return found


def parse_time(value: str) -> datetime | None:
    """A mail date in UTC. Scripts that write ISO 8601 are understood too."""
    value = value.strip()[:100]
    try:
        if value[4:5] == "-" and value[:4].isdigit():
            time = datetime.fromisoformat(value)
            return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
        if parts := parsedate_tz(value):
            return datetime(*parts[:5], tzinfo=UTC) + timedelta(seconds=parts[5] - (parts[9] or 0))
    except (ValueError, OverflowError, IndexError):
        pass
    return None


def received_time(received: list[str]) -> datetime | None:
    """Each server writes above the last, so the topmost is the newest. Lower ones may be the sender's."""
    return next(filter(None, (parse_time(value.rpartition(";")[2]) for value in received)), None)
