"""What becomes of words that have the shape of a move: they are kept, queried, or passed over as talk."""

from dataclasses import replace

from nomicbot.english.text import shorten
from nomicbot.reading.engine.limits import MOST_UNCLEAR
from nomicbot.reading.engine.page import TokenPage, vocabulary
from nomicbot.reading.engine.sentences import sentence_end
from nomicbot.reading.moves import (
    CallForJudgement,
    Move,
    OpenVote,
    Propose,
    Said,
    Unclear,
    Vote,
    examples,
    mood,
)
from nomicbot.reading.moves.examples import Example
from nomicbot.reading.moves.forms import Context, MoveReading
from nomicbot.reading.moves.guesses import guess
from nomicbot.reading.moves.mood import Mood
from nomicbot.reading.moves.references import LABELS
from nomicbot.reading.moves.voting.choices import CHOICES

_UNCERTAIN = "It is in a part of the letter that may be quoted or a signature."
IN_A_TEXT = "It was read as part of the text above it."
LONGEST_SOURCE = 300
_BEFORE_A_NUMBER = LABELS | CHOICES.keys() | vocabulary("# on vote cfj case judge withdraw revise support")
_COUNTED = vocabulary("x times vote votes % /")
_NUMBER_SEARCH = 40


def _number_given(page: TokenPage, at: int, end: int) -> str | None:
    for position in range(at, min(end, at + _NUMBER_SEARCH)):
        word, before = page.words[position], position - 1
        if not word.isdecimal() or len(word) > 9 or page.words[position + 1] in _COUNTED:
            continue
        slip = page.in_capitals(before) or page.words[before - 1] == "vote"
        if position == at or slip or page.words[before] in _BEFORE_A_NUMBER:
            return word
    return None


def _can_be_asked(move: Move) -> bool:
    return not isinstance(move, Said) and not (isinstance(move, Vote) and move.proposal is None)


def _is_settled(item: Move | Unclear, found: Mood) -> bool:
    """A vote is read again, since the words round it may hold more votes, or take it back."""
    if isinstance(item, Unclear):
        return item.refer
    if isinstance(item, Said):  # In small letters it may be conversation, which the game decides.
        return item.capitals or bool(item.clause_pattern)
    return not isinstance(item, Vote) or (
        found is not Mood.EARNEST and (found is not Mood.HEDGED or _can_be_asked(item))
    )


class LetterFindings:
    """The queries of one letter so far, and the parts of it in which no move is made."""

    def __init__(self, context: Context) -> None:
        self.context, self.page = context, context.page
        self.unclear: list[Unclear] = []
        self.bodies: dict[int, int] = {}  # Where the body of a move starts, and where it ends.
        self.doubts: list[tuple[range, str]] = []
        self.resumed = -1  # Where the last move, with its body, ended.
        self.guessed: tuple[int, Unclear] | None = None  # A sentence that was queried as a last resort.
        self.heading: Unclear | None = None  # What to say if no vote follows "I vote:".
        self.taken: list[range] = []  # What a second reading must leave alone.
        self.places: list[tuple[int, Move | Unclear]] = []
        self.argued = 0  # Where the paragraph of the last call for judgement ends.
        self.skipped = False  # Some words before the last move were part of none.

    def doubt(self, at: int) -> str | None:
        """Why a move at this position could only be queried."""
        if not self.doubts:
            return None
        self.taken += [span for span, _ in self.doubts if span.stop <= at]
        self.doubts = [doubt for doubt in self.doubts[-20:] if doubt[0].stop > at]
        return next((why for span, why in self.doubts if at in span), None)

    def _mood(self, subject: int, reading: MoveReading) -> Mood:
        page, span = self.page, reading.body or reading.loose
        before = mood.lead_in(page, self.context.sentence, subject)
        if before is Mood.TALK or (reading.heading and before is not Mood.EARNEST):
            return Mood.TALK
        if reading.heading or (page.stops(reading.end - 1) and not span):
            return before
        after = mood.follow_up(page, reading.end, span.start if span else None)
        if after is Mood.EARNEST and reading.body and not page.breaks[reading.body.stop]:
            rest = reading.body.stop + (page.words[reading.body.stop] == ",")
            if page.words[rest] in ("if", "unless", "provided", "?") and not page.capitalised(rest):
                after = mood.follow_up(page, rest)
        return before if after is Mood.EARNEST else after

    def accept(self, subject: int, at: int, reading: MoveReading) -> int | None:
        """Keeps or queries what was read, and says where to go on. None if it was only talk."""
        page, context = self.page, self.context
        page.spend(30 + 2 * len(reading.found))
        found = self._mood(subject, reading)
        if reading.body:
            self.bodies[reading.body.start] = reading.body.stop
        doubt = self.doubt(at)
        if context.proxies and reading.found and isinstance(reading.found[0], Vote):
            if not doubt and (doubt := context.proxies.after_a_vote(reading.end)):
                self.taken.append(range(at, sentence_end(page, reading.end)))
            if found is Mood.EARNEST and context.proxies.may_be_quoted(context.sentence, subject):
                found = Mood.HEDGED
        if reading.loose:
            self.doubts.append((reading.loose, IN_A_TEXT))
        if found is Mood.TALK:
            return None
        end = max(reading.end, reading.body.stop if reading.body else 0, at + 1)
        uncertain = page.uncertain(at, end)
        if self.guessed and self.guessed[0] == context.sentence and self.unclear[-1:] == [self.guessed[1]]:
            self.unclear.pop()
        if reading.heading:
            if not (doubt or uncertain):
                context.voting = True
                self.heading = Unclear(page.flat(at, end), "I found no votes under it.", examples.VOTE.hint())
            context.begin_sentence(reading.end)
        made, queried = len(context.moves), len(self.unclear)
        for item in reading.found:
            if isinstance(item, Unclear):
                if not (doubt or uncertain or found is Mood.HEDGED):
                    hint = self._hint(reading.example, at, end) if reading.example else item.hint
                    self.query(replace(item, text=self.sentence(at, end), hint=hint))
            elif uncertain or doubt:
                hint = "If you meant it, send it in a letter of its own."
                self.query(Unclear(self.sentence(at, end), _UNCERTAIN if uncertain else doubt or "", hint))
            elif (found is Mood.HEDGED and _can_be_asked(item)) or self._may_be_argued(item, subject):
                self.query(guess(self.sentence(at, end), item))
            elif found is not Mood.EARNEST:
                hint = "If you meant it, say it outright in a sentence of its own."
                self.query(Unclear(self.sentence(at, end), found.value, hint, found is not Mood.HEDGED))
            else:
                self._keep(item, at, end)
            if _is_settled(item, found) or self._may_be_on_its_own(item, at, end):
                self.taken.append(range(at, max(end, reading.loose.stop if reading.loose else 0)))
            if isinstance(item, CallForJudgement):
                self.argued = page.paragraph_end(end - 1)
            if isinstance(item, Vote) or (reading.example and reading.example.votes):
                context.answered = page.passage(at)
        self.places += [(at, item) for item in context.moves[made:]]
        self.places += [(at, item) for item in self.unclear[queried:]]
        if reading.last_resort:
            self.guessed = (context.sentence, self.unclear[-1]) if len(self.unclear) > queried else None
            return reading.end
        self.skipped = self.skipped or self.has_words_up_to(subject)
        self.resumed = max(reading.end, at + 1)
        return self.resumed

    def _may_be_argued(self, item: Move, subject: int) -> bool:
        """After a case's statement, "Bob gains 2 coins" is likelier what follows from it than an entry."""
        return item.kind == "entry" and subject < self.argued and self.page.words[subject] != "i"

    def _may_be_on_its_own(self, item: Move | Unclear, at: int, end: int) -> bool:
        """A vote on what this letter puts forward. The second reading would give it to an older proposal."""
        if not isinstance(item, Vote) or item.bare or item.scope:
            return False
        self.page.spend(len(self.context.moves))
        return any(
            item.proposal in (None, move.proposal) and item.about in (None, move.about)
            if isinstance(move, OpenVote)
            else isinstance(move, Propose) and item.proposal is None and "it" in self.page.words[at:end]
            for move in self.context.moves
        )

    def has_words_up_to(self, end: int) -> bool:
        """Whether any stand between the last move and a position."""
        return any(map(self.page.is_word, range(max(self.resumed, 0), end)))

    def _hint(self, example: Example, at: int, end: int) -> str:
        """The example, about the proposal or case that the sentence names or stands under."""
        number = _number_given(self.page, at, sentence_end(self.page, end)) if example.of else None
        if not number and example.of == "proposal" and (heading := self.context.heading_above(at)):
            number = str(heading.number)
        return example.hint(number)

    def _keep(self, move: Move, start: int, end: int) -> None:
        # The move was made a moment ago and nobody else holds it; copying it would double the cost of a vote.
        object.__setattr__(move, "source", self._excerpt(start, end))
        if not self.context.moves:
            self.context.first_move = start
        self.context.moves.append(move)
        self.context.last_move = end

    def _excerpt(self, start: int, end: int) -> str:
        text = self.page.flat(start, min(end, start + LONGEST_SOURCE // 2))
        return text if len(text) <= LONGEST_SOURCE else shorten(text, LONGEST_SOURCE)

    def sentence(self, at: int, end: int) -> str:
        page = self.page
        stop = sentence_end(page, end)
        start = self.context.sentence if at - self.context.sentence < 40 else at
        return self._excerpt(min(start, at), stop + page.stops(stop))

    def query(self, unclear: Unclear) -> None:
        if unclear in self.unclear[-1:]:
            return
        if len(self.unclear) < MOST_UNCLEAR:
            self.unclear.append(unclear)
        elif len(self.unclear) == MOST_UNCLEAR:
            self.unclear.append(replace(unclear, why="This and later passages were not understood either."))
