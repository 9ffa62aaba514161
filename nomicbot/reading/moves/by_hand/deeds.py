"""One deed of an entry, from its verb on: "give Ann 3 coins", "set my hat to red"."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from nomicbot.english.verbs import verb_forms
from nomicbot.reading.engine import slots
from nomicbot.reading.engine.courtesies import after_thanks
from nomicbot.reading.engine.page import TokenPage, vocabulary
from nomicbot.reading.engine.patterns import Match, Pattern, SlotReader
from nomicbot.reading.moves import Booking
from nomicbot.reading.moves.by_hand.books import Books

# Each sort of deed: its verbs, and what follows one.
_DEEDS = {
    "take": ("take steal collect claim get receive", "<goods:goods> (from|off) <other:player>"),
    "gain": (
        "gain get earn claim take collect receive win score bank harvest find catch pocket add",
        "[myself|up] <goods:goods> [(to|for) (me|myself|my (total|score|balance))]",
    ),
    "give": (
        "give pay send hand transfer pass gift donate tip lend return toss",
        "(<other:player> <goods:goods>|[over|back] <goods:goods> [over|back] to <other:player>)",
    ),
    "award": ("award grant credit", "(<other:player> [with] <goods:goods>|<goods:goods> to <other:player>)"),
    "fine": (
        "fine dock deduct remove penalise penalize",
        "(<other:player> <goods:goods>|<goods:goods> from <other:player>)",
    ),
    "lose": ("lose forfeit drop deduct", "<goods:goods>"),
    "spend": ("spend use pay burn eat discard destroy sacrifice", "[up] <goods:goods> [to the (bank|game)]"),
    "swap": (
        "trade swap exchange convert turn sell redeem cash",
        "[in] <goods:goods> [in] (for|into|to) <bought:goods>",
    ),
    "buy": ("buy purchase", "[myself] <bought:goods> [(for|with|at) <goods:goods>]"),
    "set": ("set change switch", "<other:owner> <trait:thing> to <value:value>"),
    "name": ("name rename christen", "<other:owner> <trait:word> <value:value>"),
}  # fmt: skip
# The name of a thing ends before any of these.
AFTER_A_THING = vocabulary(
    """for because as since from under per by in on at with to into off over back and then so which that
    thanks thank please cheers lol haha today now again too also instead each apiece pursuant according
    courtesy owing due via using after this here if unless when every but or i is are was were"""
)
PRONOUNS = vocabulary("you he she him")  # Whom one means is only ever a guess.
_ONE = vocabulary("a an another my your the")
_MORE = vocabulary("more extra additional further of my our his her their eir")
_ONESELF = vocabulary("me myself my")
_LONGEST_NAME, _SHORTLY = 4, 15


class Goods(NamedTuple):
    amount: str
    thing: str


class Deed(NamedTuple):
    end: int
    bookings: list[Booking]
    past: bool
    unpaid: bool = False  # Something is bought, and no price is given.


def _amount(page: TokenPage, at: int) -> tuple[int, str] | None:
    word = page.words[at]
    if word == "all":
        return at + 1, "all"
    counted = at + (word in _ONE and word not in ("a", "an"))
    return next(slots.number(page, counted), None) or ((at + 1, "1") if word in _ONE else None)


def _value(page: TokenPage, at: int) -> slots.Ways:
    for end, words in slots.words(page, at):
        closes = page.ends_sentence(after_thanks(page, end)) or page.words[end] in (",", "(")
        if closes or page.words[end] in ("and", "under", "per", "because", "as"):
            yield end, words
            return


_PATTERNS = {sort: Pattern(rest) for sort, (_, rest) in _DEEDS.items()}
VERBS: dict[str, list[tuple[str, bool]]] = {}
for _sort, (_verbs, _) in _DEEDS.items():
    for _verb in _verbs.split():
        for _form, _spellings in verb_forms(_verb).items():
            for _word in _spellings:
                VERBS.setdefault(_word, []).append((_sort, _form == "past"))


class DeedReader:
    """Matches patterns whose slots hold the players and the goods of one game's books."""

    def __init__(self, books: Books) -> None:
        self.books = books
        self._readers: dict[str, SlotReader] = {
            "goods": self._goods,
            "player": self.player,
            "owner": self._owner,
            "thing": self._thing,
            "value": _value,
            "word": slots.word,
        }

    def match(self, pattern: Pattern, page: TokenPage, at: int) -> Match | None:
        return pattern.match(page, at, reader_of=self._readers.__getitem__)

    def read(self, page: TokenPage, verb: int, doer: str | None) -> Deed | None:
        """The longest deed whose verb stands here."""
        deeds = [
            Deed(
                match.end,
                _bookings(sort, doer, match.slots),
                past,
                sort == "buy" and "goods" not in match.slots,
            )
            for sort, past in VERBS.get(page.words[verb], ())
            if (match := self.match(_PATTERNS[sort], page, verb + 1))
        ]
        return max(deeds, key=lambda deed: deed.end, default=None)

    def player(self, page: TokenPage, at: int) -> Iterator[tuple[int, str | None]]:
        """A player's name, or None for the sender."""
        if page.words[at] in _ONESELF:
            yield at + 1, None
        if page.words[at] in PRONOUNS and (addressed := self._addressed(page, at)):
            yield at + 1, addressed
        at += page.words[at] == "@"
        for end in range(min(at + _LONGEST_NAME, page.size), at, -1) if page.is_word(at) else ():
            if page.is_word(end - 1) and (name := self.books.player_named(page.flat(at, end))):
                yield end, name

    def _addressed(self, page: TokenPage, you: int) -> str | None:
        """The one player who is named shortly before a pronoun."""
        words = (page.written(at) for at in range(max(you - _SHORTLY, 0), you) if page.capitalised(at))
        named = {*filter(None, map(self.books.player_named, words))}
        return named.pop() if len(named) == 1 else None

    def _owner(self, page: TokenPage, at: int) -> Iterator[tuple[int, str | None]]:
        if page.words[at] == "my":
            yield at + 1, None
        for end in range(at + 1, at + _LONGEST_NAME):
            if page.words[end - 1].endswith("'s") and (
                name := self.books.player_named(page.flat(at, end)[:-2])
            ):
                yield end, name

    def _thing(self, page: TokenPage, at: int) -> slots.Ways:
        end = at
        while end < at + _LONGEST_NAME and page.words[end].isalpha() and page.words[end] not in AFTER_A_THING:
            if end > at and page.capitalised(end) and self.books.player_named(page.written(end)):
                break  # "Have a biscuit Ann".
            end += 1 + (page.words[end + 1] == "-" and page.glued(end + 1) and page.glued(end + 2))
            if page.breaks[end] and not page.wraps(end):
                break
        if end > at:
            yield end, page.flat(at, end).lower()

    def _one_lot(self, page: TokenPage, at: int) -> tuple[int, Goods] | None:
        if not (amount := _amount(page, at)):
            return None
        at = amount[0]
        while page.words[at] in _MORE:
            at += 1
        # "I get the point" and "I take my turn" count nothing.
        vague = page.words[amount[0] - 1] in ("the", "my", "your")
        thing = next(self._thing(page, at), None)
        if not thing or (vague and (thing[1] == "point" or thing[1].endswith("s"))):
            return None
        return thing[0], Goods(amount[1], thing[1])

    def _goods(self, page: TokenPage, at: int) -> Iterator[tuple[int, list[Goods]]]:
        """One or more lots: "2 coins, a hat and 3 points"."""
        lots: list[Goods] = []
        while lot := self._one_lot(page, at):
            at, lots = lot[0], [*lots, lot[1]]
            yield at, lots
            joined = at + (page.words[at] == ",")
            joined += page.words[joined] in ("and", "&", "plus")
            if joined == at:
                return
            at = joined


def booked(how: Any, holder: str | None, lots: list[Goods], to: str | None = None) -> list[Booking]:
    return [Booking(how, holder, lot.thing, lot.amount, to) for lot in lots]


def _bookings(sort: str, doer: str | None, filled: dict[str, Any]) -> list[Booking]:
    lots, other = filled.get("goods", []), filled.get("other")
    match sort:
        case "give" if other != doer:
            return booked("give", doer, lots, other)
        case "give" | "award":
            return booked("gain", other, lots)
        case "take":
            return booked("give", other, lots, doer)
        case "fine":
            return booked("lose", other, lots)
        case "swap" | "buy":
            return booked("spend", doer, lots) + booked("gain", doer, filled["bought"])
        case "set" | "name":
            return [Booking("set", other, filled["trait"], filled["value"])]
    return booked(sort, doer, lots)
