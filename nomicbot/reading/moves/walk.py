"""The walk through a letter's text.

Where a move could begin, it tries the game's phrases and then the tables of the grammar. What they find goes
to `LetterFindings`, which keeps it only if the sentence says it in earnest.
"""

from nomicbot.reading.engine import courtesies, enclosures
from nomicbot.reading.engine.limits import MOST_MOVES, PastLimit
from nomicbot.reading.engine.page import SEAM, TokenPage, vocabulary
from nomicbot.reading.engine.patterns import after_adverbs
from nomicbot.reading.moves import Attempt, Join, Move, Unclear, families, lead_ins, mood, near_misses
from nomicbot.reading.moves.by_hand.reader import ByHand
from nomicbot.reading.moves.findings import IN_A_TEXT, LetterFindings
from nomicbot.reading.moves.forms import Context, MoveReading, near_miss
from nomicbot.reading.moves.phrasebook import Phrasebook
from nomicbot.reading.moves.proxies import OtherPlayer, Proxies
from nomicbot.reading.moves.voting import ballot_lines

_BULLETS = vocabulary("* - • + -- – —")
_JOINING = vocabulary("and then to ,")
_SUBJECTS = vocabulary("i i'd i'm im i'll my")
_BEFORE_A_MOVE = _BULLETS | _JOINING | vocabulary("please ;")
_BEFORE_AN_UPSHOT = vocabulary(": so")
_LEADS_TO_NO_UPSHOT = vocabulary("think say hope guess if idea proposal rule")
_DRAFT_OPENERS = vocabulary("proto draft this here here's the what below [ (")
_OPENING_MARKS = vocabulary("{ \" ' `")


class Walk:
    """One pass through a page, from its first token to its last."""

    def __init__(
        self,
        page: TokenPage,
        phrasebook: Phrasebook | None,
        subject: str,
        by_hand: ByHand | None = None,
        other_player: OtherPlayer | None = None,
    ) -> None:
        self.page, self.phrasebook, self.by_hand = page, phrasebook, by_hand
        self.context = Context(page, subject, Proxies(page, other_player) if other_player else None)
        self.findings = LetterFindings(self.context)
        self._passed_on = range(0)  # The latest passage that speaks for another player.

    def run(self) -> Attempt:
        findings, page, at = self.findings, self.page, 0
        while at < page.size:
            try:
                at = self._step(at)
            except PastLimit:
                if not page.uncertain(at, at + 1):
                    raise
                at = max(page.passage_end(at), at + 1)  # Old mail is no reason to refuse the new.
            if len(self.context.moves) > MOST_MOVES:
                raise PastLimit(f"The letter has more than {MOST_MOVES} moves.")
        if findings.heading and self.context.answered < 0:
            findings.query(findings.heading)
        return Attempt(
            _joining_once(self.context.moves),
            tuple(findings.unclear),
            taken=(*findings.taken, *(span for span, _ in findings.doubts)),
            places=tuple(findings.places),
            whole=not (findings.skipped or findings.has_words_up_to(page.size)),
        )

    def _step(self, at: int) -> int:
        findings, page, word = self.findings, self.page, self.page.words[at]
        if at in findings.bodies:
            findings.resumed = findings.bodies.pop(at)
            if page.words[findings.resumed] not in _JOINING:
                self.context.begin_sentence(findings.resumed)
            return findings.resumed
        afresh = at == findings.resumed and (page.breaks[at] or page.stops(at - 1)) and word not in _JOINING
        if page.breaks[at] and page.words[at - 1] in lead_ins.ENDINGS and at != findings.resumed:
            self._after_lead(at)
        if page.breaks[at] > 1 or afresh:
            self.context.begin_sentence(at)
        if word == SEAM:
            return at + 1
        may_begin = page.breaks[at] or word in _SUBJECTS or at == self.context.sentence
        if (may_begin or page.words[at - 1] in _BEFORE_A_MOVE) and (end := self._try_moves(at)) is not None:
            return end
        if not may_begin and page.words[at - 1] in _BEFORE_AN_UPSHOT and (end := self._try_upshot(at)):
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
            self.context.begin_sentence(at + 1)
        return at + 1

    def _after_plain_words(self, at: int) -> int:
        """Nothing can begin in the middle of a line, at a word that is no subject and follows no joint."""
        words, breaks = self.page.words, self.page.breaks
        marked = (self.context.sentence, self.findings.resumed)
        while words[at].isalpha() and not (
            breaks[at]
            or words[at] in _SUBJECTS
            or words[at - 1] in _BEFORE_A_MOVE
            or words[at - 1] in _BEFORE_AN_UPSHOT
            or at in self.findings.bodies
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
            return 0 < at - self.findings.resumed < 4
        return before == ";" and at - 1 == self.findings.resumed

    def _try_moves(self, at: int) -> int | None:
        page, word = self.page, self.page.words[at]
        opens, subject, reading = self._opens(at), at, None
        page.spend(12 if opens else 4)
        if opens and word in _DRAFT_OPENERS and mood.heads_a_draft(page, at):
            self.findings.doubts.append((range(at, page.passage_end(at)), "It is part of a draft."))
        if opens and word != "i" and (end := self._pass_on(at)):
            return end
        if opens or word == "i":
            reading = self._phrase(at)
        if not reading and word == "i":
            verb = families.verb_after(page, at)
            reading = families.read(self.context, verb, spoken=True) or families.read_misspelt(
                self.context, verb
            )
        elif not reading and page.words[at - 1] in _JOINING and page.breaks[at] < 2:
            verb = after_adverbs(page, at)
            if (
                page.words[verb] in families.by_first_word(True)
                and (found := self._subject_of(at)) is not None
            ):
                subject, reading = found, families.read(self.context, verb, spoken=True)
        if not reading and (opens or word in _SUBJECTS or page.words[at - 1 : at + 2] == [",", "cfj", ":"]):
            subject, reading = at, families.read(self.context, at, spoken=False)
        if not reading or (reading.found and isinstance(reading.found[0], Unclear)):
            subject, reading = self._varied_phrase(at, opens) or (subject, reading)
        if (
            self.by_hand
            and (at in self._passed_on or not self.findings.doubt(at))
            and (kept := self.by_hand.read(self.context, at, opens, reading))
        ):
            subject, reading = at, kept
        if not reading and opens:
            reading = (
                ballot_lines.read_line(self.context, at)
                or self._phrase(at, slot_first=True)
                or self._nearly_a_phrase(at)
                or near_misses.opening(page, at)
            )
        if not reading and word == "i":
            reading = near_misses.about_oneself(page, at)
        return self.findings.accept(subject, at, reading) if reading else None

    def _try_upshot(self, at: int) -> int | None:
        if self.page.words[at - 2] in _LEADS_TO_NO_UPSHOT:
            return None
        reading = self.by_hand and not self.findings.doubt(at) and self.by_hand.read_upshot(self.context, at)
        return self.findings.accept(at, at, reading) if reading else None

    def _subject_of(self, verb: int) -> int | None:
        """The "I" that a verb after "and" shares with an earlier one."""
        page, context = self.page, self.context
        after_move = (
            self.findings.resumed in (verb - 1, verb - 2) and len(context.moves) > context.made_before
        )
        if after_move and page.words[verb - 1] != "to":
            return context.sentence
        return None if page.words[verb - 1] == "," else mood.carries_on(page, context.sentence, verb)

    def _phrase(self, at: int, slot_first: bool = False) -> MoveReading | None:
        if slot_first and (self.page.words[at] == "please" or self.findings.doubt(at) == IN_A_TEXT):
            return None
        found = self.phrasebook and self.phrasebook.find(self.page, at, slot_first)
        if not found:
            return None
        # "Proposal 12. FOR" is a vote, though it begins with a question.
        if self.page.words[at] == "proposal" and (row := ballot_lines.read_line(self.context, at)):
            return row
        return MoveReading(found[0], [found[1]])

    def _varied_phrase(self, at: int, opens: bool) -> tuple[int, MoveReading] | None:
        """One of the game's phrases in other words than its own, and where its subject stands."""
        own = opens or self.page.words[at] in _SUBJECTS
        subject = at if own else self._subject_of(at) if self.page.words[at - 1] in ("and", "then") else None
        if subject is None or not self.phrasebook:
            return None
        reading = self.phrasebook.varied(self.page, at, carried=not own)
        return (subject, reading) if reading else None

    def _nearly_a_phrase(self, at: int) -> MoveReading | None:
        if self.page.words[at] == "cfj":  # It is in capitals wherever it is written.
            return None
        if not self.phrasebook or not (patterns := self.phrasebook.nearly(self.page, at)):
            return None
        examples = "\n".join(map(self.phrasebook.example, patterns))
        return near_miss(at + 1, "It begins like a command, but does not fit.", f"For example: {examples}")

    # Passing over what is not the sender's own moves

    def _pass_on(self, at: int) -> int | None:
        """Notes a passage that speaks for another player. Says where to go on, if it is queried at once."""
        findings, proxies = self.findings, self.context.proxies
        if not proxies or findings.doubt(at) or not (found := proxies.heading(at)):
            return None
        self._passed_on = found.passage
        findings.doubts.append((found.passage, found.why))
        if found.vote_ends and not self.page.uncertain(at, found.vote_ends):
            findings.query(Unclear(findings.sentence(at, found.vote_ends), found.why, ""))
        return found.vote_ends

    def _pass_enclosure(self, at: int) -> int:
        findings, page = self.findings, self.page
        page.spend(4)
        found = enclosures.enclosure(page, at)
        if page.words[at] == "{":
            lead = page.words[max(at - 5, 0) : at]
            if (self.context.voting and self.context.sentence == at) or {"actions", "moves"} & {*lead}:
                self.context.begin_sentence(at + 1)
                return at + 1
            if not found and (page.breaks[at] or not page.glued(at)):
                findings.doubts.append((range(at, page.size), "It follows a brace that is never closed."))
        elif page.words[at] == '"' and not found and page.glued(at + 1) and not page.glued(at):
            findings.doubts.append((range(at, page.paragraph_end(at)), "It follows an open quotation mark."))
        elif page.words[at] == '"' and found and found.end > page.paragraph_end(at):
            # Two stray marks far apart must not hide the moves between them.
            findings.doubts.append((range(at, found.end), "It is between quotation marks."))
            return at + 1
        if not found:
            return at + 1
        if page.stops(found.last - 1) and (page.capitalised(found.end) or page.breaks[found.end]):
            self.context.begin_sentence(found.end)
        return found.end

    def _after_lead(self, at: int) -> None:
        page = self.page
        if page.over(at) or self.context.sentence >= at or len(self.context.moves) > self.context.made_before:
            return
        if lead_ins.only_shows(page, self.context.sentence, at) and lead_ins.breaks_for_it(page, at):
            self.findings.doubts.append((range(at, page.paragraph_end(at)), lead_ins.SHOWN))

    def _after_colon(self, at: int) -> None:
        findings, page, start = self.findings, self.page, at + 1
        if start in findings.bodies or (page.glued(start) and page.words[start] != "{"):
            return
        if introduced := mood.introduces(page, self.context.sentence, at):
            why, to_the_end = introduced
            if found := enclosures.enclosure(page, start):
                if enclosures.is_rule(page, start):
                    findings.bodies[start] = found.end
            elif to_the_end:
                findings.doubts.append((range(start, page.size), why))
            elif not page.over(start):
                findings.doubts.append((range(start, page.paragraph_end(start)), why))
        elif not page.breaks[start] and self.phrasebook and self.phrasebook.shouted(page, start):
            why = "It may be a command, or only an example."
            findings.query(Unclear(findings.sentence(start, start + 1), why, "Put it on a line of its own."))
        if page.breaks[start]:
            self.context.begin_sentence(start)


def _joining_once(moves: list[Move]) -> tuple[Move, ...]:
    """ "I'm in! I join as Ann" is one joining, under that name."""
    named = {at - 1 for at, move in enumerate(moves) if isinstance(move, Join) and move.name}
    return tuple(move for at, move in enumerate(moves) if not (at in named and isinstance(move, Join)))
