"""The state's tables: where a State fetches its records from, and where its changes go."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import TypeVar

from nomicbot.game.referee import State
from nomicbot.store.database import Database, StoredRow
from nomicbot.store.errors import StoreTrouble
from nomicbot.store.statements import lookup
from nomicbot.store.tables import LAYOUTS

R = TypeVar("R")


class Records:
    kinds: Collection[type] = LAYOUTS

    def __init__(self, database: Database) -> None:
        self._database = database

    def state(self) -> State:
        """The state as last committed."""
        return State(self)

    def fetch(self, kind: type[R], where: Mapping[str, object]) -> list[R]:
        layout = LAYOUTS[kind]
        equal = {name: layout.stored(name, value) for name, value in where.items() if value is not None}
        empty = tuple(name for name in where if name not in equal)
        rows = self._database.rows(lookup(layout.table, tuple(equal), empty), **equal)
        try:
            return list(map(layout.record, rows))
        except (ValueError, ZeroDivisionError) as error:
            raise StoreTrouble(f"A row of the table {layout.table.name} is damaged.") from error

    def write(self, state: State) -> None:
        kept: dict[type, list[StoredRow]] = defaultdict(list)
        dropped: dict[type, list[StoredRow]] = defaultdict(list)
        for kind, key, record in state.changes():
            layout = LAYOUTS[kind]
            if record is None:
                dropped[kind].append(list(map(layout.stored, layout.shape.key, key)))
            else:
                kept[kind].append(layout.row(record))
        for kind, keys in dropped.items():
            self._database.delete(LAYOUTS[kind].table, keys)
        for kind, rows in kept.items():
            self._database.upsert(LAYOUTS[kind].table, rows)
