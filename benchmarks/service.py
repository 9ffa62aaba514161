"""Measures `nomicbot run` between Dovecot and an SMTP sink, on loopback. Needs Linux.

Run from the project's root: python -m benchmarks.service
"""

import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.servers.imap import run_dovecot
from tests.servers.loopback import wait_for
from tests.servers.smtp import Sink

NOMICBOT = Path(sys.executable).with_name("nomicbot")
LIST = "game@lists.example.org"
RECEIPTS, IDLE_SECONDS, BACKLOG = 20, 60, 400


def joining(number):
    name = "Player" + "".join(chr(ord("a") + int(digit)) for digit in str(number))
    head = f"From: {name.lower()}@example.org\nTo: {LIST}\nList-Id: <{LIST.replace('@', '.')}>\n"
    return (
        f"{head}Subject: Hello\nMessage-ID: <{number}@example.org>\n\nI join the game as {name}.\n".encode()
    )


def proposing(number):
    move = f'I propose "Idea {number}": {{ Idea {number} is a good one. }}'
    raw = joining(number % RECEIPTS).partition(b"I join")[0] + move.encode()
    return raw.replace(b"Message-ID: <", b"Message-ID: <idea%d." % number)


def processor_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def measure(bot, account, sink):
    answered = {}
    sink.forward = lambda mail: answered.setdefault(mail.message["In-Reply-To"], time.monotonic())
    waits = []
    for number in range(RECEIPTS + 1):
        account.deliver(joining(number))
        delivered = time.monotonic()
        waits.append(wait_for(lambda n=number: answered.get(f"<{n}@example.org>"), "a receipt") - delivered)
        time.sleep(0.3)
    del waits[0]  # It includes the start.
    print(f"delivery to receipt: median {statistics.median(waits):.2f} s, longest {max(waits):.2f} s")

    before = processor_seconds(bot)
    time.sleep(IDLE_SECONDS)
    print(f"idle: {(processor_seconds(bot) - before) / IDLE_SECONDS:.2%} of a core")
    resident = int(Path(f"/proc/{bot.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    print(f"memory: {resident / 2**20:.0f} MiB")

    # The bot is held still meanwhile, so that filling the mailbox is no part of its rate.
    bot.send_signal(signal.SIGSTOP)
    for number in range(BACKLOG):
        account.deliver(proposing(number))
    sent, began = len(sink.received), time.monotonic()
    bot.send_signal(signal.SIGCONT)
    while len(sink.received) < sent + 2 * BACKLOG and time.monotonic() < began + 300:
        time.sleep(0.05)
    seconds, written = time.monotonic() - began, len(sink.received) - sent
    print(f"backlog of {BACKLOG} proposals: {BACKLOG / seconds:.0f} a second in, {written / seconds:.0f} out")

    began = time.monotonic()
    bot.terminate()
    print(f"SIGTERM to exit {bot.wait()}: {time.monotonic() - began:.2f} s")


def main():
    with tempfile.TemporaryDirectory() as scratch, run_dovecot() as dovecot, Sink() as sink:
        folder, account = Path(scratch, "game"), dovecot.account()
        addresses = ["--list", LIST, "--bot", "bot@example.org", "--admin", "admin@example.org"]
        subprocess.run(
            [NOMICBOT, "init", folder, "--game", "rathlev", *addresses], check=True, stdout=subprocess.DEVNULL
        )
        tables = {"imap": account.settings, "smtp": sink.settings}
        environment = {
            name: value for name, value in os.environ.items() if not name.startswith("NOMICBOT_")
        } | {
            f"NOMICBOT_{table}__{key}".upper(): str(value)
            for table in tables
            for key, value in tables[table].items()
        }
        with subprocess.Popen([NOMICBOT, "-C", folder, "run", "--quiet"], env=environment) as bot:
            try:
                measure(bot, account, sink)
            finally:
                bot.kill()


if __name__ == "__main__":
    main()
