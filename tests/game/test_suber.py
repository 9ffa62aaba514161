import pytest
from typer.testing import CliRunner

from nomicbot.cli import app
from tests.club import HATS, TRIO


@pytest.fixture
def game(found):
    game = found("suber")
    game.join("Carol", "Alice", "Bob")
    return game


def turn(game, by, text=HATS, against=()):
    """Plays a whole turn, and returns the proposal's status."""
    players = [player["name"] for player in game.state()["players"] if player["active"]]
    number = game.put_to_vote(
        text, *(name for name in players if name not in against), against=against, by=by
    )
    return game.proposal(number)["status"]


def try_to_propose(game, by, text=HATS):
    return game.post(by, f'I propose "Change": {{ {text} }}')


def test_it_is_nobodys_turn_once_the_game_is_over(game):
    game.order("DECLARE Bob THE WINNER")
    assert "turn" not in game.tell("Bob", "STATUS") and "is over" in game.tell("Bob", "WHOSE TURN")


def test_turns_go_round_and_unanimity_lasts_two_circuits(game):
    rules = game.state()["rules"]
    assert [rule["number"] for rule in rules if rule["flags"] == ["immutable"]] == [*range(101, 117)]
    assert [rule["number"] for rule in rules if not rule["flags"]] == [*range(201, 214)]
    assert "It is Alice's turn. (Rule 201)" in try_to_propose(game, "Bob")

    assert turn(game, "Alice") == "adopted"
    assert game.rule(301)["text"] == "Players wear hats." and game.scores()["Alice"] == 10
    assert "It is Bob's turn" in game.last("[Result]") and "handover" not in game.last("[Result]")
    assert turn(game, "Bob", against=["Carol"]) == "rejected"
    assert game.scores() == {"Alice": 10, "Bob": 7 - 10, "Carol": 0}
    assert [turn(game, name) for name in ("Carol", "Alice", "Bob")] == ["adopted"] * 3
    assert turn(game, "Carol", against=["Bob"]) == "rejected"

    before = game.scores()
    assert turn(game, "Alice", against=["Carol"]) == "adopted"
    assert "more than 1/2 of all 3 voters" in game.last("[Result]")
    assert {name: game.scores()[name] - before[name] for name in TRIO} == {"Alice": 11, "Bob": 0, "Carol": 10}
    assert turn(game, "Bob", "Transmute rule 116.", against=["Alice"]) == "rejected"
    assert "Under rule 109" in game.last("[Result]")
    assert "It is Carol's turn, in circuit 3." in game.tell("Bob", "STATUS")


def test_an_amended_or_transmuted_rule_takes_the_number_of_its_proposal(game):
    assert "must be transmuted" in try_to_propose(game, "Alice", "Repeal rule 116.")
    turn(game, "Alice", "Transmute rule 116.")
    assert game.rule(116) is None and game.rule(301)["flags"] == []
    turn(game, "Bob", 'Amend rule 301 to read: "Anything goes."')
    assert game.rule(301) is None and game.rule(302)["text"] == "Anything goes."
    turn(game, "Carol", "Make rule 302 immutable.")
    assert game.rule(303)["flags"] == ["immutable"]
    turn(game, "Alice", 'Amend rule 208 by replacing "200" with "23".')
    assert game.state()["game"]["winners"] == ["Alice"]


def test_a_proposal_holds_one_change_and_a_turn_one_proposal(game):
    for text in (f"{HATS} Repeal rule 210.", "Repeal rule 210. Repeal rule 213.", f"{HATS}\n{HATS}"):
        assert "single rule change" in try_to_propose(game, "Alice", text)
    assert "always mutable" in try_to_propose(game, "Alice", 'Enact a new immutable rule: "Hats stay on."')
    assert "new number only" in try_to_propose(game, "Alice", "Renumber rule 213 as 302.")
    assert game.propose(HATS) == 301
    assert "You have made your proposal" in try_to_propose(game, "Alice")
    assert "must be transmuted" in game.post("Alice", "I revise proposal 301: { Repeal rule 101. }")
    game.post("Alice", "I withdraw proposal 301.")
    assert game.propose(HATS, by="Bob") == 302


def test_there_are_at_most_25_mutable_rules_and_at_least_one(game):
    game.change("\n".join([HATS] * 12))
    assert game.rule(225) and not game.rule(226)
    for text in (HATS, "Transmute rule 116."):
        assert "25 mutable rules already" in try_to_propose(game, "Alice", text)
    assert turn(game, "Alice", "Repeal rule 225.") == turn(game, "Bob") == "adopted"
    game.change("\n".join(f"Make rule {number} immutable." for number in range(201, 225)))
    assert "must stay mutable" in try_to_propose(game, "Carol", "Repeal rule 302.")


def test_the_immutable_rule_prevails_and_then_the_lower_number(game):
    rival = "to decide the close of a vote: answer now plus 1 hour. to decide who may vote: answer []."
    turn(game, "Alice", f'Enact a new rule: "Haste."\nClause: {rival} End clause.')
    number = game.put_to_vote(HATS, "Bob", by="Bob")
    game.wait(days=6)
    assert (game.proposal(number)["status"], game.proposal(number)["votes"]) == ("voting", {"Bob": "for"})


def test_a_pass_is_answered_and_only_an_officer_skips_a_turn(game):
    for text in "I pass", "Nothing from me this turn. Skip me!":
        assert """an officer can write "I skip Alice's turn".""" in game.post("Alice", text)
    assert game.post("Bob", "I hope it will pass.") is None
    assert "Only an officer" in game.post("Bob", "Skip Alice's turn.")
    assert "It is Alice's turn" in game.order("skip Bob's turn")
    assert "It is Bob's turn to propose" in game.order("skip Alice's turn")


def test_stalling_never_stops_the_game(game):
    game.wait(days=8)
    assert "Alice has not proposed in time" in game.last("[Notice]")
    game.propose(HATS, by="Bob")
    game.wait(days=11)
    assert game.proposal(301)["status"] == "voting"
    game.wait(days=7)
    assert (game.proposal(301)["status"], game.scores()["Bob"]) == ("rejected", -10)
    assert turn(game, "Carol", "Amend the rule about hats somehow.") == "waiting"
    game.wait(days=1)
    assert game.propose(HATS, by="Alice") == 303


def test_players_may_come_and_go_in_the_middle_of_a_turn(game):
    game.put_to_vote(HATS, "Alice", "Bob")
    game.post("Carol", "I forfeit the game.")
    assert game.proposal(301)["status"] == "adopted"
    game.join("Amy", "Dave", "Erin")
    assert "It is Bob's turn" in try_to_propose(game, "Amy")
    game.propose(HATS, by="Bob")
    game.post("Bob", "I forfeit the game.")
    assert game.proposal(302)["status"] == "withdrawn"
    game.put_to_vote(HATS, "Dave", by="Dave")
    game.post("Dave", "I forfeit the game.")
    for name in ("Alice", "Amy", "Erin"):
        game.post(name, "I vote FOR proposal 303.")
    assert game.proposal(303)["status"] == "adopted"
    for name in ("Erin", "Alice", "Amy"):
        game.post(name, "I forfeit the game.")
    game.wait(days=2)
    game.join("Zoe")
    assert game.propose(HATS, by="Zoe") == 304
    assert [item for item in game.queue() if "in prose" not in item] == []


def test_the_previous_player_judges_and_the_others_can_overrule(game):
    game.join("Dave")
    turn(game, "Alice")
    game.post("Carol", "I call for judgement: { A crown is a hat. }")
    assert game.case(1)["judge"] == "Alice"
    game.post("Alice", "I judge CFJ 1 TRUE.")
    assert "Carol and Dave must also agree" in game.post("Bob", "I overrule CFJ 1.")
    for name in ("Carol", "Dave"):
        game.post(name, "I overrule CFJ 1.")
    assert (game.case(1)["judge"], game.case(1)["verdict"]) == ("Dave", None)
    game.post("Dave", "I forfeit the game.")
    game.post("Carol", "I judge CFJ 1 FALSE.")
    turn(game, "Bob")
    assert "The turn has passed" in game.post("Bob", "I overrule CFJ 1.")
    assert game.case(1)["verdict"] == "false"


def test_without_the_rule_on_turns_anyone_proposes_at_any_time(game):
    turn(game, "Alice", "Repeal rule 201.")
    assert turn(game, "Carol") == turn(game, "Carol") == "adopted"
    game.post("Bob", "I call for judgement: { A crown is a hat. }")
    assert game.case(1)["judge"] == "Alice"


def test_a_ready_made_rule_takes_the_number_and_the_rules_that_yield_keep_theirs(game):
    assert turn(game, "Alice", 'Enact the ready-made rule "majority of votes cast".') == "adopted"
    assert game.rule(301)["title"] == "Majority of Votes Cast" and "yields" in game.rule(203)["text"]
    assert turn(game, "Bob", 'Enact the ready-made rule "early close".', against=["Alice"]) == "adopted"
    number = game.put_to_vote('Enact the ready-made rule "endorsements".', "Alice", "Bob", by="Carol")
    assert game.proposal(number)["status"] == "adopted"
    assert "must be transmuted" in try_to_propose(
        game, "Alice", 'Enact the ready-made rule "inactive players".'
    )
    number = game.put_to_vote("Transmute rule 105.", "Alice", "Bob")
    assert game.proposal(number)["status"] == "voting"
    game.post("Carol", f"I endorse Bob on proposal {number}.")
    assert game.proposal(number)["status"] == "adopted"
    game.put_to_vote('Enact the ready-made rule "inactive players".', "Alice", "Bob", by="Bob")
    game.post("Alice", "I become inactive.")
    assert turn(game, "Carol", against=["Bob"]) == "rejected"
    assert "Alice" not in game.last("[Result]").body.split("WHAT FOLLOWS")[0]


def test_the_other_ready_made_rules_play_alongside_turns(game):
    names = ("quorum", "weighted votes", "adoption index", "weekly ballots", "changeable votes")
    names += ("points for proposals", "currency", "elected office", "appeals", "proposal limit")
    game.change("\n".join(f'Enact the ready-made rule "{name}".' for name in names))
    game.order("SET strength OF Alice TO 3")
    game.propose(HATS)
    game.post("Bob", "I pay 2 coins to Carol. I nominate Carol as Speaker.")
    game.wait(days=6)
    game.post("Alice", "I vote AGAINST proposal 301.\nI vote FOR proposal 301.")
    for name in ("Bob", "Carol"):
        game.post(name, "I vote AGAINST proposal 301.")
    assert game.proposal(301)["status"] == "adopted"
    assert game.scores() == {"Alice": 6 + 5, "Bob": 10, "Carol": 10 + 2}
    game.post("Bob", "I call for judgement: { Money talks. }")
    game.post("Alice", "I judge CFJ 1 TRUE.")
    for name in ("Bob", "Carol"):
        game.post(name, "I appeal CFJ 1.")
    assert (game.case(1)["judge"], game.case(1)["verdict"]) == ("Carol", None)


def test_the_demo_ends_as_it_says():
    shown = CliRunner().invoke(app, ["demo", "suber"], catch_exceptions=False).stdout
    assert shown.count("NOT RECORDED") == 1 and "Carol" in shown.split("Subject: [Win]")[1]


def test_a_proposal_to_repeal_is_carried_out_and_an_early_vote_is_told_why_not(found):
    club = found("suber")
    club.join("Alice", "Bob")
    assert "Rule 210" in club.reply("Alice", club.post("Alice", "I propose to repeal rule 210."), "yes")
    assert "Unclear" not in club.last("[Proposal]")
    assert "Debate goes on about proposal 301" in club.post("Bob", "I vote for Alice's proposal")
