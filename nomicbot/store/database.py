"""One connection to SQLite or PostgreSQL."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from sqlalchemy import ColumnElement, Connection, Executable, Table
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

import nomicbot.store.statements as statements
from nomicbot.store.errors import Busy, StoreTrouble
from nomicbot.store.location import Location

StoredRow = Sequence[Any]
ADVISORY_LOCK = int.from_bytes(b"nomicbot")
PAGE = 200


class Database:
    """A writer reads what it last committed. A reader keeps one snapshot until it asks for the next."""

    def __init__(self, location: Location, *, write: bool) -> None:
        self.location, self.writable = location, write
        self._connection: Connection | None = None
        self._may_reconnect, self._batching = write, False
        self._connect()

    @property
    def connection(self) -> Connection:
        """Work on it belongs inside `transaction` or `guarded`."""
        if self._connection and not self._connection.invalidated:
            return self._connection
        # A writer outlives a restart of the server. Had another written meanwhile, its entries would
        # collide with ours, and that commit would fail. A reader's snapshot cannot be had again.
        if not self._may_reconnect:
            raise StoreTrouble(f"The connection to {self.location} is closed.")
        try:
            return self._connect()
        except Busy as busy:
            raise StoreTrouble(str(busy)) from None

    def close(self) -> None:
        self._may_reconnect = False
        self._disconnect()

    def next_snapshot(self) -> None:
        self._connect()

    def expect(self, entries: int) -> None:
        """Each of SQLite's checkpoints rewrites scattered pages of the indexes, so batches put them off."""
        if self.location.file and self._batching != (entries > 20):
            self._batching = not self._batching
            self.run(f"PRAGMA wal_autocheckpoint = {10_000 if self._batching else 1000}")

    def damage(self) -> str | None:
        """What SQLite finds wrong with its file. This reads all of it."""
        verdict = self.run("PRAGMA quick_check(1)") if self.location.sqlite else "ok"
        return None if verdict == "ok" else str(verdict).splitlines()[-1]

    def run(self, sql: str) -> Any:
        """Plain SQL, and the first value that it gives."""
        with self.guarded():
            result = self.connection.exec_driver_sql(sql)
            return result.scalar() if result.returns_rows else None

    def rows(self, statement: Executable, /, **values: object) -> Sequence[StoredRow]:
        with self.guarded():
            result = self.connection.execute(statement, values)
            try:
                return result.all()
            except (ValueError, TypeError) as error:  # SQLite lets a person put any type in any column.
                raise self._trouble(error) from error

    def value(self, statement: Executable, /, **values: object) -> Any:
        found = self.rows(statement, **values)
        return found[0][0] if found else None

    def highest(self, table: Table) -> int:
        """The last key of a table whose rows are numbered."""
        return self.value(statements.highest(table)) or 0

    def count(self, table: Table) -> int:
        return int(self.value(statements.count(table)))

    def scan(
        self, table: Table, *conditions: ColumnElement[bool], after: int | None = None
    ) -> Iterator[StoredRow]:
        """Rows in order of key, a page at a time, so that no cursor stays open between them."""
        places = {column.name: list(table.c).index(column) for column in table.primary_key}
        last = {} if after is None else dict.fromkeys(places, after)
        while True:
            page = self.rows(statements.page(table, PAGE, not last).where(*conditions), **last)
            yield from page
            if len(page) < PAGE:
                return
            last = {name: page[-1][place] for name, place in places.items()}

    def insert(self, table: Table, rows: Iterable[StoredRow]) -> None:
        self._write(statements.insert(table), table.c.keys(), rows)

    def upsert(self, table: Table, rows: Iterable[StoredRow]) -> None:
        self._write(statements.upsert(table, self.location.sqlite), table.c.keys(), rows)

    def delete(self, table: Table, keys: Iterable[StoredRow]) -> None:
        self._write(statements.delete(table), table.primary_key.columns.keys(), keys)

    def _write(self, statement: Executable, names: list[str], rows: Iterable[StoredRow]) -> None:
        """Only inside `transaction`."""
        if values := [dict(zip(names, row, strict=True)) for row in rows]:
            self.connection.execute(statement, values)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if not self.writable:
            raise StoreTrouble(f"Cannot write to {self.location}: it was opened for reading.")
        with self.guarded():
            run = self.connection.exec_driver_sql
            try:
                run("BEGIN IMMEDIATE" if self.location.sqlite else "BEGIN")
                yield
                run("COMMIT")
            except BaseException:
                with suppress(SQLAlchemyError):  # A full disk or a lost server has rolled it back already.
                    run("ROLLBACK")
                raise

    @contextmanager
    def guarded(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, OverflowError) as error:
            raise self._trouble(error) from error

    def _trouble(self, error: Exception) -> StoreTrouble:
        return StoreTrouble(f"Cannot use {self.location}: {self.location.explain(error)}.")

    def _connect(self) -> Connection:
        self._disconnect()
        try:
            with self.guarded():
                self._connection = self.location.connect()
                if self.location.sqlite:
                    self._set_up_sqlite()
                else:
                    self._set_up_postgresql()
        except BaseException:
            self._disconnect()
            raise
        return self._connection

    def _set_up_sqlite(self) -> None:
        self.run("PRAGMA cache_size = -16000")
        if self.writable:
            self.run("PRAGMA foreign_keys = ON")
            if self.location.file:
                self.run("PRAGMA journal_mode = WAL")
                self.run("PRAGMA synchronous = FULL")
                self.run("PRAGMA journal_size_limit = 67108864")
        else:
            self.run("PRAGMA query_only = ON")
            self.run("BEGIN")
            self.run("SELECT count(*) FROM sqlite_master")  # The first read fixes the snapshot.

    def _set_up_postgresql(self) -> None:
        self.run("SET TIME ZONE 'UTC'")
        if not self.writable:
            self.run("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
            self.run("SELECT 1")
            return
        # The server frees the lock of a writer that has just died a moment later, so wait a little.
        self.run("SET lock_timeout = '250ms'")
        try:
            self.connection.exec_driver_sql(f"SELECT pg_advisory_lock({ADVISORY_LOCK})")
        except DBAPIError as error:
            if getattr(error.orig, "sqlstate", None) == "55P03":
                raise Busy(f"Another nomicbot is writing to {self.location}. Stop it first.") from None
            raise
        self.run("RESET lock_timeout")

    def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.invalidate()  # Closes it without the farewell that a dead server could not answer.
            connection.close()
