"""What a game's names add to the reading of a letter."""

import pytest

from nomicbot.reading.engine.notation import usage
from nomicbot.reading.moves import Attempt, Join, Leave
from nomicbot.reading.moves.in_game.letters import read_in_game
from nomicbot.reading.moves.in_game.names import Naming
from nomicbot.reading.moves.phrasebook import Phrase
from nomicbot.reading.moves.reader import read_moves
from nomicbot.reading.moves.scribe.decisions import as_orders, unread_orders
from tests.reading.move_helper import lines_of, summary

GO = Phrase("go", "<mover:player> : <goal:place>")


class Names:
    def players(self):
        return ["Ann", "Bob"]

    def player_named(self, words):
        return words if words in self.players() else None

    def has_kind(self, kind):
        return kind in ("player", "place")

    def example(self, pattern, writer):
        return usage(pattern)

    def naming(self, kind, words):
        return {"Bank": Naming.ONE, "Bnak": Naming.NEAR_THE_MAP}.get(words, Naming.OFF_THE_MAP)


@pytest.mark.parametrize(
    ("text", "moves", "queries"),
    [
        ("Ann: Bank", ["go"], 0),
        ("Ann: Bnak", ["go"], 0),
        ("Ann: thanks!", [], 0),
        ("Note: see below", [], 0),
        ("Ann moves to Bank", [], 1),
        ("Yes, confirmed.", ["confirm"], 0),
        ("YES indeed it was", [], 0),
    ],
)
def test_a_games_phrase_is_told_from_talk(text, moves, queries):
    attempt = read_in_game(lines_of(text), "", (), (GO,), Names(), sender="Ann")
    assert ([move.name for move in attempt.moves if move.kind == "phrase"], len(attempt.unclear)) == (
        moves,
        queries,
    )


def test_a_scribes_plain_decision_is_an_order_and_a_vague_one_is_queried():
    assert as_orders(lines_of("> heading\nOk, accepted."), lambda quoted: 3)[1].text == "APPLY"
    vague = lines_of("> heading\nwhy not")
    assert "APPLY 3" in unread_orders(vague, Attempt(), lambda quoted: 3, sitting=False)[0].hint
    assert unread_orders(vague, Attempt(), lambda quoted: None, sitting=False) == []


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("I join Blue Moon.", Join()),
        ("I register for the game of Blue Moon Nomic as Ann.", Join(name="Ann")),
        ("I leave Blue Moon.", Leave()),
        ("I deregister from blue moon nomic.", Leave()),
    ],
)
def test_a_name_stands_for_the_game_only_in_a_game_that_goes_by_it(text, move):
    assert read_moves(lines_of(text), game_names=["Blue Moon"]).moves == (move,)
    assert read_moves(lines_of(text), game_names=["Red Sun"]).moves == ()


def test_a_game_may_put_its_own_adjective_before_decision_and_consent():
    assert summary("I vote FOR the Suberian decision to adopt proposal 12.") == "for 12"
    assert summary("I deregister, with Suberian consent, Bob.") != "leave"
