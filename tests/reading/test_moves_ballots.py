"""A lone choice at every position of the ballots that the bot really sends."""

import re

import pytest

from tests.club import HATS
from tests.reading.move_helper import read, summary

CITING = (
    'Enact a new rule: "The vote on proposal 1 is void.\n\nProposal 1: Hats is so named.\n\n101  Hats  3"'
)


def voted(lines, answers):
    """The numbered votes in a reply with `answers` under the lines of those indexes."""
    text = "\n".join(
        f"> {line}" + (f"\n{answers[n]}" if n in answers else "") for n, line in enumerate(lines)
    )
    attempt = read(text)
    assert attempt.moves or attempt.unclear
    return {move.choice: move.proposal for move in attempt.moves}


def owners(lines, heading, ending):
    """For each line, the proposal to whose part of the ballot it belongs."""
    owner = None
    for line in lines:
        if found := re.match(heading, line):
            owner = int(found[1])
        elif re.match(ending, line):
            owner = None
        yield owner


def check_every_position(lines, heading, ending):
    headings = [n for n, line in enumerate(lines) if re.match(heading, line)]
    expected = list(owners(lines, heading, ending))
    assert len(set(expected)) == 4
    for n, owner in enumerate(expected):
        # Under a heading it must count. Elsewhere it may be asked about, but never goes astray.
        allowed = {owner} if n in headings else {owner, None}
        assert voted(lines, {n: "FOR"}).get("for") in allowed, lines[n]
        if n > headings[0]:
            assert voted(lines, {headings[0]: "AGAINST", n: "FOR"}).get("for") in allowed, lines[n]
        if n:
            assert voted(lines, {n - 1: "Hm, I see.", n: "FOR"}).get("for") in allowed, lines[n]


def test_no_choice_goes_astray_in_the_weekly_ballot(found):
    game = found("mornington")
    game.join("Alice", "Bob", "Carol")
    for text, title in ((HATS, "Hats"), (CITING, "Void"), ("Repeal rule 1017.", "No Judges")):
        game.propose(text, title=title)
    game.wait(weeks=1)
    lines = [*game.last("[Ballot]").body.splitlines(), "_" * 40, "The game mailing list"]
    check_every_position(lines, r"(?:Proposal|Number) (00\d)", "-{80}|_{40}|HOW TO|- ")
    assert voted(lines, {lines.index("Number 002:") + 2: "FOR"}) == {"for": 2}


def test_no_choice_goes_astray_in_the_default_ballot(club):
    for text, title in ((HATS, "Hats"), (CITING, "Void"), ("Repeal rule 5.", "Less")):
        club.propose(text, title=title)
    club.post("Alice", "I call for a vote on proposals 1, 2 and 3.")
    lines = [*club.last("[Ballot]").body.splitlines(), "- Bob gains a point.", "", "DICE", "", "Draw 1"]
    check_every_position(lines, r"Proposal (\d): \w+ \(by", "- |DICE")
    for n, owner in enumerate(owners(lines[:-6], r"Proposal (\d): \w+ \(by", "- ")):
        assert voted(lines, {n: "FOR"}).get("for") == owner, lines[n]


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("> Proposal 1: Hats\n> HOW TO VOTE\n> Reply with FOR.\nFOR", "for 1"),
        ("> Proposal 1: A\nFOR\n> Proposal 2: B\n> " + "-" * 20 + "\n> Boots.\nAGAINST", "for 1; against 2"),
        ("FOR\n> Proposal 1: A\nAGAINST\n> Proposal 2: B", "for, if it answers a ballot; unclear"),
        ("> Proposal 1: Hats (by Ann)\nI'm in favour", "for 1"),
    ],
)
def test_a_choice_is_tied_to_a_proposal_only_when_that_is_certain(text, meaning):
    assert summary(text) == meaning
