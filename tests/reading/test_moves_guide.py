"""The page on how mail is read is true."""

import re
from pathlib import Path

import pytest

from nomicbot.reading.engine import limits
from tests.reading.move_helper import summary

PAGE = (Path(__file__).parents[2] / "docs/moves.md").read_text(encoding="utf-8")
MORE = Path(__file__).with_name("more_moves.md").read_text(encoding="utf-8")
TABLES = re.findall(r"\| You write \| The bot reads \|\n.*\n((?:\|.*\n)+)", PAGE + MORE)
ROWS = [row for table in TABLES for row in table.splitlines()]


@pytest.mark.parametrize("row", ROWS)
def test_each_example_is_read_as_the_page_says(row):
    text, meaning = re.fullmatch(r"\| `(.*)` \| (.*) \|", row).groups()
    assert summary(text.replace("⏎", "\n")) == meaning


def test_the_page_has_its_examples_and_the_true_limits():
    assert len(ROWS) > 50
    for limit in (limits.MOST_MOVES, limits.LONGEST_RANGE, limits.LONGEST_TEXT, limits.MOST_STEPS):
        assert f"| {limit:,} " in PAGE
