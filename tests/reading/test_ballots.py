import pytest

from nomicbot.english.text import flatten
from nomicbot.errors import Mistake
from nomicbot.reading.imports.ballots import BallotItem, read_ballot

RULE = "-" * 80
TABLE = f"Hats cost:\n\n  Hat   | Price\n  ------+------\n  Crown | 9\n\n{'-' * 30}\n\n"
TABLE += "{Comment: see Proposal 007.}"
BALLOT = f"""Votes by Friday, please.
{RULE}
                 HAT NOMIC
     Proposals for Voting on in Week Two
{RULE}
Proposal 007 - Top-Hat [sic] Tax - Again [Other, Multiple]

Repeal 12. Enact: Say [Doffing] aloud.

{RULE}
Proposal 008 - Prices [Enactment] (by Alice)

{TABLE}

{RULE}
The Speaker
"""
ITEMS = (
    BallotItem(7, "Top-Hat [sic] Tax - Again", "Other, Multiple", "Repeal 12. Enact: Say [Doffing] aloud."),
    BallotItem(8, "Prices", "Enactment", TABLE, "Alice"),
)


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_ballot_gives_its_proposals_with_their_tables_and_comments(end):
    assert read_ballot(BALLOT.replace("\n", end)) == ITEMS


def test_a_ballot_that_lost_its_line_breaks_gives_the_same_words():
    assert read_ballot(flatten(BALLOT)) == tuple(
        BallotItem(item.number, item.title, item.type, flatten(item.text), item.author) for item in ITEMS
    )


def test_headings_alone_can_part_the_proposals():
    text = "Proposal 1 - Hats [Enactment]\nAuthor: Bob\n\nWear hats.\n\nProposal 2 - Off [Repeal]\nRepeal 3."
    assert read_ballot(text) == (
        BallotItem(1, "Hats", "Enactment", "Wear hats.", "Bob"),
        BallotItem(2, "Off", "Repeal", "Repeal 3."),
    )


def test_a_heading_without_a_type_takes_none_from_the_text():
    assert read_ballot(f"{RULE}\nProposal 1 - Hats\nSay [Other] aloud.\n") == (
        BallotItem(1, "Hats", "", "Say [Other] aloud."),
    )


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Nothing this week.", "No proposals"),
        (BALLOT.replace("008", "007"), "Proposal 7 is on the ballot twice"),
        (f"{RULE} Proposal 1 - Hats Wear hats. {RULE}", "title of proposal 1"),
        (f"{RULE}\nProposal 1 - Hats [Enactment]\n{RULE}", "no text"),
    ],
)
def test_a_doubtful_ballot_is_refused_with_the_cause(text, said):
    with pytest.raises(Mistake, match=said):
        read_ballot(text)
