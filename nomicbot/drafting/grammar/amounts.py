"""How much: numbers, shares, rounding, "for each", averages and dice."""

import re
from dataclasses import replace

from nomicbot.drafting.grammar.who import extreme, leading
from nomicbot.drafting.meaning import (
    AMOUNT,
    FOUNDERS,
    IT,
    ONE,
    OTHERS,
    PLAYERS,
    THEY,
    Formula,
    Sum,
    Unit,
    Who,
    balance,
    constant,
    given,
    group,
    needing,
    term,
    times,
    walk,
)
from nomicbot.drafting.parser import Table, same

_THAT_MANY = Formula("@previous")
_EVERYONE = Formula("the count of players")  # But "3 per player" may be what each player gets.
_CAST = Formula("@for plus @against plus @present")
REVISIONS = needing(
    Formula('the tally of "revisions" for @proposal since the start of the game'),
    'when a proposal is revised: count 1 "revisions" for the proposal.',
)
THEIR_OPEN = Formula("the count of (each q in @open where the proponent of q is @they)")


def held(stock: tuple[Who, Unit]) -> Formula | None:
    """The amount in one holder's holding."""
    who, unit = stock
    return None if who.many or who.test else balance(unit, who.term)


def tally(kind: str, since: Formula | None) -> Formula:
    """How often they have done something, which the clause must then count."""
    return term("@tally", kind, since or Formula("the start of the game"))


def vault(store: Who, unit: Unit) -> Unit:
    """What a player has on deposit, which is a currency of its own."""
    return Unit(f"{store.term.parts[0]} deposits")


def _among(who: Who | None) -> Formula:
    """A newcomer is not yet one of "the existing players"."""
    return group(who or FOUNDERS)


def total(unit: Unit, who: Who | None) -> Formula:
    """What they hold between them."""
    return term("the sum of {0}", term("{1} for each {v} in {0}", _among(who), balance(unit)))


def _average(unit: Unit, who: Who | None) -> Formula:
    many = term("the largest of [1, {0}]", term("the count of {0}", _among(who)))
    return term("{0} divided by {1}", total(unit, who), many)


def _holding_of(who: Who, unit: Unit) -> Formula | None:
    """What one player has, or what those have who are first or last in this very unit."""
    for end in ("largest", "smallest"):
        if who.test in (leading(unit, end), leading(IT, end)) and who.term in (PLAYERS.term, FOUNDERS.term):
            return extreme(unit, end, _among(None))
    return held((who, unit))


def _as_many(share: Formula | None, unit: Unit, who: Who) -> Sum | None:
    return Sum(times(share or ONE, has), unit) if (has := _holding_of(who, unit)) else None


def _for_each(value: Sum, count: Formula) -> Sum | None:
    return (
        None
        if re.search("plus|minus", value.amount.form)
        else replace(value, amount=times(value.amount, count))
    )


def _tiered(first: Sum, bound: Formula, unit: Unit, rest: Sum) -> Sum | None:
    """So much for each of the first few, and so much for each of the others."""
    few = times(first.amount, term("the smallest of [{0}, {1}]", balance(unit), bound))
    return _added(
        replace(first, amount=few), "plus", replace(rest, amount=times(rest.amount, _excess(unit, bound)))
    )


def _roll(count: int, sides: Formula, low: Formula = ONE) -> Formula:
    die = term('a roll from {0} to {1} for "@purpose"', low, sides)
    return die if count == 1 else term("{0} plus {1}", _roll(count - 1, sides), die)


def lots(size: Formula, whole: Formula) -> Formula:
    """How many full lots of a size there are in a number."""
    positive = term("the largest of [0, {0}]", whole)
    return whole if size == ONE else term("{0} rounded down", term("{0} divided by {1}", positive, size))


def _excess(unit: Unit, bound: Formula) -> Formula:
    return term("the largest of [0, {0}]", term("{0} minus {1}", balance(unit), bound))


def _applied(value: Sum, operation: Formula) -> Sum:
    return replace(value, amount=given("x", value.amount, operation))


_PAYMENTS = ("interest", "rent", "upkeep", "wages", "income", "compensation", "damages", "tribute", "taxes")


def _so_many(unit: Unit, amount: Formula) -> Sum | None:
    """ "Interest equal to a tenth of their coins" is paid in coins."""
    return None if unit.word in _PAYMENTS else Sum(amount, unit)


def _part(share: Formula, stock: tuple[Who, Unit]) -> Sum | None:
    return Sum(times(share, whole), stock[1]) if (whole := held(stock)) else None


def _added(a: Sum, sign: str, b: Sum) -> Sum | None:
    fits = b.unit == IT or a.unit.word.lower().rstrip("s") == b.unit.word.lower().rstrip("s")
    return Sum(term(f"{{0}} {sign} {{1}}", a.amount, b.amount), a.unit) if fits else None


def _clamped(value: Sum, clamp: Formula) -> Sum | None:
    """A bound on a number that cannot vary, on dice, or at zero is one on the holding, which deeds read."""
    on_holding = constant(value.amount) or "roll" in value.amount.form or value.amount == AMOUNT
    on_holding = on_holding or (clamp.parts[0].form == "0" and "minus" not in value.amount.form)
    return None if on_holding else _applied(value, clamp)


_WITH = (
    "[$who|which] (<one>|$a $player) ($has|have in their possession|keep~|carry~|employ~"
    "|control~|run~|maintain~"
    "|operate~|command~|govern~|rule~)|in their possession|[so] (held|owned) [by them]"
)
_BOUNDING = {
    "chance",
    "share",
    "loan",
    "debt",
    "advance",
    "multiple",
    "fraction",
    "portion",
    "cut",
    "rate",
    "ceiling",
    "cap",
    "floor",
    "bid",
    "bet",
    "stake",
    "wager",
    "loss",
    "discount",
}


AMOUNTS: Table = {
    "side": {"$for": Formula("@supporters"), "$against": Formula("@opponents")},
    "votes": {
        "(vote|votes) [cast] $for [it|$the $proposal]|(for|yes|yea|aye|favourable|favorable|positive"
        "|affirmative|supporting) (vote|votes)"
        "|fors|yeses|ayes": "@for",
        "(vote|votes) [[being] cast] $against [it|$the $proposal]"
        "|(against|no|nay|negative|opposing|dissenting) (vote|votes)|againsts|noes|nays": "@against",
        "?(vote|votes|ballots) [cast]": _CAST,
        "<votes> ([cast] on (it|$the $proposal)|[that] (it|$the $proposal) (receive~|get~|attract~|draw~"
        "|have~)|received|cast)": same,
        "(vote|votes) ((that|which) $is cast|[that] (it|$the $proposal)"
        " (receive~|get~)) <side> [it]": lambda side: Formula(
            "@for" if "supporters" in side.form else "@against"
        ),
        "<votes> (their own included|including (their own|theirs))": same,
    },
    # What "for each" and "the number of" can count.
    "things": {
        "<votes>": same,
        "$player [in the game]|$players [in the game]": "the count of players",
        "other ($player|$players)": term("the count of {0}", OTHERS.term),
        "($player|$players) <relative>": lambda test: term(
            "the count of {0}", group(replace(PLAYERS, test=test))
        ),
        "other ($player|$players) <relative>": lambda test: term(
            "the count of {0}", group(replace(OTHERS, test=test))
        ),
        "(voter|voters)": "the count of @voted",
        "(supporter|supporters)": "the count of @supporters",
        "(rule|rules) [in (force|effect|the ruleset)]": "the count of rules",
        "$open ($proposal|$proposals)|($proposal|$proposals) [$who $is] $open": "the count of @open",
        "($proposal|$proposals) [that] they have $open|$open ($proposal|$proposals) (they have|of theirs)"
        "|[of] their $open $proposals": THEIR_OPEN,
        "($proposal|$proposals) [that] they [have] $submit <since>": lambda since: tally("made", since),
        "($proposal|$proposals) [that] they [have] voted on <since>"
        "|(vote|votes) [that] they [have] cast <since>": lambda since: tally("vote", since),
        "($proposal|$proposals) of theirs [that] $passes <since>": lambda since: tally("adopted", since),
        f"<counted> ({_WITH})": lambda unit, who: balance(unit, (who or THEY).term),
        "?<counted>": lambda unit: balance(replace(unit, vague=True)),
        "of their <counted>": balance,
        "<counted> in <store>": lambda unit, store: balance(unit, store.term),
        "<counted> they have in <store>": lambda unit, store: balance(vault(store, unit), THEY.term),
        "<counted> [they have|they hold] (above|over|beyond|in excess of|by which they exceed)"
        " <number>": _excess,
        "[full|whole|complete] <number> [full|whole] <things>": lots,
        "(whole|full) hundreds of <things>": lambda whole: lots(Formula("100"), whole),
        "?(<counted>|one) [so] <word>|<counted> they <word>": lambda unit, verb: term("@handled", verb),
        "[$extra] <counted> (after|beyond) the first": lambda unit: _excess(unit, ONE),
        "($player|$players|voter|voters) (voting|$who vote~) <side> [it]": "the count of {0}",
        "<votes> ((other than|besides|excluding|not counting|apart from|except)"
        " (their own|theirs|the $author 's [own])|(from|by)"
        " (($a $player|$players) other than (its|the) $author|someone else|another $player"
        "|other $players|others))": lambda votes: term(
            "the count of {0}",
            term(
                "{0} without the proponent of @proposal",
                Formula({"@for": "@supporters", "@against": "@opponents"}.get(votes.form, "@voted")),
            ),
        ),
        "<counted> (held|owned) by <one>": lambda unit, who: balance(unit, who.term),
        "(of their|of that $player 's) $proposals [that|which] [$is] $open"
        "|$open $proposals [that] they $has": THEIR_OPEN,
        "other (voter|voters)": "the count of (@voted without @they)",
        "?<side>": "the count of {0}",
        "[other] ($proposal|$proposals) (of theirs|by (them|the same $player|that $player)) [that|which]"
        " [$is] $open|other ($open $proposal|$proposal [that] they have $open)": THEIR_OPEN,
        "?[full] <number> [that] <one> $has": lambda lot, who: (
            lots(lot, balance(IT, (who or THEY).term)) if int(float(lot.form)) > 1 else None
        ),
        "(one|<counted>) [so] (destroyed|lost|removed|discarded) [$thisway]": lambda _: _THAT_MANY,
        "of (their|the) first <number> <counted>": lambda most, unit: term(
            "the smallest of [{0}, {1}]", balance(unit), most
        ),
        "($proposal|$proposals) of theirs [that $is] (being voted on|up for [a] vote)": (
            'the count of (each q in @open where the proponent of q is @they and the status of q is "voting")'
        ),
        "<counted> by which (it|their <unit>) $is (below|under) <number>": lambda unit, _, bound: term(
            "the largest of [0, {0}]", term("{0} minus {1}", bound, balance(unit))
        ),
        "(time|times) [that] (it|$the $proposal) $gets revised"
        "|(revision|revisions) [of it|made to it|it (had|received)]": REVISIONS,
        "$player ([$who $is] presently playing|$who $is [here|there] before them)": term(
            "the count of {0}", FOUNDERS.term
        ),
    },
    "atom": {
        "<number>": same,
        "<roll>": same,
        "\\( <total> \\)": same,
        "<letter>": lambda letter: balance(letter, Formula("the game")),
        "<stock>": held,
        "(the [total] (number|count|amount) of|however many|how many) <things>": same,
        "?[the|its] <votes>": same,
        "(that|this|the same) (many|much|amount|number|quantity|sum)|as (many|much)"
        "|the (result|roll|number rolled)": _THAT_MANY,
        "?the (amount|quantity|sum|number) [<word>]": lambda verb: term("@handled", verb) if verb else AMOUNT,
        "(its|$the $proposal 's|the $proposal) number"
        "|the number of $the $proposal": "the number of @proposal",
        "$the [new] rule 's number|the number of $the [new] rule": "the number of @rule",
        "the (average|mean) [(number|amount) of] <unit> [(of|among|across|held by) <many>]": _average,
        "the (average|mean) of <many> 's <unit>": lambda who, unit: _average(unit, who),
        "the (total|combined) [(number|amount) of] <unit> (of|held by) <many>": total,
        "the (total|sum) of <many> 's <unit>": lambda who, unit: total(unit, who),
        "the $most <unit> [(of|among) <many>|in the game]": lambda unit, who: extreme(
            unit, "largest", _among(who)
        ),
        "the $least <unit> [(of|among) <many>|in the game]": lambda unit, who: extreme(
            unit, "smallest", _among(who)
        ),
        "the (fraction|proportion|share) of [the] votes [cast] (that|which) $is $for"
        "|the (fraction|proportion) of <$for> votes": lambda _: term(
            "@for divided by {0}", term("the largest of [1, {0}]", _CAST)
        ),
        "the [winning] margin [of (victory|defeat)|by which it ($passes|$fails)]"
        " [[the] votes for minus [the] votes against]": "the absolute value of (@for minus @against)",
        "the difference between <atom> and <atom2>": lambda a, b: term(
            "the absolute value of {0}", term("{0} minus {1}", a, b)
        ),
        "the (lesser|smaller|lower) of <total> and <total2>": "the smallest of [{0}, {1}]",
        "the (greater|larger|higher) of <total> and <total2>": "the largest of [{0}, {1}]",
        "the square of <atom>": "{0} times {0}",
        "<factor> [of] <atom>": times,
        "?<one> 's": lambda who: balance(Unit("="), who.term),
        "?theirs|their own": balance(Unit("="), Formula("@actor")),
        "the (total|combined) [(number|amount) of] <counted> (in (the game|play|existence|circulation)"
        "|$anyone $has [between them])": lambda unit: total(unit, None),
        "(the (excess|amount|part)|everything|anything|whatever they have) (over|above|beyond|in excess of|by"
        " which (they|it|their ($purse)) exceed~)"
        " <number> [<counted>]|their <counted> (over|above|beyond|in excess of)"
        " <number>": lambda bound, unit: _excess(unit or IT, bound),
        "(the number [of (them|those)]|those) [cast] <side> [it]": lambda side: Formula(
            "@for" if "supporters" in side.form else "@against"
        ),
        "<many> 's <unit>|the <unit> of <many>": lambda who, unit: _holding_of(who, unit),
        "?the (average|mean)": _average(Unit("="), None),
    },
    "factor": {"<share>": same, "twice|double": "2", "triple|thrice": "3"},
    "roll": {
        "[$a|the (result|roll|value) of [$a]|$a roll of [$a]] <dice> [roll]": lambda dice: _roll(*dice),
        "[the (result|roll|value) of|$a roll of] (a|one) [fair] [six-sided|standard]"
        " (die|dice) [roll]": _roll(1, Formula("6")),
        "$a random (number|integer|whole number|amount) (between|from) <number> (and|to) <number2>"
        " [inclusive]": lambda low, high: _roll(1, high, low),
    },
    "product": {
        "<atom>": same,
        "<product> (times|multiplied by|*|×|x) <atom>": times,
        "<product> (divided by|/) <atom>": lambda a, b: (
            term("{0} divided by {1}", a, b)
            if constant(b) and b.form != "0"
            else term("{0} divided by {1}", a, term("the largest of [1, {0}]", b))
            if b.form.startswith("the count")
            else None
        ),
        "<product> squared": "{0} times {0}",
    },
    "total": {
        "<product>": same,
        "<total> (plus|+) <product>": "{0} plus {1}",
        "<total> (minus|less|-) <product>": "{0} minus {1}",
        "<number> $more than <product>": "{1} plus {0}",
        "<number> $less than <product>": "{1} minus {0}",
    },
    "rounding": {
        "[and] (rounded|rounding|round) [fractions|it|the (<word>|result|amount|total|loss)] down"
        " [to <whole>]|(ignoring|dropping|discarding) [any]"
        " (fractions|remainder|fraction|odd <word> [left over])"
        "|[with] [any] (fractions|fraction|remainder) [being]"
        " (rounded down|dropped|discarded|ignored|disregarded|forgiven)"
        "|(rounding|rounded) (downward|downwards)|disregarding [any] (fractions|fraction)": lambda *_: (
            Formula("@x rounded down")
        ),
        "[and] (rounded|rounding|round) [fractions|it|the (<word>|result|amount|total|loss)] up [to <whole>]"
        "|[with] [any] (fractions|fraction) [being] rounded up"
        "|(rounding|rounded) (upward|upwards)": lambda *_: Formula("@x rounded up"),
        "[with] the (<word>|amount|result|total|loss) [of the <word2>]"
        " [being] rounded <$updown>": lambda _, __, way: Formula(f"@x rounded {way}"),
        "[and] (rounded|rounding|round) [off] [to <whole>|normally]|to <whole>": lambda _: Formula(
            "@x rounded"
        ),
        "[with] [fractions] [being] (rounded|reckoned) in favour [of the $player]": "@x rounded @favour",
    },
    "whole": {
        "$wholenumber|($a|the) (whole|nearest [whole]|next whole) <counted>"
        "|$a whole number of <counted>": lambda _: True
    },
    "clamp": {
        "[but|and] ($atmost|[$is] (never|not|no) $more than"
        "|[up] to $a maximum (gain|loss|$fee|$bonus) of) <number> [<counted>] [of interest]"
        " [per $player|each|(to|for) (any|each) [one] $player]"
        " [in total|per <word>|(per|each|a) (payment|$period|time)|at a time"
        "|(for|per|on|from) [$a single|any one|one|$a] $proposal]": lambda most, *_: term(
            "the smallest of [{0}, @x]", most
        ),
        "[but|and] ($atleast|[$is] (never|not|no) $less than) <number> [<counted>]": lambda least, _: term(
            "the largest of [{0}, @x]", least
        ),
        "or <number> (if that $is|whichever $is) <$more>": lambda least, _: term(
            "the largest of [{0}, @x]", least
        ),
        "or <number> (if that $is|whichever $is) <$less>": lambda most, _: term(
            "the smallest of [{0}, @x]", most
        ),
    },
    "amount": {
        "<total>": same,
        "?<number> (for (each|every)|per) <things>": times,
        "<amount> (<rounding>|<clamp>)": lambda amount, a, b: (
            given("x", amount, a) if a else (found := _clamped(Sum(amount, IT), b)) and found.amount
        ),
        "?<amount> (<$plus>|minus|less) <number> [more]"
        " (for (each|every)|per) <things>": lambda amount, plus, each, count: term(
            "{0} plus {1}" if plus else "{0} minus {1}", amount, times(each, count)
        ),
    },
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
        "<number> of their <counted>": Sum,
        "[$a (number|amount|quantity) of] [$extra] <counted> (equal|equivalent) to <total>": _so_many,
        "as (many|much) <counted> as (<total>|there $is <things>)": lambda unit, a, b: Sum(a or b, unit),
        "as (many|much) <counted> as they $has <counted2>": lambda unit, other: Sum(balance(other), unit),
        "(that|the same|an equal) (number|amount) of <counted>": lambda unit: Sum(_THAT_MANY, unit),
        "$a random (number|amount) of <counted> (between|from) <number> (and|to) <number2>"
        " [inclusive]": lambda unit, low, high: Sum(_roll(1, high, low), unit),
        "(between|from) <number> (and|to) <number2> <counted> (at random|[chosen] randomly|chosen at"
        " random)": lambda low, high, unit: Sum(_roll(1, high, low), unit),
        "?[<factor> [of]] ((that|the same|an equal) (many|much|amount|number)|as"
        " (many|much))": lambda share: Sum(times(share or ONE, _THAT_MANY), Unit("<")),
        "<factor> [of] <stock>": _part,
        "(all [of]|the whole of|everything in) <stock>|their (entire|whole) <unit>": lambda stock, unit: (
            _part(ONE, stock or (THEY, unit))
        ),
        "??<factor> [of <atom>]": lambda share, whole: Sum(times(share, whole or AMOUNT), IT),
        "??<stock>": lambda stock: _part(ONE, stock) if stock[0].term.form == "the game" else None,
        "($a|the) [<colour>] ($fee|$bonus|debit) (of|equal to|amounting to|in the"
        " (sum|amount) of) <sum>": lambda _, value: value,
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
            None if value.amount.form.isdigit() else _applied(value, rounding)
        ),
        "<sum> <clamp>": _clamped,
        "?<sum> ((in|as|of) [$a] ($fee|$bonus|interest|compensation|upkeep|rent|consolation [prize]|taxes"
        "|relief|welfare|wages|pay|damages|loot|tribute|maintenance|feed|return)|(added"
        "|credited) to their $purse|in costs|payable|(subtracted|deducted"
        "|taken) from their $purse|for (upkeep|feed|rent))": same,
        "?[$a] <unit> (equal to|of) <amount>": _so_many,
        "?<total>": lambda amount: (
            Sum(amount, units[0])
            if not constant(amount)
            and amount.form != "@balance"
            and len(units := [*{part for part in walk(amount) if isinstance(part, Unit)}]) == 1
            else None
        ),
        "interest (of|equal to) <sum>": same,
        "<share> interest": lambda share: Sum(times(share, balance(IT)), IT),
        "?them": Sum(_THAT_MANY, Unit("<")),
        "[interest of|$a ($fee|$bonus) of] <share> (on|of) <stock>": _part,
        "<number> of (those|these|the) <counted>": Sum,
        "<number> of <one> 's <counted>": lambda number, who, unit: Sum(
            term("@from", who.term, number), unit
        ),
        "?theirs": Sum(balance(IT), IT),
        "?<sum> and (another|$a further|$a additional|$a extra) <sum2>": lambda a, b: (
            _added(a, "plus", b) if not constant(b.amount) else None
        ),
        "<factor> [of] (the (excess|amount|part)|everything|anything|whatever they have) (over|above|beyond"
        "|in excess of|by which (they|it|their ($purse)) exceed~)"
        " <number> [<counted>]": lambda share, bound, unit: Sum(
            times(share, _excess(unit or IT, bound)), unit or IT
        ),
        "[<factor> of] (their|all their|any|all|those|the) <counted> [[that|which] they $has] (over|above"
        "|beyond|in excess of)"
        " <number>": lambda share, unit, bound: Sum(times(share or ONE, _excess(unit, bound)), unit),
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
        "<sum> for each of (their|the) first <number> <counted> and <sum2> for each [other]"
        " (<counted2>|one) [they $has]"
        " (beyond|after|past) (those|that)": lambda first, bound, unit, rest, _: _tiered(
            first, bound, unit, rest
        ),
        "?<total> in <counted>": lambda amount, unit: None if constant(amount) else Sum(amount, unit),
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
            Sum(times(share, _excess(stock[1], bound)), stock[1]) if stock[0] in (THEY, PLAYERS) else None
        ),
        "<sum> (for|from|on) (each|every) <things>": _for_each,
        "<sum> per <things>": lambda value, count: None if count == _EVERYONE else _for_each(value, count),
    },
    "sums": {
        "<sum>": lambda value: (value,),
        "<sums> (,|and|as well as|plus) <sum>": lambda values, value: (*values, value),
        "no <counted>": lambda unit: (Sum(Formula("0"), unit),),
        "<sums> (,|and) no <counted>": lambda values, unit: (*values, Sum(Formula("0"), unit)),
        "<number> each of <units>": lambda number, units: tuple(Sum(number, unit) for unit in units),
    },
    "span": {
        "(<number>|$a) [full|whole] <$span>": lambda number, unit: Formula(
            f"{(number or ONE).form} {unit.rstrip('s')}s"
        ),
        "$a fortnight": Formula("2 weeks"),
        "(<number>|$a) (consecutive|calendar) <$span>": lambda number, unit: Formula(
            f"{(number or ONE).form} {unit.rstrip('s')}s"
        ),
    },
}
