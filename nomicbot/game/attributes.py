"""Attributes that clauses declare, of players or anything else."""

import json
from typing import TYPE_CHECKING

from nomicbot.clauses import ClauseError, Thing, Value, from_json, show, to_json
from nomicbot.english.text import did_you_mean, shorten
from nomicbot.game.law import Provision
from nomicbot.game.record.ledger import Attribute, AttributeSet
from nomicbot.game.things import LONGEST_NAME, holder_key, holder_of

if TYPE_CHECKING:
    from nomicbot.game.play import Play


def declaration(play: "Play", holder: Value, name: str) -> Provision:
    kinds = play.law.attributes.get(name)
    if not kinds:
        raise ClauseError(f'No rule declares an attribute "{name}".{did_you_mean(name, play.law.attributes)}')
    kind = holder.kind if isinstance(holder, Thing) else "name"
    for wanted in (kind, "anything", "any", "thing"):
        if wanted in kinds:
            return kinds[wanted]
    raise ClauseError(f"Only a {' or '.join(kinds)} has a {name}, and {show(holder, play)} is none.")


def read(play: "Play", holder: Value, name: str) -> Value:
    start = declaration(play, holder, name)
    if stored := play.state[Attribute].get(holder_key(play.state, holder), name):
        play.meter.spend(len(stored.value) // 10)
        return from_json(json.loads(stored.value))
    return play.run(start, {"it": holder}).value


def write(play: "Play", holder: Value, name: str, value: Value) -> None:
    # What an officer sets by hand is announced, even if it is mere bookkeeping.
    quietly = declaration(play, holder, name).block.quiet and play.rule is not None
    if len(name) > LONGEST_NAME:
        raise ClauseError(f"An attribute's name may have {LONGEST_NAME} characters at most.")
    key, text = holder_key(play.state, holder), json.dumps(to_json(value))
    play.meter.spend(len(text) // 10)
    stored = play.state[Attribute].get(key, name)
    if stored is None or stored.value != text:
        words = f"The {name} of {show(holder, play)} is now {shorten(show(value, play), 200)}."
        play.record(
            AttributeSet(key, name, text, stored.value if stored else None, None if quietly else words)
        )


def holders(play: "Play", name: str) -> tuple[Value, ...]:
    """Those whose attribute has been set, which saves asking every place on a map."""
    if name not in play.law.attributes:
        raise ClauseError(f'No rule declares an attribute "{name}".{did_you_mean(name, play.law.attributes)}')
    keys = sorted(stored.holder for stored in play.state[Attribute].where("name", name))
    play.meter.spend(5 * len(keys))
    return tuple(holder_of(play.state, key) for key in keys)
