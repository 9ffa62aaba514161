"""Reaches a database safely: locked for writing, and in the newest format."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from nomicbot.errors import Mistake
from nomicbot.store.database import Database
from nomicbot.store.errors import StoreTrouble
from nomicbot.store.formats import VERSION, format_of, migrate, newest_format, table_names
from nomicbot.store.location import Location
from nomicbot.store.lock import writer_lock
from nomicbot.store.tables import METADATA

log = logging.getLogger(__name__)


@contextmanager
def plainly() -> Iterator[None]:
    """Outside play, trouble with the database is for the operator to read."""
    try:
        yield
    except StoreTrouble as trouble:
        raise Mistake(str(trouble)) from None


@contextmanager
def empty_database(location: Location, folder: Path) -> Iterator[Database]:
    """A database that holds no game yet, locked for writing."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if location.file and not location.file.exists():
            location.file.touch(0o600)  # It will hold addresses, secret votes and the dice.
    except OSError as error:
        raise Mistake(f"Cannot create {error.filename}: {error.strerror}.") from None
    with _connected(location, folder, write=True) as database:
        if taken := {VERSION.name, *METADATA.tables}.intersection(table_names(database)):
            what = "a game" if VERSION.name in taken else f"a table named {min(taken)}"
            raise Mistake(f"There is already {what} in {location}. Nothing was changed.")
        yield database


@contextmanager
def game_database(location: Location, folder: Path, *, write: bool) -> Iterator[Database]:
    if location.sqlite and not (location.file and location.file.exists()):
        raise _no_game(location)
    with _connected(location, folder, write=write) as database:
        found = format_of(database)
        if found is None:
            raise _no_game(location)
        if found != newest_format() and write:
            _bring_up_to_date(database, folder, found)
        if found == newest_format() or write:
            yield database
            return
    with game_database(location, folder, write=True):
        pass  # Only a writer may migrate.
    with game_database(location, folder, write=False) as database:
        yield database


@contextmanager
def _connected(location: Location, folder: Path, *, write: bool) -> Iterator[Database]:
    with ExitStack() as held:
        if write:
            held.enter_context(writer_lock(folder))
        yield held.enter_context(closing(Database(location, write=write)))


def _bring_up_to_date(database: Database, folder: Path, found: str) -> None:
    from nomicbot.store.backup import write_archive

    # One a day, or a migration that fails at every restart would fill the disk.
    file = folder / "backups" / f"format-{found}-{datetime.now(UTC):%Y-%m-%d}.zip"
    try:
        file.parent.mkdir(0o700, exist_ok=True)
    except OSError as error:
        raise Mistake(f"Cannot create {file.parent}: {error.strerror}.") from None
    write_archive(database, file, folder)
    log.warning("Migrating the game from format %s to %s. Its backup is %s.", found, newest_format(), file)
    migrate(database, newest_format())


def _no_game(location: Location) -> Mistake:
    return Mistake(f"There is no game in {location}. Name its folder with -C, or start one: nomicbot init.")
