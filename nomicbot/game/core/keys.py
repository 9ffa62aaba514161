"""Keys: secrets mailed to one address, so that a reply which holds one proves who wrote it."""

import re
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cache
from typing import Annotated

from pydantic import Field, TypeAdapter

from nomicbot.game.core.messages import Envelope
from nomicbot.game.core.records.desk import Key, KeyIssued, KeyVoided
from nomicbot.game.core.transaction import Transaction
from nomicbot.reading.moves import Move

KEY = re.compile(r"key-[a-z2-7]{20}")
STANDING = timedelta(days=15)  # Outlasts two weekly digests.
HOLDING = timedelta(days=7)


_Moves = tuple[Annotated[Move, Field(discriminator="kind")], ...]


@dataclass(frozen=True)
class Held:
    """Moves that wait for their sender's word."""

    envelope: Envelope
    moves: _Moves  # They wait for proof, which CONFIRM gives.
    guessed: _Moves = ()  # They wait for YES.
    loose: tuple[tuple[int, int, int], ...] = ()  # What NO takes back: an entry, and a slice of its events.
    written: datetime | None = None  # When the letter came,
    entry: int = 0  # and its number.


@cache
def _adapter() -> TypeAdapter[Held]:
    return TypeAdapter(Held)


def issue_key(play: Transaction, address: str, held: Held | None = None) -> str:
    """A new key for an address. One that holds moves serves only to confirm them.

    It is made from whom, when and what it is for, and from no counter. So a restored game gives the same
    key for the same thing, and never gives it for another.
    """
    for old in play.state[Key].where("address", address):
        if old.expires <= play.time:
            play.record(KeyVoided(old.token))
    held = held and replace(held, envelope=replace(held.envelope, keys=()))
    what = _adapter().dump_json(held, exclude={"entry", "loose"}, exclude_defaults=True) if held else b""
    token = play.chance.token(f"for {address} at {play.now.timestamp()}: {what.decode()}")
    waiting = _adapter().dump_json(held).decode() if held else None
    play.record(KeyIssued(Key(token, address, play.time + (HOLDING if held else STANDING), waiting)))
    return token


def valid_keys(play: Transaction, envelope: Envelope) -> list[Key]:
    """The keys in a letter that were issued to its sender and still serve."""
    found = (play.state[Key].get(token) for token in envelope.keys)
    return [key for key in found if key and key.address == envelope.address and play.now < key.expires]


def waiting_on(play: Transaction, envelope: Envelope) -> tuple[Key, Held] | None:
    """The key that a letter answers, and what it holds. Its subject's key comes before any that it quotes."""
    keys = valid_keys(play, envelope)
    return next(((key, _adapter().validate_json(key.held)) for key in keys if key.held), None)


def awaits_confirmation(play: Transaction, envelope: Envelope) -> bool:
    """Whether a letter holds the key to a post, or to moves, that wait for proof of their sender."""
    _, held = waiting_on(play, envelope) or (None, None)
    return held is not None and bool(held.moves or not (held.guessed or held.loose))


def void_keys(play: Transaction, tokens: tuple[str, ...]) -> None:
    """Ends keys that others may have seen."""
    for token in tokens:
        if play.state[Key].get(token):
            play.record(KeyVoided(token))


def release(play: Transaction, key: Key) -> Held:
    """The moves that a key held. It serves once."""
    assert key.held
    play.record(KeyVoided(key.token))
    return _adapter().validate_json(key.held)
