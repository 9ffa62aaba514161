"""The parse command."""

import json

import pytest
import typer
from typer.testing import CliRunner

from nomicbot.cli.parse import parse
from nomicbot.errors import Mistake
from tests.mail.post import FIXTURES, message

app = typer.Typer()
app.command()(parse)


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def test_letters_that_broke_other_robots_make_the_right_moves():
    expected = json.loads((FIXTURES / "letters/expected.json").read_text())
    output = run("--json", *(FIXTURES / f"letters/{name}.eml" for name in expected))
    found = {}
    for name, reading in zip(expected, map(json.loads, output.splitlines()), strict=True):
        moves = reading["moves"]
        found[name] = {
            "author": reading["author"],
            "automatic": reading["automatic"],
            "votes": sorted([move["proposal"], move["choice"]] for move in moves if move["kind"] == "vote"),
            "proposal": next((move["text"] for move in moves if move["kind"] == "propose"), None),
        }
    assert found == expected


def test_a_move_shows_every_field_of_its_kind(tmp_path):
    (tmp_path / "a.eml").write_bytes(message("I withdraw proposal 3."))
    (move,) = json.loads(run("--json", tmp_path / "a.eml"))["moves"]
    assert move.items() >= {"kind": "withdraw", "proposal": 3, "title": None, "text": None}.items()


def test_the_readable_form_shows_moves_and_refusals(tmp_path):
    (tmp_path / "empty.eml").touch()
    output = run(FIXTURES / "letters/html-only.eml", tmp_path / "empty.eml")
    assert 'vote (proposal 12, choice "for")' in output
    assert "Refused: The message is empty." in output


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(Mistake, match="lost"):
        run(tmp_path / "lost.eml")
