"""The vocabulary of rule changes, and the regular expressions that are written with it.

A `regex` ignores case. A space in it stands for any white space, and `<name>` for an entry of TERMS. Quoted
text and clauses have been swapped for one private character each, so that nothing inside them can be taken
for an instruction.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from types import MappingProxyType
from typing import Any

from nomicbot.english.dates import WEEKDAYS
from nomicbot.english.numbers import NUMBER_WORD, PLACE

FIRST_TEXT = 0xF0000
FIRST_CLAUSE = 0x100000


class UnclearChange(Exception):
    """An instruction cannot be carried out with certainty. The message says why."""

    def __init__(self, why: str, hint: str = "", readings: Iterable[Any] = ()) -> None:
        super().__init__(why)
        self.hint = hint  # What to write instead.
        self.readings = list(readings)  # The orders that it may be.


Flags = Mapping[str, tuple[str, bool]]


def flag_words(opposites: Mapping[str, Iterable[str]]) -> Flags:
    """A game's flags as the reader wants them, from each flag and the words that take it away."""
    removing = {word.lower(): (flag, False) for flag, words in opposites.items() for word in words}
    return MappingProxyType(removing | {flag.lower(): (flag, True) for flag in opposites})


# For a ruleset that comes with no list of its own.
DEFAULT = flag_words(
    {
        "fundamental": (
            "ordinary", "non-fundamental", "nonfundamental", "not fundamental", "no longer fundamental"
        ),
        "immutable": ("mutable",),
        "invalid": ("valid",),
    }
)  # fmt: skip


# What each verb does, with its imperative, gerund and participle.
VERBS = {
    "amend": "amend(?:ing|ed)?|chang(?:e|ing|ed)|modif(?:y|ying|ied)|alter(?:ing|ed)?|edit(?:ing|ed)?"
    "|updat(?:e|ing|ed)|reword(?:ing|ed)?|rewrit(?:e|ing|ten)|revis(?:e|ing|ed)|correct(?:ing|ed)?",
    "replace": "replac(?:e|ing|ed)",
    "substitute": "substitut(?:e|ing|ed)",
    "delete": "delet(?:e|ing|ed)|remov(?:e|ing|ed)|(?:strik(?:e|ing)|struck|stricken)(?: out)?"
    "|(?:drop|scrap)(?:ping|ped)?|eras(?:e|ing|ed)|get(?:ting)? rid of|do(?:ing)? away with"
    "|(?:tak(?:e|ing)|cross(?:ing)?) out",
    "repeal": "(?:repeal|abolish|rescind)(?:ing|ed)?",
    "append": "append(?:ing|ed)?",
    "prepend": "prepend(?:ing|ed)?|prefix(?:ing|ed)?",
    "add": "add(?:ing|ed)?",
    "insert": "insert(?:ing|ed)?",
    "retitle": "re-?titl(?:e|ing|ed)|renam(?:e|ing|ed)",
    "renumber": "re-?number(?:ing|ed)?",
    "reenact": "re-?enact(?:ing|ed)?|reinstat(?:e|ing|ed)",
    "copy": "cop(?:y|ying|ied)|duplicat(?:e|ing|ed)|(?:make|create|enact) a copy of",
    "transmute": "transmut(?:e|ing|ed)",
}

TERMS = {
    "text": "[\U000f0000-\U000fffff]",
    "clause": "[\U00100000-\U0010ffff]",
    "verb": rf"(?:{'|'.join(VERBS.values())})\b",
    "enact": r"enact|create|add|adopt|introduce|insert|make",
    "act": r"set|reset|destroy|grant|award|give|create|flip|transfer|revoke|increase|decrease|rename|ratify"
    r"|appoint|install|deregister|initiate|expunge",
    "spelt": NUMBER_WORD,
    "number": r"(?:[0-9]{1,9}|(?-i:[MDCLXVI]{1,15}))(?![\w/]|[.,][0-9])",
    "rule": r"rules? (?:number |no\. ?)?#?<number>|(?:rule#?|R)[0-9]{1,9}\b",
    "ordinal": f"final|opening|only|sole|{PLACE}",
    "unit": r"paragraph|sentence|line|(?:(?:bulleted|numbered|lettered) )?list(?: (?:item|entry|element))?"
    r"|(?:sub-?)?(?:bullet(?:ed)?(?: point| item)?|item)|(?:sub-?)?section|subparagraph|entry|point",
    "wording": r"(?:text|word|phrase|string|number|figure|term|character|passage|wording|clause|<unit>)s?",
    "bullet": r"[-*•+]|\(?(?:[0-9]{1,3}|[a-z]|[ivx]{2,4})[.)]|(?:step|part) [0-9]{1,3}[.:)]",
    "then": r"and|then|also|next|first|second|third|finally|lastly|further(?:more)?|additionally|afterwards?",
    "is": r"(?:is|are|(?:shall|will|should|is to) be|be)(?: hereby)?",
    "chatter": r"this (?:proposal |change |amendment )?(?:just |simply |should )?"
    r"(?:fix|clarif|clean|tid|address)"
    r"|I (?:think|believe|hope|feel|know)\b|(?:thanks(?! to)|thank you|cheers|regards|sorry)\b",
    "asking": r"what do(?:es)? (?:you|y'all|people|every\w+|the rest)\b[a-z\s']{0,20}(?:think|say|reckon)"
    r"|(?:any )?(?:thoughts|objections|comments|feedback|opinions|takers)\b(?= ?\?| (?:are )?welcome)"
    r"|(?:does|would) (?:that|this) (?:sound|seem|work|make sense)|sounds? (?:good|fair|ok\w*)\?"
    r"|who's (?:with me|in)\b|let me know\b|(?:please )?vote (?:yes|for (?:it|this)), please",
    "timing": r"(?:takes?|taking|comes? into|in) (?:effect|force)|next (?:week|month|turn|round|game)"
    f"|tomorrow|{'|'.join(WEEKDAYS)}",
    "label": r"(?:comments?|notes?|rationale|explanation|summary|reason(?:ing)?|n\.?b\.?|p\.?s\.?) ?:",
}


def _expand(source: str) -> str:
    return re.sub(r"(?<!\?P)<([a-z]+)>", lambda term: f"(?:{_expand(TERMS[term[1]])})", source)


@cache
def regex(source: str) -> re.Pattern[str]:
    """Compiled on first use, so that a short proposal pays for little of the grammar."""
    return re.compile(_expand(source).replace(" ", r"\s"), re.IGNORECASE)
