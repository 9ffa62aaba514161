"""Tells the plain text of a new rule from an attempt to change the rules, and from its author's remarks."""

import re
from itertools import islice

from nomicbot.english.enclosures import Enclosures
from nomicbot.english.numbers import NUMBER_WORD, read_numeral, read_whole
from nomicbot.english.spelling import did_you_mean
from nomicbot.english.text import flatten, shorten, straighten
from nomicbot.reading.changes.vocabulary import FIRST_TEXT, regex

_START = (
    r"^\W{0,4}(?:<bullet> )?(?:(?:<then>|please|now|so|let's|let us|that"
    r"|I (?:propose|move|suggest)(?: to| that we| we)?|I(?:'d| would)? (?:like|want) to"
    r"|(?:can|could|shall|should) we|we (?:can|could|should)|why (?:not|don't we)|how about),? ){0,3}"
)
_DONE = (
    r"(?:amended|repealed|replaced|deleted|removed|struck|stricken|changed|modified|altered|appended"
    r"|prepended|inserted|added|renumbered|retitled|renamed|rewritten|reworded|revoked|rescinded|abolished"
    r"|transmuted|re-?enacted|suspended|dropped|copied|swapped|merged|updated|revised|scrapped|edited)\b"
)
# With these, a sentence says what is allowed, which is a rule's business.
_ABLE = r"\b(?:may|can|cannot|can't|not|never|who|whoever|which)\b"
_A_RULE = (
    r"\b(?:<rule>|rule (?:(?:en)?titled|called|named|about|on)\b|rule <text>"
    rf"|rule {NUMBER_WORD})"
)
# Each of these, in a sentence that was not understood, shows that the author meant to change a rule.
_SIGNS = (
    _START + r"(?:amend|repeal|re-?enact|enact|retitle|renumber|transmute|append|prepend|reword|rescind)\b",
    _START + r"(?:<verb>|create|make|attach|drop|move|swap|put|give|set)\b"
    r".*(?:\brules?\b|<text>|<clause>|\b(?:paragraph|sentence|wording|clause)\b)",
    _START + r"(?:new rule\b ?(?:[:-]|$)|<rule> ?(?:\([^()]*\) ?)?(?:[:-]|$))",
    _START + rf"(?:in|to|from) {_A_RULE}[,:\s].*(?:<verb>|<text>|\bbecomes?\b|\bshould\b)",
    rf"^(?!.*{_ABLE}).*\b(?:<verb>|abolish|scrap|drop|revoke|rescind|rid of|repeals|amends|replaces) "
    rf"(?:\S+ ){{0,5}}{_A_RULE}",
    rf"{_A_RULE}(?:(?!{_ABLE}|<rule>).)*\b(?:{_DONE}|<verb> <text>|instead of|-> )",
    rf"{_A_RULE}\S* (?:\S+ ){{0,4}}(?:no longer|(?:now|should|shall|will|to) (?:now )?(?:reads?|says?|go)"
    r"|becomes?|ceases|(?:is|be) (?:now|hereby|void|null|made|(?:im)?mutable|fundamental))\b",
    r"<text>,? (?:(?!may |can )\S+ ){0,6}"
    r"(?:replaced|(?:ap|pre)pended|inserted|substituted|struck|changed to|amended)\b",
    r"\b(?:all|every|each|the) (?:\w+ ){0,3}rules? (?:is|are) (?:hereby|repealed\W*$|renumbered)",
    r"\bhereby (?:amend|repeal|enact)",
    rf"^(?=.*{_A_RULE})(?:(?!\b(?:may|can|cannot|shall|must)\b).)*"
    r"(?:[,;]|\bthen|<text>) (?!\w+(?:ed|ing)\b)(?:<verb>|enact|put)",
    rf"^(?!.*{_ABLE})(?:\S+ ){{1,4}}by <verb> (?:the <wording> )?<text>",
    r"^an? new rule\b.*<is> (?:enacted|created|added)\b(?: ?:|.*<text>)",
    _START + r"(?:undo|revert|reverse|cancel|kill|ditch|bin|axe) "
    r"(?:proposal\b|the (?:\S+ ){1,3}(?:rule|proposal)\b)",
    # Any other talk of a rule by its number, unless it says what is allowed or how far the rule reaches.
    rf"^(?!.*(?:{_ABLE}|\b(?:appl(?:y|ies) (?:to|when|on|only|during|if)|precedence|notwithstanding)\b))"
    r"(?:\S+ ){0,4}<rule>",
    r"\b<rule>.*(?:\?$|\bany ?more\b|(?:is|are) (?:hereby )?repealed\W*$)",
)
# A rule that is cited is not being changed.
_CITED = (
    r"\b(?:under|despite|notwithstanding|per|see|over|overrid\w+|overrul\w+|supersed\w+"
    r"|beats|trumps|outranks|outweighs|wins against|never mind|whatever|no matter what|even with"
    r"|break(?:s|ing)?|broken?"
    r"|violat\w+|obey\w*|follows?|according to|subject to"
    r"|contrary to|(?:exception|addition) to|(?:spite|regardless|purposes?) of|except where"
    r"|(?!<verb>)\w+(?:ed|en) (?:in|by)"
    r"|(?:as|out) (?:in|by)|with) <rule>"
    r"(?! ?(?:[,:] ?<verb> (?:<text>|the)|<is> <verb>\W*$))"
)
_SIGN_OFF = (
    r"(?:^|(?<=[.!?\"”)])\s+|\n\s*)(<asking>|(?:cheers|thanks(?! to)|thank you|(?:best |kind )?regards"
    r"|best(?: wishes)?|love|yours|sincerely)(?=[,!.\n]|$| (?:all|every\w+|(?-i:[A-Z]\w+))\W*$)|sent from my"
    r"|(?:--?|—|~) ?(?-i:[A-Z])\w+$)"
)
# A rule may tell players to remove a token, but a proposal that opens so is giving an order.
_OPENING_ORDER = _START + (
    r"(?!\w+(?:ed|ing)\b)(?:<verb>|abolish|scrap|revoke|increase|decrease|reduce|raise|lower|extend|shorten"
    r"|get rid of|award|set(?= the .* to )|make(?= (?:it|the) .*[0-9])) "
    r"(?!(?:is|are|of|shall|must|may|can)\b)"
)
_RULE_TALK = (
    r"\b(?:rules?\b|<rule>|(?:its|their) powers?|the powers? of|power\W+(?:of )?[0-9]"
    r"|(?:am+end|repeal|(?:re-?)?enact|retitl|renumber|append|prepend|reword)(?:e|s|ed|ing)?\b"
    r"|(?:^|(?<=[.:] ))(?:replace|delete|strike|insert|rewrite)\b"
    r'|(?:<verb>|put|move|swap)(?:(?!(?<!the |its )titles? ")[^."]){0,80}'
    r'(?:"|\b(?:paragraph|sentence|text|wording|list|item|power|ruleset)s?\b))'
)
_ON_ADOPTION = r"^(?:when|once|as|after) this proposal (?:takes effect|is adopted|passes),"
_SIDE_CLAUSE = r"^\W*(?:if|unless)\b[^,]*,|\b(?:until|if|unless|who|that|when)\b[^,]*"
_EFFECT = (
    r"(?:^ ?|[,;)] |\b(?:then|also|and|I) )"
    r"(?:<act>|make|reduce|halve|double|pay|assign|end|cause|remove|resolve|change|add|start|begin|open) "
    r"|\bhereby\b|^for the purposes? of this proposal|^for (?:each|every)\b.*:$"
    r"|\b(?:is|are) (?:\w+ly )?(?:(?:<act>)(?:p?ed|d|n)?|made|ended|discharged)\b"
    r"|\b(?:is|are) (?:thanked|commended|congratulated|relieved|recused|absolved|pardoned|banned)\b"
    r"|\b(?:remains?|stays?|continues?) in (?:\w+ )?office\b"
    r"|\b(?:becomes?|gains?|earns?|loses?|receives?|wins?|ends?|ceases?)\b"
)
# It speaks of the instructions around it, or as a standing rule does.
_QUALIFYING = (
    r"^\W*(?:otherwise|however|but|except|only|provided|until|when|once|after|an? \w+ who)\b"
    r"|(?:^\W*|, |\b(?:then|all of|make|end|cause) )(?:this|these|that|those|it|they|everything)\b(?! player)"
    r"|\b(?:(?:ha(?:s|ve)|takes?|taking|into|of|without) (?:\w+ ){0,2}(?:effect|force)"
    r"|(?:rest|remainder|parts?) of this|this proposal (?:is|fails|ends|does)|above|foregoing|preceding|here"
    r"|changes|(?:the|this|that) change|amendments?|provisions?|steps?|(?:each|every) (?:day|week|month|turn)"
    r"|ignor\w+|skip\w*|disregard\w*|nothing|instead of (?:the following|what)|(?:<act>) this proposal"
    r"|void|whenever|shall|must|may|can|cannot|should|will)\b|^\W*(?:if|unless)\b.*:$"
)
_NAME = r"(?:--?|—|~|(?:best|love|yours)\b,?) ?(?-i:[A-Z])\w+"
_SMALL_WORDS = {"a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "&"}
_OFTEN_MISSPELT = ("amend", "repeal", "enact", "replace", "delete", "append", "change", "renumber", "retitle")


def sign_of_change(text: str) -> str | None:
    """The first sentence that seems to change an existing rule, or to give an order to the rulekeeper."""
    for n, sentence in enumerate(re.split(r"(?<=[.!?])[\"')]?\s+|\n\s*\n|:\s+(?=[A-Z])", _masked(text))):
        sentence = " ".join(sentence.split())
        if "ule" in sentence:
            sentence = regex(_CITED).sub("citing", sentence)
        for at in range(0, len(sentence), 300):
            words = sentence[at : at + 400]
            if any(regex(sign).search(words) for sign in _SIGNS):
                return words
        if misspelt_verb(sentence) or (n == 0 and regex(_OPENING_ORDER).match(sentence)):
            return sentence
    return None


def speaks_of_rules(text: str) -> bool:
    """Whether words that were not understood may be meant to change a rule, and so are no mere effect."""
    words = regex(_CITED).sub("citing", flatten(text))
    return bool(regex(_RULE_TALK).search(words))


def is_effect(sentence: str) -> bool:
    """Whether a sentence plainly does something once, and cannot be qualifying the instructions around it."""
    sentence = regex(_ON_ADOPTION).sub("", sentence[:2000])
    main = regex(_SIDE_CLAUSE).sub("", sentence)
    return bool(regex(_EFFECT).search(main)) and not regex(_QUALIFYING).search(sentence)


def runs_into_order(text: str) -> bool:
    """Whether unmarked text goes on, after its first sentence, to speak of changing a numbered rule."""
    later = re.split(r"(?<=[.!?])\s+", _masked(text))[1:]
    order = (
        rf"(?:{_START}|^(?:(?:if|unless) [^,]+|otherwise), (?:then )?)"
        rf"(?:<verb>|enact|raise|lower|cancel|kill) (?:(?:\S+ ){{0,6}}{_A_RULE}|it\b)|^<rule> should\b"
    )
    return any("ule" in sentence and regex(order).match(sentence) for sentence in later)


def afterword(text: str) -> list[str]:
    """A warning for a rule's text that ends as a letter does."""
    found = regex(_SIGN_OFF).search(straighten(text), max(1, len(text) - 160))
    if not found or (found[1][0] == "-" and re.search(r"(?m)^\s*- ", text[: found.start(1)])):
        return []
    return [
        f'"{shorten(text[found.start(1) :])}" looks like a word to the players, but it would be part of '
        "the rule. Put remarks in [brackets]."
    ]


def hidden_change(text: str) -> list[str]:
    """A warning for a new rule that speaks as though it changed an old one."""
    found = regex(r"\b(?:(?:is|are) now|(?:instead of|rather than)(?: the)?) [0-9]+").search(text)
    if called := regex(r"^(\w+) (?:is|are) now (?:called|known as) (\w+)").search(text):
        return [f'That renames nothing: it is a new rule. Write "Rename {called[1]} to {called[2]}."']
    if not found:
        return []
    return [f'"{flatten(found[0])}" changes no existing rule: this is a new one. To change a rule, name it.']


def misspelt_verb(sentence: str) -> str:
    """A "did you mean" for a sentence such as "Repael rule 5", or nothing."""
    found = regex(r"([a-z]{4,12}) (?:<rule>|an? (?:new )?rule\b)").match(sentence)
    return (
        did_you_mean(found[1], _OFTEN_MISSPELT)
        if found and not regex("<verb>|<enact>").fullmatch(found[1])
        else ""
    )


def _masked(text: str) -> str:
    return re.sub(r'"[^"]*"', chr(FIRST_TEXT), straighten(text))


# What an author thinks of the rule just named. "It is illegal" would be a rule itself.
_OPINION = (
    r"(?:(?:it|that|this|they)(?:'s|'re| is| are| was| were| has become| seems?)"
    r"(?: (?:so|just|too|now|pretty|really|quite|rather|a bit|totally|completely|\w+ly))*"
    r" (?:pointless|useless|silly|daft|stupid|dumb|boring|redundant|obsolete|outdated|unnecessary|unused"
    r"|unfair|annoying|confusing|broken|harsh|slow|long|high|low|overdue|fairer|simpler|better|a mess)"
    r"|(?:nobody|no one) (?:ever )?(?:uses|used|likes|needs|follows|reads) (?:it|them)"
    r"|we (?:don't need|never use|no longer need) (?:it|them))"
    r"(?: (?:now|anyway|any ?more|these days|as it is))?\W*$"
)


# Why a figure should change. "A hat that is too tall is banned" would be a rule.
_COMPLAINT = (
    r"(?!(?:an?|each|every|any(?! longer| more| less))\b|.*\b(?:who|which|that(?!'s| is)|when\w*|while)\b)"
    r"(?:[\w']+ ){0,6}?(?:drag(?:s|ging)(?: on)?|(?:takes?|taking) (?:forever|ages)|an eternity|boring"
    r"|tedious|too (?:long|short|slow(?:ly)?|fast|quickly|high|low|hard|easy|many|few|much))"
    r"(?: (?:a bit|lately|now|already|anyway|these days|as it is|to (?:wait|reach)"
    r"|(?:on|for) (?:\w+ )?\w+))?\W*$"
)


# What a proposal is for, as against what it does.
_PURPOSE = (
    r"this (?:proposal |change |amendment )?(?:just |simply |\w+ly )?"
    r"(?:(?:(?:aims|attempts|tries|seeks|ought|is (?:meant|intended|designed|an attempt)) to|should) "
    r"(?:help|make|prevent|encourage|discourage|fix|clarify|simplify|improve|close|solve|address)"
    r"|simplifies|streamlines|improves)\b"
)


def is_remark(sentence: str, leading: bool) -> bool:
    """Whether words among instructions are surely no instruction, condition or rule themselves."""
    binding = (
        r"\b(?:<verb>|shall|must|may|can|cannot|hereby|if|unless|only|except|until|effect|not"
        r"|gains?|loses?|wins?|wait|<timing>)\b|^don't\W*$"
    )
    if regex(rf"{binding}|<text>|<clause>|<rule>").search(sentence):
        return False
    if regex(
        r"[-=*_~#]{2,}(?:$|.*[-=*_~#]{2}$)|whereas\b|I(?:'ve| have| had| was| never| also)? \w+[^e\W]ed\b"
    ).match(sentence):
        return True
    if regex(_COMPLAINT).match(sentence) or (not leading and regex(_OPINION).match(sentence)):
        return True
    if regex(r"<asking>|because\b(?!.*(?:[,;] |\bthen |\balso ))").match(sentence) or (
        not leading and regex(_NAME).fullmatch(sentence)
    ):
        return True
    # A title or a verse: short lines that do not close as a sentence does.
    heading = leading and not sentence.rstrip().endswith((".", "!", ",", ":")) and len(sentence) < 120
    return bool(regex(f"<chatter>|{_PURPOSE}").match(sentence)) or (
        heading and not regex(_OPENING_ORDER).match(sentence)
    )


def is_title(words: str) -> bool:
    """Whether words are in title case, and do not close as a sentence does."""
    return not words.endswith(".") and all(w[0].isupper() or w in _SMALL_WORDS for w in words.split())


def split_title(text: str) -> tuple[str | None, str]:
    """Takes a heading in title case off the front of unquoted text."""
    found = re.match(r"([A-Z][^.:\n]{2,60})(?:\. ?\s*|\n\s*\n\s*)(?=[A-Z])", text)
    words = found[1].split() if found else []
    if not found or found[1].isupper() or not is_title(found[1]):
        return None, text
    if "\n" in found[0] or (len(words) > 1 and words[-1] not in ("St", "Mr", "Dr", "Mrs")):
        return found[1].strip(), text[found.end() :]
    return None, text


def split_number(text: str) -> tuple[int | None, str]:
    """Takes out a sentence in which a new rule asks for its number."""
    found = regex(
        r"(?<=[.!?\"”]) +(?:this rule|(?:any|the) new rule resulting from this \w+) (?:shall be|will be|is) "
        r"(?:(?:given|assigned) (?:the )?(?:rule )?num\w+|numbered) (<number>)(?:\.|$)"
    ).search(text)
    number = found and read_numeral(found[1])
    return (number, text[: found.start()] + text[found.end() :]) if found and number else (None, text)


def disagreeing_numbers(text: str) -> list[str]:
    """Warnings for numbers such as "two (4)"."""
    warnings = []
    for found in islice(re.finditer(r"(?<=[a-z]\s)\(([0-9][0-9,]{0,12})\)", text), 200):
        words = text[max(0, found.start() - 80) : found.start()].split()[-6:]
        phrases = (" ".join(words[n:]) for n in range(len(words)))
        spelt = next((p for p in phrases if p[0].isalpha() and read_whole(p) is not None), None)
        if spelt and read_whole(spelt) != read_whole(found[1]):
            warnings.append(f'The number "{spelt} {found[0]}" disagrees with itself.')
    for found in re.finditer(r"\b([0-9]{1,9})\s\(([A-Za-z\s-]{3,40})\)", text):
        if read_whole(found[2]) not in (None, int(found[1])):
            warnings.append(f'The number "{flatten(found[0])}" disagrees with itself.')
    return warnings


def strip_comments(text: str) -> str:
    """Unquoted prose without its comments.

    Brackets are a comment when labelled as one, or when they stand between sentences. Within a sentence,
    as in "the set is {a, b}", they are part of the rule.
    """
    if "[" in text or "{" in text:
        marks, kept, at, skip = Enclosures(text), "", 0, 0
        for mark in re.finditer(r'[\[{"]', marks.text):
            start = mark.start()
            if start < skip or (end := marks.closer(start)) is None:
                continue
            skip = end + 1
            before = (kept[-80:] + text[at:start][-80:]).rstrip(" \t")
            between = regex(r"(?:^|[.!?][\"”')]?|<clause>)\s*$|[^:\s]\s*\n\s*\n$").search(before)
            alone = between and regex(r"\.?[^\S\n]*(?:\n|$|(?-i:[A-Z\[{])|<clause>)").match(text, skip)
            if mark[0] != '"' and (alone or regex(r"\s*<label>").match(text, start + 1)):
                kept += text[at:start].rstrip()
                at = skip + (bool(between) and text.startswith(".", skip))
        text = kept + text[at:]
    text = text.rstrip()
    if ending := regex(r"(?:^|(?<=[.!?\"”\n]))\s{0,9}proposal ends\.?(?=\s{0,9}<clause>?$)").search(text):
        text = text[: ending.start()] + text[ending.end() :]
    return text.rstrip()
