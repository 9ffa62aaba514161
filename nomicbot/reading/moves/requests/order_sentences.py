"""What a sentence of orders is made of: a polite opening, orders joined by "and", and a reason."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import NamedTuple, TypeVar

from nomicbot.reading.engine.courtesies import after_thanks
from nomicbot.reading.engine.page import TokenPage, vocabulary
from nomicbot.reading.engine.patterns import Pattern
from nomicbot.reading.moves.requests.sentences import point_of

T = TypeVar("T")


class Order(NamedTuple):
    """An order as the manual would have it written."""

    command: str
    sure: bool = True
    reason: str = ""


_POLITE = Pattern(
    """[please|pls|kindly] [,] [(<asks=can>|<asks=could>|<asks=would>|<asks=will>) (you|we)
    |(I'd|I would) like [you] to|I (want|wish) [you] to|let's|let us|I'll|I will|I|we|go ahead and]
    [please|kindly] [just|also|now|then]"""
)
_JOINT = Pattern("[,|;|/|-] [and|but|&] [then]")
_REASON = Pattern(r"([,] (<why=because>|<why=since>|<why=as>)|<why=for>|,|:|-|--|–|—|\()")
# With one of these, what follows an order may change it.
_NO_REASON = vocabulary(
    """if unless until when once after before but maybe perhaps probably actually wait tomorrow later next or
    except instead each every per kidding negated with soon long ? { }"""
)
_MOST = 60


def _reason(page: TokenPage, at: int, asks: bool) -> tuple[str, bool] | None:
    """The rest of the sentence, if it only comments, and whether it is marked as a reason."""
    last = page.size
    while last > at and page.words[last - 1] in (".", "!", ")", "?" if asks else "."):
        last -= 1
    if after_thanks(page, at) >= last or page.words[at:last] in (["thank", "you"], [",", "thank", "you"]):
        return "", True
    opening = _REASON.match(page, at)
    if not opening or not _NO_REASON.isdisjoint(page.words[opening.end : last]):
        return None
    why = opening.slots.get("why")
    counts = why != "because" and any(word.isdecimal() for word in page.words[opening.end : last])
    return None if counts else (page.flat(at if why == "for" else opening.end, last), bool(why))


def read_order_sentence(
    sentence: str, read: Callable[[TokenPage, int, Sequence[T]], tuple[int, T] | None]
) -> tuple[list[T], str, bool, bool] | None:
    """What `read` finds in each part; any reason, and whether it is marked so; whether talk came first."""
    page, point = point_of(sentence)
    talk = takewhile(
        lambda at: page.words[at] not in _NO_REASON and not page.words[at].isdecimal(), range(page.size)
    )
    for first in (point, *(at + 1 for at in talk if at > point and page.words[at] in (",", "so", "-"))):
        found: list[T] = []
        at, asks = first, False
        while len(found) < _MOST:
            start = _JOINT.skip(page, at) if found else at
            polite = _POLITE.match(page, start)
            assert polite
            if not (order := read(page, polite.end, found) or read(page, start, found)):
                break
            at, asks = order[0], asks or "asks" in polite.slots
            found.append(order[1])
        if found:
            reason = _reason(page, at, asks)
            return (found, *reason, first > point) if reason else None
    return None
