"""Rules of the players' own making, played in the words of people who read no manual."""

import pytest

RULES = (
    "A good joke earns 2 biscuits.",
    "You can trade in 5 biscuits for 10 points whenever you like.",
    "Players can give biscuits to each other.",
    "[prose only] A player may raid the tin, and on a lucky roll gets 4 biscuits.",
    "[prose only] Whoever makes tea is owed a biscuit and gets a gold star. Three gold stars buy 15 points.",
    "[prose only] Each player picks a mood.",
)


@pytest.fixture
def friends(club):
    club.post("Dev", "I join the game as Dev Patel.")
    for texts in (RULES[:3], RULES[3:]):
        club.adopt("\n".join(f"Enact a new rule: {{ {text} }}" for text in texts))
    club.order("AWARD 20 biscuits TO Bob")
    return club


def test_everyday_wordings_are_made_or_asked_about(friends):
    for written, answer in {
        "I give Dev a biscuit": "Dev Patel gains 1 biscuit (rule 32)",
        "I give 1 biscuit to dev": "Dev Patel gains 1 biscuit (rule 32)",
        "trading 5 biscuits for 10 points": "Bob gains 10 points (rule 31)",
        "I trade in 5 biscuits for 20 points": "That is not the rate",
        "I'll cash in 5 biscuits": "Did you mean this? I trade in 5 biscuits.",
        "I get 2 biscuits for my joke": "Bob gains 2 biscuits. (Rule 30)",
        "Raided the tin! I gain 4 biscuits.": "Bob gains 4 biscuits. (Rule 33)",
        "Ha! That joke was good. Dev gets 2 biscuits.": "Dev Patel gains 2 biscuits. (Rule 30)",
        "I gain 2 biscuits.": "- Rule 30: A good joke earns 2 biscuits.",
        "I gain 2 biscuits for joking about tea.": "could be made under rule 30, rule 33 or rule 34",
        "That's a gold star for me I reckon": "Did you mean this? I gain 1 gold star.",
        "I made everyone tea: 3 gold stars for me.": "Did you mean this? I gain 3 gold stars.",
        "Lovely cup so Dev gets a gold star": "Did you mean this? Dev Patel gains 1 gold star.",
        "Thanks for the tea. Here's your biscuit Dev": "I give 1 biscuit to Dev Patel",
        "Great tea Dev, 2 gold stars for you": "Did you mean this? Dev Patel gains 2 gold stars.",
        "Dev, take a gold star for that": "Did you mean this? Dev Patel gains 1 gold star.",
        "Kettle's on! 1 gold star please": "Did you mean this? I gain 1 gold star.",
        "I boil the kettle and earn a gold star": "Did you mean this? I gain 1 gold star.",
        "I name my mood the Great Gloom": "Bob's mood becomes the Great Gloom",
        "Dev made the tea, he gets a gold star": "Did you mean this? Dev Patel gains 1 gold star.",
        "I raid the tin": "leaves rule 33 to the players",
    }.items():
        assert answer in (friends.post("Bob", written) or ""), written
    for talk in (
        "Here's a thought, Dev.",
        "I have a biscuit every morning.",
        "My plan is simple: a biscuit for everyone every week.",
        "If I raid the tin, what happens?",
        "How many cats does Dev have?",
        "Why does Dev never write?",
        "I make a mean curry.",
        "So far: Dev gets 2 biscuits",
        "I don't think so Dev gets 2 biscuits",
    ):
        assert friends.post("Bob", talk) is None, talk


def test_a_first_name_that_two_share_names_neither(friends):
    friends.post("Shah", "I join the game as Dev Shah.")
    assert 'No player is called "Dev"' in friends.post("Bob", "I give 2 biscuits to Dev")


def test_disputes_need_no_number(friends):
    friends.post("Dev", "I gain 2 gold stars.")
    friends.post("Bob", "Under rule 30, I gain 2 biscuits.")
    assert "Did you mean this? I retract entry 2." in friends.post("Bob", "oops, misread it, scratch that")
    assert "I object to entry 2. (Bob gains 2 biscuits)" in friends.post("Carol", "Oi, I object!")
    assert friends.post("Carol", "I object to the weather.") is None
    assert "Entry 2 is retracted" in friends.reply(
        "Bob", friends.last("[Entry 2]"), "I take that back", public=True
    )
    asked = friends.post("Carol", "Hang on, I dispute Dev's gold stars, he made no tea")
    assert "Entry 1 is now disputed" in friends.reply("Carol", asked, "yes")
    friends.wait(hours=1)
    assert "UPHOLD ENTRY 1" in friends.reply("Admin", friends.last("[Officers] 1"), "Let it stand.")
    notice = friends.last("Carol objects")
    assert "CFJ 1 is recorded" in friends.reply("Dev", notice, "Fine, let a judge decide", public=True)


def test_holdings_are_asked_about_and_corrected_in_plain_words(friends):
    assert "Dev Patel gains 1 gold star" in friends.order("Award Dev 1 gold star")
    assert "Dev Patel gains 2 gold stars" in friends.order("AWARD 2 gold stars TO Dev")
    assert "Dev Patel's mood is now sleepy" in friends.order("SET mood OF Dev TO sleepy")
    assert 'No rule makes "unicorns" a currency' in friends.order("AWARD 2 unicorns TO Bob")
    for question, answer in {
        "how many biscuits does everyone have?": "SCORES",
        "who's got gold stars?": "SCORES",
        "what's my mood?": "sleepy",
        "why do I have so few biscuits?": "THE LEDGER OF BOB",
        "How did Dev get 3 gold stars?": "THE LEDGER OF DEV PATEL",
        "LEDGER Dev": "Gold stars: 3",
        "wait did Dev just win?": "is in play",
    }.items():
        assert answer in (friends.post("Bob", question) or ""), question


def test_a_ready_made_rule_is_found_by_name_and_shown_by_its_moves(club):
    assert 'rule "trades" looks similar' in club.post(
        "Bob", "I propose: { Add that ready-made trade thing. }"
    )
    assert "looks similar" not in club.post("Bob", "I propose: { Stars can be swapped for hugs. }")
    club.adopt('Enact the ready-made rule "trades". Enact the ready-made rule "sealed auction".')
    for mail in (club.last("[Ballot]"), club.last("[Result]")):
        assert "I accept the offer" in mail and "(to the bot alone)" in mail and "bargain" not in mail
    assert "OFFERS None." in club.tell("Bob", "STATUS")
    assert 'For example: "I accept the offer"' in club.post("Bob", "I accept")
    assert 'For example: "I bid 2' in club.tell("Bob", "my bid for the trophy is 4")
    assert club.post("Bob", "I accept that hats are silly. I accept your apology.") is None
    club.order("AWARD 5 points TO Bob")
    club.order("AWARD 1 trophy TO Carol")
    assert "Nobody has an offer open to you" in club.post("Carol", "I accept the offer")
    club.reply("Bob", club.post("Bob", "I'll swap Carol 1 point for a trophy"), "yes")
    assert "Carol accepts Bob's offer" in club.post("Carol", "I accept your offer, thanks")
    club.tell("Bob", "I bid 4")
    assert any("Bob wins the auction." in mail for mail in club.wait(days=7))


def test_a_title_in_a_sentence_of_its_own_is_no_part_of_the_text(club):
    asked = club.post("Bob", "I propose a rule called Tea Round. Whoever makes tea gets a star.")
    assert 'I propose "Tea Round": { Whoever makes tea gets a star. }' in asked


def test_many_votes_are_told_briefly(club):
    for number in range(1, 5):
        club.put_to_vote(f"Players wear {number} hats.")
    asked = club.post("Bob", "aye to the lot")
    assert "I vote FOR proposals 1, 2, 3 and 4." in asked
    assert club.reply("Bob", asked, "yes").body.count("(Rule 5)") == 1


def test_a_result_uses_the_rules_own_word_for_an_abstention(club):
    club.change('Amend rule 4 by replacing "FOR and AGAINST" with "FOR, AGAINST and PASS".')
    number = club.put_to_vote("Players wear hats.")
    club.post("Bob", f"I vote PASS on proposal {number}.")
    assert "Your vote PASS on proposal 1 stands" in club.post("Bob", f"I vote FOR proposal {number}.")
    club.post("Carol", f"I vote PASS on proposal {number}.\n\nI forfeit the game.")
    club.wait(days=4)
    assert "PASS (1): Bob" in club.last("[Result]") and "Carol voted PASS, which" in club.last("[Result]")


def test_a_vote_is_started_on_several_proposals_at_once(club):
    for title in ("Pets", "Hats"):
        club.propose(f"{title} are good.", "Bob", title)
    for written in (
        "OK nobody's complaining so let's vote on all of mine",
        "voting's open on pets and hats",
        "call vote on 1 and 2",
        "Putting 1 to a vote. Also 2.",
        "I call for a vote on both of my proposals",
    ):
        meant = "Did you mean this? I call for a vote on proposal 1. I call for a vote on proposal 2."
        assert meant in (club.post("Bob", written) or ""), written
    assert club.post("Bob", "Maybe we can vote on all of mine next week.") is None


def test_a_retraction_that_is_said_twice_is_made_once(friends):
    friends.post("Bob", "Under rule 30, I gain 2 biscuits.")
    receipt = friends.reply("Bob", friends.last("[Entry 1]"), "scratch that, I take it back", public=True)
    assert "Entry 1 is retracted" in receipt and "NOT RECORDED" not in receipt


def test_a_newcomer_and_a_proponent_may_be_terse(club):
    assert "I join the game as Dev." in club.post("Dev", "Joining as Dev")
    club.propose("Players wear hats.")
    club.propose("Repeal the silly one about rule 99.")
    assert "vote on proposal 1. I call for a vote on proposal 2." in club.post(
        "Alice", "Can we vote on mine now?"
    )
    club.wait(days=3)
    assert club.last("gone quiet").body.count("cannot carry it out") == 1


def test_an_uncertain_change_of_a_figure_is_given_its_exact_wording(club):
    club.change('Enact a new rule: "Anyone who makes the group laugh gets 22 points."')
    assert 'In rule 30, replace "22" with "5".' in club.tell(
        "Bob", "PREVIEW { laughs should be worth 5 not 22 }"
    )


def test_nothing_is_left_open_once_the_game_is_won(friends):
    friends.post("Bob", "Under rule 30, I gain 2 biscuits.")
    friends.post("Carol", "I object to entry 1.")
    friends.propose("Players wear hats.")
    friends.order("DECLARE Carol THE WINNER")
    assert not friends.wait(days=15)
    status = friends.tell("Bob", "STATUS")
    assert "won by Carol" in status and "OPEN" not in status


def test_the_words_of_a_proposal_are_no_entry(friends):
    for lead in ("New rule: ", "New rule:\n", "I propose that ", "Suggestion: "):
        for text in (
            "on Mondays, each player gains 3 gold stars under rule 34.",
            "on Fridays, everyone gains 9 gold stars.",
            "tea is good. Dev gains 2 gold stars under rule 34.",
        ):
            receipt = friends.post("Bob", lead + text).body
            assert "ntry" not in receipt and "NOT RECORDED" not in receipt, receipt
            assert receipt.count("Did you mean") == receipt.count("Did you mean this?\n\n    I propose"), (
                receipt
            )
    assert len(friends.state()["proposals"]) == 2 + 9
    deed = "I gain 1 gold star under rule 34."
    for letter in (f"{deed}\n\nNew rule: Tea is hot.", f"New rule: Tea is hot. {deed}"):
        assert "Bob gains 1 gold star" in friends.post("Bob", letter)
        assert friends.state()["proposals"][-1]["text"] == "Tea is hot."
    assert "Entry 3 is recorded" in friends.post("Bob", "Challenge won. Dev gains 1 gold star under rule 34.")


def test_what_follows_from_a_case_is_no_entry(club):
    club.adopt("A player who does a good deed gains 2 coins.")
    receipt = club.post("Bob", "CFJ: Carol did a good deed. Carol gains 2 coins under rule 30.")
    assert "CFJ 1 is recorded" in receipt and "Did you mean" in receipt and "Entry 1" not in receipt
    assert "Entry 1" in club.post("Bob", "CFJ: Hats are boots.\n\nCarol gains 2 coins under rule 30.")
