"""Reads rule changes against the rules in force, with this game's flags and ready-made rules."""

import tomllib
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any

from pydantic import TypeAdapter

from nomicbot.clauses import ClauseError
from nomicbot.errors import Mistake
from nomicbot.game.core import Play, Refused, View
from nomicbot.game.core.records.game import Asset
from nomicbot.game.core.records.rules import Rule, customs, rule_numbered, ruleset
from nomicbot.game.rules.drafts import PROSE_ONLY
from nomicbot.game.rules.ready_made import find_ready_made
from nomicbot.reading.changes import DEFAULT, Amend, Enact, LooseClause, Step, read_changes
from nomicbot.reading.changes.steps import Reading, RuleText
from nomicbot.reading.changes.vocabulary import Flags, UnclearChange, flag_words

FLAGS_FILE = "flags.toml"


@dataclass(frozen=True)
class StoredRules:
    """The game's rules as the reader of rule changes wants them."""

    state: View

    def numbered(self, number: int) -> RuleText | None:
        rule = rule_numbered(self.state, number)
        return _text(rule) if rule else None

    def repealed(self, number: int) -> RuleText | None:
        gone = [rule for rule in self.state[Rule].where("number", number) if not rule.in_force]
        return _text(gone[-1]) if gone else None

    def in_force(self) -> list[RuleText]:
        return [_text(rule) for rule in ruleset(self.state)]

    def customs(self) -> list[RuleText]:
        return [_text(rule) for rule in customs(self.state)]


def _text(rule: Rule) -> RuleText:
    return RuleText(rule.id, rule.number or 0, rule.text, rule.title, rule.flags)


def read(play: Play, text: str, **manner: Any) -> Reading:
    """The rule changes in a text, read against the rules in force. `manner` goes to the reader."""
    rules, flags = StoredRules(play.state), flags_of(play.state)
    shelf = partial(_ready_made_words, play)
    return _joined(play, read_changes(PROSE_ONLY.sub("", text), rules, flags, shelf=shelf, **manner))


def _ready_made_words(play: Play, name: str) -> tuple[str, str]:
    try:
        ready = find_ready_made(play.equipment.shelf(), name)
    except Refused as refusal:
        raise UnclearChange(f"{refusal} {refusal.hint}") from None
    return ready.title, ready.text


def only_once(play: Play, source: str) -> bool:
    """Whether a clause does nothing after it has taken effect."""
    clause = play.mechanics.parse(source)
    return len(clause.once) == len(clause.blocks) > 0


def _joined(play: Play, reading: Reading) -> Reading:
    """A clause that begins with "once:" and goes on to last belongs to the rule just worded."""
    steps: list[Step] = []
    for step in reading.steps:
        last = steps[-1] if steps else None
        if isinstance(step, LooseClause) and isinstance(last, Enact | Amend) and not last.clause:
            with suppress(ClauseError):
                if step.clause.lower().startswith("once") and not only_once(play, step.clause):
                    steps[-1] = replace(last, clause=step.clause)
                    continue
        steps.append(step)
    return replace(reading, steps=tuple(steps))


def flags_of(state: View) -> Flags:
    """The words by which a proposal gives a rule a flag in this game, or takes one away."""
    asset = state[Asset].get(FLAGS_FILE)
    return _read_flags(asset.text) if asset else DEFAULT


@lru_cache(maxsize=4)
def _read_flags(text: str) -> Flags:
    try:
        return {
            **DEFAULT,
            **flag_words(TypeAdapter(dict[str, list[str]]).validate_python(tomllib.loads(text))),
        }
    except ValueError:
        raise Mistake(f'Each line of {FLAGS_FILE} should read like: sacred = ["profane"]') from None
