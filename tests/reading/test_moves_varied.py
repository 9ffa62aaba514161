"""A move that a clause defines, in other words than the clause's."""

import pytest

from nomicbot.reading.engine.notation import filled_in, usage
from nomicbot.reading.moves.in_game.letters import read_in_game
from nomicbot.reading.moves.in_game.names import Naming
from nomicbot.reading.moves.phrasebook import Phrase
from tests.reading.move_helper import lines_of

PATTERNS = {
    "pay": "I (pay|give) <amount:number> <unit:word> to <payee:player>",
    "offer": "I offer <to:player> <n:number> <unit:word> for <m:number> <price:word>",
    "accept": "I accept <who:player>'s offer",
    "buy": "I buy <amount:number> hats",
    "shop": "I buy <amount:number> apples",
    "stroke": "I stroke the cat",
    "name": "I name <thing:words>",
    "flip": r"I flip \(<down:number> , <across:number>\)",
    "rest": "I rest",
}
PHRASES = tuple(Phrase(*item, lore=frozenset({"coin", "point"})) for item in PATTERNS.items())
PLAYERS = ["Ann", "Bob", "James", "Mary Lee"]


class Names:
    def players(self):
        return PLAYERS

    def player_named(self, words):
        return words.title() if words.title() in PLAYERS else None

    def has_kind(self, kind):
        return kind == "player"

    def example(self, pattern, writer):
        return usage(pattern)

    def naming(self, kind, words):
        return Naming.ONE if self.player_named(words) else Naming.NOTHING


def meaning(text):
    """A move with "~" is made loosely, and one with "?" is only asked about."""

    def shown(move):
        return filled_in(PATTERNS[move.name], move.slots) if move.kind == "phrase" else move.kind

    attempt = read_in_game(lines_of(text), "", (), PHRASES, Names(), sender="Ann")
    made = [shown(move) + "~" * move.loose for move in attempt.moves]
    asked = [
        f"{' + '.join(map(shown, item.guess))}?" if item.guess else "unclear" for item in attempt.unclear
    ]
    return "; ".join(made + asked)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("I pay Bob 4 coins", "I pay 4 coins to Bob"),
        ("I hereby give Mary Lee a coin, thanks!", "I pay 1 coin to Mary Lee"),
        ("I pay Bob two more coins because he asked 3 times.", "I pay 2 coins to Bob"),
        ("I pay 4 coins to Bob for the pizza.", "I pay 4 coins to Bob~"),
        ("Hi all,\n\nI'm paying Bob 4 coins, as promised.\n\nAnn", "I pay 4 coins to Bob~"),
        ("I'd like to buy a hat please", "I buy 1 hat~"),
        ("pay bob 4 coins", "I pay 4 coins to bob~"),
        ("Buying three hats :)", "I buy 3 hats~"),
        ("I'll buy one hat", "I buy 1 hat~"),
        ("Ann strokes the cat.", "I stroke the cat~"),
        ("I am resting.", "I rest~"),
        ("I'm flipping (1, 2)", "I flip (1, 2)~"),
        ("I offer 3 coins to Bob for a point.", "I offer Bob 3 coins for 1 point"),
        ("I offer 3 coins for 2 points to Bob.", "I offer Bob 3 coins for 2 points"),
        ("I accept Bob’s offer.", "I accept Bob's offer"),
        ("I accept James' offer.", "I accept James's offer"),
        ("I gladly accept the offer from Mary Lee", "I accept Mary Lee's offer"),
        ("I pay Bob a coin and buy 2 hats.", "I pay 1 coin to Bob; I buy 2 hats"),
        ("I buy a hat and vote FOR 3.", "I buy 1 hat; vote"),
        ("I buy a hat and two apples", "I buy 1 hat~; I buy 2 apples~"),
        ("I'll buy a hat, 2 apples, and a hat.", "I buy 1 hat~; I buy 2 apples~; I buy 1 hat~"),
        ("I pay Bob a coin and James 2 coins.", "I pay 1 coin to Bob~; I pay 2 coins to James~"),
        ("I buy a hat and 2 apples and vote FOR 3.", "I buy 1 hat~; I buy 2 apples~; vote"),
        ("I buy 2 hats, 3 hats.", "I buy 2 hats + I buy 3 hats?"),
        ("I bought a hat and an apple.", "I buy 1 hat + I buy 1 apple?"),
        ("I buy a hat, a pear and an apple.", "I buy 1 hat?"),
        ("I'm naming Fred, as promised.", "I name Fred, as promised?"),
        ("I buy a hat and an apple if Bob does.", "unclear"),
        ("I paid Bob 4 coins.", "I pay 4 coins to Bob?"),
        ("I send Bob 4 coins.", "I pay 4 coins to Bob?"),
        ("I pay Bob 4 coins for 2 points.", "I pay 4 coins to Bob?"),
        ("I pay Bob 4 coins and James 2.", "I pay 4 coins to Bob?"),
        ("> What should I do?\nBuy a hat!", "I buy 1 hat?"),
        ("Hi James, pay Bob 4 coins", "I pay 4 coins to Bob?"),
        ("I pay Bob 4 coins if he votes.", "unclear"),
        ("I pay Bob 4 coins tomorrow.", "unclear"),
        ("I pay Bbo 4 coins.", "unclear"),
        ("I'll pay Bob 4 coins if he votes.", ""),
        ("I'll give Bob a call.", ""),
        ("I paid Bob 4 coins last week.", ""),
        ("Paying Bob 4 coins is silly.", ""),
        ("I buy the hat.", "I buy 1 hat"),
        ("Can I buy a hat?", ""),
        ("I won't buy a hat.", ""),
        ("Bob strokes the cat.", ""),
        ("Naming things is hard.", ""),
        ('Bob wrote "I pay James 4 coins".', ""),
    ],
)
def test_a_rules_move_is_read_in_its_natural_variations(text, meant):
    assert meaning(text) == meant


@pytest.mark.parametrize(
    ("text", "unread"),
    [("I buy a hat and an apple and a pear.", "a pear"), ("I pay Bob 4 coins and James 2.", "James 2")],
)
def test_a_question_names_the_object_that_it_leaves_out(text, unread):
    attempt = read_in_game(lines_of(text), "", (), PHRASES, Names(), sender="Ann")
    assert not attempt.moves and f'leaves out "{unread}"' in attempt.unclear[0].why


def test_a_possessive_slot_is_shown_as_one():
    assert usage(PATTERNS["accept"]) == '"I accept Bob\'s offer"'
