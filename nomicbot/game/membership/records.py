"""All private: players' addresses and wishes, the lists, and those who only read them."""

from datetime import datetime

from nomicbot.game.core import Event, PlayerName, State, record


@record("addresses", indexed=("player",), public=False)
class Address:
    """One of a player's addresses."""

    address: str
    player: PlayerName
    added: int  # Mail goes to a player's newest address.


@record("preferences", public=False)
class Preference:
    """Which of the bot's own mail a player wants."""

    player: PlayerName
    receipts: bool = True
    reminders: bool = True


@record("lists", public=False)
class MailingList:
    """A list that the game knows of. Moves count only on an official one."""

    address: str
    id: str
    official: bool


class AddressAdded(Event, public=False):
    """A player gets an address, to which their mail then goes."""

    address: str
    player: PlayerName

    def apply(self, state: State, time: datetime) -> None:
        newest = max((known.added for known in state[Address].where("player", self.player)), default=0)
        state[Address].put(Address(self.address, self.player, newest + 1))


class AddressRemoved(Event, public=False):
    """An address is no longer a player's."""

    address: str

    def apply(self, state: State, time: datetime) -> None:
        state[Address].drop(self.address)


class PreferenceSet(Event, public=False):
    """A player chooses whether to get receipts and reminders."""

    player: PlayerName
    receipts: bool
    reminders: bool

    def apply(self, state: State, time: datetime) -> None:
        state[Preference].put(Preference(self.player, self.receipts, self.reminders))


class ListMarked(Event, public=False):
    """A list is made official or unofficial."""

    address: str
    id: str
    official: bool

    def apply(self, state: State, time: datetime) -> None:
        state[MailingList].put(MailingList(self.address, self.id, self.official))


@record("readers", public=False)
class Reader:
    """Someone who gets the mail of the bot's own list without playing."""

    address: str
    since: datetime


class ReaderAdded(Event, public=False):
    """An address subscribes to the list, without playing."""

    address: str

    def apply(self, state: State, time: datetime) -> None:
        state[Reader].put(Reader(self.address, time))


class ReaderRemoved(Event, public=False):
    """A reader leaves the list."""

    address: str

    def apply(self, state: State, time: datetime) -> None:
        state[Reader].drop(self.address)
