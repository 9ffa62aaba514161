"""Fees for the game's own moves that must be paid first, and deposits that come back."""

from dataclasses import replace

from nomicbot.drafting.grammar.occasions import meeting
from nomicbot.drafting.grammar.procedure.bans import MADE
from nomicbot.drafting.grammar.steps import changes
from nomicbot.drafting.meaning import (
    STRICT,
    STRICTLY,
    Aside,
    Do,
    Formula,
    Occasion,
    Steps,
    Sum,
    When,
    Who,
    mentions,
    walk,
)
from nomicbot.drafting.parser import Table

_REFUND = (Do(Formula("@refund")),)


def _dues(move: Occasion, values: tuple[Sum, ...], payee: Who | None) -> Steps | None:
    if payee and payee.many:
        return None
    return (When(replace(move, theirs=True), (STRICT, *changes("pay", values, payee))),)


DEPOSITS: Table = {
    "deposit": {
        "(the|this|that|their) ($fee|costs)|(the|these|those) [<number>] <counted>|it|they|them|which": (
            lambda *_: True
        )
    },
    "payer": {"they|them|that $player|(its|the) ($author|caller|plaintiff)": True},
    "refund": {
        "<deposit> $gets (refunded|returned|repaid|paid back|given back) [to <payer>]"
        "|<deposit> (come~|<payer> get~) back|<payer>"
        " (get~ <deposit> back|$gets refunded [<deposit>])": lambda *_: True
    },
    "forfeit": {
        "[<deposit>] [$is] (lost|forfeited|forfeit|kept [by the (bank|house)]|not)"
        "|[they] (forfeit~|lose~) it": lambda _: True
    },
    "happening": {
        "(each|every|$a|the) [one|single] [permitted|allowed] revision [of $any $proposal]": Occasion(
            "revised", theirs=True
        )
    },
    "clause": {
        "<sums> $gets (levied|charged|due|payable) (on|for) $any $proposal [(at|on) submission]": (
            lambda values: (When(MADE, changes("pay", values)),)
        ),
        "[merely] (making|submitting|drafting|writing) ($a $proposal|the $proposal|one)"
        " (remain~ free|$is free|cost~ nothing)": (Aside("(?s)^(?!.*proposal is made)"),),
        "<refund> [<reason>]": lambda _, occasion: (When(occasion, _REFUND),) if occasion else _REFUND,
        "<refund> <counting> if (it|$the $proposal) <fate>"
        "|<refund> if (it|$the $proposal) <fate> <counting>": lambda _, __, fate: (
            When(meeting(fate), _REFUND),
        ),
        "to <ownmove> $any $player (must|have~ to|need~ to) ($pay|deposit|post) <sums>"
        " [which $is deducted] [to <one>] [and $maynot ($submit it|do so) otherwise]": _dues,
        "they $maynot <doing> (otherwise|without (it|them|paying|doing so))|it $maynot be (made|submitted"
        "|called) (otherwise|without (it|them|paying))": lambda _: STRICTLY,
        "($any $proposal|$proposals) (need~|require~) $a <number> <counted> deposit": lambda many, unit: (
            _dues(MADE, (Sum(many, unit),), None)
        ),
    },
    "permission": {
        "$maynot (<ownmove>|do (so|it|either)) (otherwise|without the <counted> [for it]|if they"
        " (have~ not|do~ not have|lack~) (the (money|funds|<counted>)|them|it))": lambda *_: STRICTLY,
    },
    "statement": {
        "<statement> (and|but) (<forfeit> (otherwise|if (it $fails|not|it (do~|$is) not))"
        "|[$is] otherwise <forfeit>)": lambda steps, _: steps if mentions(steps, "@refund") else None,
        "(they|$any $player) $may <ownmove> but (it|this|doing so) <causings>": lambda move, steps: (
            When(move, steps),
        ),
        "<statement> or [else] they $maynot <doing>": lambda steps, _: (
            steps + STRICTLY if any(getattr(part, "how", "") == "pay" for part in walk(steps)) else None
        ),
    },
}
