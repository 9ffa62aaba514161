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
        "I steal 10 coins from Alice": "The amount is 3 coins, not 10.",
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


def test_a_second_deed_with_the_same_goods_is_asked_about(club):
    club.adopt(f"{SHOP} A player may eat a pie to gain 3 points. A player may sell a hat for 2 acorns.")
    club.order("AWARD 90 acorns TO Bob")
    for written, meant in {
        "I buy 2 hats. Then I sell one back.": "I sell 1 hat.",
        "I buy 3 hats, then sell them.": "I sell 3 hats.",
        "I buy a pie for 2 acorns and eat it.": "I eat a pie.",
        "I buy a hat and a pie. I eat it.": "I eat a pie.",
    }.items():
        asked = club.post("Bob", written)
        assert "Your move is recorded" in asked and f"Did you mean this? {meant}" in asked, asked
    assert "Bob gains 3 points" in club.reply("Bob", asked, "YES")
    assert 'something like "I eat a pie' in club.post("Bob", "I buy a hat and eat it.")
    for talk in ("I love it.", "I don't eat it.", "If I win, I eat it.", "Shall I eat it?"):
        assert "NOT" not in club.post("Bob", f"I buy a pie. {talk}").body


def test_a_move_that_its_letter_corrects_or_qualifies_is_not_made(club):
    club.adopt("Players may give coins to each other. A player may buy a sheep for 4 coins.")
    club.order("AWARD 90 coins TO Bob")
    for written, shown in {
        "I give Alice 1 coin.\n\nScratch that.": "take it back",
        "I buy a sheep for Alice.": 'leaves out "for Alice"',
        "I buy a sheep as a present for her.": 'leaves out "for her"',
        "I give Alice 2 coins for her sheep.": 'leaves out "for her sheep"',
        "I give 3 coins to Alice. Actually no, make that 2.": "I give 2 coins to Alice.",
        "I buy 2 sheep, no wait, three.": "I buy 3 sheep.",
        "I give Alice 1 coin. Oops. I meant Carol.": "I give 1 coin to Carol.",
    }.items():
        asked = club.post("Bob", written)
        assert shown in asked and "Bob loses" not in asked, asked
    assert "Carol gains 1 coin" in club.reply("Bob", asked, "YES")
    for written in (
        "I buy a sheep. Sorry Alice!",
        "I buy a sheep for my farm.",
        "Oops, I meant to pay. I give Alice 1 coin for Alice's birthday.",
    ):
        assert "Bob loses" in club.post("Bob", written)


def test_goods_on_sale_are_not_free_under_a_rule_that_only_mentions_them(club):
    club.adopt(SHOP)
    club.change("Enact a new rule: { A player with a hat is admired. Good jokes are rewarded with a pie. }")
    club.order("AWARD 20 acorns TO Bob")
    assert "Did you mean this? I buy 1 hat." in club.post("Bob", "I'll take a hat please.")
    assert "No move is made" in club.post("Bob", "I gain a hat.")
    assert "Entry 1 is recorded" in club.post("Bob", "I take a pie for my joke.")
    assert "Entry 2 is recorded" in club.post("Bob", "Under rule 31, I gain a hat.")


def test_nobody_is_taught_a_wording_once_the_game_is_over(club):
    club.adopt(SHOP)
    club.order("END THE GAME")
    for written in ("I buy a shed for 2 acorns.", "I buy Alice a pie."):
        receipt = club.post("Bob", written)
        assert "The game is over" in receipt and "I buy 2" not in receipt, receipt


def test_a_vote_on_all_is_not_also_said_to_be_unread(club):
    club.put_to_vote("Enact a new rule: { Ducks are nice. }")
    club.propose("Enact a new rule: { Geese are nice. }", title="s2x")
    club.post("Alice", "I call for a vote on proposal 2.")
    for name, written in {"Bob": "I vote FOR all.", "Carol": "I vote FOR all.\n\nProposal 2."}.items():
        receipt = club.post(name, written, subject="s2x")
        assert "on proposal 2 (s2x) is recorded" in receipt and "no vote" not in receipt, receipt


def test_a_count_is_understood_though_another_rule_leaves_the_goods_to_the_players(club):
    for rule in (SHOP, EATING):
        club.adopt(rule)
    club.change("Enact a new rule: { Good jokes are rewarded with pies. }")
    club.order("AWARD 20 acorns TO Bob")
    asked = club.post("Bob", "I buy 7 pies. I eat two pies.")
    assert "No move is made" not in asked
    assert club.reply("Bob", asked, "YES").body.count("Bob gains 3 points") == 2
    club.wait(days=1)
    assert club.post("Bob", "I eat two pies.").body.count("Bob gains 3 points") == 2


def test_a_deal_that_no_rule_offers_is_answered(club):
    club.adopt(SHOP)
    receipt = club.post("Bob", "I sell a hat.")
    assert "No rule offers a move to sell hats" in receipt and "I buy 2 hats" in receipt
    assert club.post("Bob", "I want a hat.") is None


def test_a_refusal_says_how_often_the_rule_allows_a_move(club):
    club.adopt("Once a week, a player may work to earn 4 coins.")
    club.post("Bob", "I work.")
    assert 'The rule says "once a week"' in club.post("Bob", "I work.")


def test_a_verb_like_the_rules_own_is_answered(club):
    club.adopt("Everyone starts with 9 figs. Once a day you can steal 2 figs from another player.")
    club.adopt("Nobody can steal figs from a player who is asleep.")
    assert "Did you mean" in club.post("Bob", "I pinch 2 figs off Alice")
    assert "I steal from Alice" in club.post("Bob", "I rob Alice")
    assert "The amount is 2 figs, not 5" in club.post("Bob", "I steal 5 figs from Alice")


def test_an_entry_that_a_cap_would_cut_short_is_refused(club):
    club.adopt("Everyone starts with 20 figs. Nobody may have more than 2 dogs.")
    club.adopt("A well-behaved player may buy dogs for 6 figs each.")
    assert "may not have more than 2 dogs" in club.post("Bob", "Under rule 31 I pay 18 figs and get 3 dogs.")
    assert club.state()["holdings"]["Bob"] == {"figs": 20}
