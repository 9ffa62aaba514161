"""Asking the rules and telling them: running their clauses, and settling which answer prevails."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from typing import Any, NamedTuple

from nomicbot import clauses
from nomicbot.clauses import ClauseError, Host, Meter, Question, Refusal, Result, Value
from nomicbot.english.numbers import HIGHEST_NUMBER
from nomicbot.english.text import listed
from nomicbot.game.core.holders import rule_thing
from nomicbot.game.core.law import Law, Provision
from nomicbot.game.core.messages import Refused, Undecided
from nomicbot.game.core.questions import PREVAILS, YIELDS
from nomicbot.game.core.records.rules import Rule
from nomicbot.game.core.secrets import UNSAID, Running
from nomicbot.game.core.transaction import Transaction

Names = Mapping[str, Value]
LONGEST_CASCADE = 20
DEEPEST_NESTING = 8
_NO_REASON = "The rules do not allow it."
REACTION_COST = 20


class Answer(NamedTuple):
    """What a rule says to a question."""

    value: Any
    rule: Rule
    because: str | None


class Signal(NamedTuple):
    provision: Provision
    names: Names
    depth: int


class Footing(NamedTuple):
    """The terms on which clauses run just now."""

    meter: Meter
    stale: dict[int, Rule]  # The stale clauses that have been consulted.
    sees_secrets: bool = False
    in_repair: bool = False
    depth: int = 0  # Of reactions to reactions.


class RulesInForce:
    """Runs the clauses in force for one transaction."""

    def __init__(self, transaction: Transaction, host: Host, law: Callable[[], Law]) -> None:
        self._transaction, self._host, self._law = transaction, host, law
        self.acting: Rule | None = None  # Whose clause is running.
        self.running: Running | None = None
        self.signals: deque[Signal] = deque()
        self.failures: list[str] = []  # Clauses that failed without stopping anything.
        self._footing = Footing(Meter(), {})
        self._nesting = 0

    @property
    def meter(self) -> Meter:
        return self._footing.meter

    @property
    def stale(self) -> list[Rule]:
        """The rules consulted since `aside` whose prose has changed beyond their clause."""
        return list(self._footing.stale.values())

    @property
    def sees_secrets(self) -> bool:
        return self._footing.sees_secrets

    @property
    def in_repair(self) -> bool:
        return self._footing.in_repair

    # Changing the footing, for the length of a `with`

    def metered(self, meter: Meter | None = None) -> AbstractContextManager[None]:
        """The work counts against a meter of its own."""
        return self._on(self._footing._replace(meter=meter or Meter()), self.acting)

    def aside(self) -> AbstractContextManager[None]:
        """A question apart from the move in hand, which pays nothing for it and does not rest on it."""
        return self._on(self._footing._replace(meter=Meter(), stale={}, sees_secrets=False), self.acting)

    def afresh(self, meter: Meter) -> AbstractContextManager[None]:
        """For a trial, which a clause or an officer may set off but which is none of their doing."""
        return self._on(self._footing._replace(meter=meter, sees_secrets=False, in_repair=False), None)

    def tallying(self, secret: bool = True) -> AbstractContextManager[None]:
        """Only here do clauses see secret votes."""
        return self._on(self._footing._replace(sees_secrets=secret), self.acting)

    def repairing(self, repair: bool = True) -> AbstractContextManager[None]:
        """No clause may stop what is being done."""
        return self._on(self._footing._replace(in_repair=repair), self.acting)

    @contextmanager
    def rehearsal(self) -> Iterator[None]:
        """Sets the waiting reactions aside, and forgets what is consulted and what fails meanwhile."""
        signals, failures = self.signals, self.failures[:]
        self.signals = deque()
        try:
            with self._on(self._footing._replace(stale={}), self.acting):
                yield
        finally:
            self.signals, self.failures = signals, failures

    @contextmanager
    def _on(self, footing: Footing, acting: Rule | None) -> Iterator[None]:
        before = self._footing, self.acting
        self._footing, self.acting = footing, acting
        try:
            yield
        finally:
            self._footing, self.acting = before

    # Asking

    def run(self, provision: Provision, names: Names) -> Result:
        outer, rule, events = (self.acting, self.running), provision.rule, self._transaction.state.events
        self.acting, self.running = rule, (running := Running(provision.block, names))
        self._nesting += 1
        start = len(events)
        try:
            if self._nesting > DEEPEST_NESTING:
                raise ClauseError("Its questions and effects lead back to one another.")
            result = clauses.run(provision.block, self._host, dict(names), self.meter)
        except (Refusal, Refused) as refusal:
            if isinstance(refusal, Refused) and not running.saw_anothers:
                raise
            why = str(refusal).strip() or _NO_REASON  # An outcome without words would get no receipt.
            raise Refused(UNSAID if running.saw_anothers else why, rule.name) from None
        except ClauseError as error:
            raise Undecided(
                f"The clause of {rule.name} failed. {UNSAID if running.in_confidence else error}"
            ) from None
        finally:
            self.acting, self.running = outer
            self._nesting -= 1
        if running.in_confidence and running.leaks(events[start:], result.said):
            raise Undecided(f"The clause of {rule.name} failed. It acted on a secret that it did not reveal.")
        return result

    def ask(self, question: Question, names: Names | None = None) -> Answer | None:
        """The prevailing answer, or None when no rule gives one."""
        answers = self._answers(question, names or {})
        if len(answers) < 2:
            return answers[0] if answers else None
        standing = [
            answer
            for answer in answers
            if not any(
                self.beats(other.rule, answer.rule, question) for other in answers if other is not answer
            )
        ]
        # Rules that each give way to another leave nothing standing, which is no tie if they agree.
        standing = standing or answers
        if any(answer.value != standing[0].value for answer in standing):
            rules = listed(dict.fromkeys(answer.rule.name for answer in standing))
            raise Undecided(f"On {question.phrase}, {rules} disagree, and no rule says which prevails.")
        return standing[0]

    def decide(self, question: Question, names: Names | None = None) -> Answer:
        if answer := self.ask(question, names):
            return answer
        raise Undecided(f"No rule in force says {question.phrase}.")

    def next_number(self, question: Question, kind: type) -> int:
        """The number that the rules give a new proposal or case, which must be free."""
        answer = self.decide(question)
        number: int = answer.value
        if not 0 < number < HIGHEST_NUMBER or self._transaction.state[kind].get(number):
            text = f"The rules would give it the number {number}, which cannot be used."
            raise Refused(text, answer.rule.name)
        return number

    def permit(self, question: Question, names: Names, hint: str = "") -> str:
        """The name of the rule that allows a move. What no rule allows is refused."""
        answer = self.ask(question, names)
        if answer is None:
            raise Refused(f"No rule in force says {question.phrase}.", hint=hint)
        if not answer.value:
            raise Refused(answer.because or _NO_REASON, answer.rule.name, hint)
        return answer.rule.name

    def bars(self, event: clauses.Trigger, names: Names) -> list[Refused]:
        """Every refusal that the rules make of what is about to happen."""
        bars = []
        for provision in () if self.in_repair else self._law().guards.get(event, ()):
            try:
                self._consult(provision, names)
            except Refused as refusal:
                bars.append(refusal)
        return bars

    def guard(self, event: clauses.Trigger, names: Names) -> None:
        if bars := self.bars(event, names):
            raise bars[0]

    def _consult(self, provision: Provision, names: Names) -> Result:
        # Even a stale clause that keeps silent counts, since its new prose might have spoken.
        if provision.rule.stale:
            self._footing.stale[provision.rule.id] = provision.rule
        return self.run(provision, names)

    def _answers(self, question: Question, names: Names, of: Rule | None = None) -> list[Answer]:
        answers: dict[int, Answer] = {}
        for provision in self._law().answers.get(question, ()):
            # Within one clause, the first block to answer speaks for it.
            if provision.rule.id not in answers and (of is None or provision.rule.id == of.id):
                result = self._consult(provision, names)
                if result.answered:
                    answers[provision.rule.id] = Answer(result.value, provision.rule, result.because)
        return list(answers.values())

    def beats(self, one: Rule, other: Rule, question: Question) -> bool:
        """Whether one rule's answer prevails over the other's."""
        if (gives_way := self._yields(other, one, question)) != self._yields(one, other, question):
            return gives_way
        if (one.number is None) != (other.number is None):
            return other.number is None
        pair = rule_thing(one), rule_thing(other)
        verdicts = [
            answer
            for challenger, incumbent in (pair, pair[::-1])
            for answer in self._answers(PREVAILS, {"challenger": challenger, "incumbent": incumbent})
        ]
        verdicts = [
            answer
            for answer in verdicts
            if not any(
                self._yields(answer.rule, rival.rule, PREVAILS)
                for rival in verdicts
                if rival.rule != answer.rule
            )
        ]
        # Rules of precedence that disagree are ranked as rules are: a flagged one above a plain one.
        highest = [answer for answer in verdicts if answer.rule.standing] or verdicts
        return {answer.value for answer in highest} == {pair[0]}

    def _yields(self, rule: Rule, rival: Rule, question: Question) -> bool:
        names: Names = {"other": rule_thing(rival), "question": question.phrase}
        return any(answer.value for answer in self._answers(YIELDS, names, of=rule))

    # Telling

    def signal(self, event: clauses.Trigger, names: Names, but: Rule | None = None) -> None:
        """Queues the reactions of the rules now in force. They run at `react`."""
        for provision in self._law().reactions.get(event, ()):
            if but is None or provision.rule.id != but.id:
                self.signals.append(Signal(provision, names, self._footing.depth + 1))

    def react(self) -> None:
        """Runs the queued reactions, and theirs. A running clause finishes first."""
        if self.acting or not self.signals:
            return
        if not self.in_repair:
            self._cascade()
            return
        try:
            with self._transaction.atomic(), self.repairing(False), self.metered():
                self._cascade()
        except (Refused, Undecided) as failure:
            self.signals.clear()
            self.failures.append(f"What the rules would have done next was left undone. {failure}")

    def react_at_once(self) -> None:
        """Runs them even in the middle of a clause."""
        with self._on(self._footing, None):
            self.react()

    def _cascade(self) -> None:
        while self.signals:
            provision, names, depth = self.signals.popleft()
            try:
                self.meter.spend(REACTION_COST)
                if depth > LONGEST_CASCADE:
                    raise ClauseError("Clauses keep setting one another off.")
            except ClauseError as error:
                raise Undecided(f"The clause of {provision.rule.name} failed. {error}") from None
            with self._on(self._footing._replace(depth=depth), None):
                self.run(provision, names)
