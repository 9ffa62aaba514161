"""A game that has come back from a backup plays what it has missed in the order in which it happened.

After an outage nothing has been published, so all mail goes before any deadline. After a restore the lost
bot has published results and dice, on which later mail builds, so each duty is done again at its own time.
"""

from datetime import datetime

from nomicbot.game.referee import Play, refer
from nomicbot.service.clerk import Clerk
from nomicbot.store import Entry
from nomicbot.store.backup import RESTORED

_ADVICE = "Give those commands again, RECORD the missing moves, and REOPEN any vote whose ballot nobody saw"


def is_catching_up(clerk: Clerk) -> bool:
    """Whether the game was restored, and has not yet read the mailbox to its end."""
    return clerk.store.note(RESTORED) is not None


def finish_catching_up(clerk: Clerk, now: datetime) -> None:
    """Call it once the mailbox has been read past `now`. It tells the list what the bot cannot vouch for."""
    store = clerk.store
    clerk.tick(now, punctual=True)
    last, facts = map(int, (store.note(RESTORED) or "").split())
    saved = store.entry(last)
    assert saved
    letters = sum(entry.via == "imap" for entry in store.entries(after=last))
    store.set_note(RESTORED, None)

    def tell(play: Play) -> None:
        play.announce("restored", saved=saved.processed, entry=last, facts=facts, letters=letters)
        text = (
            f"The game was restored from a backup that ends on {saved.processed:%Y-%m-%d at %H:%M} UTC. "
            "Whatever came after that from the shell, the move box or the listener is lost."
        )
        refer(play, "restore", last, text, _ADVICE)

    clerk.enter(Entry(number=store.next_entry, via="clock", arrived=store.state.time, processed=now), tell)
