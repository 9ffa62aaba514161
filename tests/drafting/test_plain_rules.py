"""Rules in plain English are played as they say, or not at all."""

import random

import pytest

from nomicbot.clauses import check
from nomicbot.drafting import Known, draft
from nomicbot.game.assembly import MECHANICS

KNOWN = Known(players=("Alice", "Bob", "Carol"))


def adopt(club, prose):
    club.order("DROP CLAUSE OF RULE 25")
    club.adopt(prose)
    assert club.rule(30)["clause"] and not club.rule(30)["unenforced"]


def held(club, currency):
    holdings = club.state()["holdings"]
    return [holdings.get(name, {}).get(currency, 0) for name in ("Alice", "Bob", "Carol")]


def test_a_shop_refuses_what_is_negative_fractional_unaffordable_or_over_the_cap(club):
    adopt(club, "Everyone starts with 20 marks. Kites cost 3 marks each. Nobody may own more than 4 kites.")
    for amount in ("-1", "1.5", "7", "5", "2"):
        club.post("Bob", f"I buy {amount} kites.")
    assert held(club, "marks") == [20, 14, 20] and held(club, "kites") == [0, 2, 0]


def test_pronouns_and_limits_reach_across_sentences(club):
    adopt(
        club,
        "Each player begins with 6 Plums. A player CAN tickle another player by announcement. When e does so,"
        " e takes half of the victim's Plums, rounded up. E CANNOT do so more than once per day.",
    )
    club.post("Alice", "I tickle Bob.")
    assert "limit" in club.post("Alice", "I tickle Carol.")
    club.wait(days=1)
    club.post("Alice", "I tickle Bob.")
    assert held(club, "plums") == [11, 1, 6]


def test_instead_replaces_what_was_said_before(club):
    adopt(
        club,
        "When a proposal passes, its author gains 2 points for each vote in favour."
        " If it passes unanimously, they gain 1 point instead.",
    )
    club.put_to_vote("Be kind.", "Alice", "Bob", against=["Carol"], by="Bob")
    club.put_to_vote("Be brief.", "Alice", "Bob", "Carol", by="Carol")
    club.wait(days=4)
    assert club.scores() == {"Alice": 0, "Bob": 4, "Carol": 1}


def test_a_loop_does_not_disturb_its_own_ranking(club):
    adopt(club, "every tuesday the leader pays 2 points to each player who is not")
    club.order("AWARD 1 points TO Alice\nAWARD 1 points TO Bob")
    club.wait(days=4)
    assert club.scores() == {"Alice": -1, "Bob": -1, "Carol": 4}


def test_a_threshold_pays_on_each_crossing_and_not_on_each_award(club):
    adopt(club, "Whenever a player reaches 10 points, they receive a Rosette.")
    for amount in (10, 1, -5, 4):
        club.order(f"AWARD {amount} points TO Bob")
    assert held(club, "rosettes") == [0, 2, 0]


def test_a_fee_that_cannot_be_paid_stops_the_proposal(club):
    adopt(club, "It costs 2 points to make a proposal. A player who cannot afford that may not propose.")
    club.order("AWARD 3 points TO Bob")
    club.propose("Be kind.", by="Bob")
    assert "NOT RECORDED" in club.post("Bob", 'I propose "More": { Be brief. }')
    assert club.scores()["Bob"] == 1


DRAFTS = {
    "Figs are a currency, and the Bank starts with 9 of them.": 'award 9 figs to "Bank"',
    "no one's grit can go below -3": 'currency "grit" never below -3.',
    "The first player to hold four Seals wins.": "who also wins: answer each p in players where the balance",
    "A proposal needs at least 2 votes in favour to pass.": "require the votes for is at least 2",
    "Players may make at most two proposals per week.": 'ration the player to 2 "propose" since the start',
    "Each Friday, every player loses a tenth of their figs, rounded down, but never more than 6.": "of [6, ",
    "Once a week a player may forage, gaining 2d4 nuts.": "a roll from 1 to 4",
    "Players can turn wool into yarn at a rate of 3 wool to 1 yarn.": "require amount mod 3 is 0",
    "A judge who does not rule within 2 days loses 4 points.": "lasting 2 days",
    "The game ends on 3 May 2030, and whoever has the most points wins.": "on 3 May 2030: if",
    "Each Monday the poorest player gets 2 figs. On a tie, nobody gets them.": ") is 1",
    "Hay: a player may buy a Cart for 5 points or sell one for 3.": "award (3 times amount) points",
    "Despite rule 23, a proposal passes if it gets more votes for than against.": "the incumbent is 23",
}


@pytest.mark.parametrize("prose", DRAFTS)
def test_the_parts_combine(prose):
    made = draft(prose, KNOWN)
    assert not made.unenforced and DRAFTS[prose] in " ".join(made.clause.split())


@pytest.mark.parametrize(
    "prose",
    [
        "When a proposal passes, its author gains 3 points if it is elegant.",
        "A player may write a sonnet to gain 3 points.",
        "A player may pay 5 points to veto a proposal.",
        "A player may pay 5 points to change their name.",
        "Each Monday, every player gains 1 point for each pun.",
        "A player may buy a Hat.",
        "Every player has a nickname.",
        "The player with the most points wins.",
        "A player who wears green loses one turn.",
        "Whenever a player gains points, they gain 1 point.",
        "Each Monday the Poet gains 2 points.",
        "In fog: each player loses 1 point every day.",
        "A player may polish a Cup to gain 2 points.",
        # What is not understood may limit what is.
        "Voting earns a player 1 point. Votes cast in haste are exempt.",
        "Every Monday each player gains 2 points. This is doubled in fine weather.",
        "Each Monday, every player gains 2 points. New players wait a month.",
        "A player may dance to gain 1 point. Dancing wears out the floor.",
        "Each Monday, every player gains 2 points; latecomers must ask nicely.",
    ],
)
def test_what_cannot_be_played_exactly_is_left_to_the_players(prose):
    assert draft(prose, KNOWN).clause is None


def test_a_sentence_that_limits_nothing_is_left_by_itself():
    made = draft("Everyone has 3 figs. Each Monday, everyone gains a fig. Figs are delicious.", KNOWN)
    assert len(made.enforced) == 2 and made.unenforced == ("Figs are delicious.",)


def test_a_known_currency_keeps_its_name():
    made = draft("Whenever a player votes, they gain a Ruby.", Known(currencies=("rubies",)))
    assert made.clause == "when a vote is cast: award 1 rubies to the player."


def test_an_answer_that_would_clash_is_offered_with_its_rank(club):
    prose = "A proposal passes if it gets at least 2 votes in favour."
    made = draft(prose, Known(answered={"whether a proposal is adopted": 23}))
    assert made.clause is None and made.rewordings[prose].startswith("Despite rule 23, a proposal")


def test_a_slip_is_offered_mended():
    prose = "Each Monday, every player recieves 2 points."
    assert draft(prose, KNOWN).rewordings == {prose: "Each Monday, every player receives 2 points."}


def test_spliced_sentences_give_a_sound_clause_or_none():
    chance, sentences = random.Random(15), [prose.split() for prose in DRAFTS]
    for _ in range(30):
        first, second = chance.sample(sentences, 2)
        words = first[: chance.randint(1, len(first))] + second[chance.randrange(len(second)) :]
        if clause := draft(" ".join(words), KNOWN).clause:
            assert check(MECHANICS.parse(clause), MECHANICS.words) == []


def test_a_list_under_an_occasion_that_points_back_to_nothing_is_left_to_the_players():
    prose = "When a player wins the game this way, the following happen:\n\n* Each player gains 16 coins."
    assert draft(prose, KNOWN).clause is None
