"""Writes a rule's answers to the game's questions, and how it stands to other rules that answer them."""

import re
from collections.abc import Sequence
from dataclasses import replace

from nomicbot.drafting.grammar.procedure.counting import DEEMED, WEIGHT
from nomicbot.drafting.grammar.procedure.voting import CLOSES, IS_ADOPTED, PERIOD, counts_votes, is_majority
from nomicbot.drafting.meaning import (
    FINISH,
    NEVER,
    PLAYERS,
    POINTS,
    WIN,
    YES,
    Article,
    Decree,
    Do,
    Formula,
    If,
    Inexact,
    Occasion,
    Precedence,
    Require,
    Shift,
    Steps,
    Subject,
    both,
    group,
    mentions,
    narrowed,
    term,
    walk,
)
from nomicbot.drafting.writing.blocks import ANYWHERE, TALLY, Blocks, block
from nomicbot.drafting.writing.statements import Lines
from nomicbot.drafting.writing.terms import Scope

_HAS_WON, _ALSO_WINS, _CANNOT_WIN = "who has won", "who also wins", "who cannot win"
_OVER = ("despite", "replaces", "supplants")
_VOTER = {"they": "the player", "actor": "the player", "proposal": "the proposal"}
_COUNT = {**TALLY, "possible": "the votes possible"}
_SCOPES: dict[str, Scope] = {
    IS_ADOPTED: _COUNT,
    CLOSES: _COUNT,
    WEIGHT: _VOTER,
    DEEMED: _VOTER,
    PERIOD: {"proposal": "the proposal"},
}
_SIMPLE_MAJORITY = (
    Formula("@for is more than @against"),
    term("{0} is more than {1}", Formula("@for"), Formula("@against")),
)
_BARRED = Do(Formula("@barred"))


class Rulings:
    """Each decree keeps the number of its sentence."""

    def __init__(self, writer: Blocks, others: Sequence[tuple[int, object]]) -> None:
        self.writer, self.known = writer, writer.known
        self.decrees = [(n, each) for n, each in others if isinstance(each, Decree)]
        self.precedence = [(n, each) for n, each in others if isinstance(each, Precedence)]

    def _outranks(self, question: str, *sorts: str) -> bool:
        rival = str(self.known.answered.get(question))
        return any(each.rule.form in (rival, "any") and each.sort in sorts for _, each in self.precedence)

    def _sets_the_majority(self, needed: Formula | None = None) -> bool:
        """Whether no other rule's majority is left standing beside this one's."""
        vacant = self.known.answered and IS_ADOPTED not in self.known.answered
        # On top of another majority, a simple one would bar nothing.
        lowered = needed in _SIMPLE_MAJORITY and self._outranks(IS_ADOPTED, "despite")
        return bool(vacant) or lowered or self._outranks(IS_ADOPTED, "supplants")

    def takes(self, article: Article) -> bool:
        """What holds whenever a test does is an answer to one of the game's questions."""
        match article.occasion, article.steps:
            case Occasion("adoption", "needs", where), (Require(test),) if (
                self._sets_the_majority(test) and counts_votes(test) and not self._own(IS_ADOPTED)
            ):
                decree: Decree | None = Decree(IS_ADOPTED, test, where)
            case Occasion("adoption"), steps if any(isinstance(part, Shift | Do) for part in walk(steps)):
                raise Inexact  # "It fails, and its author loses 3" is not for a proposal that is adopted.
            case Occasion("state", test=test), steps:
                decree = self._on_winning((Subject(narrowed(PLAYERS, test), steps),), article.further)
            case Occasion("game state", test=test), steps:
                decree = self._on_winning((If(test, steps),) if test else steps, article.further)
            case _:
                decree = None
        self.decrees += [(min(article.sentences), decree)] if decree else []
        return bool(decree)

    def _on_winning(self, steps: Steps, further: bool) -> Decree | None:
        if not (winners := _those(steps, WIN)):
            return Decree(_CANNOT_WIN, barred) if (barred := _those(steps, _BARRED)) else None
        # Somebody always has the most, so that alone would end the game at once.
        if not winners.form.startswith("if") and _is_rank(winners.parts[-1] if winners.parts else YES):
            raise Inexact
        alone = any(
            each.sort in ("replaces", "supplants")
            or (each.sort == "despite" and each.rule.form != "any" and _is_target_score(winners))
            for _, each in self.precedence
        )
        return Decree(_HAS_WON if alone and not further else _ALSO_WINS, winners)

    def _own(self, question: str) -> list[Decree]:
        return [each for _, each in self.decrees if each.question == question]

    def in_order(self) -> list[tuple[int, Decree]]:
        """Only the first block that applies answers a question, so ways of winning must be one list."""
        decrees = [(n, self._with_its_reach(each)) for n, each in self.decrees]
        if len(wins := [(n, each) for n, each in decrees if each.question == _HAS_WON]) > 1:
            union = " union ".join(f"({{{n}}})" for n in range(len(wins)))
            merged = Decree(_HAS_WON, Formula(union, tuple(each.answer for _, each in wins)))
            decrees = [(wins[-1][0], merged), *(each for each in decrees if each not in wins)]
        return sorted(decrees, key=lambda each: (each[1].answer != YES, each[1].where is None))

    def _with_its_reach(self, decree: Decree) -> Decree:
        """ "It passes if..." is the whole test if it sets a majority, and else one more way to pass."""
        if decree.answer.form != "@enough":
            return decree
        (test,) = decree.answer.parts
        ways = [each for each in self._own(IS_ADOPTED) if each.answer != NEVER]
        alone = Decree(IS_ADOPTED, NEVER) in self._own(IS_ADOPTED) or self._sets_the_majority()
        early = any(each.where == both(decree.where, test) for each in self._own(CLOSES))
        if (is_majority(test) or (alone and ways == [decree])) and not early:
            return replace(decree, answer=test)
        return replace(decree, answer=YES, where=both(decree.where, None if test == YES else test))

    def answer(self, decree: Decree) -> Lines:
        """The block for a decree, if it needs one of its own."""
        question, writer = decree.question, self.writer
        if decree == Decree(IS_ADOPTED, NEVER):  # "Otherwise it fails."
            ways = [self._with_its_reach(each) for each in self._own(IS_ADOPTED) if each != decree]
            if any(each.answer != YES for each in ways) or self._has_bar():
                return []
            if not ways or any(each.where for each in self._own(IS_ADOPTED)):
                raise Inexact
        if question == WEIGHT and self._weighs():
            return []
        if writer.complete and self._is_overruled(decree):
            raise Inexact
        tallying = question in (IS_ADOPTED, CLOSES)
        writer.occasion = Occasion("decided" if tallying else "question")
        scope = {**ANYWHERE, **_SCOPES.get(question, {}), **(self._weighed() if tallying else {})}
        where = f" where {writer.write(decree.where, scope)}" if decree.where else ""
        return block(f"to decide {question}{where}", [f"answer {writer.write(decree.answer, scope)}."])

    def _has_bar(self) -> bool:
        return any(each.occasion.kind == "adoption" for each in self.writer.book.articles)

    def _is_overruled(self, decree: Decree) -> bool:
        """Two answers and no word on which prevails would leave every result waiting for an officer."""
        question = IS_ADOPTED if decree.question == DEEMED else decree.question
        # To cut a vote short with a pass, it is enough to outrank the rule that sets its length.
        early = any(each.where == decree.where for each in self._own(CLOSES)) and self._outranks(
            PERIOD, *_OVER
        )
        return question in self.known.settled or (
            decree.question in self.known.answered
            and question not in (_ALSO_WINS, _CANNOT_WIN)
            and not early
            and not self._outranks(question, *_OVER, "yields")
        )

    def _weighs(self) -> bool:
        """A rule that sets a majority by weight can do its own adding up, whatever others say of votes."""
        return len(self._own(WEIGHT)) == 1 and mentions(self._own(IS_ADOPTED), "@for") and not self._has_bar()

    def _weighed(self) -> Scope:
        if not self._weighs():
            return {}
        (decree,) = self._own(WEIGHT)
        each = term("if {0} then {1} else 1", decree.where, decree.answer) if decree.where else decree.answer
        sides = {"for": "supporters", "against": "opponents", "present": "abstainers", "possible": "voters"}
        return {
            name: term("the sum of {0}", term("{1} for each {v} in {0}", Formula(side), each))
            for name, side in sides.items()
        }

    def rank(self, precedence: Precedence, lines: Lines) -> Lines:
        """A rule can outrank another's answers. It cannot stop another's effects."""
        answers = any(
            re.match("to decide (?!who also|who cannot|which rule|whether this|how a voter)", line)
            for line in lines
        )
        bars = any(line.startswith(("before", "to decide who", "to decide how")) for line in lines)
        number = precedence.rule.form
        if precedence.sort == "yields":
            if (bars and not answers) or number == "any":
                raise Inexact
            heading = f"to decide whether this rule yields where the number of the other is {number}"
            return block(heading, ["answer yes."]) * answers
        idle = precedence.sort != "despite" and not (answers or bars)
        unanswered = precedence.sort == "supplants" or number == str(self.known.answered.get(PERIOD))
        if self.writer.complete and (idle or (unanswered and not answers)):
            raise Inexact
        heading = "to decide which rule prevails where the challenger is this rule"
        heading += f" and the number of the incumbent is {number}" * (number != "any")
        return block(heading, ["answer the challenger."]) * answers


def _test_for(steps: Steps, deed: Do) -> Formula | None:
    """The test under which steps come to nothing but one deed of "theirs"."""
    match tuple(step for step in steps if step != FINISH):
        case (Do() as only,) if only == deed:
            return YES
        case (If(Formula() as test, inside, ()),) if inner := _test_for(inside, deed):
            return test if inner == YES else both(test, inner)
        case (Subject(who, inside),) if who.term.form in ("@they", "@that", "@actor") and (
            inner := _test_for(inside, deed)
        ):
            return both(who.test, inner if inner != YES or not who.test else None)
    return None


def _those(steps: Steps, deed: Do, provided: Formula | None = None) -> Formula | None:
    """The players who do a deed, if the steps come to nothing else."""
    match tuple(step for step in steps if step != FINISH):
        case (If(Formula() as test, inside, ()),):
            return _those(inside, deed, both(provided, test))
        case (Subject(who, inside),) if who.many and (own := _test_for(inside, deed)):
            found = group(narrowed(who, None if own == YES else own))
            return term("if {0} then {1} else []", provided, found) if provided else found
    return None


def _is_rank(test: Formula) -> bool:
    figures = any(isinstance(part, Formula) and re.search(r"[0-9]$", part.form) for part in walk(test))
    return mentions(test, "{v}") and not figures


def _is_target_score(winners: Formula) -> bool:
    """Only a total to reach can take the place of another rule's. A lead or a debt is a further way."""
    apart = ("every {v}", "at most", "less than")
    return POINTS in walk(winners) and not any(mentions(winners, words) for words in apart)
