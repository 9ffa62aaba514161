import pytest

from nomicbot.english.references import cited_numbers, mentions


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("RULE 22, Rule no. 4 and rule 7's end", {22, 4, 7}),
        ("rules 21-23, RULES 3 THROUGH 5 AND 9", {21, 22, 23, 3, 4, 5, 9}),
        ("Rules II to IV, and R8", {2, 3, 4, 8}),
        ("rules 1-100000, rules 9-7", {1, 100000, 9, 7}),
        ("the rule I wrote, THE RULE I WROTE, the rule I and Bob wrote, rules 3 and I agree", {3}),
        ("Rule I is void, unlike proposal 5", {1}),
    ],
)
def test_the_rules_that_a_text_cites(text, numbers):
    assert cited_numbers(text) == numbers


def test_each_noun_names_its_kind():
    found = mentions("entries 1 and 2, intent 3, CFJs 4, messages 5, entry 6")
    assert [one.kind for one in found] == ["entry", "entry", "intent", "case", "message", "entry"]


def test_the_annotated_rules_follow_an_old_number(club):
    club.change("Renumber rule 15 as 40.")
    club.post("Bob", "I call for judgement: { RULES 14-16 bar hats. }")
    assert "bar hats" in club.tell("Bob", "RULE 40")
