"""Goes through the sentences of a letter that made no move, for questions and an officer's orders."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby

from nomicbot.english.text import shorten, straighten
from nomicbot.reading.moves import Attempt, Said, Unclear, Vote
from nomicbot.reading.moves.guesses import guess
from nomicbot.reading.moves.requests.listings import Listing, decisions_in, orders_for
from nomicbot.reading.moves.requests.order_sentences import Order
from nomicbot.reading.moves.requests.orders import OrderReader
from nomicbot.reading.moves.requests.questions import GameWords, question_in
from nomicbot.reading.moves.requests.sentences import Sentence, meant_in

PASS_OVER = "pass_over"  # The command that tells an officer of words about which nothing was done.

# A command as the game reads it, or None if this game or this sender has no such command.
CommandReader = Callable[[str], Said | None]

_UNSETTLING = re.compile(
    r"""(?ix)\?|\b(?:if|unless|until|once|would|could|might|maybe|perhaps|suppose|example|wrote|writes|said|says
    |ask(?:ed|s)|wants?|not|never|\w+n't|wait|actually|kidding|ignore|scratch|tomorrow|later|next)\b"""
)
_LETTER = re.compile(r"(?i)(?:(?:option|reading|choose|read it as) )?\(?([a-h]{1,9})\)?(?:,? please)?[.!]?")
_PASSING = re.compile(
    r"""(?ix)(?:(?:please|just|sorry|ok|so|i|i'll|i'm|i'd\ like\ to
    |will|have\ to|gonna|going\ to|can|we|let's)\W+)*
    (?:pass(?:ing)?(?:\ (?:this|for)\ \w+)?\ ?(?:[,.!]|$)|skip\ (?:over\ )?(?:me\b|(?-i:[A-Z]))
    |(?:pass|skip|end|sit|give\ up|forfeit|\w+\ (?:loses|misses|passes)|nothing\ from\ me)\w*(?:\ \S+){1,2}
    \ (?:turn|go|round)\b)"""
)
_LONGEST_ORDER, _LONGEST_REMARK = 400, 600


def attempt_of(sentences: Sequence[Sentence]) -> Attempt:
    """The moves and queries of the sentences, in the order written."""
    moves = tuple(move for sentence in sentences for move in sentence.moves)
    return Attempt(moves, tuple(item for sentence in sentences for item in sentence.unclear))


def answer_questions(
    sentences: Sequence[Sentence], to_the_bot: bool, known: GameWords, read: CommandReader
) -> None:
    """On a list, a question amid other talk is for the players."""
    alone = sum(not sentence.courtesy for sentence in sentences) == 1
    before = ""
    for sentence in filter(Sentence.is_unread, sentences if to_the_bot or alone else ()):
        command = question_in(sentence.text, to_the_bot, alone, known)
        if not command and before and "?" in sentence.text:  # "Bob quotes rule 5. What does it say?"
            command = question_in(f"{before} {sentence.text}", to_the_bot, alone, known)
        if command and (said := read(command)):
            sentence.moves.append(replace(said, source=sentence.text))
        before = "" if command else sentence.text


def passes_a_turn(sentence: Sentence) -> bool:
    """It would have a turn end unplayed, be it the sender's or another's."""
    return sentence.is_unread() and bool(_PASSING.match(straighten(sentence.text)))


def may_be_reread(sentence: Sentence, votes_too: bool) -> bool:
    """ "Award 5 points to Bob for the quiz" fits AWARD, but badly. "Yes to 1" under a digest is no vote."""
    return (
        (sentence.in_a_reason or not sentence.taken)
        and len(sentence.text) <= _LONGEST_ORDER
        and all(
            (isinstance(move, Said) and (move.loose or not move.capitals or move not in sentence.moves))
            or (votes_too and isinstance(move, Vote) and "vote" not in sentence.text.lower())
            for move in meant_in(sentence)
        )
    )


def _put(sentence: Sentence, orders: Sequence[Order], read: CommandReader, sure: bool = True) -> None:
    """Puts orders in the place of whatever else was made of a sentence."""
    moves = [
        replace(
            said, slots=said.slots | ({"reason": order.reason} if order.reason else {}), under=sentence.under
        )
        for order in orders
        if (said := read(order.command))
    ]
    exact = [replace(move, capitals=True) for move in sentence.moves if isinstance(move, Said)]
    if len(moves) < len(orders) or (exact and exact == moves):
        return
    sentence.moves, sentence.unclear = [], []
    if sure and not sentence.in_a_reason and all(order.sure for order in orders):
        sentence.moves = [replace(move, source=sentence.text) for move in moves]
    elif moves:
        words = "; ".join(f"{o.command} BECAUSE {o.reason}" if o.reason else o.command for o in orders)
        sentence.unclear = [guess(sentence.text, *moves, words=words)]


def take_orders(sentences: Sequence[Sentence], reader: OrderReader, read: CommandReader, sure: bool) -> None:
    """An officer who also plays may mean "Give Bob 4 coins" as a payment, and is then asked."""
    found = [(s, orders) for s in sentences if may_be_reread(s, False) and (orders := reader.read(s.text))]
    for sentence, orders in found:
        own = reader.sender and any(
            isinstance(move, Said) and move.clause_pattern for move in meant_in(sentence)
        )
        if not (own and sentence.text.startswith("I")):
            unsettled = _is_unsettled(sentence, sentences, [each for each, _ in found])
            _put(sentence, orders, read, sure and not own and not unsettled)


def _is_unsettled(order: Sentence, sentences: Sequence[Sentence], read: Sequence[Sentence]) -> bool:
    """Other words near an order may suppose it, report it or take it back."""
    others = (
        each for each in sentences if each.under == order.under and each.is_unread() and each not in read
    )
    return any(_UNSETTLING.search(each.text) for each in others)


def take_answers(
    sentences: Sequence[Sentence], listing: Listing, read: CommandReader, replying: bool
) -> None:
    """Decisions on the items of a listing. Unless the letter is `replying` to it, they must name the deed."""
    decided = []
    for _, run in groupby(sentences, lambda sentence: len(sentence.under)):
        passage = list(run)
        above = listing.above(passage[0].under)
        ordered = any(sentence.moves and not may_be_reread(sentence, replying) for sentence in passage)
        alone = sum(not sentence.courtesy for sentence in passage) <= 1
        for sentence in passage:
            found = decisions_in(sentence.text, listing, above) if may_be_reread(sentence, replying) else None
            bare = [decision for decision in found or () if decision.selection.bare]
            if (
                not found
                or (bare and (ordered or not (above or alone)))
                or not (replying or all(d.firm for d in found))
            ):
                continue
            if sentence.courtesy and bare and not above:  # "OK" and "Great" may only be thanks.
                continue
            decided.append((sentence, found, all(d.firm or alone for d in bare)))
    sentences_decided = [sentence for sentence, _, _ in decided]
    named = {n for _, found, _ in decided for d in found if not d.selection.rest for n in d.selection.numbers}
    for sentence in sentences:
        for move in () if sentence in sentences_decided else meant_in(sentence):
            named |= _named_by(move, listing) if isinstance(move, Said) else set()
    kept = {n for _, found, _ in decided for d in found if d.what == "keep" for n in d.selection.numbers}
    # What an unread sentence says may well be an exception to "the rest".
    whole = all(s in sentences_decided or s.courtesy or s.moves or s.taken for s in sentences)
    for sentence, found, sure in decided:
        each = [orders_for(decision, listing, named, kept) for decision in found]
        if None not in each:
            sure = sure and (whole or not any(decision.selection.rest for decision in found))
            sure = sure and not _is_unsettled(sentence, sentences, sentences_decided)
            _put(sentence, [*dict.fromkeys(order for orders in each for order in orders or ())], read, sure)


def take_letter(sentences: Sequence[Sentence], listing: Listing, read: CommandReader) -> None:
    """A reply that is just the letter of a reading, which one item alone offers: "B", "Option B, please"."""
    own = [sentence for sentence in sentences if not sentence.courtesy]
    if len(own) == 1 and may_be_reread(own[0], votes_too=True) and (found := _LETTER.fullmatch(own[0].text)):
        above, key = listing.above(own[0].under), f"({found[1].upper()})"
        offering = [item for item in listing.items if key in item.commands and above in (None, item.number)]
        if len(offering) == 1:
            _put(own[0], [offering[0].commands[key]], read)


def _named_by(said: Said, listing: Listing) -> set[int]:
    written = said.slots.get("numbers") or said.slots.get("number") or str(listing.above(said.under) or "")
    return {int(number) for number in written.split(",") if number.isdecimal()}


def name_the_unread(sentences: Sequence[Sentence], queried: Sequence[Unclear], hint: str) -> None:
    """No line of an officer's is dropped: the receipt quotes each that was neither done nor `queried`.

    Given a `hint`, they are queried too. Otherwise they are only named, which does not stop a sitting.
    """

    def dropped(sentence: Sentence) -> bool:
        return sentence.is_unread() and not any(sentence.text.strip(" .")[:60] in q.text for q in queried)

    for unread, run in groupby(sentences, dropped):
        first, *others = run
        if unread:
            text = shorten(" ".join(sentence.text for sentence in (first, *others)), _LONGEST_REMARK)
            if hint:
                first.unclear.append(Unclear(text, "The bot finds no order in this.", hint))
            else:
                first.moves.append(Said(name=PASS_OVER, slots={"text": text}, source=text))
