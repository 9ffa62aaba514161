"""Votes in any wording: each stance is given to the proposals that it is about."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from nomicbot.reading.engine.page import vocabulary
from nomicbot.reading.lines import Line
from nomicbot.reading.moves import Choice
from nomicbot.reading.moves.answering.asked import Asked
from nomicbot.reading.moves.answering.hunches import Hunch, bears_on, on_each, on_the_proposal
from nomicbot.reading.moves.answering.lexicon import Sign
from nomicbot.reading.moves.answering.pairing import (
    BallotTerm,
    Pairs,
    doubted,
    nearest_pairs,
    pair_up,
    terms_in,
)
from nomicbot.reading.moves.answering.remarks import Remark, Reply
from nomicbot.reading.moves.answering.second_thoughts import loose_names, reconsidered
from nomicbot.reading.moves.answering.stances import BALLOT_WORDS, FIRM, MILD, OPPOSITE, VOTING, naming
from nomicbot.reading.moves.answering.weights import CURT, IDLE, SURE, UNSURE, in_earnest, wavers
from nomicbot.reading.moves.ballot_headings import QuotedBallot

_EXCEPT = vocabulary("except apart bar besides")


class Cast(NamedTuple):
    """A choice on one proposal, with how sure it is and the sentence that gave it."""

    choice: Choice
    weight: int
    sentence: range
    mild: bool = False  # It is only an opinion, and yields to any firmer word.
    overturns: bool = False  # It is a second thought, and puts even a set wording in doubt.

    def doubted(self) -> "Cast":
        return self._replace(weight=min(self.weight, UNSURE))


@dataclass
class VotesRead:
    """What a letter says about the open votes."""

    casts: dict[int, Cast] = field(default_factory=dict)
    hunches: dict[int, Hunch] = field(default_factory=dict)  # On proposals that have no cast.
    unread: dict[int, range] = field(default_factory=dict)  # Named as if for a vote, with none that was read.
    renumbered: bool = False  # Its lines are numbered from 1, and not as the proposals are.
    idle: bool = False  # It has a stance that is not meant as a vote.


def may_vote(reply: Reply) -> bool:
    """Away from a ballot, a mere opinion is no vote. A dash may begin "-1"."""
    return "-" in reply.page.word_set or reply.mentions(VOTING, *FIRM, "act")


def read_votes(reply: Reply, asked: Asked) -> VotesRead:
    chooses = asked.open_votes and (asked.under_a_ballot or may_vote(reply))
    return BallotReader(reply, asked).read() if chooses else VotesRead()


class BallotReader:
    """Reads one letter for votes."""

    def __init__(self, reply: Reply, asked: Asked) -> None:
        self.page, self.asked = reply.page, asked
        self.open = [matter.number for matter in asked.open_votes]
        self.ballot = [number for number in asked.in_hand if number in self.open]
        self.remarks = reply.remarks(VOTING, naming(asked.open_votes, asked.in_hand, asked.under_a_ballot))
        self.answer = VotesRead()
        self._quoted = QuotedBallot(self.page)
        self._sweeping: list[tuple[BallotTerm, Cast]] = []  # Choices on "all" or "the rest".
        self._lone: list[BallotTerm] = []  # Choices that name nothing.
        self._excepted: set[int] = set()

    def read(self) -> VotesRead:
        self._drop_list_numbers()
        carried: list[BallotTerm] = []
        for sentence, remarks in groupby(self.remarks, lambda remark: remark.sentence):
            for run in filter(None, self._runs([*remarks])):
                carried = self._settle(run, carried)
            carried = [term for term in carried if term.choice or term.remark.sentence == sentence]
        self._doubt_loose_names()
        self._place_lone_choices()
        self._sweep()
        if self.asked.direct and self.asked.under_a_ballot:
            self._check_against_the_ballot()
            self._follow_hunches()
        return self.answer

    def _drop_list_numbers(self) -> None:
        """In "1. Boots: yes", the title says which proposal."""
        for _, remarks in groupby(self.remarks, lambda remark: remark.sentence):
            first, *others = remarks
            number, *rest = (sign for remark in (first, *others) for sign in remark.signs)
            named = next((sign for sign in rest if sign.kind != "filler"), None)
            marked = first.words[0].isdigit() and self.page.words[number.end] in (".", ")")
            if marked and self.page.breaks[number.start] and named and named.numbers:
                self.answer.renumbered |= named.numbers != number.numbers
                first.signs[0] = Sign("filler", number.start, number.end)

    def _check_against_the_ballot(self) -> None:
        answer, places = self.answer, [*range(1, len(self.ballot) + 1)]
        if len(places) > 1 and 1 not in self.ballot and [*answer.casts] == places:
            unsure = (cast._replace(weight=UNSURE) for cast in answer.casts.values())
            answer.casts, answer.renumbered = dict(zip(self.ballot, unsure, strict=True)), True
        elif answer.casts:
            for remark in self.remarks:
                if in_earnest(remark):
                    answer.unread |= {
                        n: remark.sentence
                        for n in remark.numbers
                        if n in self.ballot and n not in self._excepted
                    }

    def _follow_hunches(self) -> None:
        """Asks about each vote that is still owed, if the letter leans either way."""
        casts, ballot = self.answer.casts, [m for m in self.asked.open_votes if m.number in self.ballot]
        refused = {number for remark in self.remarks if remark.has("not") for number in remark.numbers}
        owed = [m for m in ballot if m.number not in {*casts, *self.asked.voted, *self._excepted - refused}]
        if len(ballot) > 1 and (casts or (self.page.size < CURT and not wavers(self.remarks))):
            self.answer.hunches = on_each(self.remarks, owed, ballot)
        elif len(ballot) == 1 and owed and not casts and (hunch := on_the_proposal(self.remarks)):
            self.answer.hunches = {owed[0].number: hunch}

    # Choices that name their proposals

    def _runs(self, remarks: Sequence[Remark]) -> Iterator[list[BallotTerm]]:
        """A sentence's terms, in runs that are paired among themselves."""
        run: list[BallotTerm] = []
        interrupted = False
        for remark in remarks:
            of_the_proposal = len(self.ballot) == 1 and not self._others_in([remark])
            terms = terms_in(remark, self.remarks, self.asked.direct, of_the_proposal)
            if self._is_an_exception(remark, terms, run):
                run = yield from self._except(run, remark, terms)
            elif remark.plain:
                if interrupted and terms and not terms[0].choice:
                    yield run
                    run = []
                run, interrupted = run + terms, interrupted and not terms
            elif _chooses(terms):
                yield from (run, terms)
                run = []
            else:
                interrupted = True
                if remark.has("later", "hedge", "if"):
                    self._excepted.update(remark.numbers)
                elif not (run or remark.asks or len(self.ballot) == 1):
                    if remark.signs[0].kind == "named" and len(remark.signs) < 4:
                        self._leave_unread(terms[:1])
                    yield [term for term in terms if term.numbers]
        yield run

    def _is_an_exception(
        self, remark: Remark, terms: Sequence[BallotTerm], run: Sequence[BallotTerm]
    ) -> bool:
        all_but = remark.joint == "but" and any(term.only(["all"]) for term in run)
        only_names = (
            remark.plain and bool(remark.numbers) and not _chooses(terms) and self.asked.under_a_ballot
        )
        return (
            remark.joint in _EXCEPT
            or (only_names and (all_but or remark.has("not")))
            or (all_but and not _chooses(run))
        )

    def _except(
        self, run: list[BallotTerm], remark: Remark, terms: list[BallotTerm]
    ) -> Generator[list[BallotTerm], None, list[BallotTerm]]:
        """Yields the run that is finished, and returns the one that goes on."""
        self._excepted.update(remark.numbers)
        stance = next((term for term in reversed(run) if term.choice), None)
        if not (stance and stance.choice):  # "All but 4: yes."
            return run + [term for term in terms if term.choice]
        if all(term.choice for term in run) and len(self.ballot) > 1:
            run = [*run, BallotTerm(stance.remark, [Sign("all", 0, 0)])]
        yield run if remark.numbers else doubted(run)
        opposite = Cast(OPPOSITE[stance.choice], min(stance.weight, UNSURE), remark.sentence, mild=True)
        for number in () if remark.has("later", "hedge") else remark.numbers:
            self._note(number, opposite)
        return terms

    def _settle(self, run: list[BallotTerm], carried: list[BallotTerm]) -> list[BallotTerm]:
        """Returns what may go with the next run: proposals with no choice yet, or a heading like "FOR:"."""
        chooses, names = _chooses(run), not all(term.choice for term in run)
        pairs = pair_up(run) if chooses and names else None
        completes = (chooses and names) or _chooses(carried) != chooses
        if not pairs and carried and completes and (chooses or run[0].remark.plain):
            pairs = pair_up(carried + run)
        if pairs:
            self._cast(pairs, alone=len(pairs) == 1)
            return [stance for stance, _ in pairs[-1:] if stance.heads_a_list]
        if not chooses:
            if not self.page.words[run[0].remark.sentence.stop - 1].startswith(("?", "...", "…")):
                self._leave_unread([term for term in run if term.remark.plain])
            return run
        if names:
            self._leave_unread(run if any(term.choice and term.weight for term in run) else ())
            self._cast(nearest_pairs(run), alone=False)
        elif run[-1].heads_a_list:
            return run[-1:]
        else:
            self._lone += run
        return []

    def _doubt_loose_names(self) -> None:
        casts = self.answer.casts
        for remark in loose_names(self.remarks):
            paired = [n for n in remark.numbers if n in casts and casts[n].sentence == remark.sentence]
            casts |= {number: casts[number].doubted() for number in paired}

    def _leave_unread(self, terms: Sequence[BallotTerm]) -> None:
        self.answer.unread |= {number: term.remark.sentence for term in terms for number in term.numbers}

    def _cast(self, pairs: Pairs, alone: bool) -> None:
        asked = self.asked
        for stance, named in pairs:
            level, remark = min(stance.weight, named.weight), stance.remark
            if alone and not remark.has("act", "me") and not self.page.in_capitals(stance.signs[0].start):
                level -= self._other_senses(stance, named)
            if not asked.under_a_ballot and not remark.has("act"):
                elsewhere = asked.case_in_hand or (asked.in_hand and not {*named.numbers} & {*asked.in_hand})
                talk = stance.only(MILD) or not (
                    remark.plain or (remark.has("me") and len(remark.of("other")) < 5)
                )
                level = IDLE if talk else level - bool(elsewhere)
            cast = _cast_of(stance, level)
            quip = remark.joint == "(" and _is_a_slogan(stance, named)  # "3: yes (no capes!)"
            for number in named.numbers:
                self._note(number, cast._replace(mild=True) if quip else cast)
            if not named.numbers:
                self._sweeping.append((named, cast))

    def _other_senses(self, stance: BallotTerm, named: BallotTerm) -> int:
        """Doubts: "No capes!" is a slogan, and "For proposal 3, what is a cape?" a question."""
        first, beside = stance.signs[0], self._beside(stance.remark)
        if _is_a_slogan(stance, named):
            return 1 if self.asked.under_a_ballot and self.asked.direct else 2
        if (
            stance.word == "for"
            and first.start < named.signs[0].start
            and beside
            and not beside[0].joint.isalpha()
        ):
            return 1 + any(other.asks for other in beside)
        return 0

    def _note(self, number: int, cast: Cast) -> None:
        earlier = self.answer.casts.get(number)
        if cast.weight <= IDLE:
            self.answer.idle = True
        elif not earlier or (earlier.mild and not cast.mild):
            self.answer.casts[number] = cast
        elif not cast.mild:
            best = max(cast, earlier, key=lambda each: each.weight)
            self.answer.casts[number] = best if cast.choice == earlier.choice else best.doubted()

    def _sweep(self) -> None:
        """ "All" is this ballot, less what the letter votes on by name or puts off."""
        named = {number for number, cast in self.answer.casts.items() if not cast.mild} | self._excepted
        named |= {n for remark in self.remarks if remark.says("actually", "wait") for n in remark.numbers}
        excepted = self._excepted - {n for r in self.remarks if not in_earnest(r) for n in r.numbers}
        for term, cast in self._sweeping:
            anchored = term.only(["rest"]) and any(each.weight == SURE for each in self.answer.casts.values())
            if not (self.asked.under_a_ballot or term.remark.has("act") or anchored):
                cast = cast._replace(weight=cast.weight - 1)
            left_out = named | {*self._spoken_of()} if term.only(["rest"]) else named
            numbers, sign = self.ballot if self.asked.in_hand else self.open, term.signs[-1]
            if term.only(["rest"]) and left_out.issuperset(numbers):  # It looks beyond those in hand.
                numbers, cast = [n for n in self.open if n not in self.asked.voted], cast.doubted()
            # "The other" is only one. The first was named in words that were not understood.
            just_one = self.page.flat(sign.start, sign.end).lower() in ("the other", "the other one")
            if just_one and len({*numbers} - left_out) > 1:
                continue
            for number in numbers:
                if number not in left_out:
                    self._note(number, cast)
                elif number in excepted and number not in self.answer.casts:
                    self._note(number, cast.doubted()._replace(choice=OPPOSITE[cast.choice], mild=True))

    # Choices that name nothing

    def _place_lone_choices(self) -> None:
        """Each is about the heading above it, the proposal at its place, or the whole ballot."""
        firm = [term for term in self._lone if not term.only(MILD) and term.remark.plain]
        several, inline = len(self.ballot) > 1, any(map(self._heading, firm))
        by_name = bool(self.answer.casts or self._sweeping)
        if several and len(firm) == len(self.ballot) and self.asked.direct and not (by_name or inline):
            for number, term in zip(self.ballot, firm, strict=True):
                self._note(number, _cast_of(term, min(each.weight for each in firm)))
            return
        for term in self._lone:
            cast = _cast_of(term, self._lone_weight(term))
            if heading := self._heading(term):
                self._note(heading, cast)
            elif several and (about := self._overturned_by(term)):
                self.answer.casts[about] = cast._replace(weight=UNSURE, overturns=True)
            elif several and by_name:
                self._place_by_elimination(term, cast)
            elif several and not inline:
                for number in [n for n in self._spoken_of() if n in self.ballot] or self.ballot:
                    self._note(number, cast.doubted())
            elif len(self.ballot) == 1:
                earlier = self.answer.casts.get(self.ballot[0])
                if earlier and earlier.mild and cast.weight > IDLE and term.remark.joint in ("but", "so"):
                    del self.answer.casts[self.ballot[0]]
                self._note(self.ballot[0], cast)
            elif (
                len(self.open) == 1
                and not self.asked.in_hand
                and term.remark.has("act")
                and term.remark.plain
            ):
                self._note(self.open[0], cast.doubted())
            elif not self.asked.in_hand and cast.weight > IDLE and len(named := self._in_the_subject()) == 1:
                self.answer.hunches[named[0]] = Hunch(cast.choice, cast.sentence)

    def _overturned_by(self, term: BallotTerm) -> int | None:
        number = reconsidered(term, self.remarks)
        cast = None if number is None else self.answer.casts.get(number)
        return number if cast and cast.choice != term.choice else None

    def _place_by_elimination(self, term: BallotTerm, cast: Cast) -> None:
        """It is about a proposal that the letter describes in its own words."""
        left = [number for number in self.ballot if number not in self.answer.casts]
        if cast.weight > IDLE and not (cast.mild or self._sweeping or term.remark.plain):
            self.answer.unread |= dict.fromkeys(left, cast.sentence)
            if len(left) == 1:
                self._note(left[0], cast.doubted())

    def _lone_weight(self, term: BallotTerm) -> int:
        remark, asked, level = term.remark, self.asked, term.weight
        others = [other for other in self.remarks if other is not remark]
        questions = [other for other in others if other.asks]
        strayed = asked.strays_at is not None and remark.start > asked.strays_at
        if strayed or self._is_compounded(term.signs[0]):
            level = min(level, UNSURE)
        if term.only(MILD):
            return level if asked.direct and asked.under_a_ballot and not questions else IDLE
        if remark.has("act"):
            return level
        rhetorical = any(other.sentence.stop == remark.sentence.start for other in questions)
        if term.only(BALLOT_WORDS):
            # "For this, we need ..." and "For, as Bob knows, ..." lead up to something.
            leads_up = len(remark.words) > 1 or self.page.words[remark.end + 1] == "as"
            preposition = remark.words[0] == "for" and leads_up and bool(self._beside(remark))
            placed = asked.under_a_ballot or asked.subject
            return level - (not placed or preposition or (rhetorical and not remark.has("me")))
        if not asked.under_a_ballot:
            return level - 1 if asked.subject else IDLE
        # "Yes" alone is a vote. "Yes, I saw that" answers something else, as may a "yes" to another player.
        beside = self._beside(remark)
        framed = remark.has("me") or remark.joint == "so" or (len(remark.signs) > 2 and remark.plain)
        if framed or any(other.has("if") for other in beside):
            return level - rhetorical
        trailing = any(other.start > remark.start for other in beside) or self._changes_the_subject(remark)
        aside = bool(questions or self._others_in([other for other in others if len(other.signs) > 2]))
        return level - trailing - aside - (not asked.direct)

    # The rest of the letter

    def _beside(self, remark: Remark) -> list[Remark]:
        """The other remarks of its sentence that are not plain."""
        same = [other for other in self.remarks if other.sentence == remark.sentence]
        return [other for other in same if other is not remark and not other.plain]

    def _changes_the_subject(self, remark: Remark) -> bool:
        """Its line runs on, and nothing else in the letter bears on the ballot: "Yes! My mail works"."""
        others = [other for other in self.remarks if other is not remark]
        line = range(remark.end, self.page.line_end(remark.start))
        return any(other.start in line and len(other.of("other")) > 1 for other in others) and not any(
            bears_on(other, [m for m in self.asked.open_votes if m.number in self.ballot]) for other in others
        )

    def _is_compounded(self, sign: Sign) -> bool:
        """It is half of a word such as "ta-da" or "no-one"."""
        page = self.page
        return any(
            page.words[at] == "-" and page.glued(at) and page.glued(at + 1)
            for at in (sign.start - 1, sign.end)
        )

    def _spoken_of(self) -> list[int]:
        return [number for remark in self.remarks for number in remark.numbers]

    def _in_the_subject(self) -> list[int]:
        remarks = Reply([Line(self.asked.subject)]).remarks(VOTING, naming(self.asked.open_votes, ()))
        return [number for remark in remarks for number in remark.numbers]

    def _others_in(self, remarks: Sequence[Remark]) -> set[str]:
        """The players whom they name, the proponent aside."""
        authors = {
            matter.author.casefold() for matter in self.asked.open_votes if matter.number in self.ballot
        }
        return {self.page.words[sign.start] for remark in remarks for sign in remark.of("name")} - authors

    def _heading(self, term: BallotTerm) -> int | None:
        heading = self._quoted.heading_above(term.signs[0].start)
        sure = heading and not (heading.several or heading.discussed)
        return heading.number if sure and heading and heading.number in self.open else None


def _chooses(terms: Sequence[BallotTerm]) -> bool:
    return any(term.choice for term in terms)


def _is_a_slogan(stance: BallotTerm, named: BallotTerm) -> bool:
    return stance.word == "no" and stance.signs[0].end == named.signs[0].start and named.word.isalpha()


def _cast_of(stance: BallotTerm, level: int) -> Cast:
    assert stance.choice
    return Cast(stance.choice, level, stance.remark.sentence, stance.only(MILD))
