"""One entry of the public record, as a page tells it: who wrote what, and what that caused."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime, tzinfo
from typing import NamedTuple

from nomicbot.english.text import listed
from nomicbot.game.referee import (
    AttributeSet,
    Awarded,
    BookEntry,
    Drawn,
    EntryMade,
    Event,
    GameOpened,
    JournalFact,
    Posted,
    Proposed,
    SittingHeld,
    Voted,
    source_of,
)
from nomicbot.web.contents import Moment
from nomicbot.web.markup import clock_time

# An entry is named after the first of these that it holds, or else after its first sentence.
_HEADLINES = (
    "GameEnded",
    "WinDeferred",
    "Settled",
    "Judged",
    "CaseCalled",
    "Proposed",
    "VoteOpened",
    "RuleChanged",
    "IntentAnnounced",
)
_NO_OCCASION = ("Awarded", "Corrected", "GameEnded", "WinDeferred")
# Where it holds the same news of several things, to name the first alone would mislead.
_SEVERAL = {
    "Settled": "Proposals {} are decided",
    "Judged": "{judge} judges CFJs {}",
    "CaseCalled": "{plaintiff} calls CFJs {}",
    "Proposed": "{author} makes proposals {}",
    "VoteOpened": "Voting is open on proposals {}",
    "Voted": "{voter} votes on proposals {}",
}


class StoryLine(NamedTuple):
    moment: Moment
    time: datetime
    text: str


class Happening:
    def __init__(
        self,
        entry: int,
        facts: Sequence[JournalFact],
        words: Mapping[str, str] | None = None,
        zone: tzinfo = UTC,
    ) -> None:
        """`words` are the rules' own for the choices on a ballot."""
        self.entry, self.time, self.start = entry, facts[0].time, Moment(entry, -1)
        self.events = [fact.event() for fact in facts]
        for place, event in enumerate(self.events):
            if words and isinstance(event, Voted):
                self.events[place] = replace(event, choice=words.get(event.choice, event.choice))
        self.post = next((event for event in self.events if isinstance(event, Posted)), None)
        self.sitting = next((event.sitting for event in self.events if isinstance(event, SittingHeld)), None)
        self.draws = [event for event in self.events if isinstance(event, Drawn)]
        self.lines = {
            place: StoryLine(Moment(entry, place, fact.kind), fact.time, told)
            for place, (fact, event) in enumerate(zip(facts, self.events, strict=True))
            if (told := event.told_by(lambda time: clock_time(time, zone)))
        }

    @property
    def opening(self) -> GameOpened | None:
        return self.events[0] if isinstance(self.events[0], GameOpened) else None

    @property
    def idle(self) -> bool:
        """Whether it is a letter that changed nothing: talk, or a move that was refused."""
        return self.post is not None and len(self.events) == 1

    @property
    def _book_entry(self) -> BookEntry | None:
        return next((event.made for event in self.events if isinstance(event, EntryMade)), None)

    @property
    def occasion(self) -> str:
        """What its awards were made upon, if the record tells of more than the awards."""
        if made := self._book_entry:  # The awards' own cause gives its number.
            return made.words
        bare = all(line.moment.kind in _NO_OCCASION for line in self.lines.values())
        return "" if bare and not self.post else self.title

    @property
    def title(self) -> str:
        if self.opening:
            return "The game opens"
        if self.sitting:
            return f"The {self.sitting.officer} holds sitting {self.sitting.number}"
        if made := self._book_entry:
            return f"Entry {made.number}: {made.words}"
        leading = [line for kind in _HEADLINES for line in self.lines.values() if line.moment.kind == kind]
        told = [self.events[place] for place in self.lines]
        awards = [event for event in told if isinstance(event, Awarded)]
        # A move that a clause defines leaves only such traces, and the player's own words say it better.
        if self.post and all(isinstance(event, Awarded | AttributeSet) for event in told):
            return self.post.text or self.post.subject or "An empty message"
        if len(awards) == len(told) > 1:
            causes = dict.fromkeys(award.cause for award in awards)
            ruled = all(source_of(cause)[0] == "rule" for cause in causes)
            return f"Awards under {listed(causes)}" if ruled else "Awards"
        if line := next(iter([*leading, *self.lines.values()]), None):
            said, event = line.text.partition("\n")[0].rstrip("."), self.events[line.moment.place]
            if isinstance(event, Proposed) and event.title:
                said = f"{said}: {event.title}"
            return self._of_several(event, told) or said
        return "The dice are rolled"

    @staticmethod
    def _of_several(first: Event, told: Sequence[Event]) -> str | None:
        if not (form := _SEVERAL.get(type(first).__name__)):
            return None
        alike = [vars(event) for event in told if type(event) is type(first)]
        numbers = dict.fromkeys(one.get("proposal") or one["number"] for one in alike)
        titles = {form.format(listed(numbers), **one) for one in alike}
        return titles.pop() if len(numbers) > 1 and len(titles) == 1 else None
