"""The words for a vote's choice, with any count: "FOR", "aye", "AGAINST x 3", "ENDORSE Bob"."""

from typing import NamedTuple

from nomicbot.reading.grammar import slots
from nomicbot.reading.grammar.forms import breaks_off
from nomicbot.reading.grammar.page import Page, vocabulary
from nomicbot.reading.grammar.patterns import Pattern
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

_EMPHASIS = vocabulary("* _ \" '")
_NOT_NAMES = vocabulary("on for in this that it these those your my his her their a an all what with")
_PHRASES = Pattern(
    """(<for=in favour> [of]|<for=in favor> [of]|<for=in support> [of]|<against=in opposition> [to]
    |to (<for=adopt>|<for=approve>|<for=accept>|<against=reject>|<present=abstain>))"""
)
_COUNTS = {"count": slots.number}
_COUNT_BEFORE = Pattern(
    """(once|twice|thrice|<count:count> (x|*|×|times)
    |(<count:count>|a|an|my|a single|all [of] my|all|the maximum number of) [more|additional|available|remaining]
        (vote|votes|ballot|ballots) [of|each])""",
    _COUNTS,
)
_COUNT_AFTER = Pattern(
    r"""([\(] (x|*|×) <count:count> [\)]|[,|\(] <count:count> (times|x|votes) [each] [\)]|[,] (once|twice|thrice)
    |as many times as (I can|possible))""",
    _COUNTS,
)


class Chosen(NamedTuple):
    end: int
    choice: Choice
    endorsed: str | None = None
    everyday: bool = False
    capitals: bool = False
    whole: bool = True  # The count, if any, is a whole number above zero.


def _is_whole(count: str) -> bool:
    return count.isdigit() and count != "0"


def after_count(page: Page, at: int) -> int:
    return at if page.ends_sentence(at) else _COUNT_AFTER.skip(page, at)


def endorsement(page: Page, at: int) -> Chosen | None:
    """The player named at a position, after "endorse"."""
    if page.words[at] in _NOT_NAMES or page.breaks[at] > 1:
        return None
    for end, name in slots.words(page, at):
        if end - at > 5:
            break
        if breaks_off(page, end, comment=True) or page.words[end] == "x":
            return Chosen(after_count(page, end), "endorse", name.removesuffix("'s vote"), capitals=True)
    return None


def chosen(page: Page, at: int) -> Chosen | None:
    words, whole = page.words, True
    if words[at] not in OPENERS and (count := _COUNT_BEFORE.match(page, at)):
        at, whole = count.end, _is_whole(count.slots.get("count", "1"))
    marks = 0
    while marks < 2 and words[at] in _EMPHASIS and page.glued(at + 1):
        at, marks = at + 1, marks + 1
    word = words[at]
    if word in ENDORSING or (word == "to" and words[at + 1] == "endorse"):
        return endorsement(page, at + 1 + (word == "to"))
    if word[:1] == "x" and word[1:] in CHOICES:  # "3xFOR" is cut after the digit.
        word = word[1:]
    if word in CHOICES:
        choice, end = CHOICES[word], at + 1
    elif phrase := _PHRASES.match(page, at):
        choice, end = CHOICES[next(iter(phrase.slots))], phrase.end
    else:
        return None
    while marks and words[end] in _EMPHASIS and page.glued(end):
        end, marks = end + 1, marks - 1
    if word.endswith("x"):
        if not words[end].isdigit():
            return None
        end, whole = end + 1, whole and _is_whole(words[end])
    elif words[end] not in ("proposal", ".") and not page.breaks[end]:
        count = _COUNT_AFTER.match(page, end)
        if count:
            end, whole = count.end, whole and _is_whole(count.slots.get("count", "1"))
    capitals = page.written(at).strip("x").isupper()
    return Chosen(end, choice, None, word in EVERYDAY, capitals, whole)


def chosen_after_digits(page: Page, at: int) -> Chosen | None:
    """ "3xFOR", which has no spaces to tell the count from the choice."""
    glued = page.words[at].isdigit() and page.glued(at + 1) and page.words[at + 1][:1] == "x"
    return chosen(page, at + 1) if glued and page.words[at + 1] != "x" else chosen(page, at)
