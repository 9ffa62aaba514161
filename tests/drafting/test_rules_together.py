"""Drafted rules where they meet, in whichever order they were adopted."""

import pytest


@pytest.fixture
def rich(club):
    club.order("DROP CLAUSE OF RULE 25")
    club.adopt("Everyone starts with 20 coins. Each Monday every player gains 1 coin.")
    return club


def held(club, currency, name="Bob"):
    return club.state()["holdings"].get(name, {}).get(currency, 0)


def test_a_later_cap_refuses_a_purchase_or_gift_that_it_would_cut(rich):
    rich.adopt("A player may buy a hat for 3 coins. A player may give coins to another player.")
    rich.adopt("No player may own more than 2 hats. No player may have more than 30 coins.")
    coins = held(rich, "coins")
    assert "Bob may not have more than 2 hats" in str(rich.post("Bob", "I buy 3 hats."))
    assert "Carol may not have more than 30 coins" in str(rich.post("Bob", "I give 15 coins to Carol."))
    assert (held(rich, "coins"), held(rich, "hats")) == (coins, 0)


def test_a_floor_makes_no_money_from_nothing(club):
    club.adopt("Each Tuesday every player pays 5 gems into the Pot.")
    club.adopt("Nobody can have fewer than 0 gems.")
    club.order("AWARD 2 gems TO Bob")
    before = held(club, "gems", "Pot")
    club.wait(days=7)
    assert (held(club, "gems"), held(club, "gems", "Pot")) == (0, before + 2)


def test_a_fee_that_a_floor_forbids_is_refused(club):
    club.adopt("Nobody can have fewer than 0 gems.")
    club.adopt("Proposing costs 6 gems.")
    assert "cannot afford" in str(club.post("Bob", 'I propose "Hats": { Players wear hats. }'))


def test_those_who_are_tied_share_a_payment(club):
    club.adopt("Every Friday the player with the most gems pays 6 gems to the player with the fewest gems.")
    club.order("AWARD 50 gems TO Bob")
    club.wait(days=7)
    assert [held(club, "gems", name) for name in ("Alice", "Bob", "Carol")] == [3, 44, 3]


def test_there_is_only_one_to_buy(rich):
    rich.adopt("A player may buy a crown for 2 coins. There is only one crown.")
    rich.post("Bob", "I buy a crown.")
    rich.post("Carol", "I buy a crown.")
    assert (held(rich, "crowns"), held(rich, "crowns", "Carol")) == (1, 0)


def test_an_exchange_may_be_made_several_times_over(rich):
    rich.adopt("A player may convert 5 coins into 1 point.")
    for letter in ("10 coins into 2 points", "7 coins", "5 coins into 3 points"):
        rich.post("Bob", f"I convert {letter}.")
    assert rich.state()["scores"]["Bob"] == 2


def test_renaming_changes_every_rule_and_keeps_the_balances(rich):
    rich.adopt("A player may buy a hat for 1 coin.")
    coins = held(rich, "coins")
    rich.adopt("Rename coins to doubloons.")
    assert rich.rule(31)["text"] == "A player may buy a hat for 1 doubloon."
    assert held(rich, "doubloons") >= coins and not held(rich, "coins")


def test_renaming_in_one_rule_says_that_the_balances_stay(rich):
    rich.adopt("No player may have more than 90 coins.")
    prose = "Everyone starts with 20 doubloons. Each Monday every player gains 1 doubloon."
    preview = rich.post("Bob", f'PREVIEW {{ Amend rule 30 to read: "{prose}" }}')
    assert "Other rules still speak of coins" in " ".join(str(preview).split())


def test_a_fundamental_rule_keeps_everyone_their_vote(club):
    preview = " ".join(str(club.post("Bob", "PREVIEW { A player with no points may not vote. }")).split())
    assert "Rule 5 is fundamental and decides who may vote" in preview
    assert "The bot will enforce" not in preview


def adopted_together(club, *rules):
    for prose in rules:
        club.put_to_vote(prose, "Alice", "Bob", "Carol")
    club.wait(days=4)


def test_rules_that_are_proposed_together_share_a_currency(rich):
    adopted_together(rich, "Players may exchange 10 coins for 1 gem.", "The first player to own 2 gems wins.")
    rich.post("Bob", "I exchange 20 coins.")
    assert held(rich, "gem") == 2 and rich.state()["game"]["winners"] == ["Bob"]


def test_a_draft_follows_a_renaming_that_is_adopted_with_it(rich):
    adopted_together(rich, "Rename coins to florins.", "A player may buy a hat for 2 coins.")
    before = held(rich, "florins")
    rich.post("Bob", "I buy a hat.")
    assert (held(rich, "florins"), held(rich, "hats")) == (before - 2, 1)
    assert "Coins are now called florins" in str(rich.order("AWARD 2 coins TO Bob"))


def test_a_rule_that_loses_its_draft_keeps_the_currency_that_others_use(rich):
    rich.adopt("A player may buy a hat for 2 coins.")
    rich.adopt('Amend rule 30 to read: "Everyone starts with 20 coins if they ask nicely."')
    rich.post("Bob", "I buy a hat.")
    assert held(rich, "hats") == 1 and rich.rule(30)["unenforced"]


def test_a_word_for_the_players_holds_in_every_rule(rich):
    rich.adopt("Every Monday each pirate gains 1 map.")
    rich.adopt("The first pirate to own 4 ships wins.")
    assert "at least 4" in rich.rule(32)["clause"]


@pytest.mark.parametrize("letter", ["I dig again", "I shoot Carol", "I drink it.", "I drink a toast"])
def test_a_try_at_a_move_is_answered(rich, letter):
    rich.adopt(
        "You can dig for treasure and gain 2 coins. You can fire at another player for 1 coin, and they lose"
        " 2 points. You can drink a rum to gain 1 point."
    )
    assert "For example" in str(rich.post("Bob", letter))


def test_a_draft_declares_a_currency_that_has_lost_its_rule_meanwhile(rich):
    adopted_together(rich, "Repeal rule 30.", "Every day, each player gains 2 coins.")
    before = held(rich, "coins")
    rich.wait(days=1)
    assert held(rich, "coins") == before + 2


def test_renaming_keeps_a_capital(rich):
    rich.adopt("Coins can never go below 0.")
    rich.adopt("Rename coins to florins.")
    assert rich.rule(31)["text"] == "Florins can never go below 0."


def test_two_holders_share_what_is_paid_to_the_holder(club):
    club.adopt("A player may buy a crown for 1 point.")
    club.adopt("Every Tuesday each player pays 4 gems to the player with the crown.")
    club.order("AWARD 1 crown TO Bob\nAWARD 1 crown TO Carol")
    club.wait(days=7)
    assert [held(club, "gems", name) for name in ("Alice", "Bob", "Carol")] == [-4, 2, 2]


def test_the_examples_of_an_exchange_are_at_its_rate(club):
    preview = " ".join(str(club.post("Bob", "PREVIEW { A player may convert 3 gems into 1 point. }")).split())
    assert 'something like "I convert 3 gems":' in preview and 'Alice writes "I convert 3 gems"' in preview


def test_only_a_fee_that_was_paid_is_refunded(club):
    adopted_together(
        club, "Making a proposal costs 2 gems, which are refunded if it passes.", "Hats are fine."
    )
    club.order("AWARD 2 gems TO Alice")
    club.adopt("Socks are fine.")
    assert held(club, "gems", "Alice") == 2


def test_each_thing_has_its_own_stock_and_what_is_sold_back_returns_to_it(rich):
    rich.adopt(
        "Hats cost 2 coins each. There are only 2 hats in stock. Kites cost 1 coin each."
        " There are only 2 kites in stock. A player may sell a hat back to the shop for 1 coin."
    )
    rich.post("Bob", "I buy 2 hats. I buy 2 kites. I sell a hat.")
    rich.post("Carol", "I buy a hat. I buy a kite.")
    assert (held(rich, "kites"), held(rich, "hats", "Carol"), held(rich, "kites", "Carol")) == (2, 1, 0)


def test_a_new_price_does_not_end_the_count_of_anything(club):
    club.adopt("The shop sells apples for 2 gems.")
    club.adopt("Everyone starts with 5 gems and 2 apples.")
    preview = str(club.post("Bob", 'PREVIEW { Amend rule 30 by replacing "2 gems" with "3 gems". }'))
    assert "3 times the stated number" in " ".join(preview.split()) and "keeps count" not in preview


def test_a_lapse_counts_from_each_players_last_proposal(club):
    club.adopt("If you go a whole week without proposing anything, you lose 5 fans.")
    club.wait(days=3)
    club.propose("Players wear hats.", by="Bob")
    club.wait(days=5)
    assert (held(club, "fans"), held(club, "fans", "Carol")) == (0, -5)
    club.wait(days=7)
    assert (held(club, "fans"), held(club, "fans", "Carol")) == (-5, -10)


def test_a_move_may_name_its_measure_or_its_weapon(rich):
    rich.adopt(
        "Rum costs 2 coins a bottle. If you own a cannon you can fire at another player,"
        " and they lose 2 points. Cannons cost 3 coins."
    )
    rich.post("Bob", "I buy a cannon.")
    rich.post("Bob", "I buy 3 bottles of rum. I fire my cannon at Carol! I fire a question at Alice.")
    rich.post("Bob", "I buy a bag of cannons.")
    assert held(rich, "cannons") == 1
    assert held(rich, "rum") == 3 and rich.scores() == {"Alice": 0, "Bob": 0, "Carol": -2}


def test_a_price_is_changed_by_saying_what_it_is_now(rich):
    rich.adopt("Cannons cost 3 coins.")
    rich.adopt("cannons only cost 2 now")
    assert rich.rule(31)["text"] == "Cannons cost 2 coins."


def test_a_roll_cannot_be_tried_again_by_one_who_could_not_pay_for_losing(rich):
    rich.adopt(
        "Once a week you can try to steal from another player. Roll a die. On 4 or more you take 3 coins from"
        " them, otherwise you pay them 2 coins."
    )
    rich.order(f"AWARD -{held(rich, 'coins')} coins TO Bob")
    assert "must have enough before it" in rich.post("Bob", "I try to steal from Carol.")
    assert "Your move is recorded" in rich.post("Carol", "I attempt to steal from Alice.")


def test_a_price_is_changed_for_goods_of_two_words(rich):
    rich.adopt("A dragon egg costs 25 coins.")
    rich.adopt("Dragon eggs now cost 20 coins.")
    rich.adopt("Goose eggs now cost 2 coins.")
    assert rich.rule(31)["text"] == "A dragon egg costs 20 coins."


def test_we_rename_is_an_instruction(rich):
    asked = rich.post("Bob", "I propose we rename coins to sickles.")
    assert "I propose: { rename coins to sickles. }" in asked


@pytest.mark.parametrize("limit", ["You can only buy one pumpkin per day.", "One pumpkin per day."])
def test_a_daily_limit_counts_goods_and_not_purchases(rich, limit):
    rich.adopt(f"Pumpkins cost 3 coins. {limit}")
    for letter in ("I buy 3 pumpkins.", "I buy a pumpkin.", "I buy a pumpkin."):
        rich.post("Bob", letter)
    assert held(rich, "pumpkins") == 1


def test_a_rule_on_prices_is_kept_by_hand_in_the_games_money(rich):
    rich.adopt("You can sell a broom back to the shop for half price.")
    rich.adopt("Brooms cost 14 coins.")
    rich.post("Bob", "I buy a broom.")
    assert "Entry 1 is recorded" in rich.post("Bob", "Under rule 31, I spend 1 broom and gain 7 coins.")


def test_a_roll_may_follow_its_payment(rich):
    rich.adopt("You may pay 2 coins to roll two dice. If you roll doubles you win 10 coins.")
    receipt = rich.post("Bob", "I pay 2 coins and roll two dice")
    assert "Bob spends 2 coins" in receipt and "The result is" in receipt
