"""Readings that parse and yet are not what a rule says. Each rule is drafted rightly, or not wholly."""

from datetime import timedelta

import pytest

from nomicbot.drafting import Known, draft

KNOWN = Known(players=("Alice", "Bob", "Carol"))

# What the clause must hold.
MEANT = {
    # "It" and a bare figure point back, not forward.
    "Each player has a Heat, starting at 0. When a player votes, their Heat rises by 1."
    " If it reaches 4 they lose 9 points.": "if the balance of the player in Heat is at least 4",
    "Everyone has 6 Figs. Each Monday each player eats 2 Figs."
    " A player who has less than 2 eats nothing, and gains 1 Ache instead.": "p in Figs is less than 2",
    "Bob has the Imp. Whoever has it may pay 3 points to throw it at another player, who then has it.": (
        "transfer 1 Imps from the player to target"
    ),
    "There is a Poor Box, initially empty. A player may put points in it."
    " Each Friday it is shared equally among all players.": 'let portion be the score of "Poor Box"',
    # One thing has one name.
    "A player may buy a Rain Hat for 3 points. Each Monday, a player with a Hat gains 1 point.": (
        'the balance of p in "Rain Hats"'
    ),
    "A player may buy a Kite for 4 Shinies, plus 1 Shinie for every Kite they own.": "Kites) Shinies to",
    "Each Monday, 10 points of Winter Relief are shared equally among all players.": "portion2) points to p",
    "Each player has a pool of Ink, which begins at 2 and holds at most 7.": "starting at 2 never above 7",
    "Bob has the Tin Drum. Whoever has the Drum may pass it to another player.": "the (Tin Drum|Drum)",
    "Players may buy these items:\nKite - 3 marks\nTop - 2 marks": "(2 times amount) marks",
    "A player may spend 2 figs to drink a Cider, which restores 2 Zest.": (
        'Cider": charge 2 figs to the player. award 2 Zest'
    ),
    "Figs may be handed from one player to another.": 'move "I hand <amount',
    "Everyone pays 1 fig upkeep every Tuesday.": "take 1 fig from p",
    "You can pay 3 figs to open a mystery box. Roll a die and gain that many figs.": (
        "charge 3 figs to the player. let"
    ),
    # Who loses what another gains.
    "You can salute another player, which gives them 1 karma.": "award 1 karma to target",
    "The Pot starts out empty. When a proposal passes, its author collects all the Figs in the Pot.": (
        'take portion Figs from "Pot"'
    ),
    "once a week you can mug someone and take 3 of their points. if they have less than 3 you just get "
    "whatever they have": "the smallest of [3, the largest of [0, the score of target]]",
    "A player may commend another player, which moves 1 Karma from the commender to the player commended."
    " Karma may go negative.": "remit 1 Karma",
    "A player may sell points to the Bank, receiving 20 Figs for each point sold.": (
        'above zero.". charge amount points'
    ),
    # What is said twice happens once.
    "A player may cash out any number of their points, destroying them and receiving 2 Figs for each.": (
        'zero.". charge amount points to the player. award'
    ),
    "A player may mend any amount of their Rust at a cost of 3 Figs per unit mended.": "(3 times amount) F",
    "There is one Decoy, and Bob has it. Whoever has it may throw it to another player, who then has it and"
    " loses 1 point.": "transfer 1 Decoy from the player to target",
    "Anyone can buy a round. It costs 2 points for every other player, and each of them gets 1 cider.": (
        "for each p in players without the player: award 1 cider to p"
    ),
    "When your proposal passes, your Form goes up by 1 and you score twice your Form.": "in Form) points to",
    "Each Monday, each player gains 2 Figs for each Orchard they own, counting at most four Orchards.": (
        "the smallest of [the balance of p in Orchard, 4]"
    ),
    "Make hats cost 4 coins.": 'currency "hats"',
    "Daily, the player with the fewest points gets 3 figs and the player with the most points loses 3.": (
        "take 3 figs from p"
    ),
    "A player may buy a Kite for 9 figs. They may discard one for a refund of 4 figs.": "award 4 figs to the",
    "Once a week a player may beg, and receives 1 fig from every other player.": "remit 1 fig from p to",
    "Your first proposal each week is free. Every one after that costs you 3 figs, and if you don't have"
    " the figs you can't make it.": 'in figs is at least 3 else "You cannot afford it."',
    "When a proposal passes, everyone gets 2 points, and whoever wrote it gets 5 more.": (
        "award 5 points to the proponent"
    ),
    "A fee of 5 figs is taken from a player upon making a proposal.": "made: take 5 figs from the player",
    "A player may give points to any player whose score is lower than their own, so long as the recipient"
    " does not end up with more points than the donor.": (
        'the donor.". transfer amount points from the player'
    ),
    "You can give kudos to someone else and they get 1 point. It doesn't come out of your own score.": (
        '"Name another player.". award 1 points to target'
    ),
    "Every Sunday, each player pays 10% of their figs in tax, rounded down.": "rounded down) figs from p",
    "A player with a sword may rob another player of 5 figs. The sword is then lost.": "charge 1 swords",
    "Every Friday the poorest player gets 4 figs from the richest player.": "split 4 figs from p among",
    "A player may ship casks to another player. Smugglers take a fifth of every shipment, rounded up, and"
    " those casks are lost.": "rounded up)) casks from the player",
    # Which occasions are meant.
    "A player gains a Fig the first time they vote on each proposal.": '"{the player}" for the proposal',
    "If a proposal whose number is even passes, its author gains 8 points."
    " Any other adopted proposal is worth 3 points.": "where not (the number of the proposal mod 2 is 0)",
    "A player may submit two proposals each week for free."
    " For each further proposal they submit that week, they lose 4 points.": "plus 1 is at most 2)",
    "Each Monday every player gains 5% interest on their Figs."
    " Nobody earns more than 9 Figs of interest in a week.": ("since the start of the week of now]"),
    "Bob is the Abbot. Any other player may pray, gaining 1 point.": 'is not the player named "Bob"',
    "Only a player with no Debts can win.": "who cannot win",
    "Players start with 9 Health, which is also the maximum.": "starting at 9 never above 9",
    "When a player has three Tokens, they disappear and that player gains 8 points.": "take 3 Tokens",
    "Its author gains 5 figs if a proposal gets at least 3 votes for, and 8 if it gets at least 5.": (
        "is at least 5: award 8"
    ),
    "Each Monday you gain a Fig if you voted that week, and a Fig if you judged a CFJ that week.": (
        'end if. if the tally of "judgements"'
    ),
    "A player may forge a Nail by paying 5 figs, no more than once per day.": "ration the player to 1",
    "A player may send Figs to another player. The first time they do so, they gain 2 points.": (
        "to target. if the tally of"
    ),
    "Each Monday every player gains 3 figs. The leader receives 5 extra figs.": "award 5 figs to p",
    "A ticket costs 1 fig. Using a ticket gets you 2 points.": (
        'move "I use a ticket": charge 1 tickets to the player. award 2'
    ),
    "When a proposal passes, its author gains points equal to their Rage, and the Rage returns to 0.": (
        "Rage from the proponent"
    ),
    "A proposal can only be submitted by using up a Stamp.": "before a proposal is made",
    "Proposing costs 3 figs, which the author must be able to pay.": "before a proposal is made",
    "A player may revise a proposal once for free. Each later revision costs 2 points.": (
        "is more than 0: take 2 points"
    ),
    "Figs cost 1 coin. Eat a fig and you get 2 points.": 'move "I eat a fig": charge 1 figs',
    "Whenever a proposal repeals a rule, its author gains 8 points.": "when a proposal is adopted where",
    "The first proposal of each week earns its author 2 figs.": (
        '"first" for the game since the start of the week'
    ),
    "If your proposal passes you get 15 figs, and if it fails you lose 5.": "take 5 figs from the proponent",
    "If you end a day with exactly 66 figs, you win.": "every day at 00:00",
    "A player may not propose while they have two pending.": "in open proposals",
    "When the players between them hold 15 or more figs, all figs are destroyed, and each player who held"
    " any loses 4 points.": "take 4 points from p. end for. for each p in players: take (the balance",
    "Spend a map to go digging: roll two dice and get that many figs.": "charge 1 maps",
    # What a figure counts, and what it is multiplied with.
    "When a vote ends, its author gains (F - A) x 2 figs, where F is the fors and A the againsts.": (
        "((the votes for minus the votes against) times 2)"
    ),
    "A player may buy a Bun for 6 figs, except on Fridays, when it is 3 figs. Limit one Bun per player "
    "per day.": "then 3 else 6) figs to the player. deliver 1 Buns",
    "Each player has a Grade. They may study, paying 4 figs to increase it by 1. No Grade can exceed 4.": (
        "deliver 1 Grade"
    ),
    "The author of an adopted proposal scores the square of the number of votes cast in its favour.": (
        "times the votes for) points"
    ),
    "You can give another player a bun. It doesn't come out of your own buns, you just bake it.": (
        "award 1 buns to target"
    ),
    "When a proposal passes, its author scores its FOR votes minus its AGAINST votes, times two.": (
        "the votes against) times 2) points"
    ),
    "Whoever judges a CFJ gets 4 figs, and its caller gets 1 fig too if the verdict is TRUE.": (
        "award 1 figs to the plaintiff"
    ),
    "Proposing costs 3 Wax, and is void if you haven't got the Wax.": "in Wax is at least 3",
    "It costs 2 figs to make a proposal.": "in figs is at least 2",
    "Kites are 3 figs and everyone gets one free right now.": "award 1 kites to p",
    "When the week ends, the bank takes every fig you have above 100.": 'fig from p to "Bank"',
    "Hats cost 3 figs. One hat each.": "never above 1",
    "Every month each player's Fame is halved, with fractions rounded up in the player's favour.": (
        "rounded up"
    ),
    "Plant 10 acorns and in two weeks you get an oak.": "charge 10 acorns",
}

UNSURE = [
    "A player may wire points to another player. The State withholds a tenth of each sum, and destroys it.",
    "A player can buy a gem for 3 figs. Each gem costs 1 fig more than the last one.",
    "There is one Crown. A player may take the Crown from whoever holds it by paying them 5 figs.",
    "When a proposal fails, its author gets a fig. If you have 3 figs you eat them and gain 5 points.",
    "When a proposal passes, the Bank pays its author 9 marks, and pays 2 marks to every other player.",
    "A player may wire points to another player for a fee of 1 point, which goes to the Purser by Friday."
    " Bob is the Purser.",
    "No player may have fewer than -9 points. A player whose score falls below -9 gains a Strike.",
    "A player may play Robin by taking 3 points from any player who has more points than they do.",
    "When a proposal passes, its author gains a Red Badge. A player who has a Badge of that colour does not"
    " earn a second.",
    "There is one Gnome, which is at present in Bob's shed. Each Friday whoever has the Gnome gains 1 point.",
    "A player may spend 3 Bricks to add a floor to the Tower.",
    "Each Monday every player gains 3 figs, having first written a poem.",
    "A player may smelt a Nail by using up 3 Ore.",
    "A player may buy a Bun for 6 figs when it is 3 figs.",
    "A player may mail a Fig to another player. The first time they mail one to a given player, they gain"
    " a point.",
    "Figs may be sent from one player to another. Medals are heirlooms, and any attempt to send them is "
    "without effect.",
    "Each player has a ship, which begins with 40 Fuel. A player may refuel, gaining 5 Fuel.",
    "A player may buy a Kite for 3 figs. Flying a Kite gets you 7 points.",
    "At noon UTC on the anniversary of their wedding, each player receives 10 points.",
    "Beehives make 1 honey a week each, and you can have up to three hives.",
    "A goal is 5 coins.",
    "Each Sunday, Peasants receive 5 crowns, Knights 10 and Barons 20.",
    "A Baron's vote shall count twice.",
    "Catnip! Use one and flip a coin, heads you gain 6 fish, tails you lose 3.",
    "A dagger may be used once, to remove 3 laurels from a player of your choice.",
    "Packs cost 3 figs. When you open one you roll a die and get that many stickers.",
    "Everyone gets 5 figs on Sunday.",
    "Each Sunday, the player with the best-kept garden receives 3 points.",
    "Wands cost 2 figs. Everyone with a wand pays 1 fig every Tuesday. If you can't pay, you lose your wand.",
    "Hats cost 3 figs. You can only buy one egg per day.",
]


@pytest.mark.parametrize("prose", MEANT)
def test_the_reading_that_was_meant_is_drafted(prose):
    made = draft(prose, KNOWN)
    assert not made.unenforced and MEANT[prose] in " ".join(made.clause.split())


@pytest.mark.parametrize("prose", UNSURE)
def test_a_doubtful_rule_is_not_claimed(prose):
    assert draft(prose, KNOWN).unenforced


def test_a_lost_deposit_is_not_the_whole_score():
    prose = (
        "Proposing requires a deposit of 4 points. The deposit is returned if the proposal passes;"
        " otherwise it is lost."
    )
    assert "take (the score" not in draft(prose, KNOWN).clause


def test_a_word_of_a_move_may_be_part_of_a_name(club):
    club.adopt("A player may buy Extra Lives for 1 point each. Singles cost 2 points each.")
    club.order("AWARD 9 points TO Bob")
    club.post("Bob", "I buy an Extra Life. I buy a Single.")
    assert sorted(club.state()["holdings"]["Bob"].values()) == [1, 1]


def test_an_auction_that_is_over_takes_no_bids(club):
    close = f"{(club.now + timedelta(days=9)):%d %B %Y}"
    club.adopt(
        "A player may bid any number of points, provided it beats every earlier bid."
        f" At noon on {close}, the highest bidder pays their bid and receives the Vase."
    )
    club.order("AWARD 9 points TO Bob")
    club.post("Bob", "I bid 2 points.")
    club.wait(days=10)
    assert club.state()["holdings"]["Bob"] == {"vases": 1}
    assert "The auction is over" in str(club.post("Bob", "I bid 3 points."))
