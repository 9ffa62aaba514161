"""Keys: secrets mailed to one address, so that a reply which holds one proves who wrote it."""

import re
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cache
from typing import Annotated

from pydantic import Field, TypeAdapter

from nomicbot.game.messages import Envelope
from nomicbot.game.play import Play
from nomicbot.game.record.desk import Key, KeyIssued, KeyVoided
from nomicbot.reading.moves import Move

KEY = re.compile(r"key-[a-z2-7]{20}")
STANDING = timedelta(days=15)  # Outlasts two weekly digests.
HOLDING = timedelta(days=7)


@dataclass(frozen=True)
class Held:
    """Moves that wait for their sender's word."""

    envelope: Envelope
    moves: tuple[Annotated[Move, Field(discriminator="kind")], ...]


@cache
def _adapter() -> TypeAdapter[Held]:
    return TypeAdapter(Held)


def issue_key(play: Play, address: str, held: Held | None = None) -> str:
    for old in play.state[Key].where("address", address):
        if old.expires <= play.time:
            play.record(KeyVoided(old.token))
    token = play.setting.chance.token(play.state.last("key") + 1)
    if held is None:
        play.record(KeyIssued(Key(token, address, play.time + STANDING)))
    else:
        waiting = _adapter().dump_json(replace(held, envelope=replace(held.envelope, keys=()))).decode()
        play.record(KeyIssued(Key(token, address, play.time + HOLDING, waiting)))
    return token


def valid_keys(play: Play, envelope: Envelope) -> list[Key]:
    found = (play.state[Key].get(token) for token in envelope.keys)
    return [key for key in found if key and key.address == envelope.address and play.now < key.expires]


def void_keys(play: Play, tokens: tuple[str, ...]) -> None:
    for token in tokens:
        if play.state[Key].get(token):
            play.record(KeyVoided(token))


def release(play: Play, key: Key) -> Held:
    """The moves that a key held. It serves once."""
    assert key.held
    play.record(KeyVoided(key.token))
    return _adapter().validate_json(key.held)
