"""Runs every example in docs/amendments.md through `preview`."""

import json
import re
from pathlib import Path

import pytest

from nomicbot.cli.preview_report import show_previews
from nomicbot.reading.changes import ListedRules, RuleText

PAGE = (Path(__file__).parents[2] / "docs/amendments.md").read_text().replace("¶", "\0")
PAGE += Path(__file__).with_name("more_amendments.md").read_text().replace("¶", "\0")
RULES = ListedRules(
    RuleText(int(number), int(number), text.replace("\0", "\n\n"), title)
    for number, title, text in re.findall(r"(?m)^\| (\d) \| (\w+) \| `(.*)` \|$", PAGE)
)
EXAMPLES = [
    (column, *(cell.replace("\0", "\n\n") for cell in re.fullmatch(r"\| `(.*)` \| `(.*)` \|", row).groups()))
    for column, rows in re.findall(r"\| Proposal \| (.*) \|\n.*\n((?:\|.*\n)+)", PAGE)
    for row in rows.splitlines()
]


def test_the_page_has_examples_of_every_kind():
    assert len({column for column, _, _ in EXAMPLES}) == 5


@pytest.mark.parametrize(("column", "proposal", "expected"), EXAMPLES, ids=[e[1] for e in EXAMPLES])
def test_an_example_does_what_the_page_says(column, proposal, expected, tmp_path, capsys):
    path = tmp_path / "proposal"
    path.write_text(proposal)
    show_previews([path], RULES, as_json=column != "Preview")
    shown = capsys.readouterr().out
    if column == "Preview":
        assert " ".join(shown.partition("\n")[2].split()) == expected
        return
    result = json.loads(shown)
    if column == "Why":
        assert result["unclear"][0]["why"].startswith(expected)
        assert result["rules"] == result["repealed"] == []
    elif column == "Warning":
        assert (result["warnings"], result["unclear"]) == ([expected], [])
    else:
        assert [rule["text"] for rule in result["rules"]] == [expected]
        assert result["plain"] == (column == "The new rule reads")
