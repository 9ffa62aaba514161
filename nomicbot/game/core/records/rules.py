"""Rules, and every version that each has had."""

from dataclasses import dataclass, replace
from datetime import datetime
from fractions import Fraction

from nomicbot.game.core.records.names import PlayerName
from nomicbot.game.core.records.state import Event, State, View
from nomicbot.game.core.records.tables import record
from nomicbot.reading.changes.steps import power_in, with_power

INITIAL = "the initial ruleset"  # The cause of each rule that a game begins with.
INVALID = "invalid"  # The flag that puts a rule's clause to sleep.


@record("rules", indexed=("number", "in_force", "mechanical"))
class Rule:
    """A rule as it now stands."""

    id: int  # Permanent, whatever becomes of the number.
    number: int | None  # A house custom has none.
    text: str
    title: str | None = None
    revision: int = 0
    flags: tuple[str, ...] = ()
    clause: str | None = None
    stale: bool = False  # The prose has changed in a way that the clause could not follow.
    in_force: bool = True
    mechanical: bool = False  # In force with a clause. Kept so that these few rules are found by index.
    versions: int = 0
    drafted: bool = False  # The bot wrote the clause from the prose, and does so again when that changes.
    unenforced: tuple[str, ...] = ()  # The sentences that a drafted clause leaves to the players.
    power: Fraction | None = None  # As its flags give it.

    @property
    def name(self) -> str:
        return f'house custom "{self.title}"' if self.number is None else f"rule {self.number}"

    @property
    def standing(self) -> tuple[str, ...]:
        """Its flags apart from its power, which by itself sets no rule above another."""
        return with_power(self.flags, None)


@record("rule_versions", key=2)
class RuleVersion:
    """A rule as one change left it."""

    rule: int
    serial: int
    time: datetime
    change: str
    cause: str  # Such as "proposal 12".
    author: PlayerName | None
    number: int | None
    text: str
    title: str | None
    revision: int
    flags: tuple[str, ...]
    clause: str | None
    in_force: bool


@dataclass(frozen=True)
class FixedDraft:
    """What the bot made of one rule's prose when a proposal or suggestion was written."""

    prose: str
    clause: str | None
    unenforced: tuple[str, ...] = ()
    ready_made: str | None = None  # The ready-made rule that the prose means, and whose clause this is.


Drafts = tuple[FixedDraft, ...]


def rule_numbered(state: View, number: int) -> Rule | None:
    """The rule in force under a number."""
    return next((rule for rule in state[Rule].where("number", number) if rule.in_force), None)


def ruleset(state: View) -> list[Rule]:
    """The numbered rules in force, in order."""
    rules = [rule for rule in state[Rule].where("in_force", True) if rule.number is not None]
    return sorted(rules, key=lambda rule: rule.number or 0)


def customs(state: View) -> list[Rule]:
    """The pack's clauses that stay in force beside a group's own ruleset."""
    return [rule for rule in state[Rule].where("number", None) if rule.in_force]


class RuleChanged(Event):
    """Carries the whole rule as it now stands, so that no later release has to repeat an edit."""

    change: str  # Such as "enacted", "amended" or "made fundamental".
    rule: Rule
    cause: str
    author: PlayerName | None
    step: str = ""  # Such as "enact" or "renumber". Older events have neither this nor the next.
    former_number: int | None = None  # If the number has changed.

    @property
    def described(self) -> str:
        moved = self.former_number is not None and self.step != "renumber"
        return f"{self.change}, and was rule {self.former_number}" if moved else self.change

    def apply(self, state: State, time: datetime) -> None:
        old, new = state[Rule].get(self.rule.id), self.rule
        serial = old.versions + 1 if old else 1
        new = replace(new, power=power_in(new.flags))
        state[Rule].put(replace(new, mechanical=new.in_force and new.clause is not None, versions=serial))
        state[RuleVersion].put(
            RuleVersion(
                *(new.id, serial, time, self.described, self.cause, self.author, new.number),
                *(new.text, new.title, new.revision, new.flags, new.clause, new.in_force),
            )
        )
        state.count_to("rule id", new.id)
        state.count_to("rule", new.number or 0)
        state.count_to("rule change", state.last("rule change") + 1)

    def told(self) -> str:
        name = self.rule.name
        return f"{name[0].upper()}{name[1:]} is {self.described}."


@dataclass(frozen=True, kw_only=True)
class ReadyMadeRule:
    """Prose with a tested clause, which is enacted by name."""

    name: str
    title: str
    summary: str
    text: str
    clause: str
    signs: tuple[str, ...] = ()  # Sets of word stems, any one of which marks a proposal as similar.
    means: tuple[str, ...] = ()  # Patterns of prose that says the same, and so gets the clause.
    replaces: tuple[str, ...] = ()  # Questions on which the rules that now answer are amended to yield.
    entrenched: bool = False  # Whether it amends flagged rules, such as fundamental ones, as well.
    customary: bool = False  # New games that it fits have it as a house custom.
    needs: tuple[str, ...] = ()  # What the game must have: see `_has`.
