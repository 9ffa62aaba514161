"""A letter's text as the readers get it: lines that say who wrote them."""

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple


class Mark(Enum):
    """Whose words a line holds."""

    NEW = "new"  # The sender wrote it in this message.
    QUOTED = "quoted"  # From an earlier message; the quote marks are taken off.
    UNCERTAIN = "uncertain"  # May be either. A move here is named in the receipt and never made.


class Line(NamedTuple):
    """One line of a letter, with who wrote it."""

    text: str
    mark: Mark = Mark.NEW


def new_text(lines: Iterable[Line]) -> str:
    """What the sender wrote in this message."""
    return "\n".join(line.text for line in lines if line.mark is Mark.NEW).strip()


def new_lines(text: str) -> list[Line]:
    """Text that is known to be all the sender's own."""
    return [Line(line) for line in text.splitlines()]
