"""Mail that waits to reach its readers as one message a day. It is the post's business, so it is in notes."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta, tzinfo
from typing import NamedTuple

from nomicbot.reports.markup import Stretch
from nomicbot.reports.writer import Text
from nomicbot.store import Store

HOUR = 7  # By the game's clock.
_DUE, _COUNT = "daily mail due", "daily mail count"


class Saved(NamedTuple):
    """One message, and whom it is kept for."""

    text: Text
    readers: Sequence[str]
    crowded: bool  # The day's quota kept it back.
    send: bool  # Not so if it was written while an archive was played.
    disowns: int | None = None  # As its notice does.


def due(store: Store) -> datetime | None:
    """When the next daily mail goes, if anything waits for it."""
    noted = store.note(_DUE)
    return datetime.fromisoformat(noted) if noted else None


def save(store: Store, saved: Saved, now: datetime, zone: tzinfo) -> None:
    count = _count(store)
    if not count:
        local = now.astimezone(zone)
        morning = local.replace(hour=HOUR, minute=0, second=0, microsecond=0) + timedelta(local.hour >= HOUR)
        store.set_note(_DUE, morning.astimezone(UTC).isoformat())
    store.set_note(f"daily mail {count}", json.dumps(saved))
    store.set_note(_COUNT, str(count + 1))


def waiting(store: Store) -> list[Saved]:
    """Oldest first."""
    notes = (json.loads(store.note(f"daily mail {number}") or "") for number in range(_count(store)))
    return [
        Saved(Text(subject, tuple(map(Stretch._make, stretches)), *layout), *rest)
        for (subject, stretches, *layout), *rest in notes
    ]


def clear(store: Store) -> None:
    for name in (_DUE, _COUNT, *(f"daily mail {number}" for number in range(_count(store)))):
        store.set_note(name, None)


def _count(store: Store) -> int:
    return int(store.note(_COUNT) or 0)
