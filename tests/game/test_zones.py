from datetime import UTC, datetime

import pytest

from tests.club import HATS, TRIO


def move_to(club, zone):
    club.change(f'Amend rule 12 by replacing "UTC" with "{zone}".')


def paydays(club):
    return sum("[Dice]" in sent.subject for sent in club.mail)


@pytest.mark.parametrize(
    ("called", "closes"),
    [("2024-10-25T00:30+02:00", "2024-10-28T23:00:00Z"), ("2024-03-29T23:30+01:00", "2024-04-01T22:00:00Z")],
)
def test_the_third_day_is_counted_on_the_calendar(found, called, closes):
    now = datetime.fromisoformat(called).astimezone(UTC)
    club = found(start=now.replace(day=now.day - 2))
    club.join(*TRIO)
    move_to(club, "Europe/Berlin")
    club.now = now
    club.put_to_vote(HATS)
    assert club.proposal(1)["closes"] == closes


def test_days_keep_the_time_of_day_and_hours_do_not(found):
    club = found(start=datetime(2024, 3, 29, tzinfo=UTC))
    move_to(club, "Europe/Berlin")
    for span, hours in ("2 days", 47), ("1 day plus 1 day", 47), ("48 hours", 48), ("2 times 24 hours", 48):
        club.order(f'RUN {{ award ((now plus ({span})) minus now) divided by 1 hour points to "{span}". }}')
        assert club.scores()[span] == hours


@pytest.mark.parametrize(
    ("zone", "hours"), [("Asia/Tokyo", 130), ("America/New_York", 137), ("Europe/Berlin", 0)]
)
def test_a_change_of_zone_near_a_payday_neither_skips_nor_repeats_it(club, zone, hours):
    club.wait(hours=hours)  # The first payday is 135 hours away.
    move_to(club, zone)
    club.wait(hours=200 - hours)
    assert paydays(club) == 1
    club.wait(weeks=1)
    assert paydays(club) == 2


def test_an_unknown_zone_is_named_to_voters_and_officers_until_it_is_mended(club):
    text, fault = 'Amend rule 12 by replacing "UTC" with "Berlin time".', 'Did you mean "Europe/Berlin"?'
    refusal = club.order(f"CHANGE {{ {text} }}")
    assert "NOT RECORDED" in refusal and fault in refusal and not club.queue()
    club.adopt(text)
    assert fault in club.last("[Ballot]") and fault in club.queue()[0]
    club.change('Amend rule 12 by replacing "Berlin time" with "Europe/Berlin".')
    assert not club.queue()


def test_officers_can_give_a_time_as_the_bots_mail_does(found):
    club = found(start=datetime(2024, 10, 21, tzinfo=UTC))
    club.join(*TRIO)
    move_to(club, "Europe/Berlin")
    club.put_to_vote(HATS)
    for words, closes in {
        "Sunday 27 October 2024, 02:30 CEST": "10-27T00:30",
        "Sunday 27 October 2024, 02:30 CET": "10-27T01:30",
        "2024-10-28 14:00 CET": "10-28T13:00",
        "2024-10-28 14:00": "10-28T14:00",
        "2024-10-28 15:00 UTC": "10-28T15:00",
        "2024-10-28T17:00+01:00": "10-28T16:00",
        "29 October 18:00": "10-29T17:00",
        "30 October 18:00 UTC": "10-30T18:00",
        "Friday at 9:30": "10-25T07:30",
    }.items():
        receipt = club.order(f"REOPEN PROPOSAL 1 UNTIL {words}")
        assert club.proposal(1)["closes"] == f"2024-{closes}:00Z", receipt
    assert "now runs until Friday 25 October 2024, 09:30 CEST. Votes already cast stand." in receipt
    assert "shows CET, and not CEST" in club.order("REOPEN PROPOSAL 1 UNTIL 2 November 10:00 CEST")
    club.wait(days=1)
    assert "as made on Tuesday 22 October 2024, 14:00 CEST" in club.order(
        "RECORD FOR Bob AT 22 October 2024, 14:00 { I vote FOR proposal 1. }"
    )
    assert '"about noon" is not a time' in club.order("RECORD FOR Carol AT about noon { I vote FOR 1. }")


def test_notices_go_by_the_games_clock(club):
    move_to(club, "Asia/Tokyo")
    club.put_to_vote(HATS)
    club.order("PAUSE")
    receipt = club.order("RESUME")
    assert "January 2024, 00:00 JST" in receipt and "UTC" not in receipt
