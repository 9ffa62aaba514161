"""The ruleset as it stands partway through a proposal."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from nomicbot.english.spelling import did_you_mean
from nomicbot.english.text import shorten
from nomicbot.reading.changes.orders import RuleName, same_title
from nomicbot.reading.changes.steps import (
    Amend,
    Empower,
    Enact,
    Flag,
    ReadyMade,
    Reenact,
    Renumber,
    Repeal,
    Retitle,
    Rulebook,
    RuleText,
    Step,
    with_power,
)
from nomicbot.reading.changes.vocabulary import UnclearChange

_MOST_STEPS = 20_000

Shelf = Callable[[str], tuple[str, str]]  # From a ready-made rule's name to its title and text.


class ListedRules:
    """A rulebook held in a list."""

    def __init__(self, rules: Iterable[RuleText], repealed: Iterable[RuleText] = ()) -> None:
        self._rules = {rule.number: rule for rule in rules}
        self._repealed = {rule.number: rule for rule in repealed}

    def numbered(self, number: int) -> RuleText | None:
        return self._rules.get(number)

    def repealed(self, number: int) -> RuleText | None:
        return self._repealed.get(number)

    def in_force(self) -> Iterable[RuleText]:
        return self._rules.values()


@dataclass(frozen=True)
class DraftRule:
    """A rule in the draft. A new one may have no number until the game gives it one."""

    id: int
    number: int | None
    text: str
    title: str | None
    flags: tuple[str, ...]
    in_force: bool = True

    @property
    def name(self) -> str:
        if self.number == 0:
            return f'house custom "{self.title}"'
        return "the new rule" if self.number is None else f"rule {self.number}"


def _drafted(rule: RuleText, in_force: bool = True) -> DraftRule:
    return DraftRule(rule.id, rule.number, rule.text, rule.title, rule.flags, in_force)


class Draft:
    """Lays the steps so far over a rulebook, which is never changed or copied."""

    def __init__(self, rules: Rulebook, shelf: Shelf | None = None) -> None:
        self._book, self._shelf = rules, shelf
        self._all: list[RuleText] | None = None
        self.changed: dict[int, DraftRule] = {}
        self.steps: list[Step] = []
        self.tasks: list[str] = []
        self.warnings: list[str] = []

    def numbered(self, number: int) -> DraftRule | None:
        for rule in self.changed.values():
            if rule.number == number and rule.in_force:
                return rule
        found = self._book.numbered(number)
        return _drafted(found) if found and found.id not in self.changed else None

    def title_of(self, number: int) -> str | None:
        rule = self.numbered(number)
        return rule.title if rule else None

    def repealed(self, number: int) -> DraftRule | None:
        for rule in self.changed.values():
            if rule.number == number and not rule.in_force:
                return rule
        found = self._book.repealed(number)
        return _drafted(found, in_force=False) if found and found.id not in self.changed else None

    def in_force(self) -> list[DraftRule]:
        if self._all is None:
            self._all = list(self._book.in_force())
        rules = {rule.id: _drafted(rule) for rule in self._all} | self.changed
        return [rule for rule in rules.values() if rule.in_force]

    def find(self, name: RuleName) -> DraftRule:
        if name.number is None:
            rules, title = self.in_force(), name.title or ""
            if not any(same_title(title, rule.title) for rule in rules):
                # Only a game has house customs, and only a title reaches one.
                customs: Iterable[RuleText] = getattr(self._book, "customs", tuple)()
                rules += [_drafted(custom) for custom in customs if custom.id not in self.changed]
            titled = [rule for rule in rules if same_title(title, rule.title)]
            # A leading "The" is overlooked, unless it tells two rules apart.
            titled = [rule for rule in titled if (rule.title or "").casefold() == title.casefold()] or titled
            if len(titled) > 1:
                raise UnclearChange(f'More than one rule has the title "{shorten(title)}". Give its number.')
            if not titled:
                near = did_you_mean(title, (rule.title for rule in rules if rule.title))
                raise UnclearChange(f'No rule has the title "{shorten(title)}".{near}')
            return titled[0]
        rule = self.numbered(name.number)
        if rule is None:
            gone = " It has been repealed." if self.repealed(name.number) else ""
            raise UnclearChange(f"There is no rule {name.number}.{gone}")
        if name.title and not same_title(name.title, rule.title):
            if other := next((r for r in self.in_force() if same_title(name.title, r.title)), None):
                raise UnclearChange(
                    f'"{shorten(name.title)}" is the title of {other.name}, not of {rule.name}.'
                )
            if rule.title:
                self.warnings.append(
                    f'The title of {rule.name} is "{rule.title}", not "{shorten(name.title)}".'
                )
        return rule

    def enact(self, step: Enact) -> DraftRule:
        self._check_free(step.number)
        rule = DraftRule(min([0, *self.changed]) - 1, step.number, step.text, step.title, step.flags)
        self.changed[rule.id] = rule
        self.steps.append(step)
        return rule

    def enact_ready_made(self, step: ReadyMade) -> DraftRule:
        """Its words are there for later steps to amend."""
        title, text = self._shelf(step.name) if self._shelf else (step.name, "")
        rule = self.enact(Enact(text, title))
        self.steps[-1] = step
        return rule

    def change(self, rule: DraftRule, step: Step) -> DraftRule:
        if len(self.steps) >= _MOST_STEPS:
            raise UnclearChange(f"A proposal can make at most {_MOST_STEPS:,} changes.")
        match step:
            case Amend():
                rule = replace(rule, text=step.text)
            case Repeal():
                rule = replace(rule, in_force=False)
            case Reenact():
                self._check_free(rule.number)
                rule = replace(rule, text=step.text, in_force=True)
            case Retitle():
                rule = replace(rule, title=step.title)
            case Renumber():
                self._check_free(None if step.number == rule.number else step.number)
                rule = replace(rule, number=step.number)
            case Empower():
                rule = replace(rule, flags=with_power(rule.flags, step.power))
            case Flag():
                others = tuple(flag for flag in rule.flags if flag != step.flag)
                rule = replace(rule, flags=(*others, step.flag) if step.on else others)
        self.changed[rule.id] = rule
        self.steps.append(step)
        return rule

    def _check_free(self, number: int | None) -> None:
        if number is not None and self.numbered(number):
            raise UnclearChange(f"There is already a rule {number}.")
