"""Whatever the clauses do, an officer can put the game right by mail."""

import pytest

from tests.club import HATS, TRIO
from tests.game.runaways import rule

REWORD_23 = 'Amend rule 23 by appending "The oldest player has a veto."'


def test_a_game_in_which_nothing_is_allowed_is_repaired_by_mail(club):
    club.adopt(
        rule("""before a move is made: refuse "Silence.".
            before a rule is changed: refuse "Never.".
            before an award is made: refuse "No.".
            when a rule is repealed: refuse "Not that either.".
            move "CHANGE <changes:block>" for anyone: say "Swallowed.".""")
    )
    assert "Silence. (Rule 30)" in club.post("Bob", 'I propose "Out": { Repeal rule 30. }')
    club.order("AWARD 3 points TO Bob")
    club.change("Repeal rule 30.")
    assert "Rule 30 is repealed" in club.last("[Correction]") and club.scores()["Bob"] == 3
    club.adopt(HATS)


def test_a_repealed_mechanic_is_gone_until_a_rule_brings_it_back(club):
    club.adopt("Repeal rule 23.")
    number = club.put_to_vote(HATS, *TRIO)
    club.wait(days=4)
    assert "No rule in force says whether a proposal is adopted" in club.last("[Result] Proposal 2 waiting")
    club.change('Enact the ready-made rule "majority of votes cast".')
    assert club.proposal(number)["status"] == "adopted"


def test_rules_that_tie_wait_for_an_officer_while_the_rest_goes_on(club):
    club.change(rule('to decide whether a proposal is adopted where its title is "Change": answer no.'))
    tied = club.put_to_vote(HATS, *TRIO)
    agreed = club.put_to_vote(HATS)
    club.wait(days=4)
    assert (club.proposal(tied)["status"], club.proposal(agreed)["status"]) == ("waiting", "rejected")
    assert "rule 23 and rule 30 disagree" in club.sent_to("admin@example.org")[-1]
    club.order(f"DECLARE PROPOSAL {tied} ADOPTED")
    assert club.rule(31)["text"] == "Players wear hats."


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("CONFIRM RULE 23", "adopted"),
        (
            "ATTACH TO RULE 23 { to decide whether a proposal is adopted: answer opponents is empty. }",
            "rejected",
        ),
    ],
)
def test_a_stale_clause_holds_an_adoption_until_it_is_confirmed_or_mended(club, command, status):
    assert "cannot follow this change" in club.post("Alice", f'I propose "Veto": {{ {REWORD_23} }}')
    club.change(REWORD_23)
    number = club.put_to_vote(HATS, "Alice", "Bob", against=["Carol"])
    club.wait(days=4)
    assert club.proposal(number)["status"] == "waiting" and club.rule(30) is None
    assert "CONFIRM RULE 23" in club.sent_to("admin@example.org")[-1]
    club.order(command)
    assert club.proposal(number)["status"] == status
    assert not [item for item in club.queue() if "rule 23" in item]


@pytest.mark.parametrize(
    ("command", "winners"),
    [
        ("CONFIRM RULE 15", ["Bob"]),
        ("ATTACH TO RULE 15 { to decide who has won: answer [the last of players]. }", ["Carol"]),
        ("DROP CLAUSE OF RULE 15", []),
    ],
)
def test_a_stale_clause_holds_a_win_until_it_is_confirmed_mended_or_dropped(club, command, winners):
    club.change('Amend rule 15 by appending "The winner must wear a hat."')
    club.order("AWARD 100 points TO Bob")
    assert club.state()["game"]["status"] == "playing"
    assert any("Bob would win under rule 15" in item for item in club.queue())
    club.order(command)
    assert club.state()["game"]["winners"] == winners
    assert club.queue() == []


def test_an_adoption_goes_ahead_once_the_stale_clause_that_held_it_is_dropped(club):
    club.change('Enact the ready-made rule "quorum".')
    club.change('Amend rule 30 by appending "This is only advice."')
    number = club.put_to_vote(HATS, "Alice", "Bob")
    club.wait(days=4)
    assert club.proposal(number)["status"] == "waiting"
    club.order("DROP CLAUSE OF RULE 30")
    assert club.proposal(number)["status"] == "adopted"


def test_a_stale_clause_still_answers_everyday_questions(club):
    club.change('Amend rule 21 by appending "Be prompt."')
    assert club.proposal(club.put_to_vote(HATS))["closes"] == "2024-01-06T00:00:00Z"


def test_mistakes_in_a_clause_come_back_in_the_receipt(club):
    for clause, why in {
        "when a player joins: award 1 points to the playr.": 'Did you mean "player"',
        "when a proposal is adoptd: stop.": "adopted",
        "once: if yes: stop.": "end if",
        'figure fee is "7". once: stop.': "not in the rule's text",
        "to decide who may vote: award 1 points to the first of players. answer players.": "may not change",
        "every Monday: say 1 divided by the score of the first of players.": "In a trial run",
        "once: award 1 ducats to the first of players.": '"ducats"',
    }.items():
        receipt = club.post("Alice", f'I propose "Try": {{ {rule(clause)} }}')
        assert why in receipt.body.split("HOW THE BOT READS IT")[1].replace("\n", " "), receipt
    assert club.rule(30) is None
    assert "has a mistake" in club.order("ATTACH TO RULE 29 { once: award 1 points to nobody. }")
