"""The bot's own machine fails it: its disk, its clock, its power, its operator."""

import resource
from datetime import timedelta
from random import Random

import pytest

from nomicbot.game.core.records.rules import ruleset
from nomicbot.game.proposals.records import Proposal
from nomicbot.service.running.runner import CLOCK
from tests.faults.rig import WEEK

ALICE = "alice@example.org"
DAY = timedelta(days=1)


@pytest.fixture
def voting(rig):
    """The bot runs, and Alice has voted for proposal 1, which closes on Saturday."""
    rig.join()
    rig.propose()
    rig.vote("Alice")
    rig.start()
    rig.rest()
    return rig


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit another process's files")
@pytest.mark.parametrize("new_url", ["sqlite"], indirect=True)  # The limit would not reach a server's files.
def test_with_no_room_on_the_disk_nothing_is_lost_and_the_administrator_is_told(impatience, voting):
    rig, random = voting, Random(1)
    usual = resource.prlimit(rig.bot.pid, resource.RLIMIT_FSIZE)
    # Room runs out part of the way through a commit.
    limit = (rig.folder / "game.db-wal").stat().st_size + random.randrange(100_000)
    resource.prlimit(rig.bot.pid, resource.RLIMIT_FSIZE, (limit, usual[1]))
    rig.vote("Bob")
    rig.play_a_round()
    rig.clocks.skip(WEEK)
    rig.until(lambda: rig.mail("admin@example.org", "cannot keep its record"), "word to the administrator")
    rig.shows("game.db")
    assert (rig.work_left(), rig.command("verify")[0]) == ("reading", 0)
    resource.prlimit(rig.bot.pid, resource.RLIMIT_FSIZE, usual)
    rig.rest()
    resource.prlimit(rig.bot.pid, resource.RLIMIT_FSIZE, (0, usual[1]))  # Not even for the heartbeat.
    rig.call_for_judgement()
    rig.until(lambda: "health.json" in rig.bot.log, "a failed heartbeat")
    resource.prlimit(rig.bot.pid, resource.RLIMIT_FSIZE, usual)
    rig.check()


def test_a_clock_that_leaps_years_ahead_closes_no_vote_and_rolls_no_dice(impatience, voting):
    rig = voting
    rig.clocks.put_wrong(3650 * DAY)
    rig.told("It has leapt forward")
    rig.shows(CLOCK)
    rig.clocks.skip(timedelta(minutes=30))
    assert "is recorded" in rig.receipt(rig.vote("Bob"))
    rig.shows("the mail server's has not")
    rig.rest()
    assert rig.bot.end() == 0
    rig.clocks.skip(DAY)
    rig.start()  # The doubt outlives a restart, and the game goes on by the true time.
    rig.vote("Carol", "AGAINST")
    rig.rest()
    rig.clocks.skip(WEEK)
    rig.rest()
    rig.clocks.put_wrong(timedelta())
    rig.recovers()
    rig.check()


def test_a_clock_that_is_set_back_refuses_no_timely_vote_and_takes_no_late_one(voting):
    rig = voting
    rig.clocks.put_wrong(-30 * DAY)
    rig.vote("Bob")
    rig.rest()
    assert rig.bot.end() == 0
    rig.clocks.skip(4 * DAY)
    rig.start()
    late = rig.vote("Carol", "AGAINST", counts=False)
    assert "closed on" in rig.receipt(late)
    rig.rest()
    rig.clocks.put_wrong(timedelta())
    rig.until(lambda: "leapt forward" in rig.bot.log, "the new time to be seen")
    rig.clocks.skip(WEEK)
    rig.check()


def test_after_three_weeks_down_timely_votes_count_and_each_week_is_done_once(voting):
    rig = voting
    assert rig.bot.end() == 0
    rig.clocks.skip(3 * DAY)
    rig.vote("Bob")
    rig.clocks.skip(DAY)
    late = rig.vote("Carol", "AGAINST", counts=False)
    rig.clocks.skip(WEEK)
    too_soon = rig.post("Carol", "RULE 30")  # Which proposal 1 is yet to enact.
    rig.propose()
    rig.clocks.skip(10 * DAY)
    back = rig.clocks.now()
    rig.start()
    rig.rest()
    rig.clocks.skip(timedelta(hours=1))
    rig.told("The ballot on proposal 2 went out late")
    rig.check()
    assert "closed on" in rig.receipt(late)
    assert "Hat 1" not in rig.receipt(too_soon)
    with rig.store() as store:
        assert "Hat 1" in ruleset(store.state)[-1].text
        changes = [fact.time for _, _, fact in store.facts(kinds=["RuleChanged"])]
        assert store.state[Proposal].need(1).closes < back <= changes[-1]
    published = [str(m["Subject"]).split()[0] for m in rig.sink.to(ALICE)]
    weekly = [kind for kind in published if kind in ("[Result]", "[Dice]", "[Report]")]
    week = ["[Report]"]
    assert weekly == ["[Result]", *week, *week, "[Result]", *week]


def test_a_second_bot_on_the_same_game_is_turned_away_and_disturbs_nothing(voting):
    rig, first = voting, voting.bot
    rig.start()
    rig.vote("Bob")
    assert rig.bot.wait() == 1
    assert len(rig.bot.log.splitlines()) == 1 and str(rig.folder) in rig.bot.log
    rig.bot = first
    assert rig.command("health")[0] == 0
    rig.clocks.skip(WEEK)
    rig.check()
