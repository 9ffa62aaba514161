"""Announcing an intent, supporting or objecting to one, and acting on it."""

from dataclasses import replace

from nomicbot.reading.engine import enclosures, slots
from nomicbot.reading.engine.page import TokenPage, vocabulary
from nomicbot.reading.engine.patterns import Match, Pattern
from nomicbot.reading.engine.sentences import breaks_off, sentence_end
from nomicbot.reading.moves import Intend, IntentAct, OnIntent
from nomicbot.reading.moves.by_hand.books import Books
from nomicbot.reading.moves.forms import Context, MoveReading

_READERS = {**slots.READERS, "owner": slots.whose, "game": slots.game_adjective}
_TERM = Pattern(
    """(without [any|<objections:number>] (<unopposed=objection>|<unopposed=objections>)
    |with [<support:number>] (<supported=support>|<supported=supporters>|<supported=supporter>)
    |with [<ratio:number>] [<game:game>] <consent=consent>
    |with [<days:number> (day|days|days'|day's) [']] <notice=notice>)""",
    _READERS,
)
_I_INTEND = Pattern(
    "I (intend|(announce|declare|state|give notice of) [my|an|the] (intent|intention)) [,]", _READERS
)
_INTENT = """((intent|intents) <numbers:numbers>|<whose:owner> (intent|intention)
    |(all [of] [the]|every|each) [<whose:owner>] [open|pending|outstanding|current]
        (<every=intents>|<every=intent>)
    |(my|this|that|the [above]) <unnumbered=intent>)"""
_ACTS: dict[IntentAct, str] = {
    "take back": f"(withdraw|retract|drop|rescind) my (objection|support) [(to|for|of|on|from) {_INTENT}]",
    "withdraw": f"(withdraw|retract|cancel|abandon) {_INTENT}",
    "support": f"(support|second) [{_INTENT}|this|that|it]",
    "object": f"(object [to ({_INTENT}|this|that|it)]|oppose {_INTENT})",
    "do": f"(do so [(under|for|on) {_INTENT}]|(resolve|carry out|act on|perform) {_INTENT})",
}
_PATTERNS = {act: Pattern(f"[I] {words}", _READERS) for act, words in _ACTS.items()}
_AND_DO_SO = Pattern("[,] and [I] [hereby] do so")
_AFTER_TERMS = Pattern("[,] (specifying|naming|by|as (follows|per)|under|pursuant to|because|since|:)")
_HEDGES = vocabulary("if unless except but once when provided until other apart")
_LONGEST = 300


def read_intent(context: Context, at: int, books: Books) -> MoveReading | None:
    page = context.page
    if match := _I_INTEND.match(page, at):
        return _announced(context, match) if books.has_intents() else None
    for act, pattern in _PATTERNS.items():
        if not (match := pattern.match(page, at)) or not books.has_intents():
            continue
        numbers: list[int | None] = [int(n) for n in match.slots.get("numbers", "").split(",") if n]
        # A bare "I support" or "I object" is debate, unless it answers an intent.
        named = match.slots.keys() & {"numbers", "whose", "unnumbered", "every"}
        if not (named or act in ("do", "take back") or books.has_in_hand("intent")):
            return None
        stop = _end_of_action(page, match.end) if named and not numbers else match.end
        if not (numbers or breaks_off(page, stop, True)):
            return None
        end = _AND_DO_SO.skip(page, stop)
        acts: list[IntentAct] = [act, "do"] if end > stop else [act]
        move = OnIntent(
            act=act,
            whose=match.slots.get("whose"),
            action=page.flat(match.end + 1, stop) if stop > match.end else None,
            every="every" in match.slots,
        )
        if move.every and not _HEDGES.isdisjoint(page.words[stop : sentence_end(page, stop)]):
            return None
        return MoveReading(end, [replace(move, act=a, intent=n) for n in numbers or [None] for a in acts])
    return None


def _end_of_action(page: TokenPage, at: int) -> int:
    """Where the words end by which an intent is known: "Bob's intent to dust the hall"."""
    if page.words[at] != "to":
        return at
    stop = min(sentence_end(page, at), at + _LONGEST)
    ends = (
        n
        for n in range(at + 2, stop)
        if page.words[n] in _HEDGES
        or page.words[n] in (",", ";", "(", "because")
        or _AND_DO_SO.match(page, n)
    )
    return next(ends, stop) if stop > at + 1 else at


def _announced(context: Context, match: Match) -> MoveReading | None:
    """Its terms may stand before "I intend", after it, or after the action. With none, it is only a plan."""
    page = context.page
    stop = min(sentence_end(page, match.end), match.end + _LONGEST)
    terms: dict[str, str] = {}
    _terms(page, context.sentence, match.start, terms)
    start = _terms(page, match.end, stop, terms)
    if page.words[start] != "to":
        return None
    first = _terms(page, start + 1 + (page.words[start + 1] == ","), stop, terms)
    at, end = first, stop
    while at < stop and not terms:
        found: dict[str, str] = {}
        after = _terms(page, at, stop, found)
        if found and after == stop:
            end, terms = at - (page.words[at - 1] == ","), found
        elif found and _AFTER_TERMS.match(page, after):
            terms = found
        at = (page.closing(at) or at) + 1  # Terms in quotation marks are only quoted.
    if not terms or end <= first:
        return None
    colon = next((at for at in range(start, end) if page.words[at] in (":", "{")), None)
    if colon and (block := enclosures.enclosure(page, colon + (page.words[colon] == ":"))):
        end = stop = max(block.end, end)
    figure = {name: int(text) for name, text in terms.items() if text.isdecimal()}
    intent = Intend(
        action=page.exact(first, end).strip(),
        objections=figure.get("objections", 1) if "unopposed" in terms else 0,
        support=figure.get("support", 1) if "supported" in terms else 0,
        consent=terms.get("ratio", "1") if "consent" in terms else None,
        notice=figure.get("days", 0) if "notice" in terms else None,
    )
    return MoveReading(start, [intent], body=range(start, stop))


def _terms(page: TokenPage, at: int, stop: int, terms: dict[str, str]) -> int:
    """Gathers "with 2 support and without objection", and returns where it ends."""
    while at < stop and (term := _TERM.match(page, at)):
        terms |= term.slots
        at = term.end + (page.words[term.end] == ",")
        at += page.words[at] == "and" and bool(_TERM.match(page, at + 1))
    return at
