from fractions import Fraction

import pytest

from nomicbot.english.numbers import in_words, read_number, read_ordinal, read_roman, read_whole, roman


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
