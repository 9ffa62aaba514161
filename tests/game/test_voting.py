import pytest

from tests.club import HATS, LIST, TRIO


def test_a_majority_enacts_rule_30_and_the_result_can_be_checked_by_hand(club):
    club.put_to_vote(HATS, "Alice", "Bob")
    assert "closes on Saturday 6 January 2024, 00:00 UTC" in club.last("[Ballot] Proposal 1")
    assert club.rule(30) is None
    club.wait(days=4)
    result = club.last("[Result] Proposal 1 adopted")
    assert "FOR (2): Alice, Bob AGAINST (0) No vote (1): Carol" in result
    assert "Under rule 23" in result
    assert "Rule 30/0 Players wear hats." in result


@pytest.mark.parametrize(
    ("text", "needed"),
    [
        (HATS, 5),
        ("Repeal rule 29.", 5),
        ("Repeal rule 11.", 6),
        ("Make rule 29 fundamental.", 6),
        ('Repeal rule 29. Enact a new fundamental rule: "Hats stay on."', 6),
    ],
)
def test_thresholds_count_all_players(club, text, needed):
    players = [*TRIO, "Dave", "Erin", "Fred", "Gina", "Hugo", "Ines"]
    club.join(*players[3:])
    short, enough = (club.put_to_vote(text, *players[:count]) for count in (needed - 1, needed))
    club.wait(days=4)
    assert [club.proposal(number)["status"] for number in (short, enough)] == ["rejected", "adopted"]


def test_the_first_vote_stands_and_a_late_one_is_refused(club):
    club.put_to_vote(HATS, "Alice")
    second = club.post("Alice", "I vote AGAINST proposal 1.")
    assert "Your vote FOR on proposal 1 stands" in second and "(Rule 21)" in second
    assert "stands" in club.post("Alice", "I retract my vote on proposal 1.")
    assert "Abstaining is not a choice on this ballot. (Rule 4)" in club.post(
        "Bob", "I abstain on proposal 1."
    )
    club.wait(days=4)
    assert "closed on Saturday" in club.post("Bob", "I vote FOR proposal 1.")
    assert club.proposal(1)["votes"] == {"Alice": "for"}


def test_the_vote_of_someone_who_left_does_not_count(club):
    club.join("Dave")
    club.put_to_vote(HATS, "Alice", "Dave")
    club.post("Dave", "I forfeit the game.")
    club.wait(days=4)
    assert "Dave voted FOR, which does not count" in club.last("[Result] Proposal 1 rejected")


def test_a_private_vote_is_in_nothing_public_until_the_result(club):
    club.put_to_vote(HATS)
    public, posts = list(club.store.facts(public_only=True)), len(club.sent_to(LIST))
    assert "secret until the result" in club.tell("Carol", "I vote AGAINST proposal 1.")
    assert (list(club.store.facts(public_only=True)), len(club.sent_to(LIST))) == (public, posts)
    for asker in ("Bob", "Admin"):
        assert "AGAINST" not in club.tell(asker, "STATUS\nPROPOSAL 1")
    assert "On proposal 1: AGAINST" in club.tell("Carol", "STATUS")
    club.wait(days=4)
    assert "AGAINST (1): Carol" in club.last("[Result]")


def test_only_the_proponent_steers_and_only_in_debate(club):
    assert "(Rule 18)" in club.tell("Alice", f"I propose: {{ {HATS} }}")
    club.propose(HATS)
    assert "Only its proponent, Alice" in club.post("Bob", "I withdraw proposal 1.")
    assert "(Rule 19)" in club.post("Bob", "I call for a vote on proposal 1.")
    assert "still in debate" in club.post("Bob", "I vote FOR proposal 1.")
    club.post("Alice", "I revise proposal 1: { Repeal rule 29. }")
    assert "Proposal 1/1" in club.last("[Proposal]")
    club.post("Alice", "I call for a vote on proposal 1.")
    assert "debate on proposal 1 is over. (Rule 20)" in club.post("Alice", "I withdraw proposal 1.")
    club.propose(HATS, by="Bob")
    club.post("Bob", "I withdraw my proposal.")
    assert [proposal["status"] for proposal in club.state()["proposals"]] == ["voting", "withdrawn"]


def test_a_missing_number_is_found_only_when_one_thing_can_be_meant(club):
    club.post("Alice", f'I propose "Hats": {{ {HATS} }}\n\nI call for a vote on it.')
    first = club.last("[Ballot]")
    club.put_to_vote("Repeal rule 29.")
    assert "It could be 1 or 2" in club.post("Bob", "I vote FOR.")
    assert club.post("Bob", "Yes") is None
    club.reply("Bob", first, "Yes", public=True)
    club.post("Bob", "I vote AGAINST.", subject="Re: [Ballot] Proposal 2: Change")
    club.post("Carol", 'I vote AGAINST "Hats".')
    assert "titled" in club.post("Alice", 'I vote FOR "Boots".')
    assert club.proposal(1)["votes"] == {"Bob": "for", "Carol": "against"}
    assert club.proposal(2)["votes"] == {"Bob": "against"}


def test_it_is_the_proposal_just_put_to_the_vote_and_never_an_older_one(club):
    club.put_to_vote(HATS, by="Bob")
    ballot = club.last("[Ballot]")
    club.post("Alice", 'I propose "Caps": { Players wear caps. }\n\nI call for a vote on it. I vote FOR it.')
    for _ in range(2):
        club.propose("Players wear capes.")
    club.reply("Alice", ballot, "Hello!\n\nI call for a vote on proposal 3.\n\nI vote FOR it.", public=True)
    assert "not clear" in club.post("Alice", "I call for a vote on proposal 4. Bob's is fine. I vote FOR it.")
    club.change('Enact the ready-made rule "numbers at distribution".')
    club.post("Carol", 'I propose "Boots": { Players wear boots. }')
    club.post("Carol", "I call for a vote on proposal 90001. I vote FOR it. I vote AGAINST 1.")
    votes = [club.proposal(number)["votes"] for number in range(1, 6)]
    assert votes == [{"Carol": "against"}, {"Alice": "for"}, {"Alice": "for"}, {}, {"Carol": "for"}]


def test_further_down_the_ballots_thread_for_is_a_vote_and_yes_is_queried(club):
    club.put_to_vote(HATS)
    thread = f"References: {club.last('[Ballot]').message['Message-ID']}\nIn-Reply-To: <bob@example.org>\n"
    assert "Did you mean this? I vote FOR proposal 1" in club.post("Carol", "Yes", headers=thread)
    club.post("Alice", "Against", headers=thread)
    assert club.proposal(1)["votes"] == {"Alice": "against"}


def test_a_vote_on_all_covers_the_open_votes_but_for_those_named(club):
    for _ in range(3):
        club.put_to_vote(HATS)
    club.post("Bob", "I vote FOR all except 2.")
    club.post("Carol", "I vote FOR all.\nI vote AGAINST 3.")
    assert [proposal["votes"] for proposal in club.state()["proposals"]] == [
        {"Bob": "for", "Carol": "for"},
        {"Carol": "for"},
        {"Bob": "for", "Carol": "against"},
    ]


def test_a_conditional_vote_goes_to_the_officers(club):
    club.put_to_vote(HATS)
    assert "REFERRED" in club.post("Bob", "I vote FOR proposal 1 if it rains, otherwise AGAINST.")
    assert club.proposal(1)["votes"] == {}
    assert "if it rains" in club.queue()[0]


def test_quoting_any_of_the_bots_mail_makes_no_move(club):
    club.put_to_vote(HATS, "Alice")
    club.post("Alice", "I call for judgement: { Hats are legal. }")
    club.order("HELP")
    club.wait(days=3)
    before = club.state()
    for sent in list(club.mail):
        receipt = club.reply("Bob", sent, "Thanks!", public=True)
        assert receipt is None or "reads no vote" in receipt, sent
        club.post("Admin", sent.body if "HELP" not in sent else "")
    assert club.state()["proposals"] == before["proposals"]
    assert club.state()["cfjs"] == before["cfjs"]


def test_numbers_are_never_reused(club):
    club.adopt(HATS)
    club.adopt("Repeal rule 30.")
    assert "given out already" in club.tell("Bob", 'PREVIEW { Enact a new rule numbered 30: "Boots." }')
    club.adopt("Players wear boots.")
    assert (club.rule(30), club.rule(31)["text"]) == (None, "Players wear boots.")


def test_the_ballot_offers_the_choices_in_the_rules_own_words(club):
    club.adopt('Amend rule 4 by replacing "FOR and AGAINST" with "FOR, AGAINST and ABSTAIN".')
    club.put_to_vote(HATS)
    assert "reply with FOR, AGAINST or ABSTAIN" in club.last("[Ballot]")
    assert "Your vote ABSTAIN" in club.post("Bob", "I abstain on proposal 2.")
    assert club.proposal(2)["votes"] == {"Bob": "present"}


def test_an_answer_to_a_ballot_that_holds_no_vote_is_not_met_with_silence(club):
    club.put_to_vote(HATS, "Alice")
    ballot = club.last("[Ballot]")
    for text in ("Love it", "Whatever Alice says."):
        assert "not recorded" in club.reply("Bob", ballot, text, public=True)
    assert club.reply("Alice", ballot, "Do vote, everyone.", public=True) is None
    assert club.reply("Bob", ballot, "Hats have a long history in this game. " * 6, public=True) is None
    assert "HELP" in club.tell("Bob", "My hat is at the cleaner's.", subject="Re: hats")
    assert club.proposal(1)["votes"] == {"Alice": "for"}
