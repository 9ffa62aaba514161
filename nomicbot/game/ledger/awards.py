"""Awards of points and of the currencies that clauses declare."""

from collections.abc import Iterable
from fractions import Fraction

from nomicbot.clauses import Value, show
from nomicbot.english.spelling import did_you_mean
from nomicbot.english.text import listed
from nomicbot.game.core import LONGEST_NAME, Play, Provision, Refused, exact, holder_key, holder_name
from nomicbot.game.ledger.questions import AWARD_MADE
from nomicbot.game.ledger.records import POINTS, Awarded, held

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


def currencies(play: Play) -> list[str]:
    blocks = [Provision(rule, block) for rule, clause in play.law.clauses for block in clause.currencies]
    return list(dict.fromkeys([POINTS, *(name.lower() for name in declared(play, blocks))]))


def find_currency(play: Play, word: str) -> str:
    """The declared currency that a word names, in the singular or the plural."""
    word = word.lower()
    if word in (POINTS, "point"):
        return POINTS
    known = currencies(play)
    for spelling in (word, word + "s", word.removesuffix("s")):
        if spelling in known:
            return spelling
    raise Refused(
        f'No rule makes "{word}" a currency.{did_you_mean(word, known) or f" There are {listed(known)}."}'
    )


def award(play: Play, holder: Value, amount: Fraction, currency: str, cause: str) -> None:
    """Changes a holding by an amount, unless a rule refuses, and tells the rules."""
    key, currency = holder_key(play.state, holder), find_currency(play, currency)
    if len(currency) > LONGEST_NAME:
        raise Refused(f"A currency's name may have {LONGEST_NAME} characters at most.")
    total = held(play.state, key, currency) + amount
    if max(abs(total.numerator), total.denominator) > LARGEST_HOLDING:
        raise Refused("The ledger cannot hold a number of more than 30 digits.")
    if amount:
        names = {"holder": holder, "amount": exact(amount), "unit": currency}
        play.rules.guard(AWARD_MADE, names)
        play.record(Awarded(key, holder_name(play.state, key), currency, amount, cause))
        play.rules.signal(AWARD_MADE, names)
