"""The last resort for a vote that is owed: which way a letter leans, to be asked about and never recorded."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from nomicbot.reading.engine.page import vocabulary
from nomicbot.reading.moves import Choice
from nomicbot.reading.moves.answering.asked import Matter
from nomicbot.reading.moves.answering.lexicon import FILLER
from nomicbot.reading.moves.answering.pairing import terms_in
from nomicbot.reading.moves.answering.remarks import Remark, bare_words
from nomicbot.reading.moves.answering.stances import COMMON, FIRM, MILD, STANCES
from nomicbot.reading.moves.answering.weights import in_earnest

_DITTO = ("same", "ditto", "likewise", "too", "also", "does", "similarly")
_AS_IT_IS = ("keep", "keeping", "leave", "stay", "stick")
_OF_ANY_RULE = COMMON | vocabulary("player players each every amend enact repeal shall must may by with")
_STEM = 4


class Hunch(NamedTuple):
    """A choice, and the sentence that points to it."""

    choice: Choice
    sentence: range


def on_the_proposal(letter: Sequence[Remark]) -> Hunch | None:
    """For a ballot on one proposal: the last firm word, or else the drift of a letter that nowhere wavers."""
    # "But" sets aside the doubts that led up to it.
    turn = max((at for at, remark in enumerate(letter) if remark.joint == "but"), default=0)
    if any(remark.has("later", "joke") for remark in letter) or any(r.has("hedge") for r in letter[turn:]):
        return None
    for remark in reversed(letter):
        last = next((sign.kind for sign in reversed(remark.signs) if sign.kind != "filler"), None)
        meant = not (remark.asks or remark.has("name")) and (in_earnest(remark) or remark.says("im"))
        closes = all(other.sentence != remark.sentence for other in letter[letter.index(remark) + 1 :])
        if meant and closes and last in FIRM and (choice := _choice(remark, letter)):
            return Hunch(choice, remark.sentence)
    if not all(map(in_earnest, letter)):
        return None
    for remark in reversed(letter):
        refuses = remark.has("not") and (remark.own or remark.start == remark.of("not")[0].start)
        if refuses and len(remark.of("other")) < 4 and not remark.has("name"):
            return Hunch("against", remark.sentence)
        if remark.has("act") and remark.says("my", "me") and not remark.has("name"):
            return Hunch(_choice(remark, letter) or "for", remark.sentence)
    return None


def on_each(letter: Sequence[Remark], owed: Sequence[Matter], ballot: Sequence[Matter]) -> dict[int, Hunch]:
    """For a ballot on several: the stance beside the place where each is named, or described."""
    hunches = {}
    for matter in owed:
        for remark, at in _mentions(letter, matter, ballot, len(owed) == 1):
            if choice := _choice(remark, letter, at) or _borrowed(remark, letter):
                hunches[matter.number] = Hunch(choice, remark.sentence)
                break
    return hunches


def bears_on(remark: Remark, ballot: Sequence[Matter]) -> bool:
    """It names a proposal, shares a word with one, or speaks of voting."""
    stems = {word[:_STEM] for word in remark.words if word not in FILLER}
    return bool(remark.numbers) or remark.has("act", *FIRM) or any(stems & _stems(each) for each in ballot)


def _stems(matter: Matter) -> set[str]:
    return {word[:_STEM] for word in bare_words(matter.text) if word not in _OF_ANY_RULE}


def _mentions(
    letter: Sequence[Remark], matter: Matter, ballot: Sequence[Matter], last: bool
) -> Iterator[tuple[Remark, int]]:
    """By name, or else by a word that its text alone has, as one of "the rest", or as the `last` left."""
    signs = [(remark, sign) for remark in filter(in_earnest, letter) for sign in remark.signs]
    yield from ((remark, sign.start) for remark, sign in signs if matter.number in sign.numbers)
    if any(matter.number in remark.numbers for remark in letter):
        return
    own = _stems(matter).difference(*(_stems(other) for other in ballot if other is not matter))
    for remark, sign in signs:
        if sign.kind == "other" and remark.page.words[sign.start][:_STEM] in own and _takes_sides(remark):
            yield remark, sign.start
    for remark, sign in signs:
        if sign.kind == "rest" or remark.page.words[sign.start] in ("any", "ones", "none"):
            yield remark, sign.start
    for remark, sign in signs:
        aside = remark.joint == "(" or remark.says("it", "that", "this")
        if last and sign.kind in FIRM and not (remark.plain or remark.numbers or aside):
            yield remark, sign.end


def _takes_sides(remark: Remark) -> bool:
    return (
        remark.has("act", *STANCES) or remark.says(*_DITTO, *_AS_IT_IS) or (remark.own and remark.has("not"))
    )


def _choice(remark: Remark, letter: Sequence[Remark], near: int | None = None) -> Choice | None:
    """The stance in a remark that goes with a position, or else its last."""
    stances = [term for term in terms_in(remark, letter, True, True) if term.choice]
    stances = [term for term in stances if not term.only(MILD)] or stances
    if not stances:
        return "against" if remark.has("not") or (near is not None and remark.says(*_AS_IT_IS)) else None
    before = [term for term in stances if near is None or term.signs[0].start < near]
    return (before[-1] if before else stances[0]).choice


def _borrowed(remark: Remark, letter: Sequence[Remark]) -> Choice | None:
    """ "Same for 3" has the stance before it, and "3 is too soon, no" the one after."""
    place = letter.index(remark)
    after = [other for other in letter[place + 1 : place + 3] if other.sentence == remark.sentence]
    for other in takewhile(lambda other: not other.numbers, after):
        if (other.plain or (other.own and other.has(*FIRM))) and (choice := _choice(other, letter)):
            return choice
    if remark.says(*_DITTO):
        return next(filter(None, (_choice(other, letter) for other in reversed(letter[:place]))), None)
    return None
