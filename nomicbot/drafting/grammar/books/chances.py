"""Dice and coins: "roll a die, and on a 6 you gain 10", "1-3 is a Newt"."""

from nomicbot.drafting.grammar.amounts import rolled
from nomicbot.drafting.grammar.steps import changes, conditional, joined
from nomicbot.drafting.meaning import Aside, Do, Formula, If, Steps, compare, term
from nomicbot.drafting.parser import Table, same

_ROLLED = Aside("a roll from")  # Without a die, a bare figure is no face of one.


def _thrown(dice: Formula) -> Steps:
    return (Do(term("@let", "previous", dice)),)


CHANCES: Table = {
    "chance": {
        "(flip~|toss~) $a coin": _thrown(rolled(1, Formula("2"))),
        "roll~ <roll>": _thrown,
    },
    # What a die shows.
    "coinside": {"heads": "@previous is 1", "tails": "@previous is 2"},
    "face": {
        "<coinside>": same,
        "[$a] <number>": "@previous is {0}",
        "[$a] <comparison>|(an|$a) <quality> number|<quality>": lambda a, b: compare(
            Formula("@previous"), a or b
        ),
        "[$a] <number> (-|to|through) <number2>": "@previous is at least {0} and @previous is at most {1}",
        "<face> (or|,) <face2>": "{0} or {1}",
    },
    "prize": {
        "<face> [$is|means|for] (<sums>|nothing)": lambda face, values: (
            If(face, changes("gain", values or ())),
        ),
    },
    "prizes": {"<prize> [,|and] <prize2>": joined, "<prizes> [,|and] <prize>": joined},
    "test": {
        "[(it|the coin) ($is|land~ [on]|come~ up)|they get~] <coinside>": same,
        "(they roll~|the (roll|result|die) ($is|show~|come~ up)|it (show~|come~ up)) <face>": same,
    },
    "deed": {"<chance>": same},
    "limb": {
        "on [$a (roll|result) of] <face> <limb>": lambda face, steps: (If(face, steps),),
        "<limb> on [$a (roll|result) of] <face>": conditional,
    },
    "statement": {
        "<coinside> [and|means] <clause>": lambda side, steps: (If(side, steps),),
        "on [$a (roll|result) of] <face> (<statement>|<deeds>)": lambda face, a, b: (If(face, a or b),),
        "?(<face> [means]|roll <face> and) <clause>|<face> <deeds>": lambda face, a, b: (
            If(face, a or b),
            _ROLLED,
        ),
        "?<face> $yields [them|themselves] <sums>": lambda face, values: (
            If(face, changes("gain", values)),
            _ROLLED,
        ),
        "?[on] (anything else|any other (roll|number|result)) (<clause>|<deeds>|<causing>)": lambda a, b, c: (
            If(None, a or b or c),
        ),
        "?<chance> [[and] <statements>|and <deeds>]": joined,
        "?<prizes>": lambda steps: (*steps, _ROLLED),
    },
}
