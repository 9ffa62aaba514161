"""Proposals, with the votes and the tally that each has."""

from dataclasses import dataclass, replace
from datetime import datetime
from fractions import Fraction

from nomicbot.game.core import Event, PlayerName, State, View, record
from nomicbot.game.core.records.attributes import Attribute
from nomicbot.game.core.records.rules import Drafts

OPEN = ("debate", "voting", "waiting")


@dataclass(frozen=True)
class Counted:
    """One line of a tally."""

    voter: PlayerName
    choice: str | None  # None for a voter who did not vote.
    weight: Fraction = Fraction(1)
    note: str = ""


@dataclass(frozen=True)
class Tally:
    """The count of a closed vote, and what the rules made of it."""

    lines: tuple[Counted, ...]
    passed: bool | None  # None when the rules gave no answer.
    because: str
    waiting: str = ""  # Why the result is not final.

    def total(self, choice: str) -> Fraction:
        return sum((line.weight for line in self.lines if line.choice == choice), Fraction(0))


@record("proposals", indexed=("status",))
class Proposal:
    """A proposal as it now stands."""

    number: int
    author: PlayerName
    title: str | None
    text: str
    proposed: datetime
    details: tuple[tuple[str, str], ...] = ()  # Its heading lines, such as an adoption index.
    revision: int = 0
    status: str = "debate"
    opened: datetime | None = None
    closes: datetime | None = None
    settled: datetime | None = None
    reading: str | None = None  # An officer's, which stands in for the text.
    preview: str = ""  # How the bot read it when it was last published.
    tally: Tally | None = None
    decided_in: int | None = None  # The journal entry that first adopted or rejected it.
    carried_out_in: int | None = None  # The entry that made its changes, whatever a retally said later.
    provisional: bool = False  # Its number is, until its vote starts.
    choices: str = ""  # The letters by which an officer has settled the doubts in its reading.

    @property
    def wording(self) -> tuple[str, str]:
        """All of it that decides what it would do."""
        return self.reading or self.text, self.choices


@record("proposal_versions", key=2)
class ProposalVersion:
    """A proposal's words at one revision."""

    proposal: int
    revision: int
    time: datetime
    title: str | None
    text: str
    drafts: Drafts | None = None  # None if it was written before the bot drafted clauses.


@record("votes", key=2)
class CastVote:
    """A voter's public vote on a proposal."""

    proposal: int
    voter: PlayerName
    choice: str
    endorsed: PlayerName | None
    cast: datetime


@record("secret_votes", key=2, public=False)
class SecretVote(CastVote):
    """Stands in front of the voter's public vote until the result. An empty choice retracts that vote."""


def open_proposals(state: View) -> list[Proposal]:
    """Those in debate, being voted on or waiting, in order."""
    found = [proposal for status in OPEN for proposal in state[Proposal].where("status", status)]
    return sorted(found, key=lambda proposal: proposal.number)


def latest_version(state: View, number: int) -> ProposalVersion:
    """A proposal's latest revision."""
    return state[ProposalVersion].need(number, state[Proposal].need(number).revision)


def vote_of(state: State, proposal: int, voter: str) -> CastVote | None:
    """A voter's standing vote, even a secret one."""
    secret, public = (state[kind].group("proposal", proposal) for kind in (SecretVote, CastVote))
    vote = secret.get((proposal, voter)) or public.get((proposal, voter))
    return vote if vote and vote.choice else None


def all_votes(state: State, proposal: int) -> dict[str, CastVote]:
    """Each voter's standing vote, secret ones included."""
    cast = [*state[CastVote].where("proposal", proposal), *state[SecretVote].where("proposal", proposal)]
    return {voter: vote for voter, vote in {vote.voter: vote for vote in cast}.items() if vote.choice}


class Proposed(Event, about="proposal"):
    """A player makes a proposal."""

    number: int
    author: PlayerName
    title: str | None
    text: str
    details: tuple[tuple[str, str], ...] = ()
    provisional: bool = False

    def apply(self, state: State, time: datetime) -> None:
        made = Proposal(self.number, self.author, self.title, self.text, time, self.details)
        state[Proposal].put(replace(made, provisional=True) if self.provisional else made)
        state[ProposalVersion].put(ProposalVersion(self.number, 0, time, self.title, self.text))
        state.count_to("provisional" if self.provisional else "proposal", self.number)

    def told(self) -> str:
        return f"{self.author} makes proposal {self.number}."

    def voided(self, state: State) -> list[Event] | None:
        return [Withdrawn(self.number)] if state[Proposal].need(self.number).status in OPEN else None


class Distributed(Event, about="proposal"):
    """A proposal leaves the pool under its lasting number. The provisional one is not used again."""

    number: int
    provisional: int

    def apply(self, state: State, time: datetime) -> None:
        state[Proposal].put(
            replace(state[Proposal].need(self.provisional), number=self.number, provisional=False)
        )
        state[Proposal].update(self.provisional, status="renumbered", settled=time)
        for version in state[ProposalVersion].where("proposal", self.provisional):
            state[ProposalVersion].put(replace(version, proposal=self.number))
        for attribute in state[Attribute].where("holder", f"proposal:{self.provisional}"):
            state[Attribute].put(replace(attribute, holder=f"proposal:{self.number}"))
        state.count_to("proposal", self.number)

    def told(self) -> str:
        return f"Proposal {self.provisional} is distributed as proposal {self.number}."


class Revised(Event, about="proposal"):
    """A proposal gets new words."""

    number: int
    title: str | None
    text: str

    def apply(self, state: State, time: datetime) -> None:
        revision = state[Proposal].need(self.number).revision + 1
        state[Proposal].update(
            self.number, title=self.title, text=self.text, revision=revision, reading=None, choices=""
        )
        state[ProposalVersion].put(ProposalVersion(self.number, revision, time, self.title, self.text))

    def told(self) -> str:
        return f"Proposal {self.number} is revised."

    def voided(self, state: State) -> list[Event] | None:
        proposal = state[Proposal].need(self.number)
        if proposal.status != "debate" or proposal.text != self.text:
            return None
        before = state[ProposalVersion].need(self.number, proposal.revision - 1)
        revised = Revised(self.number, before.title, before.text)
        return [revised, Drafted(self.number, before.drafts)] if before.drafts else [revised]


class Drafted(Event, about="proposal"):
    """Fixes the clauses that the bot has drafted for a proposal's latest revision."""

    number: int
    drafts: Drafts

    def apply(self, state: State, time: datetime) -> None:
        state[ProposalVersion].put(replace(latest_version(state, self.number), drafts=self.drafts))


class Previewed(Event, about="proposal"):
    number: int
    preview: str

    def apply(self, state: State, time: datetime) -> None:
        state[Proposal].update(self.number, preview=self.preview)


class Withdrawn(Event, about="proposal"):
    """A proposal is taken back."""

    number: int

    def apply(self, state: State, time: datetime) -> None:
        state[Proposal].update(self.number, status="withdrawn", settled=time)

    def told(self) -> str:
        return f"Proposal {self.number} is withdrawn."

    def voided(self, state: State) -> list[Event]:
        return [DebateResumed(self.number)]


class DebateResumed(Event, about="proposal"):
    """A proposal goes back to debate, and loses its votes."""

    number: int

    def apply(self, state: State, time: datetime) -> None:
        state[Proposal].update(self.number, status="debate", opened=None, closes=None, settled=None)
        for votes in (state[CastVote], state[SecretVote]):
            for vote in votes.where("proposal", self.number):
                votes.drop(self.number, vote.voter)

    def told(self) -> str:
        return f"Proposal {self.number} is back in debate."


@record("threads", public=False)
class Thread:
    """A player's message that made or opened one proposal, so that a reply need not give the number."""

    message_id: str
    proposal: int


class ThreadNoted(Event, public=False):
    message_id: str
    proposal: int | None

    def apply(self, state: State, time: datetime) -> None:
        if self.proposal is None:
            state[Thread].drop(self.message_id)
        else:
            state[Thread].put(Thread(self.message_id, self.proposal))
