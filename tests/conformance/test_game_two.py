"""Curvature's Game Two, replayed move by move against its archive."""

import json
import re
import tomllib
from datetime import UTC, datetime, timedelta
from pathlib import Path

from nomicbot.english.text import flatten
from nomicbot.reading.imports.rulesets import read_ruleset
from tests.conformance.shared import SHARED, needs_shared

pytestmark = needs_shared
LETTERS = tomllib.loads(Path(__file__).with_name("game_two_scribe.toml").read_text())


def at(day, hour):
    return datetime.fromisoformat(day).replace(hour=hour, tzinfo=UTC)


def official_set(state):
    return {word.casefold() for word in state["attributes"]["the game"]["lexicon"]["set"]}


def test_game_two_ends_as_it_is_archived(found):
    archive = json.loads((SHARED / "data/game-two.json").read_text())
    source = (SHARED / "sources/curvature-game-two.txt").read_text()
    rules = read_ruleset(source[: source.index("On 20 July 2000")])
    game = found("curvature", scribe="scribe@example.org", rules=rules, start=at("2000-07-14", 0))
    unsent = [move for sitting in archive["sittings"] for move in sitting["moves"]]
    unsent.sort(key=lambda move: move["submitted"])
    numbers = {move["id"]: number for number, move in enumerate(unsent, 1)}
    sets = {}

    for sitting in archive["sittings"]:
        day = sitting["date"]
        while unsent and unsent[0]["submitted"] <= day:
            move = unsent.pop(0)
            game.now = at(move["submitted"], 9) + timedelta(minutes=numbers[move["id"]])
            assert f"This is suggestion {numbers[move['id']]}," in game.tell(move["id"], move["text"])
        game.now = at(day, 18)
        for move in sitting["moves"]:
            letter = "APPLY $N" if move["plain"] else LETTERS.get(move["id"], "APPLY $N")
            receipt = game.tell("Scribe", letter.replace("$N", str(numbers[move["id"]])))
            assert "is published" in receipt, (move["id"], receipt)
        state = game.state()
        assert state["cells"] == sitting["cells"], day
        assert [rule["number"] for rule in state["rules"]] == sitting["rules"], day
        assert state["scores"] == sitting["scores"], day
        assert state["game"]["status"] == "playing", day
        sets[day] = official_set(state) if state["attributes"] else None

    game.wait(days=5)
    state = game.state()
    assert "Friday 1 June 2001" in game.last("[End]")
    assert len(state["rules"]) == len(archive["final_rules"]) == 33
    for rule, archived in zip(state["rules"], archive["final_rules"], strict=True):
        assert (rule["label"], "friday" in rule["flags"]) == (archived["label"], archived["friday"])
        assert archived["text"] in (None, flatten(rule["text"]))
    assert [rule["number"] for rule in state["rules"] if "invalid" in rule["flags"]] == [56]
    assert not any(rule["stale"] for rule in state["rules"])

    listed = re.search(r"The Official Set:\s+(.+)", source)[1].casefold().split(", ")
    assert official_set(state) == set(listed)
    # Before the scribe's one correction, the clause alone had found all the rest.
    assert sets["2001-03-01"] == {*listed, "whenever"} - {"bolivia"}


def test_the_scribes_letters_set_nothing_by_hand():
    by_hand = r"AWARD|SET CELLS|OVERRUL|\b(paint|stamp|invert)\b|new rule numbered|Renumber rule|Make rule"
    assert not [name for name, letter in LETTERS.items() if re.search(by_hand, letter)]
