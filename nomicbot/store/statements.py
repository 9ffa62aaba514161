"""Statements that suit any table. Each is built once, because the database caches by identity."""

from functools import cache
from importlib import import_module

from sqlalchemy import ClauseElement, Table, bindparam, select


@cache
def lookup(table: Table, equal: tuple[str, ...], empty: tuple[str, ...] = ()) -> ClauseElement:
    conditions = [table.c[name] == bindparam(name) for name in equal]
    return select(table).where(*conditions, *[table.c[name].is_(None) for name in empty])


@cache
def upsert(table: Table, sqlite: bool) -> ClauseElement:
    insert = (
        import_module(f"sqlalchemy.dialects.{'sqlite' if sqlite else 'postgresql'}").insert(table).inline()
    )
    key = list(table.primary_key)
    rest = {column.name: insert.excluded[column.name] for column in table.c if not column.primary_key}
    statement: ClauseElement = (
        insert.on_conflict_do_update(index_elements=key, set_=rest)
        if rest
        else insert.on_conflict_do_nothing()
    )
    return statement


@cache
def delete(table: Table) -> ClauseElement:
    return table.delete().where(*[column == bindparam(column.name) for column in table.primary_key])
