"""Rules that no clause enforces, played by hand."""

import pytest

from tests.club import LIST

RULE = """[prose only] Whoever bakes a fine cake earns 3 gold stars and a medal.
Stars and medals may be swapped
for points or for 5 gold as the table sees fit. Each player picks a motto."""


@pytest.fixture
def bakers(club):
    club.order("DROP CLAUSE OF RULE 25")
    club.adopt(RULE)
    club.post("Bob", "Under rule 30, I gain 6 gold stars.")
    return club


def has(game, name):
    return {**game.state()["holdings"].get(name, {}), "points": game.scores()[name]}


def statuses(game):
    return [entry["status"] for entry in game.state()["entries"]]


WORDINGS = {
    "I give Alice a gold star.": "Bob gives 1 gold star to Alice",
    "Hi all, I hereby hand two of my gold stars to carol, thanks!": "Bob gives 2 gold stars to Carol",
    "Giving Alice all my gold stars :)": "Bob gives 6 gold stars to Alice",
    "I'll take 3 gold stars and a medal for the sponge.": "Bob gains 3 gold stars and gains 1 medal",
    "I spend 2 gold stars and gain 1 point (rule 30).": "Bob spends 2 gold stars and gains 1 point",
    "I swap 2 gold stars for 5 gold.": "Bob spends 2 gold stars and gains 5 gold",
    "I buy a medal for 3 gold stars": "Bob spends 3 gold stars and gains 1 medal",
    "I spend 1 gold star on a medal.": "Bob spends 1 gold star and gains 1 medal",
    "Per rule 30 Alice loses 1 point.": "Alice loses 1 point",
    "Alice and Carol each get a medal.": "Alice gains 1 medal and Carol gains 1 medal",
    "I award Carol 3 gold stars because that was delicious.": "Carol gains 3 gold stars",
    "+1 medal for Alice": "Alice gains 1 medal",
    "I forfeit 2 gold stars.": "Bob loses 2 gold stars",
    "I set my motto to Let them eat cake.": "Bob's motto becomes Let them eat cake",
}


def test_entries_are_read_in_natural_wordings(bakers):
    for number, (written, meant) in enumerate(WORDINGS.items(), 2):
        assert f"Entry {number} is recorded: {meant}." in bakers.post("Bob", written), written
        bakers.order(f"UNDO ENTRY {number}")
    assert has(bakers, "Bob") == {"gold stars": 6, "points": 0}


def test_talk_makes_no_entry(bakers):
    for talk in (
        "I get the point.",
        "I take a break for a week.",
        "I get 3 gold stars every time I bake.",
        "If I gain 2 medals, what then?",
        "I'll give Alice a medal if she bakes again.",
        "Alice said: I gain 5 medals.",
        "I object!",
        "I roll my eyes.",
    ):
        assert bakers.post("Bob", talk) is None, talk
    assert len(statuses(bakers)) == 1


def test_news_of_the_past_is_asked_about(bakers):
    asked = bakers.post("Bob", "I earned a medal today.")
    assert "Did you mean this? I gain 1 medal." in asked and len(statuses(bakers)) == 1
    bakers.reply("Bob", asked, "Yes")
    assert has(bakers, "Bob")["medals"] == 1


def test_what_is_refused_changes_nothing_and_says_why(bakers):
    for written, why in {
        "I gain 1 medal and spend 7 gold stars.": "Bob has 6 gold stars, so cannot spend 7",
        "I give Alice -1 gold stars.": "more than nothing",
        "I give Alice 0.5 gold stars.": "must be whole",
        "I spend 1 gold star and gain 2 unicorns.": "unicorns",
        "I spend 1 gold star and gain lots.": "must say all that is paid and gained",
        "I buy a medal.": "must say all that is paid and gained",
        "Under rule 25, I gain 9 points.": "came with the game",
        "I give Alice 3 coins.": "leaves coins to be kept by hand",
    }.items():
        assert why in bakers.post("Bob", written), written
    assert "on the list" in bakers.tell("Bob", "I gain 1 medal.")
    assert has(bakers, "Bob") == {"gold stars": 6, "points": 0}


def test_two_rules_that_fit_need_one_named(bakers):
    bakers.adopt("[prose only] The best hat wins 2 medals.")
    assert "rule 30 or rule 31" in bakers.post("Bob", "I gain 2 medals.")


def test_a_clause_keeps_its_own_currency_and_leaves_the_rest(bakers):
    bakers.change('Enact the ready-made rule "currency".')
    bakers.adopt("[prose only] Coins may change hands in a fair bet.")
    assert "Entry 2" in bakers.post("Bob", "I give 2 gold stars to Alice.")
    assert "Entry 3" in bakers.post("Bob", "I gain 2 medals.")
    assert "Entry 4" in bakers.post("Bob", "I give 2 medals to Alice.")
    assert "governs the giving of coins" in bakers.post("Bob", "Under rule 32, Alice gives me 2 coins.")


def test_an_objection_by_reply_goes_to_the_officers_who_can_uphold(bakers):
    bakers.reply("Alice", bakers.last("[Entry 1]"), "I object, it was burnt.", public=True)
    assert statuses(bakers) == ["disputed"] and "Entry 1 is disputed" in bakers.queue()[0]
    bakers.order("UPHOLD ENTRY 1")
    assert statuses(bakers) == ["standing"] and not bakers.queue()
    assert "it stands" in bakers.post("Carol", "I dispute entry 1.")


def test_objections_end_after_three_days_but_not_during_a_pause(bakers):
    bakers.post("Bob", "I gain a medal.")
    bakers.order("PAUSE THE GAME")
    bakers.wait(days=5)
    bakers.order("RESUME THE GAME")
    bakers.post("Alice", "I object to entry 1.")
    bakers.wait(days=3)
    assert "is over" in bakers.post("Alice", "I object to entry 2.")
    assert statuses(bakers) == ["disputed", "standing"]


def test_a_judge_can_settle_it(bakers):
    bakers.post("Alice", "I ask for a judge on entry 1.")
    bakers.post(bakers.case(1)["judge"], "I judge CFJ 1 FALSE. The cake was not fine, as all could see.")
    assert statuses(bakers) == ["undone"] and has(bakers, "Bob") == {"points": 0}


def test_undoing_reverses_the_clauses_answer_and_lists_what_was_built_on_it(bakers):
    bakers.change(
        'Enact a new rule: "Medals pay."\nClause:\nwhen an award is made where the unit is "medals" and the '
        "amount is more than 0: award 5 points to the holder.\nEnd clause."
    )
    bakers.post("Bob", "I gain a medal.")
    bakers.post("Bob", "I give Alice 4 gold stars.")
    assert "Only Bob" in bakers.post("Alice", "I retract entry 2.")
    bakers.post("Bob", "I take back entry 2.")
    assert has(bakers, "Bob") == {"gold stars": 2, "points": 0}
    bakers.order("UNDO ENTRY 1")
    notice = bakers.sent_to(LIST)[-1]
    assert "left standing: Bob parted with 4 gold stars (entry 3" in notice and "-4 gold stars" in notice


def test_a_payment_that_has_been_undone_is_not_left_standing(bakers):
    bakers.post("Bob", "I give Alice 4 gold stars.")
    bakers.post("Bob", "I take back entry 2.")
    assert "left standing" not in bakers.order("UNDO ENTRY 1") and statuses(bakers) == ["undone", "undone"]


def test_a_win_that_rests_on_an_entry_falls_with_it(bakers):
    bakers.post("Bob", "I gain 100 points.")
    assert "Bob will win once entries 1 and 2" in bakers.last("[Notice]")
    bakers.post("Bob", "I retract entry 2.")
    bakers.wait(days=4)
    assert bakers.state()["game"]["status"] == "playing" and any("has fallen" in sent for sent in bakers.mail)


@pytest.mark.parametrize(("order", "winner"), [("UPHOLD", "Bob"), ("UNDO", "Carol")])
def test_a_win_that_waits_is_not_shared_with_one_who_gets_there_later(bakers, order, winner):
    bakers.wait(days=4)
    bakers.post("Bob", "I gain 100 points.")
    bakers.post("Alice", "I object to entry 2.")
    bakers.order("AWARD 100 points TO Carol")
    assert bakers.state()["game"]["status"] == "playing"
    bakers.order(f"{order} ENTRY 2")
    assert bakers.state()["game"]["winners"] == [winner]


def test_a_win_that_rests_on_none_does_not_wait(bakers):
    bakers.order("AWARD 100 points TO Bob")
    assert bakers.state()["game"]["winners"] == ["Bob"]


def test_a_win_that_a_clause_declares_waits_too(bakers):
    bakers.change(
        'Enact a new rule: "A medal wins."\nClause:\nwhen an award is made where the unit is "medals":\n'
        "declare the winners [the holder].\nEnd clause."
    )
    bakers.post("Alice", "I gain a medal.")
    bakers.wait(days=2)
    assert bakers.state()["game"]["status"] == "playing"
    bakers.wait(days=2)
    assert bakers.state()["game"]["winners"] == ["Alice"]


def test_without_the_custom_there_are_no_entries_until_the_rule_is_enacted(bakers):
    assert "Entries by Hand" in bakers.mail[0]
    bakers.order('DROP CUSTOM "Entries by Hand"')
    assert 'ready-made rule "entries"' in bakers.post("Bob", "I gain a medal.")
    bakers.adopt('Enact the ready-made rule "entries".')
    assert "Entry 2" in bakers.post("Bob", "I gain a medal.")


def test_the_ledger_explains_each_balance(bakers):
    bakers.post("Bob", "I give Alice 2 gold stars.")
    ledger = bakers.tell("Carol", "LEDGER Bob")
    assert (
        "Gold stars: 4" in ledger and "+6 = 6 entry 1, under rule 30" in ledger and "-2 = 4 entry 2" in ledger
    )
    assert "No player is called" in bakers.tell("Carol", "LEDGER Bobb")


def test_the_scores_are_one_table_of_all_that_players_hold_and_are(bakers):
    bakers.post("Alice", "I set my motto to Rise.")
    table = bakers.tell("Carol", "SCORES")
    assert "points gold stars motto Alice 0 0 Rise Bob 0 6 - Carol 0 0 -" in table
    assert "Entry 2: Alice's motto becomes Rise" in bakers.tell("Carol", "STATUS")


def test_players_can_amend_the_custom_and_repeal_it(bakers):
    bakers.adopt('Amend the house custom "Entries by Hand" by replacing "three days" with "one day".')
    bakers.post("Bob", "I gain a medal.")
    bakers.wait(days=1)
    assert "is over" in bakers.post("Alice", "I object to entry 2.")
    bakers.adopt('Repeal the rule titled "Entries by Hand".')
    assert "No rule in force lets players make entries" in bakers.post("Bob", "I gain a medal.")
