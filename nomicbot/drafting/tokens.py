"""A sentence as the words that the grammar reads: one spelling of each pronoun, and no padding."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from nomicbot.drafting.respellings import respelt
from nomicbot.english.layout import MARKER


class Token(NamedTuple):
    """A word, number or mark."""

    key: str  # In small letters.
    text: str
    named: bool  # It has a capital that the start of the sentence does not explain.
    paused: bool  # A comma, bracket, dash or colon stands before it.
    own: bool = False  # The rule counts it, or makes a move of it.
    recurs: bool = False  # The rule has it twice, in some form, so that it may point back.


_TOKEN = re.compile(
    r'(?<=say )"[A-Za-z][A-Za-z ]{1,30}"|(?<=Say )"[A-Za-z][A-Za-z ]{1,30}"|'
    r"'s\b|[0-9]*[dD][0-9]+\b|[0-9]{1,2}:[0-9]{2}|[0-9]+(?:st|nd|rd|th|am|pm)\b|(?<![\w)])[-−](?=[0-9])[0-9]+"
    r"|[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+(?:[./][0-9]+)?|[A-Z]-[A-Z][a-z]+|[^\W\d_]{2,}(?:-[^\W\d_]{2,})*|[^\W\d_]+|\S"
)
# A title before a colon, unless it may say when, who or how much.
_LABEL = re.compile(
    r"([A-Za-z][A-Za-z' ,!-]{1,40}(?=:)|(?i:rule|custom)(?= [-–—]))(?::| [-–—]) +(?=\S+ \S+ \S)"
)
_NO_LABEL = re.compile(
    r"(?i)^(?:in|at|from|with|without|among|to|under|over|since|as|where|(?:spend|pay|use|burn|roll"
    r"|flip|toss) (?:an?|one))\b"
    r"|\b(?:if|when\w*|unless|while|except\w*|only|each|every|once|twice|on|upon|after|before|during"
    r"|until|for|per|not|no|may|can|must"
    r"|players?|anyone|everyone|\w+days|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:dai|week|month)ly\W*$"
    r"|weekends?|optional\w*|example|e\.g|suggest\w*|repealed|void|idea|maybe|joke|old|formerly|draft)\b"
)
_UNNAMED = re.compile(
    r"(?i)(?:(?!player|one\b|body|whoever|author|judge|\byou).)*\bthey\b"
)  # The title would say who.
_NAMES_TOO = (
    "Might",
    "Worth",
    "Will",
    "Extra",
    "Double",
    "Quarter",
    "Quarters",
)  # With a capital, they are no grammar.
_ARITHMETIC = re.compile(r"(?:[*/×]|\bx|\btimes) ?\(|\) ?(?:[*/×]|x\b|(?:times|multiplied|divided)\b)")
_IRREGULAR = {
    "be": "is are was were been being", "have": "has had having", "do": "does did done doing",
    "go": "goes went gone going", "get": "got gotten", "give": "gave given", "take": "took taken",
    "make": "made", "pay": "paid", "lose": "lost", "win": "won", "buy": "bought", "sell": "sold",
    "steal": "stole stolen", "spend": "spent", "send": "sent", "hold": "held", "begin": "began begun",
    "become": "became", "fall": "fell fallen", "rise": "rose risen", "grow": "grew grown", "leave": "left",
    "write": "wrote written", "withdraw": "withdrew withdrawn", "build": "built", "draw": "drew drawn",
    "choose": "chose chosen", "find": "found", "keep": "kept", "come": "came", "throw": "threw thrown",
    "eat": "ate eaten", "dig": "dug", "bring": "brought", "lend": "lent", "shrink": "shrank shrunk",
    "break": "broke broken", "run": "ran", "catch": "caught", "burn": "burnt", "deal": "dealt", "feed": "fed",
    "stand": "stood", "sit": "sat", "drink": "drank drunk", "lay": "laid", "show": "shown", "meet": "met",
}  # fmt: skip


# Stems that have lost an "e" before "ed".
_SILENT_E = re.compile(
    r"(?:[cgvzu]|[^s]s|[^aeiouwlr]l|[^aeiou][aiou][^aeiouwxy]|[^aeiou]iat"
    r"|creat)(?<!ang)(?<!sit)(?<!mit)(?<!dit)(?<!or)$|(?:chang|stor|scor)$"
)


def word_set(words: str) -> frozenset[str]:
    """The words that spaces divide."""
    return frozenset(words.split())


@cache
def forms(verb: str) -> frozenset[str]:
    """A word with its endings. Some are misspelt, and so match nothing."""
    stem, doubled = verb.removesuffix("e"), verb + verb[-1:]
    endings = [f"{verb}s", f"{verb}es", f"{verb[:-1]}ies", f"{verb[:-1]}ied", f"{verb}ing"]
    endings += [base + ending for base in (stem, doubled) for ending in ("ed", "ing")]
    return frozenset(
        [verb, *_IRREGULAR.get(verb, "").split(), *(endings if verb not in ("be", "do") else ())]
    )


def base_of(participle: str) -> str | None:
    """The verb of "sold" or "traded"."""
    irregular = next((verb for verb, others in _IRREGULAR.items() if participle in others.split()), None)
    stem = participle.removesuffix("ed")
    if irregular or stem == participle:
        return irregular or (participle if participle in ("put", "set", "cast") else None)
    if re.search(r"([bdgmnprt])\1$", stem) and stem != "add":
        return stem[:-1]
    return stem[:-1] + "y" if stem.endswith("i") else stem + "e" * bool(_SILENT_E.search(stem))


@lru_cache(512)
def tokens_of(sentence: str) -> tuple[Token, ...]:
    """The tokens of a flattened sentence."""
    text = sentence[marker.end() :] if (marker := MARKER.match(sentence)) else sentence
    if (
        (label := _LABEL.match(text))
        and not _NO_LABEL.search(label[1])
        and not _UNNAMED.match(text, label.end())
    ):
        text = text[label.end() :]
    opening = text.lstrip("(\"'").partition(" ")[0]
    text = respelt(text)
    pauses = ",:" if _ARITHMETIC.search(text) else ",:()"
    tokens: list[Token] = []
    paused = False
    for word in _TOKEN.findall(text.rstrip(" .!:-\"')]" if "(" in pauses else " .!")):
        if word not in pauses and word not in "\"'":
            named = word[0].isupper() and (bool(tokens) or not opening.startswith(word))
            key = word if named and word in _NAMES_TOO else word.lower()
            tokens.append(Token(key, word, named, paused))
        paused = word in pauses or (paused and word in "\"'")
    return tuple(tokens)
