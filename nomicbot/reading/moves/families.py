"""The forms of every family of moves, and the search among them."""

from functools import cache

from nomicbot.english.spelling import one_slip_from
from nomicbot.reading.engine.page import TokenPage, vocabulary
from nomicbot.reading.engine.patterns import after_adverbs
from nomicbot.reading.moves import CallForJudgement, Propose, Unclear, members, missing_braces
from nomicbot.reading.moves.forms import Context, MoveForm, MoveReading
from nomicbot.reading.moves.guesses import guess
from nomicbot.reading.moves.judging import cases, judgements
from nomicbot.reading.moves.proposing import proposals
from nomicbot.reading.moves.scribe import suggestions
from nomicbot.reading.moves.voting import casual, votes

_FAMILIES = (suggestions, proposals, cases, judgements, votes, members, casual, missing_braces)
_PAST = vocabulary("withdrew became began chose made gave")


@cache
def by_first_word(spoken: bool) -> dict[str, list[MoveForm]]:
    """The forms by their first word."""
    index: dict[str, list[MoveForm]] = {}
    for family in _FAMILIES:
        for form in family.FORMS:
            for word in form.pattern.openings()[0] if form.spoken == spoken else ():
                index.setdefault(word, []).append(form)
    return index


@cache
def _verbs() -> frozenset[str]:
    """Those in which a slip is looked for. A shorter one is a slip away from too many other words."""
    return frozenset(verb for verb in by_first_word(True) if len(verb) > 4 or verb == "vote")


def verb_after(page: TokenPage, subject: int) -> int:
    """The verb of an "I", past any adverbs and a name between commas."""
    at = after_adverbs(page, subject + 1)
    if page.words[at] == "," and "," in (between := page.words[at + 1 : at + 9]):
        return after_adverbs(page, at + 2 + between.index(","))
    return at


def read(context: Context, at: int, spoken: bool) -> MoveReading | None:
    for form in by_first_word(spoken).get(context.page.words[at], ()):
        if (match := form.pattern.match(context.page, at)) and (reading := form.read(context, match)):
            return reading
    return None


def read_misspelt(context: Context, at: int) -> MoveReading | None:
    """What would be a move, but for one slip in its verb."""
    words, word = context.page.words, context.page.words[at]
    if word in by_first_word(True) or word in _PAST or word.endswith("ed"):
        return None
    for verb in one_slip_from(word, _verbs()):
        words[at] = verb
        try:
            reading = read(context, at, spoken=True)
        finally:
            words[at] = word
        if reading and reading.found and not isinstance(reading.found[0], Unclear):
            # Its text is not read again.
            if isinstance(move := reading.found[0], Propose | CallForJudgement):
                return reading._replace(found=[guess("", move)])
            why = f'"{context.page.written(at)}" may be a slip for "{verb}".'
            return reading._replace(found=[Unclear("", why, f'If so, send it again with "{verb}".')])
    return None
