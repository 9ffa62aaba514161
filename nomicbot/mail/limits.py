"""How large a message may be. Each limit is well above real use, and is checked before the work it guards."""

MESSAGE_BYTES = 30_000_000
MESSAGE_LINES = 600_000  # Attachments included. The parser keeps each line apart.
HEAD_BYTES = 200_000  # All the headers of one message.
HEADER_CHARACTERS = 32_000
HEADERS = 1_000
PARTS = 200
NESTING = 20
PACKINGS = 3  # Of S/MIME.
TEXT_BYTES = 2_000_000  # The parts that are read. Other attachments count only towards MESSAGE_BYTES.
LINES = 30_000
HTML_TAGS = 40_000
HTML_NESTING = 1_000


class Unreadable(Exception):
    """Why a message is refused, in words for its sender."""


def check(count: int, limit: int, what: str) -> None:
    """Raises Unreadable if the count is past the limit."""
    if count > limit:
        raise Unreadable(f"The message has more than {limit:,} {what}.")
