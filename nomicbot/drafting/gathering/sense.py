"""What every move is taken to mean, and the readings of one that parse but that no rule means."""

import re
from collections.abc import Iterator

from nomicbot.drafting.grammar.moves.actions import goods_in, own_holdings
from nomicbot.drafting.meaning import (
    AMOUNT,
    PLAYERS,
    POINTS,
    TARGET,
    THEY,
    ZERO,
    Formula,
    If,
    Require,
    Shift,
    Step,
    Steps,
    Subject,
    Who,
    balance,
    constant,
    mentions,
    stem,
    stems_in,
    term,
    walk,
)

THE_OTHER = ("@target", "@that", "@object", "@them")


_ALL_OF_THEM = re.compile(r"(?i)\b(?:each|every\w*|all (?!of th(?:em|eir))|players|those|whoever)")
_ONE_OF_THEM = re.compile(r"(?i)\b(?:from|to) an(?:y|other)? player")
_IN_FULL = re.compile(
    r"(?i)\b(?:all|everything|(?:reset|zero|wip|empt)\w*|0|lot|scores?|nothing|(?:th|e|you)\w*r points)\b"
)


_AT_STAKE = "Whoever may have to pay after the roll must have enough before it."
_MERELY_LOST = re.compile(r"(?i)\b(?:it|this|that)(?: is|'s| will be) (?:lost|forfeit\w*|gone)\b")


def once_each(steps: Steps) -> Steps:
    """ "Cancel a Stamp, destroying it" destroys one. "Borrow 5, gaining that many" gains 5."""
    spent = {
        id(each): (stem(each.unit), each.amount)
        for each in goods_in(steps)
        if each.how == "pay" and not each.other
    }
    got = {stem(each.unit) for each in goods_in(steps) if each.how == "gain" and each.amount == AMOUNT}

    def is_said_again(step: Step) -> bool:
        if not (isinstance(step, Shift) and step.amount.form == "@previous" and not step.other):
            return False
        return stem(step.unit) in got if step.how == "gain" else step.unit.word == "<" and bool(spent)

    steps = tuple(step for step in steps if not is_said_again(step))
    keys = [spent.get(id(step)) for step in steps]
    return tuple(step for at, step in enumerate(steps) if not keys[at] or keys[at] not in keys[:at])


def paying_first(steps: Steps) -> Steps:
    """The price of a level is reckoned before the level rises."""
    gained = {stem(part.unit) for part in walk(steps) if isinstance(part, Shift) and part.how == "gain"}

    def is_early(step: Step) -> bool:
        return isinstance(step, Shift) and step.how == "pay" and bool(own_holdings(step.amount) & gained)

    return tuple(sorted(steps, key=lambda step: not is_early(step)))


def affordable_first(steps: Steps) -> Steps:
    """What a roll may cost is asked for before it. Or else a bad roll would be refused, and tried again."""
    roll = next((at for at, step in enumerate(steps) if mentions(step, "a roll from")), len(steps))
    checks = (
        Require(term("{0} is at least {1}", balance(each.unit, payer.term), each.amount), _AT_STAKE)
        for payer, each in _dues(steps[roll + 1 :], THEY)
        if constant(each.amount) and (payer == THEY or payer.term.form in THE_OTHER)
    )
    return (*steps[:roll], *(each for each in dict.fromkeys(checks) if each not in steps), *steps[roll:])


def _dues(steps: Steps, who: Who) -> Iterator[tuple[Who, Shift]]:
    """Each payment that could be refused, with its payer."""
    for step in steps:
        match step:
            case Shift("pay"):
                yield who, step
            case Shift("gain", other=Who() as payer):
                yield payer, step
            case Subject(other, inside):
                yield from _dues(inside, who if other == THEY else other)
            case If(_, inside, otherwise):
                yield from _dues(inside + otherwise, who)


def emptying_last(steps: Steps) -> Steps:
    """ "All their points, for a Halo per 15 points" counts the points before they go."""
    for at, step in enumerate(steps):
        if (
            isinstance(step, Shift)
            and step.how != "gain"
            and (step.amount == ZERO or _is_all_they_have(step))
        ):
            later = steps[at + 1 :]
            if stem(step.unit) in own_holdings([each for each in later if isinstance(each, Shift)]):
                return (*steps[:at], *later, step)
    return steps


def wiping_last(steps: Steps) -> Steps:
    """In "all Ore is lost, and each who had any loses 4", they are picked out before it goes."""
    for at, step in enumerate(steps):
        match step:
            case Subject(who, (Shift("set", amount, unit),)) if who == PLAYERS and amount == ZERO:
                if stem(unit) in stems_in(
                    [each.test for each in walk(steps[at + 1 :]) if isinstance(each, Who)]
                ):
                    return (*steps[:at], *steps[at + 1 :], step)
    return steps


def _is_all_they_have(step: Shift) -> bool:
    return step.amount.form == "@balance" and own_holdings(step.amount) == {stem(step.unit)}


def wipes_unasked(steps: Steps, sentence: str) -> bool:
    """ "Otherwise it is lost" and "destroys it" are not said of all that a player has."""
    wiped = [p.unit for p in walk(steps) if isinstance(p, Shift) and (p.how, p.amount) == ("set", ZERO)]
    return bool(wiped and _MERELY_LOST.search(sentence)) or (
        POINTS in wiped and not _IN_FULL.search(sentence)
    )


def doubles_unasked(steps: Steps, sentence: str) -> bool:
    """In "you get whatever they have", it is another's holding that is gained."""
    gains = (
        part for part in walk(steps) if isinstance(part, Shift) and part.how == "gain" and not part.other
    )
    return any(map(_is_all_they_have, gains)) and bool(
        re.search(r"(?i)\bwhat(?:ever)? \w+ (?:ha|hold)", sentence)
    )


def is_senseless(step: Step, move: Steps, aimed: bool, sentence: str) -> bool:
    """Whether a step cannot be what a sentence says of a move, which may be `aimed` at another player."""
    paid = {stem(each.unit) for each in goods_in(move) if each.how == "pay"}
    match step:
        case Shift("set", _, unit, implied=True):  # "Those barrels are lost" is said of some that were sent.
            return stem(unit) in paid
        case Shift("gain", amount, unit, None):
            # What is given or thrown is not gained as well, and "half of their coins" are the target's.
            own = own_holdings(amount)
            twice = aimed and (stem(unit) in paid | own or bool(own and mentions(amount, "divided")))
            return (twice or _is_all_they_have(step)) and "doubl" not in sentence.lower()
        case Shift(other=Who(many=True) as who) | Subject(Who(many=True) as who) if (
            who.term == PLAYERS.term
            and not (
                _ALL_OF_THEM.search(sentence)
                or (mentions(who.test, "@balance") and not _ONE_OF_THEM.search(sentence))
            )
        ):
            return True  # It is one of them, whom the move must name.
        case Shift("gain", Formula("@balance"), unit, Who()):  # In "rob the Bank, gaining 30", that is all.
            return any(
                isinstance(s, Shift) and s != step and (s.how, stem(s.unit)) == ("gain", stem(unit))
                for s in move
            )
        case Shift("pay", _, unit, None, implied=False):
            # In "nominate Bob for a Medal" and "give Bob a Hen for 2 Eggs", it may be no price.
            bare = re.search(rf"(?i)\bfor (\w+) {stem(unit)[:3]}", sentence)
            got = any(each.how == "gain" for each in goods_in(move))
            gift = any(each.how == "pay" and each.other for each in goods_in(move))
            return bool(bare and not got and (gift or (bare[1] in ("a", "an") and (aimed or paid))))
        case Shift("pay", _, _, Who(), implied=False):  # What "gives them 1 karma" is the move.
            return bool(
                re.search(r"(?i)\b(?:which|that|this|it) (?:gives|grants)\b(?!.* of (?:th|e|y)\w+)", sentence)
            )
        case Shift("lose", _, _, None):  # What "they take from you" they get.
            return aimed and bool(re.search(r"(?i)\bthey (?:take|steal) .* from you\b", sentence))
        case If(test) | Require(test) if mentions(test, "@they is in") and TARGET.term in walk(test):
            return True  # The mover is never the target.
        case Require(test) if mentions(test, "the count of"):  # In "if a player has", it is the mover.
            return bool(re.match(r"(?i)if (?:an?|any) player(?!.*\b(?:other|else)\b)", sentence))
        case Require(test):  # Who has none cannot pay.
            lacks = (
                test.form != "not {0}" and mentions(test, " is at most 0") and not mentions(test, "@target")
            )
            return lacks and bool(own_holdings(test) & paid)
        case Subject(_, inside) | If(_, inside):
            return any(is_senseless(each, move, aimed, sentence) for each in inside)
    return False
