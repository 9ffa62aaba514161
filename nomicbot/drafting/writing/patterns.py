"""A move's pattern and steps, as players will want to use them."""

import re
from dataclasses import replace

from nomicbot.drafting.grammar.moves.actions import fixed_lot
from nomicbot.drafting.meaning import (
    AMOUNT,
    Formula,
    Require,
    Shift,
    Step,
    Steps,
    Subject,
    Unit,
    constant,
    stem,
    term,
    times,
    walk,
)
from nomicbot.drafting.writing.statements import is_mark
from nomicbot.english.nouns import plural, singular

_COUNT = r"(?:\([0-9]+\|[\w -]+\)|one|an?)"
_EXCHANGE = re.compile(
    rf"(\w+ (?:in )?(?:(?:{_COUNT}|<amount:number>) [\w ]+?|\([^<]+ of my [\w ]+\))) "
    rf"((?:for|into|\(into\|to\|for\)) (?:{_COUNT}|\[<returns:number>\]) [\w ]+)"
)
_RATE = re.compile(
    rf"((?:exchange|trade|convert|swap|redeem|cash)(?: in)?) \(([0-9]+)\|[\w -]+\) ([\w ]+)"
    rf" \[(?:for|into) {_COUNT} ([\w ]+)\]"
)
_RECIPE = re.compile(r"\((\w+ \(one \w+\|one of my \w+\)) \[.*?\] (into [\w ]+)\|")
_FIXED_DEALING = re.compile(
    rf"(?!give|pay|send|take|hand|pass|throw)(\w+) ({_COUNT} [\w ]+|\([^<]+ of my \w+\)) "
    r"((?:to|from|\(from\|off\)) <target:player>)"
)


def without_needless_goods(steps: Steps, wanted: set[str]) -> Steps:
    """In "claim a Package, gaining 5 coins" nobody keeps a Package, unless it is `wanted` elsewhere."""
    said = [part for part in walk(steps) if isinstance(part, Shift) and not part.implied]

    def needless(step: Step) -> bool:
        if not (isinstance(step, Shift) and step.implied) or step.other:
            return False
        twice = any(
            stem(each.unit) == stem(step.unit) and (each.how == "gain") == (step.how == "gain")
            for each in said
            if each in own_steps(steps)
        )
        wrapper = (
            step.how == "gain"
            and step.unit.single
            and stem(step.unit) not in wanted
            and any(each.how == "gain" for each in said)
            and not any(each.how == "pay" for each in said)
        )
        spent = step.how == "gain" and any(
            (each.how, each.amount, stem(each.unit)) == ("pay", step.amount, stem(step.unit)) for each in said
        )  # "A Seed, to plant it."
        return twice or wrapper or spent

    def repeats(step: Step) -> bool:
        """In "borrow coins from the Bank, gaining that many", the gain is the loan."""
        got = [s for s in steps if isinstance(s, Shift) and s.implied and s.how == "gain" and s.other]
        return any(step == replace(each, implied=False, other=None) for each in got)

    return tuple(step for step in steps if not (needless(step) or repeats(step)))


def shortened(pattern: str, patterns: list[str]) -> str:
    """What the rule fixes need not be said, if the rest tells the move from the rule's others."""
    if found := _EXCHANGE.fullmatch(pattern):
        alone = sum(other.startswith(found[1]) for other in patterns) == 1
        return f"{found[1]} [{found[2]}]" if alone else pattern
    if found := _RECIPE.match(pattern):
        alone = sum(found[1] in other for other in patterns) == 1
        return pattern.replace(f" {found[2]}|", f" [{found[2]}]|", 1) if alone else pattern
    if found := _FIXED_DEALING.fullmatch(pattern):
        alone = sum(other.startswith(found[1]) for other in patterns) == 1
        return f"{found[1]} [{found[2]}] {found[3]}" if alone else pattern
    return pattern


def with_fee(pattern: str, steps: Steps) -> str:
    """Who may act "by paying 8 florins" may say "I pay 8 florins to" act."""
    fees = [step for step in steps if isinstance(step, Shift) and step.how == "pay" and not step.implied]
    lot = fixed_lot(fees[0].amount, fees[0].unit) if len(fees) == 1 else None
    return f"[pay [a fee of] {lot[1]} to] {pattern}" if lot and pattern[0] not in "=[" else pattern


def in_bulk(pattern: str, steps: Steps, patterns: list[str]) -> tuple[str, Steps]:
    """What has a fixed price and no limit can be bought or sold several at a time."""
    found = re.fullmatch(r"(buy|purchase|sell) (?:an?|one) (\w+(?: \w+)?)( \[.*\])?", pattern)
    plain = all(
        (isinstance(step, Shift) and constant(step.amount) and not step.other and not step.limit)
        or is_mark(step)
        or (isinstance(step, Require) and not any(isinstance(part, Unit) for part in walk(step.test)))
        for step in steps
    )
    rate = _RATE.fullmatch(pattern)
    if plain and rate and sum(rate[1] in each for each in patterns) == 1:
        return _at_a_rate(rate, steps)
    if not (found and plain):
        return pattern, steps
    many = tuple(
        replace(step, amount=times(step.amount, AMOUNT)) if isinstance(step, Shift) else step
        for step in steps
    )
    return f"{found[1]} <amount:number> {plural(found[2])}{found[3] or ''}", many


def _at_a_rate(exchange: re.Match[str], steps: Steps) -> tuple[str, Steps]:
    """ "10 coins for a point" allows 30 coins for 3."""
    verb, size, old, new = exchange.groups()
    lots = term("{0} divided by {1}", AMOUNT, Formula(size))
    many = tuple(
        replace(step, amount=AMOUNT if step.implied else times(step.amount, lots), implied=True)
        if isinstance(step, Shift)
        else step
        for step in steps
    )
    whole = Require(Formula(f"@amount mod {size} is 0"), f"It goes in lots of {size}.")
    named = (
        Require(term("returns is in [nothing, {0}]", each.amount), "That is not the rate.")
        for each in many
        if isinstance(each, Shift) and stem(each.unit) == stem(Unit(new))
    )
    return f"{verb} <amount:number> {old} [(for|into) [<returns:number>] {plural(singular(new))}]", (
        whole,
        *named,
        *many,
    )


def own_steps(steps: Steps) -> Steps:
    """The steps that are the mover's, whatever happens."""
    mover = ("@they", "@either", "@actor", "@them", "@holder")
    inside = (
        step.steps
        for step in steps
        if isinstance(step, Subject) and step.who.term.form in mover and not step.who.test
    )
    return steps + tuple(step for each in inside for step in own_steps(each))
