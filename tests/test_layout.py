"""The package is laid out as docs/architecture.md says, and offers what docs/api.md lists."""

import re
from collections import Counter
from importlib import import_module
from pathlib import Path

from nomicbot.forwarding import MODULES, NAMES
from nomicbot.game.assembly import FOLDERS, MECHANICS
from nomicbot.game.core.mechanic import Mechanics

ROOT = Path(__file__).parent.parent
SOURCES = list((ROOT / "nomicbot").rglob("*.py"))


def test_every_offered_name_imports():
    rows = re.findall(r"(?m)^\| `(nomicbot[\w.]+)` \| (.*) \|$", (ROOT / "docs/api.md").read_text())
    assert len(rows) > 10
    for module, names in rows:
        for name in re.findall(r"`(\w+)`", names):
            assert hasattr(import_module(module), name), f"{module}.{name}"


def test_every_export_is_listed():
    listed = re.findall(r"`(\w+)`", (ROOT / "docs/api.md").read_text())
    for path in SOURCES:
        exports = re.search(r"__all__ = \[(.*?)\]", path.read_text("utf-8"), re.S)
        if exports:
            assert set(re.findall(r"\w+", exports[1])) <= set(listed), path


def test_every_old_path_leads_somewhere():
    for old, homes in MODULES.items():
        assert all(import_module(f"nomicbot.{module}") for module in (old, *homes))
    for old in NAMES:
        module, _, name = old.rpartition(".")
        assert hasattr(import_module(f"nomicbot.{module}"), name), old


def test_an_old_path_gives_the_very_same_class():
    from nomicbot.game.record.proposals import Proposal, Voted

    assert Proposal in MECHANICS.shapes and Voted is MECHANICS.events["Voted"]


def test_no_folder_is_a_drawer():
    sizes = Counter(path.parent for path in SOURCES if path.name != "__init__.py")
    assert [folder for folder, size in sizes.items() if size > 20] == []


def test_a_class_name_means_one_thing():
    names = Counter(
        name for path in SOURCES for name in re.findall(r"(?m)^class (\w+)", path.read_text("utf-8"))
    )
    assert [name for name, count in names.items() if count > 1] == []


def test_the_pages_mechanic_needs_only_to_be_listed(club):
    names = {}
    exec(re.search(r"```python\n(.*?)```", (ROOT / "docs/architecture.md").read_text(), re.S)[1], names)
    if "cheers" not in FOLDERS:  # A reader may have followed the page.
        club.clerk.equipment.mechanics = Mechanics(*MECHANICS.each, names["MECHANIC"])
        club.clerk.equipment._law = None
    club.order("ATTACH TO RULE 1 { when a player is cheered: award 2 points to the player. }")
    assert "You have cheered Bob" in club.post("Alice", "CHEER Bob")
    assert "Bob gains 2 points" in club.last("") and "Cheer a player" in club.tell("Alice", "HELP")
