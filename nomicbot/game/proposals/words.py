"""Words for proposals."""

from dataclasses import dataclass, field

from nomicbot.clauses import ClauseError, Meter, Thing, Value, Vocabulary
from nomicbot.english.numbers import read_number
from nomicbot.game.core import Play, a_player, exact, lend, rule_thing
from nomicbot.game.core.records.rules import Rule
from nomicbot.game.proposals.preview import trial_of
from nomicbot.game.proposals.records import Proposal, Withdrawn, open_proposals
from nomicbot.game.rules.trial import Trial
from nomicbot.reading.changes.steps import Reading

WORDS = Vocabulary[Play]()

TRIAL_COST = 2000

lend(
    WORDS,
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


def proposal_of(play: Play, thing: Thing) -> Proposal:
    """The record of a proposal that a clause holds."""
    return play.state[Proposal].need(thing.key)


@dataclass
class _Paid:
    """The trials that each meter has paid for."""

    trials: dict[tuple[Meter, int, object], Trial] = field(default_factory=dict)
    trying: bool = False


def trial_for(play: Play, thing: Thing) -> Trial:
    """A trial has a meter of its own, so a move gets one for each proposal, and that one starts no more."""
    proposal = proposal_of(play, thing)
    key, paid = (play.meter, proposal.number, proposal.wording), play.scratch(_Paid)
    if paid.trying:
        return Trial(Reading())
    if key not in paid.trials:
        play.meter.spend(TRIAL_COST + len(proposal.text) // 10)
        paid.trying = True
        try:
            paid.trials[key] = trial_of(play, proposal)
        finally:
            paid.trying = False
        # Only a part, so that one proposal that runs away can still be counted and rejected.
        play.meter.spend(paid.trials[key].spent // 2)
    return paid.trials[key]


@WORDS.fact("open proposals", "Those in debate, being voted on or waiting, in order.")
def proposals(play: Play) -> Value:
    return tuple(Thing("proposal", proposal.number) for proposal in open_proposals(play.state))


@WORDS.fact("the proposal numbered <number:whole>", "Or nothing.")
def numbered(play: Play, number: int) -> Value:
    return Thing("proposal", number) if play.state[Proposal].get(number) else None


@WORDS.fact("the highest proposal number", "0 before the first.")
def highest(play: Play) -> Value:
    return play.state.last("proposal")


@WORDS.fact("the highest provisional number", "0 before the first.")
def highest_provisional(play: Play) -> Value:
    return play.state.last("provisional")


@WORDS.fact(
    "the heading <name:text> of <proposal:proposal>", 'A line such as "Adoption index: 2", or nothing.'
)
def heading(play: Play, name: str, proposal: Thing) -> Value:
    words = dict(proposal_of(play, proposal).details).get(name.lower())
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


def proposal_in(play: Play, thing: Thing, *statuses: str) -> Proposal:
    """The same, for an effect that needs it to have one of these statuses."""
    proposal = proposal_of(play, thing)
    if proposal.status not in statuses:
        raise ClauseError(f'The status of proposal {proposal.number} is "{proposal.status}".')
    return proposal


@WORDS.effect("withdraw <proposal:proposal>", "In debate or during its vote.")
def withdraw(play: Play, proposal: Thing) -> None:
    play.record(Withdrawn(proposal_in(play, proposal, "debate", "voting").number))
