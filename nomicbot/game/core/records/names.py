"""The names that players have given up, and how a record or an event reads under the present ones."""

import json
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import Annotated, Any, TypeVar, get_args, get_type_hints

from nomicbot.game.core.records.state import State
from nomicbot.game.core.records.tables import record

T = TypeVar("T")

# The types of the fields, in a record or an event, that must follow a change of name.
PlayerName = Annotated[str, "player"]
StoredValue = Annotated[str, "value"]  # A clause's value as JSON, which may hold players.


@record("former_names", indexed=("folded",))
class FormerName:
    """It still finds its player, and nobody else can take it."""

    name: str
    folded: str
    player: PlayerName


def present_names(state: State) -> dict[str, str]:
    """Each name that has been given up, with the one that its player has now."""
    return {was.name: was.player for was in state[FormerName].all()}


def _naming_fields(kind: type) -> dict[str, Any]:
    """The fields of a record or an event that may hold a player's name, each with the type that says so."""
    hints = get_type_hints(kind, include_extras=True)
    return {field.name: mark for field in fields(kind) if (mark := _mark_in(hints[field.name]))}


naming_fields: Callable[[Any], dict[str, Any]] = cache(_naming_fields)


def _mark_in(hint: Any) -> Any:
    if hint in (PlayerName, StoredValue) or (is_dataclass(hint) and naming_fields(hint)):
        return hint
    return next(filter(None, map(_mark_in, get_args(hint))), None)


def renamed(thing: T, names: Mapping[str, str]) -> T:
    """A record or an event, with each old name among `names` changed to the new."""
    if not names:
        return thing
    old: Any = thing
    marks = naming_fields(old.__class__).items()
    new: T = replace(old, **{field: _in_field(getattr(old, field), mark, names) for field, mark in marks})
    return new


def _in_field(value: Any, mark: Any, names: Mapping[str, str]) -> Any:
    if isinstance(value, tuple):
        return tuple(_in_field(item, mark, names) for item in value)
    if is_dataclass(value):
        return renamed(value, names)
    if value and mark == StoredValue:
        changed = _in_json(json.loads(value), names)
        return value if changed == json.loads(value) else json.dumps(changed)
    return names.get(value, value)


def _in_json(value: Any, names: Mapping[str, str]) -> Any:
    if isinstance(value, list):
        return [_in_json(item, names) for item in value]
    if isinstance(value, dict) and value.get("thing") == "player":
        return value | {"key": names.get(value["key"], value["key"])}
    return {key: _in_json(item, names) for key, item in value.items()} if isinstance(value, dict) else value
