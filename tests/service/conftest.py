import os

import pytest

from tests.servers.fixtures import *  # noqa: F403
from tests.service.bot import Bot, open_quiet_game


def forget_overrides(monkeypatch):
    """A developer's own variables must not point a test at a real server."""
    for name in list(os.environ):
        if name.upper().startswith("NOMICBOT_"):
            monkeypatch.delenv(name)


@pytest.fixture(autouse=True)
def no_overrides(monkeypatch):
    forget_overrides(monkeypatch)


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr("nomicbot.mail.transport.connection.FIRST_WAIT", 0.05)


@pytest.fixture(scope="session")
def opened_game(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        forget_overrides(patch)
        return open_quiet_game(tmp_path_factory.mktemp("opened") / "game")


@pytest.fixture
def bot(tmp_path, opened_game):
    return Bot(tmp_path / "game", opened_game)
