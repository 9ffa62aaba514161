import pytest


@pytest.fixture
def game(found):
    """A game with a scribe and no players, on a Tuesday."""
    return found("curvature", scribe="scribe@example.org")
