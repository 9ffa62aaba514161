"""The base game of the mornington pack, played by mail."""

from datetime import UTC, datetime, timedelta

import pytest
from typer.testing import CliRunner

from nomicbot.cli import app
from nomicbot.packs import shelf
from nomicbot.reading.imports.ballots import read_ballot
from tests.board.table import at, illegal, legal, put, tokens, value
from tests.club import HATS, LIST, TRIO, Club

RULE = "-" * 80
BALLOT = f"""{RULE}
Proposal 041 - Hats [Enactment]
(by Bob)

Players wear two (3) hats. {{Comment: I vote FOR proposal 41.}}
{RULE}
Proposal 042 - No Judges [Repeal]

Repeal rule 1017.
{RULE}
"""


@pytest.fixture
def game(found):
    club = found("mornington")
    club.join(*TRIO)
    return club


def test_a_move_is_checked_and_an_illegal_one_gets_the_rule_and_alternatives(game):
    refusal = illegal(game, "Alice", "Epping")
    assert "Epping is 18 stops from Victoria, and you may travel 5. (Rule 1009)" in refusal
    offered = " ".join(refusal.body.split()).partition("could go to ")[2].partition(". This")[0]
    first, *_ = offered.split(", ")
    assert "Edgware Road (Bakerloo) or Edgware Road (Circle)" in illegal(game, "Alice", "Edgware Road")
    assert 'no place called "Narnia"' in illegal(game, "Alice", "Narnia")
    assert "at Victoria already" in illegal(game, "Alice", "Victoria")
    assert "No route leads from Victoria to Bank on the Victoria line" in illegal(
        game, "Alice", "Bank on the Victoria line"
    )
    assert "(Rule 1004)" in illegal(game, "Alice", "Mornington Crescent")
    assert "only your own piece" in game.post("Alice", "Bob : Pimlico")
    assert "only on an official list" in game.tell("Alice", "Alice : Pimlico")
    legal(game, "Alice", first)
    assert at(game, "Alice") == first
    assert "(Rule 1006)" in illegal(game, "Alice", "Pass")
    game.wait(days=1)
    legal(game, "Alice", "pass")


def test_talk_with_a_colon_in_it_is_no_move(game):
    assert game.post("Alice", "Note: see below\nFavourite station: Bank\nBob: nice one") is None
    assert game.post("Alice", "> Alice : Pimlico\n\nThat was my plan.") is None
    assert 'Did you mean "Alice"?' in game.post("Alice", "Alise : Pimlico")
    assert "NOT UNDERSTOOD" in game.post(
        "Alice", "Alice : Bank via Green Park, Westminster, Waterloo,\nSouthwark"
    )
    assert at(game, "Alice") is None
    assert "Only players" in game.post("Dave", "Dave : Pimlico")
    assert "You travel" in game.post("Dave", "I join as Dave.\n\nDave : Pimlico")


def test_actions_follow_the_journey_and_stand_or_fall_with_it(game):
    assert 'For example: "[Accelerating]"' in illegal(game, "Alice", "Pimlico [Dancing]")
    assert "That costs 1 blue, and Alice holds 0" in illegal(
        game, "Alice", "Pimlico [Accelerating; Accelerating]"
    )
    assert "A piece stands at Pimlico" in illegal(game, "Alice", "Pimlico [Blocking Pimlico]")
    assert "goes with a move" in game.post("Alice", "[Braking]")
    legal(game, "Alice", "Brixton\n[Accelerating]")
    assert value(game, 'the velocity of (the player named "Alice")') == "6"
    legal(game, "Bob", "Pass [Blocking\nGreen Park]")
    assert "Green Park is blocked until 9 January" in illegal(game, "Carol", "Green Park")
    assert "Green Park" not in legal(game, "Carol", "Hyde Park Corner")
    legal(game, "Bob", "Pass [Unblocking green pk]")
    legal(game, "Carol", "Victoria via Green Park")
    assert tokens(game, "Alice", "gold", "blue") == (2, 0)
    assert tokens(game, "Bob", "black", "silver") == (1, 0)
    put(game, "Alice", "Stockwell")
    legal(game, "Alice", "Brixton")
    assert tokens(game, "Alice", "gold") == 2


def test_a_week_runs_from_ballot_to_results_kudos_ruleset_and_document(game):
    game.propose(HATS, title="Hats")
    game.propose(
        'Amend rule 1007 by replacing "Silver and Gold" with "Silver, Gold and Pink".', "Bob", "Pink"
    )
    game.propose("Repeal rule 1017.", title="No Judges")
    game.propose("Repeal rule 1006. Repeal rule 1010.", title="Anarchy")
    legal(game, "Alice", "Pass [Blocking Bank]")
    game.wait(weeks=1)
    ballot, document = game.last("[Ballot]"), game.last("[Report]")
    assert "Week Two" in ballot and ballot.body.startswith(RULE)
    assert [(item.number, item.title, item.type, item.author) for item in read_ballot(ballot.body)] == [
        (1, "Hats", "Enactment", "Alice"),
        (2, "Pink", "Amendment", "Bob"),
        (3, "No Judges", "Repeal", "Alice"),
        (4, "Anarchy", "Other, Multiple", "Alice"),
    ]
    for words in ("Alice : Pass [Blocking Bank]", "POSITIONS Alice Victoria", "TOKEN BOARD", "Bank, until"):
        assert words in document
    (picture,) = document.message.iter_attachments()
    assert picture.get_content().startswith(b"\x89PNG")

    inline = "".join(
        f"> {line}\n" + ("FOR\n" if line.startswith("Proposal 00") else "")
        for line in ballot.body.splitlines()
    )
    game.post("Alice", inline, subject=f"Re: {ballot.subject}")
    game.reply("Bob", ballot, "001: AGAINST\n002: PASS\n004: AGAINST")
    game.reply("Carol", ballot, "004: AGAINST", public=True)
    game.wait(weeks=1)
    assert [p["status"] for p in game.state()["proposals"]] == ["rejected", "adopted", "rejected", "rejected"]
    assert "PASS 1 Bob" in game.last("Proposal 2 adopted")
    assert "no quorum" in game.last("Proposal 3 rejected")
    assert game.last("Proposal 3 rejected").body.count("Results of the Ballot of Week Two") == 1
    assert (tokens(game, "Alice", "kudos"), tokens(game, "Bob", "kudos", "gold")) == (0 + 1 - 1, (1, 1))
    assert "Silver, Gold and Pink" in game.last("[Rules]")
    assert "Gold Pink" in game.last("[Report]")
    assert LIST in game.last("[Report]").recipients and game.queue() == []


def test_an_officer_imports_a_ballot_whole_or_not_at_all(game):
    assert "Only an officer" in game.tell("Alice", f"IMPORT BALLOT {{\n{BALLOT}}}")
    assert "names no player as the proponent of proposal 42" in game.order(f"IMPORT BALLOT {{\n{BALLOT}}}")
    assert "No proposals were found" in game.order("IMPORT BALLOT { Hello. }")
    assert game.state()["proposals"] == []
    assert '"two (3)" disagrees' in game.order(f"IMPORT BALLOT FOR Carol {{\n{BALLOT}}}")
    assert "one of that number already" in game.order(f"IMPORT BALLOT FOR Carol {{\n{BALLOT}}}")
    assert [(p["number"], p["author"]) for p in game.state()["proposals"]] == [(41, "Bob"), (42, "Carol")]
    assert game.propose(HATS) == 43


def test_the_operator_imports_a_ballot_from_a_file(tmp_path):
    club = Club(tmp_path / "game", "mornington", start=datetime.now(UTC) - timedelta(days=1, hours=10))
    club.join("Alice")
    club.close()
    (tmp_path / "week.txt").write_text(" ".join(BALLOT.split()))
    command = ["-C", str(club.folder), "import-ballot", str(tmp_path / "week.txt"), "--for", "Alice"]
    assert "Imported: 2 proposals." in CliRunner().invoke(app, command).output
    assert "Nothing was imported" in str(CliRunner().invoke(app, command).exception)
    (tmp_path / "week.txt").write_text(BALLOT.replace("{Comment", "} Comment"))
    assert "proposal 41 has a brace without" in str(CliRunner().invoke(app, command).exception)


def test_the_ready_made_rules_for_a_board_play_together(game):
    names = [name for name, ready in shelf().items() if "where a piece stands" in ready.needs]
    assert "does not fit" in game.order('CHANGE { Enact the ready-made rule "fair fare". }')
    for name in [*names, "rebound", "fair fare"]:
        game.change(f'Enact the ready-made rule "{name}".')
    put(game, "Alice", "Victoria", gold=1)
    legal(game, "Alice", "Pass [Getting Stub] [Purchasing 4 Blue] [Blocking Knightsbridge]")
    assert tokens(game, "Alice", "stub", "blue", "gold") == (1, 5, 0)
    # A piece that has changed lines goes back the way it came, and on along its first line.
    put(game, "Bob", "Oxford Circus")
    bounce = legal(game, "Bob", "Knightsbridge via Green Park [Rebounding off Knightsbridge]")
    assert "Oxford Circus - Green Park - Hyde Park Corner - Green Park - Oxford Circus." in bounce
    document = game.tell("Carol", "GAME STATE")
    for words in ("Left-handed: Oxford Circus", "Alice 1: Victoria", "QUADRANTS Alice 3 Bob 3 and 4"):
        assert words in document
    put(game, "Carol", "Morden", gold=5)
    assert "you need 10 Gold" in illegal(game, "Carol", "Mornington Crescent")
    put(game, "Carol", "Morden", gold=10)
    legal(game, "Carol", "Mornington Crescent")
    assert "Carol wins" in game.last("[Win]") and game.queue() == []


def test_mail_says_pass_ranks_by_kudos_and_shows_what_is_kept_by_hand(game):
    game.propose("[prose only] Whoever sings earns 2 buns.")
    game.wait(days=6)
    game.post("Bob", "I vote PASS on proposal 1.")
    assert "Bob: PASS" in game.post("Alice", "I vote FOR proposal 1.\nPROPOSAL 1")
    game.wait(days=7)
    game.post("Carol", "I gain 2 buns.")
    game.order("AWARD 4 kudos TO Carol")
    answer = game.tell("Bob", "STATUS\nSCORES\nPROPOSAL 1")
    for words in ("BUNS Alice 0 Bob 0 Carol 2", "STANDINGS Carol 4 Kudos", "PASS (1): Bob"):
        assert words in answer
    assert "POINTS" not in answer and "GOLD" not in answer
