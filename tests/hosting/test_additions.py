"""Replies that repeat the bot's mail, as Outlook does, with no marks to say which words are whose."""

import textwrap

import pytest

from nomicbot.game.proposals.records import all_votes
from nomicbot.mail.decode import versions_of
from tests.club import BOT, HATS, letter

HEADERS = f"{'_' * 32}\nFrom: Nomicbot <{BOT}>\nSent: 2 January 2024 09:00\nTo: Bob\nSubject: Ballot\n\n"


@pytest.fixture
def ballot(club):
    club.put_to_vote(f"{HATS}\nI forfeit the game.")
    return club.last("[Ballot]")


def answer(club, parent, text):
    """The receipt, and Bob's votes."""
    headers = f"In-Reply-To: {parent.message['Message-ID']}\n"
    receipt = club.tell("Bob", text, subject=f"RE: {parent.subject}", headers=headers)
    assert all(player["active"] for player in club.state()["players"])
    return receipt, [vote.choice for vote in all_votes(club.store.state, 1).values()]


def under_the_heading(text, added):
    return text.replace("(by Alice)", f"(by Alice){added}", 1)


@pytest.mark.parametrize(
    "reply",
    [
        lambda text: HEADERS + under_the_heading(text, "\nAGAINST"),
        lambda text: "See below.\n" + HEADERS + under_the_heading(text, " AGAINST"),
        lambda text: f"Hello!\n{HEADERS}{text}\nAGAINST\n\nSent from my iPhone",
        lambda text: HEADERS + textwrap.fill(text, 40) + "\n\nI vote AGAINST 1.",
        lambda text: f"AGAINST\n\n{text}",
        lambda text: f"{HEADERS}{text}\nFOR<mailto:a@b?body=x>\nAGAINST<mailto:a@b?body=y>\n\nAGAINST",
    ],
)
def test_what_was_added_to_the_ballot_is_the_senders(club, ballot, reply):
    receipt, votes = answer(club, ballot, reply(ballot.body))
    assert votes == ["against"]
    assert "NOT UNDERSTOOD" not in receipt


def test_the_ballot_itself_makes_no_move_however_it_is_shown_or_cut(club, ballot):
    for text in versions_of(ballot.raw):
        lines = text.split("\n")
        for shown in [lines, *(lines[:cut] + lines[cut + 2 :] for cut in range(0, len(lines), 3))]:
            assert answer(club, ballot, "Thanks!\n" + HEADERS + "\n".join(shown))[1] == []


def test_a_choice_below_the_ballot_is_not_taken_for_its_buttons_nor_they_for_a_choice(club, ballot):
    for buttons in "FOR AGAINST", "FOR\nAGAINST", "FOR\n<mailto:a@b?body=x>\nAGAINST\n<mailto:a@b?body=y>":
        assert answer(club, ballot, f"{HEADERS}{ballot.body}{buttons}")[1] == []
    assert answer(club, ballot, f"{HEADERS}{ballot.body}FOR")[1] == ["for"]


def test_a_vote_behind_quote_marks_is_asked_about(club, ballot):
    receipt, votes = answer(
        club, ballot, textwrap.indent(under_the_heading(ballot.body, "\nI vote FOR 1"), "> ")
    )
    assert (votes, "I vote FOR 1" in receipt) == ([], True)


def test_a_lists_footer_below_the_ballot_is_no_addition(club, ballot):
    footer = "\n\nTo leave, write to leave@example.org with\nI forfeit the game."
    assert answer(club, ballot, f"FOR\n{HEADERS}{ballot.body}{footer}")[1] == ["for"]


@pytest.mark.parametrize(("subject", "told"), [("My proposal", True), ("Holiday plans", False)])
def test_an_attachment_that_may_hold_a_move_is_named(club, subject, told):
    parts = "--b\n\nHere.\n--b\nContent-Type: application/pdf; name=hats.pdf\n\n%PDF\n--b--"
    raw = letter("Bob", parts, subject=subject).replace(b"text/plain", b"multipart/mixed; boundary=b")
    assert ("hats.pdf" in (club.deliver(raw) or "")) is told
