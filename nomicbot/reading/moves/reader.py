"""Reads a letter's lines as moves.

One walk goes through the sender's text. Where a move could begin, it tries the game's phrases and then the
tables of the grammar. What they find is kept only if the sentence says it in earnest.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from nomicbot.english.text import shorten
from nomicbot.reading.engine import courtesies, enclosures
from nomicbot.reading.engine.limits import MOST_MOVES, MOST_UNCLEAR, PastLimit
from nomicbot.reading.engine.page import SEAM, TokenPage, vocabulary
from nomicbot.reading.engine.patterns import after_adverbs
from nomicbot.reading.engine.sentences import sentence_end
from nomicbot.reading.lines import Line, Mark
from nomicbot.reading.moves import (
    Attempt,
    Move,
    Said,
    Unclear,
    Vote,
    families,
    hints,
    lead_ins,
    mood,
    near_misses,
)
from nomicbot.reading.moves.ballot_headings import heading_above
from nomicbot.reading.moves.forms import Context, MoveReading, near_miss
from nomicbot.reading.moves.mood import Mood
from nomicbot.reading.moves.phrasebook import Phrasebook
from nomicbot.reading.moves.voting import ballot_lines, pairs, short_replies

_BULLETS = vocabulary("* - • + -- – —")
_JOINING = vocabulary("and then to ,")
_SUBJECTS = vocabulary("i i'd i'm im i'll my")
_BEFORE_A_MOVE = _BULLETS | _JOINING | vocabulary("please ;")
_DRAFT_OPENERS = vocabulary("proto draft this here here's the what below [ (")
_OPENING_MARKS = vocabulary("{ \" ' `")
_LIST_TAGS = re.compile(r"(\s*\[[^\]]{0,40}\])*\s*")
_UNCERTAIN = "It is in a part of the letter that may be quoted or a signature."
_IN_A_TEXT = "It was read as part of the text above it."
_LONGEST_SOURCE = 300


class _Walk:
    def __init__(self, page: TokenPage, phrasebook: Phrasebook | None, subject: str) -> None:
        self.page, self.phrasebook = page, phrasebook
        self.context = Context(page, subject)
        self.unclear: list[Unclear] = []
        self.bodies: dict[int, int] = {}  # Where the body of a move starts, and where it ends.
        self.doubts: list[tuple[range, str]] = []
        self.doubted = False  # Whether any of them has passed.
        self.resumed = -1  # Where the last move, with its body, ended.
        self.guessed: tuple[int, Unclear] | None = None  # A sentence that was queried as a last resort.
        self.heading: Unclear | None = None  # What to say if no vote follows "I vote:".

    def run(self) -> Attempt:
        page, at = self.page, 0
        while at < page.size:
            try:
                at = self._step(at)
            except PastLimit:
                if not page.uncertain(at, at + 1):
                    raise
                at = max(page.passage_end(at), at + 1)  # Old mail is no reason to refuse the new.
            if len(self.context.moves) > MOST_MOVES:
                raise PastLimit(f"The letter has more than {MOST_MOVES} moves.")
        if self.heading and self.context.answered < 0:
            self._query(self.heading)
        if self.context.answered < 0 or [item.why for item in self.unclear] == [ballot_lines.NO_PROPOSAL]:
            self._short_reply()
        return Attempt(tuple(self.context.moves), tuple(self.unclear))

    def _short_reply(self) -> None:
        """A letter with no vote may yet give a choice in passing, before any other move."""
        page, context = self.page, self.context
        start = int(page.words[0] == SEAM)
        if self.doubted or self.doubts or (self.unclear and context.answered < 0):
            return
        found = short_replies.standing_choice(page, start, context.first_move if context.moves else page.size)
        if not found or any(isinstance(move, Vote) for move in context.moves):
            return
        if self.unclear and not page.quoted_below(start):
            return
        heading = heading_above(context, start) if start else None
        if start and (not heading or heading.discussed):
            return
        later, context.moves, earlier, self.unclear = context.moves, [], self.unclear, []
        self._begin_sentence(found.sentence)
        reading = pairs.cast(context, found.start, [pairs.Pair(found.end, found.chosen, None)], bare=True)
        self._accept(
            found.start,
            found.start,
            ballot_lines.under_several(found.end) if heading and heading.several else reading,
        )
        if not context.moves:
            self.unclear = self.unclear or earlier
        context.moves += later

    def _begin_sentence(self, at: int) -> None:
        self.context.sentence, self.context.made_before = at, len(self.context.moves)

    def _step(self, at: int) -> int:
        page, word = self.page, self.page.words[at]
        if at in self.bodies:
            self.resumed = self.bodies.pop(at)
            if page.words[self.resumed] not in _JOINING:
                self._begin_sentence(self.resumed)
            return self.resumed
        afresh = at == self.resumed and (page.breaks[at] or page.stops(at - 1)) and word not in _JOINING
        if page.breaks[at] and page.words[at - 1] in lead_ins.ENDINGS and at != self.resumed:
            self._after_lead(at)
        if page.breaks[at] > 1 or afresh:
            self._begin_sentence(at)
        if word == SEAM:
            return at + 1
        may_begin = page.breaks[at] or word in _SUBJECTS or at == self.context.sentence
        if (may_begin or page.words[at - 1] in _BEFORE_A_MOVE) and (end := self._try_moves(at)) is not None:
            return end
        if word in courtesies.OPENERS and self._opens(at):
            point = courtesies.after_greeting(page, at)
            if point > at:
                self.context.sentence = point
                return point
        if page.is_word(at):
            return self._after_plain_words(at + 1)
        if word in _OPENING_MARKS or word == "```":
            return self._pass_enclosure(at)
        if word == ":":
            self._after_colon(at)
        elif page.stops(at):
            if page.breaks[at + 1] and word in lead_ins.ENDINGS:
                self._after_lead(at + 1)
            self._begin_sentence(at + 1)
        return at + 1

    def _after_plain_words(self, at: int) -> int:
        """Nothing can begin in the middle of a line, at a word that is no subject and follows no joint."""
        words, breaks, marked = self.page.words, self.page.breaks, (self.context.sentence, self.resumed)
        while words[at].isalpha() and not (
            breaks[at]
            or words[at] in _SUBJECTS
            or words[at - 1] in _BEFORE_A_MOVE
            or at in self.bodies
            or at in marked
        ):
            at += 1
        return at

    # Finding moves

    def _opens(self, at: int) -> bool:
        """A line or sentence begins here, perhaps after a bullet or "please"."""
        page, sentence = self.page, self.context.sentence
        if at == sentence:
            return True
        if page.breaks[at]:
            return not page.wraps(at)
        before = page.words[at - 1]
        if before == "," and page.words[at - 2] == "please":
            at, before = at - 1, "please"
        if before == "please" or before in _BULLETS:
            return at - 1 == sentence or page.breaks[at - 1] > 0
        if before in (",", "and", "then") and page.begins_command(at):
            return 0 < at - self.resumed < 4
        return before == ";" and at - 1 == self.resumed

    def _try_moves(self, at: int) -> int | None:
        page, word = self.page, self.page.words[at]
        opens, subject, reading = self._opens(at), at, None
        page.spend(12 if opens else 4)
        if opens and word in _DRAFT_OPENERS and mood.heads_a_draft(page, at):
            self.doubts.append((range(at, page.passage_end(at)), "It is part of a draft."))
        if opens or word == "i":
            reading = self._phrase(at)
        if not reading and word == "i":
            verb = families.verb_after(page, at)
            reading = families.read(self.context, verb, spoken=True) or families.misspelt(self.context, verb)
        elif not reading and page.words[at - 1] in _JOINING and page.breaks[at] < 2:
            verb = after_adverbs(page, at)
            if (
                page.words[verb] in families.by_first_word(True)
                and (found := self._subject_of(at)) is not None
            ):
                subject, reading = found, families.read(self.context, verb, spoken=True)
        if not reading and (opens or word in _SUBJECTS or page.words[at - 1 : at + 2] == [",", "cfj", ":"]):
            subject, reading = at, families.read(self.context, at, spoken=False)
        if not reading and opens:
            reading = (
                ballot_lines.read_line(self.context, at)
                or self._phrase(at, slot_first=True)
                or self._nearly_a_phrase(at)
                or near_misses.opening(page, at)
            )
        if not reading and word == "i":
            reading = near_misses.about_oneself(page, at)
        return self._accept(subject, at, reading) if reading else None

    def _subject_of(self, verb: int) -> int | None:
        """The "I" that a verb after "and" shares with an earlier one."""
        page, context = self.page, self.context
        after_move = self.resumed in (verb - 1, verb - 2) and len(context.moves) > context.made_before
        if after_move and page.words[verb - 1] != "to":
            return context.sentence
        return None if page.words[verb - 1] == "," else mood.carries_on(page, context.sentence, verb)

    def _phrase(self, at: int, slot_first: bool = False) -> MoveReading | None:
        if slot_first and (self.page.words[at] == "please" or self._doubt(at) == _IN_A_TEXT):
            return None
        found = self.phrasebook and self.phrasebook.find(self.page, at, slot_first)
        if not found:
            return None
        # "Proposal 12. FOR" is a vote, though it begins with a question.
        if self.page.words[at] == "proposal" and (row := ballot_lines.read_line(self.context, at)):
            return row
        return MoveReading(found[0], [found[1]])

    def _nearly_a_phrase(self, at: int) -> MoveReading | None:
        if self.page.words[at] == "cfj":  # It is in capitals wherever it is written.
            return None
        if not self.phrasebook or not (usages := self.phrasebook.nearly(self.page, at)):
            return None
        return near_miss(
            at + 1, "It begins like a command, but does not fit.", "\n".join(usages), lead="Write: "
        )

    # Keeping them

    def _doubt(self, at: int) -> str | None:
        if not self.doubts:
            return None
        self.doubted = True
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

    def _accept(self, subject: int, at: int, reading: MoveReading) -> int | None:
        page, context = self.page, self.context
        page.spend(30 + 2 * len(reading.found))
        found = self._mood(subject, reading)
        if reading.body:
            self.bodies[reading.body.start] = reading.body.stop
        doubt = self._doubt(at)
        if reading.loose:
            self.doubts.append((reading.loose, _IN_A_TEXT))
        if found is Mood.TALK:
            return None
        end = max(reading.end, reading.body.stop if reading.body else 0, at + 1)
        uncertain = page.uncertain(at, end)
        if self.guessed and self.guessed[0] == context.sentence and self.unclear[-1:] == [self.guessed[1]]:
            self.unclear.pop()
        if reading.heading:
            if not (doubt or uncertain):
                context.voting = True
                self.heading = Unclear(
                    page.flat(at, end), "I found no votes under it.", f"For example: {pairs.HINT}"
                )
            self._begin_sentence(reading.end)
        queried = len(self.unclear)
        for item in reading.found:
            if isinstance(item, Unclear):
                if not (doubt or uncertain or found is Mood.HEDGED):
                    hint = hints.with_own_number(context, item.hint, at, sentence_end(page, end))
                    self._query(replace(item, text=self._sentence(at, end), hint=hint))
            elif uncertain or doubt:
                hint = "If you meant it, send it in a letter of its own."
                self._query(Unclear(self._sentence(at, end), _UNCERTAIN if uncertain else doubt or "", hint))
            elif found is not Mood.EARNEST:
                hint = "If you meant it, say it outright in a sentence of its own."
                self._query(Unclear(self._sentence(at, end), found.value, hint, found is not Mood.HEDGED))
            else:
                self._keep(item, at, end)
            if isinstance(item, Vote) or (isinstance(item, Unclear) and pairs.HINT[:6] in item.hint):
                context.answered = page.passage(at)
        if reading.last_resort:
            self.guessed = (context.sentence, self.unclear[-1]) if len(self.unclear) > queried else None
            return reading.end
        self.resumed = max(reading.end, at + 1)
        return self.resumed

    def _keep(self, move: Move, start: int, end: int) -> None:
        # The move was made a moment ago and nobody else holds it; copying it would double the cost of a vote.
        object.__setattr__(move, "source", self._excerpt(start, end))
        if not self.context.moves:
            self.context.first_move = start
        self.context.moves.append(move)

    def _excerpt(self, start: int, end: int) -> str:
        text = self.page.flat(start, min(end, start + _LONGEST_SOURCE // 2))
        return text if len(text) <= _LONGEST_SOURCE else shorten(text, _LONGEST_SOURCE)

    def _sentence(self, at: int, end: int) -> str:
        page = self.page
        stop = sentence_end(page, end)
        start = self.context.sentence if at - self.context.sentence < 40 else at
        return self._excerpt(min(start, at), stop + page.stops(stop))

    def _query(self, unclear: Unclear) -> None:
        if unclear in self.unclear[-1:]:
            return
        if len(self.unclear) < MOST_UNCLEAR:
            self.unclear.append(unclear)
        elif len(self.unclear) == MOST_UNCLEAR:
            self.unclear.append(replace(unclear, why="This and later passages were not understood either."))

    # Passing over what is not the sender's own moves

    def _pass_enclosure(self, at: int) -> int:
        page = self.page
        page.spend(4)
        found = enclosures.enclosure(page, at)
        if page.words[at] == "{":
            lead = page.words[max(at - 5, 0) : at]
            if (self.context.voting and self.context.sentence == at) or {"actions", "moves"} & {*lead}:
                self._begin_sentence(at + 1)
                return at + 1
            if not found and (page.breaks[at] or not page.glued(at)):
                self.doubts.append((range(at, page.size), "It follows a brace that is never closed."))
        elif page.words[at] == '"' and not found and page.glued(at + 1) and not page.glued(at):
            self.doubts.append((range(at, page.paragraph_end(at)), "It follows an open quotation mark."))
        elif page.words[at] == '"' and found and found.end > page.paragraph_end(at):
            # Two stray marks far apart must not hide the moves between them.
            self.doubts.append((range(at, found.end), "It is between quotation marks."))
            return at + 1
        if not found:
            return at + 1
        if page.stops(found.last - 1) and (page.capitalised(found.end) or page.breaks[found.end]):
            self._begin_sentence(found.end)
        return found.end

    def _after_lead(self, at: int) -> None:
        page = self.page
        if page.over(at) or self.context.sentence >= at or len(self.context.moves) > self.context.made_before:
            return
        if lead_ins.only_shows(page, self.context.sentence, at) and lead_ins.breaks_for_it(page, at):
            self.doubts.append((range(at, page.paragraph_end(at)), lead_ins.SHOWN))

    def _after_colon(self, at: int) -> None:
        page, start = self.page, at + 1
        if start in self.bodies or (page.glued(start) and page.words[start] != "{"):
            return
        if introduced := mood.introduces(page, self.context.sentence, at):
            why, to_the_end = introduced
            if found := enclosures.enclosure(page, start):
                if enclosures.is_rule(page, start):
                    self.bodies[start] = found.end
            elif to_the_end:
                self.doubts.append((range(start, page.size), why))
            elif not page.over(start):
                self.doubts.append((range(start, page.paragraph_end(start)), why))
        elif not page.breaks[start] and self.phrasebook and self.phrasebook.shouted(page, start):
            why = "It may be a command, or only an example."
            self._query(Unclear(self._sentence(start, start + 1), why, "Put it on a line of its own."))
        if page.breaks[start]:
            self._begin_sentence(start)


def _subject_as_phrase(subject: str, phrasebook: Phrasebook) -> Attempt:
    page = TokenPage([Line(_LIST_TAGS.sub("", subject, count=1))])
    at = int(page.words[0] == "please")
    found = None if page.words[:2] == ["re", ":"] else phrasebook.find(page, at)
    if not found or any(page.is_word(rest) for rest in range(found[0], page.size)):
        return Attempt()
    said: Said = replace(found[1], source=subject.strip())
    return Attempt((said,))


def read_moves(lines: Sequence[Line], phrasebook: Phrasebook | None = None, subject: str = "") -> Attempt:
    """The moves that a letter attempts, in the order written. Never raises."""
    subject = " ".join(subject[:_LONGEST_SOURCE].split())
    try:
        attempt = _Walk(TokenPage(lines), phrasebook, subject).run()
        if phrasebook and subject and not any(line.mark is Mark.NEW and line.text.strip() for line in lines):
            return replace(_subject_as_phrase(subject, phrasebook), unclear=attempt.unclear)
    except PastLimit as limit:
        return Attempt(refused=str(limit))
    return attempt
