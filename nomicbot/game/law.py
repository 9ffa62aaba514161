"""The clauses in force, filed by what they answer."""

from collections import defaultdict
from datetime import tzinfo
from functools import cached_property, lru_cache
from typing import NamedTuple

from nomicbot.clauses import Clause, ClauseError, Event, Question, parse
from nomicbot.clauses.clause import Block
from nomicbot.game.questions import WORDS
from nomicbot.game.record.rules import INVALID, Rule
from nomicbot.reading.phrases import Phrase


class Provision(NamedTuple):
    rule: Rule
    block: Block


@lru_cache(maxsize=1024)
def parsed(source: str) -> Clause:
    return parse(source, WORDS)


class Law:
    def __init__(self, rules: list[Rule]) -> None:
        self.rules = rules
        self.clauses: list[tuple[Rule, Clause]] = []
        self.broken: list[tuple[Rule, ClauseError]] = []
        self.answers: dict[Question, list[Provision]] = defaultdict(list)
        self.guards: dict[Event, list[Provision]] = defaultdict(list)
        self.reactions: dict[Event, list[Provision]] = defaultdict(list)
        self.attributes: dict[str, dict[str, Provision]] = {}  # By name, then by the kind of holder.
        self.definitions: dict[str, tuple[Clause, Block]] = {}
        self.zone: tzinfo | None = None
        for rule in sorted(rules, key=lambda rule: (rule.number or 0, rule.id)):
            if rule.clause is not None and INVALID not in rule.flags:
                try:
                    self._file(rule, parsed(rule.clause))
                except ClauseError as error:
                    # The officers must still be able to mend it.
                    self.broken.append((rule, error))

    def _file(self, rule: Rule, clause: Clause) -> None:
        self.clauses.append((rule, clause))
        for question, blocks in clause.answers.items():
            self.answers[question] += [Provision(rule, block) for block in blocks]
        for filed, written in ((self.guards, clause.guards), (self.reactions, clause.reactions)):
            for event, blocks in written.items():
                filed[event] += [Provision(rule, block) for block in blocks]
        for attribute in clause.attributes:
            self.attributes.setdefault(attribute.name, {})[attribute.kind] = Provision(rule, attribute.start)
        self.definitions |= {name: (clause, block) for name, block in clause.definitions.items()}

    @cached_property
    def phrases(self) -> tuple[Phrase, ...]:
        """The moves that clauses define. Each is named by its pattern, since several rules may share one."""
        patterns = dict.fromkeys(move.pattern for _, clause in self.clauses for move in clause.moves)
        return tuple(Phrase(f"clause:{pattern}", pattern) for pattern in patterns)
