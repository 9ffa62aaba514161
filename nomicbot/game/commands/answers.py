"""Questions about the game as it is now."""

from dataclasses import replace

from nomicbot.game.commands.registry import COMMANDS, Slots, answer, command
from nomicbot.game.messages import Mover, Outcome, Refused
from nomicbot.game.play import Play
from nomicbot.game.procedures.preview import preview_of
from nomicbot.game.ready_made import find_ready_made, offered
from nomicbot.game.record.proposals import OPEN, Proposal, Proposed, all_votes, open_proposals
from nomicbot.game.things import find_case, find_proposal
from nomicbot.reading.phrases import usage


@command("question", "HELP", "This page.")
def show_help(play: Play, mover: Mover, slots: Slots) -> Outcome:
    sorts = ("question", "personal", "correction", "desk") if mover.office else ("question", "personal")
    phrases = {
        sort: [
            (usage(known.pattern.removesuffix(" [BECAUSE <reason:text>]")), known.help)
            for known in COMMANDS.values()
            if known.sort == sort and known.help
        ]
        for sort in sorts
    }
    return answer("help", phrases=phrases)


@command("question", "STATUS", "Players, scores, open proposals and open cases.")
def show_status(play: Play, mover: Mover, slots: Slots) -> Outcome:
    # The answer goes to the player's own address, so it may show that player's secret votes.
    name = mover.player.name if mover.player else ""
    votes = (all_votes(play.state, proposal.number).get(name) for proposal in open_proposals(play.state))
    return answer("status", own_votes=[vote for vote in votes if vote])


@command("question", "SCORES", "The scores alone.")
def show_scores(play: Play, mover: Mover, slots: Slots) -> Outcome:
    return answer("scores")


@command("question", "PROPOSALS", "The open proposals alone.")
def show_proposals(play: Play, mover: Mover, slots: Slots) -> Outcome:
    return answer("proposals")


@command("question", "PROPOSAL <number:number>", "A proposal, how the bot reads it, and its public votes.")
def show_proposal(play: Play, mover: Mover, slots: Slots) -> Outcome:
    proposal = find_proposal(play.state, slots["number"])
    if proposal.status in OPEN:
        proposal = replace(proposal, preview=preview_of(play, proposal).text())
    return answer("proposal_page", proposal=proposal)


@command("question", "CFJ <number:number>", "A case and its judgement.")
def show_case(play: Play, mover: Mover, slots: Slots) -> Outcome:
    return answer("case_page", case=find_case(play.state, slots["number"]))


@command("question", "PREVIEW [:] <text:block>", "What a proposal would do, without proposing it.")
def show_preview(play: Play, mover: Mover, slots: Slots) -> Outcome:
    with play.rehearsal():
        number = play.state.last("proposal") + 1
        players = [mover.player] if mover.player else play.players()
        if not slots["text"].strip():
            raise Refused("There is nothing to preview.", hint="PREVIEW { Repeal rule 25. }")
        play.record(Proposed(number, players[0].name if players else "Someone", None, slots["text"]))
        return answer("preview", preview=preview_of(play, play.state[Proposal].need(number)))


@command("question", "READY-MADE [<name:words>]", "The ready-made rules, or one of them in full.")
def show_ready_made(play: Play, mover: Mover, slots: Slots) -> Outcome:
    shelf = play.setting.shelf()
    if slots.get("name", "rules").lower() != "rules":
        return answer("ready_made_rule", ready=find_ready_made(shelf, slots["name"]))
    return answer("ready_made", shelf=list(offered(play).values()))
