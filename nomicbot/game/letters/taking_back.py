"""NO takes back what was read from loose wording, while nothing rests on it."""

from collections.abc import Sequence

from nomicbot.game.core import Event, Mover, Outcome, Play, Refused, publish_the_rest
from nomicbot.game.core.records.game import Drawn, Remarked
from nomicbot.game.judgement.records import Case, CaseCalled
from nomicbot.game.ledger.records import Awarded, held
from nomicbot.game.proposals.records import Proposal, Proposed, all_votes
from nomicbot.game.voting.records import Voted, VotedSecretly, VoteOpened


def take_back(play: Play, mover: Mover, spans: Sequence[tuple[int, int, int]]) -> Outcome:
    """Undoes all of these runs of events, or none."""
    events = [event for entry, first, last in spans for event in play.events_of(entry)[first:last]]
    refusal = Refused(
        "It is too late to take that back, since play has gone on from it.",
        hint=f"An officer can still VOID MESSAGE {spans[0][0]}.",
    )
    if play.game.status != "playing" or not any(event.voided(play.state) for event in events):
        raise refusal
    # A judge is drawn for a case, but a player must not get to roll again.
    if {Drawn, CaseCalled} & {*map(type, events)} == {Drawn}:
        raise refusal
    with play.atomic():
        if mover.player and any(event.public for event in events):
            play.record(Remarked(f"{mover.player.name} says that message {spans[0][0]} was misread."))
        for event in reversed(events):
            undoing = event.voided(play.state)
            if _is_relied_on(play, event) or (undoing is None and type(event).voided is not Event.voided):
                raise refusal
            if isinstance(event, VotedSecretly):  # The list must not learn who had voted.
                undoing = [VotedSecretly(event.proposal, event.voter, "", None, event.cast)]
            for step in undoing or ():
                play.record(step)
        caused = tuple(play.untold[1:])
        publish_the_rest(play, always=True)
    return Outcome("It is taken back.", hint="You may now send what you meant.", caused=caused)


def _is_relied_on(play: Play, event: Event) -> bool:
    state = play.state
    match event:
        case Voted() | VotedSecretly():
            proposal = state[Proposal].need(event.proposal)
            return proposal.status != "voting" or not proposal.closes or play.now >= proposal.closes
        case VoteOpened():
            return bool(all_votes(state, event.number))
        case Proposed():
            return state[Proposal].need(event.number).status != "debate"
        case CaseCalled():
            return state[Case].need(event.number).status != "open"
        case Awarded():
            return event.amount > 0 and held(state, event.holder, event.currency) < event.amount
    return False
