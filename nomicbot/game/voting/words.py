"""Words for votes."""

from nomicbot.clauses import Thing, Value, Vocabulary
from nomicbot.game.core import Play, a_player
from nomicbot.game.proposals.proposing import distribute
from nomicbot.game.proposals.records import CastVote, vote_of
from nomicbot.game.proposals.words import proposal_in, proposal_of
from nomicbot.game.voting import ballots, tally

WORDS = Vocabulary[Play]()


@WORDS.property("proposal", "electorate", "Those who may vote on it now.", cost=20)
def electorate(play: Play, proposal: Thing) -> Value:
    return tuple(map(a_player, tally.voters_on(play, int(proposal.key))[0]))


@WORDS.property("proposal", "certain", "Whether those who have not voted can no longer change the result.")
def certain(play: Play, proposal: Thing) -> Value:
    return tally.is_certain(play, proposal_of(play, proposal))


def _vote(play: Play, player: Thing, proposal: Thing) -> CastVote | None:
    if play.rules.sees_secrets:
        return vote_of(play.state, int(proposal.key), str(player.key))
    return play.state[CastVote].get(proposal.key, player.key)


@WORDS.fact(
    "the vote of <player:player> on <proposal:proposal>", "Or nothing. A secret one shows only in a tally."
)
def vote(play: Play, player: Thing, proposal: Thing) -> Value:
    found = _vote(play, player, proposal)
    return found.choice if found else None


@WORDS.fact(
    "the endorsee of <player:player> on <proposal:proposal>", "Whose vote the player follows, or nothing."
)
def endorsee(play: Play, player: Thing, proposal: Thing) -> Value:
    found = _vote(play, player, proposal)
    return a_player(found.endorsed) if found else None


@WORDS.effect("start the vote on <proposal:proposal>", "Votes that start together share one ballot.")
def start_vote(play: Play, proposal: Thing) -> None:
    ballots.start_vote(play, distribute(play, proposal_in(play, proposal, "debate")))


@WORDS.effect("close the vote on <proposal:proposal>", "It is tallied at once.")
def close_vote(play: Play, proposal: Thing) -> None:
    ballots.close_now(play, proposal_in(play, proposal, "voting"))
