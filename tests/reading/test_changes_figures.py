"""A figure that is changed without its rule's number."""

import pytest

from nomicbot.packs import load_pack, pack_folder
from nomicbot.reading.changes import Enact, Gain, ListedRules, RuleText, read_changes, word_diff

RULES = ListedRules(
    RuleText(rule.number, rule.number, rule.text, rule.title)
    for rule in load_pack(pack_folder("rathlev")).rules
)


@pytest.mark.parametrize(
    ("text", "rule", "old", "new"),
    [
        ("first to 60 wins instead of 100", 15, "100", "60"),
        ("Lower the target to 50 from 100, because games drag.", 15, "100", "50"),
        ("instead of 100 points you need 60 to win", 15, "100", "60"),
        ("make votes last 5 days not 3", 21, "third", "fifth"),
        ("Voting period: 3 days -> 2 days", 21, "third", "second"),
        ("judges get two weeks instead of a week", 28, "one week", "two weeks"),
        ("Judges get 3 days rather than one week.", 28, "one week", "3 days"),
        ("Fundamental rules need three quarters instead of two thirds", 8, "two thirds", "three quarters"),
        ("roll up to 10 instead of 6 on Mondays", 25, "six", "10"),
    ],
)
def test_the_one_rule_that_holds_the_figure_is_changed(text, rule, old, new):
    [step] = read_changes(text, RULES).steps
    assert (step.rule, word_diff(step.before, step.text, context=0).strip(". ")) == (
        rule,
        f"[-{old}-] {{+{new}+}}",
    )


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("make it 2 not 1", "rule 5, rule 9"),
        ("Bob wins at 60 instead of 100", "rule 15"),
        ("Players gain 2 points, not 6", "rule 25"),
        ("Votes last a week instead of 3 days", "third day"),
    ],
)
def test_a_doubt_about_the_place_is_put_to_the_author(text, named):
    assert named in read_changes(text, RULES).unclear[0].why


@pytest.mark.parametrize(
    "text",
    [
        "On Fridays, votes last 5 days instead of 3.",
        "A player who votes late gains 2 points instead of 6.",
        "Every player gains from one to six points on Tuesday.",
        "The last player to 60 wins instead of 100",
        "You get 2 points not 100",
        "Hats cost 7 coins, not 44.",
        "Bob gets 15 points for each vote.",
    ],
)
def test_an_exception_or_a_range_is_a_new_rule(text):
    assert read_changes(text, RULES).steps == (Enact(text),)


def test_a_gift_may_give_its_reason():
    assert read_changes("Bob gets 15 points for being nice", RULES).steps == (Gain("Bob", "15", "points"),)


@pytest.mark.parametrize(
    "text",
    [
        "Add a new rule called Hats and give it the following text:\n\nBow.",
        'Create a new rule named "Hats". Give it this text: "Bow."',
        "Add a rule called Hats saying that bow.",
        'Make a rule called "Hats" that says: Bow.',
        'Create a rule "Hats". It reads: Bow.',
        'Enact a new rule: "Bow." Call it "Hats".',
    ],
)
def test_a_title_and_a_text_come_in_any_order(text):
    assert read_changes(text, RULES).steps == (Enact("Bow.", "Hats"),)
