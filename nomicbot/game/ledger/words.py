"""Words for holdings."""

from collections.abc import Sequence
from fractions import Fraction

from nomicbot.clauses import Value, Vocabulary
from nomicbot.game.core import Play, acting_rule, exact
from nomicbot.game.ledger import awards
from nomicbot.game.ledger.records import POINTS, held

WORDS = Vocabulary[Play]()
AWARD_COST = 60


@WORDS.property("any", "score", "The points that a player, a rule or a name holds.")
def score(play: Play, holder: Value) -> Value:
    return exact(held(play.state, *awards.account(play, holder, POINTS)))


@WORDS.fact("the balance of <holder:any> in <currency:label>", "How much of a currency something holds.")
def balance(play: Play, holder: Value, currency: str) -> Value:
    return exact(held(play.state, *awards.account(play, holder, currency)))


@WORDS.fact("all currencies", "The names of the currencies that rules declare, and points.", cost=20)
def currencies(play: Play) -> Value:
    return tuple(awards.currencies(play))


@WORDS.effect(
    "award <amount:number> <currency:label> to <holder:any>",
    "Anything can hold points or a currency.",
    cost=AWARD_COST,
)
def award(play: Play, amount: Fraction, currency: str, holder: Value) -> None:
    awards.award(play, holder, Fraction(amount), currency, acting_rule(play).name)


@WORDS.effect(
    "take <amount:number> <currency:label> from <holder:any>",
    "The holding may fall below zero.",
    cost=AWARD_COST,
)
def take(play: Play, amount: Fraction, currency: str, holder: Value) -> None:
    awards.award(play, holder, -Fraction(amount), currency, acting_rule(play).name)


@WORDS.effect(
    "charge <amount:number> <currency:label> to <holder:any>",
    "Takes it, but refuses the move if the amount is negative or the holder cannot afford it.",
    cost=AWARD_COST,
)
def charge(play: Play, amount: Fraction, currency: str, holder: Value) -> None:
    awards.charge(play, holder, Fraction(amount), currency, acting_rule(play).name)


@WORDS.effect(
    "transfer <amount:number> <currency:label> from <payer:any> to <payee:any>",
    "Charges the one and delivers to the other.",
    cost=2 * AWARD_COST,
)
def transfer(play: Play, amount: Fraction, currency: str, payer: Value, payee: Value) -> None:
    awards.transfer(play, payer, payee, Fraction(amount), currency, acting_rule(play).name)


@WORDS.effect(
    "deliver <amount:number> <currency:label> to <holder:any>",
    "Awards it, but refuses the move if a cap would cut it short.",
    cost=AWARD_COST,
)
def deliver(play: Play, amount: Fraction, currency: str, holder: Value) -> None:
    awards.deliver(play, holder, Fraction(amount), currency, acting_rule(play).name)


@WORDS.effect(
    "remit <amount:number> <currency:label> from <payer:any> to <payee:any>",
    "Takes it from the one, as far as a floor allows, and awards the other what was taken.",
    cost=2 * AWARD_COST,
)
def remit(play: Play, amount: Fraction, currency: str, payer: Value, payee: Value) -> None:
    awards.remit(play, payer, payee, Fraction(amount), currency, acting_rule(play).name)


@WORDS.effect(
    "split <amount:number> <currency:label> from <payer:any> among <payees:list>",
    "Remits an equal part to each.",
    cost=10 * AWARD_COST,
)
def split(play: Play, amount: Fraction, currency: str, payer: Value, payees: Sequence[Value]) -> None:
    for payee in payees:
        remit(play, Fraction(amount) / len(payees), currency, payer, payee)
