"""The part of a transfer that never arrives."""

from nomicbot.drafting.meaning import (
    AMOUNT,
    TARGET,
    Aside,
    Formula,
    Occasion,
    Shift,
    Steps,
    Subject,
    Unit,
    When,
    Who,
    rounded,
    term,
    times,
)
from nomicbot.drafting.parser import Table, same


def _cut(part: Formula, taker: Who | None = None) -> Steps:
    """The recipient loses this much of what was sent."""
    return (Subject(TARGET, (Shift("lose", part, Unit("<"), taker),)),)


def _of_a_transfer(steps: Steps) -> Steps:
    return (When(Occasion("recalled", "transfer", theirs=True), steps),)


def _all_but(part: Formula) -> Steps:
    return _cut(term("@amount minus {0}", part))


def _share_sent(share: Formula, rounding: Formula | None) -> Formula:
    return rounded(times(share, AMOUNT), rounding)


def _in_every(many: Formula, lot: Formula, rounding: Formula | None) -> Formula | None:
    """One in every five is one for each full five."""
    whole = term("(@amount divided by {0} rounded down)", lot)
    return times(many, whole) if not rounding or "down" in rounding.form else None


def _withheld(part: Formula, fate: Who | bool, rounding: Formula | None) -> Steps:
    return _of_a_transfer(_cut(rounded(part, rounding), fate if isinstance(fate, Who) else None))


CUTS: Table = {
    "shipment": {
        "(every|each|any|the|a) [such] ($sending|shipment|consignment|wire|cargo|remittance|total|<counted>)"
        " [[that $is] <word>]|(what|whatever|anything|everything) ($is|they|the (sender|giver)) <word>"
        "|what $recipient $gain|it|them|that": lambda *_: True,
    },
    # So much of what is sent.
    "portion": {
        "<share> [of <shipment>] [<rounding>]": lambda share, _, rounding: _share_sent(share, rounding),
        "<number> [<counted>] (of|from|out of|in) <shipment>": lambda number, *_: number,
        "<number> [<counted>] (in|out of|of|for) (every|each) [full] <number2> [<counted2>] [<word>]"
        " [<rounding>]": lambda many, _, lot, __, ___, rounding: _in_every(many, lot, rounding),
    },
    "withholding": {
        "($gone|$gets (withheld|taken|kept|deducted|retained|skimmed [off]|lost|drunk|stolen|spilled"
        "|spilt|wasted)|spill~) [as [$a] $fee|(by|in|as|to|on|at) <colour>]"
        " [and ($gone|destroyed|lost|burned)]|go~ to the <word> and $gone"
        "|$gets lost (in transit|on the way)": lambda *_: True,
        "(go~|$gets (paid|diverted|given)) (to|into) <one>": same,
        "$gets (withheld|kept|retained|taken) by <store> [as [$a] $fee]": same,
    },
    "arrival": {
        "[only] $gain [only] <portion>": _all_but,
        "$gain <number> [<counted>] (fewer|less) [than ($is|they|themselves) <word>]"
        "|$gain <number> (fewer|less) <counted> [than ($is|they) <word>]": lambda number, *_: _cut(number),
    },
    "effect": {"who <arrival>": same},
    "clause": {
        "<portion> <withholding> [<rounding>]": _withheld,
        "$a [<word>] $fee of <portion> $gets (deducted|taken|withheld) from <shipment>": lambda _, part, __: (
            _withheld(part, True, None)
        ),
        "([the] <colour> [office]|<store>) (retain~|keep~|take~|withhold~|skim~|eat~|steal~|seize~"
        "|drink~) <portion> [as <colour2>]"
        " [(and (those|these|they|it)|which) [<counted>] $gone]": lambda _, store, part, *__: _withheld(
            part, store or True, None
        ),
        "<one> [as <colour>] ($gain|keep~|take~) <portion>": lambda who, _, part: (
            _withheld(part, who, None) if who.term.form in ("@player", "@store") else None
        ),
        "$recipient <arrival>": _of_a_transfer,
        "only <portion> (arrive~|get~ (through|there)|(reach~|go~ to|$gets (credited|delivered) to)"
        " (them|$recipient))"
        " [<rounding>]": lambda part, rounding: _of_a_transfer(_all_but(rounded(part, rounding))),
        "$recipient $gain (the (rest|remainder|balance)|what $is left)"
        "|the (void|bank|house|game|post office) (eat~|keep~|take~|get~) the (rest|remainder)"
        "|the (rest|remainder) (<withholding>|arrive~ [safely]|get~ through"
        "|go~ to the recipient)": lambda fate: (
            (Aside(r"\(amount minus |take .* from target"),) if fate in (None, True, TARGET) else None
        ),
        "the (sender|giver|payer) (lose~|pay~|$gets charged) (the amount [sent]|all of it)": (
            Aside("transfer "),
        ),
    },
}
