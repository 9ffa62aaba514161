"""A pack's clauses under a group's own wording, under other rules altogether, and from the group's folder."""

import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from typer.testing import CliRunner

from nomicbot.cli import app
from nomicbot.errors import Mistake
from nomicbot.packs import load_pack, pack_folder
from nomicbot.reading.imports.rulesets import Imported, read_ruleset
from tests.club import HATS, TRIO

PAGE = (Path(__file__).parents[2] / "docs" / "packs.md").read_text(encoding="utf-8")
OWN_RULES = read_ruleset(
    "Rule 1 (fundamental)\n\nBe kind to one another.\n\nRule 2\n\nThe majority decides.\n\n"
    "Rule 40\n\nReach 30 points to win.\n"
)


def test_figures_that_a_wording_lacks_are_fixed_and_the_rest_follow(found):
    wording = {23: "Most players must agree.", 25: "Weekly, each player gets one to six points."}
    rules = load_pack(pack_folder("rathlev")).rules
    own = tuple(replace(rule, text=wording.get(rule.number, rule.text), clause=None) for rule in rules)
    club = found(rules=Imported(own, ()))
    assert 'Rule 23: share is "half". Rule 25: payday is "Monday".' in club.last("has begun")
    club.join(*TRIO)
    club.adopt('Amend rule 25 by replacing "six" with "1".')
    club.wait(weeks=2)
    assert club.scores() == dict.fromkeys(TRIO, 2) and club.queue() == []


def test_house_customs_run_a_game_of_other_rules_until_they_are_attached_or_dropped(found):
    club = found(rules=OWN_RULES)
    club.join(*TRIO)
    club.join("Dave", "Erin")
    club.change('Enact the ready-made rule "majority of votes cast".')
    club.put_to_vote(HATS, "Alice")
    club.put_to_vote("Repeal rule 1.", *TRIO)
    club.wait(days=4)
    assert club.rule(42)["text"] == "Players wear hats."
    assert 'house custom "Changing fundamental rules"' in club.last("Proposal 2 rejected")
    club.change('Enact the ready-made rule "changeable votes".')
    club.put_to_vote(HATS, "Bob", against=["Bob"])
    assert club.proposal(3)["votes"] == {"Bob": "against"}
    club.order('DROP CUSTOM "Scoring"\nATTACH CUSTOM "Winning" TO RULE 40')
    club.wait(weeks=1)
    assert not any(club.scores().values())
    club.order("AWARD 30 points TO Bob")
    assert club.state()["game"]["winners"] == ["Bob"]


def test_turns_are_taken_under_house_customs_too(found):
    club = found("suber", rules=OWN_RULES)
    club.join(*TRIO)
    club.put_to_vote('Amend rule 2 to read: "All decide."', *TRIO)
    assert club.rule(301)["text"] == "All decide." and club.propose(HATS, by="Bob") == 302


@pytest.fixture
def folder(tmp_path):
    """The pack that docs/packs.md builds."""
    for name, text in re.findall(r"`(tiny/\S+)`:\n\n```\w*\n(.*?)```", PAGE, re.S):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path / "tiny"


def test_a_game_starts_from_the_groups_own_folder_and_keeps_its_own_copy(found, folder):
    club = found(str(folder))
    for path in (folder / "rules.txt", folder / "templates/parts/welcome.j2"):
        path.unlink()
    assert "Mind the cat." in club.post("Alice", "I join the game as Alice.")
    club.post("Alice", "I stroke the cat.\nI stroke the cat.\nI stroke the cat.")
    assert club.state()["game"]["winners"] == ["Alice"]


@pytest.mark.parametrize(
    ("name", "old", "new", "why"),
    [
        ("pack.toml", "title", "titel", 'Did you mean "title"'),
        ("pack.toml", '"Tiny"', "3", '"title" should be text'),
        ("pack.toml", '"Tiny"', '"Tiny"\nassets = ["../secret.txt"]', "inside the pack"),
        ("rules.txt", "award 1", "awrd 1", "The clause of rule 2 has a mistake"),
        ("rules.txt", '"three"', '"four"', "not in the rule's text"),
    ],
)
def test_a_mistake_in_a_pack_is_named(found, folder, name, old, new, why):
    (folder / name).write_text((folder / name).read_text().replace(old, new))
    with pytest.raises(Mistake, match=why):
        found(str(folder))


def test_the_command_line_takes_the_folder_for_a_game_and_for_a_demo(folder, tmp_path):
    addresses = ["--list", "game@example.org", "--bot", "bot@example.org", "--admin", "you@example.org"]
    made = CliRunner().invoke(app, ["init", str(tmp_path / "game"), "--game", str(folder), *addresses])
    assert "a game of 2 rules" in made.stdout
    shown = CliRunner().invoke(app, ["demo", str(folder)]).stdout
    assert "Mind the cat." in shown and "[Report]" in shown


def test_a_pack_can_name_flags_of_its_own(found, tmp_path):
    pack = shutil.copytree(pack_folder("rathlev"), tmp_path / "pack")
    (pack / "pack.toml").write_text('assets = ["flags.toml"]')
    (pack / "flags.toml").write_text('sacred = ["profane"]')
    game = found(str(pack))
    game.change("Make rule 12 sacred. Make rule 13 sacred. Make rule 13 profane.")
    assert (game.rule(12)["flags"], game.rule(13)["flags"]) == (["sacred"], [])


def test_a_wording_with_powers_and_no_flags_keeps_the_flags_of_the_pack(found):
    rules = load_pack(pack_folder("rathlev")).rules
    club = found(rules=Imported(tuple(replace(rule, flags=("power=2",), clause=None) for rule in rules), ()))
    assert (club.rule(1)["flags"], club.rule(29)["flags"]) == (["fundamental", "power=2"], ["power=2"])
