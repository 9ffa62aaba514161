"""Taking an entry back, and finding what was built on it."""

from collections.abc import Callable, Iterator, Sequence

from nomicbot.english.nouns import counted
from nomicbot.game.core import Play, holder_name, source_of
from nomicbot.game.core.records.attributes import AttributeSet
from nomicbot.game.core.records.game import Remarked
from nomicbot.game.entries.records import BookEntry, open_entries
from nomicbot.game.ledger.lines import ledger_of
from nomicbot.game.ledger.records import Awarded, held, netted


def _holders(entry: BookEntry) -> set[str]:
    return {posting.holder for posting in entry.postings} | {marking.holder for marking in entry.markings}


def _reverse(play: Play, entry: BookEntry) -> None:
    """No clause hears of it: what the clauses did in answer to the entry is part of what is reversed."""
    for (holder, currency), amount in netted(entry.postings).items():
        cause = f"entry {entry.number} undone"
        play.record(Awarded(holder, holder_name(play.state, holder), currency, -amount, cause))
    for marking in reversed(entry.markings):
        whose = holder_name(play.state, marking.holder)
        change = AttributeSet(marking.holder, marking.name, marking.value, marking.before, None)
        if change.voided(play.state):
            words = f"{whose}'s {marking.name} is as it was before."
            play.record(AttributeSet(marking.holder, marking.name, marking.before, marking.value, words))
        else:
            play.record(Remarked(f"{whose}'s {marking.name} has been changed since, and stays as it is."))


def _built_on(play: Play, entry: BookEntry) -> Iterator[str]:
    """Each later payment that could not have been made without what the entry gave."""
    for (holder, currency), gained in netted(entry.postings).items():
        lines = [line for line in ledger_of(play, holder) if line.currency == currency] if gained > 0 else []
        for line in lines:
            kind, number = source_of(line.cause)
            undone = kind == "entry" and play.state[BookEntry].need(number).status == "undone"
            if line.time >= entry.time and line.amount < 0 and line.balance < gained and not undone:
                paid = counted(-line.amount, currency)
                yield f"{holder_name(play.state, holder)} parted with {paid} ({line.cause})"


def undo(play: Play, entry: BookEntry) -> None:
    built = list(_built_on(play, entry))
    _reverse(play, entry)
    for payment in built:
        play.record(Remarked(f"Built on it, and left standing: {payment}."))
    for holder, currency in netted(entry.postings):
        if built and (balance := held(play.state, holder, currency)) < 0:
            play.record(Remarked(f"{holder_name(play.state, holder)} now has {counted(balance, currency)}."))


def resting_on(play: Play, winners: Sequence[str], still_won: Callable[[], bool] | None) -> list[int]:
    """The open entries on which a win rests. Without `still_won`, any that touches a winner counts."""
    entries = open_entries(play.state) if play.state.last("entry") else []
    if not entries:
        return []
    touching = [e for e in entries if _holders(e) & {*winners}]
    with play.rehearsal():
        for entry in reversed(entries):
            _reverse(play, entry)
        # Whoever is left in debt has spent it, perhaps on the win, or perhaps as a gift to a winner.
        owed = {
            key for e in entries for key, n in netted(e.postings).items() if n > 0 > held(play.state, *key)
        }
        spent = any(
            holder == w or held(play.state, w, currency) > 0 for holder, currency in owed for w in winners
        )
        rests = spent or (not still_won() if still_won else bool(touching))
    return [entry.number for entry in (touching if touching and not spent else entries)] if rests else []
