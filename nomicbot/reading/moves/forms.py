"""What the families of moves have in common: the rows of their tables, and what a row's reader returns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from nomicbot.reading.engine.page import TokenPage
from nomicbot.reading.engine.patterns import Match, Pattern
from nomicbot.reading.moves import Move, Unclear
from nomicbot.reading.moves.ballot_headings import BallotHeading, QuotedBallot
from nomicbot.reading.moves.examples import Example
from nomicbot.reading.moves.proxies import Proxies


@dataclass
class Context:
    """What is known so far of the letter being read."""

    page: TokenPage
    subject: str = ""
    proxies: Proxies | None = None
    moves: list[Move] = field(default_factory=list)
    sentence: int = 0  # Where the present sentence began.
    made_before: int = 0  # How many moves had been made by then.
    voting: bool = False  # A heading such as "My votes:" has been seen.
    first_move: int = -1  # Where the first move began.
    last_move: int = -1  # Where the latest one ended.
    answered: int = -1  # The last passage in which a vote was found.

    def __post_init__(self) -> None:
        self._ballot = QuotedBallot(self.page)

    def heading_above(self, at: int) -> BallotHeading | None:
        return self._ballot.heading_above(at, self.answered)

    def begin_sentence(self, at: int) -> None:
        self.sentence, self.made_before = at, len(self.moves)


class MoveReading(NamedTuple):
    """What was found at one place in a letter."""

    end: int  # Reading goes on from here.
    found: Sequence[Move | Unclear] = ()
    body: range | None = None  # Text that belongs to the move, at or after `end`, and makes no moves.
    loose: range | None = None  # Text that seems to belong to it. What looks like a move there is queried.
    heading: bool = False  # It only announces the votes that follow.
    last_resort: bool = False  # It is to be dropped if the sentence turns out to hold a move.
    example: Example | None = None  # What to write instead of a near miss.


FormReader = Callable[[Context, Match], MoveReading | None]


class MoveForm(NamedTuple):
    """One way to begin a move. The reader takes over where the pattern ends, and may still decline.

    A `spoken` form follows "I", or "and" in a sentence about oneself. Any other opens a line or sentence.
    """

    pattern: Pattern
    read: FormReader
    spoken: bool = True


def near_miss(at: int, why: str, hint: Example | str, refer: bool = False) -> MoveReading:
    """A query. The sender's own words, and the sender's number in the example, are filled in later."""
    if isinstance(hint, str):
        return MoveReading(at, [Unclear("", why, hint, refer)])
    return MoveReading(at, [Unclear("", why, hint.hint(), refer)], example=hint)
