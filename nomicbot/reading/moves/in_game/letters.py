"""Reads a letter with the phrases of the game to which it was sent."""

from collections.abc import Sequence
from functools import lru_cache

from nomicbot.reading.lines import Line
from nomicbot.reading.moves import Attempt, Leave, Said
from nomicbot.reading.moves.by_hand.reader import ByHand
from nomicbot.reading.moves.in_game.clause_phrases import ClausePhrasebook
from nomicbot.reading.moves.in_game.names import GameNames
from nomicbot.reading.moves.phrasebook import Phrase, Phrasebook
from nomicbot.reading.moves.reader import read_moves

CONFIRM = Phrase("confirm", "[YES] [,] [I] (CONFIRM|CONFIRMED) [IT] [,] [(THANKS|THANK YOU)]", everyday="yes")


@lru_cache(maxsize=16)
def _phrasebook(phrases: tuple[Phrase, ...]) -> Phrasebook:
    return Phrasebook([CONFIRM, *phrases])


def read_in_game(
    lines: Sequence[Line],
    subject: str,
    commands: tuple[Phrase, ...],
    of_clauses: tuple[Phrase, ...],
    names: GameNames,
    *,
    sender: str | None = None,
    officer: bool = False,
    game_names: Sequence[str] = (),
    by_hand: ByHand | None = None,
) -> Attempt:
    """The moves that a letter attempts. `sender` is the name of the player who wrote it."""

    def other_player(words: str) -> str | None:
        name = names.player_named(words) if sender else None
        return name if name != sender else None

    plain = read_moves(lines, _phrasebook(commands), subject, game_names, by_hand, other_player)
    if not of_clauses:
        return plain
    phrasebook = ClausePhrasebook(_phrasebook(commands + of_clauses), of_clauses, names, sender)
    attempt = read_moves(lines, phrasebook, subject, game_names, by_hand, other_player)
    # A clause's phrase must not swallow an officer's command, or a player's leaving.
    protected = [
        move
        for move in plain.moves
        if isinstance(move, Leave) or (officer and isinstance(move, Said) and move.capitals)
    ]
    return attempt if all(move in attempt.moves for move in protected) else plain
