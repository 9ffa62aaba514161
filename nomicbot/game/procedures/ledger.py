"""Awards of points and of the currencies that clauses declare."""

from collections.abc import Iterable
from fractions import Fraction

from nomicbot.clauses import Value, show
from nomicbot.english.text import did_you_mean, listed
from nomicbot.game import questions
from nomicbot.game.law import Provision
from nomicbot.game.messages import Refused
from nomicbot.game.play import Play
from nomicbot.game.record.ledger import POINTS, Awarded, held
from nomicbot.game.things import LONGEST_NAME, exact, holder_key, holder_name

LARGEST_HOLDING = 10**30


def _declared(play: Play, provisions: Iterable[Provision]) -> list[str]:
    names: list[str] = []
    for provision in provisions:
        value = play.run(provision, {}).value
        values = value if isinstance(value, tuple | frozenset) else (value,)
        shown = [show(name, play) for name in values]
        names += sorted(shown) if isinstance(value, frozenset) else shown
    return list(dict.fromkeys(names))


def currencies(play: Play) -> list[str]:
    blocks = [Provision(rule, block) for rule, clause in play.law.clauses for block in clause.currencies]
    return list(dict.fromkeys([POINTS, *(name.lower() for name in _declared(play, blocks))]))


def offices(play: Play) -> list[str]:
    return _declared(
        play, [Provision(rule, block) for rule, clause in play.law.clauses for block in clause.offices]
    )


def find_currency(play: Play, word: str) -> str:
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


def find_office(play: Play, name: str) -> str:
    known = offices(play)
    for office in known:
        if office.casefold() == name.casefold():
            return office
    raise Refused(f'No rule makes "{name}" an office.{did_you_mean(name, known)}')


def award(play: Play, holder: Value, amount: Fraction, currency: str, cause: str) -> None:
    key, currency = holder_key(play.state, holder), find_currency(play, currency)
    if len(currency) > LONGEST_NAME:
        raise Refused(f"A currency's name may have {LONGEST_NAME} characters at most.")
    total = held(play.state, key, currency) + amount
    if max(abs(total.numerator), total.denominator) > LARGEST_HOLDING:
        raise Refused("The ledger cannot hold a number of more than 30 digits.")
    if amount:
        names = {"holder": holder, "amount": exact(amount), "unit": currency}
        play.guard(questions.AWARD_MADE, names)
        play.record(Awarded(key, holder_name(play.state, key), currency, amount, cause))
        play.signal(questions.AWARD_MADE, names)
