"""The bot's own desk, all private: what falls due, what needs a person, and what awaits proof."""

from datetime import datetime

from nomicbot.game.record.state import Event, State
from nomicbot.game.record.table import record


@record("duties", key=2, public=False)
class Duty:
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


@record("keys", indexed=("address",), public=False)
class Key:
    """A secret that was mailed to one address, so that a reply which holds it proves its sender."""

    token: str
    address: str
    expires: datetime
    held: str | None = None  # The moves that wait for it, as JSON. Such a key proves nothing else.


@record("threads", public=False)
class Thread:
    """A player's message that made or opened one proposal, so that a reply need not give the number."""

    message_id: str
    proposal: int


@record("direct_copies", public=False)
class DirectCopy:
    """Mail that names the list but came straight to the bot, and waits for the list's copy."""

    fingerprint: str
    entry: int
    arrived: datetime


class DutySet(Event, public=False):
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
    number: int
    kind: str
    subject: str
    text: str
    advice: str

    def apply(self, state: State, time: datetime) -> None:
        state[Referral].put(Referral(self.number, self.kind, self.subject, self.text, self.advice, time))
        state.count_to("referral", self.number)


class ReferralClosed(Event, public=False):
    number: int

    def apply(self, state: State, time: datetime) -> None:
        state[Referral].update(self.number, open=False)


class KeyIssued(Event, public=False):
    key: Key

    def apply(self, state: State, time: datetime) -> None:
        state[Key].put(self.key)
        state.count_to("key", state.last("key") + 1)


class KeyVoided(Event, public=False):
    token: str

    def apply(self, state: State, time: datetime) -> None:
        state[Key].drop(self.token)


class ThreadNoted(Event, public=False):
    message_id: str
    proposal: int | None

    def apply(self, state: State, time: datetime) -> None:
        if self.proposal is None:
            state[Thread].drop(self.message_id)
        else:
            state[Thread].put(Thread(self.message_id, self.proposal))


class CopyHeld(Event, public=False):
    copy: DirectCopy

    def apply(self, state: State, time: datetime) -> None:
        state[DirectCopy].put(self.copy)


class CopyReleased(Event, public=False):
    fingerprint: str

    def apply(self, state: State, time: datetime) -> None:
        state[DirectCopy].drop(self.fingerprint)
