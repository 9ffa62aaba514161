"""Colour: words that decorate a rule and change nothing in it, as "the peasants revolt" does.

A run of words is colour if none of them has weight, and it stands where English cannot put a condition.
"""

import re
from collections.abc import Iterable, Sequence

from nomicbot.drafting.parser import Table, WordClass
from nomicbot.drafting.tokens import Token, forms, word_set
from nomicbot.drafting.words.lexicon import CLOSED, STORES, Found, is_open
from nomicbot.drafting.words.weight import (
    BINDING,
    RESTRICTING,
    SCENIC,
    TELLING,
    has_weight,
    is_figure,
)
from nomicbot.english.nouns import singular

_OF_ANY_MOVE = word_set(
    "action move ability trip attempt use time visit go session transfer payment gift"
    " transaction purchase sale"
    " theft trade buy buying bought sell selling sold catcher send give"
)
_IN_GROUNDS = word_set("everyone players people all last failing effort silly boring good")
_OF_NO_EXCUSE = word_set("if unless provided except long whose each every per last once")
_IN_DEBT = re.compile(r"\b(?:negatives?|(?:below|than|under) (?:zero|0)|debt|the red|not afford|overdrawn)\b")
_LONGEST = 14
# A clause that begins so lifts a condition, and cannot set one.
_CONCEDING = re.compile(
    r"(?:no matter|with no need|without (?:needing|having) to|regardless|whether|even (?:if|when"
    r"|where)|for or against|be it"
    r"|however (?:many|much|few"
    r"|the|they|it)"
    r"|whatever (?:\w+ they|the|that|its|their|(?:later )?(?:becomes|happens)|else)|whichever way|either way"
    r"|in either (?:case|direction)|whoever (?:wrote|made|makes|submitted|buys|bought) (?:it|them)$)\b"
)
_COMMENTING = re.compile(
    r"(?:who|which) (?:is|are|has|have|will|should)\b|the (?:\w+ ){1,2}(?:being|having)\b|not that\b"
    r"|being (?:too|so|an?|busy)\b|having \w+ed enough|as (?:is|befits|tradition)\b|like (?:in|a)\b|much to\b"
)
_PERISHING = re.compile(
    r"eaten|burned|burnt|lost|gone|destroyed|discarded|wasted"
    r"|(?:vanish|disappear|melt|spill|fall|sink|roll|rot|spoil"
    r"|evaporate)(?:s|es|ed)?"
)
_WHEREABOUTS = re.compile(
    r"(?:(?:into|in|from|off|down|on|at|under|to) (?:the|their)|(?:into|as) an?|out of(?: the)?|in|at|as(?!"
    r" the))\b(?= \w)"
)
_TRADING = frozenset().union(
    *map(forms, ("buy", "sell", "purchase", "trade", "exchange", "swap", "convert", "steal", "spend", "pay"))
)
_TAKING = frozenset().union(*map(forms, ("collect", "take", "claim", "keep", "scoop", "pocket", "grab")))


_AT_THE_CLOSE = re.compile(
    r"(?:when|once|by the time|at the time) (?:the |its )?(?:voting period|voting|vote)(?: on it)? (?:closes"
    r"|ends|is over)|(?:at|by) the (?:close|end) of (?:the |its )?(?:voting period|voting|vote)"
)
_OUTCOMES = word_set(
    "passes pass passed successful unsuccessful adopted fails fail failed rejected defeated enacted"
)
_MAY_OVERRIDE = re.compile(
    r"\b(?:rules?|negative|below|debt|afford|enough|limit|cap|maximum|no \w+s|none|zero|[0-9]+)\b"
)


def _run(tokens: Sequence[Token], at: int, stops: Iterable[bool]) -> Found:
    """Each stretch from here that has a word of its own, and no pause or stop in it."""
    for end, stop in enumerate(stops, at + 1):
        if stop or (end > at + 1 and tokens[end - 1].paused):
            return
        # It must not end in the middle of a phrase.
        if any(map(is_open, tokens[at:end])) and tokens[end - 1].key not in (
            "a",
            "an",
            "the",
            "and",
            "their",
            "of",
            "is",
            "are",
        ):
            yield end, " ".join(token.key for token in tokens[at:end])


def _colour(tokens: Sequence[Token], at: int) -> Found:
    """ "Their Gold" is a holding, even if the rule never counts it."""
    ahead = range(at, min(at + _LONGEST, len(tokens)))
    return _run(
        tokens,
        at,
        (has_weight(tokens[n]) or (tokens[n].named and tokens[n - 1].key == "their") for n in ahead),
    )


def _unnamed(tokens: Sequence[Token], at: int) -> Found:
    """Colour with no name in it, since "to the Speaker" may be to somebody."""
    return _run(tokens, at, (has_weight(token) or token.named for token in tokens[at : at + _LONGEST]))


def _sets_the_scene(tokens: Sequence[Token], at: int) -> bool:
    token = tokens[at]
    held = token.named and tokens[at - 1].key == "their"
    held = held or (tokens[at - 1].key in ("they", "it") and bool(_PERISHING.fullmatch(token.key)))
    return not held and (not has_weight(token) or (token.key in SCENIC and not token.own))


def _scene(tokens: Sequence[Token], at: int) -> Found:
    """What "and" joins on can set no condition. It need only have no effect of its own."""
    ahead = range(at, min(at + _LONGEST, len(tokens)))
    return _run(tokens, at, (not _sets_the_scene(tokens, n) for n in ahead))


def _new_scene(tokens: Sequence[Token], at: int) -> Found:
    """It cannot begin in the middle of a phrase, as "UTC on their name day" would."""
    if not at or tokens[at].paused or not is_open(tokens[at]) or not is_open(tokens[at - 1]):
        yield from _scene(tokens, at)


def _grounds(tokens: Sequence[Token], at: int) -> Found:
    """Why a rule gives or takes: "for wasting everyone's time". It speaks of no deed of the game."""
    ahead = tokens[at : at + _LONGEST]
    if tokens[at].key.endswith("ing"):
        yield from _run(tokens, at, (has_weight(token) and token.key not in _IN_GROUNDS for token in ahead))


def _antic(tokens: Sequence[Token], at: int) -> Found:
    """What a player does in make-believe: "goes on the dole". After "must" it is an order."""
    handles = [token.key for token in tokens[at + 1 : at + 2]] in (["them"], ["those"])  # Some holding.
    if (
        is_open(tokens[at])
        and not handles
        and tokens[at - 1].key not in ("must", "shall", "to", "may", "can")
    ):
        yield from (
            (end, words) for end, words in _scene(tokens, at) if not re.match(r"\w+(?:ly|ing)\b", words)
        )


def _enacting(tokens: Sequence[Token], at: int) -> Found:
    """A deed that the next words spell out: "feeds their Ducks, losing 2 Bread". It may name holdings."""
    end = next(end for end in range(at + 1, len(tokens) + 1) if _ends_phrase(tokens, end))
    spelt_out = end < len(tokens) and (tokens[end].key == "namely" or tokens[end].key.endswith("ing"))
    telling = (is_figure(t) or t.key in BINDING | TELLING | {"not", "no", "or"} for t in tokens[at:end])
    offered = tokens[at].paused or tokens[at - 1].key in ("to", "or", "either", "may", "can")  # It is a move.
    takes = tokens[at].key in _TAKING and any(token.key in STORES for token in tokens[at:end])
    if spelt_out and not (offered or takes) and is_open(tokens[at]) and end - at < 6 and not any(telling):
        yield end, True


def _motive(tokens: Sequence[Token], at: int) -> Found:
    """What stands before "so" is a reason, whatever it says."""
    stops = (
        is_figure(token) or token.key in ("if", "unless", "may", "must")
        for token in tokens[at : at + _LONGEST]
    )
    return (
        (end, words)
        for end, words in _run(tokens, at, stops)
        if _ends_phrase(tokens, end) or tokens[end].key == "and"
    )


def _excuse(tokens: Sequence[Token], at: int) -> Found:
    """What follows "since" or "because" may say anything: a reason restricts nothing."""
    end = next(end for end in range(at + 1, len(tokens) + 1) if _ends_phrase(tokens, end))
    said = tokens[at:end]
    telling = (t.key[0].isdigit() or t.key in _OF_NO_EXCUSE for t in said)
    if len(said) > 1 and not any(telling):
        yield end, " ".join(token.key for token in said)


def _aim(tokens: Sequence[Token], at: int) -> Found:
    """What a rule is for: "to spare the Speaker". It is no move of the game."""
    if is_open(tokens[at]) and not has_weight(tokens[at]) and not tokens[at].recurs:
        yield from _excuse(tokens, at)


def _overdraft(tokens: Sequence[Token], at: int) -> Found:
    """ "Even if that leaves them in debt", in any words."""
    if tokens[at].key == "even" or (tokens[at].key == "going" and tokens[at].paused):
        end = next(end for end in range(at + 1, len(tokens) + 1) if _ends_phrase(tokens, end))
        words = " ".join(token.key for token in tokens[at:end])
        if _IN_DEBT.search(words) and not re.search(r"\b(?:and|but|unless|except|[1-9][0-9]*)\b", words):
            yield end, True


def _echoed(tokens: Sequence[Token], at: int) -> Found:
    """A word that can only mean what the rule itself has made it mean."""
    token = tokens[at]
    if is_open(token) and (token.recurs or singular(token.key) in _OF_ANY_MOVE):
        yield at + 1, token.key


def _theme(tokens: Sequence[Token], at: int) -> Found:
    """What a rule calls an occasion: "the Bank shall pay interest". The next sentence says what happens."""

    def stops(token: Token) -> bool:
        return has_weight(token) and not (
            token.key in TELLING | STORES | {"shall", "will", "day"} or token.own
        )

    return _run(tokens, at, map(stops, tokens[at : at + _LONGEST]))


def _remark(tokens: Sequence[Token], at: int) -> Found:
    """A motive or an exhortation, which may speak of anything but sets no figure and no condition."""
    stops = (
        is_figure(token) or token.key in RESTRICTING or token.key in ("exempt", "far", "excluded")
        for token in tokens[at : at + _LONGEST]
    )
    return ((end, words) for end, words in _run(tokens, at, stops) if _ends_phrase(tokens, end))


def _ends_phrase(tokens: Sequence[Token], end: int) -> bool:
    return end == len(tokens) or tokens[end].paused


def _scenery(tokens: Sequence[Token], at: int) -> Found:
    """Where a thing comes from or goes to in make-believe: "3 eggs from the coop", "is lost at sea"."""
    before, words = tokens[at - 1], " ".join(token.key for token in tokens[at : at + 3])
    if not at or not (before.own or before.key in ("points", "point") or _PERISHING.fullmatch(before.key)):
        return
    acts = any(token.key in ("may", "can") for token in tokens[:at]) and not any(
        t.key in _TRADING for t in tokens[:at]
    )
    if "gift" in words or "welcome" in words or "present" in words:  # It may say who gets what is paid.
        return
    found = _WHEREABOUTS.match(words) or (
        _PERISHING.fullmatch(before.key) and re.match(r"by(?: the)?\b(?= \w)", words)
    )
    if found and not (acts and found[0].startswith(("at", "on", "in "))):
        start = at + len(found[0].split())
        yield from (
            (end, words)
            for end, words in _unnamed(tokens, start)
            if end == len(tokens) or tokens[end].paused or has_weight(tokens[end]) or tokens[end].key == "and"
        )


def _comment(tokens: Sequence[Token], at: int) -> Found:
    """What commas set off picks out no cases: "the newcomer, who is busy reading, gets none"."""
    if tokens[at].paused and tokens[at].key in (
        "who",
        "which",
        "the",
        "not",
        "as",
        "like",
        "much",
        "being",
        "having",
    ):
        end = next(end for end in range(at + 1, len(tokens) + 1) if _ends_phrase(tokens, end))
        words = " ".join(token.key for token in tokens[at:end])
        telling = (
            t.own
            or t.named
            or (t.key in TELLING and t.key != "got")
            or t.key in STORES | BINDING
            or (is_figure(t) and t.key != "first")
            for t in tokens[at + 1 : end]
        )
        if (
            _COMMENTING.match(words)
            and not any(telling)
            and not re.search(r"day|week|month|hour|play|propos|vot", words)
        ):
            yield end, words


def _closing(tokens: Sequence[Token], at: int) -> Found:
    """A proposal can pass or fail only as its vote closes, so that need not be said."""
    if tokens[at].key in ("when", "at", "by", "once"):
        found = _AT_THE_CLOSE.match(" ".join(token.key for token in tokens[at : at + 9]))
        if found and any(token.key in _OUTCOMES for token in tokens):
            yield at + len(found[0].split()), found[0]


def _concession(tokens: Sequence[Token], at: int) -> Found:
    if tokens[at].key[:2] in "no re wh ev al be ho ei in":
        end = next(end for end in range(at + 1, len(tokens) + 1) if _ends_phrase(tokens, end))
        words = " ".join(token.key for token in tokens[at:end])
        figures = any(map(is_figure, tokens[at:end])) or re.search(
            r"\b(?:and|but|unless|provided|except)\b", words
        )
        # Of an exchange, "either way" allows a second move.
        matters = figures or ("either" in words and any(token.key in _TRADING for token in tokens))
        if words.startswith("either way") and not matters:
            yield at + 2, words
        if _CONCEDING.match(words) and not _MAY_OVERRIDE.search(words) and not matters:
            yield end, words


COLOUR_CLASSES: dict[str, WordClass] = {
    "colour": _colour,
    "unnamed": _unnamed,
    "scene": _new_scene,
    "antic": _antic,
    "grounds": _grounds,
    "enacting": _enacting,
    "motive": _motive,
    "excuse": _excuse,
    "aim": _aim,
    "overdraft": _overdraft,
    "echoed": _echoed,
    "theme": _theme,
    "remark": _remark,
    "concession": _concession,
    "scenery": _scenery,
    "comment": _comment,
    "closing": _closing,
}


def _happening(words: str) -> str | None:
    """A clause, and not a phrase such as "in haste" or "rain permitting", which may be a condition."""
    first, *rest = words.split()
    opens = (
        first
        in ("the", "a", "an", "their", "its", "there", "it", "they", "that", "this", "we", "i", "my", "our")
        or first not in CLOSED
    )
    order = first not in CLOSED and rest[:1] in (["a"], ["an"], ["the"], ["their"], ["it"])  # "Eat a pie."
    phrase = not rest or first.endswith(("ly", "ing")) or rest[-1].endswith("ting")
    return words if opens and not (order or phrase) else None


COLOUR: Table = {
    # Words that a sentence means the same without.
    "filler": {
        "the|own|will|shall|up|out|off|away|back|along|around|full|whole|entire|given|current"
        "|respective|strictly|outright|if there is one|there|fresh|namely|very|ever"
        "|in (return|exchange)|$a total of|(of|in) the game|in (their|its) possession|on (it|hand)"
        "|of their (choice|choosing)|(to|on) the list|at all|so far|in question|in the process"
        "|at the time|in the (working|attempt)|for the purposes of this rule"
        "|(under|by|from) this rule|at the time of (registration|joining|payment|purchase"
        "|the (transfer|gift|theft))|to their name|belonging to (them|that $player)|from the record"
        "|for or against|at (that|the same) (time|moment)|one way or (the other|another)"
        "|whether for or against|at this time|thereafter|specified|stated|desired|registered|named"
        "|actual|ordinal|aforesaid|cheerfully|kindly|quietly|entirely|<concession>": lambda _: True,
        "as the day (begin~|start~)|for themselves": lambda: True,
        "<scenery>|<comment>|<closing>": lambda *_: True,
    },
    "flourish": {"<scene>": _happening},
}
