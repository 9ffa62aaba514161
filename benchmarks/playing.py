"""What a message costs as a game grows: `python -m benchmarks.playing 3000 30000`.

Twenty players make, vote on and adopt proposals for a year. Each vote or remark quotes fifty lines and bears
a list's headers. The yardstick is `policy.default` parsing the same messages, in the same run.
"""

import itertools
import os
import statistics
import subprocess
import sys
import time
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy
from email.utils import format_datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from nomicbot.mail.archives import write_mbox
from nomicbot.service.clerk import Clerk
from nomicbot.service.game_folder import opened

START = datetime(2024, 1, 1, tzinfo=UTC)
PLAYERS = [f"Player{letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
HISTORY = (
    "\n\nOn Monday, Bob <bob@example.org> wrote:\n"
    + "> Something that was said earlier in this thread.\n" * 50
)
SAMPLE = 3000


def texts():
    # With the goal out of reach, the game lasts as long as it is asked to.
    yield "Admin", 'CHANGE { Amend rule 15 by replacing "100" with "1000000". }'
    yield from ((name, f"I join the game as {name}.") for name in PLAYERS)
    for number in itertools.count(1):
        author = PLAYERS[number % len(PLAYERS)]
        yield author, f'I propose "Idea {number}": {{ Enact a new rule: "Idea {number} is a good one." }}'
        yield author, f"I call for a vote on proposal {number}."
        for place, name in enumerate(PLAYERS):
            yield name, f"I vote {'FOR' if place % 4 else 'AGAINST'} proposal {number}.{HISTORY}"
        yield from ((name, f"I shall have to think about that.{HISTORY}") for name in PLAYERS[:5])


def messages(count):
    for serial, (name, text) in enumerate(itertools.islice(texts(), count), 1):
        when = START + timedelta(seconds=serial * 365 * 86400 // count)
        raw = (
            f"DKIM-Signature: v=1; a=rsa-sha256; d=example.org; s=mail;\n b={'A' * 344}\n"
            f"From: {name} <{name.lower()}@example.org>\nTo: game@example.org\nSubject: [Game] Nomic\n"
            f"Date: {format_datetime(when)}\nMessage-ID: <{serial}@example.org>\n"
            "List-Id: <game.example.org>\n"
            "List-Post: <mailto:game@example.org>\nPrecedence: list\nMIME-Version: 1.0\n"
            f"Content-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: 8bit\n\n{text}\n"
        )
        yield when, raw.encode()


def nomicbot(folder, *words):
    """Seconds and peak megabytes."""
    began = time.perf_counter()
    command = [sys.executable, "-m", "nomicbot", "-C", folder, *words]
    child = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0, command
    return time.perf_counter() - began, usage.ru_maxrss / 1024


def new_game(folder):
    addresses = ["--list", "game@example.org", "--bot", "bot@example.org", "--admin", "admin@example.org"]
    nomicbot(folder, "init", folder, *addresses, "--start", START.isoformat())
    return folder


def parsing():
    sample = [raw for _, raw in messages(SAMPLE)]
    began = time.process_time()
    for raw in sample:
        message = message_from_bytes(raw, policy=policy.default)
        list(message.values())
        message.get_body(("plain",)).get_content()
    return (time.process_time() - began) / SAMPLE


def one_commit_each(folder):
    """As the running bot plays them. `ingest` commits 500 at a time.

    Seconds of the processor's time, and elapsed seconds, which include the wait for the disk.
    """
    sample = list(messages(SAMPLE))
    with opened(folder, write=True) as (settings, store):
        clerk = Clerk(settings, store, sending=False)
        used, began = time.process_time(), time.perf_counter()
        for when, raw in sample:
            clerk.tick(when, punctual=True)
            clerk.receive(raw, when, processed=when, via="archive", vouched=True)
            clerk.commit()
        return (time.process_time() - used) / SAMPLE, (time.perf_counter() - began) / SAMPLE


def waking(folder):
    """`status`, and a start-up that takes the lock and finds the next duty."""
    return [statistics.median(nomicbot(folder, word)[0] for _ in range(5)) for word in ("status", "ingest")]


def main(sizes):
    with TemporaryDirectory() as scratch:
        parse, (each, elapsed) = parsing(), one_commit_each(new_game(Path(scratch, "each")))
        print(f"policy.default alone: {parse * 1000:.2f} ms a message")
        print(f"with a commit for each: {each * 1000:.2f} ms, {each / parse:.2f} times that")
        print(f"and with the wait for the disk: {elapsed * 1000:.2f} ms")
        print("new game: status {:.2f} s, start-up {:.2f} s".format(*waking(new_game(Path(scratch, "new")))))
        for size in sizes:
            folder, archive = new_game(Path(scratch, str(size))), Path(scratch, "archive")
            with archive.open("wb") as stream:
                write_mbox(stream, messages(size))
            seconds, megabytes = nomicbot(folder, "ingest", archive)
            cost, stored = seconds / size, (folder / "game.db").stat().st_size / 2**20
            print(
                f"{size} messages: {cost * 1000:.2f} ms each, {cost / parsing():.2f} times parsing, "
                f"{megabytes:.0f} MB of memory, {stored:.0f} MB on disk, "
                "status {:.2f} s, start-up {:.2f} s".format(*waking(folder)),
                flush=True,
            )


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [3000, 30000])
