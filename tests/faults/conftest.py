import os
from datetime import timedelta

import pytest

from tests.servers.fixtures import *  # noqa: F403
from tests.service.conftest import forget_overrides, no_overrides  # noqa: F401
from tests.store.postgres import postgres, postgres_server  # noqa: F401

pytest.register_assert_rewrite("tests.faults.rig")

from tests.faults.rig import Rig, open_empty_game  # noqa: E402


@pytest.fixture(scope="session")
def empty_game(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        forget_overrides(patch)
        return open_empty_game(tmp_path_factory.mktemp("empty") / "game")


@pytest.fixture
def set_up(tmp_path_factory, empty_game):
    """Makes a rig from an IMAP account and an SMTP server."""
    rigs = []

    def set_up(account, sink, url=None):
        rigs.append(Rig(tmp_path_factory.mktemp("rig"), empty_game, account, sink, url))
        return rigs[-1]

    yield set_up
    for rig in rigs:
        rig.close()


@pytest.fixture
def new_url(request):
    """Gives an empty database each time, or None for SQLite's own file. `STORE=postgresql` chooses."""
    store = getattr(request, "param", os.environ.get("STORE"))
    return request.getfixturevalue("postgres").new_database if store == "postgresql" else lambda: None


@pytest.fixture
def rig(set_up, account, sink, new_url):
    return set_up(account, sink, new_url())


@pytest.fixture
def impatience(monkeypatch):
    """Any trouble counts as lasting, here and in each bot that is started."""
    monkeypatch.setattr("nomicbot.service.running.health.LASTING", timedelta())
