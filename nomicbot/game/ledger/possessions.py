"""All that each player holds and is, as one table."""

import json
from contextlib import suppress
from typing import NamedTuple

from nomicbot.clauses import ClauseError, Value, from_json, show
from nomicbot.english.numbers import in_figures
from nomicbot.game.core import Play, Refused, Undecided, player_thing
from nomicbot.game.core.records.attributes import Attribute, Secret
from nomicbot.game.ledger.awards import currencies
from nomicbot.game.ledger.records import POINTS, KeptByHand, held

NONE = "-"


class Possessions(NamedTuple):
    """A row for each player. Each has a cell for every column."""

    columns: list[str]
    rows: dict[str, list[str]]


def attributes_of(play: Play, player: str, *, quiet: bool = True) -> dict[str, Value]:
    """Those that rules declare, starting values included, and those kept by hand. None is secret."""
    values: dict[str, Value] = {}
    for name, kinds in play.law.attributes.items():
        start = kinds.get("player") or kinds.get("any")
        if start and not start.block.secret and (quiet or not start.block.quiet):
            with suppress(Refused, Undecided, ClauseError), play.rules.aside():
                values[name] = play.attribute(player_thing(player), name)
    for thing in play.state[KeptByHand].all():
        if not thing.counted and (stored := play.state[Attribute].get(player, thing.name)):
            values[thing.name] = from_json(json.loads(stored.value))
    return values


def secrets_of(play: Play, player: str) -> dict[str, str]:
    """For their owner's eyes only."""
    stored = [
        secret for secret in play.state[Secret].where("holder", player) if secret.name in play.law.attributes
    ]
    values = {secret.name: from_json(json.loads(secret.value)) for secret in stored}
    return {name: show(value, play) for name, value in values.items() if value is not None}


def possessions(play: Play, scores: dict[str, str], offices: dict[str, str | None]) -> Possessions:
    """`scores` gives the players in order, each with their points as the rules write them."""
    kept: list[str] = []
    with suppress(Refused, Undecided), play.rules.aside():
        kept = [name for name in currencies(play) if name != POINTS]
    cells: dict[str, dict[str, str]] = {}
    for player, score in scores.items():
        traits = attributes_of(play, player, quiet=False).items()
        cells[player] = {POINTS: score, **{name: in_figures(held(play.state, player, name)) for name in kept}}
        cells[player] |= {name: show(value, play) for name, value in traits if value or type(value) is int}
        if posts := [office for office, holder in offices.items() if holder == player]:
            cells[player]["office"] = ", ".join(posts)
    columns = list(dict.fromkeys([POINTS, *(name for row in cells.values() for name in row)]))
    return Possessions(columns, {name: [row.get(c, NONE) for c in columns] for name, row in cells.items()})
