"""Fixtures for the servers. A conftest.py takes them with `from tests.servers.fixtures import *`."""

import pytest

from tests.servers.imap import run_dovecot, run_pymap
from tests.servers.loopback import Cable, Certificate
from tests.servers.smtp import Sink
from tests.servers.tokens import TokenServer


@pytest.fixture(scope="session")
def certificate(tmp_path_factory):
    return Certificate.make(tmp_path_factory.mktemp("tls"))


@pytest.fixture(scope="session")
def token_service():
    with TokenServer() as server:
        yield server


@pytest.fixture
def token_server(token_service):
    token_service.reset()
    return token_service


@pytest.fixture(scope="session")
def pymap():
    with run_pymap() as server:
        yield server


@pytest.fixture(scope="session")
def dovecot(certificate, token_service):
    with run_dovecot(certificate, token_service) as server:
        yield server


@pytest.fixture
def account(pymap):
    return pymap.account()


@pytest.fixture(params=["pymap", "dovecot"])
def each_account(request):
    return request.getfixturevalue(request.param).account()


@pytest.fixture
def cable(account):
    """A way to the account's server that can fail."""
    made = Cable(account.port)
    yield made
    made.close()


@pytest.fixture
def sink():
    with Sink() as server:
        yield server
