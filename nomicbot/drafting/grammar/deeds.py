"""What happens: gaining, losing, paying, stealing, resetting and winning, and what holdings are like."""

from dataclasses import replace
from typing import Any

from nomicbot.drafting.meaning import (
    FINISH,
    IT,
    ONE,
    PLAYERS,
    THEY,
    WIN,
    ZERO,
    Aside,
    Do,
    Formula,
    If,
    Occasion,
    Ration,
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
    given,
    rewrite,
    term,
    times,
    walk,
)
from nomicbot.drafting.parser import Table, same
from nomicbot.english.nouns import singular

_OWN = Unit("=")


def changes(how: Any, values: tuple[Sum, ...], other: Who | None = None) -> Steps:
    """The same change to each of several sums."""
    return tuple(Shift(how, value.amount, value.unit, other) for value in values)


def of_stock(stock: tuple[Who, Unit], steps: Steps) -> Steps:
    """Steps that were said of a holding."""
    who, unit = stock
    return (Subject(who, of_unit(unit, steps)),)


def of_unit(unit: Unit, steps: Steps) -> Steps:
    """Steps with a unit in the place that they left for it."""
    return rewrite(steps, lambda part: unit if part == _OWN else part)


def joined(*parts: Steps | None) -> Steps:
    """Steps, one after another."""
    return tuple(step for steps in parts for step in steps or ())


def conditional(steps: Steps, test: Formula) -> Steps | None:
    """A test said after several steps covers them all, unless one has a test or an occasion of its own."""
    return None if any(isinstance(step, If | When) for step in steps[:-1]) else (If(test, steps),)


def quietly(often: Steps) -> Steps:
    """A ration that refuses nothing: past it, the steps are just not taken."""
    return tuple(replace(step, quiet=True) for step in often if isinstance(step, Ration))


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


def _as_far_as_it_goes(steps: Steps) -> Steps | None:
    """No more is taken than is there."""
    last = steps[-1]
    if isinstance(last, Shift) and last.how == "gain" and last.other and not last.other.many:
        there = term("the largest of [0, {0}]", balance(last.unit, last.other.term))
        return (*steps[:-1], replace(last, amount=term("the smallest of [{0}, {1}]", last.amount, there)))
    return _limited(steps, "lose", ZERO)


def _kept(units: tuple[Unit, ...]) -> Steps:
    """True of the rule if none of its moves parts a player from these."""
    return tuple(
        Aside(rf"(?is)^(?!.*(?:charge|transfer) [^.]*\b{singular(unit.word)})") for unit in units
    ) + _exist(units)


def _timed(steps: Steps, occasion: Occasion) -> Steps | None:
    return None if any(isinstance(step, When) for step in steps) else (When(occasion, steps),)


def _limited(steps: Steps, how: str, limit: Formula) -> Steps | None:
    last = steps[-1]
    if not isinstance(last, Shift) or last.how == "set" or last.limit:
        return None
    return (*steps[:-1], replace(last, limit=limit)) if (last.how == "gain") == (how == "gain") else None


def _by(how: Any, size: Sum) -> Steps:
    """A holding goes up or down. A bare share is a share of the holding itself."""
    amount = rewrite(size.amount, lambda part: balance(_OWN) if part == Formula("@whole") else part)
    return (Shift(how, amount, _OWN),)


def _scaled(factor: Formula, rounding: Formula | None) -> Steps:
    amount = times(factor, balance(_OWN))
    return (Shift("set", given("x", amount, rounding) if rounding else amount, _OWN),)


def _holdings(sort: Any, values: tuple[Sum, ...]) -> Steps:
    return tuple(UnitFact(sort, value.unit, value.amount) for value in values)


def _exist(units: tuple[Unit, ...], features: Steps | None = None) -> Steps:
    return joined(*((UnitFact("exists", unit), *of_unit(unit, features or ())) for unit in units))


def _bound(sort: Any, amount: Formula) -> Steps:
    return (UnitFact(sort, _OWN, amount),)


def _rolled(dice: Formula, steps: Steps) -> Steps:
    return (Do(term("@let", "previous", dice)), *steps)


_RESULT = Formula("@previous")
_HALF = term("{0} divided by {1}", ONE, Formula("2"))


def swapped(unit: Unit, other: Who) -> Steps:
    """Two holders change places."""
    mine = Do(term("@let", "kept", balance(unit)))
    return (
        mine,
        Shift("set", balance(unit, other.term), unit),
        Subject(other, (Shift("set", Formula("@kept"), unit),)),
    )


def _into(how: Any, value: Sum, stock: tuple[Who, Unit]) -> Steps | None:
    who, unit = stock
    if IT not in (unit, value.unit) and unit.word.lower().rstrip("s") != value.unit.word.lower().rstrip("s"):
        return None
    return (Subject(who, (Shift(how, value.amount, value.unit if unit == IT else unit),)),)


def _handed(values: tuple[Sum, ...], who: Who, source: Who | None) -> Steps:
    """Half of the Treasury's coins can only come from the Treasury."""

    def origin(value: Sum) -> Who | None:
        holders = [
            part.parts[0]
            for part in walk(value.amount)
            if isinstance(part, Formula) and part.form in ("@balance", "@from")
        ]
        moved = [
            each
            for each in holders
            if each.form in ("@store", "@target", "@object", "@role") and each != who.term
        ]
        return source or (
            Who(moved[0])
            if (moved and value.unit in (IT, *walk(value.amount))) or (moved and value.amount.form == "@from")
            else None
        )

    return (Subject(who, tuple(Shift("gain", value.amount, value.unit, origin(value)) for value in values)),)


def _elided(steps: Steps, more: tuple[tuple[Sum, ...], Any, str]) -> Steps | None:
    values, context, link = more
    last = steps[-1]
    said = last.steps[-1] if isinstance(last, If | When) else last
    if not isinstance(said, Shift):
        return None
    again = changes(said.how, values, said.other)
    if link == "and":
        return (*steps, When(context, again)) if isinstance(last, When) else None
    if isinstance(last, If):
        return (
            (*steps[:-1], replace(last, otherwise=(If(context, again),) if context else again))
            if not last.otherwise
            else None
        )
    return (If(context, again, steps),) if context and isinstance(last, Shift) else None


def instead(steps: Steps) -> Steps:
    """Steps that replace those said just before."""
    return (If(Formula("yes"), steps, instead=True),)


def _rationed(steps: Steps, often: Steps) -> Steps | None:
    last = steps[-1]
    if isinstance(last, When):
        return None if last.allowed else (*steps[:-1], replace(last, steps=often + last.steps))
    return often + steps


_MOODS = {
    "unlucky",
    "lucky",
    "cursed",
    "bust",
    "busted",
    "bankrupt",
    "punished",
    "penalized",
    "rewarded",
    "dead",
    "exhausted",
    "promoted",
}


DEEDS: Table = {
    # What "they" do, or have done to them.
    "deed": {
        "$gain <sums> [from <who>]": lambda values, other: changes("gain", values, other),
        "$lose <sums> [to <who>]": lambda values, other: changes("lose", values, other),
        "$pay <sums>": lambda values: changes("pay", values),
        "($give|$pay|owe~) <sums> (to|into) <who>": lambda values, other: changes("pay", values, other),
        "$give <who> <sums>": lambda other, values: changes("pay", values, other),
        "(put~|place~|add~) <sums> (in|into|to) <store>": lambda values, other: changes("pay", values, other),
        "$steal <sums> from <who>": lambda values, other: changes("gain", values, other),
        "?$steal <sums>": _taken,
        "??(steal~|take~) <sums>": lambda values: changes("gain", values, Who(Formula("@target"))),
        "(incur~|suffer~|take~) $a (penalty|fine|loss) of <sums>"
        "|(incur~|suffer~|take~) $a <sums> (penalty|fine)": lambda values: changes("lose", values),
        "($gain|take~) ([all of|everything in|the contents of] <store>|the (whole|entire)"
        " <storename>)": lambda store, name: (
            Shift("gain", balance(IT, (source := store or Who(term("@store", name))).term), IT, source),
        ),
        "$gain (nothing|no <counted>)|$lose nothing|$pay nothing": lambda _: instead(
            (Do(Formula("@exempt")),)
        ),
        "lose~ (them all|it all|everything)": (Shift("set", ZERO, IT),),
        "(add~) <sum> to <stock>": lambda value, stock: _into("gain", value, stock),
        "(subtract~|deduct~|remove~) <sum> from <stock>|have~ <sum> (deducted|subtracted|removed|taken) from"
        " <stock>": lambda value, stock: _into("lose", value, stock),
        "have~ <sum> added to <stock>": lambda value, stock: _into("gain", value, stock),
        "have~ <sums> (deducted|taken away)": lambda values: changes("lose", values),
        "$raise <stock> by <size>": lambda stock, size: of_stock(stock, _by("gain", size)),
        "$lower <stock> by <size>": lambda stock, size: of_stock(stock, _by("lose", size)),
        "(set~|reset~|reduce~|return~) <stock> [back] to <amount> [<counted>]": lambda stock, amount, _: (
            of_stock(stock, (Shift("set", amount, _OWN),))
        ),
        "double~ <stock>": lambda stock: of_stock(stock, _scaled(Formula("2"), None)),
        "halve~ <stock> [<rounding>]": lambda stock, rounding: of_stock(stock, _scaled(_HALF, rounding)),
        "have~ their <unit> <motion>": of_unit,
        "($gets (reset|set|returned|reduced|sent|topped up|brought)|go~|drop~|return~) [back|down|up] to"
        " <number> [<counted>]": lambda number, unit: (Shift("set", number, unit or IT),),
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
        " <deeds>": lambda a, b, c, steps: _rolled(times(term("{0} plus {1}", a, b), c), steps),
        "(start~|begin~) [out|off] [the game|play] (with|at|on) <sums> [each]": lambda values: _holdings(
            "start", values
        ),
        "(start~|begin~) [out|off] with none": (UnitFact("start", IT, ZERO),),
        "?have~ <sums> [(to (start|begin) with|initially|at the (start|outset) [of the"
        " game])]": lambda values: (
            _holdings("start", values)
            if all(constant(v.amount) and (v.unit.named or not v.unit.single) for v in values)
            else None
        ),
        "(have~|$may $has) <property>": same,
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
        "$may (go~ (negative|below (zero|0)|into (debt|the red|negative <counted>))|have~ [$a] negative"
        " <unit>)": lambda a, b: (UnitFact("negative", a or b or IT),),
        "<deed> [but] ([down] to $a (minimum|min|floor) of|down to|[they|their <unit>] [do~|can|may|will]"
        " (not|never) [go~|drop~|fall~] below|stopping at|minimum|min|to no (less|lower|fewer) than"
        "|without going below) <number> [<counted>]": lambda steps, _, least, __: _limited(
            steps, "lose", least
        ),
        "<deed> [but] ([up] to $a (maximum|max|limit|cap) of|(not|never) (above|going above|exceeding))"
        " <number> [<counted>]": lambda steps, most, _: _limited(steps, "gain", most),
        "<deed> <shortfall>": lambda steps, _: _as_far_as_it_goes(steps),
        "<deed> even if (that|this|it) (put~|take~|leave~|make~|send~) (them|their <unit>) (below (zero|0)"
        "|negative|into (debt|the red))": lambda steps, _: rewrite(
            steps,
            lambda part: replace(part, how="lose") if isinstance(part, Shift) and part.how == "pay" else part,
        ),
        "<deed> [which $gets|to be] (paid|added|going|go~|put) (to|into) <who>": lambda steps, other: (
            (replace(steps[0], other=other),)
            if len(steps) == 1
            and isinstance(steps[0], Shift)
            and steps[0].how in ("pay", "lose")
            and not steps[0].other
            else None
        ),
        "roll~ <roll>": lambda dice: _rolled(dice, ()),
        "$may [only] ($has|carry|keep|store) (at most|up to|no more than|$a maximum of|only) <sum>"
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
        "$gain <sums> back": lambda values: changes("gain", values),
        "(keep~ (their|the) <counted>|pay~ nothing|lose~ nothing) (and|but) <deed>": lambda _, steps: steps,
        "(do~ not|never) (use~ up|consume~|break~|destroy~|wear~ out|spend~|lose~) (the|their) <counted>"
        "|keep~ (the|their) <counted>": lambda unit: _kept((unit,)),
        "(get~|have~) <number> [of (them|those)|<counted>] (back|refunded|returned)": lambda number, unit: (
            Shift("gain", number, unit or IT),
        ),
        "(restore~|refill~|top~ up|raise~) <stock> to <number>": lambda stock, number: of_stock(
            stock, (Shift("set", number, _OWN),)
        ),
        "(destroy~|remove~|burn~|smash~) <number> of <one> 's <counted>": lambda number, who, unit: (
            Subject(who, (Shift("pay", number, unit),)),
        ),
    },
    "shortfall": {
        "or (all|everything|whatever|what|as many as|as much as|however many) [that] <one> $has [left]"
        " [$fewer]"
        "|or (all [of] (<stock>|them|it)|whatever is left|the rest) $fewer|if <one> $has any"
        "|if there $is any": lambda *_: True
    },
    "limb": {
        "[each|all|both] [$will] [each] <deed>": same,
        "[$will] <permission>": same,
        "<limb> <reason>": _timed,
        "<limb> <proviso>": conditional,
        "<limb> (and|but|,) <elided>": lambda steps, more: (
            _elided(steps, more) if isinstance(steps[-1], If | When) else None
        ),
        "<limb> (or|but) <elided>": lambda steps, more: _elided(steps, more),
        "on [$a (roll|result) of] <face> <limb>": lambda face, steps: (If(face, steps),),
        "<limb> on [$a (roll|result) of] <face>": conditional,
        "<limb> <often>": lambda steps, often: _rationed(steps, quietly(often)),
        "$is <word> and <limb>": lambda word, steps: steps if word in _MOODS else None,
    },
    # "...gains 5 points if it passes, and 2 if it fails."
    "elided": {
        "<sums> <reason>": lambda values, occasion: (values, occasion, "and"),
        "<sums> <proviso>": lambda values, test: (values, test, "if"),
        "<sums> otherwise|otherwise <sums>": lambda values: (values, None, "otherwise"),
    },
    "deeds": {
        "<limb>": same,
        "<deeds> ($and|,) <limb>": joined,
        "<deeds> [and|but] (otherwise|or else|else) <limb>": lambda steps, more: joined(
            steps, (If(None, more),)
        ),
        "<deeds> instead": lambda steps: instead(steps),
        "instead <limb>": lambda steps: instead(steps),
    },
    "size": {
        "<amount> [<counted>|more]": lambda amount, _: Sum(amount, IT),
        "<share> [<rounding>]": lambda share, rounding: Sum(
            given("x", part, rounding) if (part := times(share, Formula("@whole"))) and rounding else part, IT
        ),
        "<amount> <counted> (for (each|every)|per) <things>": lambda amount, _, count: Sum(
            times(amount, count), IT
        ),
    },
    # What a holding does. Its unit is filled in afterwards.
    "motion": {
        "[$will] ($rise|increased|raised) [by] <size>": lambda size: _by("gain", size),
        "[$will] ($fall|decreased|reduced|lowered) [by] <size>": lambda size: _by("lose", size),
        "[$will] ($gets (set|reset|reduced|lowered|raised|restored|returned|changed|refilled|topped up"
        "|brought|rounded down|capped)|set|reset~|become~|go~|return~|revert~|drop~|fall~|reduced)"
        " [back|down|up] (to|to (match|equal)|equal to) <amount> [<counted>]"
        "|[$will] become~ <amount>": lambda amount, _: (Shift("set", amount, _OWN),),
        "[$will] [all] $gone": (Shift("set", ZERO, _OWN),),
        "[$will] ([$gets] doubled|double~)": _scaled(Formula("2"), None),
        "[$will] ([$gets] halved|halve~|$gets cut in half) [<rounding>]": lambda rounding: _scaled(
            _HALF, rounding
        ),
        "[$will] $gets multiplied by <number> [<rounding>]": _scaled,
        "<motion> [but] ([down] to $a (minimum|min|floor) of|down to|(not|never) below|stopping at|minimum"
        "|min) <number>": lambda steps, least: _limited(steps, "lose", least),
        "<motion> [but] ([up] to $a (maximum|max|limit|cap) of|up to|(not|never) above)"
        " <number>": lambda steps, most: _limited(steps, "gain", most),
        "$is <word> and <motion>": lambda word, steps: steps if word in _MOODS else None,
        "<motion> [up] to $a maximum (gain|loss|increase|decrease) of <number>": lambda steps, most: (
            (replace(steps[0], amount=term("the smallest of [{0}, {1}]", most, steps[0].amount)),)
            if steps[0].how != "set"
            else None
        ),
    },
    # What a unit is like.
    "feature": {
        "(start~|begin~|default~) [out|off] (at|to|as|from|on|with) <number> [<counted>] [for <many>]"
        "|[$is] initially [set to] <number> [<counted>]"
        "|(with|have~) $a (default|starting|initial) [value] of <number>"
        "|default <number>": lambda number, _, who: (
            (Subject(who, _bound("start", number)),) if who else _bound("start", number)
        ),
        "[$is] $a [whole] (number|integer|whole number) [value]"
        "|[$is] (tracked|recorded|kept) [by the bot|publicly]|$is (public|numeric)": (
            UnitFact("exists", _OWN),
        ),
        "[$is] $a (non-negative|nonnegative) (integer|whole number|number)"
        "|($maynot|$is (never|not)|never) [be|go|become|goes] negative"
        "|$is (non-negative|nonnegative)": _bound("floor", ZERO),
        "$may (be|go|become) (negative|positive or negative)|$may (go|fall|drop) below (zero|0)": (
            UnitFact("negative", _OWN),
        ),
        "($maynot|$is (never|not)|never|do~ not) [be|go~|fall~|drop~|be reduced|dip~] (below|under|$less"
        " than) <number>|(with|have~) $a (minimum|floor) [value] of <number>"
        "|[$is] (at least|floored at) <number>|(minimum|min) <number>"
        "|($maynot|never) (go|goes|be) below <number>": lambda least: _bound("floor", least),
        "($maynot|$is (never|not)|never|do~ not) ([be|go~|rise~|be raised] (above|over|$more than|past)"
        "|exceed~) <number> [<counted>]|(with|have~) $a (maximum|cap|limit) [value] of <number>"
        "|[$is] (at most|(capped|limited) (at|to)) <number> [<counted>] [per $player]|(maximum|max) <number>"
        "|up to $a maximum of <number>": lambda most, _: _bound("cap", most),
        "[$is|range~|run~|(must|shall) (be|stay|remain)] [$a (integer|number|whole number)] (between|from)"
        " <number> (and|to) <number2> [inclusive]": lambda least, most: (
            _bound("floor", least) + _bound("cap", most)
        ),
        "<feature> (or|nor) ([go|rise] (above|over|$more than)|exceed) <number>": lambda steps, most: (
            steps + _bound("cap", most) if steps[-1].sort == "floor" else None
        ),
        "<feature> (or|nor) [go|fall|drop] (below|under|$less than) <number>": lambda steps, least: (
            steps + _bound("floor", least) if steps[-1].sort == "cap" else None
        ),
        "<motion> <reason>": _timed,
    },
    "features": {"[which|that] <feature>": same, "<features> [and|but] [which|that] <feature>": joined},
    "property": {
        "$a [new|numeric|numerical|integer|personal] $stat [of] $called <units> [<features>]": _exist,
        "($a (number|amount|quantity|supply|stock|balance|count) of|some) <units> [<features>]": _exist,
        "[$a] <counted> ($stat [<features>]|<features>)": lambda unit, features: _exist((unit,), features),
        "[<$a>] <counted>": lambda one, unit: (
            UnitFact("exists", replace(unit, single=bool(one)), Formula("@bare")),
        ),
        "<number> ($stat|stats|attributes|resources|statistics) [$called] <units> [[each|both|all] [of"
        " which] <features>]": lambda _, units, features: _exist(units, features),
        "$a <counted> [$stat] of <number>": lambda unit, number: (UnitFact("start", unit, number),),
        "<property> (and|,) <property2>": joined,
    },
    "clause": {
        "<who> <deeds>": lambda who, steps: (Subject(who, steps),),
        "[all [of]] <stock> (<motion>|<features>)": lambda stock, a, b: of_stock(stock, a or b),
        "(all [the]|any|every|all unspent|unspent|all unused|unused) <counted> [in existence] <motion>"
        "|<counted> <motion>": lambda unit, steps: of_stock((PLAYERS, unit), steps),
        "?the <counted> $gets destroyed": lambda unit: of_stock((PLAYERS, unit), (Shift("set", ZERO, _OWN),)),
        "<sums> $gets (awarded|given|paid|granted|credited|issued|transferred|added) to <who> [from <one>]"
        "|<sums> $gets created in the possession of <who>"
        "|<sums> (go~|pass~|move~|transfer~) to <who>|$award <sums> to <who>": lambda values, who, source: (
            _handed(values, who, source)
        ),
        "$award <who> <sums>": lambda who, values: _handed(values, who, None),
        "<sums> ($gets (transferred|moved)|pass~|move~|go~) from <who>"
        " to <who2>": lambda values, source, who: (
            Subject(THEY if who.term.form == "@them" else who, changes("gain", values, source)),
        ),
        "<sums> $gets (taken|deducted|removed|subtracted|revoked) from <who>"
        "|(take|deduct|remove|subtract) <sums> from <who>": lambda values, who: (
            Subject(who, changes("lose", values)),
        ),
        "<sum> $gets added to <stock>": lambda value, stock: _into("gain", value, stock),
        "<sum> $gets (taken|deducted|removed|subtracted) from <stock>": lambda value, stock: _into(
            "lose", value, stock
        ),
        "(each|every|$a|(each|every one) of (their|$any $player 's)) <counted> [[that] (they|$a $player)"
        " $has] [$will] (produce~|yield~|generate~|earn~|pay~ [out]|give~|make~|bring~ in|lay~|grow~|bear~"
        "|provide~|grant~|mine~|catch~|spawn~|drop~) (<sums> [(for|to) (its (owner|holder)|them|they|that"
        " $player)]|(its (owner|holder)|them|that $player) <sums>)": lambda source, values: (
            Subject(PLAYERS, tuple(Shift("gain", times(v.amount, balance(source)), v.unit) for v in values)),
        ),
        "the game ($ends|$is over)": (FINISH,),
        "the winner $is <who>": lambda who: (Subject(who, (WIN,)),),
        "the game (carry~ on|continue~|go~ on|do~ not end)": (Aside(),),
        "(each|every|$a|(each|every one) of (their|$any $player 's)) <counted> [[that] (they|$a $player)"
        " $has] (cost~|eat~|consume~) [its (owner|holder)|them] <sums>": lambda source, values: (
            Subject(PLAYERS, tuple(Shift("lose", times(v.amount, balance(source)), v.unit) for v in values)),
        ),
        "<factor> [of] <stock> [<rounding>] $gone [<rounding2>]": lambda share, stock, a, b: of_stock(
            stock,
            (
                Shift(
                    "lose",
                    given("x", part, a or b) if (part := times(share, balance(_OWN))) and (a or b) else part,
                    _OWN,
                ),
            ),
        ),
        "<number> of <stock> $gone": lambda number, stock: of_stock(
            stock, (Shift("lose", number, _OWN, limit=ZERO),)
        ),
        "(each|every) [full] <number> <counted> [[that] (they|$a $player) ($has|$gain)]"
        " $becomes <sums>": lambda size, unit, new: (
            When(
                Occasion("state", test=term("{0} is at least {1}", balance(unit), size)),
                (Shift("lose", size, unit), *changes("gain", new)),
            ),
        ),
        "(they|those [<counted>]|these) $becomes <sums>": lambda _, new: (
            Subject(THEY, (Shift("lose", Formula("@threshold"), IT), *changes("gain", new))),
        ),
        "(each|every|any) (excess|surplus|extra) <counted> [instead] $becomes <sums> [for (them|that"
        " $player)] [instead]|(the|any) (excess|surplus) [<counted>] $becomes <counted2> (one for one|at one"
        " to one)": lambda unit, new, other: (
            UnitFact("overflow", unit or IT, term("", new or (Sum(ONE, other),))),
        ),
        "<sum> $becomes <sums>": lambda old, new: (
            (Subject(THEY, (Shift("lose", old.amount, old.unit), *changes("gain", new))),)
            if old and constant(old.amount)
            else None
        ),
        "<store> $give <many> <sums>|<store> $give <sums> to <many>": lambda store, who, values: (
            Subject(who, changes("gain", values, store)),
        ),
        "(no|$a) [single|one] [<word>] ($fee|$bonus|loss|gain) ((may|can|shall|will) (exceed|be more than)"
        "|$maynot exceed|$is capped at|$is never more than|never exceed~) <number> [<counted>]|(the"
        "|this) [<word>] ($fee|$bonus|loss|gain|interest|amount) ($maynot (exceed|be more than)"
        "|$is capped at|$is (never|not) more than|never exceed~"
        "|$is at most) <number> [<counted>] [per $player]"
        "|$any $player $maynot ($gain|lose|pay) more than <number> [<counted>] ($thisway [at a time]|at"
        " a time)": lambda _, most, __: (Do(term("@clamp", term("the smallest of [{0}, @x]", most))),),
        "(the|this) [<word>] ($fee|$bonus|loss|gain|interest|amount) ($maynot be less than|$is (never|not)"
        " less than|$is at least) <number> [<counted>]|the minimum [<word>] $is <number>"
        " [<counted>]": lambda _, least, __: (Do(term("@clamp", term("the largest of [{0}, @x]", least))),),
        "[all|any] fractions $is (rounded down|dropped|discarded|ignored|lost)|round~ down"
        "|((the|this) <word>|this|it) $is rounded down": lambda _: (
            Do(term("@clamp", Formula("@x rounded down"))),
        ),
        "[all|any] fractions $is rounded up|round~ up|((the|this) <word>|this|it) $is rounded up": lambda _: (
            Do(term("@clamp", Formula("@x rounded up"))),
        ),
        "(they|$any $player) [$may] [only] $gain ([<counted>|this [$bonus]|it] $thisway|this [$bonus])"
        " <often>|(this [$bonus]|the $bonus) [$may] [only] (happen~|apply~|$gets (paid|awarded|earned"
        "|given)) <often>": lambda _, often: quietly(often),
        "$any $player $maynot $gain (more than <number> <counted> $thisway <per>|more than <number>"
        " <counted> <per> $thisway)": lambda most, unit, since: (Do(term("@allowance", most, unit, since)),),
        "<units> $maynot be ($given|converted|exchanged|sold|bought|stolen|turned) [back] [(into|for|to)"
        " <counted>]|<units> $is (fixed [to (their|its) (owner|holder)]|not transferable|untradeable"
        "|non-transferable|soulbound) [and $maynot be $given]": lambda units, _: _kept(units),
        "(all|the) $players $is [$called] [$a] $players|$any $player $is [$called] $a $player"
        "|$any $player $is $players": (Aside(),),
        "there $is (levied|imposed|charged|assessed) (on|upon|against) <who> <sums>"
        "|<sums> $gets (levied|imposed|charged|assessed) (on|upon|against|to) <who>": lambda who, values: (
            Subject(who, changes("lose", values)),
        ),
        "there $is (paid|awarded|credited|granted|issued) to <who> <sums>": lambda who, values: _handed(
            values, who, None
        ),
        "(their|$any $player 's|each) <word> [only] (hold~|fit~|can (hold|fit|carry)|have~ room for)"
        " [only|at most|up to|no more than|$a maximum of] <number> <counted>"
        " [at most|max|tops]": lambda _, most, unit: (UnitFact("cap", unit, most),),
        "(the (limit|cap|maximum) (on|for) <counted> $is <number>|there $is $a (limit|cap|maximum) of"
        " <number> <counted> per $player"
        "|(max|maximum) <number> <counted> (per $player|each))": lambda unit, most: (
            UnitFact("cap", unit, most),
        ),
        "(max|maximum|at most|no more than|limit|up to|capped at) <number> <counted> (per $player|each)"
        " [per <word>|$a <word>|<per>|(per|each|a) <$weekday>]": lambda most, *_: (
            Do(term("@clamp", term("the smallest of [{0}, @x]", most))),
        ),
        "<number> of <stock> (pass~|move~|go~|$gets (transferred|moved|given)) to <one>"
        "|move~ <number> of <stock> to <one>": lambda number, stock, who: (
            (
                Subject(
                    Who(Formula("@actor")) if who.term.form == "@them" else who,
                    (
                        Shift(
                            "gain",
                            number,
                            stock[1],
                            Who(Formula("@target")) if stock[0] == THEY else stock[0],
                        ),
                    ),
                ),
            )
            if who.term.form in ("@them", "@actor", "@role")
            else None
        ),
        "only <number> <counted> exist~ and <store> (start~ with|$has) (all of them|them all)"
        "|there $is [only] <number> <counted> [in (the game|existence|total)] [and] [all] (held by|owned by"
        "|in|belonging to) <store>": lambda many, unit, store: (
            Subject(store, (UnitFact("start", unit, many),)),
        ),
        "<units> $is (not (convertible|exchangeable|redeemable|refundable) [back] [(into|for|to) <counted>]"
        "|(personal|bound|tied) to (their|its) (owner|holder)|untransferable|inalienable"
        "|not (tradable|tradeable|giftable))|<units> $maynot be (convertible"
        "|transferable) [back] [(into|for|to) <counted>]"
        "|(they|$any $player) $maynot (give [away]|transfer|trade|sell|convert|turn|change|swap) <units>"
        " [away|back] [(into|for|to) <counted>]": lambda units, _: _kept(units),
    },
}
