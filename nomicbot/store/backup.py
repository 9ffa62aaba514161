"""Archives of a game: a zip file that holds a SQLite database, whichever database the game runs on."""

import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from sqlalchemy import MetaData, func, select

from nomicbot.atomic import sync_folder
from nomicbot.errors import Mistake
from nomicbot.store.database import PAGE, Database
from nomicbot.store.formats import VERSION, format_of, lay_out, migrate, newest_format
from nomicbot.store.location import FILE, Location, locate
from nomicbot.store.progress import Progress, silently
from nomicbot.store.statements import lookup
from nomicbot.store.tables import ENTRIES, FACTS, METADATA, NOTES

DATABASE = "nomicbot.db"
CONFIG, TEMPLATES = "config.toml", "templates"
MEGABYTE = 2**20
RESTORED = "restored"  # The note of a game that has yet to catch up: its last entry, and its public facts.


def write_archive(database: Database, file: Path, folder: Path | None, progress: Progress = silently) -> None:
    """Saves a snapshot, with the settings and templates of `folder`. Replaces only an earlier archive."""
    with _file_errors(file):
        if file.exists() and not _is_archive(file):
            raise Mistake(f"{file} exists and is not a nomicbot archive. Choose another name.")
        with _scratch(file.parent) as scratch:
            _snapshot(database, scratch / DATABASE, progress)
            draft = scratch / "archive"
            draft.touch(0o600)
            with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
                size = (scratch / DATABASE).stat().st_size
                with (
                    (scratch / DATABASE).open("rb") as source,
                    archive.open(DATABASE, "w", force_zip64=True) as target,
                ):
                    _pour(source, target, size, "Packing (MB)", progress)
                if folder:
                    for path in filter(Path.is_file, [folder / CONFIG, *(folder / TEMPLATES).rglob("*")]):
                        archive.write(path, path.relative_to(folder))
            with draft.open("r+b") as written:
                os.fsync(written.fileno())
            draft.replace(file)
            sync_folder(file.parent)


def read_archive(
    file: Path, database: Database, folder: Path, progress: Progress = silently, *, outlived: bool = False
) -> None:
    """Fills an empty database in one transaction. `outlived` notes that play may have gone on since."""
    with _file_errors(file), _scratch(folder) as scratch:
        with (
            _opened(file) as archive,
            archive.open(DATABASE) as packed,
            (scratch / DATABASE).open("wb") as raw,
        ):
            _pour(packed, raw, archive.getinfo(DATABASE).file_size, "Unpacking (MB)", progress)
        with closing(Database(_at(scratch / DATABASE), write=True)) as source:
            found = format_of(source)
            if found is None:
                raise Mistake(f"{file} holds no game.")
            if found != newest_format():
                migrate(source, newest_format())
            with database.transaction():
                lay_out(database)
                _copy(METADATA, source, database, progress)
                # One that was saved while it caught up has still not told the list.
                if outlived and not source.rows(lookup(NOTES, ("name",)), name=RESTORED):
                    facts = source.value(select(func.count()).where(FACTS.c.public))
                    database.upsert(NOTES, [(RESTORED, f"{source.highest(ENTRIES)} {facts}")])


@contextmanager
def unpacked_settings(file: Path, folder: Path) -> Iterator[list[Path]]:
    """Puts back config.toml and the templates, and takes them away again if the rest of a restore fails.

    A file that is there already stays. Those that differ from the archive's are yielded.
    """
    written: list[Path] = []
    kept: list[Path] = []
    try:
        with _file_errors(file), _opened(file) as archive:
            for name in filter(_is_setting, archive.namelist()):
                path, content = folder / name, archive.read(name)
                if not path.exists():
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.touch(0o600, exist_ok=False)
                    written.append(path)
                    path.write_bytes(content)
                elif path.read_bytes() != content:
                    kept.append(path)
        yield kept
    except BaseException:
        for path in written:
            path.unlink()
        raise


def _snapshot(database: Database, file: Path, progress: Progress) -> None:
    file.touch(0o600)
    if database.location.sqlite:
        driver = database.connection.connection.driver_connection
        assert isinstance(driver, sqlite3.Connection)
        try:
            with closing(sqlite3.connect(file)) as copy:
                driver.backup(copy)
        except sqlite3.Error as error:
            raise Mistake(f"Cannot copy {database.location} into {file.parent.parent}: {error}.") from None
        if damage := database.damage():
            raise Mistake(f"{database.location} is damaged ({damage}), so no archive was written.")
        return
    with closing(Database(_at(file), write=True)) as target:
        found, tables = format_of(database), METADATA
        if found and found != newest_format():  # Only the migrations know what an older format holds.
            migrate(target, found)
            tables = MetaData()
            tables.reflect(target.connection, only=lambda name, _: name != VERSION.name)
        with target.transaction():
            if tables is METADATA:
                lay_out(target)
            _copy(tables, database, target, progress)


def _copy(tables: MetaData, source: Database, target: Database, progress: Progress) -> None:
    for table in tables.sorted_tables:
        rows = iter(progress(source.scan(table), f"Copying {table.name}", source.count(table)))
        while page := list(islice(rows, PAGE)):
            target.insert(table, page)


def _pour(source: IO[bytes], target: IO[bytes], size: int, doing: str, progress: Progress) -> None:
    for piece in progress(iter(partial(source.read, MEGABYTE), b""), doing, -(-size // MEGABYTE)):
        target.write(piece)


def _at(file: Path) -> Location:
    return locate(FILE + file.name, file.parent)


def _is_setting(name: str) -> bool:
    first, *rest = name.split("/")
    return name == CONFIG or (first == TEMPLATES and bool(rest) and not {"", ".", ".."}.intersection(rest))


def _is_archive(file: Path) -> bool:
    try:
        with ZipFile(file) as archive:
            return DATABASE in archive.namelist()
    except (BadZipFile, IsADirectoryError):
        return False


def _opened(file: Path) -> ZipFile:
    if not _is_archive(file):
        raise Mistake(f"{file} is not a nomicbot archive, or has been cut short.")
    return ZipFile(file)


@contextmanager
def _scratch(beside: Path) -> Iterator[Path]:
    """Not in /tmp, which may be small, and from which a file could not be renamed into place."""
    if not beside.is_dir():
        raise Mistake(f"There is no folder {beside}.")
    with TemporaryDirectory(prefix=".nomicbot-", dir=beside) as scratch:
        yield Path(scratch)


@contextmanager
def _file_errors(archive: Path) -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
        raise Mistake(f"{archive} is damaged: {error}.") from None
    except OSError as error:
        raise Mistake(f"Cannot use {error.filename or archive}: {error.strerror}.") from None
