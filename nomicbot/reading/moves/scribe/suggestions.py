"""Suggestions for a scribe. Each runs to the end of the new text, or to the next one."""

from nomicbot.reading.engine import enclosures
from nomicbot.reading.engine.patterns import Match, Pattern
from nomicbot.reading.moves import Suggest, examples
from nomicbot.reading.moves.forms import Context, MoveForm, MoveReading, near_miss
from nomicbot.reading.moves.proposing.bodies import open_end

_CHANGE = r"""(change|changes|modification|modifications|amendment|amendments|addition|additions|alteration
    |alterations|edit|edits) [\(s\)]"""
_RULES = "(rules|rule|ruleset|rule set)"
_MAPPING = "(<mapping=mapping>|<mapping=tableau>|<mapping=grid>)"
_TARGET = f"({_RULES}|{_MAPPING})"
_SUGGEST = f"""((suggest|make|submit|offer) (the following|this|these|a|an)
        ({_CHANGE} (to|of|in|for) [the] {_TARGET}|{_TARGET} {_CHANGE} [suggestion]|{_TARGET} suggestion)
    |suggest (the following|this|a) [new] rule
    |suggest (changing|modifying|amending) the {_TARGET} (as follows|thus|like this))"""
_HEADING = f"({_TARGET} [{_CHANGE}] suggestion|suggested {_TARGET} {_CHANGE}|suggestion for the {_TARGET}) :"
_NEXT = Pattern(f"(I {_SUGGEST}|{_HEADING})")


def _suggest(context: Context, match: Match) -> MoveReading | None:
    page, words = context.page, context.page.words
    at = match.end
    announced = not {"following", "follows", ":"}.isdisjoint(words[match.start : at + 1])
    if words[match.start] in ("make", "submit", "offer") and "suggestion" not in words[match.start : at]:
        return None
    if not announced and not page.breaks[at] and words[at] not in ("{", '"'):
        return near_miss(at, "It does not set out the change.", examples.SUGGEST)
    start = at + (words[at] in (":", ".", ",", ";") and not page.breaks[at])
    end = open_end(page, start, _NEXT)
    first, last = start, end
    if (braced := enclosures.braces(page, start)) and page.ends_sentence(braced.end):
        first, last, end = braced
    if last <= first:
        return near_miss(at, "The suggestion has no text.", examples.SUGGEST)
    move = Suggest(target="mapping" if "mapping" in match.slots else "rules", text=page.exact(first, last))
    return MoveReading(at, [move], body=range(start, end))


def _untargeted(context: Context, match: Match) -> MoveReading:
    return near_miss(
        match.end, "It does not say whether the change is to the Rules or the Mapping.", examples.SUGGEST
    )


FORMS = [
    MoveForm(Pattern(_SUGGEST), _suggest),
    MoveForm(Pattern(f"suggest the following {_CHANGE} :"), _untargeted),
    MoveForm(Pattern(f"(I'd like to {_SUGGEST}|{_HEADING})"), _suggest, spoken=False),
]
