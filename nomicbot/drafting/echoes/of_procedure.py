"""What rules commonly spell out about voting, winning and starting."""

from nomicbot.drafting.echoes.kinds import GETTING, NOTHING, confirming

ECHOES_OF_PROCEDURE = [
    # Votes.
    confirming(
        "then supporters else opponents|then opponents else supporters",
        "mean meaning voter vote against proposal pass fail adopt reject not",
        r"\bfor\b.*\bif\b.*\bagainst\b.*\bif\b|\bagainst\b.*\bif\b.*\bfor\b.*\bif\b",
    ),
    confirming(
        "before a proposal is adopted",
        "quorum fail reject not pass adopt defeat proposal vote voter fewer less reach meet without cast"
        " no lack want miss close end lower turnout short fall simple majority more else below threshold",
        r"\b(?:quorum|otherwise|turnout|fewer|less|short|else)\b",
        r"\b(?:fails?|failed|rejected|not (?:pass|adopted|enough)|defeated)\b",
    ),
    confirming(
        "to decide whether a proposal is adopted",
        "fail reject defeat not pass adopt proposal else other case",
        r"\b(?:otherwise|else|other)\b",
        r"\b(?:fails?|rejected|defeated)\b",
    ),
    confirming(
        r"(?s)is adopted.*(?:votes for|supporters)",
        "not no simple bare mere majority longer sufficient more three 3 vote suffice",
        r"\bmajority\b",
        r"\b(?:not|no longer) (?:enough|sufficient|suffices?)",
    ),
    confirming(
        r"(?s)^(?!.*count of players).*votes for .*votes against",
        "abstention abstain not vote non-voter disregard either neither people absent side",
        r"\b(?:abst\w+|not vote|non-voters?)\b",
        r"\b(?:ignored|disregarded|not (?:count\w*|matter))\b",
    ),
    confirming(
        r"(?s)is adopted.*count of players",
        "abstention abstain not vote non-voter against approve no same fail silence",
        r"\b(?:abst\w+|not vot\w+|non-voters?)\b",
        r"(?<!not )\bcounts? as (?:\w+ ){0,2}(?:against|not|no)\b",
    ),
    confirming(
        r"(?s)^(?!.*without the proponent).*(?:votes for|supporters|voters|vote is cast)",
        "author proposer proponent own vote include too toward quorum",
        r"\b(?:their|author|proposer|proponent)\b",
        r"\b(?:counts?|counted|included)\b",
    ),
    confirming(
        r"(?s)^(?!.*is (?:adopted|rejected)).*when a (?:proposal is (?:made|decided)|vote is cast)",
        "no difference later eventually not pass fail adopt reject whether proposal outcome result vote"
        " against how either",
        r"\bnot (?:have to|need to|matter)\b|\bneed not\b|\bmakes no difference|\birrelevant",
        r"\b(?:pass\w*|adopted|outcome|result|which way|how they vote\w*)\b",
    ),
    confirming(
        r"when a proposal is (?:adopted|rejected|decided)",
        f"{GETTING} close end vote voting result resolve adoption adopt proposal announce",
        r"\b(?:credited|awarded|paid|granted|given|applied|deducted) (?:at|on|when)\b",
        r"\b(?:close|closes|ends?|resol\w+|adopt\w+)\b",
        r"^(?!.*\b(?:no|not|week|month|day)\b)",
    ),
    confirming(
        r"(?:before|when) a proposal is made",
        "submission submit proposal propose front advance",
        r"\b(?:deducted|paid|charged|taken|due|payable|collected)\b",
        r"\b(?:submi\w+|propos\w+|up front)\b",
        r"^(?!.*\b(?:no|not)\b)",
    ),
    confirming(
        r"is at least",
        "exactly sufficient suffice pass",
        r"^exactly \S+ (?:% )?(?:is enough|is sufficient|suffices|counts|passes)$",
    ),
    confirming(
        r"(?s)^(?!.*before a vote)",
        "vote voting continue carry usual normal existing proposal weekend unaffected right not",
        r"^(?:they|players?|voting|this)\b.*\b(?:may|can|continues?|carr\w+ on|allowed|permitted|fine"
        r"|unaffected|not"
        r" affect)\b",
        r"\bvot(?:e|ing)\b",
        r"^(?!.*\bnot (?!affect))",
    ),
    # Winning, starting and naming.
    confirming(
        r"(?s)^(?!.*(?:starting at|a player joins)).*\bonce:",
        f"{GETTING} once only new newcomer latecomer late later afterwards join arrival arrive turn register",
        r"\b(?:new\w*|late\w*|afterwards)\b",
        NOTHING,
    ),
    confirming('count 1 "first', "once only time", r"^(?:one time only|once only)$"),
    confirming(
        "",
        "no current not unaffected",
        r"^(?:no player|nobody) 's (?:current )?\w+ is (?:changed|affected) by this$",
    ),
    confirming("who also wins", "addition 15", r"^this is in addition to rule [0-9]+$"),
    confirming(
        "who also wins|declare the winners",
        "not no how regardless irrelevant win addition other way usual normal 100 condition both hold"
        " same alternative true must existing game end victory route separate either reach",
        r"\bnot matter|\birrelevant|\bin addition to\b|\b(?:another|alternative|additional|second) (?:way"
        r"|route)|\b(?:usual|normal|other|existing) ways? |\b(?:both"
        r"|all) (?:\w+ )?conditions|^(?:the )?game (?:is )?over$|^either|^(?:getting to"
        r"|reaching) 100 (?:points )?(?:works|wins|counts)$",
    ),
    confirming(
        "starting at|when a player joins",
        "same so include new newcomer latecomer join later too future start begin game current existing"
        " both alike after amount give",
        r"^(?:do|does|will|shall) |\b(?:same|goes for|applies to|includes?|including)\b",
        r"\b(?:new\w*|late\w*|join\w*|future)\b",
    ),
    confirming(
        "",
        "known call name term refer way win victory",
        r"^(?:this|that|it|doing so) (?:\w+ )?(?:is|shall be) (?:known as|called|termed|referred to as)\b"
        r"|^call (?:it|this) ",
    ),
]
