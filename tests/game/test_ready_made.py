import pytest

from nomicbot.game.rules.ready_made import similar
from nomicbot.packs import shelf
from tests.club import HATS, LIST, TRIO

PLAIN_PROSE = {
    "quorum": "A vote is valid only with a quorum of four players.",
    "majority of votes cast": "A proposal passes with a majority of the votes cast.",
    "changeable votes": "Players may change their votes until the deadline.",
    "early close": "Voting ends as soon as the outcome is certain.",
    "weekly ballots": "Each week the administrator sends out a ballot with all proposals.",
    "endorsements": "A player may vote by proxy.",
    "weighted votes": "The richest player has an extra vote.",
    "adoption index": "Every proposal has an adoption index.",
    "points for proposals": "A player gains 3 points when their proposal passes.",
    "inactive players": "A player who is silent for a month becomes inactive.",
    "currency": "There is a currency called the florin.",
    "elected office": "The players elect a President.",
    "appeals": "Any judgement can be appealed.",
    "proposal limit": "Nobody may have more than two proposals open.",
}


def voting_shelf():
    return {name: shelf()[name] for name in PLAIN_PROSE}


def enactment(*names):
    return "\n".join(f'Enact the ready-made rule "{name}".' for name in names)


def enact(club, *names):
    club.change(enactment(*names))


def statuses(club):
    return [proposal["status"] for proposal in club.state()["proposals"]]


@pytest.mark.parametrize(("name", "prose"), PLAIN_PROSE.items())
def test_plain_prose_is_pointed_to_the_rule_that_it_is_after(name, prose):
    assert similar(voting_shelf(), prose)[0].name == name


@pytest.mark.parametrize(
    "prose", ["Players wear hats.", "Each player has a dog.", "Votes are cast in verse."]
)
def test_other_prose_is_pointed_nowhere(prose):
    assert similar(voting_shelf(), prose) == []


def test_a_player_finds_a_rule_by_mail_and_enacts_it_by_proposal(club):
    listing = club.tell("Bob", "READY-MADE")
    assert [name for name in PLAIN_PROSE if name not in listing] == []
    assert "at least three players" in club.tell("Bob", "READY-MADE quorum")
    receipt = club.post("Bob", f'I propose "Turnout": {{ {PLAIN_PROSE["quorum"]} }}')
    assert "will not enforce" in receipt and enactment("quorum") in receipt
    receipt = club.post("Bob", f'I propose "Slip": {{ {enactment("qorum")} }}')
    assert 'Did you mean "quorum"' in receipt and '"quorum" looks similar' in receipt
    club.adopt(enactment("quorum"))
    assert club.rule(30)["title"] == "Quorum"
    assert "in force already" in club.post("Bob", f'I propose "Again": {{ {enactment("quorum")} }}')


def test_a_rule_is_offered_only_where_it_fits(club):
    club.change("Repeal rule 27.")
    assert "appeals" not in club.tell("Bob", "READY-MADE")
    assert "looks similar" not in club.post("Bob", f'I propose "Retrial": {{ {PLAIN_PROSE["appeals"]} }}')
    assert "does not fit this game" in club.order(f"CHANGE {{ {enactment('appeals')} }}")


def test_a_majority_of_votes_cast_needs_its_quorum_and_leaves_fundamental_rules_alone(club):
    club.join("Dave", "Erin")
    preview = club.tell("Bob", f"PREVIEW {{ {enactment('majority of votes cast')} }}")
    enact(club, "majority of votes cast", "quorum")
    assert 'yields to the rule titled "Majority of Votes Cast"' in " ".join(club.rule(23)["text"].split())
    for sent in (preview, club.tell("Bob", "RULE 23")):
        assert " ".join(sent.body.split()).count("this rule yields to") == 1
    assert club.rule(8)["revision"] == 0
    club.put_to_vote(HATS, "Alice", "Bob", against=["Carol"])
    club.put_to_vote("Repeal rule 11.", *TRIO)
    club.put_to_vote(HATS, "Alice", "Bob")
    club.wait(days=4)
    assert statuses(club) == ["adopted", "rejected", "rejected"]
    assert "Under rule 31: The quorum is 3, and only 2 voted." in club.last("[Result]")
    club.change('Amend rule 31 by replacing "three" with "two".')
    club.put_to_vote(HATS, "Alice", "Bob")
    club.wait(days=4)
    assert statuses(club)[-1] == "adopted"


def test_the_rule_that_yielded_answers_again_once_its_rival_is_repealed(club):
    enact(club, "changeable votes")
    club.put_to_vote(HATS, *TRIO)
    club.post("Bob", "I vote AGAINST proposal 1.")
    club.post("Carol", "I retract my vote on proposal 1.")
    assert club.proposal(1)["votes"] == {"Alice": "for", "Bob": "against"}
    club.change("Repeal rule 30.")
    assert "cannot be changed. (Rule 21)" in club.post("Bob", "I vote FOR proposal 1.")


def test_a_vote_closes_once_its_outcome_and_its_quorum_are_certain(club):
    enact(club, "early close")
    club.put_to_vote(HATS, "Alice", "Bob")
    club.put_to_vote(HATS, against=["Alice", "Bob"])
    club.put_to_vote(HATS, "Alice", against=["Bob"])
    assert statuses(club) == ["adopted", "rejected", "voting"]
    enact(club, "quorum")
    club.put_to_vote(HATS, "Alice", "Bob")
    assert statuses(club)[-1] == "voting"
    club.tell("Carol", "I vote AGAINST proposal 4.")
    assert statuses(club)[-1] == "adopted"


def test_a_weekly_ballot_carries_every_proposal(club):
    enact(club, "weekly ballots")
    club.propose(HATS)
    club.propose("Repeal rule 29.", by="Bob")
    assert "ballot on Monday" in club.post("Alice", "I call for a vote on proposal 1.")
    club.wait(days=6)
    assert "Proposals 1 and 2" in club.last("[Ballot]").subject
    assert club.proposal(2)["closes"] == "2024-01-15T00:00:00Z"
    for name in TRIO:
        club.post(name, "I vote FOR proposal 1. I vote AGAINST proposal 2.")
    club.propose(HATS)
    club.wait(days=7)
    assert statuses(club) == ["adopted", "rejected", "voting"]


def test_an_endorsement_follows_a_chain_to_a_secret_vote_and_a_circle_is_present(club):
    club.put_to_vote(enactment("endorsements"), *TRIO)
    assert "touches a fundamental rule" in club.last("[Ballot]")
    club.wait(days=4)
    for _ in range(3):
        club.put_to_vote(HATS)
    club.post("Alice", "\n".join(f"I endorse Bob on proposal {number}." for number in (2, 3, 4)))
    club.post("Bob", "I endorse Carol on proposal 2.\nI endorse Alice on proposal 3.")
    club.tell("Carol", "I vote FOR proposal 2. I vote FOR proposal 3. I vote PRESENT on proposal 4.")
    club.wait(days=4)
    assert statuses(club)[1:] == ["adopted", "rejected", "rejected"]
    assert "FOR (3): Alice (endorsed Bob), Bob (endorsed Carol), Carol" in club.last("[Result] Proposal 2")
    assert "PRESENT (2): Alice (endorsed Bob), Bob (endorsed Alice)" in club.last("Proposal 3 ")
    assert "PRESENT (2): Alice (endorsed Bob), Carol" in club.last("Proposal 4 ")


def test_weighted_votes_are_held_to_the_adoption_index(club):
    enact(club, "weighted votes", "adoption index")
    club.order("AWARD 45 points TO Alice\nSET strength OF Carol TO 0")
    assert "Alice: 3 Bob: 1 Carol: 0" in club.tell("Bob", "STATUS")
    for number, heading in enumerate(("", "Adoption index: 3\n", "Adoption index: 3.1\n"), 1):
        club.post("Alice", f"I submit the following proposal:\n\nTitle: Hats\n{heading}{{ {HATS} }}")
        club.post("Alice", f"I call for a vote on proposal {number}.")
    club.post("Alice", "I vote FOR all proposals.")
    for name in ("Bob", "Carol"):
        club.post(name, "I vote AGAINST all proposals.")
    club.wait(days=4)
    assert statuses(club) == ["adopted", "adopted", "rejected"]
    club.order("SET strength OF Bob TO 99")
    assert "Bob: 15" in club.tell("Bob", "STATUS")


def test_proponents_gain_and_lose_points(club):
    club.adopt(enactment("points for proposals"))
    club.change("Repeal rule 25.")
    club.put_to_vote(HATS, *TRIO, by="Bob")
    club.put_to_vote(HATS, by="Carol")
    club.wait(days=4)
    assert club.scores() == {"Bob": 5, "Alice": 0, "Carol": -2}


def test_a_player_who_stops_voting_is_not_counted_until_returning(club):
    club.join("Dave")
    enact(club, "inactive players")
    for _ in range(2):
        club.put_to_vote(HATS, "Alice", "Bob", against=["Carol"])
        club.wait(weeks=2)
    assert "Dave has stopped voting" in club.last("[Result]")
    club.put_to_vote(HATS, "Alice", "Bob", against=["Carol"])
    assert "You may not vote on proposal 3. (Rule 30)" in club.post("Dave", "I vote AGAINST proposal 3.")
    club.wait(days=4)
    assert statuses(club) == ["rejected", "rejected", "adopted"]
    club.post("Carol", "I become inactive.")
    club.put_to_vote(HATS)
    club.post("Dave", "I become active. I vote FOR proposal 4.")
    assert club.proposal(4)["votes"] == {"Dave": "for"}
    assert "INACTIVE PLAYERS Carol" in club.tell("Bob", "STATUS")


def test_coins_are_earned_and_paid_but_never_made_out_of_nothing(club):
    enact(club, "currency")
    club.post("Alice", "I pay 4 coins to Bob.\nI give 1 coin to Carol.")
    for payment, why in {
        "6 coins to Bob": "only 5 coins",
        "-3 coins to Bob": "at least 1",
        "0.5 coins to Bob": "whole number",
        "1 coin to Alice": "someone else",
        "1 point to Bob": "Only coins",
        "1 coin to Bbo": "No player is called",
    }.items():
        assert why in club.post("Alice", f"I pay {payment}.")
    club.post("Bob", "I forfeit the game.")
    club.join("Bob", "Dave")
    club.wait(days=6)
    assert "coins Alice 6 8 Bob 6 17 Carol 5 14 Dave 1 13" in club.tell("Bob", "STATUS")


def test_the_player_with_most_nominations_holds_the_office(club):
    enact(club, "elected office")
    club.change('Repeal rule 25. Amend rule 30 by replacing "Speaker" with "Lord Mayor".')
    club.wait(days=7)
    assert "Lord Mayor: vacant" in club.tell("Bob", "STATUS")
    for name, nominee in zip(TRIO, ("Bob", "Bob", "Carol"), strict=True):
        club.post(name, f"I nominate {nominee} as Lord Mayor.")
    club.wait(days=7)
    club.post("Alice", "I nominate Alice for Lord Mayor.")
    club.wait(days=7)
    assert "Lord Mayor: Bob" in club.tell("Bob", "STATUS") and club.scores()["Bob"] == 4
    club.post("Bob", "I forfeit the game.")
    assert "Lord Mayor: vacant" in club.tell("Alice", "STATUS")
    club.wait(days=7)
    assert "from Alice, Carol" in club.last("[Dice]")
    assert sorted(club.scores()[name] for name in ("Alice", "Carol")) == [0, 2]


def test_two_appeals_send_a_case_to_another_judge_once(club):
    enact(club, "appeals")
    for number in (1, 2):
        club.post("Alice", "I call for judgement: { Bob wears no hat. }\nDefendant: Bob")
        club.post("Carol", f"I judge CFJ {number} TRUE.")
    club.join("Dave")
    assert "You are its judge" in club.post("Carol", "I appeal CFJ 1.")
    club.post("Bob", "I appeal against the judgement of CFJ 1.")
    assert "appealed already" in club.post("Bob", "I appeal CFJ 1.")
    club.post("Alice", "I appeal CFJ 1.")
    assert (club.case(1)["judge"], club.case(1)["verdict"]) == ("Dave", None)
    club.post("Dave", "I judge CFJ 1 FALSE.")
    assert "on appeal already" in club.post("Carol", "I appeal CFJ 1.")
    club.wait(days=7)
    assert "time to appeal has passed" in club.post("Bob", "I appeal CFJ 2.")


def test_a_fourth_open_proposal_is_refused(club):
    enact(club, "proposal limit")
    for _ in range(3):
        club.propose(HATS)
    assert "the limit is 3. (Rule 30)" in club.post("Alice", f'I propose "Fourth": {{ {HATS} }}')
    club.post("Alice", "I withdraw proposal 2.")
    assert club.propose(HATS) == 4


def test_all_of_them_play_together_and_keep_a_private_vote_secret(club):
    club.join("Dave", "Erin")
    club.adopt(enactment(*PLAIN_PROSE))
    club.propose(HATS)
    club.wait(days=2)
    club.post("Alice", "I endorse Carol on proposal 2.")

    def seen_by_others():
        pages = [club.tell("Bob", question).body for question in ("STATUS", "PROPOSAL 2")]
        return [page.split("Message ")[0] for page in pages], len(club.sent_to(LIST))

    before = seen_by_others()
    club.tell("Carol", "I vote AGAINST proposal 2.")
    club.tell("Carol", "I vote FOR proposal 2.")
    assert seen_by_others() == before
    club.post("Bob", "I vote FOR proposal 2.")
    club.wait(days=7)
    assert "FOR (3): Alice (endorsed Carol), Bob, Carol" in club.last("[Result] Proposal 2 adopted")
    assert [item for item in club.queue() if "in prose" not in item] == []
