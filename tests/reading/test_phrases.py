# One example a line is easier to scan than wrapped ones.
# ruff: noqa: E501

import pytest

from nomicbot.game.referee import COMMANDS
from nomicbot.reading.engine.notation import check_pattern, slot_types, usage
from nomicbot.reading.engine.page import TokenPage
from nomicbot.reading.engine.patterns import Pattern
from nomicbot.reading.engine.slots import READERS
from nomicbot.reading.lines import Line
from nomicbot.reading.moves.phrasebook import Phrase, Phrasebook
from tests.reading.move_helper import read, summary

PATTERNS = {
    "help": "HELP",
    "rule": "RULE <rule:number>",
    "rules": "RULES [AS OF <time:time>]",
    "proposal": "PROPOSAL <number:number>",
    "apply": "APPLY [<numbers:numbers>] [<negated=NEGATED>] [AS <reading:block>] [WITH <extra:block>]",
    "record": "RECORD FOR <player:words> [AT <time:time>] <moves:block> [BECAUSE <reason:text>]",
    "award": "AWARD <amount:number> <currency:words> TO <holder:words> [BECAUSE <reason:text>]",
    "ready": "READY-MADE [<name:words>]",
    "add": "ADD PLAYER <name:words> [AT] <address:address>",
    "buy": "I purchase <amount:number> <colour:word> (token|tokens)",
    "swap": "I swap my <thing:word> now",
    "move": r"<who:player> : <station:place> [\[<action:words>\]]",
}
BOOK = Phrasebook(Phrase(*item) for item in PATTERNS.items())


@pytest.mark.parametrize(
    ("text", "name", "slots"),
    [
        ("Hello. Please, help.", "help", {}),
        ("RULE XIV", "rule", {"rule": "14"}),
        ("rule twenty-one please", "rule", {"rule": "21"}),
        ("RULES AS OF\n2024-01-06 10:00 +01:00", "rules", {"time": "2024-01-06 10:00 +01:00"}),
        ("APPLY", "apply", {}),
        ("APPLY 3-5 and 9 negated", "apply", {"numbers": "3,4,5,9", "negated": "NEGATED"}),
        ('APPLY 3 AS {\na {b}\n\nHELP\n} WITH "c"', "apply", {"numbers": "3", "reading": "a {b}\n\nHELP", "extra": "c"}),
        (
            "RECORD FOR D. Margaux AT 2024-01-06T10:00Z { I vote FOR 1. } BECAUSE it was\nlost.\n\nAnn",
            "record",
            {"player": "D. Margaux", "time": "2024-01-06T10:00Z", "moves": "I vote FOR 1.", "reason": "it was\nlost."},
        ),
        ("AWARD -1.5 gold coins TO G.", "award", {"amount": "-3/2", "currency": "gold coins", "holder": "G."}),
        ('AWARD two thirds hats TO "Up To Me".', "award", {"amount": "2/3", "currency": "hats", "holder": "Up To Me"}),
        ("READY MADE\nAlice", "ready", {}),
        ("ADD PLAYER Ann Lee <ann@example.org>", "add", {"name": "Ann Lee", "address": "ann@example.org"}),
        ("Then I hereby purchase one red token.", "buy", {"amount": "1", "colour": "red"}),
        ("Bob: Elephant & Castle.", "move", {"who": "Bob", "station": "Elephant & Castle"}),
        (
            "G. : King's Cross St. Pancras [Taking tea]",
            "move",
            {"who": "G.", "station": "King's Cross St. Pancras", "action": "Taking tea"},
        ),
    ],
)  # fmt: skip
def test_a_phrase_fills_its_slots(text, name, slots):
    attempt = read(text, BOOK)
    assert [(move.name, move.slots) for move in attempt.moves] == [(name, slots)]
    assert attempt.unclear == ()


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("AWARD 1 hat TO Ann. AWARD 2 hats TO Bob.\nI vote FOR 1.", "award; award; for 1"),
        ("12: FOR", "for 12"),
        ("Proposal 12. FOR", "for 12"),
        ("I CFJ: { A is b. }\nDefendant: Bob", "CFJ against Bob: A is b."),
        ("Help is on its way.", "nothing"),
        ("Thank you all for your\nhelp.", "nothing"),
        ("Should I purchase 3 red tokens?", "nothing"),
        ("If it rains, I purchase 3 red tokens.", "referred to an officer"),
        ("AWARD 1 hat TO Ann if she wins", "unclear"),
        ("APPLY 3\nAS { never closed", "unclear"),
        ("I swap my hat and boots", "unclear"),
        ("? HELP", "unclear"),
    ],
)
def test_phrases_and_the_built_in_grammar_keep_to_their_own(text, meaning):
    assert summary(text, BOOK) == meaning


def test_the_longest_match_wins_and_then_the_most_literal():
    book = Phrasebook([Phrase("any", "GO <to:words>"), Phrase("home", "GO HOME"), Phrase("go", "GO")])
    assert summary("GO HOME\nGO AWAY\nGO", book) == "home; any; go"


def test_a_near_miss_gets_the_usage():
    (unclear,) = read("AWARD lots", BOOK).unclear
    assert unclear.hint == 'For example: "AWARD 2 ... TO Bob"'


def test_a_phrase_knows_its_capitals_and_what_it_stands_under():
    first, second = read("> Suggestion 1\nAPPLY\n> Suggestion 2\napply", BOOK).moves
    assert (first.capitals, first.under) == (True, ("Suggestion 1",))
    assert (second.capitals, second.under) == (False, ("Suggestion 1", "Suggestion 2"))


@pytest.mark.parametrize(
    ("text", "subject", "meaning"),
    [("", "[game] help", "help"), ("", "Re: HELP", "nothing"), ("Hi.", "HELP", "nothing"), ("", "HELP me", "nothing")],
)  # fmt: skip
def test_the_subject_of_an_empty_letter_may_be_a_phrase(text, subject, meaning):
    assert summary(text, BOOK, subject) == meaning


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("<a:words> [GO]", "word or mark"),
        ("", "word or mark"),
        ("GO [HOME", "never closed"),
        ("GO HOME)", "closes nothing"),
        ("GO (A|)", "empty choice"),
        ("GO <a:words", "not a slot"),
        ("GO <a:word> <a:word>", "two slots"),
        ("GO " * 200, "longer"),
        ("GO " + "[" * 20 + "A" + "]" * 20, "deep"),
    ],
)
def test_a_bad_pattern_is_refused_with_its_cause(pattern, cause):
    assert cause in check_pattern(pattern)


def test_a_pattern_made_to_be_slow_does_not_stop_a_vote():
    pattern = " ".join(f"<s{n}:words>" for n in range(12)) + " a z"
    assert check_pattern(pattern) is None
    text = ("a " * 35 + "\n\n") * 30 + "I vote FOR 1. z"
    assert summary(text, Phrasebook([Phrase("slow", pattern)])) == "for 1"


def test_a_pattern_describes_itself():
    assert all(check_pattern(pattern) is None for pattern in PATTERNS.values())
    assert slot_types(PATTERNS["move"]) == {"who": "player", "station": "place", "action": "words"}
    assert usage(PATTERNS["apply"]) == '"APPLY" or "APPLY 2, 3 NEGATED AS { ... } WITH { ... }"'


@pytest.mark.parametrize("pattern", [known.pattern for known in COMMANDS.values() if "<" in known.pattern])
def test_a_commands_examples_fit_it(pattern):
    for example in usage(pattern).strip('"').split('" or "'):
        page = TokenPage([Line(example.replace("...", "so"))])
        assert Pattern(pattern, READERS).match(page, 0, lambda _, end, page=page: end == page.size), example
