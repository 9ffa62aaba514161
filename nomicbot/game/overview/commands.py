"""HELP, STATUS and whose turn it is."""

from dataclasses import replace

from nomicbot.game.core import Commands, Mover, Outcome, Play, Slots, answer
from nomicbot.game.ledger.possessions import secrets_of
from nomicbot.game.overview.turns import turn_as_reported
from nomicbot.game.proposals.records import all_votes, open_proposals
from nomicbot.reading.engine.notation import usage
from nomicbot.reading.moves.requests.reader import PASS_OVER

COMMANDS = Commands[Play]()


@COMMANDS.add("show_help", "question", "HELP", "This page.")
def show_help(play: Play, mover: Mover, slots: Slots) -> Outcome:
    sorts = ("question", "personal", "correction", "desk") if mover.office else ("question", "personal")
    phrases = {
        sort: [
            (usage(known.pattern), known.help)
            for known in play.mechanics.commands.values()
            if known.sort == sort and known.help and (not known.needs or known.needs(play))
        ]
        for sort in sorts
    }
    return answer("help", phrases=phrases, writer=mover.player and mover.player.name)


@COMMANDS.add("show_status", "question", "STATUS", "The state of play.")
def show_status(play: Play, mover: Mover, slots: Slots) -> Outcome:
    # The answer goes to the player's own address, so it may show that player's secrets.
    name = mover.player.name if mover.player else ""
    votes = (all_votes(play.state, proposal.number).get(name) for proposal in open_proposals(play.state))
    return answer("status", own_votes=[vote for vote in votes if vote], secrets=secrets_of(play, name))


@COMMANDS.add("show_turn", "question", "WHOSE (TURN|GO)")
def show_turn(play: Play, mover: Mover, slots: Slots) -> Outcome:
    if said := turn_as_reported(play):
        return Outcome(said, "answered")
    return replace(show_status(play, mover, slots), text="The bot keeps no order of turns in this game.")


@COMMANDS.add(PASS_OVER, "question", "")
def pass_over(play: Play, mover: Mover, slots: Slots) -> Outcome:
    text = f'Nothing was done about this, which the bot reads as no order: "{slots["text"]}"'
    return Outcome(text, "answered", data={"passed over": True})
