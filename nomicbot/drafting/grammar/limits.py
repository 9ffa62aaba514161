"""Within what: the fees, rations and conditions on any move, and who may make it."""

from dataclasses import replace

from nomicbot.drafting.grammar.occasions import LAST_MOVE
from nomicbot.drafting.grammar.steps import changes, joined, lately, ration
from nomicbot.drafting.meaning import (
    EVER,
    GAME,
    NEVER,
    ONE,
    STRICT,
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
    When,
    among,
    denial,
    term,
    walk,
)
from nomicbot.drafting.parser import Table, same


def quota(occasion: Occasion, *steps: Steps) -> Steps:
    """Limits on a move."""
    return (When(replace(occasion, theirs=True), joined(*steps), allowed=True),)


def forbid(occasion: Occasion, test: Formula | None = None) -> Steps:
    """The steps that refuse a move, always or when a test holds."""
    return (When(occasion, (Require(denial(test) if test else NEVER),)),)


def _on_terms(occasion: Occasion, terms: Steps) -> Steps | None:
    """ "Once for free" is no limit, and "by paying" is no loan."""
    kinds = {*map(type, terms)}
    return None if {Ration, Aside} <= kinds else quota(occasion, (STRICT,) * (Price in kinds), terms)


def _must_pay(values: tuple[Sum, ...], occasion: Occasion) -> Steps:
    return (When(occasion, (STRICT, *changes("pay", values))),)


LIMITS: Table = {
    "quota": {
        "?<number> [such] <word> <per>": lambda most, noun, since: quota(
            Occasion("recalled", noun), ration(most, since)
        ),
    },
    "permission": {
        "$may [only] <doing> <terms>": _on_terms,
        "($may [only] ($submit|$has|call|perform) [$nomore]|$is"
        " (limited|restricted) to|[only] get~ [only]|$is allowed [only|at most|up to]) <quota>": same,
        "$maynot ($submit|$has|call|perform) (more than|over) <quota>": same,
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
        "(must|have to) (wait|hang around|lurk) [for] [at least] <span> after <outset>"
        " (before [they [can|may]]|to) <doing>": lambda span, start, occasion: forbid(
            occasion, term("now is before {0} plus {1}", start, span)
        ),
        "$maynot <doing> (more than|more often than) <times> [<per>] [(nor|or) (if"
        "|when|while) <test>]": lambda occasion, most, since, test: quota(
            occasion, ration(most, since or EVER), (Require(denial(test)),) if test else ()
        ),
        "$maynot <doing> (if|when) (it|that|this|doing so) would (leave|make|take|put|bring) (them|their"
        " <unit>) (negative|below (zero|0)|in debt)": lambda occasion, _: (When(occasion, (STRICT,)),),
        "$maynot <doing> without (paying|spending) <sums> [to do so|<surcharge>]"
        "|(must|$may|have~ to|need~ to|shall) $pay <sums> [which $is (deducted|destroyed)]"
        " [in order] (to|before) <doing>": lambda occasion, values, _: _must_pay(values, occasion),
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
        "$maynot <doing> within <span> of ([submitting|making] their (previous|last) (one|$proposal)"
        "|the (last|previous) [one|time])"
        "|must wait [at least] <span> between <doing>": lambda occasion, span: quota(
            occasion, ration(ONE, lately(span))
        ),
        "$maynot <doing> (twice|again|more than once) <per>": lambda occasion, since: quota(
            occasion, ration(ONE, since)
        ),
        "($maynot|$is locked out of) <doing> [again] (for|until|within) [the next|another] <span> [(have|has)"
        " passed|afterwards"
        "|after that]": lambda occasion, span: (
            quota(occasion, ration(ONE, lately(span))) if occasion.kind == "recalled" else None
        ),
        "(must|have to|need~ to) wait [at least] <span> between"
        " [successful|successive] <word>": lambda span, noun: quota(
            Occasion("recalled", noun), ration(ONE, lately(span))
        ),
        "(must|have to|need~ to) (wait|rest) [for] [at least] <span> (before|until|to)"
        " [they [can|may]] <doing> [again]": lambda span, occasion: quota(
            occasion, ration(ONE, lately(span))
        ),
    },
    "clause": {
        "only <who> $may <doing>": lambda who, occasion: (
            When(replace(occasion, theirs=False), (Require(among(who)),)),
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
        "((after|when|once) [<one>] [have~]|having) <doing> <clause>": lambda _, occasion, steps: (
            steps
            if occasion.kind in ("recalled", "made")
            and any(isinstance(part, Ration) and not part.quiet for part in walk(steps))
            else None
        ),
        "?<often>": lambda often: quota(LAST_MOVE, often),
        "?[it|this] [only] (works|can be done) <often>|there $is $a <span> cooldown"
        "|(the|its) cooldown $is <span>": lambda often, span: quota(
            LAST_MOVE, often or ration(ONE, lately(span))
        ),
        "only (one $player|the first $player) $may <doing> <per>": lambda occasion, since: quota(
            occasion, (Ration(ONE, since, GAME.term, "anyone"),)
        ),
        "only (one|<number>) <counted> $is (awarded|given|earned|paid) <per>": lambda most, unit, since: (
            Do(term("@allowance", most or ONE, unit, since)),
        ),
        "(for|on|with) (each|every|any) [such] <word> <clause>": lambda noun, steps: (
            When(Occasion("recalled", noun, theirs=True), steps),
        ),
        "?(each|every|$a|the) <word> <mood> (,|and) <causings>": lambda noun, _, steps: (
            When(Occasion("recalled", noun, theirs=True), steps),
        ),
        "only (their|the|$any $player 's) first (one|$proposal|vote|$case|time) <within>"
        " (count~ [for this]|earn~ anything|$gets (paid|rewarded))": lambda since: (
            Ration(ONE, since, quiet=True),
        ),
        "(only|limit) one <word> <per>": lambda noun, since: quota(
            Occasion("recalled", noun), ration(ONE, since)
        ),
    },
}
