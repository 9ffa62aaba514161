"""Writes all that a rule lays down as one clause."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from nomicbot.drafting.gathering.charter import Charter
from nomicbot.drafting.known import Known
from nomicbot.drafting.meaning import (
    FINISH,
    GAME,
    PLAYERS,
    WIN,
    YES,
    ZERO,
    Article,
    Aside,
    Decree,
    Do,
    Formula,
    If,
    Inexact,
    Occasion,
    Precedence,
    Require,
    Steps,
    Subject,
    Unit,
    both,
    denial,
    group,
    mentions,
    narrowed,
    stem,
    term,
    walk,
)
from nomicbot.drafting.writing.adjustments import adjusted
from nomicbot.drafting.writing.blocks import ANYWHERE, TALLY, Blocks, block
from nomicbot.drafting.writing.statements import Lines

_QUESTIONS = {
    "whether a proposal is adopted": TALLY,
    "whether a vote closes early": TALLY,
    "the weight of a vote": {"they": "the player", "proposal": "the proposal"},
}
_SHARED = ("who also wins", "who cannot win")
_TERMS = {"start": "starting at", "floor": "never below", "cap": "never above"}
_BARRED, _CLOSES, _FAILS = (Do(Formula(form)) for form in ("@barred", "@closes", "@fails"))


class Misread(Exception):
    """The reading of this sentence cannot be written."""

    def __init__(self, sentence: int) -> None:
        self.sentence = sentence


@contextmanager
def _blaming(sentence: int) -> Iterator[None]:
    try:
        yield
    except Inexact:
        raise Misread(sentence) from None


def write_clause(book: Charter, known: Known, complete: bool) -> str:
    """Raises Misread. Unless the rule is `complete`, what a later sentence may supply is not asked for."""
    if complete and book.unspent:
        raise Misread(max(book.unspent))
    writer, lines = Blocks(book, known, complete), []
    writer.rations = []
    rulings = [(n, each) for n, each in book.others if isinstance(each, Decree)]
    precedence = [(n, each) for n, each in book.others if isinstance(each, Precedence)]
    for article in adjusted(book.articles):
        with _blaming(max(article.sentences)):
            if ruling := _as_ruling(article, [each for _, each in precedence]):
                rulings.append((min(article.sentences), ruling))
            elif complete or article.occasion.kind != "game state":
                lines += writer.article(_as_bar(article))
    for n, ruling in _merged(rulings):
        with _blaming(n):
            # Two answers and no word on which prevails would leave every result waiting for an officer.
            rival = known.answered.get(ruling.question)
            ranked = any(each.rule.form in (str(rival), "any") for _, each in precedence)
            if ruling.question in known.settled or (
                complete and rival and not ranked and ruling.question not in _SHARED
            ):
                raise Inexact
            writer.occasion = Occasion("decided" if _QUESTIONS.get(ruling.question) is TALLY else "question")
            scope = {**ANYWHERE, **_QUESTIONS.get(ruling.question, {})}
            where = f" where {writer.write(ruling.where, scope)}" if ruling.where else ""
            lines += block(
                f"to decide {ruling.question}{where}", [f"answer {writer.write(ruling.answer, scope)}."]
            )
    for n, each in precedence:
        with _blaming(n):
            lines += _precedence(each, lines, complete)
    text = "\n".join([*_declarations(writer), *lines, *writer.helpers])

    for n, aside in book.others if complete else ():
        if isinstance(aside, Aside) and not re.search(aside.pattern, text):
            raise Misread(n)
    return text


def _declarations(writer: Blocks) -> Lines:
    terms: dict[str, dict[str, str]] = {}
    lines = []
    for n, who, holding in writer.book.holdings:
        with _blaming(n):
            uses = [unit for unit in writer.units if stem(unit) == stem(holding.unit)]
            idle = len(uses) < 2 or (
                holding.unit.single and any(unit.word.lower() != stem(unit) for unit in uses)
            )
            if (
                writer.complete
                and idle
                and (holding.amount == Formula("@bare") or holding.sort == "means")
                and " " not in holding.unit.word[:4]
                and not mentions([p.steps for p in writer.book.articles], "@opening")
            ):
                raise Inexact
            if writer.complete and holding.unit.word.startswith("is ") and not writer.is_called(holding.unit):
                raise Inexact  # It may have been meant to govern the next sentence.
            if holding.sort == "means" or (who == GAME and holding.sort == "exists"):
                continue
            if who == GAME and holding.sort == "start":
                lines.append(
                    f"attribute {writer.attribute(holding.unit, 'the game')} of the game starting at"
                    f" {(holding.amount or ZERO).form}."
                )
                continue
            if who == GAME or writer.attribute(holding.unit, ""):
                raise Inexact
            found = terms.setdefault(writer.currency(holding.unit), {})
            if (
                holding.sort in _TERMS
                and holding.amount
                and found.setdefault(holding.sort, holding.amount.form) != holding.amount.form
            ):
                raise Inexact
    for name in writer.used:
        terms.setdefault(name, {})
    said = {
        name: "".join(
            f" {words} {found[sort]}"
            for sort, words in _TERMS.items()
            if sort in found and (sort, found[sort]) != ("start", "0")
        )
        for name, found in terms.items()
    }
    return [
        f'currency "{name}"{words}.' for name, words in said.items() if words or name in writer.used
    ] + lines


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


def _as_ruling(article: Article, precedence: list[Precedence]) -> Decree | None:
    """What holds whenever a test does is an answer to one of the game's questions."""
    occasion, steps = article.occasion, article.steps
    if occasion.kind == "state":
        steps = (Subject(narrowed(PLAYERS, occasion.test), steps),)
    elif occasion.kind == "game state":
        steps = (If(occasion.test, steps),) if occasion.test else steps
    else:
        return None
    if winners := _those(steps, WIN):
        # Somebody always has the most, so that alone would end the game at once.
        if winners.form != "if {0} then {1} else []" and _is_rank(
            winners.parts[-1] if winners.parts else YES
        ):
            raise Inexact
        on_points = any(isinstance(part, Unit) and part.word == "points" for part in walk(winners))
        alone = any(
            each.sort == "replaces" or (each.sort == "despite" and on_points and each.rule.form != "any")
            for each in precedence
        )
        return Decree("who has won" if alone and not article.further else "who also wins", winners)
    if barred := _those(steps, _BARRED):
        return Decree("who cannot win", barred)
    if test := _test_for(steps, _CLOSES):
        return Decree("whether a vote closes early", YES, test)
    return None


def _as_bar(article: Article) -> Article:
    """ "If nobody votes, the proposal fails" is a bar to its adoption."""
    occasion = article.occasion
    if occasion.kind in ("game state", "decided") and (test := _test_for(article.steps, _FAILS)):
        bar = both(occasion.test, None if test == YES else test) or YES
        return Article(Occasion("adoption"), (Require(denial(bar), "A rule makes it fail."),))
    return article


def _merged(rulings: list[tuple[int, Decree]]) -> list[tuple[int, Decree]]:
    """Only the first block of a clause answers a question, so its ways of winning must be one list."""
    wins = [(n, each) for n, each in rulings if each.question == "who has won"]
    if len(wins) < 2:
        return sorted(rulings, key=lambda each: each[1].where is None)
    union = Formula(
        " union ".join(f"{{{n}}}" for n in range(len(wins))),
        tuple(term("({0})", each.answer) for _, each in wins),
    )
    return [(wins[-1][0], Decree("who has won", union)), *(each for each in rulings if each not in wins)]


def _precedence(precedence: Precedence, lines: Lines, complete: bool) -> Lines:
    """A rule can outrank another's answers. It cannot stop another's effects."""
    answers = any(
        re.match("to decide (?!who also|who cannot|which rule|whether this)", line) for line in lines
    )
    bars = any(line.startswith(("before", "to decide who")) for line in lines)
    number = precedence.rule.form
    if precedence.sort == "yields":
        if (bars and not answers) or number == "any":
            raise Inexact
        return (
            block(
                f"to decide whether this rule yields where the number of the other is {number}",
                ["answer yes."],
            )
            * answers
        )
    if complete and precedence.sort == "replaces" and not (answers or bars):
        raise Inexact
    heading = (
        "to decide which rule prevails where the challenger is this rule and the number of the"
        f" incumbent is {number}"
    )
    return (
        block(heading.removesuffix(" and the number of the incumbent is any"), ["answer the challenger."])
        * answers
    )


def _is_rank(test: Formula) -> bool:
    return mentions(test, "{v}") and not any(
        isinstance(part, Formula) and re.search(r"[0-9]$", part.form) for part in walk(test)
    )
