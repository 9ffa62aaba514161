"""Casting a vote, and taking it back."""

from collections.abc import Sequence
from dataclasses import replace

from nomicbot.english.dates import long_time
from nomicbot.english.text import listed
from nomicbot.game.core import Mover, Notice, Outcome, Play, Refused, Undecided, find_player, report_failure
from nomicbot.game.membership.addresses import address_of
from nomicbot.game.proposals.proposing import names_for, standing
from nomicbot.game.proposals.records import Proposal, vote_of
from nomicbot.game.proposals.references import resolve_proposal
from nomicbot.game.voting.ballots import being_voted_on, close_now
from nomicbot.game.voting.questions import CLOSES_EARLY, MAY_CHANGE_VOTE, SECRET, VOTE_CAST
from nomicbot.game.voting.records import Voted, VotedSecretly
from nomicbot.game.voting.tally import ballot_words, count, tally_names, voters_on
from nomicbot.reading.moves import Move, RetractVote, Vote


def spread(play: Play, mover: Mover, move: Move, letter: Sequence[Move]) -> Sequence[Move]:
    """A move on "all" as one move for each open vote. One that the letter casts by number goes before it."""
    if not isinstance(move, Vote | RetractVote) or move.scope != "all":
        return [move]
    named = {other.proposal for other in letter if isinstance(other, Vote)}
    excepted = named | set(move.excepting) if isinstance(move, Vote) else set()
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
    if play.now >= proposal.closes or (proposal.status != "voting" and not mover.recorded):
        closed = long_time(proposal.closes, play.zone)
        hint = "After the name, AT and a time say when the move was made." if mover.recorded else ""
        raise Refused(f"Voting on proposal {proposal.number} closed on {closed}.", hint=hint)
    if mover.recorded and play.now < proposal.opened:
        raise Refused(f"Voting on proposal {proposal.number} had not started at that time.")
    return proposal


def _permit_change(play: Play, proposal: Proposal, mover: Mover, standing_choice: str) -> None:
    try:
        play.rules.permit(MAY_CHANGE_VOTE, names_for(proposal, mover))
    except Refused as refusal:
        # The officer who records a move reads the answer, and must not learn of a secret vote from it.
        word = ballot_words(play, proposal.number)[0].get(standing_choice, standing_choice)
        stands = "" if mover.recorded else f"Your vote {word.upper()} on proposal {proposal.number} stands. "
        freeing = f"VOID VOTE OF {mover.as_player().name} ON {proposal.number} makes room for it."
        raise Refused(stands + refusal.text, refusal.rule, freeing if mover.recorded else "") from None


def _check_not_overtaken(play: Play, mover: Mover, proposal: Proposal) -> None:
    """A missed vote must not replace the one with which its voter has since changed it."""
    later = vote_of(play.state, proposal.number, mover.as_player().name) if mover.recorded else None
    if later and later.cast > play.now:
        raise Refused(f"A later move on proposal {proposal.number} has taken the place of that one.")


def tell_of_voiding(play: Play, officer: Mover, number: int, voter: str) -> None:
    """Nobody else may hear that a secret vote was voided, so its voter must."""
    if address := address_of(play.state, voter):
        data = {"office": officer.office, "number": number, "vote": vote_of(play.state, number, voter)}
        play.notices.append(Notice("vote_voided", data, address, f"ballot-{number}"))


def _record(play: Play, mover: Mover, proposal: Proposal, choice: str, endorsed: str | None) -> bool:
    """Says whether the vote is secret."""
    private = mover.place == "private" and proposal.status == "voting"
    secret = play.rules.ask(SECRET, names_for(proposal, mover)) if private else None
    kind = VotedSecretly if secret and secret.value else Voted
    vote = kind(proposal.number, mover.as_player().name, choice, endorsed, play.now)
    play.record(vote, quiet=mover.envelope.public and not mover.recorded)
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
        wanted = "Abstaining" if move.choice == "present" else move.choice.upper()
        raise Refused(f"{wanted} is not a choice on this ballot.", ballot_rule, hint)
    endorsed = find_player(play.state, move.endorsed or "").name if move.choice == "endorse" else None
    if endorsed == voter:
        raise Refused("You cannot endorse yourself.")
    if earlier := vote_of(play.state, number, voter):
        _permit_change(play, proposal, mover, earlier.choice)
    _check_not_overtaken(play, mover, proposal)
    names = {**names_for(proposal, mover), "choice": move.choice}
    play.rules.guard(VOTE_CAST, names)
    secret = _record(play, mover, proposal, move.choice, endorsed)
    if not secret:
        play.rules.signal(VOTE_CAST, names)
    _close_if_due(play, proposal)
    how = f"endorsing {endorsed}" if endorsed else choices[move.choice].upper()
    text = (
        f"Your vote {how} on proposal {number}{f' ({proposal.title})' if proposal.title else ''} is recorded"
    )
    text += ", in place of your earlier one." if earlier and not mover.recorded else "."
    return Outcome(text + " It is secret until the result." * secret, rule=rule, data={"voted on": number})


def retract_vote(play: Play, mover: Mover, move: RetractVote) -> Outcome:
    voter = mover.as_player().name
    proposal = _open_proposal(play, mover, move, "I retract my vote on proposal {}.")
    earlier = vote_of(play.state, proposal.number, voter)
    if earlier is None and not mover.recorded:
        raise Refused(f"You have no vote on proposal {proposal.number} to retract.")
    _permit_change(play, proposal, mover, earlier.choice if earlier else "")
    _check_not_overtaken(play, mover, proposal)
    _record(play, mover, proposal, "", None)
    return Outcome(f"Your vote on proposal {proposal.number} is retracted.")


def _close_if_due(play: Play, proposal: Proposal) -> None:
    if proposal.status == "voting" and play.law.answers.get(CLOSES_EARLY):
        try:
            with play.rules.tallying():
                answer = play.rules.ask(CLOSES_EARLY, tally_names(proposal.number, count(play, proposal)))
        except (Refused, Undecided):
            # The vote itself is good. The cause is held back, since it may quote secret votes.
            report_failure(
                play, "The rules could not say whether a vote closes early, so it runs its full time."
            )
            return
        if answer and answer.value:
            close_now(play, proposal)
