# ruff: noqa
# fmt: off
"""How a sentence carries on from the steps before it: "they also...", "otherwise...", "...instead"."""

from dataclasses import replace

from nomicbot.drafting.meaning import (
    AMOUNT, ONE, PLAYERS, STRICT, THEY, UNPRICED, YES, Shift, Do, If, Price, Ration, Require, Step, Steps, Subject, Term,
    Inexact, Unit, both, constant, rewrite, stem, times, walk,
)


def is_instead(steps: Steps) -> bool:
    """Whether steps replace earlier ones."""
    return any(isinstance(part, If) and part.instead for part in walk(steps))


def continued(old: Steps, new: Steps) -> Steps:
    """Earlier steps with later ones, each in the place where its pronouns have their meaning."""
    if len(new) == 1 and isinstance(new[0], If) and not new[0].test:
        new = (replace(new[0], steps=rewrite(new[0].steps, plainly)),)
    if is_instead(new):
        at = next(n for n, step in enumerate(new) if is_instead((step,)))
        return _replaced(continued(old, new[:at]), *_replacement(new[at:]))
    for step in new:
        old = _otherwise(old, step.steps) if isinstance(step, If) and not step.test else _after(old, step)
    return old


def _after(old: Steps, step: Step) -> Steps:
    last = old[-1] if old else None
    if isinstance(step, Subject | If):
        inside = continued((), step.steps) if not _opens_otherwise(step.steps) else step.steps
        step = replace(step, steps=inside)
        if isinstance(step, Subject) and _opens_otherwise(inside):
            raise Inexact
    if isinstance(last, Subject) and last.who.many and _of_them(step):
        return (*old[:-1], replace(last, steps=_after(last.steps, step)))
    return (*old, step)


def _opens_otherwise(steps: Steps) -> bool:
    return bool(steps) and isinstance(steps[0], If) and not steps[0].test


def _of_them(step: Step) -> bool:
    if isinstance(step, If):
        return bool(step.steps) and _of_them(step.steps[0])
    return isinstance(step, Subject) and step.who.term.form in ("@they", "@that", "@holder")


def _otherwise(old: Steps, new: Steps) -> Steps:
    last = old[-1] if old else None
    if isinstance(last, If):
        return (*old[:-1], replace(last, otherwise=_otherwise(last.otherwise, new) if last.otherwise else new))
    if isinstance(last, Subject) and last.who.test and _of_them(new[0]):
        return (*old[:-1], Subject(replace(last.who, test=None), (If(last.who.test, last.steps, new),)))
    if isinstance(last, Subject) and (_of_them(new[0]) or isinstance(new[0], Shift)):
        return (*old[:-1], replace(last, steps=_otherwise(last.steps, new)))
    raise Inexact


def _replacement(steps: Steps) -> tuple[Term, Steps, Subject | None]:
    """The test under which steps replace others, those steps, and whom they are said of."""
    tests: list[Term | None] = []
    subject = None
    while len(steps) == 1 and isinstance(step := steps[0], If | Subject):
        if isinstance(step, If) and step.otherwise:
            raise Inexact
        if isinstance(step, If):
            tests.append(step.test if step.test != YES else None)
        elif step.who.term in (PLAYERS.term, THEY.term):
            tests.append(step.who.test)
        else:
            subject = step
        steps = step.steps
    if not (test := both(*tests)) or is_instead(steps):
        raise Inexact
    return test, steps, subject


def _sort(step: Step) -> tuple[object, ...]:
    if isinstance(step, Shift):
        return (stem(step.unit), step.how == "pay")
    return (type(step),)


def _replaced(old: Steps, test: Term, new: Steps, subject: Subject | None) -> Steps:
    sorts = set(map(_sort, new))
    places = [n for n, step in enumerate(old) if _sort(step) in sorts]
    if len(places) == len(new) and not subject:
        before = tuple(old[n] for n in places)
        if isinstance(before[0], Ration) and isinstance(new[0], Ration):
            most = Term("if {0} then {1} else {2}", (test, new[0].most, before[0].most))
            change: Step = replace(before[0], most=most)
        else:
            change = If(test, new, before)
        return tuple(change if n == places[0] else step for n, step in enumerate(old) if n not in places[1:])
    if not places and old and isinstance(last := old[-1], Subject) and (not subject or subject.who == last.who):
        return (*old[:-1], replace(last, steps=_replaced(last.steps, test, new, None)))
    raise Inexact


def priced(old: Steps, new: Steps) -> tuple[Steps, Steps]:
    """Turns each price into a payment, or for a sale into a gain. The payment comes before the goods."""
    steps = (*old, *new)
    goods = next((step for step in steps if isinstance(step, Shift) and step.implied), None)
    money = next((part.parts[0] for part in walk(steps) if isinstance(part, Term) and part.form == "@money"), None)
    selling = bool(goods and goods.how == "pay" and not goods.other and Do(Term("@sale")) in steps)

    def payment(part: object) -> object:
        if not isinstance(part, Price):
            return part
        unit = money if part.cost.unit == Unit("$") else part.cost.unit
        if not unit or (money and stem(money) != stem(unit)):
            raise Inexact
        lettered = any(isinstance(each, Unit) and len(each.word) == 1 for each in walk(part))
        bought = goods and goods.amount == AMOUNT and not goods.other and constant(part.cost.amount)
        many = goods.amount if goods and (part.each or bought) else ONE
        if goods and goods.amount == AMOUNT and not goods.other and many == ONE and not lettered and AMOUNT not in walk(part):
            many = AMOUNT
        return Shift("gain" if selling else "pay", times(part.cost.amount, many), unit)

    if not any(isinstance(part, Price) for part in walk(new)):
        return old, new
    first = tuple(rewrite(step, payment) for step in new if isinstance(step, Price) and not selling)
    rest = tuple(rewrite(step, payment) for step in new if selling or not isinstance(step, Price))
    return tuple(step for step in (*first, *old) if step != UNPRICED), tuple(step for step in rest if step != UNPRICED)


def plainly(part: object) -> object:
    """After "otherwise", "instead" says nothing more."""
    return replace(part, instead=False) if isinstance(part, If) else part
