"""A sum shared out among players, equally or by what they hold, and what becomes of the remainder."""

from dataclasses import replace
from typing import NamedTuple

from nomicbot.drafting.grammar.amounts import total
from nomicbot.drafting.meaning import (
    LAST_STORE,
    ONE,
    PLAYERS,
    THEY,
    ZERO,
    Do,
    Formula,
    Inexact,
    Shift,
    Steps,
    Subject,
    Unit,
    Who,
    balance,
    constant,
    group,
    rewrite,
    rounded,
    term,
    times,
    walk,
)
from nomicbot.drafting.parser import Table

_WHOLE, _PARTS = Formula("@whole"), Formula("@parts")
_EQUAL_SHARE = term("{0} divided by {1}", _WHOLE, _PARTS)
_DOWN = Formula("@x rounded down")


class Pot(NamedTuple):
    """What is shared out. With no source it is made for the purpose."""

    amount: Formula
    unit: Unit
    source: Who | None = None


def _held(stock: tuple[Who, Unit]) -> Pot | None:
    who, unit = stock
    who = LAST_STORE if who.term.form == "@holder" else who
    if who == PLAYERS:
        return Pot(total(unit, PLAYERS), unit, PLAYERS)
    return None if who.many or who.test else Pot(balance(unit, who.term), unit, who)


def _shared(pot: Pot, sharers: tuple[Who, Unit | None], rounding: Formula | None) -> Steps:
    """What rounding leaves over stays where it was."""
    who, weight = sharers
    parts = total(weight, who) if weight else term("the count of {0}", group(who))
    share = term("{0} divided by {1}", times(_WHOLE, balance(weight) if weight else ONE), _PARTS)
    figures: Steps = (
        Do(term("@let", "whole", pot.amount)),
        Do(term("@let", "parts", term("the largest of [1, {0}]", parts))),
    )
    if pot.source == PLAYERS:
        figures += (Subject(PLAYERS, (Shift("set", ZERO, pot.unit),)),)
    elif pot.source:
        paid = Shift("gain", rounded(share, rounding), pot.unit, Who(Formula("@them")))
        return (Subject(pot.source, (*figures, Subject(who, (paid,)))),)
    return (*figures, Subject(who, (Shift("gain", rounded(share, rounding), pot.unit),)))


def with_remainder(steps: Steps, heir: Who | None) -> Steps:
    """Equal shares are rounded down, and what is over goes to the heir, or is destroyed."""
    shares = [part for part in walk(steps) if isinstance(part, Shift) and _PARTS in walk(part.amount)]
    if len(shares) != 1 or shares[0].amount not in (_EQUAL_SHARE, rounded(_EQUAL_SHARE, _DOWN)):
        raise Inexact
    (share,) = shares
    over = term("{0} mod {1}", _WHOLE, _PARTS)
    after: Steps = (Subject(heir, (replace(share, amount=over),)),) if heir else ()
    after = after or (Shift("lose", over, share.unit),) * bool(share.other)

    def with_it(part: object) -> object:
        if not (isinstance(part, tuple) and any(isinstance(s, Subject) and share in s.steps for s in part)):
            return part
        whole = replace(share, amount=rounded(_EQUAL_SHARE, _DOWN))
        return rewrite(part, lambda each: whole if each == share else each) + after

    return rewrite(steps, with_it)


SHARES: Table = {
    "pot": {
        "[the] <sum> [for it]": lambda value: (
            Pot(value.amount, value.unit) if constant(value.amount) else None
        ),
        "<stock>": _held,
        "all [the] <counted> [in the game]": lambda unit: _held((PLAYERS, unit)),
        "<contents>": lambda contents: _held((contents[0], contents[1] or Unit(""))),
    },
    "equally": {"equally|evenly|in equal (shares|parts)": True},
    # Among whom, and by which holding.
    "sharers": {
        "<equally> (among|between|to) <many>|(among|between) <many> [<equally>]": lambda _, who: (who, None),
        "(among|between|to) (<many>|the <word>) (in proportion|proportionally|pro rata|according) (to|with)"
        " (their <unit>|(the [(number|amount) of]|how many) <unit> (they|each) $has)": lambda who, _, unit: (
            who or PLAYERS,
            unit,
        ),
    },
    "rounding": {
        "[with] each ['s|$player 's] (share|portion|payment) [being] rounded down"
        "|rounding each (share|portion) down": _DOWN,
        "[in whole <counted>] [with] <leftover> (stay~|remain~) (in <store>|there)": lambda *_: _DOWN,
        "[with] <leftover> being (destroyed|discarded|lost)": lambda _: _DOWN,
    },
    "clause": {
        "<pot> [which] $gets [(pooled|created) and]"
        " (divided|split|shared|distributed|redistributed|dealt|paid) [again] <sharers>"
        " [<rounding>]": _shared,
        "<many> ((split~|share~|divide~) <pot> [<equally>] [(among|between) (them|themselves)] [<equally>]"
        "|[each] $gain $a equal share of <pot>) [<rounding>]": lambda who, pot, _, rounding: _shared(
            pot, (who, None), rounding
        ),
        "<leftover> ($gone [to <colour>]|$is <colour> and $gone"
        "|go~ to ([<colour> meaning] nobody|the bottom of the <word>))": lambda *_: (
            Do(term("@remainder", None)),
        ),
        "<leftover> (go~|$gets (given|paid|awarded)) to <one>": lambda _, heir: (
            (Do(term("@remainder", heir)),) if heir != THEY else None
        ),
        "<leftover> (stay~|remain~) (in (<store>|it)|there|where it $is)"
        "|round (each share|[the] shares) down": lambda *_: (Do(term("@clamp", _DOWN)),),
        "<pot> $gets pooled and (shared|split|divided) <equally> [<rounding>]": lambda pot, _, rounding: (
            _shared(pot, (PLAYERS, None), rounding)
        ),
    },
    "leftover": {
        "leftovers|(any|the) (remainder|leftovers|(odd|leftover|remaining) <counted>"
        "|<counted> left over [after the (division|split)])|(anything|any) left over"
        "|(whatever|(anything|any) that) ($is left over [after [$a|the] [even] (division|split)]"
        "|(do~|will|can) not [be] divide~ [evenly])": lambda _: True,
    },
}
