"""Stores a short game in the newest format: `python -m tests.store.stored_game`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from nomicbot.store.backup import write_archive
from nomicbot.store.formats import newest_format
from tests.club import HATS, TRIO, Club

STORED = Path(__file__).parent / "formats"


def play_until_a_vote_is_open(club):
    """Proposal 3 then lacks only the confirmation of Bob's private vote."""
    club.join(*TRIO)
    ready_made = ("currency", "grid", "suggestions", "quorum")
    club.change("\n".join(f'Enact the ready-made rule "{name}".' for name in ready_made))
    club.adopt('Amend rule 21 by replacing "third" with "fifth".')
    club.post("Alice", "I call for judgement: { Rule 21 is too slow. }\nDefendant: Bob")
    club.post("Carol", "It is merely slow.\n\nI judge FALSE.")
    club.tell("Dave", "I suggest the following modification to the Mapping: D(7,7) = 1")
    club.order("APPLY 1")
    club.order("AWARD 2/3 points TO Alice BECAUSE she tried")
    club.post("Alice", f"I withdraw proposal {club.propose(HATS)}.")
    club.wait(days=3)
    club.put_to_vote(HATS)
    club.post("Carol", "I vote AGAINST proposal 3.")
    club.tell("Alice", "I vote FOR proposal 3.")
    club.tell("Bob", "I vote FOR proposal 3.", vouched=False)


if __name__ == "__main__":
    archive = STORED / f"{newest_format()}.zip"
    if archive.exists():
        raise SystemExit(f"{archive} is there already, and a stored game must stay as it was written.")
    with TemporaryDirectory() as folder:
        club = Club(Path(folder))
        play_until_a_vote_is_open(club)
        write_archive(club.store.database, archive, None)
        club.close()
