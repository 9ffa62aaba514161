"""What the families of moves have in common: the rows of their tables, and what a row's reader returns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from nomicbot.reading.grammar.page import Page, vocabulary
from nomicbot.reading.grammar.patterns import Match, Pattern
from nomicbot.reading.moves import Move, Unclear


@dataclass
class Context:
    """What is known so far of the letter being read."""

    page: Page
    subject: str = ""
    moves: list[Move] = field(default_factory=list)
    sentence: int = 0  # Where the present sentence began.
    made_before: int = 0  # How many moves had been made by then.
    voting: bool = False  # A heading such as "My votes:" has been seen.
    first_move: int = -1  # Where the first move began.
    answered: int = -1  # The last passage in which a vote was found.


class Reading(NamedTuple):
    end: int  # Reading goes on from here.
    found: Sequence[Move | Unclear] = ()
    body: range | None = None  # Text that belongs to the move, at or after `end`, and makes no moves.
    loose: range | None = None  # Text that seems to belong to it. What looks like a move there is queried.
    heading: bool = False  # It only announces the votes that follow.
    last_resort: bool = False  # It is to be dropped if the sentence turns out to hold a move.


Reader = Callable[[Context, Match], Reading | None]


class Form(NamedTuple):
    """One way to begin a move. The reader takes over where the pattern ends, and may still decline.

    A `spoken` form follows "I", or "and" in a sentence about oneself. Any other opens a line or sentence.
    """

    pattern: Pattern
    read: Reader
    spoken: bool = True


_NEW_CLAUSE = vocabulary(
    """and but because since as so though although however if unless provided assuming iff when until again
    too also now instead anyway then please here today thanks effective immediately forthwith otherwise only
    conditionally accordingly pls plz thx cheers lol haha"""
)
_COMMENT = vocabulary(
    "for with without on per by due in based under given after at from despite pursuant rather mostly mainly"
)


def breaks_off(page: Page, at: int, comment: bool = False) -> bool:
    """The words so far stand on their own: "I register." but not "I register my dismay".

    With `comment`, a phrase such as "for these reasons" may follow.
    """
    if not page.is_word(at):
        joins = page.words[at] in ("-", "'", "/") and page.glued(at) and page.glued(at + 1)
        return page.breaks[at] > 0 or not (joins and page.is_word(at + 1))
    word = page.words[at]
    return (
        page.ends_sentence(at)
        or word in _NEW_CLAUSE
        or (comment and (word in _COMMENT or word[-3:] == "ing"))
    )


def sentence_end(page: Page, at: int) -> int:
    """The position of the sentence's last mark, or of whatever follows it if it has none."""
    end = at
    while end < page.size and (page.words[end].isalpha() or not page.stops(end)):
        if page.breaks[end] and not page.wraps(end) and (page.breaks[end] > 1 or not _goes_on(page, end)):
            break
        end += 1
    page.spend(end - at)
    return end


def _goes_on(page: Page, at: int) -> bool:
    if page.in_capitals(at) and page.written(at - 1).islower() and page.after_full_line(at):
        return True
    return page.words[at - 1] == "," or (page.written(at).islower() and page.words[at] in _NEW_CLAUSE)


def near_miss(at: int, why: str, hint: str, refer: bool = False, lead: str = "For example: ") -> Reading:
    """The reader of the letter fills in the sender's words, and the sender's number in the hint."""
    return Reading(at, [Unclear("", why, lead + hint, refer)])
