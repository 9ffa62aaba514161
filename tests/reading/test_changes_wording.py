"""Everyday wordings that are carried out, and natural ones that must not be misread."""

import pytest

from nomicbot.reading.changes import (
    Enact,
    Flag,
    ListedRules,
    Reenact,
    Repeal,
    Retitle,
    RuleText,
    read_changes,
)

TEXTS = {
    3: "On a turn:\n\n1. Roll.\n2. Pay 10 coins, as rule 7 says.",
    4: "Players bow. Ask J. Smith first. Done.",
    5: "You can't pay -5 or twenty-five at 10:30.",
    6: "Players bow.\nPlayers wave.",
    7: "Take a hat and wear\nit. Then bow. Then go.",
    15: "The target is a score of 100.",
    21: "Voting ends on the third day. A player has two votes.",
    29: "Hats are red. Hats are tall.",
}
RULES = ListedRules(
    [RuleText(n, n, text, "Hats" if n == 29 else None) for n, text in TEXTS.items()], [RuleText(9, 9, "Old.")]
)


def read(text):
    return read_changes(text, RULES)


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        ("Change the winning score in rule 15 from 100 to 30.", "100", "30"),
        ("Lower the target from 100 points to 30 points in rule 15, please.", "100", "30"),
        ("rule 15 should say 30 instead of 100", "100", "30"),
        ("Change the target in rule 15 to 30.", "100", "30"),
        ("Change the drop limit in rule 15 from 100 to 300.", "100", "300"),
        ("In rule 15, 100 becomes 1,000.", "100", "1,000"),
        ("in rule 21, make it the fifth day instead of the third", "third", "fifth"),
        ("Change the limit in rule 21 from 2 votes to 3.", "two", "3"),
        ("In rule 21, change two votes to one vote.", "two votes", "one vote"),
        ('In rule 29 swap "red" for "blue".', "red", "blue"),
        ('In rule 29, replace "red" with "blue."', "red", "blue"),
        ('In rule 29, after "red" insert "and blue."', "red", "red and blue"),
        ('At the end of rule 29, add "Yes."', "tall.", "tall. Yes."),
        ('Amend rule 29 to replace "Hats" with "Caps" in both places.', "Hats", "Caps"),
        ('Amend "Hats" (rule 29) so that the last sentence reads "No."', "Hats are tall.", "No."),
        ('Amend rule 29 by adding a second paragraph reading "Yes."', "tall.", "tall.\n\nYes."),
        ('In rule 29, delete "Hats are red".', "Hats are red. ", ""),
        ("Delete rule 29 (second sentence).", " Hats are tall.", ""),
        ("Scrap rule 29's last sentence.", " Hats are tall.", ""),
        ("Delete the second sentence of rule 7.", " Then bow.", ""),
        ("Delete the last sentence of rule 4.", " Done.", ""),
    ],
)
def test_a_wording_changes_just_the_words_meant(text, old, new):
    [step] = read(text).steps
    assert step.text == step.before.replace(old, new) != step.before


@pytest.mark.parametrize(
    ("text", "step"),
    [
        ("Get rid of rule 29.", Repeal(29)),
        ("Hi all,\n\nLet's abolish rule twenty-nine! What do you think?\n\nCheers,\nAnn", Repeal(29)),
        ("Rule 29 should be scrapped because it is silly.", Repeal(29)),
        ("Cancel rule 29.", Repeal(29)),
        ("Bring back rule 9.", Reenact(9, "Old.")),
        ("Rename rule 29 to Tall Caps.", Retitle(29, "Tall Caps")),
        ('Change the title of rule 29 from "Hats" to "Caps".', Retitle(29, "Caps")),
        ("Rule 29 is no longer fundamental.", Flag(29, "fundamental", False)),
        ("Make a copy of rule 29.", Enact(TEXTS[29])),
        ('A new rule titled "Manners" is enacted: "Bow."', Enact("Bow.", "Manners")),
    ],
)
def test_a_wording_acts_on_a_whole_rule(text, step):
    assert read(text).steps == (step,)


@pytest.mark.parametrize(
    "text",
    [
        # The figure is only a label, or part of another.
        "In rule 3, change 2 to 4.",
        "In rule 3, change 7 to 4.",
        "In rule 5, change 5 to 6.",
        "In rule 5, change five to six.",
        "In rule 5, change 10 to 11.",
        'In rule 5, replace "can" with "may".',
        # Unquoted words have no sure meaning or end.
        "Change the voting period in rule 21 from 2 to 4.",
        "Change the power of rule 15 from 100 to 30.",
        "Change the target in rule 15 from 100 to 30 tomorrow.",
        "In rule 15, change 100 to 30 for new players.",
        "In rule 15, change 100 by 30.",
        "In rule 29, change red to something nicer.",
        "In rule 29, change red to blue and green.",
        "Change rule 15 to say: 30 instead of 100.",
        # The place or the punctuation is in doubt.
        "Delete the second sentence of rule 4.",
        'Replace the last paragraph of rule 6 with "No."',
        "Amend rule 7 by deleting the first sentence and the second sentence.",
        'Amend rule 15 by replacing "100" with "30" and "30" with "100".',
        'In rule 29, replace "red" with "blue," and "tall" with "low."',
        'In rule 29, delete "tall."',
        'In rule 29, insert "very." before "tall".',
        'Replace "red" with "blue" in rule 29, and delete it.',
        "Repeal rule 3(2).",
        "Delete from rule 29.",
        'Repeal rule 29, "Hats are tall."',
        # Something qualifies the order, or follows unmarked text.
        "Repeal rule 29 (from next week).",
        "Repeal rule 29. Note: this only takes effect if Bob agrees.",
        "Repeal rule 29. I think this should wait a week.",
        "Amend rule 29 to read: No hats. Rule 15 should say 30 instead of 100.",
        "Amend rule 29 to read:\n\nNo hats.\n\nDestroy every hat.",
        # It is not a new rule.
        "Can we repeal rule 29?",
        "I want rule 29 gone.",
        "Rule 15 now requires 30 points.",
        "Rule 29, which is silly, is repealed.",
        "Make the winning score 30.",
        'Ammend 15 by replacing "100" with "30".',
    ],
)
def test_a_wording_that_could_be_misread_is_referred(text):
    reading = read(text)
    assert reading.unclear and not reading.steps


@pytest.mark.parametrize(
    "text",
    [
        "Cheaters lose 5 points.",
        'A rule may be negated by replacing "shall" with "shall not".',
        "A player who breaks rule 29 has 5 points removed.",
        "Points earned under rule 15 are added on Monday.",
        "Use hats instead of caps. This overrides rule 29.",
        "Rule 29 does not apply on Sundays.",
        "Players must say thanks. Best player wins.",
    ],
)
def test_a_rule_that_only_resembles_an_order_is_plain_prose(text):
    reading = read(text)
    assert reading.plain and reading.steps == (Enact(text),) and not reading.warnings


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("I want rule 29 gone.", "Repeal rule 29."),
        ("Change the limit in rule 15 to 30.", 'Amend rule 15 by replacing "old words"'),
        ("In rule 29, change red to blue and green.", 'Amend rule 29 by replacing "old words"'),
        ("Add something about hats to rule XXI.", "Amend rule XXI by appending"),
        ("Remove the bit about days from rule 21.", "Amend rule 21 by deleting"),
        ("Give rule 29 a better title.", "Retitle rule 29"),
        ("Add a new rule that players must bow.", "Enact a new rule:"),
        ("Rule 20: No hat is worn if it rains.", "Enact a new rule numbered 20:"),
        ("Repeal rule 29 if Bob agrees.", "cannot carry a condition"),
    ],
)
def test_the_hint_fits_the_verb_and_the_rule(text, hint):
    assert hint in read(text).unclear[0].hint


@pytest.mark.parametrize(
    "ending", ["What do you all think? Cheers, Ann", "Any thoughts?", "-- Ann", "Thanks!"]
)
def test_prose_that_ends_as_a_letter_is_kept_with_a_warning(ending):
    reading = read(f"Players bow. {ending}")
    assert reading.steps == (Enact(f"Players bow. {ending}"),)
    assert reading.warnings[0].startswith(f'"{ending}" looks like')
