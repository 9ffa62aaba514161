"""The game as a whole: its life, its dice, its public messages and its officers' remarks."""

from datetime import datetime

from nomicbot.english.text import listed
from nomicbot.game.core.records.names import PlayerName
from nomicbot.game.core.records.state import Event, State
from nomicbot.game.core.records.tables import record


@record("game")
class Game:
    """The game itself. Its table has one row."""

    id: int
    name: str
    started: datetime
    status: str = "playing"  # Or "paused" or "over".
    since: datetime | None = None  # When it was paused or ended.
    winners: tuple[PlayerName, ...] = ()
    commitment: str = ""  # The hash of the next link of the dice chain.


@record("assets")
class Asset:
    """A file of the pack that play depends on, such as a map."""

    name: str
    text: str


@record("draws")
class Draw:
    """One draw of the dice, with all that is needed to check it."""

    number: int
    time: datetime
    purpose: str
    candidates: tuple[str, ...]
    link: str
    outcome: str
    commitment: str  # The link itself, unless this draw used up a chain and commits to the next.


@record("posts")
class Post:
    """A player's public message: their own words, without addresses."""

    entry: int
    time: datetime
    author: PlayerName
    subject: str
    text: str


class GameOpened(Event):
    """The game begins, and commits to its dice."""

    name: str
    commitment: str

    def apply(self, state: State, time: datetime) -> None:
        state[Game].put(Game(1, self.name, time, commitment=self.commitment))


class AssetStored(Event):
    """The game takes its own copy of a pack's file."""

    name: str
    text: str

    def apply(self, state: State, time: datetime) -> None:
        state[Asset].put(Asset(self.name, self.text))


class NumberingContinued(Event):
    """A counter goes on from where an imported game had got to."""

    counter: str
    last: int

    def apply(self, state: State, time: datetime) -> None:
        state.count_to(self.counter, self.last)


class GamePaused(Event):
    """Moves and deadlines stop."""

    def apply(self, state: State, time: datetime) -> None:
        state[Game].update(1, status="paused", since=time)

    def told(self) -> str:
        return "The game is paused."


class GameResumed(Event):
    """Play goes on after a pause or a mistaken end."""

    def apply(self, state: State, time: datetime) -> None:
        state[Game].update(1, status="playing", since=None, winners=())

    def told(self) -> str:
        return "Play goes on."


class GameEnded(Event):
    """The game is over, with or without winners."""

    winners: tuple[PlayerName, ...]
    cause: str

    def apply(self, state: State, time: datetime) -> None:
        state[Game].update(1, status="over", since=time, winners=self.winners)

    def told(self) -> str:
        return f"The game is won by {listed(self.winners)}." if self.winners else "The game is over."


class Drawn(Event):
    """A link of the dice chain is revealed, and decides a draw."""

    number: int
    purpose: str
    candidates: tuple[str, ...]
    link: str
    outcome: str
    commitment: str

    def apply(self, state: State, time: datetime) -> None:
        state[Draw].add(
            Draw(self.number, time, self.purpose, self.candidates, self.link, self.outcome, self.commitment)
        )
        state[Game].update(1, commitment=self.commitment)
        state.count_to("draw", self.number)


class Posted(Event):
    """A player's public message joins the record."""

    eventful = False

    entry: int
    author: PlayerName
    subject: str
    text: str

    def apply(self, state: State, time: datetime) -> None:
        state[Post].add(Post(self.entry, time, self.author, self.subject, self.text))


class Corrected(Event):
    """Says that an officer caused the events before it, and why."""

    officer: str
    reason: str

    def apply(self, state: State, time: datetime) -> None:
        state.count_to("correction", state.last("correction") + 1)

    def told(self) -> str:
        return f"By order of the {self.officer}" + (f": {self.reason}" if self.reason else ".")


class TimePassed(Event, public=False):
    """Changes nothing but the clock, which every fact sets."""


class Remarked(Event):
    """Puts on the public record something whose details are private, or that only people act on."""

    text: str

    def told(self) -> str:
        return self.text
