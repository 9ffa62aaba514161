import socket
import stat
import subprocess
import sys

import pytest

from nomicbot.errors import Mistake
from nomicbot.game.ledger.records import held
from nomicbot.store import Busy, Store, StoreTrouble
from nomicbot.store.verify import verify
from tests.store.play import append, award, play


def test_a_second_writer_is_refused_until_the_first_has_closed(store, url, tmp_path):
    with pytest.raises(Busy, match=r"process \d+"):
        Store.open(url, tmp_path, write=True)
    store.close()
    with Store.open(url, tmp_path, write=True) as second:
        assert play(second).number == 1


def test_postgresql_refuses_a_second_writer_from_another_folder(postgres, tmp_path):
    url = postgres.new_database()
    with Store.create(url, tmp_path / "first"), pytest.raises(Busy):
        Store.open(url, tmp_path, write=True)


def test_a_writer_that_got_past_the_lock_cannot_overwrite_anothers_work(tmp_path):
    url = f"sqlite:///{tmp_path}/game.db"
    with Store.create(url, tmp_path / "first") as first, Store.open(url, tmp_path, write=True) as second:
        play(first, award())
        play(second, award())
        with pytest.raises(StoreTrouble):
            play(first, award())
        play(first, award())
        assert (held(first.state, "Alice"), verify(first)) == (3, [])


def test_a_reader_keeps_its_snapshot_while_the_writer_goes_on(store, url, tmp_path):
    play(store, award())
    with Store.open(url, tmp_path, write=False) as reader:
        play(store, award())
        assert (held(reader.state, "Alice"), reader.next_entry, verify(reader)) == (1, 2, [])
        reader.refresh()
        assert (held(reader.state, "Alice"), reader.next_entry) == (2, 3)
        with pytest.raises(StoreTrouble, match="for reading"):
            play(reader)


def test_a_writer_outlives_a_restart_of_postgresql_and_takes_the_lock_again(postgres, tmp_path):
    url = postgres.new_database()
    with Store.create(url, tmp_path / "first") as store:
        play(store, award())
        append(store, award())
        postgres.stop()
        try:
            with pytest.raises(StoreTrouble):
                store.commit()
            with pytest.raises(StoreTrouble):
                store.seen("print1")
        finally:
            postgres.start()
        play(store, award())
        assert (held(store.state, "Alice"), verify(store)) == (2, [])
        with pytest.raises(Busy):
            Store.open(url, tmp_path, write=True)


def test_a_game_must_exist_to_be_opened_and_must_not_to_be_created(url, tmp_path):
    for write in (False, True):
        with pytest.raises(Mistake, match="no game"):
            Store.open(url, tmp_path, write=write)
    Store.create(url, tmp_path).close()
    with pytest.raises(Mistake, match="already a game"):
        Store.create(url, tmp_path)


def test_the_file_is_private_and_its_folder_may_have_any_name(tmp_path):
    folder = tmp_path / "100%41 what? #1"
    with Store.create(f"sqlite:///{folder}/game.db", folder) as store:
        play(store)
        assert {stat.S_IMODE(file.stat().st_mode) for file in folder.glob("game.db*")} == {0o600}


@pytest.mark.parametrize("write", [False, True])
def test_a_damaged_file_is_named_and_left_alone(tmp_path, write):
    (tmp_path / "game.db").write_text("no database " * 500)
    with pytest.raises(Mistake, match=r"game\.db: file is not a database"):
        Store.open("sqlite:///game.db", tmp_path, write=write)
    assert (tmp_path / "game.db").read_text() == "no database " * 500


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://bot:hunter2@127.0.0.1:PORT/game", "refused"),
        ("postgres://bot@127.0.0.1:PORT/game?password=hunter2", "refused"),
        ("postgresql://bot:x@hunter2@127.0.0.1:PORT/game", "%40"),
        ("postgresql://bot:hunter2/game", "not a database URL"),
        ("mysql://bot:hunter2@127.0.0.1:PORT/game", "not a URL that nomicbot can use"),
    ],
)
def test_a_url_that_leads_nowhere_is_explained_without_its_password(tmp_path, url, cause):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(Mistake, match=cause) as refusal:
            Store.open(url.replace("PORT", str(deaf.getsockname()[1])), tmp_path, write=True)
    assert "hunter2" not in str(refusal.value)


KILLED = """
import os, signal, sys
from pathlib import Path
from nomicbot.store import Store
from tests.store.play import award, play

store = Store.open("sqlite:///game.db", Path(sys.argv[1]), write=True)
play(store, award())
print("alembic" in sys.modules, flush=True)
store._write_notes = lambda: os.kill(os.getpid(), signal.SIGKILL)
play(store, award())
"""


def test_a_writer_killed_within_a_commit_leaves_no_half_entry_and_no_lock(tmp_path, request):
    Store.create("sqlite:///game.db", tmp_path).close()
    command = [sys.executable, "-c", KILLED, tmp_path]
    killed = subprocess.run(command, cwd=request.config.rootpath, capture_output=True, text=True)
    assert (killed.returncode, killed.stdout) == (-9, "False\n"), "Alembic is loaded only to migrate"
    with Store.open("sqlite:///game.db", tmp_path, write=True) as store:
        assert (store.next_entry, held(store.state, "Alice"), verify(store)) == (2, 1, [])
