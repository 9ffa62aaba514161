"""Carrying out rule changes."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import pairwise
from typing import Any

from nomicbot.clauses import Clause, Value, follow, refit
from nomicbot.english.numbers import HIGHEST_NUMBER
from nomicbot.english.text import listed, shorten
from nomicbot.game.core import (
    Play,
    Provision,
    Refused,
    Undecided,
    close_referrals,
    exact,
    find_player,
    player_thing,
    refer,
    rule_thing,
)
from nomicbot.game.core.records.game import Remarked
from nomicbot.game.core.records.rules import ReadyMadeRule, Rule, RuleChanged, rule_numbered
from nomicbot.game.ledger.awards import award, open_accounts
from nomicbot.game.rules.clauses import ask_about_stale, check_clause, drafted, following, reworded, written
from nomicbot.game.rules.currency_names import carry_balances, currencies_by_rule
from nomicbot.game.rules.drafts import Drafting
from nomicbot.game.rules.questions import (
    AMENDED_NUMBER,
    MAY_CHANGE,
    RULE_AMENDED,
    RULE_CHANGED,
    RULE_CREATED,
    RULE_NUMBER,
    RULE_REPEALED,
)
from nomicbot.game.rules.reading import only_once
from nomicbot.game.rules.ready_made import check_fit, find_ready_made
from nomicbot.game.schedules.clauses import plan_schedules
from nomicbot.reading.changes import steps
from nomicbot.reading.changes.steps import Reading, decimal, power_in, with_power


@dataclass
class Changer:
    """Makes the changes of one proposal, suggestion, command or clause."""

    play: Play
    cause: str
    author: str | None = None
    source: Value = None
    overruled: list[Refused] | None = None  # Given a list, the rules' bars go into it and stop nothing.
    insisting: bool = False  # A refusal of the number asked for is one of those bars.
    drafting: Drafting = field(default_factory=Drafting)
    enacted: list[int] = field(default_factory=list)
    decisions: list[str] = field(default_factory=list)  # Which rule gave each new rule its number.
    _amending: dict[int, str] = field(default_factory=dict)  # The texts that the reading in hand ends with.
    _tuned: set[int] = field(default_factory=set)  # Its ready-made rules that were enacted with those.
    _currencies: dict[int, set[str]] = field(default_factory=dict)  # By rule, as they were before it.

    def carry_out(self, reading: Reading) -> None:
        """Call it inside `atomic`: a step that cannot be made raises."""
        if reading.unclear:
            why = " ".join(f'"{item.text}": {item.why}' for item in reading.unclear)
            raise Refused(
                why, hint=" ".join(dict.fromkeys(item.hint for item in reading.unclear if item.hint))
            )
        self._amending = {step.rule: step.text for step in reading.steps if isinstance(step, steps.Amend)}
        self._currencies = currencies_by_rule(self.play) if self._amending else {}
        for step, after in pairwise((*reading.steps, None)):
            assert step
            if isinstance(step, steps.Enact) and isinstance(after, steps.LooseClause):
                # The player has written what the rule is to do.
                self.drafting.decline(step.text)
            self.take(step)
            self.play.rules.react()
        for task in reading.by_hand:
            self.hand_over(task)

    def hand_over(self, task: str) -> None:
        self.play.record(Remarked(f"Left to the officers: {shorten(task, 300)}"))
        subject = self.play.state.last("referral") + 1
        refer(self.play, "task", subject, f"To do by hand, for {self.cause}:\n\n{task}")

    def take(self, step: steps.Step) -> None:
        match step:
            case steps.Enact():
                self.enacted.append(self.enact(step).id)
            case steps.Amend(clause=None) if step.rule in self._tuned:
                pass
            case steps.Amend():
                self.amend(self._rule(step.rule), step.text, step.clause)
            case steps.Attach():
                self.attach(self._rule(step.rule), step.clause)
            case steps.Repeal():
                self.repeal(self._rule(step.rule))
            case steps.Reenact():
                self.reenact(self.play.state[Rule].need(step.rule), step.text)
            case steps.Retitle():
                self._revise(self._rule(step.rule), "retitle", "retitled", title=step.title)
            case steps.Renumber():
                self.renumber(self._rule(step.rule), step.number)
            case steps.Flag():
                self.flag(self._rule(step.rule), step.flag, step.on)
            case steps.Empower():
                self.empower(self._rule(step.rule), step.power)
            case steps.ReadyMade():
                self.enact_ready_made(find_ready_made(self.play.equipment.shelf(), step.name))
            case steps.Gain() if step.words:
                try:
                    with self.play.atomic():
                        self.take(replace(step, words=""))
                except Refused:
                    self.hand_over(step.words)
            case steps.Gain():
                named = [find_player(self.play.state, step.holder)] if step.holder else self.play.players()
                for player in named:
                    award(
                        self.play, player_thing(player.name), Fraction(step.amount), step.currency, self.cause
                    )
            case steps.LooseClause():
                self.run_once(step.clause)

    def enact(self, step: steps.Enact) -> Rule:
        self._allow(None, "enact", step.number)
        if (power := power_in(step.flags)) is not None:
            self._allow(None, "power", exact(power))
        number = self._free(self._new_number(step.number))
        fitted = (
            written(self.play, step.clause, step.text)
            if step.clause
            else drafted(self.play, self.drafting, step.text, None)
        )
        new_id = self.play.state.last("rule id") + 1
        meant = fitted["drafted"] and self.drafting.draft_for(self.play, step.text, None).ready_made
        ready = self.play.equipment.shelf().get(meant) if meant else None
        title, rivals = step.title or (ready.title if ready else None), self.play.law.clauses
        rule = Rule(new_id, number, step.text, title, flags=tuple(sorted(step.flags)), **fitted)
        self._record(rule, "enact", "enacted", step.number)
        self.play.rules.signal(RULE_CREATED, {"rule": rule_thing(rule), "source": self.source}, but=rule)
        self._start(rule, None)
        if ready and title:
            self._displace(rivals, ready, title)
        return rule

    def amend(self, rule: Rule, text: str, clause: str | None = None) -> None:
        fitted = (
            written(self.play, clause, text) if clause else reworded(self.play, self.drafting, rule, text)
        )
        amended = self._revise(rule, "amend", "amended", text=text, **fitted)
        if rule.id in self._currencies:
            carry_balances(self.play, rule, self._currencies, self._amending, self.cause)
        if clause or amended.drafted:
            self._start(amended, rule.clause)

    def attach(self, rule: Rule, clause: str | None) -> None:
        if clause is None and rule.clause is None:
            raise Refused(f"There is no clause on {rule.name}.")
        told = "given a new clause" if clause else "left without a clause"
        self._start(self._revise(rule, "amend", told, **written(self.play, clause, rule.text)), rule.clause)

    def draft(self, rule: Rule) -> None:
        fitted = drafted(self.play, self.drafting, rule.text, rule)
        if fitted["clause"] is None:
            raise Refused(
                f"The bot can enforce no sentence of {rule.name} exactly.",
                hint=" ".join(f'It could enforce: "{new}"' for new in self.drafting.rewordings.values()),
            )
        self._start(self._revise(rule, "amend", "given a drafted clause", **fitted), rule.clause)

    def confirm(self, rule: Rule) -> None:
        self._record(replace(rule, stale=False), "confirm", "confirmed as agreeing with its clause")

    def adopt_custom(self, custom: Rule, rule: Rule) -> None:
        """Moves a house custom's clause to a rule, taking its figures from that rule's prose."""
        assert custom.clause
        fitted = refit(custom.clause, custom.text, rule.text, self.play.mechanics.words)
        self.repeal(custom)
        clause = f"{rule.clause}\n{fitted.source}" if rule.clause and not rule.drafted else fitted.source
        self.play.mechanics.parse(clause)
        stale = rule.stale or fitted.stale
        self._revise(
            rule, "amend", "given a new clause", clause=clause, stale=stale, drafted=False, unenforced=()
        )

    def repeal(self, rule: Rule) -> None:
        self._allow(rule, "repeal")
        self._record(replace(rule, in_force=False), "repeal", "repealed")
        self.play.rules.signal(RULE_REPEALED, {"rule": rule_thing(rule), "source": self.source})

    def reenact(self, rule: Rule, text: str) -> None:
        self._free(rule.number or 0)
        fitted = reworded(self.play, self.drafting, rule, text)
        restored = self._revise(rule, "re-enact", "re-enacted", in_force=True, text=text, **fitted)
        if restored.drafted:
            self._start(restored, rule.clause)

    def renumber(self, rule: Rule, number: int) -> None:
        self._allow(rule, "renumber", number)
        self._free(number)
        self._record(replace(rule, number=number), "renumber", f"renumbered from {rule.number}", number)

    def flag(self, rule: Rule, flag: str, on: bool) -> None:
        flags = tuple(sorted({*rule.flags, flag} if on else {*rule.flags} - {flag}))
        told = f"made {flag}" if on else f"no longer {flag}"
        if flags == rule.flags:
            return
        if self.play.rules.acting:
            # A clause's mark on a rule is no new revision of it.
            self._allow(rule, "flag", flag)
            self._record(replace(rule, flags=flags), "flag", told, flag)
        else:
            self._revise(rule, "flag", told, wanted=flag, flags=flags)

    def empower(self, rule: Rule, power: Fraction) -> None:
        flags = tuple(sorted(with_power(rule.flags, power)))
        self._revise(rule, "power", f"given a power of {decimal(power)}", wanted=exact(power), flags=flags)

    def enact_ready_made(self, ready: ReadyMadeRule) -> None:
        rivals = list(self.play.law.clauses)
        if twin := next((rule for rule, _ in rivals if rule.title == ready.title), None):
            if twin.number is not None:
                raise Refused(f'"{ready.title}" is in force already, as {twin.name}.')
            self.repeal(twin)  # The custom gives way to the rule.
        check_fit(self.play, ready)
        # Other figures are put in first, so that its one-time effects go by them.
        key, step = -len(self.enacted) - 1, steps.Enact(ready.text, ready.title, clause=ready.clause)
        if text := self._amending.get(key):
            followed = follow(ready.clause, ready.text, text, self.play.mechanics.words)
            if not followed.stale:
                self._tuned.add(key)
                step = replace(step, text=text, clause=followed.source)
        self.enacted.append(self.enact(step).id)
        self._displace(rivals, ready, ready.title)

    def add_custom(self, ready: ReadyMadeRule) -> None:
        """The rules that it replaces yield by their clauses. Their numbers, revisions and prose stay."""
        rivals = list(self.play.law.clauses)
        if twin := next((rule for rule, _ in rivals if rule.title == ready.title), None):
            raise Refused(f'"{ready.title}" is in force already, as {twin.name}.')
        check_fit(self.play, ready)
        custom = Rule(self.play.state.last("rule id") + 1, None, ready.text, ready.title, clause=ready.clause)
        self._record(custom, "enact", "added")
        self._start(custom, None)
        for rule, clause in rivals:
            if shared := [
                question.phrase for question in clause.answers if question.phrase in ready.replaces
            ]:
                yielding = replace(rule, clause=f"{rule.clause}\n{_yielding(ready.title, shared)}")
                self._record(yielding, "confirm", f"made to yield to it on {listed(shared)}")

    def _displace(self, rivals: list[tuple[Rule, Clause]], ready: ReadyMadeRule, title: str) -> None:
        for rule, clause in rivals:
            shared = [question.phrase for question in clause.answers if question.phrase in ready.replaces]
            if shared and rule.number is not None and (ready.entrenched or not with_power(rule.flags, None)):
                self._make_yield(self.play.state[Rule].need(rule.id), title, shared)

    def run_once(self, source: str) -> None:
        check_clause(self.play, source, None)
        if not only_once(self.play, source):
            raise Refused(
                "A clause that lasts must belong to a rule.",
                hint='Put it straight after the rule\'s text, or after "Attach to rule 12:".',
            )
        for block in self.play.mechanics.parse(source).once:
            self.play.rules.run(Provision(OneTime(0, None, "", self.cause), block), {})

    def _make_yield(self, rule: Rule, title: str, shared: list[str]) -> None:
        text = f'{rule.text}\n\nOn {listed(shared)}, this rule yields to the rule titled "{title}".'
        clause = f"{following(self.play, rule, text)['clause']}\n{_yielding(title, shared)}"
        self._revise(rule, "amend", "amended", text=text, clause=clause, drafted=False)

    def _rule(self, key: int) -> Rule:
        rule = self.play.state[Rule].need(self.enacted[-key - 1] if key < 0 else key)
        if not rule.in_force:
            raise Refused(f"By this step {rule.name} is no longer in force.")
        return rule

    def _start(self, rule: Rule, earlier: str | None) -> None:
        """Runs a new clause's one-time effects. Mending a clause that had some does not repeat them."""
        parse = self.play.mechanics.parse
        if rule.clause and parse(rule.clause).terms:
            open_accounts(self.play, rule, parse(rule.clause), earlier)
        if rule.clause and not (earlier and parse(rule.clause).once and parse(earlier).once):
            for block in parse(rule.clause).once:
                with self.play.rules.repairing(False):
                    self.play.rules.run(Provision(rule, block), {})

    def _names(self, rule: Rule | None, change: str, wanted: Value) -> dict[str, Value]:
        thing = rule_thing(rule) if rule else None
        return {"rule": thing, "change": change, "source": self.source, "wanted": wanted}

    def _allow(self, rule: Rule | None, change: str, wanted: Value = None) -> None:
        names = self._names(rule, change, wanted)
        bars = self.play.rules.bars(RULE_CHANGED, names)
        if not (self.play.rules.in_repair or self.play.rules.acting):
            try:
                self.play.rules.permit(MAY_CHANGE, names)
            except Refused as refusal:
                bars.insert(0, refusal)
        if self.overruled is not None:
            self.overruled += bars
        elif bars:
            raise bars[0]

    def _new_number(self, wanted: int | None) -> int:
        if self.play.rules.in_repair and wanted is not None:
            return wanted
        try:
            answer = self.play.rules.decide(RULE_NUMBER, {"source": self.source, "wanted": wanted})
            self.decisions.append(f"The new rule gets the number {answer.value}. ({answer.rule.name})")
            return self._free(answer.value)
        except (Refused, Undecided) as failure:
            if self.play.rules.in_repair:
                return self.play.state.last("rule") + 1
            if self.insisting and self.overruled is not None and wanted is not None:
                self.overruled.append(failure if isinstance(failure, Refused) else Refused(str(failure)))
                return wanted
            raise

    def _free(self, number: int) -> int:
        if not 0 < number <= HIGHEST_NUMBER:
            raise Refused(f"A rule's number must be from 1 to {HIGHEST_NUMBER:,}.")
        if rule_numbered(self.play.state, number):
            raise Refused(f"There is a rule {number} already.")
        return number

    def _revise(self, rule: Rule, change: str, told: str, wanted: Value = None, **fields: Any) -> Rule:
        self._allow(rule, change, wanted)
        names = {"rule": rule_thing(rule), "source": self.source}
        revised = replace(rule, revision=rule.revision + 1, **fields)
        renumbered = None if self.play.rules.in_repair else self.play.rules.ask(AMENDED_NUMBER, names)
        if renumbered and rule.number is not None and renumbered.value != rule.number:
            revised = replace(revised, number=self._free(renumbered.value))
        self._record(revised, change, told, wanted)
        if change == "amend":
            self.play.rules.signal(RULE_AMENDED, names, but=revised)
        return revised

    def _record(self, rule: Rule, change: str, told: str, wanted: Value = None) -> None:
        play, before = self.play, self.play.state[Rule].get(rule.id)
        former = before.number if before and before.number != rule.number else None
        play.record(RuleChanged(told, rule, self.cause, self.author, change, former))
        play.rules.signal(RULE_CHANGED, self._names(rule, change, wanted), but=rule)
        if rule.clause or (before and before.clause):
            plan_schedules(play)
        if rule.stale and rule.in_force:
            ask_about_stale(play, rule)
        elif before and before.stale:
            close_referrals(play, "stale", rule.id)
        if before and (rule.clause or not rule.in_force):
            close_referrals(play, "prose", rule.id)


def _yielding(title: str, questions: list[str]) -> str:
    asked = ", ".join(f'"{phrase}"' for phrase in questions)
    return (
        f'to decide whether this rule yields where the title of the other is "{title}"\n'
        f"    and the question is in [{asked}]:\n  answer yes."
    )


class OneTime(Rule):
    """Stands in for the rule of a clause that belongs to none."""

    @property
    def name(self) -> str:
        return self.title or ""
