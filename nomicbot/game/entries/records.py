"""Entries: what players have said that they gain, lose and set under a rule."""

from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction

from nomicbot.game.core import Event, PlayerName, State, StoredValue, View, record


@dataclass(frozen=True)
class Posting:
    """One change of a holding."""

    holder: PlayerName
    currency: str
    amount: Fraction


@dataclass(frozen=True)
class Marking:
    """One change of an attribute, with both values as JSON."""

    holder: PlayerName
    name: str
    value: StoredValue | None
    before: StoredValue | None


@record("book_entries", indexed=("open",))
class BookEntry:
    """An entry, with all that it and the clauses that it set off have changed."""

    number: int
    player: PlayerName
    rule: int  # The rule's number at the time.
    words: str
    time: datetime
    closes: datetime  # Until then anyone may object.
    postings: tuple[Posting, ...]
    markings: tuple[Marking, ...]
    letter: str  # A hash of its letter's Message-ID, by which a reply is known.
    status: str = "standing"  # Or "disputed" or "undone".
    open: bool = True  # It may yet be disputed, or is.
    objector: PlayerName | None = None
    case: int | None = None


def open_entries(state: View) -> list[BookEntry]:
    """Those that are disputed, or still could be."""
    return state[BookEntry].where("open", True)


class EntryMade(Event):
    """The events before it were an entry."""

    made: BookEntry

    def apply(self, state: State, time: datetime) -> None:
        state[BookEntry].add(self.made)
        state.count_to("entry", self.made.number)

    def told(self) -> str:
        return f"Entry {self.made.number} is made by {self.made.player}, under rule {self.made.rule}."

    def voided(self, state: State) -> list[Event] | None:
        undone = state[BookEntry].need(self.made.number).status == "undone"
        return None if undone else [EntryClosed(self.made.number, "undone", "its message is void")]


class EntryFollowed(Event):
    """What the clauses did in answer to an entry, which stands or falls with it."""

    number: int
    postings: tuple[Posting, ...]
    markings: tuple[Marking, ...]

    def apply(self, state: State, time: datetime) -> None:
        entry = state[BookEntry].need(self.number)
        postings, markings = entry.postings + self.postings, entry.markings + self.markings
        state[BookEntry].update(self.number, postings=postings, markings=markings)


class EntryDisputed(Event):
    """A player objects, or a case is called on the objection."""

    number: int
    objector: PlayerName | None  # None takes the objection back.
    case: int | None = None

    def apply(self, state: State, time: datetime) -> None:
        status = "disputed" if self.objector else "standing"
        state[BookEntry].update(self.number, status=status, objector=self.objector, case=self.case)

    def told(self) -> str:
        if self.case:
            return f"Entry {self.number} is for the judge of CFJ {self.case} to decide."
        who = f"{self.objector} objects" if self.objector else "Nobody now objects"
        return f"{who} to entry {self.number}."

    def voided(self, state: State) -> list[Event] | None:
        disputed = state[BookEntry].need(self.number).status == "disputed"
        return [EntryDisputed(self.number, None)] if disputed else None


class EntryExtended(Event):
    """The time to object runs on, since the game was paused."""

    number: int
    closes: datetime

    def apply(self, state: State, time: datetime) -> None:
        state[BookEntry].update(self.number, closes=self.closes)


class EntryClosed(Event):
    """An entry stands for good, or is undone."""

    number: int
    status: str
    why: str  # Empty when its time simply ran out.

    def apply(self, state: State, time: datetime) -> None:
        state[BookEntry].update(self.number, status=self.status, open=False)

    def told(self) -> str | None:
        fate = "is undone" if self.status == "undone" else "stands"
        return f"Entry {self.number} {fate}: {self.why}." if self.why else None
