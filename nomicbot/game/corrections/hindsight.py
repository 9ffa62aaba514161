"""What the journal holds on either side of one message, leaving out all that has been voided."""

from collections.abc import Callable
from typing import NamedTuple

from nomicbot.game.core import Event, Play
from nomicbot.game.corrections.records import MessageVoided, Undone
from nomicbot.game.judgement.records import CaseVoided
from nomicbot.game.proposals.records import DebateResumed, Withdrawn
from nomicbot.game.voting.records import Settled, Voted, VotedSecretly

# Other steps of an undoing only say again what held before. These end something, whoever caused them.
_ENDINGS = DebateResumed, Withdrawn, CaseVoided


class Strand(NamedTuple):
    """The events that concern one thing: before a message, in it, and since."""

    earlier: list[Event]
    own: list[Event]
    later: list[Event]


class Hindsight:
    """The journal, as seen from a message that is to be voided."""

    def __init__(self, play: Play, number: int) -> None:
        entries: dict[int, list[Event]] = {}
        for entry, event, _ in play.events_so_far():
            entries.setdefault(entry, []).append(event)
        self.own = entries.get(number, [])
        self.void = {
            event.entry
            for events in entries.values()
            for event in events
            if isinstance(event, MessageVoided | Undone)
        }
        self.earlier: list[Event] = []
        self.later: list[Event] = []
        secret: set[Event] = set()
        for entry, events in entries.items():
            side = self.earlier if entry < number else self.later if entry > number else []
            for event in _without_undoings(events):
                if isinstance(event, VotedSecretly):
                    secret.add(Voted(**vars(event)))
                # A result makes secret votes public, which is not to cast them again.
                revealed = isinstance(event, Voted) and event in secret
                if not revealed and (entry not in self.void or isinstance(event, Settled)):
                    side.append(event)

    def strand(self, concerns: Callable[[Event], object]) -> Strand:
        return Strand(*([*filter(concerns, events)] for events in (self.earlier, self.own, self.later)))


def _without_undoings(events: list[Event]) -> list[Event]:
    steps = {
        at
        for end, event in enumerate(events)
        if isinstance(event, Undone)
        for at in range(end - event.steps, end)
    }
    return [event for at, event in enumerate(events) if at not in steps or isinstance(event, _ENDINGS)]
