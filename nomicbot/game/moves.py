"""Reading a letter with the game's own phrases, and handing each move to its procedure."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from nomicbot.game import questions
from nomicbot.game.commands.registry import COMMANDS
from nomicbot.game.commands.scribing import withdraw_suggestion
from nomicbot.game.inline import as_orders
from nomicbot.game.messages import Mover, Outcome, Refused
from nomicbot.game.orders import order_phrases
from nomicbot.game.play import Play
from nomicbot.game.procedures import invented, judgement, membership, proposals, suggestions, voting
from nomicbot.game.sifting import Sifted
from nomicbot.game.things import player_thing
from nomicbot.reading.grammar.page import Page
from nomicbot.reading.lines import Line
from nomicbot.reading.moves import Attempt, Leave, Move, RetractVote, Said, Vote
from nomicbot.reading.phrases import Phrase, Phrasebook, usage
from nomicbot.reading.reader import read_moves

CONFIRM = Phrase("confirm", "[YES] [,] [I] (CONFIRM|CONFIRMED) [IT] [,] [(THANKS|THANK YOU)]")
_CONFIRMING = usage(CONFIRM.pattern)
PROCEDURES: dict[str, Callable[[Play, Mover, Any], Outcome]] = {
    "join": membership.join,
    "leave": membership.leave,
    "propose": proposals.propose,
    "revise": proposals.revise,
    "withdraw": proposals.withdraw,
    "open_vote": voting.open_vote,
    "vote": voting.vote,
    "retract_vote": voting.retract_vote,
    "cfj": judgement.call,
    "judgement": judgement.judge,
    "suggest": suggestions.suggest,
    "phrase": invented.make_move,
}


class _Phrases(Phrasebook):
    def nearly(self, page: Page, at: int) -> list[str]:
        # A confirmation may begin with "YES", but so does much else.
        return [
            shown for shown in super().nearly(page, at) if page.words[at] != "yes" or shown != _CONFIRMING
        ]


@lru_cache(maxsize=16)
def _phrasebook(own: tuple[Phrase, ...], suggesting: bool) -> Phrasebook:
    # Where nobody can make a suggestion, "I withdraw my suggestion" is debate.
    names = (name for name in COMMANDS if suggesting or name != withdraw_suggestion.__name__)
    commands = (Phrase(name, COMMANDS[name].pattern, COMMANDS[name].sort == "question") for name in names)
    return _Phrases([CONFIRM, *commands, *own])


def read_letter(
    play: Play, lines: Sequence[Line], subject: str = "", officer: bool = False, sender: str | None = None
) -> Attempt:
    """`sender` is the name of the player who wrote it."""
    suggesting = suggestions.takes_suggestions(play)
    orders = order_phrases(officer) if suggesting else ()
    lines = as_orders(lines) if suggesting and officer else lines
    plain = read_moves(lines, _phrasebook(orders, suggesting), subject)
    if not play.law.phrases:
        return plain
    attempt = read_moves(
        lines, Sifted(play, _phrasebook(orders + play.law.phrases, suggesting), sender), subject
    )
    # A clause's phrase must not swallow an officer's command, or a player's leaving.
    protected = [
        move
        for move in plain.moves
        if isinstance(move, Leave) or (officer and isinstance(move, Said) and move.capitals)
    ]
    return attempt if all(move in attempt.moves for move in protected) else plain


def spread(play: Play, mover: Mover, move: Move, letter: Sequence[Move]) -> Sequence[Move]:
    """A vote on "all" as single votes. One that the letter casts by number goes before it."""
    if not isinstance(move, Vote | RetractVote) or move.scope != "all":
        return [move]
    named = {other.proposal for other in letter if isinstance(other, Vote) and other.proposal}
    return voting.spread(play, mover, move, named if isinstance(move, Vote) else set())


def perform(play: Play, mover: Mover, move: Move) -> Outcome:
    """Makes a move that is no command. Call it inside `Play.atomic`."""
    if isinstance(move, Leave):
        with play.given(repairing=True):
            outcome = membership.leave(play, mover, move)
            play.react()
        return outcome
    if play.game.status != "playing" and not play.recording:
        raise Refused(f"The game is {play.game.status}.")
    if move.kind not in PROCEDURES:
        raise Refused("No rule in force provides for that move.", hint="HELP lists the moves.")
    player = player_thing(mover.player.name) if mover.player else None
    names = {"player": player, "kind": move.kind.replace("_", " "), "place": suggestions.place_of(mover)}
    play.guard(questions.MOVE_MADE, names)
    outcome = PROCEDURES[move.kind](play, mover, move)
    play.signal(questions.MOVE_MADE, names)
    play.react()
    return replace(outcome, caused=(*outcome.caused, *play.untold)) if play.untold else outcome
