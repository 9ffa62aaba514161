"""Suggestions, and the sittings at which a scribe applies them.

Everyone may know that a suggestion exists. Its words and its author are private until it is applied.
"""

from dataclasses import dataclass
from datetime import datetime

from nomicbot.game.core import Event, State, View, record
from nomicbot.game.core.records.rules import Drafts


@record("suggestions", indexed=("status", "sitting"))
class Suggestion:
    """What everyone may know of a suggestion."""

    number: int
    target: str  # "rules" or "mapping".
    submitted: datetime
    via: str  # "mail" or "web".
    status: str = "pending"  # Or "applied" or "declined".
    settled: datetime | None = None
    # The rest is filled in when it is applied.
    sitting: int | None = None
    author: str = ""  # Whatever its sender signed, which need be no player.
    text: str = ""
    negated: bool = False
    confirmed: str = ""  # Words in it that the scribe vouched for.
    reading: str | None = None  # What stood in for the text. Empty if it was applied to no effect.
    addition: str | None = None  # The scribe's clause or further changes.


@record("submissions", public=False)
class Submission:
    """A suggestion as it came."""

    number: int
    address: str | None  # None from the move box, which has nobody to write back to.
    name: str
    text: str
    notes: tuple[str, ...] = ()  # The scribe's, which are published if it is applied.
    drafts: Drafts | None = None  # None if it was written before the bot drafted clauses.

    @property
    def withdrawn(self) -> bool:
        """Its author has taken the words back, so that nobody can publish them."""
        return not self.text


@dataclass(frozen=True)
class Minute:
    """One item of a sitting: a suggestion applied, a correction, or a note on the whole."""

    suggestion: int | None = None
    order: str = ""  # The name of a correction's officer.
    notes: tuple[str, ...] = ()
    overruled: tuple[str, ...] = ()
    consequences: tuple[str, ...] = ()


@record("sittings")
class Sitting:
    """One letter of the scribe's, as it was published."""

    number: int
    time: datetime
    officer: str
    minutes: tuple[Minute, ...]
    declined: tuple[int, ...]
    tableau: tuple[str, ...]  # As the sitting left it: a digit for each cell, and a text for each row.


def pending(state: View) -> list[Suggestion]:
    """The suggestions that wait for the scribe, oldest first."""
    return state[Suggestion].where("status", "pending")


class SuggestionMade(Event, about="suggestion"):
    """Someone makes a suggestion."""

    number: int
    target: str
    submitted: datetime
    via: str

    def apply(self, state: State, time: datetime) -> None:
        state[Suggestion].put(Suggestion(self.number, self.target, self.submitted, self.via))
        state.count_to("suggestion", self.number)

    def told(self) -> str:
        return f"Suggestion {self.number} is received."

    def voided(self, state: State) -> list[Event] | None:
        waiting = state[Suggestion].need(self.number).status == "pending"
        return [SuggestionDeclined(self.number)] if waiting else None


class SubmissionKept(Event, public=False):
    submission: Submission

    def apply(self, state: State, time: datetime) -> None:
        state[Submission].put(self.submission)


class SuggestionApplied(Event, about="suggestion"):
    """The scribe applies a suggestion, whose words thereby become public."""

    number: int
    sitting: int
    author: str
    text: str
    negated: bool
    confirmed: str
    reading: str | None
    addition: str | None

    def apply(self, state: State, time: datetime) -> None:
        state[Suggestion].update(self.number, status="applied", settled=time, **self._published())

    def _published(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "number"}

    def told(self) -> str:
        return f"Suggestion {self.number} is applied."


class SuggestionDeclined(Event, about="suggestion"):
    number: int

    def apply(self, state: State, time: datetime) -> None:
        state[Suggestion].update(self.number, status="declined", settled=time)

    def told(self) -> str:
        return f"Suggestion {self.number} is declined."


class SuggestionRestored(Event, about="suggestion"):
    number: int

    def apply(self, state: State, time: datetime) -> None:
        state[Suggestion].update(self.number, status="pending", settled=None)

    def told(self) -> str:
        return f"Suggestion {self.number} is pending again."


class SittingHeld(Event):
    """A sitting joins the record."""

    sitting: Sitting

    def apply(self, state: State, time: datetime) -> None:
        state[Sitting].put(self.sitting)
        state.count_to("sitting", self.sitting.number)
