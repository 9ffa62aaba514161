"""Everyday turns of phrase, each with what its clause must hold."""

import pytest

from nomicbot.drafting import Known, draft

KNOWN = Known(
    players=("Alice", "Bob"),
    answered={"whether a proposal is adopted": 23, "who has won": 15, "the close of a vote": 21},
)
DUES = "Each Monday every player loses 3 points"
PASSES = "When a proposal passes, its author"

DRAFTS = {
    "A player may sell a Gem for 4 figs, or 6 on Sundays.": "is Sunday then 6 else 4) figs to the player",
    f"{DUES}, though this never takes a score below zero.": "the smallest of [3, the score of p]",
    "As soon as a player has four Smudges, those four are erased and they lose 9 points.": "take 4 Smudges",
    "Judges get 3 points per judgement, but only for their first two judgements in any week.": "less than 2:",
    "Each Friday a player's Figs grow by 5%, rounded down, but by no more than 9.": "the smallest of [9,",
    "You may tip another player 1, 2 or 5 of your points.": "amount is in [1, 2, 5]",
    "Kites cost 5 figs each, or 4 each if you buy three or more.": "if amount is at least 3 then 4 else 5",
    "A player may rustle one of another player's Goats.": "transfer 1 Goats from target to the player",
    "Figs and Dates are things players can own. Any player who owns two of each wins.": "Dates is at least 2",
    "When a proposal is resolved, a player loses 1 point if they voted FOR it and it failed, or AGAINST it"
    " and it passed.": "then opponents else supporters",
    # Where a change stops.
    f"{DUES}, but is not taken below zero.": "the smallest of [3, the score of p]",
    f"{DUES}, though not so as to take them under 2.": "the score of p minus 2",
    f"{PASSES} gains a tenth of their score, or 2 points if that is more.": "the largest of [2,",
    "Each Monday all scores are halved, rounding towards zero.": "rounded up else",
    # Amounts.
    f"{PASSES} gains F - A points, where F is the number of votes for it and A the number against.": (
        "the votes for minus the votes against"
    ),
    "Each Friday, every player with fewer than 4 Figs receives enough to bring them up to 4.": "4 minus the",
    "Each Friday, for every 2 Hens a player owns, they gain an Egg.": "divided by 2 rounded down",
    "Each Friday every player gains 9 Figs. A player who has any Blots is paid only 2.": "otherwise: award 9",
    "No player may gain more than 30 points in a week.": 'count amount "gained" for holder',
    "When a vote ends, its author's score changes by the votes for minus the votes against.": (
        "award (the votes for minus"
    ),
    "Each Monday the leader gains 5 figs. If several players share the lead, each of them gains 2 figs "
    "instead.": "is more than 1: for each",
    "Each Monday, half (rounded down) of each player's Blots are destroyed.": "divided by 2 rounded down",
    "Each Monday, each player's Rabbits double, up to a limit of 20.": "20 minus the balance",
    "Tax is collected each Friday. A player with fewer than 20 points pays nothing. A player with 20 to "
    "49 points pays 2 points. A player with 50 or more pays 6 points.": "take 6 points",
    # Holdings.
    "Everyone has a wallet with 15 ducats in it, and so does anyone who joins later.": "starting at 15",
    "Each player has an amount of Ore and a Hold, which start at 1 and 8 respectively.": "starting at 8",
    "Zeal is a non-negative integer player switch, defaulting to 2.": "starting at 2 never below 0",
    "A player who has 5 or more Blots does not gain points.": "correction",
    "The Dam has a Level, which starts at 2. When a proposal fails, the Level drops by 1."
    " When it reaches 0, every player loses 5 points and the Level is reset to 2.": "if the level of",
    "If a player ever has more than 6 Seals, the excess Seals are destroyed.": "never above 6",
    "Each Monday, any player with more than 5 Fish loses all but 5 of them.": "in Fish minus 5",
    "Zest is a measure of a player's cheer, initially 2.": "starting at 2",
    "Each player has a Zest and a Rust. Zest may go negative, but Rust may not.": '"Rusts" never below 0',
    "When a player's Zest hits 0 they die, which means they lose 5 points and their Zest is reset to 9.": (
        "take 5 points"
    ),
    "Each player has a Mood. It begins at 5, and can go no higher than 9 and no lower than 0.": (
        "never below 0 never above 9"
    ),
    "Players start at Level 1 with 0 Zest.": '"Level" starting at 1',
    "A player whose Lives hit 0 loses 5 points and respawns with 3 Lives.": "take 5 points from holder",
    # Moves.
    "A player with no Debt may borrow up to 20 marks, gaining that many marks and as much Debt.": (
        "award amount marks to the player. award amount Debt"
    ),
    "A player may spend 5 points on a hat.": "charge 5 points to the player. deliver 1 hats",
    "The first three players to sign the Book get 5, 3 and 1 points respectively.": "is 2 then 3",
    "A Kite costs 8 points, a Drum 5 and a Top 2.": "(5 times amount) points",
    "A player may cash in 1, 2 or 3 Seals, earning 2, 5 or 9 points respectively.": "is 2 then 5 else 9",
    "A player may donate points, but only to a player who has fewer points than they do.": "to target",
    "A player may pay 2 figs to throw a Rocket. The leader then loses 5 points. It cannot be thrown while "
    "first place is tied.": "require not (the count of",
    "Until the start of 3 March 2024, a player may bid any number of figs, provided it beats every "
    "earlier bid. At that time the highest bidder pays their bid and receives the Vase.": (
        "now is before 3 March 2024"
    ),
    "A player may buy a Bond for 10 figs. Five days after it was bought, it is destroyed and its owner "
    "gains 13 figs.": "take 1 Bonds from holder. award 13 figs",
    "A player may raid another player. If the target has a Wall, one of their Walls is destroyed and "
    "nothing else happens. Otherwise the raider takes 3 of the target's Goats.": (
        "otherwise: transfer 3 Goats"
    ),
    "You can go fishing to get a fish.": "(go fishing|fish)",
    "A player may spend N figs to hex another player, who loses 2N points. N can be at most 5.": (
        "amount is at most 5"
    ),
    "A player may raid another player, seizing 4 of their Goats, or just 1 if the victim has a Wall.": (
        "transfer 1 Goats"
    ),
    "There is only one crown. It costs 15 figs.": '"sold crowns"',
    # Procedure.
    "Calling for a vote costs the caller 2 marks. Whoever cannot pay cannot do so.": "before a vote",
    "Votes close after 2 days, taking precedence over rule 21.": "answer now plus 2 days",
    "Despite rule 15, nobody can win before 3 March 2024.": "where now is before 3 March 2024",
    "No proposals may be submitted from 3 March 2024 to 5 March 2024 inclusive.": "5 March 2024 plus 1 days",
    "On 3 March 2024 the player with the most Figs wins. Ties are broken by points.": "largest of (the score",
    "A player who calls for judgement loses 3 points if the statement is judged FALSE.": "the plaintiff of",
    "If exactly one player votes against a proposal and it passes, that player gains 7 points.": (
        "in opponents where the count of opponents is 1"
    ),
    "If nobody except you votes for your proposal, you lose 3 points.": "supporters without the proponent",
    "A player whose CFJ is judged FALSE loses 3 points.": "from the plaintiff of the case",
    "A player who calls for judgement loses 2 points on doing so.": "called: take 2 points",
    "When voting on proposal 9 has finished, every player gains 1 fig.": "the number of the proposal is 9",
    "Bob is the Consul. A proposal that the Consul votes against fails, unless every other player votes "
    "for it.": "before a proposal is adopted",
    "Making a proposal and calling for judgement each cost 1 fig.": "when a case is called",
    "When a proposal passes, its author gains 4 points. If its number is even they get double.": (
        "award (2 times 4) points"
    ),
    "Reaching 100 points is not enough: you must be at least 10 ahead of everyone else.": "who cannot win",
    "The game accepts only four proposals per day.": "ration the game to 4",
    # Words that bind nobody.
    f"Since most of us are only here at lunch, {DUES.lower()}.": "take 3 points",
    f"To spare the Clerk, {DUES.lower()}.": "take 3 points",
    "No hogging the floor: each player may submit only one proposal a day.": "ration the player to 1",
    "Each Friday every player must feed their Hens, losing 2 Corn per Hen.": "times the balance of p in Hen",
    # Casual wordings.
    "Lose 1 fig at the end of each day, down to zero.": "every day at 00:00:",
    "Got 30 or more points? Then proposing costs you 3 figs.": "the score of the player is at least 30",
    "Feel free to give any of your figs to anyone else.": "transfer amount figs",
    "Hand in 3 figs for 7 points.": "charge 3 figs",
    "For every no vote your proposal gets, you lose 2 points.": "(2 times the votes against) points",
    "Mills cost 12 figs and make 1 flour each per week.": "in mills) flour",
    "Pigs sell for 6 figs and cost 10 to buy.": "award (6 times amount) figs",
    "Soup costs 3 figs, and eating it takes away 2 hunger.": "take 2 hunger",
    "Mining takes 2 fuel and gets you 3 rocks, once per day.": 'move "I (mine|go mining)"',
    "Pay 2 figs to roll a die. A 6 pays out 10 figs.": "is 6:",
    "A shield is 6 figs. You can spend a shield to gain 2 points.": "(6 times amount) figs",
    "Last place at the end of each week gets 3 points.": "the smallest of",
    "Pocket money is 5 figs a week for everyone.": "award 5 figs to p",
    "Proposals need a 5 fig deposit, which you get back if it passes.": '"fees" for the proposal',
    "Let's have a currency called figs. Everybody gets 20 to begin with.": "starting at 20",
    "Making a proposal costs 3 figs, which go in the tip jar.": 'to "Tip Jar"',
    "Every band starts with 40 figs.": "starting at 40",
    "Anyone with at least 2 cannons is a Gunner. Gunners get 1 point every Thursday.": (
        "p in cannons is at least 2"
    ),
    "Not voting on a proposal costs you 1 point.": "where p is in absentees",
    "Once a day you may roll two dice and gain that many figs.": 'move "I roll [the|two|2] dice"',
    "Once a day you can go foraging. Roll a d6: 1-3 is a fig, 4-5 is a newt, and 6 is a gem.": (
        "is 6: award 1 gems"
    ),
    "Vote on ten proposals and you get the title Stalwart.": "plus 1 is 10",
    "Anyone who posts a proposal between 11pm and 6am loses 2 figs.": (
        "at least 23 or the hour of now is less than 6"
    ),
    "You can pinch one fig a day from anybody who has more than you.": "ration the player to 1",
    "Hello all, I suggest we each get 3 figs on a Friday.": "every Friday",
    "How about each bee gets 1 fig whenever they vote?": "when a vote is cast",
    "Anyone with more than 100 figs on Saturday loses 10.": "every Saturday",
    "When your proposal passes you get a ball of yarn.": "award 1 yarn to",
    "Rent is 5 figs a week.": "take 5 figs from p",
    "Each Sunday a tenth of every player's figs, rounded down, goes to the Treasury.": 'from p to "Treasury"',
    "Abstaining costs you 1 point.": "supporters union opponents",
    "Four figs makes you a Doctor.": "in figs is at least 4",
    "Getting a rule repealed earns you 10 figs.": 'contains "repeal"',
    "if ur the only person who voted no on something you get 3 points": "the count of opponents is 1",
    "Figs, Dates and Limes may each be bought for 15 points.": "deliver amount Limes",
    "You can cast a spell once a day. Roll a die: on a 5 or 6 you gain 5 points, on a 1 you lose 2 points.": (
        "is 1: take 2 points"
    ),
    "Every Sunday, anyone with more than 40 figs pays 10% tax, rounded down.": (
        "10% times the balance of p in figs"
    ),
}


@pytest.mark.parametrize("prose", DRAFTS)
def test_it_is_drafted(prose):
    made = draft(prose, KNOWN)
    assert not made.unenforced and DRAFTS[prose] in " ".join(made.clause.split())


def test_a_complaint_puts_nothing_in_doubt():
    made = draft("Four days is way too slow. Votes close after 2 days, overriding rule 21.", KNOWN)
    assert made.unenforced == ("Four days is way too slow.",)
