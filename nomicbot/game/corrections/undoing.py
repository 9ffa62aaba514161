"""Putting each thing that a message changed as it would be had the message not come.

An event that only adds something says in `voided` how it is taken back. One that overwrites something does
not know what was there, so the events that concern that thing are looked up, and the last before it is made
again.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from nomicbot.game.core import Event, Notice, Play, close_referrals
from nomicbot.game.core.records.attributes import AttributeSet
from nomicbot.game.core.records.desk import DutySet
from nomicbot.game.core.records.game import Remarked
from nomicbot.game.core.records.people import OfficerNamed, PlayerJoined, PlayerLeft
from nomicbot.game.corrections.hindsight import Hindsight, Strand
from nomicbot.game.judgement.cases import plan_judgement
from nomicbot.game.judgement.records import (
    Case,
    CaseCalled,
    CaseVoided,
    JudgeAssigned,
    Judged,
    VerdictSetAside,
)
from nomicbot.game.membership.addresses import address_of
from nomicbot.game.membership.digests import DigestSet
from nomicbot.game.membership.joining import LEFT_NOTICE
from nomicbot.game.membership.records import (
    AddressAdded,
    AddressRemoved,
    PreferenceSet,
    ReaderAdded,
    ReaderRemoved,
)
from nomicbot.game.offices.records import OfficeFilled
from nomicbot.game.proposals.proposing import record_preview
from nomicbot.game.proposals.records import (
    OPEN,
    CastVote,
    DebateResumed,
    Drafted,
    Proposal,
    Proposed,
    Revised,
    SecretVote,
    Withdrawn,
)
from nomicbot.game.voting.ballots import plan_close
from nomicbot.game.voting.records import (
    ReadingGiven,
    SecretVoteRestored,
    Settled,
    VoteClosedEarly,
    Voted,
    VotedSecretly,
    VoteOpened,
)

E = TypeVar("E", bound=Event)
# It is given the thing's key. False means that play has gone on from the change, which therefore stands.
Undoer = Callable[..., bool]


def thing_of(event: Event) -> tuple[Any, ...] | None:
    """What an event overwrites: the function that puts it back, and its key."""
    match event:
        case Voted() | VotedSecretly():
            return _vote, event.proposal, event.voter
        case Proposed() | Revised() | ReadingGiven() | Drafted():
            return _wording, event.number
        case VoteOpened() | VoteClosedEarly() | Withdrawn() | DebateResumed() | Settled():
            return _stage, event.number
        case JudgeAssigned():
            return _judge, event.number
        case Judged() | VerdictSetAside() | CaseVoided():
            return _verdict, event.number
        case PlayerJoined() | PlayerLeft():
            return _player, event.name
        case AttributeSet():
            return _attribute, event.holder, event.name
        case AddressAdded() | AddressRemoved():
            return _address, event.address
        case ReaderAdded() | ReaderRemoved():
            return _setting, ReaderRemoved(event.address)
        case DigestSet():
            return _setting, DigestSet(event.address, False)
        case PreferenceSet():
            return _setting, PreferenceSet(event.player, True, True)
        case OfficeFilled():
            return _setting, OfficeFilled(event.office, None)
        case OfficerNamed():
            return _officer, event.office
        case DutySet(kind="timer" | "by hand"):  # Other duties follow from the state.
            return _setting, DutySet(event.kind, event.subject, None)
    return None


def undo(play: Play, past: Hindsight, thing: tuple[Any, ...]) -> bool:
    """Puts one thing back, or says that it cannot."""
    undoer: Undoer = thing[0]
    return undoer(play, past, past.strand(lambda event: thing_of(event) == thing), *thing[1:])


def _last(events: Sequence[Event], *kinds: type[E]) -> E | None:
    return next((event for event in reversed(events) if isinstance(event, kinds)), None)


def _makes(past: Hindsight, kind: type[Proposed | CaseCalled], number: int) -> bool:
    return any(isinstance(event, kind) and event.number == number for event in past.own)


def _setting(play: Play, past: Hindsight, strand: Strand, default: Event) -> bool:
    if not strand.later:
        play.record(strand.earlier[-1] if strand.earlier else default)
    return True


def _officer(play: Play, past: Hindsight, strand: Strand, office: str) -> bool:
    if not strand.later:  # The event itself is private, since it holds an address.
        play.record(Remarked(f"The office of {office} is as it was before."))
    return _setting(play, past, strand, OfficerNamed(office, None))


def _address(play: Play, past: Hindsight, strand: Strand, address: str) -> bool:
    # Someone in whose name a forger joined can then still join under it.
    joining = _last(past.own, PlayerJoined) and not strand.earlier
    return bool(joining) or _setting(play, past, strand, AddressRemoved(address))


def _attribute(play: Play, past: Hindsight, strand: Strand, holder: str, name: str) -> bool:
    if strand.later:  # The later value may have been worked out from this one.
        return False
    last, before = _last(strand.own, AttributeSet), _last(strand.earlier, AttributeSet)
    assert last
    words = last.words and f"No longer so: {last.words}"
    play.record(AttributeSet(holder, name, before.value if before else None, last.value, words))
    return True


def _player(play: Play, past: Hindsight, strand: Strand, name: str) -> bool:
    joined, first = _last(strand.earlier, PlayerJoined), strand.own[0]
    if strand.later:
        return True
    if joined:
        play.record(joined, quiet=joined is not strand.earlier[-1])
    if isinstance(first, PlayerJoined):
        play.record(_last(strand.earlier, PlayerLeft) or PlayerLeft(name, first.joined))
        if address := address_of(play.state, name):  # The list's notice no longer reaches them.
            play.notices.append(
                Notice(LEFT_NOTICE, {"player": name, "entry": play.entry, "voided": True}, address)
            )
    return True


def _vote(play: Play, past: Hindsight, _: Strand, number: int, voter: str) -> bool:
    _put_vote(play, [*past.earlier, *past.later], number, voter)
    return True


def _put_vote(play: Play, events: Sequence[Event], number: int, voter: str) -> None:
    """Gives the voter the vote that these events give. What is public never depends on a secret vote."""
    public: Any = None
    secret: Any = None
    for event in events:
        if isinstance(event, Voted | VotedSecretly) and (event.proposal, event.voter) == (number, voter):
            public, secret = (event, None) if event.public else (public, event)
        elif isinstance(event, Settled | DebateResumed) and event.number == number:
            public, secret = (secret or public) if isinstance(event, Settled) else None, None
    shown = CastVote(**vars(public)) if public and public.choice else None
    if play.state[CastVote].get(number, voter) != shown:
        play.record(Voted(**vars(shown)) if shown else Voted(number, voter, "", None, play.now))
    hidden = SecretVote(**vars(secret)) if secret else None
    if play.state[SecretVote].get(number, voter) != hidden:
        play.record(SecretVoteRestored(number, voter, hidden))


def _wording(play: Play, past: Hindsight, strand: Strand, number: int) -> bool:
    status, revised = play.state[Proposal].need(number).status, _last(strand.own, Revised)
    if _makes(past, Proposed, number):
        if status in OPEN:
            play.record(Withdrawn(number))
            close_referrals(play, "proposal", number)
        return status in (*OPEN, "withdrawn")
    if _last(strand.later, Revised):
        return True
    if strand.later or status not in (("debate", "withdrawn") if revised else OPEN):
        return False
    start = max(at for at, event in enumerate(strand.earlier) if isinstance(event, Proposed | Revised))
    text, *since = strand.earlier[start:]
    assert isinstance(text, Proposed | Revised)
    if revised:
        play.record(Revised(number, text.title, text.text))
    reading = _last(since, ReadingGiven) or (None if revised else ReadingGiven(number, ""))
    for event in filter(None, (reading, _last(since, Drafted))):
        play.record(event)
    record_preview(play, number)
    return True


def _stage(play: Play, past: Hindsight, strand: Strand, number: int) -> bool:
    if _makes(past, Proposed, number):
        return True
    if strand.later or _last(strand.own, Settled):
        return False
    start = max((at for at, each in enumerate(strand.earlier) if isinstance(each, DebateResumed)), default=-1)
    earlier = strand.earlier[start + 1 :]
    vote, deadline = _last(earlier, VoteOpened), _last(earlier, VoteOpened, VoteClosedEarly)
    ending = earlier[-1] if earlier and earlier[-1] is not deadline else None
    if not (vote and isinstance(deadline, VoteOpened | VoteClosedEarly)):
        play.record(DebateResumed(number), quiet=bool(ending))
    elif ending:  # The vote had been over, so nobody could have voted since.
        since = (each for each in past.later if isinstance(each, Voted | VotedSecretly))
        for voter in sorted({each.voter for each in since if each.proposal == number}):
            _put_vote(play, past.earlier, number, voter)
        play.record(replace(vote, closes=deadline.closes), quiet=True)
    elif deadline.closes > play.time:
        play.record(replace(vote, closes=deadline.closes))
        plan_close(play, number, deadline.closes)
    else:
        return False
    if ending:
        play.record(ending)
    return True


def _judge(play: Play, past: Hindsight, strand: Strand, number: int) -> bool:
    before = _last(strand.earlier, JudgeAssigned)
    if strand.later or _makes(past, CaseCalled, number):
        return True
    if not before or play.state[Case].need(number).verdict:
        return False
    play.record(before)
    plan_judgement(play, number, max(before.due, play.time))
    return True


def _verdict(play: Play, past: Hindsight, strand: Strand, number: int) -> bool:
    if strand.later:
        return not _last(strand.later, CaseVoided)
    play.record(strand.earlier[-1] if strand.earlier else VerdictSetAside(number))
    if (case := play.state[Case].need(number)).status == "open" and case.due:
        plan_judgement(play, number, max(case.due, play.time))
    return True
