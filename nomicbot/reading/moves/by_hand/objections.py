"""Objecting to an entry, retracting one, and asking for a judge of one."""

from nomicbot.reading.engine import slots
from nomicbot.reading.engine.page import TokenPage, vocabulary
from nomicbot.reading.engine.patterns import Pattern
from nomicbot.reading.engine.sentences import breaks_off, sentence_end
from nomicbot.reading.moves import EntryAct, OnEntry
from nomicbot.reading.moves.by_hand.books import Books
from nomicbot.reading.moves.forms import MoveReading
from nomicbot.reading.moves.guesses import guess

_ENTRY = """([my|<whose:owner>] (entry|entries) <numbers:numbers>
    |(<whose:owner>|<own=my>|that|this|the) [last|latest] <unnumbered=entry>)"""
_I = "[I|I'm|I am|I'd like to|I want to|I have to|I must|I'll]"
_ACTS: dict[EntryAct, str] = {
    "call a judge": """((ask for|call for|want|request) (a judge|[a] (judgement|judgment|cfj)) (on|for|of)
        |let (a|the) judge (decide|settle|rule [on])|[let's] (send|take|put) (it|this|that) to a judge
        |let's (ask|get) a judge)""",
    "object": """((object|objecting|objection|(raise|have|lodge) an objection) [to|against|:]
        |dispute|disputing|challenge|challenging|contest|contesting|protest
        |(call|calling) (foul|shenanigans) [on])""",
    "retract": """(retract|retracting|withdraw|withdrawing|cancel|cancelling|rescind|undo|scratch|scrap
        |(take|taking) [it|that|this] back)""",
}
_IN_WORDS = {
    "call a judge": "I ask for a judge on entry {}.",
    "object": "I object to entry {}.",
    "retract": "I retract entry {}.",
}
_OF_A_PROPOSAL = vocabulary("withdraw withdrawing scrap")
_BRIEF = 60  # Words and marks.


_READERS = {"numbers": slots.numbers, "owner": slots.whose}
_PATTERNS = {act: Pattern(f"{_I} {verb} [{_ENTRY}|it|that|this]", _READERS) for act, verb in _ACTS.items()}


def read_objection(page: TokenPage, at: int, books: Books, officer: bool) -> MoveReading | None:
    """With no entry named, it is one in reply to an entry. Elsewhere the sender may be asked."""
    for act, pattern in _PATTERNS.items():
        if not (match := pattern.match(page, at)) or (officer and page.words[at] == "undo"):
            continue
        numbers: list[int | None] = [int(n) for n in match.slots.get("numbers", "").split(",") if n]
        plain = "unnumbered" in match.slots or books.has_in_hand("entry")
        if numbers or (plain and breaks_off(page, match.end, comment=True)):
            whose = match.slots.get("whose")
            return MoveReading(match.end, [OnEntry(act=act, entry=n, whose=whose) for n in numbers or [None]])
        if _may_be_of_an_entry(page, at, match.end, books) and (
            entry := books.entry_spoken_of(act, page.flat(0, page.size))
        ):
            number, gist = entry
            words = f"{_IN_WORDS[act].format(number)} ({gist})"
            return MoveReading(
                sentence_end(page, match.end), [guess("", OnEntry(act=act, entry=number), words=words)]
            )
    return None


def _may_be_of_an_entry(page: TokenPage, at: int, end: int, books: Books) -> bool:
    """A short letter says "I object!" or "scratch that", or disputes "Ann's gold stars"."""
    said = page.words[at:end]
    if page.size > _BRIEF or not _OF_A_PROPOSAL.isdisjoint(said):
        return False
    if page.words[end].endswith("'s") or page.words[end] in ("my", "those"):
        things = (
            page.flat(start, stop)
            for start in range(end + 1, end + 3)
            for stop in (start + 1, start + 2)
            if stop <= page.size
        )
        return any(books.is_counted(thing.lower()) for thing in things)
    return (len(said) > 1 or said == ["objection"]) and (page.ends_sentence(end) or page.words[end] == ",")
