"""Two rules that offer the same deed, and prices that a buyer names."""

COINS = "You can buy a hat for 3 coins."
POINTS = "A player may buy a hat for 4 points."


def test_one_purchase_is_made_under_one_rule(club):
    club.adopt(COINS)
    assert 'Rule 30 also offers the move "I buy 2 hats"' in club.tell("Bob", f"PREVIEW {{ {POINTS} }}")
    club.adopt(POINTS)
    club.order(f"AWARD {-club.scores()['Bob']} points TO Bob")
    neither = club.post("Bob", "I buy a hat")
    assert "Under rule 30: Bob cannot spare 3 coins" in neither and "Under rule 31: Bob cannot" in neither
    club.order("AWARD 50 coins TO Bob")
    assert "Bob loses 3 coins" in club.post("Bob", "I buy a hat")
    club.order("AWARD 50 points TO Bob")
    assert 'Say which, as in "Under rule 30, I buy 1 hat."' in club.post("Bob", "I buy a hat")
    for written, paid in {
        "I buy a hat with coins": "3 coins",
        "I'll buy a hat for 4 points, thanks": "4 points",
        "I buy two hats for six coins.": "6 coins",
        "Under rule 31, I buy 2 hats.": "8 points",
        "I buy a hat under rule 30": "3 coins",
    }.items():
        receipt = club.post("Bob", written)
        assert f"Bob loses {paid}" in receipt and receipt.body.count("Bob ") == 2, receipt
    both = club.post("Bob", "I buy a hat in coins, then I buy a hat for points")
    assert "Bob loses 3 coins" in both and "Bob loses 4 points" in both
    assert "That costs 3 coins." in club.post("Bob", "I buy a hat for 2 coins")


def test_rules_that_word_one_deed_differently_are_still_rivals(club):
    club.adopt("Once a day you may buy a hat for 1 coin.")
    assert "Rule 30 also offers" in club.tell("Bob", "PREVIEW { Hats cost 4 points each. }")
    club.adopt("Hats cost 4 points each.")
    club.order("AWARD 50 coins TO Bob\nAWARD 50 points TO Bob")
    assert "under rule 30 or rule 31" in club.post("Bob", "I buy a hat.")
    for written, paid in {
        "I buy a hat with points": "4 points",
        "I buy 2 hats": "8 points",
        "I buy a hat for 1 coin": "1 coin",
        "I buy a hat.": "4 points",
    }.items():
        assert f"Bob loses {paid}" in club.post("Bob", written), written


def test_open_proposals_that_offer_one_move_are_warned_of(club):
    club.propose(COINS)
    club.put_to_vote(POINTS)
    assert 'Proposal 1 also offers the move "I buy 2 hats"' in club.last("[Ballot]")


def test_a_gift_that_two_rules_allow_is_made_once_and_names_both_parties(club):
    club.adopt("Players can give coins to each other.")
    club.adopt("A player may give coins to another player.")
    club.order("AWARD 5 coins TO Bob")
    club.post("Bob", "I give Carol 2 coins")
    assert "-2 = 3 rule 30, to Carol" in club.tell("Bob", "LEDGER")
    assert "+2 = 2 rule 30, from Bob" in club.tell("Bob", "LEDGER Carol")


def test_a_move_shows_its_die(club):
    club.adopt("Once a week you can gamble: pay 2 coins and roll a die. On a 5 or 6 you get 6 coins.")
    club.order("AWARD 5 coins TO Bob")
    assert "- The die shows " in club.post("Bob", "I gamble")
    assert "Bob loses 2 coins" in (notice := club.last("[Notice]")).body
    assert ("gains 4 coins" in notice.subject) == ("Bob gains 6 coins" in notice.body)
