"""One writer at a time. The system frees the lock when its holder dies, so it is never stale."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from nomicbot.errors import Mistake
from nomicbot.store.errors import Busy

LOCK_FILE = "writer.lock"


@contextmanager
def writer_lock(folder: Path) -> Iterator[None]:
    try:
        file = os.open(folder / LOCK_FILE, os.O_RDWR | os.O_CREAT, 0o600)
    except OSError as error:
        raise Mistake(f"Cannot write in {folder}: {error.strerror}.") from None
    try:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            holder = os.read(file, 20).decode(errors="replace").strip()
            who = f"Another nomicbot (process {holder})" if holder.isdigit() else "Another nomicbot"
            raise Busy(f"{who} is already writing to the game in {folder}. Stop it first.") from None
        except OSError as error:
            raise Mistake(f"Cannot lock {folder / LOCK_FILE}: {error.strerror}.") from None
        with suppress(OSError):  # The number only makes the refusal more helpful.
            os.write(file, f"{os.getpid():<19}\n".encode())
        yield
    finally:
        os.close(file)
