"""The scribe's phrases. Only a game that takes suggestions listens for them."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from nomicbot.english.text import listed
from nomicbot.game.core import Refused, find_rule, without_secrets
from nomicbot.game.scribe.applying import Manner
from nomicbot.game.scribe.digest import last_part, suggestion_above
from nomicbot.game.scribe.minutes import MinuteBook
from nomicbot.reading.moves import Move, Said
from nomicbot.reading.moves.phrasebook import Phrase
from nomicbot.reading.moves.scribe.decisions import APPLY, DECLINE

_WHICH = "[(SUGGESTION|SUGGESTIONS)] [<numbers:numbers>]"
_MANNER = (
    "[<negated=NEGATED>] [CONFIRMING <phrase:words>] [AS (<nothing=NOTHING>|<reading:block>)] "
    "[WITH <addition:block>] [(<overruling=OVERRULING>|<overruling=OVERRULE>) [(RULE|RULES) <rules:numbers>]]"
)
_WHY = "[BECAUSE <reason:text>]"


class ScribesOrder(NamedTuple):
    pattern: str
    handler: Callable[[MinuteBook, Said], str]


def _numbers(book: MinuteBook, said: Said) -> list[int]:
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


def _apply(book: MinuteBook, said: Said) -> str:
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


def _decline(book: MinuteBook, said: Said) -> str:
    for number in (numbers := _numbers(book, said)):
        book.decline(number, _remark(said))
    return f"{_named(numbers)} declined."


def _reconsider(book: MinuteBook, said: Said) -> str:
    for number in (numbers := _numbers(book, said)):
        book.restore(number)
    return f"{_named(numbers)} pending again."


def _note(book: MinuteBook, said: Said) -> str:
    if not (text := _remark(said, "text")):
        raise Refused("The note is empty.")
    number = int(said.slots["number"]) if said.slots.get("number", "").isdecimal() else None
    if number is None and "number" in said.slots:
        raise Refused(f"There is no suggestion {said.slots['number']}.")
    return book.note(suggestion_above(book.play.state, said.under) if number is None else number, text)


ORDERS = {
    APPLY: ScribesOrder(f"APPLY {_WHICH} {_MANNER} {_WHY}", _apply),
    "order:try": ScribesOrder(
        f"PREVIEW (APPLY {_WHICH}|[SUGGESTION] <numbers:numbers>) {_MANNER} {_WHY}", _apply
    ),
    "order:preview": ScribesOrder("PREVIEW [ONLY] [:]", lambda book, said: ""),
    DECLINE: ScribesOrder(f"DECLINE {_WHICH} {_WHY}", _decline),
    "order:reconsider": ScribesOrder("RECONSIDER [(SUGGESTION|SUGGESTIONS)] <numbers:numbers>", _reconsider),
    "order:note": ScribesOrder("NOTE [ON [SUGGESTION] <number:number>] (: <text:text>|<text:block>)", _note),
}
NOTE = "order:note"
PREVIEWS = ("order:try", "order:preview")


def order_phrases(scribe: bool) -> tuple[Phrase, ...]:
    """Anyone else's "NOTE:" is conversation, and must not swallow the moves after it."""
    return tuple(Phrase(name, order.pattern) for name, order in ORDERS.items() if scribe or name != NOTE)


def order_of(move: Move) -> ScribesOrder | None:
    """The scribe's order that a move gives, if it gives one."""
    return ORDERS.get(move.name) if isinstance(move, Said) else None


def is_preview(move: Move) -> bool:
    """Whether an order asks only to see what the sitting would do."""
    return isinstance(move, Said) and move.name in PREVIEWS


def in_earnest(move: Move) -> Move | None:
    """What a move of a preview becomes when the scribe confirms it."""
    if not (isinstance(move, Said) and order_of(move)):
        return move
    if move.name == "order:preview":
        return None
    # A held order is stored, and needs no more of the digest than the part that it answers.
    return replace(move, name=APPLY if is_preview(move) else move.name, under=last_part(move.under))
