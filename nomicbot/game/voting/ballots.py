"""Starting votes, sending their ballot, and reminding those who have not answered it."""

from datetime import UTC, datetime, timedelta

from nomicbot.clauses import Thing
from nomicbot.english.dates import long_time
from nomicbot.game.core import (
    Mover,
    Notice,
    Outcome,
    Play,
    Refused,
    Undecided,
    issue_key,
    refer,
    report_failure,
    set_duty,
)
from nomicbot.game.core.records.desk import Duty
from nomicbot.game.membership.addresses import reminder_address
from nomicbot.game.proposals.proposing import (
    distribute,
    names_for,
    note_thread,
    own_proposals,
    record_preview,
    standing,
)
from nomicbot.game.proposals.records import Distributed, Proposal, all_votes
from nomicbot.game.proposals.references import resolve_proposal
from nomicbot.game.voting.questions import CLOSE, MAY_OPEN, VOTE_STARTED
from nomicbot.game.voting.records import VoteClosedEarly, VoteOpened
from nomicbot.game.voting.tally import ballot_words, voters_on
from nomicbot.reading.moves import OpenVote

NOTICE = timedelta(days=1)  # How long before a deadline the reminder goes.
LATE = timedelta(hours=6)
MOST_IN_AN_ID = 8


def plan_close(play: Play, number: int, closes: datetime) -> None:
    """Plans a vote's close, and the reminder before it."""
    set_duty(play, "close", number, closes)
    if closes - play.time > NOTICE * 1.5:
        set_duty(play, "remind voters", closes.isoformat(), closes - NOTICE)


def start_vote(play: Play, proposal: Proposal, closes: datetime | None = None) -> str | None:
    """Opens the vote, and returns the rule that set its close. `send_ballot` then publishes it."""
    names, rule = {"proposal": Thing("proposal", proposal.number)}, None
    play.rules.guard(VOTE_STARTED, names)
    if closes is None:
        answer = play.rules.decide(CLOSE, names)
        closes, rule = answer.value.astimezone(UTC), answer.rule.name
        if answer.value <= play.now:
            raise Undecided(f"Under {rule}, the vote would close before it began.")
    assert closes
    play.record(opened := VoteOpened(proposal.number, proposal.opened or play.now, closes), quiet=True)
    plan_close(play, proposal.number, closes)
    play.gathered.append(opened)
    play.rules.signal(VOTE_STARTED, names)
    return rule


def choices_on(play: Play, number: int) -> tuple[list[str], str]:
    """The choices on a proposal's ballot, and the rule that offers them."""
    words, rule = ballot_words(play, number)
    return list(words), rule


def _about(proposals: list[Proposal]) -> str:
    """For the Message-ID, which must stay short. A long ballot is known by its subject."""
    numbers = [proposal.number for proposal in proposals] if len(proposals) <= MOST_IN_AN_ID else []
    return "-".join(map(str, ["ballot", *numbers]))


def _spare_announcements(play: Play, numbers: list[int]) -> None:
    """A proposal that goes straight to the vote reaches the list on its ballot alone."""
    renumbered = (event for event in play.state.events if isinstance(event, Distributed))
    known_as = {*numbers, *(event.provisional for event in renumbered if event.number in numbers)}
    spared = [n for n in play.notices if n.template == "proposal" and n.data["proposal"].number in known_as]
    play.notices[:] = [notice for notice in play.notices if notice not in spared]
    play.untold[:0] = [event for notice in spared for event in notice.data["caused"]]


def send_ballot(play: Play) -> None:
    """One ballot for all the votes that have just started."""
    numbers = sorted({event.number for event in play.take_gathered(VoteOpened)})
    numbers = [number for number in numbers if play.state[Proposal].need(number).status == "voting"]
    if not numbers:
        return
    for number in numbers:
        record_preview(play, number)
        if play.published - play.now > LATE:
            text = f"The ballot on proposal {number} went out late. It was due on {play.now:%Y-%m-%d}."
            refer(play, "ballot", number, text, f"REOPEN PROPOSAL {number} gives it a full period")
    try:
        choices = list(ballot_words(play, numbers[0])[0].values())
    except (Refused, Undecided) as failure:
        choices = ["for", "against"]
        report_failure(play, str(failure))
    proposals = [play.state[Proposal].need(number) for number in numbers]
    _spare_announcements(play, numbers)
    play.announce("ballot", _about(proposals), proposals=proposals, choices=choices, due=play.now)


def open_vote(play: Play, mover: Mover, move: OpenVote) -> Outcome:
    own = own_proposals(play, mover, "debate")
    proposal = resolve_proposal(play, mover, move, own, "I call for a vote on proposal {}.")
    if proposal.status != "debate":
        raise Refused(standing(proposal))
    play.rules.permit(MAY_OPEN, names_for(proposal, mover))
    called = proposal.number
    rule = start_vote(play, proposal := distribute(play, proposal))
    mover.so_far.lasting = {**mover.so_far.lasting, called: proposal.number}
    note_thread(play, mover, proposal.number)
    closes = play.state[Proposal].need(proposal.number).closes
    assert closes
    until = long_time(closes, play.zone)
    return Outcome(f"Voting on proposal {proposal.number} is open until {until}.", rule=rule)


def being_voted_on(play: Play) -> list[Proposal]:
    """The proposals whose vote is open at this moment."""
    return [p for p in play.state[Proposal].where("status", "voting") if p.closes and play.now < p.closes]


def close_now(play: Play, proposal: Proposal) -> None:
    play.record(VoteClosedEarly(proposal.number, play.time), quiet=True)
    set_duty(play, "close", proposal.number, play.time)


def remind_voters(play: Play, due: Duty) -> None:
    closes = datetime.fromisoformat(due.subject)
    owed: dict[str, list[Proposal]] = {}
    for proposal in play.state[Proposal].where("status", "voting"):
        if proposal.closes == closes and play.published < closes:
            voted = all_votes(play.state, proposal.number)
            for voter in voters_on(play, proposal.number)[0]:
                if voter not in voted:
                    owed.setdefault(voter, []).append(proposal)
    for voter, proposals in owed.items():
        if address := reminder_address(play.state, voter):
            about = _about(proposals)
            data = {"proposals": proposals, "closes": closes}
            play.notices.append(Notice("vote_reminder", data, address, about, issue_key(play, address)))


def resume_votes(play: Play, since: datetime) -> None:
    lost = play.time - since
    for planned in play.state[Duty].where("kind", "remind voters"):
        set_duty(play, planned.kind, planned.subject, None)
    for proposal in play.state[Proposal].where("status", "voting"):
        assert proposal.opened and proposal.closes
        play.record(VoteOpened(proposal.number, proposal.opened, proposal.closes + lost))
        plan_close(play, proposal.number, proposal.closes + lost)
