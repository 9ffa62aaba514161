"""Who may make a move, and which moves wait for proof of their sender."""

from nomicbot.game.core import Mover, Outcome, Play, Refused
from nomicbot.game.invented.moves import is_for_officers, is_private
from nomicbot.game.letters.context import LetterInPlay
from nomicbot.game.letters.perform import make
from nomicbot.game.scribe.orders import order_of
from nomicbot.reading.moves import Move, RetractVote, Said, Suggest, Vote


def authorise(letter: LetterInPlay, mover: Mover, move: Move) -> Outcome | None:
    """Refuses a move, or holds it, or with None lets it go on."""
    play = letter.play
    check_standing(play, mover, move)
    if mover.envelope.proven or not needs_proof(play, mover, move, letter.strict):
        return None
    if not letter.held and not mover.office and not is_private(play, move):
        # Nobody is asked to confirm a move that the rules would then refuse.
        with letter.allowance.for_a_move(play), play.rehearsal():
            make(play, mover, move)
    letter.held.append(move)
    return Outcome("This waits for you to confirm it.", "held", data={"vote": isinstance(move, Vote)})


def check_standing(play: Play, mover: Mover, move: Move) -> None:
    sort = play.mechanics.sort_of(move)
    if sort in ("desk", "correction") and not mover.office:
        raise Refused("Only an officer can give that command.")
    harmless = isinstance(move, Vote | RetractVote | Suggest) or sort == "question"
    if mover.envelope.place == "unposted" and not harmless:
        raise Refused(
            "Your message names the list, but the list has not delivered it to the bot.",
            hint="Post it again, to the list alone.",
        )


def needs_proof(play: Play, mover: Mover, move: Move, strict: bool = False) -> bool:
    if sort := play.mechanics.sort_of(move):
        return sort != "question"
    if order_of(move) or (isinstance(move, Said) and is_for_officers(play, move)):
        return True
    return move.kind != "suggest" and (strict or play.equipment.strict or mover.place == "private")
