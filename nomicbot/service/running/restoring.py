"""A game that has come back from a backup plays what it has missed in the order in which it happened.

After an outage nothing has been published, so all mail goes before any deadline. After a restore the lost
bot has published results and dice, on which later mail builds, so each duty is done again at its own time.
"""

import re
from datetime import datetime, timedelta

from nomicbot.english.text import listed
from nomicbot.game.referee import PROMPT, Officer, Play, refer
from nomicbot.mail.decode import decode
from nomicbot.service.clerk import Clerk
from nomicbot.settings import Settings
from nomicbot.store import Store
from nomicbot.store.backup import RESTORED

_REMINDER_LASTS = timedelta(days=1)
_VOIDING = re.compile(r"(?i)void\s+message")
_ADVICE = "Give those commands again, RECORD the missing moves, and REOPEN any vote whose ballot nobody saw"


def is_catching_up(clerk: Clerk) -> bool:
    """Whether the game was restored, and has not yet read the mailbox to its end."""
    return clerk.store.note(RESTORED) is not None


def must_read_first(settings: Settings, store: Store) -> bool:
    """Whether anything played now would take the place of a published message in the mailbox."""
    return bool(settings.imap.host) and store.note(RESTORED) is not None


def is_overdue(clerk: Clerk, now: datetime) -> bool:
    """Whether a duty is so late that a restored game, which does each at its time, would differ."""
    due = clerk.next_due()
    return bool(clerk.settings.imap.host and due and now - due > PROMPT)


def catch_up(clerk: Clerk, until: datetime, now: datetime) -> None:
    """Does each duty at its own time. Reminders of what is over by `now` are kept, and not sent."""
    clerk.post.stale_before = now - _REMINDER_LASTS
    clerk.tick(until, punctual=True)


def finish_catching_up(clerk: Clerk, now: datetime) -> None:
    """Call it once the mailbox has been read past `now`. It tells the list what the bot cannot vouch for."""
    store = clerk.store
    catch_up(clerk, now, now)
    last, facts = map(int, (store.note(RESTORED) or "").split())
    saved = store.entry(last)
    assert saved
    officers, letters, voiding = {each.address for each in store.state[Officer].all()}, 0, []
    for entry in store.entries(after=last):
        letters += entry.via == "imap"
        if entry.raw and entry.sender in officers and _VOIDING.search(decode(entry.raw).text):
            voiding.append(entry.number)
    store.set_note(RESTORED, None)

    def tell(play: Play) -> None:
        play.announce("restored", saved=saved.processed, entry=last, facts=facts, letters=letters)
        text = (
            f"The game was restored from a backup that ends on {saved.processed:%Y-%m-%d at %H:%M} UTC. "
            "Whatever came after that from the shell, the move box or the listener is lost."
        )
        if voiding:
            text += f" Later numbers may have moved, so check the VOID MESSAGE in message {listed(voiding)}."
        refer(play, "restore", last, text, _ADVICE)

    clerk.note(now, tell)
