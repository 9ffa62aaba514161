import json

import pytest

from nomicbot.cli.preview import preview
from nomicbot.errors import Mistake

JSON_RULES = '{"rules": [{"number": 1, "text": "Win at 100."}, {"number": 7, "text": "Bow."}]}'
TEXT_RULES = "Rule 1\n\nWin at 100.\n\nRule 7\n\nBow.\n"


@pytest.fixture
def run(tmp_path, capsys):
    def run(rules, *proposals, as_json=True):
        (tmp_path / "rules").write_text(rules)
        paths = [tmp_path / f"proposal-{n}" for n in range(len(proposals))]
        for path, text in zip(paths, proposals, strict=True):
            path.write_text(text, encoding="utf-16")
        preview(None, paths, tmp_path / "rules", as_json)
        shown = capsys.readouterr().out
        return [json.loads(line) for line in shown.splitlines()] if as_json else shown

    return run


@pytest.mark.parametrize("rules", [JSON_RULES, TEXT_RULES])
def test_each_file_is_previewed_on_its_own(run, rules):
    first, second = run(
        rules, 'Repeal rule 1. Enact a rule: "A." Enact a rule: "B."', "In rule 1, change 100 to 5."
    )
    assert ([(r["number"], r["text"]) for r in first["rules"]], first["repealed"]) == (
        [(8, "A."), (9, "B.")],
        [1],
    )
    assert ([r["text"] for r in second["rules"]], second["repealed"]) == (["Win at 5."], [])


def test_people_are_shown_a_word_diff(run):
    assert "Amends rule 1: Win at [-100.-] {+5.+}" in run(
        JSON_RULES, "In rule 1, change 100 to 5.", as_json=False
    )


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("{", "not valid JSON"),
        ('{"rules": 3}', 'no "rules" list'),
        ('{"rules": [{"number": "1", "text": "A."}]}', "entry 1"),
        ('{"rules": [{"number": 1, "text": "A.", "title": 3}]}', "title"),
        ('{"rules": [{"number": 1, "text": "A."}, {"number": 1, "text": "B."}]}', "two rules numbered 1"),
    ],
)
def test_a_faulty_ruleset_is_named(run, rules, cause):
    with pytest.raises(Mistake, match=cause):
        run(rules, "Bow.")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(Mistake, match=r"Cannot read .*absent"):
        preview(None, [], tmp_path / "absent")
