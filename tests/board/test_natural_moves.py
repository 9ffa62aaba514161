"""Moves as people write them, and talk that only looks like them."""

import pytest

from tests.board.table import at, put, tokens
from tests.club import TRIO


@pytest.fixture
def game(found):
    club = found("mornington")
    club.join(*TRIO)
    return club


def test_a_sentence_moves_a_piece_under_the_same_rules(game):
    assert "You travel" in game.post("Alice", "I move to Waterloo.")
    assert "(Rule 1006)" in game.post("Alice", "I move to Bank")
    assert "only on an official list" in game.tell("Bob", "I move to Pimlico.")
    game.post("Bob", "Hi all,\n\nI move to Brixton [Accelerating]\n\nBob")
    game.post("Carol", "I hereby move my piece to St. James's Park on the District line.")
    assert [at(game, name) for name in TRIO] == ["Waterloo", "Brixton", "St. James's Park"]
    assert tokens(game, "Bob", "blue") == 0
    assert 'no place called "Narnia"' in game.post("Bob", "I move to Narnia.")


def test_other_ways_of_going_somewhere_are_queried_and_move_nothing(game):
    for text in (
        "Carol - Westminster",
        "Carol -> Waterloo",
        "Carol to Green Park via Pimlico",
        "Carol → Pimlico [Braking]",
        "Carol - Pass",
        "Carol: Oval I think",
        "Carol -> Pimlico. Your turn, Bob!",
        "Carol: going to Pimlico",
    ):
        receipt = game.post("Carol", text)
        assert receipt and "NOT UNDERSTOOD" in receipt and " : Bank" in receipt, text
    assert at(game, "Carol") is None


def test_a_variation_of_the_sentence_moves_a_piece_or_asks_first(game):
    assert "reply NO" in game.post("Alice", "I'm moving to Oval!")
    assert "I move to Pimlico." in game.post("Bob", "I move to Pimlico, or maybe not")
    asked = game.post("Carol", "I go to Westminster.")
    assert [at(game, name) for name in TRIO] == ["Oval", None, None]
    game.reply("Carol", asked, "Yes")
    assert at(game, "Carol") == "Westminster"


def test_words_that_are_nothing_like_a_station_are_talk(game):
    put(game, "Alice", "Pimlico")
    for sender, text in (
        ("Alice", "Alice: thanks!"),
        ("Alice", "Alice: Brilliant"),
        ("Alice", "Alice: see you all next week, with luck"),
        ("Bob", "Alice: thanks!"),
        ("Bob", "Alice - Westminster"),
        ("Alice", "Alice - sorry for the delay"),
        ("Alice", "I move to amend."),
        ("Alice", "Alice, London"),
        ("Alice", "I move to strike the second sentence."),
        ("Alice", "I go to the bank on Fridays."),
        ("Alice", "If I move to Victoria, Bob wins."),
        ("Alice", "Should I move to Victoria?"),
        ("Alice", "I withdraw my suggestion."),
    ):
        assert game.post(sender, text) is None, text
    assert "Did you mean Bank" in game.post("Alice", "Alice: Bnak")
    assert 'no place called "Narnia"' in game.post("Alice", "Alice: Narnia [Braking]")
    assert at(game, "Alice") == "Pimlico"


def test_a_move_without_its_name_is_offered_back(game):
    for talk in (
        "Good!",
        "Lol",
        "Nice one.",
        "Bank?",
        "I passed my exam.",
        "Bank holiday tomorrow",
        "Well",
        "Green",
    ):
        assert game.post("Alice", talk) is None, talk
    assert "Bob : pass" in game.post("Bob", "I pass")
    assert "5 Gold" in game.post("Carol", "Mornington Crescent!")
    asked = game.post("Alice", "Hi all,\n\nBaker Street!\n\nAlice")
    assert at(game, "Alice") is None
    assert "- Baker Street." in game.reply("Alice", asked, "yes")
