"""Delivery with no mail server: one Maildir for each recipient, which any mail reader can open."""

import hashlib
import os
import time
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from urllib.parse import quote

from nomicbot.atomic import sync_folder
from nomicbot.mail.transport.connection import ServerTrouble
from nomicbot.mail.transport.smtp import DeliveryReport

_DELIVERIES = count()  # On Windows the clock stands still for 16 ms, so the time is no name by itself.


def maildir_of(folder: Path, address: str) -> Path:
    """The recipient's Maildir in a game's folder. An address may hold slashes and dots, or be very long."""
    name = quote(address.lower(), safe="@+=", errors="replace")
    if name.startswith(".") or not name:
        name = "%2E" + name[1:]
    if len(name) > 200:
        name = f"{name[:150]}-{hashlib.sha256(name.encode()).hexdigest()[:32]}"
    return folder / "mail" / name


class MaildirCourier:
    """Delivers into the Maildirs in a game's folder."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    async def deliver(self, recipients: Sequence[str], raw: bytes) -> DeliveryReport:
        outcome = DeliveryReport()
        for address in recipients:
            maildir = maildir_of(self._folder, address)
            try:
                _add(maildir, raw.replace(b"\r\n", b"\n"))
                outcome.sent.append(address)
            except OSError as error:
                outcome.later[address] = f"Cannot write to {maildir}: {error.strerror}."
        if outcome.later and not outcome.sent and not _writable(self._folder / "mail"):
            raise ServerTrouble(next(iter(outcome.later.values())))
        return outcome

    async def close(self) -> None:
        """There is no connection to close."""


def _writable(root: Path) -> bool:
    """Tells a full disk, which stops all mail, from one broken Maildir."""
    probe = root / ".probe"
    try:
        try:
            probe.write_bytes(b"\n")
        finally:
            probe.unlink(missing_ok=True)
    except OSError:
        return False
    return True


def _add(maildir: Path, raw: bytes) -> None:
    """mailbox.Maildir's names do not sort by time, and it leaves a half-made folder unusable."""
    maildir.parent.mkdir(mode=0o700, exist_ok=True)
    for part in "tmp", "new", "cur":
        (maildir / part).mkdir(parents=True, exist_ok=True)
    seconds, nanoseconds = divmod(time.time_ns(), 10**9)
    draft = maildir / "tmp" / f"{seconds}.N{nanoseconds:09}P{os.getpid()}Q{next(_DELIVERIES):09}.nomicbot"
    try:
        with draft.open("xb") as file:
            file.write(raw)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(maildir / "new" / draft.name)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(maildir / "new")
