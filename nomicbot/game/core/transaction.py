"""One journal entry in the making: the events that it records, and what it has to say."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any, TypeVar

from nomicbot.english.addresses import without_addresses
from nomicbot.game.core.dice import THROWAWAY, Chance
from nomicbot.game.core.messages import Notice
from nomicbot.game.core.records.game import Drawn, Game
from nomicbot.game.core.records.people import Player
from nomicbot.game.core.records.state import Clock, Event, State

E = TypeVar("E", bound=Event)
# A delay this short leaves no trace in the game, so that a restored one comes to the same times and hashes.
PROMPT = timedelta(minutes=2)


class Transaction:
    """Changes the state by events, and can take them back until the entry is committed. It knows no rule."""

    def __init__(
        self, state: State, chance: Chance, entry: int, now: datetime, published: datetime | None = None
    ) -> None:
        self.state, self.chance, self.entry = state, chance, entry
        self.now = now  # When the move arrived or the duty fell due.
        # When the bot got to it.
        self.published = published if published and published - now > PROMPT else now
        clock = state[Clock].get(1)
        self.time = max(now, clock.time) if clock else now  # Game time, which never runs backwards.
        self.notices: list[Notice] = []
        self.untold: list[Event] = []  # Public events that no notice has mentioned yet.
        self.gathered: list[Event] = []  # Those that their mechanic publishes together, at the end.
        self._dice = chance

    @property
    def game(self) -> Game:
        return self.state[Game].need(1)

    def players(self) -> list[Player]:
        """Those in the game at `now`, which after an outage lies before some joins and leaves."""
        table = self.state[Player]
        everyone = table.where("active", True) if self.now >= self.time else table.all()
        return [p for p in everyone if p.joined <= self.now and (p.left is None or p.left > self.now)]

    def record(self, event: Event, *, quiet: bool = False) -> None:
        """Applies an event. A quiet one is left out of the lists of consequences."""
        self.state.apply(event, self.time)
        if event.public and not quiet:
            self.untold.append(event)

    def draw(self, purpose: str, candidates: tuple[str, ...]) -> str:
        # An audit works the outcome out from the purpose as the public record shows it.
        purpose = without_addresses(" ".join(purpose.split()))
        drawn = self._dice.draw(self.state.last("draw") + 1, purpose, candidates)
        self.record(drawn)
        return drawn.outcome

    def take_untold(self) -> tuple[Event, ...]:
        caused, self.untold = tuple(self.untold), []
        return caused

    def take_gathered(self, kind: type[E]) -> list[E]:
        taken = [event for event in self.gathered if isinstance(event, kind)]
        self.gathered = [event for event in self.gathered if not isinstance(event, kind)]
        return taken

    def announce(self, template: str, about: str = "", **data: Any) -> None:
        """Writes to the list, with all that has happened since it was last written to."""
        self.notices.append(Notice(template, {"caused": self.take_untold(), **data}, about=about))

    @contextmanager
    def as_of(self, time: datetime) -> Iterator[None]:
        """What is done inside is judged as at another time."""
        before, self.now = self.now, time
        try:
            yield
        finally:
            self.now = before

    @contextmanager
    def atomic(self) -> Iterator[None]:
        """All that is done inside stands, or none of it."""
        start, restore = len(self.state.events), self._checkpoint()
        try:
            yield
        except Exception:
            draws = [event for event in self.state.events[start:] if isinstance(event, Drawn)]
            restore()
            # A refusal may have shown a roll, so the roll is spent all the same.
            for drawn in draws:
                self.record(drawn)
            raise

    @contextmanager
    def rehearsal(self) -> Iterator[None]:
        """Nothing that is done inside stands, and the dice are throwaway ones."""
        dice, restore = self._dice, self._checkpoint()
        self._dice, self.untold = THROWAWAY, []
        try:
            yield
        finally:
            restore()
            self._dice = dice

    def _checkpoint(self) -> Callable[[], None]:
        """Returns what puts everything back as it is now."""
        savepoint, notices = self.state.savepoint(), len(self.notices)
        untold, gathered = self.untold[:], self.gathered[:]

        def restore() -> None:
            self.state.roll_back(savepoint)
            del self.notices[notices:]
            self.untold, self.gathered = untold, gathered

        return restore
