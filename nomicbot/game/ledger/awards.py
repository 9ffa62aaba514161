"""Awards of points and of the currencies that clauses declare."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction

from nomicbot.clauses import Clause, ClauseError, Value, show
from nomicbot.english.nouns import counted, plural, singular
from nomicbot.english.numbers import in_figures
from nomicbot.english.spelling import did_you_mean
from nomicbot.english.text import listed
from nomicbot.game.core import (
    LONGEST_NAME,
    Play,
    Provision,
    Refused,
    Undecided,
    exact,
    holder_name,
    player_thing,
)
from nomicbot.game.core.records.people import Player
from nomicbot.game.core.records.rules import Rule
from nomicbot.game.ledger.questions import AWARD_MADE
from nomicbot.game.ledger.records import POINTS, Awarded, FormerCurrency, Holding, KeptByHand, held

LARGEST_HOLDING = 10**30


def declared(play: Play, provisions: Iterable[Provision]) -> list[str]:
    """The names that blocks such as `currency "coins"` give."""
    names: list[str] = []
    for provision in provisions:
        value = play.rules.run(provision, {}).value
        values = value if isinstance(value, tuple | frozenset) else (value,)
        shown = [show(name, play) for name in values]
        names += sorted(shown) if isinstance(value, frozenset) else shown
    return list(dict.fromkeys(names))


def declared_currencies(play: Play) -> list[str]:
    """Points, and each currency that a clause in force declares."""
    blocks = [Provision(rule, block) for rule, clause in play.law.clauses for block in clause.currencies]
    return list(dict.fromkeys([POINTS, *(name.lower() for name in declared(play, blocks))]))


def currencies(play: Play) -> list[str]:
    """Points, those that clauses declare, and those that are kept by hand."""
    by_hand = [thing.name for thing in play.state[KeptByHand].all() if thing.counted]
    return list(dict.fromkeys([*declared_currencies(play), *by_hand]))


def find_currency(play: Play, word: str) -> str:
    """The declared currency that a word names, in the singular or the plural."""
    word = word.lower()
    if word in (POINTS, "point"):
        return POINTS
    known = currencies(play)
    for spelling in (word, word + "s", word.removesuffix("s"), plural(word), singular(word)):
        if spelling in known:
            return spelling
    if (former := play.state[FormerCurrency].get(plural(singular(word)))) and former.now in known:
        raise Refused(f"{former.name.capitalize()} are now called {former.now}.")
    raise Refused(
        f'No rule makes "{word}" a currency.{did_you_mean(word, known) or f" There are {listed(known)}."}'
    )


def terms(play: Play, sort: str, rule: Rule, clause: Clause) -> Iterator[tuple[str, Fraction]]:
    """The currencies to which a clause gives a start, a floor or a cap, each with the amount."""
    for term in clause.terms:
        if term.sort == sort:
            amount = Fraction(play.rules.run(Provision(rule, term.amount), {}).value)  # type: ignore[arg-type]
            yield from ((name.lower(), amount) for name in declared(play, [Provision(rule, term.currencies)]))


def in_force(play: Play, sort: str, currency: str) -> list[Fraction]:
    """Every floor, or every cap, on a currency."""
    return [
        amount
        for rule, clause in play.law.clauses
        if clause.terms
        for name, amount in terms(play, sort, rule, clause)
        if name == currency
    ]


def bounds(play: Play, sort: str, key: str, currency: str) -> list[Fraction]:
    """Those on a holding. Only players have them."""
    found = in_force(play, sort, currency)
    return found if found and play.state[Player].get(key) else []


def account(play: Play, holder: Value, currency: str) -> tuple[str, str]:
    """The key and the currency under which a holding is filed."""
    currency = find_currency(play, currency)
    return play.key_in(Holding, "currency", currency, holder), currency


def check_holding(amount: Fraction) -> None:
    """Refuses an amount that is too long for the ledger."""
    if max(abs(amount.numerator), amount.denominator) > LARGEST_HOLDING:
        raise Refused("The ledger cannot hold a number of more than 30 digits.")


def award(play: Play, holder: Value, amount: Fraction, currency: str, cause: str, other: str = "") -> None:
    """Changes a holding by an amount, unless a rule refuses, and tells the rules."""
    key, currency = account(play, holder, currency)
    if len(currency) > LONGEST_NAME:
        raise Refused(f"A currency's name may have {LONGEST_NAME} characters at most.")
    before = held(play.state, key, currency)
    total = min([before + amount, *bounds(play, "cap", key, currency)])
    total = max([total, *bounds(play, "floor", key, currency)])
    amount = total - before
    check_holding(total)
    if amount:
        names = {"holder": holder, "amount": exact(amount), "unit": currency}
        play.rules.guard(AWARD_MADE, names)
        play.record(Awarded(key, holder_name(play.state, key), currency, amount, cause, other))
        play.rules.signal(AWARD_MADE, names)


def charge(play: Play, holder: Value, amount: Fraction, currency: str, cause: str, other: str = "") -> None:
    """Takes an amount, but refuses one that is negative or more than the holder can spare."""
    key, currency = account(play, holder, currency)
    if amount < 0:
        raise Refused("The amount cannot be negative.", cause)
    has = held(play.state, key, currency)
    if amount and has - amount < max([Fraction(0), *bounds(play, "floor", key, currency)]):
        name = holder_name(play.state, key)
        raise Refused(f"{name} cannot spare {counted(amount, currency)}, having {in_figures(has)}.", cause)
    award(play, holder, -amount, currency, cause, other)


def deliver(play: Play, holder: Value, amount: Fraction, currency: str, cause: str, other: str = "") -> None:
    """Awards an amount, but refuses one that a cap would cut short."""
    key, currency = account(play, holder, currency)
    caps = bounds(play, "cap", key, currency)
    if amount > 0 and caps and held(play.state, key, currency) + amount > min(caps):
        raise Refused(
            f"{holder_name(play.state, key)} may not have more than {counted(min(caps), currency)}."
        )
    award(play, holder, amount, currency, cause, other)


def transfer(play: Play, payer: Value, payee: Value, amount: Fraction, currency: str, cause: str) -> None:
    giver, taker = (holder_name(play.state, account(play, each, currency)[0]) for each in (payer, payee))
    charge(play, payer, amount, currency, cause, taker)
    deliver(play, payee, amount, currency, cause, giver)


def remit(play: Play, payer: Value, payee: Value, amount: Fraction, currency: str, cause: str) -> None:
    """Passes on as much of an amount as the payer's floor allows."""
    key, currency = account(play, payer, currency)
    spare = (held(play.state, key, currency) - floor for floor in bounds(play, "floor", key, currency))
    amount = min([amount, *spare]) if payer != payee else Fraction(0)
    award(play, payer, -amount, currency, cause)
    award(play, payee, amount, currency, cause)


def endow(play: Play, name: str) -> None:
    """Gives a newcomer what the rules say that players start with."""
    for rule, clause in play.law.clauses:
        for currency, amount in terms(play, "start", rule, clause):
            award(play, player_thing(name), amount, currency, rule.name)


def open_accounts(play: Play, rule: Rule, clause: Clause, earlier: str | None) -> None:
    """Brings those already playing under a new clause's terms. Mending or renaming pays no start twice."""
    starts = dict(terms(play, "start", rule, clause))
    paid: dict[str, Fraction] = {}
    # The earlier clause may be the broken one that is being mended.
    with suppress(ClauseError, Undecided):
        paid = dict(terms(play, "start", rule, play.mechanics.parse(earlier or "")))
    owed = {name: starts[name] for name in starts if name not in paid and len(starts) > len(paid)}
    bounded = {name: Fraction(0) for sort in ("floor", "cap") for name, _ in terms(play, sort, rule, clause)}
    for currency, amount in (bounded | owed).items():
        for player in play.players():
            award(play, player_thing(player.name), amount, currency, rule.name)
