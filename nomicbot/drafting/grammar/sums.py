"""So much of something: "3 coins for each vote", "half their Gold, rounded down"."""

import re
from dataclasses import replace

from nomicbot.drafting.grammar.amounts import (
    THAT_MANY,
    applied,
    clamped,
    excess,
    held,
    holding_of,
    lots,
    rolled,
)
from nomicbot.drafting.meaning import (
    AMOUNT,
    IT,
    ONE,
    PLAYERS,
    THEY,
    Formula,
    Sum,
    Unit,
    Who,
    balance,
    constant,
    rounded,
    stem,
    term,
    times,
    walk,
)
from nomicbot.drafting.parser import Table, same
from nomicbot.drafting.tokens import word_set
from nomicbot.drafting.words.synonyms import MACROS

_EVERYONE = Formula("the count of players")  # But "3 per player" may be what each player gets.


def _as_many(share: Formula | None, unit: Unit, who: Who) -> Sum | None:
    return Sum(times(share or ONE, has), unit) if (has := holding_of(who, unit)) else None


def for_each(value: Sum, count: Formula) -> Sum | None:
    return (
        None
        if re.search("plus|minus", value.amount.form)
        else replace(value, amount=times(value.amount, count))
    )


def _tiered(first: Sum, bound: Formula, unit: Unit, rest: Sum) -> Sum | None:
    """So much for each of the first few, and so much for each of the others."""
    few = times(first.amount, term("the smallest of [{0}, {1}]", balance(unit), bound))
    return _added(
        replace(first, amount=few), "plus", replace(rest, amount=times(rest.amount, excess(unit, bound)))
    )


_PAYMENTS = (
    "interest",
    "rent",
    "upkeep",
    "wages",
    "income",
    "compensation",
    "damages",
    "tribute",
    "taxes",
    "tax",
    "fees",
    "dues",
)


def so_many(unit: Unit, amount: Formula) -> Sum | None:
    """ "Interest equal to a tenth of their coins" is paid in coins."""
    return None if unit.word in _PAYMENTS else Sum(amount, unit)


def _part(share: Formula, stock: tuple[Who, Unit]) -> Sum | None:
    return Sum(times(share, whole), stock[1]) if (whole := held(stock)) else None


def _added(a: Sum, sign: str, b: Sum) -> Sum | None:
    fits = b.unit == IT or a.unit.word.lower().rstrip("s") == b.unit.word.lower().rstrip("s")
    return Sum(term(f"{{0}} {sign} {{1}}", a.amount, b.amount), a.unit) if fits else None


def _whichever(bound: Formula, unit: Unit, value: Sum, word: str) -> Sum | None:
    end = "largest" if word in MACROS["more"].split("|") else "smallest"
    return (
        applied(value, term(f"the {end} of [{{0}}, @x]", bound)) if stem(unit) == stem(value.unit) else None
    )


_BOUNDING = word_set(
    "chance share loan debt advance multiple fraction portion cut rate ceiling cap floor bid bet"
    " stake wager loss discount"
)


SUMS: Table = {
    "sum": {
        "[$a] [$extra|another|exactly|only|but] <total> [more|extra|additional|further] <counted> [more"
        "|extra]": lambda amount, unit: (
            Sum(amount, unit) if not (amount.form == "@balance" and len(amount.parts[1].word) > 1) else None
        ),
        "($a|another) <counted>": lambda unit: Sum(ONE, replace(unit, single=True)),
        "?($a|another) (single|$extra) <counted>": lambda unit: Sum(ONE, replace(unit, single=True)),
        "?[$a|the] [$extra|another|only|but] <number> [$extra|new ones] [each|apiece]": lambda number: Sum(
            number, IT
        ),
        "[exactly] <number> of their <counted>": Sum,
        "[$a (number|amount|quantity) of] [$extra] <counted> (equal|equivalent) to <total>": so_many,
        "as (many|much) <counted> as (<total>|there $is <things>)": lambda unit, a, b: Sum(a or b, unit),
        "as (many|much) <counted> as they $has <counted2>": lambda unit, other: Sum(balance(other), unit),
        "(that|the same|an equal) (number|amount) of <counted>": lambda unit: Sum(THAT_MANY, unit),
        "$a random (number|amount) of <counted> (between|from) <number> (and|to) <number2>"
        " [inclusive]": lambda unit, low, high: Sum(rolled(1, high, low), unit),
        "(between|from) <number> (and|to) <number2> <counted> (at random|[chosen] randomly|chosen at"
        " random)": lambda low, high, unit: Sum(rolled(1, high, low), unit),
        "?[<factor> [of]] ((that|the same|an equal) (many|much|amount|number)|as"
        " (many|much))": lambda share: Sum(times(share or ONE, THAT_MANY), Unit("<")),
        "<factor> [of] <stock>": _part,
        "(all [of]|the whole of|everything in) <stock>|their (entire|whole) <unit>": lambda stock, unit: (
            _part(ONE, stock or (THEY, unit))
        ),
        "??<factor> [of <atom>]": lambda share, whole: Sum(times(share, whole or AMOUNT), IT),
        "??<stock>": lambda stock: _part(ONE, stock) if stock[0].term.form == "the game" else None,
        "($a|the) [<colour>|minimum|basic|additional|extra] ($fee|$bonus|debit)"
        " (of|equal to|amounting to|in the (sum|amount) of) <sum>": lambda _, value: value,
        "?$a [<colour>] <word> (of|worth|containing) <sum>": lambda _, noun, value: (
            value if noun not in _BOUNDING and value.unit != IT else None
        ),
        "$a <number> <counted> [<word>] ($fee|$bonus)": lambda number, unit, _: Sum(number, unit),
        "$a <share> [<colour>] $fee": lambda share, _: Sum(times(share, AMOUNT), IT),
        "<share> interest on <stock>": _part,
        "<sum> (times|multiplied by) <atom>": lambda value, count: replace(
            value, amount=times(value.amount, count)
        ),
        "?<sum> (plus|+) (<sum2>|<product>)": lambda a, b, n: _added(a, "plus", b or Sum(n, IT)),
        "?<sum> (minus|less|reduced by) (<sum2>|<product>)": lambda a, b, n: _added(
            a, "minus", b or Sum(n, IT)
        ),
        "?<sum> (each|apiece)": same,
        "<sum> <rounding>": lambda value, rounding: (
            None if value.amount.form.isdigit() else applied(value, rounding)
        ),
        "<sum> <clamp>": clamped,
        "?<sum> ((in|as|of) [$a] [<proper>] (aid|charity|$fee|$bonus|interest|compensation|upkeep"
        "|rent|consolation [prize]|taxes|relief|welfare|wages|pay|damages|loot|tribute|maintenance"
        "|feed|return)|(added|credited) to their $purse|in [court|legal] (costs|fees)"
        "|as $a [welcome|welcoming|leaving|housewarming] (present|gift)|payable"
        "|(subtracted|deducted|taken) from their $purse|for (upkeep|feed|rent))": lambda value, _: value,
        "??<sum> (pocket money|pay|tax|rent|upkeep|interest|salary|wages|allowance"
        "|compensation)": lambda value: value if value.unit != IT and not value.unit.named else None,
        "?[$a] <unit> (equal to|of) <amount>": so_many,
        "?<total>": lambda amount: (
            Sum(amount, units[0])
            if not constant(amount)
            and amount.form != "@balance"
            and len(units := [*{part for part in walk(amount) if isinstance(part, Unit)}]) == 1
            else None
        ),
        "interest (of|equal to) <sum>": same,
        "<share> interest": lambda share: Sum(times(share, balance(IT)), IT),
        "?them": Sum(THAT_MANY, Unit("<")),
        "[interest of|$a ($fee|$bonus) of] <share> (on|of) <stock>": _part,
        "<number> of (those|these|the) <counted>": Sum,
        "<number> of <one> 's <counted>": lambda number, who, unit: Sum(
            term("@from", who.term, number), unit
        ),
        "?theirs": Sum(balance(IT), IT),
        "?<sum> and (another|$a further|$a additional|$a extra) <sum2>": lambda a, b: (
            _added(a, "plus", b) if not constant(b.amount) else None
        ),
        "<factor> [of] (the (excess|amount|part)|everything|anything|whatever they have|those|any)"
        " (over|above|beyond|in excess of|by which (they|it|their (<counted>|$purse)) exceed~)"
        " <number> [<counted>]": lambda share, unit, bound: Sum(
            times(share, excess(unit or IT, bound)), unit or IT
        ),
        "[<factor> of] (their|whatever|all their|any|all|every|those|the) <counted>"
        " [[that|which] they $has] (over|above|beyond|in excess of) <number>": lambda share, unit, bound: Sum(
            times(share or ONE, excess(unit, bound)), unit
        ),
        "(what|whatever|all|everything) (they $has [left]|$is left)": Sum(balance(IT), IT),
        "all [of] <counted>|(every|any) <counted> [that] they $has": lambda unit: Sum(balance(unit), unit),
        "<number> <counted> (in|out of) every <number2> [[that] they $has]": lambda many, unit, lot: Sum(
            times(many, lots(lot, balance(unit))), unit
        ),
        "<factor> of (it|them|that|what they $has)": lambda share: Sum(times(share, balance(IT)), IT),
        "?<sum> (and|plus) [another|$a further] <number> [more|extra] [<counted>]"
        " (for (each|every)|per) <things>": lambda value, each, unit, count: _added(
            value, "plus", Sum(times(each, count), unit or IT)
        ),
        "[<factor>] (as (many|much) <counted>|[$a] <unit> equal to that of"
        "|the same (number of <counted>|<unit>)) [as] <who>"
        " [$has|presently playing|in (it|the game)]": lambda share, a, b, who: _as_many(share, a or b, who),
        "<sum> for each of (their|the) first <number> <counted> [they $has] and <sum2> for each"
        " [other] (<counted2>|one) [they $has] (beyond|after|past)"
        " (those|that|the (first|second|third|fourth|fifth|tenth))": lambda first, bound, unit, rest, _: (
            _tiered(first, bound, unit, rest)
        ),
        "($fee|$bonus) of <sum>": same,
        "??(those|these) <number> <counted>": Sum,
        "?<sum> (less|minus) <number> [<counted>]"
        " (for (each|every)|per) <things>": lambda value, each, unit, count: _added(
            value, "minus", Sum(times(each, count), unit or IT)
        ),
        "?[only] <number> of (it|them|these|those|theirs) [each|apiece]": lambda number: Sum(
            number, Unit("@it")
        ),
        "<sum> (or|but|,) <$scaled> [that] <proviso>": lambda value, how, test: replace(
            value,
            amount=times(
                value.amount, term(f"(if {{0}} then {2 if how.startswith('d') else 3} else 1)", test)
            ),
        ),
        "<factor> of (whatever|the) (part|portion) of <stock> [that|which] (lie~|$is)"
        " (above|over|beyond) <number>": lambda share, stock, bound: (
            Sum(times(share, excess(stock[1], bound)), stock[1]) if stock[0] in (THEY, PLAYERS) else None
        ),
        "<sum> (for|from|on) (each|every) <things>": for_each,
        "<sum> per <things>": lambda value, count: None if count == _EVERYONE else for_each(value, count),
        "??another [one]": Sum(ONE, Unit("@it")),
        "[either] <number> <counted> or <sum> whichever $is <$moreorless>"
        "|either <sum> or <number> <counted> whichever $is <$moreorless>": _whichever,
        "all but <number> [of (them|their <counted>)|<counted>]": lambda kept, unit: Sum(
            excess(unit or IT, kept), unit or IT
        ),
        "??<sum> for each [one|of them]": lambda value: (
            for_each(value, THAT_MANY) if constant(value.amount) else None
        ),
        "[$a $fee of] <share> [<rounding>] of so much of"
        " <stock> as exceed~ <number>": lambda share, rounding, stock, bound: Sum(
            rounded(times(share, excess(stock[1], bound)), rounding), stock[1]
        ),
        "<factor> of the <counted> [that] <one> $has (over|above|beyond|in excess of) <number>": (
            lambda share, unit, who, bound: (
                Sum(times(share, excess(unit, bound)), unit) if who.term.form in ("@they", "@that") else None
            )
        ),
        "?<share> tax": lambda share: Sum(times(share, balance(IT)), IT),
    },
    "sums": {
        "<sum>": lambda value: (value,),
        "<sums> (,|and|as well as|plus|+) <sum>": lambda values, value: (*values, value),
        "no <counted>": lambda unit: (Sum(Formula("0"), unit),),
        "<sums> (,|and) no <counted>": lambda values, unit: (*values, Sum(Formula("0"), unit)),
        "<number> each of <units>": lambda number, units: tuple(Sum(number, unit) for unit in units),
    },
}
