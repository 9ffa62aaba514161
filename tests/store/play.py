"""Puts entries in a store without playing a game."""

from datetime import UTC, datetime, timedelta
from fractions import Fraction

from nomicbot.game.core.dice import Chance
from nomicbot.game.core.records.game import GameOpened, Posted
from nomicbot.game.core.records.people import PlayerJoined
from nomicbot.game.ledger.records import Awarded
from nomicbot.game.membership.records import AddressAdded
from nomicbot.store import Entry, Mail
from nomicbot.store.tables import METADATA

NOON = datetime(2030, 1, 7, 12, tzinfo=UTC)
ALICE, BOB, CAROL = "alice@example.org", "bob@example.org", "carol@example.org"


def minute(number):
    return NOON + timedelta(minutes=number)


def award(holder="Alice", amount=1):
    return Awarded(holder, holder, "points", Fraction(amount), "a test")


def letter(name, **changes):
    usual = {"recipients": (ALICE,), "subject": name, "raw": name.encode(), "written": NOON}
    return Mail(message_id=f"<{name}@example.org>", **usual | changes)


def append(store, *events, mail=(), **changes):
    """Entry n arrives n minutes after noon."""
    number = store.next_entry
    time = minute(number)
    for event in events:
        store.state.apply(event, time)
    usual = {"via": "imap", "fingerprint": f"print{number}", "sender": ALICE, "raw": b"\0\xff raw"}
    entry = Entry(number=number, arrived=time, processed=time, **usual | changes)
    store.append(entry, store.state.take_facts(), list(mail))
    return entry


def play(store, *events, **details):
    entry = append(store, *events, **details)
    store.commit()
    return entry


def tamper(store, sql):
    with store.database.transaction():
        store.database.run(sql)


def everything(store):
    return {name: sorted(map(repr, store.database.scan(table))) for name, table in METADATA.tables.items()}


def short_game(store):
    """Something in each of the store's own tables, public and private."""
    chance = Chance("a secret")
    store.set_note("secret", "a secret")
    append(store, GameOpened("Test", chance.commitment()), via="opening", raw=None, sender=None)
    welcome = letter("welcome", recipients=(ALICE, BOB, CAROL))
    append(store, PlayerJoined("Alice", NOON), AddressAdded(ALICE, "Alice"), mail=[welcome])
    append(store, chance.draw(1, "die", tuple("123456")), award(amount="7/3"))
    append(store, Posted(4, "Alice", "Hats 🎩", "NUL \0 and a line\u2028break"), sender="\udc80")
    play(store, chance.draw(2, "judge", ("Alice", "Bob")), mail=[letter("kept", send=False)])
    outcome = {"delivered": [ALICE], "refused": {BOB: "550 unknown"}, "deferred": {CAROL: "451 later"}}
    store.outbox.record(1, minute(6), **outcome, retry_at=minute(9))
