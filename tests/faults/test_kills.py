"""`KILLS=200 pytest -s tests/faults/test_kills.py` is the long run."""

import os
import signal
import time
from collections import Counter
from itertools import count, cycle
from random import Random

import pytest

from tests.faults.rig import WEEK
from tests.servers.smtp import Sink

KILLS = int(os.environ.get("KILLS", "3"))
KILLS_A_GAME = 20  # A longer game could be won.


def last_write(rig):
    if rig.url:
        return rig.progress()
    log = rig.folder / "game.db-wal"
    return log.stat().st_mtime_ns if log.exists() and log.stat().st_size else None


def kill_at_work(rig, random):
    """The moment is counted from the bot's commits, so that start-up takes none of the kills."""
    written = last_write(rig)
    rig.start()
    writes, deadline = random.randint(1, 12), time.monotonic() + 60
    for look in count(1):
        assert rig.bot.alive and time.monotonic() < deadline
        if (latest := last_write(rig)) != written:
            written, writes = latest, writes - 1
        if not writes or (look % 50 == 0 and not rig.work_left()):
            break
        time.sleep(0.001)
    time.sleep(random.uniform(0, 0.02))
    assert rig.bot.end(signal.SIGKILL) == -signal.SIGKILL
    return rig.work_left()


def play_and_kill(rig, random, kills):
    """Returns what the bot was about at each kill. One that finds it idle is not counted."""
    turns = cycle(
        [rig.play_a_round, rig.call_for_judgement, lambda: rig.clocks.skip(WEEK * random.randint(1, 2))]
    )
    landed = Counter()
    rig.join()
    while landed.total() - landed[None] < kills:
        if not rig.work_left() or random.random() < 0.3:
            next(turns)()
        if rig.work_left():
            landed[kill_at_work(rig, random)] += 1
    rig.clocks.skip(WEEK)
    rig.start()
    return landed


@pytest.mark.parametrize("new_url", ["sqlite", "postgresql"], indirect=True)
def test_a_bot_killed_at_random_moments_of_play_loses_nothing_and_does_nothing_twice(
    set_up, dovecot, new_url
):
    random, landed, totals = Random(1), Counter(), Counter()
    for done in range(0, KILLS, KILLS_A_GAME):
        with Sink() as sink:
            rig = set_up(dovecot.account(), sink, new_url())
            kills = play_and_kill(rig, random, min(KILLS - done, KILLS_A_GAME))
            repeats = rig.check(repeats=kills.total())
            landed += kills
            totals.update(games=1, letters=len(rig.letters), proposals=len(rig.votes), repeats=repeats)
            totals.update(messages=len({each.message["Message-ID"] for each in sink.received}))
    idle = landed.pop(None, 0)
    print(f"\nKilled while: {dict(landed)}, and {idle} more times when idle\n{dict(totals)}")
