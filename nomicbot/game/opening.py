"""The first entry of a game's journal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from nomicbot.clauses import refit
from nomicbot.english.text import listed
from nomicbot.errors import Mistake
from nomicbot.game.assembly import MECHANICS
from nomicbot.game.core import Notice, Play, Provision, finish, issue_key
from nomicbot.game.core.records.game import AssetStored, GameOpened
from nomicbot.game.core.records.people import OfficerNamed
from nomicbot.game.core.records.rules import INITIAL, Rule, RuleChanged
from nomicbot.game.membership.records import ListMarked
from nomicbot.game.rules.clauses import ask_about_stale, clause_faults
from nomicbot.game.rules.reading import flags_of
from nomicbot.game.rules.ready_made import offered
from nomicbot.game.schedules.clauses import plan_schedules
from nomicbot.game.schedules.report import plan_report
from nomicbot.game.travel.pieces import check_map
from nomicbot.reading.changes.steps import with_power
from nomicbot.reading.imports.rulesets import ImportedRule


@dataclass(frozen=True, kw_only=True)
class Pack:
    """What a game starts from."""

    name: str
    title: str
    summary: str
    rules: Sequence[ImportedRule]
    officers: tuple[str, ...] = ()  # Offices besides the administrator's that must be filled.
    assets: Mapping[str, str] = field(default_factory=dict)


def initial_rules(pack: Pack, own: Sequence[ImportedRule] | None) -> list[Rule]:
    """The pack's rules; or the group's own, with the pack's clauses fitted to them or kept as customs."""
    written = own or pack.rules
    originals = {rule.number: rule for rule in pack.rules}
    reworded = own is not None and {rule.number for rule in own} == set(originals)
    flagged = any(with_power(rule.flags, None) for rule in written)
    rules = []
    for rule_id, rule in enumerate(written, 1):
        clause, stale, flags = rule.clause, False, rule.flags
        if reworded:
            original = originals[rule.number]
            flags = flags if flagged else (*original.flags, *flags)
            if clause is None and original.clause:
                fitted = refit(original.clause, original.text, rule.text, MECHANICS.words)
                clause, stale = fitted.source, fitted.stale
        rules.append(
            Rule(rule_id, rule.number, rule.text, rule.title, rule.revision, tuple(flags), clause, stale)
        )
    for rule in pack.rules if own and not reworded else ():
        if rule.clause:
            title = rule.title or f"Custom {rule.number}"
            rules.append(
                Rule(len(rules) + 1, None, rule.text, title, flags=tuple(rule.flags), clause=rule.clause)
            )
    return rules


def fixed_figures(rules: Sequence[Rule]) -> list[str]:
    """A line for each rule whose clause has figures that amending the prose will not change."""
    lines = []
    for rule in rules:
        figures = MECHANICS.parse(rule.clause).figures if rule.clause else []
        if fixed := [f'{figure.name} is "{figure.text}"' for figure in figures if figure.fixed]:
            lines.append(f"{rule.name.capitalize()}: {listed(fixed)}.")
    return lines


def open_game(
    play: Play,
    pack: Pack,
    rules: list[Rule],
    *,
    name: str,
    officers: Mapping[str, str],
    list_address: str,
    list_id: str,
    keyed: bool = False,
    new: bool = True,
    customs: Sequence[str] = (),
) -> None:
    """With `keyed`, each officer is sent a key, so that a first reply needs no confirming.

    A game that is not `new` is being taken over, so it gets no custom that its players have not adopted,
    but for the ready-made rules named in `customs`.
    """
    check_map(pack.assets)
    play.record(GameOpened(name, play.chance.commitment()))
    play.record(ListMarked(list_address, list_id, True))
    for office, address in officers.items():
        play.record(OfficerNamed(office, address))
    for asset, text in pack.assets.items():
        play.record(AssetStored(asset, text))
    flags_of(play.state)  # A mistake in them is best heard of now.
    for rule in rules:
        play.record(RuleChanged("enacted", rule, INITIAL, None))
    for ready in offered(play).values():
        if ready.name in customs or (new and ready.customary):
            custom = Rule(play.state.last("rule id") + 1, None, ready.text, ready.title, clause=ready.clause)
            play.record(RuleChanged("enacted", custom, INITIAL, None))
    for rule in rules:
        if rule.stale:
            ask_about_stale(play, rule)
        elif rule.clause and (faults := clause_faults(play, rule.clause, rule.text)):
            raise Mistake(f"The clause of {rule.name} has a mistake. {' '.join(faults)}")
    for rule, clause in play.law.clauses:
        for block in clause.once:
            play.rules.run(Provision(rule, block), {})
    play.rules.react()
    plan_schedules(play)
    plan_report(play, str(play.state.last("rule change")))
    play.untold.clear()
    # The pack's summary describes the pack's rules, which a game with house customs does not have.
    summary = pack.summary if all(rule.number is not None for rule in rules) else ""
    play.announce("opening", summary=summary, fixed=fixed_figures(rules))
    for address in dict.fromkeys(officers.values()):
        offices = sorted(office for office in officers if officers[office] == address)
        key = issue_key(play, address) if keyed else None
        play.notices.append(Notice("appointed", {"office": offices[0], "offices": offices}, address, key=key))
    finish(play)
