"""The bot's own desk, all private: what falls due, what needs a person, and what awaits proof."""

from datetime import datetime

from nomicbot.game.core.records.state import Event, State
from nomicbot.game.core.records.tables import record


@record("duties", key=2, public=False)
class Duty:
    """Something that falls due at a time."""

    kind: str
    subject: str
    due: datetime
    detail: str = ""


@record("referrals", indexed=("open",), public=False)
class Referral:
    """An item of the officers' queue."""

    number: int
    kind: str
    subject: str
    text: str
    advice: str  # The command that would settle it.
    time: datetime
    open: bool = True
    offered: tuple[str, ...] = ()  # The letters among which an officer is to choose.


@record("keys", indexed=("address",), public=False)
class Key:
    """A secret that was mailed to one address, so that a reply which holds it proves its sender."""

    token: str
    address: str
    expires: datetime
    held: str | None = None  # The moves that wait for it, as JSON. Such a key proves nothing else.


class DutySet(Event, public=False):
    """A duty is planned, moved or dropped."""

    kind: str
    subject: str
    due: datetime | None
    detail: str = ""

    def apply(self, state: State, time: datetime) -> None:
        if self.due is None:
            state[Duty].drop(self.kind, self.subject)
        else:
            state[Duty].put(Duty(self.kind, self.subject, self.due, self.detail))


class Referred(Event, public=False):
    """A matter goes before the officers."""

    number: int
    kind: str
    subject: str
    text: str
    advice: str
    offered: tuple[str, ...] = ()

    def apply(self, state: State, time: datetime) -> None:
        state[Referral].put(
            Referral(self.number, self.kind, self.subject, self.text, self.advice, time, offered=self.offered)
        )
        state.count_to("referral", self.number)


class ReferralClosed(Event, public=False):
    """An item leaves the queue."""

    number: int

    def apply(self, state: State, time: datetime) -> None:
        state[Referral].update(self.number, open=False)


class KeyIssued(Event, public=False):
    """A key is mailed."""

    key: Key

    def apply(self, state: State, time: datetime) -> None:
        state[Key].put(self.key)
        state.count_to("key", state.last("key") + 1)


class KeyVoided(Event, public=False):
    """A key no longer serves."""

    token: str

    def apply(self, state: State, time: datetime) -> None:
        state[Key].drop(self.token)
