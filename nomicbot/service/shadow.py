"""Going into shadow mode and coming out of it. The setting changes only between two runs of the bot."""

import logging
from datetime import UTC, datetime

from nomicbot.game.queue import ADMINISTRATOR
from nomicbot.game.record.people import Officer
from nomicbot.service.clerk import Clerk
from nomicbot.service.post import SHADOWED
from nomicbot.store import Entry

WITHHELD = "Withheld in shadow mode"
_END_OF_TIME = datetime(9000, 1, 1, tzinfo=UTC)

log = logging.getLogger(__name__)


def begin_run(clerk: Clerk, now: datetime) -> None:
    """Call it before any mail is read or sent, and commit."""
    store = clerk.store
    if clerk.settings.list.shadow:
        _withhold_what_waits(clerk, now)
        store.set_note(SHADOWED, "yes")
        log.info("In shadow mode: only the administrator gets mail.")
    elif store.note(SHADOWED):
        # The list has not seen the opening, so no draw could be checked without this.
        store.set_note(SHADOWED, None)
        entry = Entry(number=store.next_entry, via="clock", arrived=store.state.time, processed=now)
        clerk.enter(entry, lambda play: play.announce("takeover"))
        log.info("Shadow mode is over. The list is told that the bot takes over.")


def _withhold_what_waits(clerk: Clerk, now: datetime) -> None:
    """Mail that was written before the setting was turned on."""
    outbox, administrator = clerk.store.outbox, clerk.store.state[Officer].need(ADMINISTRATOR).address
    for mail in outbox.due(_END_OF_TIME, outbox.backlog().count):
        if others := [address for address in mail.recipients if address != administrator]:
            outbox.record(mail.id, now, refused=dict.fromkeys(others, WITHHELD))
