"""What a player may do by saying so, in the rule's own verb."""

from dataclasses import replace

from nomicbot.drafting.grammar.actions import (
    SLOT,
    SOMEONE,
    Lot,
    act,
    another,
    any_amount,
    as_implied,
    converting,
    either,
    fixed_lot,
    free_verb,
    further,
    giving,
    has_a_cost,
    making_from,
    paying_to,
    richer,
    skimming,
    snatching,
    swapping,
    taking_it,
    trading,
)
from nomicbot.drafting.grammar.amounts import vault
from nomicbot.drafting.grammar.deeds import changes, of_stock, swapped
from nomicbot.drafting.grammar.who import leading
from nomicbot.drafting.meaning import (
    AMOUNT,
    EVER,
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
    If,
    Price,
    Ration,
    Require,
    Shift,
    Subject,
    Sum,
    Unit,
    Who,
    balance,
    compare,
    constant,
    mentions,
    narrowed,
    term,
    walk,
)
from nomicbot.drafting.parser import Table, same
from nomicbot.drafting.words.lexicon import GAME_WORDS, STORES
from nomicbot.drafting.words.synonyms import MACROS
from nomicbot.english.nouns import singular


def _open_verb(verb: str, barred: str) -> bool:
    return verb.lower() not in (*barred.split(), *MACROS["remove"].split("|"))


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
        and fixed_lot(step.amount, step.unit)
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
        "[exactly] <number> [<$fresh>] <counted>": lambda number, kind, unit: fixed_lot(
            number, unit, kind=kind
        ),
        "($a|another) [<$fresh>] <counted>": lambda kind, unit: fixed_lot(
            ONE, replace(unit, single=True), kind=kind
        ),
        "<number> of their <counted>": lambda number, unit: fixed_lot(number, unit, "[of my] "),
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
        "|other $players|people|each other|one another|$a (rival|opponent)": Action(SOMEONE),
        "($a|any) $player other than themselves|other $players|(any|one) of the other $players"
        "|(any $player|anyone|whoever|whichever ($player|$players)) they (like|want|choose|please)"
        "|$a different $player"
        "|$a (named|chosen) $player|(anyone|someone) else $who $is playing": Action(SOMEONE),
        "$a richer $player|richer $players": richer("more"),
        "$a poorer $player|poorer $players": richer("less"),
        "the [current] leader|the $player in (first place|the lead)": lambda: another(
            narrowed(PLAYERS, leading(POINTS, "largest"))
        ),
        "the $player <relative>|whoever <trait>": lambda a, b: another(narrowed(PLAYERS, a or b)),
        "((another|any other|$a|any|one other) $player|another|one|those|anyone [else]|someone [else]|[other]"
        " $players)"
        " <relative>": lambda test: another(narrowed(PLAYERS, test)),
        "the (richest|wealthiest) [other] $player": lambda: another(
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
    "market": {
        "(from|to|at|in|on) [the] <$shop>": same,
        "(from|to) (the game|it)": lambda: "",
        "?(from|to|at|in|on) the <colour>": same,
    },
    "phrasal": {"<verb> [<$particle>]": lambda verb, particle: f"{verb} {particle}" if particle else verb},
    "core": {
        "<$give> <wares> [only] to <another>|<$give> <another> [out of|from|with|in] <wares>": giving,
        "?<phrasal> <wares> to <another>": lambda verb, goods, to: (
            giving(verb, goods, to) if _open_verb(verb, _NOT_GIVING) else None
        ),
        "<$give> <wares> (on|at) <another>": lambda verb, goods, to: (
            act(f"{verb} {goods[1]} (on|upon|at|to) {to.pattern}", to.steps, as_implied("pay", goods, TARGET))
            if verb in ("bestow", "foist")
            else None
        ),
        "<$give> <wares> (between|among) ($players|themselves|them)"
        "|<$give> <wares> from one $player to another": lambda verb, goods: giving(
            verb, goods, Action(SOMEONE)
        ),
        "<$give> <wares> with <another>": lambda verb, goods, to: (
            act(f"share {goods[1]} with {to.pattern}", to.steps, as_implied("pay", goods, TARGET))
            if verb == "share"
            else None
        ),
        "<$give> <counted> (or|and|,) <units> to <another>"
        "|<$give> <another> <counted> (or|and|,) <units>": lambda verb, unit, more, to: tuple(
            a for each in (unit, *more) for a in giving(verb, any_amount(each), to)
        ),
        "?<phrasal> <goods> (from|off) <another>": lambda verb, goods, whom: (
            act(f"{verb} {goods[1]} (from|off) {whom.pattern}", whom.steps, as_implied("gain", goods, TARGET))
            if _open_verb(verb, _NOT_TAKING)
            else None
        ),
        "?<phrasal> <costs> into <goods>": lambda verb, costs, new: making_from(verb, costs, "into", new),
        "<phrasal> <another> (for|of) <goods>": lambda verb, whom, goods: (
            act(
                f"{verb} {whom.pattern} "
                + (f"(for|of) {goods[1]}" if SLOT in goods[1] else f"[(for|of) {goods[1]}]"),
                whom.steps,
                as_implied("gain", goods, TARGET),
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
        "<$steal> <share> of <another> 's <unit> [<rounding>]": skimming,
        "(announce|declare|post|state|say) that they <core>": same,
        "<$give> <wares> away": lambda verb, goods: giving(verb, goods, Action(SOMEONE)),
        "say <quoted>": lambda words: act(f"=[I] [say] {words.removeprefix('I ')}"),
        "(apply|ask|beg|file|sign up) for <title>": lambda name: act(f"(apply|ask|beg|file) for {name.word}"),
        "(claim|collect|draw|take|receive) <$article> <title> (of|worth) <sums>": lambda _, name, values: act(
            f"(claim|collect|draw|take|receive) [a|an|the|my] {name.word}", changes("gain", values)
        ),
        "<$seize> $a <counted> from (whoever (has|holds) (it|one)|its (holder|owner))": lambda verb, unit: (
            act(
                f"{verb} (a|the) {unit.word} from {SOMEONE}",
                (Shift("gain", ONE, replace(unit, single=True), TARGET),),
            )
        ),
        "<$give> <wares> (to|into) <store>": lambda verb, goods, store: act(
            f"{verb} {goods[1]} (to|into) the {store.term.parts[0]}", as_implied("pay", goods, store)
        ),
        "<$give> (it|the <counted>) [on] to <another>": lambda verb, unit, to: act(
            f"{verb} (the|a) {unit.word if unit else '@it'} to {to.pattern}",
            to.steps,
            (Shift("pay", ONE, unit or IT, TARGET),),
        ),
        "<$steal> <goods> (from|off) <another>": lambda verb, goods, whom: act(
            f"{verb} {goods[1]} from {whom.pattern}", whom.steps, as_implied("gain", goods, TARGET)
        ),
        "?<$steal> <sum> from <another>": lambda verb, value, whom: (
            None
            if constant(value.amount)
            else act(
                f"{verb} [{value.unit.word}] from {whom.pattern}",
                whom.steps,
                changes("gain", (value,), TARGET),
            )
        ),
        "<$steal> <goods> from <store>": lambda verb, goods, store: act(
            f"{verb} {goods[1]} [from the {store.term.parts[0]}]", as_implied("gain", goods, store)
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
        "<$trade> <wares> [back] [<market>] [(for"
        "|with|using) <counted>]": lambda verb, goods, market, money: further(
            trading(verb, goods, market), (Do(term("@money", money)),) if money else ()
        ),
        "buy (or|and) sell <wares>": lambda goods: trading("buy", goods) + trading("sell", goods),
        "<$swap> <goods> <$into> <choices>": swapping,
        "<$swap> <wares> <$into> <counted> <rate>": lambda verb, old, link, new, rate: (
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
        "<$swap> <costs> <$into> <goods>": lambda verb, costs, link, new: (
            making_from(verb, costs, link, new) if len(costs) > 1 else None
        ),
        "<$make> <costs>": lambda verb, goods: act(
            f"{verb} {goods[0][1]}"
            if len(goods) == 1
            else f"{verb} {' [and] '.join(each[1] for each in goods)}",
            *(as_implied("gain", each) for each in goods),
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
        "<$seize> (the <counted>|it)": lambda verb, unit: (
            taking_it(verb, unit or Unit("@it"))
            if not unit or unit.word.lower() not in (*STORES, *MACROS["bonus"].split("|"))
            else None
        ),
        "<$seize> (the <counted>|it) from (whoever (has|holds) it|its [current] (holder|owner)"
        "|<another>)": lambda verb, unit, whom: snatching(verb, unit or Unit("@it")),
        "<$steal> (the|everything in the|the whole|the entire) <storename>": lambda verb, name: act(
            f"{verb} the {name}",
            (Shift("gain", balance(IT, (store := Who(term("@store", name))).term), IT, store),),
        ),
        "(buy|purchase|claim|declare) [$a|the|their] (victory|win|way to victory)": act(
            "(buy|purchase|claim|declare) [a|the|my] (victory|win|way to victory)", (WIN,)
        ),
        "buy [out] the game": act("buy [out] the game"),
        "<$trade> (one|it|them) [back]": lambda verb: trading(verb, Lot((Sum(ONE, IT), "a @it", ()))),
        "<$swap> <goods> <$into> <goods2> (or|and) <goods3> $into <goods4>": lambda verb, a, link, b, c, d: (
            (swapping(verb, a, link, (b,)) or ()) + (swapping(verb, c, link, (d,)) or ()) or None
        ),
        "<$swap> <goods> <$into> <goods2> or (vice versa|the other way (round"
        "|around)|back)": lambda verb, a, link, b: (
            (swapping(verb, a, link, (b,)) or ()) + (swapping(verb, b, link, (a,)) or ()) or None
        ),
        "win [the game]|(declare|claim|achieve) victory": act(
            "(win [the game]|declare victory|claim victory|achieve victory)", (WIN,)
        ),
        "<$adjust> their <unit> by <number>": lambda verb, unit, n: act(
            f"{verb} my {_own(unit)} [by {n.form}]",
            (Shift("gain" if verb in _UP else "pay", n, unit, implied=True),),
        ),
        "<$adjust> (<another> 's <unit>|the <unit> of <another>) by <number>": lambda verb, whom, unit, n: (
            act(
                f"{verb} {SOMEONE}'s {_own(unit)} [by {n.form}]",
                whom.steps,
                (Subject(TARGET, (Shift("gain" if verb in _UP else "lose", n, unit),)),),
            )
        ),
        "(swap|exchange|switch) [their] <unit> with <another>": lambda unit, whom: act(
            f"(swap|exchange|switch) [my] {_own(unit, '|scores')} with {whom.pattern}",
            whom.steps,
            swapped(unit, TARGET),
        ),
        "set the <title> to (any|$a) [whole] (number|integer|value) <comparison>": lambda name, limit: act(
            f"set the {name.word} to {SLOT}",
            (
                Do(Formula("@zero")),
                Require(compare(AMOUNT, limit)),
                Subject(GAME, (Shift("set", AMOUNT, name),)),
            ),
        ),
        "roll [$a|the] (die|dice)": act(
            "roll [a|the] (die|dice)",
            (Do(term("@let", "previous", Formula('a roll from 1 to 6 for "@purpose"'))),),
        ),
        "roll [$a] <dice>": lambda dice: (
            act(
                f"roll [a|the] (die|dice|d{dice[1].form})",
                (Do(term("@let", "previous", term('a roll from 1 to {0} for "@purpose"', dice[1]))),),
            )
            if dice[0] == 1
            else None
        ),
        "?<phrasal> [<object>] [<$preposition> <object2>]": free_verb,
        "?<verb> <another> and <verb2> (a different|another|a second)"
        " (one|$player)": lambda first, whom, second: act(
            f"{first} {SOMEONE} and {second} <second:player>",
            whom.steps,
            (Require(Formula("second is not in [@actor, @target]")),),
        ),
        "?<verb> (a|an|one) <counted> at <another>": lambda verb, unit, whom: act(
            f"{verb} a {unit.word} at {whom.pattern}", whom.steps, (Do(term("@mentions", unit)),)
        ),
        "?<verb> <$article> <word> <word2>": lambda verb, article, a, b: (
            act(f"{verb} [{article.replace('their', 'my')}|my] {a} {b}", (Do(term("@mentions", Unit(b))),))
            if a in _GIFTS or article == "the"
            else None
        ),
        "go <word>": lambda word: act(f"go {word}") if word.endswith("ing") else None,
        "<$spend> <costs> [in order] to <core>": paying_to,
        "make $a <$sending> of <wares> to <another>": lambda noun, goods, to: giving(
            f"(give|make a {noun} of)", goods, to
        ),
        "(remove|clear|expunge|erase|destroy|wipe) all [of] their <counted>": lambda unit: act(
            f"(remove|clear|expunge|erase|destroy|wipe) [all] [of] my {unit.word}",
            (Shift("set", ZERO, unit),),
        ),
        "(make|cause|force) <another> [to] <deed>": lambda whom, steps: (
            act(
                f"(make|cause|force) {whom.pattern} [to] {_said(steps[0])}",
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
        "|<$give> (each|every) other $player <goods>": lambda verb, goods: act(
            f"{verb} {goods[1]} to ((each|every) other player|everyone [else])",
            as_implied("pay", goods, OTHERS),
        ),
        "(award|grant|assign|deal) (<another> <goods>|<goods> to <another>)": lambda whom, goods: act(
            f"(award|grant|assign|deal) {goods[1]} to {whom.pattern}",
            whom.steps,
            goods[2],
            (Subject(TARGET, changes("gain", (goods[0],))),),
        ),
        "(destroy|remove|burn) <number> of <another> 's <counted>": lambda number, whom, unit: act(
            f"(destroy|remove|burn) {'one' if number == ONE else number.form} of <target:player>'s"
            f" {unit.word}",
            whom.steps,
            (Subject(TARGET, (Shift("pay", number, unit),)),),
        ),
        "(deduct|remove|subtract|revoke|expunge|strip|erase) <goods> from <another>": lambda goods, whom: act(
            f"(deduct|remove|subtract|revoke|expunge|strip|erase) {goods[1]} from {whom.pattern}",
            whom.steps,
            goods[2],
            (Subject(TARGET, changes("lose", (goods[0],))),),
        ),
        "(claim|collect|take|draw) ($a|their) [<$regular>]"
        " [<word>] <$bonus> of <sums>": lambda often, kind, noun, values: act(
            f"(claim|collect|take|draw) [a|the|my] {''.join(f'[{word}] ' for word in (often, kind) if word)}"
            + noun,
            changes("gain", values),
            (Ration(ONE, term("@since", _PERIODS[often]) if often in _PERIODS else EVER),) if often else (),
        ),
        "take $a <$pastime>": lambda noun: act(f"take a {noun}"),
        "(grant|award|give) themselves <goods>": lambda goods: act(
            f"(grant|award|give) myself {goods[1]}", as_implied("gain", goods)
        ),
        "<$make> [either] <goods> or <goods2>": lambda verb, *both: tuple(
            Action(f"{verb} {goods[1]}", as_implied("gain", goods)) for goods in both
        ),
        "double their <unit>": lambda unit: act(
            f"double my {_own(unit)}", (Shift("gain", balance(unit), unit),)
        ),
        "<$give> $nomore <number> <counted> <per> to <another>": lambda verb, most, unit, since, to: further(
            giving(verb, any_amount(unit), to), (Do(term("@budget", most, unit, since)),)
        ),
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
        "(and|to|,) $steal <number> of their <counted>": lambda number, unit: (
            Shift("gain", number, unit, TARGET),
        ),
        "?(,|and) <mood>": lambda _: (Do(term("@mentions", Unit("self"))),),
        "?, <statement>": lambda steps: (
            steps if mentions(steps, "@previous") and isinstance(steps[0], If) else None
        ),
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
        "??<action> ((at|in|on|from|as|for|out of|into|with) (the|$a|their) <unnamed>|by (caravan|post|mail"
        "|courier|ship|wire|stagecoach|pigeon|carrier pigeon))": lambda actions, _: (
            actions if all(map(has_a_cost, actions)) else None
        ),
        "?<action> (or|and) [may] <action2>": lambda a, b: (
            either(a, b)
            if all(any(isinstance(s, Price) or s == UNPRICED for s in each.steps) for each in a + b)
            else None
        ),
        "??<action> or [may] <action2>": either,
    },
}
