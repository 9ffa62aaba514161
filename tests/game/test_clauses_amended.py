"""Every mechanic of the default game is amended by proposal."""

from tests.club import HATS, TRIO
from tests.game.runaways import rule


def rewritten(number, prose, clause):
    return f'Amend rule {number} to read: "{prose}"\nClause: {clause} End clause.\n'


def replacing(*edits):
    return "\n".join(f'Amend rule {number} by replacing "{old}" with "{new}".' for number, old, new in edits)


def test_the_five_figures_are_changed_by_plain_amendment(club):
    club.adopt(
        replacing(
            (8, "two thirds", "3/4"),
            (15, "100", "fifty"),
            (21, "third", "fifth"),
            (25, "six", "1"),
            (28, "one week", "ten days"),
        )
    )
    assert club.queue() == []
    number = club.put_to_vote("Repeal rule 11.", "Alice", "Bob")
    assert club.proposal(number)["closes"] == "2024-01-12T00:00:00Z"
    club.post("Alice", "I call for judgement: { Figures matter. }")
    assert "16 January 2024" in club.last("[CFJ]")
    club.wait(weeks=3)
    assert "Under rule 8" in club.last("[Result] Proposal 2 rejected")
    assert club.scores() == dict.fromkeys(TRIO, 3)
    club.order("AWARD 47 points TO Carol")
    assert club.state()["game"]["winners"] == ["Carol"]


def test_the_lesser_figures_follow_their_prose_too(club):
    club.adopt(
        replacing(
            (4, "FOR and AGAINST", "FOR, AGAINST and PRESENT"),
            (12, "UTC", "Asia/Tokyo"),
            (14, "zero", "ten"),
            (23, "half", "one quarter"),
            (25, "Monday", "Thursday"),
            (28, "TRUE, FALSE and REJECTED", "TRUE and FALSE"),
        )
    )
    assert club.queue() == []
    club.post("Bob", "I call for judgement: { So it is. }\nDefendant: Alice")
    assert "not a verdict in this game" in club.post("Carol", "I judge CFJ 1 REJECTED.")
    number = club.put_to_vote(HATS, "Alice")
    club.post("Bob", f"I vote PRESENT on proposal {number}.")
    club.wait(days=4)
    assert [club.proposal(number)[key] for key in ("closes", "status")] == ["2024-01-09T15:00:00Z", "adopted"]
    assert not any(club.scores().values())
    club.wait(days=1)
    club.join("Dave")
    assert all(club.scores().values()) and club.scores()["Dave"] == 10


def test_who_votes_with_what_weight_and_how_is_amended(club):
    club.adopt(
        rewritten(
            5,
            "The proponent does not vote. The last player has three votes.",
            """to decide who may vote: answer players without the proponent of the proposal.
            to decide the weight of a vote: answer if the player is the last of players then 3 else 1.""",
        )
        + rewritten(
            21,
            "Voting lasts an hour, and votes may change.",
            """to decide the close of a vote: answer now plus 1 hour.
            to decide whether a vote may change: answer yes.""",
        )
        + rewritten(
            24,
            "Changes wait a day.",
            "to decide the time at which a proposal takes effect: answer now plus 1 day.",
        )
        + "Repeal rule 22."
    )
    number = club.put_to_vote(HATS, against=["Bob", "Carol"])
    assert "(Rule 5)" in club.post("Alice", f"I vote FOR proposal {number}.")
    assert "secret" not in club.tell("Carol", f"I vote FOR proposal {number}.")
    club.wait(hours=2)
    assert "FOR (3): Carol x3" in club.last("[Result] Proposal 2 adopted") and club.rule(30) is None
    club.wait(days=1)
    assert club.rule(30)["text"] == "Players wear hats."


def test_numbering_precedence_judges_and_winning_are_amended(club):
    club.adopt(
        rewritten(
            7,
            "Everything is counted in hundreds.",
            """to decide the number of a new rule: answer the highest rule number plus 100.
            to decide the number of a new proposal: answer the highest proposal number plus 100.
            to decide the number of a new case: answer the highest case number plus 100.""",
        )
        + rewritten(
            9,
            "The higher number prevails.",
            """to decide which rule prevails where the number of the challenger is more than
            the number of the incumbent: answer the challenger.""",
        )
        + rewritten(27, "The plaintiff judges.", "to decide who may judge a case: answer [its plaintiff].")
        + rewritten(
            15,
            "Whoever judges a case TRUE wins.",
            'when a case is judged where verdict is "true": declare the winners [the player].',
        )
        + rule("to decide whether a proposal is adopted: answer opponents is empty.")
    )
    assert club.rule(129) and club.put_to_vote("Repeal rule 11.") == 101
    club.wait(days=4)
    assert "rule 129" in club.last("[Result] Proposal 101 adopted") and club.rule(11) is None
    club.post("Bob", "I call for judgement: { I win. }")
    club.post("Bob", "I judge CFJ 100 TRUE.")
    assert club.state()["game"]["winners"] == ["Bob"]


def test_an_ordinary_rule_cannot_outrank_or_change_a_fundamental_one(club):
    club.adopt(
        rule("""to decide whether a proposal is adopted where its title is "Change": answer yes.
            move "I strike": repeal the rule numbered 8.
            move "I sneak": let r be this rule. repeal r. repeal the rule numbered 8.""")
    )
    for move in ("I strike.", "I sneak."):
        assert "(Rule 9)" in club.post("Bob", move)
    number = club.put_to_vote("Repeal rule 11.", "Alice")
    club.wait(days=4)
    assert club.proposal(number)["status"] == "rejected" and club.rule(8) and club.rule(30)
