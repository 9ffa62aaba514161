"""Looking at proposals, and an officer's striking one out."""

from contextlib import suppress
from dataclasses import replace

from nomicbot.game.core import (
    Commands,
    Mover,
    Outcome,
    Play,
    Refused,
    Slots,
    Undecided,
    answer,
    close_referrals,
)
from nomicbot.game.proposals.preview import fix_drafts, preview_of
from nomicbot.game.proposals.proposing import still_open, takes_proposals
from nomicbot.game.proposals.questions import PROPOSAL_NUMBER
from nomicbot.game.proposals.records import OPEN, Proposal, Proposed, Withdrawn
from nomicbot.game.proposals.references import find_proposal
from nomicbot.reading.moves.missing_braces import SHOW_PREVIEW

COMMANDS = Commands[Play](needs=takes_proposals)


@COMMANDS.add("show_proposals", "question", "PROPOSALS", "The open proposals alone.")
def show_proposals(play: Play, mover: Mover, slots: Slots) -> Outcome:
    return answer("proposals")


@COMMANDS.add(
    "show_proposal",
    "question",
    "PROPOSAL <number:number>",
    "A proposal, how the bot reads it, and its public votes.",
)
def show_proposal(play: Play, mover: Mover, slots: Slots) -> Outcome:
    proposal = find_proposal(play.state, slots["number"])
    if proposal.status in OPEN:
        proposal = replace(proposal, preview=preview_of(play, proposal).text())
    return answer("proposal_page", proposal=proposal)


@COMMANDS.add(
    SHOW_PREVIEW,
    "question",
    "PREVIEW [:] <text:block=Players wear hats.>",
    "What a proposal would do, without proposing it.",
)
def show_preview(play: Play, mover: Mover, slots: Slots) -> Outcome:
    with play.rehearsal():
        number = play.state.last("proposal") + 1
        with suppress(Refused, Undecided):  # A new rule may take its number from the proposal.
            number = play.rules.next_number(PROPOSAL_NUMBER, Proposal)
        players = [mover.player] if mover.player else play.players()
        if not slots["text"].strip():
            raise Refused("There is nothing to preview.", hint="PREVIEW { Repeal rule 25. }")
        play.record(Proposed(number, players[0].name if players else "Someone", None, slots["text"]))
        fix_drafts(play, number)
        return answer("preview", preview=preview_of(play, play.state[Proposal].need(number)))


@COMMANDS.add(
    "void_proposal",
    "correction",
    "VOID PROPOSAL <number:number>",
    "Strike out a proposal that is still open.",
)
def void_proposal(play: Play, mover: Mover, slots: Slots) -> None:
    proposal = still_open(find_proposal(play.state, slots["number"]))
    play.record(Withdrawn(proposal.number))
    close_referrals(play, "proposal", proposal.number)
