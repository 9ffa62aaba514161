"""Joining and leaving the game."""

import re
from functools import partial

from nomicbot.reading.engine import courtesies, slots
from nomicbot.reading.engine.page import TokenPage, vocabulary
from nomicbot.reading.engine.patterns import ADVERBS, Match, Pattern
from nomicbot.reading.engine.sentences import breaks_off
from nomicbot.reading.moves import Join, Leave, examples
from nomicbot.reading.moves.forms import Context, MoveForm, MoveReading, near_miss
from nomicbot.reading.moves.guesses import guess

_pattern = partial(
    Pattern, readers={"game": slots.game_name, "adjective": slots.game_adjective, "number": slots.number}
)

_GAME = "((the|this|your) (game|nomic) [of nomic|of <game> [nomic]]|<game> [nomic]|nomic|play)"
_PLAYER = "[a|an] [new|active|first-class] player"
_WISH = """[wanna|(wish|want|would like|would love|request|ask|apply|choose|elect|consent) to
    |(announce|declare|state|confirm) (that I [wish to|want to]|my (intent|intention|wish|desire) to)]"""
_JOIN = f"""(register [myself]|re-register|reregister|join [in]|rejoin|sign up|enrol|enroll|enter {_GAME}
    |[thereby] become {_PLAYER}|be registered|be {_PLAYER})"""
_LEAVE = f"""(deregister [myself]|de-register [myself]|unregister [myself]|forfeit|be deregistered
    |(leave|quit|exit|forfeit) {_GAME}|(resign|withdraw|retire|drop out) (from|of) {_GAME}|resign as {_PLAYER}
    |(cease|stop) (to be|being) {_PLAYER})"""

_WHERE = _pattern(f"[[in|for|with|to] {_GAME}] [as {_PLAYER}] [(in|of|for) {_GAME}] [again|now|at this time]")
_FROM_WHERE = _pattern(
    f"[as {_PLAYER}] [(from|of|in) {_GAME}] [again|now|at this time|for now|by announcement]"
)
_NICKNAME = "(name|nickname|nick|handle|alias|pseudonym)"
_UNDER = f"(under|with|using|by|choose|take|taking|select) (the|my) [player] {_NICKNAME} [of]"
_AS = _pattern(rf"[,|\(] [and] (as|named|called|{_UNDER}) [:]")
_CALLED = _pattern(
    f"""(my [player|chosen|preferred] {_NICKNAME} (is|will be|shall be)|call me|I go by|{_NICKNAME} :
    |name's|joining as|(known|referred to|refer to me) as|{_UNDER})"""
)
# What may follow "I register" and leave it about this game and this player.
_MANNER = _pattern(
    """(per|under|pursuant|rather|due|by|(in|with) (accordance|order|protest|disgust|a|immediate|effect)
    |to (play|avoid))"""
)
_I_AM = _pattern("(I'm|im|I am|it's|this is)")
# One needs nobody's leave to go, so "I deregister, with 2 support, Bob" is about Bob.
_BY_LEAVE = _pattern(
    r"[,|\(] (with|without) [<n:number>|<adjective>] (support|objection|objections|consent|notice)"
)
_INVITES = re.compile(r"(?i)\b(nomic\b|invit|(the|this|our|a) game\b|to play\b)")
_OTHER_THINGS = vocabulary("contract contest club partnership agreement team ?")
_NOT_NAMES = vocabulary(
    "a an the i of per soon well it we you such long required described far much later when back if"
)
_NOT_HANDLES = vocabulary("myself however meanwhile nevertheless alas")
_HOW = vocabulary("as at for from in on to with using through via")
_NOT_PLAINLY_LEAVING = "It does not plainly say that you leave the game."
_LONGEST_NAME = 8
_NAME_SEARCH = 80


def _name(page: TokenPage, at: int) -> tuple[int, str] | None:
    if page.words[at] in _NOT_NAMES and not (page.capitalised(at) and page.words[at] != "i"):
        return None
    for end, name in slots.words(page, at):
        if end - at > _LONGEST_NAME and page.is_word(at):
            break
        joined = page.glued(end) and page.glued(end + 1) and page.is_word(end + 1)
        if not page.is_word(at) or page.breaks[end] or (breaks_off(page, end, comment=True) and not joined):
            return end, name.rstrip(".,") if not page.is_word(at) and len(name) > 2 else name
    return None


def name_nearby(page: TokenPage, at: int) -> str | None:
    """The name that a letter gives near a position: "I register. Call me Alice." """
    for position in range(max(at - _NAME_SEARCH, 0), min(at + _NAME_SEARCH, page.size)):
        called = _CALLED.match(page, position)
        if called and page.passage(position) == page.passage(at) and (name := _name(page, called.end)):
            return name[1]
    for position in range(max(at - _NAME_SEARCH // 4, 0), min(at + _NAME_SEARCH // 4, page.size)):
        if (called := _I_AM.match(page, position)) and page.written(called.end).istitle():
            after = called.end + 1
            if page.ends_sentence(after) or page.words[after] in (",", "and", "btw"):
                return page.written(called.end)
    return None


def _may_mean_something_else(page: TokenPage, at: int) -> bool:
    """ "I join" or "I'm in" answers whatever was said before it, which need not be the game."""
    if not _OTHER_THINGS.isdisjoint(page.words[max(at - _NAME_SEARCH, 0) : at]):
        return True
    quoted = page.quoted(page.passage(at)) or page.quoted_below(at)
    return bool(quoted) and not any(_INVITES.search(line) for line in quoted)


def _stands(page: TokenPage, at: int) -> bool:
    return page.words[at] not in ('"', "{") and (breaks_off(page, at) or bool(_MANNER.match(page, at)))


def _in_another_role(page: TokenPage, at: int) -> bool:
    """As a watcher, say."""
    return page.words[at] == "as" and page.words[at + 1] in ("a", "an")


def _join(context: Context, match: Match) -> MoveReading | None:
    page = context.page
    at = _WHERE.skip(page, match.end)
    if (called := _AS.match(page, at)) and (name := _name(page, called.end)):
        return MoveReading(name[0], [Join(name=name[1])])
    if not _stands(page, at):
        registers = page.words[match.end - 1] == "register" and page.words[at] in _HOW
        return near_miss(at, "It does not plainly ask to join.", examples.JOIN) if registers else None
    if _in_another_role(page, at):
        return near_miss(at, "It does not ask to join as a player.", examples.JOIN)
    return _joined(context, match, at)


def _is_a_handle(page: TokenPage, at: int) -> bool:
    """One word between commas, as in "I, zed, register", that is no adverb."""
    word = page.words[at]
    return (
        page.words[at + 1 + page.words[at + 1].isdigit()] == ","
        and word not in ADVERBS | _NOT_HANDLES
        and not word.endswith("ly")
    )


def _joined(context: Context, match: Match, at: int) -> MoveReading:
    page = context.page
    page.spend(_NAME_SEARCH * 2)
    start = context.sentence  # "I, Alice, register."
    name = _name(page, start + 2) if page.words[start : start + 2] == ["i", ","] else None
    own = name[1] if name and (page.capitalised(start + 2) or _is_a_handle(page, start + 2)) else None
    own = own or name_nearby(page, at)
    vague = at == match.end and page.words[at - 1] in ("join", "in", "up")
    if vague and not own and _may_mean_something_else(page, match.start):
        return near_miss(at, "It does not say what you are joining.", examples.JOIN)
    return MoveReading(at, [Join(name=own)])


def _count_me_in(context: Context, match: Match) -> MoveReading | None:
    page = context.page
    at = courtesies.after_thanks(page, match.end + (page.words[match.end] == "too"))
    if page.breaks[at] == 1 and page.capitalised(at) and page.over(at + 1):  # A name is signed below.
        return _joined(context, match, match.end)
    if page.ends_sentence(at) or page.words[at] in (",", "-", "–", "—", ":", "as") or _CALLED.match(page, at):
        return _joined(context, match, match.end) if page.words[at] != "as" else _join(context, match)
    return None


def _would_play(context: Context, match: Match) -> MoveReading | None:
    """ "I'd love to play" is only a wish, unless it comes with a name."""
    page = context.page
    if not breaks_off(page, match.end):
        return None
    page.spend(_NAME_SEARCH * 2)
    name = name_nearby(page, match.end)
    return MoveReading(match.end, [Join(name=name)]) if name else _perhaps_join(context, match)


def _leave(context: Context, match: Match) -> MoveReading | None:
    page = context.page
    at = _FROM_WHERE.skip(page, match.end)
    if _BY_LEAVE.match(page, at):
        return None
    if not _stands(page, at) or _in_another_role(page, at):
        deregisters = page.words[match.end - 1] == "deregister" and page.words[at] in _HOW
        return near_miss(at, _NOT_PLAINLY_LEAVING, examples.LEAVE) if deregisters else None
    if page.words[at] == ":" and page.is_word(at + 1) and page.words[at + 1] != "i":
        return near_miss(at, "It may be about other players.", examples.LEAVE)
    return MoveReading(at, [Leave()])


def _perhaps_leave(context: Context, match: Match) -> MoveReading | None:
    page = context.page
    if not page.ends_sentence(match.end) and page.words[match.end] != ",":
        return None
    return MoveReading(match.end, [guess("", Leave())])


def _perhaps_join(context: Context, match: Match) -> MoveReading | None:
    page = context.page
    at = _WHERE.skip(page, match.end)
    if not breaks_off(page, at):
        return None
    return near_miss(at + page.stops(at), "It does not plainly ask to join.", examples.JOIN)


_JOIN_ME = f"(I'm|im) (joining|registering)|register me|sign me up|add me to {_GAME}"
_REMOVE_ME = (
    f"(I'm|im) (leaving|quitting) {_GAME}|(I'm|im) deregistering|deregister me|remove me from {_GAME}"
)
_MEAN_TO = "(intend to|must|have to|will|shall|had better|am going to|(try|attempt) to) [now|hereby]"
FORMS = [
    MoveForm(_pattern(f"{_WISH} {_JOIN}"), _join),
    MoveForm(_pattern("((request|apply for) [my] registration|am [now] (joining|registering))"), _join),
    MoveForm(_pattern(f"{_WISH} {_LEAVE}"), _leave),
    MoveForm(
        _pattern(f"(request [my] deregistration|am [now] ((leaving|quitting) {_GAME}|deregistering))"), _leave
    ),
    MoveForm(_pattern("(quit|resign|leave)"), _perhaps_leave),
    MoveForm(_pattern("((want|wish|would like|would love) to|wanna) play"), _would_play),
    MoveForm(_pattern(f"({_MEAN_TO} {_JOIN}|am (now|hereby) ({_PLAYER}|registered))"), _perhaps_join),
    MoveForm(_pattern(f"({_MEAN_TO} {_LEAVE}|am (no longer|hereby not) {_PLAYER})"), _perhaps_leave),
    MoveForm(_pattern(f"((I'd|id) (like|love) to {_JOIN}|{_JOIN_ME})"), _join, spoken=False),
    MoveForm(_pattern(f"(I'd like to {_LEAVE}|{_REMOVE_ME})"), _leave, spoken=False),
    MoveForm(_pattern("(I'd|id) (like|love) to play"), _would_play, spoken=False),
    MoveForm(_pattern("((I'm|im|I am) in|(count|deal) me in)"), _count_me_in, spoken=False),
    MoveForm(
        _pattern(f"((can|may|could) I (play|{_JOIN})|I'll {_JOIN}|registering)"), _perhaps_join, spoken=False
    ),
    MoveForm(
        _pattern(f"((I'm|im|I am) out|count me out|I'll {_LEAVE}|deregistering)"),
        _perhaps_leave,
        spoken=False,
    ),
]
