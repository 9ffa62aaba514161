"""Plays the mailbox to its end, in order of arrival."""

import asyncio
import logging
from collections import deque
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial

from nomicbot.mail.limits import MESSAGE_BYTES
from nomicbot.mail.transport.connection import ServerTrouble, in_thread
from nomicbot.mail.transport.imap import FolderCursor, Mailbox, Waiting
from nomicbot.service.running.office import ClerksOffice
from nomicbot.service.running.restoring import catch_up, is_catching_up
from nomicbot.service.running.timekeeper import Timekeeper

_BATCH_MESSAGES = 100
_BATCH_BYTES = 4_000_000

log = logging.getLogger(__name__)


class FolderProgress:
    """One folder's cursor. UIDs need not be in order of arrival, so it stops at the first unplayed one."""

    def __init__(self, messages: Sequence[Waiting]) -> None:
        self._unplayed = deque(sorted(message.uid for message in messages))
        self._played: set[int] = set()

    def after(self, message: Waiting) -> FolderCursor | None:
        """The new cursor, if playing this message moves it."""
        self._played.add(message.uid)
        cursor = None
        while self._unplayed and self._unplayed[0] in self._played:
            cursor = FolderCursor(message.validity, self._unplayed.popleft())
            self._played.remove(cursor.uid)
        return cursor


class Inbox:
    def __init__(self, office: ClerksOffice, mailbox: Mailbox, time: Timekeeper) -> None:
        self._office, self._mailbox, self._timekeeper = office, mailbox, time
        self.catching_up = False  # Mail has been found that is not played yet.

    async def read(self) -> None:
        """Returns only when all mail that was there at the call is committed."""
        try:
            while not await self._play(await self._look()):
                log.debug("A message went while it was being read. It may be in another folder now.")
        finally:
            self.catching_up = False

    async def _look(self) -> list[Waiting]:
        if self._mailbox.connected:
            try:
                return await self._list()
            except ServerTrouble as trouble:  # Servers drop quiet connections. That is no trouble yet.
                log.debug("Connecting again. %s", trouble)
        return await self._list()

    async def _list(self) -> list[Waiting]:
        found: list[Waiting] = []
        started = self._office.clerk.started
        for folder in await in_thread(self._mailbox.folders):
            found += await in_thread(partial(self._mailbox.waiting, folder, self._cursor(folder), started))
        return sorted(found)

    async def _play(self, found: list[Waiting]) -> bool:
        """False if a message has gone since it was listed."""
        self.catching_up = bool(found)
        if found:
            self._timekeeper.witness(found[-1].arrived)
        folders = {message.folder for message in found}
        progress = {name: FolderProgress([each for each in found if each.folder == name]) for name in folders}
        started = self._office.clerk.started.replace(microsecond=0)  # INTERNALDATE has whole seconds.
        early = [message for message in found if message.arrived < started]
        if early:
            with self._office.work():
                for message in early:
                    self._advance(message, progress)
        fresh, played = found[len(early) :], 0
        for batch in _batches(fresh):
            # One byte past the limit is enough for the clerk to refuse it, and to tell its sender.
            bodies = await in_thread(partial(self._mailbox.fetch, batch, MESSAGE_BYTES + 1))
            for message in batch:
                if message not in bodies:
                    return False
                now = self._timekeeper.now()
                with self._office.work() as clerk:
                    arrived = self._time(message, now)
                    if is_catching_up(clerk):
                        catch_up(clerk, arrived, now)
                        now = arrived
                    junk = message.folder == self._mailbox.junk
                    clerk.receive(bodies.pop(message), arrived, processed=now, via="imap", junk=junk)
                    self._advance(message, progress)
                await asyncio.sleep(0)  # Receipts leave while the rest is read.
            played += len(batch)
            of = f" of {len(fresh)}" if played < len(fresh) else ""
            log.info("Read %d%s message%s from the mailbox.", played, of, "s" * (len(fresh) > 1))
        return True

    def _time(self, message: Waiting, now: datetime) -> datetime:
        return min(max(message.arrived, self._office.clerk.started), now)

    def _advance(self, message: Waiting, progress: dict[str, FolderProgress]) -> None:
        if cursor := progress[message.folder].after(message):
            self._office.store.set_note(self._note(message.folder), f"{cursor.validity} {cursor.uid}")

    def _cursor(self, folder: str) -> FolderCursor:
        return FolderCursor(*map(int, (self._office.store.note(self._note(folder)) or "").split()))

    def _note(self, folder: str) -> str:
        """Another mailbox may well have the same UIDVALIDITY."""
        return f"imap {self._mailbox.server.user} {self._mailbox.server.host} {folder}"


def _batches(messages: Sequence[Waiting]) -> Iterator[list[Waiting]]:
    """Runs of one folder, small enough to hold in memory."""
    batch: list[Waiting] = []
    size = 0
    for message in messages:
        full = len(batch) == _BATCH_MESSAGES or size + message.size > _BATCH_BYTES
        if batch and (full or message.folder != batch[0].folder):
            yield batch
            batch, size = [], 0
        batch.append(message)
        size += message.size
    if batch:
        yield batch
