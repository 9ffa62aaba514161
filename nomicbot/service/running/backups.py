"""The backups that the running bot keeps by itself: one a day, of which the oldest goes."""

import logging
import re
import shutil
from datetime import date
from pathlib import Path

from nomicbot.settings import Settings
from nomicbot.store import Store
from nomicbot.store.backup import write_archive

log = logging.getLogger(__name__)


def keep_backups(settings: Settings, today: date, *, afresh: bool = False) -> None:
    """Writes the day's backup if there is none, or `afresh`. It reads its own snapshot, in any thread."""
    folder = settings.folder / settings.store.backup_folder.expanduser()
    # Several games may share the folder.
    game = re.sub(r"[^\w.-]", "-", settings.list.address)
    newest = folder / f"{game}-{today}.zip"
    if not settings.store.backups or (newest.exists() and not afresh):
        return
    drafts = folder / f".{game}"
    shutil.rmtree(drafts, ignore_errors=True)  # What a bot left that was stopped halfway.
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    drafts.mkdir(mode=0o700)
    with Store.open(settings.database_url, settings.folder) as store:
        write_archive(store.database, drafts / newest.name, settings.folder)
    (drafts / newest.name).replace(newest)
    drafts.rmdir()
    log.info("Saved a backup in %s.", newest)
    for old in _earlier(newest, game)[settings.store.backups - 1 :]:
        old.unlink()


def _earlier(newest: Path, game: str) -> list[Path]:
    """The latest first. One that a wrong clock dated in the future must not outlive the real ones."""
    found = newest.parent.glob(f"{game}-????-??-??.zip")
    return sorted(set(found) - {newest}, key=lambda path: (path < newest, path), reverse=True)
