"""What something does to a player: "voting earns them 1 point", "which adds 2 to their Heat"."""

import re
from dataclasses import replace

from nomicbot.drafting.grammar.occasions import LAST_MOVE
from nomicbot.drafting.grammar.steps import (
    HALF,
    OWN,
    as_far_as_it_goes,
    by_size,
    changes,
    conditional,
    elided,
    instead,
    into_stock,
    joined,
    limited,
    of_stock,
    scaled,
    stopped,
    timed,
)
from nomicbot.drafting.meaning import (
    ACTOR,
    PLAYERS,
    STRICT,
    TARGET,
    THEY,
    WIN,
    ZERO,
    Do,
    Formula,
    Occasion,
    Price,
    Shift,
    Steps,
    Subject,
    Sum,
    When,
    Who,
    walk,
)
from nomicbot.drafting.parser import Table, same

_PAYER = ("@them", "@they", "@actor", "@role")


def _for(who: Who | None, steps: Steps) -> Steps:
    """With nobody named, they are for whoever brought it about."""
    if who and who.term.form == "@them":
        return (Subject(Who(Formula("@either")), steps),)
    return steps if not who or who == THEY else (Subject(who, steps),)


def _costs(who: Who | None, values: tuple[Sum, ...]) -> Steps:
    if not who or (who.term.form in _PAYER and not who.test):
        return tuple(map(Price, values))
    return (Subject(who, changes("lose", values)),)


def _moved(values: tuple[Sum, ...], source: Who | None, who: Who | None) -> Steps | None:
    """ "From them to the target" is from the mover, and "from the target to them" to the mover."""
    source = source or next(
        (Who(p.parts[0]) for p in walk(values) if isinstance(p, Formula) and p.form in ("@balance", "@from")),
        None,
    )
    if not source:
        return None
    if source.term.form == "@they" and who and who.term.form in ("@actor", "@role"):
        source = TARGET
    if source.term.form == "@them" and who and who.term.form in ("@target", "@that"):
        source = ACTOR
    if who and who.term.form == "@them":
        who = TARGET if source.term.form in ("@actor", "@they") else THEY
    return (Subject(who or THEY, changes("gain", values, source)),)


def _caused(occasion: Occasion, steps: Steps) -> Steps:
    return (When(occasion, steps),)


CAUSES: Table = {
    "beneficiary": {
        "<who>": lambda who: who if who != PLAYERS else None,
        "$a $player": THEY,
        "(each|every) $player|everyone|all $players": PLAYERS,
        "(its|their) (owner|holder)": THEY,
    },
    # What a player or anything else may do to a holding.
    "adjusting": {
        "(add~|credit~) <sum> (to|onto) <stock>": lambda value, stock: into_stock("gain", value, stock),
        "$drains <sum> (from|off) <stock>": lambda value, stock: into_stock("lose", value, stock),
        "$raise <stock> by <size>": lambda stock, size: of_stock(stock, by_size("gain", size)),
        "$lower <stock> by <size>": lambda stock, size: of_stock(stock, by_size("lose", size)),
        "(set~|reset~|reduce~|return~|restore~|refill~|top~ up|raise~|bring~) <stock> [back] to <amount>"
        " [<counted>]": lambda stock, amount, _: of_stock(stock, (Shift("set", amount, OWN),)),
        "(wipe~|clear~|zero~|reset~|empty~|erase~|destroy~) [all [of]] <stock>": lambda stock: of_stock(
            stock, (Shift("set", ZERO, OWN),)
        ),
        "double~ <stock>": lambda stock: of_stock(stock, scaled(Formula("2"), None)),
        "halve~ <stock> [<rounding>]": lambda stock, rounding: of_stock(stock, scaled(HALF, rounding)),
        "(move~|transfer~|shift~|pass~) <sums> from <one> to <one2>": _moved,
        "(move~|transfer~) <sums> to <one>": lambda values, who: _moved(values, None, who),
        "add~ <sum> to <stock> and <sum2> to <stock2>": lambda a, first, b, second: (
            one + two
            if (one := into_stock("gain", a, first)) and (two := into_stock("gain", b, second))
            else None
        ),
        "$raise <stock> and <stock2> by <size>": lambda a, b, size: (
            of_stock(a, by_size("gain", size)) + of_stock(b, by_size("gain", size))
        ),
    },
    "causing": {
        "<adjusting>": same,
        "$yields [<beneficiary> [to]] <sums>|$yields <sums> (to|for|on) <beneficiary>"
        "|(add~|credit~) <sums> to <beneficiary>": lambda who, values: _for(who, changes("gain", values)),
        "(require~|need~) <sums> [<surcharge>]": lambda values, _: (STRICT, *map(Price, values)),
        "(cost~|takes|carry~|incur~|attract~|$is subject to|use~ up|use~|consume~|burn~"
        "|expend~|$is billed at|$is priced at|set~ <one> back) [<beneficiary>] <sums> [each time]"
        " [<surcharge>]": lambda one, who, values, _: _costs(one or who, values),
        "lose~ <beneficiary> <sums>|$drains <sums> (from|off|out of) <beneficiary>": lambda who, values: _for(
            who, changes("lose", values)
        ),
        "cost~ [<beneficiary>] <sums> <shortfall>": lambda who, values, _: _for(
            who, tuple(Shift("lose", v.amount, v.unit, limit=ZERO) for v in values)
        ),
        "cost~ [<beneficiary>] <sums> <overdraft>": lambda who, values, _: _for(who, changes("lose", values)),
        "(make~|cause~|force~) <who> [to] <deed>": lambda who, steps: (Subject(who, steps),),
        "win~ [them|themselves|the $player|that $player] the game": (WIN,),
        "<causing> <proviso>": conditional,
        "<causing> (or|but|,) <elided>": elided,
        "$yields [them|themselves] (nothing|no <counted>)|do~ not count [for this]|$is (free|exempt)"
        "|cost~ nothing|(carry~|incur~|bring~|attract~) no ($fee|$bonus)": lambda _: instead(
            (Do(Formula("@exempt")),)
        ),
        "cost~ [<beneficiary>] <sums> [which] (go~|$gets (paid|put|added))"
        " (to|into|in) <store>": lambda _, values, store: changes("pay", values, store),
        "take~ (<sums> away|away <sums>) [again]": lambda values: changes("lose", values),
        "<causing> <stop>": stopped,
        "<causing> [but] $atleast <number> [<counted>]": lambda steps, least, _: limited(
            steps, "lose", least
        ),
        "<causing> [but] $atmost <number> [<counted>]": lambda steps, most, _: limited(steps, "gain", most),
        "<causing> (and|,) <sums> (to|for) <many>": lambda steps, values, who: (
            (*steps, Subject(who, changes("gain", values)))
            if {part.how for part in walk(steps) if isinstance(part, Shift)} == {"gain"}
            else None
        ),
        "?<causing> <counting>": lambda steps, _: timed(steps, Occasion("decided")),
        "$is (impossible|not (possible|allowed)) (without (one|it|them)"
        "|for $any $player $who $has (none|too few))": (STRICT,),
        "<causing> which (they|the ($author|payer|sender|caller)) must be able to"
        " (afford|pay|cover)": lambda steps: (
            STRICT,
            *steps,
        ),
        "<causing> <shortfall>": lambda steps, _: (
            (replace(steps[0], steps=short),)
            if isinstance(steps[0], Subject)
            and not steps[1:]
            and (short := as_far_as_it_goes(steps[0].steps))
            else None
        ),
    },
    "causings": {"[$will] <causing>": same, "<causings> (and|but|,) <causing>": joined},
    "surcharge": {
        "[which $is] (paid|payable|borne|charged|deducted|taken) (by|to|from) the"
        " (sender|giver|payer)|to the sender|[which $is] (paid|payable) to the bank": True,
        "(on top|in addition) [(of|to) (the [<word>] (amount|sum) [<word2>|being <word2>]|that|(what"
        "|whatever) (is|they) <word2>|the (transfer|gift|payment))]|extra|more": lambda *_: True,
        "which $is (deducted|destroyed) [from their $purse]": True,
        "[which $is|to be] (paid|payable|deducted|charged|due|taken|collected)"
        " (up front|in advance|(at|on) [the] [(time|moment) of]"
        " (submission|proposing|posting|filing|calling|purchase)"
        "|when (it $is (made|submitted|proposed|posted|called)|they ($submit [it]|do [so])))": True,
        "<surcharge> [and] <surcharge2>": lambda *_: True,
        "??which they must be able to (afford|pay|cover)": True,
    },
    "cause": {
        "[the act of] <doing>": same,
        "<happening>": same,
        "(the $author 's|their) vote [on their $proposal]": Occasion(
            "vote", test=Formula("@they is the proponent of @proposal"), theirs=True
        ),
        "$this|the (process|deed|act|attempt|spell|operation)": LAST_MOVE,
        "?(each|every|any|$a|the) [such] <word>": lambda noun: Occasion("recalled", noun, theirs=True),
    },
    "clause": {
        "<cause> <causings>": _caused,
        "it <causings> to <doing>": lambda steps, occasion: _caused(occasion, steps),
        "<happening> <causings> to $submit": lambda occasion, steps: (
            _caused(occasion, steps) if occasion.kind == "made" else None
        ),
        "??(it|this|that|<store>|<colour>) <causings>": lambda store, words, steps: (
            steps
            if not (store or re.match(r"\w+ing\b", words or ""))
            and all(isinstance(step, Subject) for step in steps)
            else None
        ),
        "?<causings>": lambda steps: steps if all(isinstance(step, Subject) for step in steps) else None,
        "<cause> (and|or) <cause2> (each|both) <causings>": lambda a, b, steps: (
            _caused(a, steps) + _caused(b, steps)
        ),
    },
}
