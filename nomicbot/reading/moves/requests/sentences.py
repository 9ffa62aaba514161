"""A letter as sentences, each with what the walk has made of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from nomicbot.english.text import flatten
from nomicbot.reading.engine import enclosures
from nomicbot.reading.engine.courtesies import FAREWELLS, GREETINGS, after_greeting, says_goodbye
from nomicbot.reading.engine.limits import MOST_MOVES, PastLimit
from nomicbot.reading.engine.page import SEAM, TokenPage, vocabulary
from nomicbot.reading.lines import Line
from nomicbot.reading.moves import Attempt, Move, Said, Unclear

_COURTESIES = GREETINGS | vocabulary(
    """thanks thank you thx ta cheers please sorry many much very so a lot again in advance good best kind
    regards wishes yours sincerely faithfully all everyone there bot nomicbot the admin administrator scribe
    x xx ok okay great"""
)
_LONGEST_GREETING = 4
_OPENING = 60  # Characters of a move's source by which its sentence is found.


@dataclass(eq=False)
class Sentence:
    """A sentence or a line of the sender's own."""

    text: str
    under: tuple[str, ...]  # All quoted lines above it.
    courtesy: bool  # It only greets, thanks or signs.
    moves: list[Move] = field(default_factory=list)  # Those that begin in it.
    unclear: list[Unclear] = field(default_factory=list)
    taken: bool = False  # It goes on with a move that began earlier, as a proposal's text does.
    in_a_reason: bool = False  # A BECAUSE above has taken it, perhaps wrongly.

    def is_unread(self) -> bool:
        return not (self.moves or self.unclear or self.taken or self.courtesy)


def _end(page: TokenPage, start: int) -> int:
    at = start
    while True:
        found = None if page.is_word(at) else enclosures.block(page, at)
        numbers_a_line = at == start + 1 and page.words[start].isdecimal()
        stops = not found and page.stops(at) and not numbers_a_line
        at = found.end if found else at + 1
        goes_on = page.wraps(at) or (page.breaks[at] == 1 and page.words[at - 1] == ",")
        if page.over(at) or (page.breaks[at] and not goes_on) or (stops and not page.stops(at)):
            return at
        if page.breaks[at] and page.words[start] in GREETINGS | FAREWELLS:
            return at


def _is_courtesy(page: TokenPage, start: int, end: int, own_names: frozenset[str]) -> bool:
    said = [at for at in range(start, end) if page.is_word(at)]
    others = [at for at in said if page.words[at] not in _COURTESIES | own_names]
    if len(said) > _LONGEST_GREETING or not all(map(page.capitalised, others)):
        return not others
    signs = len(said) == 1 and start > 0 and page.breaks[start] and page.over(end) and page.is_word(end - 1)
    return not others or page.words[start] in GREETINGS | FAREWELLS or bool(signs)


def _split(page: TokenPage, own_names: frozenset[str]) -> Iterator[Sentence]:
    at, signing = 0, False
    while at < page.size:
        if page.words[at] == SEAM:
            at, signing = at + 1, False
            continue
        end = _end(page, at)
        signing = (signing or says_goodbye(page, at)) and page.words[at] not in ("ps", "p")
        if not page.uncertain(at, end):
            courtesy = signing or _is_courtesy(page, at, end, own_names)
            yield Sentence(flatten(page.flat(at, end)), page.all_quoted_above(at), courtesy)
        at = end


def _home(sentences: Sequence[Sentence], start: int, source: str, under: int | None = None) -> int:
    """The first sentence from `start` on in which these words begin."""
    opening = flatten(source).removesuffix("...")[:_OPENING]
    for at in range(start, len(sentences)):
        text, following = sentences[at].text, " ".join(each.text for each in sentences[at : at + 4])
        again = any(move.source == source for move in sentences[at].moves) and under is not None
        if (
            0 <= following.find(opening) < len(text)
            and under in (None, len(sentences[at].under))
            and not again
        ):
            return at
    return start


def _texts(move: Move) -> Iterator[str]:
    values = [*vars(move).values(), *(move.slots.values() if isinstance(move, Said) else ())]
    values += [f"{name}: {value}" for name, value in getattr(move, "details", {}).items()]
    return (flatten(value) for value in values if isinstance(value, str))


def sentences_of(lines: Sequence[Line], attempt: Attempt, own_names: str = "") -> list[Sentence]:
    """Every move and query of the attempt is in one of them, unless the letter has no words."""
    sentences = list(_split(TokenPage(lines), vocabulary(own_names.lower())))
    if not sentences:
        return []
    if len(sentences) > 2 * MOST_MOVES:
        raise PastLimit(f"Of a letter of over {2 * MOST_MOVES} sentences, only the set phrases are read.")

    def take(home: int, texts: Sequence[str], reason: str = "") -> None:
        for sentence in sentences[home + 1 :]:
            words = sentence.text.strip(' .{}"')
            if not any(words in text or (len(text) > 20 and text[-20:] in words) for text in texts):
                return
            sentence.taken, sentence.in_a_reason = True, bool(words) and words in flatten(reason)

    home = 0
    for move in attempt.moves:
        home = _home(sentences, home, move.source, len(move.under) if isinstance(move, Said) else None)
        sentences[home].moves.append(move)
        take(home, list(_texts(move)), move.slots.get("reason", "") if isinstance(move, Said) else "")
    for item in attempt.unclear:
        home = _home(sentences, 0, item.text)
        sentences[home].unclear.append(item)
        take(home, [flatten(item.text), *(text for move in item.guess for text in _texts(move))])
    return sentences


def point_of(text: str) -> tuple[TokenPage, int]:
    """A sentence as a page, and where it gets past any bullet or greeting."""
    page = TokenPage([Line(text)])
    return page, after_greeting(page, int(page.words[0] in ("-", "*", "•") and not page.glued(1)))


def meant_in(read: Attempt | Sentence) -> list[Move]:
    """The moves that were read, and those that are only guessed at."""
    return [*read.moves, *(move for item in read.unclear for move in item.guess)]
