"""A rule's own moves: what they cost, whom they reach, and what bounds them."""

import pytest

from nomicbot.drafting import Known, draft
from nomicbot.drafting.readback import is_plain, read_back
from nomicbot.game.assembly import MECHANICS

KNOWN = Known(players=("Alice", "Bob", "Carol"))
GIFT = "A player may send Figs to another player"
THEFT = "A player may ambush another player, taking 4 of their Figs."
SHOP = "A player may buy a Kite for 7 marks."

DRAFTS = {
    # Bounds.
    f"{GIFT}, provided the sender is left with at least 2.": (
        "to target. require the balance of the player in Figs is at least 2"
    ),
    f"{GIFT}, but not more than 6 Figs to the same player in one day.": 'count amount "Figs moved {target}"',
    f"{GIFT}. Nobody may send Figs to the same player twice in a row.": "is not the last-send-target of",
    f"{GIFT}, the largest gift being 9.": "require amount is at most 9",
    "A player may give another player up to 4 Figs a week.": "the start of the week of now is at most 4",
    "If a player has 9 or more Figs, they may spend 2 Figs to gain a Jar.": (
        "require the balance of the player in Figs is at least 9"
    ),
    # Transfers.
    f"{GIFT}, who gets only a third of them, rounded up.": "transfer (amount divided by 3 rounded up)",
    f"{GIFT}. Any gift of 5 or more earns the sender a Star.": "if amount is at least 5: award 1 Stars",
    "A player may spend 1 mark to give another player 2 Luck.": "award 2 Luck to target",
    "A player may toss a Fig into another player's basket.": "transfer 1 Figs from the player to target",
    # Who is who.
    "You can nudge another player. They lose 2 points and you gain 1.": (
        "take 2 points from target. award 1 points to the player"
    ),
    "Pay 1 mark to boo another player. They lose 2 points.": "take 2 points from target",
    "A player may greet another player. They both gain a Smile.": "for each p in [the player, target]",
    "A player may jinx another player. The two of them swap their"
    " Luck.": "portion minus the balance of target",
    f"{THEFT} If the target owns a Moat, the ambusher pays the target 1 Fig instead.": (
        "transfer 1 Figs from the player to target. otherwise: transfer 4 Figs from target"
    ),
    f"{THEFT} If the victim has a Moat, nothing is taken.": "if not (the balance of target in Moats",
    # Prices.
    f"{SHOP} Anyone who owns a Pass gets 2 marks off.": "then 7 minus 2 else 7",
    f"{SHOP} If they own a Pass, it costs 4 marks.": "is at least 1 then 4 else 7",
    f"{SHOP} If they own a Pass, it costs 4 extra marks.": "if the balance of the player in Passes",
    f"{SHOP} The shop buys them back at half price, rounded down.": "7 divided by 2 rounded down",
    "Figs are 2 marks each, or a crate of 8 for 11 marks.": "charge 11 marks to the player. award 8",
    "A player may eat a Fig for 3 points.": "charge 1 Figs to the player. award 3 points",
    "A player may melt any number of their Keys, gaining 2 Tin per Key.": "(2 times amount) Tin",
    "A player may raise their Tier by 1 by paying marks equal to three times the new Tier.": (
        "3 times (the balance of the player in Tier plus 1)"
    ),
    "A player may pay off any amount of their Debt by spending that much Gold.": "charge amount Gold",
    "A player may rob the Bank, gaining 6 Gold.": '"I rob [the] Bank": award 6 Gold',
    "Figs cost 4 marks, except on Fridays when they are half price.": "is Friday then 4 divided by 2",
    "The first two players to claim the Prize get 5 marks each.": "is less than 2",
    "A player may redeem 2 Tabs for a Cup or 9 Tabs for a Jug.": "9 Tabs to the player. deliver 1 Jugs",
    "A player may borrow up to 9 marks from the Bank, gaining that many marks and that much Debt.": (
        "award amount marks to the player. award amount Debt"
    ),
    "A player with five Reeds may swap them for a Basket.": "charge 5 Reeds",
}
DECLINED = [
    "A player may prod another player. Each gains 2 points whenever it is deserved.",
    "A player may give another player a Wink. The recipient gains 1 Cheer.",
    "You may send another player a Card. It costs you 1 point and they gain 3.",
    "A player may sell Figs at 2 marks each on weekdays and 3 marks each on weekends.",
    "A player may bid any number of marks. Every Friday the highest bidder pays their bid and gets a Vase.",
    "A player may give a Hen to another player for 2 Eggs.",
    f"{GIFT}. The recipient may not send Figs back for a week.",
    "A player with no Key may redeem it for 5 marks.",
]


@pytest.mark.parametrize("prose", DRAFTS)
def test_it_is_drafted(prose):
    made = draft(prose, KNOWN)
    assert not made.unenforced and DRAFTS[prose] in " ".join(made.clause.split())
    assert is_plain(read_back(MECHANICS.parse(made.clause)))


@pytest.mark.parametrize("prose", DECLINED)
def test_it_is_declined(prose):
    assert "move" not in (draft(prose, KNOWN).clause or "")


def adopt(club, prose):
    club.order("DROP CLAUSE OF RULE 25")
    club.adopt(prose)
    assert not club.rule(30)["unenforced"]


def held(club, currency):
    holdings = club.state()["holdings"]
    return [holdings.get(name, {}).get(currency, 0) for name in ("Alice", "Bob", "Carol")]


def test_a_price_that_doubles_is_the_same_for_everyone_and_parcels_arrive_in_turn(club):
    adopt(
        club,
        f"Everyone starts with 30 marks. {SHOP} The price doubles after each sale."
        " A player may send marks to another player. They arrive 2 days later.",
    )
    for name in ("Alice", "Bob", "Carol", "Alice"):
        club.post(name, "I buy a Kite.")
    assert held(club, "marks") == [23, 16, 2]
    club.post("Alice", "I send 5 marks to Carol.")
    club.wait(days=1)
    club.post("Bob", "I send 1 mark to Carol.")
    club.wait(days=1.5)
    assert held(club, "marks") == [18, 15, 7]


def test_nobody_pays_for_what_another_rules_cap_would_cut_off(club):
    club.adopt("Everyone starts with 30 marks. No player may hold more than 5 Kites.")
    club.adopt("A player may buy a Kite for 2 marks.")
    club.post("Alice", "I buy 7 Kites.")
    club.post("Bob", "I buy 5 Kites.")
    assert held(club, "marks") == [30, 20, 30]


def test_a_refusal_quotes_who_may_make_the_move():
    made = draft("A player with a Kite may steal 3 marks from another player.", Known())
    assert 'is at least 1 else "The rule says: A player with a Kite' in made.clause


def test_a_ban_on_other_rules_moves_is_left_to_the_players():
    assert draft("Marks cannot be transferred.", Known(currencies=("marks",))).clause is None


def test_only_the_highest_bid_that_could_be_afforded_is_paid(club):
    adopt(
        club,
        "Everyone starts with 10 marks. A player may bid any number of marks, provided it beats the highest"
        " bid."
        " Every day the highest bidder pays their bid and receives a Vase.",
    )
    for name, bid in (("Alice", 4), ("Bob", 6), ("Carol", 6), ("Alice", 11)):
        club.post(name, f"I bid {bid} marks.")
    club.wait(days=2)
    assert held(club, "marks") == [10, 4, 10] and held(club, "vases") == [0, 1, 0]
