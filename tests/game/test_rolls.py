"""Dice and picks on request."""

from nomicbot.game.core.records.game import Draw
from tests.club import LIST, TRIO


def draws(game):
    return game.store.state[Draw].all()


def faces(low, high):
    return tuple(map(str, range(low, high + 1)))


def test_each_wording_draws_from_the_right_things(club):
    for written, candidates in {
        "roll 2d6": [faces(1, 6)] * 2,
        "For my raid on Carol, I roll a d20.": [faces(1, 20)],
        "Rolling two eight-sided dice to see who cooks": [faces(1, 8)] * 2,
        "I flip a coin.": [("heads", "tails")],
        "I pick a random number between 5 and 9.": [faces(5, 9)],
        "I pick at random from tea, hot milk or coffee for my breakfast.": [("coffee", "hot milk", "tea")],
        "Please pick a random player.": [TRIO],
    }.items():
        before = len(draws(club))
        club.post("Bob", written)
        assert [draw.candidates for draw in draws(club)[before:]] == candidates, written


def test_the_purpose_is_fixed_in_the_draw_and_a_private_roll_is_published(club):
    club.tell("Bob", "I roll 2d6+3 for my raid.")
    first, second = draws(club)
    assert first.purpose == "Bob: I roll 2d6+3 for my raid"
    total = int(first.outcome) + int(second.outcome) + 3
    assert f"The result is {total} (" in club.sent_to(LIST)[-1]


def test_talk_and_impossible_dice_draw_nothing(club):
    for talk in ("I rolled 2d6 yesterday.", "Should I roll a die?", "I roll a die every morning."):
        assert club.post("Bob", talk) is None
    assert "from 1 to 20 dice" in club.post("Bob", "I roll 500d6.")
    assert "from 2 to 1000 sides" in club.post("Bob", "I roll 1d0.")
    assert not draws(club)
