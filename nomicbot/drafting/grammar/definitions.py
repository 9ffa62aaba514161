"""What a rule declares and names: currencies, stores, figures, occasions and kinds of player."""

from nomicbot.drafting.grammar.calendar import schedule, weekday_is, weekly
from nomicbot.drafting.grammar.steps import OWN, existing, joined, of_unit
from nomicbot.drafting.meaning import (
    AUTHOR,
    GAME,
    IT,
    PLAYERS,
    ZERO,
    Aside,
    Do,
    Formula,
    Shift,
    Steps,
    Subject,
    Unit,
    UnitFact,
    When,
    balance,
    mentions,
    term,
    walk,
)
from nomicbot.drafting.parser import Table
from nomicbot.drafting.words.lexicon import STORES


def _appointed(name: str, office: str) -> Steps:
    return (UnitFact("means", Unit(f"the {office}"), term("@player", name)),)


DEFINITIONS: Table = {
    "clause": {
        "<units> $is [each|all|both] [$a|our] [new]"
        " ($stat|currencies|stats|attributes|resources|assets)"
        " [of ($players|$any $player|the game)|[that|which] ($any $player|$players) [$may] $has"
        "|(held|owned) by $players] [<features>]": existing,
        "there ($is|exist~) $a [new] ($stat|unit of (currency|account)) [$called] [the] <units>"
        " [<features>]|let there be [$a [new] $stat $called] <units> [<features>]"
        "|([let 's] (create|add|introduce)|let 's have) $a [new] $stat [$called] <units>"
        " [<features>]": existing,
        "(our|the [game 's] [official|local|national]) (money|[unit of] currency) [of the game] $is"
        " [$called] [the] <units>": existing,
        "there $is (one|a single|(exactly|only) one|an (item|object) $called the) <counted> [whose <title>"
        " <features>]": lambda unit, name, features: (
            UnitFact("exists", unit, None if name else Formula("@bare")),
            *((Subject(GAME, of_unit(name, features)),) if name else ()),
        ),
        "the <title> $is $a number [of <counted>] <features> [(which|that) <who> <$losing>"
        " <reason>]": lambda name, unit, features, who, _, occasion: (
            Subject(GAME, of_unit(name, features)),
            *(
                (
                    When(
                        occasion,
                        (
                            Subject(
                                AUTHOR if mentions(who, "proponent") else who,
                                (Shift("lose", balance(name, GAME.term), unit or IT),),
                            ),
                        ),
                    ),
                )
                if who
                else ()
            ),
        ),
        "?<counted> <features>": lambda unit, features: (Subject(PLAYERS, of_unit(unit, features)),),
        "[the] (max|maximum|most|highest [possible]) [number of] <unit> [$any $player $may $has] $is"
        " <number>": lambda unit, most: (UnitFact("cap", unit, most),),
        "negative <unit> $is (allowed|permitted|possible|fine)": lambda unit: (UnitFact("negative", unit),),
        "?(<whose>|the) <title> $is [equal to] <amount>": lambda _, name, amount: (
            UnitFact("means", name, amount),
        ),
        "<proper> ($is [the]|hold~ the (office|post) of) <storename>"
        " [of <proper2>]": lambda name, office, _: _appointed(name, office),
        "<colour> [day] $is <calendar>": lambda name, occasion: (Do(term("@names", name, occasion, None)),),
        "<stretch> $is [$a|the] <theme>": lambda facts, theme: (
            (Do(term("@names", theme, occasion, None)),)
            if "dates" in dict(facts) and (occasion := schedule(facts))
            else None
        ),
        "<colour> [day] ($is|fall~ on) [on] <weekdays>"
        "|<weekdays> $is [$a|the] (<theme>|day of <colour>)": lambda name, days, theme: (
            Do(term("@names", name or theme, weekly(days), weekday_is(days))),
        ),
        "$a <word> $player $is (one|$a $player) <relative>"
        "|$any $player <relative> $is (called|known as|said to be|considered)"
        " [$a] <word>": lambda word, test: (UnitFact("means", Unit(f"is {word}"), test),),
        "?($anyone <relative>|whoever <trait>|the $player <relative>) $is"
        " [$a|in|the] <word>": lambda a, b, word: (UnitFact("means", Unit(f"is {word}"), a or b),),
        "?$any $player $is [$a|in] <word> (if|while|when) <test>": lambda word, test: (
            UnitFact("means", Unit(f"is {word}"), test),
        ),
        "<aproposal> $is (called|known as|$a) [$a] <word> [$proposal]"
        "|<aproposal> $is <proper>": lambda which, word, name: (
            (UnitFact("means", Unit(f"is {word or name.lower()}"), which.test),)
            if which.test and which.term.form == "nobody"
            else None
        ),
        "there $is $a (office|post) of <storename> [which $is] (held|filled) [initially] by <proper>"
        "|the <storename> $is <proper>|the (office|post) of <storename>"
        " ($is (created|established)|exist~) and (<proper> [$will] (hold~|fill~) it"
        "|$is (held|filled) by <proper>)": lambda office, name: _appointed(name, office),
        "there $is $a <title> <features>": lambda name, features: (
            (Subject(GAME, of_unit(name, features)),) if name.word.split()[-1].lower() not in STORES else None
        ),
        "there $is $a (shared|global|public|communal|single) $stat $called"
        " [the] <title> <features>": lambda name, features: (Subject(GAME, of_unit(name, features)),),
        "<units> $is $a [fixed|liquid] $stat of which <who> [initially] <deed>"
        "|<units> $is $a [fixed|liquid] $stat of which <who> [initially]"
        " $has none": lambda units, who, steps: existing(units) + ((Subject(who, steps),) if steps else ()),
        "<units> $is [$a] <sorted> $stat [of ($any $player|$players)]"
        " [<features>]": lambda units, sort, features: existing(units, joined(sort, features)),
        "<proper> hold~ the (office|post) of <storename> and <proper2>"
        " that of <storename2>": lambda a, first, b, second: _appointed(a, first) + _appointed(b, second),
        "<units> $is $a (measure|mark|record|sign|gauge) of <excuse>"
        " [<features>]": lambda units, _, features: existing(units, features),
        "no <unit> $may (exceed|(be|go|rise) (above|over|$more than)) <number>": lambda unit, most: (
            UnitFact("cap", unit, most),
        ),
        "<clause> but <unit> $maynot": lambda steps, unit: (
            (*steps, UnitFact("floor", unit, ZERO))
            if any(getattr(part, "sort", "") == "negative" for part in walk(steps))
            else None
        ),
    },
    "sorted": {
        "natural|integer|numeric|secured|fixed|liquid|public|new|$player": (Aside(),),
        "non-negative|nonnegative": (UnitFact("floor", OWN, ZERO),),
        "<sorted> <sorted2>": joined,
    },
}
