"""A pause that ends by itself, and deadlines in words."""

from datetime import datetime

import pytest

from nomicbot.english.dates import time_ahead
from nomicbot.game.core.records.game import Game
from tests.club import HATS, LIST


@pytest.mark.parametrize(
    ("words", "time"),
    [
        ("Monday", "2024-01-08"),
        ("next tuesday", "2024-01-09"),
        ("tomorrow", "2024-01-03"),
        ("two weeks", "2024-01-16T09:00"),
        ("a day", "2024-01-03T09:00"),
        ("the 1st of May", "2024-05-01"),
        ("Jan 1", "2025-01-01"),
        ("3 March 2026", "2026-03-03"),
        ("30 February", None),
        ("0 days", None),
        ("2024-02-01", None),
    ],
)
def test_a_time_to_come(words, time):
    assert time_ahead(words, datetime(2024, 1, 2, 9)) == (time and datetime.fromisoformat(time))


def test_a_pause_ends_on_the_day_named_and_deadlines_move(club):
    club.put_to_vote(HATS, "Alice", "Bob")
    assert "from Monday 8 January 2024, 00:00 UTC" in club.order("pause until Monday")
    assert not club.wait(days=5)
    assert LIST in club.wait(days=1)[0].recipients
    assert (club.store.state[Game].need(1).status, club.proposal(1)["status"]) == ("playing", "voting")
    club.order("Please extend the vote on 1 till 20 January.")
    assert club.proposal(1)["closes"].startswith("2024-01-20")


def test_a_later_order_replaces_the_end_of_a_pause(club):
    assert "has passed" in club.order("PAUSE UNTIL 2023-01-01")
    assert "Tuesday 9 January" in club.order("Let's put the game on hold for a week")
    assert "until an officer ends it" in club.order("PAUSE")
    club.wait(days=8)
    assert "paused already" in club.order("PAUSE")
    assert "Thursday 11 January" in club.order("PAUSE UNTIL tomorrow BECAUSE we are nearly back")
    club.order("END THE GAME")
    club.wait(days=2)
    assert club.store.state[Game].need(1).status == "over"
