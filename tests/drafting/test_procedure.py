"""Rules about proposing, voting and winning."""

import pytest

from nomicbot.clauses import check
from nomicbot.drafting import Known, draft
from nomicbot.game.assembly import MECHANICS

MAJORITY = "whether a proposal is adopted"
KNOWN = Known(
    players=("Alice", "Bob"),
    answered={MAJORITY: 23, "who has won": 15, "the close of a vote": 21, "the weight of a vote": 5},
    settled=("the weight of a vote",),
)
DRAFTS = {
    # Proposing.
    "Nobody may submit consecutive proposals.": "not (the last-proposer of the game is the player)",
    "No more than six proposals may be made per week.": "ration the game to 6",
    "At most 2 proposals may be made by each player per day.": "ration the player to 2",
    "A proposal may not be revised more than three times.": "ration the proposal to 3",
    "No votes may be called on Fridays.": "before a vote starts: require not (the weekday of now is Friday)",
    "Whoever withdraws a proposal cannot vote for the next 2 days.": "at least the earliest-time-to-vote of",
    "A proposal may not be put to a vote until two other players have seconded it.": "seconders of the"
    " proposal is at least 2",
    "To propose, a player must stake 4 figs. They are repaid if the proposal passes, and otherwise lost.": (
        "game is more than 0: award 4 figs"
    ),
    "At most 2 proposals may be made per player per day.": "ration the player to 2",
    "A proposal may not be longer than 80 words.": "before a proposal is revised: require not (the count",
    # Voting.
    "Despite rule 23, proposals just need two yes votes.": "answer the votes for is at least 2.",
    "Despite rule 23, a proposal passes unless its author votes against it.": "is adopted: answer not (",
    "Proposals need a three-quarters majority.": "is at least 3 divided by 4 times (the votes for plus",
    "Proposals must pass unanimously.": "the votes against is 0",
    "Despite rule 23, proposals need a simple majority.": "answer the votes for is more than the votes",
    "Voting against your own proposal is forbidden.": 'where choice is "against" and the player is the',
    "Three votes against sink a proposal.": "require not (the votes against is at least 3)",
    "Bob is the Doge. Despite rule 23, a proposal passes if the Doge votes for it.": "where the player named"
    ' "Bob" is in supporters: answer yes.',
    "Instead of rule 23, a proposal needs two votes in favour.": "answer the votes for is at least 2.",
    "Despite rule 23, a proposal needs a FOR vote from someone other than its author.": "require the count of"
    " (supporters without the proponent",
    "Despite rules 21 and 23, a proposal passes immediately if it has 5 votes for.": "closes early where",
    "Despite rule 23, a proposal passes if it has more votes for than against. A player's vote counts as 1"
    " plus 2 for each Wig they own.": "the sum of (1 plus 2 times the balance of p in Wig for each p in"
    " supporters)",
    "Abstentions count as votes against.": 'answer "against"',
    "A player may pay 3 figs to stall a proposal. A stalled proposal needs 4 votes in favour.": "where the"
    " proposal is stalled: require the votes for is at least 4",
    # Winning.
    "A player wins only if they have a Sash.": "who cannot win",
    "Whoever has 9 Orbs may anoint themselves, and wins.": 'move "I anoint myself"',
    "A player wins if two of their proposals in a row pass.": 'the tally of "adopted in a row" for p',
    "Regardless of rule 15, a player with -20 points or less wins.": "who also wins",
    "Regardless of rule 15, a player with 200 points wins.": "who has won",
    "The last player with any Teeth wins.": "is more than 0) is 1 then",
}


@pytest.mark.parametrize("prose", DRAFTS)
def test_it_is_drafted(prose):
    made = draft(prose, KNOWN)
    assert not made.unenforced and DRAFTS[prose] in " ".join(made.clause.split())
    assert check(MECHANICS.parse(made.clause), MECHANICS.words) == []


@pytest.mark.parametrize(
    "prose",
    [
        "A proposal passes if it gets two votes in favour.",
        "Bob is the Doge. The Doge's vote counts double.",
        "A player whose proposal fails must apologise and may not propose for 3 days.",
        "A player may back one other player.",
        "A player may pay 3 figs to stall a proposal.",
        "A proposal fails if it is silly.",
        "If a proposal gets no votes, it fails and its author loses 2 points.",
        "Bob is the Doge. A proposal that the Doge votes against fails unless two other players vote for it.",
        "A proposal needs 3 votes to pass.",
        "Each Monday, the player with the neatest signature wins.",
        "To win, a player must have a Sash.",
        "Instead of rule 23, a proposal needs at least 3 voters.",
        "The last player to reach 10 points wins.",
        "It fails if the Bank has no figs.",
    ],
)
def test_it_is_declined(prose):
    assert draft(prose, KNOWN).clause is None


@pytest.mark.parametrize(
    ("prose", "drafted"),
    [
        ("No proposals on Mondays. Go read the ruleset first.", True),
        ("No proposals on Mondays. Even Mondays in May.", False),
        ("You may claim 3 figs once a day. Read a book first.", False),
        ("You may claim 3 figs once a day. Take double if you lost.", False),
    ],
)
def test_a_quip_limits_nothing(prose, drafted):
    assert bool(draft(prose, KNOWN).clause) == drafted


def test_silence_decides_the_result_but_not_of_a_fundamental_change(club):
    club.adopt("A player who does not vote counts as voting FOR.")
    club.put_to_vote("Be kind.", "Bob", by="Bob")
    club.put_to_vote("Repeal rule 10.", "Bob", by="Bob")
    club.put_to_vote("Be brief.", "Bob", by="Bob")
    for name in ("Alice", "Carol"):
        club.tell(name, "I vote AGAINST proposal 4.")
    club.wait(days=4)
    assert [each["status"] for each in club.state()["proposals"][1:]] == ["adopted", "rejected", "rejected"]


def test_a_gag_runs_out(club):
    club.adopt("A player may muzzle another player. A muzzled player may not propose for 2 days.")
    club.post("Alice", "I muzzle Bob.")
    assert "You may not propose until" in club.post("Bob", 'I propose "One": { Be brief. }')
    club.wait(days=2)
    assert "NOT RECORDED" not in club.post("Bob", 'I propose "Two": { Be brief. }')


def test_holding_on_starts_afresh_after_a_lapse(club):
    club.adopt("Whoever keeps at least 5 Figs for 3 days running wins.")
    for amount, days in ((5, 2), (-1, 0), (1, 2)):
        club.order(f"AWARD {amount} Figs TO Bob")
        club.wait(days=days)
    assert not club.state()["game"]["winners"]
    club.wait(days=1)
    assert club.state()["game"]["winners"] == ["Bob"]
