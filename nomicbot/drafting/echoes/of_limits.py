"""What rules commonly spell out about paying, floors, caps and limits."""

from nomicbot.drafting.echoes.kinds import AFFORDING, FAILING, FAILS, GETTING, Echo, confirming
from nomicbot.drafting.meaning import STRICTLY, Do, Formula

_SHORT = (
    r"\b(?:not (?:afford|pay|cover|have|hold|own|possess|got)|unable to|lack\w*|insufficient|too few|short"
    r"|missing|wanting"
    r"|without(?! effect| force)|unless (?:they|the \w+) (?:ha(?:s|ve)|can|holds?|owns?)"
    r"|(?<!them )(?:has|have|holds?|owns?|with) (?:no|none|fewer|less|nothing)"
    r"|(?:would|may) (?:not )?(?:go|leave|take|put|make|result|cause|bring) .*(?:negative|debt|(?:below|than)"
    r" (?:zero|0))|^no \w+ no\b"
    r"|(?:more|larger|greater) (?:\w+ ){0,2}than (?:\w+ ){1,2}(?:ha(?:s|ve)|holds?|owns?|possess\w*|can)"
    r"|(?:exceed\w*|over|beyond|than) (?:\S+ ){1,3}(?:balance|holdings?|funds))\b"
)
_NO_FORFEIT = r"^(?!.*\bthey (?:lose|forfeit|gain|get|receive) (?:their|an?|the|one|[0-9]+) )"
_LOWERING = """
loss bigger larger greater exceed beyond deduction put reduce lower below under negative further past stop
only set leave become drop fall zero 0 more hit end less effect action result cause floor limit minimum
clamp no not never nothing debt carry forward excess remainder rest amount value figure reach extent waive
forgive write none push carry part down penalty decrease
"""
_EXCESS = (
    r"\b(?:if it does|on top|excess|surplus|beyond|over|above|extras?|overflow|past|more|exceed\w*|further"
    r"|additional|not"
    r" fit|outside)\b"
)

ECHOES_OF_LIMITS = [
    # Paying.
    Echo(
        (
            r"\b(?:fewer|less|not (?:have|afford|pay|cover)|only (?:have|has|got)|(?:have|has) only|short"
            r"|more than (?:they|\w+ \w+) ha)",
            r"(?<!not )\b(?:lose|pay|take|steal|get|give|forfeit|hand)s? (?:over |only )*(?:(?:all|what"
            r"|whatever"
            r"|everything|as (?:much|many) as)\b|that$|the (?:lot|rest))",
        ),
        f"{AFFORDING} 1 thief not give forfeit everything left rest lot",
        (Do(Formula("@short")),),
    ),
    Echo((_SHORT, FAILS, _NO_FORFEIT), f"{FAILING} {AFFORDING}", STRICTLY),
    Echo(
        (
            r"\b(?:must|have to|need to) (?:have|own|hold|possess|be able to)\b|\bthey need\b|^no \w+ no \w+$"
            r"|\b(?:no|not (?:\w+ ){1,2})\s?(?:credit|debts?|overdrafts?|loans?|ious?|tabs?|going (?:negative"
            r"|into debt))\b"
            r"|\bonly .* they (?:have|own|hold|can afford)$|\bno \w+ing (?:\w+ ){1,2}they (?:do not )?have$"
            r"|^cash (?:only|up front|on the)",
        ),
        f"{AFFORDING} no not give extend offer loan iou buy sell purchase transfer ones cash refund",
        STRICTLY,
    ),
    confirming(
        r"(?s)^(?!.*(?:charge|take|transfer) )",
        "not consume use only hold nothing free own",
        r"\bnot (?:have to|need to|be)? ?(?:spen[dt]|pay|paid|consumed?|used? up|lost)\b",
    ),
    confirming(
        r"charge |take ",
        "leave tax money vanish disappear burn nobody game not refund consume use ingredient material process"
        " levy no play circulation forfeit else case other deposit return either both",
        r"\b(?:destroyed|vanish\w*|disappears?|burn\w+|to nobody|lost|out of the game|not (?:refunded"
        r"|returned|refundable)|used up"
        r"|consumed|spent|gone|leaves? the game|removed|forfeit\w*|no refunds?|non-refundable"
        r"|cease to exist)\b",
        r"^(?!.*\b(?:if|when|all|who|not (?:used|consumed|spent|destroyed|lost|removed))\b)",
    ),
    confirming(
        r"(?s)^(?!.*never below)(?=.*take )",
        "negative below zero 0 debt put leave send result drop fall become",
        r"\b(?:may|can|even if|allowed|permitted|fine|possible)\b",
        r"\b(?:negative|below (?:zero|0)|debt)\b",
        r"^(?!.*\b(?:not|never|no)\b)",
    ),
    # Floors and caps.
    confirming(
        r"never below|the largest of \[0",
        _LOWERING,
        r"\b(?:would|if|any|whatever)\b",
        r"\b(?:would it stops|^if (?:it|they) would|lower|below|under|negative|further|past|beyond"
        r"|less than|(?:bigger"
        r"|larger|greater|more) than"
        r" their|exceeds|more (?:\w+ )?than they (?:have|hold|own))\b",
        r"\b(?:instead|go|goes|stops?|stays?|only|remains?|reduces?|sets?|leaves?|takes?|becomes?|clamp\w*"
        r"|all|zero|ignored|discarded|forgiven|waived)\b",
        # A floor cuts a loss short. It does not undo the action.
        r"^(?!.*\b(?:ineffective|void|invalid|null|fail\w*|refused|rejected|denied|blocked|impossible)\b)",
    ),
    confirming(
        r"never below|the largest of \[0",
        f"{_LOWERING} carry",
        r"\bno debts? \w+|\b(?:excess|remainder|rest)\b.* (?:ignored|discarded|waived|forgiven|written off)",
    ),
    confirming(
        r"never above|the smallest of|is more than",
        "top end excess surplus beyond above extra overflow past more vanish disappear forfeit limit cap"
        " maximum put amount not capacity exceed further additional fit set reduce stop only raise"
        " acquire obtain figure number cause leave",
        _EXCESS,
        r"\b(?:lost|discarded|wasted|destroyed|vanish\w*|disappears?|forfeit\w*|thrown|evaporates?|spills?"
        r"|spoils?|gone|ignored|sinks?|drips?|drains?|slips?|flies|floats?|rolls?|left|wanders?|runs?"
        r"|escapes?|rots?"
        r"|dropped|removed|capped|dissipates?|falls?|melts?|wiped|vented|leaks?"
        r"|overflows?|go(?:es)? to"
        r"|(?:set|reduced|reduce it|sets it|takes it|brings it|stops) (?:to|at)"
        r"|only (?:\w+ ){1,2}(?:enough|up to|as (?:many|much) as)|not (?:gained|received|kept|awarded))\b",
    ),
    confirming(
        r"never below \S+ never above",
        f"{_LOWERING} outside beyond range bound near nearer nearest end above either boundary"
        " exceed legal permitted",
        r"\b(?:outside|beyond|past|out of|either)\b.*\b(?:range|bounds?|limits?|ends?)\b|\bclamped\b",
        r"\b(?:near(?:er|est)|closest|clamped|stops?|that (?:limit|end|bound)|edge)\b",
    ),
    confirming(
        "never below|never above",
        "not no never any lower higher further below above under past beyond than sink fall drop"
        " rise badly thing",
        r"\b(?:not|never)\b.*\b(?:lower|higher|further|below|above|under|past"
        r"|beyond) (?:than )?(?:that|this)$",
    ),
    confirming(
        "the smallest of \\[[0-9]+, minus amount",
        "larger bigger greater reduce cut loss",
        r"\b(?:larger|bigger|greater)\b.*\b(?:(?:reduced|cut) to|counts? as)\b",
    ),
    # Limits on moves.
    confirming(
        r"ration |over the limit|earliest-time|is less than|require not \(the count|(?:is at most"
        r"|more than) [1-9]",
        f"{FAILING} second third fourth sooner earlier early before further excess beyond exceed past"
        " extra additional limit cap put more after then wait until bound maximum quota allowance"
        " another new while open pending larger bigger greater day week during cooling-off period",
        r"\b(?:another|excess|further|beyond|exceed\w*|over|extra|second|third|fourth|additional|again|sooner"
        r"|during that|earlier|early|after that|before that|more|larger|bigger|greater)\b",
        FAILS,
    ),
    confirming(
        r"ration |over the limit|The rule says|is at most",
        f"{FAILING} other else violate violation breach break then reverse direction convert"
        " contravention contrary limit",
        r"\b(?:would|purported|attempts?|tries|try|trying|such|otherwise|violat\w+|breach\w*|one (?:sent|made"
        r"|submitted)|any that)\b",
        FAILS,
    ),
    confirming(
        'count 1 "first" for the game',
        f"{FAILING} {GETTING} after else later latecomer second other subsequent until tomorrow"
        " next day late same find empty open",
        r"\b(?:after (?:that|them)|else|later|latecomers?|second|others|subsequent)\b",
        FAILS + r"|too late|finds? it",
    ),
    confirming(
        "since .?the start of the (day|week)",
        "reset refresh start afresh limit allowance counter cap midnight utc monday new day week 00:00"
        " run end begin",
        r"\b(?:resets?|refresh\w*|starts? (?:over|again|afresh))\b",
        r"\b(?:midnight|monday|day|week)\b",
    ),
    confirming(
        r"ration |minus the (?:balance|score)|take \(.*the balance",
        "not no carry roll stack accumulate unused unspent unclaimed miss left leftover use allowance"
        " day week month next end save bank forward before previous forfeit",
        r"\bnot (?:be )?(?:carr\w+|roll\w*|stack|accumulate|saved|banked)\b|\buse (?:it|them) or lose"
        r"|\b(?:unused|unspent|leftover|left over)\b.*\b(?:lost|gone|discarded|wasted|forfeit\w*)$"
        r"|^no (?:carry|roll|sav|stack)",
    ),
    confirming(
        'ration the player to \\S+ "propose',
        "withdraw use proposal toward limit allowance quota against not reset timer clock refund reject"
        " restore slot fail",
        r"\bwithdraw",
        r"^(?!.*\bnot count)(?:.*\bcounts?\b|.*\buses? up\b|.*\bnot (?:reset|restore|refund|give|get))",
    ),
    confirming(
        "open proposals",
        "proposal pending open stop cease until adopt reject withdraw resolve decide close vote no"
        " longer not yet neither nor submit finish wait before another send free slot once end pass fail"
        " mean either propose first after",
        r"\b(?:withdraw\w*|resolved|decided|finish\w*)\b",
        r"\b(?:pending|open|wait|slot|until|counts?)\b",
        r"^(?!.*\bwithdrawn .*\bcounts?\b)",
    ),
    confirming(
        "amount is whole",
        "no not fraction fractional half halves number integer amount only positive negative support"
        " issue zero partial sell buy transfer iou nor",
        r"\b(?:no|not)\b.*\b(?:fraction\w*|halves)|^(?:fraction\w*|negative|partial) .*\bnot\b"
        r"|\bwhole \w+ only|only whole",
    ),
    confirming(
        r'(?s)^(?!.*"sold).*move "I .?(?:buy|purchase)',
        "never not run unlimited endless supply stock infinite limit no sell give",
        r"\b(?:never|not) runs? out\b|\b(?:unlimited|endless|infinite)\b",
    ),
    confirming(
        r"transfer 1 ",
        "only per theft steal gift transfer",
        r"^(?:only )?(?:one|1) (?:\w+ )?(?:per (?:theft|steal|go|gift|attempt|\w+ing)|at a time)$",
    ),
    confirming(
        "target is not the player",
        f"{FAILING} self target steal",
        r"\bself\b|\bthemselves\b",
        FAILS + r"|^no\b",
    ),
    confirming(
        'move "',
        "say announce declare post not automatic win happen own itself tell list how name amount"
        " recipient state buy sell trade purchase merely alone suffice sum sufficient hold possess"
        " want message send",
        r"\b(?:have to|must|need to) (?:say|announce|declare|claim|post)\b"
        r"|\bnot (?:automatic|happen (?:on|by))"
        r"|^(?:say|post|tell|announce|state)\b|\b(?:having|holding|owning|possessing) .* not (?:cause"
        r"|suffice|enough"
        r"|sufficient|win)",
    ),
    confirming(
        r"(?s)^(?!.*move .*move |.*transfer ).*move ",
        "one-way reverse other vice versa direction not no only round around conversion convert exchange"
        " trade street strictly swap turn sell refund undo final sale never buy",
        r"\b(?:one-way|one way|vice versa|final)\b|\b(?:no|not|never)\b.*\b(?:reverse\w*|other (?:way"
        r"|direction)|back|undone)\b",
    ),
    confirming(
        '"sold',
        "never not no restock replenish shop store stock once after more sell buy purchase further both"
        " none available fail left",
        r"\b(?:never|not|no)\b.*\b(?:restock\w*|replenish\w*|more|further|left)\b|\b(?:sold out|gone)\b",
    ),
    confirming(
        "transfer ",
        "belong become now leave recipient receiver target catcher giver sender pass possession same"
        " amount other add not consent",
        r"\b(?:belongs? to|(?:is|are|becomes?) (?:theirs|themselves|that player 's)|(?:go|goes|pass|passes"
        r"|moves?) (?:in)?to (?:the|that|their)|not refuse|consent .* not)\b",
    ),
    confirming(
        r"amount mod ",
        f"{FAILING} odd multiple other uneven only exact batch",
        r"\b(?:odd|other|uneven|multiples?)\b",
        FAILS + r"|only$",
    ),
]
