"""Closing a vote: the result, its consequences, and what waits for an officer."""

from contextlib import suppress
from dataclasses import replace
from datetime import UTC

from nomicbot.clauses import Thing
from nomicbot.english.text import listed
from nomicbot.game.core import Event, Play, Refused, Undecided, close_referrals, player_thing, refer, set_duty
from nomicbot.game.core.records.desk import Duty
from nomicbot.game.core.records.game import Corrected
from nomicbot.game.core.records.rules import Rule
from nomicbot.game.entries.questions import MAY_ENTER
from nomicbot.game.proposals.preview import drafting_of, keep_trial, trial_of
from nomicbot.game.proposals.reading import question_on, read_proposal
from nomicbot.game.proposals.records import Counted, Proposal, SecretVote, Tally, all_votes
from nomicbot.game.rules.changes import Changer
from nomicbot.game.rules.ready_made import has_stand_ins
from nomicbot.game.voting.questions import ADOPTED, DECIDED, REJECTED, TAKES_EFFECT, VOTE_CAST
from nomicbot.game.voting.records import CarriedOut, Settled, Voted
from nomicbot.game.voting.recount import as_decided, before_carrying_out
from nomicbot.game.voting.tally import count, tally_names, weigh
from nomicbot.reading.changes import Amend


def close_vote(play: Play, due: Duty) -> None:
    proposal = play.state[Proposal].need(int(due.subject))
    if proposal.status == "voting":
        _reveal(play, proposal)
        settle(play, proposal)


def _reveal(play: Play, proposal: Proposal) -> None:
    for vote in play.state[SecretVote].where("proposal", proposal.number):
        play.record(Voted(vote.proposal, vote.voter, vote.choice, vote.endorsed, vote.cast), quiet=True)
        if vote.choice:
            names = {"proposal": Thing("proposal", vote.proposal), "player": player_thing(vote.voter)}
            play.rules.signal(VOTE_CAST, {**names, "place": "private", "choice": vote.choice})
    with play.rules.repairing():
        play.rules.react()


def settle(play: Play, proposal: Proposal, *, ruling: bool | None = None, quietly: bool = False) -> Proposal:
    """Tallies a closed vote and acts on the result, or parks the proposal.

    An officer's `ruling` stands in for the rules' answer. `quietly` publishes only a result.
    """
    number, tally = proposal.number, None
    try:
        with play.atomic(), play.rules.aside(), play.rules.repairing(False):
            tally = _tally(play, proposal, ruling)
            if play.rules.stale and ruling is None:
                rules = listed(rule.name for rule in play.rules.stale)
                raise Undecided(f"The result rests on {rules}, whose prose has changed beyond its clause.")
            with play.rules.repairing(ruling is not None):
                _conclude(play, proposal, tally)
    except (Refused, Undecided) as failure:
        _park(play, proposal, tally, str(failure), quietly)
    else:
        close_referrals(play, "proposal", number)
        _publish(play, number, proposal)
    return play.state[Proposal].need(number)


def _tally(play: Play, proposal: Proposal, ruling: bool | None) -> Tally:
    assert proposal.closes
    if ruling is not None:
        lines = proposal.tally.lines if proposal.tally else _as_cast(play, proposal)
        return Tally(lines, ruling, "An officer has ruled on the result.")
    if proposal.decided_in is not None and (then := as_decided(play, proposal)):
        with suppress(Undecided):  # An officer has ruled on it, since those rules gave no answer.
            return weigh(then, proposal.number, count(then, proposal))
    if proposal.carried_out_in is not None:
        # A repeal that has been made touches no rule any more, but needs the same majority.
        keep_trial(play, proposal, trial_of(before_carrying_out(play, proposal), proposal))
    # The voters are those of the close, however much later the count is made.
    with play.as_of(proposal.closes):
        return weigh(play, proposal.number, count(play, proposal))


def _as_cast(play: Play, proposal: Proposal) -> tuple[Counted, ...]:
    votes = all_votes(play.state, proposal.number).values()
    return tuple(Counted(vote.voter, vote.choice) for vote in votes)


def _conclude(play: Play, proposal: Proposal, tally: Tally) -> None:
    number = proposal.number
    play.record(Settled(number, "adopted" if tally.passed else "rejected", tally, play.entry), quiet=True)
    # A retally does not score the proposal a second time.
    if proposal.decided_in is None:
        names = tally_names(number, tally.lines)
        play.rules.signal(DECIDED, names)
        play.rules.signal(ADOPTED if tally.passed else REJECTED, names)
        play.rules.react()
    if tally.passed and proposal.carried_out_in is None:
        names = {"proposal": Thing("proposal", number)}
        effective = play.now if play.rules.in_repair else play.rules.decide(TAKES_EFFECT, names).value
        if effective > play.time:
            set_duty(play, "take effect", number, effective.astimezone(UTC))
        else:
            _carry_out(play, proposal)


def _carry_out(play: Play, proposal: Proposal) -> None:
    number = proposal.number
    reading = read_proposal(play, play.state[Proposal].need(number))
    changer = Changer(play, f"proposal {number}", proposal.author, Thing("proposal", number))
    changer.drafting = drafting_of(play, proposal)
    changer.carry_out(reading)
    play.record(CarriedOut(number, play.entry), quiet=True)
    for step in reading.steps if has_stand_ins(play) else ():
        if (
            isinstance(step, Amend)
            and step.rule > 0
            and not (rule := play.state[Rule].need(step.rule)).clause
        ):
            text = f"Proposal {number} amended {rule.name}, which has no clause, so play is unchanged."
            refer(
                play,
                "prose",
                rule.id,
                text,
                f'ATTACH CUSTOM "title" TO RULE {rule.number}, if one belongs to it',
            )
    # Where players keep such rules by hand, no officer is needed.
    for_officers = reading.plain and not play.law.answers.get(MAY_ENTER)
    for rule in map(play.state[Rule].need, changer.enacted) if for_officers else ():
        if rule.clause is None:
            text = f"Proposal {number} made {rule.name} in prose, which the bot does not enforce: {rule.text}"
            advice = (
                "ATTACH TO RULE {0} {{ a clause }}, REMIND ME OF RULE {0} EVERY 7 DAYS, or leave it as prose"
            )
            refer(play, "prose", rule.id, text, advice.format(rule.number))


def take_effect(play: Play, due: Duty) -> None:
    proposal = play.state[Proposal].need(int(due.subject))
    if proposal.status == "adopted" and proposal.carried_out_in is None:
        try:
            with play.atomic():
                _carry_out(play, proposal)
        except (Refused, Undecided) as failure:
            _park(play, proposal, proposal.tally, str(failure), quietly=False)


def _park(play: Play, proposal: Proposal, tally: Tally | None, why: str, quietly: bool) -> None:
    number = proposal.number
    tally = replace(tally, waiting=why) if tally else Tally(_as_cast(play, proposal), None, "", why)
    if quietly and proposal.tally == tally:
        return
    play.record(Settled(number, "waiting", tally, play.entry), quiet=True)
    ask_officers(play, proposal, why)
    if not quietly:
        _publish(play, number, proposal)


def ask_officers(play: Play, proposal: Proposal, why: str, choices: str = "") -> None:
    """Puts a waiting proposal on the queue, with readings to choose from if its words are in doubt."""
    number = proposal.number
    try:
        question = question_on(play, proposal, choices)
    except Undecided:
        question = None
    own = f"READ PROPOSAL {number} AS {{ rule changes }}"
    if question:
        advice = f"the letter of your choice, alone or as READ PROPOSAL {number} AS {choices}A; or {own}"
    else:
        advice = f"{own}; or mend the rule at fault; or DECLARE PROPOSAL {number} ADOPTED (or REJECTED)"
    text = f"\n\n{proposal.text}\n\n{question.text}" if question else f" {why}\n\n{proposal.text}"
    refer(
        play,
        "proposal",
        number,
        f"Proposal {number} is waiting.{text}",
        advice,
        question.offered if question else (),
    )


def earlier_consequences(play: Play, proposal: Proposal) -> list[str]:
    entries = dict.fromkeys(entry for entry in (proposal.decided_in, proposal.carried_out_in) if entry)
    return [
        told
        for entry in entries
        for event in _following_result(play, entry, proposal.number)
        if not isinstance(event, Voted | Corrected) and (told := event.told())
    ]


def _following_result(play: Play, entry: int, number: int) -> list[Event]:
    """One entry may settle several proposals, or none when it only carries out a delayed change."""
    events = [event for event in play.events_of(entry) if event.public]
    ours = not any(isinstance(event, Settled) for event in events)
    kept = []
    for event in events:
        if isinstance(event, Settled):
            ours = event.number == number
        elif ours:
            kept.append(event)
    return kept


def _publish(play: Play, number: int, before: Proposal) -> None:
    proposal = play.state[Proposal].need(number)
    delayed = play.state[Duty].get("take effect", str(number))
    play.announce(
        "result",
        f"proposal-{number}",
        proposal=proposal,
        again=before.decided_in is not None,
        standing=earlier_consequences(play, before),
        effective=delayed.due if delayed else None,
    )


def retry_results(play: Play) -> None:
    for proposal in play.state[Proposal].where("status", "waiting"):
        settle(play, proposal, quietly=True)
