"""What things cost: shops, stocks, fees, rising prices, and the cut taken from a transfer."""

from dataclasses import replace

from nomicbot.drafting.grammar.moves.actions import (
    Actions,
    Lot,
    act,
    allow,
    any_amount,
    as_implied,
    crafting,
    exchanging,
    further,
    holding_words,
    making_from,
    store_words,
    trading,
)
from nomicbot.drafting.grammar.moves.lots import THE_ONE
from nomicbot.drafting.grammar.occasions import LAST_MOVE
from nomicbot.drafting.grammar.steps import changes, existing, instead, joined
from nomicbot.drafting.meaning import (
    AMOUNT,
    EVER,
    IT,
    ONE,
    PLAYERS,
    POINTS,
    Aside,
    Do,
    Formula,
    If,
    Occasion,
    Price,
    Require,
    Shift,
    Steps,
    Sum,
    Unit,
    UnitFact,
    When,
    Who,
    among,
    constant,
    denial,
    rounded,
    stem,
    term,
    times,
    walk,
)
from nomicbot.drafting.parser import Table
from nomicbot.drafting.tokens import forms
from nomicbot.drafting.words.synonyms import MACROS, MAKING
from nomicbot.english.nouns import plural, singular
from nomicbot.english.numbers import in_words


def _sold(steps: Steps) -> Unit | None:
    return next((part.unit for part in walk(steps) if isinstance(part, Shift) and part.implied), None)


def _so_far(occasion: Occasion, since: Formula) -> Formula:
    return term("@uses", since) if occasion.kind == "recalled" else term("@tally", occasion.kind, since)


def _free(many: Formula | None, occasion: Occasion, since: Formula | None) -> Steps:
    """The first few cost nothing. What the others cost is for the next sentence to say."""
    early = term("{0} is less than {1}", _so_far(occasion, since or EVER), many or ONE)
    return (When(occasion, (If(early, (Do(Formula("@free")),)),)),)


def _priced_at(
    goods: Unit, market: str | None, values: tuple[Sum, ...], measure: Unit | None
) -> Steps | None:
    if goods.word.lower() in MACROS["fee"].split("|"):
        return None
    if measure and measure.word.istitle():  # "Land is 35 marks the Acre" counts Acres.
        goods = replace(measure, named=True, single=True)
    return tuple(Price(value, True, goods) for value in values)


def _selling(goods: Unit | None, values: tuple[Sum, ...], terms: Steps | None = None) -> Steps:
    lot = any_amount(goods or Unit("@it"))
    return allow(further(trading("sell", lot), (*(Price(value, True) for value in values), *(terms or ()))))


def _bundled(steps: Steps, bundle: tuple[str | None, Formula, Sum]) -> Steps | None:
    """So many together have a price of their own."""
    single, (box, size, cost) = steps[-1], bundle
    if not (isinstance(single, Price) and single.goods and size.form.isdigit() and constant(cost.amount)):
        return None
    goods = plural(singular(single.goods.word))
    count = f"({size.form}|{in_words(int(size.form))}{'|a dozen' * (size.form == '12')})"
    words = f"a {box} [of [{count}] [{goods}]]" if box else f"{count} {goods}"
    paid = Shift("pay", cost.amount, single.cost.unit if cost.unit == IT else cost.unit)
    return steps + allow(act(f"(buy|purchase|get) {words}", (paid, Shift("gain", size, single.goods))))


def _borrowing(goods: Lot, lender: Who | None) -> Actions:
    """It is no loan unless the rule goes on to count what is owed."""
    words = f"borrow {goods[1]}" + (f" [from {store_words(lender)}]" if lender else "")
    return act(words, as_implied("gain", goods, lender), (Aside("(?i)award amount .?(debt|loan)"),))


def _stocked(stock: Formula, goods: Unit | None = None) -> Steps:
    return (When(Occasion("recalled", "acquire"), (Do(term("@stock", stock, goods)),)),)


PRICES: Table = {
    "seller": {"it|they|the $shop|<colour>|<store>": lambda *_: True},
    "resale": {
        "<sums> [each|apiece|(per|$a) <counted>]": lambda values, _: values,
        "<share> [of] [the|their|its|that] [purchase|original|full] (price|cost) [<rounding>]"
        "|<share> [of] what it cost [<rounding>]": lambda share, rounding: (
            Sum(rounded(times(share, Formula("@bought")), rounding), Unit("$")),
        ),
    },
    "batch": {
        "$a <word> of <number> [<counted>]": lambda box, size, _: (box, size),
        "<number> [<counted>]": lambda size, _: (None, size),
    },
    "bundle": {
        "[(they|$any $player) $may] [buy|get|have|purchase] <batch> (for|at|cost~) <sum>"
        "|<sum> for <batch>": lambda batch, cost: (*batch, cost),
    },
    "making": {"<$makes> ($a|one)": lambda word: next(verb for verb in MAKING if word in forms(verb))},
    "offers": {
        "[<$a>] <counted> (for|at) <sums> [each|apiece]": lambda one, unit, values: tuple(
            Price(value, True, replace(unit, single=bool(one))) for value in values
        ),
        "<offers> (,|and) <offers2>": joined,
    },
    "paid": {
        "$proposal|$proposals": Occasion("made", theirs=True),
        "$case|cfjs": Occasion("called", theirs=True),
        "?<word>": lambda noun: Occasion("recalled", noun, theirs=True),
        "?one": LAST_MOVE,
    },
    "core": {
        "?pay <goods>": lambda goods: (
            act(f"pay {goods[1]}", goods[2], changes("pay", (goods[0],))) if goods != THE_ONE else None
        ),
        "(reset|restore|refill|set) their <unit> to <number>": lambda unit, number: act(
            f"(reset|restore|refill|set) my {holding_words(unit)}"
            f" [to {number.form}|to {in_words(int(float(number.form)))}]",
            (Shift("set", number, unit),),
        ),
        "<$yielding> <goods> for <sums>": lambda verb, goods, values: act(
            f"{verb} {goods[1]}",
            as_implied("pay", goods),
            tuple(
                Shift("gain", times(v.amount, AMOUNT if goods[0].amount == AMOUNT else ONE), v.unit)
                for v in values
            ),
        ),
        "have <goods> (struck|removed|expunged|cleared|erased|forgiven) [from the <word>]": lambda goods, _: (
            act(
                f"(have|strike|remove|expunge|clear) {goods[1]} [struck|removed|expunged|cleared|erased]"
                f" [from the <record:word>]",
                as_implied("pay", goods),
            )
        ),
        "borrow <wares> [from <store>]": _borrowing,
    },
    "permission": {
        "$may [spend (it|them|<counted>) to] (buy|purchase) [any of]"
        " ((the following|these) [items|goods]|items|goods) [from the <title>]"
        " [at (these prices|the listed prices|the prices (shown|listed|given))"
        "|by paying (its|their) (cost|price)|from the <title>|(for|with) [their] <counted>]": lambda *_: (
            When(Occasion("menu"), (), allowed=True),
        ),
        "$may (buy|purchase) as many <counted> as they (like|want|wish|can afford)": lambda unit: (
            Aside(f"(?i)buy.* <amount:number> {stem(unit)[:-1]}"),
        ),
    },
    "sentence": {
        "??[$a] <counted> (,|-|=|for|at) <sums> [each|apiece]": lambda unit, values: (
            Do(Formula("@option")),
            *(Price(value, True, replace(unit, single=not unit.word.endswith("s"))) for value in values),
        ),
    },
    "clause": {
        "there $is <sums> (for|to|on) (<doing>|<happening>)|[the|$a] $fee (of|for|to) (<doing>|<happening>)"
        " $is <sums>|<sums> $gets (charged|payable|levied|due) (for"
        "|on) (<doing>|<happening>)": lambda values, a, b: (When(a or b, tuple(map(Price, values))),),
        "<doing> $is free for <many>": lambda occasion, who: (
            (When(occasion, (If(who.test, (Do(Formula("@free")),)),)),)
            if who.test and who.term == PLAYERS.term
            else None
        ),
        "the [<word>] $shop $is [only] open [only] [on|at] <days> [only]"
        "|the $shop (opens only|only opens) [on|at] <days>": lambda _, days: (
            UnitFact("means", Unit("opening hours"), days),
        ),
        "(it|the $shop) sell~ <counted> (for|at) <sums> [each|apiece] [(but|and) [only] (has|have|stocks)"
        " [only] <number> [in stock]]": lambda unit, values, stock: (
            *(Price(value, True, unit) for value in values),
            *(_stocked(stock) if stock else ()),
        ),
        "there $is $a [new] $shop|the $shop $is open [for business]": (
            Aside('move "I .?(buy|sell|purchase)'),
        ),
        "the (cost|price|fee) [of (doing so|this)] $is <sums>": lambda values: (
            When(LAST_MOVE, tuple(map(Price, values))),
        ),
        "the (cost|price|fee) $is <amount>": lambda amount: (
            When(LAST_MOVE, (Price(Sum(amount, Unit("$"))),)),
        ),
        "(it|this|the <word>|each <word>|$a <word>) (contain~|consist~ of|include~|$is worth|yield~|come~"
        " with) <sums>": lambda noun, values: (
            When(Occasion("recalled", noun or "", theirs=True), changes("gain", values)),
        ),
        "[$any|one] <counted> ([[that] they buy|normally|usually] cost~"
        "|($may be (bought|purchased)|$is (sold|for sale|available)) [<market>] (for|at)|go~ for)"
        " <sums> [each|apiece|(the|per|$a) <title>]"
        " [to (buy|hire)|to (start|begin) with|at first|initially]"
        "|the (price|cost) of [$any|one] <counted> ($is [initially]|start~ at) <sums>": _priced_at,
        "<counted> $is <sums> [<$each>|(the|per|$a) <word>]": lambda unit, values, each, measure: (
            tuple(Price(value, True, unit) for value in values)
            if (unit.word.endswith("s") or each or measure)
            and all(constant(v.amount) and v.unit != IT and not v.unit.single for v in values)
            else None
        ),
        "the <word> buys and sells <counted>": lambda _, unit: (Aside('(?s)"I .?(buy|purchase).*"I sell'),),
        "(the $shop|it) ($is (closed|shut)|closes|do~ not (open|trade)) [on|at] <days>"
        "|no (trading|trades|sales) (on|at) <days>": lambda days: (
            When(Occasion("recalled", "priced"), (Require(denial(days)),)),
        ),
        "(<whose>|the) first [<number>] <paid> [<within>] $is free": lambda _, *free: _free(*free),
        "$anyone <gratis>": lambda free: _free(*free),
        "((each|every|any) $further <paid>|$further <paid>"
        "|(each|every|any) <paid> after (that|the first|those)"
        "|(after that|thereafter) (each|every) <paid>)"
        " [[that] they $submit|by (that|the same) $player] [<within>] (cost~ [them]|$is) <sums>"
        " [each]": lambda occasion, since, values: (When(occasion, (If(None, tuple(map(Price, values))),)),),
        "(each|every|any) <paid> [[that] (they|$a $player) $submit] (after|beyond) (the|their)"
        " (first [<number>]|<ordinal>) <within> cost~"
        " [them] <sums>": lambda occasion, many, place, since, values: (
            When(
                occasion,
                (
                    If(
                        term("{0} is at least {1}", _so_far(occasion, since), many or place or ONE),
                        tuple(map(Price, values)),
                    ),
                ),
            ),
        ),
        "<making> <counted> $cost <sums>": crafting,
        "it $cost <sums> to <making> <counted>": lambda values, verb, unit: crafting(verb, unit, values),
        "<clause> (and|but) [they|it] $may be bought (for|at) <sum> [each|apiece]": lambda steps, value: (
            (*steps, Price(value, True, goods)) if (goods := _sold(steps)) else None
        ),
        "<sums> $gets (charged|billed) to the (sender|giver|payer) [(for|on|on top of) (each|every) <word>]"
        " [<surcharge>]": lambda values, noun, _: (
            When(Occasion("recalled", noun or "", theirs=True), tuple(map(Price, values))),
        ),
        "(the|this) $fee $gets waived for <many>|<many>"
        " (pay~ no $fee|$is exempt from (the|this) $fee|propose~ for (free|nothing))": lambda who: (
            If(among(who), instead((Do(Formula("@exempt")),))),
        ),
        "<goods> (buy~ [them|themselves]|get~ (them|themselves)) <goods2>": lambda old, new: (
            allow(exchanging("(trade|exchange|swap|cash in)", old, new))
            if constant(old[0].amount) and constant(new[0].amount)
            else None
        ),
        "(it|the $shop|<colour>) (sell~|offer~|stock~|do~) <offers>": lambda _, offers: offers,
        "(the $shop|<colour>) have~ [exactly|only|just] <number> <counted> (for sale|in stock|to sell)"
        " (at|for)"
        " <sums>"
        " [each|apiece]|there $is [exactly|only|just] <number> <counted> (for sale|in stock|available)"
        " (at|for)"
        " <sums> [each|apiece]": lambda _, stock, unit, values: (
            *(Price(value, True, unit) for value in values),
            *_stocked(stock),
        ),
        "?(cost~|take~) <sums> [per <word>|each time]": lambda values, _: (
            When(LAST_MOVE, tuple(map(Price, values))),
        ),
        "for (each|every) <counted> [so] sold [the <counted2> $gone and] (they|the"
        " seller) $gain <sums>": lambda _, __, values: (
            When(Occasion("recalled", "sell"), tuple(Price(value, True) for value in values)),
        ),
        "<clause> (or|and|but) <bundle>": _bundled,
        "(<counted>|they) (($may be sold|sell~) [back] [to the $shop] (for|at)|fetch) <resale>"
        " [at the $shop]": _selling,
        "<clause> (and|but) (($may be sold|sell~) [back]|[will] (buy~|take~) (them|it|one) back) (for|at)"
        " <resale>": lambda steps, values: (
            steps + _selling(steps[0].goods, values)
            if isinstance(steps[0], Price) and steps[0].goods
            else None
        ),
        "<seller> [will] (buy~|take~|redeem~|purchase~)"
        " ([any (number|amount) of|$a] <counted>|them|it|one) [back]"
        " [from ($a|any) $player|from $players] (for|at|but [only] pay~ [only])"
        " <resale> [<terms>]": lambda _, *sale: _selling(*sale),
        "(the $shop|<colour>) pay~ <sums> (for ($a|each|any)|per|$a) <counted>": lambda _, values, unit: (
            _selling(replace(unit, word=plural(singular(unit.word))), values) if unit.named else None
        ),
        "(the $shop|it) [only] (has|stocks) [exactly|only|just] <number> [<counted>|of them]"
        " [in stock|for sale"
        "|to sell|in total]|there $is only <number> [<counted>|of them] (in stock|for sale|available"
        "|to go around)|only <number> [<counted>] ($may|will) be (sold|bought) [in total]"
        "|only <number> <counted> (exist~|will [ever] (exist|be made))": _stocked,
        "?there $is [only|exactly|a total of] <number> <counted>"
        " [in the (world|game)|in (existence|all|total|stock)|to be had|available|up for grabs]"
        " [(all|each) [at first|initially] (unowned|unclaimed) [at first|initially]"
        "|and (both|all|they) [of them] (begin~|start~|$is) (in|at|with) <colour>]": lambda stock, unit, _: (
            _stocked(stock, unit)
        ),
        "<counted> $is (for sale|on offer) [to $anyone]": lambda unit: (
            UnitFact("exists", unit),
            Aside('move "I .?(buy|purchase)'),
        ),
        "<seller> sell~ (<goods> [to $anyone]|$anyone <goods>) (for|at) <sums>"
        " [each|apiece]": lambda _, goods, values: (
            tuple(Price(value, True, goods[0].unit) for value in values)
            if goods[0].amount in (ONE, AMOUNT) and goods[0].unit != IT and not goods[2]
            else None
        ),
        "<clause> (but|and) [it] $is (closed|shut) [on|at] <days>": lambda steps, days: (
            (*steps, When(Occasion("recalled", "priced"), (Require(denial(days)),)))
            if isinstance(steps[0], Price)
            else None
        ),
        "(each|each one|they) (cost~|go~ for|sell~ for) <sums> [each|apiece]"
        " [to whoever buys them first]": lambda values: tuple(Price(value, True, IT) for value in values),
        "<price> ($is initially|start~ at|begin~ at) <sums>": lambda _, values: (
            When(LAST_MOVE, tuple(Price(value, True) for value in values)),
        ),
        "(it|this|that) only takes <sums>": lambda values: (When(LAST_MOVE, tuple(map(Price, values))),),
        "?<clause> (at|from|in) the (<unnamed>|<$shop>)": lambda steps, *_: (
            steps if isinstance(steps[-1], Price) else None
        ),
        "<costs> (make~|=) <goods>": lambda costs, new: (
            allow(made) if costs[1:] and (made := making_from("combine", costs, "into", new)) else None
        ),
        "(any more|$further ones|extras) [<within>] (cost~ [them]|$is) <sums> [each]": lambda _, values: (
            When(LAST_MOVE, (If(None, tuple(map(Price, values))),)),
        ),
        "(it|this|that|doing so) cost~ the <word> [$player] nothing": lambda _: (
            Aside("(?s)^(?!.*(?:charge|transfer) )"),
        ),
        "<clause> (,|and) [$a] <counted> [$is|cost~] <sum>": lambda steps, unit, value: (
            (
                *steps,
                Price(
                    replace(value, unit=steps[-1].cost.unit) if value.unit == IT else value,
                    True,
                    replace(unit, single=not unit.word.endswith("s")),
                ),
            )
            if isinstance(steps[-1], Price) and steps[-1].goods and constant(value.amount)
            else None
        ),
        "there $is [only|exactly] (one|a single) <counted> [in existence]": lambda unit: _stocked(ONE, unit),
        "<counted> $maynot be (bought|purchased)": lambda unit: (
            *existing((unit,)),
            Aside(f"(?is)^(?!.*deliver [^.]*{stem(unit)[:-1]})"),
        ),
        "??it cost~ <sums>": lambda values: tuple(Price(value, True, Unit("@it")) for value in values),
        "<counted> sell~ for <sums> [each] (and|but) cost~ <sums2> [each] [to buy]": lambda unit, got, paid: (
            *(Price(value, True, unit) for value in paid),
            *_selling(unit, got),
        ),
        "?[<$a>] <counted> $is <sum>": lambda one, unit, value: (
            (
                Price(value, True, replace(unit, single=bool(one))),
                Aside(f"(?i)charge (1|amount) .?{stem(unit)[:-1]}"),
            )
            if constant(value.amount) and value.unit not in (IT, POINTS)
            else None
        ),
        "<counted> sell~ for <sum> [each] and <counted2> for <sum2> [each]": lambda a, first, b, second: (
            _selling(a, (first,))
            + _selling(b, (replace(second, unit=first.unit) if second.unit == IT else second,))
        ),
        "[$nomore] <number> <counted> (per $player|each)"
        "|(max|maximum) <number> <counted>": lambda most, unit: (
            UnitFact("cap", unit, most),
            Aside(f"(?i)deliver \\S+ .?{stem(unit)[:-1]}"),
        ),
        "<units> $may each be (bought|purchased) for <sum>": lambda units, value: tuple(
            Price(value, True, unit) for unit in units
        ),
    },
}
