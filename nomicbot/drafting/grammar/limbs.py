"""Deeds with their tests and occasions, one after another."""

import re
from dataclasses import replace

from nomicbot.drafting.grammar.steps import (
    changes,
    conditional,
    elided,
    instead,
    joined,
    limited,
    quietly,
    stopped,
    timed,
)
from nomicbot.drafting.meaning import (
    AMOUNT,
    FINISH,
    IT,
    NEWCOMERS,
    ONCE_A_PROPOSAL,
    ONE,
    WIN,
    Aside,
    Do,
    If,
    Ration,
    Shift,
    Steps,
    Subject,
    Sum,
    UnitFact,
    When,
    constant,
    rewrite,
    term,
)
from nomicbot.drafting.parser import Table, same
from nomicbot.drafting.words.lexicon import CLOSED


def _rationed(steps: Steps, often: Steps) -> Steps | None:
    last = steps[-1]
    if isinstance(last, When):
        return None if last.allowed else (*steps[:-1], replace(last, steps=often + last.steps))
    return often + steps


def _thereafter(steps: Steps, values: tuple[Sum, ...]) -> Steps | None:
    """One sum for the first time, and another for each later one."""
    match steps:
        case (When(first, (Shift("gain"),)) as once,) if first.first:
            return (once, Do(term("@thereafter", changes("gain", values))))
    return None


LIMBS: Table = {
    "limb": {
        "[each|all] [$will|do|does] [each] <deed>": same,
        "?both [$will] <deed>": same,
        "[$will] <permission>": same,
        "<limb> [payable] <reason>": timed,
        "<limb> <reason> (or|and) <reason2> [whichever is later]": lambda steps, a, b: (
            joined(timed(steps, a), timed(steps, b)) or None
        ),
        "<limb> <proviso>": conditional,
        "<limb> [but] $atmost <number> [<counted>]": lambda steps, most, _: (
            (replace(steps[0], steps=inside),)
            if len(steps) == 1
            and isinstance(steps[0], When)
            and steps[0].occasion.kind == "calendar"
            and constant(getattr(steps[0].steps[-1], "amount", AMOUNT))
            and (inside := limited(steps[0].steps, "gain", most))
            else None
        ),
        "<limb> (<$plus>|,) <elided>": lambda steps, plus, more: (
            elided(steps, more, also=bool(plus)) if isinstance(steps[-1], If | When) else None
        ),
        "<limb> (or|but) <elided>": lambda steps, more: elided(steps, more),
        "<limb> [but] ($atmost|$nomore) <number> [<counted>] <per>"
        " [$thisway]": lambda steps, most, unit, since: (
            (replace(steps[0], steps=(*steps[0].steps, Do(term("@allowance", most, unit or IT, since)))),)
            if len(steps) == 1 and isinstance(steps[0], When) and not steps[0].allowed
            else None
        ),
        "<limb> <often>": lambda steps, often: _rationed(steps, quietly(often)),
        "?<mood> (and|,) <limb>": lambda _, steps: steps,
        "??[have~] <antic> and <limb>": lambda _, steps: steps,
        "<limb> unless they have <word> (it|one|[$a] <counted>)"
        " [$thisway] <within>": lambda steps, _, __, since: _rationed(
            steps, (Ration(ONE, since, quiet=True),)
        ),
        "<limb> (or|but) (if <test>|when <test>) [they] <deed> [instead]"
        "|<limb> or [else] <deed> [instead] (if|when) <test>": lambda steps, test, other: (
            (If(rewrite(test, lambda part: steps[0].unit if part == IT else part), other, steps),)
            if all(isinstance(step, Shift) for step in steps)
            else None
        ),
        "(on|by|in) (doing so|so doing) <limb>": same,
        "??<limb> , for <colour>": lambda steps, _: (
            steps if isinstance(steps[-1], When) and steps[-1].occasion.kind != "calendar" else None
        ),
        "?<limb> <stop>": stopped,
        "<limb> [but] [$nomore] once (per|for each|on each) $proposal": lambda steps: _rationed(
            steps, (ONCE_A_PROPOSAL,)
        ),
        "<limb> (and|but|,) <sums> (for (each|every)"
        " ((one|time) (after that|thereafter)|(later|subsequent) one)"
        "|[(each|every) time] (after that|thereafter))": _thereafter,
        "??[$will|$gets] <enacting> <limb>": lambda _, steps: steps,
        "<limb> (handed out|paid out|paid|awarded|credited) <occasion>": timed,
        "<calendar> <deed>": lambda occasion, steps: timed(steps, occasion),
        "?<limb> (in|by) doing [so]": same,
    },
    # "...gains 5 points if it passes, and 2 if it fails."
    "elided": {
        "<sums> <reason>": lambda values, occasion: (values, occasion, "and"),
        "<sums> <proviso>": lambda values, test: (values, test, "if"),
        "<sums> otherwise|otherwise <sums>": lambda values: (values, None, "otherwise"),
    },
    "deeds": {
        "<limb>": same,
        "<deeds> ($and|,) <limb>": joined,
        "<deeds> [and|but] (otherwise|or else|else) <limb>": lambda steps, more: joined(
            steps, (If(None, more),)
        ),
        "<deeds> instead": lambda steps: instead(steps),
        "instead <limb>": lambda steps: instead(steps),
        "<deeds> (and|or|but) <limb> (otherwise|if not|if it ($is|do~) not)": lambda steps, more: (
            joined(steps, (If(None, more),)) if isinstance(steps[-1], If) else None
        ),
        "<deeds> instead of the <counted>": lambda steps, _: instead(steps),
    },
    # What a rule says of a player besides: "is disgraced", "has found the Grail".
    "mood": {
        "(be~|have~|be~ (deemed|said) to have|got) <colour>": same,
        "$is (crowned|victorious)": lambda: "crowned",
        "?<colour>": lambda words: (
            words
            if re.match(r"\w{2,}[^s]s\b", words)
            and words.split()[0] not in CLOSED
            and not re.match(r"\w+ (?:is|are|has|have|being|having)\b", words)
            else None
        ),
        "$gets (named|dubbed|proclaimed) [the] <storename> [of the $period]": lambda name: (
            name if name.lower() not in ("winner", "victor", "champion") else None
        ),
        "die~|pass~ out|collapse~|faint~|go~ (bankrupt|bust|broke)": lambda: "dies",
        "(become~|turn~|grow~|fall~|feel~) <unnamed>": lambda words: None if " " in words else words,
    },
    "clause": {
        "<who> <deeds>": lambda who, steps: (Subject(who, steps),),
        "the game ($ends|$is over)": (FINISH,),
        "the winner $is <who>": lambda who: (Subject(who, (WIN,)),),
        "(the game|play) (carry~ on|continue~|go~ on|do~ not end)": (Aside(),),
        "(all|the) $players $is [$called] [$a] $players|$any $player $is [$called] $a $player"
        "|$any $player $is $players": (Aside(),),
        "<many> only $gain <sums>": lambda who, values: (
            (Subject(who, changes("gain", values)),) if who == NEWCOMERS else None
        ),
        "let <who> <deeds>": lambda who, steps: (Subject(who, steps),),
        "<many> only (start~|begin~) with <sums>": lambda who, values: (
            (Subject(who, tuple(UnitFact("start", each.unit, each.amount) for each in values)),)
            if who == NEWCOMERS
            else None
        ),
    },
}
