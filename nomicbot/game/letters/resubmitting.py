"""A withdrawal with a resubmission is made whole or not at all."""

from dataclasses import replace
from itertools import pairwise

from nomicbot.game.core import LetterSoFar, Mover, Outcome, Refused
from nomicbot.game.letters.context import LetterInPlay
from nomicbot.game.letters.perform import make
from nomicbot.reading.moves import Move, Propose, Withdraw
from nomicbot.reading.moves.proposing.resubmissions import IN_ITS_PLACE


def keep_together(letter: LetterInPlay, mover: Mover, move: Move) -> Outcome | None:
    """Refuses either half if the rules would refuse the other, and otherwise lets it go on."""
    for old, new in pairwise(letter.moves) if isinstance(move, Withdraw | Propose) else ():
        if not (isinstance(old, Withdraw) and isinstance(new, Propose)):
            continue
        if move is old:
            _try_both(letter, replace(mover, so_far=LetterSoFar()), old, new)
        elif move is new and _is_left_standing(letter, old):
            raise Refused(
                "The proposal that this was to replace is not withdrawn, so this one is not made.",
                hint="To make it all the same, send it by itself.",
            )
    return None


def _try_both(letter: LetterInPlay, mover: Mover, old: Withdraw, new: Propose) -> None:
    with letter.allowance.for_a_move(letter.play), letter.play.rehearsal():
        make(letter.play, mover, old)
        try:
            make(letter.play, mover, new)
        except Refused as refusal:
            letter.kept_back = old
            text = (
                f"Your proposal is not withdrawn, since the one to take its place is refused. {refusal.text}"
            )
            raise Refused(text, refusal.rule, "To withdraw it all the same, say only that.") from None


def _is_left_standing(letter: LetterInPlay, old: Withdraw) -> bool:
    last = letter.outcomes[-1] if letter.outcomes else None
    if not last or last.source != old.source or last.status != "refused":
        return False
    return letter.kept_back is old or bool(IN_ITS_PLACE.search(letter.new_text()))
