"""All that a reader of a message could see, however it is encoded or wrapped."""

import binascii
import re

from nomicbot.mail.headers import normalised
from nomicbot.mail.mime import from_base64

_BASE64_LINES = re.compile(rb"(?m)(?:^[A-Za-z0-9+/]++={0,2}(?:\n|\Z))++")
_BASE64_WORD = re.compile(rb"\?[bB]\?([A-Za-z0-9+/=]{1,200}+)\?=")
_BETWEEN_WORDS = re.compile(rb"\?=\s++=\?[\w-]{1,40}+\?[qQ]\?")
_TAG = re.compile(rb"<[^<>]{0,200}+>")
_NESTING = 3


def squeezed(raw: bytes, depth: int = _NESTING) -> str:
    """Every part decoded, in lower case, without spaces, tags or quote marks. Fit only for searching."""
    raw = normalised(raw)
    plain = binascii.a2b_qp(_BETWEEN_WORDS.sub(b"", raw))
    words = b"".join(map(from_base64, _BASE64_WORD.findall(raw)))
    text = b"|".join([plain, _TAG.sub(b"", plain), words]).translate(None, b" \t\n\r\0>")
    # One-word lines of plain text look like base64 too, and decode to nothing that matters.
    runs = (from_base64(run[0]) for run in _BASE64_LINES.finditer(raw) if len(run[0]) > 24)
    inner = squeezed(b"\n\n".join(runs), depth - 1) if depth and raw else ""
    return text.decode("latin-1").lower() + inner
