"""What anything holds, in points and other currencies. A holder is a name, or `kind:key` for a thing."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from fractions import Fraction
from typing import Any

from nomicbot.english.nouns import counted
from nomicbot.game.core import Event, PlayerName, State, View, record

POINTS = "points"


@record("holdings", key=2, indexed=("currency",))
class Holding:
    """How much of one currency something holds."""

    holder: PlayerName
    currency: str
    amount: Fraction


def held(state: View, holder: str, currency: str = POINTS) -> Fraction:
    """How much of a currency a holder has."""
    return found.amount if (found := state[Holding].get(holder, currency)) else Fraction(0)


def netted(changes: Iterable[Any]) -> dict[tuple[str, str], Fraction]:
    """What some awards or postings come to, by holder and currency, but for those that cancel out."""
    net: dict[tuple[str, str], Fraction] = defaultdict(Fraction)
    for change in changes:
        net[change.holder, change.currency] += change.amount
    return {key: amount for key, amount in net.items() if amount}


@record("kept_by_hand")
class KeptByHand:
    """A currency or an attribute that no clause declares, and that an entry has brought into the books."""

    name: str
    counted: bool


class TakenInHand(Event):
    """An entry or an officer is the first to speak of a thing."""

    name: str
    counted: bool

    def apply(self, state: State, time: datetime) -> None:
        state[KeptByHand].put(KeptByHand(self.name, self.counted))


@record("former_currencies")
class FormerCurrency:
    """What a currency was called, and what it became."""

    name: str
    now: str


class CurrencyRenamed(Event):
    """An amendment gives a currency another name."""

    name: str
    now: str

    def apply(self, state: State, time: datetime) -> None:
        for each in (*state[FormerCurrency].all(), FormerCurrency(self.name, self.name)):
            if each.now == self.name:
                state[FormerCurrency].put(FormerCurrency(each.name, self.now))


class Awarded(Event):
    """A holding goes up or down."""

    routine = True

    holder: PlayerName
    shown: str  # The holder as players knew it then.
    currency: str
    amount: Fraction
    cause: str
    other: str = ""  # Who gave it, or got it.

    def apply(self, state: State, time: datetime) -> None:
        total = held(state, self.holder, self.currency) + self.amount
        state[Holding].put(Holding(self.holder, self.currency, total))

    def told(self) -> str:
        verb = "loses" if self.amount < 0 else "gains"
        why = f" ({self.cause})" if self.cause else ""
        return f"{self.shown} {verb} {counted(abs(self.amount), self.currency)}{why}."

    def voided(self, state: State) -> list[Event]:
        return [Awarded(self.holder, self.shown, self.currency, -self.amount, "voided")]
