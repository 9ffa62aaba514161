"""Intents, house customs, and the other ways of a long-running game."""

import pytest

from tests.club import HATS, LIST, TRIO


@pytest.fixture
def court(club):
    club.join("Dave", "Erin")
    club.order('DROP CLAUSE OF RULE 25\nADD CUSTOM "intents"')
    return club


def statuses(game):
    return [intent["status"] for intent in game.state()["intents"]]


def test_terms_are_read_wherever_they_stand(court):
    for written, terms in {
        "I intend, without objection, to dust the hall.": "without objection",
        "I intend to dust the hall, without 3 objections.": "without 3 objections",
        "With two support, I intend to dust the hall.": "with 2 support",
        "I intend with support, without objection, to dust the hall": "without objection and with 1 support",
        "I announce my intent, with 2 days' notice, to dust the hall.": "with notice",
        "I intend, with 1.5 consent, to dust the hall.": "with 1.5 consent",
    }.items():
        assert f"is recorded, {terms}." in court.post("Alice", written), written
    assert {intent["text"] for intent in court.state()["intents"]} == {"dust the hall"}
    for talk in ("I intend to read the rules.", "I support that idea.", "I object!"):
        assert court.post("Bob", talk) is None, talk


def test_an_unopposed_intent_ripens_and_the_bot_carries_it_out(court):
    court.post("Alice", "I intend, without objection, to repeal rule 29.")
    assert "must wait until" in court.post("Alice", "I do so.")
    court.reply("Bob", court.last("[Intent 1]"), "I object.", public=True)
    court.wait(days=5)
    assert statuses(court) == ["blocked"] and "Against: Bob" in court.tell("Carol", "STATUS")
    court.post("Bob", "I withdraw my objection.")
    assert "It is ripe" in court.sent_to(LIST)[-1]
    assert "Only Alice or a supporter" in court.post("Bob", "I resolve intent 1.")
    court.post("Alice", "Having heard no objection, I do so.")
    assert statuses(court) == ["done"] and court.rule(29) is None


def test_what_the_bot_cannot_or_may_not_do_is_a_task(court):
    for action in ("paint the hall", "repeal rule 29"):
        court.post("Alice", f"I intend, with support, to {action}.")
        court.post("Bob", "I support Alice's intent and do so.")
    court.post("Alice", "I intend, without objection, to repeal rule 1.")
    court.wait(days=4)
    court.post("Alice", "I do so.")
    assert statuses(court) == ["done"] * 3 and court.rule(29) and court.rule(1)
    assert [item.split("\n")[-1] for item in court.queue()] == [
        "Paint the hall",
        "Repeal rule 29",
        "Repeal rule 1",
    ]


def test_most_players_can_make_an_award_at_once_and_an_idle_intent_lapses(court):
    court.post("Alice", "I intend, with 2 support, to award Bob 5 points.\nI intend, with notice, to nap.")
    assert "your own intent" in court.post("Alice", "I support intent 1.")
    for name in ("Bob", "Carol"):
        court.post(name, "I support intent 1.")
    court.post("Alice", "I do so.")
    court.wait(days=15)
    assert court.scores()["Bob"] == 5 and statuses(court) == ["done", "lapsed"]


def test_consent_takes_a_supporter_and_more_of_them_for_each_objector(court):
    court.post("Alice", "I intend, with 2 consent, to dust the hall.")
    court.wait(days=5)
    seen = statuses(court)
    for name, stand in (("Bob", "support"), ("Carol", "object to"), ("Dave", "support"), ("Erin", "support")):
        court.post(name, f"I {stand} intent 1.")
        seen += statuses(court)
    assert seen == ["open", "ripe", "open", "open", "ripe"]


def test_voters_are_shown_the_adoption_index_and_a_new_rule_s_power(club):
    club.post("Alice", "I propose:\n\nTitle: Bows\nAI: 2\n\n{ Enact a power 1.5 rule: {Bow.} }")
    club.post("Alice", "I call for a vote on proposal 1.")
    for post in (club.last("[Proposal]"), club.last("[Ballot]"), club.tell("Bob", "PROPOSAL 1")):
        assert "Adoption index: 2" in post and "A new rule of power 1.5" in post


def test_a_custom_disturbs_no_number_or_prose_and_can_be_dropped(club):
    before = club.rule(21)
    club.order('ADD CUSTOM "changeable votes"')
    club.put_to_vote(HATS, "Bob")
    club.post("Bob", "I vote AGAINST proposal 1.")
    assert club.proposal(1)["votes"] == {"Bob": "against"}
    assert club.rule(21) | {"clause": ""} == before | {"clause": ""}
    club.order('DROP CUSTOM "changeable votes"')
    assert "NOT RECORDED" in club.post("Bob", "I vote FOR proposal 1.")


def test_the_quorum_follows_the_last_turnout(court):
    court.order('ADD CUSTOM "turnout quorum"')
    court.adopt(HATS)
    court.put_to_vote("Repeal rule 29.", *TRIO)
    court.wait(days=4)
    assert "The quorum is 4, and only 3 voted" in court.last("[Result] Proposal 2")


def test_proposals_are_numbered_as_they_are_distributed(club):
    club.order('ADD CUSTOM "numbers at distribution"\nADD CUSTOM "weekly ballots"')
    for title in ("Hats", "Boots", "Capes"):
        club.post("Alice", f'I propose "{title}": {{ Each player gains 1 point every Friday. }}')
    club.post("Alice", "I withdraw proposal 90001.")
    club.wait(days=6)
    assert (club.proposal(1)["title"], club.proposal(2)["title"]) == ("Boots", "Capes")
    for name in TRIO:
        club.post(name, "I vote FOR proposal 2.")
    club.wait(days=7)
    assert club.proposal(2)["status"] == "adopted" and club.rule(30)["drafted"]


def test_a_plaintiff_bars_a_judge(club):
    for number, written in enumerate(
        ("I call for judgement: { A crown is a hat. }\nI bar Bob.", 'I CFJ, barring Bob, on "Hats exist."'), 1
    ):
        assert "Bob is barred" in club.post("Alice", written)
        assert club.case(number)["judge"] == "Carol"
        assert "Bob is barred from judging it" in club.last(f"[CFJ] CFJ {number}")
    for rest, told in ((" and Carol", True), (", Carol", True), (" and wish Carol luck", False)):
        receipt = club.post("Alice", f"CFJ: {{ Fezzes exist. }} I bar Bob{rest}.")
        assert "Bob is barred" in receipt and ("no bar on Carol" in receipt) == told
    assert 'no player is called "Bert"' in club.post("Alice", "CFJ: { Caps are hats. }\n\nBarred: Bert")


def test_unknown_actions_are_listed_when_an_officer_asks(club):
    letter = 'I think so. I plant a turnip. If I water it, it grows. I propose "Hats": { I wear a hat. }'
    club.post("Bob", letter)
    assert not club.queue()
    club.order("UNKNOWN ACTIONS ON")
    club.post("Bob", letter)
    assert [item.split("\n")[2:] for item in club.queue()] == [["- I plant a turnip"]]
