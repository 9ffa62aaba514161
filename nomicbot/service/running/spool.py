"""Messages from the operator's shell. Only one process may write the store, so they wait in a folder."""

import secrets
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from nomicbot.atomic import write_atomically
from nomicbot.errors import Mistake

if TYPE_CHECKING:
    from nomicbot.service.clerk import Clerk

SPOOL = "spool"


def prepare(folder: Path) -> None:
    """The bot makes the folder, since one made by root's shell would be closed to it."""
    with suppress(OSError):  # Whoever submits is told why.
        (folder / SPOOL).mkdir(mode=0o700, exist_ok=True)


def submit(folder: Path, raw: bytes) -> Path:
    """Leaves a message for which the operator vouches. The file goes once the message is committed."""
    spool = folder / SPOOL
    path = spool / f"{time.time_ns():020}-{secrets.token_hex(4)}.eml"
    try:
        spool.mkdir(mode=0o700, exist_ok=True)
        # The folder keeps others out. The file stays readable, for root may be writing to the bot's user.
        write_atomically(path, raw, mode=0o644)
    except OSError as error:
        raise Mistake(f"Cannot write to {spool}: {error.strerror}.") from None
    return path


def waiting(folder: Path) -> list[Path]:
    """Oldest first."""
    try:
        return sorted(path for path in (folder / SPOOL).iterdir() if path.suffix == ".eml" and path.is_file())
    except (FileNotFoundError, NotADirectoryError):
        return []


def drain(folder: Path, clerk: "Clerk", now: datetime) -> int:
    """Plays and commits what waits, and says how much did. After a crash the clerk skips the duplicate."""
    paths = waiting(folder)
    for path in paths:
        clerk.receive(path.read_bytes(), now, processed=now, via="shell", vouched=True)
        clerk.commit()
        path.unlink()
    return len(paths)
