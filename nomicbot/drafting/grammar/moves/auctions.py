"""Open auctions: each bid must beat the last, and at a set time the highest bidder pays."""

from dataclasses import replace

from nomicbot.drafting.grammar.moves.actions import SLOT, Actions, Lot, act
from nomicbot.drafting.meaning import (
    ACTOR,
    AMOUNT,
    ONE,
    ZERO,
    Aside,
    Do,
    Formula,
    Require,
    Shift,
    Steps,
    Subject,
    Unit,
    Who,
    balance,
    narrowed,
    needing,
    term,
)
from nomicbot.drafting.parser import Table

BID_UNIT = Unit("$")  # Whatever the bids are made in.
_HIGH_BID = needing(
    Formula("the high-bid of the game"),
    "attribute high-bid of the game starting at 0.",
    "attribute high-bidder of the game.",
)
_BIDDER = Who(Formula("the high-bidder of the game"))
_RECORD = ("set the high-bid of the game to {0}", "set the high-bidder of the game to {0}")
_OF_AN_AUCTION = (Aside("set the high-bid of the game to 0"),)


def _standing(bid: Formula, bidder: Formula) -> Steps:
    return tuple(Do(term(form, value)) for form, value in zip(_RECORD, (bid, bidder), strict=True))


def _bidding(goods: Lot, rising: bool) -> Actions | None:
    """Without a word on which bid prevails, equal ones would be in doubt."""
    if goods[0].amount != AMOUNT or not rising:
        return None
    money = goods[0].unit
    return act(
        f"bid {SLOT} [{money.word}] [(for|on) [the|a] <prize:words>]",
        goods[2],
        (
            Do(term("@money", money)),
            Require(term("@amount is more than {0}", _HIGH_BID)),
            Require(term("@amount is at most {0}", balance(money))),
        ),
        _standing(AMOUNT, ACTOR.term),
    )


def _knocked_down(prize: Unit) -> Steps:
    sale = (Shift("pay", _HIGH_BID, BID_UNIT), Shift("gain", ONE, replace(prize, single=True, sole=False)))
    won = Subject(narrowed(_BIDDER, Formula("@they is in players")), sale)
    return (won, *_standing(ZERO, Formula("nothing")))


AUCTIONS: Table = {
    "bids": {
        "(the [current] (highest|top|high|standing|leading|last|previous)"
        "|(any|every|all) [earlier|previous|other|standing]) (bid|bids) [so far|standing|made]"
        " [(that|this) <$period>|in (that|the) auction]": lambda _: True,
    },
    # Whether a condition on a bid is that it be the highest.
    "bidding": {
        "[$if|but|and] [which|that] [it|the bid|each bid|each] [must|have~ to]"
        " (beat~|exceed~|top~|[be~] $more than) (<bids>|the last|the one before)": lambda _: (True,),
        "[$if|but|which|and] [it] [must] [be~] (no|not) $more than"
        " ((they|the bidder) $has|the bidder 's $purse)|[that|$if] they ($has|can afford) [it|them]": (
            False,
        ),
        "<bidding> <bidding2>": lambda a, b: a + b,
    },
    "core": {
        "bid <wares> [(for|on) (it|(the|$a) <counted>)] <bidding>": lambda goods, _, said: _bidding(
            goods, any(said)
        ),
    },
    "clause": {
        "the (highest|top|high|winning) bidder [if (there is one|any)]"
        " (pay~ (their bid|the amount [of their] bid"
        "|what they bid) and ($gain|take~) (the|$a|one) <counted>|($gain|take~) (the|$a|one) <counted> and"
        " pay~ their bid)": _knocked_down,
        "[the|one|$a] (<title>|<word> <title>) $is (up for|for sale (at|by)|on"
        "|(put|offered) (up for|at)|sold (at|by)) auction"
        "|there $is (one|$a) <counted> (for sale|up for auction)"
        "|(one|$a) <title> $is auctioned <calendar>|<calendar> (one|$a) <title> $is auctioned"
        "|the auction ($ends|$is over)|[all|the] bids ($removed|$gets reset)"
        "|nobody else pays anything|((other|losing|unsuccessful) (bidders|bids)|the others)"
        " (pay|cost) nothing": lambda *_: _OF_AN_AUCTION,
        "(one|$a) <title> $is (up for|on) auction until <calendar>": lambda _, end: (
            (*_OF_AN_AUCTION, Do(term("@names", "auction", end, None)))
            if end.words.startswith("on ")
            else None
        ),
        "$any bid <bidding>": lambda said: (
            (Aside("amount is more than the high-bid"),) if any(said) else None
        ),
    },
}
