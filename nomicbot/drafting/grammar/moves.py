"""What a player may do by saying so, in the rule's own verb."""

import re
from dataclasses import replace
from itertools import takewhile

from nomicbot.drafting.grammar.amounts import vault
from nomicbot.drafting.grammar.deeds import changes, joined, of_stock, swapped
from nomicbot.drafting.grammar.lexicon import GAME_WORDS, MACROS, STORES
from nomicbot.drafting.grammar.who import leading
from nomicbot.drafting.meaning import (
    AMOUNT,
    GAME,
    IT,
    ONE,
    OTHERS,
    PLAYERS,
    POINTS,
    TARGET,
    UNPRICED,
    WIN,
    ZERO,
    Action,
    Do,
    Formula,
    Occasion,
    Price,
    Ration,
    Require,
    Shift,
    Steps,
    Subject,
    Sum,
    Unit,
    When,
    Who,
    balance,
    compare,
    constant,
    given,
    group,
    narrowed,
    rewrite,
    rounded,
    term,
    times,
    walk,
)
from nomicbot.drafting.parser import Table, same
from nomicbot.english.nouns import singular
from nomicbot.english.numbers import in_words

Actions = tuple[Action, ...]
_SLOT, SOMEONE = "<amount:number>", "<target:player>"


class Lot(tuple[Sum, str, Steps]):
    """Something counted in a move: the sum, its words in the move's pattern, and what limits it."""


def _fixed(number: Formula, unit: Unit, own: str = "") -> Lot | None:
    if not number.form.isdigit() or not unit.word:
        return None
    one = "one" if not unit.single else "an" if unit.word[0].lower() in "aeiou" else "a"
    count = one if number == ONE else f"({number.form}|{in_words(int(number.form))})"
    words = (
        f"({count} {singular(unit.word) if number == ONE else unit.word}|{in_words(int(number.form))} of my"
        f" {unit.word})"
        if own
        else f"{count} {unit.word}"
    )
    return Lot((Sum(number, unit), words, ()))


def any_amount(unit: Unit, limit: Formula | None = None, *steps: Do) -> Lot:
    """As many as the mover names."""
    required = (Require(compare(AMOUNT, limit)),) if limit else ()
    return Lot((Sum(AMOUNT, unit), f"{_SLOT} {unit.word}", (*steps, *required)))


def _act(pattern: str, *steps: Steps) -> Actions:
    return (Action(pattern, joined(*steps)),)


def _implied(how: str, goods: Lot, other: Who | None = None) -> Steps:
    value, _, limits = goods
    return (*limits, Shift(how, value.amount, value.unit, other, implied=True))  # type: ignore[arg-type]


def giving(verb: str, goods: Lot, to: Action) -> Actions:
    """The move that hands goods to another player."""
    return _act(f"{verb} {goods[1]} to {to.pattern}", to.steps, _implied("pay", goods, TARGET))


def trading(verb: str, goods: Lot, market: str | None = None) -> Actions:
    """The move that buys or sells goods, at a price yet to be named."""
    sells = verb in MACROS["sell"].split("|")
    return _act(
        f"{verb} {goods[1]}" + (f" [(from|to|at|in) the {market}]" if market else ""),
        _implied("pay" if sells else "gain", goods),
        (UNPRICED, *[Do(Formula("@sale"))] * sells),
    )


def exchanging(verb: str, old: Lot, new: Lot) -> Actions:
    """The move that gives up one lot for another, by whichever of the two the mover names."""
    pattern = f"({verb} [in] {old[1]} [(for|into) {new[1]}]|(buy|purchase) {new[1]} [(for|with) {old[1]}])"
    return _act(pattern, _implied("pay", old), changes("gain", (new[0],)))


def _open_verb(verb: str, barred: str) -> bool:
    return verb.lower() not in barred.split()


def _swap(verb: str, old: Lot, link: str, choices: tuple[Lot, ...]) -> Actions | None:
    if any(AMOUNT in (old[0].amount, new[0].amount) for new in choices):
        same_many = all(new[0].amount == old[0].amount and "equal" in new[1] for new in choices)
        return (
            None
            if not same_many
            else _convert(verb, old[0].unit, link, choices[0][0].unit, ((ONE, IT), (ONE, old[0].unit)))
        )
    return tuple(
        Action(f"{verb} {old[1]} {link} {new[1]}", _implied("pay", old) + changes("gain", (new[0],)))
        for new in choices
    )


def _making(verb: str, costs: tuple[Lot, ...], link: str, new: Lot) -> Actions | None:
    if not all(constant(goods[0].amount) for goods in (*costs, new)):
        return None
    paid = (_implied("pay", goods) for goods in costs)
    return _act(
        f"{verb} {' [and] '.join(cost[1] for cost in costs)} {link} {new[1]}",
        *paid,
        changes("gain", (new[0],)),
    )


def _convert(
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
    return _act(pattern, whole, (named,), _implied("pay", goods), (Shift("gain", times(got, lots), new),))


def _paying(verb: str, costs: tuple[Lot, ...], actions: Actions) -> Actions | None:
    chosen = any(cost[0].amount == AMOUNT for cost in costs)
    if chosen and any(_SLOT in action.pattern for action in actions):
        return None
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


def further(actions: Actions, steps: Steps) -> Actions:
    """Moves with more steps."""
    return tuple(replace(action, steps=action.steps + steps) for action in actions)


def _either(first: Actions, second: Actions) -> Actions:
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


def _skimming(verb: str, share: Formula, whom: Action, unit: Unit, rounding: Formula | None) -> Actions:
    taken = Shift("gain", rounded(times(share, balance(unit, TARGET.term)), rounding), unit, TARGET)
    part = "[half|a half|a third|a quarter|a fifth|a tenth] [of]"
    ways = (f"{verb} [{unit.word}] from {SOMEONE}", f"{verb} {part} {SOMEONE}'s {unit.word}")
    return tuple(Action(way, (*whom.steps, taken)) for way in ways)


def _has_a_cost(action: Action) -> bool:
    """Where goods change hands, "at the dock" is make-believe. Elsewhere a place may be a real condition."""
    return any(
        (isinstance(step, Shift) and step.implied and (step.how == "pay" or step.other)) or step == UNPRICED
        for step in action.steps
    )


def _take_it(verb: str, unit: Unit) -> Actions:
    """There is only one of "the Crown", so that taking it takes it from whoever has it."""
    lost = Subject(
        replace(OTHERS, test=term("{0} is more than 0", balance(unit))), (Shift("set", ZERO, unit),)
    )
    return _act(f"{verb} the {unit.word}", (lost, Shift("set", ONE, unit)))


def _snatch(verb: str, unit: Unit) -> Actions:
    holds = term("{0} is more than 0", balance(unit))
    named = Require(term("target is nothing or {0}", given("they", Formula("target"), holds)))
    (taking,) = _take_it(verb, unit)
    somebody = Require(term("{0} is not empty", group(narrowed(OTHERS, holds))))
    return _act(
        f"{taking.pattern} [from <holder:player>]",
        (
            rewrite(
                named,
                lambda part: (
                    Formula(part.form.replace("target", "holder"), part.parts)
                    if isinstance(part, Formula)
                    else part
                ),
            ),
            somebody,
        ),
        taking.steps,
    )


def _free(verb: str, first: Action | None, link: str | None, second: Action | None) -> Actions | None:
    """A move whose verb does nothing by itself. With most verbs, "a Medal" would be one that gets used up."""
    if first and first.pattern.startswith(("[a|", "[an|")) and verb.lower() not in _LIGHT_VERBS:
        return None
    if second and first and SOMEONE in first.pattern:
        found = _named(verb, first, Action(f"[{link} {second.pattern}]", second.steps))
    else:
        found = _named(verb, first, link, second)
    return (found,) if found else None


def _named(*parts: Action | str | None) -> Action | None:
    found = [part if isinstance(part, Action) else Action(part) for part in parts if part]
    pattern = " ".join(part.pattern for part in found)
    return Action(pattern, joined(*(part.steps for part in found))) if pattern.count(SOMEONE) < 2 else None


def _another(who: Who) -> Action | None:
    """The player whom a move names. It is never the mover."""
    if not who.many or who.term not in (PLAYERS.term, OTHERS.term):
        return None
    return Action(
        SOMEONE,
        (Require(given("they", TARGET.term, given("them", Formula("@actor"), who.test))),)
        if who.test
        else (),
    )


def _richer(word: str) -> Action:
    return Action(
        SOMEONE,
        (Require(term(f"{{0}} is {word} than {{1}}", balance(Unit("<"), TARGET.term), balance(Unit("<")))),),
    )


_LIGHT_VERBS = re.findall(
    r"\w+",
    "perform take make hold throw host start run stage cast pull commit launch attempt claim request collect"
    " file declare visit ring pay mount conduct organise organize undertake embark invoke call play draw"
    " demand order lead go do activate trigger enter work say offer raise try",
)
# With any other verb, what goes "to" or comes "from" another player changes hands.
_NOT_GIVING = "sell award deal inflict add rent lease apply attach restore do issue allocate cause"
_NOT_TAKING = (
    "buy purchase request demand beg deduct subtract destroy burn hire rent order knock strip dock erase"
)
_PERIODS = {"daily": "day", "weekly": "week", "monthly": "month"}
_UP = ("increase", "raise")


def _own(unit: Unit, more: str = "") -> str:
    return f"(score|points{more})" if unit == POINTS else unit.word


def _said(step: object) -> str | None:
    """A plain gain or loss, as words of a move."""
    plain = (
        isinstance(step, Shift)
        and step.how in ("gain", "lose")
        and not step.other
        and _fixed(step.amount, step.unit)
    )
    return f"{step.how} {plain[1]}" if plain else None  # type: ignore[attr-defined]


_GIFTS = {
    "starter",
    "welcome",
    "daily",
    "weekly",
    "care",
    "signing",
    "starting",
    "loot",
    "treasure",
    "mystery",
    "login",
    "participation",
}


MOVES: Table = {
    "goods": {
        "[exactly] <number> [extra|more|additional|new] <counted>": _fixed,
        "($a|another) [single|extra|additional|new] <counted>": lambda unit: _fixed(
            ONE, replace(unit, single=True)
        ),
        "<number> of their <counted>": lambda number, unit: _fixed(number, unit, "[of my] "),
        "<goods> [that] they $has": same,
        "((any|$a|some) [positive] [whole|integer|integral] (number|amount|quantity|sum) of|some [or all]"
        " [of]|any [of]"
        "|all or (some|part) of|one or more [of]) [their] <counted>"
        "|as (many|much) [of their] <counted> as they (like|want|wish|choose|can afford)": any_amount,
        "<letter> [of their] <counted>": lambda letter, unit: any_amount(
            unit, None, Do(term("@alias", letter))
        ),
        "<comparison> [of their] <counted>": lambda limit, unit: any_amount(unit, limit),
    },
    "wares": {"<goods>": same, "[their] <counted> [[that] they $has]": any_amount},
    "costs": {
        "[$a $fee of] <goods>": lambda goods: (goods,),
        "<costs> (and|,) <goods>": lambda costs, goods: (*costs, goods),
    },
    "choices": {
        "[either] <goods>": lambda goods: (goods,),
        "<choices> (or|,) [for] <goods>": lambda choices, goods: (*choices, goods),
    },
    "another": {
        "(another|any other|one other|some other|$a|any|one) [single] $player [of their (choice|choosing)]"
        "|another|someone [else]|anyone [else]"
        "|other $players|each other|one another|$a (rival|opponent)": Action(SOMEONE),
        "($a|any) $player other than themselves|other $players|(any|one) of the other $players"
        "|(any $player|anyone|whoever|whichever ($player|$players)) they (like|want|choose|please)"
        "|$a different $player"
        "|$a (named|chosen) $player|(anyone|someone) else $who $is playing": Action(SOMEONE),
        "$a richer $player|richer $players": _richer("more"),
        "$a poorer $player|poorer $players": _richer("less"),
        "the [current] leader|the $player in (first place|the lead)": lambda: _another(
            narrowed(PLAYERS, leading(POINTS, "largest"))
        ),
        "the $player <relative>|whoever <trait>": lambda a, b: _another(narrowed(PLAYERS, a or b)),
        "((another|any other|$a|any|one other) $player|another|one|those|anyone [else]|someone [else]|[other]"
        " $players)"
        " <relative>": lambda test: _another(narrowed(PLAYERS, test)),
        "the (richest|wealthiest) [other] $player": lambda: _another(
            narrowed(PLAYERS, leading(Unit("<"), "largest"))
        ),
    },
    "rate": {
        "[at|for|receiving|getting|gaining|paying] [($a|the) [exchange] (rate|ratio|cost|price) of] (<number>"
        "|$a) <counted> (per|for [each|every]|to|(for"
        "|to) $a|to the|buying|=) [<number2>] <counted2>": lambda a, first, b, second: (
            (a or ONE, first),
            (b or ONE, second),
        ),
        "[at] [($a|the) (rate|ratio) of] <number> (to|for|-) <number2>": lambda a, b: (
            (a, Unit("<")),
            (b, IT),
        ),
        "[at|for] [($a|the) (rate|cost|price) of] <number> <counted> (each|apiece)": lambda a, unit: (
            (a, unit),
            (ONE, IT),
        ),
    },
    # The words after a verb that means nothing by itself.
    "object": {
        "<another>": same,
        "<$article> <title>": lambda article, name: (
            Action(
                f"[{article.replace('their', 'my')}{'|my' * (article[0] == 'a')}] {name.word}",
                (Do(term("@mentions", name)),),
            )
            if name.word.lower() not in GAME_WORDS
            else None
        ),
        "<noun>": lambda name: Action(name.word, (Do(term("@mentions", name)),)),
        "one of their <counted>": lambda unit: Action(
            f"(a {singular(unit.word)}|one of my {unit.word})", (Do(term("@mentions", unit)),)
        ),
    },
    # "The Speaker" may be somebody, who would then have to be paid.
    "market": {
        "(from|to|at|in|on) [the] <$shop>": same,
        "(from|to) (the game|it)": lambda: "",
        "?(from|to|at|in|on) the <colour>": lambda name: None if re.search(r"(?:er|or|man)$", name) else name,
    },
    "phrasal": {"<verb> [<$particle>]": lambda verb, particle: f"{verb} {particle}" if particle else verb},
    "core": {
        "<$give> <wares> to <another>|<$give> <another> [out of|from|with] <wares>": giving,
        "?<phrasal> <wares> to <another>": lambda verb, goods, to: (
            giving(verb, goods, to) if _open_verb(verb, _NOT_GIVING) else None
        ),
        "<$give> <wares> (on|at) <another>": lambda verb, goods, to: (
            _act(f"{verb} {goods[1]} (on|upon|at|to) {to.pattern}", to.steps, _implied("pay", goods, TARGET))
            if verb in ("bestow", "foist")
            else None
        ),
        "<$give> <wares> (between|among) ($players|themselves|them)"
        "|<$give> <wares> from one $player to another": lambda verb, goods: giving(
            verb, goods, Action(SOMEONE)
        ),
        "<$give> <wares> with <another>": lambda verb, goods, to: (
            _act(f"share {goods[1]} with {to.pattern}", to.steps, _implied("pay", goods, TARGET))
            if verb == "share"
            else None
        ),
        "<$give> <counted> (or|and|,) <units> to <another>"
        "|<$give> <another> <counted> (or|and|,) <units>": lambda verb, unit, more, to: tuple(
            a for each in (unit, *more) for a in giving(verb, any_amount(each), to)
        ),
        "?<phrasal> <goods> (from|off) <another>": lambda verb, goods, whom: (
            _act(f"{verb} {goods[1]} (from|off) {whom.pattern}", whom.steps, _implied("gain", goods, TARGET))
            if _open_verb(verb, _NOT_TAKING)
            else None
        ),
        "?<phrasal> <costs> into <goods>": lambda verb, costs, new: _making(verb, costs, "into", new),
        "<phrasal> <another> (for|of) <goods>": lambda verb, whom, goods: (
            _act(
                f"{verb} {whom.pattern} "
                + (f"(for|of) {goods[1]}" if _SLOT in goods[1] else f"[(for|of) {goods[1]}]"),
                whom.steps,
                _implied("gain", goods, TARGET),
            )
            if verb.lower()
            in (
                *MACROS["steal"].replace("~", "").split("|"),
                "shake down",
                "hold up",
                "blackmail",
                "fleece",
                "swindle",
                "con",
            )
            else None
        ),
        "<$steal> <share> of <another> 's <unit> [<rounding>]": _skimming,
        "(announce|declare|post|state|say) that they <core>": same,
        "<$give> <wares> away": lambda verb, goods: giving(verb, goods, Action(SOMEONE)),
        "say <quoted>": lambda words: _act(f"=[I] [say] {words}"),
        "(apply|ask|beg|file|sign up) for <title>": lambda name: _act(
            f"(apply|ask|beg|file) for {name.word}"
        ),
        "(claim|collect|draw|take|receive) <$article> <title> (of|worth) <sums>": lambda _, name, values: (
            _act(f"(claim|collect|draw|take|receive) [a|an|the|my] {name.word}", changes("gain", values))
        ),
        "<$seize> $a <counted> from (whoever (has|holds) (it|one)|its (holder|owner))": lambda verb, unit: (
            _act(
                f"{verb} (a|the) {unit.word} from {SOMEONE}",
                (Shift("gain", ONE, replace(unit, single=True), TARGET),),
            )
        ),
        "<$give> <wares> (to|into) <store>": lambda verb, goods, store: _act(
            f"{verb} {goods[1]} (to|into) the {store.term.parts[0]}", _implied("pay", goods, store)
        ),
        "<$give> (it|the <counted>) [on] to <another>": lambda verb, unit, to: _act(
            f"{verb} (the|a) {unit.word if unit else '@it'} to {to.pattern}",
            to.steps,
            (Shift("pay", ONE, unit or IT, TARGET),),
        ),
        "<$steal> <goods> (from|off) <another>": lambda verb, goods, whom: _act(
            f"{verb} {goods[1]} from {whom.pattern}", whom.steps, _implied("gain", goods, TARGET)
        ),
        "?<$steal> <sum> from <another>": lambda verb, value, whom: (
            None
            if constant(value.amount)
            else _act(
                f"{verb} [{value.unit.word}] from {whom.pattern}",
                whom.steps,
                changes("gain", (value,), TARGET),
            )
        ),
        "<$steal> <goods> from <store>": lambda verb, goods, store: _act(
            f"{verb} {goods[1]} [from the {store.term.parts[0]}]", _implied("gain", goods, store)
        ),
        "deposit <wares> (in|into|with|at) <store> [which takes them out of their score] [and [may] [later]"
        " <$withdraw> them [later|again]]": lambda goods, store, back: (
            *_act(
                f"deposit {goods[1]} [(in|into) the {store.term.parts[0]}]",
                _implied("pay", goods),
                (Shift("gain", goods[0].amount, vault(store, goods[0].unit)),),
            ),
            *(
                _act(
                    f"{back} {goods[1]} [from the {store.term.parts[0]}]",
                    (Shift("pay", goods[0].amount, vault(store, goods[0].unit)),),
                    _implied("gain", goods),
                )
                if back
                else ()
            ),
        ),
        "<$trade> <wares> [back] [<market>] [(for"
        "|with|using) <counted>]": lambda verb, goods, market, money: further(
            trading(verb, goods, market), (Do(term("@money", money)),) if money else ()
        ),
        "buy (or|and) sell <wares>": lambda goods: trading("buy", goods) + trading("sell", goods),
        "<$swap> <goods> <$into> <choices>": _swap,
        "<$swap> <wares> <$into> <counted> <rate>": lambda verb, old, link, new, rate: (
            further(_convert(verb, old[0].unit, link, new, rate) or (), old[2]) or None
        ),
        "<$swap> <wares> <$into> <counted> <rate> or <counted2> $into <counted3>"
        " <rate2>": lambda verb, old, link, new, rate, back, to, other: (
            (a + b)
            if (a := _convert(verb, old[0].unit, link, new, rate))
            and (b := _convert(verb, back, link, to, other))
            else None
        ),
        "<$swap> <wares> <$into> (the same|an equal) (number|amount) of"
        " <counted>": lambda verb, old, link, new: _convert(
            verb, old[0].unit, link, new, ((ONE, new), (ONE, old[0].unit))
        ),
        "<$swap> <costs> <$into> <goods>": lambda verb, costs, link, new: (
            _making(verb, costs, link, new) if len(costs) > 1 else None
        ),
        "<$make> <costs>": lambda verb, goods: _act(
            f"{verb} {goods[0][1]}"
            if len(goods) == 1
            else f"{verb} {' [and] '.join(each[1] for each in goods)}",
            *(_implied("gain", each) for each in goods),
        ),
        "(heal|recover|restore|regain) [by] <goods>": lambda goods: _act(
            f"(heal|recover|restore|regain) [by] {goods[1]}", _implied("gain", goods)
        ),
        "<$remove> <goods>": lambda verb, goods: _act(
            f"{verb} {goods[1]}",
            goods[2],
            (
                Shift(
                    "pay", goods[0].amount, goods[0].unit, implied=verb not in ("spend", "use", "sacrifice")
                ),
            ),
        ),
        "<$seize> (the <counted>|it)": lambda verb, unit: (
            _take_it(verb, unit or Unit("@it"))
            if not unit or unit.word.lower() not in (*STORES, *MACROS["bonus"].split("|"))
            else None
        ),
        "<$seize> (the <counted>|it) from (whoever (has|holds) it|its [current] (holder|owner)"
        "|<another>)": lambda verb, unit, whom: _snatch(verb, unit or Unit("@it")),
        "<$steal> (the|everything in the|the whole|the entire) <storename>": lambda verb, name: _act(
            f"{verb} the {name}",
            (Shift("gain", balance(IT, (store := Who(term("@store", name))).term), IT, store),),
        ),
        "(buy|purchase|claim|declare) [$a|the|their] (victory|win|way to victory)": _act(
            "(buy|purchase|claim|declare) [a|the|my] (victory|win|way to victory)", (WIN,)
        ),
        "buy [out] the game": _act("buy [out] the game"),
        "<$trade> (one|it|them) [back]": lambda verb: trading(verb, Lot((Sum(ONE, IT), "a @it", ()))),
        "<$swap> <goods> <$into> <goods2> (or|and) <goods3> $into <goods4>": lambda verb, a, link, b, c, d: (
            (_swap(verb, a, link, (b,)) or ()) + (_swap(verb, c, link, (d,)) or ()) or None
        ),
        "<$swap> <goods> <$into> <goods2> or (vice versa|the other way (round"
        "|around)|back)": lambda verb, a, link, b: (
            (_swap(verb, a, link, (b,)) or ()) + (_swap(verb, b, link, (a,)) or ()) or None
        ),
        "win [the game]|(declare|claim|achieve) victory": _act(
            "(win [the game]|declare victory|claim victory|achieve victory)", (WIN,)
        ),
        "<$adjust> their <unit> by <number>": lambda verb, unit, n: _act(
            f"{verb} my {_own(unit)} [by {n.form}]",
            (Shift("gain" if verb in _UP else "pay", n, unit, implied=True),),
        ),
        "<$adjust> (<another> 's <unit>|the <unit> of <another>) by <number>": lambda verb, whom, unit, n: (
            _act(
                f"{verb} {SOMEONE}'s {_own(unit)} [by {n.form}]",
                whom.steps,
                (Subject(TARGET, (Shift("gain" if verb in _UP else "lose", n, unit),)),),
            )
        ),
        "(swap|exchange|switch) [their] <unit> with <another>": lambda unit, whom: _act(
            f"(swap|exchange|switch) [my] {_own(unit, '|scores')} with {whom.pattern}",
            whom.steps,
            swapped(unit, TARGET),
        ),
        "set the <title> to (any|$a) [whole] (number|integer|value) <comparison>": lambda name, limit: _act(
            f"set the {name.word} to {_SLOT}",
            (
                Do(Formula("@zero")),
                Require(compare(AMOUNT, limit)),
                Subject(GAME, (Shift("set", AMOUNT, name),)),
            ),
        ),
        "roll [$a|the] (die|dice)": _act(
            "roll [a|the] (die|dice)",
            (Do(term("@let", "previous", Formula('a roll from 1 to 6 for "@purpose"'))),),
        ),
        "roll [$a] <dice>": lambda dice: (
            _act(
                f"roll [a|the] (die|dice|d{dice[1].form})",
                (Do(term("@let", "previous", term('a roll from 1 to {0} for "@purpose"', dice[1]))),),
            )
            if dice[0] == 1
            else None
        ),
        "?<phrasal> [<object>] [<$preposition> <object2>]": _free,
        "?<verb> <another> and <verb2> (a different|another|a second)"
        " (one|$player)": lambda first, whom, second: _act(
            f"{first} {SOMEONE} and {second} <second:player>",
            whom.steps,
            (Require(Formula("second is not in [@actor, @target]")),),
        ),
        "?<verb> (a|an|one) <counted> at <another>": lambda verb, unit, whom: _act(
            f"{verb} a {unit.word} at {whom.pattern}", whom.steps, (Do(term("@mentions", unit)),)
        ),
        "?<verb> <$article> <word> <word2>": lambda verb, article, a, b: (
            _act(f"{verb} [{article.replace('their', 'my')}|my] {a} {b}") if a in _GIFTS else None
        ),
        "go <word>": lambda word: _act(f"go {word}") if word.endswith("ing") else None,
        "<$spend> <costs> [in order] to <core>": _paying,
        "make $a <$sending> of <wares> to <another>": lambda noun, goods, to: giving(
            f"(give|make a {noun} of)", goods, to
        ),
        "(remove|clear|expunge|erase|destroy|wipe) all [of] their <counted>": lambda unit: _act(
            f"(remove|clear|expunge|erase|destroy|wipe) [all] [of] my {unit.word}",
            (Shift("set", ZERO, unit),),
        ),
        "(make|cause|force) <another> [to] <deed>": lambda whom, steps: (
            _act(
                f"(make|cause|force) {whom.pattern} [to] {_said(steps[0])}",
                whom.steps,
                (Subject(TARGET, steps),),
            )
            if len(steps) == 1 and _said(steps[0])
            else None
        ),
        "<$steal> <goods> from (each|every) other $player": lambda verb, goods: (
            _act(
                f"{verb} {goods[1]} from ((each|every) other player|everyone [else])",
                _implied("gain", goods, OTHERS),
            )
            if constant(goods[0].amount)
            else None
        ),
        "<$give> <goods> to (each|every) other $player"
        "|<$give> (each|every) other $player <goods>": lambda verb, goods: _act(
            f"{verb} {goods[1]} to ((each|every) other player|everyone [else])",
            _implied("pay", goods, OTHERS),
        ),
        "(award|grant|assign|deal) (<another> <goods>|<goods> to <another>)": lambda whom, goods: _act(
            f"(award|grant|assign|deal) {goods[1]} to {whom.pattern}",
            whom.steps,
            goods[2],
            (Subject(TARGET, changes("gain", (goods[0],))),),
        ),
        "(destroy|remove|burn) <number> of <another> 's <counted>": lambda number, whom, unit: _act(
            f"(destroy|remove|burn) {'one' if number == ONE else number.form} of <target:player>'s"
            f" {unit.word}",
            whom.steps,
            (Subject(TARGET, (Shift("pay", number, unit),)),),
        ),
        "(deduct|remove|subtract) <goods> from <another>": lambda goods, whom: _act(
            f"(deduct|remove|subtract) {goods[1]} from {whom.pattern}",
            whom.steps,
            goods[2],
            (Subject(TARGET, changes("lose", (goods[0],))),),
        ),
        "(claim|collect|take|draw) ($a|their) [<$regular>] <$bonus> of <sums>": lambda often, noun, values: (
            _act(
                f"(claim|collect|take|draw) [a|the|my] {f'[{often}] ' if often else ''}{noun}",
                changes("gain", values),
                (Ration(ONE, term("@since", _PERIODS[often])),) if often else (),
            )
        ),
        "take $a <$pastime>": lambda noun: _act(f"take a {noun}"),
    },
    "effect": {
        "(,|and|to|in order to|which|and (so|thus)|in which case they|by) [$will] <limb>": same,
        "(which|that|and (it|this|that|doing so)|,) <causings>": same,
        "(whereupon|after which|in which case|and|,|so that|and (if|when) they do [so]) <clause>": same,
        "who <deeds>": lambda steps: (Subject(TARGET, steps),),
        "whose <unit> <motion> after paying": lambda unit, steps: of_stock((TARGET, unit), steps),
        "whose <unit> <motion>": lambda unit, steps: of_stock((TARGET, unit), steps),
        "(which|that) <clause>": lambda steps: (
            steps if any(isinstance(part, Shift) and part.other for part in walk(steps)) else None
        ),
        "(and|to) $steal <number> of their <counted>": lambda number, unit: (
            Shift("gain", number, unit, TARGET),
        ),
        "?(,|and) <mood>": lambda _: (Do(term("@mentions", Unit("self"))),),
    },
    "action": {
        "<core>": same,
        "<action> (<term>|<effect>)": lambda actions, a, b: (
            further(actions, a or b)
            if len(actions) == 1
            or not any(isinstance(s, Price) for s in actions[0].steps)
            or not any(isinstance(s, Price) for s in a or ())
            else None
        ),
        "??<action> (at|in|on|from|as|for|out of|into|with) (the|$a|their) <unnamed>": lambda actions, _: (
            actions if all(map(_has_a_cost, actions)) else None
        ),
        "?<action> (or|and) [may] <action2>": lambda a, b: (
            _either(a, b)
            if all(any(isinstance(s, Price) or s == UNPRICED for s in each.steps) for each in a + b)
            else None
        ),
        "??<action> or [may] <action2>": _either,
    },
}
