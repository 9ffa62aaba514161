"""A holder's ledger: every change of every balance, with its reason."""

from datetime import datetime
from fractions import Fraction
from typing import NamedTuple

from nomicbot.game.core import Play
from nomicbot.game.ledger.records import Awarded


class LedgerLine(NamedTuple):
    """One change, and the balance that it left."""

    time: datetime
    currency: str
    amount: Fraction
    cause: str
    balance: Fraction


def ledger_of(play: Play, holder: str) -> list[LedgerLine]:
    """Oldest first. It reads the journal, so that it adds up however long the game."""
    balances: dict[str, Fraction] = {}
    lines = []
    for time, event in play.all_events(Awarded):
        if event.holder == holder:
            balances[event.currency] = balances.get(event.currency, Fraction(0)) + event.amount
            party = f", {'to' if event.amount < 0 else 'from'} {event.other}" * bool(event.other)
            lines.append(
                LedgerLine(time, event.currency, event.amount, event.cause + party, balances[event.currency])
            )
    return lines
