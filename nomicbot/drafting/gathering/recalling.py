"""Whether later words speak of a move that the rule has made."""

import re

from nomicbot.drafting.tokens import forms
from nomicbot.english.nouns import singular

ANY_MOVE = {"action", "move", "ability", "trip", "attempt", "use", "time", "visit", "go", "session", "one"}
_KINDS_OF_MOVE = {
    "payment": "<target",
    "gift": "<target",
    "transaction": "<",
    "purchase": "buy",
}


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
    """Whether a word is one of a move's, or the noun for such a move."""
    if re.fullmatch(r"\w{3,}(?:er|or|ar)s?", word) and singular(word) not in words_of(pattern):
        return singular(word) == "transfer" and "<target" in pattern  # "The raider" is no raid.
    own = words_of(re.sub(r"<\w+:[\w']+>", "", pattern)) - {"to", "for", "from", "into", "in"}
    if any(
        word in forms(each)
        or singular(word) == each
        or (len(each) > 3 and word[:4] == each[:4] and (len(each) < 6 or word[:5] == each[:5]))
        for each in own
    ):
        return True
    return _KINDS_OF_MOVE.get(singular(word), "?") in pattern


def verb_of(pattern: str) -> str:
    """The first word of a move, after any that may be left out."""
    return re.findall(r"[a-z]+", re.sub(r"^\[.*?\] ", "", pattern.lower()))[0]
