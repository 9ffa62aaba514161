"""A figure that is changed in plain words."""

import pytest

from nomicbot.packs import load_pack, pack_folder
from nomicbot.reading.changes import Enact, Gain, ListedRules, RuleText, read_changes, word_diff
from tests.club import Club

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
        ("Amend rule 15 so that the first player to achieve 80 points wins, not 100.", 15, "100", "80"),
        ("From now on it takes 150 points to win", 15, "100", "150"),
        ("This round is dragging. In rule 15, cut the points needed to win to 60.", 15, "100", "60"),
        ("Make the winning score 30. 100 is too high.", 15, "100", "30"),
        ("Amend rule 21 so that voting lasts 5 days.", 21, "third", "fifth"),
        ("The voting period in rule 21 is extended from 3 days to 4 days.", 21, "third", "fourth"),
        ("The voting period is shortened to 36 hours", 21, "at the end of the third day", "36 hours"),
        ("Votes last a week instead of 3 days", 21, "at the end of the third day", "one week"),
        ("Rule 28 is amended so that the judge has two days.", 28, "one week", "two days"),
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
        ("Votes last a month instead of 3 days", "third day"),
        ("Shorten the voting period to 96 hours.", "does not fit"),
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
        "First to 50 points wins.",
        "From now on it takes 5 hats to win.",
        "From now on it takes 50 points to win on Fridays.",
    ],
)
def test_an_exception_or_a_range_is_a_new_rule(text):
    assert read_changes(text, RULES).steps == (Enact(text),)


@pytest.mark.parametrize(
    "text",
    [
        "Amend rule 21 so that the debate lasts 2 days.",
        "Amend rule 21 so that voting opens 2 days after the debate ends.",
        "Amend rule 21 so that voting lasts at least 2 days.",
        "Amend rule 23 so that voting lasts 2 days.",
        "Amend rule 15 so that the winner gets 5 points.",
        "In rule 15, change 100 to 30 after the game ends.",
        "The voting period in rule 21 is shortened by 24 hours.",
        "From now on it takes 150 points to win. This applies only to Bob.",
        "Make the winning score 30. A hat of 2 feet is too long.",
    ],
)
def test_a_figure_that_may_measure_something_else_is_referred(text):
    reading = read_changes(text, RULES)
    assert reading.unclear and not reading.steps


def test_a_vote_of_so_many_hours_closes_on_the_hour(tmp_path):
    club = Club(tmp_path)
    club.join("Alice", "Bob", "Carol")
    club.change("Amend rule 21 so that voting lasts 36 hours.")
    number = club.put_to_vote("Players bow.", "Alice", "Bob")
    club.wait(hours=35)
    assert club.proposal(number)["status"] == "voting"
    club.wait(hours=2)
    assert club.proposal(number)["status"] == "adopted"
    club.close()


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


MARKET = ListedRules(
    RuleText(number, number, text, None)
    for number, text in enumerate(
        (
            "The shop sells hats for 5 acorns, wands for 12 acorns and pies for 5 acorns.",
            "Everyone starts with 5 acorns.",
            "Nobody may have more than 40 acorns.",
            "Once a day, a player may work to earn 4 coins.",
            "A player may buy a sword for 6 coins. A player may sell a sword for 4 coins.",
            "A player may pray once a week.",
        ),
        1,
    )
)


@pytest.mark.parametrize(
    ("text", "rule", "words"),
    [
        ("Hats now cost 7 acorns instead of 5.", 1, "hats for 7 acorns, wands for 12 acorns and pies for 5"),
        ("Pies cost 3 acorns, not 5.", 1, "hats for 5 acorns, wands for 12 acorns and pies for 3"),
        ("Raise the price of wands from 12 to 15.", 1, "wands for 15 acorns"),
        ("Make hats cost 4 acorns.", 1, "hats for 4 acorns,"),
        ("Make hats cost 4 coins", 1, "hats for 4 coins,"),
        ("A sword now costs 9 coins.", 5, "buy a sword for 9 coins"),
        ("Lower the price of a pie to 1.", 1, "pies for 1 acorn"),
        ("The cap on acorns is raised from 40 to 60.", 3, "more than 60 acorns"),
        ("Players may work twice a day instead of once.", 4, "Twice a day,"),
        ("twice a day instead of once", 4, "Twice a day,"),
        ("Let players pray 3 times a week rather than once a week.", 6, "pray 3 times a week"),
    ],
)
def test_a_price_a_cap_or_a_frequency_is_found_by_its_thing(text, rule, words):
    [step] = read_changes(text, MARKET).steps
    assert step.rule == rule and words in step.text


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("Wands now cost 7 acorns instead of 5.", MARKET),
        ("Swords cost 5 coins instead of 4.", MARKET),
        ("Hats cost 4 coins.", MARKET),
        ("The cap on acorns is raised from 5 to 60.", MARKET),
        ("Players may work twice a week instead of once.", MARKET),
        ("On Fridays players may work twice a day instead of once.", MARKET),
        ("Amend rule 15 so that the winner gets 5 points instead of 100.", RULES),
        ("Give the winner 5 points instead of 100.", RULES),
        ("5 points for the winner, not 100", RULES),
    ],
)
def test_the_figure_of_another_thing_is_left_alone(text, rules):
    assert all(isinstance(step, Enact) for step in read_changes(text, rules).steps)


ALLOWANCES = ListedRules(
    [
        RuleText(1, 1, "Every Friday everyone gets 5 gold pocket money."),
        RuleText(2, 2, "Every Wednesday the player in last place gets a bonus of 1 gold."),
    ]
)


@pytest.mark.parametrize(
    ("text", "amended"),
    [
        ("pocket money goes up to 8 gold", "gets 8 gold pocket money"),
        ("Lower the bonus to 0 gold.", "a bonus of 0 gold"),
        ("move the last place bonus from Wednesday to Thursday", "Every Thursday the"),
        ("Pocket money on Monday instead of Friday.", "Every Monday everyone"),
        ("Rename gold to doubloons.", "a bonus of 1 doubloon."),
    ],
)
def test_a_rule_is_found_by_what_it_pays(text, amended):
    assert amended in read_changes(text, ALLOWANCES).steps[-1].text


@pytest.mark.parametrize("text", ["Raise a roof to 8 gold.", "Pocket money is safe from Friday to Monday."])
def test_a_rule_is_not_found_by_a_word_alone(text):
    assert all(isinstance(step, Enact) for step in read_changes(text, ALLOWANCES).steps)
