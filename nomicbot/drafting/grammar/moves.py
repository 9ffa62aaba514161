# ruff: noqa
# fmt: off
"""What a player may do by saying so, in the rule's own verb, and the fees and limits on any move."""

from dataclasses import replace
from itertools import takewhile

from nomicbot.drafting.grammar.amounts import THEIR_OPEN, vault
from nomicbot.drafting.grammar.conditions import NONE, count_of
from nomicbot.drafting.grammar.deeds import changes, joined, of_stock, of_unit, swapped
from nomicbot.drafting.grammar.lexicon import GAME_WORDS, STORES
from nomicbot.drafting.grammar.occasions import LAST_MOVE
from nomicbot.drafting.meaning import (
    AMOUNT, EVER, among, GAME, IT, NEVER, ONE, OTHERS, PLAYERS, POINTS, STRICT, TARGET, THEY, UNPRICED, WIN, ZERO, Action, Aside, UnitFact,
    Shift, Do, If, Occasion, Price, Ration, Require, Ruling, Steps, Subject, Sum, Term, Unit, When, Who, balance, compare,
    constant, walk, rewrite, denial, given, group, narrowed, term, times,
)
from nomicbot.drafting.parser import Table, same
from nomicbot.english.nouns import plural, singular
from nomicbot.english.numbers import in_words

Actions = tuple[Action, ...]
_SLOT, _SOMEONE = "<amount:number>", "<target:player>"


class Lot(tuple[Sum, str, Steps]):
    """Something counted in a move: the sum, its words in the move's pattern, and what limits it."""


def _fixed(number: Term, unit: Unit, own: str = "") -> Lot | None:
    if not number.form.isdigit() or not unit.word:
        return None
    one = "one" if not unit.single else "an" if unit.word[0].lower() in "aeiou" else "a"
    count = one if number == ONE else f"({number.form}|{in_words(int(number.form))})"
    words = f"({count} {singular(unit.word) if number == ONE else unit.word}|{in_words(int(number.form))} of my {unit.word})" if own else f"{count} {unit.word}"
    return Lot((Sum(number, unit), words, ()))


def _chosen(unit: Unit, limit: Term | None = None, *steps: Do) -> Lot:
    required = (Require(compare(AMOUNT, limit)),) if limit else ()
    return Lot((Sum(AMOUNT, unit), f"{_SLOT} {unit.word}", (*steps, *required)))


def _act(pattern: str, *steps: Steps) -> Actions:
    return (Action(pattern, joined(*steps)),)


def _implied(how: str, goods: Lot, other: Who | None = None) -> Steps:
    value, _, limits = goods
    return (*limits, Shift(how, value.amount, value.unit, other, implied=True))  # type: ignore[arg-type]


def _give(verb: str, goods: Lot, to: Action) -> Actions:
    return _act(f"{verb} {goods[1]} to {to.pattern}", to.steps, _implied("pay", goods, TARGET))


def _trade(verb: str, goods: Lot) -> Actions:
    return _act(f"{verb} {goods[1]}", _implied("pay" if verb == "sell" else "gain", goods), (UNPRICED, *[Do(Term("@sale"))] * (verb == "sell")))


def _swap(verb: str, old: Lot, link: str, choices: tuple[Lot, ...]) -> Actions | None:
    if any(AMOUNT in (old[0].amount, new[0].amount) for new in choices):
        same_many = all(new[0].amount == old[0].amount and "equal" in new[1] for new in choices)
        return None if not same_many else _convert(verb, old[0].unit, link, choices[0][0].unit, ((ONE, IT), (ONE, old[0].unit)))
    return tuple(Action(f"{verb} {old[1]} {link} {new[1]}", _implied("pay", old) + changes("gain", (new[0],))) for new in choices)


def _convert(verb: str, old: Unit, link: str, new: Unit, rate: tuple[tuple[Term, Unit], ...]) -> Actions | None:
    """A rate names the two units in either order. What is handed in must make whole lots."""
    def is_old(unit: Unit) -> bool:
        return singular(unit.word.lower()) == singular(old.word.lower())

    if is_old(rate[0][1]) == is_old(rate[1][1]):
        return None
    (paid, _), (got, _) = rate if is_old(rate[0][1]) else rate[::-1]
    lots = AMOUNT if paid == ONE else term("{0} divided by {1}", AMOUNT, paid)
    whole = (Require(term("@amount mod {0} is 0", paid)),) * (paid != ONE)
    goods = _chosen(old)
    pattern = f"{verb} {goods[1]} (into|to|for) [<returns:number>] {new.word}"
    named = Require(term("returns is in [nothing, {0}]", times(got, lots)))
    return _act(pattern, whole, (named,), _implied("pay", goods), (Shift("gain", times(got, lots), new),))


def _paying(verb: str, costs: tuple[Lot, ...], actions: Actions) -> Actions | None:
    chosen = any(cost[0].amount == AMOUNT for cost in costs)
    if chosen and any(_SLOT in action.pattern for action in actions):
        return None
    words = f"{verb} {' and '.join(cost[1] for cost in costs)} to"
    paid = joined(*((*cost[2], Shift("pay", cost[0].amount, cost[0].unit)) for cost in costs))

    def pattern(purpose: str) -> str:
        first, _, rest = purpose.partition(" ")
        if first in ("gain", "get", "receive", "earn", "(heal|recover|restore|regain)") and "<" not in rest:
            full = f"{words.removesuffix(' to')} [(to {first}|for) {rest}]" if verb not in ("pay", "spend") or chosen else f"{words.removesuffix(' to')} (to {first}|for) {rest}"
            return full if chosen else f"({full}|{purpose})"
        return f"{words} {purpose}" if chosen else f"[{words}] {purpose}"

    return tuple(
        Action(pattern(a.pattern), paid + tuple(s for s in a.steps if s != UNPRICED))
        for a in actions
    )


def further(actions: Actions, steps: Steps) -> Actions:
    """Moves with more steps."""
    return tuple(replace(action, steps=action.steps + steps) for action in actions)


def _either(first: Actions, second: Actions) -> Actions:
    """A limit at the very end holds for both moves, unless the first has one of its own."""
    limits = tuple(takewhile(lambda step: isinstance(step, Require | Ration), reversed(second[-1].steps)))
    return (first if any(isinstance(step, Require | Ration) for step in first[-1].steps) else further(first, limits)) + second


def allow(actions: Actions) -> Steps:
    """The steps that make these moves. Moves that are offered together share any ration."""
    name = actions[0].pattern if len(actions) > 1 else ""
    return tuple(
        When(Occasion("move", action.pattern, theirs=True), tuple(
            replace(step, name=name) if isinstance(step, Ration) else step for step in action.steps), allowed=True)
        for action in actions
    )


def _take_it(verb: str, unit: Unit) -> Actions:
    """There is only one of "the Crown", so that taking it takes it from whoever has it."""
    lost = Subject(replace(OTHERS, test=term("{0} is more than 0", balance(unit))), (Shift("set", ZERO, unit),))
    return _act(f"{verb} the {unit.word}", (lost, Shift("set", ONE, unit)))


def _snatch(verb: str, unit: Unit) -> Actions:
    holds = term("{0} is more than 0", balance(unit))
    named = Require(term("target is nothing or {0}", given("they", Term("target"), holds)))
    (taking,) = _take_it(verb, unit)
    somebody = Require(term("{0} is not empty", group(narrowed(OTHERS, holds))))
    return _act(f"{taking.pattern} [from <holder:player>]", (rewrite(named, lambda part: Term(part.form.replace("target", "holder"), part.parts) if isinstance(part, Term) else part), somebody), taking.steps)


def _named(*parts: Action | str | None) -> Action | None:
    found = [part if isinstance(part, Action) else Action(part) for part in parts if part]
    pattern = " ".join(part.pattern for part in found)
    return Action(pattern, joined(*(part.steps for part in found))) if pattern.count(_SOMEONE) < 2 else None


def _another(who: Who) -> Action | None:
    """The player whom a move names. It is never the mover."""
    if not who.many or who.term not in (PLAYERS.term, OTHERS.term):
        return None
    return Action(_SOMEONE, (Require(given("they", TARGET.term, given("them", Term("@actor"), who.test))),) if who.test else ())


def _ration(most: Term | None, since: Term) -> Steps:
    return (Ration(most or ONE, since),)


def _quota(occasion: Occasion, *steps: Steps) -> Steps:
    return (When(replace(occasion, theirs=True), joined(*steps), allowed=True),)


def _fewer(count: Term, most: Term) -> Steps:
    return _quota(Occasion("made"), (Require(term("{0} is less than {1}", count, most)),))


def _budget(verb: str, most: Term, unit: Unit, since: Term | None) -> Steps:
    step = Do(term("@budget", most, unit, since)) if since else Require(term("@amount is at most {0}", most))
    return _quota(Occasion("recalled", f"{verb} {unit.word}"), (step,))


def forbid(occasion: Occasion, test: Term | None = None) -> Steps:
    """The steps that refuse a move, always or when a test holds."""
    return (When(occasion, (Require(denial(test) if test else NEVER),)),)


def _so_far(occasion: Occasion, since: Term) -> Term:
    return term("@uses", since) if occasion.kind == "recalled" else term("@tally", occasion.kind, since)


def _must_pay(values: tuple[Sum, ...], occasion: Occasion) -> Steps:
    return (When(occasion, (STRICT, *changes("pay", values))),)


MOVES: Table = {
    "goods": {
        "[exactly] <number> [extra|more|additional|new] <counted>": _fixed,
        "($a|another) [single|extra|additional|new] <counted>": lambda unit: _fixed(ONE, replace(unit, single=True)),
        "<number> of their <counted>": lambda number, unit: _fixed(number, unit, "[of my] "),
        "((any|$a|some) [positive] [whole|integer] (number|amount|quantity) of|some [or all] [of]|any [of]|all or (some|part) of|one or more [of]) [their] <counted>"
        "|as (many|much) [of their] <counted> as they (like|want|wish|choose|can afford)": _chosen,
        "<letter> [of their] <counted>": lambda letter, unit: _chosen(unit, None, Do(term("@alias", letter))),
        "<comparison> [of their] <counted>": lambda limit, unit: _chosen(unit, limit),
    },
    "wares": {"<goods>": same, "[their] <counted>": _chosen},
    "costs": {"<goods>": lambda goods: (goods,), "<costs> (and|,) <goods>": lambda costs, goods: (*costs, goods)},
    "choices": {"[either] <goods>": lambda goods: (goods,), "<choices> (or|,) [for] <goods>": lambda choices, goods: (*choices, goods)},
    "another": {
        "(another|any other|one other|some other|$a|any|one) [single] $player [of their (choice|choosing)]|another|someone [else]|anyone [else]"
        "|other $players|each other|one another|$a (rival|opponent)": Action(_SOMEONE),
        "($a|any) $player other than themselves|other $players|(any|one) of the other $players|any $player they (like|want|choose)": Action(_SOMEONE),
        "((another|any other|$a|any) $player|one|those|anyone [else]|someone [else]|[other] $players) <relative>": lambda test: _another(narrowed(PLAYERS, test)),
    },
    "rate": {
        "[at|for] [($a|the) (rate|ratio|cost|price) of] (<number>|$a) <counted> (per|for [each|every]|to|for $a|to the) [<number2>] <counted2>":
            lambda a, first, b, second: ((a or ONE, first), (b or ONE, second)),
    },
    # The words after a verb that means nothing by itself.
    "object": {
        "<another>": same,
        "<$article> <title>": lambda article, name: Action(f"[{article.replace('their', 'my')}{'|my' * (article[0] == 'a')}] {name.word}", (Do(term("@mentions", name)),))
        if name.word.lower() not in GAME_WORDS else None,
        "<noun>": lambda name: Action(name.word, (Do(term("@mentions", name)),)),
        "one of their <counted>": lambda unit: Action(_fixed(ONE, unit, "[of my] ")[1], (Do(term("@mentions", unit)),)),  # type: ignore[index]
    },
    "phrasal": {"<verb> [<$particle>]": lambda verb, particle: f"{verb} {particle}" if particle else verb},
    "core": {
        "<$give> <wares> to <another>|<$give> <another> [out of|from|with] <wares>": _give,
        "<$give> <wares> away": lambda verb, goods: _give(verb, goods, Action(_SOMEONE)),
        "say <quoted>": lambda words: _act(f"=[I] [say] {words}"),
        "(apply|ask|beg|file|sign up) for <title>": lambda name: _act(f"(apply|ask|beg|file) for {name.word}"),
        "(claim|collect|draw|take|receive) <$article> <title> (of|worth) <sums>": lambda _, name, values: _act(
            f"(claim|collect|draw|take|receive) [a|an|the|my] {name.word}", changes("gain", values)),
        "<$seize> $a <counted> from (whoever (has|holds) (it|one)|its (holder|owner))": lambda verb, unit: _act(
            f"{verb} (a|the) {unit.word} from {_SOMEONE}", (Shift("gain", ONE, replace(unit, single=True), TARGET),)),
        "<$give> <wares> (to|into) <store>": lambda verb, goods, store: _act(f"{verb} {goods[1]} (to|into) the {store.term.parts[0]}", _implied("pay", goods, store)),
        "<$give> (it|the <counted>) [on] to <another>": lambda verb, unit, to: _act(f"{verb} (the|a) {unit.word if unit else '@it'} to {to.pattern}", to.steps, (Shift("pay", ONE, unit or IT, TARGET),)),
        "<$steal> <goods> from <another>": lambda verb, goods, whom: _act(f"{verb} {goods[1]} from {whom.pattern}", whom.steps, _implied("gain", goods, TARGET)),
        "?<$steal> <sum> from <another>": lambda verb, value, whom: None if constant(value.amount) else _act(
            f"{verb} [{value.unit.word}] from {whom.pattern}", whom.steps, changes("gain", (value,), TARGET)),
        "<$steal> <goods> from <store>": lambda verb, goods, store: _act(f"{verb} {goods[1]} [from the {store.term.parts[0]}]", _implied("gain", goods, store)),
        "deposit <wares> (in|into|with|at) <store> [which takes them out of their score] [and [may] [later] <$withdraw> them [later|again]]": lambda goods, store, back: (
            *_act(f"deposit {goods[1]} [(in|into) the {store.term.parts[0]}]", _implied("pay", goods), (Shift("gain", goods[0].amount, vault(store, goods[0].unit)),)),
            *(_act(f"{back} {goods[1]} [from the {store.term.parts[0]}]", (Shift("pay", goods[0].amount, vault(store, goods[0].unit)),), _implied("gain", goods)) if back else ())),
        "<$trade> <wares> [back] [(from|to|at) (the ($shop|game)|it)] [(for|with|using) <counted>]": lambda verb, goods, money: further(_trade(verb, goods), (Do(term("@money", money)),) if money else ()),
        "buy (or|and) sell <wares>": lambda goods: _trade("buy", goods) + _trade("sell", goods),
        "<$swap> <goods> <$into> <choices>": _swap,
        "<$swap> <wares> <$into> <counted> <rate>": lambda verb, old, link, new, rate: further(_convert(verb, old[0].unit, link, new, rate) or (), old[2]) or None,
        "<$swap> <wares> <$into> <counted> <rate> or <counted2> $into <counted3> <rate2>": lambda verb, old, link, new, rate, back, to, other: (
            (a + b) if (a := _convert(verb, old[0].unit, link, new, rate)) and (b := _convert(verb, back, link, to, other)) else None),
        "<$swap> <wares> <$into> (the same|an equal) (number|amount) of <counted>": lambda verb, old, link, new: _convert(verb, old[0].unit, link, new, ((ONE, new), (ONE, old[0].unit))),
        "<$swap> <costs> <$into> <goods>": lambda verb, costs, link, new: _act(
            f"{verb} {' and '.join(cost[1] for cost in costs)} {link} {new[1]}", *(_implied("pay", goods) for goods in costs), changes("gain", (new[0],)))
        if len(costs) > 1 and all(constant(goods[0].amount) for goods in (*costs, new)) else None,
        "<$make> <costs>": lambda verb, goods: _act(
            f"{verb} {goods[0][1]}" if len(goods) == 1 else f"{verb} {' [and] '.join(each[1] for each in goods)}", *(_implied("gain", each) for each in goods)),
        "(heal|recover|restore|regain) [by] <goods>": lambda goods: _act(f"(heal|recover|restore|regain) [by] {goods[1]}", _implied("gain", goods)),
        "<$remove> <goods>": lambda verb, goods: _act(f"{verb} {goods[1]}", goods[2], (Shift("pay", goods[0].amount, goods[0].unit, implied=verb not in ("spend", "use", "sacrifice")),)),
        "<$seize> (the <counted>|it)": lambda verb, unit: _take_it(verb, unit or Unit("@it")) if not unit or unit.word.lower() not in STORES else None,
        "<$seize> (the <counted>|it) from (whoever (has|holds) it|its [current] (holder|owner)|<another>)": lambda verb, unit, whom: _snatch(verb, unit or Unit("@it")),
        "<$steal> (the|everything in the|the whole|the entire) <storename>": lambda verb, name: _act(f"{verb} the {name}", (Shift("gain", balance(IT, (store := Who(term("@store", name))).term), IT, store),)),
        "(buy|purchase|claim|declare) [$a|the] (victory|win)": _act("(buy|purchase|claim|declare) [a|the] (victory|win)", (WIN,)),
        "<$trade> (one|it|them) [back]": lambda verb: _trade(verb, Lot((Sum(ONE, IT), "a @it", ()))),
        "<$swap> <goods> <$into> <goods2> or (vice versa|the other way (round|around)|back)": lambda verb, a, link, b: (_swap(verb, a, link, (b,)) or ()) + (_swap(verb, b, link, (a,)) or ()) or None,
        "win [the game]|(declare|claim|achieve) victory": _act("(win [the game]|declare victory|claim victory|achieve victory)", (WIN,)),
        "<$adjust> their <unit> by <number>": lambda verb, unit, n: _act(f"{verb} my {_own(unit)} [by {n.form}]", (Shift("gain" if verb in _UP else "pay", n, unit, implied=True),)),
        "<$adjust> (<another> 's <unit>|the <unit> of <another>) by <number>": lambda verb, whom, unit, n: _act(
            f"{verb} (<target:player's> {_own(unit)}|the {_own(unit)} of {_SOMEONE}) [by {n.form}]", whom.steps, (Subject(TARGET, (Shift("gain" if verb in _UP else "lose", n, unit),)),)),
        "(swap|exchange|switch) [their] <unit> with <another>": lambda unit, whom: _act(f"(swap|exchange|switch) [my] {_own(unit, '|scores')} with {whom.pattern}", whom.steps, swapped(unit, TARGET)),
        "set the <title> to (any|$a) [whole] (number|integer|value) <comparison>": lambda name, limit: _act(
            f"set the {name.word} to {_SLOT}", (Do(Term("@zero")), Require(compare(AMOUNT, limit)), Subject(GAME, (Shift("set", AMOUNT, name),)))),
        "roll [$a|the] (die|dice)": _act("roll [a|the] (die|dice)", (Do(term("@let", "previous", Term('a roll from 1 to 6 for "@purpose"'))),)),
        "roll [$a] <dice>": lambda dice: _act(f"roll [a|the] (die|dice|d{dice[1].form})", (Do(term("@let", "previous", term('a roll from 1 to {0} for "@purpose"', dice[1]))),)) if dice[0] == 1 else None,
        "?<phrasal> [<object>] [<$preposition> <object2>]": lambda verb, first, link, second: (found,) if (found := _named(
            verb, first, second and (Action(f"[{link} {second.pattern}]", second.steps) if first and _SOMEONE in first.pattern else _named(link, second)))) else None,
        "?<verb> <another> and <verb2> (a different|another|a second) (one|$player)": lambda first, whom, second: _act(
            f"{first} {_SOMEONE} and {second} <second:player>", whom.steps, (Require(Term("second is not in [@actor, @target]")),)),
        "?go <word>": lambda word: _act(f"go {word}") if word.endswith("ing") else None,
        "<$spend> <costs> [in order] to <core>": _paying,
        "(make|cause|force) <another> [to] <deed>": lambda whom, steps: _act(
            f"(make|cause|force) {whom.pattern} [to] {_said(steps[0])}", whom.steps, (Subject(TARGET, steps),)) if len(steps) == 1 and _said(steps[0]) else None,
        "<$steal> <goods> from (each|every) other $player": lambda verb, goods: _act(f"{verb} {goods[1]} from ((each|every) other player|everyone [else])", _implied("gain", goods, OTHERS)) if constant(goods[0].amount) else None,
        "<$give> <goods> to (each|every) other $player|<$give> (each|every) other $player <goods>": lambda verb, goods: _act(f"{verb} {goods[1]} to ((each|every) other player|everyone [else])", _implied("pay", goods, OTHERS)),
        "(award|grant|assign|deal) (<another> <goods>|<goods> to <another>)": lambda whom, goods: _act(
            f"(award|grant|assign|deal) {goods[1]} to {whom.pattern}", whom.steps, goods[2], (Subject(TARGET, changes("gain", (goods[0],))),)),
        "(destroy|remove|burn) <number> of <another> 's <counted>": lambda number, whom, unit: _act(
            f"(destroy|remove|burn) {'one' if number == ONE else number.form} of <target:player's> {unit.word}", whom.steps, (Subject(TARGET, (Shift("pay", number, unit),)),)),
        "(deduct|remove|subtract) <goods> from <another>": lambda goods, whom: _act(
            f"(deduct|remove|subtract) {goods[1]} from {whom.pattern}", whom.steps, goods[2], (Subject(TARGET, changes("lose", (goods[0],))),)),
    },
    "per": {
        "(per|$any|in (a|any|any one|one|the same|a single|each|any single|any given)|during (a|each|any)) [calendar|nomic] <$period>": lambda period: term("@since", period),
        "daily": term("@since", "day"),
        "weekly": term("@since", "week"),
        "monthly": term("@since", "month"),
        "(every|per|in any|within|in|each) <span> [period]": "now minus {0} plus 1 seconds",
        "(per|in the|during the|each|in a) [whole|entire] game|in (total|all|their lifetime)|per $player": EVER,
    },
    "times": {"once|one time|a single time": ONE, "twice": Term("2"), "thrice": Term("3"), "<number> times": same},
    "often": {
        "[and|but] [only|at most|up to|(no|not) more than|$a maximum of] <times> [only|at most] <per> [at most]": _ration,
        "[and|but] (only once|once only|once|one time only) [per game]|as a (one-time|one-off) action": _ration(ONE, EVER),
        "[and|but] [only|at most|up to|(no|not) more than] <number> times": lambda most: _ration(most, EVER),
        "as $a <per> action": lambda since: _ration(ONE, since),
        "with $a <span> cooldown|with $a cooldown of <span>": lambda span: _ration(ONE, term("now minus {0} plus 1 seconds", span)),
    },
    # A fee, a limit or an effect that goes with a move.
    "term": {
        "<often>": same,
        "<proviso>": lambda test: (Require(test),),
        "[only] (when|whenever) <test>": lambda test: (Require(test),),
        "[but] [only] (on|at) <days> [only]": lambda days: (Require(days),),
        "within <span> of joining [the game]": lambda span: (Require(term("now is at most the joining time of @they plus {0}", span)),),
        "(for|at|(at|for) ($a|the) (cost|price) of|costing|which costs|in exchange for|with|using|from|out of) <sums> [<$each> [<counted>]]": lambda values, each, _: tuple(Price(value, bool(each)) for value in values),
        "[by] (paying|spending|destroying|expending|discarding|sacrificing|giving up|using [up]|burning) <sums> [in their possession|to do so] [<$each>] [on top [of the amount [<word>]]]": lambda values, each, _: tuple(Price(value, bool(each)) for value in values),
        "[and|but] [only|at most|up to|(no|not) more than|$a maximum of|max|maximum|limit|limited to] <number> [<counted>] [in total|total|in all] <per>": lambda most, unit, since: (Do(term("@budget", most, unit, since)),),
        "[and|but] (only|at most|up to|(no|not) more than|max) <number> [<counted>] (at a time|in one go|per <word>)": lambda most, _, __: (Require(term("@amount is at most {0}", most)),),
        "[but] only (to|from|against|on) <another>": lambda whom: whom.steps or None,
        "[but] (not|never) (to|from|against|on) <another>": lambda whom: (Require(denial(whom.steps[0].test)),) if whom.steps else None,
        "[but] (not|never) [to|from|on] themselves": (Do(term("@mentions", Unit("self"))),),
        "[but] (not|never) (someone 's|their|$a $player 's|anyone 's) last (<counted>|one)": lambda unit: (Require(term("{0} is more than 1", balance(unit or IT, TARGET.term))),),
        "([but] (not|never|except)|but the <word> $is (closed|shut)) [on|at] <days>": lambda _, days: (Require(denial(days)),),
        "meaning <often>": same,
        "(out of|from) their [own] <counted>|(paid|payable) by (the sender|them)": lambda _: (Do(term("@mentions", Unit("self"))),),
        "[but] (it|this|that|doing so) cost~ [them] <sums>": lambda values: tuple(map(Price, values)),
        "by (paying|spending) <sums> to <who>": lambda values, who: changes("pay", values, who),
        "by paying (for it in|in) <counted>": lambda unit: (UNPRICED, Do(term("@money", unit))),
        "by paying (its|the) [current] <title> in <counted>": lambda name, unit: (Price(Sum(balance(name, GAME.term), unit)),),
        "(for free|free of charge|at no cost)": (Aside(),),
    },
    "effect": {
        "(,|and|to|in order to|which|and (so|thus)|in which case they) [$will] <limb>": same,
        "(whereupon|after which|in which case|and|,|so that|causing) <clause>": same,
        "?(making|causing|forcing) <who> [to] <deed>": lambda who, steps: (Subject(who, steps),),
        "(giving|granting|earning|netting|(which|that|and (it|this|that)) (gives|grants|earns|gets|nets|wins)) <one> <sums>": lambda who, values: (Subject(THEY if who.term.form == "@them" else who, changes("gain", values)),),
        "who <deeds>": lambda steps: (Subject(TARGET, steps),),
        "whose <unit> <motion> after paying": lambda unit, steps: of_stock((TARGET, unit), steps),
        "whose <unit> <motion>": lambda unit, steps: of_stock((TARGET, unit), steps),
        "(which|that) (yields|produces|gives|earns|pays|is worth) <sums>": lambda values: changes("gain", values),
        "(which|that) costs <one> <sums>": lambda who, values: (Subject(who, changes("lose", values)),) if who.term.form != "@them" else None,
        "(which|that) <clause>": lambda steps: steps if any(isinstance(part, Shift) and part.other for part in walk(steps)) else None,
        "causing <who> to <deed>": lambda who, steps: (Subject(who, steps),),
    },
    "action": {
        "<core>": same,
        "<action> (<term>|<effect>)": lambda actions, a, b: further(actions, a or b) if len(actions) == 1 or not any(isinstance(s, Price) for s in actions[0].steps) or not any(isinstance(s, Price) for s in a or ()) else None,
        "?<action> (or|and) [may] <action2>": lambda a, b: _either(a, b) if all(any(isinstance(s, Price) or s == UNPRICED for s in each.steps) for each in a + b) else None,
        "??<action> or [may] <action2>": _either,
    },
    "quota": {
        "<number> [new] ($proposal|$proposals) <per>": lambda most, since: _quota(Occasion("made"), _ration(most, since)),
        "<number> ($case|cfjs|cases) <per>": lambda most, since: _quota(Occasion("called"), _ration(most, since)),
        "<number> ($open ($proposal|$proposals)|($proposal|$proposals) [$open]) [at a time|at the same time|simultaneously|each]": lambda most: _fewer(THEIR_OPEN, most),
        "?<number> [such] <word> <per>": lambda most, noun, since: _quota(Occasion("recalled", noun), _ration(most, since)),
    },
    "permission": {
        "$may [only] [<terms>] <action>|$is (entitled|allowed|permitted) <terms> to <action>": lambda terms, actions: allow(further(actions, terms or ())),
        "$may [only] <doing> <terms>": lambda occasion, steps: _quota(occasion, steps),
        "($may [only] ($submit|have|call|perform) [only|at most|up to|no more than|$a maximum of]|$is (limited|restricted) to|[only] get~ [only]|$is allowed [only|at most|up to]) <quota>": same,
        "$maynot ($submit|have|call|perform) more than <quota>": same,
        "$may [only] <word> (at most|up to|no more than|$a maximum of|only) <number> <counted> [in total] (<per>|at a time|in one go)"
        "|$maynot <word> more than <number> <counted> [in total] [<per>|at a time|in one go]": _budget,
        "$maynot $gain more than <number> <counted> (by|from|through) <word> <per>": lambda most, unit, noun, since: _quota(Occasion("recalled", noun), (Do(term("@budget", most, unit, since, "gain")),)),
        "$maynot $gain more than <number> <counted> (from|in) ($a|any) [single|one] award": lambda most, unit: (
            When(Occasion("gain", test=term("{0} and amount is more than {1}", term("@unit", unit), most), theirs=True), (Shift("lose", term("amount minus {0}", most), unit),)),),
        "$maynot <doing> [<proviso>]": forbid,
        "$maynot <doing> (more than|more often than) <times> [<per>]": lambda occasion, most, since: _quota(occasion, _ration(most, since or EVER)),
        "$maynot <doing> (if|when) (it|that|this|doing so) would (leave|make|take|put|bring) (them|their <unit>) (negative|below (zero|0)|in debt)": lambda occasion, _: (When(occasion, (STRICT,)),),
        "$maynot <word> more [<counted>] than they $has": lambda verb, unit: (When(Occasion("recalled", verb, theirs=True), (STRICT,)),),
        "$maynot <word> [<counted>] to themselves|$maynot <word> themselves": lambda verb, _: (Aside("target is not the player"),),
        "$maynot <doing> without (paying|spending) <sums>|(must|$may) (pay|spend) <sums> [in order] to <doing>": lambda occasion, values: _must_pay(values, occasion),
        "(pay~|spend~) <sums> [in order] to <doing>": lambda values, occasion: (When(occasion, changes("pay", values)),),
        "(must have|need~ [to have]|must hold|require~) <having> [in order] to <doing>": lambda test, occasion: (When(occasion, (Require(test),)),),
        "$maynot win [the game]": (Do(Term("@barred")),),
        "<permission> (and|but) [they] <permission2>": joined,
        "$maynot <doing> within <span> of (their (previous|last) (one|$proposal)|the (last|previous) [one|time])|must wait [at least] <span> between <doing>": lambda occasion, span: _quota(
            occasion, _ration(ONE, term("now minus {0} plus 1 seconds", span))),
        "must wait [at least] <span> between $proposals": lambda span: _quota(Occasion("made"), _ration(ONE, term("now minus {0} plus 1 seconds", span))),
        "$maynot <doing> (twice|again|more than once) <per>": lambda occasion, since: _quota(occasion, _ration(ONE, since)),
        "$maynot <doing> [again] (for|until|within) <span> [(have|has) passed|afterwards|after that]": lambda occasion, span: _quota(occasion, _ration(ONE, term("now minus {0} plus 1 seconds", span))) if occasion.kind == "recalled" else None,
        "(must|have to|need~ to) wait [at least] <span> between [successful|successive] <word>": lambda span, noun: _quota(Occasion("recalled", noun), _ration(ONE, term("now minus {0} plus 1 seconds", span))),
        "(must|have to|need~ to) wait [at least] <span> (before|until|to) [they [can|may]] <doing> [again]": lambda span, occasion: _quota(occasion, _ration(ONE, term("now minus {0} plus 1 seconds", span))),
        "($maynot be|$is (immune to|safe from|protected from) [being]) <word> [from]": lambda verb: (When(Occasion("recalled", verb, theirs=True, they=TARGET.term), (Require(NEVER),)),),
        "$maynot be <word> (more than <times>|twice) <per>": lambda verb, most, since: (When(Occasion("recalled", verb, theirs=True), (Ration(most or ONE, since, TARGET.term, "targeted"),)),),
    },
    "terms": {"<term>": same, "<terms> <term>": joined},
    "clause": {
        "only <who> $may <doing>": lambda who, occasion: (When(replace(occasion, theirs=False), (Require(among(who)),)),),
        "?only <who> <permission>": lambda who, steps: (Subject(who, steps),) if all(isinstance(s, When) and s.occasion.kind == "move" for s in steps) else None,
        "<doing> (cost~|require~|carry~) [them|the $player|$a $player|(its|the) $author] <sums> [each time]|it cost~ [them|$a $player] <sums> to <doing>"
        "|there $is <sums> (for|to|on) <doing>|the (cost|price|fee) (of|for|to) <doing> $is <sums>": lambda occasion, values: (When(occasion, tuple(map(Price, values))),),
        "<doing> cost~ them <sums> even if (that|this|it) (put~|take~|leave~) them (below (zero|0)|negative)": lambda occasion, values: (When(occasion, changes("lose", values)),),
        "<doing> (earn~|give~|get~|grant~|win~|yield~|pay~|$is worth|net~) [them|the $player|$a $player] <sums>": lambda occasion, values: (When(occasion, changes("gain", values)),),
        "<doing> <limb>": lambda occasion, steps: (When(occasion, steps),) if all(isinstance(step, Subject) for step in steps) else None,
        "<doing> $is free for <many>": lambda occasion, who: (When(occasion, (If(who.test, (Do(Term("@free")),)),)),) if who.test and who.term == PLAYERS.term else None,
        "<whose> (first|1st) <counted> (of the|each|per|in $a) <$period> cost~ <sum> and each (further|additional|subsequent|later|extra) (<counted2>|one) [(that|the same) $period] cost~ <number> [<counted3>] more than the (last|previous [one]|one before)":
            lambda who, unit, period, first, _, step, __: (Price(Sum(term("{0} plus {1}", first.amount, times(step, term("@uses", term("@since", period)))), first.unit), True, unit),),
        "the (price|cost) (go~ back|reset~|return~) to <number> [<counted>] (the next|each|every|at the start of (each|the next)) <$period>": lambda first, _, period: (Aside(rf"{first.form} plus .*start of the {period}"),),
        "<clause> (and|but) ([it] [will] (buy~|take~) (them|it|one) back|[they] ($may be sold|sell~) [back]) (for|at) <sum> [each|apiece]": lambda steps, value: (
            *steps, *allow(further(_trade("sell", _chosen(steps[0].goods)), (Price(value, True),)))) if isinstance(steps[0], Price) and steps[0].goods else None,
        "(it|the $shop) [will] buy~ <counted> [back] (for|at) <sums> [each|apiece]|<counted> ($may be sold|sell~) [back] [to the $shop] (for|at) <sums> [each|apiece]": lambda unit, values: allow(further(_trade("sell", _chosen(unit)), tuple(Price(value, True) for value in values))),
        "the $shop $is [only] open [only] [on|at] <days> [only]|the $shop (opens only|only opens) [on|at] <days>": lambda days: (UnitFact("means", Unit("opening hours"), days),),
        "(it|the $shop) sell~ <counted> (for|at) <sums> [each|apiece] [(but|and) [only] (has|have|stocks) [only] <number> [in stock]]": lambda unit, values, stock: (
            *(Price(value, True, unit) for value in values), *((When(LAST_MOVE, (Do(term("@stock", stock)),)),) if stock else ())),
        "there $is $a [new] $shop|the $shop $is open [for business]": (Aside('move "I (buy|sell|purchase)'),),
        "(once|when) they $is gone they $is gone": (Aside('"sold"'),),
        "$this (cost~|require~) [them] <sums>|the (cost|price|fee) [of (doing so|this)] $is <sums>": lambda values: (When(LAST_MOVE, tuple(map(Price, values))),),
        "the (cost|price|fee) $is <amount>": lambda amount: (When(LAST_MOVE, (Price(Sum(amount, Unit("$"))),)),),
        "$this (earn~|give~|grant~|yield~) them <sums>": lambda values: (When(LAST_MOVE, changes("gain", values)),),
        "?$this <limb>": lambda steps: (When(LAST_MOVE, steps),) if all(isinstance(step, Subject) for step in steps) else None,
        "$this ($may|can only) [only] be (done|used|performed|taken) <terms>|$this $is (limited to|allowed) <terms>": lambda steps: _quota(LAST_MOVE, steps),
        "[$any] [new] ($proposal|$proposals) cost~ [them|(its|their|the) $author] <sums> [each] [to $submit]": lambda values: (When(Occasion("made"), tuple(map(Price, values))),),
        "[$any] (vote|votes) cost~ [the voter] <sums> [each]": lambda values: (When(Occasion("vote"), tuple(map(Price, values))),),
        "[$any] ($case|cfjs) cost~ [(its|the) (caller|plaintiff)] <sums> [each] [to call]": lambda values: (When(Occasion("called"), tuple(map(Price, values))),),
        "[$any|one] <counted> (cost~|$may be (bought|purchased) for|$is (sold|for sale|available) (for|at)) <sums> [each|apiece] [to buy]"
        "|the (price|cost) of [$any|one] <counted> $is <sums>": lambda unit, values: tuple(Price(value, True, unit) for value in values),
        "(no more than|at most|only|$a maximum of) <number> ($proposal|$proposals) $may be $open [at a time|at the same time|simultaneously]"
        "|there ($may be (at most|no more than|only|up to)|$may only be|$maynot be more than) <number> ($open ($proposal|$proposals)|($proposal|$proposals) $open) [at a time|at the same time]":
            lambda most: _fewer(Term("the count of @open"), most),
        "[only|max|maximum|at most|no more than] <quota> [per $player|each]": same,
        "[only|max|maximum|at most|no more than] <number> ($proposal|$proposals) per $player <per>": lambda most, since: _quota(Occasion("made"), _ration(most, since)),
        "the limit $is <number> [instead]": lambda most: (If(Term("yes"), (Ration(most, Term("@same")),), instead=True),),
        "the (amount|quantity|number) [<word>] (must|shall|have to) be <bounds>": lambda _, steps: _quota(LAST_MOVE, steps),
        "the <word> (fail~|$is (refused|void|not allowed|invalid)) if <one> (do~ not have enough [<counted>]|can not (afford|cover) it)":
            lambda noun, _, unit: (When(Occasion("recalled", noun), (STRICT,)),),
        "(if they (can not (afford (it|to|this|that|the $fee)|pay [it|the $fee])|do not have enough [<counted>])|without (enough|<letter>) <counted>) they $maynot (<doing>|$submit it)"
        "|$any $player $who (can not (afford (it|to|this|that|the $fee)|pay [it|the $fee])|do~ not have enough [<counted>]) $maynot <doing>":
            lambda unit, letter, occasion: (When(occasion or LAST_MOVE, (STRICT,)),),
        "after <doing> <clause>": lambda occasion, steps: steps if occasion.kind in ("recalled", "made") and any(isinstance(part, Ration) and not part.quiet for part in walk(steps)) else None,
        "[$any] <counted> $may be <$given> (from one $player to another|between $players|to (another $player|other $players)|among $players)|<counted> $is (transferable|tradeable|tradable) [between $players]":
            lambda unit, verb: allow(_give(_ACTIVE.get((verb or "").partition(" ")[0], "(give|transfer)"), _chosen(unit), Action(_SOMEONE))),
        "(each|every|$a|the) [such] <word> (cost~|carry~|incur~|attract~|$is subject to|have~) [<one>] <sums> [(paid|payable|borne) by the (sender|giver|payer)|to the sender] [(on top|in addition) [(of|to) (the (amount|sum) [<word2>]|that|what is <word2>|whatever is <word2>)]|extra|more]": lambda noun, who, values, _: (When(Occasion("recalled", noun, theirs=True), tuple(map(Price, values))),)
        if not who or who.term.form in ("@actor", "@them", "@role") else None,
        "(each|every|$a|the) <word> (give~|earn~|get~|grant~|net~) <who> <sums>": lambda noun, who, values: (When(Occasion("recalled", noun, theirs=True), (Subject(THEY if who.term.form == "@them" else who, changes("gain", values)),)),),
        "<doing> cost~ <one> <sums>": lambda occasion, who, values: (When(occasion, tuple(map(Price, values))),) if occasion.they and occasion.kind == "recalled" else None,
        "<doing> cost~ [them|the $player|$a $player] <sums> <shortfall>": lambda occasion, values, _: (When(occasion, tuple(Shift("lose", v.amount, v.unit, limit=ZERO) for v in values)),),
        "<counted> $is <sums> [each|apiece]": lambda unit, values: tuple(Price(value, True, unit) for value in values) if unit.word.endswith("s") and all(constant(v.amount) and v.unit != IT for v in values) else None,
        "(the $shop|it) [only] (has|stocks) [only] <number> [<counted>|of them] [in stock|for sale|to sell|in total]|there $is only <number> [<counted>|of them] (in stock|for sale|available|to go around)|only <number> [<counted>] $may be (sold|bought) [in total]":
            lambda stock, _: (When(Occasion("recalled", "buy"), (Do(term("@stock", stock)),)),),
        "(it|the $shop) ($is never restocking|never restocks|$is never restocked|(will|do~) (not|never) restock)": (Aside('"sold"'),),
        "the <word> buys and sells <counted>": lambda _, unit: (Aside('(?s)"I (buy|purchase).*"I sell'),),
        "(the $shop|it) ($is (closed|shut)|closes|do~ not (open|trade)) [on|at] <days>|no (trading|trades|sales) (on|at) <days>": lambda days: (When(Occasion("recalled", "priced"), (Require(denial(days)),)),),
        "(max|maximum|limit|at most|only|no more than) <number> [<counted>] [each|per $player] <per> [each|per $player]": lambda most, unit, since: (When(LAST_MOVE, (Do(term("@budget", most, unit, since)),)),),
        "?<often>": lambda often: _quota(LAST_MOVE, often),
        "(<whose>|the) first [<number>] <paid> [<within>] $is free": lambda _, many, occasion, since: (When(occasion, (If(term("{0} is less than {1}", _so_far(occasion, since or EVER), many or ONE), (Do(Term("@free")),)),)),),
        "((each|every|any) $further <paid>|$further <paid>|(each|every|any) <paid> after (that|the first)) [[that] they $submit] [<within>] cost~ [them] <sums> [each]": lambda occasion, since, values: (When(occasion, (If(None, tuple(map(Price, values))),)),),
        "(each|every|any) <paid> [[that] (they|$a $player) $submit] (after|beyond) (the|their) (first [<number>]|<ordinal>) <within> cost~ [them] <sums>": lambda occasion, many, place, since, values: (
            When(occasion, (If(term("{0} is at least {1}", _so_far(occasion, since), many or place or ONE), tuple(map(Price, values))),)),),
        "[the] first ($player|one) to <action> <within> <deeds>|[the] first ($player|one) <within> to <action> <deeds>|whoever $is [the] first to <action> <within> <deeds>|<within> [the] first ($player|one) to <action> <deeds>": lambda actions, since, steps: allow(further(actions, (Ration(ONE, since, GAME.term, "first", quiet=True), *steps))),
        "?[it|this] [only] (works|can be done) <often>|there $is $a <span> cooldown|(the|its) cooldown $is <span>": lambda often, span: _quota(LAST_MOVE, often or _ration(ONE, term("now minus {0} plus 1 seconds", span))),
        "<doing> (earn~|give~|get~|grant~|win~|yield~|net~) them <sums> and <deed>": lambda occasion, values, more: (When(occasion, changes("gain", values)), *more) if isinstance(more[0], Aside) else None,
        "no <counted> no ($proposal|$proposals|vote|<word>)": lambda *_: (When(Occasion("recalled", "priced"), (STRICT,)),),
        "only (one $player|the first $player) $may <doing> <per>": lambda occasion, since: _quota(occasion, (Ration(ONE, since, GAME.term, "anyone"),)),
        "(the (price|cost)|it) (go~ up|rise~|increase~) by <number> [<counted>] (after|with) (each|every) (purchase|sale|one sold)|the (price|cost) (go~ up|rise~|increase~) by <number> [<counted>] (each|every) time [(one $is (bought|sold)|(anyone|someone) buys one)]":
            lambda step, _: (When(Occasion("recalled", "priced"), (Do(term("@dearer", step)),)),),
    },
    "paid": {"$proposal|$proposals": Occasion("made", theirs=True), "$case|cfjs": Occasion("called", theirs=True), "?<word>": lambda noun: Occasion("recalled", noun, theirs=True), "?one": LAST_MOVE},
    "within": {"<per>": same, "(of|in) (the|each|any|a) <$period>|(that|the same|in (that|the same)) <$period>": lambda period: term("@since", period)},
    "bounds": {
        "$a [positive] (whole number|integer)|positive": (Aside("amount is whole"),),
        "[$a [positive] (whole number|integer)] <comparison>": lambda limit: (Require(compare(AMOUNT, limit)),),
        "(no|not) more than (<one> $has|their balance)": lambda _: (STRICT,),
        "<bounds> and <bounds2>": joined,
    },
}
_UP = ("increase", "raise")


def _own(unit: Unit, more: str = "") -> str:
    return f"(score|points{more})" if unit == POINTS else unit.word


def _said(step: object) -> str | None:
    """A plain gain or loss, as words of a move."""
    plain = isinstance(step, Shift) and step.how in ("gain", "lose") and not step.other and _fixed(step.amount, step.unit)
    return f"{step.how} {plain[1]}" if plain else None  # type: ignore[attr-defined]


_ACTIVE = {"given": "give", "transferred": "transfer", "sent": "send", "paid": "pay", "donated": "donate", "gifted": "gift", "passed": "pass"}
