"""Prices that are not always the same: dearer with each sale, or cheaper for some."""

from nomicbot.drafting.grammar.steps import OWN, by_size, of_unit
from nomicbot.drafting.meaning import (
    EVER,
    IT,
    Aside,
    Do,
    Formula,
    If,
    Occasion,
    Price,
    Shift,
    Steps,
    Unit,
    When,
    among,
    balance,
    rounded,
    term,
    times,
    walk,
)
from nomicbot.drafting.parser import Table

_FREE = Formula("0")


def repriced(price: Formula, test: Formula | None = None) -> Steps:
    """A new price for each item, in which `@x` is the old one."""
    change = (Do(term("@repriced", price)),)
    return (If(test, change),) if test else change


def _of_a_purchase(steps: Steps, goods: Unit | None = None) -> Steps:
    return (When(Occasion("recalled", goods.word if goods else "", theirs=True), steps),)


def _dearer(step: Formula, count: Formula) -> Steps:
    return (When(Occasion("recalled", "priced"), repriced(term("@x plus {0}", times(step, count)))),)


def _drifting(motion: Steps, goods: Unit | bool) -> Steps | None:
    """Each sale moves the price for everyone."""
    if len(motion) > 1 or not isinstance(motion[0], Shift):
        return None
    drift = (Do(term("@drift", of_unit(Unit("@"), motion)[0])),)
    return _of_a_purchase(drift, goods if isinstance(goods, Unit) else None)


def _every_so_often(cycle: Formula, goods: Unit | None) -> Steps:
    last = term("{0} mod {1} is 0", term("{0} plus 1", term("@uses", EVER)), cycle)
    return _of_a_purchase(repriced(_FREE, last), goods)


REPRICING: Table = {
    "price": {
        "(the|its|their) [current|going] (price|cost|rate) [of [$a|the next|each] <counted>]|it": lambda _: (
            True
        )
    },
    # When a price moves for everyone.
    "sale": {
        "(after|with|on) (each|every) (purchase|sale|one (sold|bought)"
        "|<counted> (sold|bought|purchased))|(each|every) time [that]"
        " ((one|it|another|$a <counted>) $gets (bought|sold|purchased)"
        "|(anyone|someone|$any $player) (buy~|purchase~) (one|it|$a <counted>))"
        "|(when|whenever) ((one|$a <counted>) $gets (bought|sold|purchased)"
        "|(anyone|someone) (buy~|purchase~) (one|$a <counted>))": lambda goods: goods or True,
    },
    # What becomes of a price, for those of whom it is said.
    "discount": {
        "(get~|receive~|$gets given) ($a discount of <number> [<counted>]|$a <number> <counted> discount"
        "|<number> [<counted>] off [the price])|pay~ <number> [<counted>] (less|fewer)"
        "|pay~ <number> (less|fewer) <counted>": lambda size, _: term("@x minus {0}", size),
        "pay~ (only|just) <number> [<counted>]|only (pay~|need~ [to pay]) <number>"
        " [<counted>]": lambda price, _: price,
        "pay~ [only] <factor> [price|the price|as much] [<rounding>]|get~ (them|it|one) (at|for) <factor>"
        " price [<rounding>]": lambda factor, rounding: rounded(times(factor, Formula("@x")), rounding),
        "(get~|$may (have|take|buy)) (them|it) [for] free": _FREE,
    },
    "term": {
        "(or|but) [for|at] [only] <number> [<counted>] [each|apiece]"
        " (<proviso>|(for|to) <many>)": lambda price, unit, test, who: (
            None
            if unit and not unit.word
            else (Do(term("@money", unit)),) * bool(unit) + repriced(price, test or among(who))
        ),
        "(or|but) [for|at] [only] <number> [<counted>] [each|apiece]"
        " (on|at) <days>": lambda price, unit, days: (
            (Do(term("@money", unit)),) * bool(unit) + repriced(price, days)
        ),
        "(except|but) (on|at) <days> when (they|it) ($is|cost~|go~ for)"
        " [only] <number> [<counted>]": lambda days, price, unit: (
            (Do(term("@money", unit)),) * bool(unit) + repriced(price, days)
        ),
    },
    "permission": {"<discount>": lambda price: _of_a_purchase(repriced(price))},
    "clause": {
        "(the (price|cost)|it) $rise by <number> [<counted>] (for (each"
        "|every)|per) <things>": lambda step, _, count: _dearer(step, count),
        "(each|every) ([$further] (<counted>|one|purchase)|(<counted>|one) after (that|the first)) [[that]"
        " (they|$a $player|that $player) (buy~"
        "|purchase~|build~)] [<within>] cost~ [them] <number> [<counted2>] more than (the|their|that $player"
        " 's) (last|previous|one before) [one] [did]": lambda _, since, step, __: _dearer(
            step, term("@uses", since or EVER)
        ),
        "(the|<whose>) first [<counted>] [[that] ($a $player|they) (buy~|purchase~|build~)]"
        " [<within>] cost~ <sum>": lambda _, unit, since, first: (
            Price(first, True, unit or Unit("@it")),
            Aside(r"charge \([0-9]+ plus "),
        ),
        "(each|every) (<counted>|one) [that] they $has (add~ <number> [<counted2>] to|(raise~|increase~) the"
        " (price|cost) by <number> [<counted2>]|(put~|push~) the (price|cost) up by <number> [<counted2>])"
        " [the (price|cost)]": lambda unit, step, _: _dearer(step, balance(unit)) if unit else None,
        "the (price|cost) (go~ back|reset~|return~) to <number> [<counted>] (the next|each|every|at the"
        " start of (each|the next)) <$period>": lambda first, _, period: (
            Aside(rf"{first.form} plus .*start of the {period}"),
        ),
        "<price> <motion> [for everyone] <sale> [for everyone]": lambda _, motion, goods: _drifting(
            motion, goods
        ),
        "<sale> <price> <motion> [for everyone]": lambda goods, _, motion: _drifting(motion, goods),
        "<clause> and <motion> <sale> [for everyone]": lambda steps, motion, goods: (
            (drift := _drifting(motion, goods)) and steps + drift if Price in map(type, walk(steps)) else None
        ),
        "the first (<counted>|one) (sold|bought) cost~ <sum>": lambda unit, first: (
            Price(first, True, unit or IT),
            Aside("-price"),
        ),
        "<price> ($maynot|$is never|never|do~ not) [go~|drop~|fall~|be] (below|under|$less than) <number>"
        " [<counted>]|the minimum (price|cost) $is <number> [<counted>]": lambda _, least, __: _of_a_purchase(
            repriced(term("the largest of [{0}, @x]", least))
        ),
        "<price> ($maynot|$is never|never|do~ not) ([go~|rise~|be] (above|over|$more than)|exceed~) <number>"
        " [<counted>]|the maximum (price|cost) $is <number> [<counted>]": lambda _, most, __: _of_a_purchase(
            repriced(term("the smallest of [{0}, @x]", most))
        ),
        "for <many> (the (price|cost) $is|it cost~) [only] <number> [<counted>]"
        "|(the (price|cost) $is|it cost~) [only] <number> [<counted>] for <many>": lambda who, price, unit: (
            _of_a_purchase((Do(term("@money", unit)),) * bool(unit) + repriced(price, among(who)))
        ),
        "<clause> (or|but) [only] <number> [<counted>] [each|apiece]"
        " (<proviso>|(for|to) <many>)": lambda steps, price, unit, test, who: (
            steps
            + _of_a_purchase((Do(term("@money", unit)),) * bool(unit) + repriced(price, test or among(who)))
            if isinstance(steps[-1], Price)
            else None
        ),
        "every <ordinal> (<counted>|one|purchase) [[that] (they|$a $player) (buy~|purchase~)] $is"
        " free": _every_so_often,
        "(after|for) every <number> <counted> [[that] they (buy|pay for|purchase)] (the|their) next [one] $is"
        " free": lambda paid, goods: _every_so_often(term("{0} plus 1", paid), goods),
        "the first <counted> (sold|bought) cost~ <sum> and (each|every) [$further] (<counted2>|one)"
        " [sold|bought]"
        " [after (that|the first)] cost~ <number> [<counted3>] more than the (last|previous|one before)"
        " [one|it]": lambda unit, first, _, step, __: (
            Price(first, True, unit),
            *(_drifting((Shift("gain", step, OWN),), True) or ()),
        ),
        "<clause> (except|but) (on|at) <days> [when] (they|it) ($is|cost~|go~ for)"
        " (<number> [<counted>]|<share>"
        " price)": lambda steps, days, price, _, share: (
            steps + _of_a_purchase(repriced(price or times(share, Formula("@x")), days))
            if isinstance(steps[-1], Price)
            else None
        ),
        "(each|every) (purchase|sale) [by anyone] ((raise~|increase~) the (price|cost)"
        "|(push~|put~|drive~) the (price|cost) up) by <size> [for everyone]": lambda size: _drifting(
            by_size("gain", size), True
        ),
        "?the first <counted> cost~ <sum>": lambda unit, first: (Price(first, True, unit), Aside("-price")),
    },
}
