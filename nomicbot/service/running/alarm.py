"""Wakes the game when a duty falls due. The deadline itself is game state; this is only a hint."""

import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from nomicbot.service.running.office import TimeSource

_FURTHEST = timedelta(days=1)
_STEP = 1.0  # Seconds by which the clocks must part before it counts as a step.


class Alarm:
    def __init__(self, clock: TimeSource, wake: Callable[[], object]) -> None:
        self._clock, self._wake = clock, wake
        self._scheduler = AsyncIOScheduler(timezone=UTC)
        self._due: datetime | None = None
        self._offset = self._measure()

    def start(self) -> None:
        self._scheduler.start()

    def close(self) -> None:
        self._scheduler.shutdown(wait=False)

    def set(self, due: datetime | None) -> None:
        if due == self._due:
            return
        self._due, self._offset = due, self._measure()
        self._scheduler.remove_all_jobs()
        if due:
            # The game's clock need not be the scheduler's. By default an overdue job would be dropped.
            ring = datetime.now(UTC) + min(due - self._clock(), _FURTHEST)
            self._scheduler.add_job(self._ring, "date", run_date=ring, misfire_grace_time=None)

    def notice_steps(self) -> None:
        """The scheduler sleeps by the monotonic clock, which a suspend or a new date leaves behind."""
        offset = self._measure()
        if abs(offset - self._offset) > _STEP:
            self._offset, self._due = offset, None
            self._wake()

    async def _ring(self) -> None:
        self._due = None
        self._wake()

    def _measure(self) -> float:
        return self._clock().timestamp() - time.monotonic()
