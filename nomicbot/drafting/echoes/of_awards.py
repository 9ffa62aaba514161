"""What rules commonly spell out about who gets something, and how often."""

from nomicbot.drafting.echoes.kinds import FAILING, FAILS, GETTING, NOTHING, Echo, confirming
from nomicbot.drafting.meaning import EVER, ONCE_A_PROPOSAL, ONE, Aside, Do, Formula, Occasion, Ration, When

_TIE = (
    r"\b(?:ties?|tied|tying|draw|level|(?:lead|score|spot|place) is shared|(?:several|multiple"
    r"|two or more|more than one"
    r"|two) (?:players?"
    r"|people))\b"
)
_TYING = """
tie several multiple two more share both amount prize win event case first last most fewest least lowest
highest richest poorest lead leader top bottom among between together joint jointly winner victory equal
same game draw level reach there once condition meet satisfy tax
"""

ECHOES_OF_AWARDS = [
    # Ties, and those who get nothing.
    confirming(
        r"is the (largest|smallest) of|who also wins",
        _TYING,
        _TIE,
        r"\b(?:each|all|every|both|everyone|share (?:it|the (?:win|victory))|joint\w*|together)\b",
        r"^(?!.*\b(?:share|split|divide)[sd]? (?!it$|the (?:win|victory)))",
    ),
    Echo(
        (_TIE, r"\b(?:nobody|nothing|none|neither|no \w+|a player \w+ not|goes on|carries on|continues)\b"),
        f"{_TYING} {GETTING} spot nobody play continue carry neither either position week day",
        (Do(Formula("@untied")),),
    ),
    confirming(
        r"(?s)^(?!.*is (?:rejected|decided|cast|made)).*when a proposal is adopted",
        f"{GETTING} fail defeat reject vote pass dissent against proposal author withdraw nobody",
        NOTHING,
        r"\b(?:fails?|failed|defeated|rejected|voted down|not pass|losing|loses)\b",
    ),
    confirming(
        r"(?s)^(?!.*is (?:adopted|decided|rejected)).*when a proposal is withdrawn"
        r"|when a proposal is (?:adopted|rejected)(?!.*withdrawn)",
        f"{GETTING} withdraw proposal fail reject defeat adopt neither nor",
        NOTHING,
        r"^(?:a )?(?:withdrawn proposals?|withdrawing|proposals? (?:that|which) (?:is|are) withdrawn)",
    ),
    confirming(
        "",
        "no not same whether either how what which true false verdict statement find pass fail adopt"
        " reject outcome result vote proposal against afterwards later eventually fix depend hold"
        " difference irrelevant"
        " order consent say nobody",
        r"\b(?:not matter|not depend|no difference|irrelevant|the same (?:whether|either|whatever"
        r"|however)|need not do"
        r"|not (?:have|need) to do|not get a say)\b",
        r"^(?!.*\b(?:afford|negative|enough|limit|cap|only|unless|except|but)\b)",
    ),
    confirming(
        "amount is more than 0",
        "loss not unaffected",
        r"^losses .*\b(?:not|unaffected)\b|^they (?:can|may) lose (?:them|points)$",
    ),
    confirming(
        r"(?s)joins.*players without the player",
        "new newcomer not nothing none",
        r"^the (?:new player|newcomer) (?:themselves )?(?:does not|(?:get|gain|receive)s (?:none|nothing))",
    ),
    confirming(
        r"is (?:less than|at most)|divided by|the largest of \[0",
        "more rest other next until not unaffected alone leave hold",
        r"^(?:the rest|(?:the )?others|everyone else|(?:players|those"
        r"|anyone) (?:with|holding|who ha\w+) more) (?:\w+ )?(?:keeps?|stays?"
        r"|unaffected|left alone|not affected)",
    ),
    confirming(
        "is not the proponent",
        f"{GETTING} vote own proposal",
        r"\btheir (?:own|proposals?)\b",
        NOTHING,
    ),
    confirming(
        r"\bif\b|where",
        f"{GETTING} else other second come after later late latecomer rest vote voter verdict slowpoke"
        " straggler laggard same proposal judgement outcome result",
        NOTHING,
        r"\b(?:else|others?|otherwise|after (?:that|them)|later|late|latecomers|slowpokes|stragglers"
        r"|laggards|the rest|second)\b",
        r"^(?!.*\bwho (?:has|owns|holds)\b)",
    ),
    confirming(
        r"award \(?[^.]*the balance of|where the balance of|take \(?[^.]*the balance of",
        f"{GETTING} own hold without benefit",
        r"^no (\w+) no \w+$|\b(?:with|has|have|owns?|holds?|holding) (?:no \w+|none) .*\b(?:nothing|none|no"
        r" \w+)$|\bwithout .*\bnothing$",
    ),
    confirming(
        r"is at least 1\b",
        f"{GETTING} extra additional more multiple second further several add stack help difference"
        " effect benefit own hold",
        r"\b(?:extra|additional|more than one|multiple|second|further|several)\b",
        r"\b(?:not (?:add|stack|help|count|matter)|no (?:further|extra|additional"
        r"|difference|more)|nothing)\b",
    ),
    confirming(
        r"is at least 1\b|is more than 0",
        f"{GETTING} several multiple more extra additional increase raise submit make proposal vote cast"
        " twice judge",
        r"\b(?:several|multiple|more than one|more|extra|additional)\b",
        r"\bnot (?:increase|raise|earn|get|add|change|stack)\b|\bno more\b",
    ),
    confirming(
        "who cannot win",
        "win soon once last gone rid no longer none game until",
        r"\b(?:as soon as|once|when)\b.*\b(?:gone|removed|rid|no longer|no \w+|none)\b",
        r"\bwins?\b",
        r"^(?!.*\bnot\b)",
    ),
    confirming(
        r'of target.* else "The rule says',
        f"{FAILING} else other steal target direction upward higher scorer uphill"
        " sideways richer equal equally rich between",
        r"\b(?:anyone else|any other|other players|other direction|up(?:wards?|hill)|richer|higher|equal)\b",
        FAILS,
    ),
    confirming(
        "currency",
        "not no nothing do yet use effect purpose else purely decorative cosmetic brag right own other",
        r"^(?:\w+ ){1,3}(?:(?:do|does) (?:nothing|not do anything)|ha(?:s|ve) no (?:other )?(?:use"
        r"|effect|purpose)"
        r"|(?:is|are) (?:purely )?(?:decorative|cosmetic))(?: else)?(?: yet)?$",
    ),
    confirming(
        'count 1 "',
        "only not proposal one after adoption start from now toward submit",
        r"^only (?:proposals (?:\w+ )?after this (?:one|rule|proposal) count|counts)$"
        r"|^this (?:one|proposal) does not count(?: toward it)?$"
        r"|^(?:the count|it)? ?starts (?:counting )?(?:from the adoption of this rule|after this one)$",
    ),
    confirming(
        r"when a proposal is decided",
        "not pass fail adopt reject whether either well loss negative",
        r"^this applies whether or not",
    ),
    confirming(
        r"opponents",
        f"{GETTING} nobody vote against",
        r"^if (?:nobody voted against|there are no such players)",
        r"\bnot (?:awarded|paid|given)$|\b(?:nothing|nobody (?:gets|receives))\b",
    ),
    # Once, and again.
    Echo(
        (
            r"\b(?:chang\w+|re-?vot\w+|switch\w+|again)\b.*\b(?:nothing|no|not)\b"
            r"|(?:\b(?:only|just)|^no.*\bmore than) (?:one|once)\b.*"
            r"\b(?:per|each) proposal\b|^(?:max "
            r"|at most )?(?:one(?: \w+)?|once) (?:per player )?per proposal",
        ),
        f"{GETTING} vote second another further extra more only once per proposal switch mind max most",
        (When(Occasion("recalled", "voting"), (ONCE_A_PROPOSAL,)),),
    ),
    confirming(
        "when a (?:proposal is (?:decided|adopted|rejected)|timer ends|vote starts)",
        f"{GETTING} only once per impose respect case cfj call proposal",
        r"\bonly (?:one|once)\b|\bonce\b",
        r"\b(?:per|each) (?:such )?(?:proposal|case|cfj|call)\b",
    ),
    confirming(
        r'count 1 "first[ a-z]*" for|ration .* since the start of the game',
        f"{GETTING} nobody only another other else further second more once ever twice later per fall"
        " drop below rise reach climb under dip return cross",
        r"\b(?:no|nobody|not|only|never)\b",
        r"\b(?:(?:an)?other|else|again|further|second|more|once|twice|only one)\b",
    ),
    Echo(
        (
            r"\b(?:only (?:\w+ ){0,3}once|once only|not .*\b(?:twice|second|again|another|more than once))\b"
            r"|^(?:one|once) per player\b",
        ),
        f"{GETTING} only once twice another second more per ever fall drop below rise reach climb under"
        " dip game",
        (When(Occasion("recalled", "reaching"), (Ration(ONE, EVER, name="first time", quiet=True),)),),
    ),
    confirming(
        '"reached',
        "holder owner retain once not later drop fall below under afterwards dip permanent revoke",
        r"\b(?:keeps?|kept|retain\w*|not (?:be )?(?:lose|lost|taken|revoked))\b",
        r"\b(?:drops?|falls?|dips?|later|once)\b",
    ),
    confirming(
        r"\bwhile ",
        "repeat repeatedly often necessary happen until process condition hold no longer fewer less more",
        r"\b(?:repeats?|repeated|repeatedly|again|as many times|as often)\b",
    ),
    confirming(
        r"(?s)^(?!.*ration ).*move ",
        "no limit how often repeat number afford cap want like",
        r"\bas (?:often|many times)\b|\bno limit\b|\bany number of times\b",
    ),
    confirming(
        r"\bwhile |rounded down|mod ",
        "leftover remainder rest spare leave carry put not batch nothing",
        r"\b(?:leftovers?|remainder|remaining|rest|spare|left over)\b",
        r"\b(?:stays?|remains?|kept|keeps?|carr\w+|nothing)\b",
    ),
    Echo(
        (
            r"\b(?:leftovers?|remainder|left over|not divide|not be divided|odd)\b",
            r"\b(?:destroyed|lost|discarded|vanish\w*|disappears?|removed)\b",
        ),
        "leftover remainder rest leave vanish disappear not divide division split after evenly equally odd",
        (Do(Formula("@clamp", (Formula("@x rounded down"),))), Aside("(?s)when a player leaves.*divided by")),
    ),
    confirming(
        r" is -?[0-9]+\b",
        "jump skip pass past safe nothing not okay ok harmless win overshoot",
        r"\b(?:jump|skip|pass|go)\w* (?:over|past)\b|\bovershoot",
        r"\b(?:fine|safe|nothing|not (?:count|win)|okay|ok|harmless)\b",
    ),
    confirming(
        'count 1 "times" for',
        f"{GETTING} extra more further additional second after proposal vote submit",
        NOTHING,
        r"\b(?:extra|more|further|additional|second|after that)\b",
    ),
    confirming(
        r"when a proposal is|when a vote is|when a case",
        "not proposal own adoption itself before earlier prior effect force retroactive retroactively 1"
        " only after future from",
        r"^(?:proposal 1|this (?:rule |proposal |one )?(?:itself "
        r"|'s (?:own )?adoption )?)(?: itself)? (?:does|is)"
        r" not (?:count|retroactive|apply (?:to itself|to its adoption|retroactively))$"
        r"|\b(?:before|prior to) this rule\b.*\bnot (?:be )?count",
    ),
    confirming(
        "award .* minus ",
        "negative minus subtract loss come adjustment",
        r"\bnegative\b",
        r"\b(?:deducted|subtracted|loss|los[et]s?|(?:may|can) be)\b",
        r"^(?!.*\b(?:not|no|never|nothing)\b)",
    ),
    confirming(
        r'(?s)"I .?(buy|purchase).*"I sell',
        "bank shop difference spread profit pocket",
        r"\b(?:keeps|pockets) the (?:difference|spread|profit)\b",
    ),
    confirming(
        "last-proposer",
        "else other propose proposal submit wait until before between first turn",
        r"\b(?:someone else|(?:an|some )other player)\b",
        r"\b(?:until|before|between|first)\b",
        r"^(?!.*\b(?:not|unless)\b)",
    ),
    confirming(
        r"(?s)transfer .*take ",
        "never not arrive reach recipient vanish",
        r"^(?:never|(?:does|do) not) (?:arrives?|reach\w*)",
    ),
]
