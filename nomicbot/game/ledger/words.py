"""Words for holdings."""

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


@WORDS.fact("the cap on <currency:label>", "The most that a player may hold, by the rules in force.")
def cap(play: Play, currency: str) -> Value:
    found = awards.in_force(play, "cap", awards.find_currency(play, currency))
    return exact(min(found, default=Fraction(awards.LARGEST_HOLDING)))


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
    "Charges the one and awards the other.",
    cost=2 * AWARD_COST,
)
def transfer(play: Play, amount: Fraction, currency: str, payer: Value, payee: Value) -> None:
    awards.transfer(play, payer, payee, Fraction(amount), currency, acting_rule(play).name)
