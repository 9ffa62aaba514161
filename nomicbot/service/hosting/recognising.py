"""What the store knows of a letter that its bytes do not: whose it is, and which of our mail it answers."""

from dataclasses import replace
from functools import lru_cache

from nomicbot.game.referee import Address, Officer, Reader
from nomicbot.mail.addresses import has_other_spellings, mailbox_of
from nomicbot.mail.decode import versions_of
from nomicbot.mail.letter import Letter
from nomicbot.mail.quoting.additions import with_additions
from nomicbot.service.hosting import invitations
from nomicbot.store import Store

_RENAMING = "renames mail"  # The note that says that the server replaces Message-IDs.
_LONGEST_COMPARED = 300_000  # Bytes.
_versions_of = lru_cache(maxsize=8)(versions_of)  # Everyone answers the same ballot.


def note_new_id(store: Store, ours: str, theirs: str) -> None:
    """Remembers the Message-ID that the server put in place of the bot's."""
    store.set_note(_RENAMING, "yes")
    store.set_note(f"renamed {theirs}", ours)


def recognised(letter: Letter, store: Store) -> Letter:
    """The letter under the address that the game knows, in our thread, with what it added to our mail."""
    if letter.author and (author := known_as(store, letter.author)) != letter.author:
        letter = replace(letter, author=author)
    if (letter.thread or letter.bounced_id) and store.note(_RENAMING):
        letter = _in_our_thread(letter, store)
    if letter.thread and len(letter.lines) > 1 and not letter.automatic:
        sent = store.outbox.find(letter.thread[-1])
        if sent and len(sent.raw) < _LONGEST_COMPARED:
            letter = replace(letter, lines=tuple(with_additions(letter.lines, _versions_of(sent.raw))))
    return letter if letter.thread else invitations.threaded(store, letter)


def known_as(store: Store, address: str) -> str:
    """The game's own spelling of an address, if it has just one for that mailbox."""
    state = store.state
    if not has_other_spellings(address) or state[Address].get(address):
        return address
    people: list[Address | Officer | Reader] = [
        *state[Address].all(),
        *state[Officer].all(),
        *state[Reader].all(),
    ]
    known = {each.address for each in people}
    for tagged in True, False:
        mailbox = mailbox_of(address, tagged=tagged)
        if alike := [each for each in known if mailbox_of(each, tagged=tagged) == mailbox]:
            return alike[0] if len(alike) == 1 else address
    return address


def _in_our_thread(letter: Letter, store: Store) -> Letter:
    """Ours follows each replaced id. Mail programs know only the other, and thread by it."""
    thread = list(letter.thread[:-20])
    for theirs in letter.thread[-20:]:
        thread += filter(None, [theirs, store.note(f"renamed {theirs}")])
    bounced = letter.bounced_id and (store.note(f"renamed {letter.bounced_id}") or letter.bounced_id)
    return replace(letter, thread=tuple(reversed(dict.fromkeys(reversed(thread)))), bounced_id=bounced)
