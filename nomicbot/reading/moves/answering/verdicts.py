"""A judge's verdict in any wording, on a case that awaits it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from nomicbot.reading.engine.courtesies import NO, YES
from nomicbot.reading.engine.page import TokenPage, vocabulary
from nomicbot.reading.engine.patterns import Pattern
from nomicbot.reading.moves import Judge
from nomicbot.reading.moves.answering.asked import Asked, Matter
from nomicbot.reading.moves.answering.lexicon import Lexicon, Sign
from nomicbot.reading.moves.answering.remarks import Remark, Reply, bare_words
from nomicbot.reading.moves.answering.weights import IDLE, UNSURE, Heard, in_earnest, wavers, weight

_USUAL = {
    "true": "true",
    "false": "false|untrue",
    "rejected": """reject|rejected|rejecting|dismiss|dismissed|dismissing
        |(throw|throwing|thrown|threw|toss|tossing|tossed|chuck|chucking|chucked|strike|striking|struck|kick
        |kicking) [it|this|this one|the case|this case] out""",
}
# These point to a verdict, and are not its name.
_HINTS = {"yes": "true", "no": "false", "idle": "rejected"}
_LEANINGS = {
    **dict.fromkeys(vocabulary("favour favor right accurate valid persuaded convinced"), "true"),
    **dict.fromkeys(vocabulary("against disagree fails invalid"), "false"),
}
_OPPOSITE = {"true": "false", "false": "true"}
_SMALL = vocabulary("a an the is are was be do does to of")
_COPULAS = vocabulary("is isnt its are arent does doesnt")
_ANSWERS = vocabulary("true false yes no rule judge vote")
_DENIALS = vocabulary("not no never isnt arent doesnt dont cant cannot didnt wasnt")
_TURNS = Pattern("(but|though|although|however|yet|then again|that said|even so|mind you|on the other hand)")
_MUSING = Lexicon(
    undecided="""(havent|have not|not|cant|cannot|yet to) [yet|quite|really|fully] (decide|decided
        |(make|made) (up my mind|my mind up))|(im|am|still) undecided|no (verdict|ruling|decision) yet
        |(need to|have to|want to|let me|ill|will) (think|ponder|mull|reflect|sleep on|have a think)
        |still (thinking|deciding|pondering|mulling|musing|weighing|torn|unsure|not sure|on the fence)
        |(need|needs) [some|a bit|a little] more (thought|thinking|time)|(jurys|jury is) [still] out""",
    filler="some|more|bit|little|while|longer|further|about|over|through|up|again|first|wait|hang on",
)


@lru_cache(maxsize=8)
def _lexicon(verdicts: tuple[str, ...]) -> Lexicon:
    own = {verdict: verdict for verdict in verdicts if verdict.isalpha()}
    return Lexicon(
        "true false verdict judgement dismissed rejected",
        speaker="(court|judge|bench) (says|thinks|reckons)|I mean",
        other="true (or|/|nor) false",
        **{f"={verdict}": words for verdict, words in (own | _USUAL).items()},
        yes=f"""{YES}|aye|correct|uphold|upheld|affirm|affirmed|of course [it is]|agree|stands|holds
            |for the (plaintiff|caller)|sustained""",
        no=f"""{NO}|nay|incorrect|wrong|denied|overruled|for the defendant
            |(of course|absolutely|definitely|certainly) not""",
        idle="""irrelevant|frivolous|moot|(decline|refuse) to (rule|judge|hear|answer)|no case
            |waste of|too vague""",
        act="""rule|rules|ruling|ruled|judge|judged|judging|judgement|judgment|verdict|find|finds|finding
            |decision|decide|declare|pronounce|deem|hold|conclude|conclusion|answer|say|(go|going) with
            |call|calling|vote""",
        filler="""statement|claim|case|cfj|court|bench|your|has to|gotta|indeed|plainly|#|going|100 %|by
            |opinion|counts|count|does|closed|type|kind|sort|oh no""",
    )


class HeardVerdict(NamedTuple):
    """A verdict that one remark may give."""

    verdict: str
    weight: int
    remark: Remark


def ruling(reply: Reply, asked: Asked) -> list[Heard]:
    """At most one, on the case in hand or the one that the letter names."""
    stated = {word for case in asked.cases for word in _gist(case.text)} - _ANSWERS

    def find(page: TokenPage, at: int) -> Sign | None:
        word = page.words[at]
        if page.words[at - 1] in ("cfj", "case", "#") and word.isdecimal() and len(word) < 10:
            return Sign("named", at, at + 1, (int(word),))
        return Sign("stated", at, at + 1) if word.removesuffix("s") in stated else None

    letter = reply.remarks(_lexicon(tuple(asked.verdicts)), find) if asked.cases else []
    named = {asked.case_in_hand} if asked.case_in_hand else {n for remark in letter for n in remark.numbers}
    meant = [case for case in asked.cases if case.number in named or not named]
    if len(meant) != 1:
        return []
    # Away from the case's thread, only a plain "I rule ..." is worth a question.
    remarks = [
        r for r in letter if {*r.numbers} <= {meant[0].number} and (named or (r.plain and r.has("act")))
    ]
    found = [each for remark in remarks for each in _rulings(remark, letter, meant[0]) if each.weight > IDLE]
    hunch = not found
    if hunch and named and not any(remark.has("later", "joke") for remark in letter):
        found = [*_by_polarity(letter)]
    if not found:
        return []
    best = _best(found, letter)
    analysis = reply.page.exact(0, reply.page.passage_end(0)) if len(letter) > 1 else ""
    move = Judge(cfj=meant[0].number, verdict=best.verdict, analysis=analysis)
    firm = named and not reply.mentions(_MUSING, "undecided")
    return [Heard(move, best.weight if firm else UNSURE, best.remark.sentence, hunch)]


def takes_it_back(reply: Reply, verdict_ends: int) -> bool:
    """After the verdict, a remark says that the judge has not decided, and speaks of nothing else."""
    return reply.mentions(_MUSING, "undecided") and any(
        remark.start >= verdict_ends and remark.has("undecided") and not remark.has("other", "name", "report")
        for remark in reply.remarks(_MUSING)
    )


def _best(found: list[HeardVerdict], letter: list[Remark]) -> HeardVerdict:
    """The last of the surest. It is doubtful if the letter says otherwise as firmly."""
    rivals = [each for each in found if _by_name(each.remark)] or found
    best = max(reversed(rivals), key=lambda each: (each.weight, each.remark.has("act")))
    firm = best.remark.has("act")
    if any(each.verdict != best.verdict and (each.weight >= best.weight or not firm) for each in rivals):
        return best._replace(weight=UNSURE)
    agreeing = [each.remark for each in found if each.verdict == best.verdict]
    # "Yes, it's a hat."
    if any(r.has("yes", "no") for r in agreeing) and any(r.has("stated") for r in agreeing):
        return best._replace(weight=max(best.weight, min(weight(r, letter) for r in agreeing)))
    return best


def _by_name(remark: Remark) -> list[Sign]:
    return [sign for sign in remark.signs if sign.kind.startswith("=")]


def _rulings(remark: Remark, letter: list[Remark], case: Matter) -> Iterator[HeardVerdict]:
    if not (_by_name(remark) or remark.has("stated", *_HINTS)):
        return
    page, level, gist = remark.page, weight(remark, letter), _gist(case.text)
    restated = {*gist} <= {word.removesuffix("s") for word in remark.words}
    follower = letter[letter.index(remark) + 1 :][:1]
    yields = any(r.joint in ("but", "though") and r.sentence == remark.sentence for r in follower)
    for sign in _by_name(remark):
        word, cued = sign.kind[1:], remark.has("act") or page.in_capitals(sign.start)
        denied = any(other.start < sign.start for other in remark.of("not"))
        # "It's true that I know nothing" and "True, but ..." grant a point.
        grants = word == "true" and (
            sign not in (remark.signs[0], remark.signs[-1])
            or (page.words[sign.end] == "that" and not restated)
        )
        concedes = yields or (word == "true" and _is_turned_from(remark, letter))
        doubt = (concedes and not cued) or (
            remark.has("not") and not (denied and remark.plain) and word != "false"
        )
        if (remark.plain or cued or not grants) and (not denied or word in _OPPOSITE):
            yield HeardVerdict(_OPPOSITE[word] if denied else word, level - doubt, remark)
    for sign in () if remark.has("not") and not remark.has("stated") else remark.of(*_HINTS):
        if remark.plain or sign.kind == "idle":
            sure = remark.has("act") and sign.kind != "idle"
            yield HeardVerdict(_HINTS[sign.kind], level if sure else min(level, UNSURE), remark)
    # The statement itself, said back or denied.
    in_short = remark.plain and gist[-1:] == [
        page.words[s.start].removesuffix("s") for s in remark.of("stated")[-1:]
    ]
    if (
        remark.has("stated")
        and not _by_name(remark)
        and (in_short or (restated and len(remark.of("other")) < 4))
    ):
        words = page.words[remark.start : remark.of("stated")[-1].end]
        same = _DENIALS.isdisjoint(words) == _DENIALS.isdisjoint(bare_words(case.text))
        sure = remark.has("act") and restated and in_short
        yield HeardVerdict("true" if same else "false", level if sure else min(level, UNSURE), remark)


def _is_turned_from(remark: Remark, letter: list[Remark]) -> bool:
    """A "but" comes later in its sentence, or opens the next."""
    page, stop = remark.page, remark.sentence.stop
    following = [other.sentence.start for other in letter if other.start >= stop][:1]
    return any(_TURNS.match(page, at) for at in (*range(remark.end, stop), *following))


def _by_polarity(letter: list[Remark]) -> Iterator[HeardVerdict]:
    """The last resort. "I rule that it is one" and "of course it isn't" name no verdict, and lean one way."""
    if letter and letter[-1].plain and in_earnest(letter[-1]) and not letter[-1].has("not"):
        yield from (HeardVerdict(sign.kind[1:], UNSURE, letter[-1]) for sign in _by_name(letter[-1]))
    for remark in letter:
        ruled = remark.page.words[remark.of("act")[0].end : remark.end] if remark.has("act") else []
        rules = len(remark.signs) > 3 and not _COPULAS.isdisjoint(ruled)
        curt = remark.plain and remark.says("it", "its", "statement") and remark.says(*_COPULAS, "counts")
        hints = [_HINTS[sign.kind] for sign in remark.of(*_HINTS)]
        hints += [_LEANINGS[word] for word in remark.words if word in _LEANINGS]
        if (rules or curt or (hints and not wavers(letter))) and weight(remark, letter) > IDLE:
            leaning = hints[0] if hints else "true"
            denied = remark.has("not") and leaning in _OPPOSITE
            yield HeardVerdict(_OPPOSITE[leaning] if denied else leaning, UNSURE, remark)


def _gist(statement: str) -> list[str]:
    return [word.removesuffix("s") for word in bare_words(statement) if word not in _SMALL | _DENIALS]
