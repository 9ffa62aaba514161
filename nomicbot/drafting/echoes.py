"""Sentences that spell out what a rule does anyway: "A player who cannot pay spends nothing."

People say these in too many ways for patterns. So each kind has words that must be there and words that may
be, and any other word must be grammar or have been said already. The clause must then bear the sentence out.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nomicbot.drafting.meaning import STRICT, Aside, Do, Formula, Occasion, Steps, When
from nomicbot.drafting.tokens import forms, tokens_of
from nomicbot.english.nouns import singular


class Echo(NamedTuple):
    """One kind of such sentence."""

    signs: tuple[str, ...]  # Patterns that must all be found.
    words: str  # What else it may say.
    steps: Steps


_GLUE = """
a an the this that these those it its they them their theirs be have do can may will shall must would to of
for in on at by with from and or but so if when where who which whoever there any anyone someone player
person people 's rule way under one such all as than simply just
"""
_FAILS = (
    r"\b(?:can not|shall not|null|denied|blocked|not (?:take place|occur|move|succeed|get to)|too bad"
    r"|tough|no good|may not|must not|fails?|failed|(?:no|without) effect|not happen|nothing|refused"
    r"|rejected|void|invalid|ineffective|ignored|bounces?"
    r"|not (?:go through|count|work|allowed|made|possible)|no (?:deal|sale|dice)|out of luck)\b"
)
_FAILING = """
not no nothing fail effect without happen refuse reject void invalid ineffective ignore bounce go through
count work allow make possible deal sale luck out attempt try purported whole entire entirely outright move
action change lose spend pay take cost charge hand keep null deny block place occur succeed too bad tough
good get stay remain transfer submission submit proposal part partial at consume waste hands money exchange
trade order
"""
_AFFORDING = """
afford enough lack sufficient insufficient fund fee price cost amount full both either ingredient material
many much cover short fewer less than need require hold own possess submit submission propose proposal
purchase buy transfer payment trade sender buyer payer total plus credit debt overdraft unless only up front
unable able too few balance first below zero negative into leave put miss target victim none go steal give
necessary requisite
"""
_TYING = """
tie several multiple two more than share each every both full amount bonus prize receive get gain lose pay
win event case place first last most fewest least lowest highest lead leader top bottom among between
together joint jointly winner victory apply count equal same score
"""


def _confirming(pattern: str) -> Steps:
    return (Aside(pattern),)


_STRICTLY = (When(Occasion("recalled", "priced", theirs=True), (STRICT,)),)
_ECHOES = [
    Echo(
        (r"\bwould\b", r"\bmore .*than they (?:have|hold|own)\b", r"\b(?:all|everything|zero|0|what)\b"),
        "lose more instead all everything zero 0 what go drop only end up hold own",
        _confirming("never below 0"),
    ),
    Echo(
        (r"\bnot (?:have to|need to|be)? ?(?:spen[dt]|pay|paid|consumed?|used? up|lost)\b",),
        "not need spend pay consume use up lose keep",
        _confirming(r"(?s)^(?!.*(?:charge|take|transfer) ).*(?:require|refuse) "),
    ),
    Echo(
        (r"\bonly (?:one|once)\b|\bonce\b", r"\b(?:per|each) proposal\b"),
        "only once per each award give earn receive count pay",
        _confirming("when a proposal is (?:decided|adopted|rejected)"),
    ),
    Echo(
        (
            r"\b(?:not (?:afford|pay|cover)|unable to|lacks?|lacking|not have|insufficient|without (?:enough"
            r"|the|sufficient)|too few|short|missing|unless they (?:have|can)|(?:target|victim) (?:has"
            r"|have) no|(?:has|have|with) (?:no|none|fewer|less)|would (?:go|leave|take|put))\b",
            _FAILS,
        ),
        f"{_FAILING} {_AFFORDING}",
        _STRICTLY,
    ),
    Echo(
        (
            r"\b(?:must|have to|need to) (?:have|own|hold|be able to)\b|\bthey need\b"
            r"|^no (?:credit|debt|overdrafts?|loans?|ious?|going (?:negative|into debt))\b"
            r"|\bonly .* they (?:have|own|can afford)$|\bnot .* more \w* ?than they (?:have|own|hold)$",
        ),
        f"{_AFFORDING} no not go more what give extend allow offer loan iou",
        _STRICTLY,
    ),
    Echo(
        (
            r"\b(?:exceed\w*|more than|larger than|greater than|over|beyond)\b",
            r"\b(?:balance|holdings?|they (?:have|hold|own)|funds)\b",
            _FAILS,
        ),
        f"{_FAILING} {_AFFORDING} exceed more large great over beyond holding give send",
        _STRICTLY,
    ),
    Echo(
        (
            r"\b(?:would|excess|purported|attempts?|tries|try|trying|further|beyond|exceeds?|exceeding|over"
            r"|extra|second|third|additional|again)\b",
            _FAILS,
            r"\b(?:limit|cap|over|exceed\w*|beyond|attempts?|tries|further|that|this|again|second|third"
            r"|extra)\b",
        ),
        f"{_FAILING} second third sooner earlier early before day week further excess beyond exceed over"
        " past extra additional again limit cap put bring gift transfer payment purchase total same"
        " than more",
        _confirming(
            r"ration |over the limit|may have more than|require amount is at most|before a proposal is made"
        ),
    ),
    Echo(
        (
            r"\b(?:ties?|tied|tying)\b",
            r"\b(?:each|all|every|both|everyone|share the (?:win|victory)|joint\w*|together)\b",
            r"^(?!.*\b(?:share|split)s? (?!the (?:win|victory)))",
        ),
        f"{_TYING} everyone",
        _confirming(r"is the (largest|smallest) of"),
    ),
    Echo(
        (r"\b(?:ties?|tied|tying)\b", r"\b(?:nobody|nothing|none|neither|no \w+|a player \w+ not)\b"),
        f"{_TYING} nobody nothing anything none neither no not happen award give",
        (Do(Formula("@untied")),),
    ),
    Echo(
        (
            r"\b(?:excess|surplus|beyond|over|above|extras?|overflow|past|more)\b",
            r"\b(?:lost|discarded|wasted|destroyed|vanish\w*|disappears?|forfeit\w*|thrown|evaporates?"
            r"|spills?|gone|ignored|wanders?|runs?|escapes?|rots?|dropped|removed|capped"
            r"|not (?:gained|received|kept|awarded))\b",
        ),
        "excess surplus beyond over above extra overflow past more than lose discard waste destroy vanish"
        " disappear forfeit throw away out evaporate spill go ignore gain receive get earn limit cap maximum"
        " anything take put amount wander off run escape rot drop remove not keep award would capacity"
        " exceed bring",
        _confirming(r"never above|the smallest of|is more than"),
    ),
    Echo(
        (
            r"\b(?:nothing|no \w+|not (?:get|gain|earn|receive|score|pay|count))\b",
            r"\b(?:fails?|failed|defeated|rejected|voted down|not pass|losing)\b",
        ),
        "nothing no not get gain earn receive score pay count fail defeat reject vote down pass lose dissent"
        " against proposal author worth award give reward bonus",
        _confirming(r"(?s)^(?!.*is (?:rejected|decided|cast|made)).*when a proposal is adopted"),
    ),
    Echo(
        (
            r"\b(?:nothing|no \w+)\b",
            r"\b(?:else|others|otherwise|after (?:that|them)|later|latecomers|the rest)\b",
        ),
        "nothing no get gain earn receive happen everyone else other otherwise after later latecomer rest",
        _confirming(r"\bif\b|where"),
    ),
    Echo(
        (
            r"^no (\w+) no \w+$|\b(?:with|has|have|owns?|holds?) no \w+ .*\b(?:nothing|none|no \w+)$"
            r"|\bwithout .*\bnothing$",
        ),
        "no nothing none get gain earn receive own hold without",
        _confirming(r"award \(?[^.]*the balance of|where the balance of"),
    ),
    Echo(
        (r"\b(?:no|nobody|not|only)\b", r"\b(?:other|else|again|further|second|more|once|one)\b"),
        "no not nobody only other else again further second more once award give get receive happen"
        " ever grant",
        _confirming(r'count 1 "first" for the game|since the start of the game'),
    ),
    Echo(
        (r"\b(?:repeats?|repeated|repeatedly|again|as many times|as often)\b",),
        "repeat repeatedly again as long many time often possible necessary need happen until process apply",
        _confirming(r"\bwhile "),
    ),
    Echo(
        (
            r"\b(?:fee|tax|cost|price|payment|money)s?\b",
            r"\b(?:destroyed|vanish\w*|disappears?|burn\w+|nobody|lost|out of the game|not refunded)\b",
        ),
        "fee tax cost price payment money destroy vanish disappear burn nobody lose go out game remove pay"
        " not refund",
        _confirming(r"charge |take "),
    ),
    Echo(
        (
            r"\b(?:may|can|even if|allowed|fine)\b",
            r"\b(?:negative|below zero|debt)\b",
            r"^(?!.*\b(?:not|never|no)\b)",
        ),
        "even allow fine negative below zero debt go take put make leave send into result score total"
        " balance drop fall",
        _confirming(r"(?s)^(?!.*never below)(?=.*take )"),
    ),
    Echo(
        (
            r"\b(?:extra|additional|more than one|multiple|second|further|several)\b",
            r"\b(?:not (?:add|stack|help|count|matter)|no (?:further|extra|additional|difference|more)"
            r"|nothing)\b",
        ),
        "extra additional more than multiple second further several not add stack help count matter no"
        " difference nothing anything give make effect benefit own hold",
        _confirming(r"is at least 1\b"),
    ),
    Echo(
        (r"\bquorum\b", r"\b(?:fails?|failed|rejected|not (?:pass|adopted)|defeated)\b"),
        "quorum fail reject not pass adopt defeat proposal vote voter fewer less than reach meet make"
        " without howsoever however cast regardless how matter no whatever lack want miss",
        _confirming("before a proposal is adopted"),
    ),
    Echo(
        (
            r"\b(?:jump|skip|pass|go)\w* (?:over|past)\b",
            r"\b(?:fine|safe|nothing|not count|okay|ok|harmless)\b",
        ),
        "jump skip pass go over past fine safe nothing not count okay ok harmless",
        _confirming(r" is -?[0-9]+\b"),
    ),
    Echo(
        (
            r"\b(?:would|if|any)\b",
            r"\b(?:lower|below|under|negative|further|past|more than they have)\b",
            r"\b(?:instead|go|goes|stops?|stays?|only|remains?|reduces?|sets?|leaves?|takes?|becomes?)\b",
        ),
        "loss penalty deduction change fine take bring put reduce lower below under negative further past"
        " instead stop stay only remain set leave become go drop fall zero 0 score far down lose more"
        " hit end up",
        _confirming("never below 0"),
    ),
    Echo(
        (r"\b(?:used up|consumed|destroyed|spent|gone|lost)\b", r"^(?!.*\b(?:not|no|never|if|when|all)\b)"),
        "get use up consume destroy spend go lose ingredient material process levy collect tax take pay",
        _confirming(r"charge |take "),
    ),
    Echo(
        (
            r"\b(?:leftovers?|remainder|remaining|rest|spare|left over)\b",
            r"\b(?:stays?|remains?|kept|keeps?|carr\w+)\b",
        ),
        "leftover remainder remain rest spare leave over stay keep carry put",
        _confirming(r"\bwhile |rounded down"),
    ),
    Echo(
        (r"\bself|\bthemselves\b", _FAILS + r"|^no\b"),
        f"{_FAILING} self themselves target",
        _confirming("target is not the player"),
    ),
    Echo(
        (
            r"\b(?:say|announce|declare|claim|post)\b|\bnot automatic",
            r"\b(?:have to|must|need to|not automatic)\b",
        ),
        "say announce declare claim post need not automatic win happen own",
        _confirming('move "'),
    ),
    Echo(
        (r"\bnot automatic|\bnot happen (?:on|by)",), "not automatic happen own itself", _confirming('move "')
    ),
    Echo(
        (
            r"\b(?:after (?:that|them)|else|later|latecomers?|second|others|subsequent)\b",
            _FAILS + r"|too late|out of luck",
        ),
        f"{_FAILING} luck everyone after else later latecomer second other claim subsequent until"
        " tomorrow next"
        " day everybody late earn receive score gain same",
        _confirming('count 1 "first" for the game'),
    ),
    Echo(
        (r"\b(?:attempts?|tries|trying|try)\b", _FAILS),
        f"{_FAILING} give send convert reverse other direction",
        _confirming(""),
    ),
    Echo(
        (r"\b(?:one-way|one way|reverse|other way|vice versa|going back|other direction|converting back)\b",),
        "one-way reverse other vice versa go back direction not no only round around work allow possible"
        " conversion convert exchange trade street strictly",
        _confirming(r"(?s)^(?!.*move .*move ).*move "),
    ),
    Echo(
        (
            r"\b(?:resets?|refresh\w*|starts? (?:over|again|afresh))\b",
            r"\b(?:limit|count|allowance|counter|cap)\b",
            r"\b(?:midnight|monday|day|week)\b",
        ),
        "reset refresh start over again afresh limit count allowance counter cap midnight utc monday each"
        " every new",
        _confirming("since .?the start of the (day|week)"),
    ),
    Echo(
        (r"\b(?:fewer|less) than\b", r"\bvot", r"\b(?:fails?|rejected|not pass)\b", r"\bquorum\b"),
        "fewer less than vote voter fail reject not pass proposal quorum",
        _confirming("before a proposal is adopted"),
    ),
    Echo(
        (r"\b(?:never|not|no)\b", r"\b(?:restock\w*|replenish\w*)\b"),
        "never not no restock replenish shop store stock",
        _confirming('"sold"'),
    ),
]


def _spellings(words: Sequence[str]) -> set[str]:
    return {form for word in words for form in (*forms(word), *forms(singular(word)))}


def echoes(sentence: str, earlier: Sequence[str]) -> Iterator[Steps]:
    """What a sentence may mean, if it brings in no word of its own."""
    words = [
        word
        for token in tokens_of(sentence)
        for word in (token.key.split("-") if token.key.startswith("self-") else [token.key])
    ]
    said = [token.key for each in earlier for token in tokens_of(each)]
    # Words that pick out some cases must be of the kind's own, or the sentence may be an exception.
    known = _spellings([*_GLUE.split(), *(word for word in said if not re.fullmatch(_SELECTIVE, word))])
    known |= {word for word in words if len(word) > 4 and any(word[:5] == each[:5] for each in known)}
    for echo in _ECHOES if earlier else ():
        if all(re.search(sign, " ".join(words)) for sign in echo.signs) and set(words) <= known | _spellings(
            echo.words.split()
        ):
            yield echo.steps


_SELECTIVE = (
    r"author|proposer|proponent|judge|leader|first|last|most|least|fewest|than|not|no|only|unless"
    r"|except|\w+days?|new|against"
)
