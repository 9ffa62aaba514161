"""Doubtful moves: "Did you mean?", and taking back what was read from loose wording."""

import pytest

from nomicbot.reading.lines import new_lines
from nomicbot.reading.moves.answering.assent import assent
from tests.club import HATS, TRIO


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
    club.reply("Bob", question, "Yes")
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
