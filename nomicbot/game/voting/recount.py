"""The game as it stood when a vote was decided, which is what a second count must go by."""

from dataclasses import replace

from nomicbot.game.core import Event, Play, State, source_of
from nomicbot.game.core.records.people import PlayerJoined, PlayerLeft
from nomicbot.game.core.records.rules import Rule, RuleChanged
from nomicbot.game.proposals.records import CastVote, Proposal, all_votes
from nomicbot.game.voting.records import Settled

_WHAT_PLAYERS_READ = "text", "number", "flags", "power", "in_force"


def as_decided(play: Play, proposal: Proposal) -> Play | None:
    """A scratch game with the rules, voters and weights of the result, and the votes as corrected since.

    None if this close of the vote has had no result yet.
    """
    state, decided = State(), False
    for _, event, time in play.events_so_far():
        decided = decided or _decides(state, event, proposal)
        if event.public and (not decided or _reaches_back(state, event, proposal)):
            event.apply(state, time)
    if not (decided and proposal.closes):
        return None
    for vote in state[CastVote].where("proposal", proposal.number):
        state[CastVote].drop(vote.proposal, vote.voter)
    for vote in all_votes(play.state, proposal.number).values():
        state[CastVote].put(vote)
    then = Play(replace(play.equipment, state=state, _law=None), play.entry, proposal.closes)
    then.time = play.time
    return then


def before_carrying_out(play: Play, proposal: Proposal) -> Play:
    """A scratch game in which an adopted proposal's changes are still to be made."""
    state = State()
    for entry, event, time in play.events_so_far():
        if entry == proposal.carried_out_in:
            break
        if event.public:
            event.apply(state, time)
    return Play(replace(play.equipment, state=state, _law=None), play.entry, play.now)


def _decides(state: State, event: Event, proposal: Proposal) -> bool:
    result = isinstance(event, Settled) and event.number == proposal.number and event.status != "waiting"
    return result and state[Proposal].need(proposal.number).closes == proposal.closes


def _reaches_back(state: State, event: Event, proposal: Proposal) -> bool:
    """Whether a later event corrects how things stood: who was a player, or a clause under the same prose."""
    assert proposal.closes
    match event:
        case PlayerJoined():
            return event.joined <= proposal.closes
        case PlayerLeft():
            return event.left <= proposal.closes
        case RuleChanged(rule=new):
            old = state[Rule].get(new.id)
            same = old and all(getattr(old, name) == getattr(new, name) for name in _WHAT_PLAYERS_READ)
            return bool(same) and source_of(event.cause)[0] == "order"
    return False
