"""The words around a new rule's text, and prose that only looks like an instruction."""

import pytest

from nomicbot.reading.changes import Enact, ListedRules, RuleText, read_changes

RULES = ListedRules([RuleText(1, 1, "Hats are red."), RuleText(2, 2, "Hats are tall.")])


@pytest.mark.parametrize(
    "frame",
    [
        "Amend the ruleset by adding the following:\n\n{}",
        'Amend the rules as follows:\n\nAppend the sentence "{}"',
        '"{}" is added to the ruleset.',
        "Add this to the end of the rules: {}",
        "Create a core rule: {}",
        "House rule: {}",
        "New rule - {}",
        "New rule\n\n{}",
        "I propose the following rule:\n\n{}",
        "I would like to propose a new rule: {}",
        "Proposed, that a new rule be enacted to read:\n\n{}",
        "PROPOSAL: {}",
    ],
)
def test_a_frame_is_no_part_of_the_rule(frame):
    assert read_changes(frame.format("Players bow."), RULES).steps == (Enact("Players bow."),)


@pytest.mark.parametrize(
    "frame",
    [
        'Add a new Dynastic Rule, "Manners":',
        'Create a rule called "Manners" with:',
        "Add a rule called Manners to the Special Case Rules:",
        'Add the following to the Ruleset as "Manners":',
        "In the Core Rules, create a rule named **Manners**:",
        'Enact a new rule, "Manners":-',
        'Add a new rule called "Manners"',
        'Let there be a Rule, "Manners", as follows:',
        "New rule - Manners.",
        "New rule — Manners",
        "Add `rules/manners.md`:\n\n# Manners",
        "Proposal: Manners",
        "Proposal 301: Manners",
        "## Manners",
        "__Manners__",
        'Add a section "Manners":',
        "== Manners ==",
        "[b]Manners[/b]",
        "Manners\n=======",
    ],
)
def test_a_frame_may_give_the_title(frame):
    assert read_changes(f"{frame}\n\nPlayers bow.", RULES).steps == (Enact("Players bow.", "Manners"),)


@pytest.mark.parametrize(
    ("text", "amended"),
    [('Amend the ruleset by adding "Bow." to rule 2.', [2]), ('Append "Bow." to every rule.', [1, 2])],
)
def test_text_goes_into_old_rules_when_they_are_named(text, amended):
    assert [step.rule for step in read_changes(text, RULES).steps] == amended


@pytest.mark.parametrize(
    "text",
    [
        "The Grandfather Clause: when a player leaves, eir hat stays.",
        "Everyone gets 3 eggs. Whoever drops one loses a point.",
        "Bob gets 1 crown. Whoever has the crown bows.",
        "Hats may be blue. this trumps rule 1",
        "## Nobody may vote\n\nThis lasts a week.",
        "Any new rule - however silly - gets a number.",
    ],
)
def test_prose_that_only_resembles_an_instruction_is_kept_whole(text):
    assert read_changes(text, RULES).steps == (Enact(text),)


@pytest.mark.parametrize(
    "text",
    [
        "Create a temporary rule: Players bow.",
        'Add a rule called "Caps", which overrides rule 1: Hats are blue.',
        "Proposal: Faster\n\nLower the target to 50.",
        "## Repeal rule 2\n\nPlayers bow.",
        "Everyone gets 3 eggs. Lower the target to 50.",
        "Bob gets 15 points. He deserves it.",
        "Hats may be blue. This replaces rule 1.",
        "Players bow. Clause: when a player joins: post hello.",
    ],
)
def test_words_that_would_be_lost_or_left_inert_are_referred(text):
    reading = read_changes(text, RULES)
    assert reading.unclear and not reading.steps


@pytest.mark.parametrize(
    "text",
    [
        "Add a greeting: Players bow.",
        "{{\nPlayers bow.\n}}",
        "Repeal rule 2 and replace it with this:\n\nPlayers bow.",
        "Repeal rule 2. Instead, players bow.",
    ],
)
def test_a_new_rule_need_not_be_called_one(text):
    last = read_changes(text, RULES).steps[-1]
    assert isinstance(last, Enact) and last.text.endswith("layers bow.")


@pytest.mark.parametrize(
    "text", ["Add a sentence: Bow.", "Add a bow to rule 2: Bow.", "Repeal rule 2. Instead we talk."]
)
def test_an_addition_to_some_rule_is_no_new_rule(text):
    assert not any(isinstance(step, Enact) for step in read_changes(text, RULES).steps)
