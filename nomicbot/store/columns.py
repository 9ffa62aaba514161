"""The kinds of column, and how values pass to and from each driver."""

import re
from collections.abc import Callable
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from sqlalchemy import BigInteger, Boolean, DateTime, Integer, String
from sqlalchemy.types import TypeEngine

Convert = Callable[[Any], Any] | None

# SQLite's INTEGER has 64 bits too, and only under that name does a key need no index of its own.
WHOLE = BigInteger().with_variant(Integer(), "sqlite")
TIME = DateTime(timezone=True)

# PostgreSQL rejects NUL in text, and both databases reject lone surrogates. They are kept as this
# noncharacter and four hex digits, so that every string comes back as it went in.
MARK = "\ufdd0"
UNSTORABLE = re.compile(f"[\0\ud800-\udfff{MARK}]")
MARKED = re.compile(f"{MARK}([0-9a-f]{{4}})")


def converters(column: TypeEngine[Any], sqlite: bool) -> tuple[Convert, Convert]:
    """The functions that write and read a value other than None."""
    if isinstance(column, String):
        return _escaped, _unescaped
    if isinstance(column, Boolean):
        return (None, bool) if sqlite else (bool, None)
    if isinstance(column, DateTime):
        return (_time_as_text, _time_from_text) if sqlite else (utc, utc)
    return None, None


def fits(number: Any) -> bool:
    """Whether a column of whole numbers could hold it."""
    return bool(-(2**63) <= number < 2**63 and number == int(number))


def indexable(header: str) -> str:
    """PostgreSQL cannot index more than 2,700 bytes. No true address or Message-ID is cut by this."""
    return header[:380]


def utc(time: datetime) -> datetime:
    return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)


@lru_cache(maxsize=2048)  # An entry, its facts, its mail and its records mostly share one time.
def _time_as_text(time: datetime) -> str:
    return utc(time).isoformat(" ", "microseconds")[:-6]


def _time_from_text(text: str) -> datetime:
    return datetime.fromisoformat(text + "+00:00")


def _escaped(text: str) -> str:
    if text.isascii() and "\0" not in text:
        return text
    return UNSTORABLE.sub(lambda found: f"{MARK}{ord(found[0]):04x}", text)


def _unescaped(text: str) -> str:
    return MARKED.sub(lambda found: chr(int(found[1], 16)), text) if MARK in text else text
