"""The offices that rules create."""

from datetime import datetime

from nomicbot.game.core import Event, PlayerName, State, record


@record("offices")
class Office:
    """An office that a clause declares, and who holds it."""

    name: str
    holder: PlayerName


class OfficeFilled(Event):
    """An office that a rule declares gets a holder, or falls vacant."""

    office: str
    holder: PlayerName | None

    def apply(self, state: State, time: datetime) -> None:
        if self.holder is None:
            state[Office].drop(self.office)
        else:
            state[Office].put(Office(self.office, self.holder))

    def told(self) -> str:
        return f"The office of {self.office} is {f'held by {self.holder}' if self.holder else 'vacant'}."
