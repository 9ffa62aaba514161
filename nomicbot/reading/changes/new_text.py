"""Finds what is no part of a rule in the text that a proposal gives for one."""

import re
from fractions import Fraction
from typing import NamedTuple

from nomicbot.english.layout import blocks, indent_at, paragraphs
from nomicbot.english.text import flatten
from nomicbot.reading.changes.plain_prose import is_effect, is_title, sign_of_change, speaks_of_rules
from nomicbot.reading.changes.script import Quoted
from nomicbot.reading.changes.vocabulary import regex

_ORDER = r"(?:<then>,? )*(?:by (?=\w+ing)|(?!\w+(?:ed|ing)\b))(?:<verb>|enact|(?:<act>)\b)"
_SEQUEL = (
    r"(?<=\n)(?:(?:<then>,?|<bullet>|by) ){1,4}(?=\w+ing)<verb>"
    r" (?:th(?:e|is) (?:following|<ordinal>|<wording>)\b|[\"{])"
)
_COMMENT = r"(?<=\s)(?://|/\*) \w|(?<=\n)\[[^\]]*\]$"
_DEED = r"(?<=\n)(?=(?-i:[A-Z]))(?:<then>,? |for (?:each|every) [^,.:]+, )?(?:<act>|make) (?!of\b|is\b)"
_DIVIDER = r"[-=*_~#]{3,}|[=*~]{2,}[^\n]*[=*~]{2}|#+ [^\n]*|(?:part|section|step) \w+\b[^\n.]*"
_RULED_OFF = r"(?:[-=*_~]{3,}|--)[^\S\n]*\n"
# Signs of a standing rule: a list item, a second sentence, or an occasion.
_STANDING = (
    r"^<bullet> |\w\w\. |\b(?:if|unless|when|while|until|who|that|which|at the|after|upon|each time)\b"
)
_ONCE = r"I |its (?:power|title) |(?:\S+ ){1,3}is the (?:initial|first) |\([^()]*\)$"
_POWER = r"power ?[=:]? ?([0-9]{1,3}(?:\.[0-9]{1,3})?)"
# A line of a rule's heading, as rulesets and forms print it. Its groups hold a title or a power.
_HEADING_LINES = (
    rf"rule [0-9]+(?:/[0-9]+)? \({_POWER}\)[^\S\n]*\n\s*([^\n.]{{1,80}})(?=\n)",
    rf"([^\n.]{{1,80}}?) \({_POWER}\):?(?=[^\S\n]*\n)",
    r"(?:title|name): ([^\n]{1,80})(?=\n)",
    r"([^\n.]{1,80})\n *[-=~]{3,} *(?=\n)",
    rf"{_POWER}(?=[^\S\n]*\n)",
)
_LABEL = (
    r"(?:(?:new |my )?proposal|motion|resolved|be it enacted|I propose(?: the following| this)?) ?:[^\S\n]*+"
)
_TITLE_LABEL = rf"{_LABEL}|(?:title|proposal #?[0-9]+): "
_PREDICATE = r"\b(?:may|must|shall|can|cannot|is|are|gets?|gains?|loses?)\b"
# A first line that is marked as a title: "## Hats", "== Hats ==", "**Hats**", "[b]Hats[/b]", or underlined.
_MARKED_TITLE = (
    rf"\s*+(?=[#=*_]|\[b\]|{_TITLE_LABEL}|[^\n]+\n[=-]{{3}})(?P<mark>#+ |=+|\*\*|__|\[b\]|)[^\S\n]*"
    rf"(?P<label>{_TITLE_LABEL})?\"?(?P<title>\w(?:(?!<clause>)[^\n.:\"]){{1,60}}?)\"?"
    r"[^\S\n]*+(?:[#=]*|\*\*|__|\[/b\])(?:\n[=-]{3,})?[^\S\n]*\n(?:[^\S\n]*\n)*(?=[^\S\n]*[^\s{])"
)
_GAP = r"[\[(] ?(?:\.\.\.|…|(?:\w+ ){0,5}(?:unchanged|as before|stays the same)) ?[\])]|(?m:^ *(?:\.\.\.|…))"


class Headed(NamedTuple):
    title: str | None
    power: Fraction | None
    text: str


def overrun(quoted: Quoted, most_paragraphs: int | None, effects: bool) -> int | None:
    """Where text with no marks around it seems to have run on into the rest of the proposal."""
    spans = blocks(quoted.text, (0, len(quoted.text))) if quoted.form in ("bare", "block") else []
    surplus = paragraphs(quoted.text, (0, len(quoted.text)))[most_paragraphs:] if most_paragraphs else []
    for start, end in spans[1:]:
        words, last = flatten(quoted.text[start:end])[:600], end == spans[-1][1]
        if regex(_ORDER).match(words) and speaks_of_rules(words):
            return start
        if last and regex(_DIVIDER).fullmatch(quoted.text, start, end):
            return start
        unpromised = surplus and surplus[0][0] == start
        if quoted.form == "bare" and (unpromised or regex(_RULED_OFF).match(quoted.text, start)):
            return start
        if not effects or quoted.form != "bare" or indent_at(quoted.text, start):
            continue
        acts = is_effect(words) and not regex(_STANDING).search(words)
        if acts or regex(_ONCE).match(words):
            return start
    found = regex(f"{_SEQUEL}|{_COMMENT}" + f"|{_DEED}" * effects).search(quoted.text) if spans else None
    return found.start() if found else None


def split_heading(text: str) -> Headed:
    """Takes lines such as "Title: Hats" and "Hats (Power=2)" off the front of a rule's text."""
    title, power, at = None, None, 0
    while found := next(
        filter(None, (regex(rf"\s*{line}").match(text, at) for line in _HEADING_LINES)), None
    ):
        at = found.end()
        for group in found.groups():
            if re.fullmatch(r"[0-9]+(?:\.[0-9]+)?", group):
                power = Fraction(group)
            else:
                title = group.strip(' "“”')
    body = regex(r"^\s*text:[^\S\n]*").sub("", text[at:]) if at else text
    return Headed(title, power, body)


def split_marked_title(text: str) -> tuple[str | None, str]:
    """Takes a title such as "## Hats" off the front of a text, unless it may say something itself."""
    found = regex(_MARKED_TITLE).match(text)
    if not found or sign_of_change(title := found["title"]) or regex(_PREDICATE).search(title):
        return None, text
    # A label, unlike a mark, may as well lead to the rule's first sentence.
    brief = len(title.split()) <= (2 if found["label"] and not found["mark"] else 6)
    named = is_title(title) or (brief and title[0].isupper() and not re.search("[0-9]", title))
    parted = found["mark"] or found[0].strip(" ").count("\n") > 1
    return (title, text[found.end() :]) if named and parted else (None, text)


def without_label(text: str) -> str:
    """A proposal without words such as "Proposal:", which only say that it is one."""
    return regex(rf"^\s*{_LABEL}(?! *that\b)(?=\s*+\w)").sub("", text)


def gap_in(new: str, old: str) -> str | None:
    """A mark such as "[...]", by which an author leaves out words that are meant to stay."""
    found = regex(_GAP).search(new)
    return found[0].strip() if found and found[0].strip() not in old else None
