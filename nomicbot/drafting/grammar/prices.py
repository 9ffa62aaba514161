"""What things cost: shops, stocks, fees, rising prices, and the cut taken from a transfer."""

from dataclasses import replace

from nomicbot.drafting.grammar.actions import allow, any_amount, crafting, exchanging, further, trading
from nomicbot.drafting.grammar.deeds import changes, instead, joined
from nomicbot.drafting.grammar.occasions import LAST_MOVE
from nomicbot.drafting.meaning import (
    AMOUNT,
    EVER,
    IT,
    ONE,
    PLAYERS,
    TARGET,
    Aside,
    Do,
    Formula,
    If,
    Occasion,
    Price,
    Require,
    Shift,
    Steps,
    Subject,
    Sum,
    Unit,
    UnitFact,
    When,
    Who,
    among,
    balance,
    constant,
    denial,
    rounded,
    term,
    times,
    walk,
)
from nomicbot.drafting.parser import Table
from nomicbot.drafting.tokens import forms
from nomicbot.drafting.words.synonyms import MACROS, MAKING


def _dearer(step: Formula, count: Formula | None) -> Steps:
    return (When(Occasion("recalled", "priced"), (Do(term("@dearer", step, count)),)),)


def _cut(part: Formula, store: Who | None = None) -> Steps:
    """Some of what is sent never arrives."""
    return (
        When(
            Occasion("recalled", "transfer", theirs=True),
            (Subject(TARGET, (Shift("lose", part, Unit("<"), store),)),),
        ),
    )


def _sold(steps: Steps) -> Unit | None:
    return next((part.unit for part in walk(steps) if isinstance(part, Shift) and part.implied), None)


def _so_far(occasion: Occasion, since: Formula) -> Formula:
    return term("@uses", since) if occasion.kind == "recalled" else term("@tally", occasion.kind, since)


PRICES: Table = {
    "making": {"<$makes> ($a|one)": lambda word: next(verb for verb in MAKING if word in forms(verb))},
    "sent": {"$sending|shipment|consignment|wire|cargo": True, "?<counted>": lambda _: True},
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
    "clause": {
        "there $is <sums> (for|to|on) (<doing>|<happening>)|[the|$a] $fee (of|for|to) (<doing>|<happening>)"
        " $is <sums>|<sums> $gets (charged|payable|levied|due) (for"
        "|on) (<doing>|<happening>)": lambda values, a, b: (When(a or b, tuple(map(Price, values))),),
        "<doing> $is free for <many>": lambda occasion, who: (
            (When(occasion, (If(who.test, (Do(Formula("@free")),)),)),)
            if who.test and who.term == PLAYERS.term
            else None
        ),
        "the (price|cost) (go~ back|reset~|return~) to <number> [<counted>] (the next|each|every|at the"
        " start of (each|the next)) <$period>": lambda first, _, period: (
            Aside(rf"{first.form} plus .*start of the {period}"),
        ),
        "<clause> (and|but) ([it] [will] (buy~|take~) (them|it|one) back|[they] ($may be sold|sell~) [back])"
        " (for|at) <sum> [each|apiece]": lambda steps, value: (
            (*steps, *allow(further(trading("sell", any_amount(steps[0].goods)), (Price(value, True),))))
            if isinstance(steps[0], Price) and steps[0].goods
            else None
        ),
        "<counted> ($may be sold|sell~) [back] [to the $shop] (for|at) <sums>"
        " [each|apiece]": lambda unit, values: allow(
            further(trading("sell", any_amount(unit)), tuple(Price(value, True) for value in values))
        ),
        "the $shop $is [only] open [only] [on|at] <days> [only]"
        "|the $shop (opens only|only opens) [on|at] <days>": lambda days: (
            UnitFact("means", Unit("opening hours"), days),
        ),
        "(it|the $shop) sell~ <counted> (for|at) <sums> [each|apiece] [(but|and) [only] (has|have|stocks)"
        " [only] <number> [in stock]]": lambda unit, values, stock: (
            *(Price(value, True, unit) for value in values),
            *((When(LAST_MOVE, (Do(term("@stock", stock)),)),) if stock else ()),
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
        "[$any|one] <counted> (cost~|$may be (bought|purchased) for|$is (sold|for sale|available) (for|at))"
        " <sums> [each|apiece|(the|per|$a) <word>] [to buy]|the (price|cost) of [$any|one] <counted> $is"
        " <sums>": lambda unit, values, _: (
            tuple(Price(value, True, unit) for value in values)
            if unit.word.lower() not in MACROS["fee"].split("|")
            else None
        ),
        "<counted> $is <sums> [each|apiece]": lambda unit, values: (
            tuple(Price(value, True, unit) for value in values)
            if unit.word.endswith("s")
            and all(constant(v.amount) and v.unit != IT and not v.unit.single for v in values)
            else None
        ),
        "(the $shop|it) [only] (has|stocks) [only] <number> [<counted>|of them] [in stock|for sale|to sell"
        "|in total]|there $is only <number> [<counted>|of them] (in stock|for sale|available"
        "|to go around)|only <number> [<counted>] $may be (sold|bought) [in total]": lambda stock, _: (
            When(Occasion("recalled", "buy"), (Do(term("@stock", stock)),)),
        ),
        "the <word> buys and sells <counted>": lambda _, unit: (Aside('(?s)"I .?(buy|purchase).*"I sell'),),
        "(the $shop|it) ($is (closed|shut)|closes|do~ not (open|trade)) [on|at] <days>"
        "|no (trading|trades|sales) (on|at) <days>": lambda days: (
            When(Occasion("recalled", "priced"), (Require(denial(days)),)),
        ),
        "(<whose>|the) first [<number>] <paid> [<within>] $is free": lambda _, many, occasion, since: (
            When(
                occasion,
                (
                    If(
                        term("{0} is less than {1}", _so_far(occasion, since or EVER), many or ONE),
                        (Do(Formula("@free")),),
                    ),
                ),
            ),
        ),
        "((each|every|any) $further <paid>|$further <paid>|(each|every|any) <paid> after (that|the first"
        "|those)|(after that|thereafter) (each|every) <paid>)"
        " [[that] they $submit] [<within>] cost~ [them] <sums> [each]": lambda occasion, since, values: (
            When(occasion, (If(None, tuple(map(Price, values))),)),
        ),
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
        "(the (price|cost)|it) $rise by <number> [<counted>] ((after|with|for) (each|every) (purchase|sale"
        "|one (sold|bought))|(each|every) time [one $is (bought|sold)"
        "|(anyone|someone) buys one]|after each)": lambda step, _: _dearer(step, None),
        "the first <counted> (sold|bought) cost~ <sum> and (each|every) [$further] (<counted2>|one) [sold"
        "|bought] [after (that|the first)] cost~ <number> [<counted3>] more than the (last|previous"
        "|one before) [one|it]": lambda unit, first, _, step, __: (
            Price(first, True, unit),
            *_dearer(step, None),
        ),
        "(the (price|cost)|it) $rise by <number> [<counted>] (for (each"
        "|every)|per) <things>": lambda step, _, count: _dearer(step, count),
        "(each|every) ($further (<counted>|one|purchase)|(<counted>|one) after (that|the first)) [[that]"
        " (they|$a $player|that $player) (buy~"
        "|purchase~|build~)] [<within>] cost~ [them] <number> [<counted2>] more than (the|their|that $player"
        " 's) (last|previous|one before) [one] [did]": lambda _, since, step, __: _dearer(
            step, term("@uses", since or EVER)
        ),
        "(the|<whose>) first <counted> [[that] ($a $player|they) (buy~|purchase~|build~)] [<within>] cost~"
        " <sum>": lambda _, unit, since, first: (
            Price(first, True, unit),
            Aside(r"charge \([0-9]+ plus "),
        ),
        "<making> <counted> $cost <sums>": crafting,
        "it $cost <sums> to <making> <counted>": lambda values, verb, unit: crafting(verb, unit, values),
        "<clause> (and|but) [they|it] $may be bought (for|at) <sum> [each|apiece]": lambda steps, value: (
            (*steps, Price(value, True, goods)) if (goods := _sold(steps)) else None
        ),
        "<share> of (every|each|any|the) <sent> [<word>] [<rounding>] ($gone|$gets (withheld|taken|kept"
        "|deducted|retained|skimmed [off]|lost|drunk|stolen|spilled|spilt)) [(by|in|as|to|on"
        "|at) <colour>] [and $gone|and (destroyed|lost"
        "|burned)] [<rounding2>]|[the] <colour> (retain~|keep~|take~|withhold~|skim~|eat~|steal~|seize~"
        "|drink~) <share> of ((every|each|any|the) <sent>"
        "|it) [<word>] [<rounding>] [as <colour2>]": lambda share, _, __, a, ___, b, ____: _cut(
            rounded(times(share, AMOUNT), a or b)
        ),
        "<share> of (every|each|any|the) <$sending> [<word>] [<rounding>] (go~|$gets (paid|diverted)) (to"
        "|into) <store>": lambda share, _, __, rounding, store: _cut(
            rounded(times(share, AMOUNT), rounding), store
        ),
        "the (recipient|receiver|other $player|target) [only] $gain [only] <share> [of (it|them|that|the"
        " (amount|sum|<counted>) [<word>]|what ($is|the (sender|giver)) <word>)] [<rounding>]|only <share>"
        " [of (it|them|the (amount|sum|<counted>) [<word>])] [<rounding>]"
        " (arrive~|get~ through)": lambda share, _, __, rounding: _cut(
            term("@amount minus {0}", rounded(times(share, AMOUNT), rounding))
        ),
        "the (recipient|receiver|other $player|target) $gain <number> [<counted>] (fewer|less) [than ($is"
        "|they|themselves) <word>]": lambda number, *_: _cut(number),
        "(the (recipient|receiver|other $player|target) $gain (the (rest|remainder|balance)|what $is left))"
        "|the (rest|remainder) ($gone|arrive~ [safely]|get~ through|go~ to the recipient|$is lost to the"
        " <colour>)": lambda _: (Aside(r"transfer \(amount minus "),),
        "<sums> $gets (charged|billed) to the (sender|giver|payer) [(for|on|on top of) (each|every) <word>]"
        " [<surcharge>]": lambda values, noun, _: (
            When(Occasion("recalled", noun or "", theirs=True), tuple(map(Price, values))),
        ),
        "(the|this) $fee $gets waived for <many>|<many> (pay~ no $fee|$is exempt from (the|this) $fee"
        "|propose~ for free)": lambda who: (If(among(who), instead((Do(Formula("@exempt")),))),),
        "<goods> (buy~ [them|themselves]|get~ (them|themselves)) <goods2>": lambda old, new: (
            allow(exchanging("(trade|exchange|swap|cash in)", old, new))
            if constant(old[0].amount) and constant(new[0].amount)
            else None
        ),
        "(it|the $shop|<colour>) (sell~|offer~|stock~|do~) <offers>": lambda _, offers: offers,
        "(it|the $shop|<colour>) (buy~|take~|redeem~|purchase~) [any (number|amount) of] <counted> [back]"
        " [from ($a|any) $player|from $players] (for|at) <sums> [each|apiece|(per|$a)"
        " <counted2>] [<terms>]": lambda _, unit, values, __, terms: allow(
            further(
                trading("sell", any_amount(unit)),
                (*(Price(value, True) for value in values), *(terms or ())),
            )
        ),
        "(the $shop|<colour>) have~ [exactly|only|just] <number> <counted> (for sale|in stock|to sell)"
        " (at|for)"
        " <sums>"
        " [each|apiece]|there $is [exactly|only|just] <number> <counted> (for sale|in stock|available)"
        " (at|for)"
        " <sums> [each|apiece]": lambda _, stock, unit, values: (
            *(Price(value, True, unit) for value in values),
            When(LAST_MOVE, (Do(term("@stock", stock)),)),
        ),
        "<number> [<counted>] (in|out of|of) (every|each) <number2> [<counted2>] [<word>] ($gone|$gets"
        " (withheld|taken|lost)) [(by|in|as|to|on) <colour>] [and"
        " (destroyed|lost|burned)]": lambda many, _, lot, *__: _cut(
            times(many, term("(@amount divided by {0} rounded down)", lot))
        ),
        "(the $shop|<colour>) (have~|stock~) [exactly|only|just] <number> <counted>"
        " [in stock|for sale]": lambda shop, stock, unit: (
            (When(Occasion("recalled", "buy"), (Do(term("@stock", stock)), Do(term("@mentions", unit)))),)
            if not shop or shop.split()[-1] in MACROS["shop"].split("|")
            else None
        ),
        "?(cost~|take~) <sums> [per <word>|each time]": lambda values, _: (
            When(LAST_MOVE, tuple(map(Price, values))),
        ),
        "for (each|every) <counted> [so] sold [the <counted2> $gone and] (they|the"
        " seller) $gain <sums>": lambda _, __, values: (
            When(Occasion("recalled", "sell"), tuple(Price(value, True) for value in values)),
        ),
        "there $is (only|exactly|a total of) <number> <counted> [in the (world|game)|in (existence|all|total"
        "|stock)|to be had|available] [and (both|all|they) [of them] (begin~|start~|$is) (in|at"
        "|with) <colour>]|only <number> <counted> (exist~|will"
        " [ever] (exist|be made))": lambda stock, unit, _: (
            When(Occasion("recalled", "buy"), (Do(term("@stock", stock)), Do(term("@mentions", unit)))),
        ),
        "<sum> (of|from) (every|each|any) <sent> ($gone|$gets (withheld|taken|kept|deducted|lost)) [as $a"
        " $fee|(by|in|as|to|on|at) <colour>]": lambda part, *_: (
            _cut(part.amount) if constant(part.amount) else None
        ),
        "(each|every) (<counted>|one) [that] they $has (add~ <number> [<counted2>] to|(raise~|increase~) the"
        " (price|cost) by <number> [<counted2>]|(put~|push~) the (price|cost) up by <number> [<counted2>])"
        " [the (price|cost)]": lambda unit, step, _: _dearer(step, balance(unit)) if unit else None,
        "[the] <colour> (eat~|drink~|take~|steal~|keep~) <number> [<counted>] (in|out of|of) (every|each)"
        " <number2> [<rounding>]": lambda _, many, __, lot, rounding: (
            _cut(times(many, term("(@amount divided by {0} rounded down)", lot)))
            if not rounding or "down" in rounding.form
            else None
        ),
    },
}
