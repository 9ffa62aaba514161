"""One connection to SQLite or PostgreSQL.

Statements are written in SQLAlchemy Core, compiled once, and run on the driver's own cursor. Going through
`Connection.execute` would cost more than SQLite does.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from sqlalchemy import ClauseElement, ColumnElement, Connection, Table, bindparam, func, select, tuple_
from sqlalchemy.exc import SQLAlchemyError

from nomicbot.store.columns import Convert, converters
from nomicbot.store.errors import Busy, StoreTrouble
from nomicbot.store.location import Location

Row = Sequence[Any]
ADVISORY_LOCK = int.from_bytes(b"nomicbot")
PAGE = 200


class Prepared(NamedTuple):
    sql: str
    names: list[str]
    constants: dict[str, Any]
    writers: list[Convert]
    readers: list[Convert]


class Database:
    """A writer reads what it last committed. A reader keeps one snapshot until it asks for the next."""

    def __init__(self, location: Location, *, write: bool) -> None:
        self.location, self.writable = location, write
        self._engine = location.engine()
        self._errors = (self._engine.dialect.loaded_dbapi.Error, SQLAlchemyError)
        self._prepared: WeakKeyDictionary[ClauseElement, Prepared] = WeakKeyDictionary()
        self._connection: Connection | None = None
        self._cursor: Any = None
        self._may_connect = True
        self._connect()

    @property
    def connection(self) -> Connection:
        """For work on the schema, which belongs inside `transaction` or `guarded`."""
        return self._connection or self._connect()

    def close(self) -> None:
        self._may_connect = False
        self._disconnect()

    def next_snapshot(self) -> None:
        self._disconnect()
        self._connect()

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

    def rows(self, statement: ClauseElement, /, **values: object) -> list[Row]:
        sql, names, constants, writers, readers = self._prepare(statement)
        values.update(constants)
        try:
            parameters = _converted([values[name] for name in names], writers)
        except OverflowError:
            return []  # No row holds such a number.
        try:
            found = self._live_cursor().execute(sql, parameters).fetchall()
            return [_converted(row, readers) for row in found]
        except (*self._errors, ValueError, TypeError) as error:
            raise self._trouble(error) from error

    def value(self, statement: ClauseElement, /, **values: object) -> Any:
        found = self.rows(statement, **values)
        return found[0][0] if found else None

    def highest(self, table: Table) -> int:
        """The last key of a table whose rows are numbered."""
        return self.value(_highest(table)) or 0

    def count(self, table: Table) -> int:
        return int(self.value(select(func.count()).select_from(table)))

    def scan(self, table: Table, *conditions: ColumnElement[bool], after: int | None = None) -> Iterator[Row]:
        """Rows in order of key, a page at a time, so that no cursor stays open between them."""
        key = list(table.primary_key)
        places = {f"after_{place}": list(table.c).index(column) for place, column in enumerate(key)}
        marks = [bindparam(name, type_=column.type) for name, column in zip(places, key, strict=True)]
        first = select(table).where(*conditions).order_by(*key).limit(PAGE)
        later = first.where(tuple_(*key) > tuple_(*marks))
        page = self.rows(first) if after is None else self.rows(later, after_0=after)
        while page:
            yield from page
            page = self.rows(later, **{name: page[-1][place] for name, place in places.items()})

    def write(self, statement: ClauseElement, rows: Iterable[Row]) -> None:
        """Runs a statement for each row of values, inside `transaction`."""
        prepared = self._prepare(statement)
        if converted := [_converted(row, prepared.writers) for row in rows]:
            self._cursor.executemany(prepared.sql, converted)

    def insert(self, table: Table, rows: Iterable[Row]) -> None:
        self.write(_insert(table), rows)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if not self.writable:
            raise StoreTrouble(f"Cannot write to {self.location}: it was opened for reading.")
        with self.guarded():
            try:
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

    def _prepare(self, statement: ClauseElement) -> Prepared:
        if prepared := self._prepared.get(statement):
            return prepared
        compiled: Any = statement.compile(self._engine)
        binds = {name: compiled.binds[name] for name in compiled.positiontup}
        columns = getattr(statement, "selected_columns", ())
        prepared = self._prepared[statement] = Prepared(
            compiled.string,
            compiled.positiontup,
            {name: bind.value for name, bind in binds.items() if not bind.required},
            [converters(binds[name].type, self.location.sqlite)[0] for name in compiled.positiontup],
            [converters(column.type, self.location.sqlite)[1] for column in columns],
        )
        return prepared


def _converted(row: Row, converts: list[Convert]) -> Row:
    return [
        convert(value) if convert and value is not None else value
        for value, convert in zip(row, converts, strict=True)
    ]


@cache
def _insert(table: Table) -> ClauseElement:
    return table.insert().inline()


@cache
def _highest(table: Table) -> ClauseElement:
    return select(func.max(*table.primary_key))
