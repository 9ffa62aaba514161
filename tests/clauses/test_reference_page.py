"""Every example in docs/clauses.md is run."""

import re
from pathlib import Path

import pytest

from nomicbot.clauses import meter, show
from nomicbot.clauses.runtime.builtins import BUILTINS
from tests.clauses.toy import Toy, problems, shown

PAGE = (Path(__file__).parents[2] / "docs" / "clauses.md").read_text(encoding="utf-8")
CLAUSES = re.findall(r"```clause\n(.*?)```", PAGE, re.S)


def rows(heading):
    tables = re.findall(rf"^\| {heading}.*\n.*\n((?:\|.*\n)+)", PAGE, re.M)
    found = [row for table in tables for row in re.findall(r"`(.*)` \| (.*) \|", table)]
    assert found
    return found


@pytest.mark.parametrize(("expression", "value"), rows("Expression"))
def test_an_expression_has_the_value_shown(expression, value):
    assert shown(expression) == value
    assert problems(f"to decide the result: answer {expression}.") == []


@pytest.mark.parametrize(("declaration", "value"), rows("Type"))
def test_a_figure_has_the_value_shown(declaration, value):
    assert shown("f", declaration) == value


@pytest.mark.parametrize(("heading", "due"), rows("Heading"))
def test_a_schedule_is_next_due_when_shown(heading, due):
    toy = Toy(f"{heading}: stop.")
    assert show(toy.clauses[0].schedules[0].next_after(toy.now, toy.zone), toy) == due


@pytest.mark.parametrize("source", CLAUSES)
def test_a_clause_passes_its_check(source):
    assert problems(source) == []


def test_the_definitions_example_runs():
    assert Toy(CLAUSES[2]).once().said == ["none, 7"]


def test_the_page_gives_the_limits_in_force():
    limits = [value for name, value in vars(meter).items() if name.startswith(("MAX_", "DEFAULT_"))]
    assert [limit for limit in limits if f" {limit:,} " not in PAGE] == []


def test_the_page_has_every_built_in_word():
    words = {word for entry in BUILTINS.entries() for word in re.sub("<.*?>", "", entry.phrase).split()}
    assert words - set(re.findall(r"\w+", PAGE)) == set()
