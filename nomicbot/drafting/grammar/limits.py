"""Within what: the fees, rations and conditions on any move, and who may make it."""

from dataclasses import replace

from nomicbot.drafting.grammar.amounts import THEIR_OPEN
from nomicbot.drafting.grammar.deeds import changes, joined
from nomicbot.drafting.grammar.lexicon import GAME_WORDS, MAKING
from nomicbot.drafting.grammar.moves import SOMEONE, allow, any_amount, further, giving, trading
from nomicbot.drafting.grammar.occasions import LAST_MOVE
from nomicbot.drafting.meaning import (
    AMOUNT,
    EVER,
    GAME,
    IT,
    NEVER,
    ONE,
    PLAYERS,
    STRICT,
    TARGET,
    THEY,
    UNPRICED,
    ZERO,
    Action,
    Aside,
    Do,
    Formula,
    If,
    Occasion,
    Price,
    Ration,
    Require,
    Shift,
    Steps,
    Subject,
    Sum,
    Unit,
    UnitFact,
    When,
    among,
    balance,
    compare,
    constant,
    denial,
    term,
    times,
    walk,
)
from nomicbot.drafting.parser import Table, same
from nomicbot.drafting.tokens import forms
from nomicbot.english.nouns import singular

_ACTIVE = {
    "given": "give",
    "transferred": "transfer",
    "sent": "send",
    "paid": "pay",
    "donated": "donate",
    "gifted": "gift",
    "passed": "pass",
}


def _ration(most: Formula | None, since: Formula) -> Steps:
    return (Ration(most or ONE, since),)


def _quota(occasion: Occasion, *steps: Steps) -> Steps:
    return (When(replace(occasion, theirs=True), joined(*steps), allowed=True),)


def _fewer(count: Formula, most: Formula) -> Steps:
    return _quota(Occasion("made"), (Require(term("{0} is less than {1}", count, most)),))


def _budget(verb: str, most: Formula, unit: Unit, since: Formula | None) -> Steps:
    step = Do(term("@budget", most, unit, since)) if since else Require(term("@amount is at most {0}", most))
    return _quota(Occasion("recalled", f"{verb} {unit.word}"), (step,))


def forbid(occasion: Occasion, test: Formula | None = None) -> Steps:
    """The steps that refuse a move, always or when a test holds."""
    return (When(occasion, (Require(denial(test) if test else NEVER),)),)


def _sold(steps: Steps) -> Unit | None:
    return next((part.unit for part in walk(steps) if isinstance(part, Shift) and part.implied), None)


def _so_far(occasion: Occasion, since: Formula) -> Formula:
    return term("@uses", since) if occasion.kind == "recalled" else term("@tally", occasion.kind, since)


def _must_pay(values: tuple[Sum, ...], occasion: Occasion) -> Steps:
    return (When(occasion, (STRICT, *changes("pay", values))),)


LIMITS: Table = {
    "per": {
        "(per|$any|in (a|any|any one|one|the same|a single|each|any single|any given)|during (a|each|any))"
        " [calendar|nomic] <$period>": lambda period: term("@since", period),
        "daily": term("@since", "day"),
        "weekly": term("@since", "week"),
        "monthly": term("@since", "month"),
        "(every|per|in any|within|in|each) <span> [period]": "now minus {0} plus 1 seconds",
        "(per|in the|during the|each|in a) [whole|entire] game|in (total|all|their lifetime)"
        "|per $player": EVER,
    },
    "times": {
        "once|one time|a single time": ONE,
        "twice": Formula("2"),
        "thrice": Formula("3"),
        "<number> times": same,
    },
    "often": {
        "[and|but] [only|at most|up to|(no|not) more than|$a maximum of] <times> [only|at most] <per>"
        " [at most]": _ration,
        "[and|but] (only once|once only|once|one time only) [per game]"
        "|as a (one-time|one-off) action": _ration(ONE, EVER),
        "[and|but] [only|at most|up to|(no|not) more than] <number> times": lambda most: _ration(most, EVER),
        "as $a <per> action": lambda since: _ration(ONE, since),
        "with $a <span> cooldown|with $a cooldown of <span>": lambda span: _ration(
            ONE, term("now minus {0} plus 1 seconds", span)
        ),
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
        "(for|at|(at|for) ($a|the) (cost|price) of|costing|which costs|in exchange for|with|using|from|out"
        " of) <sums> [<$each> [<counted>]]": lambda values, each, _: tuple(
            Price(value, bool(each)) for value in values
        ),
        "[by] (paying|spending|destroying|expending|discarding|sacrificing|giving up|using [up]|burning)"
        " <sums> [in their possession|to do so] [<$each>] [on top [of the amount"
        " [<word>]]]": lambda values, each, _: tuple(Price(value, bool(each)) for value in values),
        "[and|but] [only|at most|up to|(no|not) more than|$a maximum of|max|maximum|limit|limited to]"
        " <number> [<counted>] [in total|total|in all] <per>": lambda most, unit, since: (
            Do(term("@budget", most, unit, since)),
        ),
        "[and|but] (only|at most|up to|(no|not) more than|max) <number> [<counted>] (at a time|in one go|per"
        " <word>|in $a single <word>)": lambda most, _, __: (Require(term("@amount is at most {0}", most)),),
        "[but] only (to|from|against|on) <another>": lambda whom: whom.steps or None,
        "[but] (not|never) (to|from|against|on) <another>": lambda whom: (
            (Require(denial(whom.steps[0].test)),) if whom.steps else None
        ),
        "[but] (not|never) [to|from|on] themselves": (Do(term("@mentions", Unit("self"))),),
        "[but] (not|never) (someone 's|their|$a $player 's|anyone 's) last (<counted>|one)": lambda unit: (
            Require(term("{0} is more than 1", balance(unit or IT, TARGET.term))),
        ),
        "([but] (not|never|except)|but the <word> $is (closed|shut)) [on|at] <days>": lambda _, days: (
            Require(denial(days)),
        ),
        "meaning <often>": same,
        "(in $a single|in any one|in one|per) <word>|at a time|in one go": lambda noun: (
            (Do(term("@mentions", Unit("self"))),) if noun not in GAME_WORDS or noun == "go" else None
        ),
        "($if they have not|unless they have) done (so|this|it) (within|in|during) the (last|past|previous"
        "|preceding) <span>": lambda span: _ration(ONE, term("now minus {0} plus 1 seconds", span)),
        "($if they have not|unless they have) [yet] done (so|this|it) [yet] <since>": lambda since: _ration(
            ONE, since
        ),
        "($if they have (not|never)|unless they have) done (so|this|it) before": _ration(ONE, EVER),
        "(out of|from) their [own] <counted>|(paid|payable) by (the sender|them)": lambda _: (
            Do(term("@mentions", Unit("self"))),
        ),
        "[but] (it|this|that|doing so) cost~ [them] <sums>": lambda values: tuple(map(Price, values)),
        "by (paying|spending) <sums> to <who>": lambda values, who: changes("pay", values, who),
        "by paying (for it in|in) <counted>": lambda unit: (UNPRICED, Do(term("@money", unit))),
        "by paying (its|the) [current] <title> in <counted>": lambda name, unit: (
            Price(Sum(balance(name, GAME.term), unit)),
        ),
        "(for free|free of charge|at no cost)": (Aside(),),
        "subject to <sum> [[which $is] (paid|payable|borne) by the (sender|giver|payer)] [and destroyed]"
        "|(plus|with) $a <share> $fee [on top]": lambda value, share: (
            Price(value or Sum(times(share, AMOUNT), IT)),
        ),
    },
    "quota": {
        "<number> [new] ($proposal|$proposals) <per>": lambda most, since: _quota(
            Occasion("made"), _ration(most, since)
        ),
        "<number> ($case|cfjs|cases) <per>": lambda most, since: _quota(
            Occasion("called"), _ration(most, since)
        ),
        "<number> ($open ($proposal|$proposals)|($proposal|$proposals) [$open]) [at a time|at the same time"
        "|simultaneously|each]": lambda most: _fewer(THEIR_OPEN, most),
        "?<number> [such] <word> <per>": lambda most, noun, since: _quota(
            Occasion("recalled", noun), _ration(most, since)
        ),
    },
    "permission": {
        "$may [only] [<terms>] <action>"
        "|$is (entitled|allowed|permitted) <terms> to <action>": lambda terms, actions: allow(
            further(actions, terms or ())
        ),
        "$may [only] <doing> <terms>": lambda occasion, steps: _quota(occasion, steps),
        "($may [only] ($submit|have|call|perform) [only|at most|up to|no more than|$a maximum of]|$is"
        " (limited|restricted) to|[only] get~ [only]|$is allowed [only|at most|up to]) <quota>": same,
        "$maynot ($submit|have|call|perform) more than <quota>": same,
        "$may [only] <word> (at most|up to|no more than|$a maximum of|only) <number> <counted> [in total]"
        " (<per>|at a time|in one go)"
        "|$maynot <word> more than <number> <counted> [in total] [<per>|at a time|in one go]": _budget,
        "$maynot $gain more than <number> <counted> (by|from|through)"
        " <word> <per>": lambda most, unit, noun, since: _quota(
            Occasion("recalled", noun), (Do(term("@budget", most, unit, since, "gain")),)
        ),
        "$maynot $gain more than <number> <counted> (from|in) ($a|any)"
        " [single|one] award": lambda most, unit: (
            When(
                Occasion(
                    "gain",
                    test=term("{0} and amount is more than {1}", term("@unit", unit), most),
                    theirs=True,
                ),
                (Shift("lose", term("amount minus {0}", most), unit),),
            ),
        ),
        "$maynot <doing> [<proviso>]": forbid,
        "$maynot <doing> (more than|more often than) <times> [<per>]": lambda occasion, most, since: _quota(
            occasion, _ration(most, since or EVER)
        ),
        "$maynot <doing> (if|when) (it|that|this|doing so) would (leave|make|take|put|bring) (them|their"
        " <unit>) (negative|below (zero|0)|in debt)": lambda occasion, _: (When(occasion, (STRICT,)),),
        "$maynot <word> more [<counted>] than they $has": lambda verb, unit: (
            When(Occasion("recalled", verb, theirs=True), (STRICT,)),
        ),
        "$maynot <word> [<counted>] to themselves|$maynot <word> themselves": lambda verb, _: (
            Aside("target is not the player"),
        ),
        "$maynot <doing> without (paying|spending) <sums>"
        "|(must|$may) (pay|spend) <sums> [in order] to <doing>": lambda occasion, values: _must_pay(
            values, occasion
        ),
        "(pay~|spend~) <sums> [in order] to <doing>": lambda values, occasion: (
            When(occasion, changes("pay", values)),
        ),
        "(must have|need~ [to have]|must hold|require~) <having> [in order] to"
        " <doing>": lambda test, occasion: (When(occasion, (Require(test),)),),
        "$maynot win [the game]": (Do(Formula("@barred")),),
        "<permission> (and|but) [they] <permission2>": joined,
        "(must|need~ to|have to) <trait> [in order] (to|before) <doing>": lambda test, occasion: (
            When(occasion, (Require(test),)),
        ),
        "$is (not eligible|ineligible) [for (this|the) [$bonus]]"
        "|(do~|will) not (get|receive|earn) (this [$bonus]|it)": (
            If(Formula("yes"), (Do(Formula("@exempt")),), instead=True),
        ),
        "$maynot <doing> within <span> of (their (previous|last) (one|$proposal)|the (last|previous) [one"
        "|time])|must wait [at least] <span> between <doing>": lambda occasion, span: _quota(
            occasion, _ration(ONE, term("now minus {0} plus 1 seconds", span))
        ),
        "must wait [at least] <span> between $proposals": lambda span: _quota(
            Occasion("made"), _ration(ONE, term("now minus {0} plus 1 seconds", span))
        ),
        "$maynot <doing> (twice|again|more than once) <per>": lambda occasion, since: _quota(
            occasion, _ration(ONE, since)
        ),
        "$maynot <doing> [again] (for|until|within) <span> [(have|has) passed|afterwards"
        "|after that]": lambda occasion, span: (
            _quota(occasion, _ration(ONE, term("now minus {0} plus 1 seconds", span)))
            if occasion.kind == "recalled"
            else None
        ),
        "(must|have to|need~ to) wait [at least] <span> between [successful"
        "|successive] <word>": lambda span, noun: _quota(
            Occasion("recalled", noun), _ration(ONE, term("now minus {0} plus 1 seconds", span))
        ),
        "(must|have to|need~ to) wait [at least] <span> (before|until|to) [they [can|may]] <doing>"
        " [again]": lambda span, occasion: _quota(
            occasion, _ration(ONE, term("now minus {0} plus 1 seconds", span))
        ),
        "($maynot be|$is (immune to|safe from|protected from) [being]) <word> [from]": lambda verb: (
            When(Occasion("recalled", verb, theirs=True, they=TARGET.term), (Require(NEVER),)),
        ),
        "$maynot be <word> (more than <times>|twice) <per>": lambda verb, most, since: (
            When(
                Occasion("recalled", verb, theirs=True),
                (Ration(most or ONE, since, TARGET.term, "targeted"),),
            ),
        ),
        "$may [only] <$give> (at most|up to|no more than) <number> <counted>"
        " [in total] <per>": lambda verb, most, unit, since: allow(
            further(
                giving(verb.removesuffix(" away"), any_amount(unit), Action(SOMEONE)),
                (Do(term("@budget", most, unit, since)),),
            )
        ),
    },
    "terms": {"<term>": same, "<terms> <term>": joined},
    "clause": {
        "only <who> $may <doing>": lambda who, occasion: (
            When(replace(occasion, theirs=False), (Require(among(who)),)),
        ),
        "?only <who> <permission>": lambda who, steps: (
            (Subject(who, steps),)
            if all(isinstance(s, When) and s.occasion.kind == "move" for s in steps)
            else None
        ),
        "<doing> (cost~|require~|carry~) [them|the $player|$a $player|(its|the) $author] <sums> [each time]"
        "|it cost~ [them|$a $player] <sums> to <doing>"
        "|there $is <sums> (for|to|on) <doing>"
        "|the (cost|price|fee) (of|for|to) <doing> $is <sums>": lambda occasion, values: (
            When(occasion, tuple(map(Price, values))),
        ),
        "<doing> cost~ them <sums> even if (that|this|it) (put~|take~|leave~) them (below (zero|0)"
        "|negative)": lambda occasion, values: (When(occasion, changes("lose", values)),),
        "<doing> (earn~|give~|get~|grant~|win~|yield~|pay~|$is worth|net~) [them|the $player|$a"
        " $player] <sums>": lambda occasion, values: (When(occasion, changes("gain", values)),),
        "<doing> <limb>": lambda occasion, steps: (
            (When(occasion, steps),)
            if all(isinstance(step, Subject | Do) for step in steps)
            else steps
            if isinstance(steps[0], Aside)
            else None
        ),
        "<doing> $is free for <many>": lambda occasion, who: (
            (When(occasion, (If(who.test, (Do(Formula("@free")),)),)),)
            if who.test and who.term == PLAYERS.term
            else None
        ),
        "<whose> (first|1st) <counted> (of the|each|per|in $a) <$period> cost~ <sum> and each"
        " (further|additional|subsequent|later|extra) (<counted2>|one) [(that|the same) $period] cost~"
        " <number> [<counted3>] more than the (last|previous [one]|one"
        " before)": lambda who, unit, period, first, _, step, __: (
            Price(
                Sum(
                    term("{0} plus {1}", first.amount, times(step, term("@uses", term("@since", period)))),
                    first.unit,
                ),
                True,
                unit,
            ),
        ),
        "the (price|cost) (go~ back|reset~|return~) to <number> [<counted>] (the next|each|every|at the"
        " start of (each|the next)) <$period>": lambda first, _, period: (
            Aside(rf"{first.form} plus .*start of the {period}"),
        ),
        "<clause> (and|but) ([it] [will] (buy~|take~) (them|it|one) back|[they] ($may be sold|sell~) [back])"
        " (for|at) <sum> [each|apiece]": lambda steps, value: (
            (*steps, *allow(further(trading("sell", any_amount(steps[0].goods)), (Price(value, True),))))
            if isinstance(steps[0], Price) and steps[0].goods
            else None
        ),
        "(it|the $shop) [will] buy~ <counted> [back] (for|at) <sums> [each|apiece]"
        "|<counted> ($may be sold|sell~) [back] [to the $shop] (for|at) <sums>"
        " [each|apiece]": lambda unit, values: allow(
            further(trading("sell", any_amount(unit)), tuple(Price(value, True) for value in values))
        ),
        "the $shop $is [only] open [only] [on|at] <days> [only]"
        "|the $shop (opens only|only opens) [on|at] <days>": lambda days: (
            UnitFact("means", Unit("opening hours"), days),
        ),
        "(it|the $shop) sell~ <counted> (for|at) <sums> [each|apiece] [(but|and) [only] (has|have|stocks)"
        " [only] <number> [in stock]]": lambda unit, values, stock: (
            *(Price(value, True, unit) for value in values),
            *((When(LAST_MOVE, (Do(term("@stock", stock)),)),) if stock else ()),
        ),
        "there $is $a [new] $shop|the $shop $is open [for business]": (
            Aside('move "I .?(buy|sell|purchase)'),
        ),
        "(once|when) they $is gone they $is gone": (Aside('"sold"'),),
        "$this (cost~|require~) [them] <sums>"
        "|the (cost|price|fee) [of (doing so|this)] $is <sums>": lambda values: (
            When(LAST_MOVE, tuple(map(Price, values))),
        ),
        "the (cost|price|fee) $is <amount>": lambda amount: (
            When(LAST_MOVE, (Price(Sum(amount, Unit("$"))),)),
        ),
        "$this (earn~|give~|grant~|yield~) them <sums>": lambda values: (
            When(LAST_MOVE, changes("gain", values)),
        ),
        "?$this <limb>": lambda steps: (
            (When(LAST_MOVE, steps),)
            if all(isinstance(step, Subject | Do) for step in steps)
            else steps
            if isinstance(steps[0], Aside)
            else None
        ),
        "($this|<doing>) (use~ up|consume~|burn~) <sums>": lambda occasion, values: (
            When(occasion or LAST_MOVE, tuple(map(Price, values))),
        ),
        "(it|this|the <word>|each <word>|$a <word>) (contain~|consist~ of|include~|$is worth|yield~|come~"
        " with) <sums>": lambda noun, values: (
            When(Occasion("recalled", noun or "", theirs=True), changes("gain", values)),
        ),
        "only <number> [<counted>] (will|can|may) be (sold|bought) [in total]"
        "|only <number> <counted> $is (available|for sale)": lambda stock, _: (
            When(Occasion("recalled", "buy"), (Do(term("@stock", stock)),)),
        ),
        "(the|their|$any $player 's) first <counted> [[that] ($a $player|they) (buy~|purchase~|build~)]"
        " cost~ <sum> [and] (each|every) $further (<counted2>|one) cost~ <number> [<counted3>] more than the"
        " (last [one]|previous [one]|one before)": lambda unit, first, _, step, __: (
            Price(
                Sum(term("{0} plus {1}", first.amount, times(step, term("@uses", EVER))), first.unit),
                True,
                unit,
            ),
        ),
        "$this ($may|can only) [only] be (done|used|performed|taken) <terms>"
        "|$this $is (limited to|allowed) <terms>": lambda steps: _quota(LAST_MOVE, steps),
        "[$any] [new] ($proposal|$proposals) cost~ [them|(its|their|the) $author] <sums> [each]"
        " [to $submit]": lambda values: (When(Occasion("made"), tuple(map(Price, values))),),
        "[$any] (vote|votes) cost~ [the voter] <sums> [each]": lambda values: (
            When(Occasion("vote"), tuple(map(Price, values))),
        ),
        "[$any] ($case|cfjs) cost~ [(its|the) (caller|plaintiff)] <sums> [each] [to call]": lambda values: (
            When(Occasion("called"), tuple(map(Price, values))),
        ),
        "[$any|one] <counted> (cost~|$may be (bought|purchased) for|$is (sold|for sale|available) (for|at))"
        " <sums> [each|apiece] [to buy]"
        "|the (price|cost) of [$any|one] <counted> $is <sums>": lambda unit, values: tuple(
            Price(value, True, unit) for value in values
        ),
        "(no more than|at most|only|$a maximum of) <number> ($proposal|$proposals) $may be $open"
        " [at a time|at the same time|simultaneously]"
        "|there ($may be (at most|no more than|only|up to)|$may only be|$maynot be more than) <number>"
        " ($open ($proposal|$proposals)|($proposal|$proposals) $open) [at a time|at the"
        " same time]": lambda most: _fewer(Formula("the count of @open"), most),
        "[only|max|maximum|at most|no more than] <quota> [per $player|each]": same,
        "[only|max|maximum|at most|no more than] <number> ($proposal|$proposals) per"
        " $player <per>": lambda most, since: _quota(Occasion("made"), _ration(most, since)),
        "the limit $is <number> [instead]": lambda most: (
            If(Formula("yes"), (Ration(most, Formula("@same")),), instead=True),
        ),
        "the (amount|quantity|number) [<word>] (must|shall|have to) be <bounds>": lambda _, steps: _quota(
            LAST_MOVE, steps
        ),
        "the <word> (fail~|$is (refused|void|not allowed|invalid)) if <one> (do~ not have enough [<counted>]"
        "|can not (afford|cover) it)": lambda noun, _, unit: (When(Occasion("recalled", noun), (STRICT,)),),
        "(if they (can not (afford (it|to|this|that|the $fee)|pay [it|the $fee])|do not have enough"
        " [<counted>])|without (enough|<letter>) <counted>) they $maynot (<doing>|$submit it)"
        "|$any $player $who (can not (afford (it|to|this|that|the $fee)|pay [it|the $fee])|do~ not have"
        " enough [<counted>]) $maynot <doing>": lambda unit, letter, occasion: (
            When(occasion or LAST_MOVE, (STRICT,)),
        ),
        "after <doing> <clause>": lambda occasion, steps: (
            steps
            if occasion.kind in ("recalled", "made")
            and any(isinstance(part, Ration) and not part.quiet for part in walk(steps))
            else None
        ),
        "[$any] <counted> $may be <$given> (from one $player to another|between $players|to (any other"
        " $player|anyone [else]|another $player"
        "|other $players)|among $players)|<counted> $is (transferable|tradeable|tradable) [between"
        " $players]": lambda unit, verb: allow(
            giving(
                _ACTIVE.get((verb or "").partition(" ")[0], "(give|transfer)"),
                any_amount(unit),
                Action(SOMEONE),
            )
        ),
        "(each|every|$a|the) [such] <word> (cost~|carry~|incur~|attract~|$is subject to|have~) [<one>]"
        " <sums> [(paid|payable|borne) by the (sender|giver|payer)|to the sender] [(on top|in addition) [(of"
        "|to) (the (amount|sum) [<word2>]|that|what is <word2>"
        "|whatever is <word2>)]|extra|more]": lambda noun, who, values, _: (
            (When(Occasion("recalled", noun, theirs=True), tuple(map(Price, values))),)
            if not who or who.term.form in ("@actor", "@them", "@role")
            else None
        ),
        "(each|every|$a|the) <word> (give~|earn~|get~|grant~|net~) <who> <sums>": lambda noun, who, values: (
            When(
                Occasion("recalled", noun, theirs=True),
                (Subject(THEY if who.term.form == "@them" else who, changes("gain", values)),),
            ),
        ),
        "<doing> cost~ <one> <sums>": lambda occasion, who, values: (
            (When(occasion, tuple(map(Price, values))),)
            if occasion.they and occasion.kind == "recalled"
            else None
        ),
        "<doing> cost~ [them|the $player|$a $player] <sums> <shortfall>": lambda occasion, values, _: (
            When(occasion, tuple(Shift("lose", v.amount, v.unit, limit=ZERO) for v in values)),
        ),
        "<counted> $is <sums> [each|apiece]": lambda unit, values: (
            tuple(Price(value, True, unit) for value in values)
            if unit.word.endswith("s")
            and all(constant(v.amount) and v.unit != IT and not v.unit.single for v in values)
            else None
        ),
        "(the $shop|it) [only] (has|stocks) [only] <number> [<counted>|of them] [in stock|for sale|to sell"
        "|in total]|there $is only <number> [<counted>|of them] (in stock|for sale|available"
        "|to go around)|only <number> [<counted>] $may be (sold|bought) [in total]": lambda stock, _: (
            When(Occasion("recalled", "buy"), (Do(term("@stock", stock)),)),
        ),
        "(it|the $shop) ($is never restocking|never restocks|$is never restocked|(will|do~) (not|never)"
        " restock)": (Aside('"sold"'),),
        "the <word> buys and sells <counted>": lambda _, unit: (Aside('(?s)"I .?(buy|purchase).*"I sell'),),
        "(the $shop|it) ($is (closed|shut)|closes|do~ not (open|trade)) [on|at] <days>"
        "|no (trading|trades|sales) (on|at) <days>": lambda days: (
            When(Occasion("recalled", "priced"), (Require(denial(days)),)),
        ),
        "(max|maximum|limit|at most|only|no more than) <number> [<counted>] [each|per $player] <per>"
        " [each|per $player]": lambda most, unit, since: (
            When(LAST_MOVE, (Do(term("@budget", most, unit, since)),)),
        ),
        "?<often>": lambda often: _quota(LAST_MOVE, often),
        "(<whose>|the) first [<number>] <paid> [<within>] $is free": lambda _, many, occasion, since: (
            When(
                occasion,
                (
                    If(
                        term("{0} is less than {1}", _so_far(occasion, since or EVER), many or ONE),
                        (Do(Formula("@free")),),
                    ),
                ),
            ),
        ),
        "((each|every|any) $further <paid>|$further <paid>|(each|every|any) <paid> after (that|the first))"
        " [[that] they $submit] [<within>] cost~ [them] <sums> [each]": lambda occasion, since, values: (
            When(occasion, (If(None, tuple(map(Price, values))),)),
        ),
        "(each|every|any) <paid> [[that] (they|$a $player) $submit] (after|beyond) (the|their)"
        " (first [<number>]|<ordinal>) <within> cost~"
        " [them] <sums>": lambda occasion, many, place, since, values: (
            When(
                occasion,
                (
                    If(
                        term("{0} is at least {1}", _so_far(occasion, since), many or place or ONE),
                        tuple(map(Price, values)),
                    ),
                ),
            ),
        ),
        "[the] first ($player|one) to <action> <within> <deeds>"
        "|[the] first ($player|one) <within> to <action> <deeds>"
        "|whoever $is [the] first to <action> <within> <deeds>"
        "|<within> [the] first ($player|one) to <action> <deeds>": lambda actions, since, steps: allow(
            further(actions, (Ration(ONE, since, GAME.term, "first", quiet=True), *steps))
        ),
        "?[it|this] [only] (works|can be done) <often>|there $is $a <span> cooldown"
        "|(the|its) cooldown $is <span>": lambda often, span: _quota(
            LAST_MOVE, often or _ration(ONE, term("now minus {0} plus 1 seconds", span))
        ),
        "<doing> (earn~|give~|get~|grant~|win~|yield~|net~) them <sums>"
        " and <deed>": lambda occasion, values, more: (
            (When(occasion, changes("gain", values)), *more) if isinstance(more[0], Aside) else None
        ),
        "no <counted> no ($proposal|$proposals|vote|<word>)": lambda *_: (
            When(Occasion("recalled", "priced"), (STRICT,)),
        ),
        "only (one $player|the first $player) $may <doing> <per>": lambda occasion, since: _quota(
            occasion, (Ration(ONE, since, GAME.term, "anyone"),)
        ),
        "(the (price|cost)|it) (go~ up|rise~|increase~) by <number> [<counted>] (after|with) (each|every)"
        " (purchase|sale|one sold)|the (price|cost) (go~ up|rise~|increase~) by <number> [<counted>]"
        " (each|every) time [(one $is (bought|sold)|(anyone|someone) buys one)]": lambda step, _: (
            When(Occasion("recalled", "priced"), (Do(term("@dearer", step)),)),
        ),
        "<making> <counted> $cost <sums>": lambda verb, unit, values: allow(
            further(
                (
                    Action(
                        f"{verb} a {singular(unit.word)}",
                        (Shift("gain", ONE, replace(unit, single=True), implied=True),),
                    ),
                ),
                tuple(map(Price, values)),
            )
        ),
        "it $cost <sums> to <making> <counted>": lambda values, verb, unit: allow(
            further(
                (
                    Action(
                        f"{verb} a {singular(unit.word)}",
                        (Shift("gain", ONE, replace(unit, single=True), implied=True),),
                    ),
                ),
                tuple(map(Price, values)),
            )
        ),
        "<clause> (and|but) [they|it] $may be bought (for|at) <sum> [each|apiece]": lambda steps, value: (
            (*steps, Price(value, True, goods)) if (goods := _sold(steps)) else None
        ),
        "the (recipient|target|receiver) must be (a different|another) $player": (
            Aside("target is not the player"),
        ),
        "(it cost~ nothing|it $is free) to $submit their first $proposal <within>": lambda since: (
            When(
                Occasion("made"),
                (If(term("{0} is less than 1", term("@tally", "made", since)), (Do(Formula("@free")),)),),
            ),
        ),
        "only (one|<number>) <counted> $is (awarded|given|earned|paid) <per>": lambda most, unit, since: (
            Do(term("@allowance", most or ONE, unit, since)),
        ),
        "if (they|the (target|victim)) $has ($less|$less than (that|<number> [<counted>])) (they|the <word>)"
        " ($steal|get~) (what|whatever|all|everything) [that] (they|the (target|victim)) $has"
        " [instead]": lambda *_: (When(Occasion("recalled", "priced"), (Do(Formula("@short")),)),),
    },
    "making": {"<$makes> ($a|one)": lambda word: next(verb for verb in MAKING if word in forms(verb))},
    "paid": {
        "$proposal|$proposals": Occasion("made", theirs=True),
        "$case|cfjs": Occasion("called", theirs=True),
        "?<word>": lambda noun: Occasion("recalled", noun, theirs=True),
        "?one": LAST_MOVE,
    },
    "within": {
        "<per>": same,
        "(of|in) (the|each|any|a) <$period>|(that|the same|in (that|the same)) <$period>": lambda period: (
            term("@since", period)
        ),
    },
    "bounds": {
        "$a [positive] (whole number|integer)|positive": (Aside("amount is whole"),),
        "[$a [positive] (whole number|integer)] <comparison>": lambda limit: (
            Require(compare(AMOUNT, limit)),
        ),
        "(no|not) more than (<one> $has|their balance)": lambda _: (STRICT,),
        "<bounds> and <bounds2>": joined,
    },
}
