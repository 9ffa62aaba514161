"""Choosing between a move by hand and whatever else was read at the same place."""

from nomicbot.reading.moves import Leave, MakeEntry, Said, Unclear, Withdraw
from nomicbot.reading.moves.by_hand.books import Books
from nomicbot.reading.moves.by_hand.deeds import DeedReader
from nomicbot.reading.moves.by_hand.dice import read_roll
from nomicbot.reading.moves.by_hand.entries import read_entry
from nomicbot.reading.moves.by_hand.intents import read_intent
from nomicbot.reading.moves.by_hand.objections import read_objection
from nomicbot.reading.moves.forms import Context, MoveReading

_TOPICS = frozenset(("entry", "intent", "intend", "objection", "support"))


class ByHand:
    """Reads entries, intents and rolls with one game's books."""

    def __init__(self, books: Books, officer: bool = False) -> None:
        self.books, self.officer, self._deeds = books, officer, DeedReader(books)

    def read(self, context: Context, at: int, opens: bool, other: MoveReading | None) -> MoveReading | None:
        """What should be read here in place of `other`, if anything."""
        page, rival = context.page, other.found[0] if other and other.found else None
        # "I forfeit 2 coins" is no leaving, and "I withdraw my entry" is not about a proposal.
        mistakable = isinstance(rival, Said | Unclear | Leave | Withdraw | None)
        if not mistakable and _TOPICS.isdisjoint(page.words[at : at + 8]):
            return None
        found = read_entry(context, at, opens, self._deeds)
        phrases = [rival] if isinstance(rival, Said) else rival.guess if isinstance(rival, Unclear) else ()
        if said := next((phrase for phrase in phrases if isinstance(phrase, Said)), None):
            return found if found and self._is_caught_in_a_slot(found, said) else None
        if opens or page.words[at].startswith(("i", "scratch")):
            found = read_intent(context, at, self.books) or found
            return found or read_objection(page, at, self.books, self.officer) or read_roll(context, at)
        # "I pay 2 coins and roll a die."
        goes_on = page.words[at - 1] in ("and", "then") and page.words[context.sentence] == "i"
        paid = context.moves and isinstance(context.moves[-1], MakeEntry)
        return found or (read_roll(context, at) if goes_on and paid else None)

    def read_upshot(self, context: Context, at: int) -> MoveReading | None:
        """An entry after its reason, as in "I made the tea: 2 stars for me"."""
        return read_entry(context, at, False, self._deeds)

    def _is_caught_in_a_slot(self, found: MoveReading, said: Said) -> bool:
        """A clause's "I pay <amount> <unit> to <payee>" does not govern things that no clause knows."""
        entry, filled = found.found[0], {words.lower() for words in said.slots.values()}
        things = [booking.thing for booking in entry.bookings] if isinstance(entry, MakeEntry) else []
        return any(t in filled and self.books.is_named(t) and not self.books.is_declared(t) for t in things)
