"""Intents: actions that are announced first, so that others may support them or object."""

from dataclasses import replace
from datetime import datetime
from fractions import Fraction

from nomicbot.english.nouns import counted
from nomicbot.english.text import listed, shorten
from nomicbot.game.core import Event, PlayerName, State, View, record
from nomicbot.reading.changes.steps import decimal

LIVE = ("open", "ripe", "blocked")


@record("intents", indexed=("status",))
class Intent:
    """An intent as it now stands."""

    number: int
    player: PlayerName
    text: str
    objections: int  # So many block it. None can if this is 0.
    support: int
    consent: Fraction | None  # Supporters must outnumber objectors by more than this ratio.
    ripens: datetime | None  # None if support alone makes it ripe.
    lapses: datetime
    letter: str  # The mark of its letter, by which a reply is known.
    supporters: tuple[PlayerName, ...] = ()
    objectors: tuple[PlayerName, ...] = ()
    status: str = "open"  # Or "ripe", "blocked", "done" or "lapsed".

    @property
    def terms(self) -> str:
        few = "objection" if self.objections == 1 else counted(self.objections, "objections")
        terms = [
            *[f"without {few}"] * bool(self.objections),
            *[f"with {self.support} support"] * bool(self.support),
            *([f"with {decimal(self.consent)} consent"] if self.consent else []),
        ]
        return listed(terms) or "with notice"

    def status_at(self, now: datetime) -> str:
        """What its terms make of it, while it is neither done nor withdrawn."""
        backers, against = len(self.supporters), len(self.objectors)
        if now >= self.lapses:
            return "lapsed"
        if 0 < self.objections <= against:
            return "blocked"
        agreed = backers >= self.support and (not self.consent or backers > self.consent * against)
        return "ripe" if agreed and (self.ripens is None or now >= self.ripens) else "open"


def live_intents(state: View) -> list[Intent]:
    """Those that are neither done nor lapsed, in order."""
    found = [intent for status in LIVE for intent in state[Intent].where("status", status)]
    return sorted(found, key=lambda intent: intent.number)


class IntentAnnounced(Event):
    """A player announces an intent."""

    intent: Intent

    def apply(self, state: State, time: datetime) -> None:
        state[Intent].add(self.intent)
        state.count_to("intent", self.intent.number)

    def told(self) -> str:
        intent, text = self.intent, shorten(self.intent.text, 200)
        return f"Intent {intent.number}: {intent.player} intends, {intent.terms}, to {text}."

    def voided(self, state: State) -> list[Event] | None:
        live = state[Intent].need(self.intent.number).status in LIVE
        return [IntentMoved(self.intent.number, "lapsed")] if live else None


class StandTaken(Event):
    """A player supports an intent, objects to it, or does neither any more."""

    routine = True

    number: int
    player: PlayerName
    stand: str  # "support", "object" or nothing.
    before: str

    def apply(self, state: State, time: datetime) -> None:
        intent = state[Intent].need(self.number)

        def side(names: tuple[str, ...], stand: str) -> tuple[str, ...]:
            return (*(name for name in names if name != self.player), *[self.player] * (self.stand == stand))

        sides = side(intent.supporters, "support"), side(intent.objectors, "object")
        state[Intent].put(replace(intent, supporters=sides[0], objectors=sides[1]))

    def told(self) -> str:
        verb = {"support": "supports", "object": "objects to"}.get(self.stand, "no longer takes a side on")
        return f"{self.player} {verb} intent {self.number}."

    def voided(self, state: State) -> list[Event] | None:
        live = state[Intent].need(self.number).status in LIVE
        return [StandTaken(self.number, self.player, self.before, self.stand)] if live else None


class IntentMoved(Event):
    """An intent gets a new status, or new times after a pause."""

    number: int
    status: str
    times: tuple[datetime | None, datetime] | None = None

    def apply(self, state: State, time: datetime) -> None:
        state[Intent].update(self.number, status=self.status)
        if self.times:
            state[Intent].update(self.number, ripens=self.times[0], lapses=self.times[1])

    def told(self) -> str:
        return f"Intent {self.number} {'has lapsed' if self.status == 'lapsed' else f'is {self.status}'}."
