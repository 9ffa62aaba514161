"""Whole proposals: effects, conditions, powers, lists, comments, and the readings offered for a doubt."""

from fractions import Fraction

import pytest

from nomicbot.reading.changes import Empower, Enact, ListedRules, Reenact, Repeal, RuleText, read_changes

TURN = "On a turn:\n\n1. Roll.\n2. Move.\n3. Pay.\n\nTurns are short."
KINDS = "Kinds:\n\n- Cap.\n- Fez.\n\nNo more."
TEXTS = {
    "Winning": "Ties are broken by lot.",
    "Hats": "Hats are red. Hats are tall.",
    "Turns": TURN,
    "Kinds": KINDS,
}
RULES = ListedRules(
    [RuleText(n, n, text, title) for n, (title, text) in enumerate(TEXTS.items(), 1)],
    [RuleText(9, 9, "Old.")],
)
STATUSES = {1: "adopted", 2: "rejected", 3: "waiting", "Hats off": "adopted"}


def read(text, **manner):
    return read_changes(text, RULES, **{"effects": True, "statuses": STATUSES.get, **manner})


@pytest.mark.parametrize(
    "task",
    [
        "Destroy every hat.",
        "G. becomes the Hatter.",
        "If nobody has a hat, grant each player the hat described in rule 4.",
        'The title "Hatter" is hereby revoked.',
        "When this proposal takes effect, all sales end.",
    ],
)
def test_an_effect_is_a_task_and_holds_up_no_rule_change(task):
    reading = read(f"Repeal rule 1.\n\n{task}\n\nRepeal rule 2.")
    assert (reading.steps, reading.by_hand) == ((Repeal(1), Repeal(2)), (task,))
    assert (read(task).steps, read(task).by_hand) == ((), (task,))
    assert read(f"Repeal rule 1.\n\n{task}", effects=False).unclear


@pytest.mark.parametrize(
    "text",
    [
        "Repeal rule 2.\n\nOnly if Bob wins.",
        "Repeal rule 2 and Bob wins if he objects.",
        "Repeal rule 2.\n\nAll of that ends on Monday.",
        "Repeal rule 2.\n\nMake this temporary.",
        "If Bob is a player, grant em a hat and ignore the next paragraph.\n\nRepeal rule 2.",
        "If Bob is a player, e gains a hat and nothing else happens.\n\nRepeal rule 2.",
        "Repeal rule 2.\n\nDestroy this proposal if Bob objects.",
        "Wait until Bob wins.\n\nRepeal rule 2.",
        "If Bob gains a hat, this proposal does nothing.\n\nRepeal rule 2.",
        "If Bob wins, do the following.\n\nRepeal rule 2.",
        "If Bob is a player, destroy his hat. Then repeal rule 2.",
        "Amend rule 2 to read:\n\n  Hats exist.\n\nA player who loses a hat is deregistered.",
        "If proposal 2 was adopted:\n  Repeal rule 1.\n  Repeal rule 2.",
        "If proposal 2 was adopted, repeal rule 1. Then repeal rule 2.",
        "If proposal 1 was adopted, and Bob agrees, repeal rule 1.",
        "If proposal 1 (or proposal 2) was adopted, repeal rule 1.",
        "If proposal 3 was adopted, repeal rule 1.",
        "If proposal 44 was adopted, repeal rule 1.",
        "Otherwise, repeal rule 1.",
        "1. If proposal 2 was adopted, repeal rule 1;\n2. Repeal rule 3.",
        "If proposal 2 was adopted, repeal rule 1. Repeal rule 2. Otherwise, repeal rule 3.",
        "If proposal 1 passed, repeal rule 1. If Bob plays, destroy his hat. Otherwise, repeal rule 3.",
        "Amend rule 2 to read:\n\nHats are gone.\n\nIf proposal 1 was adopted, repeal rule 1.",
        'Amend rule 2 to read:\n\nHats are gone.\n\nIf there is a rule titled "Kinds", repeal it.',
        "Amend rule 2 to read:\n\nHats are gone.\n\nFor each player, grant em a cap.",
        "Enact a rule: {Bow.}\n\nGive it power 2.",
        "Repeal rule 2.\n\nI need Bob to agree first.",
        "Repeal rule 2.\n\nNOTES:\n\nHats are dull.\n\nOnly if Bob agrees, though.",
    ],
)
def test_what_may_condition_a_rule_change_holds_the_proposal(text):
    assert read(text).unclear


@pytest.mark.parametrize("effects", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        'If rule 4 does not have the item "Top", add it at the end.',
        'Should there be a rule entitled "Caps" amend it as below.',
        "Rule 2 is hereby suspended.",
    ],
)
def test_talk_of_changing_a_rule_is_neither_a_new_rule_nor_a_task(text, effects):
    assert read(text, effects=effects).unclear


@pytest.mark.parametrize(
    ("text", "repealed"),
    [
        ("If proposal 1 was adopted, repeal rule 1. Otherwise, repeal rule 2.", [1]),
        ("If proposal 2 passed, repeal rule 1; otherwise, if proposal 1 passed, repeal rule 2.", [2]),
        (
            "If proposal 1 passed, repeal rule 1. Else if proposal 2 passed, repeal rule 2. Else repeal R3.",
            [1],
        ),
        ('If proposal 2 passed, amend rule 1 by deleting "x" and by deleting "y".\n\nRepeal rule 2.', [2]),
        ("Repeal rule 1\n\nIf proposal 2 was adopted, repeal rule 2.", [1]),
        ("Repeal rule 1 if proposal 2 was adopted. Repeal rule 2 unless proposal 2 was adopted.", [2]),
        ('Repeal rule 1. If the proposal titled "Hats off" has passed, this proposal has no effect.', []),
        ("Repeal rule 1. If proposal 2 failed, the rest of this proposal has no effect. Repeal rule 2.", [1]),
        ('If there is a rule titled "Hats", repeal it. If rule 7 exists, repeal it.', [2]),
        ('If rule 2 does not contain "red", repeal it.', []),
        (
            "Repeal the following rules, in order:\n\n  - Rule 1 (Winning)\n  - 2\n\nRepeal Turns (Rule 3).",
            [1, 2, 3],
        ),
        ("Repeal the following rules in ascending numerical order by ID:\n\n* Rule 1\n\n* Rule 2", [1, 2]),
        ("Be it resolved that rule 2 is repealed.", [2]),
        ("/* Repeal rule 3. */ Repeal rule 1.\n\n# Repeal rule 4.\n\n== Next ==\n\nRepeal rule 2.", [1, 2]),
        ("Repeal rule 1.\n\nI never liked it.\n\nCOMMENTS:\n\nIt must go.\n\nIt cannot stay.", [1]),
    ],
)
def test_conditions_lists_of_rules_and_comments(text, repealed):
    reading = read(text)
    assert (reading.steps, reading.unclear, reading.by_hand) == (tuple(map(Repeal, repealed)), (), ())


@pytest.mark.parametrize(
    ("text", "after"),
    [
        ("Amend rule 3 by deleting item 1 and renumbering the rest.", "1. Move.\n2. Pay."),
        (
            'Amend rule 3 by inserting this item after item 1, and renumbering the list: "2. Sing."',
            "1. Roll.\n2. Sing.\n3. Move.\n4. Pay.",
        ),
        (
            'Amend rule 3 by adding the following item to the list: "Sing."',
            "1. Roll.\n2. Move.\n3. Pay.\n4. Sing.",
        ),
        ("Amend rule 4 by adding this bullet point to the list: <<Top.>>", "- Cap.\n- Fez.\n- Top."),
        ('Amend rule 4 by adding "Top." to the end of the list.', "- Cap.\n- Fez.\n- Top."),
        (
            "Amend rule 3 by inserting the following as item 2, renumbering the later items: {Sing.}",
            "1. Roll.\n2. Sing.\n3. Move.\n4. Pay.",
        ),
        ('Amend rule 4 by removing the "Fez" item.', "- Cap."),
    ],
)
def test_a_list_keeps_its_numbers_in_order(text, after):
    assert read(text).steps[-1].text.split("\n\n")[1] == after


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ('Create a power-1.5 rule, "Bow": {Bow.}', [Enact("Bow.", "Bow", flags=("power=1.5",))]),
        ("Enact a rule: {Bow.}\n\nMake Ann the Hatter.", [Enact("Bow.")]),
        (
            'Enact a rule:\n\n  "Hats!" is a cry.\n\n  So is "Caps!"',
            [Enact('"Hats!" is a cry.\n\nSo is "Caps!"')],
        ),
        *(
            (text, [Enact("Bow.", "Manners", flags=("power=2",))])
            for text in (
                "Enact a rule:\n\nTitle: Manners\nPower: 2\nText: Bow.",
                "Enact this rule: {\nManners (Power=2)\n\nBow.\n}",
                "Enact this rule:\n\n  Rule 77/0 (Power=2)\n  Manners\n\n    Bow.",
                "Enact a power 2 rule:\n\n  Manners\n  -------\n  Bow.",
                'Create a power 2 rule "Manners".\n\n{Bow.}',
                'Create a rule titled "Manners (Power=2)": {Bow.}',
                'Create a rule "Manners" (with a power of 2): {Bow.}',
                "Create a rule titled Manners Power 2 whose text is: {Bow.}",
                "Enact the following power 2 rule, Manners:\n\n***\nBow.\n***",
            )
        ),
        (
            "Set the power of rule 2 to 2. Decrease its power by 0.5.",
            [Empower(2, Fraction(2)), Empower(2, Fraction(3, 2))],
        ),
        ("Amend rule 2 by changing its power to 3.", [Empower(2, Fraction(3))]),
        ("Re-enact rule 9 with power 2 and the text: {New.}", [Reenact(9, "New."), Empower(9, Fraction(2))]),
        ("Re-enact rule 77 (Lost) (Power=2): {New.}", [Enact("New.", "Lost", 77, ("power=2",))]),
    ],
)
def test_a_rule_comes_with_its_title_and_power(text, steps):
    assert list(read(text).steps) == steps


@pytest.mark.parametrize(
    ("text", "first"),
    [
        (
            'In rule 1, replace "broken by lots" with "kept".',
            "In rule 1: Ties are [-broken by lot.-] {+kept.+}",
        ),
        ('Insert "Yes." in rule 1.', "In rule 1: Ties are broken by lot. {+Yes.+}"),
        ('Amend rule 22 (Hats) by deleting "Hats are red."', "It means rule 2."),
        (
            "Amend rule 1 to read:\n\nNo ties.\n\nAnn becomes the Judge.",
            'The text ends before "Ann becomes the Judge.", and the rest is left to the officers.',
        ),
        ("If Bob agrees, repeal rule 1.", "The step is taken."),
    ],
)
def test_a_doubt_comes_with_readings_and_a_letter_settles_it(text, first):
    doubt = read(f"Repeal rule 4. {text}", choices="").doubt
    assert (doubt.understood, doubt.readings[0]) == ((Repeal(4),), first)
    assert len(read(f"Repeal rule 4. {text}", choices="A").steps) == 2
    last = chr(ord("A") + len(doubt.readings) - 1)
    assert read(f"Repeal rule 4. {text}", choices=last).steps == (Repeal(4),)


@pytest.mark.parametrize(
    ("order", "step"),
    [
        ("Enact a new Power=1.5 rule: {Bow.}", Enact("Bow.", flags=("power=1.5",))),
        ("Set the power of rule 1 to 2.", Empower(1, Fraction(2))),
    ],
)
def test_bare_text_ends_where_the_next_instruction_begins(order, step):
    first, second = read(f"Amend rule 2 to read:\n\nHats are gone.\n\n{order}").steps
    assert (first.text, second) == ("Hats are gone.", step)


@pytest.mark.parametrize(
    ("margin", "rest"),
    [
        ("", "Ann becomes the Hatter."),
        ("", "Its power is 2."),
        ("", "I want this because it is fun."),
        ("", "(Rule 2 covers the rest.)"),
        ("", 'Amend Hats by deleting "red".'),
        ("", "and 2) adding the following paragraph: Ties stand."),
        ("", "== Part 2 =="),
        ("  ", "Destroy all hats."),
        ("  ", "[That should do.]"),
        ("  ", "and by deleting the last paragraph."),
        ("  ", 'Create a rule titled "Caps": Caps exist.'),
    ],
)
def test_unmarked_text_does_not_swallow_the_rest_of_the_proposal(margin, rest):
    text = f"Amend rule 1 to read:\n\n{margin}No ties.\n\n{margin}{rest}"
    assert read(text).unclear
    cut, whole = read(text, choices="A"), read(text, choices="B")
    assert (cut.steps[0].text, cut.by_hand) == ("No ties.", (rest,))
    assert whole.steps[0].text == f"No ties.\n\n{rest}"


@pytest.mark.parametrize(
    "rest", ["When a player bows, e gains a hat.", "- Ann gains a hat.", "Amendments to a rule are secured."]
)
def test_unmarked_text_keeps_its_own_paragraphs(rest):
    assert read(f"Enact a rule:\n\nNo ties.\n\n{rest}").steps == (Enact(f"No ties.\n\n{rest}"),)


@pytest.mark.parametrize(
    "text",
    [
        "Amend rule 2 to read: {Hats are blue. [...]}",
        "Amend rule 2 to read: {Hats are blue. (rest unchanged)}",
        "Amend rule 2 to read: {\nRule 2/3 (Power=2)\nHats\n\nHats exist.\n}",
        'Enact a power 1 rule "Caps": {\nCaps (Power=2)\n\nBow.\n}',
        "Enact a rule titled Caps if possible: {Bow.}",
        "Enact a rule: {Bow.} Enact a rule: {Kneel.} Set their power to 2.",
        "Increase the power of rule 2 by 1.",
        'Amend the title of rule 2 by replacing "red" with "blue".',
        'Amend rule 2 by appending "Yes." (as a new first paragraph)',
        'Amend rule 2 by replacing "red" with "blue" (and similarly for the other colours).',
        "Repeal rule 2. (And rule 1 too.)",
        "Repeal rule 2. (Assuming that Bob agrees.)",
        'Amend rule 1 by inserting "un" before "broken".',
        'Amend rule 1 by adding "s" after "lot".',
        'Amend rule 1 by inserting ", if any," after "lot".',
        'Amend rule 1 by deleting the paragraph "Ties are".',
        'Amend rule 1 by adding after the sentence "Ties are": {Draws are not.}',
        'Amend rule 4 by replacing "Cap." with "- Top."',
        "Amend rule 3 by inserting this item after item 1: {Sing.}",
        "Amend rule 3 by inserting the following after item 1: {Sing.}",
        'Amend the definition of "Fez" in rule 4 to read: {Fezzes are blue.}',
        'Append "It is blue." to the definition of "Fez" in rule 4.',
        "Amend rule 2 with the following paragraph: {Hats are also wide.}",
        "Amend rule 2 with the following additional text: {Hats are also wide.}",
        "Amend rule 2 with {Hats are also wide.} at the end.",
        "Replace rules 1 and 2 with: {Hats break ties.}",
        "Amend rule 2 to read:\n{ Hats are blue. }\n{ Caps are red. }",
        "Amend rule 2 by appending:\n\n  Hats are wide. // As they should be",
        "Amend rule 2 by replacing:\n  red\nwith:\n  blue\nMake Bob the Hatter.",
        "Replace Hatter with Milliner everywhere.",
    ],
)
def test_what_would_come_out_otherwise_than_meant_is_referred(text):
    assert read(text).unclear


def test_the_rule_is_the_whole_of_it_after_a_part():
    text = 'Amend the first paragraph of rule 4 by replacing "Cap" with "Top". Append "Yet." to the rule.'
    assert read(text).steps[-1].text.endswith("No more. Yet.")


def test_a_task_may_open_with_a_name_in_small_letters():
    assert read("Enact a rule:\n\n  Bow.\n\nann becomes the Hatter.").by_hand == ("ann becomes the Hatter.",)


@pytest.mark.parametrize("stub", ["Then,", "At once"])
def test_an_indented_text_goes_on_past_a_line_that_the_mail_broke(stub):
    reading = read(f"Amend rule 1 to read:\n\n    Ties stand.\n{stub}\n    all hats are destroyed.")
    assert (reading.steps[0].text, reading.by_hand) == (f"Ties stand.\n{stub}\nall hats are destroyed.", ())


@pytest.mark.parametrize(
    ("text", "after"),
    [
        ('Amend rule 4 by removing the list item "Cap."', ["Kinds:\n\n- Fez.\n\nNo more."]),
        ('In rule 3, delete "Pay".', [TURN.replace("\n3. Pay.", "")]),
        ('Amend rule 2/7 by replacing "red" with "tan".', ["Hats are tan. Hats are tall."]),
        (
            'Append ", and round" to the first sentence of rule 2.',
            ["Hats are red, and round. Hats are tall."],
        ),
        (
            'Add "or short." to the end of the last sentence of rule 2.',
            ["Hats are red. Hats are tall or short."],
        ),
        ('Amend rule 2 in the following way: replace "red" with "tan".', ["Hats are tan. Hats are tall."]),
        (
            'Make the following changes to rule 2 (Hats):\n\n  (a) change "red" to "tan";\n'
            '  (b) change "tall" to "low".',
            ["Hats are tan. Hats are tall.", "Hats are tan. Hats are low."],
        ),
        (
            'Amend each of the following rules as indicated:\n\n* Rule 1: replace "lot" with "age".\n'
            '* Rule 2 (Hats): replace "red" with "tan".',
            ["Ties are broken by age.", "Hats are tan. Hats are tall."],
        ),
        (
            'If rule 1 contains the text "by lot", amend it by replacing that text with "by age".',
            ["Ties are broken by age."],
        ),
        (
            "Append the following two paragraphs to rule 1:\n\nLots are fair.\n\nSo are dice.",
            ["Ties are broken by lot.\n\nLots are fair.\n\nSo are dice."],
        ),
        (
            'This is meant to make ties rarer.\n\nIn rule 1, replace "lot" with "age".',
            ["Ties are broken by age."],
        ),
    ],
)
def test_a_veteran_s_wording_is_carried_out(text, after):
    reading = read(text)
    assert ([step.text for step in reading.steps], reading.by_hand) == (after, ())


@pytest.mark.parametrize(
    ("text", "repealed"),
    [
        ("Repeal rule 2, if it exists.", [2]),
        ("Repeal rule 9 if it still exists. Repeal rule 1.", [1]),
        ("If rule 2 has not already been repealed, repeal it.", [2]),
        ("If rule 9 has been repealed, repeal rule 1.", [1]),
        ("Repeal rule 2, and the Hatter is thanked.\n\nThe Hatter remains in office.", [2]),
    ],
)
def test_a_repeal_may_depend_on_what_is_still_in_force(text, repealed):
    assert read(text).steps == tuple(map(Repeal, repealed))


@pytest.mark.parametrize(
    "text",
    [
        "Append the following paragraph to rule 1:\n\nLots are fair.\n\nNobody liked the old way.",
        "Add the following two sentences to rule 1:\n\nLots are fair.\n\nSo are dice.\n\nAnn's idea.",
        "Amend rule 1 to read:\n\nTies stand.\n\n----\n\nWith help from Bob.",
        "Amend rule 1 to read:\n\nTies stand.\n\n--\nBob, the Hatter",
        "Repeal rule 2/3.",
        'Amend rule 2 by deleting "blue", if it exists.',
        'Replace "red" with "tan" in rule 2. Delete that text.',
        "Repeal rule 2.\n\nThis is meant to apply from May.",
        'Amend each of the following rules as indicated:\n\n* Rule 1: delete "by lot".\n* Rule 2: likewise.',
    ],
)
def test_doubtful_words_beside_a_veteran_s_wording_are_referred(text):
    assert read(text).unclear
