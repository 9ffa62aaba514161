"""Objecting to an entry, retracting one, and asking for a judge of one."""

from typing import Any

from nomicbot.reading.engine import slots
from nomicbot.reading.engine.page import TokenPage
from nomicbot.reading.engine.patterns import Pattern
from nomicbot.reading.engine.sentences import breaks_off
from nomicbot.reading.moves import OnEntry
from nomicbot.reading.moves.by_hand.books import Books
from nomicbot.reading.moves.forms import MoveReading

_ENTRY = """([my|<whose:owner>] (entry|entries) <numbers:numbers>
    |(<whose:owner>|<own=my>|that|this|the) [last|latest] <unnumbered=entry>)"""
_I = "[I|I'm|I am|I'd like to|I want to|I have to|I must|I'll]"
_ACTS: dict[Any, str] = {
    "call a judge": "(ask for|call for|want|request) (a judge|[a] (judgement|judgment|cfj)) (on|for|of)",
    "object": """((object|objecting|objection|(raise|have|lodge) an objection) [to|against|:]
        |dispute|disputing|challenge|challenging|contest|contesting|protest)""",
    "retract": """(retract|retracting|withdraw|withdrawing|cancel|cancelling|rescind|undo|scratch|scrap
        |(take|taking) back)""",
}


def _owner(page: TokenPage, at: int) -> list[tuple[int, str]]:
    return [(at + 1, page.written(at)[:-2])] if page.words[at].endswith("'s") else []


READERS = {"numbers": slots.numbers, "owner": _owner}
_PATTERNS = {act: Pattern(f"{_I} {verb} [{_ENTRY}|it|that|this]", READERS) for act, verb in _ACTS.items()}


def read_objection(page: TokenPage, at: int, books: Books, officer: bool) -> MoveReading | None:
    """With no entry named, it is one only in reply to an entry."""
    for act, pattern in _PATTERNS.items():
        if not (match := pattern.match(page, at)) or (officer and page.words[at] == "undo"):
            continue
        numbers: list[int | None] = [
            int(number) for number in match.slots.get("numbers", "").split(",") if number
        ]
        plain = "unnumbered" in match.slots or books.has_in_hand("entry")
        if numbers or (plain and breaks_off(page, match.end, comment=True)):
            whose = match.slots.get("whose")
            return MoveReading(match.end, [OnEntry(act=act, entry=n, whose=whose) for n in numbers or [None]])
    return None
