"""Payments with the sum or its source as the subject: "3 coins go to the author", "each Hen lays 2 eggs"."""

from typing import Any

from nomicbot.drafting.grammar.amounts import lots
from nomicbot.drafting.grammar.steps import OWN, changes, into_stock, joined, of_stock
from nomicbot.drafting.meaning import (
    ACTOR,
    AUTHOR,
    IT,
    ONE,
    PLAYERS,
    TARGET,
    THEY,
    Aside,
    Formula,
    Occasion,
    Price,
    Shift,
    Steps,
    Subject,
    Sum,
    Unit,
    When,
    Who,
    balance,
    constant,
    rounded,
    times,
    walk,
)
from nomicbot.drafting.parser import Table

_TURNS = ("every day at 00:00", "every Monday at 00:00", "every month")  # Daily, weekly and monthly.
Yield = tuple[str, tuple[Sum, ...]]  # A gain or a loss.


def _handed(values: tuple[Sum, ...], who: Who, source: Who | None) -> Steps:
    """Half of the Treasury's coins can only come from the Treasury, and "their coins" from them."""
    owners = {
        part.parts[0]
        for value in values
        for part in walk(value.amount)
        if isinstance(part, Formula) and part.form == "@balance" and part.parts[1] == value.unit
    }
    if not source and len(owners) == 1 and not who.many and who.term.form not in ("@them", "@actor"):
        (owner,) = owners
        if owner.form in ("@they", "@that", "@actor") or owner == AUTHOR.term:
            return (Subject(Who(owner), changes("pay", values, who)),)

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

    gains = tuple(Shift("gain", value.amount, value.unit, origin(value)) for value in values)
    return (Subject(ACTOR if who.term.form == "@them" and gains[0].other == TARGET else who, gains),)


def _per_asset(how: Any, count: Formula, values: tuple[Sum, ...]) -> Steps:
    return (Subject(PLAYERS, tuple(Shift(how, times(each.amount, count), each.unit) for each in values)),)


def _yielding(count: Formula, first: Yield, occasion: Occasion | None, second: Yield | None) -> Steps:
    steps = joined(*(_per_asset(how, count, values) for how, values in filter(None, (first, second))))
    return (When(occasion, steps),) if occasion else steps


def _each(how: str, values: tuple[Sum, ...], occasion: Occasion) -> Steps:
    return (When(occasion, (Subject(PLAYERS, changes(how, values)),)),)


def _bought_to_yield(steps: Steps, made: Yield, occasion: Occasion) -> Steps | None:
    """ "Mills cost 12 coins and make 1 Flour a week." """
    goods = steps[-1].goods if isinstance(steps[-1], Price) else None
    return steps + _yielding(balance(goods), made, occasion, None) if goods else None


PAYMENTS: Table = {
    # How many things a player has that each bring something in, or cost something.
    "assets": {
        "(each|every|$a|(each|every one) of (their|$any $player 's)) [<number>] <counted>"
        " [[that] (they|$a $player)"
        " $has]": lambda size, unit: lots(size or ONE, balance(unit)),
    },
    "owner": {
        "(its|their|the <counted> 's) (owner|holder|buyer|employer|$player)|them|they|themselves"
        "|that $player|the $player $who $has (it|that <counted>)": lambda _: True
    },
    "yield": {
        "[$will] ($produces <sums> [(for|to|which go~ to) <owner>]"
        "|($produces|earn~) <owner> <sums>)": lambda values, _: (
            "gain",
            values,
        ),
        "(cost~|eat~|consume~) [<owner>] <sums>": lambda _, values: ("lose", values),
    },
    "clause": {
        "<sums> $gets (awarded|given|paid|granted|credited|issued|transferred|added|handed|payable"
        "|distributed|moved) to <who> [from <one>]|<sums> $gets created in"
        " (the possession of <who>|<who> 's possession|their possession)"
        "|<sums> (go~|pass~|move~|transfer~|accrue~) to <who> ['s $purse]"
        "|<sums> (go~|pass~|move~|$gets (added|credited|transferred|moved)) (to|into) their $purse"
        "|$award <sums> to <who>": lambda values, who, source: _handed(values, who or ACTOR, source),
        "$award <who> <sums>": lambda who, values: _handed(values, who, None),
        "<sums> ($gets (transferred|moved)|pass~|move~|go~) from <who>"
        " to <who2>": lambda values, source, who: (
            Subject(THEY if who.term.form == "@them" else who, changes("gain", values, source)),
        ),
        "<sums> ($gets (taken|deducted|removed|subtracted|revoked|collected|docked|erased|expunged)"
        "|fall~) from <who> ['s $purse]|(take|deduct|remove|subtract) <sums>"
        " from <who>": lambda values, who: (Subject(who, changes("lose", values)),),
        "<sum> $gets added to <stock> [by the bank]": lambda value, stock: into_stock("gain", value, stock),
        "<sum> $gets (taken|deducted|removed|subtracted|docked) from <stock>": lambda value, stock: (
            into_stock("lose", value, stock)
        ),
        "<store> $give <many> <sums>|<store> $give <sums> to <many>": lambda store, who, values: (
            Subject(who, changes("gain", values, store)),
        ),
        "there $is (levied|imposed|charged|assessed) (on|upon|against) <who> <sums>"
        "|<sums> $gets (levied|imposed|charged|assessed) (on|upon|against|to) <who>": lambda who, values: (
            Subject(who, changes("lose", values)),
        ),
        "there $is (paid|awarded|credited|granted|issued) to <who> <sums>": lambda who, values: _handed(
            values, who, None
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
        "<sums> $gets (taken|collected) from <who> and (given|handed|paid"
        "|transferred) to <who2>": lambda values, source, who: (
            (Subject(who, changes("gain", values, source)),) if not (source.many and who.many) else None
        ),
        "?<sums> $gets (lost|deducted|forfeited|removed|destroyed|spent"
        "|consumed|taken away)": lambda values: (
            (Subject(THEY, changes("lose", values)),) if all(constant(v.amount) for v in values) else None
        ),
        "?<sums> (to|for) <who>": lambda values, who: (
            _handed(values, who, None) if all(v.unit != IT and constant(v.amount) for v in values) else None
        ),
        "??[<colour> and] <colour2> $award (<who> <sums>"
        "|<sums> (to|on) <who>)": lambda _, giver, who, values: _handed(
            values, THEY if who.term.form == "@them" else who, None
        ),
        "<sums> $gone from ([the $purse of] <who>|<who> 's $purse)": lambda values, who: (
            Subject(who, changes("lose", values)),
        ),
        "(<store>|<unnamed>) (levy~|collect~|take~|deduct~|charge~|exact~)"
        " ((from <who>|$a $fee (on|from) <who> of) <sums>|<sums> from <who>)": lambda store, _, who, values: (
            Subject(who, changes("lose", values, store)),
        ),
        "<assets> <yield> [<calendar> [(for|to) (its|their) owner]] [(and|but) <yield2>]": _yielding,
        "<assets> (earn~ [<owner>]|$is worth [to <owner>]) <sums>": lambda count, _, values: (
            *_per_asset("gain", count, values),
            Aside("every |on [0-9]"),
        ),
        "<stock> $gets added to (their <unit>|that $player 's <unit>)": lambda stock, unit: (
            (Subject(stock[0], (Shift("gain", balance(stock[1]), unit),)),) if stock[1] != IT else None
        ),
        "[$a|the] [<word>] (<$fee>|<word2>) (of|$is) <sums> [each|per $player] [<calendar>]"
        " [$is|which $is] (due|payable"
        "|deducted|charged|collected) [(from|to) (each|every) $player] <calendar2>"
        " [and (taken|deducted|charged|collected)]": (
            lambda _, __, ___, values, ____, occasion: _each("lose", values, occasion)
        ),
        "[$a] [<word>] $fee $gets (assessed|levied|charged|collected)"
        " <calendar> at <sums>": lambda _, occasion, values: _each("lose", values, occasion),
        "$a [<word>] $fee of <share> (of|on) <stock> [<rounding>] $gets"
        " (collected|levied|charged|taken) [and $gone]": (
            lambda _, share, stock, rounding: (
                Subject(
                    stock[0], (Shift("lose", rounded(times(share, balance(stock[1])), rounding), stock[1]),)
                ),
            )
        ),
        "<store> pay~ (interest|[$a] $bonus) <calendar> (,|of|at) <sums>": lambda _, occasion, values: _each(
            "gain", values, occasion
        ),
        "$a <regularly> [<word>] $bonus of <sums> $gets (paid|given|awarded|credited) to <many>"
        " [<calendar>]": (
            lambda period, _, values, who, occasion: (
                When(occasion or period, (Subject(who, changes("gain", values)),)),
            )
        ),
        "the $bonus for (<happening>|<doing>) $is <sums>": lambda event, deed, values: (
            When(event or deed, changes("gain", values)),
        ),
        "interest [$will] (accrue~|$gets paid) <calendar> at [the|$a] [rate of] <sums>"
        "|interest (accrue~|$gets paid) at <sums> <calendar>": (
            lambda occasion, values: _each("gain", values, occasion)
        ),
        "<store> credit~ <many> with <sums>": lambda store, who, values: (
            Subject(who, changes("gain", values, store)),
        ),
        "[the] [<word>] $bonus $is <sums> <calendar> [(for|to) (everyone|each $player)|each]": (
            lambda _, values, occasion: _each("gain", values, occasion)
        ),
        "<clause> (and|,) [each [one [they $has]]|it|they] <yield> [each] <calendar>": _bought_to_yield,
        "?(it|each one) <yield> <calendar>": lambda made, occasion: (
            *_yielding(balance(Unit("@it")), made, occasion, None),
            Aside("deliver "),
        ),
        "<counted> <yield> (each <calendar>|<calendar> each)": lambda unit, made, occasion: (
            _yielding(balance(unit), made, occasion, None) if unit.word.endswith("s") else None
        ),
        "<store> (take~|confiscate~|seize~) <sums>": lambda store, values: (
            (Subject(THEY, changes("lose", values, store)),) if THEY.term in walk(values) else None
        ),
        "<factor> [of] <stock> [<rounding>] (go~|$gets (paid|moved)) (to|into) <store>": (
            lambda share, stock, rounding, store: of_stock(
                stock, (Shift("lose", rounded(times(share, balance(OWN)), rounding), OWN, store),)
            )
        ),
        "[the] [<word>] (rent|tax|upkeep|dues|bill|tithe) $is <sums> [each] <calendar>": (
            lambda _, values, occasion: _each("lose", values, occasion)
        ),
        "?[$a] [<word>] $bonus of <sums> [for (everyone|all $players)] [[$is] paid] <calendar>": (
            lambda _, values, occasion: _each("gain", values, occasion)
        ),
    },
    "regularly": {
        "<calendar>": lambda occasion: occasion if occasion.words in _TURNS else None,
    },
    "limb": {
        "($gain|<$pay>) $a <regularly> [<word>]"
        " ($bonus|$fee) of <sums> [<calendar>]": lambda pays, period, _, values, occasion: (
            When(occasion or period, changes("pay" if pays else "gain", values)),
        ),
    },
}
