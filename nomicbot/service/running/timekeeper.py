"""The time that the game goes by. A vote closed early cannot be undone, so a leap of the clock is doubted.

While it is, time is counted on from before the leap. The dates that the mail server gives to new mail
can settle the doubt either way. With no word from the server, a clock that holds for an hour is believed.
"""

import json
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from nomicbot.service.running.office import TimeSource

SLACK = timedelta(minutes=2)  # Clocks that are this close agree.
PROBATION = timedelta(hours=1)
SILENCE = timedelta(weeks=8)  # A longer gap between two runs is more likely a wrong date than an outage.
_DAY = timedelta(days=1)


def real_time() -> datetime:
    return datetime.now(UTC)


def uptime() -> float:
    """Seconds that nobody can set. They go on through a suspend, as `time.monotonic` does only on Windows."""
    clock = getattr(time, "CLOCK_MONOTONIC" if sys.platform == "darwin" else "CLOCK_BOOTTIME", None)
    return time.monotonic() if clock is None else time.clock_gettime(clock)


@dataclass
class ClockDoubt:
    began: datetime  # As counted.
    lead: timedelta  # Of the machine's clock over the count.
    refuted: bool = False  # The mail server has sided with the count.


class Timekeeper:
    def __init__(self, clock: TimeSource, uptime: Callable[[], float]) -> None:
        self._clock, self._uptime = clock, uptime
        self._seconds = 0.0  # The uptime when the clock was last read.
        self._count_from(self.machine())
        self._latest = datetime.min.replace(tzinfo=UTC)
        self._doubt: ClockDoubt | None = None
        self._noted: tuple[object, ...] = ()

    def machine(self) -> datetime:
        """Reads the clock and the uptime as a pair. A suspend between the two would look like a leap."""
        while True:
            before, shown, self._seconds = self._uptime(), self._clock(), self._uptime()
            if self._seconds - before < 1:
                return shown

    def now(self) -> datetime:
        """Never runs backwards: it stands still until a clock that was set back has caught up."""
        shown, counted = self.machine(), self._counted()
        lead, doubt = shown - counted, self._doubt
        if abs(lead) > SLACK and (not doubt or abs(lead - doubt.lead) > SLACK):
            self._doubt = doubt = ClockDoubt(counted, lead)
        if not doubt or abs(lead) <= SLACK or (counted - doubt.began >= PROBATION and not doubt.refuted):
            counted = self._believe(shown)
        self._latest = max(self._latest, counted)
        return self._latest

    @property
    def sure(self) -> bool:
        """Whether deadlines may be settled by what `now` last said."""
        return not self._doubt or self._doubt.refuted

    def witness(self, arrived: datetime) -> None:
        """Takes the server's date on the newest unread message."""
        now, shown, doubt = self.now(), self.machine(), self._doubt
        if not doubt:
            if now - shown > SLACK and arrived - now < SILENCE:  # The server's is the only clock left.
                self._latest = max(now, arrived)
            return
        counted = self._counted()
        passed = arrived - counted > SLACK  # More time has gone by than was counted.
        recent = timedelta() <= shown - arrived < SILENCE
        if passed and (abs(arrived - shown) <= SLACK or (recent and not doubt.refuted)):
            self._believe(shown)
        elif passed and (arrived <= shown or arrived - counted < SILENCE):
            self._count_from(arrived)
            self._doubt = ClockDoubt(arrived, shown - arrived, doubt.refuted)
        elif abs(arrived - counted) <= SLACK and arrived - doubt.began > SLACK:
            doubt.refuted = True

    def complaint(self) -> str | None:
        now, doubt = self.now(), self._doubt
        if not doubt:
            behind = now - self.machine() > SLACK
            return "It is behind the game, whose time never runs backwards. Set it right." if behind else None
        leap = f"It has leapt {'forward' if doubt.lead > timedelta() else 'back'}"
        if doubt.refuted:
            return f"{leap}, and the mail server's has not. The bot keeps its own time. Set the clock right."
        return f"{leap}. Deadlines wait for an hour, or for new mail to confirm it. If it is wrong, set it."

    def recall(self, note: str | None, game_time: datetime) -> None:
        """Takes up where the last run left off."""
        self._latest = game_time
        if not note:
            return
        saved, shown = json.loads(note), self.machine()
        counted, then = datetime.fromisoformat(saved["counted"]), datetime.fromisoformat(saved["shown"])
        if saved["doubted"] and counted < then and timedelta() <= shown - then < 2 * _DAY:
            self._count_from(counted + (shown - then))
            self._doubt = ClockDoubt(
                datetime.fromisoformat(saved["doubted"]), then - counted, saved["refuted"]
            )
        elif shown - (last := max(counted, game_time)) > SILENCE:
            self._count_from(last)
            self._doubt = ClockDoubt(last, shown - last)

    def note(self, keep: Callable[[str], object]) -> None:
        """Hands over what the next run must know, once a day and when a doubt begins or ends."""
        self.now()
        counted, doubt = self._counted(), self._doubt
        news = counted.date(), doubt and doubt.began, doubt and doubt.refuted
        if news != self._noted:
            saved = {"counted": counted, "shown": self.machine(), "doubted": news[1], "refuted": news[2]}
            keep(json.dumps(saved, default=datetime.isoformat))
            self._noted = news

    def _believe(self, shown: datetime) -> datetime:
        self._doubt = None
        self._count_from(shown)
        return shown

    def _count_from(self, moment: datetime) -> None:
        self._start = moment, self._seconds

    def _counted(self) -> datetime:
        moment, seconds = self._start
        return moment + timedelta(seconds=self._seconds - seconds)
