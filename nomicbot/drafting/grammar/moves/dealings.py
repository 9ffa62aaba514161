"""The words of a move that names another player: giving, stealing, swapping and throwing."""

from dataclasses import replace
from functools import partial

from nomicbot.drafting.grammar.moves.actions import (
    SLOT,
    SOMEONE,
    Actions,
    Lot,
    act,
    adjusted_by,
    any_amount,
    as_implied,
    fixed_lot,
    giving,
    holding_words,
    skimming,
    snatching,
    store_words,
    taking_it,
)
from nomicbot.drafting.grammar.steps import changes, swapped
from nomicbot.drafting.meaning import (
    ONE,
    OTHERS,
    TARGET,
    UNPRICED,
    Action,
    Do,
    Formula,
    Require,
    Shift,
    Subject,
    Sum,
    Unit,
    Who,
    constant,
    term,
)
from nomicbot.drafting.parser import Table
from nomicbot.drafting.words.lexicon import STORES
from nomicbot.drafting.words.synonyms import MACROS
from nomicbot.english.numbers import in_words


def _open_verb(verb: str, barred: str) -> bool:
    return verb.lower() not in (*barred.split(), *MACROS["remove"].split("|"))


# With any other verb, what goes "to" or comes "from" another player changes hands.
_NOT_GIVING = "sell award deal inflict add rent lease apply attach restore do issue allocate cause"
_NOT_TAKING = (
    "buy purchase request demand beg deduct subtract destroy burn hire rent order knock strip dock erase"
)


def _said(step: object) -> str | None:
    """A plain gain or loss, as words of a move."""
    plain = (
        isinstance(step, Shift)
        and step.how in ("gain", "lose")
        and not step.other
        and fixed_lot(step.amount, step.unit)
    )
    return f"{step.how} {plain[1]}" if plain else None  # type: ignore[attr-defined]


def _gifts(verb: str, lots: tuple[Lot, ...], ways: Actions) -> Actions:
    return tuple(
        Action(f"{verb} {lot[1]} {to.pattern}", to.steps + as_implied("pay", lot, TARGET))
        for lot in lots
        for to in ways
    )


def theft(verb: str, goods: Lot, ways: Actions) -> Actions:
    taken = as_implied("gain", goods, TARGET)
    return tuple(Action(f"{verb} {goods[1]} {whom.pattern}", whom.steps + taken) for whom in ways)


def _with(link: str, whom: Action, place: str | None = None) -> Actions:
    """The ways to name the other player, who may be named by a place of theirs."""
    there = f"(to|into|in|on|at|from|out of) {whom.pattern}'s {place}"
    return tuple(replace(whom, pattern=words) for words in (f"{link} {whom.pattern}", *[there] * bool(place)))


def _issued(verb: str, goods: Lot, store: Who, ways: Actions) -> Actions:
    got = Subject(TARGET, changes("gain", (goods[0],), store))
    words = f"{verb} {goods[1]} [from {store_words(store)}] {ways[0].pattern}"
    return act(words, ways[0].steps, goods[2], (got,))


def _treat(verb: str, whom: Action, goods: Lot) -> Actions:
    """The mover pays, and the other player gets the goods."""
    got = Subject(TARGET, changes("gain", (goods[0],)))
    ways = (f"{verb} {whom.pattern} {goods[1]}", f"{verb} {goods[1]} for {whom.pattern}")
    return tuple(Action(words, (*whom.steps, *goods[2], got, UNPRICED)) for words in ways)


def _gesture(whom: Action, name: Unit) -> Actions:
    """What is given may be make-believe, if nobody holds any."""
    named = (Do(term("@mentions", name)),)
    return act(f"(give|pass) [a|the] {name.word} to {whom.pattern}", whom.steps, named)


def _in_order_to(means: Actions, end: Actions) -> Actions | None:
    """What the mover gives up need not be said."""
    (first, *more), (second, *others) = means, end
    costs = [step.how == "pay" for step in first.steps if isinstance(step, Shift)]
    if (
        more
        or others
        or "<" in first.pattern
        or not (costs and all(costs))
        or second.pattern.startswith("give")
    ):
        return None
    return act(
        f"[{first.pattern} to] {second.pattern}", first.steps, tuple(s for s in second.steps if s != UNPRICED)
    )


DEALINGS: Table = {
    "action": {"?<core> [in order] to <core2>": _in_order_to},
    "spot": {"<unnamed>|<$purse>": lambda a, b: a or b},
    "recipient": {
        "([only|on|over|across] to|onto) <another>": partial(_with, "to"),
        "(to|into|in|on|onto|at) (<another> 's <spot>|the <spot> of <another>)": partial(_with, "to"),
        "but only to <another>": partial(_with, "to"),
    },
    "source": {
        "(from|off [of]|out of) <another> ['s <spot>] [into their [own] [<spot2>]]": lambda whom, place, _: (
            _with("from", whom, place)
        ),
        "<source> adding (it|them) to their <spot>": lambda ways, _: ways,
    },
    "assortment": {
        "<wares>": lambda goods: (goods,),
        "[their] <counted> (or|and|,) <units>": lambda unit, more: tuple(map(any_amount, (unit, *more))),
        "the <counted>": lambda unit: (Lot((Sum(ONE, unit), f"(the|a) {unit.word}", ())),),
    },
    "core": {
        "<$give> <assortment> <recipient>": _gifts,
        "?(<phrasal>|<$leaving>) <assortment> <recipient>": lambda verb, leave, lots, to: (
            _gifts(verb or leave, lots, to) if leave or _open_verb(verb, _NOT_GIVING) else None
        ),
        "<$give> <another> [out of|from|with|in] <assortment>": lambda verb, to, lots: _gifts(
            verb, lots, _with("to", to)
        ),
        "<$foist> <assortment> (on|onto|with) <another>": lambda verb, lots, to: _gifts(
            verb, lots, _with("(on|onto|with|to)", to)
        ),
        "<$bribe> <another> with <wares>": lambda verb, to, goods: act(
            f"{verb} {to.pattern} [with] {goods[1]}", to.steps, as_implied("pay", goods, TARGET)
        ),
        "<$steal> <wares> <source>": theft,
        "?<phrasal> <goods> <source>": lambda verb, goods, whom: (
            theft(verb, goods, whom) if _open_verb(verb, _NOT_TAKING) else None
        ),
        "<$buy> (<another> <goods>|<goods> for <another>)": _treat,
        "<$give> <wares> (between|among) [$players|themselves|them]"
        "|<$give> <wares> from one $player to another": lambda verb, goods: giving(
            verb, goods, Action(SOMEONE)
        ),
        "(<$steal>|<$fleece>) <another> (for|of) <goods>": lambda steal, fleece, whom, goods: act(
            f"{steal or fleece} {whom.pattern} "
            + ("(for|of) {}" if SLOT in goods[1] else "[(for|of) {}]").format(goods[1]),
            whom.steps,
            as_implied("gain", goods, TARGET),
        ),
        "<$steal> <share> of <another> 's <unit> [<rounding>]": skimming,
        "<$give> <wares> away": lambda verb, goods: giving(verb, goods, Action(SOMEONE)),
        "?<$steal> <sum> from <another>": lambda verb, value, whom: (
            None
            if constant(value.amount)
            else act(
                f"{verb} [{value.unit.word}] from {whom.pattern}",
                whom.steps,
                changes("gain", (value,), TARGET),
            )
        ),
        "<$seize> (the <counted>|it) from (whoever (has|holds) it|its [current] (holder|owner)"
        "|<another>)": lambda verb, unit, whom: snatching(verb, unit or Unit("@it")),
        "<$seize> (the <counted>|it)": lambda verb, unit: (
            taking_it(verb, unit or Unit("@it"))
            if not unit or unit.word.lower() not in (*STORES, *MACROS["bonus"].split("|"))
            else None
        ),
        "<$adjust> (<another> 's <unit>|the <unit> of <another>) by <number>": lambda verb, whom, unit, n: (
            act(
                f"{verb} {SOMEONE}'s {holding_words(unit)} [by {n.form}]",
                whom.steps,
                (Subject(TARGET, (adjusted_by(verb, "lose", n, unit),)),),
            )
        ),
        "(swap|exchange|switch) [their] <unit> with <another>": lambda unit, whom: act(
            f"(swap|exchange|switch) [my] {holding_words(unit, '|scores')} with {whom.pattern}",
            whom.steps,
            swapped(unit, TARGET),
        ),
        "?<verb> <another> and <verb2> (a different|another|a second)"
        " (one|$player)": lambda first, whom, second: act(
            f"{first} {SOMEONE} and {second} <second:player>",
            whom.steps,
            (Require(Formula("second is not in [@actor, @target]")),),
        ),
        "make $a <$sending> of <wares> to <another>": lambda noun, goods, to: giving(
            f"(give|make a {noun} of)", goods, to
        ),
        "(make|cause|force) <another> [to] <deed>": lambda whom, steps: (
            act(
                f"(cause|make|force) {whom.pattern} [to] {_said(steps[0])}",
                whom.steps,
                (Subject(TARGET, steps),),
            )
            if len(steps) == 1 and _said(steps[0])
            else None
        ),
        "<$steal> <goods> from (each|every) other $player": lambda verb, goods: (
            act(
                f"{verb} {goods[1]} from ((each|every) other player|everyone [else])",
                as_implied("gain", goods, OTHERS),
            )
            if constant(goods[0].amount)
            else None
        ),
        "<$give> <goods> to (each|every) other $player"
        "|<$give> (each|every) other $player <goods>": lambda verb, goods: (
            None
            if goods[0].unit.single
            else act(
                f"{verb} {goods[1]} to ((each|every) other player|everyone [else])",
                as_implied("pay", goods, OTHERS),
            )
        ),
        "<$inflict> (<another> <goods>|<goods> (to|on) <another>)": lambda verb, whom, goods: act(
            f"{verb} {goods[1]} {'on' if verb == 'inflict' else 'to'} {whom.pattern}",
            whom.steps,
            goods[2],
            (Subject(TARGET, changes("gain", (goods[0],))),),
        ),
        "<$wrecking> <number> of <another> 's <counted>": lambda verb, number, whom, unit: act(
            f"{verb} {'one' if number == ONE else number.form} of <target:player>'s {unit.word}",
            whom.steps,
            (Subject(TARGET, (Shift("pay", number, unit),)),),
        ),
        "(deduct|remove|subtract|revoke|expunge|strip|erase) <goods> from <another>": lambda goods, whom: act(
            f"(deduct|remove|subtract|revoke|expunge|strip|erase) {goods[1]} from {whom.pattern}",
            whom.steps,
            goods[2],
            (Subject(TARGET, changes("lose", (goods[0],))),),
        ),
        "(heal|cure|bless) <another> (for|by) <sum>": lambda whom, value: act(
            f"(heal|cure|bless) {whom.pattern}", whom.steps, (Subject(TARGET, changes("gain", (value,))),)
        ),
        "(<$give>|<phrasal>) <wares> from <store> <recipient>": lambda give, verb, *parts: _issued(
            give or verb, *parts
        ),
        "?give (<another> $a <title>|[$a|the] <title> to <another>)|pass the <title> to <another>": _gesture,
        "<$steal> <number> of <another> 's <counted>": lambda verb, number, whom, unit: (
            (lot := fixed_lot(number, unit))
            and (
                *theft(verb, lot, _with("from", whom)),
                *act(
                    f"{verb} {in_words(int(number.form))} of {whom.pattern}'s {unit.word}",
                    whom.steps,
                    as_implied("gain", lot, TARGET),
                ),
            )
        ),
    },
}
