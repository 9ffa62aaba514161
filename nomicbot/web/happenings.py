"""One entry of the public record, as a page tells it: who wrote what, and what that caused."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from nomicbot.game.referee import (
    AttributeSet,
    Awarded,
    Corrected,
    Drawn,
    EntryMade,
    GameEnded,
    GameOpened,
    JournalFact,
    Posted,
    SittingHeld,
    Voted,
)
from nomicbot.web.contents import Moment

# An entry is named after the first of these that it holds, or else after its first sentence.
_HEADLINES = (
    "GameEnded",
    "Settled",
    "Judged",
    "CaseCalled",
    "Proposed",
    "VoteOpened",
    "RuleChanged",
    "IntentAnnounced",
)


class StoryLine(NamedTuple):
    moment: Moment
    time: datetime
    text: str


class Happening:
    def __init__(
        self, entry: int, facts: Sequence[JournalFact], words: Mapping[str, str] | None = None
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
            if (told := event.told())
        }

    @property
    def opening(self) -> GameOpened | None:
        return self.events[0] if isinstance(self.events[0], GameOpened) else None

    @property
    def occasion(self) -> str:
        """What its awards were made upon, if the record tells of more than the awards."""
        bare = all(isinstance(self.events[at], Awarded | Corrected | GameEnded) for at in self.lines)
        return "" if bare and not self.post else self.title

    @property
    def title(self) -> str:
        if self.opening:
            return "The game opens"
        if self.sitting:
            return f"The {self.sitting.officer} holds sitting {self.sitting.number}"
        if made := next((event.made for event in self.events if isinstance(event, EntryMade)), None):
            return f"Entry {made.number}: {made.words}"
        leading = [line for kind in _HEADLINES for line in self.lines.values() if line.moment.kind == kind]
        told = [self.events[place] for place in self.lines]
        awards = [event for event in told if isinstance(event, Awarded)]
        # A move that a clause defines leaves only such traces, and the player's own words say it better.
        if self.post and all(isinstance(event, Awarded | AttributeSet) for event in told):
            return self.post.text or self.post.subject or "An empty message"
        if len(awards) == len(told) > 1:
            return f"Awards under {awards[0].cause}" if awards[0].cause.startswith("rule") else "Awards"
        if line := next(iter([*leading, *self.lines.values()]), None):
            return line.text.partition("\n")[0].rstrip(".")
        return "The dice are rolled"
