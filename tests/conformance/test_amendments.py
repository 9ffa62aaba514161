"""Real proposals, carried out from their own words."""

import json
import re
from collections import Counter

import pytest

from nomicbot.cli.preview_report import load_rulebook, show_previews
from nomicbot.english.text import flatten
from nomicbot.reading.changes import Amend, Enact, ListedRules, Repeal, RuleText, read_changes
from nomicbot.reading.imports.rulesets import read_ruleset
from tests.conformance.shared import SHARED, needs_shared

pytestmark = needs_shared


def test_real_amendments_come_out_as_published_or_are_referred():
    counts = Counter()
    for line in (SHARED / "data/amendments.jsonl").read_text().splitlines():
        case = json.loads(line)
        rules = ListedRules([RuleText(1, case["rule"], case["before"], case["title"])])
        reading = read_changes(case["instruction"], rules)
        texts = [case["before"], *(step.text for step in reading.steps if isinstance(step, Amend))]
        exact = flatten(texts[-1]) == flatten(case["after"])
        counts["exact" if exact else "referred" if reading.unclear else "wrong"] += 1
    print(dict(counts))
    assert counts["exact"] >= 0.90 * counts.total()
    assert counts["wrong"] <= 0.01 * counts.total()


def same(rule, *published):
    return any(
        flatten(rule["text"]) == flatten(right["text"])
        and flatten(rule["title"] or right["title"]) == flatten(right["title"])
        and (rule["power"] or right["power"]) == right["power"]
        for right in published
    )


def as_published(case, result):
    after = case["after"]
    before, got, changed, corrected = (
        {rule["number"]: rule for rule in rules}
        for rules in (case["rules"], result["rules"], after["changed"], after["corrected"])
    )
    new = [rule for number, rule in got.items() if number not in before]
    kept = {n: changed.get(n, rule) for n, rule in before.items() if n not in after["repealed"]}
    return (
        (set(result["repealed"]), len(new)) == (set(after["repealed"]), len(after["enacted"]))
        and all(same(got.get(n, before[n]), right, corrected.get(n, right)) for n, right in kept.items())
        and all(any(same(rule, r, corrected.get(r["number"], r)) for rule in new) for r in after["enacted"])
    )


def test_whole_proposals_come_out_as_published_or_are_referred(tmp_path, capsys):
    counts, rules, text = Counter(), tmp_path / "rules.json", tmp_path / "text"
    cases = map(json.loads, (SHARED / "data/whole.jsonl").read_text().splitlines())
    for case in (case for case in cases if not case["departs"]):
        rules.write_text(json.dumps({"rules": case["rules"]}))
        text.write_text(case["text"], encoding="utf-8")
        show_previews([text], load_rulebook(rules, "utf-8"), True, "utf-8", effects=True)
        result = json.loads(capsys.readouterr().out)
        counts["referred" if result["unclear"] else "exact" if as_published(case, result) else "wrong"] += 1
    with capsys.disabled():
        print(dict(counts))
    assert counts["exact"] >= 0.8 * counts.total()
    assert counts["wrong"] <= 0.01 * counts.total()


def test_the_text_of_a_real_rule_is_nearly_always_plain_prose():
    rules = read_ruleset((SHARED / "data/rulesets/agora-slr-2026.txt").read_text()).rules
    assert sum(read_changes(rule.text, ListedRules([])).plain for rule in rules) >= 0.98 * len(rules)


def suggestion(line):
    sittings = json.loads((SHARED / "data/game-two.json").read_text())["sittings"]
    [text] = [move["text"] for s in sittings for move in s["moves"] if move["id"] == f"line-{line}"]
    return text.partition("Rules:")[2]


def final_rules():
    source = (SHARED / "sources/curvature-game-two.txt").read_text()
    text = source[source.index("\nRule II") : source.index("\nThe Official Set:")]
    return {rule.number: flatten(rule.text) for rule in read_ruleset(text).rules}


# The suggestion's line in the source, and the number under which its text ended the game.
@pytest.mark.parametrize(
    ("line", "number"),
    [(27, 22), (31, 26), (60, 28), (90, 10), (98, 20), (115, 48), (117, 90), (125, 52), (180, 56), (187, 58)],
)
def test_a_suggestion_gives_the_text_that_the_scribe_published(line, number):
    [step] = read_changes(suggestion(line), ListedRules(RuleText(n, n, "Old.") for n in range(1, 30))).steps
    published = final_rules()[number]
    # Later moves added a short sentence to some rules.
    assert published.startswith(flatten(step.text)) and len(published) - len(flatten(step.text)) < 40


def test_suggestions_edit_copy_and_number_rules():
    def carried_out(line, number, text):
        return read_changes(suggestion(line), ListedRules([RuleText(1, number, text)])).steps

    final = final_rules()
    assert carried_out(25, 10, "Old.")[0].text.startswith("Whenever")
    assert [type(step) for step in carried_out(33, 5, "Old.")] == [Enact, Amend]
    assert carried_out(54, 15, final[30].replace("monochrome ", ""))[0].text == final[30]
    [hat] = carried_out(29, 1, "Old.")
    assert carried_out(82, 12, hat.text)[0].text == final[24]
    assert carried_out(92, 16, final[16].partition(" Any")[0])[0].text == final[16]
    assert carried_out(117, 1, "Old.")[0].number == 90


def proposal(number):
    source = (SHARED / "sources/mornington-week-seven.txt").read_text()
    return re.search(rf"Proposal 0{number} - .*?\](.*?)-{{60}}", source, re.DOTALL)[1]


def test_one_line_can_repeal_a_rule_and_enact_three_with_titles():
    repeal, *enacted = read_changes(proposal(63), ListedRules([RuleText(1, 1004, "Old.")])).steps
    assert repeal == Repeal(1) and len(enacted) == 3
    assert all(step.title and step.text.startswith(("The ", "A ")) for step in enacted)


@pytest.mark.parametrize("number", [64, 65, 66, 68, 70])
def test_prose_proposals_lose_only_their_comments(number):
    reading = read_changes(proposal(number), ListedRules([]))
    assert reading.plain and bool(reading.warnings) == (number == 65)
    assert reading.steps[0].text == re.split(r"Proposal ends|\{", proposal(number))[0].strip()


@pytest.mark.parametrize(
    ("number", "rule", "shape"),
    [(67, 1002, "One.\n\n{}"), (69, 1016, "{}\n\nTwo."), (71, 1007, "One. {} Two.")],
)
def test_a_paragraph_or_sentence_is_amended_in_place(number, rule, shape):
    *old, new = re.findall(r'"([^"]*)"', proposal(number))
    rules = ListedRules([RuleText(1, rule, shape.format(old[0] if old else "Old."))])
    assert read_changes(proposal(number), rules).steps[0].text == shape.format(new.strip())
