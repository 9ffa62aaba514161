"""The words for a vote's choice, with any count: "FOR", "aye", "AGAINST x 3", "ENDORSE Bob"."""

from typing import NamedTuple

from nomicbot.reading.engine import slots
from nomicbot.reading.engine.page import TokenPage, vocabulary
from nomicbot.reading.engine.patterns import Pattern
from nomicbot.reading.engine.sentences import breaks_off
from nomicbot.reading.moves import Choice

# The first of each is a ballot word. The others are also everyday answers, and need more to count as votes.
_WORDS: dict[Choice, tuple[str, str]] = {
    "for": ("for forx aye yea", "yes yay approve"),
    "against": ("against againstx nay", "no"),
    "present": ("present presentx abstain abstention abstaining", "pass"),
}
CHOICES = {word: choice for choice, both in _WORDS.items() for word in " ".join(both).split()}
EVERYDAY = vocabulary(" ".join(everyday for _, everyday in _WORDS.values()))
ENDORSING = vocabulary("endorse endorsing endorses")
OPENERS = frozenset(CHOICES) | ENDORSING | vocabulary("in to")

_EMPHASIS = vocabulary("* _ \" ' [ ]")
_NOT_NAMES = vocabulary("on for in this that it these those your my his her their a an all what with")
# An endorsement with one of these describes a player whom only an officer can name.
_DESCRIBES = vocabulary("that who which whoever whomever whichever anyone first last next most majority")
_PHRASES = Pattern(
    """(<for=in favour> [of]|<for=in favor> [of]|<for=in support> [of]|<against=in opposition> [to]
    |to (<for=adopt>|<for=approve>|<for=accept>|<against=reject>|<present=abstain>))"""
)
_COUNTS = {"count": slots.number}
_COUNT_BEFORE = Pattern(
    """(once|twice|thrice|<count:count> (x|*|×|times)
    |(<count:count>|a|an|another|my|a single|all [of] [my]|the maximum number of)
        [more|extra|additional|available|remaining|unconditional] (vote|votes|ballot|ballots) [of|each])""",
    _COUNTS,
)
_COUNT_AFTER = Pattern(
    r"""([\(] (x|*|×) <count:count> [\)]|[,|\(] <count:count> (times|x|votes) [each] [\)]
    |[,] (once|twice|thrice) [each]|as many times as (I can|possible)|from me)""",
    _COUNTS,
)


class Chosen(NamedTuple):
    end: int
    choice: Choice
    endorsed: str | None = None
    everyday: bool = False
    capitals: bool = False
    whole: bool = True  # The count, if any, is a whole number above zero.


def after_count(page: TokenPage, at: int) -> int:
    return at if page.ends_sentence(at) else _COUNT_AFTER.skip(page, at)


def endorsement(page: TokenPage, at: int) -> Chosen | None:
    """The player named at a position, after "endorse"."""
    if page.words[at] in _NOT_NAMES or page.breaks[at] > 1:
        return None
    for end, name in slots.words(page, at):
        if end - at > 4 or page.words[end - 1] in _DESCRIBES:
            break
        if breaks_off(page, end, comment=True) or page.words[end] == "x":
            return Chosen(after_count(page, end), "endorse", name.removesuffix("'s vote"), capitals=True)
    return None


def _before_choice(page: TokenPage, at: int, counted: bool) -> tuple[int, str]:
    """The position after any count that comes first, and the count."""
    word, following = page.words[at : at + 2]
    if word.isdigit() and not page.breaks[at + 1]:
        glued = page.glued(at + 1) and following[:1] == "x" and following[1:] in CHOICES  # "3xFOR"
        if glued or (counted and following in CHOICES):
            return at + 1, word
    count = None if word in OPENERS else _COUNT_BEFORE.match(page, at)
    return (count.end, count.slots.get("count", "1")) if count else (at, "1")


def chosen(page: TokenPage, at: int, counted: bool = False) -> Chosen | None:
    """The choice at a position. With `counted`, a plain number before it is a count and no proposal."""
    words = page.words
    at, times = _before_choice(page, at, counted)
    marks = 0
    while marks < 2 and words[at] in _EMPHASIS and page.glued(at + 1):
        at, marks = at + 1, marks + 1
    word = words[at].removeprefix("x")
    if word in ENDORSING or (word == "to" and words[at + 1] == "endorse"):
        return endorsement(page, at + 1 + (word == "to"))
    if word in CHOICES:
        choice, end = CHOICES[word], at + 1
    elif phrase := _PHRASES.match(page, at):
        choice, end = CHOICES[next(iter(phrase.slots))], phrase.end
    else:
        return None
    while marks and words[end] in _EMPHASIS and page.glued(end):
        end, marks = end + 1, marks - 1
    if word.endswith("x"):  # "FORx3" is cut before the digit.
        if not words[end].isdigit():
            return None
        end, times = end + 1, words[end]
    elif (
        words[end] not in ("proposal", ".")
        and not page.breaks[end]
        and (count := _COUNT_AFTER.match(page, end))
    ):
        end, times = count.end, count.slots.get("count", times)
    whole = times.isdigit() and times.strip("0") != ""
    return Chosen(end, choice, None, word in EVERYDAY, page.written(at).strip("x").isupper(), whole)
