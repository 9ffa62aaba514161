"""What is handed to the store, and what comes back from it."""

from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One line of the journal: a message, or a tick of the clock."""

    number: int
    via: str  # "imap", "listener", "archive", "import", "shell", "web", "clock" or "opening".
    arrived: datetime
    processed: datetime
    status: str = "played"  # Or why not: "automatic", "refused", "failed", "held", "ignored".
    fingerprint: str | None = None
    sender: str | None = None
    raw: bytes | None = None


class Priority(IntEnum):
    """When sending is paced, the lowest goes first."""

    OFFICIAL = 0  # Ballots, results and other notices, and receipts for moves.
    POST = 1  # A member's post, relayed.
    COURTESY = 2  # Other receipts, reminders and answers.


@dataclass(frozen=True, kw_only=True)
class Mail:
    """A message that the bot has written, as the outbox keeps it."""

    message_id: str
    recipients: tuple[str, ...]
    subject: str
    raw: bytes
    written: datetime
    priority: Priority = Priority.COURTESY
    reply_to_sender: str | None = None  # Whose letter it answers, so that replies can be capped.
    send: bool = True  # False keeps it without ever sending it.
