"""The ruleset's past, from the public record."""

import re
from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

from nomicbot.english.references import cited_numbers
from nomicbot.english.text import flatten
from nomicbot.game.core import PublicRecord
from nomicbot.game.core.records.rules import Rule, RuleVersion, customs, rule_numbered, ruleset
from nomicbot.game.judgement.records import Case


class Annotated(NamedTuple):
    rule: Rule
    versions: list[RuleVersion]
    cases: list[Case]


class Difference(NamedTuple):
    before: RuleVersion | None
    after: RuleVersion | None


def _in_force_at(record: PublicRecord, time: datetime) -> dict[int, RuleVersion]:
    latest = {version.rule: version for version in record[RuleVersion].all() if version.time <= time}
    return {
        rule: version for rule, version in latest.items() if version.in_force and version.number is not None
    }


def ruleset_at(record: PublicRecord, time: datetime) -> list[RuleVersion]:
    return sorted(_in_force_at(record, time).values(), key=lambda version: version.number or 0)


def differences(record: PublicRecord, start: datetime, end: datetime) -> list[Difference]:
    old, new = _in_force_at(record, start), _in_force_at(record, end)
    changed = [rule for rule in {**old, **new} if old.get(rule) != new.get(rule)]
    changed.sort(key=lambda rule: (new.get(rule) or old[rule]).number or 0)
    return [Difference(old.get(rule), new.get(rule)) for rule in changed]


def _citations(record: PublicRecord) -> dict[int, dict[int, Case]]:
    """By the rule's identity. A case cites whichever rule had last had that number when it was called."""
    citing: dict[int, dict[int, Case]] = defaultdict(dict)
    bearers = defaultdict(list)
    for version in sorted(record[RuleVersion].all(), key=lambda version: version.time):
        if version.in_force:
            bearers[version.number].append(version)
    for case in record[Case].all():
        text = "" if case.status == "void" else f"{case.statement}\n{case.arguments}\n{case.analysis}"
        for number in cited_numbers(text):
            if earlier := [version for version in bearers[number] if version.time <= case.called]:
                citing[earlier[-1].rule][case.number] = case
    return citing


def annotate(record: PublicRecord, rules: list[Rule]) -> list[Annotated]:
    citing = _citations(record)
    return [
        Annotated(rule, record[RuleVersion].where("rule", rule.id), list(citing[rule.id].values()))
        for rule in rules
    ]


def annotated_ruleset(record: PublicRecord) -> list[Annotated]:
    return annotate(record, ruleset(record) + customs(record))


def annotated_rule(record: PublicRecord, number: int) -> Annotated | None:
    """The rule in force under this number, or else the last that had it."""
    rule = rule_numbered(record, number)
    if rule is None and (
        former := [version for version in record[RuleVersion].all() if version.number == number]
    ):
        rule = record[Rule].need(max(former, key=lambda version: version.time).rule)
    return annotate(record, [rule])[0] if rule else None


def search(record: PublicRecord, words: str) -> tuple[list[Rule], list[Case]]:
    """Each word must begin a word of the text, so that "hat" finds "hats" and not "that"."""
    typed = flatten(words).casefold().replace('"', " ").split()
    wanted = [re.compile(rf"(?<!\w){re.escape(word)}") for word in typed]

    def holds(*texts: str | None) -> bool:
        text = flatten(" ".join(filter(None, texts))).casefold()
        return all(word.search(text) for word in wanted)

    rules = [rule for rule in ruleset(record) if holds(rule.title, rule.text)]
    return rules, [
        case for case in record[Case].all() if holds(case.statement, case.arguments, case.analysis)
    ]
