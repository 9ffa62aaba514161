"""Builds steps, and joins or bounds them, for the tables of the grammar."""

import re
from dataclasses import replace
from typing import Any

from nomicbot.drafting.meaning import (
    IT,
    ONE,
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
    given,
    rewrite,
    stem,
    stems_in,
    term,
    times,
    walk,
)
from nomicbot.english.nouns import singular

OWN = Unit("=")


def changes(how: Any, values: tuple[Sum, ...], other: Who | None = None) -> Steps:
    """The same change to each of several sums."""
    return tuple(Shift(how, value.amount, value.unit, other) for value in values)


def of_stock(stock: tuple[Who, Unit], steps: Steps) -> Steps:
    """Steps that were said of a holding."""
    who, unit = stock
    return (Subject(who, of_unit(unit, steps)),)


def of_unit(unit: Unit, steps: Steps) -> Steps:
    """Steps with a unit in the place that they left for it."""
    return rewrite(steps, lambda part: unit if part == OWN else part)


def joined(*parts: Steps | None) -> Steps:
    """Steps, one after another."""
    whole = tuple(step for steps in parts for step in steps or ())
    return whole[1:] if whole[:2] == (WIN, WIN) else whole  # "...has achieved victory and wins."


def conditional(steps: Steps, test: Formula) -> Steps | None:
    """A test said after several steps covers them all, unless one has a test or an occasion of its own."""
    units = [stem(step.unit) for step in steps if isinstance(step, Shift) and not step.other]
    if len(units) == len(steps) == 2 and units[1] in (units[0], ""):  # "3 points, and 2 more if..."
        return (steps[0], If(test, steps[1:]))
    return None if any(isinstance(step, If | When) for step in steps[:-1]) else (If(test, steps),)


def quietly(often: Steps) -> Steps:
    """A ration that refuses nothing: past it, the steps are just not taken."""
    return tuple(replace(step, quiet=True) for step in often if isinstance(step, Ration))


def as_far_as_it_goes(steps: Steps) -> Steps | None:
    """No more is taken than is there."""
    last = steps[-1]
    if isinstance(last, Shift) and last.other and last.other.many:
        return None
    if isinstance(last, Shift) and last.how == "gain" and last.other:
        there = term("the largest of [0, {0}]", balance(last.unit, last.other.term))
        return (*steps[:-1], replace(last, amount=term("the smallest of [{0}, {1}]", last.amount, there)))
    return limited(steps, "lose", ZERO)


def kept(units: tuple[Unit, ...]) -> Steps:
    """True of the rule if none of its moves parts a player from these."""
    return tuple(
        Aside(rf"(?is)^(?!.*(?:charge|transfer) [^.]*\b{singular(unit.word)})") for unit in units
    ) + existing(units)


def timed(steps: Steps, occasion: Occasion) -> Steps | None:
    """Steps with the occasion that is said after them."""
    return None if any(isinstance(step, When) for step in steps) else (When(occasion, steps),)


def limited(steps: Steps, how: str, limit: Formula) -> Steps | None:
    """The last change goes no further than this."""
    last = steps[-1]
    if isinstance(last, Subject) or (isinstance(last, When) and not last.allowed):
        return (inside := limited(last.steps, how, limit)) and (*steps[:-1], replace(last, steps=inside))
    if (
        isinstance(last, Shift)
        and last.how == "set"
        and last.amount == times(Formula("2"), balance(last.unit))
    ):
        last = Shift("gain", balance(last.unit), last.unit)
    if not isinstance(last, Shift) or last.how == "set" or last.limit:
        return None
    return (*steps[:-1], replace(last, limit=limit)) if (last.how == "gain") == (how == "gain") else None


def stopped(steps: Steps, stop: tuple[str, Formula]) -> Steps | None:
    """The last change, with the figure at which it stops."""
    return limited(steps, *stop)


def by_size(how: Any, size: Sum) -> Steps:
    """A holding goes up or down. A bare share is a share of the holding itself."""
    amount = rewrite(size.amount, lambda part: balance(OWN) if part == Formula("@whole") else part)
    return (Shift(how, amount, OWN),)


def scaled(factor: Formula, rounding: Formula | None) -> Steps:
    """A holding is multiplied."""
    amount = times(factor, balance(OWN))
    return (Shift("set", given("x", amount, rounding) if rounding else amount, OWN),)


def existing(units: tuple[Unit, ...], features: Steps | None = None) -> Steps:
    """That these units exist, each with these features."""
    return joined(*((UnitFact("exists", unit), *of_unit(unit, features or ())) for unit in units))


HALF = term("{0} divided by {1}", ONE, Formula("2"))


def swapped(unit: Unit, other: Who) -> Steps:
    """Two holders change places."""
    mine = Do(term("@let", "kept", balance(unit)))
    return (
        mine,
        Shift("set", balance(unit, other.term), unit),
        Subject(other, (Shift("set", Formula("@kept"), unit),)),
    )


def into_stock(how: Any, value: Sum, stock: tuple[Who, Unit]) -> Steps | None:
    """A sum is added to a holding, or taken from it."""
    who, unit = stock
    if IT not in (unit, value.unit) and unit.word.lower().rstrip("s") != value.unit.word.lower().rstrip("s"):
        return None
    return (Subject(who, (Shift(how, value.amount, value.unit if unit == IT else unit),)),)


def elided(steps: Steps, more: tuple[tuple[Sum, ...], Any, str], also: bool = False) -> Steps | None:
    """The same verb with another amount, for another case. After "and", it may `also` be paid."""
    values, context, link = more
    last = steps[-1]
    said = last.steps[-1] if isinstance(last, If | When) else last
    if not isinstance(said, Shift):
        return None
    values = tuple(replace(each, unit=said.unit) if each.unit == IT else each for each in values)
    again = changes(said.how, rewrite(values, lambda part: said.unit if part == IT else part), said.other)
    if link == "and":
        return (*steps, When(context, again)) if isinstance(last, When) and not last.allowed else None
    if isinstance(last, If) and last.test and context and not last.otherwise:
        if _measure(last.test) != _measure(context):
            return (*steps, If(context, again)) if also else (*steps[:-1], If(context, again, (last,)))
        if _is_narrower(context, last.test):
            return (*steps[:-1], If(context, again, (last,)))
    if isinstance(last, If):
        return (
            (*steps[:-1], replace(last, otherwise=(If(context, again),) if context else again))
            if not last.otherwise
            else None
        )
    return (If(context, again, steps),) if context and isinstance(last, Shift) else None


def _measure(test: Formula) -> set[str]:
    """What a test is of, whatever it asks of that."""
    words = " ".join(part for part in walk(test) if isinstance(part, str))
    return set(re.findall(r"@(?!x|given)\w+|\b(?:made|vote|called|judged)\b", words)) | stems_in(test)


def _is_narrower(new: Formula, old: Formula) -> bool:
    """Whether it asks for more of the same, or for less."""
    for form, sign in (
        ("@x is at least {0}", 1),
        ("@x is more than {0}", 1),
        ("@x is less than {0}", -1),
        ("@x is at most {0}", -1),
    ):
        bounds = [p.parts[0] for p in walk((new, old)) if isinstance(p, Formula) and p.form == form]
        if len(bounds) == 2 and all(each.form.isdigit() for each in bounds):
            return sign * int(bounds[0].form) > sign * int(bounds[1].form)
    return False


def instead(steps: Steps) -> Steps:
    """Steps that replace those said just before."""
    return (If(Formula("yes"), steps, instead=True),)


def ration(most: Formula | None, since: Formula) -> Steps:
    """So many times, or once, since a time."""
    return (Ration(most or ONE, since),)


def lately(span: Formula) -> Formula:
    """The moment after which something is less than a span ago."""
    return term("now minus {0} plus 1 seconds", span)
