"""`RESTORES=30 pytest tests/faults/test_restores.py` is the long run."""

import os
import time
from random import Random

from nomicbot.game.core.records.game import Draw
from nomicbot.game.judgement.records import Case
from nomicbot.game.ledger.records import Holding
from tests.faults.rig import WEEK
from tests.servers.smtp import Sink

RESTORES = int(os.environ.get("RESTORES", "1"))


def published(rig):
    """`Rig.check` sees to the votes and results."""
    with rig.store() as store:
        draws = [(draw.purpose, draw.outcome, draw.link) for draw in store.state[Draw].all()]
        return draws, [case.judge for case in store.state[Case].all()], store.state[Holding].all()


def test_a_game_restored_from_a_random_moment_comes_to_what_it_had_published(
    set_up, dovecot, new_url, tmp_path
):
    random, archive = Random(1), tmp_path / "backup.zip"
    for _ in range(RESTORES):
        with Sink() as sink:
            rig = set_up(dovecot.account(), sink, new_url())
            turns = [rig.play_a_round, lambda rig=rig: rig.clocks.skip(WEEK), rig.call_for_judgement] * 2
            random.shuffle(turns)
            saved = random.randrange(3)
            rig.start()
            for number, turn in enumerate([rig.join, *turns]):
                turn()
                if number == saved:  # While the bot is at work.
                    time.sleep(random.uniform(0, 0.2))
                    assert rig.command("backup", str(archive))[0] == 0
                rig.rest()
            before = published(rig)
            rig.restore(archive, new_url())
            rig.check()
            assert published(rig) == before and before[0]
            assert len(rig.mail("alice@example.org", "restored from a backup")) == 1
