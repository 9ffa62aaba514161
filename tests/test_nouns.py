import pytest

from nomicbot.english.nouns import counted, plural, singular


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("coin", "coins"),
        ("ruby", "rubies"),
        ("cookie", "cookies"),
        ("gold star", "gold stars"),
        ("banana", "bananas"),
        ("torch", "torches"),
        ("horse", "horses"),
        ("glass", "glasses"),
        ("bonus", "bonuses"),
        ("sheep", "sheep"),
    ],
)
def test_either_form_gives_both(one, many):
    assert {singular(one), singular(many)} == {one}
    assert {plural(one), plural(many)} == {many}


def test_only_one_is_singular():
    assert [counted(n, "groats") for n in (0, 1, 2)] == ["0 groats", "1 groat", "2 groats"]
    assert counted(3, "gold") == "3 gold"
