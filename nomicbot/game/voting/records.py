"""The events of a vote, from its start to its result."""

from collections.abc import Callable
from datetime import datetime

from nomicbot.english.dates import in_utc
from nomicbot.game.core import Event, PlayerName, State
from nomicbot.game.proposals.records import CastVote, DebateResumed, Proposal, SecretVote, Tally, vote_of


class VoteOpened(Event, about="proposal"):
    """A vote starts, or gets a new deadline."""

    number: int
    opened: datetime
    closes: datetime

    def apply(self, state: State, time: datetime) -> None:
        state[Proposal].update(
            self.number, status="voting", opened=self.opened, closes=self.closes, settled=None, tally=None
        )

    def told(self) -> str:
        return self.told_by(in_utc)

    def told_by(self, clock: Callable[[datetime], str]) -> str:
        return f"Voting on proposal {self.number} is open until {clock(self.closes)}."

    def voided(self, state: State) -> list[Event] | None:
        return [DebateResumed(self.number)] if state[Proposal].need(self.number).status == "voting" else None


class VoteClosedEarly(Event, about="proposal"):
    """A vote's deadline is brought forward."""

    number: int
    closes: datetime

    def apply(self, state: State, time: datetime) -> None:
        state[Proposal].update(self.number, closes=self.closes)


class Voted(Event, about="proposal"):
    """A vote cast in public, or a secret one made public by the result. An empty choice is no vote."""

    eventful = False

    proposal: int
    voter: PlayerName
    choice: str
    endorsed: PlayerName | None
    cast: datetime

    def apply(self, state: State, time: datetime) -> None:
        if self.choice:
            state[CastVote].put(CastVote(self.proposal, self.voter, self.choice, self.endorsed, self.cast))
        else:
            state[CastVote].drop(self.proposal, self.voter)
        if (self.proposal, self.voter) in state[SecretVote].group("proposal", self.proposal):
            state[SecretVote].drop(self.proposal, self.voter)

    def told(self) -> str:
        if not self.choice:
            return f"{self.voter} no longer has a vote on proposal {self.proposal}."
        if self.choice == "present":  # Each game has its own word for it.
            return f"{self.voter} abstains on proposal {self.proposal}."
        how = f"endorses {self.endorsed}" if self.endorsed else f"votes {self.choice.upper()}"
        return f"{self.voter} {how} on proposal {self.proposal}."

    def voided(self, state: State) -> list[Event] | None:
        return _freed(state, self.proposal, self.voter, self.cast)


class VotedSecretly(Event, public=False):
    """A vote is cast in private, and stays secret until the result."""

    proposal: int
    voter: PlayerName
    choice: str
    endorsed: PlayerName | None
    cast: datetime

    def apply(self, state: State, time: datetime) -> None:
        state[SecretVote].put(SecretVote(self.proposal, self.voter, self.choice, self.endorsed, self.cast))

    def voided(self, state: State) -> list[Event] | None:
        return _freed(state, self.proposal, self.voter, self.cast)


class SecretVoteRestored(Event, public=False):
    """A correction leaves a voter with an earlier secret vote, or with none."""

    proposal: int
    voter: PlayerName
    vote: SecretVote | None

    def apply(self, state: State, time: datetime) -> None:
        if self.vote:
            state[SecretVote].put(self.vote)
        else:
            state[SecretVote].drop(self.proposal, self.voter)


def _freed(state: State, proposal: int, voter: str, cast: datetime) -> list[Event] | None:
    vote = vote_of(state, proposal, voter)
    return [Voted(proposal, voter, "", None, cast)] if vote and vote.cast == cast else None


class ReadingGiven(Event, about="proposal"):
    """An officer says how a proposal is to be read."""

    number: int
    reading: str
    choices: str = ""

    def apply(self, state: State, time: datetime) -> None:
        state[Proposal].update(self.number, reading=self.reading or None, choices=self.choices)

    def told(self) -> str:
        if not self.reading:
            return f"Proposal {self.number} is read as it is written."
        chosen = f"\n\n[An officer chose reading {self.choices}.]" if self.choices else ""
        return f"Proposal {self.number} is read as follows.\n\n{self.reading}{chosen}"


class Settled(Event, about="proposal"):
    """A proposal gets its result, or is left waiting for an officer."""

    number: int
    status: str
    tally: Tally | None
    entry: int

    def apply(self, state: State, time: datetime) -> None:
        proposal = state[Proposal].update(self.number, status=self.status, tally=self.tally, settled=time)
        if self.status != "waiting" and proposal.decided_in is None:
            state[Proposal].update(self.number, decided_in=self.entry)

    def told(self) -> str:
        return f"Proposal {self.number} is {self.status}."


class CarriedOut(Event, about="proposal"):
    number: int
    entry: int

    def apply(self, state: State, time: datetime) -> None:
        state[Proposal].update(self.number, carried_out_in=self.entry)
