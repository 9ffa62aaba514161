"""Players and offices, and in private the addresses behind them."""

from datetime import datetime

from nomicbot.game.record.state import Event, State
from nomicbot.game.record.table import record


@record("players", indexed=("folded", "active"))
class Player:
    name: str
    folded: str  # The name as it is compared.
    joined: datetime
    left: datetime | None = None
    active: bool = True


@record("offices")
class Office:
    """An office that a clause declares, and who holds it."""

    name: str
    holder: str


@record("addresses", indexed=("player",), public=False)
class Address:
    address: str
    player: str
    added: int  # Mail goes to a player's newest address.


@record("officers", public=False)
class Officer:
    """An office whose holder may command the bot. It is held by an address."""

    office: str
    address: str


@record("preferences", public=False)
class Preference:
    player: str
    receipts: bool = True
    reminders: bool = True


@record("lists", public=False)
class MailingList:
    address: str
    id: str
    official: bool


def fold(name: str) -> str:
    return " ".join(name.casefold().split()).rstrip(".")


class PlayerJoined(Event):
    name: str
    joined: datetime

    def apply(self, state: State, time: datetime) -> None:
        state[Player].put(Player(self.name, fold(self.name), self.joined))

    def told(self) -> str:
        return f"{self.name} joins the game."

    def voided(self, state: State) -> list[Event]:
        return [PlayerLeft(self.name, self.joined)] if state[Player].need(self.name).active else []


class PlayerLeft(Event):
    name: str
    left: datetime

    def apply(self, state: State, time: datetime) -> None:
        state[Player].update(self.name, left=self.left, active=False)

    def told(self) -> str:
        return f"{self.name} leaves the game."

    def voided(self, state: State) -> list[Event]:
        player = state[Player].need(self.name)
        return [] if player.active else [PlayerJoined(self.name, player.joined)]


class OfficeFilled(Event):
    office: str
    holder: str | None

    def apply(self, state: State, time: datetime) -> None:
        if self.holder is None:
            state[Office].drop(self.office)
        else:
            state[Office].put(Office(self.office, self.holder))

    def told(self) -> str:
        return f"The office of {self.office} is {f'held by {self.holder}' if self.holder else 'vacant'}."


class AddressAdded(Event, public=False):
    address: str
    player: str

    def apply(self, state: State, time: datetime) -> None:
        newest = max((known.added for known in state[Address].where("player", self.player)), default=0)
        state[Address].put(Address(self.address, self.player, newest + 1))


class AddressRemoved(Event, public=False):
    address: str

    def apply(self, state: State, time: datetime) -> None:
        state[Address].drop(self.address)


class OfficerNamed(Event, public=False):
    office: str
    address: str | None

    def apply(self, state: State, time: datetime) -> None:
        if self.address is None:
            state[Officer].drop(self.office)
        else:
            state[Officer].put(Officer(self.office, self.address))


class PreferenceSet(Event, public=False):
    player: str
    receipts: bool
    reminders: bool

    def apply(self, state: State, time: datetime) -> None:
        state[Preference].put(Preference(self.player, self.receipts, self.reminders))


class ListMarked(Event, public=False):
    address: str
    id: str
    official: bool

    def apply(self, state: State, time: datetime) -> None:
        state[MailingList].put(MailingList(self.address, self.id, self.official))
