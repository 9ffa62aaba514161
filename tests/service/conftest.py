import os

import pytest

from tests.servers.fixtures import *  # noqa: F403
from tests.service.bot import Bot


@pytest.fixture(autouse=True)
def no_overrides(monkeypatch):
    """A developer's own variables must not point a test at a real server."""
    for name in list(os.environ):
        if name.upper().startswith("NOMICBOT_"):
            monkeypatch.delenv(name)


@pytest.fixture
def bot(tmp_path):
    return Bot(tmp_path / "game")
