"""Notes what goes wrong while the bot runs, and tells the administrator when it lasts."""

import logging
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from secrets import token_hex
from textwrap import fill

from nomicbot.english import signposts
from nomicbot.errors import Mistake
from nomicbot.game.referee import ADMINISTRATOR, Duty, Officer, mail_the_queue
from nomicbot.mail.compose import Outgoing, compose
from nomicbot.service.clerk import Clerk
from nomicbot.service.running.health import HEALTH_FILE, Health, Trouble, read_health, write_health
from nomicbot.service.running.office import ClerksOffice, TimeSource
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
        for subject, trouble in self.troubles.items():  # The clock may have been set back.
            self.troubles[subject] = Trouble(trouble.text, min(trouble.since, now))
        try:
            write_health(self._folder, Health(state, now, os.getpid(), self.troubles))
            self._unwritable = False
        except OSError as error:
            if not self._unwritable:
                log.warning("Cannot write %s: %s.", self._folder / HEALTH_FILE, error.strerror)
            self._unwritable = True


class Reporter:
    def __init__(
        self, office: ClerksOffice, monitor: Monitor, clock: TimeSource, send: Callable[[str, bytes], object]
    ) -> None:
        """`send` posts a message that is not in the outbox."""
        self._office, self._monitor, self._clock, self._send = office, monitor, clock, send
        self._administrator = office.store.state[Officer].need(ADMINISTRATOR).address
        self._told_directly: set[str] = set()
        self._reported = set(filter(None, (office.store.note("reported trouble") or "").split("\n")))
        self._retry = 0.0

    def report(self) -> None:
        lasting = self._monitor.lasting()
        self._told_directly &= lasting.keys()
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
                if new:
                    self._mail_the_queue(clerk)
                self._office.store.set_note("reported trouble", "\n".join(sorted(reported)))
            self._reported = reported
        except Exception as error:  # The trouble to be reported may be the store's own.
            log.warning("The trouble cannot be put on record yet: %s", error)
            self._retry = time.monotonic() + 60
            if untold := new - self._told_directly:
                self._tell_directly({subject: lasting[subject] for subject in sorted(untold)})

    def _mail_the_queue(self, clerk: Clerk) -> None:
        """The digest is a duty, and no duty is done while the mailbox or the clock is in trouble."""
        if duty := clerk.store.state[Duty].get("queue", ""):
            clerk.note(self._clock(), lambda play: mail_the_queue(play, duty))

    def _tell_directly(self, troubles: dict[str, Trouble]) -> None:
        with suppress(StoreTrouble):  # The one at the start will have to do.
            self._administrator = self._office.store.state[Officer].need(ADMINISTRATOR).address
        bot = self._office.settings.bot
        paragraphs = [f"{subject}. {trouble.text}" for subject, trouble in troubles.items()]
        outgoing = Outgoing(
            sender=bot.address,
            sender_name=bot.name,
            to=self._administrator,
            subject=f"{signposts.OFFICERS} The bot cannot keep its record",
            body="\n\n".join([*map(fill, paragraphs), "Mail waits, and is played once this is mended.\n"]),
            message_id=f"<{token_hex(12)}@{bot.address.rpartition('@')[2]}>",
            date=self._clock(),
            auto="auto-generated",
        )
        self._send(self._administrator, compose(outgoing))
        self._told_directly |= troubles.keys()
