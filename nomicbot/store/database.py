"""One connection to SQLite or PostgreSQL.

Statements are written in SQLAlchemy Core, compiled once, and run on the driver's own cursor. Going through
`Connection.execute` would cost more than SQLite does.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from sqlalchemy import (
    ClauseElement,
    ColumnElement,
    Connection,
    Integer,
    Table,
)
from sqlalchemy.exc import SQLAlchemyError

import nomicbot.store.statements as statements
from nomicbot.store.columns import converters, fits
from nomicbot.store.errors import Busy, StoreTrouble
from nomicbot.store.location import Location

Row = Sequence[Any]
Conversions = list[tuple[int, Callable[[Any], Any]]]
ADVISORY_LOCK = int.from_bytes(b"nomicbot")
PAGE = 200


class Prepared(NamedTuple):
    sql: str
    names: list[str]
    constants: dict[str, Any]
    numbers: list[int]  # The places of the parameters that are whole numbers.
    writers: Conversions
    readers: Conversions


_PREPARED: dict[bool, dict[ClauseElement, Prepared]] = {True: {}, False: {}}  # For SQLite, and not.


class Database:
    """A writer reads what it last committed. A reader keeps one snapshot until it asks for the next."""

    def __init__(self, location: Location, *, write: bool) -> None:
        self.location, self.writable = location, write
        self._engine = location.engine()
        self._errors = (self._engine.dialect.loaded_dbapi.Error, SQLAlchemyError)
        self._prepared = _PREPARED[location.sqlite]
        self._connection: Connection | None = None
        self._cursor: Any = None
        self._may_connect, self._reading, self._batching = True, False, False
        self._connect()

    @property
    def connection(self) -> Connection:
        """For work on the schema, which belongs inside `transaction` or `guarded`."""
        return self._connection or self._connect()

    def close(self) -> None:
        self._may_connect = self._reading = False
        self._disconnect()

    def next_snapshot(self) -> None:
        self._disconnect()
        self._connect()

    def keep_reading(self) -> None:
        """Until the next transaction, spares SQLite from locking and unlocking its file for each read."""
        if self.location.sqlite and self.writable and not self._reading:
            self.run("BEGIN")
            self._reading = True

    def stop_reading(self) -> None:
        if self._reading:
            self._reading = False
            with suppress(*self._errors):  # An error has ended it already.
                self._live_cursor().execute("ROLLBACK")

    def expect(self, entries: int) -> None:
        """Each of SQLite's checkpoints rewrites scattered pages of the indexes, so batches put them off."""
        if self.location.file and self._batching != (entries > 20):
            self._batching = not self._batching
            self.run(f"PRAGMA wal_autocheckpoint = {10_000 if self._batching else 1000}")

    def damage(self) -> str | None:
        """What SQLite finds wrong with its file. This reads all of it."""
        if not self.location.sqlite:
            return None
        with self.guarded():
            (verdict,) = self._live_cursor().execute("PRAGMA quick_check(1)").fetchall()[0]
        return None if verdict == "ok" else str(verdict).splitlines()[-1]

    def run(self, sql: str) -> None:
        with self.guarded():
            self._live_cursor().execute(sql)

    def prepare(self, statement: ClauseElement) -> Prepared:
        """Kept for good, so only for statements that are built once."""
        return self._prepared.get(statement) or self._prepared.setdefault(statement, self._compile(statement))

    def rows(self, statement: ClauseElement, /, **values: object) -> list[Row]:
        return self.fetch(self.prepare(statement), values)

    def fetch(self, prepared: Prepared, values: Mapping[str, object]) -> list[Row]:
        sql, names, constants, numbers, writers, readers = prepared
        if constants:
            values = {**constants, **values}
        parameters = _converted(map(values.__getitem__, names), writers)
        for place in numbers:
            if not fits(parameters[place]):
                return []
            parameters[place] = int(parameters[place])
        try:
            found: list[Row] = (self._cursor or self._live_cursor()).execute(sql, parameters).fetchall()
            return [_converted(row, readers) for row in found] if found and readers else found
        except (*self._errors, ValueError, TypeError) as error:
            raise self._trouble(error) from error

    def value(self, statement: ClauseElement, /, **values: object) -> Any:
        found = self.rows(statement, **values)
        return found[0][0] if found else None

    def highest(self, table: Table) -> int:
        """The last key of a table whose rows are numbered."""
        return self.value(statements.highest(table)) or 0

    def count(self, table: Table) -> int:
        return int(self.value(statements.count(table)))

    def scan(self, table: Table, *conditions: ColumnElement[bool], after: int | None = None) -> Iterator[Row]:
        """Rows in order of key, a page at a time, so that no cursor stays open between them."""
        places = {column.name: list(table.c).index(column) for column in table.primary_key}

        def paged(first: bool) -> Prepared:
            statement = statements.page(table, PAGE, first)
            return self._compile(statement.where(*conditions)) if conditions else self.prepare(statement)

        page = self.fetch(paged(after is None), dict.fromkeys(places, after))
        later = paged(False) if len(page) == PAGE else None
        while page:
            yield from page
            page = (
                self.fetch(later, {name: page[-1][place] for name, place in places.items()}) if later else []
            )

    def write(self, statement: ClauseElement, rows: Iterable[Row]) -> None:
        """Runs a statement for each row of values, inside `transaction`."""
        prepared = self.prepare(statement)
        if converted := [_converted(row, prepared.writers) for row in rows]:
            self._cursor.executemany(prepared.sql, converted)

    def insert(self, table: Table, rows: Iterable[Row]) -> None:
        self.write(statements.insert(table), rows)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if not self.writable:
            raise StoreTrouble(f"Cannot write to {self.location}: it was opened for reading.")
        with self.guarded():
            try:
                self.stop_reading()
                self._live_cursor().execute("BEGIN IMMEDIATE" if self.location.sqlite else "BEGIN")
                yield
                self._cursor.execute("COMMIT")
            except BaseException:
                if self._cursor:
                    with suppress(*self._errors):  # A full disk has rolled it back already.
                        self._cursor.execute("ROLLBACK")
                raise

    @contextmanager
    def guarded(self) -> Iterator[None]:
        try:
            yield
        except (*self._errors, OverflowError) as error:
            raise self._trouble(error) from error

    def _trouble(self, error: Exception) -> StoreTrouble:
        if self._cursor and not self.location.sqlite and self._cursor.connection.closed:
            self._disconnect()
        return StoreTrouble(f"Cannot use {self.location}: {self.location.explain(error)}.")

    def _live_cursor(self) -> Any:
        # A writer outlives a restart of the server. Had another written meanwhile, its entries would
        # collide with ours, and that commit would fail. A reader's snapshot cannot be had again.
        if self._cursor is None:
            if not (self.writable and self._may_connect):
                raise StoreTrouble(f"The connection to {self.location} is closed.")
            try:
                self._connect()
            except Busy as busy:
                raise StoreTrouble(str(busy)) from None
        return self._cursor

    def _connect(self) -> Connection:
        try:
            with self.guarded():
                self._connection = self._engine.connect()
                self._cursor = self._connection.connection.cursor()
                if self.location.sqlite:
                    self._set_up_sqlite()
                else:
                    self._set_up_postgresql()
        except BaseException:
            self._disconnect()
            raise
        return self._connection

    def _set_up_sqlite(self) -> None:
        run = self._cursor.execute
        run("PRAGMA cache_size = -16000")
        if self.writable:
            run("PRAGMA foreign_keys = ON")
            if self.location.file:
                run("PRAGMA journal_mode = WAL").fetchall()
                run("PRAGMA synchronous = FULL")
                run("PRAGMA journal_size_limit = 67108864").fetchall()
        else:
            run("PRAGMA query_only = ON")
            run("BEGIN")
            run("SELECT count(*) FROM sqlite_master").fetchall()  # The first read fixes the snapshot.

    def _set_up_postgresql(self) -> None:
        run = self._cursor.execute
        run("SET TIME ZONE 'UTC'")
        if not self.writable:
            run("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
            run("SELECT 1")
            return
        # The server frees the lock of a writer that has just died a moment later, so wait a little.
        run("SET lock_timeout = '250ms'")
        try:
            run("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
        except self._errors as error:
            if getattr(error, "sqlstate", None) == "55P03":
                raise Busy(f"Another nomicbot is writing to {self.location}. Stop it first.") from None
            raise
        run("RESET lock_timeout")

    def _disconnect(self) -> None:
        connection, self._connection, self._cursor = self._connection, None, None
        if connection:
            connection.invalidate()  # Closes it without the farewell that a dead server could not answer.
            connection.close()

    def _compile(self, statement: ClauseElement) -> Prepared:
        compiled: Any = statement.compile(self._engine)
        binds = {name: compiled.binds[name] for name in compiled.positiontup}
        taken = [binds[name].type for name in compiled.positiontup]
        given = [column.type for column in getattr(statement, "selected_columns", ())]
        writers = [converters(kind, self.location.sqlite)[0] for kind in taken]
        readers = [converters(kind, self.location.sqlite)[1] for kind in given]
        return Prepared(
            compiled.string,
            compiled.positiontup,
            {name: bind.value for name, bind in binds.items() if not bind.required},
            [place for place, kind in enumerate(taken) if isinstance(kind, Integer)],
            [(place, convert) for place, convert in enumerate(writers) if convert],
            [(place, convert) for place, convert in enumerate(readers) if convert],
        )


def _converted(row: Iterable[Any], conversions: Conversions) -> list[Any]:
    values = list(row)
    for place, convert in conversions:
        if values[place] is not None:
            values[place] = convert(values[place])
    return values
