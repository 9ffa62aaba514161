"""Lends a record's fields to clauses as properties."""

from collections.abc import Callable
from typing import Any

from nomicbot.clauses import Thing, Value, Vocabulary
from nomicbot.game.core.play import Play


def lend(
    words: Vocabulary[Play], kind: str, record: type, fields: dict[str, tuple[Callable[[Any], Value], str]]
) -> None:
    """`fields` gives each property's name, how to get it from the record, and its line of the reference."""

    def lend_one(name: str, get: Callable[[Any], Value], doc: str) -> None:
        @words.property(kind, name, doc)
        def field(play: Play, thing: Thing) -> Value:
            return get(play.state[record].need(thing.key))

    for name, (get, doc) in fields.items():
        lend_one(name, get, doc)
