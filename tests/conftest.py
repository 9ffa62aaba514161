import gc

import pytest

gc.set_threshold(50_000)  # As the command does.


@pytest.fixture
def found(tmp_path):
    """Founds games, and checks at the end that each journal rebuilds its state."""
    from tests.club import Club

    clubs = []

    def found(pack="rathlev", **options):
        clubs.append(Club(tmp_path / f"game{len(clubs)}", pack, **options))
        return clubs[-1]

    yield found
    for club in clubs:
        club.close()


@pytest.fixture
def club(found):
    """Alice, Bob and Carol, playing the default game."""
    club = found()
    club.join("Alice", "Bob", "Carol")
    return club


def pytest_make_parametrize_id(val, argname):
    """Bytes make unreadable names, and gzip's hold the time, on which parallel workers would disagree."""
    return argname if isinstance(val, bytes) else None
