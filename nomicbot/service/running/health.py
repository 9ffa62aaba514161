"""The bot's heartbeat and its open troubles, in a file that other processes can read."""

import json
from dataclasses import asdict, dataclass, field
from datetime import datetime, timedelta
from pathlib import Path

from pydantic import AwareDatetime, TypeAdapter

from nomicbot.atomic import write_atomically

HEALTH_FILE = "health.json"
STALE = timedelta(minutes=3)
LASTING = timedelta(minutes=10)  # Anything shorter is a server's hiccup, and nobody need be told.


@dataclass(frozen=True)
class Trouble:
    text: str
    since: AwareDatetime

    def lasts(self, now: datetime) -> bool:
        return now - self.since >= LASTING


@dataclass(frozen=True)
class Health:
    state: str  # "running", "stopped", or "finished" after `run --once`.
    heartbeat: AwareDatetime
    pid: int
    troubles: dict[str, Trouble] = field(default_factory=dict)

    def faults(self, now: datetime, stale: timedelta = STALE) -> list[str]:
        """Why the bot is not healthy. Empty when it is."""
        faults = [
            f"{subject} since {_shown(trouble.since)}. {trouble.text}"
            for subject, trouble in self.troubles.items()
            if trouble.lasts(now)
        ]
        if self.state == "stopped":
            faults.append(f"The bot was stopped at {_shown(self.heartbeat)}.")
        elif now - self.heartbeat > stale:
            faults.append(f"The bot has given no sign of life since {_shown(self.heartbeat)}.")
        return faults

    def summary(self, now: datetime) -> str:
        """The faults, and also trouble that has not lasted long enough to be one, a line each."""
        fresh = [
            f"For now: {subject}. {each.text}"
            for subject, each in self.troubles.items()
            if not each.lasts(now)
        ]
        return "\n".join([*self.faults(now), *fresh]) or "well"


def _shown(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M} UTC"


def read_health(folder: Path) -> Health | None:
    """None when the bot has never run here."""
    try:
        return TypeAdapter(Health).validate_json((folder / HEALTH_FILE).read_bytes())
    except (OSError, ValueError):
        return None


def write_health(folder: Path, health: Health) -> None:
    saved = json.dumps(asdict(health), indent=2, default=datetime.isoformat)
    try:
        write_atomically(folder / HEALTH_FILE, saved.encode(), mode=0o644, durable=False)
    except OSError:  # A full disk has no room for a second file, but the first has its block already.
        with (folder / HEALTH_FILE).open("r+b") as file:
            file.write(saved.encode())
            file.truncate()
