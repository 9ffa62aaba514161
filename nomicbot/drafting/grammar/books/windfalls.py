"""Gains and losses that a rule makes larger or smaller, whatever brought them about."""

from nomicbot.drafting.grammar.steps import HALF
from nomicbot.drafting.meaning import (
    POINTS,
    ZERO,
    Do,
    Formula,
    If,
    Occasion,
    Shift,
    Steps,
    Subject,
    Unit,
    When,
    Who,
    balance,
    rewrite,
    rounded,
    stem,
    term,
    times,
    walk,
)
from nomicbot.drafting.parser import Table

_SIZE = Formula("@previous")
_IS_A_CORRECTION = Formula(
    'the tally of "correction {amount}" for holder since the start of the game is more than 0'
)


def _resized(kind: str, unit: Unit, size: Formula) -> Steps:
    sign = Formula("amount is more than 0" if kind == "gain" else "amount is less than 0")
    heard = term("{0} and {1}", term("@unit", unit), sign)
    return (When(Occasion(kind, test=heard, theirs=True), (Do(term("@resized", unit, size)),)),)


def _rationed(most: Formula, unit: Unit, since: Formula) -> Steps:
    """What is gained past a period's limit is taken back."""
    over = term('the tally of "gained" for holder since {0} minus {1}', since, most)
    taken = (Do(Formula('count (minus @over) "gained" for holder')), Shift("lose", Formula("@over"), unit))
    steps = (
        Do(Formula('count amount "gained" for holder')),
        Do(term("@let", "over", over)),
        If(Formula("@over is more than 0"), taken),
    )
    heard = term("{0} and amount is more than 0", term("@unit", unit))
    return (When(Occasion("gain", test=heard, theirs=True), steps),)


def _for_each(who: Who | None, steps: Steps) -> Steps:
    return (Subject(who, steps),) if who else steps


def corrected(occasion: Occasion, steps: Steps) -> Steps:
    """An award is put right by a second, which is itself let be. Tests are of the holding as it was."""
    found = [part for part in walk(steps) if isinstance(part, Formula) and part.form == "@resized"]
    if not found:
        return steps
    unit, size = found[0].parts
    extra = term("{0} minus {1}", *((size, _SIZE) if occasion.kind == "gain" else (_SIZE, size)))
    award = (
        Do(Formula('count 1 "correction {@extra}" for holder')),
        Do(term("award @extra {0} to holder", term("@label", unit))),
    )
    correction = (Do(term("@let", "extra", extra)), If(Formula("@extra is not 0"), award))

    def put_right(part: object) -> object:
        if isinstance(part, Formula) and part.form == "@balance" and stem(part.parts[1]) == stem(unit):
            return term("{0} minus amount", balance(unit))
        return correction if part == (Do(found[0]),) else part

    let_be = Do(Formula('count -1 "correction {amount}" for holder'))
    return (If(_IS_A_CORRECTION, (let_be,), rewrite(steps, put_right)),)


WINDFALLS: Table = {
    "direction": {
        "gain~|receive~|earn~|get~|award|awards|$is awarded": lambda: "gain",
        "lose~|loss|losses": lambda: "loss",
    },
    # The new size, from the old.
    "resizing": {
        "doubled": times(Formula("2"), _SIZE),
        "tripled": times(Formula("3"), _SIZE),
        "halved": times(HALF, _SIZE),
        "increased by <number>": "@previous plus {0}",
        "reduced by <number>": "the largest of [0, @previous minus {0}]",
        "<resizing> <rounding>": rounded,
    },
    "resized": {
        "[only] <factor> (as (many|much)|that (many|much|amount)|the (usual|normal) amount)": lambda factor: (
            times(factor, _SIZE)
        ),
        "<resized> (<rounding>|instead)": rounded,
    },
    "clause": {
        "[any|all|the] <counted> [that] <who> [would] <direction> $is"
        " <resizing>": lambda unit, who, kind, size: _for_each(who, _resized(kind, unit, size)),
        "[any|all|every|each] <direction> of <counted> [made|suffered|incurred]"
        " [(to|by) (them|<who>)|[that] they (receive|make|suffer)]"
        " $is <resizing>": lambda kind, unit, who, size: _for_each(who, _resized(kind, unit, size)),
        "<whose> [<counted>] <direction> $is <resizing>": lambda who, unit, kind, size: _for_each(
            who, _resized(kind, unit or POINTS, size)
        ),
        "($when|if) <who> [would] <direction> <counted> they [instead] <direction2> <resized>": (
            lambda who, kind, unit, again, size: (
                _for_each(who, _resized(kind, unit, size)) if kind == again else None
            )
        ),
    },
    "deed": {
        "($maynot|never) <direction> more than <number> <counted>"
        " (at (a|one) (time|go)|in one go|in $a single <word>)": (
            lambda kind, most, unit, _: (
                _resized(kind, unit, term("the smallest of [{0}, @previous]", most))
                if kind == "loss"
                else None
            )
        ),
        "$gain <factor> $when they <direction> <counted>": lambda factor, kind, unit: (
            _resized(kind, unit, times(factor, _SIZE)) if kind == "gain" else None
        ),
        "($maynot|do~ not) (gain|earn) [any] <counted>": lambda unit: (
            _resized("gain", unit, ZERO) if unit == POINTS else None
        ),
        "?$maynot (gain|earn) more than <number> <counted> <per>": _rationed,
    },
}
