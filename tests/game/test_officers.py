from tests.club import HATS, LIST, TRIO, letter

UNCLEAR = 'Amend rule 29 by replacing "banana" with "apple".'


def test_a_correction_is_announced_with_its_reason(club):
    club.order("AWARD -3 points TO bob BECAUSE he was scored twice.")
    assert "Bob loses 3 points" in club.last("[Correction]")
    assert "he was scored twice" in club.last("[Correction]")
    assert "Only an officer" in club.tell("Bob", "AWARD 50 points TO Bob")
    assert 'Did you mean "Carol"?' in club.order("AWARD 5 points TO Carl")
    assert "currency" in club.order("AWARD 5 ducats TO Carol")
    club.order("AWARD 2 points TO rule 11\nAWARD 4 points TO NON-PLAYER The Bank")
    assert club.scores() == {"The Bank": 4, "rule 11": 2, "Alice": 0, "Carol": 0, "Bob": -3}


def test_an_unclear_winner_waits_for_a_reading_which_is_published(club):
    club.put_to_vote(UNCLEAR, *TRIO)
    club.wait(days=4)
    assert "FOR (3)" in club.last("[Result] Proposal 1 waiting")
    assert "READ PROPOSAL 1 AS" in club.last("[Officers]")
    assert "not clear either" in club.order(f"READ PROPOSAL 1 AS {{ {UNCLEAR} }}")
    club.order("READ PROPOSAL 1 AS { Repeal rule 29. }")
    assert "Repeal rule 29." in club.last("[Correction]")
    assert club.last("[Result] Proposal 1 adopted")
    assert (club.rule(29), club.queue()) == (None, [])


def test_a_reading_that_touches_a_fundamental_rule_still_needs_two_thirds(club):
    club.join("Dave", "Erin")
    club.put_to_vote(UNCLEAR, *TRIO)
    club.wait(days=4)
    club.post("Dave", "I forfeit the game.")
    club.order("READ PROPOSAL 1 AS { Repeal rule 11. }")
    assert club.proposal(1)["status"] == "rejected"
    assert club.rule(11)


def test_a_missed_vote_changes_a_result_only_by_a_retally(club):
    club.put_to_vote(HATS, "Alice")
    club.wait(days=4)
    assert "closed on" in club.order("RECORD FOR Bob AT 2024-01-06T00:00 { I vote FOR proposal 1. }")
    assert "RETALLY 1" in club.order("RECORD FOR Bob AT 2024-01-03T12:00 { I vote FOR proposal 1. }")
    assert club.proposal(1)["status"] == "rejected"
    club.order("RETALLY 1")
    assert "replaces its earlier result" in club.last("[Result] Proposal 1 adopted")
    club.order("VOID VOTE OF Bob ON 1\nRETALLY 1")
    assert "Rule 30 is enacted." in club.last("Proposal 1 rejected").body.partition("LEFT STANDING")[2]
    club.order("DECLARE PROPOSAL 1 ADOPTED")
    assert club.rule(30) and not club.rule(31)


def test_a_vote_sent_to_the_administrator_in_person_stays_secret(club):
    club.put_to_vote(HATS)
    club.order("RECORD PRIVATELY FOR Carol { I vote AGAINST proposal 1. }")
    assert club.proposal(1)["votes"] == {"Carol": "against"}
    assert "AGAINST" not in club.last("[Correction]")
    assert "holds a command" in club.order("RECORD FOR Carol { AWARD 9 points TO Carol }")


def test_voiding_frees_a_vote_a_verdict_or_a_whole_message(club):
    club.put_to_vote(HATS, "Alice")
    club.post("Alice", "I call for judgement: { Foul. }\nDefendant: Bob")
    club.post("Carol", "I judge TRUE.")
    club.order("VOID VOTE OF Alice ON PROPOSAL 1\nVOID JUDGEMENT OF CFJ 1")
    club.post("Alice", "I vote AGAINST 1.")
    club.post("Carol", "I judge FALSE.")
    assert (club.proposal(1)["votes"], club.case(1)["verdict"]) == ({"Alice": "against"}, "false")
    club.order("AWARD 5 points TO Bob\nCHANGE { Repeal rule 29. }")
    number = club.store.next_entry - 1
    assert "Left standing: Rule 29 is repealed." in club.order(f"VOID MESSAGE {number}")
    assert "void already" in club.order(f"VOID MESSAGE {number}")
    assert club.scores()["Bob"] == 0
    club.order("VOID PROPOSAL 1\nVOID CFJ 1")
    club.wait(days=4)
    assert (club.proposal(1)["status"], club.case(1)["status"]) == ("withdrawn", "void")


def test_a_closed_vote_can_be_reopened(club):
    club.put_to_vote(HATS, "Alice")
    club.wait(days=4)
    club.order("REOPEN PROPOSAL 1 UNTIL 2024-01-10")
    club.post("Bob", "I vote FOR 1.")
    club.wait(days=4)
    assert (club.proposal(1)["status"], club.proposal(1)["closes"]) == ("adopted", "2024-01-10T00:00:00Z")


def test_a_pause_stops_moves_dice_and_deadlines(club):
    club.put_to_vote(HATS, "Alice")
    club.order("PAUSE")
    assert "The game is paused" in club.post("Bob", "I vote FOR 1.")
    club.wait(weeks=2)
    club.order("RESUME")
    club.post("Bob", "I vote FOR 1.")
    assert not any(club.scores().values())
    assert club.proposal(1)["closes"].startswith("2024-01-20")
    club.wait(days=6)
    assert club.rule(30) and all(1 <= score <= 6 for score in club.scores().values())


def test_a_declared_win_overrides_one_on_points(club):
    club.order("AWARD 100 points TO Bob")
    assert club.last("[Win] Bob wins")
    club.order("DECLARE Alice and Carol THE WINNERS BECAUSE of rule 29")
    assert club.state()["game"]["winners"] == ["Alice", "Carol"]
    assert "The game is over" in club.post("Bob", f"I propose: {{ {HATS} }}")
    assert club.wait(weeks=2) == []


def test_the_office_can_be_handed_over(club):
    club.order("HAND OVER TO Carol")
    assert club.last("You are the administrator").recipients == ("carol@example.org",)
    assert "Only an officer" in club.order("AWARD 1 point TO Bob")
    club.tell("Carol", "AWARD 2 points TO Bob")
    assert club.scores()["Bob"] == 2


def test_the_administrator_keeps_the_roll(club):
    club.order(
        "ADD PLAYER Dave Smith dave@example.org\nREMOVE PLAYER Bob\nADD ADDRESS c2@example.org FOR Carol"
    )
    assert club.last("[Welcome]").recipients == ("dave@example.org",)
    assert club.proposal(club.propose(HATS, by="C2"))["author"] == "Carol"
    assert list(club.scores()) == ["Alice", "Carol", "Dave Smith"]


def test_moves_count_on_official_lists_only_and_one_stays_official(club):
    def chat():
        return club.deliver(letter("Alice", f"I propose: {{ {HATS} }}").replace(b"game", b"chat"))

    assert "(Rule 17)" in chat()
    assert "At least one list" in club.order(f"MAKE LIST {LIST} UNOFFICIAL")
    club.order(f"MAKE LIST chat@lists.example.org OFFICIAL\nMAKE LIST {LIST} UNOFFICIAL")
    assert "Proposal 1 is recorded" in chat()
    assert club.last("[Proposal]").recipients == ("chat@lists.example.org",)
    assert "(Rule 17)" in club.post("Alice", "I withdraw proposal 1.")


def test_a_prose_rule_is_offered_to_the_officer_who_can_take_a_reminder(club):
    club.order('DROP CUSTOM "entries"')
    club.adopt("Whoever brings cake gains a point.")
    assert "REMIND ME OF RULE 30" in club.last("[Officers]")
    club.order("REMIND ME OF RULE 30 EVERY 7 DAYS")
    assert club.queue() == []
    club.wait(days=8)
    assert "Apply rule 30 by hand" in club.last("[Officers]")
    club.order("DONE 2")
    assert "Nothing needs a person" in club.order("QUEUE")
    club.order("STOP REMINDING ME OF RULE 30")
    club.wait(days=8)
    assert club.queue() == []
