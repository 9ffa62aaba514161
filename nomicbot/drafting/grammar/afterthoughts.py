"""Sentences that bound or round the change just made: "Fractions are dropped", "Never below zero"."""

from nomicbot.drafting.grammar.steps import instead, quietly
from nomicbot.drafting.meaning import IT, THEY, ZERO, Do, Formula, Subject, term
from nomicbot.drafting.parser import Table, same

AFTERTHOUGHTS: Table = {
    "clause": {
        "(no|$a) [single|one] [<word>] ($fee|$bonus|loss|gain) ((may|can|shall|will) (exceed|be more than)"
        "|$maynot exceed|$is capped at|$is never more than|never exceed~) <number> [<counted>]|(the"
        "|this) [<word>] ($fee|$bonus|loss|gain|interest|amount) ($maynot (exceed|be more than)"
        "|$is capped at|$is (never|not) more than|never exceed~"
        "|$is at most) <number> [<counted>] [per $player]"
        "|($any $player|they|the $author) $maynot ($gain|lose|pay) more than <number> [<counted>] ($thisway"
        " [at a time]|at a time|(from|for|per|on) [$a single|any one|one|$a] ($proposal|payment|vote)"
        " [$thisway])": lambda _, most, unit: (
            Do(term("@clamp", term("the smallest of [{0}, @x]", most), unit)),
        ),
        "(the|this|$any $player 's) [<word>] (pay|$fee|$bonus|loss|gain|interest|amount)"
        " [for (one|$a) $proposal] ($maynot be less than|$is (never|not) less than|$is at least)"
        " <number> [<counted>]|the minimum [<word>] $is <number> [<counted>]": lambda _, least, unit: (
            Do(term("@clamp", term("the largest of [{0}, @x]", least), unit)),
        ),
        "[all|any] (fractions|fraction) [of $a <counted>] $is"
        " (rounded down|dropped|discarded|ignored|lost|disregarded)"
        "|round~ [the (result|amount|loss|number) [lost|taken|destroyed|thrown out]] down"
        "|((the|this|each) <word>|this|it|the (result|amount|total|loss)) $is rounded down"
        " [to <whole>]": lambda *_: (Do(term("@clamp", Formula("@x rounded down"))),),
        "[all|any] fractions $is rounded up|round~ [the (result|amount|loss|number) [lost|taken|destroyed"
        "|thrown out]] up"
        "|((the|this) <word>|this|it|the (result|amount|total|loss)) $is"
        " rounded up [to <whole>]": lambda *_: (Do(term("@clamp", Formula("@x rounded up"))),),
        "(they|$any $player) [$may] [only] $gain ([<counted>|this [$bonus]|it] $thisway|this [$bonus])"
        " <often>|(this [$bonus]|the $bonus) [$may] [only] (happen~|apply~|$gets (paid|awarded|earned"
        "|given)) <often>": lambda _, often: quietly(often),
        "(($any $player|they) ($maynot $gain more than|$may [only] $gain $nomore|$may only $gain)"
        "|$nobody $gain more than) <number> [<counted>]"
        " (($thisway|(of|in) interest) <per>|<per> $thisway)": lambda most, unit, since: (
            Do(term("@allowance", most, unit or IT, since)),
        ),
        "(max|maximum|at most|no more than|limit|up to|capped at) <number> <counted> (per $player|each)"
        " [per <word>|$a <word>|<per>|(per|each|a) <$weekday>]": lambda most, unit, *_: (
            Do(term("@clamp", term("the smallest of [{0}, @x]", most), unit)),
        ),
        "(their|(its|the) $author 's) score (do~ not change|$is unchanged|stay~ the same)"
        "|nothing (happen~|$gets (lost|gained|paid|taken|awarded|received))": (
            Subject(THEY, instead((Do(Formula("@exempt")),))),
        ),
        "(the (result|amount|total|figure)|this|it) $is (rounded|rounded off) to <whole>": lambda _: (
            Do(term("@clamp", Formula("@x rounded"))),
        ),
        "(the ($fee|money|proceeds|<counted>)|(these|those) <counted>) (go~|$gets (paid|added)) (to|into)"
        " <store>": lambda unit, store: (Do(term("@payee", unit, store)),),
        "<denied>": lambda stop: (Do(term("@bounded", *stop)),),
    },
    "going": {
        "[be~] (go~|fall~|drop~|sink~|dip~|rise~|(take~|bring~|push~|put~|drop~|reduce~|raise~"
        "|send~) [them|themselves|it|anyone|$a $player|$a $purse|<stock>]) [down|up]": lambda _: True,
    },
    "denied": {
        "[it|this|that|they|<stock>|(this|such) <word>] ($maynot|[$is|do~] (not|never)|without)"
        " [so (as|much as|many as|far as) to|enough to] [<going>|to] <past>|nobody <going> <past>"
        "|$a $purse $maynot be (taken|reduced|brought) <past> $thisway": lambda *said: said[-1],
    },
    "past": {
        "(below|under|(lower|less|fewer) than) <number> [<counted>]|negative"
        "|into (debt|the red|the negatives)": lambda least, _: (
            "lose",
            least or ZERO,
        ),
        "(above|over|past|beyond|exceeding|higher than) <number> [<counted>]": lambda most, _: ("gain", most),
    },
    "stop": {
        "[but|though|although|and] <denied>": same,
        "[but] ([down] to $a (minimum|min|floor) of|down to|stopping at|minimum|min"
        "|to no (less|lower|fewer) than|[though] never so (much|many|far) as to leave them with"
        " $less than) (<number> [<counted>]|none)": lambda least, _: (
            "lose",
            least or ZERO,
        ),
        "[but] [up] to $a (maximum|max|limit|cap) of <number> [<counted>]"
        " [per $player|each]": lambda most, _: (
            "gain",
            most,
        ),
        "or to <number> if that $is $a smaller (rise|gain|increase)"
        "|or (as many as|however many) (will|would) (bring|take) (them|themselves) [up] to <number>"
        " <fewer>": lambda most, _: (
            "gain",
            most,
        ),
    },
}
