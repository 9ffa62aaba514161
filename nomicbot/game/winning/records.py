"""A win that waits for entries."""

from datetime import datetime

from nomicbot.english.text import listed
from nomicbot.game.core import Event, PlayerName, State, record


@record("waiting_win")
class WaitingWin:
    """Its table has one row, or none."""

    id: int
    winners: tuple[PlayerName, ...]
    rule: int  # The id of the rule that gives it.
    entries: tuple[int, ...]
    how: str  # An "asked" win is asked for again. A "declared" one is not, so it is kept here.


class WinDeferred(Event):
    """A win rests on entries that can still be disputed."""

    win: WaitingWin

    def apply(self, state: State, time: datetime) -> None:
        state[WaitingWin].put(self.win)

    def told(self) -> str:
        entries = f"{'entries' if self.win.entries[1:] else 'entry'} {listed(self.win.entries)}"
        return f"{listed(self.win.winners)} will win once {entries} can no longer be disputed."

    def voided(self, state: State) -> list[Event]:
        return [WaitEnded(lost=False)] if state[WaitingWin].get(1) == self.win else []


class WaitEnded(Event):
    """The win that waited comes about, or falls."""

    lost: bool

    def apply(self, state: State, time: datetime) -> None:
        state[WaitingWin].drop(1)

    def told(self) -> str | None:
        return "The win that was waiting has fallen, and play goes on." if self.lost else None
