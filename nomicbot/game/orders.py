"""The scribe's phrases. Only a game that takes suggestions listens for them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from nomicbot.english.text import flatten, listed, shorten
from nomicbot.game.inline import as_orders, unread_decisions
from nomicbot.game.messages import Refused
from nomicbot.game.privacy import without_secrets
from nomicbot.game.procedures.applying import Manner
from nomicbot.game.procedures.digest import last_part, suggestion_above
from nomicbot.game.procedures.sitting import Book
from nomicbot.game.things import find_rule
from nomicbot.reading.lines import Line, Mark
from nomicbot.reading.moves import Attempt, Move, Propose, Revise, Said, Suggest, Unclear
from nomicbot.reading.phrases import Phrase

_WHICH = "[(SUGGESTION|SUGGESTIONS)] [<numbers:numbers>]"
_MANNER = (
    "[<negated=NEGATED>] [CONFIRMING <phrase:words>] [AS (<nothing=NOTHING>|<reading:block>)] "
    "[WITH <addition:block>] [(<overruling=OVERRULING>|<overruling=OVERRULE>) [(RULE|RULES) <rules:numbers>]]"
)
_WHY = "[BECAUSE <reason:text>]"
_OPENING = re.compile(
    r"\s*((?:apply|decline|reconsider|preview)\s+(?:suggestions?\s+)?#?[0-9]+)", re.IGNORECASE
)


class Order(NamedTuple):
    pattern: str
    handler: Callable[[Book, Said], str]


def _numbers(book: Book, said: Said) -> list[int]:
    if "numbers" in said.slots:
        return [int(number) for number in said.slots["numbers"].split(",")]
    if (number := suggestion_above(book.play.state, said.under)) is not None:
        return [number]
    raise Refused(
        "It gives no number, and does not stand under a suggestion of the digest.",
        hint='Give the number, as in "APPLY 3".',
    )


def _named(numbers: list[int]) -> str:
    return f"Suggestion {numbers[0]} is" if len(numbers) == 1 else f"Suggestions {listed(numbers)} are"


def _remark(said: Said, slot: str = "reason") -> str:
    return without_secrets(" ".join(said.slots.get(slot, "").split()))


def _apply(book: Book, said: Said) -> str:
    slots, numbers = said.slots, _numbers(book, said)
    wording = {
        name: without_secrets(slots[name].strip()) for name in ("reading", "addition") if name in slots
    }
    if not all(wording.values()):
        raise Refused("The braces are empty.", hint='"AS NOTHING" applies a suggestion to no effect.')
    if wording and len(numbers) > 1:
        raise Refused("AS and WITH take one suggestion at a time.")
    reading = "" if "nothing" in slots else wording.get("reading")
    manner = Manner("negated" in slots, _remark(said, "phrase"), reading, wording.get("addition"))
    named = slots["rules"].split(",") if "rules" in slots else []
    overruling = [find_rule(book.play.state, rule).name for rule in named] if "overruling" in slots else None
    for number in numbers:
        book.apply(number, manner, overruling, _remark(said))
    return ""


def _decline(book: Book, said: Said) -> str:
    for number in (numbers := _numbers(book, said)):
        book.decline(number, _remark(said))
    return f"{_named(numbers)} declined."


def _reconsider(book: Book, said: Said) -> str:
    for number in (numbers := _numbers(book, said)):
        book.restore(number)
    return f"{_named(numbers)} pending again."


def _note(book: Book, said: Said) -> str:
    if not (text := _remark(said, "text")):
        raise Refused("The note is empty.")
    number = int(said.slots["number"]) if said.slots.get("number", "").isdecimal() else None
    if number is None and "number" in said.slots:
        raise Refused(f"There is no suggestion {said.slots['number']}.")
    return book.note(suggestion_above(book.play.state, said.under) if number is None else number, text)


ORDERS = {
    "order:apply": Order(f"APPLY {_WHICH} {_MANNER} {_WHY}", _apply),
    "order:try": Order(f"PREVIEW (APPLY {_WHICH}|[SUGGESTION] <numbers:numbers>) {_MANNER} {_WHY}", _apply),
    "order:preview": Order("PREVIEW [ONLY] [:]", lambda book, said: ""),
    "order:decline": Order(f"DECLINE {_WHICH} {_WHY}", _decline),
    "order:reconsider": Order("RECONSIDER [(SUGGESTION|SUGGESTIONS)] <numbers:numbers>", _reconsider),
    "order:note": Order("NOTE [ON [SUGGESTION] <number:number>] (: <text:text>|<text:block>)", _note),
}
NOTE = "order:note"
PREVIEWS = ("order:try", "order:preview")


def order_phrases(scribe: bool) -> tuple[Phrase, ...]:
    """Anyone else's "NOTE:" is conversation, and must not swallow the moves after it."""
    return tuple(Phrase(name, order.pattern) for name, order in ORDERS.items() if scribe or name != NOTE)


def order_of(move: Move) -> Order | None:
    return ORDERS.get(move.name) if isinstance(move, Said) else None


def is_preview(move: Move) -> bool:
    return isinstance(move, Said) and move.name in PREVIEWS


def in_earnest(move: Move) -> Move | None:
    """What a move of a preview becomes when the scribe confirms it."""
    if not (isinstance(move, Said) and order_of(move)):
        return move
    if move.name == "order:preview":
        return None
    # A held order is stored, and needs no more of the digest than the part that it answers.
    return replace(move, name="order:apply" if is_preview(move) else move.name, under=last_part(move.under))


def missed_orders(lines: Sequence[Line], understood: Attempt) -> list[Unclear]:
    """What looks like an order and was read as none. A sitting must not go ahead without it."""
    lines = as_orders(lines)
    misfits = _misfits(lines, understood)
    understood = replace(understood, unclear=(*understood.unclear, *misfits))
    return misfits + unread_decisions(lines, understood, any(map(order_of, understood.moves)))


def _misfits(lines: Sequence[Line], understood: Attempt) -> list[Unclear]:
    sources = [item.text for item in understood.unclear] + [move.source for move in understood.moves]
    # "PREVIEW" and the "APPLY 3" on the next line are read as one order.
    openings = (_OPENING.match(re.sub(r"(?i)^preview (?=apply)", "", source)) for source in sources)
    taken = {flatten(opening[1]).casefold() for opening in openings if opening}
    bodies = [move.text for move in understood.moves if isinstance(move, Suggest | Propose | Revise)]
    for move in understood.moves:
        slots = move.slots if isinstance(move, Said) else {}
        bodies += [text for name, text in slots.items() if name not in ("reason", "text")]
    return [
        Unclear(
            shorten(line.text, 140), "It begins like an order, but does not fit.", "HELP gives the forms."
        )
        for line in lines
        if line.mark is Mark.NEW
        and (opening := _OPENING.match(line.text))
        and flatten(opening[1]).casefold() not in taken
        and not any(line.text.strip() in body for body in bodies)
    ]
