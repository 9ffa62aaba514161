"""The site's processor time as a game grows: `python -m benchmarks.website [WEEKS...]`."""

import resource
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from nomicbot.service.running.website import site_in, write_site
from tests.club import Club

PLAYERS = [f"Player{letter}" for letter in "ABCDEFGHIJ"]


def play_a_week(club: Club, week: int) -> None:
    """Five proposals, on which everyone votes. They fail, so the ruleset keeps its size."""
    for author in PLAYERS[:5]:
        club.put_to_vote(f"Rule 21 is read aloud {week} times.", author, against=PLAYERS[5:], by=author)
    club.wait(days=7)


def seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def measure(club: Club, path: Path) -> str:
    settings = club.settings
    site = site_in(path, settings)
    whole = seconds(lambda: write_site(site, settings, whole=True))
    files, number, votes = site.folder.written, club.put_to_vote("Hats.", by=PLAYERS[0]), []
    restart = seconds(lambda: write_site(site_in(path, settings), settings, whole=False))
    write_site(site, settings, whole=False)
    for name in PLAYERS[:5]:
        club.post(name, f"I vote AGAINST proposal {number}.")
        votes.append(seconds(lambda: write_site(site, settings, whole=False)))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    return (
        f"{files:,} files: whole {whole:.1f} s, after a restart {restart:.2f} s, "
        f"after a vote {statistics.median(votes) * 1000:.0f} ms ({site.folder.written} files), peak {peak} MB"
    )


def main(sizes: list[int]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        club = Club(Path(scratch) / "game")
        club.join(*PLAYERS)
        club.change('Amend rule 15 by replacing "100" with "100000".')
        for week in range(1, max(sizes) + 1):
            play_a_week(club, week)
            if week in sizes:
                print(f"{week} weeks, {measure(club, Path(scratch) / str(week))}", flush=True)
        club.close()


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [4, 52])
