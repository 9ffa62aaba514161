from tests.servers.fixtures import *  # noqa: F403
from tests.service.conftest import no_overrides  # noqa: F401
