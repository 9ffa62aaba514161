"""Rebuilds the state from the journal's facts alone, and compares it with the tables."""

from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from reprlib import repr as short
from typing import Any

from sqlalchemy.exc import StatementError

from nomicbot.errors import Mistake
from nomicbot.game.referee import JournalFact
from nomicbot.store.database import Database, StoredRow
from nomicbot.store.errors import StoreTrouble
from nomicbot.store.formats import lay_out
from nomicbot.store.layout import RecordLayout
from nomicbot.store.location import SCRATCH, locate
from nomicbot.store.progress import Progress, silently
from nomicbot.store.records import Records
from nomicbot.store.statements import lookup
from nomicbot.store.store import Store
from nomicbot.store.tables import ENTRIES, FACTS, LAYOUTS

BATCH = 2000
MOST_DIFFERENCES = 100


def verify(store: Store, progress: Progress | None = None) -> list[str]:
    """The first differences in what is committed, as sentences. Empty when all is well."""
    with closing(Database(locate(SCRATCH, store.folder), write=True)) as rebuilt:
        with rebuilt.transaction():
            lay_out(rebuilt)
        return list(islice(_differences(store.database, rebuilt, progress or silently), MOST_DIFFERENCES))


def _differences(kept: Database, rebuilt: Database, progress: Progress) -> Iterator[str]:
    if damage := kept.damage():
        yield f"The database file is damaged: {damage}."
        return
    if missing := kept.highest(ENTRIES) - kept.count(ENTRIES):
        yield f"The journal lacks {missing} of its {kept.highest(ENTRIES)} entries."
    yield from _fold(kept, rebuilt, progress)
    for layout in progress(LAYOUTS.values(), "Comparing the tables", len(LAYOUTS)):
        try:
            yield from _compare(layout, kept, rebuilt)
        except StoreTrouble as trouble:
            yield f"{layout.table.name}: {trouble}"


def _fold(kept: Database, rebuilt: Database, progress: Progress) -> Iterator[str]:
    records, last = Records(rebuilt), 0
    state = records.state()
    rows = iter(progress(kept.scan(FACTS), "Folding the journal", kept.highest(FACTS)))
    while batch := list(islice(rows, BATCH)):
        for id, entry, *fields in batch:
            if id != last + 1:
                yield f"The journal lacks the facts between {last} and {id}."
            last, fact, before = id, JournalFact(*fields), state.savepoint()
            try:
                state.fold(fact, fact.event())
            except (Mistake, LookupError, ValueError, TypeError, ArithmeticError) as error:
                state.roll_back(before)
                why = str(error).partition("\n")[0]
                yield f"Fact {id} ({fact.kind}, entry {entry}) cannot be applied: {why}"
        state.take_facts()
        with rebuilt.transaction():
            records.write(state)
        state.committed()


def _compare(layout: RecordLayout, kept: Database, rebuilt: Database) -> Iterator[str]:
    """By key and not side by side, because the two databases may sort text differently."""
    matched = 0
    for row in kept.scan(layout.table):
        twin = _twin(layout, row, rebuilt)
        if twin is None:
            yield f"{_named(layout, row)} is in the table, but the journal does not make it."
            continue
        matched += 1
        if row != twin and not _same_record(layout, row, twin):
            for name, value, right in zip(layout.names, row, twin, strict=True):
                if value != right:
                    fault = f"{name} is {_shown(value)}, but the journal says {_shown(right)}"
                    yield f"{_named(layout, row)}: {fault}."
    if matched != rebuilt.count(layout.table):
        for row in rebuilt.scan(layout.table):
            if _twin(layout, row, kept) is None:
                yield f"{_named(layout, row)} follows from the journal, but is not in the table."


def _twin(layout: RecordLayout, row: StoredRow, other: Database) -> StoredRow | None:
    key = dict(zip(layout.shape.key, row, strict=False))
    try:
        return next(iter(other.rows(lookup(layout.table, layout.shape.key), **key)), None)
    except StatementError:  # SQLite lets a person put any type in any column.
        return None


def _same_record(layout: RecordLayout, row: StoredRow, twin: StoredRow) -> bool:
    """JSON that an older release wrote lacks the fields that have since been added."""
    try:
        return bool(layout.record(row) == layout.record(twin))
    except (ValueError, ZeroDivisionError):
        return False


def _named(layout: RecordLayout, row: StoredRow) -> str:
    return f"{layout.table.name} ({', '.join(map(_shown, row[: len(layout.shape.key)]))})"


def _shown(value: Any) -> str:
    return short(value) if isinstance(value, str | bytes) else str(value)
