"""What a player may do by saying so, in the rule's own verb."""

from dataclasses import replace
from functools import partial

from nomicbot.drafting.grammar.amounts import rolled, vault
from nomicbot.drafting.grammar.moves.actions import (
    HELD,
    SALE,
    SLOT,
    Actions,
    Lot,
    act,
    adjusted_by,
    any_amount,
    as_implied,
    converting,
    either,
    exchanging,
    fixed_lot,
    free_verb,
    further,
    has_a_cost,
    holding_words,
    making_from,
    paying_to,
    store_words,
    swapping,
    trading,
)
from nomicbot.drafting.grammar.moves.lots import THE_ONE
from nomicbot.drafting.grammar.steps import changes
from nomicbot.drafting.meaning import (
    AMOUNT,
    EVER,
    GAME,
    IT,
    ONE,
    TARGET,
    UNPRICED,
    WIN,
    ZERO,
    Action,
    Do,
    Formula,
    Price,
    Ration,
    Require,
    Shift,
    Steps,
    Subject,
    Sum,
    Unit,
    Who,
    balance,
    compare,
    constant,
    term,
)
from nomicbot.drafting.parser import Table, same
from nomicbot.drafting.tokens import base_of, word_set
from nomicbot.drafting.words.lexicon import GAME_WORDS
from nomicbot.drafting.words.synonyms import MACROS
from nomicbot.drafting.words.weight import WEIGHTY
from nomicbot.english.nouns import singular

_PERIODS = {"daily": "day", "weekly": "week", "monthly": "month"}
_GIFTS = word_set(
    "starter welcome daily weekly care signing starting loot treasure mystery login participation"
)


_CONTAINERS = ("box", "chest", "crate", "pack", "envelope")  # To open one is not to get it.
_OFFERING = word_set(
    "donate give tithe offer sacrifice contribute pay feed deliver bring hand send toss throw"
)
_STOWING = _OFFERING | word_set(
    "put drop stash place add store transfer return tip pour chip kick pitch slip move gift"
)


def _thing(article: str, name: Unit, kind: str = "") -> Action | None:
    """It may be a currency, with which the move must then do something."""
    words = f"[{article.replace('their', 'my')}{'|my' * (article[0] == 'a')}] {kind}{name.word}"
    return Action(words, (Do(term("@mentions", name)),)) if name.word.lower() not in GAME_WORDS else None


def _acquired(make: str | None, seize: str | None, lots: tuple[Lot, ...]) -> Actions | None:
    """To take "it" is to take it from whoever has it, which is a dealing."""
    verb = make or seize
    if THE_ONE in lots and verb in MACROS["seize"].split("|"):
        return None
    words = " [and] ".join(each[1] for each in lots)
    if verb == "open" and words.split()[-1] in _CONTAINERS:
        return None
    if " of my " in words:  # To "clear one of their Strikes" is not to get what they have already.
        return None
    bought = (UNPRICED,) * (verb in ("plant", "sow"))  # With no price, what is planted is spent.
    return act(f"{verb} {words}", *(as_implied("gain", each) for each in lots), bought)


def _rolling(dice: Formula, words: str) -> Actions:
    return act(words, (Do(term("@let", "previous", dice)),))


def _consumed(verb: str, goods: Lot) -> Actions:
    """Whatever else the verb is, the rule must say what the mover gets for the goods."""
    return act(f"{verb} {goods[1]}", as_implied("pay", goods), (UNPRICED,))


def _aimed(actions: Actions, whom: Action, steps: Steps = ()) -> Actions | None:
    """The other player is named only after the verb."""
    if len(actions) > 1 or "<" in actions[0].pattern:
        return None
    words = f"{actions[0].pattern} [,] [on|at|against|from|naming|specifying|targeting] {whom.pattern}"
    return act(words, actions[0].steps, whom.steps, steps)


def _also(actions: Actions, costs: tuple[Lot, ...], link: str, new: Lot) -> Actions | None:
    """ "...or 2 Vees into a Quark" has the verb of the move before it."""
    more = making_from(actions[-1].pattern.lstrip("(").split()[0], costs, link, new)
    return either(actions, more) if more and f" {link} " in actions[-1].pattern else None


def _in_sets(
    verb: str, sizes: tuple[Formula, ...], old: Unit, prizes: tuple[Formula, ...], new: Unit
) -> Actions | None:
    """Each size of set has its own prize."""
    if len(sizes) != len(prizes):
        return None
    prize = prizes[-1]
    for size, each in zip(sizes[-2::-1], prizes[-2::-1], strict=True):
        prize = term("if @amount is {0} then {1} else {2}", size, each, prize)
    goods = any_amount(old, Formula(f"@x is in [{', '.join(size.form for size in sizes)}]"))
    return act(f"{verb} [a set of] {goods[1]}", as_implied("pay", goods), (Shift("gain", prize, new),))


def _of(values: tuple[Sum, ...]) -> str:
    """The mover may say how much "a loan of 20 Gold" is."""
    lot = None if values[1:] else fixed_lot(values[0].amount, values[0].unit)
    return f" [of {lot[1]}]" if lot else ""


def _stowed(verb: str, goods: Lot, store: Who) -> Actions | None:
    words = f"{verb} {goods[1]} (to|into|in) {store_words(store)}"
    return (
        act(words, as_implied("pay", goods, store))
        if verb.lower().split()[0] in _STOWING and not (verb == "add" and goods[0].unit.single)
        else None
    )


def _likewise(actions: Actions, goods: Lot, terms: Steps) -> Actions | None:
    """ "...or a Raft for 5 Sticks" has the verb of the move before it."""
    last = actions[-1]
    got = [step for step in last.steps if isinstance(step, Shift) and step.implied and not step.other]
    if len(got) != 1 or not all(Price in map(type, steps) for steps in (last.steps, terms)):
        return None
    marks = tuple(step for step in last.steps if step in (UNPRICED, SALE))
    if got[0].how == "pay" and not marks:  # In "redeem 5 Stamps for a Mug", the Mug is no price.
        return None
    return either(
        actions, act(f"{last.pattern.split()[0]} {goods[1]}", as_implied(got[0].how, goods), marks, terms)
    )


HEADS: Table = {
    # The words after a verb that means nothing by itself.
    "object": {
        "<another>": same,
        "<another> 's <spot>|the <spot> of <another>": lambda whom, place: replace(
            whom, pattern=f"{whom.pattern}'s {place}"
        ),
        "<$article> <word> <title>": lambda article, kind, name: (
            _thing(article, name, f"[{kind}] ")
            if kind.isalpha() and name.word.islower() and not {kind, name.word} & WEIGHTY
            else None
        ),
        "it|one": Action("[a|the] @it", (Do(term("@mentions", IT)),)),
        "<$article> <title>": _thing,
        "<noun>": lambda name: Action(name.word, (Do(term("@mentions", name)),)),
        "one of their <counted>": lambda unit: Action(
            f"(a {singular(unit.word)}|one of my {unit.word})", (Do(term("@mentions", unit)),)
        ),
    },
    "market": {
        "(from|to|at|in|on) [the] <$shop>": same,
        "(from|to) (the game|it)": lambda: "",
        "?(from|to|at|in|on) the <colour>": same,
    },
    "phrasal": {"<verb> [<$particle>]": lambda verb, particle: f"{verb} {particle}" if particle else verb},
    "core": {
        "?<phrasal> <costs> into <goods>": lambda verb, costs, new: making_from(verb, costs, "into", new),
        "(announce|declare|post|state|say) that they <core>": same,
        "say (<quoted>|<word>)": lambda words, word: act(f"=[I] [say] {(words or word).removeprefix('I ')}"),
        "(apply|ask|beg|file|sign up) for [$a] [<word>] <title>": lambda kind, name: act(
            f"(apply|ask|beg|file) for [a|an|the] {f'[{kind}] ' if kind else ''}{name.word}"
        ),
        "(claim|collect|draw|take|receive|take out) <$article> <title>"
        " (of|worth) <sums>": lambda _, name, values: act(
            f"(claim|collect|draw|take [out]|receive) [a|an|the|my] {name.word}{_of(values)}",
            changes("gain", values),
        ),
        "<phrasal> <wares> (to|into|in) <store>|<$give> <wares> (to|into|in)"
        " <store>": lambda verb, goods, store, give: _stowed(verb or give, goods, store),
        "?(<phrasal>|<$give>) <wares> (to|into|at) the <title>": lambda verb, give, goods, name: (
            act(
                f"{verb or give} {goods[1]} [(to|at|in) the {name.word}]",
                as_implied("pay", goods),
                (UNPRICED,),
            )
            if (verb or give).lower() in _OFFERING
            else None
        ),
        "(<$steal>|<$drawing>) <wares> (from|out of) <store>": lambda steal, draw, goods, store: act(
            f"{steal or draw} {goods[1]} [(from|out of) {store_words(store)}]",
            as_implied("gain", goods, store),
        ),
        "deposit <wares> (in|into|with|at) <store> [which takes them out of their score] [and [may] [later]"
        " <$withdraw> them [later|again]]": lambda goods, store, back: (
            *act(
                f"deposit {goods[1]} [(in|into) the {store.term.parts[0]}]",
                as_implied("pay", goods),
                (Shift("gain", goods[0].amount, vault(store, goods[0].unit)),),
            ),
            *(
                act(
                    f"{back} {goods[1]} [from the {store.term.parts[0]}]",
                    (Shift("pay", goods[0].amount, vault(store, goods[0].unit)),),
                    as_implied("gain", goods),
                )
                if back
                else ()
            ),
        ),
        "<$trade> <wares> [back] [<market>]"
        " [(for|with|using) [their] <counted>]": lambda verb, goods, market, money: further(
            trading(verb, goods, market), (Do(term("@money", money)),) if money else ()
        ),
        "buy (or|and) sell <wares>": lambda goods: trading("buy", goods) + trading("sell", goods),
        "<$swap> <goods> [in] <$into> <choices>": swapping,
        "<$swap> <wares> <$into> <counted> [(with|at) the $shop] <rate>": lambda verb, old, link, new, rate: (
            further(converting(verb, old[0].unit, link, new, rate) or (), old[2]) or None
        ),
        "<$swap> <wares> <$into> <counted> <rate> or <counted2> $into <counted3>"
        " <rate2>": lambda verb, old, link, new, rate, back, to, other: (
            (a + b)
            if (a := converting(verb, old[0].unit, link, new, rate))
            and (b := converting(verb, back, link, to, other))
            else None
        ),
        "<$swap> <wares> <$into> (the same|an equal) (number|amount) of"
        " <counted>": lambda verb, old, link, new: converting(
            verb, old[0].unit, link, new, ((ONE, new), (ONE, old[0].unit))
        ),
        "<$swap> <costs> [in] [<market>] <$into> <goods>": lambda verb, costs, market, link, new: (
            making_from(verb, costs, link, new)
            if len(costs) > 1 or market or costs[0][0].amount == HELD
            else None
        ),
        "?<$swap> <goods>": lambda verb, goods: (
            None if (verb, goods) == ("pay", THE_ONE) else _consumed(verb, goods)
        ),
        "?<phrasal> ((any|some) [(number|amount|quantity) of|of] their <counted>)": lambda verb, unit: (
            _consumed(verb, any_amount(unit))
        ),
        "(<$make>|<$seize>) <costs>": _acquired,
        "?<verb> <$selves> [<proper>]": lambda verb, whom, title: (
            act(f"{verb} myself {title or ''}".strip()) if whom != "them" else None
        ),
        "(heal|recover|restore|regain) [by] <goods>": lambda goods: act(
            f"(heal|recover|restore|regain) [by] {goods[1]}", as_implied("gain", goods)
        ),
        "<$remove> <goods>": lambda verb, goods: act(
            f"{verb} {goods[1]}",
            goods[2],
            (
                Shift(
                    "pay", goods[0].amount, goods[0].unit, implied=verb not in ("spend", "use", "sacrifice")
                ),
            ),
        ),
        "<$steal> (the|everything in the|the whole|the entire) <storename>": lambda verb, name: act(
            f"{verb} the {name}",
            (Shift("gain", balance(IT, (store := Who(term("@store", name))).term), IT, store),),
        ),
        "(buy|purchase|claim|declare) [$a|the|their] (victory|win|way to victory)": act(
            "(buy|purchase|claim|declare) [a|the|my] (victory|win|way to victory)", (WIN,)
        ),
        "buy [out] the game": act("buy [out] the game"),
        "<$swap> <goods> <$into> <goods2> or (vice versa|the other way (round"
        "|around)|back)": lambda verb, a, link, b: (
            (swapping(verb, a, link, (b,)) or ()) + (swapping(verb, b, link, (a,)) or ()) or None
        ),
        "win [the game]|(declare|claim|achieve) victory": act(
            "(win [the game]|declare victory|claim victory|achieve victory)", (WIN,)
        ),
        "<$adjust> their <unit> by <number>": lambda verb, unit, size: act(
            f"{verb} my {holding_words(unit)} [by {size.form}]",
            (replace(adjusted_by(verb, "pay", size, unit), implied=True),),
        ),
        "set the <title> to (any|$a) [whole] (number|integer|value) <comparison>": lambda name, limit: act(
            f"set the {name.word} to {SLOT}",
            (
                Do(Formula("@zero")),
                Require(compare(AMOUNT, limit)),
                Subject(GAME, (Shift("set", AMOUNT, name),)),
            ),
        ),
        "(flip|toss) $a coin": lambda: _rolling(rolled(1, Formula("2")), "(flip|toss) a coin"),
        "roll [$a|the] (die|dice|<dice>)": lambda dice: (
            None
            if dice and dice[0] > 1
            else _rolling(
                rolled(1, sides := dice[1] if dice else Formula("6")),
                f"roll [a|the] (die|dice|d{sides.form})",
            )
        ),
        "roll (two|2) dice": lambda: _rolling(rolled(2, Formula("6")), "roll [the|two|2] dice"),
        "?<phrasal> [<object>] [<$preposition> <object2>]": free_verb,
        "?<verb> <$article> <word> <word2>": lambda verb, article, a, b: (
            act(f"{verb} [{article.replace('their', 'my')}|my] {a} {b}", (Do(term("@mentions", Unit(b))),))
            if a in _GIFTS or article == "the"
            else None
        ),
        "go <word>": lambda word: (
            act(f"(go {word}|{base_of(word[:-3] + 'ed')})") if word.endswith("ing") else None
        ),
        "<$spend> <costs> to open $a <counted>": lambda verb, costs, box: (
            paying_to(verb, costs, act(f"open [a|the] {box.word}", (Do(term("@mentions", box)),)))
            if box.word.split()[-1] in _CONTAINERS
            else None
        ),
        "<$spend> <costs> [in order] to <core>": paying_to,
        "(remove|clear|expunge|erase|destroy|wipe) all [of] their <counted>": lambda unit: act(
            f"(remove|clear|expunge|erase|destroy|wipe) [all] [of] my {unit.word}",
            (Shift("set", ZERO, unit),),
        ),
        "(claim|collect|take|draw) ($a|their) [<$regular>]"
        " [<word>] <$bonus> of <sums>": lambda often, kind, noun, values: act(
            f"(claim|collect|take|draw) [a|the|my] {''.join(f'[{word}] ' for word in (often, kind) if word)}"
            + noun,
            changes("gain", values),
            (Ration(ONE, term("@since", _PERIODS[often]) if often in _PERIODS else EVER),) if often else (),
        ),
        "take $a <$pastime>": lambda noun: act(f"take a {noun}"),
        "((grant|award|give) themselves|help themselves to) <goods>": lambda goods: act(
            f"((grant|award|give) myself|help myself to|take) {goods[1]}", as_implied("gain", goods)
        ),
        "<$make> [either] <goods> or <goods2>": lambda verb, *both: tuple(
            Action(f"{verb} {goods[1]}", as_implied("gain", goods)) for goods in both
        ),
        "double their <unit>": lambda unit: act(
            f"double my {holding_words(unit)}", (Shift("gain", balance(unit), unit),)
        ),
        "(buy|stand) $a round [of <word>]": lambda _: act("(buy|stand) a round [of drinks]"),
        "(spend|pay) <goods> on <goods2>": lambda old, new: (
            exchanging("spend", old, new) if constant(old[0].amount) and constant(new[0].amount) else None
        ),
        "?<verb> <number> of their <counted>": lambda verb, number, unit: (
            (lot := fixed_lot(number, unit, "own")) and _consumed(verb, lot)
        ),
        "<$swap> [$a set of] <numbers> [of their] <counted> [destroying them]"
        " (to (earn|gain|get|receive)|earning|gaining|for) <numbers2> <counted2> respectively": _in_sets,
        "?(plant|sow) <goods>": partial(_consumed, "plant"),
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
        "??<action> ((at|in|on|from|as|for|out of|into|with|through|down|via) (the|$a|their)"
        " (<unnamed>|<$shop>)|by (caravan|post|mail"
        "|courier|ship|wire|stagecoach|pigeon|carrier pigeon))": lambda actions, *_: (
            actions if all(map(has_a_cost, actions)) else None
        ),
        "?<action> (or|and) [may] <action2>": lambda a, b: (
            either(a, b)
            if all(any(isinstance(s, Price) or s == UNPRICED for s in each.steps) for each in a + b)
            else None
        ),
        "??<action> or [may] <action2>": either,
        "?<action> (or|and|,) <goods> <terms>": _likewise,
        "?<action> (or|and|,) <costs> <$into> <goods>": _also,
        "<action> (,|and|by) $naming <another>": _aimed,
        "?<action> (,|and|to) $steal <sums> from <another>": lambda actions, values, whom: _aimed(
            actions, whom, changes("gain", values, TARGET)
        ),
        "either <action> or <action2>": either,
        "?<action> (or|and|,) <$swap> <goods> <$into> <choices>": lambda actions, *more: (
            (others := swapping(*more)) and either(actions, others)
        ),
    },
    "numbers": {
        "<number>": lambda number: (number,),
        "<numbers> (,|or) <number>": lambda numbers, number: (*numbers, number),
    },
}
