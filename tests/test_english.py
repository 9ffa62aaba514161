from datetime import UTC, date, datetime
from fractions import Fraction

import pytest

from nomicbot.english.dates import month_and_day, read_date, read_time
from nomicbot.english.enclosures import Enclosures
from nomicbot.english.numbers import (
    in_words,
    ordinal_in_words,
    read_number,
    read_ordinal,
    read_place,
    read_roman,
    read_whole,
    roman,
)
from nomicbot.english.spelling import did_you_mean, nearest, one_slip_from
from nomicbot.errors import Mistake


def test_words_and_roman_numerals_read_back():
    for number in [*range(1, 1200), 3999]:
        assert read_whole(in_words(number)) == read_roman(roman(number)) == number


@pytest.mark.parametrize(
    ("text", "value"),
    [("two thirds", "2/3"), ("a half", "1/2"), ("60%", "3/5"), ("-1.5", "-3/2"), ("1,000", "1000")],
)
def test_numbers_are_exact(text, value):
    assert read_number(text) == Fraction(value)


@pytest.mark.parametrize("text", ["", "third", "twenty third", "1/0", "1,00", "hundred hundred", "IIII"])
def test_other_words_are_no_numbers(text):
    assert read_number(text) is None
    assert read_roman(text) is None


def test_ordinals():
    assert list(map(read_ordinal, ["third", "21st", "twenty-first", "fortieth", "north"])) == [
        3,
        21,
        21,
        40,
        None,
    ]


def test_places_count_from_either_end():
    places = ["third", "last", "penultimate", "next to last", "third-last", "month"]
    assert list(map(read_place, places)) == [3, -1, -2, -2, -3, None]


def test_ordinals_read_back():
    assert all(read_ordinal(ordinal_in_words(number)) == number for number in range(1, 300))


@pytest.mark.parametrize(
    "text", ["2024-02-01T17:30", "1st of Feb. 2024 at 5:30 p.m.", "Thurs, 1 February 2024 18:30 UTC+1"]
)
def test_a_time_may_be_written_in_many_ways(text):
    assert read_time(text) == datetime(2024, 2, 1, 17, 30, tzinfo=UTC)


@pytest.mark.parametrize("text", ["Feb 2024", "5 Feb", "Monday", "1 Feb 0024", "1 Feb 2024 18:00 19:00"])
def test_no_part_of_a_time_is_guessed_or_dropped(text):
    with pytest.raises(Mistake, match="is not a date"):
        read_time(text)


def test_prose_holds_only_plain_dates():
    assert read_date("first of February, 2024") == read_date("2024-02-01") == date(2024, 2, 1)
    assert read_date("29 February 2023") is read_date("25/02/2024") is None
    assert month_and_day("Feb 29th") == (2, 29)


def test_near_spellings():
    assert one_slip_from("vtoe", {"vote", "veto", "toe"}) == ("vote",)
    assert one_slip_from("vote", {"vote", "note"}) == ()
    assert nearest("agianst", ["for", "again", "against"], 0.6) == ["against", "again"]
    assert did_you_mean("alcie", ["Alice", "Bob"]) == ' Did you mean "Alice"?'


def test_quotations_nest_and_a_stray_mark_ends_with_its_braces():
    assert Enclosures('"say "hi" twice" now').closer(0) == 15
    assert Enclosures('{a "b} "c"').blocks == {0: 5, 7: 9}
