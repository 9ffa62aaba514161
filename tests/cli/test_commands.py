import json
import mailbox
import subprocess
import sys
from datetime import timedelta

import pytest
from typer.testing import CliRunner

from nomicbot.cli import app
from nomicbot.errors import Mistake
from nomicbot.packs import bundled
from tests.club import BOT, HATS, LIST, MONDAY, letter


@pytest.fixture
def nomicbot(tmp_path):
    def nomicbot(*words, typed=None):
        arguments = ["-C", tmp_path / "game", *words]
        return CliRunner().invoke(app, list(map(str, arguments)), input=typed, catch_exceptions=False).stdout

    nomicbot(
        "init",
        tmp_path / "game",
        "--list",
        LIST,
        "--bot",
        BOT,
        "--admin",
        "admin@example.org",
        "--start",
        MONDAY,
    )
    return nomicbot


def test_ingest_plays_in_time_order_once_and_sends_nothing(nomicbot, tmp_path):
    texts = [
        "I join the game as Alice.",
        f"I propose: {{ {HATS} }}",
        "I call for a vote on 1.",
        "I vote FOR 1.",
    ]
    paths = [tmp_path / f"{n}.eml" for n in range(4)]
    for n, (path, text) in enumerate(zip(paths, texts, strict=True)):
        path.write_bytes(letter("Alice", text, MONDAY + timedelta(hours=n + 1)))
    before = nomicbot("status")
    nomicbot("ingest", *reversed(paths), paths[1], "--until", "2024-01-06")
    state = json.loads(nomicbot("export"))
    assert [(p["status"], p["closes"]) for p in state["proposals"]] == [("adopted", "2024-01-05T00:00:00Z")]
    assert "2 to send" in before and "2 to send" in nomicbot("status")
    (tmp_path / "out").write_text(nomicbot("outbox", "--mbox"))
    assert mailbox.mbox(tmp_path / "out").values()[-1]["Subject"] == "[Result] Proposal 1 adopted"
    assert "Players wear hats." in nomicbot("show", "rule", "30")
    assert "Players wear hats." not in nomicbot("show", "rules", "as", "of", "2024-01-04")
    (tmp_path / "idea").write_text('Amend rule 30 by replacing "hats" with "boots".')
    assert "[-hats.-] {+boots.+}" in nomicbot("preview", tmp_path / "idea").replace(
        "hats-] {+boots+}.", "hats.-] {+boots.+}"
    )


def test_the_operator_can_try_moves_and_give_commands(nomicbot):
    assert "You are now a player, as Zoë" in nomicbot("send", "--as", "Zoë", typed="I join the game.")
    assert "Zoë gains 4 points" in nomicbot("command", "AWARD 4 points TO Zoë")
    assert nomicbot("show", "scores").split() == ["SCORES", "Zoë", "4"]
    assert "Nothing needs a person" in nomicbot("show", "queue")
    assert "no move" in nomicbot("send", "--as", "Zoë", "Good morning.")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["show", "rule", "99"], "never been a rule 99"),
        (["show", "PAUSE"], "to show"),
        (["ingest", "--until", "soon"], "not a time"),
        (["ingest", "nowhere.mbox"], "nowhere.mbox"),
        (["command", "--office", "scribe", "DIGEST"], "has no scribe"),
        (["retry", "1"], "set aside"),
        (["init", "x", "--list", LIST], "--bot and --admin"),
        (["init", "x", "--list", LIST, "--bot", BOT, "--admin", "a@b.test", "--game", "chess"], "no pack"),
    ],
)
def test_a_mistake_names_its_cause(nomicbot, words, cause):
    with pytest.raises(Mistake, match=cause):
        nomicbot(*words)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_piped_text_is_read_in_its_own_encoding(nomicbot, encoding):
    nomicbot("send", "--as", "Zoe", typed="I join the game as Zoë.\r\n".encode(encoding))
    assert [player["name"] for player in json.loads(nomicbot("export"))["players"]] == ["Zoë"]


def test_a_mistake_is_one_line_and_no_traceback(tmp_path):
    done = subprocess.run(
        [sys.executable, "-m", "nomicbot", "-C", tmp_path, "export"], capture_output=True, text=True
    )
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "no game" in done.stderr


@pytest.mark.parametrize("game", bundled())
def test_every_bundled_game_has_a_demo(game):
    result = CliRunner().invoke(app, ["demo", game], catch_exceptions=False)
    assert result.exit_code == 0
    assert result.stdout.count("--- Nomicbot to") >= 3
    assert "NOT UNDERSTOOD" not in result.stdout


def test_the_reader_can_join_the_demo():
    typed = "I join the game as You.\n\nBob: private STATUS\n\nwait 12 weeks\n"
    shown = CliRunner().invoke(app, ["demo", "--stay"], input=typed, catch_exceptions=False).stdout
    assert "You are now a player, as You" in shown
    assert "[Win]" in shown.partition("Your turn")[2]


def test_a_lists_archive_is_not_played_as_private_mail(nomicbot, tmp_path):
    (archive := tmp_path / "2024-January.txt").write_text(
        "From al at example.org  Tue Jan  2 09:00:00 2024\nFrom: al at example.org (Al)\n"
        "Date: Tue, 02 Jan 2024 09:00:00 +0000\nSubject: Hello\n\nI join the game as Al.\n"
    )
    with pytest.raises(Mistake, match="give --public"):
        nomicbot("ingest", archive)
    nomicbot("ingest", "--public", archive)
    assert "Al" in nomicbot("show", "scores")


def test_an_import_says_which_encoding_it_took_and_can_be_told_another(nomicbot, tmp_path):
    table = tmp_path / "players.csv"
    table.write_bytes("name,address\nИван Петров,ivan@example.org\n".encode("cp1251"))
    assert f"Read {table} as cp1251." in nomicbot("import", "--players", table, "--dry-run")
    with pytest.raises(Mistake, match=r"players\.csv: This file is not utf-8 text at byte 13"):
        nomicbot("import", "--players", table, "--encoding", "utf-8")
    table.write_bytes("name,address\nИван Петров,ivan@example.org\n".encode("cp866"))
    assert f"Read {table} as cp866.\n" in nomicbot("import", "--players", table, "--encoding", "cp866")
    assert [player["name"] for player in json.loads(nomicbot("export"))["players"]] == ["Иван Петров"]


def test_a_preview_in_a_named_encoding_prints_nothing_but_json(nomicbot, tmp_path):
    (tmp_path / "hats.txt").write_bytes("Enact a rule: { Each hat is a żółw. }".encode("iso-8859-2"))
    shown = json.loads(nomicbot("preview", "--json", "--encoding", "latin2", tmp_path / "hats.txt"))
    assert shown["rules"][0]["text"] == "Each hat is a żółw."


def test_a_message_that_is_set_aside_is_not_called_chatter(nomicbot, monkeypatch):
    nomicbot("send", "--as", "Ann", "I join the game.")
    monkeypatch.setattr("nomicbot.game.proposals.proposing.record_preview", lambda *_: 1 / 0)
    with pytest.raises(Mistake, match="set it aside"):
        nomicbot("send", "--as", "Ann", f"I propose: {{ {HATS} }}")
