"""The store and its clerk, as the parts of the running service share them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime

from nomicbot.service.clerk import Clerk
from nomicbot.settings import Settings
from nomicbot.store import Store

TimeSource = Callable[[], datetime]
Hire = Callable[[Settings, Store], Clerk]


class ClerksOffice:
    """Used only on the event loop's thread. Nothing is awaited between a change and its commit."""

    def __init__(self, settings: Settings, store: Store, hire: Hire, committed: Callable[[], object]) -> None:
        self.settings, self.store = settings, store
        self._hire, self._committed = hire, committed
        self._clerk: Clerk | None = hire(settings, store)

    @property
    def clerk(self) -> Clerk:
        if self._clerk is None:
            self._clerk = self._hire(self.settings, self.store)
        return self._clerk

    @contextmanager
    def work(self) -> Iterator[Clerk]:
        """Commits what is done inside, or forgets all of it."""
        entry = self.store.next_entry
        try:
            yield self.clerk
            self.clerk.commit()
        except BaseException:
            self.store.discard()
            self._clerk = None  # It may remember what was forgotten.
            raise
        if self.store.next_entry != entry:
            self._committed()
