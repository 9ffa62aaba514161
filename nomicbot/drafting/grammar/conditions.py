"""Comparisons, and what a player may have: "at least 3 Gems", "the most points"."""

from dataclasses import replace

from nomicbot.drafting.grammar.amounts import THEIR_OPEN, average, total
from nomicbot.drafting.grammar.who import leading
from nomicbot.drafting.meaning import (
    IT,
    ONE,
    OTHERS,
    PLAYERS,
    POINTS,
    THEY,
    ZERO,
    Formula,
    Unit,
    Who,
    balance,
    both,
    compare,
    constant,
    denial,
    given,
    group,
    narrowed,
    term,
    times,
)
from nomicbot.drafting.parser import Table, same

ADOPTED, REJECTED = Formula('@outcome is "adopted"'), Formula('@outcome is "rejected"')
SOME, NONE = Formula("@x is more than 0"), Formula("@x is at most 0")
UNANIMOUS = Formula("@against is 0 and @for is more than 0")


def in_time(deadline: tuple[Formula, Formula | None]) -> Formula:
    """Whether it is not yet too late."""
    span, start = deadline
    return term("now is at most {0} plus {1}", start or Formula("@outset"), span)


def share_in_favour(relation: str | None, share: Formula) -> Formula | None:
    """Whether such a share of the votes FOR and AGAINST is FOR. No votes at all are no such share."""
    needed = times(share, Formula("@for plus @against"))
    return both(Formula("@for is more than 0"), term(f"@for is {relation or 'at least'} {{0}}", needed))


def count_of(who: Who, test: Formula | None = None) -> Formula:
    """How many of some players pass a test."""
    return term("the count of {0}", group(narrowed(who, test)))


def having(comparison: Formula, unit: Unit) -> Formula:
    unit = replace(unit, single=True) if comparison.form == "@x is at least 1" and unit.word else unit
    return given("unit", unit, compare(balance(unit), comparison))


def beyond_all(word: str, unit: Unit | None = None) -> Formula:
    """`@x` is beyond the holding of every other player."""
    return term(
        "every {v} in {0} has {1}", OTHERS.term, term(f"@x is {word} than {{0}}", balance(unit or Unit("=")))
    )


def ahead(gap: Formula, unit: Unit) -> Formula:
    lead = term("{0} minus {1}", balance(unit, Formula("@mine")), balance(unit))
    return given(
        "mine", Formula("(@they)"), term("every {v} in {0} has {1}", OTHERS.term, compare(lead, gap))
    )


def apart(gap: Formula, word: str, unit: Unit, who: Who) -> Formula:
    other = balance(unit, who.term if who != THEY else Formula("@them"))
    return compare(term("{0} minus {1}" if word == "more" else "{1} minus {0}", balance(unit), other), gap)


def placed(place: Formula, unit: Unit = POINTS) -> Formula | None:
    """Whether one fewer than so many players have more."""
    ahead = count_of(PLAYERS, term("{0} is more than @mine", balance(unit)))
    return None if place == ONE else given("mine", balance(unit), term("{0} plus 1 is {1}", ahead, place))


_RELATIONS = {
    "at least|$a minimum of|(no|not) $less than|($more than or equal|equal) to or $more than"
    "|$more than or equal to|at or above|> =|≥": "at least",
    "at most|$a maximum of|up to|(no|not) $more than|$less than or equal to|equal to or $less than"
    "|at or below|\\< =|≤": "at most",
    "[strictly] $more than|over|above|in excess of|past|beyond|>": "more than",
    "[strictly] $less than|under|below|\\<": "less than",
}
SIGNS = {
    "negative": Formula("@x is less than 0"),
    "positive": SOME,
    "even": Formula("@x mod 2 is 0"),
    "odd": Formula("@x mod 2 is 1"),
}


CONDITIONS: Table = {
    "relation": {pattern: lambda words=words: words for pattern, words in _RELATIONS.items()},
    "comparison": {
        "<relation> <total>": lambda relation, amount: term(f"@x is {relation} {{0}}", amount),
        "<number> (or ($more|above|over)|+|and (up|above|over))": "@x is at least {0}",
        "<number> or ($less|below|under)": "@x is at most {0}",
        "(exactly|precisely|equal to|the same as) <total>": "@x is {0}",
        "((between|from) <number> (and|to)|<number> to)"
        " <number2> [inclusive]": "@x is at least {0} and @x is at most {1}",
    },
    # A comparison before a noun, where "3 votes" means at least three.
    "several": {
        "<comparison>": same,
        "<number>": lambda number: (
            term("@x is 0") if number.form == "0" else term("@x is at least {0}", number)
        ),
        "no|not any": NONE,
        "any|some": SOME,
        "$a": "@x is at least 1",
        "<number> or <number2>": "@x is in [{0}, {1}]",
        "even one|(even|so much as) $a single": "@x is at least 1",
    },
    "quality": {
        "<comparison> [<counted>]": lambda comparison, unit: comparison,
        "?<number> [<counted>]": lambda number, unit: term("@x is {0}", number),
        "<$sign>|$a <$sign> number": SIGNS.get,
        "in the red": SIGNS["negative"],
        "([evenly|exactly] divisible by|$a multiple of) <number>": "@x mod {0} is 0",
        "[strictly] $more than (that of $others|$others 's [<unit>])": lambda unit: beyond_all("more", unit),
        "[strictly] $less than (that of $others|$others 's [<unit>])": lambda unit: beyond_all("less", unit),
        "the $most": leading(Unit("="), "largest"),
        "the $least": leading(Unit("="), "smallest"),
        "not <quality>": denial,
        "prime|$a prime [number]": "the count of (each n in (the numbers from 1 to @x) where @x mod n is"
        " 0) is 2",
    },
    "state": {
        "($is|become~|go~|fall~|drop~|rise~|get~|climb~|stand~ at|dip~) <quality>": same,
        "(exceed~|pass~|surpass~|top~) <total> [<counted>]": lambda amount, _: term(
            "@x is more than {0}", amount
        ),
        "(reach~|hit~|(land~|come~ to rest) on|(get~|rise~|climb~) to)"
        " <several> [<counted>]": lambda comparison, _: comparison if comparison.form != "@x is 0" else NONE,
        "(fall~|drop~|sink~|go~ down|get~ down|$gets reduced) to"
        " <number> [or ($less|below)]": "@x is at most {0}",
        "equal~ <total>": "@x is {0}",
        "<state> and <state2>": both,
        "<state> or <state2>": "{0} or {1}",
        "end~ (in|with) [$a] <number>": lambda digit: (
            term("@x mod 10 is {0}", digit) if len(digit.form) == 1 else None
        ),
        "(get~|$is) down to <several> [<counted>]": lambda several, _: (
            several if several.form == "@x is {0}" else None
        ),
        "(run~ out|$is (empty|exhausted|gone))": NONE,
        "<state> and (exceed~|$is $more than) that of $others": lambda state: both(state, beyond_all("more")),
        "(exceed~|$is $more than) ((that|the score) of $others|$others 's) by"
        " <several> [<counted>]": lambda gap, unit: ahead(gap, unit or Unit("=")),
        "exceed~ (the <unit>|those) of (all [the] other $players|everyone else|the others)"
        " (combined|[put|taken] together)": lambda _: term("@x is more than {0}", total(Unit("="), OTHERS)),
        "(reach~|hit~) <product>": lambda goal: None if constant(goal) else term("@x is at least {0}", goal),
    },
    "having": {
        "[$a total of] <several> <counted> [left|remaining|in hand|to their name]": having,
        "<number> <counted> or ($more|above|over)": lambda number, unit: having(
            term("@x is at least {0}", number), unit
        ),
        "<number> <counted> or ($less|below|under)": lambda number, unit: having(
            term("@x is at most {0}", number), unit
        ),
        "?<comparison>": lambda comparison: having(comparison, IT),
        "?none [left] [to (<word>|lose|pay)]": lambda _: having(NONE, IT),
        "?any [left]|some": having(SOME, IT),
        "no <counted> left": lambda unit: having(NONE, unit),
        "?(the|their) <counted>": lambda unit: (
            having(SOME, replace(unit, sole=True)) if not unit.word.endswith("s") else Formula("@afford")
        ),
        "?(one|at least one) [left|to <word>]": lambda _: having(Formula("@x is at least 1"), IT),
        "[$a] <unit> (of <several>|<comparison>)": lambda unit, a, b: having(a or b, unit),
        "[$a] <$sign> [(number|amount|balance|quantity) of] <unit>": lambda sign, unit: having(
            SIGNS[sign], unit
        ),
        "the $most [(number|amount) of] <unit> [in the game]": lambda unit: leading(unit, "largest"),
        "the $least [(number|amount) of] <unit> [in the game]": lambda unit: leading(unit, "smallest"),
        "?the $most": leading(IT, "largest"),
        "?the $least": leading(IT, "smallest"),
        "[strictly|$a] $more <counted> than ($others|any other)": lambda unit: having(
            beyond_all("more", unit), unit
        ),
        "[strictly|$a] $less <counted> than $others": lambda unit: having(beyond_all("less", unit), unit),
        "[$a] $more <counted> than <one> [do~|have~]": lambda unit, who: term(
            "{0} is more than {1}",
            balance(unit),
            balance(unit, who.term if who != THEY else Formula("@them")),
        ),
        "[$a] $less <counted> than <one> [do~|have~]": lambda unit, who: term(
            "{0} is less than {1}",
            balance(unit),
            balance(unit, who.term if who != THEY else Formula("@them")),
        ),
        "$more <counted> than <counted2>": lambda a, b: term("{0} is more than {1}", balance(a), balance(b)),
        "$less <counted> than <counted2>": lambda a, b: term("{0} is less than {1}", balance(a), balance(b)),
        "?(one|another) $open": compare(THEIR_OPEN, SOME),
        "(<several>|another) ([other] $open ($proposal|$proposals)|[other] ($proposal|$proposals) [$who $is]"
        " $open|$open)": lambda several: compare(THEIR_OPEN, several or SOME),
        "<having> (and|,) <having2>": both,
        "<having> or <having2>": "{0} or {1}",
        "<having> in total": same,
        "[at least] <factor> as (many|much) [<counted>] as $others [has]": lambda factor, unit: having(
            term(
                "every {v} in {0} has {1}",
                OTHERS.term,
                term("@x is at least {0}", times(factor, balance(unit or IT))),
            ),
            unit or IT,
        ),
        "<several> (more <counted>|<counted> more) than $others": ahead,
        "no <counted> [left] to (<word>|lose|pay|give|spend)": lambda unit, _: having(NONE, unit),
        "(at least as (many|much)|no $less) <counted> (as|than) <one> [do~|have~]": lambda unit, who: term(
            "{0} is at least {1}", balance(unit), balance(unit, who.term if who != THEY else Formula("@them"))
        ),
        "(both|all of|each of) <having>": same,
        "[at least] (one|<number>) (each of|of each of) <units>": lambda n, units: both(
            *(having(term("@x is at least {0}", n or ONE), unit) for unit in units)
        ),
        "<several> (<$moreless> <counted>|<counted> <$moreless>) than <one> [do~|have~]": apart,
        "<relation> <share> of [all] [the] [outstanding|existing] <counted>"
        " [in (existence|play|circulation)"
        "|(held|owned) by [all] [the] $players]": lambda relation, share, unit: having(
            term(
                f"@x is {relation} {{0}}",
                times(
                    share,
                    total(unit, PLAYERS),
                ),
            ),
            unit,
        ),
        "$more [<counted>] than (all [the] other $players|everyone else|the others|the rest)"
        " (combined|[put|taken] together)": lambda unit: having(
            term(
                "@x is more than {0}",
                term("the sum of {0}", term("{1} for each {v} in {0}", OTHERS.term, balance(unit or IT))),
            ),
            unit or IT,
        ),
        "[strictly] more than $others [has]": having(beyond_all("more", IT), IT),
        "$a lead of <several> <counted> [over ($others|the (runner-up|next $player)|second place)]": ahead,
        "<having> (, and|as well as|plus|but|while having|with) <having2>": both,
        "<having> ([all] at (one|the same) time|all|together|each)": same,
        "(at one time|at the same time) <having>": same,
        "neither <counted> nor <counted2>": lambda a, b: both(having(NONE, a), having(NONE, b)),
        "?($a <$higherlower> <unit>|<$moreless> <counted>)": lambda a, unit, b, other: apart(
            SOME, "more" if (a or b) in ("more", "higher") else "less", unit or other, THEY
        ),
        "(strictly|outright) the $most <unit>|the $most <unit> outright": lambda unit: having(
            beyond_all("more", unit), unit
        ),
        "(strictly|outright) the $least <unit>|the $least <unit> outright": lambda unit: having(
            beyond_all("less", unit), unit
        ),
        "the <ordinal> $most [<unit>]": lambda place, unit: placed(place, unit or IT),
        "??<counted>": lambda unit: (
            having(SOME, replace(unit, vague=True)) if unit.word.endswith("s") else None
        ),
        "$more <counted> than the (average|mean) [$player] [of <many>]": lambda unit, who: term(
            "{0} is more than {1}", balance(unit), average(unit, who)
        ),
        "$less <counted> than the (average|mean) [$player] [of <many>]": lambda unit, who: term(
            "{0} is less than {1}", balance(unit), average(unit, who)
        ),
        "?<several> more than $others": lambda gap: ahead(gap, IT),
        "?<several> of each [kind|colour|type]": lambda many: term("@of_each", many),
        "??<noun> <number>": lambda unit, least: (
            having(term("@x is at least {0}", least), unit) if unit.named else None
        ),
        "??<number>": lambda number: (
            having(term("@x is at least {0}", number), Unit("@it"))
            if number.form.isdigit() and number != ZERO
            else None
        ),
    },
}
