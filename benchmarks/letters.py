"""The cost of decoding, composing and reading archives: python -m benchmarks.letters [MESSAGES]"""

import resource
import sys
import time
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy
from email.utils import format_datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from nomicbot.mail.archives import read_archives, write_mbox
from nomicbot.mail.compose import Outgoing, compose
from nomicbot.mail.decode import decode

START = datetime(2024, 1, 1, tzinfo=UTC)
QUOTE = "On Mon, 1 Jan 2024 at 09:00, Bob <bob@example.org> wrote:\n" + f"> {'Some old words. ' * 3}\n" * 50
HEAD = (
    "From: Alice <alice@example.org>\nTo: game@lists.example.org\nSubject: Re: Hats\nPrecedence: list\n"
    "List-Id: <game.lists.example.org>\nList-Post: <mailto:game@lists.example.org>\nMIME-Version: 1.0\n"
    f"DKIM-Signature: v=1; d=example.org;\n b={'A' * 344}\nContent-Type: text/plain; charset=utf-8\n"
)
# Short pieces that are costly when repeated up to the limits.
HOSTILE = {
    "text/plain": [
        *(
            "--\n",
            "-- \n",
            "{\n",
            "x\n\n",
            "From: a\n",
            "_",
            " ",
            "> ",
            "A> ",
            ">= 1\n\n",
            "Bob wrote:\n| x\n",
        ),
        *("On 1 Jan 2024 <" + "a " * 25 + "\n", "a" * 250 + "\n", "a-" * 140 + "\n", "A " * 140 + "<\n"),
        *("1 Jan 2024 " * 25 + "\n", "Begin forwarded message:\n> x\n" + "-" * 9 + "\n", "\u200d", "\xff"),
    ],
    "text/html": ["<p><b a=1>x", "<span>", "<span></p>", "<li><dd>", "<a", "&a", "<table></div>", "<q></h1>"],
}


def letter(number):
    when = START + timedelta(seconds=number)
    head = f"{HEAD}Date: {format_datetime(when)}\nMessage-ID: <{number}@example.org>\n"
    return when, f"{head}\nI vote FOR proposal {number}.\n\n{QUOTE}".encode()


def milliseconds(work, items):
    started = time.process_time()
    for item in items:
        work(item)
    return (time.process_time() - started) / len(items) * 1000


def standard_library(raw):
    mail = message_from_bytes(raw, policy=policy.default)
    return list(mail.values()), mail.get_content()


def main(count):
    letters = [letter(number)[1] for number in range(3000)]
    receipt = Outgoing(
        "bot@x.org", "Bot", "a@x.org", "Re: Hats", "Counted.\n" * 9, "<r@x>", START, ("<1@x>",)
    )
    print(f"decode            {milliseconds(decode, letters):.3f} ms")
    print(f"standard library  {milliseconds(standard_library, letters[:500]):.3f} ms")
    print(f"compose           {milliseconds(compose, [receipt] * 3000):.3f} ms")
    with TemporaryDirectory() as folder:
        path = Path(folder, "mbox")
        with path.open("wb") as stream:
            write_mbox(stream, map(letter, range(count)))
        each = milliseconds(lambda box: sum(1 for _ in read_archives([box])), [path]) / count
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"archive           {each:.3f} ms for each of {count:,}, peak {peak:.0f} MB")
    costs = []
    for kind, pieces in HOSTILE.items():
        for piece in pieces:
            times = min(1_900_000 // len(piece.encode()), 29_000 // (piece.count("\n") or 0.001))
            times = min(times, 39_000 // piece.count("<")) if kind == "text/html" and "<" in piece else times
            raw = f"Content-Type: {kind}\n\nx\n{piece * int(times)}x".encode()
            costs.append((round(milliseconds(decode, [raw])), piece[:20]))
    print("slowest hostile  ", ", ".join(f"{ms} ms {piece!r}" for ms, piece in sorted(costs)[:-7:-1]))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 300_000)
