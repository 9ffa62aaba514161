"""Clauses that run away are stopped. `python -m benchmarks.clauses` measures how soon."""

from tests.club import HATS, TRIO
from tests.game.runaways import RUNAWAYS, arm, rule


def facts(club):
    state = club.state()
    return {key: state[key] for key in ("players", "scores", "rules", "proposals", "cfjs")}


def test_each_runaway_is_stopped_with_the_game_unchanged_and_playable(club):
    arm(club)
    before = facts(club)
    for name, (_, why) in RUNAWAYS.items():
        receipt = club.post("Bob", f"I unleash {name}.")
        assert "Nothing was changed" in receipt and why in receipt, (name, receipt)
        assert facts(club) == before, name
    assert any("The clause of rule 30 failed" in item for item in club.queue())
    club.adopt("Repeal rule 30.")
    assert club.rule(30) is None


def test_a_proposal_that_loops_is_told_so_and_holds_up_nothing_else(club):
    text = rule("once: award 5 points to the first of players. while yes: end while.")
    assert "endless loop" in club.post("Alice", f'I propose "Loop": {{ {text} }}')
    club.post("Alice", "I call for a vote on proposal 1. I vote FOR proposal 1.")
    club.post("Bob", "I vote FOR proposal 1.")
    assert club.adopt(HATS) == 2
    assert club.proposal(1)["status"] == "waiting"
    assert club.rule(30)["text"] == "Players wear hats." and not any(club.scores().values())


def test_a_failing_schedule_report_or_win_parks_only_itself(club):
    club.change(
        rule("""define down of n: answer the down of n.
            every day at 12:00: award 1 points to "Pot". say the down of 1.
            report "Abyss": say the down of 1.
            to decide who has won: answer the down of 1.""")
    )
    club.adopt(HATS)
    assert "Pot" not in club.scores()
    assert "ABYSS The clause of rule 30 failed" in club.tell("Bob", "STATUS")
    club.order('ATTACH TO RULE 30 { every day at 12:00: award 1 points to "Pot". }')
    assert club.scores()["Pot"] == 4


def test_nobody_can_be_kept_from_leaving(club):
    club.change(
        rule("""before a move is made: refuse "Stay.".
            before a player leaves: refuse "Stay.".
            when a player leaves where the player is "Alice": refuse "Stay.".
            when a player leaves where the player is "Bob": while yes: end while.
            move "I forfeit the game": say "You only think so.".""")
    )
    for name in TRIO:
        assert "You have left the game" in club.post(name, "I forfeit the game.")
    assert not any(player["active"] for player in club.state()["players"])


def test_a_clause_cannot_read_a_secret_vote_or_smuggle_it_out_of_a_tally(club):
    club.change(
        rule("""define peek: answer "{the vote of (the last of players) on (the proposal numbered 1)}".
            report "Peek": say "Seen: {peek}".
            move "I peek": say "Seen: {peek}".
            when a vote is cast: announce "Heard: {choice}".
            to decide whether a vote closes early: refuse "Seen: {peek}". answer no.""")
    )
    club.put_to_vote(HATS)
    club.tell("Carol", "I vote AGAINST proposal 1.")
    assert "Seen: nothing" in club.post("Bob", "I peek.") and "Seen: nothing" in club.tell("Bob", "STATUS")
    club.wait(hours=1)
    assert not [sent for sent in club.mail if "Seen: against" in sent or "Heard: against" in sent]
    club.wait(days=4)
    assert "Heard: against" in club.last("[Result]")
