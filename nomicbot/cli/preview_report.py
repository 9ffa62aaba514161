"""Works out and prints what `nomicbot preview` shows."""

import json
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import typer

from nomicbot.cli.encoding import read_and_tell
from nomicbot.english.numbers import read_number
from nomicbot.errors import Mistake
from nomicbot.reading import changes
from nomicbot.reading.changes import ListedRules, Reading, Rulebook, RuleText, read_changes, word_diff
from nomicbot.reading.changes.steps import power_in, with_power


def show_previews(
    files: list[Path], rules: Rulebook, as_json: bool, encoding: str | None = None, **reader: Any
) -> None:
    texts = [read_and_tell(path, encoding, err=True) for path in files]
    for path, text in zip(files, texts, strict=True):
        reading = read_changes(text, rules, **reader)
        outcome = _RulesAfter(rules)
        for step in reading.steps:
            outcome.apply(step)
        if as_json:
            typer.echo(json.dumps(outcome.as_json(reading)))
            continue
        typer.echo(f"{path}:")
        for line in outcome.lines(reading):
            typer.echo(textwrap.fill(line, 100, initial_indent="  ", subsequent_indent="      "))


def load_rulebook(path: Path, encoding: str | None = None) -> ListedRules:
    text = read_and_tell(path, encoding, err=True)
    if path.suffix.lower() != ".json" and not text.lstrip().startswith("{"):
        from nomicbot.reading.imports.rulesets import read_ruleset

        rules = read_ruleset(text).rules
        return ListedRules(RuleText(n, r.number, r.text, r.title, r.flags) for n, r in enumerate(rules, 1))
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Mistake(f"{path} is not valid JSON: {error}.") from error
    entries = document.get("rules") if isinstance(document, dict) else None
    if not isinstance(entries, list):
        raise Mistake(f'{path} has no "rules" list.')
    found: dict[int, RuleText] = {}
    for n, entry in enumerate(entries, 1):
        rule = _rule_from_json(entry, n, path)
        if found.setdefault(rule.number, rule) is not rule:
            raise Mistake(f"{path} has two rules numbered {rule.number}.")
    return ListedRules(found.values())


def _rule_from_json(entry: object, n: int, path: Path) -> RuleText:
    match entry:
        case {"number": int(number), "text": str(text), **rest} if not isinstance(number, bool):
            title, flags = rest.get("title"), rest.get("flags") or []
            if isinstance(title, str | None) and isinstance(flags, list):
                flags, power = tuple(map(str, flags)), rest.get("power")
                if power is not None and (exact := read_number(str(power))) is None:
                    raise Mistake(f'In {path}, rule {number} needs a number or null for its "power".')
                return RuleText(n, number, text, title, flags if power is None else with_power(flags, exact))
            raise Mistake(f'In {path}, rule {number} needs text for its "title" and a list for its "flags".')
    raise Mistake(f'In {path}, entry {n} of "rules" needs a whole "number" and a "text".')


def _rule_as_json(rule: RuleText) -> dict[str, Any]:
    power = power_in(rule.flags)
    shown = {"number": rule.number, "text": rule.text, "title": rule.title, "flags": rule.flags}
    return shown | {"power": None if power is None else float(power)}


@dataclass
class _RulesAfter:
    """The rules that some steps touch, as they would end up, and an account of each step."""

    book: Rulebook
    rules: dict[int, RuleText] = field(default_factory=dict)
    repealed: dict[int, int] = field(default_factory=dict)
    account: list[str] = field(default_factory=list)
    effects: list[str] = field(default_factory=list)  # What only a game can carry out.
    enacted: int = 0

    def __post_init__(self) -> None:
        self._before = {rule.id: rule for rule in self.book.in_force()}
        self._highest = max((rule.number for rule in self._before.values()), default=0)

    def apply(self, step: changes.Step) -> None:
        match step:
            case changes.Enact():
                self.enacted += 1
                number = self._highest + 1 if step.number is None else step.number
                self._keep(RuleText(-self.enacted, number, step.text, step.title, step.flags))
                label = "".join(f" ({note})" for note in (step.title, *step.flags) if note)
                self.account.append(f"Enacts rule {number}{label}: {step.text}")
            case changes.ReadyMade():
                self._effect(f'Enacts the ready-made rule "{step.name}", if the game knows it.')
            case changes.Gain():
                verb = "loses" if step.amount.startswith("-") else "gains"
                self._effect(
                    f"{step.holder or 'Each player'} {verb} {step.amount.lstrip('-')} {step.currency}."
                )
            case changes.LooseClause():
                self._effect(f"Has a clause that belongs to no rule text: {step.clause}")
            case _:
                self._change(step, step.rule)
        if isinstance(step, changes.Enact | changes.Amend) and step.clause:
            self._effect(f"With the clause: {step.clause}")

    def _change(self, step: changes.Step, id: int) -> None:
        rule = self.rules.get(id) or self._before.get(id)
        if rule is None:
            self._effect("Re-enacts or changes a rule that was repealed earlier.")
            return
        name = f"rule {rule.number}"
        match step:
            case changes.Amend():
                rule = replace(rule, text=step.text)
                said = f"Amends {name}: {word_diff(step.before, step.text) or 'no word changes.'}"
            case changes.Repeal():
                self.repealed[id] = self._before.get(id, rule).number
                said = f"Repeals {name}."
            case changes.Reenact():
                self.repealed.pop(id, None)
                rule, said = replace(rule, text=step.text), f"Re-enacts {name}: {step.text}"
            case changes.Retitle():
                rule, said = replace(rule, title=step.title), f'Retitles {name} "{step.title}".'
            case changes.Renumber():
                rule, said = replace(rule, number=step.number), f"Renumbers {name} as {step.number}."
            case changes.Flag():
                flags = tuple(flag for flag in rule.flags if flag != step.flag) + (step.flag,) * step.on
                rule, said = (
                    replace(rule, flags=flags),
                    f"Makes {name} {'' if step.on else 'not '}{step.flag}.",
                )
            case changes.Empower():
                rule = replace(rule, flags=with_power(rule.flags, step.power))
                said = f"Gives {name} {rule.flags[-1]}."
            case changes.Attach(clause=clause):
                self._effect(
                    f"Gives {name} the clause: {clause}" if clause else f"Drops the clause of {name}."
                )
                return
        self._keep(rule)
        self.account.append(said)

    def _keep(self, rule: RuleText) -> None:
        self.rules[rule.id] = rule
        self._highest = max(self._highest, rule.number)

    def _effect(self, said: str) -> None:
        self.account.append(said)
        self.effects.append(said)

    def as_json(self, reading: Reading) -> dict[str, Any]:
        kept = sorted((r for r in self.rules.values() if r.id not in self.repealed), key=lambda r: r.number)
        return {
            "rules": [_rule_as_json(rule) for rule in kept],
            "repealed": sorted(number for id, number in self.repealed.items() if id in self._before),
            "unclear": [{"text": unclear.text, "why": unclear.why} for unclear in reading.unclear],
            "warnings": reading.warnings,
            "effects": self.effects,
            "by_hand": reading.by_hand,
            "plain": reading.plain,
        }

    def lines(self, reading: Reading) -> Iterator[str]:
        if reading.plain:
            yield "There is no instruction in it, so it is the text of a new rule."
        yield from self.account
        yield from (f"For the officers: {task}" for task in reading.by_hand)
        for unclear in reading.unclear:
            yield f"Unclear: {unclear.text}"
            yield f"  {unclear.why} {unclear.hint}".rstrip()
        if reading.unclear:
            yield "Nothing would change until an officer has read it."
        for warning in reading.warnings:
            yield f"Warning: {warning}"
