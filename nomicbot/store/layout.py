"""Derives a table from a kind of record."""

import json
from collections.abc import Iterable
from dataclasses import fields
from datetime import datetime
from fractions import Fraction
from functools import cached_property
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import TypeAdapter
from sqlalchemy import Boolean, Column, Double, Index, LargeBinary, MetaData, Table
from sqlalchemy.types import TypeEngine

from nomicbot.game.referee import Shape
from nomicbot.store.columns import TEXT, TIME, WHOLE

PLAIN: dict[object, TypeEngine[Any]] = {
    str: TEXT,
    int: WHOLE,
    bool: Boolean(),
    float: Double(),
    bytes: LargeBinary(),
    datetime: TIME,
}


class AsFraction:
    write = staticmethod(str)
    read = staticmethod(Fraction)


class AsJson:
    def __init__(self, hint: Any) -> None:
        self._hint = hint

    @cached_property
    def _adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self._hint)

    def write(self, value: object) -> str:
        return json.dumps(self._adapter.dump_python(value, mode="json"), ensure_ascii=False)

    def read(self, text: str) -> object:
        return self._adapter.validate_python(json.loads(text))


class RecordLayout:
    """The table of one kind of record, and how a record becomes its row."""

    def __init__(self, kind: type, shape: Shape, metadata: MetaData) -> None:
        self.kind, self.shape = kind, shape
        self.names = [field.name for field in fields(kind)]
        self.as_text: dict[str, AsFraction | AsJson] = {}
        hints = get_type_hints(kind)
        self.table = Table(shape.name, metadata, *[self._column(name, hints[name]) for name in self.names])
        self._forms = [(self.names.index(name), form) for name, form in self.as_text.items()]
        for name in shape.indexed:
            if name != shape.key[0]:  # The primary key serves that one.
                Index(f"{shape.name}_by_{name}", self.table.c[name])

    def stored(self, name: str, value: object) -> object:
        form = self.as_text.get(name)
        return form.write(value) if form and value is not None else value

    def row(self, record: object) -> list[object]:
        row = [getattr(record, name) for name in self.names]
        for place, form in self._forms:
            if row[place] is not None:
                row[place] = form.write(row[place])
        return row

    def record(self, row: Iterable[Any]) -> Any:
        values = list(row)
        for place, form in self._forms:
            if values[place] is not None:
                values[place] = form.read(values[place])
        return self.kind(*values)

    def _column(self, name: str, hint: Any) -> Column[Any]:
        options = set(get_args(hint)) if get_origin(hint) in (Union, UnionType) else {hint}
        kinds = {_plain(option) for option in options - {NoneType}}
        kind = kinds.pop() if len(kinds) == 1 else None
        if kind not in PLAIN:
            self.as_text[name] = AsFraction() if kind is Fraction else AsJson(hint)
        if name in self.shape.key:
            return Column(name, PLAIN.get(kind, TEXT), primary_key=True, autoincrement=False)
        return Column(name, PLAIN.get(kind, TEXT), nullable=NoneType in options)


def _plain(hint: Any) -> Any:
    """A choice among literal strings is kept as a string."""
    if get_origin(hint) is Literal and all(type(choice) is str for choice in get_args(hint)):
        return str
    return hint
