"""What happens some time after something else: "three days later, they gain 4 Turnips"."""

from dataclasses import replace
from typing import Any

from nomicbot.drafting.grammar.steps import changes
from nomicbot.drafting.meaning import (
    IT,
    ONE,
    Do,
    Formula,
    If,
    Occasion,
    Shift,
    Steps,
    Subject,
    Unit,
    When,
    balance,
    term,
    walk,
)
from nomicbot.drafting.parser import Table


def _later(span: Formula, steps: Steps) -> Steps | None:
    """Whom the steps are for is settled now, since the timer remembers nothing else."""
    if any(isinstance(part, When) for part in walk(steps)):
        return None
    match steps:
        case (Subject(who, inside),):
            return (Subject(who, (Do(term("@later", span, inside)),)),)
    return (Do(term("@later", span, steps)),)


def _after(span: Formula, occasion: Occasion, steps: Steps) -> Steps | None:
    later = _later(span, steps)
    return (When(replace(occasion, theirs=False), later),) if later and "state" not in occasion.kind else None


def _matures(span: Formula, bought: Unit | None, named: Unit | None, *said: Any) -> Steps | None:
    """A bond is redeemed, if its buyer still has one."""
    unit, (*_, values, _) = named or bought, said
    bond = replace(unit, single=True) if unit else IT
    redeemed = If(
        term("{0} is at least 1", balance(bond)), (Shift("lose", ONE, bond), *changes("gain", values))
    )
    return (When(Occasion("recalled", "acquire", theirs=True), (Do(term("@later", span, (redeemed,))),)),)


DELAYS: Table = {
    "delay": {"[exactly] <span> (later|afterwards|after (that|this))|after <span>": lambda span: span},
    "statement": {
        "<delay> <statements>": _later,
        "?[exactly] <span> after (<doing>|<event>) <statements>": lambda span, done, event, steps: _after(
            span, done or event, steps
        ),
    },
    "limb": {"<limb> <delay>": lambda steps, span: _later(span, steps), "<delay> <limb>": _later},
    "clause": {
        "<span> after ((it|($a|the) <counted>) $gets (bought|purchased)|[its] purchase"
        "|(buying|purchasing) it) (it|($a|the) <counted2>) [<word>] [and] [it] $gone and"
        " (<owner> $gain <sums>|[<store>] pay~ <owner> <sums>)": _matures,
    },
    "effect": {
        "(and|,) (<delay>|in <span>) <clause>": lambda a, b, steps: _later(a or b, steps),
    },
}
