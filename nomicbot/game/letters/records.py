"""Mail that waits for the list's own copy."""

from datetime import datetime

from nomicbot.game.core import Event, State, record


@record("direct_copies", public=False)
class DirectCopy:
    """Mail that names the list but came straight to the bot, and waits for the list's copy."""

    fingerprint: str
    entry: int
    arrived: datetime


class CopyHeld(Event, public=False):
    """A direct copy begins its wait."""

    copy: DirectCopy

    def apply(self, state: State, time: datetime) -> None:
        state[DirectCopy].put(self.copy)


class CopyReleased(Event, public=False):
    """A direct copy waits no longer."""

    fingerprint: str

    def apply(self, state: State, time: datetime) -> None:
        state[DirectCopy].drop(self.fingerprint)
