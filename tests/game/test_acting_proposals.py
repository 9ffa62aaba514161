"""Proposals whose prose is an effect, rules with a power, conditions, and an officer's choice of reading."""

from dataclasses import replace

from nomicbot.game.proposals.reading import read_proposal
from nomicbot.game.proposals.records import Drafted, Proposal
from nomicbot.reading.changes import Amend, Enact
from nomicbot.reading.imports.rulesets import read_ruleset
from nomicbot.service.game_folder import looking_at
from tests.club import TRIO, Club

EFFECTS = 'Enact the ready-made rule "prose effects".'


def carry(club, text):
    number = club.put_to_vote(text, *TRIO)
    club.wait(days=4)
    return club.proposal(number)["status"]


def test_the_rules_say_whether_prose_is_a_rule_or_a_task(club):
    club.change(EFFECTS)
    assert "Left to the officers: Every hat is destroyed." in club.tell(
        "Bob", "PREVIEW { Every hat is destroyed. }"
    )
    club.adopt("Repeal rule 29.\n\nEvery hat is destroyed.\n\nGive Zed 3 points. Give Bob 2 points.")
    assert club.rule(29) is None and club.rule(31) is None and club.scores()["Bob"] == 2
    assert [item.splitlines()[-1] for item in club.queue()] == [
        "Give Zed 3 points",
        "Every hat is destroyed.",
    ]
    assert carry(club, "Repeal rule 20.\n\nThis only happens if Bob agrees.") == "waiting"
    club.change("Repeal rule 30.")
    club.adopt("Hats are tall.")
    assert club.rule(31)["text"] == "Hats are tall."


def test_a_condition_on_another_proposal_is_decided_at_the_close(club):
    club.put_to_vote("Repeal rule 29.", *TRIO)
    receipt = club.tell("Bob", "PREVIEW { If proposal 1 was adopted, repeal rule 20. }")
    assert "Proposal 1 is still open" in receipt
    club.adopt("If proposal 1 was adopted, repeal rule 20. Otherwise, repeal rule 22.")
    assert club.rule(20) is None and club.rule(22)


def test_a_proposal_cannot_hide_a_change_behind_its_own_adoption(club):
    assert carry(club, "If proposal 1 was adopted, repeal rule 10.") == "waiting"
    assert club.rule(10)


def test_the_higher_power_prevails_and_needs_a_higher_index(club):
    club.change('Enact the ready-made rule "power".')
    goal = "Clause: to decide the close of a vote: answer now plus {} days. End clause."
    club.change(f'Enact a Power=2 rule titled "Haste": "Votes are quick." {goal.format(1)}')
    assert club.rule(31)["power"] == 2 and "Rule 31/0 (power=2): Haste" in club.tell("Bob", "RULE 31")
    number = club.put_to_vote("Repeal rule 31.", *TRIO)
    club.wait(days=1, minutes=1)
    assert (
        club.proposal(number)["status"] == "waiting"
        and "above the proposal's adoption index" in club.queue()[-1]
    )
    assert "A power of 3 is above" in club.tell("Bob", 'PREVIEW { Enact a power 3 rule: "Bow." }')
    club.post("Alice", "I propose:\nTitle: Calm\nAdoption index: 2\n{ Change the power of rule 31 to 1.5. }")
    club.post("Alice", "I call for a vote on proposal 2.")
    for name in TRIO:
        club.post(name, "I vote FOR proposal 2.")
    club.wait(days=2)
    assert (club.rule(31)["power"], club.rule(31)["flags"]) == (1.5, ["power=1.5"])


def test_an_officer_settles_each_doubt_with_a_letter(club):
    club.change('Enact a rule: "Hats are red. Hats are tall."')
    text = 'Repeal rule 29. In rule 30, replace "Hats" with "Caps". If Bob agrees, repeal rule 20.'
    assert carry(club, text) == "waiting"
    asked = club.order("QUEUE")
    assert "Understood so far: Rule 29 is repealed." in asked and "READ PROPOSAL 1 AS A" in asked
    assert "(B) In rule 30: Hats are red. [-Hats-] {+Caps+} are tall." in asked
    assert "Z is no reading" in club.order("READ AS Z")
    assert "(BB) The step is not taken." in club.reply("Admin", club.last("[Officers]"), "B") and club.rule(
        29
    )
    club.order("READ PROPOSAL 1 AS BB")
    assert 'settled "If Bob agrees": The step is not taken.' in club.last("[Correction]")
    assert club.proposal(1)["status"] == "adopted" and not any("waiting" in item for item in club.queue())
    assert (club.rule(29), club.rule(30)["text"]) == (None, "Hats are red. Caps are tall.") and club.rule(20)


def test_a_letter_is_not_taken_once_its_reading_has_changed(club):
    club.change('Enact a rule: "Hats are red. Hats are tall."')
    carry(club, 'In rule 30, replace "Hats" with "Caps".')
    club.change('Amend rule 30 to read "Hats are blue. Hats are low."')
    assert "Please choose from these" in club.order("READ AS A")
    club.order("READ AS A")
    assert club.rule(30)["text"] == "Caps are blue. Hats are low."


def test_what_an_earlier_release_showed_as_a_new_rule_stays_one(club):
    text = "first to 60 wins instead of 100"
    club.propose(text)
    play = looking_at(club.settings, club.store)
    proposal = replace(play.state[Proposal].need(1), preview=f"A new rule, in prose alone:\n    {text}")
    assert isinstance(read_proposal(play, proposal).steps[0], Amend)
    with play.rehearsal():
        play.record(Drafted(1, None))
        assert read_proposal(play, proposal).steps == (Enact(text),)


def test_a_game_begins_with_its_imported_powers_and_with_prose_as_an_effect(tmp_path):
    own = read_ruleset(
        "Rule 1/0 (Power=3)\nHats\n\nHats exist.\n\nRule 2/0 (Power 1.5)\nCaps\n\nSo do caps.\n"
    )
    club = Club(tmp_path, rules=own, customs=["prose effects"])
    assert [rule["power"] for rule in club.state()["rules"]] == [3, 1.5]
    club.join("Ann")
    assert "Left to the officers: Hats burn." in club.tell("Ann", "PREVIEW { Hats burn. }")
    club.close()
