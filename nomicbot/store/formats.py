"""Which format a database has, and how it reaches the newest. Alembic is loaded only to migrate."""

from functools import cache
from pathlib import Path

from sqlalchemy import (
    ClauseElement,
    Column,
    Dialect,
    MetaData,
    PrimaryKeyConstraint,
    String,
    Table,
    inspect,
    select,
)
from sqlalchemy.schema import CreateIndex, CreateTable

from nomicbot.errors import Mistake
from nomicbot.resources import shipped
from nomicbot.store.database import Database
from nomicbot.store.tables import METADATA

MIGRATIONS: Path = shipped("migrations")

# As Alembic would make it.
VERSION = Table(
    "alembic_version",
    MetaData(),
    Column("version_num", String(32), nullable=False),
    PrimaryKeyConstraint("version_num", name="alembic_version_pkc"),
)
FORMAT = select(VERSION)


def known_formats() -> list[str]:
    """A migration's file name starts with its revision: 0001, 0002 and so on."""
    return sorted(file.name[:4] for file in (MIGRATIONS / "versions").glob("[0-9][0-9][0-9][0-9]_*.py"))


def newest_format() -> str:
    return known_formats()[-1]


def table_names(database: Database) -> list[str]:
    with database.guarded():
        return inspect(database.connection).get_table_names()


def format_of(database: Database) -> str | None:
    """None when the database holds no game."""
    found: str | None = database.value(FORMAT) if VERSION.name in table_names(database) else None
    if found is None or found in known_formats():
        return found
    if found.isdigit():
        raise Mistake(
            f"This game was written by a newer release: it has format {found}, and this one reads up to "
            f"{newest_format()}. Upgrade nomicbot."
        )
    raise Mistake(f"Another program's tables are in {database.location}.")


def lay_out(database: Database) -> None:
    """Makes the newest format's tables in an empty database, inside a transaction."""
    for sql in _definitions(database.connection.dialect):
        database.run(sql)
    database.insert(VERSION, [(newest_format(),)])


@cache
def _definitions(dialect: Dialect) -> list[str]:
    """`create_all` would compile them again for each database."""
    tables = [*METADATA.sorted_tables, VERSION]
    indexes = [index for table in tables for index in table.indexes]
    steps: list[ClauseElement] = [*map(CreateTable, tables), *map(CreateIndex, indexes)]
    return [str(step.compile(dialect=dialect)) for step in steps]


def migrate(database: Database, to: str) -> None:
    """All of the way or not at all."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": database.connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    sqlite = database.location.sqlite
    if sqlite:  # A table is altered by copying and dropping it, which foreign keys would forbid.
        database.run("PRAGMA foreign_keys = OFF")
    try:
        with database.transaction():
            command.upgrade(config, to)
            if sqlite and database.run("PRAGMA foreign_key_check"):
                raise Mistake(f"Migrating to format {to} would leave rows that refer to nothing.")
    finally:
        if sqlite:
            database.run("PRAGMA foreign_keys = ON")
