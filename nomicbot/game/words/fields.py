"""Lends a record's fields to clauses as properties."""

from collections.abc import Callable
from typing import Any

from nomicbot.clauses import Thing, Value
from nomicbot.game.play import Play
from nomicbot.game.questions import WORDS
from nomicbot.game.things import player_thing


def a_player(name: str | None) -> Value:
    return player_thing(name) if name else None


def lend(kind: str, record: type, fields: dict[str, tuple[Callable[[Any], Value], str]]) -> None:
    """`fields` gives each property's name, how to get it from the record, and its line of the reference."""

    def lend_one(name: str, get: Callable[[Any], Value], doc: str) -> None:
        @WORDS.property(kind, name, doc)
        def field(play: Play, thing: Thing) -> Value:
            return get(play.state[record].need(thing.key))

    for name, (get, doc) in fields.items():
        lend_one(name, get, doc)
