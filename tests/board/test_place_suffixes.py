import pytest

from nomicbot.board import UnknownName, read_map
from nomicbot.errors import Mistake

COAST = """
positions = { Mill = [0, 0], Quay = [1, 0] }
lines = [{ name = "Red", colour = "#cc0000", places = ["Mill", "Quay"] }]
"""


def test_a_map_says_which_words_may_follow_a_place():
    board = read_map('place_suffixes = ["Harbour"]' + COAST)
    assert board.find("quay harbour") == "Quay"
    with pytest.raises(UnknownName):
        board.find("Quay station")


def test_a_map_that_does_not_say_has_stations():
    assert read_map(COAST).find("Quay stn") == "Quay"


@pytest.mark.parametrize("suffixes", ['["bus stop"]', "[3]", '[""]'])
def test_a_suffix_that_is_not_one_word_is_refused(suffixes):
    with pytest.raises(Mistake, match="place_suffixes"):
        read_map(f"place_suffixes = {suffixes}{COAST}")
