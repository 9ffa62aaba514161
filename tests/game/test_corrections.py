"""`VOIDS=500 pytest tests/game/test_corrections.py` tries more games."""

import os
from collections import Counter
from datetime import timedelta
from random import Random

import pytest

from tests.club import HATS, LIST, TRIO
from tests.faults.test_random_games import fork

VOIDS = int(os.environ.get("VOIDS", "10"))
CHANGEABLE = 'Enact the ready-made rule "changeable votes".'
HATTER = """Enact a new rule: { There is a Hatter. Players have a hat.
Clause:
office "Hatter".
attribute hat of a player starting at 0.
move "I wear hat <size:number>": set the hat of the player to size.
End clause. }"""
SAYINGS = """\
{who}: I vote {choice} proposal {n}.
{who}: I vote {choice} proposal 1.
{who} in private: I vote {choice} proposal {n}.
{who} in private: I vote {choice} proposal 1.
{who}: I retract my vote on proposal 1.
{who}: I wear hat {day}.
{who}: I forfeit the game.
{who}: I join the game as {who}.
Alice: I call for a vote on proposal 2.
Alice: I withdraw proposal 2.
Alice: I revise proposal 2: {{ Repeal rule {day}. }}
Carol: I judge CFJ 1 TRUE.
Admin: REOPEN PROPOSAL {n} UNTIL 2024-01-{day}
Admin: READ PROPOSAL {n} AS {{ Repeal rule {day}. }}
Admin: VOID PROPOSAL {n}
Admin: VOID VOTE OF {who} ON {n}
Admin: VOID JUDGEMENT OF CFJ 1
Admin: ASSIGN CFJ 1 TO {who}
Admin: AWARD {day} points TO {who}
Admin: APPOINT {who} AS Hatter
Admin: RECORD FOR {who} {{ I vote {choice} proposal {n}. }}""".splitlines()


def say(club, saying):
    """Returns the message's number, or None if it was refused."""
    who, _, text = saying.partition(": ")
    receipt = club.post(who.split()[0], text, public=who in (*TRIO, "Dave"))
    if receipt and "NOT RECORDED" not in receipt:
        return int(receipt.body.rpartition("This was message ")[2].partition(".")[0])
    return None


def state_of(club):
    state = club.state()
    del state["game"]["time"]
    for proposal in state["proposals"]:
        del proposal["revision"]  # Going back to an earlier text is a revision too.
    return state


def votes(club, number=1):
    return club.proposal(number)["votes"]


def test_voiding_a_message_leaves_the_game_as_if_it_had_not_come(club, tmp_path):
    club.change(f"{CHANGEABLE}\n{HATTER}")
    club.put_to_vote(HATS, "Alice")
    club.propose(HATS)
    club.put_to_vote(HATS, "Bob")
    club.order("REOPEN PROPOSAL 3 UNTIL 2024-01-02T10:00")
    club.post("Alice", "I call for judgement: { Foul. }\nDefendant: Bob")
    club.wait(hours=2)
    fates = Counter()
    for seed in range(VOIDS):
        random = Random(seed)
        game, twin = (fork(club, tmp_path / f"{name}{seed}") for name in ("real", "twin"))
        made, kinds = {}, random.sample(SAYINGS, 5)
        for day, saying in enumerate(random.choices(kinds, k=7), 12):
            choice = random.choice(["FOR", "AGAINST"])
            saying = saying.format(
                who=random.choice(TRIO[1:]), n=random.randint(1, 3), choice=choice, day=day
            )
            if number := say(game, saying):
                made[number] = saying, game.now
        fate, void = "as if", random.sample(sorted(made), min(len(made), random.randint(1, 2)))
        for number in void[:]:
            before = state_of(game)
            receipt = game.order(f"VOID MESSAGE {number}")
            if "NOT RECORDED" in receipt:
                assert state_of(game) == before
                void.remove(number)
            fate = "standing" if "Left standing" in receipt else fate
        for number, (saying, time) in made.items():
            if number not in void:
                twin.now = time - timedelta(seconds=1)
                say(twin, saying)
        if fate == "as if":
            assert state_of(game) == state_of(twin), (seed, made, void)
        fates[fate if void else "refused"] += 1
        game.store.close()
        twin.store.close()
    assert fates["as if"] > VOIDS / 2, fates


def test_voiding_an_extension_brings_back_the_deadline_and_keeps_the_votes(club):
    club.put_to_vote(HATS, "Alice")
    club.tell("Bob", "I vote FOR proposal 1.")
    number = say(club, "Admin: REOPEN PROPOSAL 1 UNTIL 2024-02-01")
    club.order(f"VOID MESSAGE {number}")
    assert "Left standing" not in club.last("[Correction]")
    club.wait(days=4)
    assert club.proposal(1)["status"] == "adopted"


def test_an_extension_that_has_been_used_cannot_be_voided(club):
    club.put_to_vote(HATS, "Alice")
    number = say(club, "Admin: REOPEN PROPOSAL 1 UNTIL 2024-02-01")
    club.wait(days=5)
    assert "cannot be undone" in club.order(f"VOID MESSAGE {number}")
    assert club.proposal(1)["closes"].startswith("2024-02-01")


@pytest.mark.parametrize("order", ["VOID MESSAGE {}", "VOID VOTE OF Bob ON 1"])
def test_only_its_voter_hears_that_a_secret_vote_was_voided(club, order):
    club.put_to_vote(HATS)
    number = say(club, "Bob in private: I vote AGAINST proposal 1.")
    posts, facts = len(club.sent_to(LIST)), list(club.store.facts(public_only=True))
    assert "AGAINST" not in club.order(order.format(number))
    assert (len(club.sent_to(LIST)), list(club.store.facts(public_only=True))) == (posts, facts)
    assert votes(club) == {} and "You may vote again" in club.sent_to("bob@example.org")[-1]


def test_voiding_a_forged_vote_brings_back_a_secret_one_unseen(club):
    club.change(CHANGEABLE)
    club.put_to_vote(HATS, "Alice")
    club.tell("Bob", "I vote FOR proposal 1.")
    receipt = club.order(f"VOID MESSAGE {say(club, 'Bob: I vote AGAINST proposal 1.')}")
    assert votes(club)["Bob"] == "for"
    assert "FOR" not in receipt and "FOR" not in club.last("[Correction]")


def test_a_result_stands_when_a_vote_in_it_is_voided(club):
    club.put_to_vote(HATS, "Alice")
    number = say(club, "Bob in private: I vote FOR proposal 1.")
    club.wait(days=4)
    assert "Left standing: Proposal 1 is adopted." in club.order(f"VOID MESSAGE {number}")
    assert votes(club) == {"Alice": "for"}


def test_a_retally_goes_by_the_voters_and_the_majority_of_the_result(club):
    club.join("Dave", "Erin")
    club.put_to_vote("Repeal rule 11.", *TRIO, "Dave")
    club.put_to_vote(HATS, *TRIO)
    club.wait(days=4)
    club.post("Alice", "I forfeit the game.")
    club.join("Alice", "Fred", "Gina")
    club.change('Amend rule 23 by replacing "half" with "three quarters".')
    club.order("VOID VOTE OF Dave ON 1\nRETALLY 1\nRETALLY 2")
    assert [club.proposal(number)["status"] for number in (1, 2)] == ["rejected", "adopted"]


def test_voiding_a_handing_over_gives_the_office_back(club):
    number = say(club, "Admin: HAND OVER TO Carol")
    assert "as it was before" in club.tell("Carol", f"VOID MESSAGE {number}")
    assert say(club, "Admin: AWARD 1 point TO Bob")


def test_corrections_find_a_player_under_a_new_name(club):
    club.change(CHANGEABLE)
    club.put_to_vote(HATS, "Alice", "Bob")
    number = say(club, "Bob: I vote AGAINST proposal 1.")
    club.wait(days=4)
    club.post("Bob", "I change my name to Robert.")
    club.order(f"VOID MESSAGE {number}\nRETALLY 1")
    assert (votes(club), club.proposal(1)["status"]) == ({"Alice": "for", "Robert": "for"}, "adopted")


def test_an_entry_that_has_been_undone_is_not_taken_back_twice(club):
    club.adopt("Whoever bakes a truly fine cake gains 2 points.")
    before = club.scores()
    number = say(club, "Bob: Under rule 30, I gain 2 points.")
    club.order("UNDO ENTRY 1")
    assert "undone already" in club.order(f"VOID MESSAGE {number}")
    assert club.scores() == before


def test_a_retally_goes_by_a_mended_clause(club):
    club.adopt(HATS)
    club.order("ATTACH TO RULE 23 { to decide whether a proposal is adopted: answer no. }\nRETALLY 1")
    assert club.proposal(1)["status"] == "rejected"


def test_a_retally_counts_a_voter_whose_forfeit_was_forged(club):
    club.put_to_vote(HATS, "Alice", "Bob")
    number = say(club, "Bob: I forfeit the game.")
    club.wait(days=4)
    assert "Left standing: Proposal 1 is rejected." in club.order(f"VOID MESSAGE {number}")
    club.order("RETALLY 1")
    assert club.proposal(1)["status"] == "adopted"


def test_a_reopened_repeal_of_a_fundamental_rule_needs_the_same_majority(club):
    club.join("Dave", "Erin")
    club.put_to_vote("Repeal rule 11.", *TRIO, "Dave")
    club.wait(days=4)
    club.order("REOPEN PROPOSAL 1\nVOID VOTE OF Dave ON 1")
    club.wait(days=4)
    assert club.proposal(1)["status"] == "rejected"


@pytest.mark.parametrize("changeable", [False, True])
def test_recording_a_retraction_tells_the_officer_nothing_of_a_secret_vote(club, changeable):
    if changeable:
        club.change(CHANGEABLE)
    club.put_to_vote(HATS)
    club.tell("Bob", "I vote AGAINST proposal 1.")
    voted, silent = (
        club.order(f"RECORD FOR {name} {{ I retract my vote on proposal 1. }}").body.replace(name, "X")
        for name in ("Bob", "Carol")
    )
    assert voted.partition("This was")[0].split()[:25] == silent.partition("This was")[0].split()[:25]
    assert "AGAINST" not in club.order("RECORD FOR Bob { I vote FOR proposal 1. }")


@pytest.mark.parametrize(
    ("time", "why"),
    [
        ("2023-01-02T12:00", "had not begun"),
        ("2024-01-01T12:00", "not a player"),
        ("2024-01-02T09:30", "made or last revised later"),
        ("2024-01-02T12:00", "would have closed already"),
    ],
)
def test_a_move_is_not_recorded_at_a_time_when_it_could_not_be_made(club, time, why):
    club.wait(hours=1)
    club.propose(HATS)
    club.wait(days=5)
    assert why in club.order(f"RECORD FOR Alice AT {time} {{ I call for a vote on proposal 1. }}")
    assert club.proposal(1)["status"] == "debate"


def test_only_an_earlier_message_can_be_voided_and_never_the_opening(club):
    assert "the opening of the game" in club.order("VOID MESSAGE 1")
    assert "no earlier message 99" in club.order("VOID MESSAGE 99")
    assert "Done." in club.order("AWARD 1 points TO Bob")


def test_whoever_is_put_out_of_the_game_by_a_voiding_is_told(club):
    number = say(club, "Dave: I join the game as Dave.")
    club.order(f"VOID MESSAGE {number}")
    assert "voided the message by which you joined" in club.sent_to("dave@example.org")[-1]


def test_a_move_recorded_without_braces_is_not_the_officers_own(club):
    club.join("Admin")
    club.put_to_vote(HATS)
    for order in (
        "RECORD FOR Bob: I vote FOR proposal 1.",
        "RECORD FOR bob\nI vote FOR proposal 1.",
        "RECORD FOR Bob:\n\nI vote FOR proposal 1.\nI forfeit the game.",
        "RECORD FOR Bob AT 2024-01-02T09:00: I vote FOR proposal 1.",
        "RECORD FOR Bob AT 2024-01-02T09:00\nI vote FOR proposal 1.",
        "RECORD FOR Bob (I vote FOR proposal 1.)",
        "RECORD PRIVATELY FOR Bob - FOR 1",
        "RECORD Bob: I forfeit the game.",
        "Please record this for Bob: I vote FOR proposal 1.",
        "Enter the following vote from Bob:\nFOR 1",
        "PREVIEW: I propose { Hats.\n\nI forfeit the game. }",
    ):
        before = state_of(club)
        assert "in braces" in club.order(order), order
        assert state_of(club) == before, order
    club.order("Please record this for the minutes: I vote FOR proposal 1.")
    assert votes(club) == {"Admin": "for"}


def test_a_correction_says_whose_message_it_was_and_what_to_do_next(club):
    club.put_to_vote(HATS, "Alice")
    number = club.store.next_entry
    club.post("Bob", "I vote FOR proposal 1. I roll 1d6 for luck.")
    twice = club.order("RECORD FOR Bob { I vote AGAINST proposal 1. }")
    assert "VOID VOTE OF Bob ON 1" in twice and "bot alone" not in twice
    club.wait(days=5)
    assert "AT and a time" in club.order("RECORD FOR Carol { I vote FOR proposal 1. }")
    assert "until you RETALLY 1" in club.order(f"VOID MESSAGE {number}")
    assert all(words in club.last("is void") for words in ("Bob posted it on", 'for luck", is spent'))
    club.order("AWARD 1 point TO Bob")
    assert "- Bob gains 1 point." in club.last("[Correction] Bob gains 1 point.")


def test_a_request_to_confirm_speaks_of_the_close_only_for_a_vote(club):
    club.put_to_vote(HATS)
    assert "before it closes" in club.tell("Bob", "I vote FOR proposal 1.", vouched=False)
    order = club.tell("Admin", "RETALLY 1", vouched=False)
    assert "CONFIRM" in order and "before it closes" not in order
