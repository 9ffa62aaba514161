"""Whether later words speak of a move that the rule has made."""

import re

from nomicbot.drafting.meaning import TARGET, Article, Shift, walk
from nomicbot.drafting.tokens import forms, word_set
from nomicbot.english.nouns import singular

ANY_MOVE = word_set(
    "action move ability trip attempt use time visit go session one player operation batch piece facility"
    " bringing"
    " making performing using doing"
)
_GIVING = word_set("transfer payment gift donation shipment give send hand") | frozenset().union(
    *map(forms, ("give", "send", "hand"))
)
_STEALING = word_set("theft robbery") | forms("steal")
_BUYING = forms("buy") | forms("purchase")


def words_of(pattern: str) -> set[str]:
    """The words of a move's pattern that say what it is."""
    return {singular(word) for word in re.findall(r"[a-z]+", pattern.lower())} - {
        "a",
        "an",
        "one",
        "my",
        "of",
        "the",
        "amount",
        "number",
    }


def speaks_of(word: str, pattern: str) -> bool:
    """Whether a word is one of a pattern's, in any form."""
    if re.fullmatch(r"\w{3,}(?:er|or|ar)s?", word) and singular(word) not in words_of(pattern):
        return False  # "The raider" is no raid.
    own = words_of(re.sub(r"<\w+:[\w']+>", "", pattern)) - {"to", "for", "from", "into", "in"}
    return any(
        word in forms(each)
        or singular(word) == each
        or (len(each) > 3 and word[:4] == each[:4] and (len(each) < 6 or word[:5] == each[:5]))
        for each in own
    )


def is_of(word: str, move: Article) -> bool:
    """Whether a word is one of a move's own, or the usual word for what it does."""
    shifts = [part for part in walk(move.steps) if isinstance(part, Shift)]
    dealt = {each.how for each in shifts if each.other == TARGET}
    bought = any(each.implied and each.how == "gain" and not each.other for each in shifts)
    usual = _GIVING if "pay" in dealt else _STEALING if dealt else _BUYING if bought else frozenset()
    return speaks_of(word, move.occasion.words) or not {word, singular(word)}.isdisjoint(
        {*usual, "transaction"}
    )


def verb_of(pattern: str) -> str:
    """The first word of a move, after any that may be left out."""
    return str(re.findall(r"[a-z]+", re.sub(r"^\[.*?\] ", "", pattern.lower()))[0])
