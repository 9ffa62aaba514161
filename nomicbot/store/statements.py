"""Statements that suit any table. Each is built once, since that costs more than running it."""

from functools import cache
from importlib import import_module
from typing import Any

from sqlalchemy import (
    BindParameter,
    ColumnElement,
    Executable,
    Integer,
    Select,
    Table,
    bindparam,
    func,
    select,
    tuple_,
)

from nomicbot.store.columns import SoughtNumber


def _sought(column: ColumnElement[Any]) -> BindParameter[Any]:
    return bindparam(column.name, type_=SoughtNumber() if isinstance(column.type, Integer) else column.type)


@cache
def lookup(table: Table, equal: tuple[str, ...], empty: tuple[str, ...] = ()) -> Select[Any]:
    conditions = [table.c[name] == _sought(table.c[name]) for name in equal]
    return select(table).where(*conditions, *[table.c[name].is_(None) for name in empty])


@cache
def page(table: Table, size: int, first: bool) -> Select[Any]:
    """The first rows, or those after a key."""
    key = list(table.primary_key)
    rows = select(table).order_by(*key).limit(size)
    return rows if first else rows.where(tuple_(*key) > tuple_(*map(_sought, key)))


@cache
def count(table: Table) -> Executable:
    return select(func.count()).select_from(table)


@cache
def highest(table: Table) -> Executable:
    return select(func.max(*table.primary_key))


@cache
def insert(table: Table) -> Executable:
    return table.insert().inline()


@cache
def upsert(table: Table, sqlite: bool) -> Executable:
    dialect = import_module(f"sqlalchemy.dialects.{'sqlite' if sqlite else 'postgresql'}")
    new = dialect.insert(table).inline()
    rest = {column.name: new.excluded[column.name] for column in table.c if not column.primary_key}
    key = list(table.primary_key)
    statement: Executable = (
        new.on_conflict_do_update(index_elements=key, set_=rest) if rest else new.on_conflict_do_nothing()
    )
    return statement


@cache
def delete(table: Table) -> Executable:
    return table.delete().where(*[column == bindparam(column.name) for column in table.primary_key])
