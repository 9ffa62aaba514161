"""A holder's ledger: every change of every balance, with its reason."""

import re
from datetime import datetime
from fractions import Fraction
from typing import NamedTuple

from nomicbot.game.core import Play, player_named
from nomicbot.game.ledger.records import Awarded, Holding


class LedgerLine(NamedTuple):
    """One change, and the balance that it left."""

    time: datetime
    currency: str
    amount: Fraction
    cause: str
    balance: Fraction


def account_named(play: Play, words: str) -> str | None:
    """A holder that is no player, such as "Pot". Until it is first paid, only a clause knows of it."""
    name = rf"(?:the )?{re.escape(re.sub('(?i)^the ', '', words))}"
    holders = (holding.holder for holding in play.state[Holding].all())
    held = (holder for holder in holders if re.fullmatch(name, holder, re.IGNORECASE))
    paid = re.compile(rf'(?i)\b(?:award|transfer)\b.*\b(?:to|from) "({name})"')
    named = (found[1] for rule, _ in play.law.clauses if (found := paid.search(rule.clause or "")))
    account = next(held, None) or next(named, None)
    return account if account and not player_named(play.state, account) else None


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
