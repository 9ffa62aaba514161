"""Addresses that keep bouncing. This is the post's business, so it is kept in notes and not in the game."""

from nomicbot.game.play import Play
from nomicbot.game.queue import close_referrals, refer
from nomicbot.store import Store

MOST_BOUNCES = 3


def _count(store: Store, address: str) -> int:
    return int(store.note(f"bounces {address}") or 0)


def is_bouncing(store: Store, address: str) -> bool:
    return _count(store, address) >= MOST_BOUNCES


def note_bounce(store: Store, play: Play, address: str, why: str) -> None:
    store.set_note(f"bounces {address}", str(_count(store, address) + 1))
    if _count(store, address) == MOST_BOUNCES:
        text = f"Mail to {address} keeps bouncing: {why} It gets no list mail until it writes again."
        refer(play, "bounces", address, text, "ADD ADDRESS new@example.org FOR the player, or REMOVE PLAYER")


def note_sign_of_life(store: Store, play: Play, address: str) -> None:
    if _count(store, address):
        store.set_note(f"bounces {address}", None)
        close_referrals(play, "bounces", address)
