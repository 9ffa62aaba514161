"""How doubt about the clock is settled. test_machine.py shows it in a game."""

from datetime import timedelta

import pytest

from nomicbot.service.running.timekeeper import Timekeeper
from tests.faults.rig import MONDAY

MINUTE, HOUR, DAY, YEAR = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1), timedelta(days=365)


class Machine:
    def __init__(self):
        self.true, self.error, self.uncounted = MONDAY, timedelta(), timedelta()
        self.notes = [None]
        self.restart()

    def restart(self):
        self.time = Timekeeper(
            lambda: self.true + self.error, lambda: (self.true - self.uncounted).timestamp()
        )
        self.time.recall(self.notes[-1], MONDAY)
        self.time.note(self.notes.append)

    def after(self, span):
        """The game's time, and whether deadlines are settled by it."""
        self.true += span
        self.time.note(self.notes.append)
        return self.time.now(), self.time.sure

    def freeze(self, span):
        """As when a virtual machine is paused: the clock is right afterwards, and the uptime is not."""
        self.true += span
        self.uncounted += span


@pytest.fixture
def machine():
    return Machine()


def test_a_brief_leap_leaves_no_trace_and_a_small_step_is_believed(machine):
    machine.error = YEAR
    assert machine.after(MINUTE) == (MONDAY + MINUTE, False)
    machine.error = MINUTE
    assert machine.after(MINUTE) == (MONDAY + 3 * MINUTE, True)
    assert machine.time.complaint() is None


def test_a_true_leap_is_believed_after_an_hour_or_as_soon_as_new_mail_confirms_it(machine):
    machine.freeze(3 * DAY)
    assert machine.after(MINUTE) == (MONDAY + MINUTE, False)
    assert machine.after(HOUR) == (machine.true, True)
    machine.freeze(3 * DAY)
    machine.time.witness(machine.true - 3 * DAY)  # It came before the pause, and shows nothing.
    assert not machine.time.sure
    machine.time.witness(machine.true - DAY)
    assert machine.after(MINUTE) == (machine.true, True)


def test_the_game_stands_still_while_a_clock_that_was_fast_catches_up(machine):
    machine.error = -3 * HOUR
    machine.after(timedelta())
    counted, _ = machine.after(59 * MINUTE)
    assert machine.after(HOUR) == (counted, True)
    assert "behind the game" in machine.time.complaint()
    assert machine.after(3 * HOUR) == (machine.true - 3 * HOUR, True)
    assert machine.time.complaint() is None


def test_weeks_between_two_runs_are_an_outage_but_years_are_doubted_even_from_cron(machine):
    machine.true += 21 * DAY
    machine.restart()
    assert machine.after(MINUTE) == (machine.true, True)
    machine.true += 3 * YEAR
    sure = []
    for _ in range(4):
        machine.restart()
        sure.append(machine.after(timedelta())[1])
        machine.true += 25 * MINUTE
    assert sure == [False, False, False, True]


def test_a_machine_that_boots_with_a_wild_date_goes_by_the_mail_that_waits(machine):
    machine.true, machine.error = MONDAY + 2 * DAY, 10 * YEAR
    machine.restart()
    machine.time.witness(machine.true)
    machine.true += 10 * MINUTE
    machine.time.witness(machine.true)
    assert machine.after(DAY) == (machine.true, True)
    assert "the mail server's has not" in machine.time.complaint()
