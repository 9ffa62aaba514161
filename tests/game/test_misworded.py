"""Moves that a rule offers, written a little differently."""

SHOP = "The shop sells hats for 5 acorns and pies for 2 acorns."
EATING = "A player may eat a pie to gain 3 points. Nobody may eat more than two pies a day."
TICKETS = "A player may buy a ticket for 2 coins, at most 3 times a day."


def test_a_count_makes_the_move_so_many_times_or_not_at_all(club):
    club.adopt(TICKETS)
    club.order("AWARD 20 coins TO Bob")
    for written in (
        "I buy 4 tickets",
        "I buy 2 tickets for 3 coins",
        "I buy 30 tickets",
        "If I win, I buy 2 tickets.",
    ):
        receipt = club.post("Bob", written)
        assert "I buy a ticket" in receipt and "Bob loses" not in receipt and "entry" not in receipt, receipt
    for talk in ("I don't buy 2 tickets.", "Should I buy 2 tickets?"):
        assert club.post("Bob", talk) is None
    assert "Did you mean" in club.post("Bob", "Here is my plan. I buy 2 tickets.")
    assert club.post("Bob", "I buy three tickets").body.count("Bob gains 1 ticket") == 3


def test_a_sure_rewording_is_made_and_a_likely_one_is_asked_about(club):
    for rule in (SHOP, EATING, "Once a day, a player may work to earn 4 coins."):
        club.adopt(rule)
    club.order("AWARD 20 acorns TO Bob")
    assert "Bob gains 3 pies" in club.post("Bob", "I purchase 3 pies from the shop")
    assert "Bob gains 3 points" in club.post("Bob", "I eat my other pie!")
    for written, made in {"I'll take 3 pies please": "3 pies", "I go to work today.": "4 coins"}.items():
        asked = club.post("Bob", written)
        assert "Did you mean" in asked and f"Bob gains {made}" in club.reply("Bob", asked, "YES")
    assert '"I work"' in club.post("Bob", "I work hard today")


def test_other_words_are_shown_the_rule_that_offers_the_move(club):
    club.adopt("Players may exchange 10 acorns for 1 gem.")
    club.adopt("Once a day, a player may steal 3 coins from another player.")
    club.adopt("Players may give coins to each other.")
    club.change("Enact a new rule: { Good jokes are rewarded with coins. }")
    for written, shown in {
        "I buy a gem": 'rule 30, write something like "I exchange',
        "I buy a gem for 3 coins": 'rule 30, write something like "I exchange',
        "I steal 5 coins from Alice": "may steal 3 coins",
        "I take 5 coins from Alice": 'rule 31, write something like "I steal',
    }.items():
        receipt = club.post("Bob", written)
        assert shown in receipt and "No move is made" in receipt, receipt
    assert "Entry 1 is recorded" in club.post("Bob", "I gain 2 coins for a joke")


def test_all_or_half_is_given_when_it_is_exact(club):
    club.adopt("Players may give coins to each other.")
    club.order("AWARD 10 coins TO Bob")
    assert "Alice gains 5 coins" in club.post("Bob", "I give half of my coins to Alice")
    for inexact in ("half my", "half of my", "a third of my"):
        assert "I give 2 coins to Alice" in club.post("Bob", f"I give {inexact} coins to Alice")
    assert "Alice gains 5 coins" in club.post("Bob", "I give Alice all my coins.")
