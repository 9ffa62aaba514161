"""The bytes of a file that a person saved, as text."""

import codecs
import re

from nomicbot.errors import Mistake

# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_NOT_TEXT = (
    ((b"PK\x03\x04", b"PK\x05\x06"), "a Word, Excel or OpenDocument file, or a zip archive"),
    ((b"\xd0\xcf\x11\xe0",), "a Word or Excel file"),
    ((b"%PDF-",), "a PDF"),
    ((b"{\\rtf",), "an RTF document"),
    ((b"\x1f\x8b", b"\xfd7zXZ", b"7z\xbc\xaf"), "compressed"),
    ((b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"), "a picture"),
    ((b"SQLite format 3\x00",), "a database"),
)
_FIX = "Save it as plain text, or as CSV if it is a table."
_LINE_END = re.compile("\r*\n|[\r\x0b\x0c\x85\u2028\u2029]")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*[mK]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f]")
# Windows-1252 leaves five bytes undefined; they keep their Latin-1 meaning.
_WINDOWS = [bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256)]
_STRAY_BYTES = {0xDC00 + byte: _WINDOWS[byte] for byte in range(128, 256)}


def decode_file(data: bytes) -> str:
    """Text with LF line ends and no byte-order marks or control characters.

    Reads UTF-8, UTF-16 and UTF-32, and takes bytes that are none of these as Windows-1252.
    """
    for signatures, what in _NOT_TEXT:
        if data.startswith(signatures):
            raise Mistake(f"This file is {what}, not text. {_FIX}")
    # Some programs pad a file with NULs, and DOS ends it with Ctrl-Z.
    text, controls = _CONTROL.subn("", _TERMINAL_COLOUR.sub("", _decode(data).rstrip("\x00\x1a")))
    if controls > 2 + len(text) // 50:
        raise Mistake(f"This file holds binary data, not text. {_FIX}")
    return unix_lines(text)


def unix_lines(text: str) -> str:
    """Every kind of line end made LF, and byte-order marks taken out."""
    return _LINE_END.sub("\n", text.replace("\ufeff", ""))


def _decode(data: bytes) -> str:
    wide = next((name for mark, name in _MARKS if data.startswith(mark)), None) or _unmarked_utf16(data)
    if wide:
        try:
            return data.decode(wide)
        except UnicodeDecodeError as error:
            raise Mistake(
                f"This file looks like {wide[:6].upper()} text, but is damaged or cut short "
                f"at byte {error.start}. Save it again as UTF-8."
            ) from None
    # Byte by byte, since a UTF-8 file may have had a Windows line pasted into it.
    text = data.decode("utf-8", "surrogateescape")
    return text if text.isascii() else text.translate(_STRAY_BYTES)


def _unmarked_utf16(data: bytes) -> str | None:
    """In any script, spaces, digits and line ends put NULs on one side of UTF-16's byte pairs."""
    sample = data[:4096]
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) < max(2, len(sample) // 40) or min(even, odd) * 4 > max(even, odd):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"
