import pytest

from nomicbot.store import Store
from tests.store.postgres import postgres, postgres_server  # noqa: F401


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/game.db"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def store(url, tmp_path):
    with Store.create(url, tmp_path) as store:
        yield store
