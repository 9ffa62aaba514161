"""One journal entry being played: the state, the rules in force, and what has to be said."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from nomicbot import clauses
from nomicbot.clauses import Clause, ClauseError, Meter, Question, Refusal, Result, Thing, Value
from nomicbot.clauses.clause import Block
from nomicbot.english.text import listed
from nomicbot.game import attributes, questions, things
from nomicbot.game.dice import THROWAWAY, Chance
from nomicbot.game.law import Law, Provision
from nomicbot.game.messages import Notice, Refused, Undecided
from nomicbot.game.ready_made import ReadyMadeRule
from nomicbot.game.record.people import Player
from nomicbot.game.record.rules import Rule
from nomicbot.game.record.state import Clock, Event, Fact, State
from nomicbot.game.record.world import Drawn, Game

Names = Mapping[str, Value]
LONGEST_CASCADE = 20
DEEPEST_NESTING = 8
REACTION_COST = 20
EVENT_COST = 40


@dataclass
class Setting:
    """What a game is played with, from one entry to the next."""

    state: State
    chance: Chance
    history: Callable[[int], list[Fact]]  # The facts of a journal entry.
    shelf: Callable[[], Mapping[str, ReadyMadeRule]]
    strict: bool = False  # Public moves need proof too.
    own_list: bool = False  # The bot is the list, so it keeps the readers.
    bot: str = ""  # The bot's own address.
    _law: tuple[int, Law] | None = None

    @property
    def law(self) -> Law:
        rules = self.state[Rule]
        if self._law is None or self._law[0] != rules.version:
            mechanical = rules.where("mechanical", True)
            same = self._law and self._law[1].rules == mechanical
            self._law = rules.version, self._law[1] if self._law and same else Law(mechanical)
        return self._law[1]


class Answer(NamedTuple):
    value: Any
    rule: Rule
    because: str | None


class Signal(NamedTuple):
    provision: Provision
    names: Names
    depth: int


class Play:
    def __init__(
        self, setting: Setting, entry: int, now: datetime, published: datetime | None = None
    ) -> None:
        self.setting, self.state, self.entry = setting, setting.state, entry
        self.now = now  # When the move arrived or the duty fell due.
        self.published = published or now  # When the bot got to it.
        clock = self.state[Clock].get(1)
        self.time = max(now, clock.time) if clock else now  # Game time, which never runs backwards.
        self.notices: list[Notice] = []
        self.untold: list[Event] = []  # Public events that no notice has mentioned yet.
        self.opened: list[int] = []  # Votes that await their ballot.
        self.meter = Meter()
        self.rule: Rule | None = None  # Whose clause is running.
        self.tallying = False  # Only then do clauses see secret votes.
        self.repairing = False  # Then no clause may stop what is being done.
        self.rehearsing = False
        self.recording = False  # An officer is entering a move that the bot missed.
        self.stale: dict[int, Rule] = {}  # The stale clauses that have been consulted.
        self.failures: list[str] = []  # Clauses that failed without stopping anything.
        self.afterwards: list[Callable[[Play], object]] = []  # What follows once a correction is announced.
        self.memo: dict[object, Any] = {}
        self._signals: deque[Signal] = deque()
        self._depth = self._nesting = 0

    @property
    def law(self) -> Law:
        return self.setting.law

    @property
    def game(self) -> Game:
        return self.state[Game].need(1)

    def players(self) -> list[Player]:
        """Those in the game at `now`, which after an outage lies before some joins and leaves."""
        table = self.state[Player]
        everyone = table.where("active", True) if self.now >= self.time else table.all()
        return [p for p in everyone if p.joined <= self.now and (p.left is None or p.left > self.now)]

    # Changing things

    def record(self, event: Event, *, quiet: bool = False) -> None:
        """Applies an event. A quiet one is left out of the lists of consequences."""
        if self.rule:
            self.meter.spend(EVENT_COST)
            # The event is kept beside its rule, so that its id is not used again.
            self.memo["caused by", id(event)] = event, self.rule.name
        self.state.apply(event, self.time)
        if event.public and not quiet:
            self.untold.append(event)

    def draw(self, purpose: str, candidates: tuple[str, ...]) -> str:
        chance = THROWAWAY if self.rehearsing else self.setting.chance
        drawn = chance.draw(self.state.last("draw") + 1, " ".join(purpose.split()), candidates)
        self.record(drawn)
        return drawn.outcome

    def take_untold(self) -> tuple[Event, ...]:
        caused, self.untold = tuple(self.untold), []
        return caused

    def announce(self, template: str, about: str = "", **data: Any) -> None:
        """Writes to the list, with all that has happened since it was last written to."""
        self.notices.append(Notice(template, {"caused": self.take_untold(), **data}, about=about))

    @contextmanager
    def _restoring(self) -> Iterator[Callable[[], None]]:
        savepoint, notices = self.state.savepoint(), len(self.notices)
        untold, opened, signals = self.untold[:], self.opened[:], self._signals.copy()

        def restore() -> None:
            self.state.roll_back(savepoint)
            del self.notices[notices:]
            self.untold, self.opened, self._signals = untold, opened, signals

        yield restore

    @contextmanager
    def atomic(self) -> Iterator[None]:
        """All that is done inside stands, or none of it."""
        start = len(self.state.facts)
        with self._restoring() as restore:
            try:
                yield
            except Exception:
                draws = [fact.event() for fact in self.state.facts[start:] if fact.kind == Drawn.__name__]
                restore()
                # A refusal may have shown a roll, so the roll is spent all the same.
                for drawn in draws:
                    self.record(drawn)
                raise

    @contextmanager
    def rehearsal(self) -> Iterator[None]:
        """Nothing that is done inside stands, and the dice are throwaway ones."""
        stale, failures = dict(self.stale), self.failures[:]
        with self._restoring() as restore, self.given(rehearsing=True):
            self.untold, self._signals = [], deque()
            try:
                yield
            finally:
                restore()
                self.stale, self.failures = stale, failures

    @contextmanager
    def given(self, **values: object) -> Iterator[None]:
        """Changes some of this play's attributes for a while."""
        before = {name: self.__dict__[name] for name in values}
        self.__dict__.update(values)
        try:
            yield
        finally:
            self.__dict__.update(before)

    # Asking the rules

    def run(self, provision: Provision, names: Names) -> Result:
        outer, self.rule = self.rule, provision.rule
        self._nesting += 1
        try:
            if self._nesting > DEEPEST_NESTING:
                raise ClauseError("Its questions and effects lead back to one another.")
            return clauses.run(provision.block, self, dict(names), self.meter)
        except Refusal as refusal:
            raise Refused(str(refusal), provision.rule.name) from None
        except ClauseError as error:
            raise Undecided(f"The clause of {provision.rule.name} failed. {error}") from None
        finally:
            self.rule = outer
            self._nesting -= 1

    def ask(self, question: Question, names: Names | None = None) -> Answer | None:
        """The prevailing answer, or None when no rule gives one."""
        answers = self._answers(question, names or {})
        if len(answers) < 2:
            return answers[0] if answers else None
        standing = [
            answer
            for answer in answers
            if not any(
                self._beats(other.rule, answer.rule, question) for other in answers if other is not answer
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
        if not 0 < number < 10**9 or self.state[kind].get(number):
            text = f"The rules would give it the number {number}, which cannot be used."
            raise Refused(text, answer.rule.name)
        return number

    def permit(self, question: Question, names: Names, hint: str = "") -> str:
        """The name of the rule that allows a move. What no rule allows is refused."""
        answer = self.ask(question, names)
        if answer is None:
            raise Refused(f"No rule in force says {question.phrase}.", hint=hint)
        if not answer.value:
            raise Refused(answer.because or "The rules do not allow it.", answer.rule.name, hint)
        return answer.rule.name

    def bars(self, event: clauses.Event, names: Names) -> list[Refused]:
        """Every refusal that the rules make of what is about to happen."""
        bars = []
        for provision in () if self.repairing else self.law.guards.get(event, ()):
            try:
                self._consult(provision, names)
            except Refused as refusal:
                bars.append(refusal)
        return bars

    def guard(self, event: clauses.Event, names: Names) -> None:
        if bars := self.bars(event, names):
            raise bars[0]

    def _consult(self, provision: Provision, names: Names) -> Result:
        # Even a stale clause that keeps silent counts, since its new prose might have spoken.
        if provision.rule.stale:
            self.stale[provision.rule.id] = provision.rule
        return self.run(provision, names)

    def _answers(self, question: Question, names: Names, of: Rule | None = None) -> list[Answer]:
        answers: dict[int, Answer] = {}
        for provision in self.law.answers.get(question, ()):
            # Within one clause, the first block to answer speaks for it.
            if provision.rule.id not in answers and (of is None or provision.rule.id == of.id):
                result = self._consult(provision, names)
                if result.answered:
                    answers[provision.rule.id] = Answer(result.value, provision.rule, result.because)
        return list(answers.values())

    def _beats(self, one: Rule, other: Rule, question: Question) -> bool:
        if (gives_way := self._yields(other, one, question)) != self._yields(one, other, question):
            return gives_way
        if (one.number is None) != (other.number is None):
            return other.number is None
        pair = things.rule_thing(one), things.rule_thing(other)
        verdicts = [
            answer
            for challenger, incumbent in (pair, pair[::-1])
            for answer in self._answers(
                questions.PREVAILS, {"challenger": challenger, "incumbent": incumbent}
            )
        ]
        # Rules of precedence that disagree are ranked as rules are: a flagged one above a plain one.
        highest = [answer for answer in verdicts if answer.rule.flags] or verdicts
        return {answer.value for answer in highest} == {pair[0]}

    def _yields(self, rule: Rule, rival: Rule, question: Question) -> bool:
        names: Names = {"other": things.rule_thing(rival), "question": question.phrase}
        return any(answer.value for answer in self._answers(questions.YIELDS, names, of=rule))

    # Telling the rules

    def signal(self, event: clauses.Event, names: Names, but: Rule | None = None) -> None:
        """Queues the reactions of the rules now in force. They run at `react`."""
        for provision in self.law.reactions.get(event, ()):
            if but is None or provision.rule.id != but.id:
                self._signals.append(Signal(provision, names, self._depth + 1))

    def react(self) -> None:
        """Runs the queued reactions, and theirs. A running clause finishes first."""
        if self.rule or not self._signals:
            return
        if not self.repairing:
            self._cascade()
            return
        try:
            with self.atomic(), self.given(repairing=False, meter=Meter()):
                self._cascade()
        except (Refused, Undecided) as failure:
            self._signals.clear()
            self.failures.append(f"What the rules would have done next was left undone. {failure}")

    def _cascade(self) -> None:
        while self._signals:
            provision, names, depth = self._signals.popleft()
            try:
                self.meter.spend(REACTION_COST)
                if depth > LONGEST_CASCADE:
                    raise ClauseError("Clauses keep setting one another off.")
            except ClauseError as error:
                raise Undecided(f"The clause of {provision.rule.name} failed. {error}") from None
            with self.given(_depth=depth):
                self.run(provision, names)

    # What the clause language needs of its host

    @property
    def zone(self) -> tzinfo:
        law = self.law
        if law.zone is None:
            law.zone = UTC
            try:
                with self.given(meter=Meter(), stale={}):
                    answer = self.ask(questions.ZONE)
                law.zone = ZoneInfo(answer.value) if answer else UTC
            except (Refused, Undecided, LookupError, ValueError, OSError):
                self.failures.append("The rules name no time zone that the bot knows, so it keeps to UTC.")
        return law.zone

    def name_of(self, thing: Thing) -> str:
        return things.name_of(self.state, thing)

    def attribute(self, holder: Value, name: str) -> Value:
        return attributes.read(self, holder, name)

    def set_attribute(self, holder: Value, name: str, value: Value) -> None:
        attributes.write(self, holder, name, value)

    def definition(self, name: str) -> tuple[Clause, Block] | None:
        return self.law.definitions.get(name)
