"""Limits and fees on proposing."""

from nomicbot.drafting.grammar.amounts import THEIR_OPEN
from nomicbot.drafting.grammar.limits import forbid, quota
from nomicbot.drafting.grammar.strings import ration
from nomicbot.drafting.meaning import (
    ONE,
    Do,
    Formula,
    If,
    Occasion,
    Require,
    Steps,
    When,
    balance,
    term,
)
from nomicbot.drafting.parser import Table


def _fewer(count: Formula, most: Formula) -> Steps:
    return quota(Occasion("made"), (Require(term("{0} is less than {1}", count, most)),))


PROPOSING: Table = {
    "quota": {
        "<number> [new] ($proposal|$proposals|submissions) [each] <per>": lambda most, since: quota(
            Occasion("made"), ration(most, since)
        ),
        "<number> ($case|cfjs|cases) <per>": lambda most, since: quota(
            Occasion("called"), ration(most, since)
        ),
        "<number> ($open ($proposal|$proposals)|($proposal|$proposals) [$open]) [at a time|at the same time"
        "|simultaneously|each|per $player]": lambda most: _fewer(THEIR_OPEN, most),
    },
    "permission": {
        "must wait [at least] <span> between $proposals": lambda span: quota(
            Occasion("made"), ration(ONE, term("now minus {0} plus 1 seconds", span))
        ),
        "$may $has as many ($open $proposals|$proposals $open) as (<total>"
        "|they $has <counted>)": lambda most, unit: _fewer(THEIR_OPEN, most or balance(unit)),
        "$maynot $submit $a <ordinal>": lambda _: forbid(Occasion("made", theirs=True)),
    },
    "clause": {
        "(no more than|at most|only|$a maximum of) <number> ($proposal|$proposals) $may be $open"
        " [at a time|at the same time|simultaneously]"
        "|there ($may be (at most|no more than|only|up to)|$may only be|$maynot be more than) <number>"
        " ($open ($proposal|$proposals)|($proposal|$proposals) $open) [at a time|at the"
        " same time]": lambda most: _fewer(Formula("the count of @open"), most),
        "[$nomore] <number> ($proposal|$proposals) per $player <per>": lambda most, since: quota(
            Occasion("made"), ration(most, since)
        ),
        "(it cost~ nothing|it $is free) to $submit their first $proposal <within>": lambda since: (
            When(
                Occasion("made"),
                (If(term("{0} is less than 1", term("@tally", "made", since)), (Do(Formula("@free")),)),),
            ),
        ),
    },
}
