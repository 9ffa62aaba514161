"""Moves that the sender passes on for another player: "For Bob: I vote FOR 1" is not the sender's vote."""

from collections.abc import Callable
from typing import NamedTuple

from nomicbot.reading.engine.page import TokenPage, vocabulary
from nomicbot.reading.engine.patterns import Match, Pattern
from nomicbot.reading.engine.sentences import sentence_end
from nomicbot.reading.engine.slots import Ways

_LONGEST_NAME, _LONGEST_ERRAND = 4, 20
_MARKS = vocabulary(": - -- – — ) ]")
_ERRANDS = vocabulary("pass forward send post relay submit say tell write enter")
_THE_READER = vocabulary("you your yours")


def _name(page: TokenPage, at: int) -> Ways:
    for end in range(at + 1, at + 1 + _LONGEST_NAME):
        if not page.is_word(end - 1) or page.words[end - 1] == "i":
            return
        yield end, page.flat(at, end)


def _whose(page: TokenPage, at: int) -> Ways:
    return ((end, name[:-2]) for end, name in _name(page, at) if page.words[end - 1].endswith("'s"))


_SLOTS = {"name": _name, "whose": _whose}
_THINGS = "(vote|votes|move|moves|ballot|message|note|reply|answer)"
_PLACE = "in <who:whose> (name|place|stead|absence)"
_HEADING = Pattern(
    rf"""[\(|\[] [and|also|now] [,] [(this|this one|here) is|these are|here's]
    ([[a|the] {_THINGS}|voting|speaking|writing|posting|playing|standing in|sent|forwarded|forwarding|relayed
    |relaying|passing (this|it) on] (for|from|as|in the name of|in place of) <who:name>
    |{_PLACE}|<who:whose> {_THINGS} [is|are|follows|follow])""",
    _SLOTS,
)
_ERRAND = Pattern("<who:name> [has] (asked|asks|told|tells|wants|wanted|would like) me to", _SLOTS)
_OWN = Pattern("[and|now] [as] (for (me|myself)|my [own] (vote|votes|move|moves))")
_AFTER_A_VOTE = Pattern(
    rf"[,|\(|-|--|–|—] ((for|as|from|in the name of|in place of) <who:name>|{_PLACE})", _SLOTS
)
_LONE_VOTE = Pattern("(:|-|--|–|—) (for|against|yes|no|aye|yea|nay|abstain|present)")
_SPEAKER = Pattern("<who:name> :", _SLOTS)

OtherPlayer = Callable[[str], str | None]


class PassedOn(NamedTuple):
    passage: range
    why: str  # It makes no move.
    vote_ends: int | None  # If it begins with a vote so short that no reader would query it.


def _ends_a_phrase(page: TokenPage, at: int) -> bool:
    return not page.is_word(at) or bool(page.breaks[at]) or page.words[at].isdecimal()


class Proxies:
    """Knows the other players' names, without which "For Hats:" and "For Bob:" look alike."""

    def __init__(self, page: TokenPage, other_player: OtherPlayer) -> None:
        self._page, self._other = page, other_player

    def heading(self, at: int) -> PassedOn | None:
        """The passage that a sentence hands to another player."""
        page = self._page
        if found := self._match(_HEADING, at, self._leads_in):
            start = found.end
        elif {"me", ":"} <= page.word_set and (found := self._match(_ERRAND, at, lambda _, end: True)):
            errand = page.words[
                found.end : min(sentence_end(page, found.end), found.end + _LONGEST_ERRAND) + 1
            ]
            if ":" not in errand or _ERRANDS.isdisjoint(errand[: errand.index(":")]):
                return None
            start = found.end + errand.index(":")
        else:
            return None
        end = page.paragraph_end(min(start + 1, page.size - 1))
        page.spend(end - start)
        own = (p for p in range(start + 2, end) if (page.breaks[p] or page.stops(p - 1)) and self._is_own(p))
        short = _LONE_VOTE.match(page, start, _ends_a_phrase)
        return PassedOn(range(at, next(own, end)), self._why(found), short and short.end)

    def after_a_vote(self, end: int) -> str | None:
        """Why "I vote FOR 1 for Bob" is not the sender's vote."""
        found = self._match(_AFTER_A_VOTE, end, _ends_a_phrase)
        return self._why(found) if found and not self._page.breaks[end] else None

    def may_be_quoted(self, sentence: int, at: int) -> bool:
        """ "Bob: I vote FOR 1" may be said to Bob, or by him."""
        page = self._page
        return (
            page.words[at - 1] == ":"
            and self._match(_SPEAKER, sentence, lambda _, end: end == at) is not None
            and _THE_READER.isdisjoint(page.words[at : sentence_end(page, at)])
        )

    def _match(self, pattern: Pattern, at: int, ends: Callable[[TokenPage, int], bool]) -> Match | None:
        found = pattern.match(self._page, at, ends)
        return found if found and self._other(found.slots["who"]) else None

    @staticmethod
    def _leads_in(page: TokenPage, at: int) -> bool:
        return page.words[at] in _MARKS or page.words[at + (page.words[at] == ",")] == "i"

    def _is_own(self, at: int) -> bool:
        page = self._page
        named = _HEADING.match(page, at, self._leads_in)
        return bool(_OWN.match(page, at) or (named and not self._other(named.slots["who"])))

    def _why(self, found: Match) -> str:
        return f"It seems to be made for {self._other(found.slots['who'])}, who must write it in person."
