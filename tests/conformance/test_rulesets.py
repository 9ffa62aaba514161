"""Real rulesets and a real ballot import as they were published."""

import textwrap

import pytest

from nomicbot.english.text import flatten
from nomicbot.errors import Mistake
from nomicbot.reading.encodings import decode_file
from nomicbot.reading.imports.ballots import read_ballot
from nomicbot.reading.imports.rulesets import read_ruleset
from tests.conformance.shared import SHARED, needs_shared
from tests.reading.own_form import write_ruleset

pytestmark = needs_shared
MAILED, ARCHIVE = "sources/rathlev-ruleset.txt", "sources/curvature-game-two.txt"
SHORT, FULL = "data/rulesets/agora-slr-2026.txt", "data/rulesets/agora-flr-2017.txt"
BALLOT = "sources/mornington-week-seven.txt"


def source(name):
    return decode_file((SHARED / name).read_bytes())


def rules_of(text):
    return {rule.number: rule for rule in read_ruleset(text).rules}


def test_a_ruleset_in_a_letter_loses_only_the_letter():
    text = source(MAILED)
    imported = read_ruleset(text)
    assert [rule.number for rule in imported.rules] == list(range(1, 30))
    assert [rule.number for rule in imported.rules if rule.flags == ("fundamental",)] == list(range(1, 12))
    assert flatten(write_ruleset(imported.rules)) == flatten(text[text.index("Rule 1/0") :])
    assert len(imported.skipped) == 1 and imported.skipped[0].startswith("Lines 1-")


def test_the_opening_rules_of_game_two_are_ten_without_titles():
    text = source(ARCHIVE)
    rules = rules_of(text[: text.index("On 20 July 2000")])
    assert list(rules) == list(range(1, 11))
    printed = [flatten(line) for line in text.splitlines()]
    assert all(not rule.title and flatten(f"Rule {n} {rule.text}") in printed for n, rule in rules.items())


def test_the_final_rules_of_game_two_mix_numerals_and_carry_friday_marks():
    text = source(ARCHIVE)
    rules = rules_of(text[text.index("The final status") :])
    assert list(rules) == [*range(2, 63, 2), 74, 90]
    assert [n for n, rule in rules.items() if rule.flags == ("friday",)] == [36, 42, 46, 48, 50, 62]
    assert not any(rule.title or "(Friday Rule)" in rule.text for rule in rules.values())
    assert [len(rules[n].text.splitlines()) for n in (46, 58, 90)] == [7, 3, 1]


def test_an_archive_with_two_rulesets_is_refused():
    with pytest.raises(Mistake, match="rule 2 begins on lines 5 and"):
        read_ruleset(source(ARCHIVE))


@pytest.mark.parametrize(("name", "count"), [(SHORT, 149), (FULL, 108)])
def test_agoras_rules_are_their_indented_lines_and_nothing_else(name, count):
    text = source(name)
    rules = rules_of(text)
    assert len(rules) == count
    for rule in rules.values():
        _, title, *lines = text[text.index(f"\nRule {rule.number}/{rule.revision} ") + 1 :].split("\n")
        end = next(at for at, line in enumerate(lines) if line[:1].strip())
        assert (rule.title, flatten(rule.text)) == (title.strip(), flatten(" ".join(lines[:end])))
        assert rule.flags[0].startswith("power=")


@pytest.mark.parametrize("name", [MAILED, SHORT, FULL])
def test_a_real_ruleset_reads_back_exactly_from_the_bots_own_form(name):
    rules = read_ruleset(source(name)).rules
    assert read_ruleset(write_ruleset(rules)).rules == rules


def test_week_seven_has_nine_proposals_although_its_line_breaks_are_lost():
    items = read_ballot(source(BALLOT))
    assert [item.number for item in items] == list(range(63, 72))
    assert [item.type for item in items].count("Amendment") == 3 and items[0].type == "Other, Multiple"
    assert "-+-" in items[7].text and items[7].text.endswith("}")
    assert not any("-" * 40 in item.text for item in items)


def test_week_seven_reads_the_same_when_wrapped_again():
    text = source(BALLOT)
    wrapped = textwrap.fill(text, 80, break_on_hyphens=False)
    assert [(i.title, i.type, flatten(i.text)) for i in read_ballot(wrapped)] == [
        (i.title, i.type, flatten(i.text)) for i in read_ballot(text)
    ]
