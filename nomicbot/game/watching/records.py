"""Whether the officers have asked to hear of actions that the bot does not know."""

from datetime import datetime

from nomicbot.game.core import Event, State, record


@record("watch", public=False)
class Watch:
    """Its table has one row, or none until an officer has spoken."""

    id: int
    on: bool


class WatchSet(Event, public=False):
    on: bool

    def apply(self, state: State, time: datetime) -> None:
        state[Watch].put(Watch(1, self.on))
