"""Stores a short game in the newest format: `python -m tests.store.stored_game`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from nomicbot.store import Store
from nomicbot.store.backup import write_archive
from nomicbot.store.formats import newest_format
from tests.store.play import short_game

STORED = Path(__file__).parent / "formats"

if __name__ == "__main__":
    with TemporaryDirectory() as folder, Store.create("sqlite://", Path(folder)) as store:
        short_game(store)
        write_archive(store.database, STORED / f"{newest_format()}.zip", None)
