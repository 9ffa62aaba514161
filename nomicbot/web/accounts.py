"""One holder's ledger, folded from the public awards."""

from collections import defaultdict
from datetime import datetime
from fractions import Fraction
from typing import NamedTuple

from nomicbot.game.referee import POINTS, Awarded
from nomicbot.web.chart import Series


class AccountLine(NamedTuple):
    """One change, and the balance that it left."""

    entry: int
    place: int
    time: datetime
    amount: Fraction
    cause: str
    balance: Fraction
    title: str | None  # Of the rule that caused it, at the time.


class Account:
    """Every change of each of a holder's balances, oldest first."""

    def __init__(self, holder: str) -> None:
        self.holder = holder
        self.lines: dict[str, list[AccountLine]] = defaultdict(list)
        self.points = Series()

    def add(self, award: Awarded, entry: int, place: int, time: datetime, title: str | None) -> None:
        lines = self.lines[award.currency]
        balance = (lines[-1].balance if lines else 0) + award.amount
        lines.append(AccountLine(entry, place, time, award.amount, award.cause, balance, title))
        if award.currency == POINTS:
            self.points.add(time, award.amount)
