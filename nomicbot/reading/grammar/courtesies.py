"""Greetings and small words round a move: "hi all, ...", "ok so ...", "... thanks"."""

from nomicbot.reading.grammar.page import Page, vocabulary
from nomicbot.reading.grammar.patterns import Pattern

_HELLO = "(hi|hello|hey|hiya|yo|dear|greetings|[good] (morning|afternoon|evening))"
_EVERYONE = "(all|guys|everyone|everybody|folks|friends|team|gang|people|there|again|bot|nomicbot|y'all)"
_PAUSE = "(,|-|--|–|—)"
_LEADING = Pattern(
    f"""({_HELLO} ([{_EVERYONE}] [{_PAUSE}|:]|<name:name> {_PAUSE})
    |(ok|okay|alright|actually|oh|oops|btw|also|anyway|so|and|therefore|thus|lol|haha|hmm|um) [{_PAUSE}]
    |(thanks|thank you|sorry) [{_EVERYONE}] {_PAUSE}
    |((yes|yeah|yep) please|yeah|yep|nvm|well|right|sure|cool|great|nice|fine|wait|love it
        |(sounds|looks) (good|great|fun)) {_PAUSE})""",
    {"name": lambda page, at: [(at + 1, "")] if page.is_word(at) else []},
)
OPENERS = frozenset(_LEADING.openings()[0])
_CLOSING = vocabulary("please pls plz thanks thx cheers lol haha obviously")
_MOST = 4


def after_greeting(page: Page, start: int) -> int:
    """Where the sentence gets to its point, if that is on the same line."""
    at = start
    for _ in range(_MOST):
        found = _LEADING.match(page, at)
        if not found or any(page.breaks[at + 1 : found.end + 1]):
            break
        at = found.end
    return at


def after_thanks(page: Page, at: int) -> int:
    """The position after any closing word or emoji."""
    for _ in range(_MOST):
        last = at + (page.words[at] == ",")
        word = page.words[last]
        if page.breaks[at] or page.breaks[last] or not (word in _CLOSING or _is_emoji(word)):
            break
        at = last + 1
    return at


def _is_emoji(word: str) -> bool:
    return word >= "\u2600" and not word[0].isalnum()
