"""The names that players have given up, and how a record or an event reads under the present ones."""

import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from nomicbot.game.core.records.people import Player, PlayerJoined, PlayerLeft
from nomicbot.game.core.records.state import State
from nomicbot.game.core.records.tables import record

T = TypeVar("T")

# A field with one of these names holds a player's name, in whatever record or event.
PLAYER_FIELDS = frozenset(
    (
        "player",
        "holder",
        "author",
        "voter",
        "endorsed",
        "plaintiff",
        "defendant",
        "judge",
        "objector",
        "objectors",
        "supporters",
        "barred",
        "winners",
    )
)


@record("former_names", indexed=("folded",))
class FormerName:
    """It still finds its player, and nobody else can take it."""

    name: str
    folded: str
    player: str


def present_names(state: State) -> dict[str, str]:
    """Each name that has been given up, with the one that its player has now."""
    return {was.name: was.player for was in state[FormerName].all()}


def renamed(thing: T, names: Mapping[str, str]) -> T:
    """A record or an event, with each old name among `names` changed to the new."""
    if not names:
        return thing
    value: Any = thing
    changes = {}
    for name in (field.name for field in fields(value)):
        was = getattr(value, name)
        # An attribute's value is JSON, and may be a player.
        if name in ("value", "before") and was and hasattr(thing, "holder"):
            now = _in_json(json.loads(was), names)
            changes[name] = was if now == json.loads(was) else json.dumps(now)
        else:
            own = name == "name" and isinstance(thing, Player | PlayerJoined | PlayerLeft)
            changes[name] = _in_field(was, names, own or name in PLAYER_FIELDS)
    changed: T = replace(value, **changes)
    return changed


def _in_field(value: Any, names: Mapping[str, str], naming: bool) -> Any:
    if type(value) is tuple:
        return tuple(_in_field(item, names, naming) for item in value)
    if is_dataclass(value):
        return renamed(value, names)
    return names.get(value, value) if naming and isinstance(value, str) else value


def _in_json(value: Any, names: Mapping[str, str]) -> Any:
    if isinstance(value, list):
        return [_in_json(item, names) for item in value]
    if isinstance(value, dict) and value.get("thing") == "player":
        return value | {"key": names.get(value["key"], value["key"])}
    return {key: _in_json(item, names) for key, item in value.items()} if isinstance(value, dict) else value
