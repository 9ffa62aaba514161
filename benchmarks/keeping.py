"""What the store costs a message, apart from the game: `python benchmarks/keeping.py [ENTRIES] [URL]`."""

import random
import resource
import sys
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from nomicbot.game.record.ledger import Awarded
from nomicbot.game.record.world import Post, Posted
from nomicbot.store import Entry, Mail, Store
from nomicbot.store.records import Records
from nomicbot.store.verify import verify

START = datetime(2030, 1, 1, tzinfo=UTC)
BATCH = 300
chance = random.Random(1)


def letters(number: int) -> tuple[Entry, Mail]:
    time, token = START + timedelta(minutes=number), chance.randbytes(32).hex()
    sender, raw = f"player{chance.randrange(50)}@example.org", chance.randbytes(3000)
    entry = Entry(
        number=number, via="imap", arrived=time, processed=time, fingerprint=token, sender=sender, raw=raw
    )
    mail = Mail(
        message_id=f"<{token}@example.org>",
        recipients=(sender,),
        subject="Receipt",
        raw=bytes(1000),
        written=time,
        reply_to_sender=sender,
    )
    return entry, mail


def play(store: Store, count: int, batch: int) -> str:
    """For each: one `seen`, three fetches, a 3 KB entry, two facts, one mail, and their changed rows."""
    wall = cpu = 0.0
    for _ in range(count // batch):
        made = []
        for number in range(store.next_entry, store.next_entry + batch):  # The game's share is not timed.
            entry, mail = letters(number)
            name = f"Player {number % 50}"
            store.state.apply(Posted(number, name, "A vote", "I vote FOR."), entry.arrived)
            store.state.apply(Awarded(name, name, "points", Fraction(1), "voting"), entry.arrived)
            made.append((entry, store.state.take_facts(), mail))
        records, old = Records(store.database), store.next_entry
        wall, cpu = wall - perf_counter(), cpu - process_time()
        for entry, facts, mail in made:
            store.seen(entry.fingerprint or "")
            for key in (entry.number, -entry.number, chance.randrange(old)):
                records.fetch(Post, {"entry": key})
            store.append(entry, facts, [mail])
        store.commit()
        wall, cpu = wall + perf_counter(), cpu + process_time()
    return f"{wall / count * 1000:.2f} ms a message, {cpu / count * 1000:.2f} ms of it CPU"


def main(entries: int, url: str, folder: Path) -> None:
    Store.create(url, folder).close()
    done = 0
    for size in sorted({min(size, entries) for size in (3000, 30_000, entries)}):
        with Store.open(url, folder, write=True) as store:
            cost, done = play(store, size - done, BATCH), size
        started = perf_counter()
        with Store.open(url, folder, write=True) as store:
            store.state.time  # noqa: B018
            print(f"up to {size:,} entries: {cost}; opens in {(perf_counter() - started) * 1000:.0f} ms")
    with Store.open(url, folder, write=True) as store:
        print(f"a commit for each: {play(store, 300, 1)}")
        started = perf_counter()
        assert verify(store) == []
        print(f"verify: {perf_counter() - started:.1f} s")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        size = int(sys.argv[1]) if sys.argv[1:] else 30_000
        main(size, sys.argv[2] if sys.argv[2:] else "sqlite:///game.db", Path(scratch))
