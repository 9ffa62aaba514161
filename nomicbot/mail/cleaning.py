"""Makes a sender's text safe to store and to read."""

import re

_CONTROLS = dict.fromkeys([*range(9), *range(14, 32), 127]) | dict.fromkeys([11, 12, 13], " ")
_SPACE = re.compile("[\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f]")
# Joiners matter inside Persian words and emoji, so they go only where they touch ASCII.
_INVISIBLE = re.compile(
    "[\x80-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffc]"
    "|(?<![^\x00-\x7f])[\u200c\u200d]+|[\u200c\u200d](?![^\x00-\x7f])"
)
_SURROGATE = re.compile("[\ud800-\udfff]")


def cleaned(text: str) -> str:
    """Text with LF line ends and plain spaces, and without controls, invisible marks or lone surrogates."""
    if "\r" in text:
        text = re.sub(r"\r{1,2}\n", "\n", text) if "\n" in text else text.replace("\r", "\n")
    text = text.translate(_CONTROLS)
    if text.isascii():
        return text
    return _SURROGATE.sub("\ufffd", _INVISIBLE.sub("", _SPACE.sub(" ", text)))
