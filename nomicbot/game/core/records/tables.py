"""Tables of records that load on demand, so that no move costs more as the history grows."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Generic, Protocol, TypeVar, dataclass_transform

R = TypeVar("R")
RowKey = tuple[Any, ...]


@dataclass(frozen=True)
class Shape:
    """How a kind of record is kept."""

    name: str
    key: tuple[str, ...]
    indexed: tuple[str, ...]
    public: bool


def is_record(kind: type) -> bool:
    """Whether a class was declared with `record`."""
    return hasattr(kind, "__shape__")


def shape_of(kind: Any) -> Shape:
    """How a kind of record is kept."""
    shape: Shape = kind.__shape__
    return shape


@dataclass_transform(frozen_default=True)
def record(
    name: str, *, key: int = 1, indexed: tuple[str, ...] = (), public: bool = True
) -> Callable[[type[R]], type[R]]:
    """Declares a frozen record whose first `key` fields identify it."""

    def declare(kind: type[R]) -> type[R]:
        made: Any = dataclass(frozen=True)(kind)
        made.__shape__ = Shape(name, tuple(field.name for field in fields(made)[:key]), indexed, public)
        return kind

    return declare


class Source(Protocol):
    """The records as last committed."""

    kinds: Collection[type]

    def fetch(self, kind: type[R], where: Mapping[str, object]) -> Iterable[R]: ...


Undo = list[tuple["Table[Any]", RowKey, Any]]


class Table(Generic[R]):
    """All records of one kind."""

    def __init__(self, kind: type[R], source: Source | None, undo: Undo) -> None:
        self.kind, self.shape = kind, shape_of(kind)
        self.version = 0  # Moves on with every change, so that what is worked out from a table can be kept.
        self.changed: set[RowKey] = set()
        self._source, self._undo = source, undo
        self._rows: dict[RowKey, R | None] = {}
        self._groups: dict[str, dict[object, dict[RowKey, R]]] = {}
        self._complete = source is None

    def key_of(self, row: R) -> RowKey:
        return tuple([getattr(row, name) for name in self.shape.key])

    def get(self, *key: object) -> R | None:
        if key not in self._rows:
            if self._complete or self._is_missing(key):
                return None
            self._load(dict(zip(self.shape.key, key, strict=True)))
        return self._rows.setdefault(key, None)

    def need(self, *key: object) -> R:
        """A record that is known to exist."""
        row = self.get(*key)
        if row is None:
            raise LookupError(f"{self.shape.name} has no {key}")
        return row

    def where(self, field: str, value: object) -> list[R]:
        """The records whose field has the value, in order of key."""
        group = self.group(field, value)
        return [group[key] for key in sorted(group)]

    def group(self, field: str, value: object) -> Mapping[RowKey, R]:
        """The same by key, for looking up one after another with a single query."""
        groups = self._groups.setdefault(field, {})
        if value not in groups:
            keys = self._rows if self._complete else {*self._load({field: value}), *self.changed}
            rows = ((key, self._rows[key]) for key in keys)
            groups[value] = {key: row for key, row in rows if row and getattr(row, field) == value}
        return groups[value]

    def all(self) -> list[R]:
        """Every record, in order of key. Only for tables that stay small, or work that wants it all."""
        if not self._complete:
            self._load({})
            self._complete = True
        return [row for key in sorted(self._rows) if (row := self._rows[key])]

    def put(self, row: R) -> None:
        self._change(self.key_of(row), row)

    def add(self, row: R) -> None:
        """Puts a record whose key has never been used, so the source need not be asked for an older one."""
        self._rows.setdefault(self.key_of(row), None)
        self.put(row)

    def update(self, *key: object, **changes: object) -> R:
        old: Any = self.need(*key)
        row: R = replace(old, **changes)
        self._change(key, row)
        return row

    def drop(self, *key: object) -> None:
        self._change(key, None)

    def restore(self, key: RowKey, row: R | None) -> None:
        old = self._rows.get(key)
        self._rows[key] = row
        self.changed.add(key)
        self.version += 1
        for field, groups in self._groups.items():
            if old and (group := groups.get(getattr(old, field))) is not None:
                del group[key]
            if row and (group := groups.get(getattr(row, field))) is not None:
                group[key] = row

    def committed(self, keep: int) -> None:
        """The source now agrees with this table, which may therefore forget what it holds."""
        self.changed.clear()
        if self._source and len(self._rows) + sum(map(len, self._groups.values())) > keep:
            self._rows, self._groups, self._complete = {}, {}, False

    def _is_missing(self, key: RowKey) -> bool:
        """Whether all records that share the first part of its key are loaded, and it is none of them."""
        return key[0] in self._groups.get(self.shape.key[0], ())

    def _change(self, key: RowKey, row: R | None) -> None:
        self._undo.append((self, key, self.get(*key)))
        self.restore(key, row)

    def _load(self, where: Mapping[str, object]) -> list[RowKey]:
        assert self._source
        found = {self.key_of(row): row for row in self._source.fetch(self.kind, where)}
        for key, row in found.items():
            self._rows.setdefault(key, row)
        return list(found)
