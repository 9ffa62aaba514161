"""Rules that invite a wrong reading get the right one, or none."""

import pytest

from nomicbot.drafting import Known, draft

DRAFTS = {
    "A player may pay 2 points to clear one of their Warts.": "charge 1 Warts",
    "Each Monday, each player gains 2 figs, or 5 if they have a Ladder.": "award 5 figs",
    "You can tickle another player once a day. They lose 2 figs.": "take 2 figs from target",
    "The Well has 9 Water. When it runs out, whoever has the most Cups wins.": '"Well" in Water is at most 0',
    "Each Monday, everyone loses 3 points, unless they have a Shield, in which case they lose 1 point.": (
        "otherwise: take 1 points"
    ),
    "You may drink a Potion to gain 8 points, which uses it up.": "Potions to the player. deliver 8 points to"
    " the player. END",
    "When a proposal passes, its author gains 6 units of Joy. If it fails, they lose 2 units.": "take 2 Joy",
    "Each Monday, all unsold Buns are discarded.": 'currency "Buns"',
    "When a player has 4 huts, they become 1 town. The huts are removed.": "town to holder. end while.",
    "A player may clear a new field at a cost of 2 figs.": "[new] field",
    "A player may buy an extra life for 3 figs.": "(a|an) [extra] life",
    "A player may steal a quarter of another player's figs, rounded down.": "I steal [a quarter] [of]",
    "A player may rest to gain 2 points, provided they have fewer than 5 figs.": '"I rest": require',
    "Each Monday, each player gains interest equal to half of their figs.": "in figs divided by 2) figs to p",
    "Every Monday the Bank pays each player half of the figs that player holds.": "balance of p in figs",
    "A player may dig, gaining 2 figs if they have a Spade.": '"I dig": if',
}


@pytest.mark.parametrize("prose", DRAFTS)
def test_the_right_reading_is_kept(prose):
    made = draft(prose, Known())
    assert not made.unenforced and DRAFTS[prose] in " ".join([*made.clause.split(), "END"])


@pytest.mark.parametrize(
    "prose",
    [
        "A player loses 1 point each Monday unless they have a Shield. In that case they lose a Shield.",
        "When a proposal passes unanimously, its author gains a fig. If there was any dissent,"
        " they gain 1 point.",
        "When a proposal passes, its author gains 2 units.",
        "Each Monday, any player who had five or more thrown out loses 1 point.",
        "Figs cannot go below 0. An action that would cause a balance to become negative is INEFFECTIVE.",
        "A player may hold Court for 4 figs, gaining 2 points.",
        "A player may hold Games at an expense of 4 figs, gaining 2 points.",
        "Buying a hat costs an extra point.",
        "Anyone who has a cold loses 1 point each week.",
    ],
)
def test_a_wrong_reading_is_not(prose):
    assert draft(prose, Known()).clause is None


def test_a_thing_that_the_game_counts_can_be_had():
    made = draft("Anyone who has a cold loses 1 point each week.", Known(currencies=("colds",)))
    assert "the balance of p in colds is at least 1" in made.clause


def test_a_cut_is_taken_before_the_cap_bites(club):
    club.adopt(
        "Everyone starts with 14 figs. Nobody may have more than 15 figs. A player may send figs to another"
        " player. The recipient gets one fig less than was sent."
    )
    club.post("Bob", "I send 2 figs to Alice.")
    assert [club.state()["holdings"][name]["figs"] for name in ("Alice", "Bob")] == [15, 12]


def test_a_move_can_be_made_with_or_without_naming_its_fee(club):
    club.adopt("Everyone starts with 3 blots. A player may expunge one of their blots by paying 2 points.")
    club.order("AWARD 5 points TO Bob")
    club.post("Bob", "I pay 2 points to expunge one of my blots.")
    club.post("Bob", "I expunge one blot.")
    assert club.state()["holdings"]["Bob"]["blots"] == 1 and club.scores()["Bob"] == 1


def test_a_start_is_not_had_again_by_rejoining(club):
    club.adopt("Everybody gets 6 figs as soon as this passes. People who join later get 6 too.")
    club.post("Bob", "I leave the game.")
    assert "Bob" not in club.scores()
    club.post("Bob", "I join the game.")
    assert "Bob" in club.scores() and club.state()["holdings"]["Bob"]["figs"] == 6


def test_dissent_is_no_case_of_unanimity():
    dissent = "If anyone voted against, they gain 2 points."
    made = draft(f"When a proposal passes unanimously, its author gains a fig. {dissent}", Known())
    assert made.unenforced == (dissent,)
