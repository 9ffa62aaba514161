"""The messages that an officer has voided."""

from datetime import datetime

from nomicbot.game.core import Event, State, record


class MessageVoided(Event):
    """An officer takes back what a message did."""

    entry: int

    def apply(self, state: State, time: datetime) -> None:
        state[Voided].put(Voided(self.entry, time))

    def told(self) -> str:
        return f"Message {self.entry} is void."


class Undone(Event, public=False):
    """Says that the events just before it take back a message, and are no moves of their own."""

    entry: int
    steps: int


@record("voided")
class Voided:
    entry: int
    time: datetime
