"""A verdict with no "I judge": "Therefore this CFJ is FALSE", "Judged TRUE", or the word alone.

The same words serve in argument, so the whole letter is weighed, after the walk has found no verdict in it.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from nomicbot.reading.engine import enclosures
from nomicbot.reading.engine.page import TokenPage, vocabulary
from nomicbot.reading.engine.patterns import Pattern
from nomicbot.reading.engine.sentences import breaks_off, sentence_end
from nomicbot.reading.moves import Attempt, Judge, Unclear, examples
from nomicbot.reading.moves.judging.judgements import CASE, FINDING, PLAINLY, READERS, VERDICTS

_SO = "[hereby|therefore|thus|hence|accordingly|also]"
_CLAIM = Pattern(
    f"""([making|makes|(find|finds|judge|judges|rule|rules)]
        ({CASE} [<r:remark>]|the {FINDING} [(of|on|in) {CASE}])
        [(is|are) {_SO}] [judged|ruled|found] [to be|:]|judged|(find|judge|rule) [it|this]) {PLAINLY}""",
    READERS,
)
_CASE_IN_SUBJECT = re.compile(r"\b(?:CFJ|case)s?[ #]{0,2}([0-9]{1,9})", re.IGNORECASE)
_LEADS_TO = vocabulary(", : ; - -- – — so thus therefore hence accordingly")
_OPENS_A_CLAUSE = _LEADS_TO | vocabulary("and then court")
_UNSURE = vocabulary(
    """if unless whether would could might may should either neither nor or not suppose assuming think believe
    guess suspect probably perhaps maybe likely seems leaning inclined argues argued says said claims wrote
    was were ?"""
)
_LONGEST_CLAIM, _MOST = 45, 40


class Conclusion(NamedTuple):
    at: int
    sentence: int
    cases: list[int | None]
    verdict: str
    firm: bool  # Its own words make it a ruling.


def _mentions(page: TokenPage) -> Iterator[tuple[int, int]]:
    """Where each verdict's word stands, in capitals and outside quotations, and where its sentence begins."""
    at = sentence = 0
    while at < page.size:
        if page.breaks[at] > 1 or page.stops(at - 1) or (page.breaks[at] and not page.after_full_line(at)):
            sentence = at
        if page.words[at] in VERDICTS and page.in_capitals(at) and not page.uncertain(at, at + 1):
            yield at, sentence
        quoted = None if page.is_word(at) else enclosures.quotation(page, at)
        at = quoted.end if quoted and quoted.end <= page.paragraph_end(at) else at + 1


def _conclusion(page: TokenPage, at: int, sentence: int) -> Conclusion | None:
    words, stands = page.words, breaks_off(page, at + 1, comment=True)
    if not stands and words[at] != "dismiss":
        return None
    starts = range(max(sentence, at - _LONGEST_CLAIM), at)
    claims = (_CLAIM.match(page, start, lambda _, end: end == at) for start in starts)
    claim = next(filter(None, claims), None)
    named = claim is not None and not {"cases", "noun"}.isdisjoint(claim.slots)
    start = claim.start if claim else at
    clause = max((p + 1 for p in range(sentence, start) if words[p] in _LEADS_TO), default=sentence)
    supposes = words[sentence] in ("if", "unless", "suppose", "assuming") or "if" in words[clause:start]
    rest = words[at + 1 : sentence_end(page, at + 1) + 1]
    # "TRUE, FALSE or neither" is a list, and a bare "it is TRUE" may speak of anything.
    listed = any(word in VERDICTS for word in (words[at - 2], *rest[:2])) and not claim
    vague = (
        claim is not None and not named and words[start] in ("it", "this", "them", "these", "both", '"', "(")
    )
    firm = (
        stands
        and (start == sentence or words[start - 1] in _OPENS_A_CLAUSE or (named and words[start - 1] == "i"))
        and not (supposes or listed or vague)
        and _UNSURE.isdisjoint(words[clause:start])
        and {"if", "unless", "?", "or", "provided", "assuming"}.isdisjoint(rest)
    )
    numbered = claim is not None and "cases" in claim.slots
    return Conclusion(at, sentence, claim.slots["cases"] if claim and numbered else [None], words[at], firm)


def with_conclusion(attempt: Attempt, page: TokenPage, subject: str, in_doubt: bool) -> Attempt:
    """Adds the verdict with which a letter concludes. One that is `in_doubt` holds a draft or a report."""
    if VERDICTS.isdisjoint(page.word_set) or any(isinstance(move, Judge) for move in attempt.moves):
        return attempt
    if any(item.guess or item.refer for item in attempt.unclear):
        return attempt
    case = int(named[1]) if (named := _CASE_IN_SUBJECT.search(subject)) else None
    bodies = attempt.taken if attempt.moves else ()
    mentions = [
        each for each in list(_mentions(page))[-_MOST:] if not any(each[0] in body for body in bodies)
    ]
    found = [each for mention in mentions if (each := _conclusion(page, *mention))]
    firm = [each for each in found if each.firm]
    # A letter that rules on the case in its subject may rule on a linked one. Otherwise that one is cited.
    linked = case is None or any(case in each.cases for each in firm)
    own = [each for each in firm if linked or each.cases == [None]]
    if not (chosen := own or (found[-1:] if case else [])):
        return attempt
    verdicts = {number: each.verdict for each in chosen for number in each.cases}
    if case in verdicts and case is not None and verdicts.get(None) == verdicts[case]:
        del verdicts[None]
    agreed = all(
        verdicts.get(number, each.verdict) == each.verdict for each in chosen for number in each.cases
    )
    later = {page.words[at] for at, _ in mentions if at > chosen[-1].at}
    analysis = page.new_text
    source = page.flat(max(chosen[-1].sentence, chosen[-1].at - _LONGEST_CLAIM), chosen[-1].at + 1)
    moves = [
        Judge(cfj=n, verdict=v, analysis=analysis, source=source, loose=True) for n, v in verdicts.items()
    ]
    others = tuple(item for item in attempt.unclear if "I judge" not in item.hint)
    in_doubt = in_doubt or not {"proto", "draft"}.isdisjoint(page.word_set | vocabulary(subject.lower()))
    twice = case in verdicts and None in verdicts
    if own and case and agreed and not (twice or in_doubt or attempt.moves) and later <= {chosen[-1].verdict}:
        return replace(attempt, moves=tuple(moves), unclear=others)
    hint = examples.verdict(chosen[-1].verdict.upper()).hint(str(case or "") or None)
    return replace(
        attempt, unclear=(*others, Unclear(source, "It may be a verdict, or only an opinion.", hint))
    )
