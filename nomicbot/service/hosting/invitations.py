"""Who has been invited. An invitation changes nothing in the game, so it is kept in notes."""

import json
from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from nomicbot.mail.addresses import mailbox_of
from nomicbot.mail.letter import Letter
from nomicbot.store import Store

LASTING = timedelta(days=30)
_KEPT = 5  # Someone who was asked again may answer an earlier invitation.


class Invitation(NamedTuple):
    message_id: str
    name: str  # Under which to join, if the officer gave one.
    sent: float


def sent_to(store: Store, address: str) -> list[Invitation]:
    older = store.note(f"invited {address}")  # The first release kept them under the spelling given.
    return [Invitation(*each) for each in json.loads(store.note(_name(address)) or older or "[]")]


def remember(store: Store, address: str, message_id: str, name: str, now: datetime) -> None:
    invitations = [*sent_to(store, address), Invitation(message_id, name, now.timestamp())]
    store.set_note(_name(address), json.dumps(invitations[-_KEPT:]))


def answered(store: Store, letter: Letter, now: datetime) -> Invitation | None:
    """The invitation to the letter's author in whose thread it stands."""
    for invitation in sent_to(store, letter.author) if letter.author and letter.thread else ():
        if invitation.message_id in letter.thread and invitation.sent > (now - LASTING).timestamp():
            return invitation
    return None


def tag_of(message_id: str) -> str:
    """For the subject of the letter that an invitation's button writes, which can stand in no thread."""
    return f"({message_id.lstrip('<').partition('.')[0]})"


def threaded(store: Store, letter: Letter) -> Letter:
    """A letter with an invitation's tag, as a reply to that invitation."""
    for invitation in sent_to(store, letter.author) if letter.author and "(" in letter.subject else ():
        if tag_of(invitation.message_id) in letter.subject:
            return replace(letter, thread=(invitation.message_id,))
    return letter


def forget(store: Store, address: str) -> None:
    store.set_note(f"invited {address}", None)
    store.set_note(_name(address), None)


def _name(address: str) -> str:
    return f"invited {mailbox_of(address)}"
