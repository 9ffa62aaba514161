"""The things that rules commonly spell out, each with what the clause must then hold. See `echoes.py`."""

from typing import NamedTuple

from nomicbot.drafting.meaning import EVER, ONE, STRICT, Aside, Do, Formula, Occasion, Ration, Steps, When


class Echo(NamedTuple):
    """One kind of such sentence."""

    signs: tuple[str, ...]  # Patterns that must all be found.
    words: str  # What else it may say.
    steps: Steps


def _confirming(pattern: str, words: str, *signs: str) -> Echo:
    return Echo(signs, words, (Aside(pattern),))


_FAILS = (
    r"\b(?:(?:can|may|must|shall) (?:not|never)|null|denied|declined|blocked|barred|tough|too bad|no good"
    r"|fail\w*"
    r"|(?:no|without) (?:effect|force)|nothing|refused|rejected|void|invalid|ineffective|ignored|bounces?"
    r"|fizzles?"
    r"|dropped|disregarded|discarded|cancell?ed|is off|out of (?:luck|order)|turned (?:away|down)|no-op"
    r"|impossible"
    r"|not (?:\w+ )?(?:take (?:place|effect)|occur|move|succeed|get to|happen|go through|count|work|allowed"
    r"|permitted"
    r"|made|possible|accepted|recorded|valid|submitted|a proposal|enter\w*)|never (?:happened|having|been"
    r"|made)"
    r"|no \w+ (?:is|are|takes?|occurs?|happens?|moves?|changes?)|no (?:deal|sale|dice|go)|, no \w+$)\b"
)
_FAILING = """
not no never nothing none fail effect force without happen reject bounce impossible deal sale luck action
null bar occur succeed too bad tough good transfer submission submit proposal propose partial partially
consume hands money order decline drop disregard fizzle accept record enter send post purchase buy sell gift
give theft conversion neither nor either number simply
"""
_AFFORDING = """
afford lack sufficient insufficient fund amount both either ingredient material cover short fewer less hold
own possess sender buyer payer seller giver plus debt overdraft unless only front unable able too few first
below zero 0 negative leave put miss target victim none steal necessary requisite more exceed large great
beyond holding wanting stock
"""
_SHORT = (
    r"\b(?:not (?:afford|pay|cover|have|hold|own|possess|got)|unable to|lack\w*|insufficient|too few|short"
    r"|missing|wanting"
    r"|without|unless (?:they|the \w+) (?:ha(?:s|ve)|can|holds?|owns?)"
    r"|(?<!them )(?:has|have|holds?|owns?|with) (?:no|none|fewer|less|nothing)"
    r"|(?:would|may) (?:not )?(?:go|leave|take|put|make|result|cause|bring) .*(?:negative|debt|(?:below|than)"
    r" (?:zero|0))|^no \w+ no\b"
    r"|(?:more|larger|greater) (?:\w+ ){0,2}than (?:\w+ ){1,2}(?:ha(?:s|ve)|holds?|owns?|possess\w*|can)"
    r"|(?:exceed\w*|over|beyond|than) (?:\S+ ){1,3}(?:balance|holdings?|funds))\b"
)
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
_NOTHING = (
    r"\b(?:nothing|no \w+|none|unaffected|not (?:get|gain|earn|receive|score|pay|count|lose|affected"
    r"|awarded))\b"
)
_GETTING = "nothing no none not give happen unaffected"
_LOWERING = """
loss bigger larger greater exceed beyond deduction put reduce lower below under negative further past stop
only set leave become drop fall zero 0 more hit end less effect action result cause floor limit minimum
clamp no not never nothing debt carry forward excess remainder rest amount value figure reach extent waive
forgive write none
"""
_EXCESS = (
    r"\b(?:if it does|excess|surplus|beyond|over|above|extras?|overflow|past|more|exceed\w*|further"
    r"|additional|not"
    r" fit|outside)\b"
)
_STRICTLY = (When(Occasion("recalled", "priced", theirs=True), (STRICT,)),)
_ONCE_A_PROPOSAL = Ration(ONE, EVER, Formula("@proposal"), "{the player}", quiet=True)

ECHOES = [
    # Paying.
    Echo(
        (
            r"\b(?:fewer|less|not (?:have|afford|pay|cover)|only (?:have|has|got)|(?:have|has) only|short"
            r"|more than (?:they|\w+ \w+) ha)",
            r"(?<!not )\b(?:lose|pay|take|steal|get|give|forfeit|hand)s? (?:over |only )*(?:(?:all|what"
            r"|whatever"
            r"|everything|as (?:much|many) as)\b|that$|the (?:lot|rest))",
        ),
        f"{_AFFORDING} 1 thief not give forfeit everything left rest lot",
        (Do(Formula("@short")),),
    ),
    Echo((_SHORT, _FAILS), f"{_FAILING} {_AFFORDING}", _STRICTLY),
    Echo(
        (
            r"\b(?:must|have to|need to) (?:have|own|hold|possess|be able to)\b|\bthey need\b|^no \w+ no \w+$"
            r"|\b(?:no|not (?:\w+ ){1,2})\s?(?:credit|debts?|overdrafts?|loans?|ious?|tabs?|going (?:negative"
            r"|into debt))\b"
            r"|\bonly .* they (?:have|own|hold|can afford)$|\bno \w+ing (?:\w+ ){1,2}they (?:do not )?have$"
            r"|^cash (?:only|up front|on the)",
        ),
        f"{_AFFORDING} no not give extend offer loan iou buy sell purchase transfer ones cash refund",
        _STRICTLY,
    ),
    _confirming(
        r"(?s)^(?!.*(?:charge|take|transfer) )",
        "not consume use only hold nothing free own",
        r"\bnot (?:have to|need to|be)? ?(?:spen[dt]|pay|paid|consumed?|used? up|lost)\b",
    ),
    _confirming(
        r"charge |take ",
        "tax money vanish disappear burn nobody game not refund consume use ingredient material process"
        " levy no play circulation forfeit else case other deposit return either both",
        r"\b(?:destroyed|vanish\w*|disappears?|burn\w+|to nobody|lost|out of the game|not (?:refunded"
        r"|returned|refundable)|used up"
        r"|consumed|spent|gone|removed|forfeit\w*|no refunds?|non-refundable|cease to exist)\b",
        r"^(?!.*\b(?:if|when|all|who|not (?:used|consumed|spent|destroyed|lost|removed))\b)",
    ),
    _confirming(
        r"(?s)^(?!.*never below)(?=.*take )",
        "negative below zero 0 debt put leave send result drop fall become",
        r"\b(?:may|can|even if|allowed|permitted|fine|possible)\b",
        r"\b(?:negative|below (?:zero|0)|debt)\b",
        r"^(?!.*\b(?:not|never|no)\b)",
    ),
    # Floors and caps.
    _confirming(
        r"never below|the largest of \[0",
        _LOWERING,
        r"\b(?:would|if|any|whatever)\b",
        r"\b(?:would it stops|lower|below|under|negative|further|past|beyond|less than|(?:bigger"
        r"|larger|greater|more) than"
        r" their|exceeds|more (?:\w+ )?than they (?:have|hold|own))\b",
        r"\b(?:instead|go|goes|stops?|stays?|only|remains?|reduces?|sets?|leaves?|takes?|becomes?|clamp\w*"
        r"|all|zero|ignored|discarded)\b",
        # A floor cuts a loss short. It does not undo the action.
        r"^(?!.*\b(?:ineffective|void|invalid|null|fail\w*|refused|rejected|denied|blocked|impossible)\b)",
    ),
    _confirming(
        r"never below|the largest of \[0",
        f"{_LOWERING} carry",
        r"\bno debts? \w+|\b(?:excess|remainder|rest)\b.* (?:ignored|discarded|waived|forgiven|written off)",
    ),
    _confirming(
        r"never above|the smallest of|is more than",
        "end excess surplus beyond above extra overflow past more vanish disappear forfeit limit cap"
        " maximum put amount not capacity exceed further additional fit set reduce stop only raise"
        " acquire obtain figure number cause",
        _EXCESS,
        r"\b(?:lost|discarded|wasted|destroyed|vanish\w*|disappears?|forfeit\w*|thrown|evaporates?|spills?"
        r"|spoils?|gone|ignored|sinks?|drips?|drains?|slips?|flies|floats?|rolls?|left|wanders?|runs?"
        r"|escapes?|rots?"
        r"|dropped|removed|capped|dissipates?|falls?|melts?|wiped|vented|leaks?"
        r"|overflows?|go(?:es)? to"
        r"|(?:set|reduced|reduce it|sets it|takes it|brings it|stops) (?:to|at)"
        r"|only (?:\w+ ){1,2}(?:enough|up to|as (?:many|much) as)|not (?:gained|received|kept|awarded))\b",
    ),
    _confirming(
        r"never below \S+ never above",
        f"{_LOWERING} outside beyond range bound near nearer nearest end above either boundary exceed"
        " wrap around",
        r"\b(?:outside|beyond|past|out of|either)\b.*\b(?:range|bounds|limits?|ends?)\b|\bclamped\b",
        r"\b(?:near(?:er|est)|closest|clamped|stops?|that (?:limit|end|bound))\b",
    ),
    _confirming(
        "never below|never above",
        "not no never any lower higher further below above under past beyond than sink fall drop"
        " rise badly thing",
        r"\b(?:not|never)\b.*\b(?:lower|higher|further|below|above|under|past"
        r"|beyond) (?:than )?(?:that|this)$",
    ),
    _confirming(
        "the smallest of \\[[0-9]+, minus amount",
        "larger bigger greater reduce cut loss",
        r"\b(?:larger|bigger|greater)\b.*\b(?:reduced|cut) to\b",
    ),
    # Limits on moves.
    _confirming(
        r"ration |over the limit|is less than|require not \(the count|(?:is at most|more than) [1-9]",
        f"{_FAILING} second third fourth sooner earlier early before further excess beyond exceed past"
        " extra additional limit cap put more after then wait until bound maximum quota allowance"
        " another new while open pending larger bigger greater day week",
        r"\b(?:another|excess|further|beyond|exceed\w*|over|extra|second|third|fourth|additional|again|sooner"
        r"|earlier|early|after that|before that|more|larger|bigger|greater)\b",
        _FAILS,
    ),
    _confirming(
        r"ration |over the limit|The rule says|is at most",
        f"{_FAILING} other else violate violation breach break then reverse direction convert"
        " contravention contrary limit",
        r"\b(?:would|purported|attempts?|tries|try|trying|such|otherwise|violat\w+|breach\w*|one (?:sent|made"
        r"|submitted)|any that)\b",
        _FAILS,
    ),
    _confirming(
        'count 1 "first" for the game',
        f"{_FAILING} {_GETTING} after else later latecomer second other subsequent until tomorrow next"
        " day late same",
        r"\b(?:after (?:that|them)|else|later|latecomers?|second|others|subsequent)\b",
        _FAILS + r"|too late",
    ),
    _confirming(
        "since .?the start of the (day|week)",
        "reset refresh start afresh limit allowance counter cap midnight utc monday new day week 00:00"
        " run end begin",
        r"\b(?:resets?|refresh\w*|starts? (?:over|again|afresh))\b",
        r"\b(?:midnight|monday|day|week)\b",
    ),
    _confirming(
        r"ration |minus the (?:balance|score)|take \(.*the balance",
        "not no carry roll stack accumulate unused unspent unclaimed miss left leftover use allowance"
        " day week month next save bank forward before previous forfeit",
        r"\bnot (?:be )?(?:carr\w+|roll\w*|stack|accumulate|saved|banked)\b|\buse (?:it|them) or lose"
        r"|\b(?:unused|unspent|leftover|left over)\b.*\b(?:lost|gone|discarded|wasted|forfeit\w*)$"
        r"|^no (?:carry|roll|sav|stack)",
    ),
    _confirming(
        'ration the player to \\S+ "propose',
        "withdraw use proposal toward limit allowance quota against not reset timer clock refund reject"
        " restore slot fail",
        r"\bwithdraw",
        r"^(?!.*\bnot count)(?:.*\bcounts?\b|.*\buses? up\b|.*\bnot (?:reset|restore|refund|give|get))",
    ),
    _confirming(
        "open proposals",
        "proposal pending open stop cease until adopt reject withdraw resolve decide close vote no"
        " longer not yet neither nor submit finish wait before another send free slot once end pass fail"
        " mean either propose first after",
        r"\b(?:withdraw\w*|resolved|decided|finish\w*)\b",
        r"\b(?:pending|open|wait|slot|until|counts?)\b",
        r"^(?!.*\bwithdrawn .*\bcounts?\b)",
    ),
    _confirming(
        "amount is whole",
        "no not fraction fractional half halves number integer amount only positive negative support"
        " issue zero partial sell buy transfer iou nor",
        r"\b(?:no|not)\b.*\b(?:fraction\w*|halves)|^(?:fraction\w*|negative|partial) .*\bnot\b"
        r"|\bwhole \w+ only|only whole",
    ),
    _confirming(
        r'(?s)^(?!.*"sold").*move "I .?(?:buy|purchase)',
        "never not run unlimited endless supply stock infinite limit no sell",
        r"\b(?:never|not) runs? out\b|\b(?:unlimited|endless|infinite)\b",
    ),
    _confirming(
        r"transfer 1 ",
        "only per theft steal gift transfer",
        r"^(?:only )?(?:one|1) (?:\w+ )?(?:per (?:theft|steal|go|gift|attempt|\w+ing)|at a time)$",
    ),
    _confirming(
        "target is not the player",
        f"{_FAILING} self target steal",
        r"\bself\b|\bthemselves\b",
        _FAILS + r"|^no\b",
    ),
    _confirming(
        'move "',
        "say announce declare post not automatic win happen own itself tell list how name amount"
        " recipient state buy sell trade purchase merely alone sufficient hold possess want message send",
        r"\b(?:have to|must|need to) (?:say|announce|declare|claim|post)\b"
        r"|\bnot (?:automatic|happen (?:on|by))"
        r"|^(?:say|post|tell|announce|state)\b|\b(?:having|holding|owning|possessing) .* not (?:enough"
        r"|sufficient|win)",
    ),
    _confirming(
        r"(?s)^(?!.*move .*move |.*transfer ).*move ",
        "one-way reverse other vice versa direction not no only round around conversion convert exchange"
        " trade street strictly swap turn sell refund undo final sale never buy",
        r"\b(?:one-way|one way|vice versa|final)\b|\b(?:no|not|never)\b.*\b(?:reverse\w*|other (?:way"
        r"|direction)|back|undone)\b",
    ),
    _confirming(
        '"sold"',
        "never not no restock replenish shop store stock once after more sell buy purchase further both"
        " none available fail left",
        r"\b(?:never|not|no)\b.*\b(?:restock\w*|replenish\w*|more|further|left)\b|\b(?:sold out|gone)\b",
    ),
    _confirming(
        "transfer ",
        "belong become now leave recipient receiver target catcher giver sender pass possession same"
        " amount other add not consent",
        r"\b(?:belongs? to|(?:is|are|becomes?) (?:theirs|themselves|that player 's)|(?:go|goes|pass|passes"
        r"|moves?) (?:in)?to (?:the|that|their)|not refuse|consent .* not)\b",
    ),
    _confirming(
        r"amount mod ",
        f"{_FAILING} odd multiple other uneven only exact batch",
        r"\b(?:odd|other|uneven|multiples?)\b",
        _FAILS + r"|only$",
    ),
    # Ties, and those who get nothing.
    _confirming(
        r"is the (largest|smallest) of|who also wins",
        _TYING,
        _TIE,
        r"\b(?:each|all|every|both|everyone|share (?:it|the (?:win|victory))|joint\w*|together)\b",
        r"^(?!.*\b(?:share|split|divide)[sd]? (?!it$|the (?:win|victory)))",
    ),
    Echo(
        (_TIE, r"\b(?:nobody|nothing|none|neither|no \w+|a player \w+ not|goes on|carries on|continues)\b"),
        f"{_TYING} {_GETTING} spot nobody play continue carry neither either position week day",
        (Do(Formula("@untied")),),
    ),
    _confirming(
        r"(?s)^(?!.*is (?:rejected|decided|cast|made)).*when a proposal is adopted",
        f"{_GETTING} fail defeat reject vote pass dissent against proposal author withdraw nobody",
        _NOTHING,
        r"\b(?:fails?|failed|defeated|rejected|voted down|not pass|losing|loses)\b",
    ),
    _confirming(
        r"(?s)^(?!.*is (?:adopted|decided|rejected)).*when a proposal is withdrawn"
        r"|when a proposal is (?:adopted|rejected)(?!.*withdrawn)",
        f"{_GETTING} withdraw proposal fail reject defeat adopt neither nor",
        _NOTHING,
        r"^(?:a )?(?:withdrawn proposals?|withdrawing|proposals? (?:that|which) (?:is|are) withdrawn)",
    ),
    _confirming(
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
    _confirming(
        "amount is more than 0",
        "loss not unaffected",
        r"^losses .*\b(?:not|unaffected)\b",
    ),
    _confirming(
        r"(?s)joins.*players without the player",
        "new newcomer not nothing none",
        r"^the (?:new player|newcomer) (?:themselves )?(?:does not|gets (?:none|nothing))",
    ),
    _confirming(
        r"is (?:less than|at most)|divided by",
        "more rest other next until not unaffected alone leave",
        r"^(?:the rest|(?:the )?others|everyone else|(?:players|those"
        r"|anyone) with more) (?:\w+ )?(?:keeps?|stays?"
        r"|unaffected|left alone|not affected)",
    ),
    _confirming(
        "is not the proponent",
        f"{_GETTING} vote own proposal",
        r"\btheir (?:own|proposals?)\b",
        _NOTHING,
    ),
    _confirming(
        r"\bif\b|where",
        f"{_GETTING} else other second come after later late latecomer rest vote voter verdict slowpoke"
        " straggler laggard same proposal judgement outcome result",
        _NOTHING,
        r"\b(?:else|others?|otherwise|after (?:that|them)|later|late|latecomers|slowpokes|stragglers"
        r"|laggards|the rest"
        r"|second)\b",
    ),
    _confirming(
        r"award \(?[^.]*the balance of|where the balance of|take \(?[^.]*the balance of",
        f"{_GETTING} own hold without benefit",
        r"^no (\w+) no \w+$|\b(?:with|has|have|owns?|holds?|holding) (?:no \w+|none) .*\b(?:nothing|none|no"
        r" \w+)$|\bwithout .*\bnothing$",
    ),
    _confirming(
        r"is at least 1\b",
        f"{_GETTING} extra additional more multiple second further several add stack help difference"
        " effect benefit own hold",
        r"\b(?:extra|additional|more than one|multiple|second|further|several)\b",
        r"\b(?:not (?:add|stack|help|count|matter)|no (?:further|extra|additional"
        r"|difference|more)|nothing)\b",
    ),
    _confirming(
        r"is at least 1\b|is more than 0",
        f"{_GETTING} several multiple more extra additional increase raise submit make proposal vote cast"
        " twice",
        r"\b(?:several|multiple|more than one|more|extra|additional)\b",
        r"\bnot (?:increase|raise|earn|get|add|change|stack)\b|\bno more\b",
    ),
    _confirming(
        "who cannot win",
        "win soon once last gone rid no longer none game until",
        r"\b(?:as soon as|once|when)\b.*\b(?:gone|removed|rid|no longer|no \w+|none)\b",
        r"\bwins?\b",
        r"^(?!.*\bnot\b)",
    ),
    _confirming(
        r'of target.* else "The rule says',
        f"{_FAILING} else other steal target",
        r"\b(?:anyone else|any other|other players)\b",
        _FAILS,
    ),
    # Once, and again.
    Echo(
        (
            r"\b(?:chang\w+|re-?vot\w+|switch\w+|again)\b.*\b(?:nothing|no|not)\b"
            r"|\b(?:only|just) (?:one|once)\b.*\b(?:per|each) proposal\b|^(?:one \w+|once) per proposal",
        ),
        f"{_GETTING} vote second another further extra more only once per proposal switch mind",
        (When(Occasion("recalled", "voting"), (_ONCE_A_PROPOSAL,)),),
    ),
    _confirming(
        "when a (?:proposal is (?:decided|adopted|rejected)|timer ends|vote starts)",
        f"{_GETTING} only once per impose respect case cfj call proposal",
        r"\bonly (?:one|once)\b|\bonce\b",
        r"\b(?:per|each) (?:such )?(?:proposal|case|cfj|call)\b",
    ),
    _confirming(
        r'count 1 "first[ a-z]*" for|ration .* since the start of the game',
        f"{_GETTING} nobody only another other else further second more once ever twice later per fall"
        " drop below rise reach climb under dip return cross",
        r"\b(?:no|nobody|not|only|never)\b",
        r"\b(?:(?:an)?other|else|again|further|second|more|once|twice|only one)\b",
    ),
    Echo(
        (
            r"\b(?:only (?:\w+ ){0,3}once|once only|not .*\b(?:twice|second|again|another|more than once))\b"
            r"|^(?:one|once) per player\b",
        ),
        f"{_GETTING} only once twice another second more per ever fall drop below rise reach climb under"
        " dip game",
        (When(Occasion("recalled", "reaching"), (Ration(ONE, EVER, name="first time", quiet=True),)),),
    ),
    _confirming(
        '"reached',
        "holder owner retain once not later drop fall below under afterwards dip permanent revoke",
        r"\b(?:keeps?|kept|retain\w*|not (?:be )?(?:lose|lost|taken|revoked))\b",
        r"\b(?:drops?|falls?|dips?|later|once)\b",
    ),
    _confirming(
        r"\bwhile ",
        "repeat repeatedly often necessary happen until process condition hold no longer fewer less more",
        r"\b(?:repeats?|repeated|repeatedly|again|as many times|as often)\b",
    ),
    _confirming(
        r"(?s)^(?!.*ration ).*move ",
        "no limit how often repeat number afford cap want like",
        r"\bas (?:often|many times)\b|\bno limit\b|\bany number of times\b",
    ),
    _confirming(
        r"\bwhile |rounded down|mod ",
        "leftover remainder rest spare leave carry put not batch",
        r"\b(?:leftovers?|remainder|remaining|rest|spare|left over)\b",
        r"\b(?:stays?|remains?|kept|keeps?|carr\w+)\b",
    ),
    Echo(
        (
            r"\b(?:leftovers?|remainder|left over|not divide|not be divided|odd)\b",
            r"\b(?:destroyed|lost|discarded|vanish\w*|disappears?|removed)\b",
        ),
        "leftover remainder rest leave vanish disappear not divide division split after evenly equally odd",
        (Do(Formula("@clamp", (Formula("@x rounded down"),))), Aside("(?s)when a player leaves.*divided by")),
    ),
    _confirming(
        r" is -?[0-9]+\b",
        "jump skip pass past safe nothing not okay ok harmless win overshoot",
        r"\b(?:jump|skip|pass|go)\w* (?:over|past)\b|\bovershoot",
        r"\b(?:fine|safe|nothing|not (?:count|win)|okay|ok|harmless)\b",
    ),
    _confirming(
        'count 1 "times" for',
        f"{_GETTING} extra more further additional second after proposal vote submit",
        _NOTHING,
        r"\b(?:extra|more|further|additional|second|after that)\b",
    ),
    _confirming(
        r"when a proposal is|when a vote is|when a case",
        "not proposal own adoption itself before earlier prior effect force retroactive retroactively 1"
        " only after future from",
        r"^(?:proposal 1|this (?:rule |proposal )?(?:itself |'s (?:own )?adoption )?)(?: itself)? (?:does|is)"
        r" not (?:count|retroactive|apply (?:to itself|to its adoption|retroactively))$"
        r"|\b(?:before|prior to) this rule\b.*\bnot (?:be )?count",
    ),
    _confirming(
        r"(?s)transfer .*take ",
        "never not arrive reach recipient vanish",
        r"^(?:never|(?:does|do) not) (?:arrives?|reach\w*)",
    ),
    # Votes.
    _confirming(
        "then supporters else opponents|then opponents else supporters",
        "mean meaning voter vote against proposal pass fail adopt reject not",
        r"\bfor\b.*\bif\b.*\bagainst\b.*\bif\b|\bagainst\b.*\bif\b.*\bfor\b.*\bif\b",
    ),
    _confirming(
        "before a proposal is adopted",
        "quorum fail reject not pass adopt defeat proposal vote voter fewer less reach meet without cast"
        " no lack want miss close end lower turnout short fall simple majority more else below threshold",
        r"\b(?:quorum|otherwise|turnout|fewer|less|short|else)\b",
        r"\b(?:fails?|failed|rejected|not (?:pass|adopted|enough)|defeated)\b",
    ),
    _confirming(
        "to decide whether a proposal is adopted",
        "fail reject defeat not pass adopt proposal else other case",
        r"\b(?:otherwise|else|other)\b",
        r"\b(?:fails?|rejected|defeated)\b",
    ),
    _confirming(
        r"(?s)is adopted.*(?:votes for|supporters)",
        "not no simple bare mere majority longer sufficient more three 3 vote suffice",
        r"\bmajority\b",
        r"\b(?:not|no longer) (?:enough|sufficient|suffices?)",
    ),
    _confirming(
        r"(?s)^(?!.*count of players).*votes for .*votes against",
        "abstention abstain not vote non-voter disregard either neither people absent side",
        r"\b(?:abst\w+|not vote|non-voters?)\b",
        r"\b(?:ignored|disregarded|not (?:count\w*|matter))\b",
    ),
    _confirming(
        r"(?s)is adopted.*count of players",
        "abstention abstain not vote non-voter against approve no same fail silence",
        r"\b(?:abst\w+|not vot\w+|non-voters?)\b",
        r"(?<!not )\bcounts? as (?:\w+ ){0,2}(?:against|not|no)\b",
    ),
    _confirming(
        r"(?s)^(?!.*without the proponent).*(?:votes for|supporters|voters|vote is cast)",
        "author proposer proponent own vote include too toward quorum",
        r"\b(?:their|author|proposer|proponent)\b",
        r"\b(?:counts?|counted|included)\b",
    ),
    _confirming(
        r"(?s)^(?!.*is (?:adopted|rejected)).*when a (?:proposal is (?:made|decided)|vote is cast)",
        "no difference later eventually not pass fail adopt reject whether proposal outcome result vote"
        " against how either",
        r"\bnot (?:have to|need to|matter)\b|\bneed not\b|\bmakes no difference|\birrelevant",
        r"\b(?:pass\w*|adopted|outcome|result|which way|how they vote\w*)\b",
    ),
    _confirming(
        r"when a proposal is (?:adopted|rejected|decided)",
        f"{_GETTING} close end vote voting result resolve adoption adopt proposal announce",
        r"\b(?:credited|awarded|paid|granted|given|applied|deducted) (?:at|on|when)\b",
        r"\b(?:close|closes|ends?|resol\w+|adopt\w+)\b",
        r"^(?!.*\b(?:no|not|week|month|day)\b)",
    ),
    _confirming(
        r"(?:before|when) a proposal is made",
        "submission submit proposal propose front advance",
        r"\b(?:deducted|paid|charged|taken|due|payable|collected)\b",
        r"\b(?:submi\w+|propos\w+|up front)\b",
        r"^(?!.*\b(?:no|not)\b)",
    ),
    _confirming(
        r"is at least",
        "exactly sufficient suffice pass",
        r"^exactly \S+ (?:% )?(?:is enough|is sufficient|suffices|counts|passes)$",
    ),
    _confirming(
        r"(?s)^(?!.*before a vote)",
        "vote voting continue usual normal existing proposal weekend unaffected right not",
        r"^(?:they|players?|voting|this)\b.*\b(?:may|can|continues?|allowed|permitted|fine|unaffected|not"
        r" affect)\b",
        r"\bvot(?:e|ing)\b",
        r"^(?!.*\bnot (?!affect))",
    ),
    # Winning, starting and naming.
    _confirming(
        "who also wins|declare the winners",
        "not no how regardless irrelevant win addition other way usual normal 100 condition both hold"
        " same alternative true must existing game end victory route separate either",
        r"\bnot matter|\birrelevant|\bin addition to\b|\b(?:another|alternative|additional|second) (?:way"
        r"|route)|\b(?:usual|normal|other|existing) ways? |\b(?:both"
        r"|all) (?:\w+ )?conditions|^(?:the )?game (?:is )?over$|^either",
    ),
    _confirming(
        "starting at|when a player joins",
        "same so include new newcomer latecomer join later too future start begin game current existing"
        " both alike after amount give",
        r"^(?:do|does|will|shall) |\b(?:same|goes for|applies to|includes?|including)\b",
        r"\b(?:new\w*|late\w*|join\w*|future)\b",
    ),
    _confirming(
        "",
        "known call name term refer way win victory",
        r"^(?:this|that|it|doing so) (?:\w+ )?(?:is|shall be) (?:known as|called|termed|referred to as)\b"
        r"|^call (?:it|this) ",
    ),
]
