"""The attributes that clauses declare, of players or anything else."""

from datetime import datetime

from nomicbot.game.core.records.names import PlayerName, StoredValue
from nomicbot.game.core.records.state import Event, State
from nomicbot.game.core.records.tables import record


@record("attributes", key=2, indexed=("name",))
class Attribute:
    """An attribute that has been set, and so no longer has its starting value."""

    holder: PlayerName
    name: str
    value: StoredValue


class AttributeSet(Event):
    """An attribute gets a new value."""

    routine = True

    holder: PlayerName
    name: str
    value: StoredValue | None  # None puts it back to its starting value.
    before: StoredValue | None
    words: str | None  # The change as a sentence, unless it is mere bookkeeping.

    def apply(self, state: State, time: datetime) -> None:
        if self.value is None:
            state[Attribute].drop(self.holder, self.name)
        else:
            state[Attribute].put(Attribute(self.holder, self.name, self.value))

    def told(self) -> str | None:
        return self.words

    def voided(self, state: State) -> list[Event] | None:
        now = state[Attribute].get(self.holder, self.name)
        if (now and now.value) != self.value:
            return None
        words = self.words and f"No longer so: {self.words}"
        return [AttributeSet(self.holder, self.name, self.before, self.value, words)]


@record("secrets", key=2, public=False)
class Secret:
    """A secret attribute that has been set."""

    holder: PlayerName
    name: str
    value: StoredValue


class SecretSet(Event, public=False):
    """A secret attribute gets a new value."""

    holder: PlayerName
    name: str
    value: StoredValue | None
    before: StoredValue | None

    def apply(self, state: State, time: datetime) -> None:
        if self.value is None:
            state[Secret].drop(self.holder, self.name)
        else:
            state[Secret].put(Secret(self.holder, self.name, self.value))

    def voided(self, state: State) -> list[Event] | None:
        now = state[Secret].get(self.holder, self.name)
        return (
            [SecretSet(self.holder, self.name, self.before, self.value)]
            if (now and now.value) == self.value
            else None
        )
