"""Payments with the sum or its source as the subject: "3 coins go to the author", "each Hen lays 2 eggs"."""

from nomicbot.drafting.grammar.conditions import count_of
from nomicbot.drafting.grammar.deeds import changes, into_stock
from nomicbot.drafting.meaning import (
    ACTOR,
    AUTHOR,
    IT,
    PLAYERS,
    THEY,
    Aside,
    Formula,
    Shift,
    Steps,
    Subject,
    Sum,
    Who,
    balance,
    constant,
    rounded,
    term,
    times,
    walk,
)
from nomicbot.drafting.parser import Table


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

    return (Subject(who, tuple(Shift("gain", value.amount, value.unit, origin(value)) for value in values)),)


PAYMENTS: Table = {
    "clause": {
        "<sums> $gets (awarded|given|paid|granted|credited|issued|transferred|added|handed|payable"
        "|distributed|moved) to <who> [from <one>]"
        "|<sums> $gets created in (the possession of <who>|their possession)"
        "|<sums> (go~|pass~|move~|transfer~|accrue~) to <who> ['s $purse]"
        "|<sums> (go~|pass~|move~|$gets (added|credited|transferred|moved)) (to|into) their $purse"
        "|$award <sums> to <who>": lambda values, who, source: _handed(values, who or ACTOR, source),
        "$award <who> <sums>": lambda who, values: _handed(values, who, None),
        "<sums> ($gets (transferred|moved)|pass~|move~|go~) from <who>"
        " to <who2>": lambda values, source, who: (
            Subject(THEY if who.term.form == "@them" else who, changes("gain", values, source)),
        ),
        "<sums> ($gets (taken|deducted|removed|subtracted|revoked|collected|docked)|fall~) from <who> ['s"
        " $purse]"
        "|(take|deduct|remove|subtract) <sums> from <who>": lambda values, who: (
            Subject(who, changes("lose", values)),
        ),
        "<sum> $gets added to <stock>": lambda value, stock: into_stock("gain", value, stock),
        "<sum> $gets (taken|deducted|removed|subtracted) from <stock>": lambda value, stock: into_stock(
            "lose", value, stock
        ),
        "(each|every|$a|(each|every one) of (their|$any $player 's)) <counted> [[that] (they|$a $player)"
        " $has] [$will] (produce~|yield~|generate~|pay~ [out]|give~|make~|bring~ in|lay~|grow~|bear~"
        "|provide~|grant~|mine~|catch~|spawn~|drop~) (<sums> [(for|to|which go~ to) (its (owner|holder)|them"
        "|they|themselves|that $player|the $player $who $has it)]|((its|their) (owner|holder"
        "|$player)|them|themselves|that $player) <sums>)": lambda source, values: (
            Subject(PLAYERS, tuple(Shift("gain", times(v.amount, balance(source)), v.unit) for v in values)),
        ),
        "(each|every|$a|(each|every one) of (their|$any $player 's)) <counted> [[that] (they|$a $player)"
        " $has] (cost~|eat~|consume~) [its (owner|holder)|them] <sums>": lambda source, values: (
            Subject(PLAYERS, tuple(Shift("lose", times(v.amount, balance(source)), v.unit) for v in values)),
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
        "(<store>|<unnamed>) (levy~|collect~|take~|deduct~|charge~|exact~) (from <who> <sums>|<sums> from"
        " <who>)": lambda store, _, who, values: (Subject(who, changes("lose", values, store)),),
        "<sums> $gets (divided|split|shared) [out] (equally|evenly) (among"
        "|between) <many> <rounding>": lambda values, who, rounding: (
            Subject(
                who,
                tuple(
                    Shift(
                        "gain", rounded(term("{0} divided by {1}", v.amount, count_of(who)), rounding), v.unit
                    )
                    for v in values
                ),
            ),
        ),
        "(each|every|$a) <counted> (earn~ (its|their) (owner|holder|$player)|[that] (they|$a $player) $has"
        " earn~ [them|themselves]|$is worth [to its (owner|holder)]) <sums>": lambda source, values: (
            Subject(PLAYERS, tuple(Shift("gain", times(v.amount, balance(source)), v.unit) for v in values)),
            Aside("every |on [0-9]"),
        ),
        "<many> (split~|share~|divide~) <sum> (equally|evenly) [(among|between) (them"
        "|themselves)] <rounding>": lambda who, value, rounding: (
            (
                Subject(
                    who,
                    (
                        Shift(
                            "gain",
                            rounded(term("{0} divided by {1}", value.amount, count_of(who)), rounding),
                            value.unit,
                        ),
                    ),
                ),
            )
            if constant(value.amount)
            else None
        ),
    },
}
