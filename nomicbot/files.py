"""Reads a file that a person saved, in whatever encoding."""

from pathlib import Path

from nomicbot.errors import Mistake
from nomicbot.reading.encodings import decode_file


def read_text(path: Path) -> str:
    try:
        return decode_file(path.read_bytes())
    except OSError as error:
        raise Mistake(f"Cannot read {path}: {error.strerror}.") from None
    except Mistake as mistake:
        raise Mistake(f"{path}: {mistake}") from None
