"""The words that clauses have for a map, in a game that brings a tiny one of its own."""

import re
from pathlib import Path

import pytest

from nomicbot.board import read_map
from nomicbot.errors import Mistake
from tests.board.table import attribute, illegal, legal, value
from tests.club import Club

# The Red line runs from end to end by the North Inn. The Blue line is a way round by the South Inn.
MAP = """
name = "Islet"
[positions]
Quay = [0, 0]
Mill = [2, 0]
"North Inn" = [3, 2]
"South Inn" = [3, -2]
Fort = [4, 0]
Tower = [6, 0]
Cove = [8, 0]
[tags]
ferry = ["Quay"]
[[lines]]
name = "Red"
colour = "#cc0000"
places = ["Quay", "Mill", "North Inn", "Fort", "Tower", "Cove"]
[[lines]]
name = "Blue"
colour = "#0000cc"
places = ["Mill", "South Inn", "Fort"]
"""
RULES = r"""
Rule 1: Islet

Anyone may join, and walk four steps from the Quay.

Clause:
attribute spot of a player starting at the place named "Quay".
to decide whether a person may join: answer yes.
to decide where a piece stands: answer the spot of the player.
to decide how far a piece may travel: answer 4.
when a piece stops: set the spot of the player to station.
move "<name:player> : <goal:place> [via <ways:places>] [<deeds:actions>]":
  send the player to goal via ways on nothing playing deeds.
  say "You travel {the route taken}.".
End clause.
"""


def pack(folder, map_text=MAP):
    folder.mkdir()
    (folder / "pack.toml").write_text('title = "Islet"\nassets = ["map.toml"]\n')
    (folder / "rules.txt").write_text(RULES)
    (folder / "map.toml").write_text(map_text)
    return str(folder)


@pytest.fixture
def islet(found, tmp_path):
    club = found(pack(tmp_path / "islet"))
    club.join("Alice")
    return club


def enact(club, clause):
    club.change(f'Enact a new rule: "So it goes."\nClause:\n{clause}\nEnd clause.')


def test_clauses_can_ask_the_map(islet):
    way = '(the first of (the ways from "Quay" to "South Inn" within 4 steps))'
    for expression, expected in {
        "the count of all places": "7",
        "all lines": "Red and Blue",
        'the places named ["towre", "the quay", "Tower"]': "Tower and Quay",
        'the places tagged "Ferry"': "Quay",
        'the easting of (the place named "South Inn")': "3",
        'the northing of (the place named "South Inn")': "-2",
        "each s in all places where s is interchange": "Mill and Fort",
        "each s in all places where s is terminus": "Quay and Cove",
        'the neighbours of (the place named "Mill")': "North Inn, Quay and South Inn",
        'the places of (the line named "blue line")': "Mill, South Inn and Fort",
        '[the bearing into "Mill" from "Quay", the bearing into "Quay" from "Mill"]': "270 and 90",
        'the fewest steps from "Quay" to "Cove"': "5",
        'the places within 1 steps of "Tower"': "Cove and Fort",
        'the ways along "Blue" from "Mill" to "Fort"': "Mill - South Inn - Fort",
        'the walks from "Tower" towards "Fort" for 3 steps': "Tower - Fort - North Inn - Mill",
        f"[the step count of {way}, the changes of {way}]": "2 and (Mill)",
        f"the lines of {way}": "Red and Blue",
        'the reversals of (the first of (the ways from "Fort" to "Quay" within 3 steps)) at ["Mill"] '
        "lasting 4 steps and losing 1": "Fort - North Inn - Fort - Tower",
    }.items():
        assert value(islet, expression) == expected, expression
    assert "could be North Inn or South Inn" in islet.order('RUN { let x be the place named "Inn". }')
    assert "Red line: to North Inn or Quay" in islet.tell("Alice", "MAP AT mill")
    assert len(list(islet.tell("Alice", "STATUS").message.iter_attachments())) == 1


def test_a_player_is_asked_for_the_route_only_once_it_matters(islet):
    legal(islet, "Alice", "Fort")
    enact(islet, 'when a place is entered where line is "Blue": award 1 points to the player.')
    question = illegal(islet, "Alice", "Quay")
    assert "Quay via North Inn" in question and "Quay via South Inn" in question
    legal(islet, "Alice", "Quay via South Inn and Mill")
    assert islet.scores()["Alice"] == 2


def test_a_later_rule_bars_a_way_and_the_piece_goes_round(islet):
    enact(islet, 'before a place is entered where station is "North Inn": refuse "It is shut.".')
    assert "Quay - Mill - South Inn - Fort" in legal(islet, "Alice", "Fort")
    refusal = illegal(islet, "Alice", "North Inn")
    assert "It is shut. (Rule 2)" in refusal and "you could go to Mill, South Inn, Tower or Quay" in refusal


def test_every_rule_that_defines_an_action_has_its_say(islet):
    enact(
        islet,
        r'attribute memory of a player. move "\[Waving\]": set the memory of player to the route taken.',
    )
    enact(islet, r'move "\[Waving\]": say "Ahoy from {the destination of the memory of the player}!".')
    assert "Ahoy from Mill!" in legal(islet, "Alice", "Mill [waving]")
    assert attribute(islet, "Alice", "memory")["thing"] == "route"


def test_journeys_that_set_one_another_off_fail_and_change_nothing(islet):
    enact(islet, 'when a piece stops: send the player to (if station is "Mill" then "Quay" else "Mill").')
    assert "Nothing was changed" in islet.post("Alice", "Alice : Mill")
    assert attribute(islet, "Alice", "spot") is None


def test_a_bad_map_is_refused_when_the_game_is_founded(tmp_path):
    with pytest.raises(Mistake, match=r'map\.toml.*"Qay", which is on no line'):
        Club(tmp_path / "game", pack(tmp_path / "bad", MAP.replace('["Quay"]', '["Qay"]')))
    assert not (tmp_path / "game").exists()


def test_a_game_without_a_map_says_so(club):
    assert "This game has no map" in club.tell("Alice", "MAP")
    assert "This game has no map" in club.order("RUN { let x be all places. }")
    assert "does not fit" in club.order('CHANGE { Enact the ready-made rule "quadrants". }')


def test_the_examples_in_the_manual_work(islet):
    page = (Path(__file__).parents[2] / "docs/mornington.md").read_text()
    examples = dict(re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL))
    assert read_map(examples["toml"]).find("docks") == "Harbour"
    enact(islet, f'currency ["blue", "silver"]. {examples["clause"]}')
    assert "Alice gains 1 silver" in legal(islet, "Alice", "Mill [Busking]")
    assert "Nobody is listening" in illegal(islet, "Alice", "Quay [Busking]")
