"""Where a database is, and how to speak of it without its password."""

import sqlite3
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, make_url
from sqlalchemy.exc import ArgumentError

from nomicbot.errors import Mistake

SCRATCH = "sqlite://"  # A private database that vanishes when it is closed.
FILE = "sqlite:///"
EXAMPLES = "Write sqlite:///FILE or postgresql://USER:PASSWORD@HOST/DATABASE."

# All SQLite files share one engine, and so its compiled statements. This tells it which to open.
_OPENING: ContextVar[Path | None] = ContextVar("opening")


@dataclass(frozen=True)
class Location:
    url: URL = field(repr=False)
    file: Path | None = None

    @property
    def sqlite(self) -> bool:
        return self.url.drivername == "sqlite"

    def __str__(self) -> str:
        if self.sqlite:
            return str(self.file or "the scratch database")
        return f'the PostgreSQL database "{self.url.database or ""}"' + (
            f" on {self.url.host}" if self.url.host else ""
        )

    def explain(self, error: BaseException) -> str:
        """A driver's complaint on one line."""
        words = str(getattr(error, "orig", None) or error).strip().partition("\n")[0] or type(error).__name__
        for password in (self.url.password, *self.url.normalized_query.get("password", ())):
            if password:
                words = words.replace(password, "***")
        return " ".join(words.split()).rstrip(".")

    def connect(self) -> Connection:
        _OPENING.set(self.file)
        return _engine(self.url).connect()


@cache
def _engine(url: URL) -> Engine:
    """Transactions are begun by hand: left to itself, sqlite3 would not roll back a migration."""
    create = partial(
        create_engine, url, poolclass=NullPool, isolation_level="AUTOCOMMIT", hide_parameters=True
    )
    if url.drivername == "sqlite":
        return create(creator=_open_sqlite)
    try:
        return create()
    except ImportError:
        raise Mistake("PostgreSQL needs a driver. In a clone, run: pip install '.[postgresql]'") from None


def _open_sqlite() -> sqlite3.Connection:
    name = f"{file.as_uri()}?mode=rw" if (file := _OPENING.get()) else ""
    return sqlite3.connect(name, uri=True, timeout=10, cached_statements=512, check_same_thread=False)


def locate(url: str, folder: Path) -> Location:
    """Reads `store.url`. A relative file is taken to be in the game's folder."""
    if url in (SCRATCH, f"{FILE}:memory:"):
        return Location(make_url(SCRATCH))
    if url.startswith(FILE) and url != FILE:  # Not parsed, since a folder's name may hold ? or %.
        return Location(make_url(SCRATCH), (folder / url.removeprefix(FILE)).absolute())
    try:
        parsed = make_url(url)
    except (ArgumentError, ValueError):
        raise Mistake(f"store.url is not a database URL. {EXAMPLES}") from None
    if parsed.get_backend_name() not in ("postgresql", "postgres"):
        raise Mistake(f"store.url is not a URL that nomicbot can use. {EXAMPLES}")
    if "@" in f"{parsed.host}{parsed.database}":
        # The rest of the password would otherwise be looked up, and shown, as a host's name.
        raise Mistake("store.url has more than one @. Write an @ in the password as %40.")
    # Without these, a server that has gone silent would hold the bot for hours.
    patience = {"connect_timeout": "10", "keepalives_idle": "60", "tcp_user_timeout": "120000"}
    query = {**patience, "client_encoding": "utf8", **parsed.query}
    return Location(parsed.set(drivername="postgresql+psycopg", query=query))
