"""Answers to the digest in any usual wording."""

import pytest

from tests.scribe.desk import digest, statuses, suggest
from tests.scribe.test_sittings import answer_inline


@pytest.fixture
def sent(game):
    for by, text in (("Ada", "Hats are worn."), ("Bo", "Boots are worn."), ("Cy", "Capes are worn.")):
        suggest(game, text, by)
    sent = digest(game)
    suggest(game, "This came after the digest.")
    return sent


def fates(game):
    return "".join(status[0] for status in statuses(game))


@pytest.mark.parametrize(
    ("text", "after"),
    [
        ("Apply 1 and 2, decline the rest", "aadp"),
        ("Hi,\n\n1. yes\n2. no, too muddy\n3. yes\n\nCheers,\nSam", "adap"),
        ("Yes to the first and last. Bin Bo's.", "adap"),
        ("All fine except 2, thanks!", "apap"),
        ("Apply 1-3 but not 2", "apap"),
        ("Please accept all but the second", "apap"),
        ("DECLINE 3 BECAUSE it is cold\n\nThe others are fine by me.", "aadp"),
        ("Apply 1 if Ada agrees. Decline the rest.", "pppp"),
    ],
)
def test_a_reply_decides_what_the_digest_showed(game, sent, text, after):
    assert game.reply("Scribe", sent, text)
    assert fates(game) == after


def test_a_doubt_about_one_order_asks_about_the_whole_sitting(game, sent):
    asked = game.reply("Scribe", sent, "APPLY 1\nReject the boots one.")
    assert "APPLY 1 DECLINE 2" in asked and fates(game) == "pppp"
    game.reply("Scribe", asked, "Yes")
    assert fates(game) == "adpp"
    assert "APPLY 3; APPLY 4" in game.tell("Scribe", "Apply them all") and fates(game) == "adpp"


def test_a_word_under_a_suggestion_decides_it_and_a_remark_is_named(game, sent):
    receipt = answer_inline(game, sent, {1: "Yes", 2: "nope", 3: "What a curious idea."})
    assert fates(game) == "adpp" and '"What a curious idea."' in receipt


def test_a_plain_order_for_a_settled_suggestion_is_told_so(game, sent):
    game.reply("Scribe", sent, "second one's fine")
    receipt = game.reply("Scribe", sent, "Apply 1 and 2, decline the rest")
    assert "already" in receipt and fates(game) == "papp"


def test_a_suggestion_that_runs_on_from_its_verb_can_be_carried_out(game):
    for text, effect in ("we repeal rule 9.", "is repealed"), ("turning on cell (3,4)", "(3,4) becomes 1"):
        assert effect in game.reply("Ada", game.tell("Ada", f"I suggest {text}"), "yes")
