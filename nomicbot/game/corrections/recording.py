"""Entering a move that the bot missed, or that was sent to an officer in person."""

from nomicbot.game.core import Commands, Envelope, Mover, Play, Refused, Slots, find_player, read_time
from nomicbot.game.core.records.game import Remarked
from nomicbot.game.letters.perform import play_move
from nomicbot.game.letters.read import read_letter
from nomicbot.game.membership.addresses import address_of
from nomicbot.game.proposals.records import Proposal
from nomicbot.game.voting.casting import spread
from nomicbot.reading.lines import new_lines
from nomicbot.reading.moves import Said, Vote

COMMANDS = Commands[Play]()


@COMMANDS.add(
    "record_moves",
    "correction",
    "RECORD [<private=PRIVATELY>] FOR <name:words> [AT <time:time>] [:] <moves:block>",
    "Enter a player's moves at their true time. PRIVATELY keeps votes secret.",
)
def record_moves(play: Play, mover: Mover, slots: Slots) -> str:
    player = find_player(play.state, slots["name"])
    time = read_time(slots["time"]) if "time" in slots else play.now
    if time > play.time:
        raise Refused("That time has not come yet.")
    attempt = read_letter(play, new_lines(slots["moves"]))
    if attempt.unclear or not attempt.moves:
        raise Refused(
            " ".join(["The bot reads no clear move there.", *(item.why for item in attempt.unclear)])
        )
    if any(isinstance(move, Said) and not move.name.startswith("clause:") for move in attempt.moves):
        raise Refused("Only a player's moves can be recorded, and that holds a command.")
    address = address_of(play.state, player.name) or ""
    envelope = Envelope(address=address, place="private" if "private" in slots else "official", proven=True)
    proxy, replies = Mover(envelope, player, recorded=True, so_far=mover.so_far), []
    play.record(Remarked(f"A move is recorded for {player.name}, as made at {time:%Y-%m-%d %H:%M} UTC."))
    with play.as_of(time), play.rules.repairing(False):
        for written in attempt.moves:
            for move in spread(play, proxy, written, attempt.moves):
                replies.append(f"To {player.name}: {play_move(play, proxy, move).text}")
                number = move.proposal if isinstance(move, Vote) else None
                if number and play.state[Proposal].need(number).status != "voting":
                    replies.append(f"The result stands until you RETALLY {number}.")
    return "\n".join(replies)
