"""Costs are shown by counting calls, which a busy machine cannot change."""

from unittest.mock import patch

from nomicbot.game.assembly import MECHANICS
from nomicbot.game.core import Play
from nomicbot.game.proposals import preview
from tests.club import HATS


def test_a_rule_change_parses_no_other_rules_clause_again(club):
    with patch.object(MECHANICS, "parse", wraps=MECHANICS.parse) as parse:
        club.propose('Amend rule 15 by replacing "100" with "50".')
    assert {call.args[0] for call in parse.call_args_list if "goal" not in call.args[0]} == set()


def test_a_new_amendment_does_not_read_the_open_ones_again(club):
    for goal in range(200, 208):
        club.propose(f'Amend rule 15 by replacing "100" with "{goal}".')
    with patch.object(preview, "read_proposal", wraps=preview.read_proposal) as read:
        club.propose('Amend rule 15 by replacing "100" with "50".')
    assert {call.args[1].number for call in read.call_args_list} == {9}
    assert "So do more open proposals" in club.last("[Proposal]")


def test_a_vote_does_not_go_through_the_roll(club):
    club.put_to_vote(HATS, "Alice")
    club.post("Bob", "I forfeit the game.")
    club.join("Bob")
    club.post("Bob", "I vote FOR proposal 1.")
    with patch.object(Play, "players", autospec=True, side_effect=Play.players) as players:
        club.post("Carol", "I vote FOR proposal 1.")
    assert not players.called and len(club.proposal(1)["votes"]) == 3
