"""A judge's verdict in any wording, on a case that awaits it."""

from functools import lru_cache

from nomicbot.reading.engine.page import TokenPage, vocabulary
from nomicbot.reading.moves import Judge
from nomicbot.reading.moves.answering.asked import Asked, Matter
from nomicbot.reading.moves.answering.lexicon import Lexicon, Sign
from nomicbot.reading.moves.answering.remarks import Remark, Reply, bare_words
from nomicbot.reading.moves.answering.weights import IDLE, UNSURE, Heard, weight

_USUAL = {
    "true": "true",
    "false": "false|untrue",
    "rejected": """reject|rejected|rejecting|dismiss|dismissed|dismissing
        |(throw|throwing|thrown|toss|tossing|chuck) [it|this|this one|the case|this case] out""",
}
# These point to a verdict, and are not its name.
_HINTS = {"yes": "true", "no": "false", "idle": "rejected"}
_OPPOSITE = {"true": "false", "false": "true"}
_SMALL = vocabulary("a an the is are was be do does to of")
_COPULAS = vocabulary("is isnt its are arent does doesnt")
_ANSWERS = vocabulary("true false yes no rule judge vote")
_DENIALS = vocabulary("not no never isnt arent doesnt dont cant cannot didnt wasnt")


@lru_cache(maxsize=8)
def _lexicon(verdicts: tuple[str, ...]) -> Lexicon:
    own = {verdict: verdict for verdict in verdicts if verdict.isalpha()}
    return Lexicon(
        "true false verdict judgement dismissed rejected",
        **{f"={verdict}": words for verdict, words in (own | _USUAL).items()},
        yes="""yes|yeah|yep|yup|aye|correct|uphold|upheld|affirm|affirmed|of course [it is]|agree|stands|holds
            |👍|✅|✔""",
        no="""no|nope|nah|nay|incorrect|wrong|denied|overruled|👎|❌
            |(of course|absolutely|definitely|certainly) not""",
        idle="irrelevant|frivolous|moot|(decline|refuse) to (rule|judge|hear|answer)|no case",
        act="""rule|rules|ruling|ruled|judge|judged|judging|judgement|judgment|verdict|find|finds|finding
            |decision|decide|declare|pronounce|deem|hold|conclude|conclusion|answer|say|(go|going) with
            |call|calling|vote""",
        filler="""statement|claim|case|cfj|court|bench|your|has to|gotta|indeed|plainly|#|going|100 %|by
            |opinion|counts|count|does|closed|type|kind|sort""",
    )


def verdict(reply: Reply, asked: Asked) -> list[Heard]:
    """At most one, on the case in hand or the one that the letter names."""
    numbers = {case.number for case in asked.cases}
    stated = {word for case in asked.cases for word in _gist(case.text)}

    def numbered(page: TokenPage, at: int) -> Sign | None:
        word = page.words[at]
        labelled = page.words[at - 1] in ("cfj", "case", "#") and word.isdecimal() and len(word) < 10
        if labelled:
            return Sign("named", at, at + 1, (int(word),))
        return Sign("stated", at, at + 1) if word.removesuffix("s") in stated - _ANSWERS else None

    remarks = reply.remarks(_lexicon(tuple(asked.verdicts)), numbered) if numbers else []
    named = {number for remark in remarks for number in remark.numbers}
    meant = [case for case in asked.cases if case.number == asked.case_in_hand] or [
        case
        for case in asked.cases
        if case.number in named or (len(numbers) == 1 and asked.case_in_hand is None)
    ]
    if len(meant) != 1:
        return []
    case, in_hand = meant[0], asked.case_in_hand is not None or meant[0].number in named
    found = [
        (level, word, remark)
        for remark in remarks
        if {*remark.numbers} <= {case.number} and (in_hand or remark.has("act"))
        for level, word in _verdicts_in(reply, remark, remarks, case)
        if level > IDLE and (in_hand or remark.plain)
    ]
    if not found and in_hand and not any(remark.has("later", "joke") for remark in remarks):
        # "I rule that it is one." It is a ruling, and only its polarity says which.
        found = [
            (UNSURE, "false" if remark.has("not", "no") else "true", remark)
            for remark in remarks
            if remark.has("act") and len(remark.signs) > 3 and weight(remark, remarks) > IDLE
            if not _COPULAS.isdisjoint(reply.page.words[remark.of("act")[0].end : remark.signs[-1].end])
        ]
    if not found:
        return []
    by_name = [each for each in found if any(sign.kind[0] == "=" for sign in each[2].signs)]
    level, word, remark = max(reversed(by_name or found), key=lambda each: (each[0], each[2].has("act")))
    agreeing = [other for _, said, other in found if said == word]
    if all(any(other.has(*kinds) for other in agreeing) for kinds in (["yes", "no"], ["stated"])):
        level = max(level, min(weight(other, remarks) for other in agreeing))  # "Yes, it is a hat."
    rivals = [each for each in by_name or found if each[1] != word]
    if not in_hand or any(rival >= level or not remark.has("act") for rival, _, _ in rivals):
        level = UNSURE
    analysis = reply.page.exact(0, reply.page.passage_end(0)) if len(remarks) > 1 else ""
    return [Heard(Judge(cfj=case.number, verdict=word, analysis=analysis), level, remark.sentence)]


def _verdicts_in(reply: Reply, remark: Remark, letter: list[Remark], case: Matter) -> list[tuple[int, str]]:
    page, level, found = reply.page, weight(remark, letter), []
    said = {word.removesuffix("s") for word in page.words[remark.signs[0].start : remark.signs[-1].end]}
    gist = _gist(case.text)
    for sign in remark.signs:
        denied = any(other.start < sign.start for other in remark.of("not"))
        if sign.kind[0] == "=":
            word = sign.kind[1:]
            # "It's true that I know nothing" and "True, but ..." grant a point.
            grants = page.words[sign.end] == "that" and not {*gist} <= said and word == "true"
            after = letter[letter.index(remark) + 1 :][:1]
            yields = any(r.joint in ("but", "though") and r.sentence == remark.sentence for r in after)
            cued = remark.has("act") or page.in_capitals(sign.start)
            if (
                remark.plain
                or cued
                or (not grants and (sign is remark.signs[-1] or sign is remark.signs[0] or word != "true"))
            ):
                doubt = (yields and not cued) or (denied and not remark.plain)
                if not denied or word in _OPPOSITE:
                    found.append((level - doubt, _OPPOSITE[word] if denied else word))
        elif sign.kind in _HINTS and (remark.plain or sign.kind == "idle") and not denied:
            found.append(
                (
                    level if remark.has("act") and sign.kind != "idle" else min(level, UNSURE),
                    _HINTS[sign.kind],
                )
            )
    echoed = gist and (
        ({*gist} <= said and len(remark.of("other")) < 4) or (remark.plain and gist[-1] in said)
    )
    if echoed and not any(sign.kind[0] == "=" for sign in remark.signs):
        # The statement itself, said back or denied.
        words = page.words[remark.signs[0].start : (remark.of("stated") or remark.signs)[-1].end]
        same = _DENIALS.isdisjoint(words) == _DENIALS.isdisjoint(bare_words(case.text))
        found.append((level if remark.has("act") else min(level, UNSURE), "true" if same else "false"))
    return found


def _gist(statement: str) -> list[str]:
    return [word.removesuffix("s") for word in bare_words(statement) if word not in _SMALL | _DENIALS]
