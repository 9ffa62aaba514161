"""The folder that holds a site. It may hold other people's files too, and those are never touched."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from nomicbot.atomic import write_atomically
from nomicbot.errors import Mistake

OWNED = ".nomicbot-files"  # One name a line. A name is added before its file is first written.
LOCK = ".nomicbot-lock"
PROGRESS = ".nomicbot-progress"
NAME = re.compile(r"(?:[a-z]+/)?[a-z0-9-]+\.(?:html|css|js|svg|xml|json)")


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.owned: set[str] = set()
        self.written = self.kept = self.removed = 0
        self._listed = -1  # The size of the list of names when it was last seen.

    @contextmanager
    def held(self) -> Iterator[None]:
        """One writer at a time, since `nomicbot site` may be run beside the bot."""
        if self.path.exists() and not self.path.is_dir():
            raise Mistake(f"The site cannot be written to {self.path}, which is not a folder.")
        self.path.mkdir(parents=True, exist_ok=True)
        self.written = self.kept = self.removed = 0
        with (
            FileLock(self.path / LOCK),
            (self.path / OWNED).open("a+", buffering=1, encoding="ascii", errors="replace") as self._list,
        ):
            if self._list.tell() != self._listed:
                self._list.seek(0)
                self.owned = set(filter(NAME.fullmatch, self._list.read().split()))
            yield
            self._listed = self._list.tell()

    @property
    def progress(self) -> str:
        """What the last finished writing left for the next."""
        try:
            return (self.path / PROGRESS).read_text("ascii", errors="replace")
        except FileNotFoundError:
            return ""

    def note_progress(self, progress: str) -> None:
        if progress != self.progress:
            write_atomically(self.path / PROGRESS, progress.encode(), mode=0o644, durable=False)

    def write(self, name: str, content: bytes) -> None:
        if not NAME.fullmatch(name):
            raise ValueError(f"{name!r} is no name for a file of the site")
        path = self.path / name
        try:
            old = path.read_bytes()
        except FileNotFoundError:
            old = None
        if name not in self.owned:
            if old not in (None, content):
                raise Mistake(
                    f"{path} is not the site's own file, so it is left alone. "
                    "Move it away, or give the site another folder."
                )
            self._list.write(f"{name}\n")
            self.owned.add(name)
        if old == content:
            self.kept += 1
            return
        path.parent.mkdir(exist_ok=True)
        write_atomically(path, content, mode=0o644, durable=False)
        self.written += 1

    def keep_only(self, names: Collection[str]) -> None:
        """Removes the pages that an earlier writing made and the game no longer has."""
        stale = self.owned.difference(names)
        for name in stale:
            (self.path / name).unlink(missing_ok=True)
        if stale:
            self.owned = self.owned - stale
            self.removed += len(stale)
            self._list.truncate(0)
            self._list.seek(0)
            self._list.writelines(f"{name}\n" for name in sorted(self.owned))
