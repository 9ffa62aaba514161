"""Bytes to text that is safe to store and to read, whatever the label says."""

import codecs
import re
from functools import lru_cache

# Labels that Python does not know, or that clients put on a larger character set.
_MEANT = {
    "iso-8859-1": "cp1252",
    "latin1": "cp1252",
    "iso-8859-8-i": "iso-8859-8",
    "iso-8859-6-i": "iso-8859-6",
    "iso-8859-9": "cp1254",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "x-gbk": "gb18030",
    "ks_c_5601-1987": "cp949",
    "euc-kr": "cp949",
    "shift_jis": "cp932",
    "x-sjis": "cp932",
    "windows-31j": "cp932",
    "windows-874": "cp874",
    "iso-2022-jp": "iso2022_jp_ext",
    "x-mac-roman": "mac-roman",
    "unicode-1-1-utf-7": "utf-7",
}
# Python's other codecs (punycode, unicode_escape, zlib, EBCDIC) are not for a sender to choose.
_CHARSET = re.compile(r"utf-(?:7|16|32)|iso|cp(?:12|8|9|437)|koi8|gb|big5|euc|shift|mac|tis|hz")
_SEVEN_BIT = ("iso2022", "utf-7", "hz")

_CONTROLS = dict.fromkeys([*range(9), *range(14, 32), 127]) | dict.fromkeys([11, 12, 13], " ")
_CONTROL_BYTES = bytes([*range(9), *range(11, 32), 127])
_SPACE = re.compile("[\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f]")
# Joiners matter inside Persian words and emoji, so they go only where they touch ASCII.
_INVISIBLE = re.compile(
    "[\x80-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffc]"
    "|(?<![^\x00-\x7f])[\u200c\u200d]+|[\u200c\u200d](?![^\x00-\x7f])"
)
_SURROGATE = re.compile("[\ud800-\udfff]")


@lru_cache(maxsize=64)
def _codec(label: str) -> str | None:
    try:
        name = codecs.lookup(_MEANT.get(label, label)).name
    except (LookupError, ValueError):
        return None
    return name if _CHARSET.match(name) else None


def to_text(data: bytes, label: str = "") -> str:
    """Valid UTF-8 is hardly ever an accident, so it outranks the label. The last resort is Windows-1252."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    codec = _codec(label.lower()[:40]) if label else None
    if codec and codec.startswith(("utf-16", "utf-32")):
        if b"\0" in data:
            return data.decode(codec, "replace")
        codec = None
    if codec and codec.startswith(_SEVEN_BIT) and data.isascii():
        return data.decode(codec, "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        if codec:
            return data.decode(codec, "replace")
    # One cut-off character must not garble the rest of a UTF-8 text.
    text = data.decode("utf-8", "replace")
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    return text if 2 * text.count("\ufffd") <= beyond_ascii else data.decode("cp1252", "replace")


def cleaned(text: str) -> str:
    """Text with LF line ends and plain spaces, and without controls, invisible marks or lone surrogates."""
    if "\r" in text:
        text = re.sub(r"\r{1,2}\n", "\n", text) if "\n" in text else text.replace("\r", "\n")
    plain = text.encode("ascii", "ignore")  # Several times quicker to search than the text itself.
    if len(plain.translate(None, _CONTROL_BYTES)) < len(plain):
        text = text.translate(_CONTROLS)
    if text.isascii():
        return text
    return _SURROGATE.sub("\ufffd", _INVISIBLE.sub("", _SPACE.sub(" ", text)))
