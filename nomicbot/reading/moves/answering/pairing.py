"""A letter's stances and proposals as terms, and the ways in which a run of terms pairs up."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from nomicbot.reading.engine.page import vocabulary
from nomicbot.reading.moves import Choice
from nomicbot.reading.moves.answering.lexicon import Sign, Signs
from nomicbot.reading.moves.answering.remarks import Remark
from nomicbot.reading.moves.answering.stances import MILD, OPPOSITE, STANCES
from nomicbot.reading.moves.answering.weights import SURE, UNSURE, weight

_NAMING = ("named", "author", "all", "rest")
_BEFORE_FOR = vocabulary("vote voting votes im am all me definitely firmly totally")
_OF_THE_DEBATE = vocabulary("point points question one luck grief news to with that how if")
_AFTER_NO = vocabulary("to on from for")
_AFFIRMING = ("absolutely", "definitely", "certainly", "of course", "totally", "ok", "okay", "obviously")
_AMBIGUOUS = vocabulary("no n y non ya present pro anti negative")


@dataclass(eq=False)
class BallotTerm(Signs):
    """A stance, or else some proposals, in one remark."""

    remark: Remark
    signs: list[Sign]
    choice: Choice | None = None
    weight: int = SURE

    def only(self, kinds: Collection[str]) -> bool:
        return all(sign.kind in kinds for sign in self.signs)

    @property
    def word(self) -> str:
        return self.remark.page.words[self.signs[0].start]

    @property
    def heads_a_list(self) -> bool:
        page, end = self.remark.page, self.signs[-1].end
        return page.words[end] == ":" and page.breaks[end + 1] > 0


Pairs = list[tuple[BallotTerm, BallotTerm]]  # The stance comes first.


def doubted(terms: Sequence[BallotTerm]) -> list[BallotTerm]:
    return [replace(term, weight=min(term.weight, UNSURE)) for term in terms]


def terms_in(
    remark: Remark, letter: Sequence[Remark], direct: bool, of_the_proposal: bool
) -> list[BallotTerm]:
    """`of_the_proposal` says that an opinion which names nothing is about the one proposal in hand."""
    affirms = " ".join(remark.words) in _AFFIRMING
    if not (affirms or remark.has(*_NAMING, *STANCES)):
        return []
    request = remark.asks and _is_a_request(remark)
    level = min(weight(remark, letter, request), SURE - request)
    if affirms:
        return doubted([BallotTerm(remark, [remark.signs[0]._replace(kind="likes")], "for", level)])
    terms, denied = [], False
    for sign in remark.signs:
        word = remark.page.words[sign.start]
        if sign.kind == "not":
            denied = True
        elif sign.kind in _NAMING:
            # In "Ann's hat proposal" and "both 2 and 3", the later words say which.
            if not ((sign.kind == "author" or word == "both") and remark.has("named")) and (
                sign.numbers or sign.kind != "author"
            ):
                terms.append(BallotTerm(remark, [sign], None, SURE if remark.plain else UNSURE))
        elif sign.kind in STANCES and (remark.plain or _is_a_stance(sign, remark, direct, of_the_proposal)):
            choice = STANCES[sign.kind]
            # "Not in favour" is a vote. "Not against" and "I won't vote for it" may be none.
            unsure = sign.kind in MILD or (denied and (sign.kind != "pro" or word == "for"))
            terms.append(
                BallotTerm(remark, [sign], OPPOSITE[choice] if denied else choice, min(level, SURE - unsure))
            )
            denied = False
    choices = {term.choice for term in terms}
    if len(choices) > 1 and None not in choices and remark.says("and") and not _ends_a_list(remark, letter):
        return []  # "For and against" weighs them up.
    return doubted(terms) if denied and any(choices) else terms


def _ends_a_list(remark: Remark, letter: Sequence[Remark]) -> bool:
    """As in "yes, yes and no"."""
    if not (remark.plain and remark.joint == "," and (place := letter.index(remark))):
        return False
    return letter[place - 1].signs[-1].kind in STANCES and remark.signs[0].kind in STANCES


def _is_a_request(remark: Remark) -> bool:
    """ "Can I have a yes on 3?" is polite, and asks nothing."""
    words = remark.words[:4]
    polite = any(a in ("can", "could", "may") and b in ("i", "you") for a, b in pairwise(words))
    return polite or (remark.has("act") and words[0] in ("can", "could", "may", "please"))


def _is_a_stance(sign: Sign, remark: Remark, direct: bool, of_the_proposal: bool) -> bool:
    """Among unknown words, "for" is a preposition and "no" an article, unless their neighbours say not."""
    words, before = remark.page.words, [other.kind for other in remark.signs if other.start < sign.start]
    subject = next((kind for kind in reversed(before) if kind in ("me", "name")), None)
    if subject == "name" or not (direct or remark.has("act") or remark.numbers):
        return False
    if sign.kind in MILD:  # "Good point" and "great question" are about the debate.
        return direct and bool(remark.numbers or of_the_proposal) and words[sign.end] not in _OF_THE_DEBATE
    if (
        remark.page.in_capitals(sign.start)
        or before[-1:] == ["act"]
        or (before and words[sign.start - 1] in _BEFORE_FOR)
    ):
        return True
    last = sign is remark.signs[-1]
    if words[sign.start] == "for":
        return last and before[-1:] == ["named"]
    return (
        words[sign.start] not in _AMBIGUOUS
        or sign.end > sign.start + 1
        or last
        or words[sign.end] in _AFTER_NO
    )


def pair_up(run: Sequence[BallotTerm]) -> Pairs | None:
    """The first way of reading a run in which nothing is left over."""
    names, choices = run[: len(run) // 2], run[len(run) // 2 :]
    said = {term.choice for term in choices}
    if len(names) == len(choices) and len(said) > 1 and all(said) and not any(term.choice for term in names):
        return [*zip(choices, names, strict=True)]  # "7, 8: yes, no"
    prepositions = [a for a, b in pairwise(run) if a.word == "for" and not b.choice]
    unled = run[1:] if run[0].only(MILD) else run
    for terms in (run, unled, [term for term in run if term not in prepositions]):
        clauses = [
            _two_by_two(_merged([*some], False)) for _, some in groupby(terms, lambda term: term.remark)
        ]
        if terms and all(clauses):
            return [pair for pairs in clauses for pair in pairs or ()]
        if pairs := _two_by_two(_merged(terms, True)) or _two_by_two(_merged(terms, False)):
            return pairs
    return None


def nearest_pairs(run: Sequence[BallotTerm]) -> Pairs:
    """Where something is left over, each choice is at best a guess about its nearest proposals."""
    terms, pairs = _merged(doubted(run), False), Pairs()
    while len(terms) > 1:
        pair = _two_by_two(terms[:2]) or []
        pairs, terms = pairs + pair, terms[1 + len(pair) :]
    return pairs


def _merged(terms: Sequence[BallotTerm], across_remarks: bool) -> list[BallotTerm]:
    merged: list[BallotTerm] = []
    for term in terms:
        last = merged[-1] if merged else None
        if last and last.choice == term.choice and (across_remarks or last.remark is term.remark):
            firm = max if term.choice else min
            merged[-1] = replace(last, signs=last.signs + term.signs, weight=firm(last.weight, term.weight))
        else:
            merged.append(term)
    return merged


def _two_by_two(terms: Sequence[BallotTerm]) -> Pairs | None:
    pairs = [(a, b) if a.choice else (b, a) for a, b in zip(terms[::2], terms[1::2], strict=False)]
    return pairs if len(terms) % 2 == 0 and all(a.choice and not b.choice for a, b in pairs) else None
