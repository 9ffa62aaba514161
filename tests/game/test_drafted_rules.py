"""A rule's English gets a clause with its proposal, and keeps it in step."""

import pytest

from nomicbot.drafting import RuleDraft
from nomicbot.game.proposals import proposing
from nomicbot.game.rules import drafts
from tests.club import HATS, TRIO

REWARD = "Whenever a proposal passes, whoever proposed it gets 3 points."


@pytest.fixture
def game(club):
    club.order("DROP CLAUSE OF RULE 25")
    return club


def test_amending_the_english_drafts_it_again(game):
    game.adopt(REWARD)
    game.adopt('In rule 30, replace "whoever proposed it gets 3" with "its author gains 7".')
    game.adopt(HATS)
    rule = game.rule(30)
    assert (rule["drafted"], rule["stale"], rule["unenforced"]) == (True, False, [])
    assert game.scores()["Alice"] == 3 + 7


def test_a_drafted_rule_follows_prose_that_neither_of_two_proposals_foresaw(game):
    game.adopt(REWARD)
    game.put_to_vote('In rule 30, replace "3" with "5".', *TRIO)
    game.put_to_vote('In rule 30, replace "passes" with "is adopted".', *TRIO)
    game.wait(days=4)
    assert game.scores()["Alice"] == 3 + 5 and game.rule(30)["drafted"] and "5" in game.rule(30)["clause"]


@pytest.mark.parametrize("text", [f"{REWARD} [prose only]", f'Enact a new rule: "{REWARD} [Prose Only]"'])
def test_prose_only_opts_out(game, text):
    game.adopt(text)
    assert (game.rule(30)["clause"], game.rule(30)["unenforced"]) == (None, [REWARD])


def test_a_players_own_clause_wins(game):
    clause = "when a proposal is adopted: award 1 point to the proponent of the proposal."
    game.adopt(f"{REWARD} Clause: {clause} End clause.")
    assert (game.rule(30)["clause"], game.rule(30)["drafted"]) == (clause, False)


def test_a_proposal_from_before_drafting_gains_no_clause(game, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(proposing, "fix_drafts", lambda play, number: None)
        game.put_to_vote(REWARD, *TRIO)
    game.wait(days=4)
    assert game.rule(30)["clause"] is None


def test_an_officer_drafts_an_older_rule_in_public(game):
    game.change(f'Enact a new rule: "{REWARD}" {HATS}')
    assert game.rule(30)["clause"] is None
    game.order("DRAFT RULE 30")
    assert game.rule(30)["drafted"] and "Rule 30 is given a drafted clause" in game.last("[Correction]")
    assert "no sentence of rule 31" in game.order("DRAFT RULE 31")
    assert "a clause on rule 15 already" in game.order("DRAFT RULE 15")


def test_a_sentence_added_beside_a_written_clause_is_left_to_the_players(game):
    game.change('Append to rule 15: "The winner bakes a cake."')
    game.change('In rule 15, replace "100" with "50".')
    assert game.rule(15)["unenforced"] == ["The winner bakes a cake."]


def test_the_ballot_says_what_the_clause_does_whatever_the_prose_claims(game):
    game.put_to_vote(
        'A hat costs 3 coins. Clause: currency ["coins", "hats"]. '
        'move "I buy (a|one) hat": charge 30 coins to the player. award 1 hats to the player. End clause.'
    )
    ballot = game.last("[Ballot]")
    assert "The player pays 30 coins" in ballot
    assert (
        'Alice has 100 coins and 0 hats. Alice writes "I buy a hat". Then Alice has 70 coins and 1 hat.'
        in ballot
    )
    assert game.state()["holdings"] == {}


@pytest.mark.parametrize(
    ("clause", "warning"),
    [
        ("to decide who has won: answer [].", "Rule 15 also decides who has won. No rule says which"),
        ("to decide the weight of a vote: answer 2.", "Rule 5, which is fundamental, also decides"),
        ("when a vote is cast: award 1 pionts to the player.", '"pionts" a currency. Did you mean "points"?'),
    ],
)
def test_a_preview_warns(game, clause, warning):
    assert warning in game.tell("Bob", f"PREVIEW {{ A rule. Clause: {clause} End clause. }}")


def test_a_clause_may_begin_with_once_and_go_on_to_last(game):
    game.adopt(
        'Bob is lucky. Clause: once: award 1 point to "Bob". '
        'when a vote is cast: award 10 points to "Bob". End clause.'
    )
    game.put_to_vote(HATS, "Carol")
    assert game.scores()["Bob"] == 11


def test_renaming_a_currency_keeps_the_balances(game):
    game.change('Enact the ready-made rule "currency".')
    game.post("Bob", "I pay 4 coins to Carol.")
    game.change('Replace every instance of "coins" with "groats" in all rules.')
    assert game.state()["holdings"] == {
        "Alice": {"groats": 10},
        "Bob": {"groats": 6},
        "Carol": {"groats": 14},
    }


def test_another_currency_in_place_of_the_old_is_no_renaming(game):
    game.change(
        'Enact a new rule: "All have 10 shells." Clause: currency "shells" starting at 10. End clause.'
    )
    game.change('Amend rule 30 to read: "All have 3 hats." Clause: currency "hats". End clause.')
    assert game.state()["holdings"]["Bob"] == {"shells": 10}


def test_a_preview_warns_of_a_rule_that_would_lose_its_currency(game):
    game.change(
        'Enact the ready-made rule "currency". Enact a new rule: "Voters are paid." '
        "Clause: when a vote is cast: award 1 coins to the player. End clause."
    )
    assert "what rule 31 does with it would be refused" in game.tell("Bob", "PREVIEW { Repeal rule 30. }")


def test_a_ready_made_clause_is_not_attached_to_prose_with_other_figures(game):
    game.change(f'Enact a new rule: "{REWARD}"')
    receipt = game.order("ATTACH READY-MADE points for proposals TO RULE 30")
    assert 'would play by "5", but rule 30 says "3"' in receipt and game.rule(30)["clause"] is None


def test_what_a_written_clause_never_mentions_is_left_to_the_players(game):
    game.change(
        'Enact a new rule: "Voting earns 1 point. A good joke earns a biscuit." '
        "Clause: when a vote is cast: award 1 point to the player. End clause."
    )
    assert game.rule(30)["unenforced"] == ["A good joke earns a biscuit."]


@pytest.mark.parametrize(
    "tuning",
    [
        'Amend the rule titled "Currency" by replacing "10" with "25". Amend it by replacing "3" with "1".',
        'Replace "10" with "25", and "3" with "1".',
        'with 25 instead of 10. Replace "3" with "1".',
    ],
)
def test_a_ready_made_rule_starts_with_the_figures_that_its_proposal_gives(game, tuning):
    game.change(f'{HATS} Enact the ready-made rule "currency", {tuning}')
    game.wait(weeks=1)
    assert game.state()["holdings"]["Bob"] == {"coins": 26} and game.rule(31)["revision"] == 0


def test_a_named_holder_is_the_same_in_any_case(game):
    game.change('Enact a new rule: "Gems have prices." Clause: attribute price of anything. End clause.')
    game.order('RUN { set the price of "Ruby" to 8. award the price of "ruby" points to "McCoy". }')
    game.order('RUN { award the score of "MCCOY" points to "mccoy". }')
    assert game.scores()["McCoy"] == 16


def test_prose_that_means_a_ready_made_rule_gets_its_clause_and_its_place(game):
    game.adopt("players can change their votes until voting closes")
    number = game.put_to_vote(HATS, "Bob")
    game.post("Bob", f"I vote AGAINST proposal {number}.")
    assert game.proposal(number)["votes"] == {"Bob": "against"} and "yields" in game.rule(21)["text"]


def test_such_prose_keeps_its_own_figures_through_an_amendment(game):
    game.adopt("Nobody may have more than two proposals open at once.")
    game.change('In rule 30, replace "two" with "1".')
    game.propose(HATS)
    assert "the limit is 1" in game.post("Alice", f"I propose: {{ {HATS} }}")


def test_prose_that_says_more_than_a_ready_made_rule_does_not_get_its_clause(game):
    assert "yields" not in game.tell("Bob", "PREVIEW { Players can change their votes on Sundays. }")


def test_the_proponent_alone_is_offered_a_wording_that_would_fit(game, monkeypatch):
    nearly = RuleDraft(None, unenforced=("Winners get paid.",), rewordings={"Winners get paid.": REWARD})
    monkeypatch.setattr(drafts, "draft", lambda prose, known: nearly)
    assert REWARD in game.post("Alice", "I propose: { Winners get paid. }")
    assert REWARD not in game.last("[Proposal]")


def test_a_suggestion_is_drafted_as_it_is_made(found):
    game = found("curvature")
    receipt = game.post(
        "Ann", "I suggest: { Whenever a new rule is created, every player receives a balloon. }"
    )
    assert "The bot will enforce" in receipt
    game.order("APPLY 1")
    assert game.state()["rules"][-1]["drafted"] and "each player gains 1 balloon" in game.last("[Sitting")


def test_voters_are_warned_of_what_nobody_can_get(club):
    proposal = "I propose: { A player may buy a hat for 3 coins. The first player with 5 crowns wins. }"
    assert "No rule gives anyone coins or crowns yet" in club.post("Bob", proposal)
    club.adopt("Everyone starts with 9 coins.")
    club.adopt("Whoever tells the best joke gains a crown.")
    assert "No rule gives" not in club.post("Carol", proposal)


def test_a_draft_knows_what_an_open_proposal_would_count(club):
    club.put_to_vote("Everyone starts with 1 egg.", "Alice", "Bob", "Carol")
    club.adopt("You can throw an egg at someone and they lose 1 point.")
    assert "Bob loses 1 egg" in club.post("Bob", "I throw an egg at Alice.")
    assert "cannot spare 1 egg" in club.post("Bob", "I throw an egg at Alice.")


def test_voters_are_warned_that_a_ban_will_not_stop_a_move(club):
    club.adopt("Once a day you can steal 2 figs from another player.")
    receipt = club.post("Bob", "I propose: { Nobody can steal from a player who is asleep. }")
    assert 'the bot will go on playing "I steal from Bob" as rule 30 has it' in receipt


def test_the_news_of_a_bet_is_what_it_came_to(club):
    club.adopt("Everyone starts with 9 figs. A player may pay 2 figs to dig, gaining 3d1 figs.")
    club.post("Bob", "I dig.")
    assert club.last("[Notice]").subject.endswith("Bob gains 1 fig")


def test_a_half_is_shown_as_a_decimal(club):
    club.adopt("Everyone starts with 5 figs. Each Monday everyone's figs are halved.")
    assert any("Bob loses 2.5 figs" in sent for sent in club.wait(days=7))
