"""Going into shadow mode and coming out of it. The settings change only between two runs of the bot."""

import logging
import re
from collections.abc import Iterable
from datetime import UTC, datetime

from nomicbot.game.referee import ADMINISTRATOR, Officer
from nomicbot.service.clerk import Clerk
from nomicbot.service.hosting.mailroom import SHADOWED
from nomicbot.store import Queued
from nomicbot.store.outbox import Outbox

_END_OF_TIME = datetime(9000, 1, 1, tzinfo=UTC)
_ANNOUNCING = re.compile(r"\.(?:opening|imported)@")

log = logging.getLogger(__name__)


def begin_run(clerk: Clerk, now: datetime) -> None:
    """Call it before any mail is read or sent, and commit."""
    store, outbox = clerk.store, clerk.store.outbox
    if clerk.settings.list.shadow:
        administrator = store.state[Officer].need(ADMINISTRATOR).address
        _withhold(outbox, _waiting(outbox), now, "Withheld in shadow mode", but=administrator)
        store.set_note(SHADOWED, "yes")
        log.info("In shadow mode: only the administrator gets mail.")
    elif store.note(SHADOWED):
        store.set_note(SHADOWED, None)
        _announce(clerk, now)
        log.info("Shadow mode is over. The list is told that the bot takes over.")
    elif clerk.settings.mode == "external" and _opened_for_members(outbox):
        # The game was created before [imap] was filled in, when the bot took itself for the list.
        _announce(clerk, now)
        store.commit()
        stale = [mail for mail in _waiting(outbox) if _ANNOUNCING.search(mail.message_id)]
        _withhold(outbox, stale, now, "Replaced by an announcement to the list")


def _announce(clerk: Clerk, now: datetime) -> None:
    """The list has not seen the opening, so no draw could be checked without this."""
    clerk.note(now, lambda play: play.announce("takeover"))


def _opened_for_members(outbox: Outbox) -> bool:
    return any(mail.id == 1 and b"\nList-Post: " in mail.raw for mail in outbox.due(_END_OF_TIME, 1))


def _waiting(outbox: Outbox) -> list[Queued]:
    return outbox.due(_END_OF_TIME, outbox.backlog().count)


def _withhold(outbox: Outbox, waiting: Iterable[Queued], now: datetime, why: str, but: str = "") -> None:
    for mail in waiting:
        if others := [address for address in mail.recipients if address != but]:
            outbox.record(mail.id, now, refused=dict.fromkeys(others, why))
