"""A message as the game needs it: who sent it, by which way, and what they wrote."""

from dataclasses import dataclass
from datetime import datetime

from nomicbot.reading.lines import Line, new_text

LOOP_HEADER = "X-Nomicbot-Loop"


@dataclass(frozen=True)
class Trust:
    """What the decoder may believe."""

    lists: frozenset[str] | None = None  # The game's list addresses. None: take them from the headers.
    server: str | None = None  # Whose Authentication-Results count. "*" is for one that gives no name.
    own: frozenset[str] = frozenset()  # The bot's addresses. One of them in Cc is never the author.


@dataclass(frozen=True, kw_only=True)
class Letter:
    """One message, decoded."""

    fingerprint: str  # The same for a direct copy and the list's copy, and for nothing else.
    author: str | None = None  # In lower case. None when it is missing or in doubt.
    name: str = ""
    subject: str = ""
    message_id: str | None = None
    thread: tuple[str, ...] = ()  # References, then In-Reply-To: the parent comes last.
    recipients: tuple[str, ...] = ()  # To and Cc, in lower case.
    delivered_to: tuple[str, ...] = ()  # Delivered-To and X-Original-To.
    list_id: str | None = None  # Without its angle brackets, in lower case.
    time: datetime | None = None  # The newest Received header, else Date. Only archives rely on it.
    authenticated: bool = False  # The trusted server vouches for the author's domain.
    fails_dmarc: bool = False  # It says that the author's domain did not send this.
    vouched_domains: frozenset[str] = frozenset()  # Every domain for which it gives a pass.
    automatic: bool = False
    bounced: tuple[str, ...] = ()  # Addresses that a bounce says are no good.
    unreached: tuple[str, ...] = ()  # Those that it gives up for another reason. With neither, all of them.
    failure: str = ""  # Why, in the server's words.
    bounced_id: str | None = None  # The Message-ID of the mail that bounced.
    loop: str | None = None  # The value of LOOP_HEADER.
    refused: str | None = None  # Why it cannot be read. Whatever else could be found is still filled in.
    lines: tuple[Line, ...] = ()  # Without list footers. A signature is not new text.
    attachments: tuple[str, ...] = ()  # The names of attached documents, which make no moves.

    @property
    def text(self) -> str:
        """What the sender newly wrote."""
        return new_text(self.lines)
