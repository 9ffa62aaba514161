"""The minutes of a sitting: what the scribe does in one letter, gathered to be published as one."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

from nomicbot.game.core import Event, Notice, Play, Refused, order_of_the, without_secrets
from nomicbot.game.core.records.rules import Rule, RuleChanged
from nomicbot.game.grid.cells import shown_tableau
from nomicbot.game.rules.descriptions import describe
from nomicbot.game.rules.enforcement import readback
from nomicbot.game.rules.trial import Change
from nomicbot.game.scribe.applying import Findings, Manner, apply
from nomicbot.game.scribe.deputies import review_deputy
from nomicbot.game.scribe.digest import consequences, plan_digest
from nomicbot.game.scribe.records import (
    Minute,
    Sitting,
    SittingHeld,
    Submission,
    SubmissionKept,
    Suggestion,
    SuggestionDeclined,
    SuggestionRestored,
)
from nomicbot.game.scribe.suggestions import find_suggestion


class FullMinute(NamedTuple):
    """A minute with all that a template needs, since a preview leaves nothing in the record."""

    minute: Minute
    suggestion: Suggestion | None = None
    events: tuple[Event, ...] = ()
    wordings: tuple[str, ...] = ()  # Each rule's new words, as a diff.
    advice: tuple[str, ...] = ()


@dataclass
class MinuteBook:
    """Does a sitting's business, and takes its minutes."""

    play: Play
    office: str
    entries: list[FullMinute] = field(default_factory=list)
    declined: dict[int, list[str]] = field(default_factory=dict)  # With what the suggester is told.
    _rules: dict[int, Rule] = field(init=False)

    def __post_init__(self) -> None:
        self._rules = {rule.id: rule for rule in self.play.state[Rule].where("in_force", True)}

    def apply(self, number: int, manner: Manner, overruling: Collection[str] | None, reason: str) -> None:
        """`overruling` names the rules whose bars are set aside. Empty, it sets aside all."""
        play, found = self.play, Findings()
        if play.game.status != "playing":
            raise Refused(f"The game is {play.game.status}.")
        apply(play, self._pending(number), manner, found)
        standing = [
            bar for bar in found.bars if overruling is None or (overruling and bar.rule not in overruling)
        ]
        if standing:
            raise Refused(
                f"The rules bar suggestion {number}. {' '.join(map(str, standing))}",
                hint='To apply it all the same, on the record, add "OVERRULING BECAUSE" and your reason.',
            )
        notes = (*play.state[Submission].need(number).notes, *filter(None, [reason]))
        minute = Minute(number, notes=notes, overruled=tuple(map(str, found.bars)))
        self._enter(minute, f"suggestion {number}", (*found.advice, *found.warnings))

    def decline(self, number: int, reason: str) -> None:
        if self._withdrawn(number):
            return  # The scribe may be answering an older digest, and wants what is so already.
        self.play.record(SuggestionDeclined(self._pending(number).number), quiet=True)
        self.declined[number] = [reason] if reason else []

    def restore(self, number: int) -> None:
        status = find_suggestion(self.play.state, number).status
        self._check_not_withdrawn(number)
        if status != "declined":
            raise Refused(f"Suggestion {number} is {status}, not declined.")
        self.play.record(SuggestionRestored(number), quiet=True)
        self.declined.pop(number, None)
        plan_digest(self.play)

    def note(self, number: int | None, text: str) -> str:
        """Says where the note goes."""
        state = self.play.state
        status = None if number is None else find_suggestion(state, number).status
        if number is not None and self._withdrawn(number):
            return f"Suggestion {number} was withdrawn by its author, so your note on it goes nowhere."
        if number in self.declined:
            assert number is not None
            self.declined[number].append(text)
            return f"Your note on suggestion {number} goes to its author alone."
        if status == "declined":
            raise Refused(f"Suggestion {number} was declined at an earlier sitting.")
        if status == "pending":
            kept = state[Submission].need(number)
            self.play.record(SubmissionKept(replace(kept, notes=(*kept.notes, text))))
            return f"Your note on suggestion {number} is kept, and is published if you apply it."
        for at, entry in enumerate(self.entries):
            if number is not None and entry.minute.suggestion == number:
                minute = replace(entry.minute, notes=(*entry.minute.notes, text))
                self.entries[at] = entry._replace(minute=minute)
                return ""
        self.entries.append(
            FullMinute(Minute(notes=(f"On suggestion {number}: {text}" if number else text,)))
        )
        return ""

    def correction(self, reason: str) -> None:
        """Takes in what an officer's command has just done."""
        review_deputy(self.play)
        self._enter(Minute(order=self.office, notes=(reason,) if reason else ()), order_of_the(self.office))

    def close(self, at: int) -> int | None:
        """Writes to the list, ahead of the notices from `at` on. Gives the sitting's number, if any."""
        play, number = self.play, None
        if all(entry.minute.order for entry in self.entries):
            runs = groupby(self.entries, lambda entry: "".join(entry.minute.notes))
            caused = [(why, tuple(event for entry in run for event in entry.events)) for why, run in runs]
            play.notices[at:at] = [
                Notice("correction", {"caused": events, "office": self.office, "reason": why})
                for why, events in caused
            ]
        else:
            number = play.state.last("sitting") + 1
            minutes = tuple(entry.minute for entry in self.entries)
            sitting = Sitting(
                number, play.time, self.office, minutes, tuple(self.declined), shown_tableau(play)
            )
            play.record(SittingHeld(sitting), quiet=True)
            play.notices.insert(at, Notice("sitting", {"sitting": sitting, "entries": self.entries}))
        return number

    def tell_suggesters(self, but: str) -> None:
        play = self.play
        news: dict[str, list[FullMinute]] = {}
        declined = [
            FullMinute(Minute(number, notes=tuple(notes)), play.state[Suggestion].need(number))
            for number, notes in self.declined.items()
        ]
        for entry in (*self.entries, *declined):
            address = entry.suggestion and play.state[Submission].need(entry.suggestion.number).address
            if address and address != but:
                news.setdefault(address, []).append(entry)
        play.notices += [
            Notice("settled", {"entries": entries}, address) for address, entries in news.items()
        ]

    def _withdrawn(self, number: int) -> bool:
        state = self.play.state
        return state[Submission].need(find_suggestion(state, number).number).withdrawn

    def _check_not_withdrawn(self, number: int) -> None:
        if self._withdrawn(number):
            raise Refused(f"Suggestion {number} was withdrawn by its author.")

    def _pending(self, number: int) -> Suggestion:
        self._check_not_withdrawn(number)
        suggestion = find_suggestion(self.play.state, number)
        if suggestion.status != "pending":
            hint = f'"RECONSIDER {number}" brings it back.' if suggestion.status == "declined" else ""
            raise Refused(f"Suggestion {number} has been {suggestion.status} already.", hint=hint)
        return suggestion

    def _enter(self, minute: Minute, cause: str, advice: Sequence[str] = ()) -> None:
        play, events = self.play, self.play.take_untold()
        wordings = []
        for event in events:
            if isinstance(event, RuleChanged):
                before, self._rules[event.rule.id] = self._rules.get(event.rule.id), event.rule
                if before is None or before.text != event.rule.text:
                    wordings.append(describe(Change(before, event.rule, event.change, event.step)))
                    wordings += readback(play, before, event.rule)
        minute = replace(minute, consequences=tuple(map(without_secrets, consequences(play, events, cause))))
        suggestion = play.state[Suggestion].need(minute.suggestion) if minute.suggestion else None
        self.entries.append(FullMinute(minute, suggestion, events, tuple(wordings), tuple(advice)))
