"""An author's opinion after an instruction."""

import pytest

from nomicbot.reading.changes.plain_prose import is_remark


@pytest.mark.parametrize(
    ("words", "remark"),
    [
        ("it's pointless now", True),
        ("Nobody uses it.", True),
        ("That was really unfair!", True),
        ("It is illegal.", False),
        ("it's too long, so halve it", False),
    ],
)
def test_an_opinion_is_a_remark_and_what_might_bind_is_not(words, remark):
    assert is_remark(words, leading=False) is remark
