"""Greetings and small words round a move: "hi all, ...", "ok so ...", "... thanks"."""

from nomicbot.reading.engine.page import TokenPage, vocabulary
from nomicbot.reading.engine.patterns import Pattern

GREETINGS = vocabulary("hi hello hey hiya yo dear greetings morning afternoon evening")
HELLO = f"({'|'.join(sorted(GREETINGS))}|good (morning|afternoon|evening))"
# These answer any question. They serve in a pattern or in a regular expression.
YES, NO = "yes|yeah|yep|yup|👍|✅|✔", "no|nope|nah|👎|❌"
_EVERYONE = "(all|guys|everyone|everybody|folks|friends|team|gang|people|there|again|bot|nomicbot|y'all)"
_PAUSE = "(,|-|--|–|—)"
_LEADING = Pattern(
    f"""({HELLO} ([{_EVERYONE}] [{_PAUSE}|:]|<name:name> {_PAUSE})
    |(ok|okay|alright|actually|oh|oops|btw|also|anyway|so|and|therefore|thus|lol|haha|hmm|um) [{_PAUSE}]
    |(thanks|thank you|sorry) [{_EVERYONE}] {_PAUSE}
    |((yes|yeah|yep) please|yeah|yep|nvm|well|right|sure|cool|great|nice|fine|wait|love it
        |(sounds|looks) (good|great|fun)) {_PAUSE})""",
    {"name": lambda page, at: [(at + 1, "")] if page.is_word(at) else []},
)
OPENERS = frozenset(_LEADING.openings()[0])
_CLOSING = vocabulary("please pls plz thanks thx cheers lol haha obviously")
_MOST = 4
_SMILEY = Pattern(r"(:|;) [-] (\)|\(|d|p)")
_FORMULA = Pattern(
    f"""((cheers|thanks [again|a lot|in advance]|thank you|many thanks|thx|ta) [{_EVERYONE}]
    |[best|kind|kindest|warm] regards|best [wishes]|all the best|yours [truly|sincerely|faithfully]|sincerely
    |take care|love) [,|!|.]"""
)
_INVITES_COMMENT = Pattern(
    "(what do (you [all|guys|folks]|y'all|people) (think|reckon|say)|[any] (thoughts|comments)) ?"
)
FAREWELLS = frozenset(_FORMULA.openings()[0] | _INVITES_COMMENT.openings()[0])
_LINES_OF_A_SIGNATURE = 5


def after_greeting(page: TokenPage, start: int) -> int:
    """Where the sentence gets to its point, if that is on the same line."""
    at = start
    for _ in range(_MOST):
        found = _LEADING.match(page, at)
        if not found or any(page.breaks[at + 1 : found.end + 1]):
            break
        at = found.end
    return at


def after_thanks(page: TokenPage, at: int) -> int:
    """The position after any closing word or emoji."""
    for _ in range(_MOST):
        last = at + (page.words[at] == ",")
        word = page.words[last]
        if page.breaks[at] or page.breaks[last]:
            break
        if word in _CLOSING or _is_emoji(word):
            at = last + 1
        elif word in (":", ";") and page.glued(last + 1) and (smiley := _SMILEY.match(page, last)):
            at = smiley.end
        else:
            break
    return at


def _after_name(page: TokenPage, at: int) -> int | None:
    """The end of a line that holds only a name."""
    end = page.line_end(at)
    words = [p for p in range(at, min(end, at + 7)) if page.is_word(p)]
    if end - at > 6 or not 0 < len(words) < 4 or page.words[end - 1] in (",", ":", ";", "?"):
        return None
    named = len(words) == 1 or all(page.capitalised(p) or page.glued(p) for p in words)
    return end if named else None


def _only_a_signature(page: TokenPage, at: int) -> bool:
    """Nothing is left but a few lines that are no sentences, or a postscript."""
    for _ in range(_LINES_OF_A_SIGNATURE):
        if page.over(at) or page.words[at] in ("ps", "--") or page.words[at : at + 3] == ["p", ".", "s"]:
            return True
        start, at = at, page.line_end(at)
        if at - start > 20 or (at - start > 3 and page.stops(at - 1) and not page.abbreviates(at - 1)):
            return False
    return page.over(at)


def says_goodbye(page: TokenPage, at: int) -> bool:
    """The letter's closing words begin here: "What do you think? Cheers, Ann"."""
    if page.words[at] not in FAREWELLS or page.words[at - 1] in (":", ","):
        return False
    ended = page.breaks[at] > 1 or page.stops(at - 1) or page.words[at - 1] in ('"', "}")
    if not ended and not (page.breaks[at] and page.capitalised(at) and not page.wraps(at)):
        return False
    page.spend(10)
    if asked := _INVITES_COMMENT.match(page, at):
        at = asked.end
        if page.over(at) or (page.breaks[at] and (end := _after_name(page, at)) and page.over(end)):
            return True
    if not (formula := _FORMULA.match(page, at)):
        return False
    # "Love" and "Best" may begin or be a line of anything, so they need their comma and a name.
    everyday, end = page.words[at] in ("love", "best", "yours", "take"), formula.end
    if everyday and page.words[end - 1] != "," and end - at < 2 + (not page.is_word(end - 1)):
        return False
    if page.over(end):
        return not everyday and (ended or page.words[end - 1] == ",")
    if page.is_word(end - 1) and not page.breaks[end]:
        return False
    after = _after_name(page, end)
    return after is not None and _only_a_signature(page, after)


def _is_emoji(word: str) -> bool:
    return word >= "\u2600" and not word[0].isalnum()
