"""Notes what goes wrong while the bot runs, and tells the administrator when it lasts."""

import logging
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from nomicbot.errors import Mistake
from nomicbot.service.health import HEALTH_FILE, Health, Trouble, read_health, write_health
from nomicbot.service.office import Clock, Office
from nomicbot.store import StoreTrouble

_HEARTBEAT = timedelta(seconds=30)

log = logging.getLogger(__name__)


class Monitor:
    """Keeps the health file fresh. It goes by the real time, whatever the game's clock says."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        # Trouble outlives a restart, or a bot that cron starts would never see any last.
        earlier = read_health(folder)
        self.troubles = dict(earlier.troubles) if earlier else {}
        self._inherited = set(self.troubles)
        self._written: datetime | None = None
        self._unwritable = False

    def trouble(self, subject: str, text: str) -> None:
        known = self.troubles.get(subject)
        if not known or known.text != text or subject in self._inherited:
            log.warning("%s. %s", subject, text)
            self._inherited.discard(subject)
            self.troubles[subject] = Trouble(text, known.since if known else datetime.now(UTC))
            self._written = None

    def well(self, subject: str) -> None:
        if self.troubles.pop(subject, None):
            log.info("Over: %s.", subject)
            self._written = None

    @contextmanager
    def attempt(self, subject: str) -> Iterator[None]:
        """A failure inside is noted as trouble, to be tried again. Success ends the trouble."""
        try:
            yield
        except (Mistake, StoreTrouble, OSError) as error:
            self.trouble(subject, str(error))
        except Exception as error:  # A fault of ours in one part must not stop the others.
            if subject not in self.troubles or subject in self._inherited:
                log.exception("This is a fault in nomicbot.")
            self.trouble(subject, f"nomicbot failed with {type(error).__name__}: see its log.")
        else:
            self.well(subject)

    def lasting(self) -> dict[str, Trouble]:
        """Only what this run has met itself."""
        now = datetime.now(UTC)
        return {
            subject: trouble
            for subject, trouble in self.troubles.items()
            if trouble.lasts(now) and subject not in self._inherited
        }

    def beat(self, state: str = "running") -> None:
        now = datetime.now(UTC)
        if state == "running" and self._written and abs(now - self._written) < _HEARTBEAT:
            return
        self._written = now
        try:
            write_health(self._folder, Health(state, now, os.getpid(), self.troubles))
            self._unwritable = False
        except OSError as error:
            if not self._unwritable:
                log.warning("Cannot write %s: %s.", self._folder / HEALTH_FILE, error.strerror)
            self._unwritable = True


class Reporter:
    def __init__(self, office: Office, monitor: Monitor, clock: Clock) -> None:
        self._office, self._monitor, self._clock = office, monitor, clock
        self._reported = set(filter(None, (office.store.note("reported trouble") or "").split("\n")))
        self._retry = 0.0

    def report(self) -> None:
        lasting = self._monitor.lasting()
        new, over = lasting.keys() - self._reported, self._reported - self._monitor.troubles.keys()
        if not (new or over) or time.monotonic() < self._retry:
            return
        reported = (self._reported | new) - over
        try:
            with self._office.work() as clerk:
                for subject in sorted(new):
                    clerk.report_trouble(subject, lasting[subject].text, self._clock())
                for subject in sorted(over):
                    clerk.clear_trouble(subject, self._clock())
                self._office.store.set_note("reported trouble", "\n".join(sorted(reported)))
            self._reported = reported
        except Exception as error:  # The trouble to be reported may be the store's own.
            log.warning("The administrator cannot be told yet: %s", error)
            self._retry = time.monotonic() + 60
