"""Words for proposals and votes."""

from nomicbot.clauses import ClauseError, Thing, Value
from nomicbot.english.numbers import read_number
from nomicbot.game.play import Play
from nomicbot.game.procedures import tally, voting
from nomicbot.game.procedures.trial import Trial, trial_of
from nomicbot.game.questions import WORDS
from nomicbot.game.record.proposals import CastVote, Proposal, Withdrawn, open_proposals, vote_of
from nomicbot.game.record.rules import Rule
from nomicbot.game.things import exact, rule_thing
from nomicbot.game.words.fields import a_player, lend
from nomicbot.reading.changes.steps import Reading

TRIAL_COST = 2000

lend(
    "proposal",
    Proposal,
    {
        "number": (lambda proposal: proposal.number, "As the rules gave it."),
        "title": (lambda proposal: proposal.title or "", "An empty text if it has none."),
        "text": (lambda proposal: proposal.text, "As last revised."),
        "proponent": (lambda proposal: a_player(proposal.author), "The player who made it."),
        "status": (
            lambda p: p.status,
            '"debate", "voting", "waiting", "adopted", "rejected" or "withdrawn".',
        ),
        "submission time": (lambda proposal: proposal.proposed, "When it was first made."),
        "opening time": (lambda proposal: proposal.opened, "Of its vote, or nothing."),
        "closing time": (lambda proposal: proposal.closes, "Of its vote, or nothing."),
    },
)


def _proposal(play: Play, thing: Thing) -> Proposal:
    return play.state[Proposal].need(thing.key)


def trial_for(play: Play, thing: Thing) -> Trial:
    """A trial has a meter of its own, so a move gets one for each proposal, and that one starts no more."""
    proposal = _proposal(play, thing)
    key = ("tried", play.meter, proposal.number, proposal.reading or proposal.text)
    if play.memo.get("trying"):
        return Trial(Reading())
    if key not in play.memo:
        play.meter.spend(TRIAL_COST + len(proposal.text) // 10)
        play.memo["trying"] = True
        try:
            play.memo[key] = trial_of(play, proposal)
        finally:
            play.memo["trying"] = False
        # Only a part, so that one proposal that runs away can still be counted and rejected.
        play.meter.spend(play.memo[key].spent // 2)
    trial: Trial = play.memo[key]
    return trial


@WORDS.fact("open proposals", "Those in debate, being voted on or waiting, in order.")
def proposals(play: Play) -> Value:
    return tuple(Thing("proposal", proposal.number) for proposal in open_proposals(play.state))


@WORDS.fact("the proposal numbered <number:whole>", "Or nothing.")
def numbered(play: Play, number: int) -> Value:
    return Thing("proposal", number) if play.state[Proposal].get(number) else None


@WORDS.fact("the highest proposal number", "0 before the first.")
def highest(play: Play) -> Value:
    return play.state.last("proposal")


@WORDS.fact(
    "the heading <name:text> of <proposal:proposal>", 'A line such as "Adoption index: 2", or nothing.'
)
def heading(play: Play, name: str, proposal: Thing) -> Value:
    words = dict(_proposal(play, proposal).details).get(name.lower())
    number = read_number(words or "")
    return words if number is None else exact(number)


@WORDS.property("proposal", "flags touched", "Every flag of a rule that it creates or changes.", cost=100)
def flags_touched(play: Play, proposal: Thing) -> Value:
    return trial_for(play, proposal).flags()


@WORDS.property("proposal", "flags removed", "Every flag that it takes from a rule.", cost=100)
def flags_removed(play: Play, proposal: Thing) -> Value:
    return trial_for(play, proposal).flags_removed()


@WORDS.property("proposal", "rules touched", "The existing rules that it changes or repeals.", cost=100)
def rules_touched(play: Play, proposal: Thing) -> Value:
    rules = (play.state[Rule].get(change.after.id) for change in trial_for(play, proposal).changes)
    return tuple(dict.fromkeys(rule_thing(rule) for rule in rules if rule))


@WORDS.property(
    "proposal", "steps", 'Its instructions as words: "enact", "amend", "repeal" and so on.', cost=100
)
def steps(play: Play, proposal: Thing) -> Value:
    return tuple(type(step).__name__.lower() for step in trial_for(play, proposal).reading.steps)


@WORDS.property("proposal", "objections", "The reasons for which rules would bar its changes.", cost=100)
def objections(play: Play, proposal: Thing) -> Value:
    return tuple(map(str, trial_for(play, proposal).bars))


@WORDS.property("proposal", "electorate", "Those who may vote on it now.", cost=20)
def electorate(play: Play, proposal: Thing) -> Value:
    return tuple(map(a_player, tally.voters_on(play, int(proposal.key))[0]))


@WORDS.property("proposal", "certain", "Whether those who have not voted can no longer change the result.")
def certain(play: Play, proposal: Thing) -> Value:
    return tally.is_certain(play, _proposal(play, proposal))


def _vote(play: Play, player: Thing, proposal: Thing) -> CastVote | None:
    if play.tallying:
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


def _in(play: Play, thing: Thing, *statuses: str) -> Proposal:
    proposal = _proposal(play, thing)
    if proposal.status not in statuses:
        raise ClauseError(f'The status of proposal {proposal.number} is "{proposal.status}".')
    return proposal


@WORDS.effect("start the vote on <proposal:proposal>", "Votes that start together share one ballot.")
def start_vote(play: Play, proposal: Thing) -> None:
    voting.start_vote(play, _in(play, proposal, "debate"))


@WORDS.effect("close the vote on <proposal:proposal>", "It is tallied at once.")
def close_vote(play: Play, proposal: Thing) -> None:
    voting.close_now(play, _in(play, proposal, "voting"))


@WORDS.effect("withdraw <proposal:proposal>", "In debate or during its vote.")
def withdraw(play: Play, proposal: Thing) -> None:
    play.record(Withdrawn(_in(play, proposal, "debate", "voting").number))
