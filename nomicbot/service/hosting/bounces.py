"""Addresses that get no list mail for now. It is the post's business, so it is in notes and not the game."""

from datetime import timedelta

from nomicbot.game.referee import MailingList, Play, close_referrals, player_at, refer
from nomicbot.service.hosting import invitations
from nomicbot.store import Store

MOST_BOUNCES = 3
FORGOTTEN_AFTER = timedelta(days=30)


def _bounces(store: Store, address: str) -> tuple[int, int]:
    """How many there have been, and the time of the last."""
    count, last = (store.note(f"bounces {address}") or "0 0").split()
    return int(count), int(last)


def is_suspended(store: Store, address: str) -> bool:
    return _bounces(store, address)[0] >= MOST_BOUNCES


def suspend(store: Store, address: str) -> None:
    """Until the address writes."""
    store.set_note(f"bounces {address}", f"{MOST_BOUNCES} 0")


def note_bounce(store: Store, play: Play, address: str, why: str) -> None:
    """Counts a bounce against an address, and tells the officers when it matters."""
    if play.state[MailingList].get(address):
        text = f"Mail to the list {address} bounces: {why}"
        refer(play, "bounces", address, text, "DONE, once the bot may post there")
        return
    if invitations.sent_to(store, address):
        invitations.forget(store, address)
        refer(
            play, "bounces", address, f"The invitation to {address} bounced: {why}", "INVITE another address"
        )
        return
    (count, last), now = _bounces(store, address), int(play.published.timestamp())
    if count >= MOST_BOUNCES:
        return
    count = 1 if now - last > FORGOTTEN_AFTER.total_seconds() else count + 1
    store.set_note(f"bounces {address}", f"{count} {now}")
    player = player_at(play.state, address)
    if count == MOST_BOUNCES and player and player.active:
        text = (
            f"Mail to {player.name} at {address} keeps bouncing: {why} It gets no more until it writes again."
        )
        advice = f"ADD ADDRESS new@example.org FOR {player.name}, or REMOVE PLAYER {player.name}"
        refer(play, "bounces", address, text, advice)


def note_sign_of_life(store: Store, play: Play, address: str) -> None:
    """An address that writes gets mail again."""
    if _bounces(store, address)[0]:
        store.set_note(f"bounces {address}", None)
        close_referrals(play, "bounces", address)
