"""Making one move or giving one command: who may, what needs proof, and what is announced."""

from collections.abc import Callable

from nomicbot.game import moves
from nomicbot.game.commands import COMMANDS, Command
from nomicbot.game.commands.personal import take_address
from nomicbot.game.messages import Envelope, Mover, Outcome, Refused
from nomicbot.game.orders import order_of
from nomicbot.game.play import Play
from nomicbot.game.privacy import without_secrets
from nomicbot.game.procedures.invented import is_for_officers
from nomicbot.game.procedures.membership import player_at
from nomicbot.game.procedures.suggestions import WEB
from nomicbot.game.publishing import publish_the_rest
from nomicbot.game.record.people import Officer
from nomicbot.game.record.world import Corrected
from nomicbot.reading.moves import Move, RetractVote, Said, Suggest, Vote

TAKE_ADDRESS = Command("", "", "personal", take_address)


def mover_of(play: Play, envelope: Envelope) -> Mover:
    if envelope.via == WEB:
        return Mover(envelope)
    player = player_at(play.state, envelope.address)
    offices = [officer.office for officer in play.state[Officer].all() if officer.address == envelope.address]
    return Mover(envelope, player if player and player.active else None, next(iter(offices), None))


def command_of(move: Move) -> Command | None:
    if not isinstance(move, Said):
        return None
    return TAKE_ADDRESS if move.name == take_address.__name__ else COMMANDS.get(move.name)


def sort_of(move: Move) -> str | None:
    return command.sort if (command := command_of(move)) else None


def refusal_of(refusal: Refused, move: Move) -> Outcome:
    return Outcome(refusal.text, "refused", refusal.rule, refusal.hint, move.source)


def check_standing(mover: Mover, move: Move) -> None:
    sort = sort_of(move)
    if sort in ("desk", "correction") and not mover.office:
        raise Refused("Only an officer can give that command.")
    harmless = isinstance(move, Vote | RetractVote | Suggest) or sort == "question"
    if mover.envelope.place == "unposted" and not harmless:
        raise Refused(
            "Your message names the list, but the list has not delivered it to the bot.",
            hint="Post it again, to the list alone.",
        )


def needs_proof(play: Play, mover: Mover, move: Move) -> bool:
    if sort := sort_of(move):
        return sort != "question"
    if order_of(move) or (isinstance(move, Said) and is_for_officers(play, move)):
        return True
    return move.kind != "suggest" and (play.setting.strict or mover.place == "private")


def make(play: Play, mover: Mover, move: Move, minute: Callable[[str], None] | None = None) -> Outcome:
    """Call it inside `Play.atomic`. Given `minute`, a correction goes there with its reason, unannounced."""
    command = command_of(move)
    with play.given(afterwards=[]):
        if command is None:
            outcome = moves.perform(play, mover, move)
            publish_the_rest(play, always=mover.place == "private")
            return outcome
        assert isinstance(move, Said)
        with play.given(repairing=command.sort != "question"):
            result = command.handler(play, mover, move.slots)
            play.react()
        caused = tuple(play.untold)
        if command.sort == "correction":
            _announce_correction(play, mover, move, minute)
        publish_the_rest(play, always=True)
    return result if isinstance(result, Outcome) else Outcome(result or "Done.", caused=caused)


def _announce_correction(play: Play, mover: Mover, move: Said, minute: Callable[[str], None] | None) -> None:
    assert mover.office
    reason = without_secrets(" ".join(move.slots.get("reason", "").split()))
    if play.untold:
        play.record(Corrected(mover.office, reason), quiet=True)
        if minute:
            minute(reason)
        else:
            play.announce("correction", office=mover.office, reason=reason)
    for step in play.afterwards:
        step(play)
