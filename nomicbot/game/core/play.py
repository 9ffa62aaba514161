"""What every procedure and every clause word is given: a transaction, with the rules in force."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, tzinfo
from functools import lru_cache
from itertools import chain
from typing import Any, TypeVar
from zoneinfo import ZoneInfo, available_timezones

from nomicbot.clauses import Block, Clause, ClauseError, Meter, Thing, Value, from_json, show, to_json
from nomicbot.english.spelling import did_you_mean
from nomicbot.english.text import shorten
from nomicbot.game.core.asking import RulesInForce
from nomicbot.game.core.dice import Chance
from nomicbot.game.core.holders import LONGEST_NAME, holder_key, name_of
from nomicbot.game.core.law import Law, Provision
from nomicbot.game.core.mechanic import Mechanics
from nomicbot.game.core.messages import Refused, Undecided
from nomicbot.game.core.questions import ZONE
from nomicbot.game.core.records.attributes import Attribute, AttributeSet, Secret, SecretSet
from nomicbot.game.core.records.names import present_names, renamed
from nomicbot.game.core.records.rules import ReadyMadeRule, Rule
from nomicbot.game.core.records.state import Event, Fact, State
from nomicbot.game.core.transaction import Transaction

T = TypeVar("T")
E = TypeVar("E", bound=Event)
EVENT_COST = 40


@dataclass
class Equipment:
    """What a game is played with, from one entry to the next."""

    mechanics: Mechanics["Play"]
    state: State
    chance: Chance
    history: Callable[[int], Sequence[Fact]]  # The facts of a journal entry.
    shelf: Callable[[], Mapping[str, ReadyMadeRule]]
    strict: bool = False  # Public moves need proof too.
    own_list: bool = False  # The bot is the list, so it keeps the readers.
    bot: str = ""  # The bot's own address.
    synonyms: Mapping[str, str] = field(
        default_factory=dict
    )  # Further patterns for commands, with their ids.
    game_names: tuple[str, ...] = ()  # What may stand for "the game" in a move.
    journal: Callable[[str], Iterable[Fact]] = lambda kind: ()  # The facts of one kind, oldest first.
    shadow: bool = False  # It follows a list that others still run.
    _law: tuple[int, Law] | None = None
    _laws: list[Law] = field(default_factory=list, init=False)  # The last few, since a trial is rolled back.
    _kept: dict[str, tuple[object, Any]] = field(default_factory=dict, init=False)

    @property
    def law(self) -> Law:
        rules = self.state[Rule]
        if self._law is None or self._law[0] != rules.version:
            mechanical = rules.where("mechanical", True)
            law = next((law for law in self._laws if law.rules == mechanical), None)
            if law is None:
                # The parser's own cache is bounded, and a larger ruleset would fall out of it in turn.
                parsed = {rule.clause: clause for rule, clause in self._law[1].clauses} if self._law else {}
                law = Law(mechanical, lambda source: parsed.get(source) or self.mechanics.parse(source))
            self._laws = [law, *(other for other in self._laws if other is not law)][:3]
            self._law = rules.version, law
        return self._law[1]

    def kept(self, name: str, stamp: object, work: Callable[[], T]) -> T:
        """What some work gives. It is done again only when the stamp has changed."""
        if name not in self._kept or self._kept[name][0] != stamp:
            self._kept[name] = stamp, work()
        found: T = self._kept[name][1]
        return found


class Play(Transaction):
    """A transaction in which clauses can run. It is their host, and `rules` asks them."""

    def __init__(
        self, equipment: Equipment, entry: int, now: datetime, published: datetime | None = None
    ) -> None:
        super().__init__(equipment.state, equipment.chance, entry, now, published)
        self.equipment, self.mechanics = equipment, equipment.mechanics
        self.rules = RulesInForce(self, self, lambda: equipment.law)
        self._causes: dict[int, tuple[Event, Rule]] = {}  # The event is kept, so that its id stays its own.
        self._scratch: dict[type, Any] = {}
        self._rehearsed: int | None = None  # Where the events of a rehearsal begin.

    @property
    def law(self) -> Law:
        return self.equipment.law

    @property
    def meter(self) -> Meter:
        return self.rules.meter

    def record(self, event: Event, *, quiet: bool = False) -> None:
        if rule := self.rules.acting:
            self.meter.spend(EVENT_COST)
            self._causes[id(event)] = event, rule
        super().record(event, quiet=quiet)

    def rule_behind(self, event: Event) -> Rule | None:
        """The rule whose clause recorded an event of this entry."""
        return self._causes.get(id(event), (event, None))[1]

    def events_of(self, entry: int) -> list[Event]:
        """What an earlier entry recorded, with the players under their present names."""
        names = present_names(self.state)
        return [renamed(self.mechanics.event_of(fact), names) for fact in self.equipment.history(entry)]

    def events_so_far(self) -> Iterator[tuple[int, Event, datetime]]:
        """The same for every entry, with its number and time. Posts and changes of name are left out."""
        names = present_names(self.state)
        for entry in range(1, self.entry + 1):
            for fact in self.equipment.history(entry) if entry < self.entry else self.state.facts[:]:
                if fact.kind not in ("Posted", "PlayerRenamed"):
                    yield entry, renamed(self.mechanics.event_of(fact), names), fact.time

    def all_events(self, kind: type[E]) -> Iterator[tuple[datetime, E]]:
        """Every event of a kind in the game so far, with its time, and under present names."""
        names = present_names(self.state)
        for fact in chain(self.equipment.journal(kind.__name__), self.state.facts):
            if fact.kind == kind.__name__ and isinstance(event := self.mechanics.event_of(fact), kind):
                yield fact.time, renamed(event, names)

    def scratch(self, kind: type[T]) -> T:
        """One instance of a module's own class, which lasts as long as this entry."""
        if kind not in self._scratch:
            self._scratch[kind] = kind()
        found: T = self._scratch[kind]
        return found

    @contextmanager
    def rehearsal(self) -> Iterator[None]:
        before = self._rehearsed
        self._rehearsed = len(self.state.events) if before is None else before
        try:
            with super().rehearsal(), self.rules.rehearsal():
                yield
        finally:
            self._rehearsed = before

    def _checkpoint(self) -> Callable[[], None]:
        restore_the_rest, signals = super()._checkpoint(), self.rules.signals.copy()

        def restore() -> None:
            restore_the_rest()
            self.rules.signals = signals

        return restore

    # What the clause language needs of its host

    @property
    def zone(self) -> tzinfo:
        law = self.law
        if law.zone is None:
            law.zone, answer = UTC, None
            try:
                with self.rules.aside():
                    answer = self.rules.ask(ZONE)
                law.zone = ZoneInfo(answer.value) if answer else UTC
            except (Refused, Undecided, LookupError, ValueError, OSError):
                law.zone_fault = _unknown_zone(answer.value) if answer else "The rules give no one time zone."
        return law.zone

    def zone_fault(self) -> str:
        """Why the bot keeps to UTC in spite of the rules, or nothing."""
        return self.law.zone_fault if self.zone is UTC else ""

    def name_of(self, thing: Thing) -> str:
        namer = self.mechanics.namers.get(thing.kind)
        return namer(thing) if namer else name_of(self.state, thing)

    def definition(self, name: str) -> tuple[Clause, Block] | None:
        return self.law.definitions.get(name)

    def declaration(self, holder: Value, name: str) -> Provision:
        """The block that declares an attribute, and gives its starting value."""
        kinds = self.law.declaring(name)
        kind = holder.kind if isinstance(holder, Thing) else "name"
        for wanted in (kind, "anything", "any", "thing"):
            if wanted in kinds:
                return kinds[wanted]
        raise ClauseError(f"Only a {' or '.join(kinds)} has a {name}, and {show(holder, self)} is none.")

    def key_in(self, table: type[Any], field: str, what: str, holder: Value) -> str:
        """A holder's key among the rows for one attribute or currency. A name is the same in any case."""
        key = holder_key(self.state, holder)
        if not isinstance(holder, str) or self.state[table].get(key, what):
            return key
        rows = self.state[table].where(field, what)
        self.meter.spend(len(rows) // 5 if self.rules.acting else 0)
        return next((row.holder for row in rows if row.holder.casefold() == key.casefold()), key)

    def attribute(self, holder: Value, name: str) -> Value:
        start = self.declaration(holder, name)
        key = self.key_in(Attribute, "name", name, holder)
        stored = (
            self._secret(holder, key, name) if start.block.secret else self.state[Attribute].get(key, name)
        )
        if stored and stored.value:
            self.meter.spend(len(stored.value) // 10)
            return from_json(json.loads(stored.value))
        return self.rules.run(start, {"it": holder}).value

    def _secret(self, holder: Value, key: str, name: str) -> Secret | SecretSet | None:
        if not self.rules.running:
            raise ClauseError(f'"{name}" is secret.')
        self.rules.running.see(holder, name)
        if self._rehearsed is None:
            return self.state[Secret].get(key, name)
        # What a rehearsal does is shown to players, so it knows only the secrets that it has set itself.
        own = (
            event for event in reversed(self.state.events[self._rehearsed :]) if isinstance(event, SecretSet)
        )
        return next((event for event in own if (event.holder, event.name) == (key, name)), None)

    def set_attribute(self, holder: Value, name: str, value: Value) -> None:
        # What an officer sets by hand is announced, even if it is mere bookkeeping.
        start = self.declaration(holder, name).block
        quietly = start.quiet and self.rules.acting is not None
        if len(name) > LONGEST_NAME:
            raise ClauseError(f"An attribute's name may have {LONGEST_NAME} characters at most.")
        key, text = self.key_in(Attribute, "name", name, holder), json.dumps(to_json(value))
        self.meter.spend(len(text) // 10)
        if start.secret:
            if not self.rules.acting:
                raise Refused(f'"{name}" is secret, so only a clause can set it.')
            before = self.state[Secret].get(key, name)
            self.record(SecretSet(key, name, text, before.value if before else None))
            return
        stored = self.state[Attribute].get(key, name)
        if stored is None or stored.value != text:
            words = None if quietly else self._in_words(holder, name, value)
            self.record(AttributeSet(key, name, text, stored.value if stored else None, words))

    def _in_words(self, holder: Value, name: str, value: Value) -> str:
        who, name = show(holder, self), name.replace("-", " ").replace("_", " ")
        person = isinstance(holder, Thing) and holder.kind == "player"
        lead = who if person else who[:1].upper() + who[1:]
        if isinstance(value, bool):
            return f"{lead} {'now counts' if value else 'no longer counts'} as {name}."
        if value is None or value == ():
            return f"{lead} now has no {name}."
        whose = f"{who}'s {name}" if person else f"The {name} of {who}"
        return f"{whose} is now {shorten(show(value, self), 200)}."


Afterwards = Callable[[Play], object]  # What a correction does once it has been announced.


@lru_cache(maxsize=16)  # Listing the zones is slow.
def _unknown_zone(name: str) -> str:
    zones = sorted(available_timezones())
    cities = (zone for zone in zones if "/" in zone and zone.rpartition("/")[2].replace("_", " ") in name)
    city = next(cities, None)
    near = did_you_mean(city or name, zones) or ' Name one such as "Europe/Berlin".'
    return f'The bot knows no time zone "{shorten(name)}".{near}'
