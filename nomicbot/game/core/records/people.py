"""Players and officers."""

from datetime import datetime

from nomicbot.game.core.records.names import PlayerName
from nomicbot.game.core.records.state import Event, State
from nomicbot.game.core.records.tables import record
from nomicbot.reading.moves.in_game.names import fold

ADMINISTRATOR = "administrator"


@record("players", indexed=("folded", "active"))
class Player:
    """Someone who plays, or once did."""

    name: PlayerName
    folded: str  # The name as it is compared.
    joined: datetime
    left: datetime | None = None
    active: bool = True


@record("officers", public=False)
class Officer:
    """An office whose holder may command the bot. It is held by an address."""

    office: str
    address: str


class PlayerJoined(Event):
    """Someone joins, or joins again."""

    routine = True

    name: PlayerName
    joined: datetime

    def apply(self, state: State, time: datetime) -> None:
        state[Player].put(Player(self.name, fold(self.name), self.joined))

    def told(self) -> str:
        return f"{self.name} joins the game."

    def voided(self, state: State) -> list[Event]:
        return [PlayerLeft(self.name, self.joined)] if state[Player].need(self.name).active else []


class PlayerLeft(Event):
    """A player leaves."""

    routine = True

    name: PlayerName
    left: datetime

    def apply(self, state: State, time: datetime) -> None:
        state[Player].update(self.name, left=self.left, active=False)

    def told(self) -> str:
        return f"{self.name} leaves the game."

    def voided(self, state: State) -> list[Event]:
        player = state[Player].need(self.name)
        return [] if player.active else [PlayerJoined(self.name, player.joined)]


class OfficerNamed(Event, public=False):
    """An office that commands the bot passes to an address, or ends."""

    office: str
    address: str | None

    def apply(self, state: State, time: datetime) -> None:
        if self.address is None:
            state[Officer].drop(self.office)
        else:
            state[Officer].put(Officer(self.office, self.address))
