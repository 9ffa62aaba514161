"""An officer's corrections of votes and results. None erases anything."""

from dataclasses import replace

from nomicbot.english.dates import long_time
from nomicbot.game.core import (
    Afterwards,
    Commands,
    Mover,
    Play,
    Refused,
    Slots,
    close_referrals,
    find_player,
    open_referrals,
    read_deadline,
)
from nomicbot.game.core.records.game import Remarked
from nomicbot.game.proposals.preview import fix_drafts
from nomicbot.game.proposals.proposing import (
    distribute,
    record_preview,
    standing,
    still_open,
    takes_proposals,
)
from nomicbot.game.proposals.reading import question_on, read_proposal
from nomicbot.game.proposals.records import CastVote, Proposal, latest_version, vote_of
from nomicbot.game.proposals.references import find_proposal
from nomicbot.game.rules.trial import try_out
from nomicbot.game.voting.ballots import start_vote
from nomicbot.game.voting.casting import tell_of_voiding
from nomicbot.game.voting.records import ReadingGiven, Voted, VotedSecretly
from nomicbot.game.voting.results import ask_officers, earlier_consequences, settle

COMMANDS = Commands[Play](needs=takes_proposals)


def _closed(play: Play, number: str) -> Proposal:
    proposal = find_proposal(play.state, number)
    if proposal.status not in ("waiting", "adopted", "rejected") or proposal.closes is None:
        raise Refused(f"{standing(proposal)} It has no result.")
    return proposal


@COMMANDS.add(
    "give_reading",
    "correction",
    "READ PROPOSAL <number:number> AS [:] <reading:block>",
    "Say what a proposal does.",
)
def give_reading(play: Play, mover: Mover, slots: Slots) -> Afterwards | None:
    proposal = still_open(find_proposal(play.state, slots["number"]))
    return _take_reading(play, replace(proposal, reading=slots["reading"].strip(), choices=""))


@COMMANDS.add(
    "choose_reading",
    "correction",
    "READ [PROPOSAL <number:number>] AS <letters:word=B>",
    "Choose among the readings offered for a waiting proposal.",
)
def choose_reading(play: Play, mover: Mover, slots: Slots) -> Afterwards | str | None:
    waiting = play.state[Proposal].where("status", "waiting")
    if "number" not in slots and len(waiting) != 1:
        many = "More than one proposal is" if waiting else "No proposal is"
        raise Refused(f"{many} waiting.", hint="QUEUE lists them, each with its command.")
    proposal = find_proposal(play.state, slots["number"]) if "number" in slots else waiting[0]
    if proposal.status != "waiting":
        raise Refused(f"{standing(proposal)} No reading of it has been asked for.")
    letters = slots["letters"].upper()
    question = question_on(play, proposal, letters[:-1])
    if not question or letters not in question.offered:
        raise Refused(f"{letters} is no reading of proposal {proposal.number}.", hint="QUEUE lists them.")
    # A letter must mean what it meant when it was offered, though the rules may have changed since.
    offered = any(question.text in item.text for item in open_referrals(play, "proposal", proposal.number))
    letters = letters if offered else ""
    if question := question_on(play, proposal, letters):
        ask_officers(play, proposal, "", letters)
        return (
            f"{'One more choice is needed.' if offered else 'Please choose from these.'}\n\n{question.text}"
        )
    chosen = replace(proposal, reading=proposal.reading or proposal.text, choices=letters)
    afterwards = _take_reading(play, chosen)
    for settled in read_proposal(play, chosen).settled:  # The players never saw the letters.
        play.record(Remarked(settled))
    return afterwards


def _take_reading(play: Play, proposal: Proposal) -> Afterwards | None:
    """`proposal` is as it would be with its new reading."""
    trial = try_out(play, read_proposal(play, proposal), f"proposal {proposal.number}")
    if trial.faults:
        raise Refused(f"That reading is not clear either. {' '.join(trial.faults)}")
    play.record(ReadingGiven(proposal.number, proposal.reading or "", proposal.choices))
    if latest_version(play.state, proposal.number).drafts is not None:
        fix_drafts(play, proposal.number)
    record_preview(play, proposal.number)
    if proposal.status != "waiting":
        return None
    return lambda play: settle(play, play.state[Proposal].need(proposal.number))


@COMMANDS.add("retally", "correction", "RETALLY [PROPOSAL] <number:number>", "Count a closed vote again.")
def retally(play: Play, mover: Mover, slots: Slots) -> Afterwards:
    proposal = _closed(play, slots["number"])
    play.record(Remarked(f"Proposal {proposal.number} is tallied again."))
    return lambda play: settle(play, proposal)


@COMMANDS.add(
    "declare_result",
    "correction",
    "DECLARE PROPOSAL <number:number> (<adopted=ADOPTED>|REJECTED)",
    "Or REJECTED: rule on a result that the rules cannot give.",
)
def declare_result(play: Play, mover: Mover, slots: Slots) -> Afterwards:
    proposal, adopted = _closed(play, slots["number"]), "adopted" in slots
    play.record(Remarked(f"Proposal {proposal.number} is declared {'adopted' if adopted else 'rejected'}."))
    return lambda play: settle(play, proposal, ruling=adopted)


@COMMANDS.add(
    "reopen",
    "correction",
    "REOPEN [PROPOSAL] <number:number> [UNTIL <until:deadline>]",
    "Start a vote, or give it more time. Votes already cast stand.",
)
def reopen(play: Play, mover: Mover, slots: Slots) -> None:
    proposal = find_proposal(play.state, slots["number"])
    until = read_deadline(slots["until"], play.time, play.zone) if "until" in slots else None
    how = {"voting": "now runs", "debate": "is opened,"}.get(proposal.status, "is opened anew,")
    stand = " Votes already cast stand." if proposal.opened else ""
    start_vote(play, proposal := distribute(play, proposal), until)
    closes = play.state[Proposal].need(proposal.number).closes
    assert closes
    until_then = f"until {long_time(closes, play.zone)}"
    play.record(Remarked(f"Voting on proposal {proposal.number} {how} {until_then}.{stand}"))
    if proposal.decided_in is not None:
        for told in earlier_consequences(play, proposal):
            play.record(Remarked(f"Left standing: {told}"))
    for kind in ("ballot", "proposal"):
        close_referrals(play, kind, proposal.number)


@COMMANDS.add(
    "void_vote",
    "correction",
    "VOID [THE] VOTE OF <name:words> ON [PROPOSAL] <number:number>",
    "Free a player to vote again.",
)
def void_vote(play: Play, mover: Mover, slots: Slots) -> str | None:
    name, proposal = find_player(play.state, slots["name"]).name, find_proposal(play.state, slots["number"])
    number, vote = proposal.number, vote_of(play.state, proposal.number, name)
    if not play.state[CastVote].get(number, name):
        if proposal.status != "voting":
            raise Refused(f"{name} has no vote on proposal {number}.")
        # Until the result, only the voter learns whether there was a secret one.
        play.record(VotedSecretly(number, name, "", None, play.now))
        if vote:
            tell_of_voiding(play, mover, number, name)
        return (
            f"{name} has no public vote on proposal {number}. Any secret one is void, and only they are told."
        )
    play.record(Voted(number, name, "", None, play.now))
    return None if proposal.status == "voting" else f"The result stands until you RETALLY {proposal.number}."
