"""Reading a move that a clause defines in other words: "I'm paying Bob a coin, thanks"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from nomicbot.english.nouns import singular
from nomicbot.english.text import shorten
from nomicbot.reading.engine.courtesies import after_thanks
from nomicbot.reading.engine.notation import filled_in, slot_types
from nomicbot.reading.engine.page import TokenPage, vocabulary
from nomicbot.reading.engine.patterns import Pattern, SlotReader, after_adverbs
from nomicbot.reading.engine.sentences import sentence_end
from nomicbot.reading.engine.slots import READERS, Ways, has_a_number, number, words
from nomicbot.reading.lines import Mark
from nomicbot.reading.moves import Said, families
from nomicbot.reading.moves.forms import MoveReading
from nomicbot.reading.moves.guesses import guess
from nomicbot.reading.moves.in_game.names import GameNames, Naming, fold
from nomicbot.reading.moves.in_game.variations import MEASURE_OF, Variation, variations
from nomicbot.reading.moves.phrasebook import Phrase, owner


class Sureness(IntEnum):
    """How far some words can be trusted to make a move now."""

    TALK = 0
    DOUBTFUL = 1  # The sender is asked.
    IF_ALONE = 2  # In a conversation, it may be advice or a promise.
    LOOSE = 3
    PLAIN = 4


class _Deed(NamedTuple):
    """The move that a verb makes with one of its objects."""

    said: Said
    words: str  # As its rule would have it written.
    end: int
    sure: Sureness
    tail: Sureness  # What the rest of the sentence does to it.

    def rank(self) -> tuple[int, Sureness]:
        return self.end, min(self.sure, self.tail)


# What may stand before each form of the verb. "I paid" may tell of a move that has been made already.
_SUBJECTS = [
    (Pattern(source), form, sureness)
    for source, form, sureness in (
        ("I", "base", Sureness.PLAIN),
        ("(I'd|I would|I should) (like|love) to", "base", Sureness.LOOSE),
        ("I (want|wish|choose|try|attempt) to", "base", Sureness.IF_ALONE),
        ("I (put|cast|go for) (a|an)", "base", Sureness.IF_ALONE),
        ("(I'll|I will|I shall|let me|(I'm|im|I am) (going to|gonna))", "base", Sureness.IF_ALONE),
        ("(I'm|im|I am)", "ing", Sureness.LOOSE),
        ("(I|I've|I have) [just]", "past", Sureness.DOUBTFUL),
    )
]
_UNSAID = {"base": Sureness.IF_ALONE, "ing": Sureness.IF_ALONE}
_ONE = Pattern("(a|an|another|a single)")
_MORE, _MEASURE = Pattern("(more|extra|of my)"), Pattern(MEASURE_OF)
_WEAPON = Pattern("(my|a|an|the) <thing:word>", READERS)
_AT_ONCE = Pattern("[,] ([right] now|today|too|again|back|as well|then|thank you)")
_THEN = Pattern("[,] then")
_PRICE = Pattern(
    "[,] (for|with|at|in|using|[and] (pay|paying) [with|in]) [my] [<amount:number>] <unit:word>", READERS
)
_CITED = Pattern("rule <rule:number>", READERS)
_BUYING = vocabulary("buy buys buying bought purchase purchases purchasing purchased")
_REASONS = vocabulary("because since as so cos cause")
_REMARKS = vocabulary(", - -- – — ( : for towards in with to")
_CONDITIONS = vocabulary("if unless provided assuming when whenever once")
_DOUBTS = _CONDITIONS | vocabulary(
    """not no never maybe perhaps or but kidding joking joke jk except instead each every per tomorrow later
    next last yesterday earlier already ago after before until soon eventually exchange return via"""
)
_LONGEST_NAME, _MOST_OBJECTS = 6, 12
_LITTLE_ELSE = 12  # Words and marks: a greeting and a name.


def amount(page: TokenPage, at: int) -> Ways:
    """A number of things: "4", "a", "two more"."""
    ways = list(number(page, at))
    if page.words[at : at + 2] == ["a", "dozen"]:
        ways = [(at + 2, "12")]
    elif not ways and (one := _ONE.match(page, at)):
        ways = [(end, "1") for end in dict.fromkeys((one.end, at + 1))]  # The thing may be a Single.
    elif page.words[at : at + 1] in (["the"], ["my"]) and all(
        singular(w) == w for w in page.words[at + 1 : at + 3]
    ):
        ways = [(at + 1, "1")]  # "The hat" is one, but "the hats" could be any number.
    for end, value in ways:
        if "/" in value and page.words[end] == "of":
            continue  # "Half of my coins" is not half a coin.
        for after in dict.fromkeys((_MORE.skip(page, end), end)):  # The thing may be an Extra Vote.
            yield after, value
        # "2 bottles of rum" are 2, but "a bag of coins" is not 1.
        if (measure := _MEASURE.match(page, end)) and not page.words[measure.end].endswith("s"):
            yield measure.end, value


def thing(names: GameNames, kind: str, page: TokenPage, at: int) -> Ways:
    """Words that name exactly one thing in the game."""
    for end, written in words(page, at):
        if end - at > _LONGEST_NAME:
            return
        page.spend(40)
        if kind.endswith("'s"):
            written = owner(written) or written.removesuffix("s")
        if names.naming(kind.removesuffix("'s"), written) is Naming.ONE:
            yield end, written


def stands_alone(page: TokenPage, start: int, end: int) -> bool:
    """The letter answers no other, and says little besides the sentence with these words."""
    fresh = all(line.mark is not Mark.QUOTED for line in page.lines)
    return fresh and page.size - (sentence_end(page, end) - start) <= _LITTLE_ELSE


def rule_cited(page: TokenPage, start: int, end: int) -> int | None:
    """The rule that is named just before a move, or just after it."""
    places = (start - 2, start - 3, *range(end + 1, min(end + 4, sentence_end(page, end))))
    found = (match.slots["rule"] for at in places if at >= 0 and (match := _CITED.match(page, at)))
    return next((int(number) for number in found if number.isdecimal()), None)


def _counts(page: TokenPage, at: int) -> bool:
    return page.words[at] != "i" and any(amount(page, at))


def _past_weapon(page: TokenPage, at: int, phrase: Phrase, variation: Variation) -> int:
    """Where the rule says "fire at", a player may "fire my cannon at"."""
    found = variation.rest.startswith("(at ") and _WEAPON.match(page, at)
    return found.end if found and found.slots["thing"].lower().removesuffix("s") in phrase.lore else at


def _price(page: TokenPage, verb: int, end: int, phrase: Phrase) -> tuple[int, str]:
    """What follows a purchase as its price, which the game checks, and where that ends."""
    found = _PRICE.match(page, end) if page.words[verb] in _BUYING else None
    if not found or found.slots["unit"].lower().removesuffix("s") not in phrase.lore:
        return end, ""
    goes_on = page.is_word(found.end) and page.words[found.end] not in ("and", "then")
    if goes_on and not page.ends_sentence(after_thanks(page, found.end)):
        return end, ""
    return found.end, f"{found.slots.get('amount', '')} {found.slots['unit'].lower()}".strip()


class VariedMoves:
    """Every name in a varied move must be one of the game's, which keeps most talk out."""

    def __init__(self, phrases: Sequence[Phrase], names: GameNames, sender: str | None) -> None:
        self._phrases, self._names, self._sender = phrases, names, fold(sender or "")
        self._patterns: dict[str, Pattern] = {}

    def read(self, page: TokenPage, at: int, carried: bool = False) -> MoveReading | None:
        ways = [
            (deed, verb, form, tense)
            for verb, form, tense in self._verbs(page, at, carried)
            for deed in self._deeds(page, at, verb, form, tense, verb + 1)
        ]
        if not ways:
            return None
        first, verb, form, tense = max(ways, key=lambda way: way[0].rank())
        deeds = [first]
        while (joint := self._next_item(page, deeds[-1].end)) and len(deeds) < _MOST_OBJECTS:
            more = (deed for deed in self._deeds(page, at, verb, form, tense, joint) if deed.end > joint)
            if not (deed := max(more, key=_Deed.rank, default=None)):
                break
            deeds.append(deed)
        end, rule = deeds[-1].end, rule_cited(page, at, deeds[-1].end)
        moves = [replace(deed.said, under=page.all_quoted_above(at), rule=rule) for deed in deeds]
        sure = min(deeds[-1].tail, *(deed.sure for deed in deeds))
        if len(deeds) > 1:
            # After a mere comma the last may correct the one before, and a price may be that of them all.
            listed = "and" in page.words[deeds[-2].end : deeds[-2].end + 2] and not moves[-1].price
            sure = min(sure, Sureness.LOOSE if listed else Sureness.DOUBTFUL)
        unread = self._unread(page, end)
        if (
            unread
            or sure is Sureness.DOUBTFUL
            or (sure is Sureness.IF_ALONE and not stands_alone(page, at, end))
        ):
            asked = guess("", *moves, words=" ".join(deed.words for deed in deeds))
            left_out = f'\nThat leaves out "{unread}", in which the bot finds no move.\n' * bool(unread)
            return MoveReading(end, [replace(asked, why=asked.why + left_out)])
        return MoveReading(end, [replace(move, loose=sure < Sureness.PLAIN) for move in moves])

    def _deeds(
        self, page: TokenPage, at: int, verb: int, form: str, tense: Sureness, start: int
    ) -> Iterator[_Deed]:
        """Each move that the verb makes with the words from `start` on."""
        for phrase in self._phrases:
            for variation in variations(phrase.pattern).get(page.words[verb], ()):
                match = variation.form == form and self._pattern(variation.rest).match(
                    page, _past_weapon(page, start, phrase, variation), self._may_end
                )
                if not match or (match.end > start and page.breaks[start] > 1):
                    continue
                end, price = _price(page, verb, match.end, phrase)
                filled = self._slots(page, phrase, match.slots, range(start, match.end), verb == at)
                if start > verb + 1 and filled < Sureness.PLAIN:
                    continue  # Free words would take any remark for a further object.
                sure = min(tense, filled, Sureness.PLAIN if variation.own_verb else Sureness.DOUBTFUL)
                if sure and (tail := self._tail(page, end, tense)):
                    words = filled_in(phrase.pattern, match.slots) + f" for {price}" * bool(price)
                    yield _Deed(
                        Said(name=phrase.name, slots=match.slots, price=price), f"{words}.", end, sure, tail
                    )

    def _next_item(self, page: TokenPage, at: int) -> int | None:
        """Where a list would go on, unless what follows is a courtesy or a move of its own."""
        if page.words[at] not in (",", "and") or page.breaks[at] > 1:
            return None
        if self._tail(page, at, Sureness.PLAIN) is Sureness.PLAIN:
            return None
        return at + 1 + (page.words[at : at + 2] == [",", "and"])

    def _unread(self, page: TokenPage, end: int) -> str:
        """What seems to be a further object of the verb, though it makes no move."""
        if not (joint := self._next_item(page, end)):
            return ""
        further = page.words[joint - 1] == "and" or _counts(page, joint)
        return shorten(page.flat(joint, sentence_end(page, joint)), 100) if further else ""

    def nearly(self, page: TokenPage, at: int) -> list[str]:
        """The pattern of each move whose verb is here, if the rest of the sentence looks like a try at it."""
        places = [each for each in self._verbs(page, at, carried=False) if each[0] > at]
        places += [(at + 1, "base", Sureness.LOOSE)] * (page.words[at] == "my")  # "My bid is 4."
        patterns = (
            phrase.pattern
            for verb, form, sureness in places
            for phrase in self._phrases
            for variation in variations(phrase.pattern).get(page.words[verb], ())
            if variation.form == form and sureness >= Sureness.IF_ALONE
            if (variation.own_verb and sureness >= Sureness.LOOSE) or stands_alone(page, at, verb)
            if self._is_a_try(page, at, verb, phrase, variation.own_verb)
        )
        return list(dict.fromkeys(patterns))

    def _is_a_try(self, page: TokenPage, at: int, verb: int, phrase: Phrase, own_verb: bool) -> bool:
        """It counts something that the move's rule does, or is all of a letter: "I accept", "My bid is 4"."""
        stop = sentence_end(page, verb + 1)
        ends = [end for p in range(verb + 1, stop) for end, _ in number(page, p)]
        if {"i'll", "will"} & {*page.words[at:verb]} and not _DOUBTS.isdisjoint(page.words[verb:stop]):
            return False  # It is a promise.
        if {page.words[end].removesuffix("s") for end in ends} & phrase.lore:
            return True
        curt = stop == _AT_ONCE.skip(page, verb + 1) or (page.words[at] == "my" and stop in ends)
        # "I shoot Cat" and "I drink it" have one word for an object.
        aimed = not at and page.words[0] == "i" and stop == verb + 2 + (page.words[verb + 1] in ("on", "at"))
        aimed = aimed and (page.words[verb + 1] == "it" or any(thing(self._names, "player", page, stop - 1)))
        # Other goods than the rule's, as in "I sell my pumpkin" where only eggs are sold.
        other = not at and page.words[verb + 1] in ("a", "an", "the", "my") and stop <= verb + 5
        curt = curt or (other and page.words[stop - 1].removesuffix("s") not in phrase.lore)
        return ((own_verb and curt) or aimed) and stands_alone(page, at, verb)

    def _verbs(self, page: TokenPage, at: int, carried: bool) -> Iterator[tuple[int, str, Sureness]]:
        """Where the verb may stand, in which form, and how sure its subject and tense make the move."""
        if carried:
            yield after_adverbs(page, at), "base", Sureness.PLAIN
            return
        for subject, form, sureness in _SUBJECTS:
            if found := subject.match(page, at):
                yield after_adverbs(page, found.end), form, sureness
        # After "Hi Ann," a bare verb tells Ann what to do.
        addressed = not page.breaks[at] and page.words[at - 1] == "," and page.capitalised(at - 2)
        for form, sureness in _UNSAID.items():
            yield at, form, Sureness.DOUBTFUL if addressed else sureness
        if self._sender.startswith(page.words[at]):
            for end in range(at + 1, at + _LONGEST_NAME):
                if fold(page.flat(at, end)) == self._sender:
                    yield after_adverbs(page, end), "s", Sureness.LOOSE

    def _pattern(self, source: str) -> Pattern:
        if source not in self._patterns:
            readers: dict[str, SlotReader] = {**READERS, "amount": amount}
            for kind in slot_types(source).values():
                if self._names.has_kind(kind.removesuffix("'s")):
                    readers[kind] = partial(thing, self._names, kind)
            self._patterns[source] = Pattern(source, readers)
        return self._patterns[source]

    def _slots(
        self, page: TokenPage, phrase: Phrase, slots: dict[str, str], span: range, bare: bool
    ) -> Sureness:
        """Free words fit anything, and "give Bob a hand" counts nothing that a rule speaks of."""
        kinds = {name: kind for name, kind in slot_types(phrase.pattern).items() if name in slots}
        counted = any(page.words[at] in ("a", "an", "another") for at in span)
        units = {slots[name].lower().removesuffix("s") for name, kind in kinds.items() if kind == "word"}
        if (counted or bare) and not units <= phrase.lore:
            return Sureness.TALK
        exact = {*READERS, "flag"} - {"words", "text"}
        if any(kind not in exact and not self._names.has_kind(kind) for kind in kinds.values()):
            return Sureness.TALK if bare else Sureness.DOUBTFUL
        return Sureness.PLAIN

    def _may_end(self, page: TokenPage, at: int) -> bool:
        return self._tail(page, at, Sureness.PLAIN) > Sureness.TALK or bool(_PRICE.match(page, at))

    def _begins_a_move(self, word: str) -> bool:
        if word == "i" or word in families.by_first_word(True):
            return True
        return any(word in variations(phrase.pattern) for phrase in self._phrases)

    def _tail(self, page: TokenPage, at: int, tense: Sureness) -> Sureness:
        """What the rest of the sentence does to a move that ends here."""
        if not ((then := _THEN.match(page, at)) and self._begins_a_move(page.words[then.end])):
            at = after_thanks(page, _AT_ONCE.skip(page, after_thanks(page, at)))
        if page.ends_sentence(at) or page.words[at] == ";":
            return Sureness.TALK if page.words[at] == "?" else Sureness.PLAIN
        rest = range(at, sentence_end(page, at))
        said = [page.words[p] for p in rest]
        first, second, *_ = [*said[page.words[at] == "," :], "", ""]
        if first in _CONDITIONS:  # The mood of the sentence sends a plain one to the officers.
            return Sureness.PLAIN if tense is Sureness.PLAIN and first in ("if", "unless") else Sureness.TALK
        if first in ("and", "then"):
            goes_on = second == "then" or self._begins_a_move(second)
            return Sureness.PLAIN if goes_on and tense is Sureness.PLAIN else Sureness.DOUBTFUL
        if first in ("under", "per") and second == "rule" and len(said) < 5:
            return Sureness.PLAIN
        if first not in _REASONS and said[:1] and said[0] not in _REMARKS:
            return Sureness.TALK
        if first in ("because", "since") and not {"kidding", "joking", "jk"} & {*said}:
            return Sureness.PLAIN
        # A further number may be a price or a second payment.
        counts = has_a_number(page, rest)
        if counts or not _DOUBTS.isdisjoint(said):
            listing = said[0] == "," and _counts(page, at + 1) and _DOUBTS.isdisjoint(said)
            return Sureness.DOUBTFUL if tense >= Sureness.LOOSE or listing else Sureness.TALK
        return Sureness.LOOSE
