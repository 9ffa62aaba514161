"""Playing a scribe's letter as one sitting, whole or not at all."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple

from nomicbot.clauses import ClauseError
from nomicbot.game.core import Envelope, Outcome, Play, Refused, Undecided, issue_key, refusal_of
from nomicbot.game.core.records.people import Officer
from nomicbot.game.grid.cells import shown_tableau
from nomicbot.game.membership.addresses import mover_of
from nomicbot.game.scribe.deputies import DEPUTY
from nomicbot.game.scribe.digest import SCRIBE, scribes
from nomicbot.game.scribe.minutes import MinuteBook
from nomicbot.game.scribe.orders import in_earnest, is_preview, order_of
from nomicbot.game.scribe.suggestions import takes_suggestions
from nomicbot.reading.moves import Move, Unclear

UNDONE = "A letter is one sitting, so nothing in this one was done. Mend it, and send all of it again."


class Sat(NamedTuple):
    outcomes: list[Outcome]
    held: Sequence[Move] = ()  # The whole sitting, when it waits for the scribe's word.


def _own_office(play: Play, envelope: Envelope) -> str | None:
    holders = (play.state[Officer].get(office) for office in (SCRIBE, DEPUTY))
    return next((held.office for held in holders if held and held.address == envelope.address), None)


def is_sitting(play: Play, envelope: Envelope, letter: Sequence[Move]) -> bool:
    """Whether a letter is the scribe's, and gives orders."""
    if not takes_suggestions(play) or envelope.address not in scribes(play.state):
        return False
    corrects = _own_office(play, envelope) and any(
        play.mechanics.sort_of(move) == "correction" for move in letter
    )
    return bool(corrects) or any(map(order_of, letter))


def sit(
    play: Play,
    envelope: Envelope,
    letter: Sequence[Move],
    unclear: Sequence[Unclear],
    take: Callable[[MinuteBook, Move], list[Outcome]],
) -> Sat:
    """Holds a sitting, or rehearses one that needs confirming. `take` makes each of its moves."""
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
    book, outcomes, start, move = MinuteBook(play, office), [], len(play.notices), letter[0]
    failures = play.rules.failures[:]
    whole: AbstractContextManager[None] = play.rehearsal() if trial else play.atomic()
    try:
        with whole:
            before = shown_tableau(play)
            for move in letter:
                outcomes += take(book, move)
            number, after = book.close(start), shown_tableau(play)
            book.tell_suggesters(but=envelope.address)
    except (Refused, Undecided, ClauseError) as fault:
        play.rules.failures = failures
        refusal = fault if isinstance(fault, Refused) else Refused(str(fault))
        return Sat([refusal_of(refusal, move), Outcome(UNDONE, "answered")])
    said = [outcome.text for outcome in outcomes if outcome.text]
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
