"""Stores, sole items, shares, counts, delays and resized awards."""

import pytest

from nomicbot.drafting import Known, draft

KNOWN = Known(players=("Alice", "Bob", "Carol"))
DRAFTS = {
    "The Urn starts empty. When a proposal fails, its author puts 2 figs into the Urn.": '"Urn"',
    "There is a Gloom Dial, starting at 0. It rises by 1 whenever a proposal fails. When it reaches 4,"
    " everyone loses 1 fig and the Dial returns to 0.": "if the gloom-dial of the game is at least 4:",
    "Bob holds the Sash. Each Friday its holder gains 2 figs.": "p in Sash is more than 0",
    "Whoever last had a proposal adopted is the Darling. Each Friday the Darling gains a fig.": (
        "Darling to the proponent"
    ),
    "Every fourth vote that a player casts earns them a fig.": "plus 1) mod 4 is 0",
    "Your first proposal each week earns you 3 figs. Each further one earns 1.": "award 1 figs",
    "At the end of each week, whoever cast the fewest votes that week loses a fig.": "is the smallest of",
    "Each Monday every player's Temper moves 2 closer to zero.": "the largest of [minus 2,",
    "Each Friday the player with the most points gains 3 figs, and the player in second place gains 1.": (
        "award 1 figs"
    ),
    "Bob is the Cook. Each Friday the Cook gets 5 figs, and everyone else 1.": 'out the player named "Bob"',
    "A player who votes against their own proposal loses a fig when the vote closes.": "is decided",
    "Each Monday, everyone pays 2 figs per Tent. Anyone who cannot pay pays nothing, and loses a Tent.": (
        "take 1 Tents from p. otherwise:"
    ),
    "Each Sunday every player pays 3 figs rent.": "take 3 figs from p",
    "A player may pay 2 figs to toss a coin. On tails they gain 5 figs.": "if portion is 2: award 5 figs",
    "Roll a d8 when your proposal passes and gain that many figs.": "award portion figs to the proponent",
    "Whoever has one each of Red, White and Blue Kites wins.": 'p in "Red Kites" is at least 1',
    "Everyone gains 2 figs every day for each Tent they own.": "award (2 times the balance of p in Tent",
    "If proposal 40 passes, its author gains 4 figs.": "adopted where the number of the proposal is 40:",
    "Each Monday, whoever owns a Tent pays 2 figs. A player who cannot pay loses a Tent instead.": (
        "in figs is at least 2"
    ),
    "When a proposal passes, its author cashes in all their Scars for 3 figs each.": "award (3 times the",
    "The Tide starts at 9 and comes down by 2 each Monday. Whoever has a score above the Tide wins.": (
        "the tide of the game minus 2"
    ),
    "Each player starts with 8 Quarters.": 'currency "Quarters" starting at 8.',
    "Upon the passage of this proposal, Bob gains 7 figs.": "once:",
    "A player may name another player as their Patron. When a player votes, their Patron gains a fig.": (
        "if the patron of the player is in players:"
    ),
}


@pytest.mark.parametrize("prose", DRAFTS)
def test_it_is_drafted(prose):
    made = draft(prose, KNOWN)
    assert not made.unenforced and DRAFTS[prose] in " ".join(made.clause.split())


@pytest.mark.parametrize(
    "prose",
    [
        "When a proposal passes, its author pays 3 figs to the Chancellor.",
        "There is only one sash.",
        "The Tide starts at 9 and falls by 2 each Monday. Whoever has more figs than the Tide wins.",
        "Figs are a soft fruit. A player may give soft fruits to another player.",
        "Each Friday the Darling gains a fig.",
        "When a proposal passes, its author gets the glory.",
        "When a player judges a CFJ, their Patron gains a fig.",
        "The author of an adopted proposal whose number is odd gains 7 figs; if the number is even, 4 figs.",
        "Each Friday the leader gains 3 figs and the player in second place gains 1. On a tie, nobody does.",
        "When a proposal fails, its author must sing a song and loses a fig.",
    ],
)
def test_it_is_declined(prose):
    assert draft(prose, KNOWN).clause is None


def figs(club):
    return [club.state()["holdings"].get(name, {}).get("figs", 0) for name in ("Alice", "Bob", "Carol")]


def test_the_remainder_of_equal_shares_goes_where_the_rule_says(club):
    club.adopt("Each Friday, 11 figs are split evenly among the players. Any remainder goes to Carol.")
    club.wait(days=7)
    assert figs(club) == [3, 3, 5]


def test_two_delays_run_side_by_side(club):
    club.adopt("A player may sow, paying 1 point. Three days later they gain 4 figs.")
    club.order("AWARD 2 points TO Bob")
    for _ in range(2):
        club.post("Bob", "I sow.")
        club.wait(days=2)
    assert figs(club) == [0, 4, 0]
    club.wait(days=2)
    assert figs(club) == [0, 8, 0]


def test_a_doubled_gain_is_doubled_once_and_only_for_its_holder(club):
    club.adopt("While a player owns a Charm, any figs that they gain are doubled.")
    club.order("AWARD 1 Charm TO Bob\nAWARD 3 figs TO Bob\nAWARD 3 figs TO Bob\nAWARD 3 figs TO Carol")
    assert figs(club) == [0, 12, 3]


def test_two_groups_are_told_apart_before_either_is_changed(club):
    club.adopt("Each Friday, each player who has any figs loses one of them, and each who has none gains 5.")
    club.order("AWARD 1 figs TO Bob")
    club.wait(days=7)
    assert figs(club) == [5, 0, 5]
