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
    assert "the quorum is 4." in court.last("[Ballot] Proposal 2")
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
        assert "plaintiff argues" not in club.last(f"[CFJ] CFJ {number}")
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


def test_terms_may_stand_inside_the_action(court):
    for written in (
        "I intend to, without objection, dust the hall.",
        "I intend to with notice dust the hall.",
        "I intend to dust the hall with 2 support, specifying the east end.",
    ):
        assert "is recorded" in court.post("Alice", written), written
    assert [intent["text"] for intent in court.state()["intents"]] == [
        *["dust the hall"] * 2,
        "dust the hall with 2 support, specifying the east end",
    ]
    for talk in (
        'I intend to ask what "with notice, by post" means.',
        "I intend to see whether acting with support is any use.",
    ):
        assert court.post("Bob", talk) is None, talk


def test_an_intent_is_known_by_its_action(court):
    for name, action in (("Alice", "dust the hall"), ("Alice", "paint the hall"), ("Bob", "dust the attic")):
        court.post(name, f"I intend, without objection, to {action}.")
    assert "intent 2" in court.post("Carol", "I object to Alice's intent to paint the hall, as I like it.")
    assert "intent 1 or 3" in court.post("Dave", "I object to the intent to dust.")
    assert "No open intent fits" in court.post("Dave", "I object to Bob's intent to paint the hall.")
    court.post("Dave", "I object to all intents except Bob's.")
    court.post("Dave", "I object to the intent to dust the attic if Bob is away.")
    assert statuses(court) == ["open", "blocked", "open"]
    receipt = court.post("Erin", "I object to all intents to dust.")
    assert "intent 1" in receipt and "intent 3" in receipt and "intent 2" not in receipt
    assert statuses(court) == ["blocked"] * 3


def test_an_intent_gives_no_rule_a_power_or_a_flag(court):
    actions = (
        "set the power of rule 29 to 4",
        'enact a power 4 rule: "Bow."',
        'enact a fundamental rule: "Bow."',
    )
    for number, action in enumerate(actions, 1):
        court.post("Alice", f"I intend, with 2 support, to {action}")
        court.post("Bob", f"I support intent {number}.")
        court.post("Carol", f"I support intent {number} and do so.")
    assert len(court.queue()) == 3 and court.rule(29)["flags"] == [] and court.rule(30) is None


def test_a_power_alone_does_not_rank_a_rule_of_precedence(club):
    club.change("Set the power of rule 29 to 0.5.")
    club.order(
        "ATTACH TO RULE 29 { to decide which rule prevails:\n"
        "answer if the number of the challenger is 29 then the challenger else the incumbent.\n"
        'to decide whether a person may join: answer no because "Full.". }\n'
        "ATTACH TO RULE 1 { to decide whether a person may join: answer yes. }"
    )
    club.order("DROP CLAUSE OF RULE 13")
    club.post("Dave", "I join the game as Dave.")
    assert "Dave" in club.scores()
