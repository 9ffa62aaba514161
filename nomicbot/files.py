"""Reads a file that a person saved, in whatever encoding."""

from pathlib import Path

from nomicbot.errors import Mistake
from nomicbot.reading.encodings import decode_file, find_encoding


def read_text(path: Path) -> str:
    """A file's text. Raises Mistake, naming the file."""
    return read_with_encoding(path)[0]


def read_with_encoding(path: Path, encoding: str | None = None) -> tuple[str, str]:
    """A file's text, and the encoding that was given or else found."""
    try:
        data = path.read_bytes()
        encoding = encoding or find_encoding(data)
        return decode_file(data, encoding), encoding
    except OSError as error:
        raise Mistake(f"Cannot read {path}: {error.strerror}.") from None
    except Mistake as mistake:
        raise Mistake(f"{path}: {mistake}") from None
