"""Bytes to text: the one place where an encoding is chosen, for mail, archives and people's files."""

import re
import unicodedata
from itertools import groupby

import webencodings

from nomicbot.errors import Mistake

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What spreadsheets and mail clients write. Offered every code page, chardet takes "José" for DOS art.
_USUAL = (
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "iso8859-2", "koi8-r"),
    *("mac-roman", "cp932", "euc-jp", "iso-2022-jp", "gb18030", "big5", "cp949", "iso-2022-kr"),
)
_CHARDET_NAMES = {"euc_jp": "euc-jp", "iso2022_jp": "iso-2022-jp"}
_NO_CODEC = ("replacement", "x-user-defined")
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
_STRAY = re.compile("[\udc80-\udcff]")
_UNSOUND = re.compile("[\0\x1b\udc80-\udcff]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f]")


def find_encoding(data: bytes, label: str = "") -> str:
    """The codec for these bytes. A mail's charset label is often wrong, so it only narrows the choice."""
    # Most text is plain ASCII, which leaves nothing to choose. ESC marks ISO 2022, and NUL marks UTF-16.
    if data.isascii() and b"\x1b" not in data and b"\0" not in data:
        return "ascii"
    import chardet  # Slow to load.

    known = webencodings.lookup(label)
    named = known.codec_info.name if known and known.name not in _NO_CODEC else None
    if named in _UNICODE:  # Text that is wrongly called Unicode is nearly always Windows-1252.
        likeliest, others = "utf-8", ["cp1252"]
    elif named:
        likeliest = _CHARDET_NAMES.get(named, named)
        others = [likeliest]
    else:
        likeliest, others = "utf-8", list(_USUAL)
    found = chardet.detect(
        data,
        include_encodings=(*_UNICODE, *others),
        no_match_encoding=likeliest,
        max_bytes=len(data) + 1,
        prefer_superset=False,
        compat_names=False,
    )
    return found["encoding"] or likeliest


def to_text(data: bytes, label: str = "") -> str:
    """Mail's text, which is never refused: a byte that fits nothing becomes U+FFFD.

    A list or a gateway may add lines in an encoding of its own, so those in sound UTF-8 are read apart.
    """
    encoding = find_encoding(data, label)
    if encoding == "ascii":
        return data.decode(encoding)
    if encoding == "utf-8":  # A stray byte is nearly always Windows-1252.
        text = data.decode(encoding, "surrogateescape")
        return _STRAY.sub(lambda byte: bytes([ord(byte[0]) & 0xFF]).decode("cp1252", "replace"), text)
    lines = [(line, line.decode(errors="surrogateescape")) for line in data.splitlines(keepends=True)]
    sound = [text for _, text in lines if not _UNSOUND.search(text)]
    wide = encoding.startswith(("utf-16", "utf-32"))
    if _UNSOUND.search(lines[0][1]) if wide else "".join(sound).isascii():
        return data.decode(encoding, "replace")
    runs = [list(run) for _, run in groupby(lines, lambda line: bool(_UNSOUND.search(line[1])))]
    encoding = find_encoding(b"".join(line for line, text in lines if _UNSOUND.search(text)), label)
    return "".join(
        b"".join(line for line, _ in run).decode(
            encoding if _UNSOUND.search(run[0][1]) else "utf-8", "replace"
        )
        for run in runs
    )


def decode_file(data: bytes, encoding: str | None = None) -> str:
    """A saved file's text, with LF line ends and no byte-order marks or control characters."""
    for signatures, what in _NOT_TEXT:
        if data.startswith(signatures):
            raise Mistake(f"This file is {what}, not text. {_FIX}")
    encoding = encoding or find_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise Mistake(
            f"This file is not {encoding} text at byte {error.start}: it is in another encoding, damaged, "
            "cut short or binary data. Save it again as UTF-8, or name its encoding with --encoding."
        ) from None
    except (LookupError, ValueError):
        raise Mistake(f'There is no encoding "{encoding}". Try utf-8, cp1250, cp1251 or shift_jis.') from None
    # Some programs pad a file with NULs, and DOS ends it with Ctrl-Z.
    text, controls = _CONTROL.subn("", _TERMINAL_COLOUR.sub("", text.rstrip("\x00\x1a")))
    if controls > 2 + len(text) // 50:
        raise Mistake(f"Read as {encoding}, this file holds binary data, not text. {_FIX}")
    return unix_lines(unicodedata.normalize("NFC", text))  # macOS may write "ë" as two characters.


def unix_lines(text: str) -> str:
    """Every kind of line end made LF, and byte-order marks taken out."""
    return _LINE_END.sub("\n", text.replace("\ufeff", ""))
