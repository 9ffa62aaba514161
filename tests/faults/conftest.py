from datetime import timedelta

import pytest

from tests.servers.fixtures import *  # noqa: F403
from tests.service.conftest import forget_overrides, no_overrides  # noqa: F401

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

    def set_up(account, sink):
        rigs.append(Rig(tmp_path_factory.mktemp("rig"), empty_game, account, sink))
        return rigs[-1]

    yield set_up
    for rig in rigs:
        rig.close()


@pytest.fixture
def rig(set_up, account, sink):
    return set_up(account, sink)


@pytest.fixture
def impatience(monkeypatch):
    """Any trouble counts as lasting, here and in each bot that is started."""
    monkeypatch.setattr("nomicbot.service.running.health.LASTING", timedelta())
