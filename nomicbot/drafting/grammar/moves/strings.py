"""The strings attached to a move in its own sentence: how often, at what price, and on what condition."""

from nomicbot.drafting.grammar.calendar import moment_of
from nomicbot.drafting.grammar.moves.actions import SALE
from nomicbot.drafting.grammar.steps import changes, joined, lately, ration
from nomicbot.drafting.meaning import (
    AMOUNT,
    EVER,
    GAME,
    IT,
    ONE,
    STRICT,
    UNPRICED,
    Aside,
    Do,
    Formula,
    Occasion,
    Price,
    Require,
    Steps,
    Sum,
    Unit,
    balance,
    compare,
    constant,
    denial,
    mentions,
    term,
    times,
)
from nomicbot.drafting.parser import Table, same
from nomicbot.drafting.words.lexicon import GAME_WORDS


def _until(end: Occasion) -> Steps | None:
    """A later sentence may say what happens "at that time"."""
    if not end.words.startswith("on "):
        return None
    return (Require(Formula(f"now is before {moment_of(end)}")), Do(term("@names", "time", end, None)))


STRINGS: Table = {
    "per": {
        "[per ($player|giver|sender)] (per|$any|(in|on|within|during)"
        " (a|any|any one|one|the same|a single|each|any single|any given|every))"
        " [calendar|nomic|game|utc] <$period> [per $player|utc]": lambda period: term("@since", period),
        "daily|on any one $weekday": term("@since", "day"),
        "weekly": term("@since", "week"),
        "monthly": term("@since", "month"),
        "(every|per|in any|within|within any|in|each|in a|in every|during any|in any (period|span) of)"
        " [rolling] <span> [period|window]": lately,
        "(per|in the|during the|each|in a) [whole|entire] game|in (total|all|their lifetime)"
        "|per $player|each|per lifetime|altogether": EVER,
    },
    "times": {
        "once|one time|a single time": ONE,
        "twice": Formula("2"),
        "thrice": Formula("3"),
        "<number> times": same,
    },
    "often": {
        "[and|but] [$nomore] <times> [only|at most] <per> [at most|max|tops|only]": ration,
        "[and|but] (only once|once only|once|one time only) [per game|each]"
        "|as a (one-time|one-off) action": ration(ONE, EVER),
        "[and|but] [only|at most|up to|(no|not) more than] <number> times": lambda most: ration(most, EVER),
        "as $a <per> action": lambda since: ration(ONE, since),
        "with $a <span> cooldown|with $a cooldown of <span>": lambda span: ration(ONE, lately(span)),
    },
    # A fee, a limit or an effect that goes with a move.
    "term": {
        "<often>": same,
        "<proviso>": lambda test: (Require(test),),
        "[only] (when|whenever) <test>": lambda test: (Require(test),),
        "[but] [only] (on|at) <days> [only]": lambda days: (Require(days),),
        "within <span> of joining [the game]": lambda span: (
            Require(term("now is at most the joining time of @they plus {0}", span)),
        ),
        "(for|at|(at|for) ($a|the) [one-off|one-time|flat|fixed] ($fee|rate|sum) of|costing|which costs|in"
        " exchange for"
        "|in return for) <sums> [<$each> [<counted>]|([to] the|$a|for each) <counted>|for each] [<surcharge>]"
        " [to themselves]": lambda values, each, unit, _: tuple(
            Price(value, bool(each or unit)) for value in values
        ),
        "(with|using|from|out of) <sums>": lambda values: (
            tuple(map(Price, values))
            if all(constant(value.amount) or value.amount.form == "@previous" for value in values)
            else None
        ),
        "(at|for) $a (price|cost|fee) in <counted> (of|equal to) <amount>": lambda unit, amount: (
            Price(Sum(amount, unit)),
        ),
        "at the (going|current|market|prevailing) (rate|price)|at (those|these) prices"
        "|at (that|this) price|as $a [free|game] action": (Do(term("@mentions", Unit("self"))),),
        "[by|on|after] paying <sums> [to do so] [<$each>] [<surcharge>]": lambda values, each, _: (
            *(Price(value, bool(each)) for value in values),
            Do(Formula("@paying")),
        ),
        "[by|on|after] (spending|destroying|expending|discarding|sacrificing|giving up|using [up]"
        "|burning|shattering|breaking|consuming|surrendering|forfeiting|(handing|trading|turning|cashing) in"
        "|payment of|eating|drinking) <sums> [to do so] [<$each>] [<surcharge>]": lambda values, each, _: (
            tuple(Price(value, bool(each)) for value in values)
        ),
        "[but] [only] one at a time": (Do(Formula("@singly")),),
        "[but] [only] in (amounts|sums|lots|quantities) of (<comparison> [<counted>]|<number> <counted> or"
        " more)": lambda limit, _, least: (
            Require(compare(AMOUNT, limit or term("@x is at least {0}", least))),
        ),
        "[but] [only] in (multiples|lots|blocks|batches|bundles) of <number>"
        "|multiples of <number> only": lambda lot: (Require(term("@amount mod {0} is 0", lot)),),
        "[with $a] (minimum|min) [$sending] [of] <number> [<counted>] [$atatime]"
        "|[but] at least <number> [<counted>] $atatime": lambda least, _: (
            Require(term("@amount is at least {0}", least)),
        ),
        "(in|with) whole <counted> only|as (many|much) as they (like|want|wish|please)"
        "|in (any|whatever) (amount|amounts|quantity) [they (like|want|$has)]"
        "|cash (up front|only|on the <word>)": lambda *_: (Do(term("@mentions", Unit("self"))),),
        "[but] (not|never) <until>": lambda early: (Require(denial(early)),),
        "[but] only (to|from|against|on) <another>": lambda whom: whom.steps or None,
        "([but] (not|never|except)|any day except|but the <word> $is (closed|shut)) [on|at] <days>"
        " [when the $shop $is (closed|shut)]": lambda _, days: (Require(denial(days)),),
        "meaning <often>": same,
        "(in $a single|in any one|in one|per) <word>|at a time|in one go": lambda noun: (
            (Do(term("@no_unit", noun or "")),) if noun not in GAME_WORDS or noun == "go" else None
        ),
        "($if they have not|unless they have) done (so|this|it) (within|in|during) the (last|past|previous"
        "|preceding) <span>": lambda span: ration(ONE, lately(span)),
        "($if they have not|unless they have) [yet] done (so|this|it) [yet] <since>": lambda since: ration(
            ONE, since
        ),
        "($if they have (not|never)|unless they have) done (so|this|it) before": ration(ONE, EVER),
        "(consuming|using up|spending|destroying|which (uses up|consumes)) (the|those) (materials"
        "|ingredients)": (Do(Formula("@consumes")),),
        "(out of|from) their [own] <counted>|(paid|payable) by (the sender|them)": lambda _: (
            Do(term("@mentions", Unit("self"))),
        ),
        "[but] (it|this|that|doing so) cost~ [them] <sums>": lambda values: tuple(map(Price, values)),
        "by (paying|spending) <sums> to <who>": lambda values, who: changes("pay", values, who),
        "by (paying|spending) [for it] [in] <counted>": lambda unit: (UNPRICED, Do(term("@money", unit))),
        "by paying (its|the) [current] <title> in <counted>": lambda name, unit: (
            Price(Sum(balance(name, GAME.term), unit)),
        ),
        "(for free|free of charge|at no cost)": (Aside(),),
        "subject to <sum> [[which $is] (paid|payable|borne) by the (sender|giver|payer)] [and destroyed]"
        "|(plus|with) $a <share> $fee [on top]": lambda value, share: (
            Price(value or Sum(times(share, AMOUNT), IT)),
        ),
        "((who|which) pay~ [them]|where they fetch) <sums>"
        " (<$each> [<counted>]|(for each|$a) [<counted>])": lambda values, *_: tuple(
            Price(value, True) for value in values
        ),
        "(for|at) <resale>": lambda values: (
            (SALE, *(Price(each, True) for each in values)) if mentions(values, "@bought") else None
        ),
        "($if they have not|unless they have) <echoed> [it] (within|in|during) the"
        " (last|past|previous|preceding) <span>|[but] not within <span> of last doing [so]": lambda _, span: (
            ration(ONE, lately(span))
        ),
        "in (positive|whole|positive whole) amounts": (Do(term("@mentions", Unit("self"))),),
        "?(until|before) <dated>": lambda end: (Require(term("now is before {0}", end)),),
        "until <calendar>": _until,
        "$if (it|<store>) ($has|contain~) (that (many|much)|enough)"
        "|up to (the (number|amount) [that]|what|as (many|much) as) they $has": lambda _: (STRICT,),
    },
    "terms": {"<term>": same, "<terms> [and] <term>": joined},
    "within": {
        "<per>": same,
        "(of|in) (the|each|any|a) [calendar] <$period>"
        "|(that|the same|in (that|the same)) <$period>": lambda period: term("@since", period),
    },
}
