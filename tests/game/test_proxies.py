from tests.club import HATS

PASSED_ON = [
    "For Bob: I vote FOR proposal 1",
    "for bob - I vote FOR 1",
    "For Bob, I vote FOR proposal 1.",
    "For Bob I vote FOR proposal 1.",
    "Hi all,\n\nFor Bob:\nI vote FOR proposal 1.",
    "For Bob:\n\n1: FOR",
    "For Bob: yes",
    "For Bob: FOR",
    "(for Bob) I vote FOR proposal 1.",
    "From Bob: I vote FOR proposal 1.",
    "As Bob, I vote FOR proposal 1.",
    "Message from Bob: I vote FOR proposal 1.",
    "This is for Bob: I vote FOR proposal 1.",
    "Voting for Bob: FOR 1",
    "Bob's vote: FOR 1",
    "In Bob's name, I vote FOR proposal 1.",
    "Bob asked me to pass this on: I vote FOR proposal 1.",
    "I vote FOR proposal 1 for Bob.",
    "I vote FOR proposal 1 (for Bob).",
    "I vote FOR proposal 1 in Bob's place.",
    "Bob: I vote FOR proposal 1.",
    "For Bob: I forfeit the game.",
    "From Bob: I propose { Players wear caps. }",
    "For Bob: I roll 2d6.",
]
OWN = [
    "For Alice: I vote FOR proposal 1.",
    "For Hats: I vote FOR proposal 1.",
    "As for Bob, I vote FOR proposal 1.",
    "For Bob's sake, I vote FOR proposal 1.",
    "Bob, I vote FOR proposal 1.",
    "Bob: I vote FOR proposal 1, as you asked.",
    "Bob asked me to vote, so I vote FOR proposal 1.",
    "I vote FOR proposal 1, as Bob does.",
    "For Bob: I vote AGAINST proposal 1.\nFor me: I vote FOR proposal 1.",
    "For Bob: I vote AGAINST proposal 1.\n\nFor Alice: I vote FOR proposal 1.",
]


def test_a_move_passed_on_for_another_player_is_answered_and_not_made(club):
    club.put_to_vote(HATS, by="Carol")
    ballot, before = club.last("[Ballot]"), club.state()
    for text in PASSED_ON:
        for receipt in club.post("Alice", text), club.reply("Alice", ballot, text, public=True):
            assert not club.proposal(1)["votes"], (text, receipt)
        assert receipt and "This was message" not in receipt, (text, receipt)
    assert [club.state()[part] for part in ("players", "proposals")] == [
        before["players"],
        before["proposals"],
    ]
    assert "made for Bob" in club.post("Alice", PASSED_ON[0])


def test_another_players_name_does_not_spoil_ones_own_vote(club):
    club.put_to_vote(HATS, by="Carol")
    for text in OWN:
        receipt = club.post("Alice", text)
        assert club.proposal(1)["votes"] == {"Alice": "for"}, (text, receipt)
        club.order("VOID VOTE OF Alice ON 1")
