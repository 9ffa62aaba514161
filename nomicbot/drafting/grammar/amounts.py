"""How much: numbers, shares, rounding, "for each", averages and dice."""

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
    rewrite,
    term,
    times,
    walk,
)
from nomicbot.drafting.parser import Table, same
from nomicbot.drafting.words.synonyms import MACROS

THAT_MANY = Formula("@previous")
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


def average(unit: Unit, who: Who | None) -> Formula:
    """What they hold, on average."""
    many = term("the largest of [1, {0}]", term("the count of {0}", _among(who)))
    return term("{0} divided by {1}", total(unit, who), many)


def holding_of(who: Who, unit: Unit) -> Formula | None:
    """What one player has, or what those have who are first or last in this very unit."""
    for end in ("largest", "smallest"):
        if who.test in (leading(unit, end), leading(IT, end)) and who.term in (PLAYERS.term, FOUNDERS.term):
            return extreme(unit, end, _among(None))
    return held((who, unit))


def rolled(count: int, sides: Formula, low: Formula = ONE) -> Formula:
    die = term('a roll from {0} to {1} for "@purpose"', low, sides)
    return die if count == 1 else term("{0} plus {1}", rolled(count - 1, sides), die)


def lots(size: Formula, whole: Formula) -> Formula:
    """How many full lots of a size there are in a number."""
    positive = term("the largest of [0, {0}]", whole)
    return whole if size == ONE else term("{0} rounded down", term("{0} divided by {1}", positive, size))


def of_others(votes: Formula) -> Formula:
    """How many of these votes are not the author's."""
    voters = Formula({"@for": "@supporters", "@against": "@opponents"}.get(votes.form, "@voted"))
    return term("the count of {0}", term("{0} without the proponent of @proposal", voters))


def _surplus(a: Formula, b: Formula) -> Formula:
    return term("the largest of [0, {0}]", term("{0} minus {1}", a, b))


def excess(unit: Unit, bound: Formula) -> Formula:
    return _surplus(balance(unit), bound)


def _difference(a: Formula, b: Formula) -> Formula:
    """In "between the highest score and their own", both are of one unit."""
    gap = term("the absolute value of {0}", term("{0} minus {1}", a, b))
    unit = next((part for part in walk(a) if isinstance(part, Unit)), Unit("="))
    return rewrite(gap, lambda part: unit if part == Unit("=") else part)


def applied(value: Sum, operation: Formula) -> Sum:
    return replace(value, amount=given("x", value.amount, operation))


def clamped(value: Sum, clamp: Formula) -> Sum | None:
    """A bound on a number that cannot vary, on dice, or at zero is one on the holding, which deeds read."""
    on_holding = constant(value.amount) or "roll" in value.amount.form or value.amount == AMOUNT
    on_holding = on_holding or (clamp.parts[0].form == "0" and "minus" not in value.amount.form)
    return None if on_holding else applied(value, clamp)


_WITH = (
    "[$who|which] (<one>|$a $player) ($has|have in their possession|keep~|carry~|employ~"
    "|control~|run~|maintain~"
    "|operate~|command~|govern~|rule~)|in their possession|[so] (held|owned) [by them]"
)


AMOUNTS: Table = {
    "side": {"$for": Formula("@supporters"), "$against": Formula("@opponents")},
    "votes": {
        "(vote|votes) [cast] $for [it|$the $proposal]|(for|yes|yea|aye|favourable|favorable|positive"
        "|affirmative|supporting) (vote|votes)"
        "|fors|yeses|ayes": "@for",
        "(vote|votes) [[being] cast] $against [it|$the $proposal]"
        "|(against|no|nay|negative|opposing|dissenting) (vote|votes)|(vote|votes) opposed|againsts"
        "|noes|nays": "@against",
        "?(vote|votes|ballots) [cast]": _CAST,
        "<votes> ([[that $is] cast] on (it|$the $proposal)"
        "|[that] (it|$the $proposal) (receive~|get~|attract~|draw~|have~)|received|cast)": same,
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
        " [(their|the) first] <number>": excess,
        "[full|whole|complete] <number> [full|whole] <things>": lots,
        "(whole|full) hundreds of <things>": lambda whole: lots(Formula("100"), whole),
        "?(<counted>|one) [so] <word>|<counted> they <word>": lambda unit, verb: term("@handled", verb),
        "[$extra] <counted> (after|beyond) the first": lambda unit: excess(unit, ONE),
        "($player|$players|voter|voters) (voting|$who vote~) <side> [it]": "the count of {0}",
        "<votes> ((other than|besides|excluding|not counting|apart from|except)"
        " (their own|theirs|the $author 's [own])|(from|by)"
        " (($a $player|$players) other than (its|the) $author|someone else|another $player"
        "|other $players|others))": of_others,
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
        "(one|<counted>) [so] (destroyed|lost|removed|discarded) [$thisway]": lambda _: THAT_MANY,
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
        "(vote|votes) by which [the] <votes> (outnumber~|exceed~) [the] <votes2>": _surplus,
        "$player other than themselves <relative>": lambda test: term(
            "the count of {0}", group(replace(OTHERS, test=test))
        ),
        "<things> counting ((at most|up to|no more than|only the first) <number> [<counted>]"
        "|<number> [<counted>] at most)": lambda count, most, _: term(
            "the smallest of [{0}, {1}]", count, most
        ),
        "[full] <number> [full] <counted> [that|by which] they $is"
        " (below|under) <number2>": lambda size, unit, bound: lots(
            size, term("{0} minus {1}", bound, balance(unit))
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
        "|the (result|roll|number rolled)": THAT_MANY,
        "?the (amount|quantity|sum|number) [<word>]": lambda verb: term("@handled", verb) if verb else AMOUNT,
        "(its [$proposal]|$the $proposal 's|the $proposal) number"
        "|the number of $the $proposal": "the number of @proposal",
        "$the [new] rule 's number|the number of $the [new] rule": "the number of @rule",
        "the (average|mean) [(number|amount) of] <unit> [(of|among|across|held by) <many>]": average,
        "the (average|mean) of <many> 's <unit>": lambda who, unit: average(unit, who),
        "the (total|combined) [(number|amount) of] <unit> (of|held by) <many>": total,
        "the (total|sum) of <many> 's <unit>": lambda who, unit: total(unit, who),
        "the $most <unit> [(of|among|held by) <many>|in the game]": lambda unit, who: extreme(
            unit, "largest", _among(who)
        ),
        "the $least <unit> [(of|among|held by) <many>|in the game]": lambda unit, who: extreme(
            unit, "smallest", _among(who)
        ),
        "the (fraction|proportion|share) of [the] votes [cast] (that|which) $is $for"
        "|the (fraction|proportion) of <$for> votes": lambda _: term(
            "@for divided by {0}", term("the largest of [1, {0}]", _CAST)
        ),
        "the [winning] margin [of (victory|defeat)|by which it ($passes|$fails)]"
        " [[the] votes for minus [the] votes against]": "the absolute value of (@for minus @against)",
        "the difference between <atom> and <atom2>": _difference,
        "(the|whichever is [the]) (lesser|smaller|lower) of <total> and"
        " <total2>": "the smallest of [{0}, {1}]",
        "(the|whichever is [the]) (greater|larger|higher) of <total> and"
        " <total2>": "the largest of [{0}, {1}]",
        "the square of <atom>": "{0} times {0}",
        "<factor> [of] <atom>": times,
        "?<one> 's": lambda who: balance(Unit("="), who.term),
        "?theirs|their own": balance(Unit("="), Formula("@actor")),
        "the (total|combined) [(number|amount) of] <counted> (in (the game|play|existence|circulation)"
        "|$anyone $has [between them])": lambda unit: total(unit, None),
        "(the (excess|amount|part)|everything|anything|whatever they have) (over|above|beyond|in excess of|by"
        " which (they|it|their ($purse)) exceed~)"
        " <number> [<counted>]|their <counted> (over|above|beyond|in excess of)"
        " <number>": lambda bound, unit: excess(unit or IT, bound),
        "(the number [of (them|those)]|those) [cast] <side> [it]": lambda side: Formula(
            "@for" if "supporters" in side.form else "@against"
        ),
        "<many> 's <unit>|the <unit> of <many>": lambda who, unit: holding_of(who, unit),
        "?the (average|mean)": average(Unit("="), None),
        "the ratio of <votes> to (<votes2>|all [the] votes [cast] [on it])": lambda a, b: term(
            "{0} divided by {1}", a, term("the largest of [1, {0}]", b or _CAST)
        ),
        "the (amount|number|margin) by which [the] <votes> (outnumber~|exceed~) [the] <votes2>": _surplus,
    },
    "factor": {"<share>": same, "twice|double": "2", "triple|thrice": "3"},
    "roll": {
        "[$a|the (result|roll|value) of [$a]|$a roll of [$a]] <dice> [roll]": lambda dice: rolled(*dice),
        "[the (result|roll|value) of|$a roll of] (a|one) [fair] [six-sided|standard]"
        " (die|dice) [roll]": rolled(1, Formula("6")),
        "$a random (number|integer|whole number|amount) (between|from) <number> (and|to) <number2>"
        " [inclusive]": lambda low, high: rolled(1, high, low),
        "<number> [six-sided] dice": lambda many: (
            rolled(int(many.form), Formula("6")) if many.form in ("2", "3", "4") else None
        ),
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
        "?<number> <letter>": lambda number, letter: times(number, balance(letter, Formula("the game"))),
    },
    "total": {
        "<product>": same,
        "<total> (plus|+) <product>": "{0} plus {1}",
        "<total> (minus|less|-) <product>": "{0} minus {1}",
        "<number> $more than <product>": "{1} plus {0}",
        "<number> $less than <product>": "{1} minus {0}",
        "<total> altogether (times|multiplied by) <atom>": times,
        "<total> altogether divided by <number>": "{0} divided by {1}",
    },
    "rounding": {
        "[and] (rounded|rounding|round) [fractions|it|the (<word>|result|amount|total|loss)] down"
        " [to <whole>]|(ignoring|dropping|discarding) [any]"
        " (fractions|remainder|remainders|fraction|odd <word> [left over])"
        "|[with] [any] (fractions|fraction|remainder) [being]"
        " (rounded down|dropped|discarded|ignored|disregarded|forgiven)"
        "|(rounding|rounded) (downward|downwards)|disregarding [any] (fractions|fraction)": lambda *_: (
            Formula("@x rounded down")
        ),
        "[and] (rounded|rounding|round) [fractions|it|the (<word>|result|amount|total|loss)] up [to <whole>]"
        "|[with] [any] (fractions|fraction) [being] rounded up"
        "|(rounding|rounded) (upward|upwards)": lambda *_: Formula("@x rounded up"),
        "[with] the (<word>|amount|result|total|loss) [of the <word2>] [being] rounded <$updown>"
        " [to <whole>]": lambda _, __, way, ___: Formula(f"@x rounded {way}"),
        "[and] (rounded|rounding|round) [off] [to <whole>|normally]|to <whole>": lambda _: Formula(
            "@x rounded"
        ),
        "[with] [fractions] [being] (rounded|reckoned) in favour [of the $player]": "@x rounded @favour",
        "(rounded|rounding|round) toward zero": Formula(
            "if @x is less than 0 then @x rounded up else @x rounded down"
        ),
        "(rounding|round) the (new <word>|amount they keep) <$updown>"
        "|[with] each <word> [being] rounded <$updown>": lambda _, way: Formula(f"@x rounded {way}"),
        "[with] [any] (fractions|fraction) of $a <counted> [being]"
        " (dropped|discarded|disregarded|ignored|lost)|in whole <counted>": lambda _: Formula(
            "@x rounded down"
        ),
    },
    "whole": {
        "$wholenumber|($a|the) (whole|nearest [whole]|next whole) <counted>"
        "|$a whole number of <counted>": lambda _: True
    },
    "clamp": {
        "[but|and] ($atmost|[$is] (never|not|no) $more than"
        "|[up] to $a maximum (gain|loss|$fee|$bonus) of) <number> [<counted>] [of interest]"
        " [per $player|each|(to|for) (any|each|one|any one) $player]"
        " [in total|per <word>|(per|each|a|in one|in any one) (payment|$period|time)|at a time"
        "|in one go|each time|(for|per|on|from) [$a single|any one|one|$a] $proposal]": lambda most, *_: term(
            "the smallest of [{0}, @x]", most
        ),
        "[but|and] ($atleast|[$is] (never|not|no) $less than) <number> [<counted>]": lambda least, _: term(
            "the largest of [{0}, @x]", least
        ),
        "or [by] <number> [<counted>] (if (that|it)|whichever) $is [the]"
        " <$moreorless>": lambda bound, _, word: term(
            f"the {'largest' if word in MACROS['more'].split('|') else 'smallest'} of [{{0}}, @x]", bound
        ),
    },
    "amount": {
        "<total>": same,
        "?<number> (for (each|every)|per) <things>": times,
        "<amount> (<rounding>|<clamp>)": lambda amount, a, b: (
            given("x", amount, a) if a else (found := clamped(Sum(amount, IT), b)) and found.amount
        ),
        "?<amount> (<$plus>|minus|less) <number> [more]"
        " (for (each|every)|per) <things>": lambda amount, plus, each, count: term(
            "{0} plus {1}" if plus else "{0} minus {1}", amount, times(each, count)
        ),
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
