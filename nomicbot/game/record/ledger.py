"""What anything holds: points, other currencies and attributes.

A holder is a name, such as a player's, or `kind:key` for a thing, such as `rule:12`.
"""

from datetime import datetime
from fractions import Fraction

from nomicbot.game.record.state import Event, State, View
from nomicbot.game.record.table import record

POINTS = "points"


@record("holdings", key=2, indexed=("currency",))
class Holding:
    holder: str
    currency: str
    amount: Fraction


@record("attributes", key=2, indexed=("name",))
class Attribute:
    holder: str
    name: str
    value: str  # A clause's value, as JSON.


def held(state: View, holder: str, currency: str = POINTS) -> Fraction:
    return found.amount if (found := state[Holding].get(holder, currency)) else Fraction(0)


class Awarded(Event):
    holder: str
    shown: str  # The holder as players knew it then.
    currency: str
    amount: Fraction
    cause: str

    def apply(self, state: State, time: datetime) -> None:
        total = held(state, self.holder, self.currency) + self.amount
        state[Holding].put(Holding(self.holder, self.currency, total))

    def told(self) -> str:
        unit = "point" if self.currency == POINTS and abs(self.amount) == 1 else self.currency
        verb = "loses" if self.amount < 0 else "gains"
        return f"{self.shown} {verb} {abs(self.amount)} {unit} ({self.cause})."

    def voided(self, state: State) -> list[Event]:
        return [Awarded(self.holder, self.shown, self.currency, -self.amount, "voided")]


class AttributeSet(Event):
    holder: str
    name: str
    value: str | None  # None puts it back to its starting value.
    before: str | None
    words: str | None  # The change as a sentence, unless it is mere bookkeeping.

    def apply(self, state: State, time: datetime) -> None:
        if self.value is None:
            state[Attribute].drop(self.holder, self.name)
        else:
            state[Attribute].put(Attribute(self.holder, self.name, self.value))

    def told(self) -> str | None:
        return self.words

    def voided(self, state: State) -> list[Event] | None:
        now = state[Attribute].get(self.holder, self.name)
        if (now and now.value) != self.value:
            return None
        words = self.words and f"No longer so: {self.words}"
        return [AttributeSet(self.holder, self.name, self.before, self.value, words)]
