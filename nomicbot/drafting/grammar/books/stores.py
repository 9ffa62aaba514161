"""Accounts that are nobody's: the Pot, the Treasury, the Lake."""

from nomicbot.drafting.grammar.steps import changes, joined, of_stock
from nomicbot.drafting.meaning import (
    IT,
    LAST_STORE,
    POINTS,
    THEY,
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
    term,
)
from nomicbot.drafting.parser import Table

_EMPTY = (UnitFact("exists", POINTS),)


def _starting(values: tuple[Sum, ...]) -> Steps:
    return tuple(UnitFact("start", value.unit, value.amount) for value in values)


def _founded(name: str, facts: Steps | None) -> Steps:
    return (Subject(Who(term("@store", name)), facts or _EMPTY),)


def _emptied(store: Who, unit: Unit | None) -> Steps:
    return (Shift("gain", balance(unit or IT, store.term), unit or IT, store),)


def _refilled(steps: Steps, motion: Steps) -> Steps | None:
    """In "takes the Pot, which goes back to 5", it is the Pot that moves."""
    last = steps[-1]
    if isinstance(last, Shift) and last.other and last.other.term.form == "@store":
        return steps + of_stock((last.other, last.unit), motion)
    return None


def _by_the_next(occasion: Occasion, steps: Steps) -> Steps | None:
    """To take all that a store holds, only the next player to come can."""
    match steps:
        case (Shift("gain", amount, unit, Who() as store),) if amount == balance(unit, store.term):
            return (When(occasion, (Subject(THEY, steps),)),)
    return None


STORES: Table = {
    "store": {
        "the <storename> [of <proper>]": lambda name, _: Who(term("@store", name)),
        "??it": LAST_STORE,
    },
    # What a store has at first.
    "founding": {
        "(start~|begin~) [out|off] (empty|with (nothing|none))|[$is] (initially|at first) empty"
        "|[$is] empty (initially|at first|to (start|begin) with)": _EMPTY,
        "((start~|begin~) [out|off] (with|at)|[initially] (hold~|contain~)|with|of"
        "|$gets (founded|seeded|stocked|endowed|opened) with) <sums>": _starting,
    },
    "contents": {
        "[all of|everything in|(whatever|what|all that) $is in|the [entire] contents of] <store>": lambda s: (
            s,
            None,
        ),
        "all [the] <counted> (in|from) <store>": lambda unit, store: (store, unit),
    },
    "deed": {
        "($gain|take~|empty~) <contents>": lambda contents: _emptied(*contents),
        "<deed> (which|and it) <motion>": _refilled,
    },
    "clause": {
        "there $is $a [new|communal|common] <storename> [[which|that] <founding>]": _founded,
        "<store> <founding>": lambda store, facts: (Subject(store, facts),),
        "there $is <sums> [<word>] (in|inside) <store> [to (start|begin) with]": lambda values, _, store: (
            Subject(store, _starting(values)),
        ),
        "<sums> $gets [(minted|created) and] (created|placed|put|deposited|dropped|paid) (in|into)"
        " <store>": lambda values, store: (Subject(store, changes("gain", values)),),
        "the next ($player|one) (to|$who) <doing> <deeds>": _by_the_next,
    },
    "causing": {
        "<causing> (which|that) <founding>": lambda steps, facts: (
            joined((Subject(steps[0].who, facts),), steps)
            if isinstance(steps[0], Subject) and steps[0].who.term.form == "@store"
            else None
        ),
    },
    "stock": {
        "[the] [(number|amount) of] <counted> [left|remaining] (in|held by) <store>": lambda u, s: (s, u)
    },
}
