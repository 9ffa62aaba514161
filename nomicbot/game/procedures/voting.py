"""Starting votes, and casting them."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from nomicbot.clauses import Thing
from nomicbot.english.text import listed, long_time
from nomicbot.game import questions
from nomicbot.game.duties import duty, set_duty
from nomicbot.game.messages import Mover, Notice, Outcome, Refused, Undecided
from nomicbot.game.play import Play
from nomicbot.game.procedures.membership import reminder_address
from nomicbot.game.procedures.proposals import names_for, note_thread, own_proposals, record_preview, standing
from nomicbot.game.procedures.tally import count, tally_names, voters_on
from nomicbot.game.proof import issue_key
from nomicbot.game.queue import refer, report_failure
from nomicbot.game.record.desk import Duty
from nomicbot.game.record.proposals import (
    Proposal,
    VoteClosedEarly,
    Voted,
    VotedSecretly,
    VoteOpened,
    all_votes,
    vote_of,
)
from nomicbot.game.references import resolve_proposal
from nomicbot.game.things import find_player
from nomicbot.reading.moves import OpenVote, RetractVote, Vote

NOTICE = timedelta(days=1)  # How long before a deadline the reminder goes.
LATE = timedelta(hours=6)
SAME_CHOICE = {
    "yes": "for",
    "aye": "for",
    "no": "against",
    "nay": "against",
    "pass": "present",
    "abstain": "present",
}


def plan_close(play: Play, number: int, closes: datetime) -> None:
    set_duty(play, "close", number, closes)
    if closes - play.time > NOTICE * 1.5:
        set_duty(play, "remind voters", closes.isoformat(), closes - NOTICE)


def start_vote(play: Play, proposal: Proposal, closes: datetime | None = None) -> str | None:
    """Opens the vote, and returns the rule that set its close. `send_ballot` then publishes it."""
    names, rule = {"proposal": Thing("proposal", proposal.number)}, None
    play.guard(questions.VOTE_STARTED, names)
    if closes is None:
        answer = play.decide(questions.CLOSE, names)
        closes, rule = answer.value.astimezone(UTC), answer.rule.name
        if answer.value <= play.now:
            raise Undecided(f"Under {rule}, the vote would close before it began.")
    assert closes
    play.record(VoteOpened(proposal.number, proposal.opened or play.now, closes), quiet=True)
    plan_close(play, proposal.number, closes)
    play.opened.append(proposal.number)
    play.signal(questions.VOTE_STARTED, names)
    return rule


def ballot_words(play: Play, number: int) -> tuple[dict[str, str], str]:
    """The rules' own word for each choice that they offer, and the rule that offers them."""
    answer = play.decide(questions.CHOICES, {"proposal": Thing("proposal", number)})
    words = [str(choice).lower() for choice in answer.value]
    return {SAME_CHOICE.get(word, word): word for word in words}, answer.rule.name


def choices_on(play: Play, number: int) -> tuple[list[str], str]:
    words, rule = ballot_words(play, number)
    return list(words), rule


def send_ballot(play: Play) -> None:
    """One ballot for all the votes that have just started."""
    numbers, play.opened = sorted(set(play.opened)), []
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
    about = f"ballot-{numbers[0]}" if len(numbers) == 1 else "ballot"
    play.announce("ballot", about, proposals=proposals, choices=choices, due=play.now)


def open_vote(play: Play, mover: Mover, move: OpenVote) -> Outcome:
    own = own_proposals(play, mover, "debate")
    proposal = resolve_proposal(play, mover, move, own, "I call for a vote on proposal {}.")
    if proposal.status != "debate":
        raise Refused(standing(proposal))
    play.permit(questions.MAY_OPEN, names_for(proposal, mover))
    rule = start_vote(play, proposal)
    note_thread(play, mover, proposal.number)
    closes = play.state[Proposal].need(proposal.number).closes
    assert closes
    until = long_time(closes, play.zone)
    return Outcome(f"Voting on proposal {proposal.number} is open until {until}.", rule=rule)


def being_voted_on(play: Play) -> list[Proposal]:
    return [p for p in play.state[Proposal].where("status", "voting") if p.closes and play.now < p.closes]


def spread(play: Play, mover: Mover, move: Vote | RetractVote, named: set[int]) -> list[Vote | RetractVote]:
    """A move on "all" as one move for each open vote, but for those that the letter `named` apart."""
    excepted = named | set(move.excepting if isinstance(move, Vote) else ())
    numbers = [proposal.number for proposal in being_voted_on(play) if proposal.number not in excepted]
    if isinstance(move, RetractVote):
        numbers = [number for number in numbers if vote_of(play.state, number, mover.as_player().name)]
    if not numbers:
        raise Refused("There is no open vote for that to apply to.", hint="STATUS lists the open proposals.")
    return [replace(move, proposal=number, scope=None) for number in numbers]


def _open_proposal(play: Play, mover: Mover, move: Vote | RetractVote, example: str) -> Proposal:
    fitting = being_voted_on(play) if move.proposal is None else []
    proposal = resolve_proposal(play, mover, move, fitting, example)
    if proposal.status == "debate":
        raise Refused(standing(proposal), hint="Vote again once its ballot has gone out.")
    if proposal.status == "withdrawn" or not proposal.closes or not proposal.opened:
        raise Refused(standing(proposal))
    # Only a move that an officer records at its true time can reach a vote that is settled.
    if play.now >= proposal.closes or (proposal.status != "voting" and not play.recording):
        closed = long_time(proposal.closes, play.zone)
        raise Refused(f"Voting on proposal {proposal.number} closed on {closed}.")
    if play.recording and play.now < proposal.opened:
        raise Refused(f"Voting on proposal {proposal.number} had not started at that time.")
    return proposal


def _permit_change(play: Play, proposal: Proposal, mover: Mover, standing_choice: str) -> None:
    try:
        play.permit(questions.MAY_CHANGE_VOTE, names_for(proposal, mover))
    except Refused as refusal:
        text = f"Your vote {standing_choice.upper()} on proposal {proposal.number} stands. {refusal.text}"
        raise Refused(text, refusal.rule) from None


def _record(play: Play, mover: Mover, proposal: Proposal, choice: str, endorsed: str | None) -> bool:
    """Says whether the vote is secret."""
    private = mover.place == "private" and proposal.status == "voting"
    secret = play.ask(questions.SECRET, names_for(proposal, mover)) if private else None
    kind = VotedSecretly if secret and secret.value else Voted
    vote = kind(proposal.number, mover.as_player().name, choice, endorsed, play.now)
    play.record(vote, quiet=mover.envelope.public and not play.recording)
    return kind is VotedSecretly


def vote(play: Play, mover: Mover, move: Vote) -> Outcome:
    voter = mover.as_player().name
    proposal = _open_proposal(play, mover, move, f"I vote {move.choice.upper()} proposal {{}}.")
    number = proposal.number
    voters, rule = voters_on(play, number)
    if voter not in voters:
        raise Refused(f"You may not vote on proposal {number}.", rule)
    choices, ballot_rule = ballot_words(play, number)
    if move.choice not in choices:
        offered = listed((word.upper() for word in choices.values()), "or")
        hint = f'Vote {offered}, as in "I vote FOR proposal {number}."'
        raise Refused(f"{move.choice.upper()} is not a choice on this ballot.", ballot_rule, hint)
    endorsed = find_player(play.state, move.endorsed or "").name if move.choice == "endorse" else None
    if endorsed == voter:
        raise Refused("You cannot endorse yourself.")
    if earlier := vote_of(play.state, number, voter):
        _permit_change(play, proposal, mover, earlier.choice)
    names = {**names_for(proposal, mover), "choice": move.choice}
    play.guard(questions.VOTE_CAST, names)
    secret = _record(play, mover, proposal, move.choice, endorsed)
    if not secret:
        play.signal(questions.VOTE_CAST, names)
    _close_if_due(play, proposal)
    how = f"endorsing {endorsed}" if endorsed else choices[move.choice].upper()
    text = (
        f"Your vote {how} on proposal {number}{f' ({proposal.title})' if proposal.title else ''} is recorded"
    )
    text += ", in place of your earlier one." if earlier else "."
    return Outcome(text + (" It is secret until the result." if secret else ""), rule=rule)


def retract_vote(play: Play, mover: Mover, move: RetractVote) -> Outcome:
    voter = mover.as_player().name
    proposal = _open_proposal(play, mover, move, "I retract my vote on proposal {}.")
    earlier = vote_of(play.state, proposal.number, voter)
    if earlier is None:
        raise Refused(f"You have no vote on proposal {proposal.number} to retract.")
    _permit_change(play, proposal, mover, earlier.choice)
    _record(play, mover, proposal, "", None)
    return Outcome(f"Your vote on proposal {proposal.number} is retracted.")


def close_now(play: Play, proposal: Proposal) -> None:
    play.record(VoteClosedEarly(proposal.number, play.time), quiet=True)
    set_duty(play, "close", proposal.number, play.time)


def _close_if_due(play: Play, proposal: Proposal) -> None:
    if proposal.status == "voting" and play.law.answers.get(questions.CLOSES_EARLY):
        try:
            with play.given(tallying=True):
                answer = play.ask(questions.CLOSES_EARLY, tally_names(proposal.number, count(play, proposal)))
        except (Refused, Undecided):
            # The vote itself is good. The cause is held back, since it may quote secret votes.
            report_failure(
                play, "The rules could not say whether a vote closes early, so it runs its full time."
            )
            return
        if answer and answer.value:
            close_now(play, proposal)


@duty("remind voters", order=7)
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
            about = f"ballot-{proposals[0].number}" if len(proposals) == 1 else "ballot"
            data = {"proposals": proposals, "closes": closes}
            play.notices.append(Notice("vote_reminder", data, address, about, issue_key(play, address)))
