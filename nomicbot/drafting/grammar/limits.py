"""Within what: the fees, rations and conditions on any move, and who may make it."""

from dataclasses import replace

from nomicbot.drafting.grammar.amounts import THEIR_OPEN
from nomicbot.drafting.grammar.deeds import changes, instead, joined
from nomicbot.drafting.grammar.lexicon import GAME_WORDS, MACROS, MAKING
from nomicbot.drafting.grammar.moves import SOMEONE, allow, any_amount, exchanging, further, giving, trading
from nomicbot.drafting.grammar.occasions import LAST_MOVE
from nomicbot.drafting.meaning import (
    ACTOR,
    AMOUNT,
    EVER,
    GAME,
    IT,
    NEVER,
    ONE,
    PLAYERS,
    STRICT,
    TARGET,
    UNPRICED,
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
    Who,
    among,
    balance,
    compare,
    constant,
    denial,
    given,
    mentions,
    rounded,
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


def _keeping(least: Sum) -> Steps:
    return (Require(term("{0} minus @paid is at least {1}", balance(least.unit), least.amount)),)


def _dearer(step: Formula, count: Formula | None) -> Steps:
    return (When(Occasion("recalled", "priced"), (Do(term("@dearer", step, count)),)),)


def _cut(part: Formula, store: Who | None = None) -> Steps:
    """Some of what is sent never arrives."""
    return (
        When(
            Occasion("recalled", "transfer", theirs=True),
            (Subject(TARGET, (Shift("lose", part, Unit("<"), store),)),),
        ),
    )


def _sold(steps: Steps) -> Unit | None:
    return next((part.unit for part in walk(steps) if isinstance(part, Shift) and part.implied), None)


def _so_far(occasion: Occasion, since: Formula) -> Formula:
    return term("@uses", since) if occasion.kind == "recalled" else term("@tally", occasion.kind, since)


def _must_pay(values: tuple[Sum, ...], occasion: Occasion) -> Steps:
    return (When(occasion, (STRICT, *changes("pay", values))),)


LIMITS: Table = {
    "per": {
        "[per $player] (per|$any|(in|on|within|during) (a|any|any one|one|the same|a single|each|any"
        " single|any"
        " given|every)) [calendar|nomic|game|utc] <$period> [per $player|utc]": lambda period: term(
            "@since", period
        ),
        "daily": term("@since", "day"),
        "weekly": term("@since", "week"),
        "monthly": term("@since", "month"),
        "(every|per|in any|within|within any|in|each|in a|in every|during any|in any (period|span) of)"
        " [rolling] <span> [period|window]": "now minus {0} plus 1 seconds",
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
        "[and|but] [$nomore] <times> [only|at most] <per> [at most]": _ration,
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
        "(for|at|(at|for) ($a|the) $fee of|costing|which costs|in exchange for|with|using|from|out of"
        "|(for|at) ($a|the) rate of|in return for) <sums> [<$each> [<counted>]"
        "|(the|$a|for each) <counted>] [<surcharge>]": lambda values, each, unit, _: tuple(
            Price(value, bool(each or unit)) for value in values
        ),
        "[by|on|after] (paying|spending|destroying|expending|discarding|sacrificing|giving up|using [up]"
        "|burning|shattering|breaking|consuming|surrendering|forfeiting|(handing|trading|turning|cashing) in"
        "|payment of|eating|drinking) <sums> [to do so] [<$each>] [<surcharge>]": lambda values, each, _: (
            tuple(Price(value, bool(each)) for value in values)
        ),
        "[and|but] [$nomore] <number> [<counted>] [in total|total|in all] <per>": lambda most, unit, since: (
            Do(term("@budget", most, unit, since)),
        ),
        "[and|but] $nomore <sum> $atatime [at most]|[but] <sum> $atatime at most": lambda most: (
            Require(term("@amount is at most {0}", most.amount)),
        ),
        "[but] [only] one at a time": (Do(Formula("@singly")),),
        "[but] [only] in (amounts|sums|lots|quantities) of (<comparison> [<counted>]|<number> <counted> or"
        " more)": lambda limit, _, least: (
            Require(compare(AMOUNT, limit or term("@x is at least {0}", least))),
        ),
        "[but] [only] in (multiples|blocks|batches|bundles) of <number>"
        "|multiples of <number> only": lambda lot: (Require(term("@amount mod {0} is 0", lot)),),
        "[with $a] (minimum|min) [of] <number> [<counted>] [$atatime]"
        "|[but] at least <number> [<counted>] $atatime": lambda least, _: (
            Require(term("@amount is at least {0}", least)),
        ),
        "(but [they] (must|have to)|$if they) (keep~|retain~|$has) [at least] <sum> (left|left over"
        "|afterwards|left afterwards|remaining)|(but [they] (must|have to)|$if they) (keep~"
        "|retain~) [at least] <sum>": _keeping,
        "(in|with) whole <counted> only|as (many|much) as they (like|want|wish|please)"
        "|in (any|whatever) (amount|amounts|quantity) [they (like|want|$has)]"
        "|cash (up front|only|on the <word>)": lambda *_: (Do(term("@mentions", Unit("self"))),),
        "[but] (not|never) <until>": lambda early: (Require(denial(early)),),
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
        "(consuming|using up|spending|destroying) (the|those) (materials|ingredients)": (
            Do(Formula("@consumes")),
        ),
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
        "<number> [new] ($proposal|$proposals|submissions) [each] <per>": lambda most, since: _quota(
            Occasion("made"), _ration(most, since)
        ),
        "<number> ($case|cfjs|cases) <per>": lambda most, since: _quota(
            Occasion("called"), _ration(most, since)
        ),
        "<number> ($open ($proposal|$proposals)|($proposal|$proposals) [$open]) [at a time|at the same time"
        "|simultaneously|each|per $player]": lambda most: _fewer(THEIR_OPEN, most),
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
        "($may [only] ($submit|$has|call|perform) [$nomore]|$is"
        " (limited|restricted) to|[only] get~ [only]|$is allowed [only|at most|up to]) <quota>": same,
        "$maynot ($submit|$has|call|perform) (more than|over) <quota>": same,
        "$may [only] <word> $nomore <number> <counted> [in total]"
        " (<per>|at a time|in one go)"
        "|$maynot <word> more than <number> <counted> [in total] (<per>|$atatime)": _budget,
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
        "$maynot <doing> [<proviso>|<until>]": lambda occasion, a, b: forbid(occasion, a or b),
        "?$maynot <doing> (or|nor) <doing2>": lambda a, b: (
            forbid(a) + forbid(b) if "recalled" not in (a.kind, b.kind) else None
        ),
        "$maynot <doing> without (it|them|doing so|paying [it])": lambda occasion: (
            When(occasion, (STRICT,)),
        ),
        "(must|have to) (keep|retain|$has) [at least] <sum> (left|left over|afterwards|remaining)"
        "|(must|have to) (keep|retain) [at least] <sum>": lambda least: _quota(LAST_MOVE, _keeping(least)),
        "(must|have to) wait [at least] <span> after <outset>"
        " (before|to) <doing>": lambda span, start, occasion: forbid(
            occasion, term("now is before {0} plus {1}", start, span)
        ),
        "$maynot <doing> (more than|more often than) <times> [<per>] [(nor|or) (if"
        "|when|while) <test>]": lambda occasion, most, since, test: _quota(
            occasion, _ration(most, since or EVER), (Require(denial(test)),) if test else ()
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
        "|(must|$may|have~ to|need~ to|shall) $pay <sums> [in order]"
        " (to|before) <doing>": lambda occasion, values: _must_pay(values, occasion),
        "?$pay <sums> [in order] to <doing>": lambda values, occasion: (
            When(occasion, changes("pay", values)),
        ),
        "[<$must>] ($give|put~) <sums> (to|in|into) <who>"
        " [in order] to <doing>": lambda must, values, who, occasion: (
            (When(occasion, (STRICT,) * bool(must) + changes("pay", values, who)),)
            if not (must and who.many)
            else None
        ),
        "(must have|need~ [to have]|must hold|require~) <having> [in order] to"
        " <doing>": lambda test, occasion: (When(occasion, (Require(test),)),),
        "$maynot win [the game]": (Do(Formula("@barred")),),
        "<permission> (and|but) [they] <permission2>": joined,
        "(must|need~ to|have to) <trait> [in order] (to|before) <doing>": lambda test, occasion: (
            When(occasion, (Require(test),)),
        ),
        "$is (not eligible|ineligible|excluded) [for (this|the) [$bonus]]|do~ not (count|qualify)"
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
        "($maynot|$is locked out of) <doing> [again] (for|until|within) [the next|another] <span> [(have|has)"
        " passed|afterwards"
        "|after that]": lambda occasion, span: (
            _quota(occasion, _ration(ONE, term("now minus {0} plus 1 seconds", span)))
            if occasion.kind in ("recalled", "made")
            else None
        ),
        "(must|have to|need~ to) wait [at least] <span> between"
        " [successful|successive] <word>": lambda span, noun: _quota(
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
        "$maynot <word> [from|to|with|at] the same ($player|victim|target|recipient|one) (more than <times>"
        "|twice|again) <per>|$maynot <word> [from|to|with|at] the same ($player|victim|target|recipient"
        "|one) (twice|again) (for|within) <span>": lambda verb, most, since, span: _quota(
            Occasion("recalled", verb),
            (
                Ration(
                    most or ONE,
                    since or term("now minus {0} plus 1 seconds", span),
                    TARGET.term,
                    "{the player}",
                ),
            ),
        ),
        "$may [only] be <word> [from] <often>": lambda verb, often: (
            When(
                Occasion("recalled", verb, theirs=True),
                (replace(often[0], holder=TARGET.term, name="targeted"),),
            ),
        ),
        "$maynot <word> another [one]": lambda verb: forbid(Occasion("recalled", verb, theirs=True)),
        "$may $has as many ($open $proposals|$proposals $open) as (<total>"
        "|they $has <counted>)": lambda most, unit: _fewer(THEIR_OPEN, most or balance(unit)),
        "$maynot <$trade> more than <number> <counted> [each]": lambda verb, most, unit: _budget(
            verb, most, unit, EVER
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
        "there $is <sums> (for|to|on) (<doing>|<happening>)|[the|$a] $fee (of|for|to) (<doing>|<happening>)"
        " $is <sums>|<sums> $gets (charged|payable|levied|due) (for"
        "|on) (<doing>|<happening>)": lambda values, a, b: (When(a or b, tuple(map(Price, values))),),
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
        "<counted> ($may be sold|sell~) [back] [to the $shop] (for|at) <sums>"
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
        "the (cost|price|fee) [of (doing so|this)] $is <sums>": lambda values: (
            When(LAST_MOVE, tuple(map(Price, values))),
        ),
        "the (cost|price|fee) $is <amount>": lambda amount: (
            When(LAST_MOVE, (Price(Sum(amount, Unit("$"))),)),
        ),
        "?$this <limb>": lambda steps: (
            (When(LAST_MOVE, steps),)
            if all(isinstance(step, Subject | Do) for step in steps)
            else steps
            if isinstance(steps[0], Aside)
            else None
        ),
        "(it|this|the <word>|each <word>|$a <word>) (contain~|consist~ of|include~|$is worth|yield~|come~"
        " with) <sums>": lambda noun, values: (
            When(Occasion("recalled", noun or "", theirs=True), changes("gain", values)),
        ),
        "only <number> [<counted>] (will|can|may) be (sold|bought) [in total]"
        "|only <number> <counted> $is (available|for sale)": lambda stock, _: (
            When(Occasion("recalled", "buy"), (Do(term("@stock", stock)),)),
        ),
        "$this ($may|can only) [only] be (done|used|performed|taken) <terms>"
        "|$this $is (limited to|allowed) <terms>": lambda steps: _quota(LAST_MOVE, steps),
        "[$any|one] <counted> (cost~|$may be (bought|purchased) for|$is (sold|for sale|available) (for|at))"
        " <sums> [each|apiece|(the|per|$a) <word>] [to buy]|the (price|cost) of [$any|one] <counted> $is"
        " <sums>": lambda unit, values, _: tuple(Price(value, True, unit) for value in values),
        "(no more than|at most|only|$a maximum of) <number> ($proposal|$proposals) $may be $open"
        " [at a time|at the same time|simultaneously]"
        "|there ($may be (at most|no more than|only|up to)|$may only be|$maynot be more than) <number>"
        " ($open ($proposal|$proposals)|($proposal|$proposals) $open) [at a time|at the"
        " same time]": lambda most: _fewer(Formula("the count of @open"), most),
        "[$nomore] <quota> [per $player|each]": same,
        "[$nomore] <number> ($proposal|$proposals) per $player <per>": lambda most, since: _quota(
            Occasion("made"), _ration(most, since)
        ),
        "the limit $is <number> [instead]": lambda most: (
            If(Formula("yes"), (Ration(most, Formula("@same")),), instead=True),
        ),
        "the (amount|quantity|number) [<word>] (must|shall|have to) be <bounds>": lambda _, steps: _quota(
            LAST_MOVE, steps
        ),
        "(after|when|once) [<one>] [have~] <doing> <clause>": lambda _, occasion, steps: (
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
        "((each|every|any) $further <paid>|$further <paid>|(each|every|any) <paid> after (that|the first"
        "|those)|(after that|thereafter) (each|every) <paid>)"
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
        "only (one $player|the first $player) $may <doing> <per>": lambda occasion, since: _quota(
            occasion, (Ration(ONE, since, GAME.term, "anyone"),)
        ),
        "(the (price|cost)|it) $rise by <number> [<counted>] ((after|with|for) (each|every) (purchase|sale"
        "|one (sold|bought))|(each|every) time [one $is (bought|sold)"
        "|(anyone|someone) buys one]|after each)": lambda step, _: _dearer(step, None),
        "the first <counted> (sold|bought) cost~ <sum> and (each|every) [$further] (<counted2>|one) [sold"
        "|bought] [after (that|the first)] cost~ <number> [<counted3>] more than the (last|previous"
        "|one before) [one|it]": lambda unit, first, _, step, __: (
            Price(first, True, unit),
            *_dearer(step, None),
        ),
        "(the (price|cost)|it) $rise by <number> [<counted>] (for (each"
        "|every)|per) <things>": lambda step, _, count: _dearer(step, count),
        "(each|every) ($further (<counted>|one|purchase)|(<counted>|one) after (that|the first)) [[that]"
        " (they|$a $player|that $player) (buy~"
        "|purchase~|build~)] [<within>] cost~ [them] <number> [<counted2>] more than (the|their|that $player"
        " 's) (last|previous|one before) [one] [did]": lambda _, since, step, __: _dearer(
            step, term("@uses", since or EVER)
        ),
        "(the|<whose>) first <counted> [[that] ($a $player|they) (buy~|purchase~|build~)] [<within>] cost~"
        " <sum>": lambda _, unit, since, first: (
            Price(first, True, unit),
            Aside(r"charge \([0-9]+ plus "),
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
        "<share> of (every|each|any|the) <sent> [<word>] [<rounding>] ($gone|$gets (withheld|taken|kept"
        "|deducted|retained|skimmed [off]|lost|drunk|stolen|spilled|spilt)) [(by|in|as|to|on"
        "|at) <colour>] [and $gone|and (destroyed|lost"
        "|burned)] [<rounding2>]|the <colour> (retain~|keep~|take~|withhold~|skim~) <share> of (every|each"
        "|any|the) <sent> [<word>] [<rounding>] [as <colour2>]": lambda share, _, __, a, ___, b, ____: _cut(
            rounded(times(share, AMOUNT), a or b)
        ),
        "<share> of (every|each|any|the) <$sending> [<word>] [<rounding>] (go~|$gets (paid|diverted)) (to"
        "|into) <store>": lambda share, _, __, rounding, store: _cut(
            rounded(times(share, AMOUNT), rounding), store
        ),
        "the (recipient|receiver|other $player|target) [only] $gain [only] <share> [of (it|them|that|the"
        " (amount|sum|<counted>) [<word>]|what ($is|the (sender|giver)) <word>)] [<rounding>]|only <share>"
        " [of (it|them|the (amount|sum|<counted>) [<word>])] [<rounding>]"
        " (arrive~|get~ through)": lambda share, _, __, rounding: _cut(
            term("@amount minus {0}", rounded(times(share, AMOUNT), rounding))
        ),
        "the (recipient|receiver|other $player|target) $gain <number> [<counted>] (fewer|less) [than ($is"
        "|they|themselves) <word>]": lambda number, *_: _cut(number),
        "(the (recipient|receiver|other $player|target) $gain (the (rest|remainder|balance)|what $is left))"
        "|the (rest|remainder) ($gone|go~ to the recipient|$is lost to the <colour>)": lambda _: (
            Aside("(?s)transfer .*take "),
        ),
        "($any|the) [single|one] <word> (must|shall|have to|$may only)"
        " be [of|for] <bounds>": lambda noun, steps: _quota(Occasion("recalled", noun), steps),
        "($any|the) [single|one] <word> $maynot (exceed|be [of|for] more than) <sum>"
        "|the (maximum|largest) <word> $is <sum>": lambda noun, most: _quota(
            Occasion("recalled", noun), (Require(term("@amount is at most {0}", most.amount)),)
        ),
        "the (minimum|smallest) <word> [allowed] $is <sum>": lambda noun, least: _quota(
            Occasion("recalled", noun), (Require(term("@amount is at least {0}", least.amount)),)
        ),
        "[$any] <word> of <comparison> [<counted>] [at (one|a) time] $void": lambda noun, limit, _: forbid(
            Occasion("recalled", noun), compare(AMOUNT, limit)
        ),
        "[$this|the <word>|$a <word>] $void (if|when) <test>": lambda noun, test: forbid(
            Occasion("recalled", noun or ""),
            given("they", Formula("@either"), test) if mentions(test, "@they") else test,
        ),
        "[$this|the <word>] $void (on|against) <another>": lambda noun, whom: (
            forbid(Occasion("recalled", noun or ""), whom.steps[0].test) if whom.steps else None
        ),
        "(it|the (target|victim|recipient)) (must|have~ to) be <another>": lambda whom: (
            _quota(LAST_MOVE, whom.steps) if whom.steps else None
        ),
        "the (target|victim|recipient) (must|have~ to|need~ to) <trait>": lambda test: _quota(
            LAST_MOVE, (Require(given("they", TARGET.term, given("them", ACTOR.term, test))),)
        ),
        "<having> (protect~|shield~) (them|themselves|$a $player|its (owner|holder)) (from|against) [being]"
        " <word>|(having|owning|holding) <having> (protect~|shield~) (them|themselves|$a $player) (from"
        "|against) [being] <word>": lambda test, verb: forbid(
            Occasion("recalled", verb), given("they", TARGET.term, test)
        ),
        "(for|on|with) (each|every|any) [such] <word> <clause>": lambda noun, steps: (
            When(Occasion("recalled", noun, theirs=True), steps),
        ),
        "<sums> $gets (charged|billed) to the (sender|giver|payer) [(for|on|on top of) (each|every) <word>]"
        " [<surcharge>]": lambda values, noun, _: (
            When(Occasion("recalled", noun or "", theirs=True), tuple(map(Price, values))),
        ),
        "(the|this) $fee $gets waived for <many>|<many> (pay~ no $fee|$is exempt from (the|this) $fee"
        "|propose~ for free)": lambda who: (If(among(who), instead((Do(Formula("@exempt")),))),),
        "<goods> (buy~ [them|themselves]|get~ (them|themselves)) <goods2>": lambda old, new: (
            allow(exchanging("(trade|exchange|swap|cash in)", old, new))
            if constant(old[0].amount) and constant(new[0].amount)
            else None
        ),
        "(it|the $shop|<colour>) (sell~|offer~|stock~|do~) <offers>": lambda _, offers: offers,
        "(it|the $shop|<colour>) (buy~|take~|redeem~|purchase~) [any (number|amount) of] <counted> [back]"
        " [from ($a|any) $player|from $players] (for|at) <sums> [each|apiece|(per|$a)"
        " <counted2>] [<terms>]": lambda _, unit, values, __, terms: allow(
            further(
                trading("sell", any_amount(unit)),
                (*(Price(value, True) for value in values), *(terms or ())),
            )
        ),
        "(the $shop|<colour>) have~ [exactly|only|just] <number> <counted> (for sale|in stock) (at|for)"
        " <sums>"
        " [each|apiece]|there $is [exactly|only|just] <number> <counted> (for sale|in stock|available)"
        " (at|for)"
        " <sums> [each|apiece]": lambda _, stock, unit, values: (
            *(Price(value, True, unit) for value in values),
            When(LAST_MOVE, (Do(term("@stock", stock)),)),
        ),
        "<number> [<counted>] (in|out of|of) (every|each) <number2> [<counted2>] [<word>] ($gone|$gets"
        " (withheld|taken|lost)) [(by|in|as|to|on) <colour>] [and"
        " (destroyed|lost|burned)]": lambda many, _, lot, *__: _cut(
            times(many, term("(@amount divided by {0} rounded down)", lot))
        ),
        "(the $shop|<colour>) (have~|stock~) [exactly|only] <number> <counted>"
        " [in stock|for sale]": lambda shop, stock, unit: (
            (When(Occasion("recalled", "buy"), (Do(term("@stock", stock)), Do(term("@mentions", unit)))),)
            if not shop or shop.split()[-1] in MACROS["shop"].split("|")
            else None
        ),
        "?(each|every|$a|the) <word> <mood> (,|and) <causings>": lambda noun, _, steps: (
            When(Occasion("recalled", noun, theirs=True), steps),
        ),
        "only (their|the|$any $player 's) first (one|$proposal|vote|$case|time) <within> (count~|earn~"
        " anything|$gets (paid|rewarded))": lambda since: (Ration(ONE, since, quiet=True),),
        "?(cost~|take~) <sums> [per <word>|each time]": lambda values, _: (
            When(LAST_MOVE, tuple(map(Price, values))),
        ),
        "$this $is (permitted|allowed|possible|available) <terms>": lambda steps: _quota(LAST_MOVE, steps),
        "for (each|every) <counted> [so] sold [the <counted2> $gone and] (they|the"
        " seller) $gain <sums>": lambda _, __, values: (
            When(Occasion("recalled", "sell"), tuple(Price(value, True) for value in values)),
        ),
        "there $is (only|exactly|a total of) <number> <counted> [in the (world|game)|in (existence|all|total"
        "|stock)|to be had|available] [and (both|all|they) [of them] (begin~|start~|$is) (in|at"
        "|with) <colour>]|only <number> <counted> (exist~|will"
        " [ever] (exist|be made))": lambda stock, unit, _: (
            When(Occasion("recalled", "buy"), (Do(term("@stock", stock)), Do(term("@mentions", unit)))),
        ),
        "[the] (minimum|smallest) [amount|sum] [<word>] $is <sum>": lambda _, least: _quota(
            LAST_MOVE, (Require(term("@amount is at least {0}", least.amount)),)
        ),
        "$nomore <number> <counted> $may be <word> [by (any one|$a"
        "|each) $player] <per>": lambda most, unit, verb, since: _quota(
            LAST_MOVE, (Do(term("@budget", most, unit, since)),)
        ),
        "(only|limit) one <word> <per>": lambda noun, since: _quota(
            Occasion("recalled", noun), _ration(ONE, since)
        ),
        "<sum> (of|from) (every|each|any) <sent> ($gone|$gets (withheld|taken|kept|deducted|lost)) [as $a"
        " $fee|(by|in|as|to|on|at) <colour>]": lambda part, *_: (
            _cut(part.amount) if constant(part.amount) else None
        ),
        "[$any] <word> to <another> $void": lambda noun, whom: (
            forbid(Occasion("recalled", noun), whom.steps[0].test) if whom.steps else None
        ),
    },
    "making": {"<$makes> ($a|one)": lambda word: next(verb for verb in MAKING if word in forms(verb))},
    "sent": {"$sending|shipment|consignment|wire|cargo": True, "?<counted>": lambda _: True},
    "offers": {
        "[<$a>] <counted> (for|at) <sums> [each|apiece]": lambda one, unit, values: tuple(
            Price(value, True, replace(unit, single=bool(one))) for value in values
        ),
        "<offers> (,|and) <offers2>": joined,
    },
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
        "[$a [positive] (whole number|integer)] <comparison> [<counted>] [inclusive]": lambda limit, _: (
            Require(compare(AMOUNT, limit)),
        ),
        "(no|not) ($more than|exceeding) (<one> $has|<whose> balance)": lambda *_: (STRICT,),
        "<bounds> [and] <bounds2>": joined,
    },
}
