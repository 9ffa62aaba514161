"""Trying a text out: what it would change, and what is wrong with it. Nothing here lasts."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from nomicbot.clauses import Meter, Thing, Value
from nomicbot.english.text import listed
from nomicbot.game.core import Event, Play, Provision, Refused, Undecided, player_thing, rule_thing
from nomicbot.game.core.records.game import Drawn
from nomicbot.game.core.records.rules import Rule, RuleChanged
from nomicbot.game.rules.changes import Changer
from nomicbot.game.rules.drafts import Drafting
from nomicbot.reading.changes.steps import Reading


class Change(NamedTuple):
    """One rule, before and after one step."""

    before: Rule | None
    after: Rule
    told: str
    step: str = ""


@dataclass(frozen=True)
class Trial:
    """What a text would do if it were carried out now."""

    reading: Reading
    changes: tuple[Change, ...] = ()
    effects: tuple[Event, ...] = ()
    faults: tuple[str, ...] = ()  # Why it cannot be carried out at all.
    bars: tuple[Refused, ...] = ()
    warnings: tuple[str, ...] = ()
    spent: int = 0  # The steps that it took.
    rewordings: tuple[tuple[str, str], ...] = ()  # Offered as its rules were drafted.

    def flags(self) -> frozenset[str]:
        """Every flag that a changed rule has before or after."""
        rules = [rule for change in self.changes for rule in change[:2] if isinstance(rule, Rule)]
        return frozenset(flag for rule in rules for flag in rule.flags)

    def flags_removed(self) -> frozenset[str]:
        return frozenset(
            flag for old, new, *_ in self.changes if old for flag in old.flags if flag not in new.flags
        )


def try_out(
    play: Play, reading: Reading, cause: str, source: Value = None, drafting: Drafting | None = None
) -> Trial:
    """Carries out rule changes in a rehearsal, and notes all that comes of them."""
    if reading.unclear:
        return Trial(reading, faults=tuple(_faults(reading)), warnings=reading.warnings)
    bars: list[Refused] = []
    meter = Meter()
    # A trial may be set off by a clause, but is none of that clause's doing.
    with play.rehearsal(), play.rules.afresh(meter):
        try:
            changer = Changer(play, cause, source=source, overruled=bars, drafting=drafting or Drafting())
            changer.carry_out(reading)
        except (Refused, Undecided) as fault:
            hint = fault.hint if isinstance(fault, Refused) else ""
            return Trial(
                reading, faults=(f"{fault} {hint}".strip(),), warnings=reading.warnings, spent=meter.spent
            )
        events = play.take_untold()
        changed = [event for event in events if isinstance(event, RuleChanged)]
        warnings = [*reading.warnings]
        for rule in {event.rule.id: event.rule for event in changed}.values():
            warnings += _exercise(play, rule, source)
    effects = tuple(event for event in events if not isinstance(event, RuleChanged | Drawn))
    return Trial(
        reading,
        changes_in(play, changed),
        effects,
        (),
        tuple(bars),
        tuple(dict.fromkeys(warnings)),
        meter.spent,
        tuple(changer.drafting.rewordings.items()),
    )


def changes_in(play: Play, changed: list[RuleChanged]) -> tuple[Change, ...]:
    """Pairs each event of a rehearsal that has ended with the rule as it stood before."""
    latest: dict[int, Rule] = {}
    changes = []
    for event in changed:
        before = latest.get(event.rule.id) or play.state[Rule].get(event.rule.id)
        changes.append(Change(before, event.rule, event.change, event.step))
        latest[event.rule.id] = event.rule
    return tuple(changes)


def _exercise(play: Play, rule: Rule, source: Value) -> list[str]:
    """Runs each part of a clause for which the game has something to run it on."""
    if rule.clause is None or not rule.in_force:
        return []
    if rule.stale:
        return [
            f"The clause of {rule.name} cannot follow this change of its prose. It would go on as before, "
            "but a win or a result that rests on it would wait for an officer."
        ]
    players = tuple(player_thing(player.name) for player in play.players())
    samples: dict[str, Value] = {"rule": rule_thing(rule), "number": 1, "list": players, "text": "official"}
    samples |= {thing.kind: thing for thing in (*players[:1], source) if isinstance(thing, Thing)}
    clause = play.mechanics.parse(rule.clause)
    nameless = [schedule.block for schedule in clause.schedules] + [report.block for report in clause.reports]
    parts = [(block, dict[str, str]()) for block in nameless]
    parts += [
        (block, dict(question.names)) for question, blocks in clause.answers.items() for block in blocks
    ]
    for written in (clause.guards, clause.reactions):
        parts += [(block, dict(event.names)) for event, blocks in written.items() for block in blocks]
    warnings = []
    for block, kinds in parts:
        if all(kind in samples for kind in kinds.values()):
            try:
                with play.rehearsal(), play.rules.tallying(False):
                    play.rules.run(
                        Provision(rule, block), {name: samples[kind] for name, kind in kinds.items()}
                    )
                    play.rules.react()
            except Refused:
                continue
            except Undecided as failure:
                warnings.append(f"In a trial run: {failure}")
                break
    return warnings


def _faults(reading: Reading) -> Iterator[str]:
    """Passages that are unclear for one reason share it, and one example of each piece of advice."""
    for why in dict.fromkeys(item.why for item in reading.unclear):
        alike = [item for item in reading.unclear if item.why == why]
        hints: dict[str, str] = {}
        for item in alike:
            hints.setdefault(item.hint.partition(":")[0], item.hint)
        passages = listed(dict.fromkeys(f'"{item.text}"' for item in alike))
        yield " ".join(filter(None, [f"{passages}:", why, *hints.values()]))
