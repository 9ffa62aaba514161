"""Within what: the fees, rations and conditions on any move, and who may make it."""

from dataclasses import replace

from nomicbot.drafting.grammar.actions import SOMEONE, allow, any_amount, crafting, further, giving, trading
from nomicbot.drafting.grammar.deeds import changes, joined
from nomicbot.drafting.grammar.occasions import LAST_MOVE
from nomicbot.drafting.grammar.strings import keeping, ration
from nomicbot.drafting.meaning import (
    ACTOR,
    AMOUNT,
    EVER,
    GAME,
    NEVER,
    ONE,
    STRICT,
    TARGET,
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
    When,
    among,
    compare,
    denial,
    given,
    mentions,
    term,
    walk,
)
from nomicbot.drafting.parser import Table, same

_ACTIVE = {
    "given": "give",
    "transferred": "transfer",
    "sent": "send",
    "paid": "pay",
    "donated": "donate",
    "gifted": "gift",
    "passed": "pass",
}


def quota(occasion: Occasion, *steps: Steps) -> Steps:
    """Limits on a move."""
    return (When(replace(occasion, theirs=True), joined(*steps), allowed=True),)


def _budget(verb: str, most: Formula, unit: Unit, since: Formula | None) -> Steps:
    step = Do(term("@budget", most, unit, since)) if since else Require(term("@amount is at most {0}", most))
    return quota(Occasion("recalled", f"{verb} {unit.word}"), (step,))


def forbid(occasion: Occasion, test: Formula | None = None) -> Steps:
    """The steps that refuse a move, always or when a test holds."""
    return (When(occasion, (Require(denial(test) if test else NEVER),)),)


def _must_pay(values: tuple[Sum, ...], occasion: Occasion) -> Steps:
    return (When(occasion, (STRICT, *changes("pay", values))),)


LIMITS: Table = {
    "quota": {
        "?<number> [such] <word> <per>": lambda most, noun, since: quota(
            Occasion("recalled", noun), ration(most, since)
        ),
    },
    "permission": {
        "$may [only] [<terms>] <action>"
        "|$is (entitled|allowed|permitted) <terms> to <action>": lambda terms, actions: allow(
            further(actions, terms or ())
        ),
        "$may [only] <doing> <terms>": lambda occasion, steps: quota(occasion, steps),
        "($may [only] ($submit|$has|call|perform) [$nomore]|$is"
        " (limited|restricted) to|[only] get~ [only]|$is allowed [only|at most|up to]) <quota>": same,
        "$maynot ($submit|$has|call|perform) (more than|over) <quota>": same,
        "$may [only] <word> $nomore <number> <counted> [in total]"
        " (<per>|at a time|in one go)"
        "|$maynot <word> more than <number> <counted> [in total] (<per>|$atatime)": _budget,
        "$maynot $gain more than <number> <counted> (by|from|through)"
        " <word> <per>": lambda most, unit, noun, since: quota(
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
        "|(must|have to) (keep|retain) [at least] <sum>": lambda least: quota(LAST_MOVE, keeping(least)),
        "(must|have to) wait [at least] <span> after <outset> (before [they"
        " [can|may]]|to) <doing>": lambda span, start, occasion: forbid(
            occasion, term("now is before {0} plus {1}", start, span)
        ),
        "$maynot <doing> (more than|more often than) <times> [<per>] [(nor|or) (if"
        "|when|while) <test>]": lambda occasion, most, since, test: quota(
            occasion, ration(most, since or EVER), (Require(denial(test)),) if test else ()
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
        "|(must|$may|have~ to|need~ to|shall) $pay <sums> [which $is (deducted|destroyed)] [in order] (to"
        "|before) <doing>": lambda occasion, values: _must_pay(values, occasion),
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
        "<permission> (and|but) [they] <permission2>": joined,
        "(must|need~ to|have to) <trait> [in order] (to|before) <doing>": lambda test, occasion: (
            When(occasion, (Require(test),)),
        ),
        "$is (not eligible|ineligible|excluded) [for (this|the) [$bonus]]|do~ not (count|qualify)"
        "|(do~|will) not (get|receive|earn) (this [$bonus]|it)": (
            If(Formula("yes"), (Do(Formula("@exempt")),), instead=True),
        ),
        "$maynot <doing> within <span> of (their (previous|last) (one|$proposal)|the (last|previous) [one"
        "|time])|must wait [at least] <span> between <doing>": lambda occasion, span: quota(
            occasion, ration(ONE, term("now minus {0} plus 1 seconds", span))
        ),
        "$maynot <doing> (twice|again|more than once) <per>": lambda occasion, since: quota(
            occasion, ration(ONE, since)
        ),
        "($maynot|$is locked out of) <doing> [again] (for|until|within) [the next|another] <span> [(have|has)"
        " passed|afterwards"
        "|after that]": lambda occasion, span: (
            quota(occasion, ration(ONE, term("now minus {0} plus 1 seconds", span)))
            if occasion.kind in ("recalled", "made")
            else None
        ),
        "(must|have to|need~ to) wait [at least] <span> between"
        " [successful|successive] <word>": lambda span, noun: quota(
            Occasion("recalled", noun), ration(ONE, term("now minus {0} plus 1 seconds", span))
        ),
        "(must|have to|need~ to) wait [at least] <span> (before|until|to) [they [can|may]] <doing>"
        " [again]": lambda span, occasion: quota(
            occasion, ration(ONE, term("now minus {0} plus 1 seconds", span))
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
        "$may [only] <$give> (at most|up to|no more than) <number> <counted> [in"
        " total] <per> [in total]": lambda verb, most, unit, since: allow(
            further(
                giving(verb.removesuffix(" away"), any_amount(unit), Action(SOMEONE)),
                (Do(term("@budget", most, unit, since)),),
            )
        ),
        "$maynot <word> [from|to|with|at] the same ($player|victim|target|recipient|one) (more than <times>"
        "|twice|again) <per>|$maynot <word> [from|to|with|at] the same ($player|victim|target|recipient"
        "|one) (twice|again) (for|within) <span>": lambda verb, most, since, span: quota(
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
        "$maynot <$trade> more than <number> <counted> [each]": lambda verb, most, unit: _budget(
            verb, most, unit, EVER
        ),
        "$may <$trade> $nomore <number> <counted> <per> <terms>": lambda verb, most, unit, since, terms: (
            allow(
                further(
                    trading(verb, any_amount(unit)),
                    (
                        *(replace(t, each=True) if isinstance(t, Price) else t for t in terms),
                        Do(term("@budget", most, unit, since)),
                    ),
                )
            )
            if most == ONE or all(t.each for t in terms if isinstance(t, Price))
            else None
        ),
        "[$must] $pay <sums> to <making> <counted>": lambda values, verb, unit: crafting(verb, unit, values),
        "$is (immune|safe|protected|off limits)": (
            When(Occasion("recalled", theirs=True, they=TARGET.term), (Require(NEVER),)),
        ),
    },
    "clause": {
        "only <who> $may <doing>": lambda who, occasion: (
            When(replace(occasion, theirs=False), (Require(among(who)),)),
        ),
        "?only <who> <permission>": lambda who, steps: (
            (Subject(who, steps),)
            if all(isinstance(s, When) and s.occasion.kind == "move" for s in steps)
            else None
        ),
        "<doing> <limb>": lambda occasion, steps: (
            (When(occasion, steps),)
            if all(isinstance(step, Subject | Do) for step in steps)
            else steps
            if isinstance(steps[0], Aside)
            else None
        ),
        "?$this <limb>": lambda steps: (
            (When(LAST_MOVE, steps),)
            if all(isinstance(step, Subject | Do) for step in steps)
            else steps
            if isinstance(steps[0], Aside)
            else None
        ),
        "$this ($may|can only) [only] be (done|used|performed|taken) <terms>"
        "|$this $is (limited to|allowed|permitted|possible|available) <terms>": lambda steps: quota(
            LAST_MOVE, steps
        ),
        "[$nomore] <quota> [per $player|each]": same,
        "the limit $is <number> [instead]": lambda most: (
            If(Formula("yes"), (Ration(most, Formula("@same")),), instead=True),
        ),
        "the (amount|quantity|number) [<word>] (must|shall|have to) be <bounds>": lambda _, steps: quota(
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
        "(max|maximum|limit|at most|only|no more than) <number> [<counted>] [each|per $player] <per>"
        " [each|per $player]": lambda most, unit, since: (
            When(LAST_MOVE, (Do(term("@budget", most, unit, since)),)),
        ),
        "?<often>": lambda often: quota(LAST_MOVE, often),
        "[the] first ($player|one) to <action> <within> <deeds>"
        "|[the] first ($player|one) <within> to <action> <deeds>"
        "|whoever $is [the] first to <action> <within> <deeds>"
        "|<within> [the] first ($player|one) to <action> <deeds>": lambda actions, since, steps: allow(
            further(actions, (Ration(ONE, since, GAME.term, "first", quiet=True), *steps))
        ),
        "?[it|this] [only] (works|can be done) <often>|there $is $a <span> cooldown"
        "|(the|its) cooldown $is <span>": lambda often, span: quota(
            LAST_MOVE, often or ration(ONE, term("now minus {0} plus 1 seconds", span))
        ),
        "only (one $player|the first $player) $may <doing> <per>": lambda occasion, since: quota(
            occasion, (Ration(ONE, since, GAME.term, "anyone"),)
        ),
        "only (one|<number>) <counted> $is (awarded|given|earned|paid) <per>": lambda most, unit, since: (
            Do(term("@allowance", most or ONE, unit, since)),
        ),
        "($any|the) [single|one] <word> (must|shall|have to|$may only)"
        " be [of|for] <bounds>": lambda noun, steps: quota(Occasion("recalled", noun), steps),
        "($any|the) [single|one] <word> $maynot (exceed|be [of|for] more than) <sum>"
        "|the (maximum|largest) <word> $is <sum>": lambda noun, most: quota(
            Occasion("recalled", noun), (Require(term("@amount is at most {0}", most.amount)),)
        ),
        "the (minimum|smallest) <word> [allowed] $is <sum>": lambda noun, least: quota(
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
            quota(LAST_MOVE, whom.steps) if whom.steps else None
        ),
        "the (target|victim|recipient) (must|have~ to|need~ to) <trait>": lambda test: quota(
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
        "?(each|every|$a|the) <word> <mood> (,|and) <causings>": lambda noun, _, steps: (
            When(Occasion("recalled", noun, theirs=True), steps),
        ),
        "only (their|the|$any $player 's) first (one|$proposal|vote|$case|time) <within> (count~|earn~"
        " anything|$gets (paid|rewarded))": lambda since: (Ration(ONE, since, quiet=True),),
        "[the] (minimum|smallest) [amount|sum] [<word>] $is <sum>": lambda _, least: quota(
            LAST_MOVE, (Require(term("@amount is at least {0}", least.amount)),)
        ),
        "$nomore <number> <counted> $may be <word> [by (any one|$a"
        "|each) $player] <per>": lambda most, unit, verb, since: quota(
            LAST_MOVE, (Do(term("@budget", most, unit, since)),)
        ),
        "(only|limit) one <word> <per>": lambda noun, since: quota(
            Occasion("recalled", noun), ration(ONE, since)
        ),
        "[$any] <word> to <another> $void": lambda noun, whom: (
            forbid(Occasion("recalled", noun), whom.steps[0].test) if whom.steps else None
        ),
        "if <test> (the <counted> ($gone|$gets (spent|consumed|used up))|they $pay [the <counted>]) (but|and)"
        " (no <counted2> (change~ hands"
        "|move~|$gets (taken|stolen))|nothing $gets (taken|stolen)|[they] $gain nothing)": lambda test, *_: (
            Do(term("@foiled", test)),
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
