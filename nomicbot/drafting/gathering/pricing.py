"""Turns the prices of a move into payments, and changes them."""

import re
from dataclasses import replace

from nomicbot.drafting.grammar.moves.actions import SALE
from nomicbot.drafting.grammar.moves.repricing import repriced
from nomicbot.drafting.meaning import (
    AMOUNT,
    ONE,
    UNPRICED,
    ZERO,
    Do,
    Formula,
    If,
    Inexact,
    Price,
    Require,
    Shift,
    Step,
    Steps,
    Unit,
    balance,
    constant,
    given,
    mentions,
    needing,
    rewrite,
    stem,
    term,
    times,
    walk,
)

ONE_AT_A_TIME = Require(Formula("@amount is 1"), "One at a time.")
REPRICINGS = ("@repriced", "@drift")
ON_TOP = re.compile(
    r"(?i)\b(?:extra|additional\w*|further|more|another|also|on top|surcharge|fee|tax|toll|too|as well)\b"
)


def priced(old: Steps, new: Steps) -> tuple[Steps, Steps]:
    """Turns each price into a payment, or for a sale into a gain. The payment comes before the goods."""
    steps = (*old, *new)
    goods = next((step for step in steps if isinstance(step, Shift) and step.implied), None)
    money = next(
        (part.parts[0] for part in walk(steps) if isinstance(part, Formula) and part.form == "@money"), None
    )
    selling = bool(goods and goods.how == "pay" and not goods.other and SALE in steps)

    consuming = bool(goods and goods.how == "pay" and not goods.other and UNPRICED in steps and not selling)
    singly: list[Step] = []

    def payment(part: object) -> object:
        if not isinstance(part, Price):
            return part
        unit = money if part.cost.unit == Unit("$") else part.cost.unit
        if (
            not unit
            or (goods and not goods.other and stem(unit) == stem(goods.unit))
            or (money and stem(money) != stem(unit))
        ):
            raise Inexact
        if (
            goods
            and goods.amount == AMOUNT
            and any(
                isinstance(each, Unit) and stem(each) == stem(goods.unit) for each in walk(part.cost.amount)
            )
        ):
            singly.append(ONE_AT_A_TIME)
        lettered = any(isinstance(each, Unit) and len(each.word) == 1 for each in walk(part))
        bought = goods and goods.amount == AMOUNT and not goods.other and constant(part.cost.amount)
        many = goods.amount if goods and (part.each or bought) else ONE
        if (
            goods
            and goods.amount == AMOUNT
            and not goods.other
            and many == ONE
            and not lettered
            and AMOUNT not in walk(part)
            and not mentions(part, "@previous")
            and not mentions(part, "@handled")
        ):
            many = AMOUNT
        return Shift("gain" if selling else "pay", times(part.cost.amount, many), unit)

    if not any(isinstance(part, Price) for part in walk(new)):
        return old, new
    if consuming:  # In "smelt a Bar from 3 Ore", the Bar is made.
        raise Inexact
    fixed = [stem(step.cost.unit) for step in new if isinstance(step, Price) and constant(step.cost.amount)]
    if len(set(fixed)) < len(fixed):  # "At 3 for 2 coins" is not two prices.
        raise Inexact
    first = tuple(rewrite(step, payment) for step in new if isinstance(step, Price) and not selling)
    rest = tuple(rewrite(step, payment) for step in new if selling or not isinstance(step, Price))
    return tuple(step for step in (*singly, *first, *old) if step != UNPRICED), tuple(
        step for step in rest if step != UNPRICED
    )


def payment_in(steps: Steps) -> Shift | None:
    """The one change that is the price of a move."""
    shifts = [step for step in steps if isinstance(step, Shift)]
    paid = [each for each in shifts if each.how == ("gain" if SALE in steps else "pay")]
    paid = [each for each in paid if not each.implied] or paid
    return paid[0] if len(paid) == 1 else None


def price_of_one(payment: Shift) -> Formula:
    """A payment, without the number that the mover names."""
    many = payment.amount.form == "{0} times {1}" and payment.amount.parts[1] == AMOUNT
    return payment.amount.parts[0] if many else ONE if payment.amount == AMOUNT else payment.amount


def as_repricing(old: Steps, new: Steps, sentence: str) -> Steps:
    """ "If they own a Port, it costs 2 Wool" names another price, and not a second one."""
    payment = payment_in(old)
    units = {stem(step.unit) for step in old if isinstance(step, Shift) and (step.implied or step == payment)}

    def changed(step: Step) -> Step:
        match step:
            case If(Formula(), (Price(cost),), ()) | If(Formula(), (If(_, (Price(cost),), (), True),), ()):
                # A bare figure has been taken to count the goods.
                if payment and cost.unit.word != "$" and stem(cost.unit) not in units:
                    return step
                if payment and not ON_TOP.search(sentence):
                    return If(step.test, repriced(cost.amount))
        return step

    return tuple(map(changed, new))


def with_new_price(steps: Steps, how: Formula, test: Formula | None) -> Steps:
    """The steps of a move whose price is changed, perhaps only when a test holds."""
    payment = payment_in(steps)
    if not payment or (payment.implied and payment.amount in (AMOUNT, ONE)):
        raise Inexact
    moneys = [part.parts[0] for part in walk(steps) if isinstance(part, Formula) and part.form == "@money"]
    if any(stem(money) != stem(payment.unit) for money in moneys):
        raise Inexact
    old = price_of_one(payment)
    after: Steps = ()
    if how.form == "@drift":
        price, after = _drifting(steps, old, how.parts[0])
    else:
        price = given("x", old, how.parts[0]) if mentions(how, "@x") else how.parts[0]
    if test and after:
        raise Inexact
    price = term("if {0} then {1} else {2}", test, price, old) if test else price
    goods = {stem(step.unit) for step in steps if isinstance(step, Shift) and step.implied}
    moving = (
        after
        or mentions(price, "@uses")
        or any(isinstance(p, Unit) and stem(p) in goods for p in walk(price))
    )
    in_bulk = old != payment.amount
    new = replace(payment, amount=times(price, AMOUNT) if in_bulk else price)
    singly = (ONE_AT_A_TIME,) * bool(in_bulk and moving and ONE_AT_A_TIME not in steps)
    return (*singly, new, *(step for step in steps if step != payment), *after)


def _drifting(steps: Steps, first: Formula, motion: Shift) -> tuple[Formula, Steps]:
    """A price that the game keeps, and the step that moves it after a sale."""
    goods = [step.unit for step in steps if isinstance(step, Shift) and step.implied]
    if len(goods) != 1 or not constant(first) or SALE in steps:
        raise Inexact
    name = re.sub(r"\W+", "-", f"{stem(goods[0])} price")
    price = needing(
        Formula(f"the {name} of the game"), f"attribute {name} of the game starting at {first.form}."
    )
    size = rewrite(motion.amount, lambda part: price if part == balance(Unit("@")) else part)
    moved = {"gain": term("{0} plus {1}", price, size), "set": size}.get(motion.how)
    limit = motion.limit or (None if moved else ZERO)
    moved = moved or term("{0} minus {1}", price, size)
    if limit:
        moved = term(
            f"the {'smallest' if motion.how == 'gain' else 'largest'} of [{{0}}, {{1}}]", limit, moved
        )
    return price, (Do(term(f"set the {name} of the game to {{0}}", moved)),)
