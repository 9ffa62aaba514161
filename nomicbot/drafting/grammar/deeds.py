"""What happens: gaining, losing, paying, stealing, resetting and winning, and what holdings are like."""

import re
from dataclasses import replace
from typing import Any

from nomicbot.drafting.grammar.steps import (
    as_far_as_it_goes,
    changes,
    existing,
    instead,
    into_stock,
    kept,
    of_unit,
    stopped,
    swapped,
)
from nomicbot.drafting.meaning import (
    IT,
    LAST_STORE,
    ONE,
    POINTS,
    THEY,
    WIN,
    ZERO,
    Aside,
    Do,
    Formula,
    Shift,
    Steps,
    Subject,
    Sum,
    Unit,
    UnitFact,
    When,
    Who,
    balance,
    constant,
    mentions,
    rewrite,
    rounded,
    term,
    times,
    walk,
)
from nomicbot.drafting.parser import Table, same


def _taken(values: tuple[Sum, ...]) -> Steps | None:
    """ "Half of the victim's coins" says from whom they are taken."""
    holders = [
        part.parts[0]
        for part in walk(values)
        if isinstance(part, Formula) and part.form in ("@balance", "@from")
    ]
    return (
        changes("gain", values, Who(holders[0]))
        if len(set(holders)) == 1 and holders[0] != THEY.term
        else None
    )


def _holdings(sort: Any, values: tuple[Sum, ...]) -> Steps:
    return tuple(UnitFact(sort, value.unit, value.amount) for value in values)


def _is_a_start(steps: Steps) -> bool:
    return len(steps) == 1 and isinstance(steps[0], UnitFact) and steps[0].sort == "start"


def _embellished(steps: Steps, ways: str, earned: bool = False) -> Steps | None:
    """A change of one of these kinds, with colour after it."""
    last = steps[-1]
    if isinstance(last, UnitFact):
        return steps if last.sort == "start" and "gain" in ways else None
    fits = isinstance(last, Shift) and last.how in ways
    return (
        (*steps[:-1], replace(last, earned=earned or last.earned))
        if fits and isinstance(last, Shift)
        else None
    )


DEEDS: Table = {
    # What "they" do, or have done to them.
    "deed": {
        "$gain <sums> [from <who>]": lambda values, other: changes("gain", values, other),
        "$lose <sums> [to <who>]": lambda values, other: changes("lose", values, other),
        "$pay <sums>": lambda values: changes("pay", values),
        "($give|$pay|owe~) <sums> [on|over] (to|into|unto) <who>": lambda values, other: changes(
            "pay", values, other
        ),
        "($give [unto]|owe~) <who> <sums>": lambda other, values: changes("pay", values, other),
        "(put~|place~|add~) <sums> (in|into|to) <store>": lambda values, other: changes("pay", values, other),
        "$steal <sums> (from|off|off of) <who>": lambda values, other: changes("gain", values, other),
        "?$steal <sums>": _taken,
        "??(steal~|take~) <sums>": lambda values: changes("gain", values, Who(Formula("@target"))),
        "(incur~|suffer~|take~) $a (penalty|fine|loss) of <sums>"
        "|(incur~|suffer~|take~) $a <sums> (penalty|fine)": lambda values: changes("lose", values),
        "$gain (nothing|none|no <counted>|no $bonus) [for (it|$the $proposal)|that $period]"
        "|$lose (nothing|none)|($pay|owe~) (nothing|none|no $fee)"
        "|(do~|will) not ($gain|lose|pay|have to pay) (any|anything|one|it|them)": lambda _: instead(
            (Do(Formula("@exempt")),)
        ),
        "$lose (them all|it all|everything|all of (them|it)|the lot)": (Shift("set", ZERO, IT),),
        "<adjusting>": same,
        "have~ <sum> (deducted|subtracted|removed|taken) from <stock>": lambda value, stock: into_stock(
            "lose", value, stock
        ),
        "have~ <sum> added to <stock>": lambda value, stock: into_stock("gain", value, stock),
        "have~ <sums> (deducted|taken away)": lambda values: changes("lose", values),
        "(have~|see~|get~) their <unit> <motion>": of_unit,
        "have~ (it|them) <motion>": lambda steps: of_unit(IT, steps),
        "($gets (reset|set|returned|reduced|sent|topped up|brought)|go~|drop~|return~|discard~)"
        " [back|down|up] to <number> [<counted>]": lambda number, unit: (Shift("set", number, unit or IT),),
        "(create~|mint~) <sums> [in their possession]": lambda values: changes("gain", values),
        "(use~ up|consume~) (them|those|the ingredients)|use~ (them|it) up|consume~ it": (
            Do(Formula("@consumes")),
        ),
        "(remove~|destroy~) it": (Shift("pay", ONE, IT, implied=True),),
        "(swap~|exchange~|switch~) [their] <unit> with <one>": lambda unit, who: swapped(unit, who),
        "$win": (WIN,),
        "$gets (removed|ejected|expelled|kicked out|eliminated) from the game|cease~ to be a player": (
            Do(Formula("remove @they from the game")),
        ),
        "add~ <atom> to <atom2> [and] multiply~ (the result|it|that) by <atom3> and"
        " <deeds>": lambda a, b, c, steps: (
            Do(term("@let", "previous", times(term("{0} plus {1}", a, b), c))),
            *steps,
        ),
        "(start~|begin~|kick~ off|launch~|set~ out|enter~|open~|come~ (in|aboard)|join~) [out|off]"
        " [the game|play|life] (with|at|on|holding) <sums> [each]"
        "|($gain|have~) <sums> (to (start|begin) [with|off|them off]|initially|by default"
        "|at the (start|outset|beginning) [of the game])|initially ($has|$gain) <sums>": lambda values: (
            _holdings("start", values)
        ),
        "(start~|begin~) [out|off] with (none|nothing) [of (it|them|either)]"
        "|(start~|begin~) [out|off] empty": (UnitFact("start", IT, ZERO),),
        "???have~ <sums>": lambda values: (
            _holdings("start", values)
            if all(constant(v.amount) and (v.unit.named or not v.unit.single) for v in values)
            else None
        ),
        "[$may] $has <property>": same,
        "$maynot $has (more than|over) <number> <counted>"
        "|$may [only] $has (at most|up to|no more than|$a maximum of|only) <number>"
        " <counted>": lambda most, unit: (UnitFact("cap", unit, most),),
        "$maynot ($has|go~|fall~|drop~|be reduced|be) ($less than|below|under) <number>"
        " [<counted>]": lambda least, unit: (UnitFact("floor", unit or IT, least),),
        "$maynot (make|produce|$gain) more than <number> <counted> <per>": lambda most, unit, since: (
            Do(term("@allowance", most, unit, since)),
        ),
        "$maynot (go~|rise~) (above|over) <number> [<counted>]": lambda most, unit: (
            UnitFact("cap", unit or IT, most),
        ),
        "$maynot (have~ [$a] negative [(number|amount) of] <unit>|go~ (negative|into debt|into"
        " the red))": lambda unit: (UnitFact("floor", unit or IT, ZERO),),
        "$may (go~ (negative|below (zero|0)|into (debt|the red|negative <counted>))"
        "|have~ [$a] negative <unit>) [$thisway]": lambda a, b: (UnitFact("negative", a or b or IT),),
        "<deed> <shortfall>": lambda steps, _: as_far_as_it_goes(steps),
        "<deed> <overdraft>": lambda steps, _: rewrite(
            steps,
            lambda part: replace(part, how="lose") if isinstance(part, Shift) and part.how == "pay" else part,
        ),
        "<deed> [which [$gets]|to be|and (these|those) [$gets]] (paid|added|going|go~|put) (to|into)"
        " <who>": lambda steps, other: (
            (replace(steps[0], other=other),)
            if len(steps) == 1
            and isinstance(steps[0], Shift)
            and steps[0].how in ("pay", "lose")
            and not steps[0].other
            else None
        ),
        "$may [only] ($has|carry|keep|store|contain) (at most|up to|no more than|$a maximum of|only) <sum>"
        "|$may only ($has|keep|store) <sum>|$may ($has|keep|store) <sum> at most"
        "|$is limited to [holding|owning] <sum>"
        "|$maynot ($has|carry|keep|store) (more than|over) <sum>": lambda most: (
            UnitFact("cap", most.unit, most.amount),
        ),
        "(go~|$is) (bankrupt|bust) and <deed>": same,
        "(trade~|exchange~|convert~|swap~|turn~|cash~) [in] <sum> $into <sums>": lambda old, new: (
            Shift("pay", old.amount, old.unit),
            *changes("gain", new),
        ),
        "(trade~|exchange~|convert~|swap~|turn~|cash~) [in] <sum> $into <sum2>"
        " (each|apiece)": lambda old, new: (
            Shift("gain", times(new.amount, old.amount), new.unit),
            Shift("pay", old.amount, old.unit),
        ),
        "$gain <sums> back": lambda values: changes("gain", values),
        "keep~ (their|the) <counted> (and|but) <deed>": lambda _, steps: steps,
        "($pay|lose~|$gain) (nothing|none) (and|but) <deed>": instead,
        "(do~ not|never) (use~ up|consume~|break~|destroy~|wear~ out|spend~|lose~) (the|their) <counted>"
        "|keep~ (the|their) <counted>": lambda unit: kept((unit,)),
        "(get~|have~) <number> [of (them|those)|<counted>] (back|refunded|returned)": lambda number, unit: (
            Shift("gain", number, unit or IT),
        ),
        "(destroy~|remove~|burn~|smash~) <number> of <one> 's <counted>": lambda number, who, unit: (
            Subject(who, (Shift("pay", number, unit),)),
        ),
        "??<deed> (as $a|as|by way of|in|because of|thanks to|courtesy of|down the|out of the|off the|under"
        " the|in (recognition|honour|honor|token) of) <colour>": lambda steps, words: _embellished(
            steps, "gain" if re.search("gift|present|donation|welcome", words) else "gain lose pay set"
        ),
        "??<deed> (from|to|in|into) [the] <unnamed>": lambda steps, _: (
            _embellished(steps, "gain lose") if not getattr(steps[-1], "other", None) else None
        ),
        "??<deed> to (help|make|mark|celebrate|cover|compensate|reward|get|keep|spend|show|console|cheer"
        "|welcome|say|ease|tide) <remark>": lambda steps, _: _embellished(steps, "gain"),
        "??<deed> for <colour>": lambda steps, words: _embellished(
            steps,
            "lose pay set"
            if re.fullmatch(r"\w+(?:ity|ness|nce|ism)|wit|style", words)
            else "gain lose pay set",
            True,
        ),
        "?<deed> for (it|them|this|that|doing so)": same,
        "??<deed> (and|, and|, whereupon) <flourish>": lambda steps, words: (
            steps if re.match(r"(?:the|there|an?|it) ", words) else None
        ),
        "?<deed> (and|,) <mood>": lambda steps, _: steps,
        "<deed> (which|that) $gets (destroyed|burned|burnt|removed [from play]|lost|discarded)"
        "|<deed> <surcharge>": lambda steps, _: _embellished(steps, "lose pay"),
        "<deed> (which|that) (go~|$gets (added|given|credited|paid)) to (them|their $purse|that $player ['s"
        " $purse]|(its|their) owner)": lambda steps: _embellished(steps, "gain"),
        "(incur~|suffer~|sustain~) <sums>": lambda values: (
            changes("gain", values) if all(v.unit != POINTS and v.unit.named for v in values) else None
        ),
        "??take~ <sums>": lambda values: None if mentions(values, "@they") else changes("gain", values),
        "$gets (restored|refilled|topped up|brought|filled|healed) [back|up] to"
        " <number> [<counted>]": lambda number, unit: (Shift("set", number, unit or IT),),
        "?(go~|$is) without|keep~ (what|whatever) they $has|$is (unaffected|spared|left alone|let off|skipped"
        "|fine|safe|not (affected|taxed|charged|penalised|penalized))": instead((Do(Formula("@exempt")),)),
        "$gain the <counted>": lambda unit: (Do(term("@got", unit)),),
        "$gain the <counted> and <sums>": lambda unit, values: (
            Do(term("@got", unit)),
            *changes("gain", values),
        ),
        "($lose|$pay) the (ingredients|materials)": (Do(term("@spent", None)),),
        "($lose|$pay) the <counted>": lambda unit: (Do(term("@spent", unit)),),
        "?<mood> and (<$awarded>|$docked) <sums>": lambda _, gains, values: changes(
            "gain" if gains else "lose", values
        ),
        "?(shall|will) have <sums>": lambda values: changes("gain", values),
        "<deed> (from|out of) their $purse": lambda steps: _embellished(steps, "lose pay"),
        "?(subtract~|deduct~|cross~ off|knock~ off|remove~) <sums>": lambda values: changes("lose", values),
        "?add~ <sums>": lambda values: None if values[0].unit.single else changes("gain", values),
        "(take~|suffer~) <sum> [of] damage": lambda value: changes("lose", (value,)),
        "$may go (overdrawn|into debt|negative) by (up to|at most|no more than)"
        " <number> [<counted>]": lambda most, unit: (
            UnitFact("floor", unit or IT, Formula(f"-{most.form}")),
        ),
        "$gets (created|registered|initialised|initialized|set up) with <sums>": lambda values: _holdings(
            "start", values
        ),
        "<deed> (and|,) (winning|thereby winning|so winning) [the game]": lambda steps: (*steps, WIN),
        "$win (by|through) <word> [<word2>]|win~ the (whole thing|lot)"
        "|win~ [the game] (with|by) $a <colour>": lambda *_: (WIN,),
        "(start~|begin~) [out|off] with neither": (Aside(),),
        "(respawn~|$is (reborn|revived|resurrected)|restart~|(start~|begin~) (again|over|afresh)"
        "|(come~|pop~|bounce~) back) with <sums> [again]": lambda values: changes("set", values),
        "?$has (up to|at most) <sum>": lambda most: (UnitFact("cap", most.unit, most.amount),),
        "<deed> (or|nor) ($less than|below) <number>": lambda steps, least: (
            (*steps, UnitFact("floor", steps[-1].unit, least))
            if getattr(steps[-1], "sort", "") == "cap"
            else None
        ),
        "<deed> but (no (further|lower) than|(not|never) (below|past|beyond)"
        "|only (down to|as far as)) <number>"
        " [<counted>]": lambda steps, least, unit: (
            (UnitFact("floor", unit or steps[-1].unit, least),)
            if getattr(steps[-1], "sort", "") == "negative"
            else None
        ),
        "(go~|move~) up <sum>": lambda value: changes("gain", (value,)),
        "(go~|move~|drop~) down <sum>": lambda value: changes("lose", (value,)),
        "have~ <sum> (turned|converted|made) into <sums>": lambda old, new: (
            Shift("lose", old.amount, old.unit),
            *changes("gain", new),
        ),
        "$gain (the|their) <number> <counted> back [and <sums>]": lambda number, unit, more: changes(
            "gain", (Sum(number, unit), *(more or ()))
        ),
        "<deed> (out of|from) it": lambda steps: (
            (replace(steps[0], other=LAST_STORE),)
            if len(steps) == 1 and getattr(steps[0], "how", "") == "gain" and not steps[0].other
            else None
        ),
        "?score~ <amount>": lambda number: (Shift("gain", number, POINTS),),
        "??<deed> for <grounds>": lambda steps, _: _embellished(steps, "gain lose pay set", True),
        "<deed> unless they (do~ not have any|$has none) [to lose]": as_far_as_it_goes,
        "(start~|begin~) [out|off] at <sum> with <sums>": lambda first, more: _holdings(
            "start", (first, *more)
        ),
        "have~ <number> of (them|their <counted>)"
        " (removed|forgiven|expunged|erased|destroyed|taken away)": lambda number, unit: (
            Shift("lose", number, unit or Unit("@it"), limit=ZERO),
        ),
        "?$may (carry|store) <sum>": lambda most: (UnitFact("cap", most.unit, most.amount),),
        "<deed> <stop>": stopped,
        "$gain enough [<counted>] to (bring|take|top) (them|themselves|<stock>) [up] to <number>"
        " [<counted2>]": lambda a, _, goal, b: (
            Shift(
                "gain",
                term("the largest of [0, {0}]", term("{0} minus {1}", goal, balance(a or b or IT))),
                a or b or IT,
            ),
        ),
        "($has|govern~|run~|rule~|command~|tend~) $a <title>"
        " (with|containing|holding|initially of|[which $is] opened with [$a balance of]"
        "|(which|that) [<atfirst>] ((start~ [out|off]|open~) with|contain~|hold~)) <sums> [in it]"
        " [<atfirst>]": lambda _, __, values: (
            _holdings("start", values) if all(constant(each.amount) for each in values) else None
        ),
        "<deed> (or|nor) more than <number> <counted>": lambda steps, most, unit: (
            (*steps, UnitFact("cap", unit, most)) if getattr(steps[-1], "sort", "") == "cap" else None
        ),
        "$steal <sums> from <who> (,|and) add~ them to their $purse": lambda values, other: changes(
            "gain", values, other
        ),
        "<deed> which $is [also] (the|their) (maximum|cap|limit)": lambda steps: (
            (*steps, replace(steps[0], sort="cap")) if _is_a_start(steps) else None
        ),
        "<deed> [which] <motion> <occasion>": lambda steps, motion, occasion: (
            (*steps, When(occasion, of_unit(steps[0].unit, motion))) if _is_a_start(steps) else None
        ),
        "earn~ interest on their <unit> (at|of) <share> [<rounding>]": lambda unit, share, rounding: (
            Shift("gain", rounded(times(share, balance(unit)), rounding), unit),
        ),
        "<deed> (leaving it empty [again]|emptying it)": lambda steps: (
            steps if getattr(steps[-1], "other", None) and steps[-1].amount.form == "@balance" else None
        ),
        "?<deed> as their (share|cut|reward) of the <word>": lambda steps, _: _embellished(steps, "gain"),
        "lose~ it and <deed>": lambda steps: (Do(term("@spent", IT)), *steps),
        "$has none <atfirst>": lambda _: (UnitFact("start", IT, ZERO),),
        "(own~|possess~|hold~|control~) <sums> (to (start|begin) with|initially"
        "|at the (start|outset))": lambda values: _holdings("start", values),
        "have~ all [of] their <counted> (removed|forgiven|expunged|erased|destroyed|healed)": lambda unit: (
            Shift("set", ZERO, unit),
        ),
        "$gets $awarded <sums> (by|out of) <store>": lambda values, store: changes("gain", values, store),
        "$gain <factor> [as (many|much)|that|the amount]": lambda factor: (
            instead((Do(term("@again", factor)),)) if factor.form.isdigit() else None
        ),
        "??$may (collect|accumulate|incur|accrue) <units>": existing,
        "<deed> (and|,) keep~ the title": same,
        "((sit~|wake~) (down|up)|(wash~|turn~|show~) up|arrive~|land~)"
        " [on <colour>] with <sums>": lambda _, values: _holdings("start", values),
        "($gain|take~) the (title [of] <storename>|<storename> (badge|title))": lambda name: (
            Shift("set", ONE, Unit(name, named=True)),
        ),
        "<deed> to spend": lambda steps: _embellished(steps, "gain"),
    },
    "shortfall": {
        "or (all|everything|whatever|what|as many as|as much as|however (many|much)) [<counted>]"
        " [that] <one> [do~] $has [left] [<fewer>]|or"
        " (all [of] (<stock>|them|it|theirs)|(whatever|what) (is left|remains|is in it)"
        "|the (rest|lot)|their (whole|entire) ($purse|<unit>)|everything|all) <fewer>"
        "|if <one> $has any [left]|if there $is any"
        "|or (all that|as (many|much) as|whatever) (remain~|$is left) [of (it|them)] [<fewer>]"
        "|or <whose> (last|only) (<counted>|one) if <one> [only] $has [only] one"
        "|or as (many|much) as (possible|they can [pay|afford]) [<fewer>]"
        "|(as|so) far as (possible|they (can|are able)|<stock> (allow~|permit~|go~|stretch~))"
        "|to the extent (possible|that they $has (any|them))|(or|down to) whatever $is there": lambda *_: (
            True
        ),
    },
    "fewer": {
        "if (that $is|<one> $has|there $is|it $is) $less [than (that|<number> [<counted>])]"
        "|whichever is $less|if $less|if <one> (do~ not have (enough|that (many|much)|<number>)|can not"
        " (afford|cover|pay) [it|that])": lambda *_: True
    },
}
