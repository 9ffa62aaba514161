"""Announcing an intent, supporting or objecting to one, and acting on it."""

from nomicbot.reading.engine import enclosures, slots
from nomicbot.reading.engine.page import TokenPage
from nomicbot.reading.engine.patterns import Match, Pattern
from nomicbot.reading.engine.sentences import breaks_off, sentence_end
from nomicbot.reading.moves import Intend, IntentAct, OnIntent
from nomicbot.reading.moves.by_hand.books import Books
from nomicbot.reading.moves.by_hand.objections import READERS
from nomicbot.reading.moves.forms import Context, MoveReading

_READERS = {**READERS, "number": slots.number, "game": slots.game_adjective}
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
        bare = not (match.slots.keys() & {"numbers", "whose", "unnumbered"} or act in ("do", "take back"))
        if (bare and not books.has_in_hand("intent")) or not (numbers or breaks_off(page, match.end, True)):
            return None
        end = _AND_DO_SO.skip(page, match.end)
        acts: list[IntentAct] = [act, "do"] if end > match.end else [act]
        whose = match.slots.get("whose")
        return MoveReading(
            end, [OnIntent(act=a, intent=n, whose=whose) for n in numbers or [None] for a in acts]
        )
    return None


def _announced(context: Context, match: Match) -> MoveReading | None:
    """Its terms may stand before "I intend", after it, or at the end. With none, it is only a plan."""
    page = context.page
    stop = min(sentence_end(page, match.end), match.end + _LONGEST)
    terms: dict[str, str] = {}
    _terms(page, context.sentence, match.start, terms)
    start = _terms(page, match.end, stop, terms)
    end = stop
    for at in range(start, stop) if not terms else ():
        found: dict[str, str] = {}
        if _terms(page, at, stop, found) == stop and found:
            end, terms = at - (page.words[at - 1] == ","), found
            break
    if not terms or page.words[start] != "to" or end <= start + 1:
        return None
    colon = next((at for at in range(start, end) if page.words[at] in (":", "{")), None)
    if colon and (block := enclosures.enclosure(page, colon + (page.words[colon] == ":"))):
        end = stop = max(block.end, end)
    figure = {name: int(text) for name, text in terms.items() if text.isdecimal()}
    intent = Intend(
        action=page.exact(start + 1, end).strip(),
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
