"""The clauses in force, filed by what they answer."""

import re
from collections import defaultdict
from collections.abc import Callable
from datetime import tzinfo
from functools import cached_property
from typing import NamedTuple

from nomicbot.clauses import Clause, ClauseError, Move, Question, Trigger
from nomicbot.clauses.clause import Block
from nomicbot.english.spelling import did_you_mean
from nomicbot.game.core.records.rules import INVALID, Rule
from nomicbot.reading.moves import BY_CLAUSE
from nomicbot.reading.moves.phrasebook import Phrase


class Provision(NamedTuple):
    """One block of a clause, with its rule."""

    rule: Rule
    block: Block


class Law:
    """The clauses of the rules in force."""

    def __init__(self, rules: list[Rule], parse: Callable[[str], Clause]) -> None:
        self.rules = rules
        self.clauses: list[tuple[Rule, Clause]] = []
        self.moves: list[tuple[Rule, Move]] = []
        self.broken: list[tuple[Rule, ClauseError]] = []
        self.answers: dict[Question, list[Provision]] = defaultdict(list)
        self.guards: dict[Trigger, list[Provision]] = defaultdict(list)
        self.reactions: dict[Trigger, list[Provision]] = defaultdict(list)
        self.attributes: dict[str, dict[str, Provision]] = {}  # By name, then by the kind of holder.
        self.definitions: dict[str, tuple[Clause, Block]] = {}
        self.zone: tzinfo | None = None
        self.zone_fault = ""  # Why the zone is not the one that the rules name.
        for rule in sorted(rules, key=lambda rule: (rule.number or 0, rule.id)):
            if rule.clause is not None and INVALID not in rule.flags:
                try:
                    self._file(rule, parse(rule.clause))
                except ClauseError as error:
                    # The officers must still be able to mend it.
                    self.broken.append((rule, error))

    def _file(self, rule: Rule, clause: Clause) -> None:
        self.clauses.append((rule, clause))
        self.moves += [(rule, move) for move in clause.moves]
        for question, blocks in clause.answers.items():
            self.answers[question] += [Provision(rule, block) for block in blocks]
        for filed, written in ((self.guards, clause.guards), (self.reactions, clause.reactions)):
            for event, blocks in written.items():
                filed[event] += [Provision(rule, block) for block in blocks]
        for attribute in clause.attributes:
            self.attributes.setdefault(attribute.name, {})[attribute.kind] = Provision(rule, attribute.start)
        self.definitions |= {name: (clause, block) for name, block in clause.definitions.items()}

    def declaring(self, attribute: str) -> dict[str, Provision]:
        if attribute not in self.attributes:
            near = did_you_mean(attribute, self.attributes)
            raise ClauseError(f'No rule declares an attribute "{attribute}".{near}')
        return self.attributes[attribute]

    @cached_property
    def phrases(self) -> tuple[Phrase, ...]:
        """The moves that clauses define. Each is named by its pattern, since several rules may share one."""
        patterns = dict.fromkeys(move.pattern for _, move in self.moves)
        texts = (
            f"{rule.text} {rule.clause}"
            for rule, clause in self.clauses
            if patterns and (clause.moves or clause.currencies)
        )
        lore = frozenset(word.removesuffix("s") for word in re.findall(r"\w+", " ".join(texts).lower()))
        return tuple(Phrase(BY_CLAUSE + pattern, pattern, lore=lore | {"point"}) for pattern in patterns)
