"""Imported by the fork server, so that each bot starts with its modules loaded and its grammars built."""

import tempfile
from pathlib import Path

import nomicbot.cli
import nomicbot.service.running.runner  # noqa: F401
from tests.club import HATS, Club

with tempfile.TemporaryDirectory() as folder:
    club = Club(Path(folder) / "game")
    club.join("Alice")
    club.put_to_vote(HATS, "Alice")
    club.wait(weeks=1)
    club.store.close()
