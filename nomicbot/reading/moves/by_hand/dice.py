"""Rolling dice, tossing a coin, and picking at random."""

import re

from nomicbot.reading.engine import slots
from nomicbot.reading.engine.courtesies import after_thanks
from nomicbot.reading.engine.page import TokenPage, vocabulary
from nomicbot.reading.engine.patterns import Match, Pattern
from nomicbot.reading.engine.sentences import sentence_end
from nomicbot.reading.moves import Roll
from nomicbot.reading.moves.forms import Context, MoveReading

_I = "[I|I'm|I am|I'll|I'd like to|let me|[bot [,]] [please]|/|!]"
_COUNT = "(a|an|the|<dice:digits>|<dice:number>)"
_PICK = "(pick|picking|choose|choosing|draw|drawing|select|selecting)"
_AT_RANDOM = f"(randomly {_PICK} [one|someone]|{_PICK} ([one|someone] (at random|randomly)|a random one))"


def _digits(page: TokenPage, at: int) -> list[tuple[int, str]]:
    """Unlike a number, these may touch a letter, as in "2d6"."""
    return [(at + 1, page.words[at])] if page.words[at].isdecimal() and len(page.words[at]) < 10 else []


_READERS = {"number": slots.number, "digits": _digits}
_ROLL = Pattern(
    f"""{_I} ((roll|rolling|throw|throwing) [me] [{_COUNT}]
        (d <sides:digits> [s]|[<sides:number> [-] sided] (die|dice))
        [(+|plus) <plus:digits>|(-|minus) <minus:digits>]
    |(flip|flipping|toss|tossing) a <coin=coin>
    |({_PICK} a random|randomly {_PICK} a) (<player=player>
        |number (from|between) <low:digits> (to|and|-) <high:digits>)
    |{_PICK} a (<player=player>|number (from|between) <low:digits> (to|and|-) <high:digits>) at random
    |{_AT_RANDOM} (from|among|between|of|out of) [:])""",
    _READERS,
)
_SIGNS = vocabulary("roll rolling throw throwing flip flipping toss tossing random randomly")
_PURPOSE = vocabulary("for to under per because as against on")
_ENDS_THE_LIST = re.compile(r"(?i)\s(?:for|to see|to decide|to be|under|because)\s|\s[(–—-]\s?")
_BETWEEN = re.compile(r"(?i)\s*[,;/]\s*(?:(?:and|or)\s+)?|\s+(?:and|or|&)\s+")


def read_roll(context: Context, at: int) -> MoveReading | None:
    """The whole sentence is kept as the purpose, which is fixed before anything is drawn."""
    page = context.page
    if _SIGNS.isdisjoint(page.words[at : at + 12]) or not (match := _ROLL.match(page, at)):
        return None
    end = sentence_end(page, match.end)
    purpose = page.flat(max(context.sentence, at - 30), end)
    if page.words[match.end - 1] in ("from", "among", "between", "of", ":"):
        listed = _ENDS_THE_LIST.split(page.flat(match.end, end), 1)[0].strip("{}[]() ")
        among = tuple(name.strip("\"'“”") for name in _BETWEEN.split(listed) if name)
        everyone = re.fullmatch(r"(?i)(all )?(the )?(players|of us)|everyone|us", listed)
        return MoveReading(match.end, [Roll(purpose=purpose, among=() if everyone else among)])
    rest = after_thanks(page, match.end)
    if page.is_word(rest) and not page.ends_sentence(rest) and page.words[rest] not in _PURPOSE:
        return None
    return MoveReading(match.end, [_roll(match, purpose)])


def _roll(match: Match, purpose: str) -> Roll:
    figures = {name: int(text) for name, text in match.slots.items() if text.isdecimal()}
    if "coin" in match.slots or "player" in match.slots:
        return Roll(purpose=purpose, among=("heads", "tails") if "coin" in match.slots else ())
    low = figures.get("low", 1)
    return Roll(
        purpose=purpose,
        dice=figures.get("dice", 1),
        faces=(low, figures.get("high", figures.get("sides", 6))),
        plus=figures.get("plus", 0) - figures.get("minus", 0),
    )
