"""How far a remark can be taken at its word: hedges, conditions, reported speech and second thoughts."""

from collections.abc import Sequence
from typing import NamedTuple

from nomicbot.reading.moves import Move
from nomicbot.reading.moves.answering.remarks import MOST_TOKENS, Remark

SURE, UNSURE, IDLE = 2, 1, 0  # Record it, ask about it, or leave it alone. Each doubt takes one off.
CURT = 30  # The words and marks of a short letter.
_AN_ESSAY = 50  # Unknown words.
_GIVES_A_REASON = ("because", "as", "since", "(", "and")


class Heard(NamedTuple):
    """A move that a letter may make, with how sure that is and the sentence that says it."""

    move: Move
    weight: int
    sentence: range
    hunch: bool = False  # It is worth a question only if the letter does nothing else.


def weight(remark: Remark, letter: Sequence[Remark], request: bool = False) -> int:
    """The weight of a remark, given the rest of its letter. A `request` may be put as a question."""
    if remark.has("hedge", "later", "if", "report", "joke") or (remark.asks and not request):
        return IDLE
    place = letter.index(remark)
    before = [other for other in letter[:place] if other.sentence == remark.sentence]
    after = [other for other in letter[place + 1 :] if other.sentence == remark.sentence]
    puts_off = any(map(_puts_off, [*before, *letter[place + 1 :]]))
    if remark.joint in ("but", "so", "however"):  # It sets aside the doubts that led up to it.
        before = [other for other in before if other.has("if") and remark.joint != "but"]
    conditions = before + [other for other in after[:1] if other.joint not in _GIVES_A_REASON]
    lead = before or _list_heading(remark, letter[:place])
    joking = any(other.has("joke") for other in letter)
    doubts = (
        not remark.plain or remark.has("soft"),
        any(other.has("if") for other in conditions),
        any(
            other.has("hedge", "soft") and not (other.has("other") or other.numbers)
            for other in before + after
        ),
        not remark.own and any(other.has("report", "hedge") or _is_a_name(other) for other in lead),
        _is_lost_in_prose(remark, before, after, letter),
        joking,
        puts_off,
    )
    supposes = remark.has("soft") and any(other.has("if") for other in conditions)  # "I'd vote for it if"
    outright = remark.has("act", "join") and not (joking or supposes)
    return max(SURE - sum(doubts), UNSURE if outright else IDLE)


def _is_lost_in_prose(
    remark: Remark, before: list[Remark], after: list[Remark], letter: Sequence[Remark]
) -> bool:
    """In the middle of a sentence or of an essay, a few known words may fall together by chance."""
    if remark.has("act") and remark.own:
        return False
    if remark.page.size > MOST_TOKENS or sum(len(other.of("other")) for other in letter) > _AN_ESSAY:
        return not remark.numbers and not remark.own
    unknown = sum(len(other.of("other")) for other in before)
    goes_on = any(other.has("other") for other in after)
    return not (remark.numbers or remark.own or remark.has("act", "join")) and unknown > (0 if goes_on else 3)


def in_earnest(remark: Remark) -> bool:
    """It states something, on the sender's own account and without reserve."""
    return not (remark.asks or remark.has("hedge", "later", "if", "report", "joke"))


def wavers(letter: Sequence[Remark]) -> bool:
    """Whether a letter anywhere asks, hedges or puts off."""
    return any(remark.asks or remark.has("hedge", "later", "joke") for remark in letter)


def _list_heading(remark: Remark, before: Sequence[Remark]) -> list[Remark]:
    """The lead-in above a list, as in "Bob told me his votes:"."""
    above = next((other for other in reversed(before) if not other.plain), None)
    return [above] if above and above.has("report") and remark.numbers and not above.numbers else []


def _is_a_name(remark: Remark) -> bool:
    return remark.signs[0].kind == "name" and len(remark.signs) < 4


def _puts_off(remark: Remark) -> bool:
    """It says that the sender has not decided, and not merely that something will happen later."""
    if not remark.has("later") or remark.numbers or remark.has("rest"):
        return False
    return len(remark.of("other")) < 2 or remark.has("act")
