"""Joining and leaving the game."""

from nomicbot.reading.grammar import slots
from nomicbot.reading.grammar.forms import Context, Form, Reading, breaks_off, near_miss
from nomicbot.reading.grammar.page import Page, vocabulary
from nomicbot.reading.grammar.patterns import Match, Pattern
from nomicbot.reading.moves import Join, Leave

_GAME = "((the|this|your) (game|nomic) [of nomic|of agora]|agora [nomic]|nomic|play)"
_PLAYER = "[a|an] [new|active|first-class] player"
_WISH = """[(wish|want|would like|would love|request|ask|apply|choose|elect|consent) to
    |(announce|declare|state|confirm) (that I [wish to|want to]|my (intent|intention|wish|desire) to)]"""
_JOIN = f"""(register [myself]|re-register|reregister|join [in]|rejoin|sign up|enrol|enroll|enter {_GAME}
    |become {_PLAYER}|be registered|be {_PLAYER})"""
_LEAVE = f"""(deregister [myself]|de-register [myself]|unregister [myself]|forfeit|be deregistered
    |(leave|quit|exit|forfeit) {_GAME}|(resign|withdraw|retire|drop out) (from|of) {_GAME}|resign as {_PLAYER}
    |(cease|stop) (to be|being) {_PLAYER})"""

_WHERE = Pattern(f"[[in|for|with|to] {_GAME}] [as {_PLAYER}] [(in|of|for) {_GAME}] [again|now|at this time]")
_FROM_WHERE = Pattern(
    f"[as {_PLAYER}] [(from|of|in) {_GAME}] [again|now|at this time|for now|by announcement]"
)
_NICKNAME = "(name|nickname|nick|handle|alias|pseudonym)"
_UNDER = f"(under|with|using|by|choose|take|taking|select) (the|my) [player] {_NICKNAME} [of]"
_AS = Pattern(rf"[,|\(] [and] (as|named|called|{_UNDER}) [:]")
_CALLED = Pattern(
    f"""(my [player|chosen|preferred] {_NICKNAME} (is|will be|shall be)|call me|I go by|{_NICKNAME} :
    |(known|referred to|refer to me) as|{_UNDER})"""
)
# What may follow "I register" and leave it about this game and this player.
_MANNER = Pattern(
    """(per|under|pursuant|rather|due|by|(in|with) (accordance|order|protest|disgust|a|immediate|effect)
    |to (play|avoid))"""
)
_NOT_NAMES = vocabulary("a an the i of per soon well it we you such long required described far much")
_LONGEST_NAME = 8
_NAME_SEARCH = 80


def _name(page: Page, at: int) -> tuple[int, str] | None:
    if page.words[at] in _NOT_NAMES and not (page.capitalised(at) and page.words[at] != "i"):
        return None
    for end, name in slots.words(page, at):
        if end - at > _LONGEST_NAME and page.is_word(at):
            break
        joined = page.glued(end) and page.glued(end + 1) and page.is_word(end + 1)
        if not page.is_word(at) or page.breaks[end] or (breaks_off(page, end, comment=True) and not joined):
            return end, name.rstrip(".,") if not page.is_word(at) and len(name) > 2 else name
    return None


def _name_nearby(page: Page, at: int) -> str | None:
    """ "I register. Call me Alice." """
    for position in range(max(at - _NAME_SEARCH, 0), min(at + _NAME_SEARCH, page.size)):
        called = _CALLED.match(page, position)
        if called and page.passage(position) == page.passage(at) and (name := _name(page, called.end)):
            return name[1]
    return None


def _stands(page: Page, at: int) -> bool:
    return page.words[at] not in ('"', "{") and (breaks_off(page, at) or bool(_MANNER.match(page, at)))


def _in_another_role(page: Page, at: int) -> bool:
    """As a watcher, say."""
    return page.words[at] == "as" and page.words[at + 1] in ("a", "an")


def _join(context: Context, match: Match) -> Reading | None:
    page = context.page
    at = _WHERE.skip(page, match.end)
    if (called := _AS.match(page, at)) and (name := _name(page, called.end)):
        return Reading(name[0], [Join(name=name[1])])
    if not _stands(page, at):
        return None
    if _in_another_role(page, at):
        return near_miss(at, "It does not ask to join as a player.", "I join the game as Alice.")
    page.spend(_NAME_SEARCH * 2)
    start = context.sentence  # "I, Alice, register."
    name = _name(page, start + 2) if page.words[start : start + 2] == ["i", ","] else None
    own = name[1] if name and page.capitalised(start + 2) else None
    return Reading(at, [Join(name=own or _name_nearby(page, at))])


def _leave(context: Context, match: Match) -> Reading | None:
    at = _FROM_WHERE.skip(context.page, match.end)
    return (
        Reading(at, [Leave()])
        if _stands(context.page, at) and not _in_another_role(context.page, at)
        else None
    )


def _perhaps_leave(context: Context, match: Match) -> Reading | None:
    if not context.page.ends_sentence(match.end):
        return None
    return near_miss(match.end, "It does not say what you are giving up.", "I forfeit the game.")


def _perhaps_join(context: Context, match: Match) -> Reading | None:
    if not breaks_off(context.page, match.end):
        return None
    return near_miss(match.end, "It does not plainly ask to join.", "I join the game as Alice.")


_JOIN_ME = f"I'm joining|register me|sign me up|add me to {_GAME}"
_REMOVE_ME = f"I'm leaving {_GAME}|deregister me|remove me from {_GAME}"
FORMS = [
    Form(Pattern(f"{_WISH} {_JOIN}"), _join),
    Form(Pattern("((request|apply for) [my] registration|am [now] (joining|registering))"), _join),
    Form(Pattern(f"{_WISH} {_LEAVE}"), _leave),
    Form(
        Pattern(f"(request [my] deregistration|am [now] ((leaving|quitting) {_GAME}|deregistering))"), _leave
    ),
    Form(Pattern("(quit|resign|leave)"), _perhaps_leave),
    Form(Pattern("(want|wish|would like) to play"), _perhaps_join),
    Form(Pattern(f"(I'd (like|love) to {_JOIN}|{_JOIN_ME})"), _join, spoken=False),
    Form(Pattern(f"(I'd like to {_LEAVE}|{_REMOVE_ME})"), _leave, spoken=False),
    Form(Pattern("I'd (like|love) to play"), _perhaps_join, spoken=False),
]
