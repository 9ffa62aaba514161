"""A letter cut into remarks, which are its clauses, each with the signs in it.

A remark is plain if every word of it belongs to the vocabulary of the answer in question, and only a plain
remark is recorded. So an unknown wording costs a question, and not a wrong move.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from nomicbot.reading.engine import enclosures
from nomicbot.reading.engine.page import TokenPage, tokens, vocabulary
from nomicbot.reading.lines import Line
from nomicbot.reading.moves.answering.lexicon import FILLER, MOODS, Finder, Lexicon, Sign, Signs

MOST_TOKENS = 400  # An answer comes early. The grammar alone reads what lies beyond.

_PAUSES = vocabulary(", ; : ( ) [ ] / | - -- – — = > →")
_JOINTS = vocabulary("but so because cos coz cause since though although however except apart bar besides")
_SUBJECTS = vocabulary("i im ill id ive it its we they there he she you")
_ASKING = vocabulary(
    "what whats why how which where does did has should is are would could can shall will do am"
)
_LONGEST_ASIDE = 15
_FIRST_EMOJI = "\U0001f400"
_DRAWN_OUT = re.compile(r"([a-z])\1{2,}")


@dataclass(eq=False)
class Remark(Signs):
    """One clause of a sentence."""

    page: TokenPage
    sentence: range
    joint: str  # The word or mark that leads up to it.
    signs: list[Sign] = field(default_factory=list)
    asks: bool = False

    def has(self, *kinds: str) -> bool:
        return any(sign.kind in kinds for sign in self.signs)

    def of(self, *kinds: str) -> list[Sign]:
        return [sign for sign in self.signs if sign.kind in kinds]

    @property
    def plain(self) -> bool:
        return not self.has("other", "name", "hedge", "later", "if", "report", "joke")

    @property
    def start(self) -> int:
        return self.signs[0].start

    @property
    def end(self) -> int:
        return self.signs[-1].end

    @property
    def words(self) -> list[str]:
        return self.page.words[self.start : self.end]

    @property
    def own(self) -> bool:
        """It is in the first person."""
        return self.says("i", "im", "id", "ill", "ive", "me", "my")

    def says(self, *words: str) -> bool:
        """Whether it has any of these words."""
        return any(word in words for word in self.words)


def bare_words(text: str) -> list[str]:
    """A title or a text, as its words would stand in a `Reply`."""
    return [word for word in map(_bare, tokens(text)) if word[:1].isalnum()]


@lru_cache(maxsize=4096)
def _bare(word: str) -> str:
    """Apostrophes are often left out, and letters drawn out."""
    return _DRAWN_OUT.sub(r"\1", word.replace("'", "") or word)


class Reply:
    """The sender's own sentences, less those that have been dealt with."""

    def __init__(
        self, lines: Sequence[Line], taken: Sequence[range] = (), players: Sequence[str] = ()
    ) -> None:
        self.page = page = TokenPage(lines)
        self._size = min(page.size, MOST_TOKENS)
        page.words[: self._size] = map(_bare, page.words[: self._size])
        self._players = players
        self.sentences = [
            s for s in self._sentences() if not (page.over(s.start) or page.uncertain(s.start, s.stop))
        ]
        self.all_sentences = self.sentences
        self.leave_out(taken)

    def leave_out(self, spans: Sequence[range]) -> None:
        self.sentences = [s for s in self.sentences if not any(share_words(s, span) for span in spans)]

    def text(self, span: range) -> str:
        return self.page.flat(span.start, span.stop)

    def mentions(self, lexicon: Lexicon, *kinds: str) -> bool:
        """Whether a sign of these kinds begins anywhere, which is far cheaper to learn than the remarks."""
        with self._spelt(lexicon):
            return any(
                any(lexicon.signs_at(self.page, at, sentence.stop, kinds))
                for sentence in self.sentences
                for at in sentence
            )

    def remarks(self, lexicon: Lexicon, finder: Finder | None = None) -> list[Remark]:
        """`finder` knows the signs that only this game has, such as titles."""
        with self._spelt(lexicon) as typed:
            found = [remark for sentence in self.sentences for remark in self._cut(sentence, lexicon, finder)]
            # A slip in a short word may be for some other word.
            slips = [at for at, word in enumerate(typed) if word != self.page.words[at] and len(word) < 6]
        for remark in found:
            if any(remark.start <= at < remark.end for at in slips):
                remark.signs.append(Sign("soft", remark.end, remark.end))
        return found

    @contextmanager
    def _spelt(self, lexicon: Lexicon) -> Iterator[list[str]]:
        """Mends the page's slips for a while, and gives the words as they were typed."""
        typed = self.page.words[: self._size]
        self.page.words[: self._size] = map(lexicon.spelt, typed)
        yield typed
        self.page.words[: self._size] = typed

    @cached_property
    def _names(self) -> set[str]:
        return {name.split()[0].casefold() for name in self._players}

    def _sentences(self) -> Iterator[range]:
        page, start, at = self.page, 0, 0
        while at < self._size:
            quoted = enclosures.block(page, at) if page.words[at] in ('"', "{") else None
            end = quoted.end if quoted else self._after_aside(at)
            at = end if end == at + 1 or end <= page.paragraph_end(at) else at + 1
            if self._ends_before(at, start):
                yield range(start, at)
                start = at

    def _after_aside(self, at: int) -> int:
        """A few words in brackets, in the middle of a line, do not end the sentence round them."""
        page = self.page
        if page.words[at] != "(" or page.breaks[at] or page.stops(at - 1):
            return at + 1
        aside = enclosures.aside(page, at)
        return aside.end if aside and aside.end <= min(page.line_end(at), at + _LONGEST_ASIDE) else at + 1

    def _ends_before(self, at: int, start: int) -> bool:
        page, words = self.page, self.page.words
        if page.breaks[at]:
            full = page.breaks[at] == 1 and page.after_full_line(at) and not page.stops(at - 1)
            return not (page.wraps(at) or (full and words[at].isalpha() and words[at + 1] not in _PAUSES))
        if words[at - 1] == '"' and page.stops(at - 2):
            return page.capitalised(at)
        numbered = at - start == 2 and words[start].isdigit()
        abbreviated = words[at - 3 : at - 1] == ["proposal", "no"]
        return (
            page.stops(at - 1)
            and not page.stops(at)
            and not (words[at - 1] == "." and (numbered or abbreviated))
        )

    def _cut(self, sentence: range, lexicon: Lexicon, finder: Finder | None) -> list[Remark]:
        page, at, remarks = self.page, sentence.start, [Remark(self.page, sentence, "")]
        while at < sentence.stop:
            word, sign = page.words[at], self._sign(at, sentence.stop, lexicon, finder)
            if _begins_anew(word, sign, remarks[-1]) if sign else self._parts(at):
                remarks.append(Remark(page, sentence, word))
            remarks[-1].signs += filter(None, [sign])
            at = sign.end if sign else at + 1
        remarks = [remark for remark in remarks if remark.signs]
        questioned = "?" in page.words[max(sentence.stop - 3, sentence.start) : sentence.stop]
        for remark in remarks:
            marked = questioned and (remark is remarks[-1] or remark.words[0] in _ASKING)
            remark.asks = marked or _opens_a_question(remark)
        return remarks

    def _sign(self, at: int, limit: int, lexicon: Lexicon, finder: Finder | None) -> Sign | None:
        page, word = self.page, self.page.words[at]
        quoted = enclosures.block(page, at) if word in ('"', "{") else None
        if quoted and quoted.last - quoted.first > 2 and not (finder and finder(page, at + 1)):
            return Sign("other", at, quoted.end)
        if word in ("http", "https", "www") or (page.words[at + 1] == "@" and page.glued(at + 1)):
            return Sign(
                "other", at, next((end for end in range(at + 1, limit) if not page.glued(end)), limit)
            )
        if signs := [*filter(None, [finder and finder(page, at)]), *lexicon.signs_at(page, at, limit)]:
            return max(signs, key=lambda sign: sign.end)
        if self._parts(at) or not page.is_word(at):
            return None
        return Sign("filler" if word in FILLER else "name" if word in self._names else "other", at, at + 1)

    def _parts(self, at: int) -> bool:
        page, word, following = self.page, self.page.words[at], self.page.words[at + 1]
        if word == "-" and page.glued(at) and page.glued(at + 1):
            return not (page.words[at - 1].isalpha() and following.isalpha())
        if word >= _FIRST_EMOJI:  # It does the work of a full stop.
            return page.is_word(at + 1)
        return word in _PAUSES or word in _JOINTS or (word in ("as", "and") and following in _SUBJECTS)


def share_words(one: range, other: range) -> bool:
    return one.start < other.stop and other.start < one.stop


def _begins_anew(word: str, sign: Sign, before: Remark) -> bool:
    """A condition is a remark of its own, and so is what follows an answer with no comma: "yes I love it"."""
    if not before.signs:
        return False
    answered = before.signs[-1].kind not in (*MOODS, "other", "name", "act")
    concludes = before.has("if") and len(before.signs) > 3 and word in ("id", "lets")
    return sign.kind == "if" or concludes or (answered and word in ("i", "im", "ill", "ive"))


def _opens_a_question(remark: Remark) -> bool:
    """Question marks are often left out."""
    sign, (first, second) = remark.signs[0], remark.page.words[remark.start : remark.start + 2]
    if first not in _ASKING or sign.end > sign.start + 1 or sign.kind not in ("other", "soft", "filler"):
        return False
    if first == "which" and remark.joint == ",":
        return False
    leads = first in ("is", "are", "does") and (not remark.joint or remark.says("or"))
    return leads or first.startswith(("wh", "how")) or second in _SUBJECTS - {"it"}
