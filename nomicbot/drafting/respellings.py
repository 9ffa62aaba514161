"""One spelling for words that mean alike, and none for words that mean nothing."""

import re
from collections.abc import Sequence

from nomicbot.drafting.padding import PADDING
from nomicbot.english.numbers import NUMBER_WORD

_RESPELLINGS = [
    (r"^(?:(?:hello|hi|hiya|hey|dear|right|righto|omg)\b(?: (?:all|everyone|\w+s),|,)? )+(?:ok )?", ""),
    (r"^(?:how about|what if|maybe) ([^?]+)\?$", r"\1"),
    (r"^i(?:'d| would) like (everyone|(?:each|every) player) to\b", r"\1 will"),
    (
        r"(?: mate| bestie| dude| whenever|,? (?:just )?for being [a-z]+(?:ble|ful|ous))(?=\W*$)",
        "",
    ),
    # Neither is said of each player in turn.
    (
        r"\b((?:if|when|whenever|once|as soon as|should|until)(?: ever| literally| absolutely"
        r"| at any \w+)?,?) (?:every(?:one|body)"
        r"|every (?:single )?player|all (?:of )?(?:the )?players|all of us"
        r"|we all)\b(?! (?:else|other|who|but|except))",
        r"\1 the whole table",
    ),
    (
        r"(\b(?:if|when|whenever|time) (?:one of )?(?:you|your|u|ur)\b.*?)\b(?:every(?:one|body)|(?:each"
        r"|every) player|all players)\b(?! (?:else|other|who|with|vot|but|except))",
        r"\1one and all",
    ),
    (
        r" \((?:that is|that means|that's|i\.e\.|meaning),? (?:(?:every|each|any|a|all) players?"
        r"|all of us|everyone"
        r"|everybody)\)",
        "",
    ),
    (r"\bi\.e\.,?", "meaning"),
    (r"\b(?:an?|any) \w+, meaning any player,", "any player"),
    (r"(?<=[0-9]) \((?-i:[A-Z])[a-z]+\)", ""),  # A name for a figure, as in "from 0 (Cold)".
    (r"\b(?:he|she|him|her|his)(?: or |/)(?:he|she)\b|\bs/he\b|\(s\)he\b", "they"),
    (r"\b(?:his(?: or |/)her|her(?: or |/)his)\b", "their"),
    (r"\b(?:him(?: or |/)her|her(?: or |/)him)\b", "them"),
    (r"\b(?:can'?t|cannot)\b", "can not"),
    (r"`|^[0-9]+(?:\.[0-9]+)+ ", ""),
    (r"\bthan you\b(?= *[.,;]|$| (?:and|unless|but|if))", "than you do"),
    (r"(?<=[a-z])'s(?= (?:been )?(?:wiped|reset|set|gone|halved|doubled|got)\b)", " is"),
    (r"\bis got\b", "has"),
    (r"\b(?:nobody|no[- ]?one)'s\b", "no player's"),
    (r"\b(no player's [\w ]{1,30}?) (?:is|are) (?:allowed|permitted|able) to\b", r"\1 may"),
    (r"\ball of the\b", "all the"),
    (r"((?:not|n't) (?:get|receive|attract|win)) a single\b", r"\1 any"),
    (r"\bless than (?:none|nothing)\b", "less than 0"),
    (r"\b(?:priced|valued) at\b", "for sale at"),
    (r"\b(uses?|using) (th\w+ (?:ingredients|materials)) up\b", r"\1 up \2"),
    (r",? and (?:announcing|saying|declaring) (?:that they (?:do|are doing) )?(?:so|it)\b", ""),
    (r"\b(?:pick|picks) ((?:another|any other|a) player)'s pocket\b", r"pickpocket \1"),
    (r"\bearliest\b", "first"),
    (r"\bin spite of (?:them|it|this|that)\b(?! rule)|\bon the way\b", ""),
    (r"\buntil such time as\b", "until"),
    (r"\bbetween Sunday and Monday\b", ""),
    (r"\bnary an?\b", "no"),
    (r"\bbothers? to\b(?<!not bother to)", ""),
    (r"\bon the house\b", "free"),
    (r"\bon sale\b", "for sale"),
    (r"\b(rejected|adopted|failed|defeated|passed|successful|withdrawn) one\b", r"\1 proposal"),
    (
        r"\bwho (?:was|were) (?:there|here|in the game|playing) (?:before (?:them|em|that)|first"
        r"|beforehand)\b",
        "presently playing",
    ),
    (r"^(?:victory|the (?:win|game)) (?:goes|shall go|belongs) to\b", "the winner is"),
    (r"\b([0-9]+ \w+) only(?= *[.;]|$)", r"only \1"),
    (
        r"\bis (?:its|their) own reward,? and\b|\bas many (?:at once |at a time )?as (?:you|they) like\b(?="
        r" *[,.]|$)",
        "",
    ),
    (r"\bby the owner's announcement\b", ""),
    (r"\bwhoever's\b", "whoever is"),
    (
        r",? in addition to (?:any|all|whatever)(?: other)? (?:\w+ )?(?:rewards?|awards?|bonus(?:es)?"
        r"|penalt(?:y|ies)|gains?|else)\b[\w ]*",
        "",
    ),
    (
        r"^(?:in addition to|on top of|besides) the (?:usual|normal|ordinary|existing) (?:majority"
        r"|requirements?),",
        "",
    ),
    (r",? (?:provided|if|as long as|so long as) (?:it|that) (?:is not|isn't) (?:you|them|themselves)\b", ""),
    (r"\b(\w+s) of (?:yours|theirs|eirs|(?:their|your|eir) own)\b(?= to )", r"their \1"),
    (rf"\bby ([0-9]+|{NUMBER_WORD}) ((?!or\b)\w+ )?or more\b", r"by at least \1 \2"),
    (r"^nor (may|can|shall) (they|e|he|she|you|a player)\b", r"\2 \1 not"),
    (r"\bnot one (?:person|player)\b|\bnobody at all\b", "nobody"),
    (r"\bone's own\b", "their"),
    (r"\b(?:the|such) (?:said|aforesaid|aforementioned)\b", "the"),
    (r"\bcrew ?(?:player|member)", "player"),
    (
        r"\b(?:instead of|rather than) (?:the (?:usual |normal )?|with )?(?:[0-9]+"
        r"|zero)\b(?: [a-z]+s\b)?(?= *[.,;]|$)",
        "instead",
    ),
    (r"\b(?:prevailing|successful|victorious) side\b", "winning side"),
    (
        r"\bwhile (?:stocks?|suppl(?:y|ies)) lasts?\b|\b(?:for as long as|while|so long as|as long as"
        r"|provided) (?:one|any) remains?(?: there| unsold| in stock)?",
        "",
    ),
    (
        r"^(?:\w+ are (?:advised|reminded|informed|notified) that|(?:be it (?:enacted|resolved|known)|it is"
        r" (?:resolved|agreed|decreed)|(?:moved|resolved|proposed),?"
        r"|let it be known|i (?:propose|suggest|think)"
        r"|we agree) that|that(?= (?:an?|any|each|every|all|no|when\w*) )|how about|what if)\b,? ",
        "",
    ),
    (r"\b(?:is|are) (?:pleased|happy|proud) to\b", "will"),
    (r"(?<![\w)])\+(?=[0-9]+ [a-z])", ""),
    (r"\b((?-i:Level|Rank|Tier|Grade|Stage)) ([0-9]+)\b(?! (?-i:[A-Z])| is\b| can| may)", r"\2 \1"),
    (r"\b(?:can|may) neither (\w+) nor\b", r"may not \1 or"),
    (r"\bone (?:to a|per) (?:customer|player)\b(?= *[.,;]|$)", "only once per player"),
    (r"\bequally the\b", "tied for"),
    (r"\b(?:so|as) long as\b(?<!for as long as)", "provided"),
    (
        r",? \(?(?:which|a week|each week|weeks|the week) (?:begins?|starts?|runs? from|beginning|starting)"
        r" (?:on |at 00:00 (?:UTC )?(?:on )?)?Mondays?(?: to Sunday)?(?:,? (?:at )?00:00)?(?:,? UTC)?\)?,?",
        ",",
    ),
    (r"\bnewly[- ](?:registered|joined|arrived|joining)\b", "new"),
    (r"\bwhich means(?: that)?\b|\bmeaning that\b", "and"),
    (r" \((?:meaning |that is,? |or )?(?:adopted|passed|rejected|enacted)\)", ""),
    (r"(?<=\s):3(?!\w)", ""),
    (r"[$] ?([0-9][0-9,]*[0-9]|[0-9])", r"\1 dollars"),
    (r"£ ?([0-9][0-9,]*[0-9]|[0-9])", r"\1 pounds"),
    (r"€ ?([0-9][0-9,]*[0-9]|[0-9])", r"\1 euros"),
    (r"\bhalf a dozen\b", "6"),
    (r"\b(?:a|one) dozen\b", "12"),
    (r"\b(?:a|(?:(?<=each )|(?<=every ))(?:complete|full|whole)?) ?pair of\b", "2"),
    (r"(?<!even )\b(?:al)?though(?= (?:never|not|no|only)\b)", "but"),
    (r"\bin the course of\b(?! the game)", "during"),
    (r"\b(?:a|per) head\b", "each"),
    (r"\b(?:(?:a|one|per|each|every) fortnight|every (?:other|second) week)\b", "every 2 weeks"),
    (r"\bevery (?:other|second) day\b", "every 2 days"),
    (r"^let'?s all\b", "everyone will"),
    (r"\bthose of us\b", "those"),
    (r"\bwe (?:all|each)\b|\b(?:all|each) of us\b", "everyone"),
    (r"\bnot (?:a single|even one|one single) (?:person|player|soul)\b", "nobody"),
    (r"\bnot (?:a single|even one|one single)\b", "no"),
    (r"\b(every|each) (?:single|last|individual)\b(?! day| \w+day)", r"\1"),
    (
        r"\b(?:reach|equal|meet|hit)(?:e?s)? or (?:exceed|pass|surpass|goe?s? (?:over|above|past))(?:e?s)?\b",
        "reaches",
    ),
    (
        r"\b(?:units?|points?) of (?=(?-i:[A-Z])|\w+(?:[.,;]|$| (?:for|to|from|per|each|and)\b))(?!them|it"
        r"|the|order|(?:(?-i:[A-Z])\w+ )?(?:interest|tax|rent|upkeep|damage|bonus|salary|wages|income|relief"
        r"|aid|pay|welfare|charity|compensation|tribute)\b)",
        "",
    ),
    (r"\b(half|third|quarter|fifth|tenth) part\b", r"\1"),
    (r"\bproposed rule[- ]change", "proposal"),
    (r"\b(?:(?:call|request)s? for judge?ment) \((?:CFJ|RFJ)s?\)", "CFJ"),
    (
        r"(?<=, )on which(?= (?:they|their|the|its|that player)\b)|\bat which point\b"
        r"|\bwith the result that\b",
        "whereupon",
    ),
    (r"\b(?:along|together) with\b", "and"),
    (r"\bin (?:lieu|place) of\b(?! rule)", "instead of"),
    (r"\bif (that|it|this) be\b", r"if \1 is"),
    (r"\bor (?:better|upwards?)\b", "or more"),
    (r"\bor worse\b", "or less"),
    (r"\bbut once\b", "only once"),
    (r"\b(?:irrespective|without regard) (?:of|to)\b", "regardless of"),
    (r"\b(?:any |all )?(?:other )?(?:rules?|provisions?|anything) to the contrary\b", "any other rule"),
    (r"\bany other provision(?: hereof| of these rules)?\b", "any other rule"),
    (r"\bit (?:is|shall be) (?:lawful|possible|permissible|legal) for ((?:an?|any) player) to\b", r"\1 may"),
    (r"\b(?:nobody|no[- ]?one|no player) (?:gets|is allowed|is permitted|is able) to\b", "nobody may"),
    (r"\b(you|they|e|he|she)'d\b", r"\1 would"),
    (r"\bwon't\b", "will not"),
    (r"\bshan't\b", "shall not"),
    (r"\b(is|are|was|were|do|does|did|has|have|had|must|should|would|could)n'?t\b", r"\1 not"),
    (r"\bgame's (?=yours|theirs|over)", "game is "),
    (r"\b(there|it|that|he|she|who|e)'s\b|\b(there|that|who)s\b", r"\1\2 is"),
    (r"\bits (?=(?:your|their|ur) own|a tie|judged|ruled|free\b|adopted|rejected)", r"it is "),
    (r"(?<=\w)'re\b|(?<=\bthey)re\b|(?<=\byou)re\b", " are"),
    (r"(?<=\w)'ve\b|(?<=\byou)ve\b|(?<=\bthey)ve\b", " have"),
    (r"(?<=\w)'ll\b", " will"),
    (
        r"\b((?:cost|earn|giv|get|put|tak|leav|win|net|grant|pay|mak|bring|send|scor|buy)t?(?:e?s?|ing)|to"
        r"|from|for|protects|ahead of)"
        r" you\b(?! (?:have|do|own|hold|can|are|need|must)\b)",
        r"\1 themselves",
    ),
    (r"\b(?:(?-i:[Ee])|ey|he|she|you|u)\b(?!\.g)", "they"),
    (r"\bof his\b(?= (?:that|which|is|to)\b| *[.,;]|$)", "of theirs"),
    (r"\bur (?=(?:the|an?|not|out|in|on)\b)", "they are "),
    (r"\b(?:eir|his|your|ur)\b", "their"),
    (r"\b(?:em|him)\b|\bher(?= *[.,;]|$| (?:[0-9]|(?:an?|the)\b))", "them"),
    (r"\bher\b", "their"),
    (r"\b(?:em|eir|him|her|your|them)sel(?:f|ves)\b", "themselves"),
    (r"\b(?:eirs|yours|hers)\b", "theirs"),
    (r"\btheir own(?= (?!(?:included|counts|before|at|is|and|or|by)\b)\w)", "their"),
    (r"\b(?:everybody|every one(?! (?:after|of|thereafter|you|they)))\b", "everyone"),
    (r"\banybody\b", "anyone"),
    (r"\bsomebody\b", "someone"),
    (r"\bno[- ]?one\b", "nobody"),
    (
        r"\b(?:no player|nobody|no person)((?:'s)?(?: (?!may|can|shall|and|if)[\w']+){0,10}?)"
        r" (may|can|shall|should)\b(?! not| have to)",
        r"a player\1 \2 not",
    ),
    (r"(?<!someone )(?<!anyone )(?<!player )(?<!who )(?<!whoever )(?<!\be )\bcalls for judge?ment\b", "CFJs"),
    (r"\bjudgment", "judgement"),
    (r"\bin (its |their )?favor\b", r"in \1favour"),
    (r"\bpts?\b", "points"),
    (r"\bper ?cent\b", "%"),
    (r"\balready (?:playing|in the game)\b", "presently playing"),
    (r"\b(?:when|whenever) they (?:feel like it)\b", ""),
    (rf"({NUMBER_WORD}|%|thirds|half) \(-?[0-9,/]+%?\)", r"\1"),
    (r"(?<![\w)])[*_]{1,2}(\w[\w ]*?)[*_]{1,2}(?![\w(])", r"\1"),
    (r"(?<=\w)s'(?!\w)", "s's"),
    (r"(?<=[a-z])\(s\)", "s"),
    (r"&", " and "),
    (r"\ba piece\b(?! of)", "apiece"),
    (
        r",? for (?:their|eir|his|her|your) (?:generosity|kindness|trouble|work|diligence|loyalty)\b"
        r"|\bon (?:request|demand)\b",
        "",
    ),
    (r"\bno (proposal|motion) (may|can|shall|will)\b", r"a \1 \2 not"),
    (
        r"\b(shall|may|can|will|must) (?:at no (?:time|point)|under no circumstances|in no (?:case|event)|on"
        r" no account)\b",
        r"\1 never",
    ),
    (r"\bsave (where|when|if|that)\b", r"except \1"),
    (
        r"\b(?:deemed|considered|declared|treated as|regarded as|held)(?: to (?:be|have been))?"
        r" (?=adopted|rejected|passed|failed|defeated)",
        "",
    ),
    (r"\bcounts as (?=adopted|rejected|passed|failed)", "is "),
    (r"\b(?:in|during|over|for) the (?:(?:course|whole|life) of the|whole|entire) game\b", "per game"),
    (r"\bper (?:person|head|capita|customer)\b", "per player"),
    (r"\bppl\b|\bfolks\b", "people"),
    (r"\bw/ ", "with "),
    (r"\bcant\b", "can not"),
    (r"\bin the event that\b|\bin cases? where\b", "if"),
    (r"(?<=[0-9]) ?(?:h|hrs?)\b", " hours"),
    (r"\b(hour|day|week)-long\b", r"\1"),
    (
        rf"([0-9]|\b{NUMBER_WORD})-(?!{NUMBER_WORD}|to-|for-|off|time|way|sided|half|third|quarter|fourth|fifth|sixth|eighth|tenth)(?=[a-z][a-z])",
        r"\1 ",
    ),
    (r"(?<=[a-z])/(?=day\b|week\b|month\b)", " per "),
    (r"\b(?:is|are|be) (?:holding|carrying|in possession of|possessed of|sitting on)\b", "holds"),
    (r"\bcomes? (?:to (?:hold|possess|own|have)|into possession of)\b", "holds"),
    (r"\bat any (?:one )?time\b|\bat a given time\b", ""),
    (r"[\U0001F000-\U0001FAFF\u2600-\u27BF\uFE0F]|(?<=\s)[:;]-?[)(DP](?!\w)", ""),
    (r",? (?:because|cos|cause) (?:why not|it(?:'s| is) (?:their|your|only|a) \w+)(?=[.!]?$)", ""),
    (r"\bin (?:its|their) favou?r\b", "in favour"),
    (r"\b(?:gotta|has to)\b", "have to"),
    (r"\b(?:stuff|things)\b(?= (?:only )?(?:pass|need|fail))", "proposals"),
    (r"\b(?:newbie|noob|newcomer|new guy|new arrival|joiner)(s?)\b", r"newcomer\1"),
    (r"\bwhich ?ever player\b", "whoever"),
    (r"(?<=[0-9]) ?x\b(?= [a-z])", " times"),
    (r"\s*(?:\.\s?){3,}(?= *[0-9])", r", "),
    (
        r" \((?:being |a )?(?:ties?|tied for \w+) (?:counts?|included)\)|,? \(?(?:including ties"
        r"|alone or tied)\b\)?",
        "",
    ),
    (r" \(this (?:one|proposal) (?:does not count|excepted|excluded)\)", ""),
    (
        r"\bon top of that(?= *[.,;]|$)|\bon the other hand\b|\bfor next time\b|\bat whim\b"
        r"|\bby decree\b|\bnice try\b",
        "",
    ),
    (r"\bpublicly tracked\b|\b(?:valid|non-neutral)(?= votes?\b)", ""),
    (r"\b(?:without|at no) (?:charge|cost)\b(?! to)|\bfree of charge\b", r"for free"),
    (r"\bfavourable\b", r"favorable"),
    (r"(?<=[a-z]): (?=(?:they|their|it|its|the|each|every|all)\b)", r", namely "),
    (r"(?<=[0-9]) to the contrary\b", ""),
    (r"\bat a time(?= from\b)", ""),
    (r",? (?:it )?does not matter (?:which way|how)(?= *[.,;]|$)", ""),
    (r", all together,|,? however \w+ly [\w ]+(?=[.,;]|$)", ""),
    (r"\b((?:each|every) other player\b.*\b)each of them\b", r"\1each other player"),
    (
        r"\b(scores?) ((?:twice|double|half|\w+ times) their (?-i:[A-Z])\w+\b(?! in ))",
        r"\1 points equal to \2",
    ),
    (r"\bfor (?:a|the) (?:false|frivolous|baseless) (?:accusation|call|alarm)\b", ""),
    (r"\b(?:that|the) same (?=proposal\b)(?<!for the same )(?<!on the same )", r"that "),
    (r"\bthere is general \w+ing\b(?: when voting closes)?, namely\b", ""),
    (r"^(?:let's )?make (?=\w+ cost\b)", ""),
    (r"\b(not (?:have|hold|own)) the \w+s\b(?=,| they\b)", r"\1 enough"),
    (r",? reckoned in UTC\b", ""),
    (r"\bin no case (?=more|less|fewer)", r"never "),
    (r"\b((?:reach|hit)(?:e?s)? [0-9]+ \w+) or more\b", r"\1"),
    (r"\bwasting (?:everyone's|one and all's) (?:\w+ )?time\b", r"wasting time"),
    (r",? for an? (?:refund|reward|rebate|payout|prize) of\b", r", gaining"),
    (r"\b((?:unless|if) they (?:have|hold|own)) the (?-i:[a-z]+s)\b(?= *[.,;]|$)", r"\1 enough"),
    (r"\bthat is,? (?=at most once|once per)", r"meaning "),
    (r"(?:(?<=rounded up)|(?<=rounded down)) in (?:the player's|their) favou?r\b", ""),
    (r"\bin the player's favou?r\b", r"in favour of the player"),
    (r"\ball the way (?=down|up)", ""),
    (r"\b(?:stays?|staying) put\b", r"staying there"),
    (r"\band (?=(?:whatever|regardless of) the (?:outcome|result|verdict)\W*$)", ""),
    (r"\b(from -?[0-9]+) \([a-z ]+\)( to [0-9]+) \([a-z ]+\)", r"\1\2"),
    (r"\bthere exists\b", r"there is"),
    (r"\b(is|are) instead (?=\w+(?:ed|en)\b|paid\b)", r"instead \1 "),
    (r"(?<!may )(?<!can )\bonly ((?:get|gain|receive|earn)s?) (?=[0-9](?!.*\b(?:if|when)))", r"\1 only "),
    (r"\bat that time(?= the highest bidder)", r"on that occasion"),
    (r"^until then,? (?=.*\bbid\b)", ""),
    (r"(\b(?:for than against|against than for|outnumber)\b.*)the difference(?! between)", r"\1the margin"),
    (r"(\bvoted on it\b.*)\beach of (?:those players|them)\b", r"\1each player who voted on it"),
    (
        r"(half|third|quarters?|fifth|tenth|%),? \(?(rounded (?:up"
        r"|down))\)?,? (of (?!so much)[^,.;]+?)(?= (?:is|are)\b|[,.;]|$)",
        r"\1 \3, \2,",
    ),
    (r", (?:all |and (?:all )?(?:of )?that )?(?=(?:times|multiplied by|divided by) \w)", r" altogether "),
    (r"^with (an? \w+(?: \w+)?),? (?=(?:they|a player) (?:may|can)\b)", r"if they have \1, "),
    (r"^(?:got|own) ([^?]+)\? then\b", r"if they have \1, "),
    (r"^feel free to\b", r"they may"),
    (r"^(?:i (?:think|reckon|say|suggest)|let's say|just to get things going,)(?! that)", ""),
    (
        r",(?: \w+){1,3} and all that\b|,? whatever it (?:was|may have been)(?: before)?(?= *[.;]|$)"
        r"|\bcompletely\b",
        "",
    ),
    (r"\bthe rest of us\b", r"the rest"),
    (r"\bpocket money is\b", r"the allowance is"),
    (r"\bnot one other player\b", r"nobody else"),
    (r"\bof their authorship\b", r"of theirs"),
    (r"\ban? one-off (?=[0-9])", ""),
    (r"^(?:could|can|shall|should) we (?:please )?(?:say|agree|make it)(?: that)? (.*)\?$", r"\1"),
    (r"^(?:players|people|guys|friends|team|gang), (?!who|including|except|other)", ""),
    (r"\b(may|can) (?:try|attempt) to\b", r"\1"),
    (
        r"(?<=everyone) in the (?:family|flat|house|crew|village|club|gang|office|town|kingdom|band|group)\b",
        "",
    ),
    (r"(?<=the rest) of the (?:crew|gang|group|family)\b", ""),
    (r",? not just (?:the|its) (?:author|proposer)\b|,? which happens(?: automatically)?(?= *[.]|$)", ""),
    (r"\bany ?time they (?:like|want|please)\b|(?<=days) as a player\b", ""),
    (r"\bevery one of (?=them\b)", r"all of "),
    (r",? whichever way they rules?\b|\bas they (?:otherwise|normally) would\b", ""),
    (rf"(?<!\w)(?:{PADDING})(?!\w)", " "),
    (r"(?:\band )?\bthen\b(?<=and then)", "and"),
    (r"\bthen\b", ","),
    (r",? (?:because|so|and|but) *(?=[.!]?$)", ""),
    (r"\b(?:have|has) +not +got\b", "do not have"),
    (r"\b(?:have|has|had) +got\b", "have"),
    (r"\bthey +has\b", "they have"),
    (r"\bthey +does\b", "they do"),
    (r"(?-i:(?<!\b[A-Z]))\s[-–—]+\s(?![0-9(])|—|\s-\s(?=[0-9]+ [a-z])(?<![0-9)] - )", ", "),
]

_COMPILED = [(re.compile(pattern, re.IGNORECASE), plain) for pattern, plain in _RESPELLINGS]
_SAME = {
    word: plain
    for plain, words in {
        "on": "upon", "whenever": "whensoever", "whoever": "whoso whosoever whomever whomsoever",
        "while": "whilst", "among": "amongst", "until": "till til", "because": "cos coz bc cuz",
        "they": "ye thou",
        "their": "yer thy", "them": "thee", "has": "hath", "does": "doth", "zero": "nil nought",
        "on it": "thereon", "of it": "thereof", "neighbour": "neighbor", "neighbours": "neighbors",
        "everyone's": "everyones everybodys", "else's": "elses", "will not": "wont", "through": "thru",
        "utc": "gmt", "toward": "towards",
    }.items()
    for word in words.split()
}  # fmt: skip


_SOMEONE_ELSE = re.compile(
    r"(?i)\byou\b.*?\b(?:(?:another|other|any|a) (?:player|person)|some(?:one|body)|any(?:one|body))\b"
)
_ANOTHER_ACTS = re.compile(
    r"(?i)\b(?:when|whenever|if|time) (?:some(?:one|body)|any(?:one|body)|an?(?:other)? player)\b"
)
_OF_THE_OTHER = [
    (r"\btheir\b", "that player's"),
    (
        r"\bthey(?='ve| (?:\w+ly |also |then )?(?:earn|receive|ha[sv]|own|hold|lose|get|gain|do|must"
        r"|pay|can|were|are))",
        "that player",
    ),
    (r"(?:(?<=from )|(?<=\bto )|(?<=\boff )|(?<=gives )|(?<=giving )|(?<=costs ))them\b", "that player"),
]


def with_the_other(texts: Sequence[str]) -> list[str]:
    """After "you may poke another player", a sentence that begins with "they" is about that player."""
    return [
        re.sub(r"(?i)^they\b", "That player", text) if _SOMEONE_ELSE.search(before) else text
        for before, text in zip(["", *texts], texts, strict=False)
    ]


def respelt(text: str) -> str:
    """A sentence in the words that the grammar knows."""
    # In a rule that speaks to "you", "they" is the other player.
    if found := _SOMEONE_ELSE.search(text):
        rest = text[found.end() :]
        other = "its author" if re.match(r"(?: else)?'s propos", rest) else "that player"
        for pattern, plain in _OF_THE_OTHER:
            rest = re.sub(pattern, plain.replace("that player", other), rest)
        text = text[: found.end()] + rest
    elif found := _ANOTHER_ACTS.search(text):
        rest = text[found.end() :]
        # "Whenever someone votes for your proposal, you gain 1." Otherwise, who is meant is anyone's guess.
        you = "its author" if "your proposal" in rest else "the reader"
        text = text[: found.end()] + re.sub(r"\byour?\b", you, rest.replace("your proposal", "a proposal"))
    text = re.sub(r"[A-Za-z]+", lambda word: _SAME.get(word[0].lower(), word[0]), text)
    for compiled, plain in _COMPILED:
        text = compiled.sub(plain, text)
    return text
