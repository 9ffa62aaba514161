"""A judge's verdict."""

import re
from collections.abc import Iterator

from nomicbot.english.spelling import did_you_mean
from nomicbot.reading.engine import enclosures, slots
from nomicbot.reading.engine.page import TokenPage, vocabulary
from nomicbot.reading.engine.patterns import Match, Pattern
from nomicbot.reading.engine.sentences import breaks_off, sentence_end
from nomicbot.reading.moves import Judge, examples
from nomicbot.reading.moves.forms import Context, FormReader, MoveForm, MoveReading, near_miss
from nomicbot.reading.moves.judging.cases import JUDGEMENT

VERDICTS = vocabulary(
    """true false undecidable undecided undetermined irrelevant unknown paradoxical insufficient malformed
    dismiss dismissed rejected guilty innocent excused unimpugned unaware overlooked moot invalid"""
)
_LABELS = vocabulary("cfj cfjs cfj's case cases rfj")
_PRECEDENTS = vocabulary("precedent precedents caselaw")
_CITES = vocabulary(
    "earlier previous previously past prior old history already recall reference compare cf summary reminder"
)
_OWN_FINDING = vocabulary(
    "my judge find judgement judgment verdict ruling therefore thus so hence accordingly conclusion"
)
_QUOTED_CASE = re.compile(
    r"[\s>=*\[-]{0,40}(?:CFJ|Case)[ #]{1,2}(\d{1,9})(?:\s*[:(=\]-]|\s*$)", re.IGNORECASE
)


def _verdict(page: TokenPage, at: int) -> Iterator[tuple[int, tuple[str, bool]]]:
    marked = page.words[at] in ('"', "'", "*", "_", "{")
    at += marked
    word, end = page.words[at], at + 1
    if word == "not" and page.words[end] == "guilty":
        word, end = "not guilty", end + 1
    elif word == "reject":
        word = "rejected"
    elif word not in VERDICTS:
        return
    if marked:
        end += page.words[end] == "."
        end += page.words[end] in ('"', "'", "*", "_", "}")
    yield end, (word, page.in_capitals(at))


def _cases(page: TokenPage, at: int) -> Iterator[tuple[int, list[int]]]:
    if found := slots.serials(page, at, _LABELS):
        yield found


def _remark(page: TokenPage, at: int) -> Iterator[tuple[int, None]]:
    if found := enclosures.aside(page, at) or enclosures.block(page, at):
        yield found.end, None


READERS = {"verdict": _verdict, "cases": _cases, "remark": _remark}
_NOUN = f"""(<noun=cfj>|<noun=case>|<noun=statement>|<noun=cfjs>|<noun=cases>|<noun=statements>
    |<noun=call for> {JUDGEMENT}|matter|question)"""
CASE = f"""[both [of]|each of|all [of]]
    ([the statement (of|in)] [the] [criminal|linked] [call for {JUDGEMENT}|inquiry] <cases:cases>
        [[,] <r:remark> [,]]
    |(this|that|the|these|both|the above|said|the caller's) {_NOUN} [<cases:cases>]
        [above|in question|before me|at hand] [[,] <r:remark> [,]]
    |it|this|them|these|both|the above|<r:remark>)"""
PLAINLY = "[both|all|each] [trivially|clearly|simply|obviously|also|likewise|therefore|straightforwardly]"
_IS = "[to be|as [being]|is|are|:|-|--|,|as follows :]"
_VERDICT = f"{PLAINLY} <verdict:verdict>"
_ON = f"[,] (on|in|for|to|upon|in the (case|matter) of|with respect to) {CASE}"
_RULING = Pattern(
    f"([that|in|on] {CASE} {PLAINLY} {_IS} {_VERDICT}|[:|as] {_VERDICT} [{_ON}|<cases:cases>])", READERS
)
_MORE = Pattern(
    f"""[,|;] [and] [therefore|thus|hence|so|likewise|consequently]
    (<cases:cases> [[,] <r:remark> [,]] {_IS} {_VERDICT}|{_VERDICT} (on|in|for) <cases:cases>)""",
    READERS,
)
_IN_CASE = Pattern("(on|in|for) (cfj|case) <cases:cases>", READERS)
_AS_FOLLOWS = Pattern("[these [cases|cfjs]] (as follows|thus|the following) :")
_IN_TURN = Pattern("[,] [and] <verdict:verdict>", READERS)
_THE_CASE = Pattern(CASE, READERS)
FINDING = f"({JUDGEMENT}|verdict|ruling|finding|decision)"


def _case_above(page: TokenPage, at: int) -> int | None:
    found = {int(m[1]) for line in page.quoted(page.passage(at)) if (m := _QUOTED_CASE.match(line[:100]))}
    return found.pop() if len(found) == 1 else None


def _judged(context: Context, start: int, end: int, verdicts: list[tuple[int | None, str]]) -> MoveReading:
    page = context.page
    stands = breaks_off(page, end, comment=True) or page.words[end - 1 : end + 1] == ["irrelevant", "to"]
    if page.words[end] in ("or", "/") or not stands:
        return near_miss(end, "It does not give one plain verdict.", examples.VERDICT)
    analysis = page.new_text
    # A verdict that is a sentence of its own is not part of the analysis.
    own = page.text[page.starts[context.sentence] : page.ends[end - (not page.stops(end))]]
    if page.ends_sentence(end) and start - context.sentence < 4:
        page.spend(len(analysis) // 200)
        before, _, after = analysis.partition(own)
        analysis = f"{before.rstrip(' ')}{after if before.strip() else after.lstrip()}".strip()
    return MoveReading(
        end,
        [
            Judge(cfj=_case_above(page, start) if n is None else n, verdict=v, analysis=analysis)
            for n, v in verdicts
        ],
    )


def _topic(context: Context, start: int, end: int) -> list[int] | None:
    """The case that "it" stands for in "CFJ 3 is plain, so I judge it TRUE"."""
    page, first = context.page, context.sentence
    if page.words[first] not in _LABELS or not {"it", "them"} & {*page.words[start:end]}:
        return None
    found = slots.serials(page, first, _LABELS)
    return found[1] if found and page.words[found[0]] in ("is", "are", "asks", "turns") else None


def _with_the_rest(context: Context, start: int, ruling: Match) -> MoveReading:
    page, end = context.page, ruling.end
    cases, words = ruling.slots.get("cases"), [ruling.slots["verdict"][0]]
    if not cases and (late := _IN_CASE.match(page, end, breaks_off)):
        cases, end = late.slots["cases"], late.end
    cases = cases or _topic(context, start, end) or [None]
    while len(words) < len(cases) and not _MORE.match(page, end) and (turn := _IN_TURN.match(page, end)):
        words.append(turn.slots["verdict"][0])
        end = turn.end
    if 1 < len(words) < len(cases):
        return near_miss(end, "It gives fewer verdicts than cases.", examples.VERDICT)
    verdicts = list(zip(cases, words if len(words) > 1 else words * len(cases), strict=True))
    end += page.words[end] == "respectively"
    while page.breaks[end] < 2 and (more := _MORE.match(page, end)):
        verdicts += [(number, more.slots["verdict"][0]) for number in more.slots["cases"]]
        end = more.end
    return _judged(context, start, end, verdicts)


def _judge(context: Context, match: Match) -> MoveReading | None:
    page = context.page
    if ruling := _RULING.match(page, _AS_FOLLOWS.skip(page, match.end)):
        # "I find this irrelevant" is an opinion.
        formal = page.words[match.start] == "judge" or "cases" in ruling.slots or ruling.slots["verdict"][1]
        precedent = page.words[match.end] == "that" and not ruling.slots["verdict"][1]
        return _with_the_rest(context, match.start, ruling) if formal and not precedent else None
    case = _THE_CASE.match(page, match.end)
    if page.words[match.start] != "judge":
        return None
    if case and {"cases", "noun"} & case.slots.keys():
        guess = did_you_mean(page.words[case.end], ("TRUE", "FALSE"))
        page.spend(30)
        return near_miss(case.end, f"I cannot find a verdict in it.{guess}", examples.VERDICT)
    if page.words[match.end] in ("accordingly", "so") or page.ends_sentence(match.end):
        return near_miss(match.end, "It does not give the verdict itself.", examples.VERDICT)
    rest = range(match.end, sentence_end(page, match.end))
    if page.words[match.end] in _LABELS or any(
        page.words[p] in VERDICTS and page.in_capitals(p) for p in rest
    ):
        return near_miss(match.end, "I cannot be sure of the case and the verdict.", examples.VERDICT)
    return None


def _court(context: Context, match: Match) -> MoveReading | None:
    """A judge who writes as "this court"."""
    ruling = _RULING.match(context.page, match.end)
    return _with_the_rest(context, match.start, ruling) if ruling and ruling.slots["verdict"][1] else None


def _stated(context: Context, match: Match) -> MoveReading:
    return _with_the_rest(context, match.start, match)


def _is_cited(page: TokenPage, at: int) -> bool:
    """A row of a case and its verdict is in a list of old cases, to go by the words that introduce it."""
    if not _PRECEDENTS.isdisjoint(page.word_set):
        return True
    top = at = page.line_start(at)
    while at and not page.over(at - 1):
        top = page.line_start(at - 1)
        if page.words[top + (not page.is_word(top))] not in _LABELS or at - top > 20:
            break
        at = top
    lead = page.words[max(top, at - 40) : at]
    return not _CITES.isdisjoint(lead) or (lead[-1:] == [":"] and _OWN_FINDING.isdisjoint(lead))


def _headed(context: Context, match: Match) -> MoveReading | None:
    """ "CFJ 3: TRUE" """
    page = context.page
    if not (match.slots["verdict"][1] and page.ends_sentence(match.end)):
        return None
    performs = not {"i", "is"}.isdisjoint(page.words[match.start : match.end])
    if not performs and _is_cited(page, match.start):
        hint = examples.verdict(match.slots["verdict"][0].upper())
        return near_miss(match.end, "It may be a verdict, or only cite an earlier one.", hint)
    return _stated(context, match)


def _throw_out(context: Context, match: Match) -> MoveReading | None:
    if not {"cases", "noun"} & match.slots.keys() or match.slots.get("noun") == "statement":
        return None
    if "noun" not in match.slots and _LABELS.isdisjoint(context.page.words[match.start : match.end]):
        return None
    verdict = "dismissed" if context.page.words[match.start] == "dismiss" else "rejected"
    return _judged(context, match.start, match.end, [(n, verdict) for n in match.slots.get("cases", [None])])


def _form(pattern: str, read: FormReader = _stated, spoken: bool = True) -> MoveForm:
    return MoveForm(Pattern(pattern, READERS), read, spoken)


_ENTER = "(enter|return|deliver|assign|issue|render|give|submit|make|pronounce|hand down|reach)"
_A_FINDING = f"[a|the|my|the following] {FINDING}"
FORMS = [
    _form("(judge|find|rule|hold|declare|adjudge|re-judge|rejudge)", _judge),
    _form(f"{_ENTER} [{CASE}] {_A_FINDING} [{_ON}] [of|:|as] {_VERDICT} [{_ON}]"),
    _form(f"assign {_VERDICT} {_ON}"),
    _form(f"(dismiss|reject) {CASE}", _throw_out),
    _form(
        "(this|the) (court|judge) [therefore|hereby|thus] (judges|finds|rules|holds)", _court, spoken=False
    ),
    _form(f"my {FINDING} [{_ON}|of {CASE}] (is [therefore|thus] [:]|:) {_VERDICT}", spoken=False),
    _form(f"({JUDGEMENT}|verdict|ruling) [{_ON}] : {_VERDICT}", spoken=False),
    _form(
        f"""(in|on|for|as for|as to|regarding|(in|on) the (matter|case) of|with (regard|respect) to)
        {CASE} [,|:] [then ,] I (judge|find|rule|{_ENTER} {_A_FINDING} of)
        [it|[that] (the|this|its) (statement|case)] {_IS} {_VERDICT}""",
        spoken=False,
    ),
    _form(
        f"(cfj|cfjs) <cases:cases> (:|-|is hereby [judged]|: I judge [it]) {_VERDICT}", _headed, spoken=False
    ),
    _form(
        f"cfj <cases:cases> is [therefore|thus|accordingly] judged [to be] {_VERDICT}", _headed, spoken=False
    ),
    _form(f"cfj <cases:cases> is {_VERDICT} [,|;|.] [and] I so (judge|rule|find)", spoken=False),
]
