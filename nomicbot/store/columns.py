"""The types of column, which give back on both databases just what went in."""

import re
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import BigInteger, DateTime, Dialect, Integer, Text, TypeDecorator

# SQLite's INTEGER has 64 bits too, and only under that name does a key need no index of its own.
WHOLE = BigInteger().with_variant(Integer(), "sqlite")

MARK = "\ufdd0"
UNSTORABLE = re.compile(f"[\0\ud800-\udfff{MARK}]")
MARKED = re.compile(f"{MARK}([0-9a-f]{{4}})")


class AnyText(TypeDecorator[str]):
    """PostgreSQL rejects NUL, and both databases lone surrogates. They become MARK and four hex digits."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return None if value is None else UNSTORABLE.sub(lambda found: f"{MARK}{ord(found[0]):04x}", value)

    def process_result_value(self, value: str | None, dialect: Dialect) -> str | None:
        return None if value is None else MARKED.sub(lambda found: chr(int(found[1], 16)), value)


class UtcTime(TypeDecorator[datetime]):
    """SQLite drops time zones."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and utc(value)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and utc(value)


class SoughtNumber(TypeDecorator[int]):
    """A number to look for. One that no column could hold becomes NULL, which matches nothing."""

    impl = BigInteger
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> int | None:
        return int(value) if fits(value) else None


TEXT, TIME = AnyText(), UtcTime()


def fits(number: Any) -> bool:
    """Whether a column of whole numbers could hold it."""
    return bool(-(2**63) <= number < 2**63 and number == int(number))


def indexable(header: str) -> str:
    """PostgreSQL cannot index more than 2,700 bytes. No true address or Message-ID is cut by this."""
    return header[:380]


def utc(time: datetime) -> datetime:
    return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
