"""One writer at a time. The system frees the lock when its holder dies, so it is never stale."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from nomicbot.errors import Mistake
from nomicbot.store.errors import Busy

LOCK_FILE = "writer.lock"


@contextmanager
def writer_lock(folder: Path) -> Iterator[None]:
    file = folder / LOCK_FILE
    try:
        held = FileLock(file, mode=0o600, thread_local=False).acquire(blocking=False)
    except Timeout:
        who = "Another nomicbot"
        with suppress(OSError, ValueError):
            who += f" (process {int(file.read_bytes())})"
        raise Busy(f"{who} is already writing to the game in {folder}. Stop it first.") from None
    except OSError as error:
        raise Mistake(f"Cannot write in {folder}: {error.strerror}.") from None
    with held:
        with suppress(OSError):  # The number only makes the refusal more helpful.
            file.write_bytes(b"%d\n" % os.getpid())
        yield
