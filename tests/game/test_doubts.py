"""Doubtful moves: "Did you mean?", and taking back what was read from loose wording."""

import pytest

from nomicbot.reading.lines import new_lines
from nomicbot.reading.moves.answering.assent import assent
from tests.club import HATS, LIST, TRIO


@pytest.fixture
def voting(club):
    club.put_to_vote(HATS)
    return club


def playing(club):
    return [player["name"] for player in club.state()["players"] if player["active"]]


@pytest.mark.parametrize(
    ("reply", "yes"),
    [
        *((text, True) for text in ("Y", "Hi,\n\nyes please!\n\nBob", "That's right, thanks", "👍🏽", "ok")),
        *((text, False) for text in ("NO", "Oops, no. Sorry!", "ok, no", "That's not what I meant")),
        *((text, None) for text in ("Yes?", "yes, but only if Bob does", "No idea", "yes no", "Yes to 4")),
    ],
)
def test_yes_and_no_have_many_wordings(reply, yes):
    said = assent(new_lines(reply))
    assert (said and said.yes) == yes


def test_leaving_on_loose_wording_waits_for_yes(club):
    question = club.post("Bob", "I quit.")
    assert "Did you mean this? I leave the game." in question
    assert playing(club) == list(TRIO)
    club.reply("Carol", question, "Yes")
    assert playing(club) == list(TRIO)
    club.reply("Bob", question, "Yep, thanks", vouched=False)
    assert playing(club) == ["Alice", "Carol"]


def test_no_drops_the_question_for_good(club):
    question = club.post("Bob", "I quit.")
    assert "dropped" in club.reply("Bob", question, "nope")
    assert "no more answers" in club.reply("Bob", question, "Yes")
    assert playing(club) == list(TRIO)


def test_a_yes_that_the_list_has_seen_makes_nothing_and_is_answered(club):
    assert "to the bot alone" in club.reply("Bob", club.post("Bob", "I quit."), "Yes", public=True)
    assert playing(club) == list(TRIO)


def test_no_takes_back_a_loose_vote_though_votes_cannot_change(voting):
    receipt = voting.post("Bob", "Mark me down as a yes on 1.")
    assert "reply NO to take it back" in receipt
    assert "taken back" in voting.reply("Bob", receipt, "No!")
    assert voting.proposal(1)["votes"] == {}
    voting.post("Bob", "I vote AGAINST proposal 1.")
    assert voting.proposal(1)["votes"] == {"Bob": "against"}


def test_a_vote_that_has_been_counted_is_not_taken_back(voting):
    receipt = voting.post("Bob", "Mark me down as a yes on 1.")
    voting.wait(days=4)
    assert "too late" in voting.reply("Bob", receipt, "No")
    assert voting.proposal(1)["votes"] == {"Bob": "for"}


def test_a_plain_vote_cannot_be_taken_back(voting):
    receipt = voting.post("Bob", "I vote FOR proposal 1.")
    voting.reply("Bob", receipt, "No")
    assert voting.proposal(1)["votes"] == {"Bob": "for"}


def test_yes_casts_a_doubtful_vote_in_public_and_the_list_is_told(voting):
    question = voting.reply("Bob", voting.last("[Ballot]"), "Sounds lovely", public=True)
    assert voting.proposal(1)["votes"] == {}
    receipt = voting.reply("Bob", question, "Yes, I vote for it")
    assert "NOT RECORDED" not in receipt and "secret" not in receipt
    assert "Bob confirms" in voting.sent_to(LIST)[-1]
    assert voting.proposal(1)["votes"] == {"Bob": "for"}


def test_a_reply_to_a_votes_receipt_may_correct_it(voting):
    receipt = voting.post("Alice", "I vote FOR proposal 1.")
    assert "cannot be changed" in voting.reply("Alice", receipt, "Oops, I meant AGAINST")
    loosely = voting.reply("Bob", voting.last("[Ballot]"), "yep", public=True)
    voting.reply("Bob", loosely, "Sorry, that should have been no.")
    assert voting.proposal(1)["votes"] == {"Alice": "for", "Bob": "against"}


def test_the_receipt_for_an_unproven_vote_takes_a_correction_or_a_denial(voting):
    receipt = voting.post("Alice", "I vote FOR proposal 1.", vouched=False)
    assert "cannot be changed" in voting.reply("Alice", receipt, "Oops, I meant AGAINST")
    assert "officers have been told" in voting.reply("Alice", receipt, "That was not me.")


def test_an_early_vote_is_told_that_debate_goes_on(club):
    club.propose(HATS)
    assert "still in debate" in club.reply("Bob", club.last("[Proposal]"), "aye", public=True)
    assert club.reply("Alice", club.last("[Proposal]"), "Yes", public=True) is None


def test_no_may_come_with_what_was_meant(voting):
    receipt = voting.reply("Bob", voting.last("[Ballot]"), "yep", public=True)
    voting.reply("Bob", receipt, "No, I meant against")
    assert voting.proposal(1)["votes"] == {"Bob": "against"}


def test_all_means_the_ballot_that_is_answered(voting):
    voting.propose(HATS), voting.propose(HATS)
    voting.post("Alice", "I call for a vote on proposals 2 and 3.")
    parent = f"In-Reply-To: {voting.last('[Ballot]').message['Message-ID']}\n"
    voting.post("Bob", "I vote FOR all.", headers=parent)
    assert [bool(voting.proposal(number)["votes"]) for number in (1, 2, 3)] == [False, True, True]


def test_a_loose_call_for_a_vote_stands_once_somebody_has_voted(club):
    club.propose(HATS)
    receipt = club.reply("Alice", club.last("Proposal 1"), "ok start the ballot", public=True)
    club.post("Bob", "I vote FOR proposal 1.")
    assert "too late" in club.reply("Alice", receipt, "no")
    assert club.proposal(1)["status"] == "voting"


def test_no_takes_back_a_loose_proposal_and_a_loose_call_for_judgement(club):
    for text in ("New rule: players bow", "I want a ruling on whether Bob bowed"):
        assert "taken back" in club.reply("Alice", club.post("Alice", text), "No")
    assert (club.proposal(1)["status"], club.case(1)["status"]) == ("withdrawn", "void")


def test_a_stance_after_a_move_on_another_proposal_is_no_sure_vote_on_the_ballot(voting):
    ballot = voting.last("[Ballot]")
    voting.post("Bob", 'I propose "Boots": { Players wear boots. }')
    receipt = voting.reply("Bob", ballot, "I call for a vote on proposal 2. I'm in favour.", public=True)
    assert "Did you mean" in receipt and not voting.proposal(1)["votes"]
