"""Where a list of votes breaks off or turns round, so that its plain pairing is not to be trusted."""

from collections.abc import Iterator, Sequence

from nomicbot.reading.moves.answering.pairing import BallotTerm
from nomicbot.reading.moves.answering.remarks import Remark
from nomicbot.reading.moves.answering.stances import MILD, STANCES


def loose_names(letter: Sequence[Remark]) -> Iterator[Remark]:
    """In "yes to 2, 3, I don't think so", a name that stands apart from the choice begins a new thought."""
    for place, remark in enumerate(letter):
        if remark.joint == "," and remark.numbers and not remark.has(*STANCES):
            rest = [other for other in letter[place + 1 :] if other.sentence == remark.sentence]
            trails_off = remark.page.words[remark.end].startswith(("...", "…", "?"))
            goes_on = rest and rest[0].joint == "," and not rest[0].numbers
            demurs = goes_on and any(other.has("not", "hedge") for other in rest)
            if trails_off or demurs or (remark.says("is", "are") and not rest):
                yield remark


def reconsidered(choice: BallotTerm, letter: Sequence[Remark]) -> int | None:
    """The proposal last named, if a lone choice is about it: "Capes are great, so no", "and 4... yes"."""
    remark = choice.remark
    before = letter[: letter.index(remark)]
    last = next((other for other in reversed(before) if other.numbers), None)
    if not last or len({*last.numbers}) > 1 or remark.asks:
        return None
    hanging = not any(other.has(*STANCES) for other in before[before.index(last) :])
    concludes = last.sentence == remark.sentence and (remark.joint == "so" or remark.plain)
    return last.numbers[0] if hanging or (concludes and not choice.only(MILD)) else None
