import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nomicbot.reading.changes import (
    Amend,
    Attach,
    Enact,
    Flag,
    Gain,
    ListedRules,
    LooseClause,
    Reenact,
    Renumber,
    Repeal,
    RuleText,
    diff_pieces,
    overlap,
    read_changes,
    word_diff,
)
from nomicbot.reading.changes.vocabulary import flag_words

LIST = "Hats come in kinds:\n\n  - Cap: flat, and\n    soft.\n\n  - Fez: round.\n\nNo other hat exists."
RULES = ListedRules(
    [
        RuleText(101, 1, "A player with 100 points wins.", "Winning"),
        RuleText(102, 2, 'A "hat" is worn on\nthe head.  It is red.', "Hats"),
        RuleText(103, 3, LIST),
        RuleText(104, 4, "Pay 1,100 or 100.5 to anyone.", flags=("immutable",)),
    ],
    repealed=[RuleText(109, 9, "Old.")],
)


def steps(text, **options):
    reading = read_changes(text, RULES, **options)
    assert reading.unclear == ()
    return list(reading.steps)


def amended(text):
    return steps(text)[-1].text


def test_matching_ignores_wrapping_spacing_and_the_style_of_quotes():
    text = "Amend rule 2 by replacing “A ‘hat’ is worn on the head. It” with “A cap”."
    assert amended(text) == "A cap is red."


@pytest.mark.parametrize("words", ["100", "1", "any one", "pay"])
def test_part_of_a_word_or_number_does_not_match(words):
    [unclear] = read_changes(f'Replace "{words}" with "x" in rule 4.', RULES).unclear
    assert "is not in rule 4" in unclear.why


@pytest.mark.parametrize(
    "text",
    [
        'Amend rule 1 by replacing\n  "100"\nwith\n  "50"',
        "Amend rule 1 by replacing:\n\n    100\n\nwith:\n\n    50\n\n[Faster.]",
        "Amend rule 1 by replacing:\r\n100\r\nwith:\r\n50",
        "Amend rule 1 by replacing {{{100}}} with {{{50}}}",
        "Amend rule 1 by replacing:\n---\n100\n---\nwith:\n---\n50\n---",
        "Amend rule 1 as follows:\n\nReplace the text\n\n> 100\n\nwith the text\n\n> 50",
        "Amend R1 'Winning' by replacing '100' with '50' [faster]",
        'In rule 1 "Winning", replace "100" with the following:\n\n  50',
        '{ Amend rule 1 Winning by substituting "50" for "100". }',
        'Amend rule 1 by:\n  1. Replacing:\n      100\n    with:\n      60\n  2. Replacing "60" with "50".',
        'That the wording of Rule 1 be changed as follows: the word "100" changed to "50". (It is too slow.)',
        'Rule 1: replace "100" with "50".\n\nComment: Games are too long.\nReally.',
    ],
)
def test_text_can_be_set_off_in_many_ways(text):
    assert amended(text) == "A player with 50 points wins."


def test_quoted_text_may_quote_words_and_hold_brackets_and_instructions():
    text = 'Say "hello" [loudly]. Repeal rule 1.'
    assert steps(f'Enact a new rule: "{text}"') == [Enact(text)]


def test_an_indented_block_keeps_its_shape_and_ends_at_the_margin():
    text = "Create a rule reading:\n\n    Wear:\n\n      1. Hats\n      2. Socks\n\nRepeal rule 1."
    assert steps(text) == [Enact("Wear:\n\n  1. Hats\n  2. Socks"), Repeal(101)]


def test_list_items_keep_their_margin_when_added_and_removed():
    added = amended("Amend rule 3 by appending the following list item:\n\n  - Top: tall,\n    and black.")
    assert added == LIST.replace("round.", "round.\n\n  - Top: tall,\n    and black.")
    assert amended("Delete the first item of rule 3.") == LIST.replace(
        "  - Cap: flat, and\n    soft.\n\n", ""
    )
    assert amended("Delete the last item of rule 3.") == LIST.replace("  - Fez: round.\n\n", "")


def test_each_step_sees_the_earlier_ones():
    text = 'Renumber rule 1 as 7. Enact a rule numbered 1: "New." Append "More." to rule 1. Repeal rule 7.'
    assert steps(text) == [
        Renumber(101, 7),
        Enact("New.", number=1),
        Amend(-1, "New.", "New. More."),
        Repeal(101),
    ]


def test_one_instruction_can_name_several_rules():
    assert [step.rule for step in steps('Append "So." to rules 1, 2 and 4.')] == [101, 102, 104]


def test_a_repealed_rule_can_come_back():
    assert steps("Re-enact rule 9.") == [Reenact(109, "Old.")]


def test_a_game_supplies_its_own_flags():
    assert steps("Make rule 1 very sacred.", flags={"very sacred": ("sacred", True)}) == [
        Flag(101, "sacred", True)
    ]
    assert steps("Transmute rule 4.") == [Flag(104, "immutable", False)]


def test_an_enactment_never_lists_the_ruleset():
    class Huge(ListedRules):
        def in_force(self):
            raise AssertionError

    rules = Huge([RuleText(1, 1, "A.")])
    assert len(read_changes('Enact a new rule: "B." Amend rule 1 to read "C."', rules).steps) == 2


CLAUSE = 'when "x" { ] Repeal rule 1.'


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('Enact a new rule: "Bow. @"', [Enact("Bow.", clause=CLAUSE)]),
        ("Enact a new rule: {Bow.}\n\n@", [Enact("Bow.", clause=CLAUSE)]),
        ("Enact a new rule: Bow. @ Repeal rule 2.", [Enact("Bow.", clause=CLAUSE), Repeal(102)]),
        ("Bow.\n\n@", [Enact("Bow.", clause=CLAUSE)]),
        ('Amend rule 4 to read "Bow." @', [Amend(104, "Pay 1,100 or 100.5 to anyone.", "Bow.", CLAUSE)]),
        ("Give rule 2 the clause @", [Attach(102, CLAUSE)]),
        ("@", [LooseClause(CLAUSE)]),
        ("Repeal rule 2. @", [Repeal(102), LooseClause(CLAUSE)]),
        ("Repeal rule 2. [Or else @]", [Repeal(102)]),
        ('Enact a rule: "Bow." Clause: once x End clause.', [Enact("Bow."), LooseClause("once x")]),
    ],
)
def test_a_clause_is_opaque_and_goes_with_the_text_before_it(text, expected):
    assert steps(text.replace("@", f"Clause: {CLAUSE} End clause.")) == expected


def test_a_gain_is_a_whole_sentence():
    assert steps("Award Mary Ann three coins. Each player loses 1.5 points.") == [
        Gain("Mary Ann", "3", "coins"),
        Gain(None, "-3/2", "points"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Whenever a proposal passes, each player gains 5 points.",
        "The winner gains 5 points.",
        "A proposal may enact, amend or repeal a rule.",
        "Players may amend rule 1 by paying 3 points.",
        "This rule overrides rule 2 when a player changes hats.",
        "To pass, say so.  Remove a token from the bag.\n\n  * One\n  * Two",
        "A move takes this form: [Jumping]",
        "Send the following text: I like this proposal.",
    ],
)
def test_prose_is_one_new_rule_kept_exactly(text):
    reading = read_changes(text, RULES)
    assert reading.plain and reading.steps == (Enact(text),)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[Only a comment]",
        "Repeal rule 1 if Alice agrees.",
        "Repeal rule 1 (unless Alice objects).",
        "Repeal rule 1. This takes effect next week.",
        "Repeal rule 1. Players wear hats.",
        "Repeal rule 1. {Repeal rule 2.}",
        'Repeal rule 1. Append "So." to rule 1.',
        "Repael rule 1.",
        "Let's get rid of the hat rule.",
        "Change the score to 50.",
        "Amend rule 1.",
        "Amend rule 1. Amend rule 2 to read: Bow.",
        "Amend rule 1 so that 50 points win.",
        "Amend rule 1 to read: Bow.\n\nThis fixes the bug.",
        'Amend rule 1 to read "".',
        'Replace "100" with "50".',
        'Replace "zebra" with "horse" in all rules.',
        'Enact a new rule: "Never closed.',
        'Enact a rule numbered 2: "Taken."',
        "Enact a rule:\n  At dawn:\n  Repeal rule 1.",
        "Delete the ninth sentence of rule 2.",
        'Amend rule 3 by adding "- Top: tall."',
        "Bow \U000f0000.",
        "Bow. " * 30_000,
    ],
    ids=lambda text: ascii(text[:50]),
)
def test_what_is_in_doubt_changes_nothing(text):
    reading = read_changes(text, RULES)
    assert reading.unclear and reading.steps == () and not reading.plain


def test_every_faulty_instruction_is_reported():
    reading = read_changes('Repeal rule 7. Repeal rule 1. Amend rule 8 by deleting "x".', RULES)
    assert [unclear.why for unclear in reading.unclear] == ["There is no rule 7.", "There is no rule 8."]


def test_an_amendment_cannot_grow_without_limit():
    text = 'Amend rule 1 to read "A a". ' + 'Replace every "a" with "a a a a a a a a". ' * 30
    assert "at most" in read_changes(text, RULES).unclear[0].why


WORDS = st.sampled_from(
    [
        *"\"'{}[]():.,\n",
        *(
            "\n\n  ",
            "Amend rule 1 by",
            "Amend rule 3",
            "replacing",
            "with",
            "to read",
            "delete",
            "insert",
            "append",
        ),
        *(
            '"100"',
            '"Hats"',
            '""',
            "the last paragraph",
            "item 2",
            "the list",
            "of",
            "in",
            "rule 2",
            "and",
            "after",
        ),
        *(
            "between",
            "Enact a rule",
            "Clause:",
            "End clause.",
            "every instance of",
            "the following",
            "it",
            "from",
        ),
        *(
            "a paragraph break",
            "at the end",
            "all rules",
            "Repeal",
            "its title",
            "Note:",
            "the first word",
            "//",
        ),
    ]
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(WORDS, max_size=14).map(" ".join))
def test_any_text_gives_either_steps_or_reasons(text):
    reading = read_changes(text, RULES)
    assert bool(reading.steps) != bool(reading.unclear)


def test_a_word_diff_shows_only_the_words_around_each_change():
    assert (
        word_diff("a b c d e f g h i", "a b c X e f g h i Y", context=1) == "...c [-d-] {+X+} e ... i {+Y+}"
    )
    assert word_diff("a\nb", "a b") == ""


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.text("ab \n", max_size=20), st.text("ab \n", max_size=20))
def test_the_pieces_of_a_diff_make_up_both_texts(before, after):
    pieces = diff_pieces(before, after)
    assert "".join(run for kind, run in pieces if kind != "old") == after.lstrip()
    assert " ".join(run for kind, run in pieces if kind != "new").split() == before.split()


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        ('Replace "100 points" with "9 hats" in rule 1.', [101]),
        ('Replace "wins" with "loses" in rule 1.', []),
        ("Repeal rule 1.", [101]),
        ('Retitle rule 1 "Victory". Repeal rule 2.', []),
    ],
)
def test_two_proposals_overlap_only_where_they_touch_the_same_words(other, expected):
    ours = read_changes('Replace "100" with "50" in rule 1.', RULES)
    assert overlap(ours, read_changes(other, RULES)) == expected


def test_an_exact_title_beats_a_near_one():
    rules = ListedRules([RuleText(1, 1, "A.", "Hats"), RuleText(2, 2, "B.", "The Hats")])
    assert read_changes('Repeal the rule titled "The Hats".', rules).steps == (Repeal(2),)


def test_the_reader_knows_the_flags_that_it_is_told():
    rules, flags = ListedRules([RuleText(1, 5, "Old.")]), flag_words({"sacred": ["profane"]})
    assert read_changes("Make rule 5 sacred.", rules, flags).steps == (Flag(1, "sacred", True),)
    assert read_changes("Make rule 5 profane.", rules, flags).steps == (Flag(1, "sacred", False),)
    assert read_changes("Make rule 5 fundamental.", rules, flags).unclear
