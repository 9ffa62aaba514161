"""A sentence as the words that the grammar reads: one spelling of each pronoun, and no padding."""

import re
from functools import cache
from typing import NamedTuple

from nomicbot.english.layout import MARKER
from nomicbot.english.numbers import NUMBER_WORD


class Token(NamedTuple):
    """A word, number or mark."""

    key: str  # In small letters.
    text: str
    named: bool  # It has a capital that the start of the sentence does not explain.
    paused: bool  # A comma, bracket, dash or colon stands before it.


# Words that change nothing about what a sentence tells the bot to do.
_PADDING = (
    r"immediately|automatically|instantly|promptly|simply|hereby|straight ?away|right (?:away|now)|at once"
    r"|from now on|henceforth|from here on(?: out)?|going forward"
    r"|at any (?:given |one )?(?:time|point|moment)"
    r"|at all times|at will|any ?time(?= *[.,;]|$)"
    r"|when(?:ever)? they (?:want|like|wish|please|choose)(?: to)?"
    r"|if they (?:so )?(?:want|like|wish|choose)(?: to)?(?= *[.,;)]|$)"
    r"|by (?:public )?announcement|by (?:publicly )?(?:announcing|saying|stating|declaring|posting)"
    r" (?:it|so|this|as much"
    r"|that they do(?: so)?)(?: (?:on|to) the (?:\w+ )?list| publicly"
    r"| in public)?|explicitly|currently|already|still"
    r"|(?<!for )ever(?! since)|in whole numbers(?: only)?|whole numbers only|a pop|win or lose|pass or fail"
    r"|even if they (?:reach|have|has) [0-9]+(?: or more)? points|also|additionally|in addition(?! to)"
    r"|furthermore|moreover|likewise|similarly|thereby"
    r"|however(?! (?:few|many|much))|too(?= *[.,;]|$)|as well(?! as)|themsel(?:f|ves)(?= *,)"
    r"|just(?! (?:when|if))|actually|always|freely"
    r"|obv|obvs|obviously|naturally|of course|basically|for good|forever|for the avoidance of doubt"
    r"|to be clear|for clarity|in any case|in all cases|accordingly|consequently|as a result"
    r"|to celebrate|in celebration|as (?:a )?(?:thanks|thank[- ]you|welcome|punishment|treat)"
    r"|for (?:being|playing) (?:a good sport|along|nice|brave)"
    r"|for (?:showing up|participating|taking part)(?= *[.,]|$)"
    r"|with immediate effect|effective immediately|starting now|publicly|openly"
    r"|on the (?:mailing |official )?list(?= *[.,]|$)"
    r"|by (?:announcing|saying) (?:that )?they (?:do|are doing) so|by saying so|by announcement to the list"
    r"|\(UTC\)|(?<=day )UTC|(?<=week )UTC|UTC time|game time|server time|ouch|yay|woo|hooray|congrats"
    r"|congratulations|sorry|alas|hey|lmao|haha|ok so|okay so"
    r"|(?:the week|weeks) (?:being reckoned|starting|beginning|starts?|begins?|running|runs?) (?:from|on)"
    r" Monday(?: to Sunday| through Sunday)?|Monday (?:to|through) Sunday"
    r"|(?:whatever|regardless of|irrespective of|no matter) the (?:tally|votes?|count|margin)"
    r"|(?:howsoever|however|no matter how|regardless of how|whichever way) (?:those|the|they|people"
    r"|players)(?: votes)? (?:voted?|(?:were|are|was) cast|went|go)"
    r"|(?:however many|no matter how many|regardless of how many) \w+ they (?:owns?|has|have|holds?)(?="
    r" *[.,]|$)|not just (?:half|a majority|a simple majority)|in full|in number|in person|at (?:its"
    r"|their) (?:discretion|option)"
    r"|for (?:their|its) own use|of any kind|from the (?:supply|void|game)|each time(?= *[.,]|$)"
    r"|every time(?= *[.,]|$)|(?:from|at) the (?:general )?(?:shop|store|market)(?= *[.,]|$| for| at)"
    r"|literally|thereupon|therefore|though(?= *[.,;!]|$)|tho\b|btw|lol|please|basically|really|totally"
    r"|each and|exactly(?= once)|(?<=once )ever"
    r"|at the same time(?= wins?\b| *[.,]|$)|simultaneously|in this game|for any reason|for whatever reason"
    r"|in any way|by any means|outright|forthwith|duly|in turn"
    r"|(?<=per )UTC|(?<=each )UTC|(?<=\ba )UTC"
    r"|successful(?= (?!proposal|motion|bill)\w+ (?:gives|earns|costs))"
    r"|to which (?:they|e) (?:is|are|was|were) assigned|assigned to them"
    r"|by way of \w+|for (?:their|the) (?:troubles?|efforts?|pains|service|privilege)"
    r"|(?:however (?:many|much|high|few)|no matter (?:how (?:many|much|high)|what)|regardless of (?:how many"
    r"|their)|whatever their)(?: their)? (?:points|score)(?: they (?:has|have)| is)?"
    r"|(?:before|prior to) the (?:donation|transfer|gift|theft|payment|attack|raid)|beforehand"
    r"|out of (?:thin air|nothing|nowhere)|(?:at|from|in) the (?:shop|store)(?= *[.,]|$| for)"
    r"|officially|successfully|of course|now(?! on)|permanently|straight|directly"
    r"|^(?:yes|yeah|ok|okay|oh|and|but|so|note that"
    r"|note|plus)\b|at (?:that|the) (?:time|moment|point)(?! (?:of|when|that|it|they|a|the|voting)\b)"
)
_RESPELLINGS = [
    (r"\b(?:he|she|him|her|his)(?: or |/)(?:he|she)\b|\bs/he\b|\(s\)he\b", "they"),
    (r"\b(?:his(?: or |/)her|her(?: or |/)his)\b", "their"),
    (r"\b(?:him(?: or |/)her|her(?: or |/)him)\b", "them"),
    (r"\b(?:can'?t|cannot)\b", "can not"),
    (r"\b(you|they|e|he|she)'d\b", r"\1 would"),
    (r"\bwon't\b", "will not"),
    (r"\bshan't\b", "shall not"),
    (r"\b(is|are|was|were|do|does|did|has|have|had|must|should|would|could)n'?t\b", r"\1 not"),
    (r"\b(there|it|that|he|she|who|e)'s\b|\b(there|that)s\b", r"\1\2 is"),
    (r"(?<=\w)'re\b|(?<=\bthey)re\b|(?<=\byou)re\b", " are"),
    (r"(?<=\w)'ve\b|(?<=\byou)ve\b", " have"),
    (r"(?<=\w)'ll\b", " will"),
    (
        r"\b((?:cost|earn|give|get|put|take|leave|win|net|grant|pay|make|bring|send)s?|to|from|than)"
        r" you\b(?! (?:have|do|own|hold|can|are)\b)",
        r"\1 them",
    ),
    (r"\b(?:(?-i:[Ee])|ey|he|she|you|u)\b(?!\.g)", "they"),
    (r"\b(?:eir|his|your|ur)\b", "their"),
    (r"\b(?:em|him)\b|\bher(?= *[.,;]|$)", "them"),
    (r"\bher\b", "their"),
    (r"\b(?:em|eir|him|her|your|them)sel(?:f|ves)\b", "themselves"),
    (r"\b(?:eirs|yours|hers)\b", "theirs"),
    (r"\btheir own(?= (?!included|counts)\w)", "their"),
    (r"\b(?:everybody|every one)\b", "everyone"),
    (r"\banybody\b", "anyone"),
    (r"\bsomebody\b", "someone"),
    (r"\bno[- ]?one\b", "nobody"),
    (
        r"\b(?:no player|nobody|no person)((?:'s)?(?: (?!may|can|shall|and|if)[\w']+){0,10}?)"
        r" (may|can|shall)\b(?! not)",
        r"a player\1 \2 not",
    ),
    (r"(?<!someone )(?<!anyone )(?<!player )(?<!who )(?<!\be )\bcalls for judge?ment\b", "CFJs"),
    (r"\bjudgment", "judgement"),
    (r"\bfavor\b", "favour"),
    (r"\bpts?\b", "points"),
    (r"\bper ?cent\b", "%"),
    (r"\balready (?:playing|in the game)\b", "presently playing"),
    (r"\b(?:when|whenever) they (?:feel like it)\b", ""),
    (rf"({NUMBER_WORD}) \([0-9]+\)", r"\1"),
    (r"(?<![\w)])[*_]{1,2}(\w[\w ]*?)[*_]{1,2}(?![\w(])", r"\1"),
    (r"(?<=\w)s'(?!\w)", "s's"),
    (r"(?<=[a-z])\(s\)", "s"),
    (r"\bi\.e\.,?", "meaning"),
    (r"&", " and "),
    (r"\ba piece\b(?! of)", "apiece"),
    (
        r",? for (?:their|eir|his|her|your) (?:generosity|kindness|trouble|work|diligence|loyalty)\b"
        r"|\bon (?:request|demand)\b",
        "",
    ),
    (r"\bfor (each|every) player (?:already in the game|presently playing)\b", r"for \1 other player"),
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
    (r"\b(?:in|during|over) the (?:course|whole|life) of the game\b", "per game"),
    (r"\bper (?:person|head|capita|customer)\b", "per player"),
    (r"\bppl\b|\bfolks\b", "people"),
    (r"\bw/ ", "with "),
    (r"\bcant\b", "can not"),
    (r"\bin the event that\b|\bin cases? where\b", "if"),
    (r"(?<=[0-9]) ?(?:h|hrs?)\b", " hours"),
    (r"\b(hour|day|week)-long\b", r"\1"),
    (r"(?<=[0-9])-(?=hour|day|week|point|coin)", " "),
    (r"(?<=[a-z])/(?=day\b|week\b|month\b)", " per "),
    (r"\b(?:is|are) (?:holding|carrying|in possession of)\b", "holds"),
    (r"\bcomes? (?:to (?:hold|possess|own|have)|into possession of)\b", "holds"),
    (r"\bat any (?:one )?time\b|\bat a given time\b", ""),
    (r"[\U0001F000-\U0001FAFF\u2600-\u27BF\uFE0F]|(?<=\s)[:;]-?[)(DP](?!\w)", ""),
    (r",? (?:because|cos|cause) (?:why not|it(?:'s| is) (?:their|your|only|a) \w+)(?=[.!]?$)", ""),
    (r"\b[A-Z]\w+ \((?:that is|i\.e\.|meaning),? (?:every|each|any|a) player\)", "player"),
    (r"\bin (?:its|their) favou?r\b", "in favour"),
    (r"\b(?:gotta|has to)\b", "have to"),
    (r"\b(?:stuff|things)\b(?= (?:only )?(?:pass|need|fail))", "proposals"),
    (r"\b(?:newbie|noob|newcomer|new guy|new arrival|joiner)(s?)\b", r"newcomer\1"),
    (r"\bwhich ?ever player\b|\bwhosoever\b", "whoever"),
    (r"(?<=[0-9]) ?x\b(?= [a-z])", " times"),
    (rf"(?<!\w)(?:{_PADDING})(?!\w)", " "),
    (r"(?:\band )?\bthen\b(?<=and then)", "and"),
    (r"\bthen\b", ","),
    (r"\b(?:have|has|had) +got\b", "have"),
    (r"\bthey +has\b", "they have"),
    (r"\bthey +does\b", "they do"),
    (r"\s[-–—]+\s(?![0-9(])|—|\s-\s(?=[0-9]+ [a-z])(?<![0-9)] - )", ", "),
]
_TOKEN = re.compile(
    r'(?<=say )"[A-Za-z][A-Za-z ]{1,30}"|(?<=Say )"[A-Za-z][A-Za-z ]{1,30}"|'
    r"'s\b|[0-9]*[dD][0-9]+\b|[0-9]{1,2}:[0-9]{2}|[0-9]+(?:st|nd|rd|th|am|pm)\b|(?<![\w)])[-−](?=[0-9])[0-9]+"
    r"|[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+(?:[./][0-9]+)?|[^\W\d_]{2,}(?:-[^\W\d_]{2,})*|[^\W\d_]+|\S"
)
# A title before a colon, unless it may say when, who or how much.
_LABEL = re.compile(r"([A-Za-z][A-Za-z' ,!-]{1,40}): +(?=\S+ \S+ \S)")
_NO_LABEL = re.compile(
    r"(?i)^(?:in|at|from|with|without|among|to|under|over|since|as|where)\b"
    r"|\b(?:if|when\w*|unless|while|except\w*|only|each|every|once|twice|on|upon|after|before|during"
    r"|until|for|per|not|no|may|can|must"
    r"|players?|anyone|everyone|\w+days|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:dai|week|month)ly\W*$"
    r"|weekends?|optional\w*|example|e\.g|suggest\w*|repealed|void|idea|maybe|joke|old|formerly|draft)\b"
)
_UNNAMED = re.compile(
    r"(?i)(?:(?!player|one\b|body|whoever|author|judge).)*\bthey\b"
)  # The title would say who.
_ARITHMETIC = re.compile(r"[*/×] ?\(|\) ?[*/×]")
_IRREGULAR = {
    "be": "is are was were been being", "have": "has had having", "do": "does did done doing",
    "go": "goes went gone going", "get": "got gotten", "give": "gave given", "take": "took taken",
    "make": "made", "pay": "paid", "lose": "lost", "win": "won", "buy": "bought", "sell": "sold",
    "steal": "stole stolen", "spend": "spent", "send": "sent", "hold": "held", "begin": "began begun",
    "become": "became", "fall": "fell fallen", "rise": "rose risen", "grow": "grew grown", "leave": "left",
    "write": "wrote written", "withdraw": "withdrew withdrawn", "build": "built", "draw": "drew drawn",
    "choose": "chose chosen", "find": "found", "keep": "kept", "come": "came", "throw": "threw thrown",
    "eat": "ate eaten", "dig": "dug", "bring": "brought", "lend": "lent", "shrink": "shrank shrunk",
}  # fmt: skip


@cache
def forms(verb: str) -> frozenset[str]:
    """A word with its endings. Some are misspelt, and so match nothing."""
    stem, doubled = verb.removesuffix("e"), verb + verb[-1]
    endings = [f"{verb}s", f"{verb}es", f"{verb[:-1]}ies", f"{verb[:-1]}ied", f"{verb}ing"]
    endings += [base + ending for base in (stem, doubled) for ending in ("ed", "ing")]
    return frozenset(
        [verb, *_IRREGULAR.get(verb, "").split(), *(endings if verb not in ("be", "do") else ())]
    )


def tokens_of(sentence: str) -> list[Token]:
    """The tokens of a flattened sentence."""
    text = sentence[marker.end() :] if (marker := MARKER.match(sentence)) else sentence
    if (
        (label := _LABEL.match(text))
        and not _NO_LABEL.search(label[1])
        and not _UNNAMED.match(text, label.end())
    ):
        text = text[label.end() :]
    opening = text.lstrip("(\"'").partition(" ")[0]
    for pattern, plain in _RESPELLINGS:
        text = re.sub(pattern, plain, text, flags=re.IGNORECASE)
    pauses = ",:" if _ARITHMETIC.search(text) else ",:()"
    tokens: list[Token] = []
    paused = False
    for word in _TOKEN.findall(text.rstrip(" .!:-\"')]" if "(" in pauses else " .!")):
        if word not in pauses and word not in "\"'":
            named = word[0].isupper() and (bool(tokens) or not opening.startswith(word))
            tokens.append(Token(word.lower(), word, named, paused))
        paused = word in pauses or (paused and word in "\"'")
    return tokens
