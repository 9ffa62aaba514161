"""Mail that comes back, and addresses that get no more. It is the post's business, so it is in notes."""

import json
from collections.abc import Iterable, Sequence
from datetime import timedelta

from nomicbot.english.text import listed, shorten
from nomicbot.game.referee import (
    KEY,
    MailingList,
    Notice,
    Play,
    close_referrals,
    open_referrals,
    player_at,
    refer,
)
from nomicbot.mail.addresses import mailbox_of
from nomicbot.mail.letter import Letter
from nomicbot.service.hosting import invitations
from nomicbot.store import Mail, Priority, Store

MOST_BOUNCES = 3
FORGOTTEN_AFTER = timedelta(days=30)
RETRIES = [
    timedelta(minutes=minutes) for minutes in (1, 15, 120, 480, 480, 480)
]  # They outlast a day's quota.
REJECTED = "Mail was rejected on"  # One report a day, since the report may be rejected in its turn.
_PROBE, _DAY = "probe", 86_400


def _bounces(store: Store, address: str) -> tuple[int, int]:
    """How many there have been, and the time of the last."""
    count, last = (store.note(f"bounces {address}") or "0 0").split()
    return int(count), int(last)


def is_suspended(store: Store, address: str) -> bool:
    return _bounces(store, address)[0] >= MOST_BOUNCES


def suspend(store: Store, address: str) -> None:
    """Until the address writes."""
    store.set_note(f"bounces {address}", f"{MOST_BOUNCES} 0")


def read_bounce(store: Store, play: Play, letter: Letter) -> None:
    """Acts on a bounce of the bot's own mail, for those to whom that mail went."""
    mail = store.outbox.find(letter.bounced_id) if letter.bounced_id else None
    if not mail or not mail.send:
        return

    def recipients(addresses: Iterable[str]) -> list[str]:
        named = {mailbox_of(address, tagged=True) for address in addresses}
        return [address for address in mail.recipients if mailbox_of(address, tagged=True) in named]

    why = letter.failure or shorten(letter.subject)
    for address in recipients(letter.bounced):
        note_bounce(store, play, address, f"{why.rstrip('.')}.", sure=f".{_PROBE}@" in mail.message_id)
    unreached = recipients(letter.unreached) if letter.unreached or letter.bounced else mail.recipients
    if unreached and play.now - mail.written < FORGOTTEN_AFTER:
        _send_again(store, play, mail, unreached, why)


def _send_again(store: Store, play: Play, mail: Mail, addresses: Sequence[str], why: str) -> None:
    """Only so often, since the bounce may be forged, or the refusal may last."""
    waits, now = RETRIES if mail.priority is Priority.OFFICIAL else RETRIES[1:3], play.published
    name = f"returned {mail.message_id}"
    tries: dict[str, int] = json.loads(store.note(name) or "{}")
    again = [address for address in addresses if tries.get(address, 0) < len(waits)]
    if again:
        wait = waits[max(tries.get(address, 0) for address in again)]
        store.outbox.owe_again(mail.message_id, again, why, now, now + wait)
        store.set_note(name, json.dumps(tries | {address: tries.get(address, 0) + 1 for address in again}))
    subject = f"{REJECTED} {now:%Y-%m-%d}"
    if not open_referrals(play, "trouble", subject):
        refer(play, "trouble", subject, undelivered(mail.subject, addresses, why, retried=bool(again)))


def undelivered(subject: str, addresses: Iterable[str], why: str, *, retried: bool) -> str:
    """What the operator is told. Whoever read a key in it could act as its owner."""
    text = f'"{shorten(subject, 80)}" did not reach {listed(addresses)}: {why}'
    again = "It will be tried again, and `nomicbot outbox` shows whether it has gone."
    return KEY.sub("key", f"{text.rstrip('.')}. {again}" if retried else text)


def note_bounce(store: Store, play: Play, address: str, why: str, *, sure: bool = True) -> None:
    """Counts a fault against an address, once a day, and tells the officers when it matters.

    Any member could forge a bounce of list mail. So unless it is `sure`, the last one only sends the address
    a message of its own, and the bounce of that decides.
    """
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
    probed = sure and store.note(f"probed {address}")
    if now // _DAY == last // _DAY and not probed:
        return
    count = 1 if now - last > FORGOTTEN_AFTER.total_seconds() else count + 1
    doubted = count == MOST_BOUNCES and not sure
    store.set_note(f"bounces {address}", f"{count - doubted} {now}")
    store.set_note(f"probed {address}", "yes" if doubted else None)
    if doubted:
        play.notices.append(Notice("bouncing", {}, address, about=_PROBE))
    elif count == MOST_BOUNCES and (player := player_at(play.state, address)) and player.active:
        text = (
            f"Mail to {player.name} at {address} keeps bouncing: {why} It gets no more until it writes again."
        )
        advice = f"ADD ADDRESS new@example.org FOR {player.name}, or REMOVE PLAYER {player.name}"
        refer(play, "bounces", address, text, advice)


def note_sign_of_life(store: Store, play: Play, address: str) -> None:
    """An address that writes gets mail again."""
    if _bounces(store, address)[0]:
        store.set_note(f"bounces {address}", None)
        store.set_note(f"probed {address}", None)
        close_referrals(play, "bounces", address)
