"""Playing a scribe's letter as one sitting, whole or not at all."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import NamedTuple

from nomicbot.clauses import ClauseError
from nomicbot.game import moves
from nomicbot.game.allowance import Allowance
from nomicbot.game.making import check_standing, make, mover_of, sort_of
from nomicbot.game.messages import Envelope, Mover, Outcome, Refused, Undecided
from nomicbot.game.orders import in_earnest, is_preview, order_of
from nomicbot.game.play import Play
from nomicbot.game.procedures import grid
from nomicbot.game.procedures.deputies import DEPUTY
from nomicbot.game.procedures.digest import SCRIBE, scribes
from nomicbot.game.procedures.sitting import Book
from nomicbot.game.procedures.suggestions import takes_suggestions
from nomicbot.game.proof import issue_key
from nomicbot.game.record.people import Officer
from nomicbot.reading.moves import Move, Said, Unclear

UNDONE = "A letter is one sitting, so nothing in this one was done. Mend it, and send all of it again."


class Sat(NamedTuple):
    outcomes: list[Outcome]
    held: Sequence[Move] = ()  # The whole sitting, when it waits for the scribe's word.


def _own_office(play: Play, envelope: Envelope) -> str | None:
    holders = (play.state[Officer].get(office) for office in (SCRIBE, DEPUTY))
    return next((held.office for held in holders if held and held.address == envelope.address), None)


def is_sitting(play: Play, envelope: Envelope, letter: Sequence[Move]) -> bool:
    if not takes_suggestions(play) or envelope.address not in scribes(play.state):
        return False
    corrects = _own_office(play, envelope) and any(sort_of(move) == "correction" for move in letter)
    return bool(corrects) or any(map(order_of, letter))


def sit(
    play: Play, envelope: Envelope, letter: Sequence[Move], unclear: Sequence[Unclear], allowance: Allowance
) -> Sat:
    if unclear:
        doubts = [Outcome(item.why, "unclear", hint=item.hint, source=item.text) for item in unclear]
        return Sat([*doubts, Outcome(UNDONE, "answered")])
    previewing = any(map(is_preview, letter))
    trial = previewing or not envelope.proven
    letter = [earnest for move in letter if (earnest := in_earnest(move))]
    if not letter:
        return Sat([Outcome("There is nothing to preview.", "refused", hint='Put "APPLY 3" under it.')])
    office = _own_office(play, envelope) or mover_of(play, envelope).office
    assert office
    book, outcomes, start, move = Book(play, office), [], len(play.notices), letter[0]
    failures = play.failures[:]
    whole: AbstractContextManager[None] = play.rehearsal() if trial else play.atomic()
    try:
        with whole:
            before = grid.shown_tableau(play)
            for move in letter:
                # The office is the one held when the letter began, though the letter may hand it on.
                mover = replace(mover_of(play, envelope), office=office)
                check_standing(mover, move)
                with allowance.for_a_move(play):
                    outcomes += _take(book, mover, move, letter)
            number, after = book.close(start), grid.shown_tableau(play)
            book.tell_suggesters(but=envelope.address)
    except (Refused, Undecided, ClauseError) as fault:
        play.failures = failures
        refusal = fault if isinstance(fault, Refused) else Refused(str(fault))
        refused = Outcome(refusal.text, "refused", refusal.rule, refusal.hint, move.source)
        return Sat([refused, Outcome(UNDONE, "answered")])
    said = [outcome.text for outcome in outcomes if outcome.text not in ("", "Done.")]
    data = {"entries": book.entries, "said": said, "before": before, "after": after, "number": number}
    if not trial:
        return Sat([Outcome(section="sat", data={**data, "trial": False, "key": None})])
    # The key in the subject serves only to confirm. This one lets the scribe answer with other orders.
    data |= {"trial": True, "key": issue_key(play, envelope.address) if previewing else None}
    if previewing:
        return Sat(
            [Outcome("This is a preview. Nothing has been done.", "answered", section="sat", data=data)],
            letter,
        )
    return Sat(
        [Outcome("This sitting waits for you to confirm it.", "held", section="sat", data=data)], letter
    )


def _take(book: Book, mover: Mover, move: Move, letter: Sequence[Move]) -> list[Outcome]:
    if order := order_of(move):
        assert isinstance(move, Said)
        return [Outcome(order.handler(book, move))]
    return [
        make(book.play, mover, one, book.correction) for one in moves.spread(book.play, mover, move, letter)
    ]
