"""What a move counts, at what rate, and whom it names."""

from dataclasses import replace

from nomicbot.drafting.grammar.moves.actions import HELD, SOMEONE, Lot, another, any_amount, fixed_lot, richer
from nomicbot.drafting.grammar.who import leading
from nomicbot.drafting.meaning import IT, ONE, PLAYERS, POINTS, Action, Do, Formula, Sum, Unit, narrowed, term
from nomicbot.drafting.parser import Table, same

THE_ONE = Lot((Sum(ONE, IT), "(a @it|the @it)", ()))

LOTS: Table = {
    "goods": {
        "[exactly] <number> [<$fresh>] <counted>": lambda number, kind, unit: fixed_lot(
            number, unit, kind=kind
        ),
        "($a|another) [<$fresh>] <counted>": lambda kind, unit: fixed_lot(
            ONE, replace(unit, single=True), kind=kind
        ),
        "<number> of their <counted>": lambda number, unit: fixed_lot(number, unit, "[of my] "),
        "<goods> ([that] they $has|(from|out of) their $purse|of theirs)": same,
        "<number> (to|-) <number2> [of their] <counted>": lambda least, most, unit: any_amount(
            unit, term("@x is at least {0} and @x is at most {1}", least, most)
        ),
        "it": THE_ONE,
        "one [of (them|theirs|these|those)]": Lot((Sum(ONE, IT), "a @it", ())),
        "?(them|those) [back]": Lot((Sum(HELD, IT), "[@held] @it", ())),
        "((any|$a|some) [positive] [whole|integer|integral] (number|amount|quantity|sum) of"
        "|some [or all] [of]|any [of|part of]|all or (some|part) of|one or more [of]) [their]"
        " <counted>|as (many|much) [of their] <counted> as they"
        " (like|want|wish|choose|can afford)": any_amount,
        "<letter> [of their] <counted>": lambda letter, unit: any_amount(
            unit, None, Do(term("@alias", letter))
        ),
        "<comparison> [of their] <counted>": lambda limit, unit: any_amount(unit, limit),
        "$a <$measure> of <counted>": lambda measure, unit: Lot(
            (Sum(ONE, unit), f"(a {measure} of|one) {unit.word}", ())
        ),
        "?any of (theirs|them)|any [positive] (amount|number|quantity)"
        " (of (them|it)|[that] they $has|(from|out of) their $purse)": any_amount(Unit("@it")),
        "<goods> (out of what they $has|up to their $purse"
        "|(not exceeding|up to) (the (number|amount) [that]|what) they $has)": same,
        "<numbers> [of their] <counted>": lambda sizes, unit: (
            any_amount(unit, Formula(f"@x is in [{', '.join(each.form for each in sizes)}]"))
            if sizes[2:]
            else None
        ),
        "?more": any_amount(Unit("@it")),
    },
    "wares": {
        "<goods>": same,
        "[their] <counted> [[that|which] they $has|of their [own]|(from|out of) their $purse]": any_amount,
    },
    "costs": {
        "[$a $fee of] <goods>": lambda goods: (goods,),
        "<costs> [in] (and|,|plus|with|+) <goods>": lambda costs, goods: (*costs, goods),
    },
    "choices": {
        "[either] <goods>": lambda goods: (goods,),
        "<choices> (or|,) [for] <goods>": lambda choices, goods: (*choices, goods),
    },
    "another": {
        "(another|any other|one other|some other|$a|any|one) [single] $player [of their (choice|choosing)]"
        "|another|any other|someone [else]|anyone [else]"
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
        "((another|any other|$a|any|one other) $player|another|one|those|anyone [else]"
        "|someone [else]|[other] $players) <relative>"
        "|(another|$a|any) $player of <having>": lambda test, rank: another(narrowed(PLAYERS, test or rank)),
        "<another> (other than|except|but not|besides) themselves": same,
        "the (richest|wealthiest) [other] $player": lambda: another(
            narrowed(PLAYERS, leading(Unit("<"), "largest"))
        ),
    },
    "rate": {
        "[at|for|receiving|getting|gaining|paying] [($a|the) [exchange] (rate|ratio|cost|price) of]"
        " (<number>|$a) <counted> (per|for [each|every]|to|(for|to) $a|to the|buying|=) [<number2>]"
        " <counted2>": lambda a, first, b, second: (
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
}
