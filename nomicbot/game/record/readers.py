"""People who get the mail of the bot's own list without being players."""

from datetime import datetime

from nomicbot.game.record.state import Event, State
from nomicbot.game.record.table import record


@record("readers", public=False)
class Reader:
    address: str
    since: datetime


class ReaderAdded(Event, public=False):
    address: str

    def apply(self, state: State, time: datetime) -> None:
        state[Reader].put(Reader(self.address, time))


class ReaderRemoved(Event, public=False):
    address: str

    def apply(self, state: State, time: datetime) -> None:
        state[Reader].drop(self.address)
