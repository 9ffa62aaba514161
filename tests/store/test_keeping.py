"""The commands, as an operator or a player runs them."""

import io
import json
import stat
import sys
import threading
from zipfile import ZipFile

import pytest
import typer
from typer.testing import CliRunner

from nomicbot.cli import storage as keeping
from nomicbot.cli.progress import track
from nomicbot.errors import Mistake
from nomicbot.game.core.records.state import Seal
from nomicbot.game.ledger.records import held
from nomicbot.settings import load_settings
from nomicbot.store import Store
from tests.store.play import award, everything, play, short_game, tamper

APP = typer.Typer()
for name in ("verify", "backup", "restore", "dump", "load", "record", "audit"):
    APP.command()(getattr(keeping, name))


def run(folder, *arguments):
    result = CliRunner().invoke(APP, list(map(str, arguments)), obj=folder, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def configure(folder, url=None):
    folder.mkdir(exist_ok=True)
    config = '[list]\naddress = "list@example.org"\n[bot]\naddress = "bot@example.org"\n'
    (folder / "config.toml").write_text(config + (f'[store]\nurl = "{url}"\n' if url else ""))
    return folder


def opened(folder):
    return Store.open(load_settings(folder).database_url, folder)


@pytest.fixture
def game(tmp_path):
    folder = configure(tmp_path / "game")
    with Store.create(load_settings(folder).database_url, folder) as store:
        short_game(store)
        yield store


def test_a_backup_brings_back_the_game_its_settings_and_its_templates(game, tmp_path):
    (game.folder / "templates/mail").mkdir(parents=True)
    (game.folder / "templates/mail/welcome.txt").write_text("Ahoy")
    file, new = tmp_path / "game.zip", tmp_path / "new/home"
    for _ in range(2):
        assert "Saved 5 entries" in run(game.folder, "backup", file)
    run(new, "restore", file)
    assert (new / "templates/mail/welcome.txt").read_text() == "Ahoy"
    assert {stat.S_IMODE(path.stat().st_mode) for path in (file, new / "config.toml")} == {0o600}
    with opened(new) as restored:
        found = everything(restored)
        found["operator_notes"].remove("('restored', '5 6')")
        assert found == everything(game)
    assert "match the journal (5 entries)" in run(new, "verify")


def test_a_backup_taken_during_play_is_consistent(store, url, tmp_path):
    playing, enough = threading.Event(), threading.Event()

    def keep_playing():
        while not enough.wait(0.002):
            play(store, award())
            playing.set()

    writer = threading.Thread(target=keep_playing)
    writer.start()
    try:
        assert playing.wait(30)
        run(configure(tmp_path, url), "backup", tmp_path / "live.zip")
    finally:
        enough.set()
        writer.join()
    new = configure(tmp_path / "new")
    assert "Kept" in run(new, "restore", tmp_path / "live.zip")
    assert "match" in run(new, "verify")
    with opened(new) as restored:
        assert held(restored.state, "Alice") == restored.next_entry - 1 > 0


def test_a_game_moves_to_postgresql_and_back(game, postgres, tmp_path):
    there, back = configure(tmp_path / "there", postgres.new_database()), configure(tmp_path / "back")
    for source, target in ((game.folder, there), (there, back)):
        run(source, "dump", tmp_path / "dump.zip")
        run(target, "load", tmp_path / "dump.zip")
        with opened(target) as moved:
            assert everything(moved) == everything(game)
        with Store.open(load_settings(target).database_url, target, write=True) as moved:
            assert moved.next_entry == 6
    with ZipFile(tmp_path / "dump.zip") as dump:
        assert "config.toml" not in dump.namelist()


def test_nothing_overwrites_a_game(game, tmp_path):
    configure(game.folder, f"sqlite:///{game.folder}/game.db")
    run(game.folder, "backup", tmp_path / "game.zip")
    play(game, award())
    game.close()
    for folder, command in ((game.folder, "restore"), (game.folder, "load"), (tmp_path / "new", "restore")):
        with pytest.raises(Mistake, match="already a game"):
            run(folder, command, tmp_path / "game.zip")
    with pytest.raises(Mistake, match="not a nomicbot archive"):
        run(game.folder, "backup", game.folder / "game.db")
    assert not (tmp_path / "new/config.toml").exists()
    assert "6 entries" in run(game.folder, "verify")


def test_a_spoilt_archive_is_refused_and_a_good_one_can_follow(game, tmp_path):
    good, bad, new = tmp_path / "good.zip", tmp_path / "bad.zip", tmp_path / "new"
    with pytest.raises(Mistake, match="No such file"):
        run(new, "restore", good)
    run(game.folder, "backup", good)
    whole = good.read_bytes()
    for spoilt, cause in ((whole[:-100], "cut short"), (whole[:900] + bytes(50) + whole[950:], "damaged")):
        bad.write_bytes(spoilt)
        with pytest.raises(Mistake, match=cause):
            run(new, "restore", bad)
    with ZipFile(good, "a") as archive:
        archive.writestr("templates/../../outside", "no")
    assert "Loaded 5 entries" in run(new, "restore", good)
    assert not (tmp_path / "outside").exists()


def test_a_damaged_database_neither_passes_nor_replaces_a_good_backup(game, tmp_path):
    run(game.folder, "backup", tmp_path / "game.zip")
    good = (tmp_path / "game.zip").read_bytes()
    query = "SELECT rootpage FROM sqlite_master WHERE name = 'outbox_mail'"
    page = game.database.connection.exec_driver_sql(query).scalar()
    game.close()
    with (game.folder / "game.db").open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 100)
    for command in (["verify"], ["backup", tmp_path / "game.zip"]):
        with pytest.raises(Mistake, match=r"damaged|malformed"):
            run(game.folder, *command)
    assert (tmp_path / "game.zip").read_bytes() == good


def test_verify_fails_with_the_differences(game):
    tamper(game, "UPDATE holdings SET amount = '9'")
    with pytest.raises(Mistake, match="amount is '9'"):
        run(game.folder, "verify")


def audit(tmp_path, lines, *options):
    (tmp_path / "record").write_text("\n".join(lines))
    return run(tmp_path / "nowhere", "audit", tmp_path / "record", *options)


def test_a_player_checks_the_record_against_an_earlier_reports_hash(game, tmp_path):
    reported = game.state[Seal].need(1)
    play(game, award())
    record = run(game.folder, "record")
    assert "@" not in record and "a secret" not in record
    verdict = audit(tmp_path, record.splitlines(), "--hash", reported.digest[:16].upper())
    assert game.state[Seal].need(1).digest in verdict
    assert "2 draws checked" in verdict and f"up to fact {reported.facts}," in verdict


def test_the_audit_catches_a_doctored_record(game, tmp_path):
    lines, digest = run(game.folder, "record").splitlines(), game.state[Seal].need(1).digest
    fact = json.loads(lines[-1])
    draw = json.loads(fact["data"])
    other = {"outcome": "Alice" if draw["outcome"] == "Bob" else "Bob"}
    for doctored, options, cause in [
        ([line.replace("7/3", "8/3") for line in lines], ["--hash", digest], "never has the hash"),
        (lines[:-1], ["--hash", digest], "never has the hash"),
        ([*lines[:-1], json.dumps(fact | {"data": json.dumps(draw | other)})], [], "draw 2 does not follow"),
        (lines[:2] + lines[3:], [], "draw 2 stands where draw 1 should"),
        ([*lines, lines[0]], [], "opened a second time"),
        ([], [], "lacks the opening"),
        ([*lines, "[1]"], [], "Line 7 is not a fact"),
        (lines, ["--hash", digest[:2]], "at least the first 16"),
    ]:
        with pytest.raises(Mistake, match=cause):
            audit(tmp_path, doctored, *options)


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_only_on_a_terminal(monkeypatch, terminal):
    screen = io.StringIO()
    screen.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setenv("TERM", "xterm")
    assert list(track(iter("abc"), "Reading [/mail]")) == ["a", "b", "c"]
    assert ("Reading [/mail]" in screen.getvalue()) == terminal
