"""What holdings are like, and what they do by themselves: start, rise, fall, stop and turn into others."""

from dataclasses import replace
from typing import Any

from nomicbot.drafting.grammar.conditions import SIGNS
from nomicbot.drafting.grammar.steps import (
    HALF,
    OWN,
    by_size,
    changes,
    existing,
    joined,
    kept,
    limited,
    of_stock,
    of_unit,
    scaled,
    stopped,
    timed,
)
from nomicbot.drafting.meaning import (
    IT,
    ONE,
    PLAYERS,
    THEY,
    ZERO,
    Do,
    Formula,
    If,
    Occasion,
    Shift,
    Steps,
    Subject,
    Sum,
    Unit,
    UnitFact,
    When,
    Who,
    balance,
    compare,
    constant,
    given,
    mentions,
    narrowed,
    rounded,
    term,
    times,
    walk,
)
from nomicbot.drafting.parser import Table, same

CAPPED = Unit("^")  # Whichever unit the rule has capped.


def _bound(sort: Any, amount: Formula) -> Steps:
    return (UnitFact(sort, OWN, amount),)


def _is(steps: Steps, sort: str) -> bool:
    """Whether the last thing said of a unit is of this sort."""
    return isinstance(steps[-1], UnitFact) and steps[-1].sort == sort


def _tracking(stock: tuple[Who, Unit], amount: Formula) -> Steps | None:
    """A statistic that is worked out from others is put right whenever they change."""
    who, unit = stock
    if who != PLAYERS or not unit.named or not mentions(amount, "@balance") or unit in walk(amount):
        return None
    update = (Shift("set", amount, unit),)
    differs = term("{0} is not {1}", balance(unit), amount)
    return (
        When(Occasion("once"), (Subject(PLAYERS, update),)),
        When(Occasion("joined"), update),
        When(Occasion("state", test=differs), update),
    )


def _respectively(first: Steps, unit: Unit, *starts: Formula) -> Steps | None:
    units = [step.unit for step in first if isinstance(step, UnitFact) and step.sort == "exists"]
    pairs = zip((*units, unit), starts, strict=False)
    return tuple(UnitFact("start", *pair) for pair in pairs) if len(units) == len(first) == 1 else None


def _by_at_most(steps: Steps, most: Formula) -> Steps | None:
    change = steps[0]
    if not isinstance(change, Shift) or change.how == "set":
        return None
    return (replace(change, amount=term("the smallest of [{0}, {1}]", most, change.amount)),)


def _toward(size: Formula, goal: Formula) -> Steps:
    """A holding moves so far, up or down, but not past the goal."""
    gap = term("{0} minus {1}", goal, balance(OWN))
    step = term("the largest of [minus {0}, {1}]", size, term("the smallest of [{0}, {1}]", size, gap))
    return (Shift("gain", step, OWN),)


HOLDINGS: Table = {
    "size": {
        "<amount> [<counted>|more]": lambda amount, _: Sum(amount, IT),
        "<share> [<rounding>]": lambda share, rounding: Sum(
            given("x", part, rounding) if (part := times(share, Formula("@whole"))) and rounding else part, IT
        ),
        "<amount> <counted> (for (each|every)|per) <things>": lambda amount, _, count: Sum(
            times(amount, count), IT
        ),
        "interest (at|of) <share> [<rounding>]": lambda share, rounding: Sum(
            rounded(times(share, Formula("@whole")), rounding), IT
        ),
    },
    # What a holding does. Its unit is filled in afterwards.
    "motion": {
        "[$will] ($rise|increased|raised) [by|at] <size>": lambda size: by_size("gain", size),
        "[$will] ($fall|decreased|reduced|lowered) [by|at] <size>": lambda size: by_size("lose", size),
        "[$will] ($gets (set|reset|reduced|lowered|raised|restored|returned|changed|refilled"
        "|topped up|brought|rounded down|capped)|set|reset~|refill~|recharge~|refresh~|become~|go~"
        "|return~|revert~|drop~|fall~|reduced|raised|restored|topped up|$gets <word> back)"
        " [back|down|up] (to|to (match|equal)|equal to) [exactly] <amount> [<counted>]"
        "|[$will] become~ <amount>": lambda _, amount, __: (
            None if mentions(amount, "@store") and IT in walk(amount) else (Shift("set", amount, OWN),)
        ),
        "[$will] [all] [$gone and] $removed": (Shift("set", ZERO, OWN),),
        "[$will] [all] $perishes": (Shift("set", ZERO, OWN, implied=True),),
        "[$will] ([$gets] doubled|double~)": scaled(Formula("2"), None),
        "[$will] ([$gets] halved|halve~|[$gets] cut in half) [<rounding>]": lambda rounding: scaled(
            HALF, rounding
        ),
        "[$will] $gets multiplied by <number> [<rounding>]": scaled,
        "?<mood> (and|,) <motion>": lambda _, steps: steps,
        "<motion> [up] to $a maximum (gain|loss|increase|decrease) of <number>": _by_at_most,
        "<motion> (or|but) by <number> [instead] <proviso>": lambda steps, other, test: (
            (If(test, (replace(steps[0], amount=other),), steps),)
            if isinstance(steps[0], Shift) and steps[0].how != "set"
            else None
        ),
        "[$will] $gets (filled|topped|made) up to <number> [<counted>]": lambda number, _: (
            Shift("set", number, OWN),
        ),
        "?<motion> (from|off) their <colour>": lambda steps, _: steps,
        "[$will] (move~|drift~|decay~|shift~|$gets moved) [by] <number> [step|steps|<counted>] [back] (toward"
        "|(closer|nearer) to) <number2> [stopping (at <number3>|there) [if it gets there]]": (
            lambda size, _, goal, __: _toward(size, goal)
        ),
        "[$will] (move~|drift~|decay~|shift~) [back] (toward|(closer|nearer) to) <number> by <number2>": (
            lambda goal, size: _toward(size, goal)
        ),
        "[$will] $becomes (the same (number|amount) of|as many|that many"
        "|$a equal (number|amount) of) <counted>"
        "|[$will] $becomes <counted> (one for one|at one to one)": lambda unit: (
            Shift("gain", balance(OWN), unit),
            Shift("set", ZERO, OWN),
        ),
        "?<$updown> by <size>": lambda way, size: by_size("gain" if way == "up" else "lose", size),
        "<motion> <stop>": stopped,
        "<motion> up to <number>": lambda steps, most: limited(steps, "gain", most),
        "[$will] earn~ (interest (at|of) <share>|<share> interest) [<rounding>]": lambda share, rounding: (
            Shift("gain", rounded(times(share, balance(OWN)), rounding), OWN),
        ),
        "<motion> but (by no|never by|not by|by not) more than <number> [<counted>]": lambda steps, most, _: (
            _by_at_most(steps, most)
        ),
        "[$will] (change~|$gets (adjusted|changed|modified)) by <size>": lambda size: (
            None if constant(size.amount) else by_size("gain", size)
        ),
    },
    # What a unit is like.
    "feature": {
        "(start~|begin~|default~|[$is] (initialised|initialized|opened)) [out|off]"
        " (at|to|as|from|on|holding|with [$a balance of]) <number> [<counted>] [for <many>]"
        "|[$is] initially [set to] <number> [<counted>]"
        "|(with|have~) [$a] (default|starting|initial) [value|balance] [of] <number>"
        "|[which|that] [$is] <number> (by default|initially|at first|to (start|begin) with"
        "|at the (start|outset))|default [of|value] <number>": lambda number, _, who: (
            (Subject(who, _bound("start", number)),) if who else _bound("start", number)
        ),
        "[$is] [(tracked|recorded|kept|stored|measured) as] $a [whole] (number|integer|whole number)"
        " [value]|[$is] (tracked|recorded|kept) [(by|in|on) the"
        " (<colour>|administrator|admin|bot|rulekeeper)|for (each|every) $player]"
        "|$is (public|numeric)": lambda _: (UnitFact("exists", OWN),),
        "[$is] $a (non-negative|nonnegative|unsigned) (integer|whole number|number)"
        " [$stat [of $players]]|($maynot|$is (never|not)|never) [be|go|become|goes] negative"
        "|$is (non-negative|nonnegative)": _bound("floor", ZERO),
        "positive or negative|$may (be|go|become) (negative|positive or negative|overdrawn)"
        "|$may (go|fall|drop) below (zero|0)": (UnitFact("negative", OWN),),
        "($maynot|$is (never|not)|never|do~ not) [be|go~|fall~|drop~|be (reduced|taken|brought) [to]"
        "|dip~|sink~] (below|under|$less than) <number> [<counted>]|(stop~|bottom~ out) at <number>"
        "|[$is|$may (be|go|fall|drop)] (not|no) $less than <number>"
        "|(with|have~) $a (minimum|floor) [value] of <number>|[$is] (at least|floored at) <number>"
        "|(minimum|min) <number>|($maynot|never) (go|goes|be) below <number>": lambda least, _: _bound(
            "floor", least
        ),
        "($maynot|$is (never|not)|never|do~ not) ([be|go~|rise~|be raised]"
        " (above|over|$more than|past)|exceed~) <number> [<counted>]"
        "|(with|have~) $a (maximum|cap|limit) [value] of <number>"
        "|[$is] (at most|(capped|limited) (at|to)) <number> [<counted>] [per $player]"
        "|(maximum|max) <number>|hold~ (at most|up to|no more than) <number>"
        "|[up] to $a maximum of <number>|(top~|max~|cap~) out at <number>"
        "|[$is|$may (be|go|rise)] (not|no) $more than <number>": lambda most, _: _bound("cap", most),
        "[$is|range~|ranging|run~|go~|(must|shall) (be|stay|remain|lie)|stay~"
        "|$is (clamped|limited|bounded|confined|restricted)] [$a (integer|number|whole number)]"
        " (between|from|(in|to|within) the range [of|from]) <number> (and|to|through|-) <number2>"
        " [inclusive]": lambda least, most: _bound("floor", least) + _bound("cap", most),
        "<feature> (or|nor) ([go|rise] (above|over|$more than)|exceed) <number>": lambda steps, most: (
            steps + _bound("cap", most) if _is(steps, "floor") else None
        ),
        "<feature> (or|nor) [go|fall|drop|be] (below|under|$less than) <number>": lambda steps, least: (
            steps + _bound("floor", least) if _is(steps, "cap") else None
        ),
        "<motion> <reason>": timed,
        "[$is] initially (none|empty)|(start~|begin~) [out|off] (empty|(at|from|with) none)": _bound(
            "start", ZERO
        ),
        "<feature> but (no (further|lower) than|(not|never) (below|past|beyond|(lower|less) than)"
        "|only (down to|as far as)) <number> [<counted>]": lambda steps, least, _: (
            _bound("floor", least) if _is(steps, "negative") else None
        ),
        "<feature> [and] stop~ at (either|each) (end|limit)": same,
        "with (non-negative [integer]|natural) values": _bound("floor", ZERO),
        "with integer values|$may (be|take) any (integer|whole number) [value]": (UnitFact("negative", OWN),),
        "(start~|begin~) at (its|the) (maximum|cap) of <number>": lambda most: (
            _bound("start", most) + _bound("cap", most)
        ),
    },
    "features": {
        "[which|that|both|each|all] <feature>": same,
        "<features> [and|but] [which|that] <feature>": joined,
        "<features> (and|but) (they|it) <feature>": joined,
    },
    "property": {
        "$a [new|numeric|numerical|integer|personal] $stat [of] $called <units> [<features>]": existing,
        "(amounts of|some (amount|number) of|$a $purse (holding|containing)"
        "|[$a] [whole|integer] (wallet|number|amount|quantity|supply|stock|balance|count|stack|pool"
        "|reserve|store|purse|level|tally) of|some) <units> [<features>]": existing,
        "[$a] <counted> ($stat [<features>]|<features>)": lambda unit, features: existing((unit,), features),
        "[<$a>] <counted>": lambda one, unit: (
            UnitFact("exists", replace(unit, single=bool(one)), Formula("@bare")),
        ),
        "<number> ($stat|stats|attributes|resources|statistics|characteristics|traits) [$called]"
        " <units> [[each|both|all] [of which] <features>]": lambda _, units, features: existing(
            units, features
        ),
        "$a <counted> [$stat] of <number>": lambda unit, number: (UnitFact("start", unit, number),),
        "<property> (and|,) <property2>": joined,
        "$a (non-negative|nonnegative) [whole|integer] (number|amount|quantity) of"
        " <units> [<features>]": lambda units, features: existing(
            units, _bound("floor", ZERO) + (features or ())
        ),
        "[$a] <counted> (and|,) [$a] <units> (both|each|all) <features>": lambda unit, units, features: (
            existing((unit, *units), features)
        ),
        "<property> and [$a] <counted> [which] (start~ at|default~ to|initially) <number> and"
        " <number2> respectively": _respectively,
        "the (attributes|stats|statistics|resources|currencies) <units>": existing,
    },
    "clause": {
        "[all [of]] <stock> (<motion>|<features>)": lambda stock, a, b: of_stock(stock, a or b),
        "(all [the]|any|every|[all] (unspent|unused|unsold|uneaten|leftover)) <counted>"
        " [in (existence|play"
        "|circulation)|held by [the] $players|[that] $anyone $has] <motion>"
        "|<counted> <motion>": lambda unit, steps: of_stock((PLAYERS, unit), steps),
        "(the|those|these|that) [<number>] <counted> $gone": lambda _, unit: (
            Subject(THEY, (Shift("set", ZERO, unit, implied=True),)),
        ),
        "the (ingredients|materials) ($gone|$gets (spent|consumed|used up))": (Do(term("@spent", None)),),
        "<factor> [of] <stock> [<rounding>] $gone [and $gone] [<rounding2>]": lambda share, stock, a, b: (
            of_stock(
                stock,
                (
                    Shift(
                        "lose",
                        given("x", part, a or b)
                        if (part := times(share, balance(OWN))) and (a or b)
                        else part,
                        OWN,
                    ),
                ),
            )
        ),
        "<number> of <stock> [if (they $has|there $is) any] $gone": lambda number, stock: of_stock(
            stock, (Shift("lose", number, OWN, limit=ZERO),)
        ),
        "(each|every) [full] <number> <counted> [[that] (they|$a $player) ($has|$gain)]"
        " $becomes <sums>": lambda size, unit, new: (
            When(
                Occasion("state", test=term("{0} is at least {1}", balance(unit), size)),
                (Shift("lose", size, unit), *changes("gain", new)),
            ),
        ),
        "(they|(those|these) [<number>] [<counted>]) $becomes <sums>": lambda _, __, new: (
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
        "<units> $maynot be ($given|converted|exchanged|sold|stolen|turned) [back]"
        " [(into|for|to) <counted>]|<units> $is (fixed [assets|items|to (their|its) (owner|holder)]"
        "|not transferable|untradeable|non-transferable|soulbound)"
        " [and $maynot be $given]": lambda units, _: kept(units),
        "(their|$any $player 's|each|$a) <word> [only]"
        " (hold~|fit~|can (hold|fit|carry)|have~ room for)"
        " [only|at most|up to|no more than|$a maximum of] <number> <counted> [at most|max|tops]"
        "|(their|$a) <$purse> $maynot hold more than <number> [<counted>]": lambda _, most, unit, __: (
            UnitFact("cap", unit or IT, most),
        ),
        "(the (limit|cap|maximum) (on|for) <counted> $is <number>|there $is $a (limit|cap|maximum) of"
        " <number> <counted> per $player"
        "|(max|maximum) <number> <counted> (per $player|each))": lambda unit, most: (
            UnitFact("cap", unit, most),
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
        " [away|back] [(into|for|to) <counted>]": lambda units, _: kept(units),
        "<number> $is (the (floor|minimum|lowest [possible])|as low as (it|they"
        "|<stock>) [can] (go~|get~))": lambda least, _: (UnitFact("floor", IT, least),),
        "<number> $is (the (cap|ceiling|maximum|limit|highest possible)|as high as (it|they|<stock>) [can]"
        " (go~|get~))": lambda most, _: (UnitFact("cap", IT, most),),
        "(the (lowest|minimum) [possible] <unit>|the (floor|minimum) (on|for)"
        " <unit>) $is <number>": lambda unit, least: (UnitFact("floor", unit, least),),
        "(they|those [<counted>]|these|it) $gets (removed|destroyed|taken away) and"
        " replaced (by|with) <sums>": lambda _, new: (
            Subject(THEY, (Shift("lose", Formula("@threshold"), IT), *changes("gain", new))),
        ),
        "?(they|those|these) $removed": (Subject(THEY, (Shift("lose", Formula("@threshold"), IT),)),),
        "(the|any) (excess|surplus|extras) [<counted>] $gone": lambda unit: (
            Subject(THEY, (Shift("lose", term("{0} minus @threshold", balance(unit or IT)), unit or IT),)),
        ),
        "<excess> ($gone|$gets <word> [off] [to the <colour>]) and they $gain <sums>"
        " (each|apiece|(per|for each) (<counted>|one) [so] [<word>]"
        " [$thisway])": lambda unit, _, __, new, *___: (UnitFact("overflow", unit, term("", new)),),
        "[that much|that many] <counted> $gets (deducted|subtracted|removed)": lambda unit: (
            Subject(THEY, (Shift("lose", Formula("@threshold"), unit),)),
        ),
        "??<features>": lambda features: (
            (Subject(Who(Formula("@holder")), of_unit(IT, features)),)
            if all(isinstance(each, UnitFact) and each.sort == "start" for each in features)
            else None
        ),
        "?<stock> $is [equal to] <amount>": _tracking,
        "<stock> (start~|begin~) [out|off] (at|level with|equal to|as) <amount>": lambda stock, amount: (
            None if constant(amount) else of_stock(stock, _bound("start", amount))
        ),
        "<number> of <stock> [if (they $has|there $is) any] [$gone and]"
        " $becomes <sums>": lambda size, stock, new: of_stock(
            stock,
            (
                If(
                    term("{0} is at least {1}", balance(OWN), size),
                    (Shift("lose", size, OWN), *changes("gain", new)),
                ),
            ),
        ),
        "(all|each|every) <$sign> <unit> <motion>": lambda sign, unit, steps: of_stock(
            (narrowed(PLAYERS, compare(balance(unit), SIGNS[sign])), unit), steps
        ),
        "(any|all|the) <counted> [that] ($any $player|they) $has (over|above|beyond|in excess of)"
        " <number> $gone": lambda unit, most: (
            Subject(
                PLAYERS,
                (
                    Shift(
                        "lose",
                        term("the largest of [0, {0}]", term("{0} minus {1}", balance(unit), most)),
                        unit,
                    ),
                ),
            ),
        ),
        "$anyone $who (would|$is made to) lose more [<counted>] than they $has"
        " (end~ up with (none|nothing|zero)|lose~"
        " [only] what they $has|(go~|drop~) to zero)": lambda unit: (UnitFact("floor", unit or IT, ZERO),),
        "<number> of <stock> $becomes <counted>": lambda size, stock, new: of_stock(
            stock,
            (
                If(
                    term("{0} is at least {1}", balance(OWN), size),
                    (Shift("lose", size, OWN), Shift("gain", size, new)),
                ),
            ),
        ),
        "(if|$when) $any $player $has more than <number> <counted> <excess> $gone": lambda most, unit, _: (
            UnitFact("cap", unit, most),
        ),
        "(those|these) <number> $removed": lambda number: (Subject(THEY, (Shift("lose", number, IT),)),),
        "<number> <counted> (per $player|each) (max|maximum|at most|tops)": lambda most, unit: (
            UnitFact("cap", unit, most),
        ),
        "<number> of (that|those|these) <counted> $removed": lambda number, unit: (
            Subject(THEY, (Shift("lose", number, unit),)),
        ),
        "(their|$a) $purse $maynot hold $less than <number> [<counted>]": lambda least, unit: (
            UnitFact("floor", unit or IT, least),
        ),
        "<excess> [[that] they would (have|$gain)] $becomes <sums> (each|apiece)": lambda unit, new: (
            UnitFact("overflow", unit, term("", new)),
        ),
        "the most (they|$any $player) $may $has $is <number> [<counted>]": lambda most, unit: (
            UnitFact("cap", unit or IT, most),
        ),
    },
    "excess": {
        "(the|any) (excess|surplus|extras) [<counted>|ones]"
        "|(any|anything|whatever|those) [<counted>] [that] [(they|$a $player) [would] $gain]"
        " (beyond|over|above|past) (that|this|the <ordinal>|the (cap|limit))": (
            lambda unit, _: unit or CAPPED
        ),
    },
}
