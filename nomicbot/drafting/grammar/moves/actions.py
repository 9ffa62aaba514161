"""Builds a move's pattern together with the steps that its words imply."""

import re
from dataclasses import replace
from itertools import takewhile
from typing import Any, Literal

from nomicbot.drafting.grammar.steps import changes, joined
from nomicbot.drafting.meaning import (
    AMOUNT,
    IT,
    ONE,
    OTHERS,
    PLAYERS,
    POINTS,
    TARGET,
    UNPRICED,
    ZERO,
    Action,
    Do,
    Formula,
    Occasion,
    Price,
    Ration,
    Require,
    Shift,
    Step,
    Steps,
    Subject,
    Sum,
    Unit,
    When,
    Who,
    balance,
    compare,
    given,
    group,
    narrowed,
    rewrite,
    rounded,
    stem,
    term,
    times,
    walk,
)
from nomicbot.drafting.words.synonyms import MACROS
from nomicbot.english.nouns import singular
from nomicbot.english.numbers import in_words

Actions = tuple[Action, ...]
SALE = Do(Formula("@sale"))  # Its price is paid to the mover.
HELD = Formula("@held")  # As many as the mover is said to have.
SLOT, SOMEONE = "<amount:number>", "<target:player>"
_SHARES = {
    f"1 divided by {n}": words
    for n, words in {2: "half|a half", 3: "a third", 4: "a quarter", 5: "a fifth", 10: "a tenth"}.items()
}


class Lot(tuple[Sum, str, Steps]):
    """Something counted in a move: the sum, its words in the move's pattern, and what limits it."""


_BARTERING = ("exchange", "trade", "swap", "convert", "turn", "change", "cash", "redeem")


def fixed_lot(number: Formula, unit: Unit, own: str = "", kind: str | None = None) -> Lot | None:
    """So many as the rule says."""
    if not number.form.isdigit() or not unit.word:
        return None
    one = "one" if not unit.single else "an" if unit.word[0].lower() in "aeiou" else "a"
    count = one if number == ONE else f"({number.form}|{in_words(int(number.form))})"
    if kind:
        count = f"{'(a|an)' if count in ('a', 'an') else count} [{kind}]"
    words = (
        f"({count} {singular(unit.word) if number == ONE else unit.word}|{in_words(int(number.form))} of my"
        f" {unit.word})"
        if own
        else f"{count} {singular(unit.word) if number == ONE else unit.word}"
    )
    return Lot((Sum(number, unit), words, ()))


def any_amount(unit: Unit, limit: Formula | None = None, *steps: Do) -> Lot:
    """As many as the mover names."""
    required = (Require(compare(AMOUNT, limit)),) if limit else ()
    return Lot((Sum(AMOUNT, unit), f"{SLOT} {unit.word}", (*steps, *required)))


def act(pattern: str, *steps: Steps) -> Actions:
    """One move."""
    return (Action(pattern, joined(*steps)),)


def as_implied(how: str, goods: Lot, other: Who | None = None) -> Steps:
    """The change that a verb makes by itself."""
    value, _, limits = goods
    return (*limits, Shift(how, value.amount, value.unit, other, implied=True))  # type: ignore[arg-type]


def giving(verb: str, goods: Lot, to: Action) -> Actions:
    """The move that hands goods to another player."""
    return act(f"{verb} {goods[1]} to {to.pattern}", to.steps, as_implied("pay", goods, TARGET))


def trading(verb: str, goods: Lot, market: str | None = None) -> Actions:
    """The move that buys or sells goods, at a price yet to be named."""
    sells = verb in MACROS["sell"].split("|")
    return act(
        f"{verb} {goods[1]}" + (f" [({'to' if sells else 'from'}|at|in) the {market}]" if market else ""),
        as_implied("pay" if sells else "gain", goods),
        (UNPRICED, *[SALE] * sells),
    )


def exchanging(verb: str, old: Lot, new: Lot) -> Actions:
    """The move that gives up one lot for another, by whichever of the two the mover names."""
    pattern = f"({verb} [in] {old[1]} [(for|into|on) {new[1]}]|(buy|purchase) {new[1]} [(for|with) {old[1]}])"
    return act(pattern, as_implied("pay", old), changes("gain", (new[0],)))


def swapping(verb: str, old: Lot, link: str, choices: tuple[Lot, ...]) -> Actions | None:
    """The moves that give up one lot for any of some others."""
    if any(stem(new[0].unit) == stem(old[0].unit) for new in choices):
        return None
    if any(AMOUNT in (old[0].amount, new[0].amount) for new in choices):
        return None
    if verb in MACROS["make"].split("|") and not choices[1:]:
        return making_from(verb, (old,), link, *choices)
    return tuple(
        Action(f"{verb} {old[1]} {link} {new[1]}", as_implied("pay", old) + changes("gain", (new[0],)))
        for new in choices
    )


def making_from(verb: str, costs: tuple[Lot, ...], link: str, new: Lot) -> Actions | None:
    """The move that turns several lots into one. Only what is made need be named."""
    if any(goods[0].amount == AMOUNT for goods in (*costs, new)) or new[0].unit == IT or verb == "sell":
        return None
    first, *more = (cost[1] for cost in costs)
    first = re.sub(r"^\(([0-9]+\|[\w -]+)\) ", r"[\1] ", first)
    given_up = " ".join([first, *(f"[[,] [and] {each}]" for each in more)])
    in_full = f"{verb} {given_up} [(to|at|with) the <shop:word>] {link} {new[1]}"
    # "I exchange 12 pence" names what is given up, and "I forge a Sword" what is made.
    own = "" if verb.split()[0] in _BARTERING else f"{verb.split()[0]}|"
    words = f"({in_full}|({own}make|craft) {new[1]})"
    return act(words, *(as_implied("pay", goods) for goods in costs), changes("gain", (new[0],)))


def converting(
    verb: str, old: Unit, link: str, new: Unit, rate: tuple[tuple[Formula, Unit], ...]
) -> Actions | None:
    """A rate names the two units in either order. What is handed in must make whole lots."""

    def is_old(unit: Unit) -> bool:
        return unit.word == "<" or singular(unit.word.lower()) == singular(old.word.lower())

    if rate[1][1] == IT and not is_old(rate[0][1]):  # "At 3 coins each" is for each that is handed in.
        rate = rate[0], (rate[1][0], old)
    if is_old(rate[0][1]) == is_old(rate[1][1]):
        return None
    (paid, _), (got, _) = rate if is_old(rate[0][1]) else rate[::-1]
    lots = AMOUNT if paid == ONE else term("{0} divided by {1}", AMOUNT, paid)
    whole = (Require(term("@amount mod {0} is 0", paid)),) * (paid != ONE)
    goods = any_amount(old)
    pattern = f"{verb} {goods[1]} (into|to|for) [<returns:number>] {new.word}"
    named = Require(term("returns is in [nothing, {0}]", times(got, lots)))
    return act(pattern, whole, (named,), as_implied("pay", goods), (Shift("gain", times(got, lots), new),))


def minted(step: Step) -> Step:
    """A gift that comes from nobody's holding."""
    if not (isinstance(step, Shift) and step.implied and step.how == "pay" and step.other):
        return step
    return Subject(step.other, (Shift("gain", step.amount, step.unit),))


def paying_to(verb: str, costs: tuple[Lot, ...], actions: Actions) -> Actions | None:
    """Moves that are named together with their price."""
    chosen = any(cost[0].amount == AMOUNT for cost in costs)
    if chosen and any(SLOT in action.pattern for action in actions):
        return None
    if any(re.match(r"(?:give|grant) (?!<|\(.* of my)", action.pattern) for action in actions):
        if any(isinstance(part, Unit) and part.single for part in walk(actions)):
            return None  # "A Rose" may be their own.
        actions = tuple(replace(each, steps=tuple(map(minted, each.steps))) for each in actions)
    words = f"{verb}{' [a fee of]' * (verb == 'pay')} {' and '.join(cost[1] for cost in costs)} to"
    paid = joined(*((*cost[2], Shift("pay", cost[0].amount, cost[0].unit)) for cost in costs))

    def pattern(purpose: str) -> str:
        first, _, rest = purpose.partition(" ")
        if first in ("gain", "get", "receive", "earn", "(heal|recover|restore|regain)") and "<" not in rest:
            full = (
                f"{words.removesuffix(' to')} [(to {first}|for) {rest}]"
                if verb not in ("pay", "spend") or chosen
                else f"{words.removesuffix(' to')} (to {first}|for) {rest}"
            )
            return full if chosen else f"({full}|{purpose})"
        return f"{words} {purpose}" if chosen else f"[{words}] {purpose}"

    return tuple(
        Action(pattern(a.pattern), paid + tuple(s for s in a.steps if s != UNPRICED)) for a in actions
    )


def store_words(store: Who) -> str:
    """What a mover calls a store. If the rule says only "it", the name is filled in later."""
    *kind, name = store.term.parts[0].replace("@it", "@store").split()
    return f"the [{' '.join(kind)}] {name}" if kind else f"the {name}"


def goods_in(steps: Steps) -> list[Shift]:
    """The changes that a move's own words imply."""
    return [step for step in steps if isinstance(step, Shift) and step.implied]


def own_holdings(node: Any) -> set[str]:
    """The units of which it asks how many the mover has."""
    balances = (part.parts for part in walk(node) if isinstance(part, Formula) and part.form == "@balance")
    return {stem(unit) for holder, unit in balances if holder.form in ("@they", "@holder")}


def further(actions: Actions, steps: Steps) -> Actions:
    """Moves with more steps."""
    return tuple(replace(action, steps=action.steps + steps) for action in actions)


def either(first: Actions, second: Actions) -> Actions:
    """A limit at the very end holds for both moves, unless the first has one of its own."""
    limits = tuple(takewhile(lambda step: isinstance(step, Require | Ration), reversed(second[-1].steps)))
    return (
        first
        if any(isinstance(step, Require | Ration) for step in first[-1].steps)
        else further(first, limits)
    ) + second


def allow(actions: Actions) -> Steps:
    """The steps that make these moves. Moves that are offered together share any ration."""
    name = actions[0].pattern if len(actions) > 1 else ""
    return tuple(
        When(
            Occasion("move", action.pattern, theirs=True),
            tuple(
                replace(step, name=step.name or name) if isinstance(step, Ration) else step
                for step in action.steps
            ),
            allowed=True,
        )
        for action in actions
    )


def skimming(verb: str, share: Formula, whom: Action, unit: Unit, rounding: Formula | None) -> Actions:
    """The moves that take a share of another's holding."""
    taken = Shift("gain", rounded(times(share, balance(unit, TARGET.term)), rounding), unit, TARGET)
    words = _SHARES.get(share.form.format(*(each.form for each in share.parts)))
    part = f"[{words}] [of]" if words else "[of]"
    ways = (f"{verb} [{unit.word}] from {SOMEONE}", f"{verb} {part} {SOMEONE}'s {unit.word}")
    return tuple(Action(way, (*whom.steps, taken)) for way in ways)


def has_a_cost(action: Action) -> bool:
    """Where goods change hands, "at the dock" is make-believe. Elsewhere a place may be a real condition."""
    return any(
        (isinstance(step, Shift) and step.implied and (step.how == "pay" or step.other)) or step == UNPRICED
        for step in action.steps
    )


def taking_it(verb: str, unit: Unit) -> Actions:
    """There is only one of "the Crown", so that taking it takes it from whoever has it."""
    lost = Subject(
        replace(OTHERS, test=term("{0} is more than 0", balance(unit))), (Shift("set", ZERO, unit),)
    )
    return act(f"{verb} the {unit.word}", (lost, Shift("set", ONE, unit)))


def snatching(verb: str, unit: Unit) -> Actions:
    """The move that takes the only one of something from its holder."""
    holds = term("{0} is more than 0", balance(unit))
    named = Require(term("holder is nothing or {0}", given("they", Formula("holder"), holds)))
    somebody = Require(term("{0} is not empty", group(narrowed(OTHERS, holds))))
    (taking,) = taking_it(verb, unit)
    return act(f"{taking.pattern} [from <holder:player>]", (named, somebody), taking.steps)


def free_verb(verb: str, first: Action | None, link: str | None, second: Action | None) -> Actions | None:
    """A move whose verb does nothing by itself. With most verbs, "a Medal" would be one that gets used up."""
    if verb.lower() in ("buy", "purchase", "sell"):
        return None
    aimed = second and SOMEONE in second.pattern and link not in ("to", "from")
    if first and first.pattern.startswith(("[a|", "[an|")) and not aimed and verb.lower() not in _LIGHT_VERBS:
        return None
    if second and first and SOMEONE in first.pattern:
        found = _named(verb, first, Action(f"[{link} {second.pattern}]", second.steps))
    else:
        found = _named(verb, first, link, second)
    return (found,) if found else None


def _named(*parts: Action | str | None) -> Action | None:
    found = [part if isinstance(part, Action) else Action(part) for part in parts if part]
    pattern = " ".join(part.pattern for part in found)
    return (
        Action(pattern, joined(*(part.steps for part in found)))
        if sum(SOMEONE in part.pattern for part in found) < 2
        else None
    )


def another(who: Who) -> Action | None:
    """The player whom a move names. It is never the mover."""
    if not who.many or who.term not in (PLAYERS.term, OTHERS.term):
        return None
    return Action(
        SOMEONE,
        (Require(given("they", TARGET.term, given("them", Formula("@actor"), who.test))),)
        if who.test
        else (),
    )


def richer(word: str) -> Action:
    """Another player who has more, or less, of what is taken."""
    return Action(
        SOMEONE,
        (Require(term(f"{{0}} is {word} than {{1}}", balance(Unit("<"), TARGET.term), balance(Unit("<")))),),
    )


_LIGHT_VERBS = re.findall(
    r"\w+",
    "perform take make hold throw host start run stage cast pull commit launch attempt claim request collect"
    " file declare visit ring pay mount conduct organise organize undertake embark invoke call play draw"
    " demand order lead go do activate trigger enter work say offer raise try stake",
)


def rationed(often: Steps, steps: Steps) -> Steps | None:
    """A limit that is said before the moves that it limits, which then share it."""
    moves = [part.occasion.words for part in walk(steps) if isinstance(part, When) and part.allowed]
    if moves[1:]:
        often = tuple(replace(step, name=moves[0]) if isinstance(step, Ration) else step for step in often)

    def limit(part: object) -> object:
        return replace(part, steps=(*often, *part.steps)) if isinstance(part, When) and part.allowed else part

    return limited if (limited := rewrite(steps, limit)) != steps else None


def crafting(verb: str, unit: Unit, costs: tuple[Sum, ...]) -> Steps:
    """The move that makes one of something, at a price."""
    made = Shift("gain", ONE, replace(unit, single=True), implied=True)
    return allow(act(f"{verb} a {singular(unit.word)}", (made,), tuple(map(Price, costs))))


def holding_words(unit: Unit, more: str = "") -> str:
    """What a mover may call a holding."""
    return f"(score|points{more})" if unit == POINTS else unit.word


def adjusted_by(verb: str, loss: Literal["lose", "pay"], size: Formula, unit: Unit) -> Shift:
    """The change that "raise" or "lower" makes."""
    return Shift(loss if verb in ("decrease", "reduce", "lower") else "gain", size, unit)
