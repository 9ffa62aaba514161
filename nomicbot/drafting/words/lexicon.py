"""Words that mean alike, and the open classes: numbers, names, and a rule's own nouns and verbs."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from nomicbot.drafting.meaning import POINTS, Formula, Unit
from nomicbot.drafting.parser import WordClass
from nomicbot.drafting.tokens import Token, forms, word_set
from nomicbot.english.dates import WEEKDAYS, day_and_month, month_and_day, read_date
from nomicbot.english.nouns import singular
from nomicbot.english.numbers import NUMBER_WORDS, read_number, read_ordinal

_GRAMMAR_WORDS = """
a an the any each every all some no none not never nor neither either both other others another such same own
this that these those it its they their them theirs themselves we our us i my who whom whose which what
whoever whatever whichever there here anyone everyone someone nobody anything everything something nothing
else be is are was were been being have has had having do does did done doing may can could must shall will
should would might and or but if unless when whenever while whereas where whereupon once twice thrice until
till after before because since as so than then though although provided providing assuming except only even
instead otherwise of to from for in on at by with without within into onto per upon over under above below
between among against during through about up down out off back away again plus minus times less more most
least fewer fewest many much several few half double triple equal exactly rounded rounding divided multiplied
apiece extra additional further first second last next previous new old daily weekly monthly hourly yearly
random randomly later yet enough called named starting defaulting capped initially worth whole full negative
positive average total higher lower highest lowest greater larger smaller maximum minimum max min limit
equally evenly respectively presently
"""
# The game's own business, and measures of the world. Neither is a thing to be counted in a ledger.
_GAME_WORDS = """
currency currencies stat statistic attribute integer commodity commodities variable apology mentor hint advice
explanation answer partner birthday beard job role nickname favour compliment player people person vote voter
voting proposal proposer proponent author motion rule ruleset cfj case judge judgement verdict turn round game
move action office officer administrator admin winner win victory veto ballot quorum majority second minute
hour day week month year time number amount quantity sum cost price fee right permission ability power control
privilege immunity chance option choice word letter character line sentence mile kilometre kilometer step
paragraph message email mail post comment reply list name title copy die dice roll reroll place position rank
lead tomorrow reminder notice notification say access status membership eligibility noon midnight target
recipient sender owner holder way thing side percent change amendment suspension ban attempt try go ingredient
material balance account holding surplus excess remainder rest open one self dissent opposition objection
penalty effect difference fraction goes bid payment donation transaction fors againsts aye nay noes yeses
"""
# What these describe happens outside the game's books, or is the game's own procedure.
_WORLDLY_VERBS = """
write post tell compose sing publish upload photograph submit say describe explain prove show solve answer
guess recite translate invent design persuade convince argue apologise apologize compliment insult ask read
email mail report identify correct point suggest share link quote record film attend meet help teach vote
propose amend repeal enact veto revise withdraw judge appeal object abstain join leave quit forfeit resign
skip delay extend shorten force block cancel override overrule rename change edit retract ban kick eject expel
appoint elect remove undo reroll re-roll double triple halve swap switch become be have lose win keep hold own
ignore prevent stop avoid look see view know decide bet wager bid borrow lend loan offer accept refuse owe
"""
CLOSED = frozenset(_GRAMMAR_WORDS.split()) | NUMBER_WORDS | {day.lower() for day in WEEKDAYS}
GAME_WORDS = frozenset(word + ending for word in _GAME_WORDS.split() for ending in ("", "s"))
_WORLDLY = frozenset(_WORLDLY_VERBS.split())
_DEEDS = frozenset().union(
    *map(forms, ("gain", "lose", "get", "receive", "earn", "pay", "give", "start", "begin"))
)
STORES = word_set(
    "bank pot treasury pool kitty jackpot vault fund house pile purse coffers reserve exchequer"
    " chest jar hoard box office"
)
_PARTICIPLES = word_set(
    "cast made held paid given won thrown taken stolen sold eaten bought spent broken hidden"
    " chosen drawn built kept sent"
)
_MODIFIERS = word_set(
    "too free alone ahead aside behind together soon altogether overall afterwards pending"
    " outstanding running going active waiting"
)
_UNITS_TOO = word_set(
    "eligibility power rank control status dice word letter favour chance step immunity privilege title"
    " position email mile"
    " hint compliment lead balance rest win apology"
)
_NO_NUMBER = CLOSED - NUMBER_WORDS - {"a", "half", "minus", "negative"}
_IN_NAMES = ("old", "new", "extra", "double", "second", "first", "last")  # As in "the Old Maid".
Found = Iterator[tuple[int, Any]]


def is_open(token: Token) -> bool:
    """Whether a word is none of those that every rule is made of."""
    return _is_open_word(token.key)


@lru_cache(1024)
def _is_open_word(key: str) -> bool:
    return (
        key.replace("-", "").isalpha()
        and 1 < len(key) < 25
        and key not in CLOSED
        and (read_number(key) is None or not key.islower())
    )


def _spans(tokens: Sequence[Token], at: int, longest: int) -> Iterator[tuple[int, str]]:
    for end in range(at + 1, min(at + longest, len(tokens)) + 1):
        yield end, " ".join(token.text for token in tokens[at:end])


def _numbers(tokens: Sequence[Token], at: int) -> Found:
    may_begin = not is_open(tokens[at]) and tokens[at].key not in _NO_NUMBER
    for end, words in _spans(tokens, at, 5 * may_begin):
        if end > at + 1 and tokens[end - 1].named:  # "8 Quarters" are coins.
            return
        if (value := read_number(words)) is not None and not any(t.paused for t in tokens[at + 1 : end]):
            yield end, value


def _whole(tokens: Sequence[Token], at: int) -> Found:
    for end, value in _numbers(tokens, at):
        if tokens[end - 1].key != "%" and (value.denominator == 1 or "." in tokens[at].key):
            yield end, Formula(str(value) if value.denominator == 1 else tokens[at].key)


def _share(tokens: Sequence[Token], at: int) -> Found:
    for end, value in _numbers(tokens, at):
        if tokens[end - 1].key == "%" and (value * 100).denominator == 1:
            yield end, Formula(f"{value * 100}%")
        elif value.denominator > 1:
            yield (
                end,
                Formula(
                    "{0} divided by {1}", (Formula(str(value.numerator)), Formula(str(value.denominator)))
                ),
            )


def _ordinal(tokens: Sequence[Token], at: int) -> Found:
    if place := read_ordinal(tokens[at].key):
        yield at + 1, Formula(str(place))


def _dice(tokens: Sequence[Token], at: int) -> Found:
    if found := re.fullmatch(r"([1-9]?)d([1-9][0-9]{0,2})|dice([1-9][0-9]{0,2})", tokens[at].key):
        yield at + 1, (int(found[1] or 1), Formula(found[2] or found[3]))


def _name(tokens: Sequence[Token], at: int) -> Found:
    """One word, or up to three with capitals."""
    for end, words in _spans(tokens, at, 3):
        span = tokens[at:end]
        opens = all(
            is_open(token) or (token.named and len(span) > 1 and token.key in _IN_NAMES) for token in span
        )
        if not opens and end == at + 1 and span[0].named and span[0].key in _IN_NAMES:
            continue
        if not opens or any(token.paused for token in span[1:]):
            return
        capitals = all(token.text[0].isupper() for token in span) and span[-1].named
        cut = end < len(tokens) and span[-1].named and tokens[end].named and not tokens[end].paused
        if (capitals or end == at + 1) and not (
            cut and is_open(tokens[end]) and not tokens[end].text.isupper()
        ):
            yield end, words


def _unit(tokens: Sequence[Token], at: int) -> Found:
    for end, words in _name(tokens, at):
        last = tokens[end - 1]
        own = (last.named and end > at + 1) or (last.text[0].isupper() and singular(last.key) in _UNITS_TOO)
        if words.lower() in ("point", "points", "score", "scores"):
            yield end, POINTS
        elif (
            (own or last.key not in GAME_WORDS)
            and last.key not in _DEEDS
            and ((last.named and end == at + 1) or not re.search(r"\w{3}(ly|[^e]ed)$", words))
            and (last.named or last.key not in _PARTICIPLES | _MODIFIERS)
        ):
            yield end, Unit(words, named=last.named)
    if (
        at + 1 < len(tokens) and tokens[at].named and is_open(tokens[at]) and tokens[at].key not in GAME_WORDS
    ) and (
        tokens[at + 1].text.rstrip("s") in ("token", "point", "counter", "marker")
        and not tokens[at + 1].paused
    ):
        yield at + 2, Unit(tokens[at].text, named=True)


def _compound(tokens: Sequence[Token], at: int) -> Found:
    """ "Gold stars", "a rubber duck"."""
    pair = tokens[at : at + 2]
    if (
        len(pair) == 2
        and all(map(is_open, pair))
        and not pair[1].paused
        and not (pair[0].named and pair[1].named)
    ):
        first, last = (token.key for token in pair)
        plain = not re.search(r"(?:[^s]s|ly)$", first) and not re.search(r"\w{3}(?:ly|[^e]ed|ing)$", last)
        plain = plain and last not in _MODIFIERS
        if (
            plain
            and not {first, last} & (GAME_WORDS - {"action"} | _DEEDS | {"make", "let"})
            and not pair[0].named
        ):
            yield at + 2, (first, Unit(pair[1].text, named=pair[1].named))


def _store(tokens: Sequence[Token], at: int) -> Found:
    for end, words in _name(tokens, at):
        if tokens[end - 1].key in STORES or (tokens[at].named and tokens[end - 1].key not in GAME_WORDS):
            yield end, words.title()
    pair = [
        token.key for token in tokens[at : at + 2] if is_open(token) and not (token.named or token.paused)
    ]
    if pair[1:] in (["jar"], ["box"], ["fund"], ["chest"]):  # "The tip jar."
        yield at + 2, " ".join(pair).title()


def _title(tokens: Sequence[Token], at: int) -> Found:
    """The name of a figure, which may be a word such as "cost"."""
    yield from ((end, Unit(words)) for end, words in _name(tokens, at))


def _letter(tokens: Sequence[Token], at: int) -> Found:
    if re.fullmatch(r"[b-df-hj-z]", tokens[at].key) or (tokens[at].named and tokens[at].key == "a"):
        yield at + 1, Unit(tokens[at].key)


def _verb(tokens: Sequence[Token], at: int) -> Found:
    token = tokens[at]
    of_the_game = token.key not in _WORLDLY or (token.named and token.key not in GAME_WORDS)
    if of_the_game and is_open(token) and not token.key.endswith("ly") and token.key not in _DEEDS:
        yield at + 1, token.text


def _word(tokens: Sequence[Token], at: int) -> Found:
    if is_open(tokens[at]):
        yield at + 1, tokens[at].key


def _spelt(tokens: Sequence[Token], at: int) -> Found:
    """A word, with any capital that it has."""
    if is_open(tokens[at]):
        yield at + 1, tokens[at].text


def _attached(tokens: Sequence[Token], at: int) -> Found:
    """A word that no pause parts from the phrase before it."""
    start = at - 1 if tokens[at - 1].key in ("a", "an", "the", "their") else at
    return _word(tokens, at) if not any(token.paused for token in tokens[start : at + 1]) else iter(())


def _proper(tokens: Sequence[Token], at: int) -> Found:
    """A word that may be a player's name. The writer looks it up."""
    if is_open(tokens[at]) and tokens[at].key not in GAME_WORDS and tokens[at].text[0].isupper():
        yield at + 1, tokens[at].text


def _quoted(tokens: Sequence[Token], at: int) -> Found:
    if tokens[at].key.startswith('"'):
        yield at + 1, tokens[at].text.strip('"')


_CLOCKS = {
    "noon": "12:00",
    "midday": "12:00",
    "high noon": "12:00",
    "midnight": "0:00",
    "12 midnight": "0:00",
}


def _clock(tokens: Sequence[Token], at: int) -> Found:
    for end, words in _spans(tokens, at, 2):
        words = _CLOCKS.get(words.lower(), words.lower())
        found = re.fullmatch(r"([01]?[0-9]|2[0-3])(?::([0-5][0-9]))? ?([ap]m|noon)?", words)
        if found and (found[2] or found[3]):
            hour = int(found[1]) % 12 + 12 * (found[3] != "am") if found[3] else int(found[1])
            yield end, f"{hour:02}:{found[2] or '00'}"


def _date(tokens: Sequence[Token], at: int) -> Found:
    for end, words in _spans(tokens, at, 5):
        if end > at + 2 and words[-4:].isdigit() and (day := read_date(words)):
            yield end, f"{day_and_month(day)} {day.year}"


def _yearly(tokens: Sequence[Token], at: int) -> Found:
    for end, words in _spans(tokens, at, 3):
        if end > at + 1 and re.search("[0-9]", words) and month_and_day(words):
            yield end, day_and_month(read_date(f"{words} 2000"))  # type: ignore[arg-type]


CLASSES: dict[str, WordClass] = {
    "number": _whole,
    "share": _share,
    "ordinal": _ordinal,
    "dice": _dice,
    "noun": _unit,
    "compound": _compound,
    "storename": _store,
    "title": _title,
    "letter": _letter,
    "verb": _verb,
    "word": _word,
    "spelt": _spelt,
    "attached": _attached,
    "proper": _proper,
    "clock": _clock,
    "date": _date,
    "quoted": _quoted,
    "yearly": _yearly,
}
