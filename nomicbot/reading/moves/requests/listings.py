"""Answers to the numbered items of the digest or the queue: "apply 1 and 2, bin the rest"."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from nomicbot.english.numbers import read_ordinal, read_whole
from nomicbot.english.spelling import one_slip_from
from nomicbot.reading.engine.courtesies import NO, YES
from nomicbot.reading.engine.page import TokenPage, vocabulary
from nomicbot.reading.engine.patterns import Pattern
from nomicbot.reading.engine.slots import serials
from nomicbot.reading.lines import Line
from nomicbot.reading.moves.requests.order_sentences import Order, read_order_sentence


class Item(NamedTuple):
    """One thing that waits for an answer."""

    number: int
    commands: Mapping[str, Order]  # By decision.
    author: str = ""
    text: str = ""


@dataclass(frozen=True)
class Listing:
    """What an officer was shown, and what is still open."""

    items: Sequence[Item]  # Those that are open.
    shown: Sequence[int]  # The numbers that the letter quotes, in order. Some may be settled since.
    above: Callable[[Sequence[str]], int | None]  # The item with which some quoted lines end.
    settled: Callable[[int], Item | None] = lambda number: None  # An order for it is refused, with the cause.

    def is_quoted_whole(self) -> bool:
        """A later item is no part of "all", but one that was trimmed from the quote may be."""
        last = max(self.shown, default=0)
        return bool(last) and all(item.number in self.shown or item.number > last for item in self.items)

    def numbers(self) -> Sequence[int]:
        return self.shown if self.is_quoted_whole() else [item.number for item in self.items]


# Words that name the deed are "firm". The others may only be an opinion, if anything follows them.
_DECISIONS = {
    "accept": (
        "apply|applied|accept|accepted|approve|approved|adopt|adopted|enact|allow|uphold|upheld"
        "|let (it|that|this) stand",
        f"{YES}|stands|aye|y|ok|okay|fine|good|great|sure|agreed|do|go ahead [with]|go for|+1",
    ),
    "reject": (
        "decline|declined|reject|rejected|refuse|refused|deny|denied|turn down|veto",
        f"{NO}|nay|n|-1",
    ),
    "bin": (
        "bin|undo|scrap|drop|kill|ditch|toss|discard|delete|cancel|void|throw (out|away)|get rid of",
        "binned",
    ),
    "done": (
        "done [with]|dismiss|dismissed|clear|close|closed|remove|ignore|forget [about]|tick off",
        "sorted|handled|fixed|resolved|dealt with|taken care of|finished|noted|seen",
    ),
    "keep": (
        "leave|keep|hold|skip|defer|postpone|not|(don't|do not) (apply|accept)",
        "can wait|later|pending",
    ),
    "redraw": ("redraw|reassign", "(pick|draw|find|get) (a new|another) judge [for]"),
}
_DECISION = {name: (Pattern(f"({firm})"), Pattern(f"({soft})")) for name, (firm, soft) in _DECISIONS.items()}
_SPELT = {"apply": "accept", "approve": "accept", "decline": "reject", "dismiss": "done"}
_LABELS = vocabulary("suggestion suggestions item items")
_THINGS = "[one|one's|ones|suggestion|suggestions|item|items]"
_GROUP = Pattern(
    f"""((<rest=the rest> [of them]|[all] [the] (<rest=others>|<rest=remainder>)|(everything|all) <rest=else>
        |[all] [the] (<rest=other>|<rest=remaining>) [two|three|four] {_THINGS})
    |([them|these|those|they're|they are|it's] (<all=all>|<both=both>)
        [of] [them|these|those|the] [<n:count>] {_THINGS}
        |<all=everything>|the <all=lot>|<all=them>|<all=these>|<all=those>)
    |[the] (<first=first>|<last=last>) <n:count> {_THINGS}
    |(<it=it>|<it=this>|<it=that>|<it=that's>|<it=it's>) {_THINGS}
    |the <about:word> (one|suggestion)|the one (about|on|with) [the] <about:word>)""",
    {
        "count": lambda page, at: [(at + 1, n)] if (n := read_whole(page.words[at])) else [],
        "word": lambda page, at: [(at + 1, page.words[at])] if page.is_word(at) else [],
    },
)
_AFTER_A_PLACE, _AND = Pattern(_THINGS), Pattern("[,] [and|&]")
_EXCEPT = Pattern("[,] (but|except [for]|apart from|bar|other than)")
_BEFORE_ITEMS = Pattern("[to|on|for|:]")
_BEFORE_A_DECISION = Pattern(
    r"[:|.|\)|-|–|—|=|->|→] [is|are|was|were|look|looks|sound|sounds|can be|has been|have been] [all"
    r"|both] [a|now]"
)
_AFTERWARDS = Pattern(
    """[<negated=negated>] [by me|with me|to me|as (prose|it is|is|they are|written)|as done|pending
    |alone|open|(off|from) the (queue|list)] [too|as well|for now|now|already|yet]"""
)
_FOR_A_WHILE = Pattern("(for|until|till) (later|next (week|time|sitting))")
_AGREEING = Pattern("[yes|yeah|yep|no|nope|ok|sure|sorry] [,] [mark|looks|sounds]")


class Selection(NamedTuple):
    """Some items, as a sentence picks them out."""

    numbers: Sequence[int] = ()
    rest: bool = False  # All that the letter does not name, less `numbers`.
    sure: bool = True
    bare: bool = False  # It is "it", or is left unsaid.


_PERHAPS_ALL = Selection(rest=True, sure=False, bare=True)


class Decision(NamedTuple):
    what: str
    firm: bool
    selection: Selection
    negated: bool = False
    reason: str = ""


def _places(page: TokenPage, at: int, listing: Listing) -> tuple[int, Selection] | None:
    """ "the first and the last", "the 2nd one", "Bob's"."""
    numbers, picked, end = listing.numbers(), list[int](), at
    while True:
        at += page.words[at] == "the"
        width = 1 + (page.words[at].isdecimal() and page.glued(at + 1))
        word = page.flat(at, at + width).lower()
        place = len(numbers) if word == "last" else 1 if word == "top" else read_ordinal(word) or 0
        owned = [i.number for i in listing.items if f"{i.author.lower()}'s" == word and i.number in numbers]
        if not (owned or 0 < place <= len(numbers)):
            return (end, Selection(picked, sure=listing.is_quoted_whole())) if picked else None
        picked += owned or [numbers[place - 1]]
        end = _AFTER_A_PLACE.skip(page, at + width)
        at = _AND.skip(page, end)


def _group(page: TokenPage, at: int, listing: Listing, above: int | None) -> tuple[int, Selection] | None:
    if not (match := _GROUP.match(page, at)):
        return None
    numbers, slots, sure = listing.numbers(), match.slots, listing.is_quoted_whole()
    if "it" in slots:
        return (match.end, selection) if (selection := _unsaid(listing, above)) else None
    if "about" in slots:
        word = slots["about"].removesuffix("s")
        fitting = [item.number for item in listing.items if len(word) > 2 and word in item.text.lower()]
        return (match.end, Selection(fitting, sure=False)) if len(fitting) == 1 else None
    if "first" in slots or "last" in slots:
        return match.end, Selection(
            numbers[: slots["n"]] if "first" in slots else numbers[-slots["n"] :], sure=sure
        )
    count = 2 if "both" in slots else slots.get("n", len(numbers))
    # Under one item, "all good" may speak of that item alone.
    sure = sure and count == len(numbers) and not (above and "rest" not in slots)
    return _less_exceptions(page, match.end, listing, Selection((), True, sure))


def _less_exceptions(
    page: TokenPage, at: int, listing: Listing, selection: Selection
) -> tuple[int, Selection]:
    but = _EXCEPT.match(page, at) if selection.rest and not selection.numbers else None
    others = but and _selection(page, but.end, listing, None)
    if not others or others[1].rest:
        return at, selection
    return others[0], Selection(others[1].numbers, True, selection.sure and others[1].sure)


def _unsaid(listing: Listing, above: int | None) -> Selection | None:
    numbers = [above] if above else listing.numbers()
    sure = bool(above) or listing.is_quoted_whole()
    return Selection(numbers, sure=sure, bare=True) if len(numbers) == 1 else None


def _selection(page: TokenPage, at: int, listing: Listing, above: int | None) -> tuple[int, Selection] | None:
    counted = serials(page, at, _LABELS, spelt=page.words[at] != "i")
    ways = (
        counted and (counted[0], Selection(counted[1])),
        _places(page, at, listing),
        _group(page, at, listing, above),
    )
    return max(filter(None, ways), key=lambda way: way[0], default=None)


def _word(page: TokenPage, at: int) -> tuple[int, str, bool] | None:
    ways = (
        (match.end, name, pattern is patterns[0])
        for name, patterns in _DECISION.items()
        for pattern in patterns
        if (match := pattern.match(page, at))
    )
    slips = ((at + 1, _SPELT[word], False) for word in one_slip_from(page.words[at], _SPELT))
    return max(ways, default=None) or next(slips, None)


def _one_order(
    listing: Listing, above: int | None, page: TokenPage, at: int, earlier: Sequence[Decision]
) -> tuple[int, Decision] | None:
    ways: list[tuple[int, Decision]] = []
    for start in dict.fromkeys((_AGREEING.skip(page, at), at)):
        if word := _word(page, start):
            if chosen := _selection(page, _BEFORE_ITEMS.skip(page, word[0]), listing, above):
                ways.append((chosen[0], Decision(*word[1:], chosen[1])))
            elif (
                not earlier
                and page.words[start] not in ("not", "do")
                and (word[2] or not one_slip_from(page.words[start], _SPELT))
                and (unsaid := _unsaid(listing, above) or _PERHAPS_ALL)
            ):
                ways.append((word[0], Decision(*word[1:], unsaid)))
        if (chosen := _selection(page, start, listing, above)) and (
            word := _word(page, _BEFORE_A_DECISION.skip(page, chosen[0]))
        ):
            ways.append((word[0], Decision(*word[1:], chosen[1])))
    if not ways:
        return None
    end, decision = max(ways, key=lambda way: way[0])
    after = _AFTERWARDS.match(page, end)
    assert after
    if decision.what == "keep":
        after = _FOR_A_WHILE.match(page, after.end) or after
    what = "done" if "prose" in page.words[end : after.end] else decision.what
    end, selection = _less_exceptions(page, after.end, listing, decision.selection)
    if _word(page, _BEFORE_A_DECISION.skip(page, end)):  # "All fine but 2 no" decides that one too.
        end, selection = after.end, decision.selection
    return end, decision._replace(what=what, selection=selection, negated="negated" in after.slots)


def decisions_in(sentence: str, listing: Listing, above: int | None) -> list[Decision] | None:
    """`above` is the item under which the sentence stands."""
    if not (found := read_order_sentence(sentence, partial(_one_order, listing, above))):
        return None
    decisions, reason, marked, led_in = found
    *others, last = (
        d._replace(selection=d.selection._replace(sure=d.selection.sure and not led_in)) for d in decisions
    )
    page = TokenPage([Line(reason)])
    if any((word := _word(page, at)) and word[2] and word[1] != "keep" for at in range(page.size)):
        return None
    # "No, I like it" and "Apply 1, minus the last line" are not to be taken at their first word.
    plain = (
        not reason
        or (last.what != "accept" and (last.firm or not last.selection.bare))
        or (marked and last.firm)
    )
    selection = last.selection._replace(sure=last.selection.sure and plain)
    return [
        *others,
        last._replace(selection=selection, reason=reason if marked or last.what != "accept" else ""),
    ]


def orders_for(decision: Decision, listing: Listing, named: set[int], kept: set[int]) -> list[Order] | None:
    """None if it does not fit an item. The letter decides the `named` one by one, and leaves the `kept`."""
    items, selection = {item.number: item for item in listing.items}, decision.selection
    others = [n for n in listing.numbers() if n in items and n not in named and n not in selection.numbers]
    orders = []
    chosen = others if selection.rest else [number for number in selection.numbers if number not in kept]
    for number in () if decision.what == "keep" else chosen:
        item = items.get(number) or (listing.settled(number) if decision.firm else None)
        if not item or not (order := item.commands.get(decision.what)):
            return None
        command = order.command + " NEGATED" * decision.negated
        orders.append(Order(command, order.sure and selection.sure, decision.reason))
    return orders
